//! Sums, products and powers of matrices. Start at [`Matrix::operate`].

use dashu_base::UnsignedAbs;
use dashu_int::IBig;

use super::Matrix;
use super::entries::EntryRing;
use super::reduction::from_words;
use crate::budget::{Budget, limits};
use crate::calc::object::Arithmetic;
use crate::calc::{Operator, Value};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::Notation;
use crate::maths::matrices::{self, Scalars};
use crate::maths::natural::power_by_squaring;

impl Arithmetic for Matrix {
    fn operate(
        &self,
        operator: Operator,
        [left, right]: [&Value; 2],
        budget: &mut Budget,
    ) -> Result<Option<Value>, Fault> {
        use Operator::{Add, Divide, Modulo, Multiply, Power, Subtract};
        if let Some(list) = [left, right]
            .into_iter()
            .find(|side| side.as_slice().is_some())
        {
            return Err(fault!(
                "`{}` cannot combine {} with {}",
                operator.spelling(),
                self.size(),
                list.kind()
            )
            .hint("`vector(xs)` and `matrix(rows)` give a list the arithmetic of matrices"));
        }
        let result = match (left.downcast::<Self>(), operator, right.downcast::<Self>()) {
            (Some(a), Add | Subtract, Some(b)) => a.entrywise(operator, b, budget)?,
            (Some(a), Add | Subtract, None) => {
                a.entrywise(operator, &a.standing_for(right, budget)?, budget)?
            }
            (None, Add | Subtract, Some(b)) => b
                .standing_for(left, budget)?
                .entrywise(operator, b, budget)?,
            (Some(u), Multiply, Some(v))
                if u.is_vector() && v.is_vector() && u.shape() == v.shape() =>
            {
                return u.ring.dot(&u.entries, &v.entries, budget).map(Some);
            }
            (Some(a), Multiply, Some(b)) => a.times(b, budget)?,
            (Some(a), Multiply | Divide | Modulo, None) => a.scaled(operator, right, budget)?,
            (None, Multiply, Some(b)) => b.scaled(operator, left, budget)?,
            (Some(a), Power, None) => a.power(right, budget)?,
            (_, Divide, Some(_)) => {
                return Err(fault!("nothing can be divided by a matrix or a vector")
                    .hint("multiply by `A^-1` on the side that you mean, or use `solve(A, b)`"));
            }
            _ => {
                return Err(fault!(
                    "`{}` cannot combine {} with {}",
                    operator.spelling(),
                    left.kind(),
                    right.kind()
                )
                .hint(
                    "matrices have `+`, `-`, `*` and whole powers, and `/` and `%` by a scalar",
                ));
            }
        };
        Ok(Some(result.into()))
    }

    fn negated(&self, budget: &mut Budget) -> Result<Option<Value>, Fault> {
        Ok(Some(self.map_entries(budget, Value::negated)?.into()))
    }

    fn to_integer(&self, _: &mut Budget) -> Result<IBig, Fault> {
        Err(fault!("no integer stands for {}", self.size())
            .hint("`A[i, j]` and `v[i]` give one entry"))
    }

    fn ring_notation(&self, budget: &mut Budget) -> Result<Option<Notation>, Fault> {
        match self.ring.zero().as_arithmetic() {
            Some(zero) => zero.ring_notation(budget),
            None => Ok(None),
        }
    }
}

impl Matrix {
    /// What a scalar means when it is added to this matrix or compared with it: that multiple of
    /// the identity. Only 0 has a meaning for every shape.
    pub(super) fn standing_for(&self, scalar: &Value, budget: &mut Budget) -> Result<Self, Fault> {
        let ring = EntryRing::of(std::slice::from_ref(scalar), budget)?;
        if self.height() == self.width {
            return Ok(Self::scalar(&ring, self.width, scalar, budget)?.like(self));
        }
        if !ring.is_zero(scalar, budget)? {
            return Err(fault!("{} cannot stand for {}", scalar.quoted(), self.size())
                .hint("beside a square matrix, a scalar is that multiple of the identity; beside any other, only 0 may stand"));
        }
        Ok(Self::from_fn(&ring, self.shape(), budget, |_, _, _| Ok(ring.zero()))?.like(self))
    }

    fn entrywise(
        &self,
        operator: Operator,
        other: &Self,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        if self.shape() != other.shape() {
            let (sign, left, right) = (operator.spelling(), self.size(), other.size());
            return Err(fault!(
                "`{sign}` needs two of the same size, and these are {left} and {right}"
            ));
        }
        let ring = self.ring.joined(&other.ring, budget)?;
        let result = Self::from_fn(&ring, self.shape(), budget, |i, j, budget| {
            operator.apply(self.at(i, j).clone(), other.at(i, j), budget)
        })?;
        Ok(result.like(self).like(other))
    }

    fn scaled(
        &self,
        operator: Operator,
        scalar: &Value,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let ring =
            EntryRing::of(std::slice::from_ref(scalar), budget)?.joined(&self.ring, budget)?;
        self.map_into(&ring, budget, |entry, budget| {
            operator.apply(entry.clone(), scalar, budget)
        })
    }

    pub(super) fn times(&self, other: &Self, budget: &mut Budget) -> Result<Self, Fault> {
        if self.width != other.height() {
            let fault = fault!("{} cannot be multiplied by {}", self.size(), other.size());
            return Err(fault.hint(match (self.is_vector(), other.is_vector()) {
                (true, true) => "a dot product is of two vectors of the same length",
                (true, false) => "a vector is a column; `transpose(v)` is a row",
                _ => "the left needs as many columns as the right has rows",
            }));
        }
        limits::ITEMS.check(self.height().saturating_mul(other.width))?;
        let ring = self.ring.joined(&other.ring, budget)?;
        let (left, right) = (self.over(&ring, budget)?, other.over(&ring, budget)?);
        let rows = match ring.words() {
            Some((residues, words)) => {
                let (a, b) = (left.to_words(budget)?, right.to_words(budget)?);
                let product = matrices::product(&words, &a, &b, budget)?;
                from_words(residues, &product, budget)?
            }
            None => {
                let (a, b) = (left.to_rows(budget)?, right.to_rows(budget)?);
                matrices::product(&ring, &a, &b, budget)?
            }
        };
        Ok(Self::from_rows(&ring, rows, budget)?.like(other))
    }

    fn power(&self, exponent: &Value, budget: &mut Budget) -> Result<Self, Fault> {
        let size = self.side("powers")?;
        let Some(integer) = exponent.as_integer() else {
            return Err(fault!(
                "the exponent of a matrix must be an integer, and this is {}",
                exponent.described()
            ));
        };
        let base = match exponent.is_negative() {
            true => self.inverse(budget)?,
            false => self.over(&self.ring, budget)?,
        };
        let one = Self::identity(&self.ring, size, budget)?;
        power_by_squaring(&base, &(&*integer).unsigned_abs(), one, |a, b| {
            a.times(b, budget)
        })
    }
}
