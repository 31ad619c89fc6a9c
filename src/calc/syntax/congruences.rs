//! Parses the `(mod m)` of a congruence. Start at [`Parser::modulus`].

use std::mem::replace;

use super::parser::Parser;
use super::token::TokenKind;
use super::tree::{Expr, Relation};
use super::{Parsed, refuse};

impl Parser<'_> {
    /// What stands to the right of a relation.
    pub(super) fn side_after(&mut self, relation: Relation) -> Parsed<Expr> {
        let outer = replace(&mut self.awaits_modulus, relation.is_congruence());
        let side = self.range();
        self.awaits_modulus = outer;
        side
    }

    /// Tells `b (mod m)` from a call. `mod` may be a name, so `f(mod - 1)` is a call, unless it
    /// follows `≡` and has a space before its bracket.
    pub(super) fn is_at_modulus(&self) -> bool {
        let is_apart = self.previous().span.end < self.start();
        let next = self.ahead(2);
        self.is_at_mod()
            && (matches!(next.kind, TokenKind::Name(_) | TokenKind::Number(_))
                || self.awaits_modulus && is_apart && next.starts_expression())
    }

    fn is_at_mod(&self) -> bool {
        self.peek().is("(") && self.ahead(1).name().is_some_and(|word| &**word == "mod")
    }

    pub(super) fn modulus(&mut self) -> Parsed<Expr> {
        if !self.is_at_mod() {
            let hint = "write it like `a ≡ b (mod 7)`, or write `==` for an identity";
            return self.refuse_next("this congruence has no modulus", hint);
        }
        self.position += 2;
        let modulus = self.expression()?;
        self.expect(")")?;
        Ok(modulus)
    }

    /// Fails at a `(mod m)` that follows no `≡`.
    pub(super) fn refuse_modulus(&self) -> Parsed<()> {
        if !self.is_at_modulus() {
            return Ok(());
        }
        let hint = "write `a ≡ b (mod m)` or `congruent(a, b, m)`; a remainder is `a % m`";
        refuse(
            self.ahead(1).span.clone(),
            "this modulus belongs to no congruence",
            hint,
        )
    }
}
