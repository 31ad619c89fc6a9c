//! Squares as grids: in colour, overlaid, with line sums, and with cells marked. Start at [`coloured`].

use std::collections::{BTreeMap, BTreeSet};

use super::arguments::ValueSquare;
use crate::budget::Budget;
use crate::builtins::arguments::as_usize;
use crate::builtins::pictures::ranks;
use crate::calc::{Operator, Value};
use crate::diagnostic::Fault;
use crate::exhibit::{Exhibit, Grid, GridCell, LineSum, LineSums, Notation, Panel, Panels};
use crate::maths::designs::{CellIndex, SquareLine, magic_constant};

/// A square with a colour for each symbol.
pub(super) fn coloured(square: &ValueSquare, budget: &mut Budget) -> Result<Grid, Fault> {
    let mut grid = square.grid(budget)?;
    let colours = ranks(square.rows.clone(), budget)?;
    let cells = grid.rows.iter_mut().flatten();
    for (cell, colour) in cells.zip(colours.into_iter().flatten()) {
        cell.colour = colour;
    }
    Ok(grid)
}

/// A Graeco-Latin square.
pub(super) fn overlaid(
    a: &ValueSquare,
    b: &ValueSquare,
    budget: &mut Budget,
) -> Result<Grid, Fault> {
    let mut needs_commas = false;
    for symbol in a.rows.iter().chain(&b.rows).flatten() {
        needs_commas = needs_commas || symbol.text(budget)?.chars().count() > 1;
    }
    let (mut grid, inside) = (coloured(a, budget)?, coloured(b, budget)?);
    let cells = grid.rows.iter_mut().flatten();
    for (cell, inner) in cells.zip(inside.rows.into_iter().flatten()) {
        let comma = needs_commas.then(|| Notation::text(","));
        let parts = [Some(cell.content.clone()), comma, Some(inner.content)];
        *cell = GridCell {
            content: Notation::Row(parts.into_iter().flatten().collect()),
            inner_colour: inner.colour,
            ..*cell
        };
    }
    Ok(grid)
}

/// A square of numbers with its line sums in the margins.
pub(super) fn summed(square: &ValueSquare, budget: &mut Budget) -> Result<Grid, Fault> {
    let grid = square.grid(budget)?;
    let sums = Some(line_sums(square, budget)?);
    Ok(Grid { sums, ..grid })
}

/// The sums in the order of [`SquareLine::all`], and what they should all be.
pub(super) fn totals(
    square: &ValueSquare,
    budget: &mut Budget,
) -> Result<(Vec<Value>, Value), Fault> {
    let totals: Vec<_> = SquareLine::all(square.order())
        .map(|line| total(square, line, budget))
        .collect::<Result<_, _>>()?;
    let wanted = intended_sum(square, &totals);
    Ok((totals, wanted))
}

pub(super) fn line_sums(square: &ValueSquare, budget: &mut Budget) -> Result<LineSums, Fault> {
    let n = square.order();
    let (totals, wanted) = totals(square, budget)?;
    let line_sum = |total: &Value| -> Result<LineSum, Fault> {
        Ok(LineSum {
            is_wrong: !total.equals(&wanted, budget)?,
            total: total.cell(budget)?,
        })
    };
    let sums: Vec<_> = totals.iter().map(line_sum).collect::<Result<_, _>>()?;
    Ok(LineSums {
        rows: sums[..n].to_vec(),
        columns: sums[n..2 * n].to_vec(),
        diagonal: sums[2 * n].clone(),
        antidiagonal: sums[2 * n + 1].clone(),
    })
}

/// What every line should add up to. The numbers 1 to n² fix that. For any others it is the sum that
/// most lines have, so that a square of primes whose lines agree has no wrong sum.
fn intended_sum(square: &ValueSquare, totals: &[Value]) -> Value {
    let n = square.order();
    let constant = Value::from(magic_constant(n));

    let entries: BTreeSet<_> = square.rows.iter().flatten().map(as_usize).collect();
    if entries.into_iter().eq((1..=n * n).map(Some)) {
        return constant;
    }
    let mut counts = BTreeMap::<_, usize>::new();
    for total in totals {
        *counts.entry(total.as_exact()).or_default() += 1;
    }
    // Of equals, `max_by_key` takes the last, so a tie goes to the usual constant.
    let candidates = totals.iter().rev().chain([&constant]);
    let commonest = candidates.max_by_key(|total| counts.get(&total.as_exact()));
    commonest.unwrap_or(&constant).clone()
}

pub(super) fn total(
    square: &ValueSquare,
    line: SquareLine,
    budget: &mut Budget,
) -> Result<Value, Fault> {
    line.cells(square.order())
        .try_fold(Value::Integer(0), |sum, cell| {
            Operator::Add.apply(sum, square.entry(cell), budget)
        })
}

/// Numbers a square's rows and columns from 0, for a sentence that names one.
pub(super) fn indexed(grid: Grid) -> Grid {
    let indexes: Vec<Notation> = (0..grid.rows.len()).map(Notation::from).collect();
    Grid {
        header: indexes.clone(),
        row_header: indexes,
        ..grid
    }
}

pub(super) fn marked(mut grid: Grid, cells: impl Iterator<Item = CellIndex>) -> Grid {
    for (row, column) in cells {
        grid.rows[row][column].marked = true;
    }
    grid
}

/// One figure of several panels, each perhaps with a title.
pub(super) fn side_by_side(
    parts: impl IntoIterator<Item = (Option<Notation>, Exhibit)>,
) -> Exhibit {
    let panel = |(title, content)| Panel { title, content };
    Exhibit::Panels(Panels {
        panels: parts.into_iter().map(panel).collect(),
        between: None,
    })
}
