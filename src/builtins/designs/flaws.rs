//! Judges squares of values, and gives the working of `is_latin`, `are_orthogonal` and `is_magic`:
//! the rule that is broken, and the cells that break it. Start at [`latin_flaw`].

use super::arguments::ValueSquare;
use super::pictures::{coloured, indexed, marked, overlaid, summed, total, totals};
use crate::budget::Budget;
use crate::builtins::arguments::as_usize;
use crate::calc::{Machine, Outcome};
use crate::diagnostic::Fault;
use crate::exhibit::{Exhibit, Grid, Message, Step};
use crate::maths::designs::{BrokenRule, CellIndex, Square, SquareLine, Violation, magic_constant};

pub(super) fn latin_flaw(
    square: &ValueSquare,
    budget: &mut Budget,
) -> Result<Option<Violation>, Fault> {
    Violation::in_latin(&square.symbols(budget)?, budget)
}

pub(super) fn pair_flaw(
    a: &ValueSquare,
    b: &ValueSquare,
    budget: &mut Budget,
) -> Result<Option<Violation>, Fault> {
    a.check_same_order(b)?;
    Violation::in_pair(&a.symbols(budget)?, &b.symbols(budget)?, budget)
}

pub(super) fn magic_flaw(
    square: &ValueSquare,
    normal: bool,
    budget: &mut Budget,
) -> Result<Option<Violation>, Fault> {
    square.check_exact("a magic square")?;
    if !normal {
        return flaw_in_any_numbers(square, budget);
    }
    // A fraction, or an integer that is negative or huge, is as far out of range as 0 is.

    let numbers = Square::from_fn(square.order(), budget, |row, column| {
        as_usize(square.entry((row, column))).unwrap_or(0)
    })?;
    Violation::in_magic(&numbers, budget)
}

/// What keeps a square from being magic, when its numbers need only be different.
fn flaw_in_any_numbers(
    square: &ValueSquare,
    budget: &mut Budget,
) -> Result<Option<Violation>, Fault> {
    if let Some(repeat) = Violation::in_distinct(&square.symbols(budget)?, budget)? {
        return Ok(Some(repeat));
    }
    let (totals, wanted) = totals(square, budget)?;
    for (line, total) in SquareLine::all(square.order()).zip(totals) {
        if !total.equals(&wanted, budget)? {
            return Ok(Some(Violation {
                rule: BrokenRule::WrongSum(line),
                cells: line.cells(square.order()).collect(),
            }));
        }
    }
    Ok(None)
}

pub(super) fn explain_is_latin(machine: &mut Machine, square: ValueSquare) -> Outcome<Vec<Step>> {
    let budget = &mut machine.budget;
    let (flaw, grid) = (latin_flaw(&square, budget)?, coloured(&square, budget)?);
    let (says, grid) = verdict("designs.latin", flaw, &square, grid, budget)?;
    Ok(vec![Step::new(says, grid)])
}

pub(super) fn explain_are_orthogonal(
    machine: &mut Machine,
    a: ValueSquare,
    b: ValueSquare,
) -> Outcome<Vec<Step>> {
    let budget = &mut machine.budget;
    let (flaw, grid) = (pair_flaw(&a, &b, budget)?, overlaid(&a, &b, budget)?);
    let (says, grid) = verdict("designs.orthogonal", flaw, &a, grid, budget)?;
    Ok(vec![Step::new(says, grid)])
}

pub(super) fn explain_is_magic(
    machine: &mut Machine,
    square: ValueSquare,
    normal: bool,
) -> Outcome<Vec<Step>> {
    Ok(vec![magic_verdict(&square, normal, &mut machine.budget)?])
}

/// The square with its sums, and whether they make it magic.
pub(super) fn magic_verdict(
    square: &ValueSquare,
    normal: bool,
    budget: &mut Budget,
) -> Result<Step, Fault> {
    let (flaw, grid) = (magic_flaw(square, normal, budget)?, summed(square, budget)?);
    let (flawless, sum) = match normal {
        true => ("designs.magic", magic_constant(square.order()).into()),
        false => (
            "designs.magic-distinct",
            totals(square, budget)?.1.cell(budget)?,
        ),
    };
    let (says, grid) = verdict(flawless, flaw, square, grid, budget)?;
    Ok(Step::new(says.with("sum", sum), grid))
}

/// Says the message `flawless` if there is no flaw, and otherwise names the flaw and marks its cells.
fn verdict(
    flawless: &str,
    flaw: Option<Violation>,
    square: &ValueSquare,
    mut grid: Grid,
    budget: &mut Budget,
) -> Result<(Message, Exhibit), Fault> {
    let n = square.order();
    let says = match flaw {
        None => Message::new(flawless),
        Some(Violation { rule, cells }) => {
            grid = marked(grid, cells.iter().copied());
            let (row, column) = cells[0];
            let says = describe_rule(rule, (row, column), square, budget)?;
            if says.arguments.iter().any(|(name, _)| name == "line") {
                grid = indexed(grid);
            }
            says.with("entry", grid.rows[row][column].content.clone())
        }
    };
    let says = says.with("order", n).with("cells", n * n);
    Ok((says, Exhibit::Grid(grid)))
}

/// The sentence that says which rule is broken. `(row, column)` is the first cell at fault.
fn describe_rule(
    rule: BrokenRule,
    (row, column): CellIndex,
    square: &ValueSquare,
    budget: &mut Budget,
) -> Result<Message, Fault> {
    Ok(match rule {
        BrokenRule::Symbols(count) => {
            Message::new("designs.too-many-symbols").with("symbols", count)
        }
        BrokenRule::RepeatInRow => Message::new("designs.repeat-in-row").with("line", row),
        BrokenRule::RepeatInColumn => Message::new("designs.repeat-in-column").with("line", column),
        BrokenRule::RepeatedPair => Message::new("designs.repeated-pair"),
        BrokenRule::OutOfRange => Message::new("designs.out-of-range"),
        BrokenRule::RepeatedNumber => Message::new("designs.repeated-number"),
        BrokenRule::WrongSum(line) => {
            let says = match line {
                SquareLine::Row(row) => Message::new("designs.wrong-row").with("line", row),
                SquareLine::Column(column) => {
                    Message::new("designs.wrong-column").with("line", column)
                }
                SquareLine::Diagonal | SquareLine::Antidiagonal => {
                    Message::new("designs.wrong-diagonal")
                }
            };
            says.with("total", total(square, line, budget)?.cell(budget)?)
        }
    })
}
