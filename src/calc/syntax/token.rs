//! The words and signs of calc. Start at [`Token`].

use std::sync::Arc;

use super::Bytes;
use crate::calc::Value;

/// The words that cannot be names.
pub(crate) const KEYWORDS: [&str; 18] = [
    "and", "break", "continue", "def", "elif", "else", "false", "for", "if", "in", "lambda", "not",
    "or", "return", "true", "while", "False", "True",
];

/// Longer signs come before those that start them.
pub(super) const SIGNS: [&str; 52] = [
    "**=", "//=", "<<=", ">>=", "**", "//", "<<", ">>", "==", "!=", "<=", ">=", "+=", "-=", "*=",
    "/=", "%=", "^=", "|=", "&=", "⊕=", "⊗=", "..", "->", ":=", "^^", "&&", "||", "+", "-", "*",
    "/", "%", "^", "|", "&", "⊕", "⊗", "<", ">", "=", "(", ")", "[", "]", "{", "}", ",", ":", ";",
    ".", "!",
];

/// The signs and keywords that an expression may start with.
const OPENERS: [&str; 11] = [
    "(", "[", "{", "-", "+", "not", "lambda", "true", "false", "True", "False",
];

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub span: Bytes,
}

#[derive(Clone, Debug)]
pub(super) enum TokenKind {
    Number(Value),
    String(String),
    Template(Vec<StringPiece>),
    Name(Arc<str>),
    /// A keyword or a sign, in its ASCII spelling.
    Fixed(&'static str),
    /// The raised digits of `x²`.
    Exponent(i64),
    Comment,
    /// Ends a statement, and holds the indentation of the next.
    NewLine(usize),
    End,
}

/// A part of an f-string.
#[derive(Clone, Debug)]
pub(super) enum StringPiece {
    Text(String),
    Field { code: Bytes, format: Option<Bytes> },
}

impl Token {
    pub fn is(&self, spelling: &str) -> bool {
        matches!(self.kind, TokenKind::Fixed(fixed) if fixed == spelling)
    }

    pub fn name(&self) -> Option<&Arc<str>> {
        match &self.kind {
            TokenKind::Name(name) => Some(name),
            _ => None,
        }
    }

    pub fn ends_statement(&self) -> bool {
        matches!(self.kind, TokenKind::NewLine(_) | TokenKind::End) || self.is(";")
    }

    pub fn starts_expression(&self) -> bool {
        match self.kind {
            TokenKind::Number(_) | TokenKind::String(_) | TokenKind::Template(_) => true,
            TokenKind::Name(_) => true,
            TokenKind::Fixed(fixed) => OPENERS.contains(&fixed),
            _ => false,
        }
    }
}
