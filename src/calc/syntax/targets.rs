//! Parses what receives a value: the left of `=`, a loop's variables, and parameters.

use std::collections::HashSet;

use super::parser::Parser;
use super::token::TokenKind;
use super::tree::{Collection, Expr, ExprKind, Name, NotationRule, Parameter, Passing, Target};
use super::{Bytes, Parsed, refuse};

impl Parser<'_> {
    /// The `q in [2, 3, 4]` of a `vary` option.
    pub fn variation(&mut self) -> Parsed<(Name, Expr)> {
        self.advance();
        let name = self.peek().name().cloned();
        let Some(name) = name.filter(|_| self.ahead(1).is("in")) else {
            let hint = "write it like `#| vary: q in [2, 3, 4]`";
            return self.refuse_next("`vary` takes a name, `in`, and its values", hint);
        };
        self.position += 2;
        let values = self.expression()?;
        self.finish("the end of the line")?;
        Ok((Name::new(name), values))
    }

    /// What follows the word `notation`.
    pub(super) fn notation_rule(&mut self) -> Parsed<NotationRule> {
        let call = self.postfix()?;
        if matches!(call.kind, ExprKind::Call(..))
            && self.eat("=")
            && let TokenKind::String(tex) = self.advance().kind
        {
            let (function, parameters) = heading(call)?;
            return Ok(NotationRule {
                function,
                parameters,
                tex,
            });
        }
        let hint = r#"write it like `notation mean(x) = r"\overline{#1}"`"#;
        refuse(
            call.span,
            "`notation` takes a call, `=` and its TeX in quotes",
            hint,
        )
    }

    /// The variables after `for`, and the `in` after them.
    pub(super) fn loop_target(&mut self) -> Parsed<Target> {
        let start = self.start();
        let mut names = vec![self.postfix()?];
        while self.eat(",") {
            names.push(self.postfix()?);
        }
        let pattern = match <[Expr; 1]>::try_from(names) {
            Ok([only]) => only,
            Err(names) => self.tuple(names, start),
        };
        let span = pattern.span.clone();
        match target(pattern) {
            Ok(target) if is_plain(&target) && self.eat("in") => Ok(target),
            _ => refuse(
                span,
                "`for` takes names, then `in`",
                "write it like `for n in 0..9` or `for a, b in pairs`",
            ),
        }
    }

    /// Parameters up to and including a closing sign.
    pub(super) fn parameters(&mut self, closing: &str) -> Parsed<Vec<Parameter>> {
        let mut parameters = Vec::new();
        let mut more = !self.eat(closing);
        while more {
            let Some(name) = self.peek().name().cloned() else {
                return self.unexpected("a parameter's name");
            };
            let span = self.advance().span;
            if closing == ")" && self.peek().is(":") {
                return self.refuse_next("calc has no type annotations", "give the name alone");
            }
            let default = self.eat("=").then(|| self.expression()).transpose()?;
            parameters.push((Parameter { name, default }, span));
            more = self.continues(closing)?;
        }
        distinct(parameters)
    }
}

/// Reads an expression again, now that an `=` has followed it.
pub(super) fn target(expr: Expr) -> Parsed<Target> {
    match expr.kind {
        ExprKind::Name(name) => Ok(Target::Name(name)),
        ExprKind::Collection(Collection::Tuple | Collection::List, items) => {
            let targets = items.into_iter().map(target).collect::<Parsed<_>>()?;
            Ok(Target::Unpack(targets, expr.span))
        }
        ExprKind::Index(parts) => {
            let [subject, index] = *parts;
            match target(subject)? {
                Target::Name(name) => Ok(Target::Item(name, vec![index], expr.span)),
                Target::Item(name, mut path, _) => {
                    path.push(index);
                    Ok(Target::Item(name, path, expr.span))
                }
                Target::Unpack(_, span) => not_a_target(span),
            }
        }
        ExprKind::Slice(..) => {
            let hint = "build the new list, as in `xs = xs[:i] + middle + xs[j:]`";
            refuse(expr.span, "a slice cannot be given a value", hint)
        }
        _ => not_a_target(expr.span),
    }
}

fn not_a_target<T>(span: Bytes) -> Parsed<T> {
    refuse(
        span,
        "only a name or an item can be given a value",
        "to compare, write `==`",
    )
}

fn is_plain(target: &Target) -> bool {
    match target {
        Target::Name(_) => true,
        Target::Unpack(targets, _) => targets.iter().all(is_plain),
        Target::Item(..) => false,
    }
}

/// Reads `f(x, base=10)` as the head of a definition.
pub(super) fn heading(call: Expr) -> Parsed<(Name, Vec<Parameter>)> {
    let ExprKind::Call(callee, arguments) = call.kind else {
        return not_a_target(call.span);
    };
    let ExprKind::Name(name) = callee.kind else {
        return not_a_target(call.span);
    };
    let mut parameters = Vec::new();
    for argument in arguments {
        let span = argument.value.span.clone();
        let (name, default, span) = match (argument.passing, argument.value.as_name()) {
            (Passing::Keyword(name, span), _) => (name, Some(argument.value), span),
            (Passing::Position, Some(name)) => (name.text.clone(), None, span),
            _ => {
                let hint =
                    "to compare, write `==`; to define by cases, write `f(n) = 1 if n == 0 else …`";
                return refuse(span, "a function's parameters must be names", hint);
            }
        };
        parameters.push((Parameter { name, default }, span));
    }
    Ok((name, distinct(parameters)?))
}

fn distinct(parameters: Vec<(Parameter, Bytes)>) -> Parsed<Vec<Parameter>> {
    let mut seen = HashSet::new();
    for (Parameter { name, .. }, span) in &parameters {
        if !seen.insert(name) && &**name != "_" {
            return refuse(
                span.clone(),
                format!("two parameters are called `{name}`"),
                "rename one",
            );
        }
    }
    Ok(parameters
        .into_iter()
        .map(|(parameter, _)| parameter)
        .collect())
}
