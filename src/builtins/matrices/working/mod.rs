//! The working that `explain` shows for matrices. Start at [`rref`] or [`of_operator`].

mod determinants;
mod products;
mod rows;

pub(super) use determinants::determinant;
pub(in crate::builtins) use rows::inverse;
pub(super) use rows::{rref, solve};

use super::Matrix;
use super::notation::{exactly, on_blackboard};
use crate::budget::Budget;
use crate::builtins::notation::dotted;
use crate::builtins::steps::formula_step;
use crate::calc::{Machine, Operator, Outcome, Value};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Message, Notation, Step};

/// Nobody reads the working for more rows or columns than this.
const LARGEST: usize = 12;

/// A product of matrices, worked from the left, or a square or an inverse written as a power.
pub(super) fn of_operator(
    machine: &mut Machine,
    operator: Operator,
    operands: &[Value],
) -> Outcome<Option<Vec<Step>>> {
    let budget = &mut machine.budget;
    let matrices: Vec<&Matrix> = operands.iter().filter_map(Value::downcast).collect();
    Ok(Some(match (operator, operands, &matrices[..]) {
        (Operator::Power, [_, Value::Integer(-1)], [base]) => inverse(base, budget)?,
        (Operator::Power, [_, Value::Integer(2)], [base]) => products::product(base, base, budget)?,
        (Operator::Multiply, _, [_, _, ..]) => {
            let (mut so_far, mut steps) = (operands[0].clone(), Vec::new());
            for operand in &operands[1..] {
                let product = operator.apply(so_far.clone(), operand, budget)?;
                match (so_far.downcast(), operand.downcast(), product.downcast()) {
                    (Some(left), Some(right), _) => {
                        steps.extend(products::product(left, right, budget)?)
                    }
                    (_, _, Some(scaled)) => {
                        let scalar = if so_far.downcast::<Matrix>().is_some() {
                            operand
                        } else {
                            &so_far
                        };
                        let says =
                            Message::new("matrix.scalar").with("factor", exactly(scalar, budget)?);
                        steps.push(formula_step(says, whole(scaled, budget)?));
                    }
                    _ => {}
                }
                so_far = product;
            }
            steps
        }
        _ => return Ok(None),
    }))
}

fn check_size(matrix: &Matrix) -> Result<(), Fault> {
    if matrix.height().max(matrix.width) > LARGEST {
        let size = matrix.size();
        return Err(fault!(
            "`explain` works through at most {LARGEST} rows and columns, and this is {size}"
        )
        .hint("explain a smaller case, or use `show`"));
    }
    Ok(())
}

fn whole(matrix: &Matrix, budget: &mut Budget) -> Result<Notation, Fault> {
    check_size(matrix)?;
    on_blackboard(&matrix.to_rows(budget)?, matrix.form, Vec::new(), budget)
}

/// `2 · (−3)`.
fn product_of<'a>(
    factors: impl IntoIterator<Item = &'a Value>,
    budget: &mut Budget,
) -> Result<Notation, Fault> {
    let factors = factors.into_iter().map(|value| exactly(value, budget));
    Ok(dotted(factors.collect::<Result<Vec<_>, _>>()?))
}

/// `working = value`, with `≈` if the value's digits are rounded.
fn coming_to(working: Notation, value: &Value, budget: &mut Budget) -> Result<Notation, Fault> {
    let sign = if value.is_number() && !value.is_exact_number() {
        '≈'
    } else {
        '='
    };
    let value = exactly(value, budget)?;
    Ok(if working == value {
        value
    } else {
        working.relation(sign, value)
    })
}
