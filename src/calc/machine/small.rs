//! Short cuts for arithmetic that stays within machine integers. Start at [`integer`].
//!
//! Each gives `None` without having changed anything if it meets another kind of value, an overflow
//! or an error, and the machine then takes the general path. They make and drop no values, which is
//! where an interpreter's time goes.

use super::frame::Frame;
use crate::calc::Value;
use crate::calc::syntax::tree::{Expr, ExprKind, Statement, StatementKind, Target};

/// The value of a literal or a name, without cloning it.
#[inline(always)]
pub(super) fn at_hand<'a>(expr: &'a Expr, frame: &'a Frame<'_>) -> Option<&'a Value> {
    match &expr.kind {
        ExprKind::Literal(value) => Some(value),
        ExprKind::Name(name) => frame.get(name.slot),
        _ => None,
    }
}

#[inline(always)]
pub(super) fn integer(expr: &Expr, frame: &Frame<'_>) -> Option<i64> {
    match at_hand(expr, frame) {
        Some(value) => as_small(value),
        None if expr.is_simple => arithmetic(expr, frame),
        None => None,
    }
}

fn arithmetic(expr: &Expr, frame: &Frame<'_>) -> Option<i64> {
    match &expr.kind {
        ExprKind::Chain(first, rest) => {
            let mut result = integer(first, frame)?;
            for (operator, operand) in rest {
                result = operator.on_small(result, integer(operand, frame)?)?;
            }
            Some(result)
        }
        ExprKind::Negate(operand) => integer(operand, frame)?.checked_neg(),
        _ => as_small(item(expr, frame)?),
    }
}

/// `xs[i][j]`, for a simple expression.
fn item<'a>(expr: &'a Expr, frame: &'a Frame<'_>) -> Option<&'a Value> {
    let ExprKind::Index(parts) = &expr.kind else {
        return at_hand(expr, frame);
    };
    let index = usize::try_from(integer(&parts[1], frame)?).ok()?;
    item(&parts[0], frame)?.as_slice()?.get(index)
}

#[inline(always)]
fn as_small(value: &Value) -> Option<i64> {
    match value {
        Value::Integer(small) => Some(*small),
        _ => None,
    }
}

#[inline(always)]
pub(super) fn condition(expr: &Expr, frame: &Frame<'_>) -> Option<bool> {
    match &expr.kind {
        ExprKind::Comparison(left, rest) => match rest.as_slice() {
            [(relation, right)] => {
                relation.admits(integer(left, frame)?.cmp(&integer(right, frame)?))
            }
            _ => None,
        },
        ExprKind::Literal(Value::Boolean(truth)) => Some(*truth),
        _ if expr.is_simple => match item(expr, frame)? {
            Value::Boolean(truth) => Some(*truth),
            _ => None,
        },
        _ => None,
    }
}

/// Carries out `=` or `+=`, if it replaces a machine integer or a boolean by another.
#[inline(always)]
pub(super) fn assignment(statement: &Statement, frame: &mut Frame<'_>) -> Option<()> {
    let (target, operator, expr) = match &statement.kind {
        StatementKind::Assign(targets, expr) if targets.len() == 1 => (&targets[0], None, expr),
        StatementKind::Update(target, operator, expr) => (target, Some(operator), expr),
        _ => return None,
    };
    if let (ExprKind::Literal(Value::Boolean(new)), None) = (&expr.kind, operator) {
        let Value::Boolean(old) = place(target, frame)? else {
            return None;
        };
        *old = *new;
        return Some(());
    }
    let new = integer(expr, frame)?;
    let Value::Integer(old) = place(target, frame)? else {
        return None;
    };
    *old = operator.map_or(Some(new), |operator| operator.on_small(*old, new))?;
    Some(())
}

/// A name's value, or an item of a plain list that nothing else shares.
#[inline(always)]
fn place<'a>(target: &Target, frame: &'a mut Frame<'_>) -> Option<&'a mut Value> {
    match target {
        Target::Name(name) => frame.slot(name).as_mut(),
        Target::Item(name, path, _) if path.len() == 1 => {
            let index = usize::try_from(integer(&path[0], frame)?).ok()?;
            frame.slot(name).as_mut()?.unshared_items()?.get_mut(index)
        }
        _ => None,
    }
}
