//! Typesets formulas and notation as HTML with MathML. Start at [`Typesetter`].
//!
//! A formula is cut into [`token`]s, its macros are [`expand`]ed, its [`values`] and [`numbers`]
//! are filled in, and what passes the [`limits`] goes to katex-rs in the [`engine`].

mod arrays;
mod brackets;
mod colours;
mod define;
mod engine;
mod errors;
mod expand;
mod extensions;
#[cfg(feature = "site")]
mod fonts;
mod input;
mod limits;
mod links;
mod macros;
mod markup;
mod numbers;
mod options;
mod plain;
mod portable;
mod repairs;
#[cfg(test)]
mod tests;
mod token;
mod values;

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

pub(crate) use super::notation::MathStyle;
#[cfg(feature = "serve")]
pub(crate) use engine::command_names;
#[cfg(feature = "site")]
pub(crate) use fonts::font_files;
pub(crate) use links::{REFERENCE_SCHEME, link_holes};
pub(crate) use macros::Macros;
pub(crate) use plain::plain_text;

use super::escape::Escaped;
use super::messages::Messages;
use super::notation;
use crate::diagnostic::{Diagnostic, Fault, fault};
use crate::exhibit::{Definition, Notation};
use engine::Finish;
use limits::Quota;
use token::{Token, TokenKind};
use values::{NotationContext, ValueTokens};

/// A fault at a range of the TeX that was given.
pub(crate) type TexError = Diagnostic<Range<usize>>;

/// The address of each definition that a name may lead to. Any other name is set with no link.
pub(crate) type DefinitionLinks = HashMap<Definition, String>;

/// How many faults of `tex(…)` values are kept for one block.
const MOST_FAULTS: usize = 10;

/// Drops a formula that was laid out only to find its faults.
const DISCARD: Finish<()> = |_, _| Ok(());

/// A formula that an author wrote.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FormulaSource<'a, 'tex> {
    pub tex: &'tex str,
    pub layout: MathStyle,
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
    /// What stands for the address in an `\href{…}`.
    Address(&'a str),
}

/// A formula with its macros expanded, and its values, numbers and references filled in.
#[derive(Debug)]
pub(crate) struct ExpandedTex<'tex> {
    tokens: Vec<Token>,
    layout: MathStyle,
    /// As the author wrote it. The tokens' places are ranges of this.
    source: &'tex str,
}

impl ExpandedTex<'_> {
    /// As TeX that needs none of the book's macros, for a place that has this layout.
    pub fn portable_source(&self, layout: MathStyle) -> String {
        portable::source(&self.tokens, layout)
    }
}

impl<'tex> FormulaSource<'_, 'tex> {
    pub fn new(tex: &'tex str, layout: MathStyle) -> Self {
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
    links: DefinitionLinks,
    faults: RefCell<Vec<Fault>>,
    quota: Quota,
}

impl<'a> Typesetter<'a> {
    pub fn new(macros: &Macros, messages: &'a Messages) -> Self {
        Self {
            macros: macros.clone(),
            messages,
            links: DefinitionLinks::new(),
            faults: RefCell::default(),
            quota: Quota::default(),
        }
    }

    pub fn with_links(self, links: DefinitionLinks) -> Self {
        Self { links, ..self }
    }

