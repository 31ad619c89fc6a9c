//! Gaussian elimination as it is done by hand: down to echelon form, then back up. Start at
//! [`Elimination::run`].

use super::{Metered, Rows, Scalars, two_rows, width};
use crate::budget::Budget;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Zeros under each pivot, which is enough for a rank or a determinant.
    Echelon,
    /// Each pivot is also 1, with zeros above it.
    Reduced,
}

/// One step of the elimination, done for the sake of a pivot or of the place where one is wanted.
pub(crate) enum RowOperation<T> {
    /// This row changes places with the pivot's.
    Swap(usize),
    /// The pivot's row is multiplied by this.
    Scale(T),
    /// Each of these rows gains that multiple of the pivot's row, which clears its entry.
    Clear(Vec<(usize, T)>),
    /// A step of Euclid's algorithm: the first row gains that multiple of the second.
    Shrink(usize, T, usize),
}

/// Is told each operation, the row and column of its pivot, and the rows that result.
type Watcher<'a, T> =
    &'a mut dyn FnMut(RowOperation<T>, [usize; 2], &[Vec<T>], &mut Budget) -> Metered<()>;

pub(crate) struct Elimination<'a, S: Scalars> {
    scalars: &'a S,
    pub rows: Rows<S::Entry>,
    /// The column of each row's pivot.
    pub pivots: Vec<usize>,
    /// Whether the swaps have changed the determinant's sign.
    is_odd: bool,
    watcher: Option<Watcher<'a, S::Entry>>,
}

impl<'a, S: Scalars> Elimination<'a, S> {
    pub fn new(scalars: &'a S, rows: Rows<S::Entry>) -> Self {
        Self {
            scalars,
            rows,
            pivots: Vec::new(),
            is_odd: false,
            watcher: None,
        }
    }

    pub fn watched_by(self, watcher: Watcher<'a, S::Entry>) -> Self {
        let watcher = Some(watcher);
        Self { watcher, ..self }
    }

    /// Says whether it reached the goal. Outside a field, it stops at a pivot with no inverse.
    pub fn run(&mut self, goal: Goal, budget: &mut Budget) -> Metered<bool> {
        for column in 0..width(&self.rows) {
            let top = self.pivots.len();
            let candidates = self.candidates(top, column, budget)?;
            if candidates.is_empty() {
                continue;
            }
            let Some((row, inverse)) = self.pivot(&candidates, [top, column], budget)? else {
                return Ok(false);
            };
            self.swap(row, [top, column], budget)?;
            self.clear(top + 1..self.rows.len(), [top, column], &inverse, budget)?;
            self.pivots.push(column);
        }
        if goal == Goal::Reduced {
            for (row, column) in self.pivots.clone().into_iter().enumerate().rev() {
                self.scale([row, column], budget)?;
                self.clear(0..row, [row, column], &self.scalars.one(), budget)?;
            }
        }
        Ok(true)
    }

    /// The determinant of a square matrix, unless elimination cannot go on.
    pub fn determinant(&mut self, budget: &mut Budget) -> Metered<Option<S::Entry>> {
        if !self.run(Goal::Echelon, budget)? {
            return Ok(None);
        }
        let mut product = match self.is_odd {
            true => self.scalars.negate(&self.scalars.one(), budget)?,
            false => self.scalars.one(),
        };
        for (index, row) in self.rows.iter().enumerate() {
            product = self.scalars.multiply(&product, &row[index], budget)?;
        }
        Ok(Some(product))
    }

    /// Reaches an echelon form in which the rows that start with k zeros span every combination
    /// that does (Howell's property). It needs Euclid's algorithm, and says whether it had that.
    pub fn run_with_zero_divisors(&mut self, budget: &mut Budget) -> Metered<bool> {
        for column in 0..width(&self.rows) {
            let top = self.pivots.len();
            let candidates = self.candidates(top, column, budget)?;
            if candidates.is_empty() {
                continue;
            }
            let Some(row) = self.common_divisor(&candidates, [top, column], budget)? else {
                return Ok(false);
            };
            self.swap(row, [top, column], budget)?;
            self.pivots.push(column);
            let (scalars, row) = (self.scalars, &self.rows[top]);
            if let Some(inverse) = scalars.inverse(&row[column], budget)? {
                self.clear(top + 1..self.rows.len(), [top, column], &inverse, budget)?;
                continue;
            }
            let Some(factor) = scalars.annihilator(&row[column], budget)? else {
                return Ok(false);
            };
            let mut multiple = vec![scalars.zero(); row.len()];
            scalars.add_multiple(&mut multiple, &factor, row, budget)?;
            self.rows.push(multiple);
        }
        Ok(true)
    }

