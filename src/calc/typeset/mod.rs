//! Prints the syntax tree as notation, so that a page shows the very expression that was
//! evaluated. Start at [`ExprTypesetter::expr`].

mod calls;
mod chain;
mod clauses;
mod lettering;
mod logic;
mod loop_values;
mod names;
mod operations;
mod templates;

use std::sync::Arc;

pub(super) use chain::{Chain, negative};
pub(super) use lettering::Lettering;
pub(super) use loop_values::{equation, quoted_notation, value_in_ring};
pub(super) use templates::placeholders;

use super::machine::Watch;
use super::syntax::tree::{Body, Collection, Expr, ExprKind, Function, TemplatePart};
use super::{Library, Operator, Value, with_stack};
use crate::budget::Budget;
use crate::budget::limits::NESTING;
use crate::diagnostic::Fault;
use crate::exhibit::{Bracket, Definition, Notation, Tightness};
use chain::bare;

/// The deepest tree that is typeset. Each level of brackets may add three, for a sum of products.
const DEEPEST: usize = 3 * NESTING.most;

type NotationResult<T = Notation> = Result<T, Fault>;

type BoundValue = (Value, Option<Definition>);

/// What the names of a statement mean, and what it did when it ran.
pub(super) struct Meanings<'a> {
    /// The value and the definition of a name that the author has bound.
    pub own: &'a dyn Fn(&str) -> Option<BoundValue>,
    /// The TeX that `notation` gives to a function's calls with so many arguments.
    pub template: &'a dyn Fn(&str, usize) -> Option<Value>,
    pub library: &'static Library,
    /// These names appear as their values.
    pub loop_variables: &'a [Arc<str>],
    pub watch: &'a Watch,
}

pub(super) struct ExprTypesetter<'a> {
    meanings: &'a Meanings<'a>,
    lettering: &'a mut Lettering,
    /// The variables of the comprehensions and lambdas around the part being typeset.
    bound: Vec<Arc<str>>,
    depth: usize,
    budget: &'a mut Budget,
}

impl<'a> ExprTypesetter<'a> {
    pub fn new(
        meanings: &'a Meanings<'a>,
        lettering: &'a mut Lettering,
        budget: &'a mut Budget,
    ) -> Self {
        Self {
            meanings,
            lettering,
            bound: Vec::new(),
            depth: 0,
            budget,
        }
    }

    /// An expression that stands alone, and so needs no brackets round it.
    pub fn expr(&mut self, expr: &Expr) -> NotationResult {
        if self.depth > DEEPEST {
            return Err(NESTING.exceeded());
        }
        self.budget.spend(60 + self.bound.len() as u64)?;
        self.depth += 1;
        let notation = with_stack(|| self.by_kind(expr));
        self.depth -= 1;
        notation
    }

    /// An expression beside an operator, with the author's brackets if they hold more than an atom.
    fn operand(&mut self, expr: &Expr) -> NotationResult {
        let notation = self.expr(expr)?;
        Ok(match notation {
            Notation::Fraction(..) => notation,
            _ if expr.is_bracketed => notation.at_least(Tightness::Atom),
            _ => notation,
        })
    }

