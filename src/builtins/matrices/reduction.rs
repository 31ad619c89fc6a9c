//! Row reduction, determinants and characteristic polynomials, each by the best method for the
//! ring. Start at [`Matrix::reduce`].

use std::borrow::Cow;

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::Matrix;
use super::entries::Converter;
use crate::budget::Budget;
use crate::builtins::algebra::Variable;
use crate::calc::{Operator, Value, checked_integer, cost};
use crate::diagnostic::{Cause, Fault, fault};
use crate::maths::fields::{Polynomial, Ring};
use crate::maths::matrices::{self, Elimination, Goal, Rows, Scalars, bits, integers};

/// Up to this size a determinant is quickest without division, and then no real is tested for 0.
const LARGEST_WITHOUT_DIVISION: usize = 4;

pub(super) struct Reduction {
    /// The column of each row's pivot.
    pub pivots: Vec<usize>,
    /// The reduced form, if that was the goal.
    pub rows: Rows<Value>,
}

/// A matrix of rational numbers, with each row multiplied up to integers.
struct Cleared {
    rows: Rows<IBig>,
    multipliers: Vec<UBig>,
    /// Results are shown as decimals if any entry is.
    is_decimal: bool,
}

impl Cleared {
    fn fraction(&self, top: &IBig, bottom: &IBig, budget: &mut Budget) -> Result<Value, Fault> {
        if top.is_zero() || top == bottom {
            return Ok(Value::Integer(i64::from(!top.is_zero())));
        }
        budget.spend(cost::gcd(cost::words(top), cost::words(bottom)))?;
        let fraction = RBig::from_parts_signed(top.clone(), bottom.clone());
        Ok(Value::exact(fraction, self.is_decimal))
    }
}

