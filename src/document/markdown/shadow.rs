//! The copy of a text that the Markdown parser is given. Start at [`Shadow::of`].

use std::borrow::Cow;
use std::ops::Range;

use memchr::memchr3;

use super::brackets::find_brackets;
use super::cjk::allow_cjk_emphasis;
use super::lists::{LetteredItem, disguise_list_markers};
use super::scanner::{MaskedKind, MaskedSpan, VALUE_OPENING, scan};
use super::unclosed_html::{UnclosedHtml, disguise_unclosed_html};
use super::verbatim::LinkDefinitions;
use crate::document::dialect::Dialect;
use crate::document::lines::contains_any;

/// Replaces each masked byte. Markdown treats it as a letter, but it cannot be part of a tag, an
/// entity or an address.
pub(super) const MASK: char = '\u{1}';

/// A text with its formulas, values and references masked. It is as long as the original, so an
/// offset means the same in both.
pub(super) struct Shadow<'a> {
    pub text: Cow<'a, str>,
    /// Line ends inside these are masked too, so Markdown sees a display formula as one word.
    pub masked_spans: Vec<MaskedSpan>,
    pub definitions: LinkDefinitions,
    pub lettered_items: Vec<LetteredItem>,
    pub unclosed: Vec<UnclosedHtml>,
}

impl<'a> Shadow<'a> {
    pub fn of(original: &'a str, dialect: &Dialect) -> Self {
        // These disguises change which blocks the parser finds, so they come before any parse.
        let mut text = Cow::Borrowed(original);
        let lettered_items = disguise_list_markers(&mut text);
        if is_plain(original) && dialect.inline.is_none() && dialect.display.is_none() {
            return Self {
                text,
                masked_spans: Vec::new(),
                definitions: LinkDefinitions::default(),
                lettered_items,
                unclosed: Vec::new(),
            };
        }
        let mut text = text.into_owned();
        let (verbatim, unclosed) = disguise_unclosed_html(&mut text);
        let mut masked_spans = scan(&text, &verbatim, dialect);
        mask(&mut text, &masked_spans);
        let mut signs = find_brackets(&text, &verbatim);
        let less_than_signs = unclosed.iter().flat_map(UnclosedHtml::masked_spans);
        signs.extend(less_than_signs.filter(|sign| !text[sign.range.start..].starts_with(MASK)));
        mask(&mut text, &signs);
        masked_spans.append(&mut signs);
        masked_spans.sort_by_key(|masked| masked.range.start);
        if !original.is_ascii() {
            allow_cjk_emphasis(&mut text, &verbatim);
        }
        Self {
            text: Cow::Owned(text),
            masked_spans,
            definitions: verbatim.definitions,
            lettered_items,
            unclosed,
        }
    }
}

fn mask(text: &mut String, spans: &[MaskedSpan]) {
    for span in spans {
        let Range { start, end } = span.range;
        let is_command = text[start..].starts_with('\\')
            && matches!(span.kind, MaskedKind::IndexMark | MaskedKind::References(_));
        text.replace_range(start..end, &String::from(MASK).repeat(end - start));
        // Emphasis such as `**(heap)**\index{heap}` works only with punctuation outside it.
        if is_command && text[..start].ends_with(['*', '_']) {
            text.replace_range(start..=start, "%");
        }
        if is_command && text[end..].starts_with(['*', '_']) && text[..start].ends_with([' ', '\n'])
        {
            text.replace_range(end - 1..end, "%");
        }
    }
}

/// Whether a text surely has nothing to mask and no caption, so that it need not be parsed
/// twice.
fn is_plain(text: &str) -> bool {
    text.is_ascii()
        && memchr3(b'$', b'\\', b'<', text.as_bytes()).is_none()
        && !contains_any(text, &["@", "[[", "^[", "#|", VALUE_OPENING])
}
