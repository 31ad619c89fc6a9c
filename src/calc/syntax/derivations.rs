//! Parses `derive` and its lines. Start at [`Parser::derivation`].

use super::parser::Parser;
use super::token::{Token, TokenKind};
use super::tree::{Expr, ExprKind, StatementKind};
use super::{Parsed, refuse};

/// Whether the tokens open a derivation. No other statement that starts with a name ends in `:`.
pub(super) fn is_derivation<'a>(mut tokens: impl Iterator<Item = &'a Token>) -> bool {
    let is_word = |token: &Token| token.name().is_some_and(|word| &**word == "derive");
    let is_code =
        |token: &&Token| !token.ends_statement() && !matches!(token.kind, TokenKind::Comment);
    tokens.next().is_some_and(is_word)
        && (tokens.take_while(is_code).last()).is_some_and(|last| last.is(":"))
}

impl Parser<'_> {
    /// A `derive` at `indent`, whose lines become one chain of comparisons.
    pub(super) fn derivation(&mut self, indent: usize) -> Parsed<StatementKind> {
        self.top_level_word("derive", self.is_in_function)?;
        let first = self.expression()?;
        let start = first.span.start;
        let mut claim = self.comprehension(first)?;
        let colon = self.peek().span.clone();
        self.expect(":")?;
        let (mut rest, mut moduli, mut reasons) = (Vec::new(), Vec::new(), Vec::new());
        // The lines may be indented unevenly, so that `==` and `<` can be lined up.
        while self.next_indent().is_some_and(|inner| inner > indent) {
            self.advance();
            let Some(relation) = self.relation() else {
                let hint = "start it with `==`, `<`, `<=`, `>`, `>=` or `≡`; to break a long line, put its expression in brackets";
                return self.refuse_next(
                    "this line does not say how it relates to the one above",
                    hint,
                );
            };
            rest.push((relation, self.nested(|parser| parser.side_after(relation))?));
            match relation.is_congruence() {
                true => moduli.push(self.modulus()?),
                false => self.refuse_modulus()?,
            }
            reasons.push(self.reason()?);
        }
        if rest.is_empty() {
            let hint = "indent lines such as `== 2 * n + 1, \"expand\"` under it";
            return refuse(colon, "this derivation has no lines", hint);
        }
        let first = Box::new(claim.item);
        let chain = match moduli.is_empty() {
            true => ExprKind::Comparison(first, rest),
            false => ExprKind::Congruence(first, rest, moduli),
        };
        claim.item = Expr::new(chain, self.since(start));
        Ok(StatementKind::Derive(claim, reasons))
    }

    /// The rest of a line: a comma and a string, or nothing.
    fn reason(&mut self) -> Parsed<String> {
        let mut reason = String::new();
        if self.eat(",") {
            let token = self.advance();
            let TokenKind::String(text) = token.kind else {
                let hint = "write it like `== 2 * n + 1, \"expand\"`";
                return refuse(token.span, "a reason is plain text in quotes", hint);
            };
            reason = text;
        }
        match self.peek().kind {
            TokenKind::NewLine(_) | TokenKind::End => Ok(reason),
            _ => self.unexpected("the end of the line"),
        }
    }
}