    pub fn messages(&self) -> &'a Messages {
        self.messages
    }

    /// The macros that are defined at this point of the chapter.
    pub fn macros(&self) -> &Macros {
        &self.macros
    }

    /// Expands an author's formula, and keeps the macros that it defines. Gives `None` if it only
    /// defines macros.
    pub fn expand<'b>(
        &mut self,
        formula: &FormulaSource<'_, 'b>,
    ) -> Result<Option<ExpandedTex<'b>>, TexError> {
        let tokens = self.expanded_tokens(formula);
        let tokens = tokens.map_err(|error| self.with_origin(error, formula.tex))?;
        Ok(tokens.map(|tokens| ExpandedTex {
            tokens,
            layout: formula.layout,
            source: formula.tex,
        }))
    }

    fn expanded_tokens(&mut self, formula: &FormulaSource) -> Result<Option<Vec<Token>>, TexError> {
        let expanded = expand::expand(self.read(formula)?, &mut self.macros)?;
        if expanded.iter().all(|token| token.is(" ")) {
            return Ok(None);
        }
        numbers::tagged(values::fill(&expanded)?, formula.layout).map(Some)
    }

    /// A formula as HTML with MathML.
    pub fn html(&self, formula: &ExpandedTex) -> Result<String, TexError> {
        self.lay_out(formula, markup::html)
    }

    /// Finds the same error as [`Self::html`], without writing any HTML.
    pub fn check(&self, formula: &ExpandedTex) -> Result<(), TexError> {
        self.lay_out(formula, DISCARD)
    }

    fn lay_out<T>(&self, formula: &ExpandedTex, finish: Finish<T>) -> Result<T, TexError> {
        let (tokens, tex) = (&formula.tokens, formula.source);
        engine::typeset(tokens, formula.layout, tex.trim(), &self.macros, finish)
            .map_err(|error| self.with_origin(error, tex))
    }

    /// Makes sure that an error has a place, and says so if that place is the call of a macro.
    fn with_origin(&self, mut error: TexError, tex: &str) -> TexError {
        let place = error.place.get_or_insert(0..tex.len());
        // The place of a `\begin` counts a closing brace, which a macro may have supplied.
        place.end = tex.floor_char_boundary(place.end);
        let written = tex.get(place.clone()).unwrap_or_default();
        if self.macros.get(written).is_some() && !error.message.contains(written) {
            error = error.hint(format!("this arises in the expansion of `{written}`"));
        }
        error
    }

    /// The tokens of a formula, with its pieces in their places.
    fn read(&self, formula: &FormulaSource) -> Result<Vec<Token>, TexError> {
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
                    let value =
                        ValueTokens::new(notation, &self.notation_context(formula.layout, place))?;
                    tokens.push(Token::holding(TokenKind::Value(Arc::new(value)), place));
                }
                Piece::Pending => tokens.extend(["{", r"\ldots", "}"].map(fixed)),
                Piece::Number(number) => {
                    tokens.push(Token::holding(TokenKind::Number(number.into()), place));
                }
                Piece::Address(href) => tokens.push(Token::made(href.to_owned(), place)),
                Piece::Reference { text, href } => {
                    tokens.push(fixed("{"));
                    tokens.extend(token::href(href, place));
                    tokens.extend([Token::literal(text, place), fixed("}")]);
                }
            }
            limits::check_count(&tokens)?;
        }
        tokens.extend(token::tokens(&tex, done..end)?);
        Ok(tokens)
    }

    /// Notation as a formula, or as [`plain`](Self::plain) HTML if it is large. It wraps either way.
    pub fn typeset(&self, notation: &Notation, layout: MathStyle) -> String {
        let html = if notation::is_large(notation) || self.quota.is_spent() {
            let plain = self.plain(notation);
            format!(r#"<span class="maths-plain">{plain}</span>"#)
        } else {
            self.stacked(notation, layout)
        };
        match layout {
            MathStyle::Inline => html,
            MathStyle::Display => format!(r#"<span class="maths-computed">{html}</span>"#),
        }
    }

    /// Notation as TeX for another tool, unless it is too large to typeset or is faulty.
    pub fn portable_source(&self, notation: &Notation, layout: MathStyle) -> Option<String> {
        if notation::is_large(notation) {
            return None;
        }
        let tokens = self.notation_context(layout, &(0..0)).tokens(notation);
        Some(portable::source(&tokens.ok()?, layout))
    }

    /// Notes the fault that typesetting this notation would meet, without writing any HTML.
    pub fn check_notation(&self, notation: &Notation, layout: MathStyle) {
        if !self.quota.is_spent() {
            self.lay_out_notation(notation, layout, DISCARD);
        }
    }

    fn stacked(&self, notation: &Notation, layout: MathStyle) -> String {
        let html = self.lay_out_notation(notation, layout, markup::html);
        html.unwrap_or_else(|| {
            let source = notation::text(notation, self.messages);
            format!(r#"<code class="maths-error">{}</code>"#, Escaped(&source))
        })
    }

    /// Gives `None` after a fault, which is kept for [`Self::take_faults`].
    fn lay_out_notation<T>(
        &self,
        notation: &Notation,
        layout: MathStyle,
        finish: Finish<T>,
    ) -> Option<T> {
        let keep_fault = |error: TexError| {
            let fault = fault!("in a `tex(…)` value or a `notation`, {}", error.message);
            let fault = error.hints.into_iter().fold(fault, Fault::hint);
            let mut faults = self.faults.borrow_mut();
            // A table may hold the same mistake in each of its cells.
            if faults.len() < MOST_FAULTS && !faults.contains(&fault) {
                faults.push(fault);
            }
        };
        self.quota.begin_formula();
        (self.notation_context(layout, &(0..0)).tokens(notation))
            .and_then(|tokens| numbers::tagged(tokens, layout))
            .and_then(|tokens| engine::typeset(&tokens, layout, "", &self.macros, finish))
            .map_err(keep_fault)
            .ok()
    }

    /// Notation as small HTML, for a table cell or a sentence.
    pub fn plain(&self, notation: &Notation) -> String {
        notation::html(notation, self.messages, &|tex| self.authored(tex))
    }

    fn authored(&self, tex: &str) -> String {
        if self.quota.is_spent() {
            return Escaped(&plain_text(tex)).to_string();
        }
        self.stacked(&Notation::Tex(tex.to_owned()), MathStyle::Inline)
    }

    /// The faults of the `tex(…)` values that were met since the last call.
    pub fn take_faults(&self) -> Vec<Fault> {
        self.faults.take()
    }

    fn notation_context<'b>(
        &'b self,
        layout: MathStyle,
        place: &'b Range<usize>,
    ) -> NotationContext<'b> {
        NotationContext {
            macros: &self.macros,
            messages: self.messages,
            links: &self.links,
            layout,
            place,
            quota: &self.quota,
        }
    }
}
