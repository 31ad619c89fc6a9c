//! The parser's place in its tokens. Start at [`Parser::program`].

use super::token::{KEYWORDS, Token, TokenKind};
use super::{Bytes, Parsed, habits, lexer, refuse};
use crate::budget::limits::NESTING;
use crate::calc::Library;
use crate::calc::with_stack;
use crate::diagnostic::{Diagnostic, closest};

/// Brackets may nest 100 deep, each with a sign, a call and a power of its own.
const DEEPEST: usize = 4 * NESTING.most + 10;

pub(in crate::calc) struct Parser<'a> {
    pub(super) code: &'a str,
    /// Only for hints, which must not offer a function that does not exist.
    pub(super) library: &'a Library,
    /// The last is `End`, which is never passed.
    tokens: Vec<Token>,
    pub(super) position: usize,
    pub(super) depth: usize,
    pub(super) is_in_loop: bool,
    pub(super) is_in_function: bool,
    /// The right side of a `≡` is being read.
    pub(super) awaits_modulus: bool,
}

impl<'a> Parser<'a> {
    /// A parser of `code[part]`, whose spans count from the start of `code`.
    pub fn new(code: &'a str, part: Bytes, library: &'a Library) -> Parsed<Self> {
        Ok(Self {
            code,
            library,
            tokens: lexer::tokens(code, part)?,
            position: 0,
            depth: 0,
            is_in_loop: false,
            is_in_function: false,
            awaits_modulus: false,
        })
    }

    pub(super) fn peek(&self) -> &Token {
        self.ahead(0)
    }

    pub(super) fn ahead(&self, distance: usize) -> &Token {
        &self.tokens[(self.position + distance).min(self.tokens.len() - 1)]
    }

    pub(super) fn advance(&mut self) -> Token {
        let token = self.peek().clone();
        self.position = (self.position + 1).min(self.tokens.len() - 1);
        token
    }

    pub(super) fn eat(&mut self, spelling: &str) -> bool {
        let found = self.peek().is(spelling);
        if found {
            self.advance();
        }
        found
    }

    pub(super) fn expect(&mut self, spelling: &str) -> Parsed<()> {
        if self.eat(spelling) {
            return Ok(());
        }
        self.unexpected(&format!("`{spelling}`"))
    }

    pub(super) fn start(&self) -> usize {
        self.peek().span.start
    }

    /// From `start` to the end of the last token read.
    pub(super) fn since(&self, start: usize) -> Bytes {
        start..self.previous().span.end.max(start)
    }

    pub(super) fn previous(&self) -> &Token {
        &self.tokens[self.position.saturating_sub(1)]
    }

    /// Counts one more level of the tree. Everything that walks the tree relies on this bound.
    pub(super) fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > DEEPEST {
            let too_deep = Diagnostic::from(NESTING.exceeded());
            return Err(Box::new(too_deep.at(self.peek().span.clone())));
        }
        Ok(())
    }

    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = self.depth;
        let parsed = self.descend().and_then(|()| with_stack(|| parse(self)));
        self.depth = outer;
        parsed
    }

    /// Fails at the next token.
    pub(super) fn refuse_next<T>(&self, message: &str, hint: &str) -> Parsed<T> {
        refuse(self.peek().span.clone(), message, hint)
    }

    /// Fails at the next token, guessing what was meant.
    pub(super) fn unexpected<T>(&self, wanted: &str) -> Parsed<T> {
        let token = self.peek();
        let found = match token.kind {
            TokenKind::NewLine(_) | TokenKind::End => "the line ends".to_owned(),
            TokenKind::String(_) | TokenKind::Template(_) => "found a string".to_owned(),
            TokenKind::Number(_) => "found a number".to_owned(),
            _ => format!("found `{}`", &self.code[token.span.clone()]),
        };
        self.refuse_next(
            &format!("expected {wanted}, but {found}"),
            &self.guess(wanted),
        )
    }

    fn guess(&self, wanted: &str) -> String {
        let token = self.peek();
        let habit = match &token.kind {
            TokenKind::Fixed(sign) => habits::hint_for_sign(sign, self.ahead(1)),
            TokenKind::Name(word) => habits::hint_for_infix(word),
            _ => None,
        };
        let misspelt = |token: &Token| token.name().and_then(|word| misspelt_keyword(word));
        if let Some(hint) = habit {
            hint.to_owned()
        } else if let Some(keyword) = misspelt(token) {
            format!("did you mean `{keyword}`?")
        } else if wanted == "a value" && token.ends_statement() {
            "to continue on the next line, put the expression in brackets".to_owned()
        } else if wanted == "a value" {
            "a number, a name, a string or a bracket can stand here".to_owned()
        } else if token.starts_expression() && !self.previous().is(":") {
            "put an operator, such as `*`, or a comma between two values".to_owned()
        } else {
            format!("put {wanted} here")
        }
    }
}

/// The keyword that a word is one slip away from.
pub(super) fn misspelt_keyword(word: &str) -> Option<&'static str> {
    let lowercase = word.to_lowercase();
    let known = KEYWORDS
        .into_iter()
        .chain(super::statements::STATEMENT_WORDS);
    match lowercase.as_str() {
        "elseif" | "elsif" => Some("elif"),
        _ => closest(word, known),
    }
}
