//! Parses what binds tighter than any operator: literals, collections, calls and indexes.
//! Start at [`Parser::postfix`].

use super::parser::Parser;
use super::token::{StringPiece, TokenKind};
use super::tree::{
    Argument, Body, Clause, Collection, Comprehension, Expr, ExprKind, Function, Name, Passing,
    TemplatePart,
};
use super::{Bytes, Parsed, foreign_names, refuse};
use crate::calc::Value;
use crate::calc::format::FieldFormat;
use crate::diagnostic::At;

impl Parser<'_> {
    pub(super) fn postfix(&mut self) -> Parsed<Expr> {
        let (start, outer) = (self.start(), self.depth);
        let mut expr = self.atom()?;
        loop {
            let kind = if self.peek().is("(") && !self.is_at_modulus() {
                self.call(expr)?
            } else if self.eat("[") {
                self.subscript(expr)?
            } else if let Some(method) = self.ahead(1).name().filter(|_| self.peek().is(".")) {
                let hint = self.hint_for_dot(&self.code[expr.span], method);
                let span = self.start()..self.ahead(1).span.end;
                return refuse(
                    span,
                    format!("calc has no methods, so there is no `.{method}`"),
                    hint,
                );
            } else {
                self.depth = outer;
                return Ok(expr);
            };
            self.descend()?;
            expr = self.node(kind, start);
        }
    }

    /// What to write in place of `receiver.method`, whose dot is the next token.
    fn hint_for_dot(&self, receiver: &str, method: &str) -> String {
        if foreign_names::is_module(receiver) {
            // The function is the last name of `np.linalg.det`.
            let names = (0..)
                .step_by(2)
                .map_while(|dot| (self.ahead(dot + 1).name()).filter(|_| self.ahead(dot).is(".")));
            return foreign_names::hint_for_import(
                names.last().map_or(method, |last| last),
                self.library,
            );
        }
        let has_arguments = self.ahead(2).is("(") && !self.ahead(3).is(")");
        foreign_names::hint_for_method(receiver, method, has_arguments, self.library)
    }

    fn atom(&mut self) -> Parsed<Expr> {
        if !self.peek().starts_expression() || self.peek().is("not") || self.peek().is("lambda") {
            return self.unexpected("a value");
        }
        let token = self.advance();
        let kind = match token.kind {
            TokenKind::Number(number) => ExprKind::Literal(number),
            TokenKind::String(text) => ExprKind::Literal(text.into()),
            TokenKind::Template(pieces) => self.template(pieces)?,
            TokenKind::Name(text) => ExprKind::Name(Name::new(text)),
            TokenKind::Fixed("(") => return self.round(token.span.start),
            TokenKind::Fixed("[") if self.eat("]") => {
                ExprKind::Collection(Collection::List, Vec::new())
            }
            TokenKind::Fixed("[") => {
                let first = self.expression()?;
                self.collection(Collection::List, first, "]")?
            }
            TokenKind::Fixed("{") => self.curly()?,
            _ => ExprKind::Literal(Value::Boolean(token.is("true") || token.is("True"))),
        };
        Ok(self.node(kind, token.span.start))
    }

    fn template(&mut self, pieces: Vec<StringPiece>) -> Parsed<ExprKind> {
        let part = |piece| match piece {
            StringPiece::Text(text) => Ok(TemplatePart::Text(text)),
            StringPiece::Field { code, format } => {
                let mut inner = Parser::new(self.code, code, self.library)?;
                inner.depth = self.depth;
                let format = format.unwrap_or(0..0);
                let format = FieldFormat::parse(&self.code[format.clone()]).at(format)?;
                Ok(TemplatePart::Field(inner.lone_expression()?, format))
            }
        };
        pieces
            .into_iter()
            .map(part)
            .collect::<Parsed<_>>()
            .map(ExprKind::Template)
    }

    fn round(&mut self, start: usize) -> Parsed<Expr> {
        if self.eat(")") {
            return Ok(self.tuple(Vec::new(), start));
        }
        let mut expr = self.expressions()?;
        if self.peek().is("for") {
            expr = self.generator(expr)?;
        }
        self.expect(")")?;
        expr.is_bracketed = true;
        expr.span = self.since(start);
        Ok(expr)
    }

    fn curly(&mut self) -> Parsed<ExprKind> {
        if self.eat("}") {
            return Ok(ExprKind::Dict(Vec::new()));
        }
        let key = self.expression()?;
        if !self.eat(":") {
            return self.collection(Collection::Set, key, "}");
        }
        let value = self.expression()?;
        if self.peek().is("for") {
            let start = key.span.start;
            let pair = self.tuple(vec![key, value], start);
            return self.collection(Collection::Dict, pair, "}");
        }
        let mut entries = vec![(key, value)];
        while self.continues("}")? {
            let key = self.expression()?;
            self.expect(":")?;
            entries.push((key, self.expression()?));
        }
        Ok(ExprKind::Dict(entries))
    }

    fn collection(&mut self, kind: Collection, first: Expr, closing: &str) -> Parsed<ExprKind> {
        if self.peek().is("for") {
            let comprehension = self.comprehension(first)?;
            self.expect(closing)?;
            return Ok(ExprKind::Comprehension(kind, Box::new(comprehension)));
        }
        let mut items = vec![first];
        while self.continues(closing)? {
            items.push(self.expression()?);
        }
        Ok(ExprKind::Collection(kind, items))
    }

    /// After an item: reads a comma or the closing sign, and says whether another item follows.
    pub(super) fn continues(&mut self, closing: &str) -> Parsed<bool> {
        if self.eat(",") {
            return Ok(!self.eat(closing));
        }
        if self.eat(closing) {
            return Ok(false);
        }
        self.unexpected(&format!("`,` or `{closing}`"))
    }

    /// Any `for` and `if` clauses that follow an item or a claim.
    pub(super) fn comprehension(&mut self, item: Expr) -> Parsed<Comprehension> {
        self.nested(|parser| {
            let mut clauses = Vec::new();
            while parser.peek().is("for") || parser.peek().is("if") {
                parser.descend()?;
                let is_loop = parser.advance().is("for");
                let target = is_loop.then(|| parser.loop_target()).transpose()?;
                let expr = parser.disjunction()?;
                clauses.push(Clause {
                    target,
                    expr,
                    steps: 0,
                });
            }
            Ok(Comprehension {
                item,
                clauses,
                steps: 0,
            })
        })
    }

    fn generator(&mut self, item: Expr) -> Parsed<Expr> {
        let start = item.span.start;
        let body = Body::Generator(self.comprehension(item)?);
        let function = Function::new(None, Vec::new(), body);
        Ok(self.node(ExprKind::Function(function), start))
    }

    fn call(&mut self, callee: Expr) -> Parsed<ExprKind> {
        let bracket = self.advance().span;
        if matches!(callee.kind, ExprKind::Literal(_)) {
            let hint = "to multiply, put `*` before the bracket";
            return refuse(
                callee.span.start..bracket.end,
                "only a function can be called",
                hint,
            );
        }
        let mut arguments: Vec<Argument> = Vec::new();
        let mut more = !self.eat(")");
        while more {
            let argument = self.argument()?;
            let is_keyword = |argument: &Argument| matches!(argument.passing, Passing::Keyword(..));
            if arguments.last().is_some_and(is_keyword) && !is_keyword(&argument) {
                let hint = "put it before those with names";
                return refuse(
                    argument.value.span,
                    "this argument has no name, but follows one that has",
                    hint,
                );
            }
            arguments.push(argument);
            more = self.continues(")")?;
        }
        Ok(ExprKind::Call(Box::new(callee), arguments))
    }

    fn argument(&mut self) -> Parsed<Argument> {
        let passing = match self.peek().name().cloned() {
            Some(keyword) if self.ahead(1).is("=") => {
                let span: Bytes = self.advance().span;
                self.advance();
                Passing::Keyword(keyword, span)
            }
            _ if self.eat("*") => Passing::Spread,
            _ => Passing::Position,
        };
        let mut value = self.expression()?;
        if self.peek().is("for") {
            value = self.generator(value)?;
        }
        Ok(Argument { passing, value })
    }

    fn subscript(&mut self, subject: Expr) -> Parsed<ExprKind> {
        let mut bounds = [None, None, None];
        if !self.peek().is(":") {
            let index = self.expressions()?;
            if !self.peek().is(":") {
                self.expect("]")?;
                return Ok(ExprKind::Index(Box::new([subject, index])));
            }
            bounds[0] = Some(index);
        }
        for bound in &mut bounds[1..] {
            if self.eat(":") && self.peek().starts_expression() {
                *bound = Some(self.expression()?);
            }
        }
        self.expect("]")?;
        Ok(ExprKind::Slice(Box::new(subject), Box::new(bounds)))
    }
}
