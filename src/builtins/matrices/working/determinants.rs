//! A determinant by the method that suits its size. Start at [`determinant`].

use super::rows::Blackboard;
use super::{check_size, coming_to, product_of};
use crate::budget::Budget;
use crate::builtins::matrices::Matrix;
use crate::builtins::matrices::notation::{exactly, on_blackboard};
use crate::builtins::notation::sign_of_term;
use crate::builtins::steps::{formula_step, lines};
use crate::diagnostic::Fault;
use crate::exhibit::{MatrixForm, Message, Notation, Step, Tightness};
use crate::maths::matrices::{Goal, Scalars};

pub(in crate::builtins::matrices) fn determinant(
    matrix: &Matrix,
    budget: &mut Budget,
) -> Result<Vec<Step>, Fault> {
    check_size(matrix)?;
    let divides = matrix.ring.allows_division();
    let (says, shows) = match matrix.width {
        1 => ("matrix.one-entry", in_bars(matrix, budget)?),
        2 => ("matrix.two-by-two", worked_out(matrix, budget)?),
        4.. if divides && let Some(steps) = by_elimination(matrix, budget)? => return Ok(steps),
        _ => return by_cofactors(matrix, budget),
    };
    Ok(vec![formula_step(Message::new(says), shows)])
}

fn in_bars(matrix: &Matrix, budget: &mut Budget) -> Result<Notation, Fault> {
    let rows = matrix.to_rows(budget)?;
    on_blackboard(&rows, MatrixForm::Determinant, Vec::new(), budget)
}

/// A determinant with its value, and with ad − bc between them if it is 2 × 2.
fn worked_out(matrix: &Matrix, budget: &mut Budget) -> Result<Notation, Fault> {
    let mut written = in_bars(matrix, budget)?;
    if let [a, b, c, d] = &matrix.entries[..] {
        let difference = product_of([a, d], budget)?.operator('−', product_of([b, c], budget)?);
        written = written.relation('=', difference);
    }
    coming_to(written, &matrix.determinant(budget)?, budget)
}

fn by_elimination(matrix: &Matrix, budget: &mut Budget) -> Result<Option<Vec<Step>>, Fault> {
    let square = matrix.clone().in_form(MatrixForm::Plain);
    let Some(mut board) = Blackboard::reduce(&square, Goal::Echelon, "matrix.triangulate", budget)?
    else {
        return Ok(None);
    };
    let diagonal = (0..matrix.width).map(|index| &board.rows[index][index]);
    let product = product_of(diagonal, budget)?;
    let (says, signed) = match board.swaps {
        0 => (Message::new("matrix.diagonal"), product),
        swaps => {
            let sign = match swaps {
                1 => Notation::number(-1).at_least(Tightness::Atom),
                _ => Notation::number(-1).raised(swaps.into()),
            };
            (
                Message::new("matrix.diagonal-swapped").with("count", swaps),
                sign.operator('·', product),
            )
        }
    };
    let total = coming_to(signed, &matrix.determinant(budget)?, budget)?;
    board.steps.push(formula_step(says, total));
    Ok(Some(board.steps))
}

/// Expands along the first row or column that has the most zeros.
fn by_cofactors(matrix: &Matrix, budget: &mut Budget) -> Result<Vec<Step>, Fault> {
    let size = matrix.width;
    let mut choices = Vec::new();
    for (id, is_row) in [("matrix.expand-row", true), ("matrix.expand-column", false)] {
        for line in 0..size {
            let mut places = Vec::new();
            for [i, j] in (0..size).map(|k| if is_row { [line, k] } else { [k, line] }) {
                if !matrix.ring.is_zero(matrix.at(i, j), budget)? {
                    places.push([i, j]);
                }
            }
            choices.push((Message::new(id).with("number", line + 1), places));
        }
    }
    choices.sort_by_key(|(_, places)| places.len());
    let (says, places) = choices.swap_remove(0);
    let rows = matrix.to_rows(budget)?;
    let boxed = on_blackboard(&rows, MatrixForm::Determinant, places.clone(), budget)?;
    let mut steps = vec![formula_step(says, boxed)];
    if places.is_empty() {
        steps.push(Step::saying(Message::new("matrix.all-zero")));
        return Ok(steps);
    }
    let (mut expansion, mut minors, mut sum) =
        (vec![Notation::Relation('=')], Vec::new(), Vec::new());
    for [i, j] in places {
        let without = |gone| (0..size).filter(|it| *it != gone).collect::<Vec<_>>();
        let minor = matrix.part(&without(i), &without(j), budget)?;
        let sign = sign_of_term(sum.is_empty(), (i + j) % 2 == 1);
        let entry = exactly(matrix.at(i, j), budget)?.at_least(Tightness::Product);
        expansion.extend(sign.clone());
        expansion.extend([entry, in_bars(&minor, budget)?]);
        let term = product_of([matrix.at(i, j), &minor.determinant(budget)?], budget)?;
        sum.extend(sign.into_iter().chain([term]));
        minors.push(worked_out(&minor, budget)?);
    }
    let total = coming_to(Notation::Row(sum), &matrix.determinant(budget)?, budget)?;
    steps.extend([
        formula_step(Message::new("matrix.cofactors"), Notation::Row(expansion)),
        Step::new(Message::new("matrix.minors"), lines(minors)),
        formula_step(Message::new("matrix.add-up"), total),
    ]);
    Ok(steps)
}
