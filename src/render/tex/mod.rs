//! Typesets formulas and notation as HTML with MathML. Start at [`Typesetter`].

mod fonts;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use fonts::font_files;

use super::messages::Messages;
use super::notation;
use crate::diagnostic::{Diagnostic, Fault};
use crate::exhibit::{Message, Notation};
use crate::source::Source;

/// Whether a formula runs in a line of text or stands alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Inline,
    Display,
}

/// A formula that an author wrote.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Formula<'a> {
    pub tex: &'a str,
    pub layout: Layout,
    /// What stands in for ranges of `tex`, in order.
    pub pieces: &'a [(Range<usize>, Piece<'a>)],
    /// The number of the whole display, such as `1.2`.
    pub number: Option<&'a str>,
}

/// A part of a formula that only the book can fill in.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Piece<'a> {
    /// The value of a `\calc{…}`.
    Value(&'a Notation),
    /// A `\calc{…}` that has no value, or none yet.
    Pending,
    /// The number that a `\label{…}` gives to its row.
    Number(&'a str),
    /// An `\eqref{…}` or `\ref{…}`.
    Reference { text: &'a str, href: &'a str },
}

impl<'a> Formula<'a> {
    pub fn new(tex: &'a str, layout: Layout) -> Self {
        Self {
            tex,
            layout,
            pieces: &[],
            number: None,
        }
    }
}

/// The macros of a book.
#[derive(Clone, Debug, Default)]
pub(crate) struct Macros;

impl Macros {
    pub fn parse(_source: &Arc<Source>) -> (Self, Vec<Diagnostic>) {
        (Self, Vec::new())
    }
}

/// Typesets one chapter, whose macros it remembers.
pub(crate) struct Typesetter<'a> {
    messages: &'a Messages,
}

impl<'a> Typesetter<'a> {
    pub fn new(_macros: &Macros, messages: &'a Messages) -> Self {
        Self { messages }
    }

    pub fn messages(&self) -> &'a Messages {
        self.messages
    }

    /// An author's formula. The place of an error is a range of [`Formula::tex`].
    pub fn formula(&mut self, formula: &Formula) -> Result<String, Diagnostic<Range<usize>>> {
        Ok(self.plain(&Notation::text(formula.tex)))
    }

    /// Notation as a formula, or as [`plain`](Self::plain) HTML if it is large.
    pub fn typeset(&self, notation: &Notation, _layout: Layout) -> String {
        self.plain(notation)
    }

    /// Notation as small HTML, for a table cell or a sentence.
    pub fn plain(&self, notation: &Notation) -> String {
        notation::html(notation, self.messages)
    }

    /// A message in words, with its arguments as [`plain`](Self::plain) HTML.
    pub fn sentence(&self, message: &Message) -> String {
        self.plain(&Notation::Words(message.clone()))
    }

    /// The faults of the `tex(…)` values that were met since the last call.
    pub fn take_faults(&self) -> Vec<Fault> {
        Vec::new()
    }
}
