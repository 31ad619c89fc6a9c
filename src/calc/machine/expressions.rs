//! Finds an expression's value. Start at [`Machine::evaluate`].

use std::cmp::Ordering;

use dashu_int::IBig;

use super::Machine;
use super::frame::{Frame, Here};
use super::small::{self, at_hand};
use crate::calc::syntax::tree::{Collection, Expr, ExprKind, Relation, TemplatePart};
use crate::calc::{Dict, Operator, Outcome, Range, Set, Text, Value, cost};
use crate::diagnostic::fault;

impl Machine {
    #[inline(always)]
    pub(super) fn evaluate(&mut self, expr: &Expr, frame: &mut Frame<'_>) -> Outcome {
        match small::integer(expr, frame) {
            Some(integer) => Ok(Value::Integer(integer)),
            None => self.compute(expr, frame),
        }
    }

    pub(super) fn compute(&mut self, expr: &Expr, frame: &mut Frame<'_>) -> Outcome {
        match &expr.kind {
            ExprKind::Literal(value) => Ok(value.clone()),
            ExprKind::Name(name) | ExprKind::File(_, name) => frame.read(name, self.library),
            ExprKind::Chain(first, rest) => self.chain(first, rest, frame),
            ExprKind::Comparison(..) | ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Not(_) => {
                return self.test(expr, frame).map(Value::Boolean);
            }
            ExprKind::Choice(parts) => {
                let [condition, then, otherwise] = &**parts;
                let chosen = if self.test(condition, frame)? {
                    then
                } else {
                    otherwise
                };
                return self.evaluate(chosen, frame);
            }
            ExprKind::Call(callee, arguments) => self.call_expression(callee, arguments, frame),
            ExprKind::Index(parts) => self.index(parts, frame),
            _ => self.construct(expr, frame),
        }
        .here(frame, &expr.span)
    }

