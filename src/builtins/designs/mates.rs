//! Transversals and orthogonal mates. Start at [`declare`].

use super::arguments::ValueSquare;
use super::latin::latin_value;
use super::pictures::{coloured, marked, side_by_side};
use crate::budget::Budget;
use crate::budget::limits::{ITEMS, TABLE_CELLS};
use crate::builtins::arguments::as_usize;
use crate::calc::{Machine, Outcome, Topic, Value, cost};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::Exhibit;
use crate::maths::designs::{self, CellIndex, Square, Violation};

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("transversals(square)", transversals)
        .about("The ways to pick a cell from each row and each column of a Latin square, with no symbol twice. Each is a list of `(row, column)`, and is shown marked on the square. The default budget reaches order 12.")
        .example("transversals([\"abc\", \"bca\", \"cab\"])[0]", "[(0, 0), (1, 1), (2, 2)]")
        .picture("transversals(latin_squares(3)[0])");
    topic
        .function("has_mate(square)", has_mate)
        .about("Whether some Latin square is orthogonal to this one, which is so when its `transversals` can tile it.")
        .example("[has_mate(s) for s in latin_squares(4)]", "[true, false, false, false]");
    topic
        .function("orthogonal_mate(square)", orthogonal_mate)
        .about("A Latin square on `0..n-1` that is orthogonal to this one, with its first row in order. It is an error if there is none.")
        .example("rows(orthogonal_mate([\"abc\", \"bca\", \"cab\"]))", "[[0, 1, 2], [2, 0, 1], [1, 2, 0]]");
}

/// The symbols of a square, which must be Latin.
fn latin_symbols(square: &ValueSquare, budget: &mut Budget) -> Result<Square, Fault> {
    let symbols = square.symbols(budget)?;
    match Violation::in_latin(&symbols, budget)? {
        None => Ok(symbols),
        Some(_) => Err(fault!("this square is not Latin")
            .hint("`explain is_latin(…)` marks the cells at fault")),
    }
}

fn transversals(machine: &mut Machine, square: ValueSquare) -> Outcome {
    let budget = &mut machine.budget;
    let n = square.order();
    let found = designs::transversals(&latin_symbols(&square, budget)?, budget)?;
    ITEMS.check(found.len() * n)?;
    budget.spend_each(found.len() * (n + 1), cost::ALLOCATION)?;
    budget.allocate(found.len() * n * 6 * Value::BYTES)?;
    let lists: Vec<_> = found.iter().map(|it| Value::list(it.cells())).collect();
    if lists.is_empty() {
        return Ok(lists.into());
    }
    Ok(Value::drawn_list(lists, move |lists, budget| {
        TABLE_CELLS.check(lists.len() * n * n)?;
        let mut panels = Vec::new();
        for list in lists {
            let cells = list.as_slice().unwrap_or_default().iter().filter_map(cell);
            let content = Exhibit::Grid(marked(coloured(&square, budget)?, cells));
            panels.push((None, content));
        }
        Ok(side_by_side(panels))
    }))
}

fn cell(pair: &Value) -> Option<CellIndex> {
    let index = |which: usize| as_usize(&pair.as_slice()?[which]);
    index(0).zip(index(1))
}

fn has_mate(machine: &mut Machine, square: ValueSquare) -> Outcome<bool> {
    let budget = &mut machine.budget;
    Ok(designs::orthogonal_mate(&latin_symbols(&square, budget)?, budget)?.is_some())
}

fn orthogonal_mate(machine: &mut Machine, square: ValueSquare) -> Outcome {
    let budget = &mut machine.budget;
    let mate = designs::orthogonal_mate(&latin_symbols(&square, budget)?, budget)?;
    let mate = mate.ok_or_else(|| {
        fault!("this square has no orthogonal mate: its transversals cannot tile it")
            .hint("ask `has_mate` first")
    })?;
    latin_value(&mate, budget)
}
