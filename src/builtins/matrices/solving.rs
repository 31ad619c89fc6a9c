//! Inverses, kernels and solutions. Start at [`Matrix::solve`].

use super::Matrix;
use super::reduction::{Reduction, cannot_reduce};
use crate::budget::Budget;
use crate::builtins::notation::quoted;
use crate::calc::Value;
use crate::diagnostic::{Cause, Fault, fault};
use crate::exhibit::MatrixForm;
use crate::maths::matrices::{self, Elimination, Goal, Rows, Scalars};

impl Matrix {
    pub(in crate::builtins) fn inverse(&self, budget: &mut Budget) -> Result<Self, Fault> {
        let size = self.side("an inverse")?;
        let identity = Self::identity(&self.ring, size, budget)?;
        let both = self.augmented(&identity, budget)?;
        match both.reduce(Goal::Reduced, budget)? {
            Some(Reduction { pivots, rows }) if pivots.last() == Some(&(size - 1)) => {
                Self::from_fn(&self.ring, [size; 2], budget, |i, j, _| {
                    Ok(rows[i][size + j].clone())
                })
            }
            _ => self.inverse_by_adjugate(budget),
        }
    }

    /// This needs no pivots, and where it fails it can say why.
    fn inverse_by_adjugate(&self, budget: &mut Budget) -> Result<Self, Fault> {
        let (ring, determinant) = (&self.ring, self.determinant(budget)?);
        let is_zero = ring.is_zero(&determinant, budget)?;
        let inverse = if is_zero {
            None
        } else {
            ring.inverse(&determinant, budget)?
        };
        let Some(inverse) = inverse else {
            let fault = match is_zero {
                true => {
                    fault!("this matrix is singular: its determinant is 0, so it has no inverse")
                        .hint("`kernel(A)` gives the vectors that it sends to 0")
                }
                false => {
                    let among = ring.ring().map_or("in its ring".to_owned(), |ring| {
                        format!("in {}", quoted(ring))
                    });
                    fault!(
                        "this matrix is singular: its determinant, {}, has no inverse {among}",
                        determinant.quoted()
                    )
                    .hint("outside a field, a determinant other than 0 is not enough")
                }
            };
            return Err(fault.because(Cause::Undefined));
        };
        let adjugate = matrices::adjugate(ring, &self.to_rows(budget)?, budget)?;
        Self::from_fn(ring, self.shape(), budget, |i, j, budget| {
            ring.multiply(&inverse, &adjugate[i][j], budget)
        })
    }

    pub(super) fn kernel(&self, budget: &mut Budget) -> Result<Vec<Self>, Fault> {
        let ring = &self.ring;
        let vectors = match self.reduce(Goal::Reduced, budget)? {
            Some(reduction) => self.basis_of_kernel(&reduction, budget)?,
            None => self
                .generators_of_kernel(budget)?
                .ok_or_else(cannot_reduce)?,
        };
        let vector = |entries| Ok(Self::new(ring, 1, entries, budget)?.in_form(MatrixForm::Vector));
        vectors.into_iter().map(vector).collect()
    }

    fn basis_of_kernel(
        &self,
        reduction: &Reduction,
        budget: &mut Budget,
    ) -> Result<Rows<Value>, Fault> {
        let Reduction { pivots, rows } = reduction;
        budget.allocate((self.width - pivots.len()).saturating_mul(self.width * Value::BYTES))?;
        let solution = |free: usize| {
            let mut entries = vec![self.ring.zero(); self.width];
            entries[free] = self.ring.one();
            for (row, &pivot) in rows.iter().zip(pivots) {
                entries[pivot] = self.ring.negate(&row[free], budget)?;
            }
            Ok(entries)
        };
        let free = (0..self.width).filter(|column| pivots.binary_search(column).is_err());
        free.map(solution).collect()
    }

    /// The rows of [Aᵀ | I] span the pairs (Av, v), so those that start with zeros span the kernel.
    /// They come in echelon form. `None` means that the ring has no Euclid's algorithm.
    fn generators_of_kernel(&self, budget: &mut Budget) -> Result<Option<Rows<Value>>, Fault> {
        let identity = Self::identity(&self.ring, self.width, budget)?;
        let pairs = self.transposed(budget)?.augmented(&identity, budget)?;
        let mut elimination = Elimination::new(&self.ring, pairs.to_rows(budget)?);
        if !elimination.run_with_zero_divisors(budget)? {
            return Ok(None);
        }
        let rows = elimination.rows.into_iter().zip(elimination.pivots);
        let found = rows.filter(|(_, pivot)| *pivot >= self.height());
        let vectors = found.map(|(mut row, _)| row.split_off(self.height()));
        Ok(Some(vectors.collect()))
    }

    pub(super) fn solve(&self, right: &Self, budget: &mut Budget) -> Result<Self, Fault> {
        let system = self.augmented(right, budget)?;
        let (ring, shape) = (&system.ring, [self.width, right.width]);
        let solution = match system.reduce(Goal::Reduced, budget)? {
            Some(Reduction { pivots, .. }) if pivots.last() >= Some(&self.width) => {
                return Err(no_solution("row reduction leads to the equation 0 = 1")
                    .hint("`explain rref(augment(A, b))` shows how"));
            }
            Some(Reduction { pivots, rows }) => Self::from_fn(ring, shape, budget, |i, j, _| {
                let row = pivots.binary_search(&i);
                Ok(row.map_or_else(|_| ring.zero(), |row| rows[row][self.width + j].clone()))
            })?,
            None => match system.solve_with_zero_divisors(self.width, budget)? {
                Some(columns) => Self::from_rows(ring, columns, budget)?.transposed(budget)?,
                None if self.height() == self.width => {
                    let inverse = self.over(ring, budget)?.inverse_by_adjugate(budget);
                    let reason = |fault: Fault| match fault.cause() {
                        Cause::Undefined => cannot_reduce(),
                        _ => fault,
                    };
                    inverse.map_err(reason)?.times(right, budget)?
                }
                None => return Err(cannot_reduce()),
            },
        };
        Ok(solution.like(right))
    }

    /// For [A | B], a solution for each column b of B: Ax = b just if (−1, x) is in the kernel of
    /// [b | A].
    fn solve_with_zero_divisors(
        &self,
        unknowns: usize,
        budget: &mut Budget,
    ) -> Result<Option<Rows<Value>>, Fault> {
        let (ring, rows) = (&self.ring, Vec::from_iter(0..self.height()));
        let mut solutions = Vec::new();
        for column in unknowns..self.width {
            let columns = Vec::from_iter([column].into_iter().chain(0..unknowns));
            let system = self.part(&rows, &columns, budget)?;
            let Some(kernel) = system.generators_of_kernel(budget)? else {
                return Ok(None);
            };
            let inverse = kernel.first().map(|first| ring.inverse(&first[0], budget));
            let Some(inverse) = inverse.transpose()?.flatten() else {
                return Err(no_solution(
                    "no combination of the columns is the right side",
                ));
            };
            let mut solution = vec![ring.zero(); unknowns];
            let factor = ring.negate(&inverse, budget)?;
            ring.add_multiple(&mut solution, &factor, &kernel[0][1..], budget)?;
            solutions.push(solution);
        }
        Ok(Some(solutions))
    }
}

fn no_solution(reason: &str) -> Fault {
    fault!("this system has no solution: {reason}").because(Cause::Undefined)
}