    #[inline(always)]
    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)], frame: &mut Frame<'_>) -> Outcome {
        let mut value = self.evaluate(first, frame)?;
        for (operator, operand) in rest {
            let right = self.evaluate(operand, frame)?;
            let span = first.span.start..operand.span.end;
            value = operator
                .apply(value, &right, &mut self.budget)
                .here(frame, &span)?;
        }
        Ok(value)
    }

    fn index(&mut self, [subject, index]: &[Expr; 2], frame: &mut Frame<'_>) -> Outcome {
        if let (Some(subject), Some(index)) = (at_hand(subject, frame), at_hand(index, frame)) {
            return Ok(subject.item(index, &mut self.budget)?);
        }
        let index = self.evaluate(index, frame)?;
        Ok(match at_hand(subject, frame) {
            Some(subject) => subject.item(&index, &mut self.budget)?,
            None => self
                .compute(subject, frame)?
                .item(&index, &mut self.budget)?,
        })
    }

    /// The rarer kinds, kept apart so that the common ones have a small stack frame.
    #[inline(never)]
    fn construct(&mut self, expr: &Expr, frame: &mut Frame<'_>) -> Outcome {
        match &expr.kind {
            ExprKind::Negate(operand) => {
                Ok(self.evaluate(operand, frame)?.negated(&mut self.budget)?)
            }
            ExprKind::Collection(kind, items) => self.collection(*kind, items, frame),
            ExprKind::Comprehension(kind, comprehension) => {
                self.comprehension(*kind, comprehension, frame)
            }
            ExprKind::Function(function) => self.closure(function, frame),
            ExprKind::Template(parts) => self.template(parts, frame),
            ExprKind::Range(ends) => {
                let (first, last) = (
                    self.range_end(&ends[0], frame)?,
                    self.range_end(&ends[1], frame)?,
                );
                Ok(Range::new(first, &(last + 1), IBig::ONE).into())
            }
            ExprKind::Dict(entries) => {
                let mut dict = Dict::default();
                for (key, value) in entries {
                    let (name, value) = (self.evaluate(key, frame)?, self.evaluate(value, frame)?);
                    dict.insert(name, value, &mut self.budget)
                        .here(frame, &key.span)?;
                }
                Ok(dict.into())
            }
            ExprKind::Slice(subject, bounds) => {
                let subject = self.evaluate(subject, frame)?;
                let mut values = [None, None, None];
                for (value, bound) in values.iter_mut().zip(&**bounds) {
                    *value = bound
                        .as_ref()
                        .map(|bound| self.evaluate(bound, frame))
                        .transpose()?;
                }
                Ok(subject.slice(&values, &mut self.budget)?)
            }
            _ => self.compute(expr, frame),
        }
    }

    fn collection(&mut self, kind: Collection, items: &[Expr], frame: &mut Frame<'_>) -> Outcome {
        let values = match items {
            // As in Sage, `[1..5]` has five items.
            [only] if kind != Collection::Tuple && only.is_bare_range() => {
                let range = self.evaluate(only, frame)?;
                self.collect(&range)?
            }
            _ => {
                let mut values = Vec::with_capacity(items.len());
                for item in items {
                    values.push(self.evaluate(item, frame)?);
                }
                values
            }
        };
        match kind {
            Collection::Tuple => Ok(Value::tuple(values)),
            Collection::Set => self.set_of(&values.into()),
            _ => Ok(values.into()),
        }
    }

    fn template(&mut self, parts: &[TemplatePart], frame: &mut Frame<'_>) -> Outcome {
        let mut text = Text::default();
        for part in parts {
            match part {
                TemplatePart::Text(fixed) => text.push(fixed, &mut self.budget)?,
                TemplatePart::Field(field, format) => {
                    let value = self.evaluate(field, frame)?;
                    let formatted = format
                        .apply(&value, &mut self.budget)
                        .here(frame, &field.span)?;
                    text.push(&formatted, &mut self.budget)?;
                }
            }
        }
        Ok(text.into())
    }

    fn range_end(&mut self, end: &Expr, frame: &mut Frame<'_>) -> Outcome<IBig> {
        let value = self.evaluate(end, frame)?;
        self.budget.spend(value.words())?;
        let integer = value.as_integer().map(|integer| integer.into_owned());
        let not_whole = || {
            fault!(
                "a range runs between integers, but this is {}",
                value.described()
            )
            .hint("`//`, `floor` and `isqrt` give integers")
        };
        integer.ok_or_else(not_whole).here(frame, &end.span)
    }

    /// The value of a condition, which must be a boolean.
    #[inline(always)]
    pub(super) fn test(&mut self, expr: &Expr, frame: &mut Frame<'_>) -> Outcome<bool> {
        match small::condition(expr, frame) {
            Some(truth) => Ok(truth),
            None => self.test_in_general(expr, frame),
        }
    }

    fn test_in_general(&mut self, expr: &Expr, frame: &mut Frame<'_>) -> Outcome<bool> {
        match &expr.kind {
            ExprKind::Comparison(first, rest) => {
                if let [(relation, second)] = rest.as_slice()
                    && let (Some(left), Some(right)) =
                        (at_hand(first, frame), at_hand(second, frame))
                {
                    return self.relates(left, *relation, right).here(frame, &expr.span);
                }
                let mut left = self.evaluate(first, frame)?;
                for (relation, operand) in rest {
                    let right = self.evaluate(operand, frame)?;
                    if !self
                        .relates(&left, *relation, &right)
                        .here(frame, &expr.span)?
                    {
                        return Ok(false);
                    }
                    left = right;
                }
                Ok(true)
            }
            ExprKind::And(operands) | ExprKind::Or(operands) => {
                let decisive = matches!(expr.kind, ExprKind::Or(_));
                for operand in operands {
                    if self.test(operand, frame)? == decisive {
                        return Ok(decisive);
                    }
                }
                Ok(!decisive)
            }
            ExprKind::Not(operand) => Ok(!self.test(operand, frame)?),
            _ => self
                .compute(expr, frame)?
                .as_condition()
                .here(frame, &expr.span),
        }
    }

    #[inline(always)]
    pub(super) fn relates(
        &mut self,
        left: &Value,
        relation: Relation,
        right: &Value,
    ) -> Outcome<bool> {
        if let (Value::Integer(a), Value::Integer(b)) = (left, right)
            && let Some(holds) = relation.admits(a.cmp(b))
        {
            return Ok(holds);
        }
        self.relates_in_general(left, relation, right)
    }

    #[inline(never)]
    fn relates_in_general(
        &mut self,
        left: &Value,
        relation: Relation,
        right: &Value,
    ) -> Outcome<bool> {
        let budget = &mut self.budget;
        budget.spend(cost::ALLOCATION / 2)?;
        let order = match (relation, left, right) {
            (Relation::In | Relation::NotIn, ..) => {
                return Ok(self.contains(right, left)? == (relation == Relation::In));
            }
            (Relation::Equal | Relation::NotEqual, ..) => {
                return Ok(left.equals(right, budget)? == (relation == Relation::Equal));
            }
            (_, Value::Set(left), Value::Set(right)) => {
                let [left, right] = Set::alike([left, right], budget)?;
                match (
                    left.is_subset(&right, budget)?,
                    right.is_subset(&left, budget)?,
                ) {
                    (true, true) => Ordering::Equal,
                    (true, false) => Ordering::Less,
                    (false, true) => Ordering::Greater,
                    (false, false) => return Ok(false),
                }
            }
            _ => {
                if self.is_judging {
                    left.ensure_apart(right)?;
                }
                left.compare(right, budget)?
            }
        };
        Ok(relation.admits(order) == Some(true))
    }
}

impl Relation {
    /// Whether it holds between two values in this order. Membership is not a matter of order.
    #[inline(always)]
    pub(super) fn admits(self, order: Ordering) -> Option<bool> {
        match self {
            Self::Equal => Some(order.is_eq()),
            Self::NotEqual => Some(order.is_ne()),
            Self::Less => Some(order.is_lt()),
            Self::LessOrEqual => Some(order.is_le()),
            Self::Greater => Some(order.is_gt()),
            Self::GreaterOrEqual => Some(order.is_ge()),
            Self::In | Self::NotIn => None,
        }
    }
}
