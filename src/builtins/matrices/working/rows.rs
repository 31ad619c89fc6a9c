//! Row reduction, one operation at a time, and what is read from its result. Start at
//! [`Blackboard::reduce`].

use super::{check_size, coming_to, whole};
use crate::budget::Budget;
use crate::builtins::matrices::Matrix;
use crate::builtins::matrices::notation::{exactly, on_blackboard};
use crate::builtins::steps::{formula_step, lines};
use crate::calc::Value;
use crate::diagnostic::Fault;
use crate::exhibit::{MatrixForm, Message, Notation, Step, Tightness};
use crate::maths::matrices::{self, Elimination, Goal, RowOperation, Rows, Scalars};

/// A row reduction that has been written out.
pub(super) struct Blackboard {
    pub steps: Vec<Step>,
    pub rows: Rows<Value>,
    pub swaps: usize,
    pivots: Vec<usize>,
}

impl Blackboard {
    /// Starts with the matrix under the words `opening`. `None` if some pivot has no inverse.
    pub fn reduce(
        matrix: &Matrix,
        goal: Goal,
        opening: &str,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Fault> {
        let rows = matrix.to_rows(budget)?;
        let start = on_blackboard(&rows, matrix.form, Vec::new(), budget)?;
        let (mut steps, mut swaps) = (vec![formula_step(Message::new(opening), start)], 0);
        let mut watcher =
            |operation, place: [usize; 2], rows: &[Vec<Value>], budget: &mut Budget| {
                swaps += usize::from(matches!(operation, RowOperation::Swap(_)));
                let boxed = match operation {
                    RowOperation::Shrink(..) => Vec::new(),
                    _ => vec![place],
                };
                let (id, operations) = described(operation, place[0], budget)?;
                let operations = operations.into_iter().map(|it| vec![it]).collect();
                let gap = Notation::Separator(' ');
                let shows = Notation::Row(vec![
                    Notation::matrix(MatrixForm::Bare, operations),
                    gap.clone(),
                    gap,
                    on_blackboard(rows, matrix.form, boxed, budget)?,
                ]);
                steps.push(formula_step(
                    Message::new(id).with("column", place[1] + 1),
                    shows,
                ));
                Ok(())
            };
        let mut elimination = Elimination::new(&matrix.ring, rows).watched_by(&mut watcher);
        let is_done = elimination.run(goal, budget)?;
        let Elimination { rows, pivots, .. } = elimination;
        Ok(is_done.then_some(Self {
            steps,
            rows,
            swaps,
            pivots,
        }))
    }
}

/// R₁ is the first row.
fn row_name(row: usize) -> Notation {
    Notation::name("R").subscript((row + 1).into())
}

/// The id of the words for an operation on a pivot in row `top`, and its symbols.
fn described(
    operation: RowOperation<Value>,
    top: usize,
    budget: &mut Budget,
) -> Result<(&'static str, Vec<Notation>), Fault> {
    let mut gaining = |row, factor: &Value, source| {
        let sum = plus_multiple(Some(row_name(row)), factor, row_name(source), budget)?;
        Ok::<_, Fault>(row_name(row).relation('→', sum))
    };
    Ok(match operation {
        RowOperation::Swap(row) => (
            "matrix.swap",
            vec![row_name(top).relation('↔', row_name(row))],
        ),
        RowOperation::Shrink(row, factor, source) => {
            ("matrix.shrink", vec![gaining(row, &factor, source)?])
        }
        RowOperation::Clear(factors) => {
            let is_below = factors.iter().all(|(row, _)| *row > top);
            let sums = factors
                .iter()
                .map(|(row, factor)| gaining(*row, factor, top));
            let id = if is_below {
                "matrix.clear-below"
            } else {
                "matrix.clear-above"
            };
            (id, sums.collect::<Result<_, _>>()?)
        }
        RowOperation::Scale(factor) => {
            let multiple = plus_multiple(None, &factor, row_name(top), budget)?;
            ("matrix.scale", vec![row_name(top).relation('→', multiple)])
        }
    })
}

/// `sum − 2·name`, with the factor's sign as the operator, and no factor if it is 1.
fn plus_multiple(
    sum: Option<Notation>,
    factor: &Value,
    name: Notation,
    budget: &mut Budget,
) -> Result<Notation, Fault> {
    let written = exactly(factor, budget)?;
    let negated = exactly(&factor.negated(budget)?, budget)?;
    let is_negative = is_signed(&written) && !is_signed(&negated);
    let size = if is_negative { negated } else { written };
    let term = match size.at_least(Tightness::Product) {
        one if one == Notation::number(1) => name,
        size => Notation::Row(vec![size, name]),
    };
    Ok(match (sum, is_negative) {
        (Some(sum), _) => sum.operator(if is_negative { '−' } else { '+' }, term),
        (None, true) => Notation::Row(vec![Notation::Symbol('−'), term]),
        (None, false) => term,
    })
}

fn is_signed(notation: &Notation) -> bool {
    match notation {
        Notation::Row(parts) => parts.first().is_some_and(is_signed),
        Notation::Fraction(top, _) => is_signed(top),
        Notation::Number(digits) => digits.starts_with('-'),
        other => *other == Notation::Symbol('−'),
    }
}

pub(in crate::builtins::matrices) fn rref(
    matrix: &Matrix,
    budget: &mut Budget,
) -> Result<Vec<Step>, Fault> {
    check_size(matrix)?;
    let Some(mut board) = Blackboard::reduce(matrix, Goal::Reduced, "matrix.reduce", budget)?
    else {
        return Ok(Vec::new());
    };
    let columns = board.pivots.iter().map(|column| (column + 1).into());
    board.steps.push(Step::saying(match board.pivots.len() {
        0 => Message::new("matrix.no-pivots"),
        count => Message::new("matrix.pivots").with("count", count).with(
            "columns",
            Notation::joined(columns, &Notation::Separator(',')),
        ),
    }));
    Ok(board.steps)
}

pub(in crate::builtins) fn inverse(
    matrix: &Matrix,
    budget: &mut Budget,
) -> Result<Vec<Step>, Fault> {
    check_size(matrix)?;
    let ring = &matrix.ring;
    let identity = Matrix::identity(ring, matrix.width, budget)?;
    let both = matrix.augmented(&identity, budget)?;
    if let Some(mut board) = Blackboard::reduce(&both, Goal::Reduced, "matrix.invert", budget)? {
        board
            .steps
            .push(Step::saying(Message::new("matrix.inverted")));
        return Ok(board.steps);
    }
    let adjugate = matrices::adjugate(ring, &matrix.to_rows(budget)?, budget)?;
    let determinant = exactly(&matrix.determinant(budget)?, budget)?;
    let says = Message::new("matrix.adjugate").with("determinant", determinant);
    let shown = on_blackboard(&adjugate, MatrixForm::Plain, Vec::new(), budget)?;
    Ok(vec![formula_step(says, shown)])
}

pub(in crate::builtins::matrices) fn solve(
    left: &Matrix,
    right: &Matrix,
    budget: &mut Budget,
) -> Result<Vec<Step>, Fault> {
    [left, right].into_iter().try_for_each(check_size)?;
    let system = left.augmented(right, budget)?;
    let Some(mut board) = Blackboard::reduce(&system, Goal::Reduced, "matrix.system", budget)?
    else {
        let solution = left.solve(right, budget)?;
        let product = whole(left, budget)?.operator('·', whole(&solution, budget)?);
        return Ok(vec![formula_step(
            Message::new("matrix.verify"),
            product.relation('=', whole(right, budget)?),
        )]);
    };
    if right.width > 1 {
        board
            .steps
            .push(Step::saying(Message::new("matrix.read-columns")));
        return Ok(board.steps);
    }
    let unknown = |column: usize| Notation::name("x").subscript((column + 1).into());
    let free: Vec<_> = (0..left.width)
        .filter(|column| !board.pivots.contains(column))
        .collect();
    let mut relations = Vec::new();
    for (row, &pivot) in board.rows.iter().zip(&board.pivots) {
        let mut sum = unknown(pivot);
        for &column in &free {
            if !system.ring.is_zero(&row[column], budget)? {
                sum = plus_multiple(Some(sum), &row[column], unknown(column), budget)?;
            }
        }
        relations.push(coming_to(sum, &row[left.width], budget)?);
    }
    if !relations.is_empty() {
        board
            .steps
            .push(Step::new(Message::new("matrix.read"), lines(relations)));
    }
    if !free.is_empty() {
        let names = Notation::joined(free.iter().copied().map(unknown), &Notation::Separator(','));
        let says = Message::new("matrix.free").with("count", free.len());
        board.steps.push(Step::saying(says.with("unknowns", names)));
    }
    Ok(board.steps)
}
