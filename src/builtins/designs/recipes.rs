//! The working of `magic_from` and `magic_square`: two squares, their overlay, nA + B + 1, and the
//! sums. Start at [`explain_magic_square`].

use super::arguments::ValueSquare;
use super::flaws::magic_verdict;
use super::pictures::{coloured, indexed, marked, overlaid, side_by_side, summed};
use crate::budget::Budget;
use crate::calc::{Machine, Outcome};
use crate::diagnostic::Fault;
use crate::exhibit::{Exhibit, Grid, Message, Notation, Step};
use crate::maths::designs::{
    Construction, MagicSquare, OrthogonalPair, Recipe, Square, SquareLine, Swap, magic_constant,
    numbered,
};

pub(super) fn explain_magic_from(
    machine: &mut Machine,
    a: ValueSquare,
    b: ValueSquare,
) -> Outcome<Vec<Step>> {
    let budget = &mut machine.budget;
    let (a, b) = (a.symbols(budget)?, b.symbols(budget)?);
    let mut steps = from_digits(Message::new("designs.ranks"), &a, &b, budget)?;
    let square = numbered(&a, &b, budget)?;
    let square = ValueSquare::of(&square, budget)?;
    steps.push(magic_verdict(&square, true, budget)?);
    Ok(steps)
}

pub(super) fn explain_magic_square(machine: &mut Machine, n: usize) -> Outcome<Vec<Step>> {
    let budget = &mut machine.budget;
    let MagicSquare { square, recipe } = MagicSquare::of_order(n, budget)?;
    let mut steps = match recipe {
        Recipe::Pair { pair, swaps } => from_pair(&pair, &swaps, budget)?,
        Recipe::Strachey { quarter, copies } => strachey(&quarter, &copies, &square, budget)?,
    };
    let square = ValueSquare::of(&square, budget)?;
    steps.push(magic_verdict(&square, true, budget)?);
    Ok(steps)
}

/// From A and B, which `opening` introduces, to nA + B + 1.
fn from_digits(
    opening: Message,
    a: &Square,
    b: &Square,
    budget: &mut Budget,
) -> Result<Vec<Step>, Fault> {
    let n = a.order();
    let numbers = ValueSquare::of(&numbered(a, b, budget)?, budget)?;
    let (a, b) = (ValueSquare::of(a, budget)?, ValueSquare::of(b, budget)?);
    let panel = |name, grid| (Some(Notation::name(name)), Exhibit::Grid(grid));
    let panels = [
        panel("A", coloured(&a, budget)?),
        panel("B", coloured(&b, budget)?),
    ];
    let formula = Notation::Row(vec![n.into(), Notation::name("A")])
        .operator('+', Notation::name("B"))
        .operator('+', Notation::number(1));
    let reading = Message::new("designs.digits")
        .with("order", n)
        .with("formula", formula);
    Ok(vec![
        Step::new(opening, side_by_side(panels)),
        Step::new(
            Message::new("designs.overlay"),
            Exhibit::Grid(overlaid(&a, &b, budget)?),
        ),
        Step::new(reading, Exhibit::Grid(numbers.grid(budget)?)),
    ])
}

fn from_pair(
    pair: &OrthogonalPair,
    swaps: &[Swap],
    budget: &mut Budget,
) -> Result<Vec<Step>, Fault> {
    let mut steps = from_digits(origin(pair), &pair.a, &pair.b, budget)?;
    if swaps.is_empty() {
        return Ok(steps);
    }
    let square = numbered(&pair.a, &pair.b, budget)?;
    let (n, diagonal) = (square.order(), SquareLine::Antidiagonal);
    let listed = swaps
        .iter()
        .map(|Swap(i, j)| Notation::text(format!("{i}↔{j}")));
    let says = Message::new("designs.swaps")
        .with("total", square.sum(diagonal))
        .with("sum", magic_constant(n))
        .with("swaps", Notation::joined(listed, &Notation::Separator(',')));
    let grid = marked(indexed(with_sums(&square, budget)?), diagonal.cells(n));
    steps.push(Step::new(says, Exhibit::Grid(grid)));
    Ok(steps)
}

fn origin(pair: &OrthogonalPair) -> Message {
    let n = pair.a.order();
    match pair.construction {
        Construction::Cyclic => Message::new("designs.cyclic").with("order", n),
        Construction::Field => Message::new("designs.field").with("order", n),
        Construction::Product(outer, inner) => Message::new("designs.product")
            .with("outer", outer)
            .with("inner", inner),
        Construction::Bordered => Message::new("designs.bordered").with("modulus", n - 1),
        Construction::Wilson { t, u } => Message::new("designs.wilson").with("t", t).with("u", u),
    }
}

fn strachey(
    quarter: &Square,
    copies: &Square,
    magic: &Square,
    budget: &mut Budget,
) -> Result<Vec<Step>, Fault> {
    let (m, size) = (quarter.order(), quarter.order().pow(2));
    let mut quartered = with_sums(copies, budget)?;
    for cell @ (row, column) in copies.cells() {
        quartered.rows[row][column].colour = u32::try_from((copies[cell] - 1) / size).ok();
    }
    let exchanged = copies.cells().filter(|&cell| copies[cell] != magic[cell]);
    let opening = Message::new("designs.strachey")
        .with("order", 2 * m)
        .with("half", m);
    let copying = Message::new("designs.copies")
        .with("one", size)
        .with("two", 2 * size)
        .with("three", 3 * size);
    Ok(vec![
        Step::new(opening, Exhibit::Grid(with_sums(quarter, budget)?)),
        Step::new(copying, Exhibit::Grid(quartered.clone())),
        Step::new(
            Message::new("designs.exchange").with("half", m),
            Exhibit::Grid(marked(quartered, exchanged)),
        ),
    ])
}

fn with_sums(square: &Square, budget: &mut Budget) -> Result<Grid, Fault> {
    summed(&ValueSquare::of(square, budget)?, budget)
}
