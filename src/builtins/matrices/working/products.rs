//! A product, row by column. Start at [`product`].

use super::{check_size, coming_to, product_of, whole};
use crate::budget::Budget;
use crate::builtins::matrices::Matrix;
use crate::builtins::steps::{formula_step, lines};
use crate::diagnostic::Fault;
use crate::exhibit::{Message, Notation, Step};

pub(super) fn product(
    left: &Matrix,
    right: &Matrix,
    budget: &mut Budget,
) -> Result<Vec<Step>, Fault> {
    [left, right].into_iter().try_for_each(check_size)?;
    let factors = whole(left, budget)?.operator('·', whole(right, budget)?);
    if left.is_vector() && right.is_vector() {
        let sums = row_sums(&left.transposed(budget)?, right, budget)?.concat();
        return Ok(vec![
            formula_step(Message::new("matrix.dot"), factors),
            Step::showing(lines(sums)),
        ]);
    }
    let sums = row_sums(left, right, budget)?;
    let mut steps = vec![formula_step(Message::new("matrix.product"), factors)];
    if right.width == 1 {
        steps.push(Step::new(
            Message::new("matrix.each-row"),
            lines(sums.concat()),
        ));
        return Ok(steps);
    }
    for (row, sums) in (1_usize..).zip(sums) {
        steps.push(Step::new(
            Message::new("matrix.row-times").with("row", row),
            lines(sums),
        ));
    }
    Ok(steps)
}

/// `1 · 5 + 2 · 7 = 19`, for each entry of the product.
fn row_sums(
    left: &Matrix,
    right: &Matrix,
    budget: &mut Budget,
) -> Result<Vec<Vec<Notation>>, Fault> {
    let product = left.times(right, budget)?;
    let mut sum = |i: usize, j: usize| {
        let term = |k| product_of([left.at(i, k), right.at(k, j)], budget);
        let terms = (0..left.width).map(term).collect::<Result<Vec<_>, _>>()?;
        let sum = Notation::joined(terms, &Notation::Operator('+'));
        coming_to(sum, product.at(i, j), budget)
    };
    let row = |i| (0..right.width).map(|j| sum(i, j)).collect();
    (0..left.height()).map(row).collect()
}