    /// The rows from `top` down that are not 0 in this column.
    fn candidates(&self, top: usize, column: usize, budget: &mut Budget) -> Metered<Vec<usize>> {
        let mut found = Vec::new();
        for (index, row) in self.rows.iter().enumerate().skip(top) {
            if !self.scalars.is_zero(&row[column], budget)? {
                found.push(index);
            }
        }
        Ok(found)
    }

    /// The row to pivot on, with the inverse of its entry. A 1 is best, as it makes no fractions.
    fn pivot(
        &mut self,
        candidates: &[usize],
        [top, column]: [usize; 2],
        budget: &mut Budget,
    ) -> Metered<Option<(usize, S::Entry)>> {
        let (scalars, one) = (self.scalars, self.scalars.one());
        for &row in candidates {
            if scalars.are_equal(&self.rows[row][column], &one, budget)? {
                return Ok(Some((row, one)));
            }
        }
        for &row in candidates {
            if let Some(inverse) = scalars.inverse(&self.rows[row][column], budget)? {
                return Ok(Some((row, inverse)));
            }
        }
        let Some(row) = self.common_divisor(candidates, [top, column], budget)? else {
            return Ok(None);
        };
        let inverse = scalars.inverse(&self.rows[row][column], budget)?;
        Ok(inverse.map(|inverse| (row, inverse)))
    }

    /// Runs Euclid's algorithm on whole rows, and gives one whose entry here then divides the
    /// others: it has an inverse, or it is the only one that is not 0.
    fn common_divisor(
        &mut self,
        candidates: &[usize],
        place @ [_, column]: [usize; 2],
        budget: &mut Budget,
    ) -> Metered<Option<usize>> {
        let scalars = self.scalars;
        let mut kept = candidates[0];
        for mut other in candidates[1..].iter().copied() {
            while !scalars.is_zero(&self.rows[other][column], budget)? {
                let (target, source) = two_rows(&mut self.rows, kept, other);
                let Some(times) = scalars.quotient(&target[column], &source[column], budget)?
                else {
                    return Ok(None);
                };
                if !scalars.is_zero(&times, budget)? {
                    let factor = scalars.negate(&times, budget)?;
                    scalars.add_multiple(target, &factor, source, budget)?;
                    self.tell(RowOperation::Shrink(kept, factor, other), place, budget)?;
                    if scalars.inverse(&self.rows[kept][column], budget)?.is_some() {
                        return Ok(Some(kept));
                    }
                }
                std::mem::swap(&mut kept, &mut other);
            }
        }
        Ok(Some(kept))
    }

    fn swap(&mut self, row: usize, place: [usize; 2], budget: &mut Budget) -> Metered<()> {
        if row == place[0] {
            return Ok(());
        }
        self.rows.swap(row, place[0]);
        self.is_odd = !self.is_odd;
        self.tell(RowOperation::Swap(row), place, budget)
    }

    fn scale(&mut self, place @ [row, column]: [usize; 2], budget: &mut Budget) -> Metered<()> {
        let (scalars, row) = (self.scalars, &mut self.rows[row]);
        let pivot = std::mem::replace(&mut row[column], scalars.one());
        if scalars.are_equal(&pivot, &scalars.one(), budget)? {
            return Ok(());
        }
        let factor = scalars.inverse(&pivot, budget)?.unwrap_or(pivot);
        for entry in &mut row[column + 1..] {
            *entry = scalars.multiply(&factor, entry, budget)?;
        }
        self.tell(RowOperation::Scale(factor), place, budget)
    }

    /// Makes these rows 0 in the column of a pivot, which has this `inverse`.
    fn clear(
        &mut self,
        rows: std::ops::Range<usize>,
        place @ [top, column]: [usize; 2],
        inverse: &S::Entry,
        budget: &mut Budget,
    ) -> Metered<()> {
        let (scalars, mut factors) = (self.scalars, Vec::new());
        let negated = scalars.negate(inverse, budget)?;
        for row in rows {
            let (target, source) = two_rows(&mut self.rows, row, top);
            let entry = std::mem::replace(&mut target[column], scalars.zero());
            if !scalars.is_zero(&entry, budget)? {
                let factor = scalars.multiply(&entry, &negated, budget)?;
                let (target, source) = (&mut target[column + 1..], &source[column + 1..]);
                scalars.add_multiple(target, &factor, source, budget)?;
                factors.push((row, factor));
            }
        }
        if factors.is_empty() {
            return Ok(());
        }
        self.tell(RowOperation::Clear(factors), place, budget)
    }

    fn tell(
        &mut self,
        operation: RowOperation<S::Entry>,
        place: [usize; 2],
        budget: &mut Budget,
    ) -> Metered<()> {
        match &mut self.watcher {
            Some(watcher) => watcher(operation, place, &self.rows, budget),
            None => Ok(()),
        }
    }
}