impl Matrix {
    /// `None` if it meets a pivot with no inverse.
    pub(super) fn reduce(
        &self,
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<Option<Reduction>, Fault> {
        let wanted = if goal == Goal::Reduced {
            self.height()
        } else {
            0
        };
        let (pivots, rows) = if let Some(mut cleared) = self.cleared(budget)? {
            let pivots = integers::eliminate(&mut cleared.rows, goal, budget)?;
            let rows = map_rows(&cleared.rows[..wanted], budget, |entry, budget| {
                cleared.fraction(entry, &pivots.last, budget)
            })?;
            (pivots.columns, rows)
        } else if let Some((field, words)) = self.ring.words().filter(|(ring, _)| ring.is_field()) {
            let mut elimination = Elimination::new(&words, self.to_words(budget)?);
            if words.is_binary() {
                elimination.pivots = bits::eliminate(&mut elimination.rows, goal, budget)?;
            } else {
                elimination.run(goal, budget)?;
            }
            let rows = from_words(field, &elimination.rows[..wanted], budget)?;
            (elimination.pivots, rows)
        } else {
            let mut elimination = Elimination::new(&self.ring, self.to_rows(budget)?);
            if !elimination.run(goal, budget)? {
                return Ok(None);
            }
            (elimination.pivots, elimination.rows)
        };
        Ok(Some(Reduction { pivots, rows }))
    }

    pub(super) fn rank(&self, budget: &mut Budget) -> Result<usize, Fault> {
        let reduction = self.reduce(Goal::Echelon, budget)?;
        Ok(reduction.ok_or_else(cannot_reduce)?.pivots.len())
    }

    pub(super) fn reduced_form(&self, budget: &mut Budget) -> Result<Self, Fault> {
        let reduction = self
            .reduce(Goal::Reduced, budget)?
            .ok_or_else(cannot_reduce)?;
        Ok(Self::from_rows(&self.ring, reduction.rows, budget)?.in_form(self.form))
    }

    pub(super) fn determinant(&self, budget: &mut Budget) -> Result<Value, Fault> {
        let size = self.side("a determinant")?;
        if let Some(mut cleared) = self.cleared(budget)? {
            let mut scale = Value::Integer(1);
            for multiplier in cleared.multipliers.drain(..) {
                scale = Operator::Multiply.apply(scale, &multiplier.into(), budget)?;
            }
            let whole = integers::determinant(std::mem::take(&mut cleared.rows), budget)?;
            let scale = scale.as_integer().unwrap_or_default();
            return cleared.fraction(&whole, &scale, budget);
        }
        if let Some((_, words)) = self.ring.words()
            && let Some(found) =
                Elimination::new(&words, self.to_words(budget)?).determinant(budget)?
        {
            return self.ring.admit(&found.into(), budget);
        }
        if self.ring.residues().is_some_and(|ring| !ring.is_field()) {
            let lifted = map_rows(&self.to_rows(budget)?, budget, |entry, _| {
                Ok(index(entry).into())
            })?;
            let whole = checked_integer(integers::determinant(lifted, budget)?)?;
            return self.ring.admit(&whole, budget);
        }
        if self.ring.allows_division()
            && size > LARGEST_WITHOUT_DIVISION
            && let Some(found) =
                Elimination::new(&self.ring, self.to_rows(budget)?).determinant(budget)?
        {
            return Ok(found);
        }
        matrices::determinant_without_division(&self.ring, &self.to_rows(budget)?, budget)
    }

    pub(super) fn characteristic_polynomial(
        &self,
        name: Variable,
        budget: &mut Budget,
    ) -> Result<Value, Fault> {
        self.side("a characteristic polynomial")?;
        let coefficients = match self.ring.words() {
            Some((ring, words)) => {
                let found = matrices::characteristic(&words, &self.to_words(budget)?, budget)?;
                from_words(ring, &[found], budget)?.concat()
            }
            None => matrices::characteristic(&self.ring, &self.to_rows(budget)?, budget)?,
        };
        let outside = |value: &&Value| !value.is_rational() && value.as_member().is_none();
        if let Some(coefficient) = coefficients.iter().rev().find(outside) {
            let coefficient = coefficient.described();
            return Err(fault!("{coefficient}, cannot be a coefficient of a polynomial")
                .hint("coefficients are rational numbers or elements of a ring; `det(t - A)` is the value at t"));
        }
        let ring = match self.ring.zero().as_member() {
            Some(zero) => zero.smallest_ring(budget)?,
            None => Ring::rationals(),
        };
        let variable = Value::polynomial(&name.over(&ring)?.into(), Polynomial::variable(&ring));
        coefficients
            .iter()
            .try_fold(Value::Integer(0), |sum, coefficient| {
                let shifted = Operator::Multiply.apply(sum, &variable, budget)?;
                Operator::Add.apply(shifted, coefficient, budget)
            })
    }

    fn cleared(&self, budget: &mut Budget) -> Result<Option<Cleared>, Fault> {
        if !self.entries.iter().all(Value::is_rational) {
            return Ok(None);
        }
        // One long number may stand in every place, and each is copied here.
        let words: u64 = self.entries.iter().map(|entry| 4 + entry.words()).sum();
        budget.allocate(usize::try_from(8 * words).unwrap_or(usize::MAX))?;
        let (mut rows, mut multipliers) = (Vec::new(), Vec::new());
        for row in self.rows() {
            let fractions = row.iter().filter_map(Value::as_exact).map(Cow::into_owned);
            let (row, multiplier) =
                integers::without_fractions(&Vec::from_iter(fractions), budget)?;
            rows.push(row);
            multipliers.push(multiplier);
        }
        let is_decimal = self.entries.iter().any(Value::is_decimal);
        Ok(Some(Cleared {
            rows,
            multipliers,
            is_decimal,
        }))
    }

    /// The entries of a matrix over ℤ/nℤ, for an n that fits a word.
    pub(super) fn to_words(&self, budget: &mut Budget) -> Result<Rows<u64>, Fault> {
        budget.spend_each(self.height(), 10 + 2 * self.width as u64)?;
        let word = |entry: &Value| index(entry).try_into().unwrap_or(0);
        let words = |row: &[Value]| row.iter().map(word).collect();
        Ok(self.rows().map(words).collect())
    }
}

/// The least natural number that an element of ℤ/nℤ stands for.
fn index(entry: &Value) -> UBig {
    let index = entry.as_member().and_then(|member| member.element.index());
    index.cloned().unwrap_or_default()
}

/// Undoes [`Matrix::to_words`].
pub(super) fn from_words(
    ring: &Ring,
    rows: &[Vec<u64>],
    budget: &mut Budget,
) -> Result<Rows<Value>, Fault> {
    let mut converter = Converter::new(ring);
    map_rows(rows, budget, |word, budget| {
        converter.convert(&(*word).into(), budget)
    })
}

fn map_rows<T, U>(
    rows: &[Vec<T>],
    budget: &mut Budget,
    mut change: impl FnMut(&T, &mut Budget) -> Result<U, Fault>,
) -> Result<Rows<U>, Fault> {
    let row = |row: &Vec<T>| {
        budget.spend_each(row.len() + 10, 1)?;
        row.iter().map(|entry| change(entry, budget)).collect()
    };
    rows.iter().map(row).collect()
}

pub(super) fn cannot_reduce() -> Fault {
    fault!("row reduction cannot go on: it meets a pivot that has no inverse")
        .hint("the entries are not in a field; `det`, and `inverse` where there is one, work in every ring")
        .because(Cause::Undefined)
}
