//! Mends the diagonals of a square whose rows and columns have the magic sum. Start at
//! [`Repair::mend`].

use super::{Line, Square, magic_constant};
use crate::budget::Budget;
use crate::diagnostic::Fault;

/// The search is not proved to end, so it gives up after this many swaps for one diagonal.
const MOST_SWAPS: usize = 400;

/// Steps to weigh one swap, which reads up to eight scattered cells.
const STEPS_PER_TRIAL: u64 = 2;

/// The swaps that made a square magic, in order. None of them changes a row's or a column's sum.
#[derive(Debug)]
pub(crate) struct Repair {
    /// [`Swap::Rows`], until the main diagonal is right.
    pub rows: Vec<(usize, usize)>,
    /// [`Swap::RowsAndColumns`], until the other is.
    pub rows_and_columns: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Swap {
    Rows,
    /// Two rows and the same two columns, which only reorders the main diagonal.
    RowsAndColumns,
}

impl Repair {
    /// Makes the square magic, unless the search gives up. A square of odd order must be magic already.
    pub(super) fn mend(square: &mut Square, budget: &mut Budget) -> Result<Option<Self>, Fault> {
        let Some(rows) = Swap::Rows.descend(square, budget)? else {
            return Ok(None);
        };
        let rows_and_columns = Swap::RowsAndColumns.descend(square, budget)?;
        Ok(rows_and_columns.map(|rows_and_columns| Self {
            rows,
            rows_and_columns,
        }))
    }
}

impl Swap {
    pub fn mends(self) -> Line {
        match self {
            Self::Rows => Line::Diagonal,
            Self::RowsAndColumns => Line::Antidiagonal,
        }
    }

    pub fn apply(self, square: &mut Square, (i, j): (usize, usize)) {
        for column in 0..square.order() {
            square.swap((i, column), (j, column));
        }
        if let Self::RowsAndColumns = self {
            for row in 0..square.order() {
                square.swap((row, i), (row, j));
            }
        }
    }

    /// Takes the best swap again and again, until the diagonal that this kind mends is right.
    fn descend(
        self,
        square: &mut Square,
        budget: &mut Budget,
    ) -> Result<Option<Vec<(usize, usize)>>, Fault> {
        let n = square.order();
        let mut swaps = Vec::new();
        let mut dead_ends = 0;
        while swaps.len() < MOST_SWAPS {
            let sum = square.sum(self.mends());
            let error = sum.abs_diff(magic_constant(n));
            if error == 0 {
                return Ok(Some(swaps));
            }
            budget.spend_each(n * n / 2, STEPS_PER_TRIAL)?;
            let error_after = |swap| {
                self.sum_after(square, sum, swap)
                    .abs_diff(magic_constant(n))
            };
            let best = (0..n)
                .flat_map(|i| (i + 1..n).map(move |j| (i, j)))
                .min_by_key(|&swap| error_after(swap))
                .filter(|&swap| error_after(swap) < error);
            // Where no swap helps, a different pair of neighbours each time shakes the square loose.
            let swap = best.unwrap_or_else(|| {
                dead_ends += 1;
                (dead_ends % n, (dead_ends + 1) % n)
            });
            self.apply(square, swap);
            swaps.push(swap);
        }
        Ok(None)
    }

    /// What a swap would make of the diagonal's `sum`.
    fn sum_after(self, square: &Square, sum: usize, (i, j): (usize, usize)) -> usize {
        let both = |row, column| square[(row, column)] + square[(column, row)];
        let opposite = |index| square.order() - 1 - index;
        match self {
            Self::Rows => sum + both(i, j) - square[(i, i)] - square[(j, j)],
            Self::RowsAndColumns if j == opposite(i) => sum,
            Self::RowsAndColumns => {
                let gained = both(i, opposite(j)) + both(j, opposite(i));
                sum + gained - both(i, opposite(i)) - both(j, opposite(j))
            }
        }
    }
}
