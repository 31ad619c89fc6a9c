//! Parses operators by precedence. Start at [`Parser::expression`].

use super::parser::Parser;
use super::token::TokenKind;
use super::tree::{Body, Collection, Expr, ExprKind, Function, Relation};
use super::{Parsed, refuse};
use crate::calc::{Operator, Value};

/// The operators that chain from the left, loosest first.
const LEVELS: [&[&str]; 5] = [
    &["|"],
    &["&"],
    &["<<", ">>"],
    &["+", "-", "⊕"],
    &["*", "/", "//", "%", "⊗"],
];

impl Parser<'_> {
    /// All of the text as one expression.
    pub fn lone_expression(&mut self) -> Parsed<Expr> {
        self.advance();
        let expr = self.expressions()?;
        self.finish("the end of the expression")?;
        Ok(expr)
    }

    pub(super) fn finish(&mut self, wanted: &str) -> Parsed<()> {
        if matches!(self.peek().kind, TokenKind::NewLine(_)) {
            self.advance();
        }
        match self.peek().kind {
            TokenKind::End => Ok(()),
            _ => self.unexpected(wanted),
        }
    }

    /// One expression, or several with commas, which make a tuple.
    pub(super) fn expressions(&mut self) -> Parsed<Expr> {
        let start = self.start();
        let first = self.expression()?;
        if !self.peek().is(",") {
            return Ok(first);
        }
        let mut items = vec![first];
        while self.eat(",") && self.peek().starts_expression() {
            items.push(self.expression()?);
        }
        Ok(self.tuple(items, start))
    }

    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.nested(|parser| {
            let start = parser.start();
            if parser.eat("lambda") {
                let parameters = parser.parameters(":")?;
                let body = Body::Expr(parser.expression()?);
                let function = Function::new(None, parameters, body);
                return Ok(parser.node(ExprKind::Function(function), start));
            }
            let value = parser.disjunction()?;
            let keyword = parser.peek().span.clone();
            if !parser.eat("if") {
                return Ok(value);
            }
            let condition = parser.disjunction()?;
            if parser.peek().ends_statement() || parser.peek().is("for") {
                let hint =
                    "write `a if condition else b`; to choose cases, put the `if` after the `for`";
                return refuse(keyword, "this `if` has no `else`", hint);
            }
            parser.expect("else")?;
            let parts = [condition, value, parser.expression()?];
            Ok(parser.node(ExprKind::Choice(Box::new(parts)), start))
        })
    }

    pub(super) fn node(&self, kind: ExprKind, start: usize) -> Expr {
        Expr::new(kind, self.since(start))
    }

    pub(super) fn tuple(&self, items: Vec<Expr>, start: usize) -> Expr {
        self.node(ExprKind::Collection(Collection::Tuple, items), start)
    }

    pub(super) fn disjunction(&mut self) -> Parsed<Expr> {
        self.connected("or", ExprKind::Or, |parser| {
            parser.connected("and", ExprKind::And, Self::negation)
        })
    }

    fn connected(
        &mut self,
        word: &str,
        kind: fn(Vec<Expr>) -> ExprKind,
        operand: fn(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        let start = self.start();
        let first = operand(self)?;
        if !self.peek().is(word) {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.eat(word) {
            operands.push(operand(self)?);
        }
        Ok(self.node(kind(operands), start))
    }

    fn negation(&mut self) -> Parsed<Expr> {
        let start = self.start();
        if self.eat("not") {
            let operand = self.nested(Self::negation)?;
            return Ok(self.node(ExprKind::Not(Box::new(operand)), start));
        }
        let first = self.range()?;
        let mut rest = Vec::new();
        while let Some(relation) = self.relation() {
            rest.push((relation, self.side_after(relation)?));
        }
        if rest.iter().any(|(relation, _)| relation.is_congruence()) {
            let moduli = vec![self.modulus()?];
            return Ok(self.node(ExprKind::Congruence(Box::new(first), rest, moduli), start));
        }
        self.refuse_modulus()?;
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.node(ExprKind::Comparison(Box::new(first), rest), start))
    }

    pub(super) fn relation(&mut self) -> Option<Relation> {
        let TokenKind::Fixed(sign) = self.peek().kind else {
            return None;
        };
        let relation = match sign {
            "==" => Relation::Equal,
            "!=" => Relation::NotEqual,
            "<" => Relation::Less,
            "<=" => Relation::LessOrEqual,
            ">" => Relation::Greater,
            ">=" => Relation::GreaterOrEqual,
            "in" => Relation::In,
            "∉" => Relation::NotIn,
            "≡" => Relation::Congruent,
            "≢" => Relation::NotCongruent,
            "not" if self.ahead(1).is("in") => {
                self.advance();
                Relation::NotIn
            }
            _ => return None,
        };
        self.advance();
        Some(relation)
    }

    pub(super) fn range(&mut self) -> Parsed<Expr> {
        let start = self.start();
        let first = self.chain(0)?;
        let dots = self.peek().span.clone();
        if !self.eat("..") {
            return Ok(first);
        }
        // `1...5` would otherwise run from 1 to .5.
        if self.code[dots.end..].starts_with('.') {
            return refuse(dots, "a range has two dots", "write `1..9`");
        }
        let last = self.chain(0)?;
        Ok(self.node(ExprKind::Range(Box::new([first, last])), start))
    }

    fn chain(&mut self, level: usize) -> Parsed<Expr> {
        let Some(signs) = LEVELS.get(level) else {
            return self.signed();
        };
        let start = self.start();
        let first = self.chain(level + 1)?;
        let mut rest = Vec::new();
        while let TokenKind::Fixed(sign) = self.peek().kind
            && signs.contains(&sign)
            && let Some(operator) = Operator::spelt(sign)
        {
            self.advance();
            rest.push((operator, self.chain(level + 1)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.node(ExprKind::Chain(Box::new(first), rest), start))
    }

    fn signed(&mut self) -> Parsed<Expr> {
        let start = self.start();
        if self.eat("-") {
            let operand = self.nested(Self::signed)?;
            return Ok(self.node(ExprKind::Negate(Box::new(operand)), start));
        }
        if self.eat("+") {
            return self.nested(Self::signed);
        }
        let base = self.postfix()?;
        match self.exponent()? {
            Some(exponent) => Ok(self.power(base, exponent, start)),
            None => Ok(base),
        }
    }

    /// What follows `^`, or the raised digits that stand for it.
    fn exponent(&mut self) -> Parsed<Option<Expr>> {
        if self.eat("^") || self.eat("**") {
            return self.nested(Self::signed).map(Some);
        }
        let TokenKind::Exponent(number) = self.peek().kind else {
            return Ok(None);
        };
        let span = self.advance().span;
        let raised = Expr::new(ExprKind::Literal(Value::Integer(number)), span.clone());
        Ok(Some(match self.nested(Self::exponent)? {
            Some(exponent) => self.power(raised, exponent, span.start),
            None => raised,
        }))
    }

    fn power(&self, base: Expr, exponent: Expr, start: usize) -> Expr {
        let rest = vec![(Operator::Power, exponent)];
        self.node(ExprKind::Chain(Box::new(base), rest), start)
    }
}
