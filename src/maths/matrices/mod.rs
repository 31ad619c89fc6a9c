//! Linear algebra over any commutative ring. Start at [`Scalars`] and [`Elimination`].
//!
//! A matrix here is its rows, which are equally long. `elimination` and `products` work in
//! every ring. `words`, `bits` and `integers` do the same work faster in the commonest rings.

pub(crate) mod bits;
mod elimination;
pub(crate) mod integers;
mod products;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use elimination::{Elimination, Goal, RowOperation};
pub(crate) use products::{adjugate, characteristic, determinant_without_division, product};
pub(crate) use words::Words;

use crate::budget::Budget;
use crate::diagnostic::Fault;

pub(crate) type Rows<T> = Vec<Vec<T>>;

type Metered<T> = Result<T, Fault>;

/// The arithmetic of a matrix's entries. Each operation pays for itself.
pub(crate) trait Scalars {
    type Entry: Clone;

    fn zero(&self) -> Self::Entry;
    fn one(&self) -> Self::Entry;
    fn are_equal(&self, a: &Self::Entry, b: &Self::Entry, budget: &mut Budget) -> Metered<bool>;
    fn add(&self, a: &Self::Entry, b: &Self::Entry, budget: &mut Budget) -> Metered<Self::Entry>;
    fn negate(&self, a: &Self::Entry, budget: &mut Budget) -> Metered<Self::Entry>;

    fn multiply(
        &self,
        a: &Self::Entry,
        b: &Self::Entry,
        budget: &mut Budget,
    ) -> Metered<Self::Entry>;

    fn inverse(&self, a: &Self::Entry, budget: &mut Budget) -> Metered<Option<Self::Entry>>;

    /// The quotient in a step of Euclid's algorithm, in a ring of remainders that has one.
    fn quotient(
        &self,
        _dividend: &Self::Entry,
        _divisor: &Self::Entry,
        _: &mut Budget,
    ) -> Metered<Option<Self::Entry>> {
        Ok(None)
    }

    /// In such a ring, and for an `a` with no inverse, the element whose multiples are all those
    /// that multiply `a` to 0.
    fn annihilator(&self, _a: &Self::Entry, _: &mut Budget) -> Metered<Option<Self::Entry>> {
        Ok(None)
    }

    fn is_zero(&self, a: &Self::Entry, budget: &mut Budget) -> Metered<bool> {
        self.are_equal(a, &self.zero(), budget)
    }

    /// Adds `factor` times `source` to `target`. Nearly all the time goes here.
    fn add_multiple(
        &self,
        target: &mut [Self::Entry],
        factor: &Self::Entry,
        source: &[Self::Entry],
        budget: &mut Budget,
    ) -> Metered<()> {
        for (entry, other) in target.iter_mut().zip(source) {
            *entry = self.add(entry, &self.multiply(factor, other, budget)?, budget)?;
        }
        Ok(())
    }

    /// The sum of the products, as far as the shorter side goes.
    fn dot(
        &self,
        left: &[Self::Entry],
        right: &[Self::Entry],
        budget: &mut Budget,
    ) -> Metered<Self::Entry> {
        left.iter().zip(right).try_fold(self.zero(), |sum, (a, b)| {
            self.add(&sum, &self.multiply(a, b, budget)?, budget)
        })
    }
}

fn width<T>(rows: &[Vec<T>]) -> usize {
    rows.first().map_or(0, Vec::len)
}

/// One row to change, and another to read.
fn two_rows<T>(rows: &mut [Vec<T>], target: usize, source: usize) -> (&mut [T], &[T]) {
    let (upper, lower) = rows.split_at_mut(target.max(source));
    match target < source {
        true => (&mut upper[target], &lower[0]),
        false => (&mut lower[0], &upper[source]),
    }
}
