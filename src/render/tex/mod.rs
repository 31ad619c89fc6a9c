//! Typesets formulas and notation as HTML with MathML. Start at [`Typesetter`].
//!
//! A formula is cut into [`token`]s, its macros are [`expand`]ed, its [`values`] and [`numbers`]
//! are filled in, and what passes the [`limits`] goes to katex-rs in the [`engine`].

mod context;
mod define;
mod engine;
mod expand;
mod explain;
mod extensions;
mod fonts;
mod input;
mod limits;
mod macros;
mod markup;
mod numbers;
mod reading;
mod repairs;
#[cfg(test)]
mod tests;
mod token;
mod values;

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

pub(crate) use super::notation::Layout;
pub(crate) use fonts::font_files;
pub(crate) use macros::Macros;
pub(crate) use reading::plain_text;

use super::escape::Escaped;
use super::messages::Messages;
use super::notation;
use crate::diagnostic::{Diagnostic, Fault, fault};
use crate::exhibit::{Message, Notation};
use token::{Kind, Token};
use values::{Setting, Value};

/// A fault at a range of the TeX that was given.
type Error = Diagnostic<Range<usize>>;

/// How many faults of `tex(…)` values are kept for one block.
const MOST_FAULTS: usize = 10;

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

/// Typesets one chapter, whose macros it remembers.
pub(crate) struct Typesetter<'a> {
    macros: Macros,
    messages: &'a Messages,
    faults: RefCell<Vec<Fault>>,
}

impl<'a> Typesetter<'a> {
    pub fn new(macros: &Macros, messages: &'a Messages) -> Self {
        Self {
            macros: macros.clone(),
            messages,
            faults: RefCell::default(),
        }
    }

    pub fn messages(&self) -> &'a Messages {
        self.messages
    }

    /// An author's formula, or nothing if it only defines macros. The place of an error is a range
    /// of [`Formula::tex`].
    pub fn formula(&mut self, formula: &Formula) -> Result<String, Diagnostic<Range<usize>>> {
        self.draw(formula).map_err(|mut error| {
            let place = error.place.get_or_insert(0..formula.tex.len());
            let written = formula.tex.get(place.clone()).unwrap_or_default();
            if self.macros.get(written).is_some() && !error.message.contains(written) {
                error
                    .hints
                    .push(format!("this arises in the expansion of `{written}`"));
            }
            error
        })
    }

    fn draw(&mut self, formula: &Formula) -> Result<String, Error> {
        let expanded = expand::expand(self.read(formula)?, &mut self.macros)?;
        if expanded.iter().all(|token| token.is(" ")) {
            return Ok(String::new());
        }
        let tokens = numbers::tagged(values::fill(&expanded)?, formula.layout)?;
        engine::typeset(&tokens, formula.layout, formula.tex.trim(), &self.macros)
    }

    /// The tokens of a formula, with its pieces in their places.
    fn read(&self, formula: &Formula) -> Result<Vec<Token>, Error> {
        let tex = Arc::from(formula.tex);
        let end = formula.tex.len();
        let number = formula
            .number
            .map(|number| (end..end, Piece::Number(number)));
        let mut tokens = Vec::new();
        let mut done = 0;
        for (place, piece) in formula.pieces.iter().chain(&number) {
            tokens.extend(token::tokens(&tex, done..place.start)?);
            done = place.end;
            let fixed = |text| Token::built_in(text, place);
            match *piece {
                Piece::Value(notation) => {
                    let value = Value::new(notation, &self.setting(formula.layout, place))?;
                    tokens.push(Token::holding(Kind::Value(Arc::new(value)), place));
                }
                Piece::Pending => tokens.extend(["{", r"\ldots", "}"].map(fixed)),
                Piece::Number(number) => {
                    tokens.push(Token::holding(Kind::Number(number.into()), place));
                }
                Piece::Reference { text, href } => {
                    let mut address = fixed("");
                    address.text = href.to_owned().into();
                    tokens.extend(["{", r"\href", "{"].map(fixed));
                    tokens.extend([address, fixed("}"), Token::literal(text, place), fixed("}")]);
                }
            }
            limits::check_count(&tokens)?;
        }
        tokens.extend(token::tokens(&tex, done..end)?);
        Ok(tokens)
    }

    /// Notation as a formula, or as [`plain`](Self::plain) HTML if it is large. It wraps either way.
    pub fn typeset(&self, notation: &Notation, layout: Layout) -> String {
        let html = if notation::is_large(notation) {
            format!(
                r#"<span class="maths-plain">{}</span>"#,
                self.plain(notation)
            )
        } else {
            self.stacked(notation, layout)
        };
        match layout {
            Layout::Inline => html,
            Layout::Display => format!(r#"<span class="maths-computed">{html}</span>"#),
        }
    }

    fn stacked(&self, notation: &Notation, layout: Layout) -> String {
        let tokens = self.setting(layout, &(0..0)).tokens(notation);
        let tokens = tokens.and_then(|tokens| numbers::tagged(tokens, layout));
        let html = tokens.and_then(|tokens| engine::typeset(&tokens, layout, "", &self.macros));
        html.unwrap_or_else(|error| {
            let fault = fault!("in a `tex(…)` value, {}", error.message);
            let fault = error.hints.into_iter().fold(fault, Fault::hint);
            let mut faults = self.faults.borrow_mut();
            // A table may hold the same mistake in each of its cells.
            if faults.len() < MOST_FAULTS && !faults.contains(&fault) {
                faults.push(fault);
            }
            let source = notation::text(notation, self.messages);
            format!(r#"<code class="maths-error">{}</code>"#, Escaped(&source))
        })
    }

    /// Notation as small HTML, for a table cell or a sentence.
    pub fn plain(&self, notation: &Notation) -> String {
        notation::html(notation, self.messages, &|tex| self.authored(tex))
    }

    /// A message in words, with its arguments as [`plain`](Self::plain) HTML.
    pub fn sentence(&self, message: &Message) -> String {
        notation::sentence_html(message, self.messages, &|tex| self.authored(tex))
    }

    fn authored(&self, tex: &str) -> String {
        self.stacked(&Notation::Tex(tex.to_owned()), Layout::Inline)
    }

    /// The faults of the `tex(…)` values that were met since the last call.
    pub fn take_faults(&self) -> Vec<Fault> {
        self.faults.take()
    }

    fn setting<'b>(&'b self, layout: Layout, place: &'b Range<usize>) -> Setting<'b> {
        Setting {
            macros: &self.macros,
            messages: self.messages,
            layout,
            place,
        }
    }
}