    fn all<'e>(
        &mut self,
        exprs: impl IntoIterator<Item = &'e Expr>,
    ) -> NotationResult<Vec<Notation>> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    fn by_kind(&mut self, expr: &Expr) -> NotationResult {
        Ok(match &expr.kind {
            ExprKind::Literal(value) => quoted_notation(value, self.budget)?,
            ExprKind::File(path, _) => Notation::Text(format!("\"{path}\"")),
            ExprKind::Name(name) => self.name(&name.text)?,
            ExprKind::Template(parts) => self.template(parts)?,
            ExprKind::Collection(kind, items) => self.collection(*kind, items)?,
            ExprKind::Dict(entries) => {
                let entries = entries.iter().map(|(key, value)| self.entry(key, value));
                Notation::list(Bracket::Curly, entries.collect::<NotationResult<Vec<_>>>()?)
            }
            ExprKind::Comprehension(kind, comprehension) => self.builder(*kind, comprehension)?,
            ExprKind::Function(function) => self.function(function)?,
            ExprKind::Negate(operand) => negative(self.operand(operand)?),
            ExprKind::Not(operand) => self.negation(operand)?,
            ExprKind::Chain(first, rest) => self.chain(first, rest)?,
            ExprKind::Comparison(first, rest) => self.comparison(expr, first, rest, &[])?,
            ExprKind::Congruence(first, rest, moduli) => {
                self.comparison(expr, first, rest, moduli)?
            }
            ExprKind::And(operands) => self.connective("calc.and", operands)?,
            ExprKind::Or(operands) => self.connective("calc.or", operands)?,
            ExprKind::Range(ends) => self.range(Bracket::Square, ends)?,
            ExprKind::Choice(_) => self.cases(expr)?,
            ExprKind::Call(callee, arguments) => self.call(callee, arguments, &expr.span)?,
            ExprKind::Index(parts) => self.item(parts)?,
            ExprKind::Slice(subject, bounds) => self.slice(subject, bounds)?,
        })
    }

    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> NotationResult {
        let mut chain = Chain::new(self.operand(first)?);
        let mut is_monomial =
            matches!(rest[..], [(Operator::Multiply, _), ..]) && self.is_power_of_variable(first);
        for (operator, operand) in rest {
            is_monomial = is_monomial
                && *operator == Operator::Multiply
                && self.is_power_of_variable(operand);
            if is_monomial {
                chain = chain.touching(self.operand(operand)?);
                continue;
            }
            let operands = (self.meanings.watch).operands(&(first.span.start..operand.span.end));
            chain = chain.then(*operator, operands, self.operand(operand)?);
            NESTING.check(chain.depth())?;
        }
        Ok(chain.into_notation())
    }

    fn slice(&mut self, subject: &Expr, bounds: &[Option<Expr>; 3]) -> NotationResult {
        let mut written = Vec::new();
        for bound in &bounds[..if bounds[2].is_some() { 3 } else { 2 }] {
            written.push(match bound {
                Some(bound) => self.expr(bound)?,
                None => Notation::blank(),
            });
        }
        let bounds = Notation::joined(written, &Notation::Symbol(':'));
        let subject = self.expr(subject)?.at_least(Tightness::Atom);
        Ok(Notation::Row(vec![subject, bounds.within(Bracket::Square)]))
    }

    /// `xs[i]` is xsᵢ, unless that could be taken for something else.
    fn item(&mut self, [subject, index]: &[Expr; 2]) -> NotationResult {
        let is_inner = matches!(subject.kind, ExprKind::Index(_));
        let subject = self.operand(subject)?;
        let indexes = match &index.kind {
            ExprKind::Collection(Collection::Tuple, pair)
                if pair.len() == 2 && !index.is_bracketed =>
            {
                self.all(pair)?
            }
            _ => vec![self.expr(index)?],
        };
        // A negative index counts from the end, which no subscript does.
        let is_from_end = indexes.iter().any(|it| it.tightness() == Tightness::Signed);
        let index = Notation::joined(indexes, &Notation::Separator(','));
        Ok(match subject {
            Notation::Subscript(stem, first) if is_inner && !is_from_end => {
                stem.subscript(Notation::joined([*first, index], &Notation::Separator(',')))
            }
            _ if let Notation::Name(stem) = subject.unlinked()
                && !is_from_end
                && self.lettering.allows_subscript(stem) =>
            {
                subject.subscript(index)
            }
            _ => Notation::Row(vec![
                subject.at_least(Tightness::Atom),
                index.within(Bracket::Square),
            ]),
        })
    }

    fn template(&mut self, parts: &[TemplatePart]) -> NotationResult {
        let mut row = vec![Notation::text("\"")];
        for part in parts {
            row.push(match part {
                TemplatePart::Text(text) => Notation::text(text),
                TemplatePart::Field(field, format) => match format.spelling.as_str() {
                    "" => self.expr(field)?,
                    spelling => Notation::Row(vec![
                        self.expr(field)?,
                        Notation::Text(format!(":{spelling}")),
                    ]),
                }
                .within(Bracket::Curly),
            });
        }
        row.push(Notation::text("\""));
        Ok(Notation::Row(row))
    }

    fn collection(&mut self, kind: Collection, items: &[Expr]) -> NotationResult {
        let bracket = bracket_of(kind);
        match items {
            [only]
                if let ExprKind::Range(ends) = &only.kind
                    && !only.is_bracketed
                    && kind != Collection::Tuple =>
            {
                self.range(bracket, ends)
            }
            _ => Ok(Notation::list(bracket, self.all(items)?)),
        }
    }

    fn entry(&mut self, key: &Expr, value: &Expr) -> NotationResult {
        Ok(Notation::Row(vec![
            self.expr(key)?,
            Notation::Separator(':'),
            self.expr(value)?,
        ]))
    }

    fn range(&mut self, bracket: Bracket, [first, last]: &[Expr; 2]) -> NotationResult {
        let (first, last) = (self.expr(first)?, self.expr(last)?);
        // "5, …, 1" would count down, and `5..1` is empty.
        if clauses::is_descending(&first, &last) {
            return Ok(Notation::Row(vec![first, Notation::text(".."), last]).within(bracket));
        }
        Ok(Notation::list(
            bracket,
            [first, Notation::Symbol('…'), last],
        ))
    }

    fn function(&mut self, function: &Function) -> NotationResult {
        let body = match &function.body {
            Body::Generator(comprehension) => {
                return self.builder(Collection::Tuple, comprehension);
            }
            Body::Expr(body) => body,
            Body::Block(_) => return Ok(Notation::Symbol('…')),
        };
        // The defaults are outside the scope of the parameters.
        let mut defaults = Vec::new();
        for parameter in &function.parameters {
            let default = parameter.default.as_ref().map(|it| self.expr(it));
            defaults.push(default.transpose()?);
        }
        let outer = self.bound.len();
        let mut parameters = Vec::new();
        for (parameter, default) in function.parameters.iter().zip(defaults) {
            let variable = self.bind(&parameter.name);
            parameters.push(match default {
                Some(default) => variable.relation('=', default),
                None => variable,
            });
        }
        let parameters = bare(Notation::list(Bracket::Round, parameters));
        let body = self.expr(body)?;
        self.bound.truncate(outer);
        Ok(parameters.at_least(Tightness::Sum).relation('↦', body))
    }
}

fn bracket_of(kind: Collection) -> Bracket {
    match kind {
        Collection::List => Bracket::Square,
        Collection::Tuple => Bracket::Round,
        Collection::Set | Collection::Dict => Bracket::Curly,
    }
}
