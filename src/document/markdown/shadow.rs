//! The copy of a text that the Markdown parser is given. Start at [`Shadow::of`].

use std::borrow::Cow;

use memchr::{memchr2, memmem};

use super::cjk::free_emphasis;
use super::delimiters::Dialect;
use super::marks::{Mark, VALUE_OPENING, scan};
use super::verbatim::{Definitions, Verbatim};

/// To Markdown this is a letter, but one that cannot be part of a tag, an entity or an address.
pub(super) const MASK: char = '\u{1}';

/// Every offset means the same in the shadow and in the original.
pub(super) struct Shadow<'a> {
    pub text: Cow<'a, str>,
    /// What is masked. A mask hides line ends too, so a display is one word of its paragraph.
    pub marks: Vec<Mark>,
    pub definitions: Definitions,
}

impl<'a> Shadow<'a> {
    pub fn of(original: &'a str, dialect: &Dialect) -> Self {
        if is_plain(original) && dialect.inline.is_none() && dialect.display.is_none() {
            return Self {
                text: Cow::Borrowed(original),
                marks: Vec::new(),
                definitions: Definitions::default(),
            };
        }
        let verbatim = Verbatim::find(original);
        let marks = scan(original, &verbatim, dialect);
        let mut text = String::with_capacity(original.len());
        for mark in &marks {
            text.push_str(&original[text.len()..mark.range.start]);
            text.extend(std::iter::repeat_n(MASK, mark.range.len()));
        }
        text.push_str(&original[text.len()..]);
        if !original.is_ascii() {
            free_emphasis(&mut text, &verbatim);
        }
        Self {
            text: Cow::Owned(text),
            marks,
            definitions: verbatim.definitions,
        }
    }
}

/// Whether a text surely has nothing to mask and no caption, which spares it the first parse.
fn is_plain(text: &str) -> bool {
    let lacks = |opening: &str| memmem::find(text.as_bytes(), opening.as_bytes()).is_none();
    text.is_ascii()
        && memchr2(b'$', b'\\', text.as_bytes()).is_none()
        && ["[@", "#|", VALUE_OPENING].into_iter().all(lacks)
}
