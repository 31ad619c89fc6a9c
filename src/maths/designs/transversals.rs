//! The transversals of a Latin square, and the orthogonal mates that they make. Start at
//! [`transversals`].

use super::{CellIndex, Square};
use crate::budget::memory::WORD_BYTES;
use crate::budget::{Budget, limits};
use crate::diagnostic::{Fault, fault};

/// A set of columns or of symbols fits a `u16`. No larger search would end.
const LARGEST_ORDER: usize = 16;

/// One cell from each row and each column, no two with the same symbol.
#[derive(Clone, Copy, Default)]
pub(crate) struct Transversal {
    /// For each row, a 1 in the bit of its column.
    rows: [u16; LARGEST_ORDER],
}

impl Transversal {
    pub fn cells(self) -> impl Iterator<Item = CellIndex> {
        let rows = self.rows.into_iter().take_while(|&bit| bit != 0);
        rows.map(|bit| bit.ilog2() as usize).enumerate()
    }

    fn meets(&self, other: &Self) -> bool {
        self.rows.iter().zip(other.rows).any(|(a, b)| a & b != 0)
    }
}

/// Every transversal of a Latin square on `0..n`, in dictionary order of their columns.
pub(crate) fn transversals(
    square: &Square,
    budget: &mut Budget,
) -> Result<Vec<Transversal>, Fault> {
    let order = square.order();
    if order > LARGEST_ORDER {
        return Err(
            fault!("a square of order {order} is too large to search for transversals")
                .hint("try an order up to 12 or so; `orthogonal_pair` builds a pair of any size"),
        );
    }
    let (empty, mut found) = (Transversal::default(), Vec::new());
    extend(square, empty, 0, (0, 0), &mut found, budget)?;
    Ok(found)
}

/// Tries every way to go on from `row`, avoiding the columns and symbols of the rows above.
fn extend(
    square: &Square,
    mut partial: Transversal,
    row: usize,
    (columns, symbols): (u16, u16),
    found: &mut Vec<Transversal>,
    budget: &mut Budget,
) -> Result<(), Fault> {
    if row == square.order() {
        limits::ITEMS.check(found.len() + 1)?;
        found.push(partial);
        return Ok(());
    }
    budget.spend(2 + square.order() as u64 / 2)?;
    for index in 0..square.order() {
        let (column, symbol) = (1 << index, 1 << square[(row, index)]);
        if columns & column == 0 && symbols & symbol == 0 {
            partial.rows[row] = column;
            let used = (columns | column, symbols | symbol);
            extend(square, partial, row + 1, used, found, budget)?;
        }
    }
    Ok(())
}

/// A Latin square orthogonal to this one, with its first row in order, if there is one. The cells
/// of each of its symbols are a transversal, so it exists just when transversals tile the square.
pub(crate) fn orthogonal_mate(
    square: &Square,
    budget: &mut Budget,
) -> Result<Option<Square>, Fault> {
    let order = square.order();
    let all = transversals(square, budget)?;
    let Some(mut tiles) = tiling(order, order, all.iter().collect(), budget)? else {
        return Ok(None);
    };
    tiles.sort_by_key(|tile| tile.rows[0]);
    let mut mate = square.clone();
    for (symbol, tile) in tiles.iter().enumerate() {
        for cell in tile.cells() {
            mate[cell] = symbol;
        }
    }
    Ok(Some(mate))
}

/// `wanted` of the candidates that share no cell. The candidates lie in `wanted` cells of each row.
fn tiling<'a>(
    order: usize,
    wanted: usize,
    candidates: Vec<&'a Transversal>,
    budget: &mut Budget,
) -> Result<Option<Vec<&'a Transversal>>, Fault> {
    if wanted == 0 {
        return Ok(Some(Vec::new()));
    }
    budget.spend_each(candidates.len() + order, order as u64 / 2 + 1)?;
    let mut counts = vec![0_u32; order * order];
    for (row, column) in candidates.iter().flat_map(|candidate| candidate.cells()) {
        counts[order * row + column] += 1;
    }
    // Every free cell must be covered, and the one with the fewest ways leaves the least to try.
    let covered = (0..counts.len()).filter(|&cell| counts[cell] > 0);
    let has_gap = covered.clone().count() < wanted * order;
    let rarest = covered.min_by_key(|&cell| counts[cell]);
    let Some(cell) = rarest.filter(|_| !has_gap) else {
        return Ok(None);
    };
    for &tile in &candidates {
        if tile.rows[cell / order] != 1 << (cell % order) {
            continue;
        }
        budget.allocate(candidates.len() * WORD_BYTES)?;
        budget.spend(10 + candidates.len() as u64)?;
        let apart = candidates.iter().copied().filter(|it| !it.meets(tile));
        if let Some(mut tiles) = tiling(order, wanted - 1, apart.collect(), budget)? {
            tiles.push(tile);
            return Ok(Some(tiles));
        }
    }
    Ok(None)
}
