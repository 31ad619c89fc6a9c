//! Finds why a square is not Latin, not orthogonal to another, or not magic. Start at [`Violation`].

use std::cmp::Reverse;

use super::{CellIndex, Square, SquareLine, magic_constant};
use crate::budget::Budget;
use crate::diagnostic::Fault;

/// Steps for all the passes that one test makes over one cell.
const STEPS_PER_CELL: u64 = 4;

/// The first rule that a square breaks, with every cell that breaks it.
#[derive(Debug, PartialEq)]
pub(crate) struct Violation {
    pub rule: BrokenRule,
    /// Never empty.
    pub cells: Vec<CellIndex>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BrokenRule {
    /// A square of order n has this many symbols, more than n. The rarest are at fault.
    Symbols(usize),
    RepeatInRow,
    RepeatInColumn,
    RepeatedPair,
    /// An entry is not among 1, …, n².
    OutOfRange,
    RepeatedNumber,
    /// The first line whose sum is not the magic constant.
    WrongSum(SquareLine),
}

impl Violation {
    /// What keeps a square from being Latin. Its symbols are numbered from 0, with no gaps.
    pub fn in_latin(square: &Square, budget: &mut Budget) -> Result<Option<Self>, Fault> {
        let n = square.order();
        budget.spend_each(n * n, STEPS_PER_CELL)?;
        let in_row = |cell: CellIndex| n * cell.0 + square[cell];
        let in_column = |cell: CellIndex| n * cell.1 + square[cell];
        Ok(Self::surplus_symbols(square)
            .or_else(|| Self::repeats(BrokenRule::RepeatInRow, square, in_row))
            .or_else(|| Self::repeats(BrokenRule::RepeatInColumn, square, in_column)))
    }

    /// What keeps two squares of one order from being orthogonal, with symbols numbered likewise.
    pub fn in_pair(a: &Square, b: &Square, budget: &mut Budget) -> Result<Option<Self>, Fault> {
        let n = a.order();
        budget.spend_each(n * n, STEPS_PER_CELL)?;
        Ok(Self::surplus_symbols(a)
            .or_else(|| Self::surplus_symbols(b))
            .or_else(|| Self::repeats(BrokenRule::RepeatedPair, a, |cell| n * a[cell] + b[cell])))
    }

    /// What keeps a square from being magic.
    pub fn in_magic(square: &Square, budget: &mut Budget) -> Result<Option<Self>, Fault> {
        let n = square.order();
        budget.spend_each(n * n, STEPS_PER_CELL)?;
        let is_stray = |&cell: &CellIndex| !(1..=n * n).contains(&square[cell]);
        let number = |cell: CellIndex| square[cell] - 1;
        let strays = Self::at(BrokenRule::OutOfRange, square.cells().filter(is_stray));
        Ok(strays
            .or_else(|| Self::repeats(BrokenRule::RepeatedNumber, square, number))
            .or_else(|| Self::wrong_sum(square)))
    }

    /// The cells whose symbol is also in another. Symbols are numbered from 0, with no gaps.
    pub fn in_distinct(square: &Square, budget: &mut Budget) -> Result<Option<Self>, Fault> {
        budget.spend_each(square.order().pow(2), STEPS_PER_CELL)?;
        let symbol = |cell: CellIndex| square[cell];
        Ok(Self::repeats(BrokenRule::RepeatedNumber, square, symbol))
    }

    fn at(rule: BrokenRule, cells: impl Iterator<Item = CellIndex>) -> Option<Self> {
        let cells: Vec<CellIndex> = cells.collect();
        (!cells.is_empty()).then_some(Self { rule, cells })
    }

    /// The cells that share their key with another.
    fn repeats(
        rule: BrokenRule,
        square: &Square,
        key: impl Fn(CellIndex) -> usize,
    ) -> Option<Self> {
        let counts = tally(square, &key);
        Self::at(rule, square.cells().filter(|&cell| counts[key(cell)] > 1))
    }

    fn surplus_symbols(square: &Square) -> Option<Self> {
        let mut counts = tally(square, |cell| square[cell]);
        counts.retain(|&count| count > 0);
        let mut commonest: Vec<usize> = (0..counts.len()).collect();
        commonest.sort_by_key(|&symbol| Reverse(counts[symbol]));
        let mut is_surplus = vec![false; counts.len()];
        for &symbol in commonest.get(square.order()..)? {
            is_surplus[symbol] = true;
        }
        let surplus = square.cells().filter(|&cell| is_surplus[square[cell]]);
        Self::at(BrokenRule::Symbols(counts.len()), surplus)
    }

    fn wrong_sum(square: &Square) -> Option<Self> {
        let n = square.order();
        let line = SquareLine::all(n).find(|&line| square.sum(line) != magic_constant(n))?;
        Self::at(BrokenRule::WrongSum(line), line.cells(n))
    }
}

/// How many cells have each key. Keys are below the number of cells.
fn tally(square: &Square, key: impl Fn(CellIndex) -> usize) -> Vec<u32> {
    let mut counts = vec![0; square.order().pow(2)];
    for cell in square.cells() {
        counts[key(cell)] += 1;
    }
    counts
}
