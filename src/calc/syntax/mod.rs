//! Reads calc's text into a tree. Start at [`Parser`].
//!
//! The lexer and parser are written by hand, since most of their work is naming the habit behind
//! a mistake (`2x`, `xs.append`, `=` for `==`), which a combinator's "expected one of" cannot do.

mod characters;
mod congruences;
mod derivations;
mod expressions;
mod foreign_names;
mod habits;
mod highlight;
mod lexer;
mod numbers;
mod parser;
mod postfix;
#[cfg(feature = "serve")]
mod recovery;
mod statements;
mod strings;
mod targets;
mod token;
pub(super) mod tree;

pub(crate) use foreign_names::hint_for_name;
pub(crate) use highlight::highlight;
pub(crate) use numbers::parse_decimal;
pub(super) use parser::Parser;
#[cfg(feature = "serve")]
pub(crate) use recovery::stand_in;
pub(crate) use token::KEYWORDS;

use std::ops::Range;

use crate::diagnostic::Diagnostic;

/// Bytes of the code being read.
pub(super) type Bytes = Range<usize>;

/// Boxed, as it travels through every level of a recursive descent.
pub(super) type Parsed<T> = Result<T, Box<Diagnostic<Bytes>>>;

/// Fails with a syntax error and the way out.
pub(super) fn refuse<T>(
    at: Bytes,
    message: impl Into<String>,
    hint: impl Into<String>,
) -> Parsed<T> {
    Err(Box::new(Diagnostic::error(message).at(at).hint(hint)))
}

/// Whether code can use a text as a name.
pub(crate) fn is_name(text: &str) -> bool {
    let tokens = lexer::tokens(text, 0..text.len()).unwrap_or_default();
    let first = tokens.get(1).map(|token| &token.kind);
    matches!(first, Some(token::TokenKind::Name(name)) if **name == *text)
}
