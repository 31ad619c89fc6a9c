//! Two orthogonal Latin squares of any order but 2 and 6. Start at [`OrthogonalPair::of_order`].

use super::Square;
use super::geometry::field_of_size;
use crate::budget::Budget;
use crate::diagnostic::{Fault, fault};

/// The first row and the corner from which [`OrthogonalPair::bordered`] grows each order.
const SEED_10: (&[usize], usize) = (&[0, 2, 5, 8, 1, 9, 4, 6, 3, 7], 2);
const SEED_14: (&[usize], usize) = (&[0, 2, 1, 9, 6, 12, 11, 13, 4, 7, 5, 8, 3, 10], 3);

/// A row, a column, and the two symbols in that cell. The squares are an orthogonal pair exactly
/// when any two of these four places take every two values once.
type Quadruple = [usize; 4];

/// Latin squares on the symbols `0..n` that show every pair of symbols when overlaid.
///
/// In each square the main diagonal has the sum of a row, which every construction here preserves.
/// Unless n is twice an odd number, so has the other diagonal.
#[derive(Clone, Debug)]
pub(crate) struct OrthogonalPair {
    pub a: Square,
    pub b: Square,
    pub construction: Construction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Construction {
    /// Sums and differences modulo an odd order.
    Cyclic,
    /// Two slopes over GF(4) or GF(8).
    Field,
    /// The direct product of pairs of these orders.
    Product(usize, usize),
    /// A cyclic square with a border, and its transpose.
    Bordered,
    /// Wilson's construction for the order 3t + u.
    Wilson { t: usize, u: usize },
}

impl OrthogonalPair {
    pub fn of_order(n: usize, budget: &mut Budget) -> Result<Self, Fault> {
        Square::check_order(n)?;
        match n {
            0 => Err(fault!("a square of order 0 has no cells").hint("try an order of 3 or more")),
            2 | 6 => Err(no_pair(n)),
            _ if n % 2 == 1 => Self::cyclic(n, budget),
            4 | 8 => Self::from_field(n, budget),
            // Taking out a factor 4 here would leave twice an odd number.
            _ if n % 16 == 8 => Self::product(8, n / 8, budget),
            _ if n.is_multiple_of(4) => Self::product(4, n / 4, budget),
            10 => Self::bordered(SEED_10, budget),
            14 => Self::bordered(SEED_14, budget),
            30 => Self::product(3, 10, budget),
            _ => Self::wilson(n, budget),
        }
    }

    fn from_fn(
        n: usize,
        construction: Construction,
        budget: &mut Budget,
        symbols: impl Fn(usize, usize) -> (usize, usize),
    ) -> Result<Self, Fault> {
        Ok(Self {
            a: Square::from_fn(n, budget, |i, j| symbols(i, j).0)?,
            b: Square::from_fn(n, budget, |i, j| symbols(i, j).1)?,
            construction,
        })
    }

    /// Each square is constant on one diagonal, and is shifted to have its middle symbol there.
    fn cyclic(n: usize, budget: &mut Budget) -> Result<Self, Fault> {
        Self::from_fn(n, Construction::Cyclic, budget, |i, j| {
            ((i + j + n / 2 + 1) % n, (n + i - j + n / 2) % n)
        })
    }

    /// The slopes z and z + 1. Neither is 1, so both diagonals hold every symbol.
    fn from_field(n: usize, budget: &mut Budget) -> Result<Self, Fault> {
        let field = field_of_size(n, budget)?.ok_or_else(|| no_pair(n))?;
        let symbol = |slope, i, j| field.add(field.multiply(slope, i), j);
        Self::from_fn(n, Construction::Field, budget, |i, j| {
            (symbol(2, i, j), symbol(3, i, j))
        })
    }

    /// Replaces each cell of a pair of order `blocks` with a copy of a pair of order `m`.
    fn product(blocks: usize, m: usize, budget: &mut Budget) -> Result<Self, Fault> {
        let (outer, inner) = (Self::of_order(blocks, budget)?, Self::of_order(m, budget)?);
        let construction = Construction::Product(blocks, m);
        Self::from_fn(blocks * m, construction, budget, |i, j| {
            let (block, cell) = ((i / m, j / m), (i % m, j % m));
            (
                m * outer.a[block] + inner.a[cell],
                m * outer.b[block] + inner.b[cell],
            )
        })
    }

    /// Develops a first row modulo m = n − 1, with m itself as a symbol that no shift moves.
    fn bordered((row, corner): (&[usize], usize), budget: &mut Budget) -> Result<Self, Fault> {
        let m = row.len() - 1;
        let shifted = |symbol, by| if symbol == m { m } else { (symbol + by) % m };
        let symbol = |i, j| match (i == m, j == m) {
            (false, false) => shifted(row[(m + j - i) % m], i),
            (false, true) => shifted(row[m], i),
            (true, false) => shifted(corner, j),
            (true, true) => m,
        };
        Self::from_fn(m + 1, Construction::Bordered, budget, |i, j| {
            (symbol(i, j), symbol(j, i))
        })
    }

    /// Triples each point of a pair of order t, and adds u new points along u disjoint transversals.
    fn wilson(n: usize, budget: &mut Budget) -> Result<Self, Fault> {
        // With t prime to 6, any two of i, j, i + j, i + 2j and i + 3j modulo t fix both i and j.
        let t = (n.div_ceil(4)..n.div_ceil(3))
            .find(|t| matches!(t % 6, 1 | 5))
            .ok_or_else(|| no_pair(n))?;
        let u = n - 3 * t;
        let (three, four) = (Self::of_order(3, budget)?, Self::of_order(4, budget)?);
        let three: Vec<Quadruple> = three.quadruples().collect();
        // Mirrored, the pair of order 4 begins with (3, 3, 3, 3). That would join new points only,
        // which is left to the pair of order u.
        let mirrored = four.quadruples().map(|quadruple| quadruple.map(|x| 3 - x));
        let four: Vec<Quadruple> = mirrored.skip(1).collect();

        let mut pair = Self::from_fn(n, Construction::Wilson { t, u }, budget, |_, _| (0, 0))?;
        for i in 0..t {
            for j in 0..t {
                let block = [i, j, (i + j) % t, (i + 2 * j) % t];
                let transversal = (i + 3 * j) % t;
                for small in if transversal < u { &four } else { &three } {
                    pair.set(std::array::from_fn(|place| match small[place] {
                        3 => 3 * t + transversal,
                        x => 3 * block[place] + x,
                    }));
                }
            }
        }
        for quadruple in Self::of_order(u, budget)?.quadruples() {
            pair.set(quadruple.map(|x| 3 * t + x));
        }
        Ok(pair)
    }

    fn quadruples(&self) -> impl Iterator<Item = Quadruple> {
        let quadruple = |cell @ (row, column)| [row, column, self.a[cell], self.b[cell]];
        self.a.cells().map(quadruple)
    }

    fn set(&mut self, [row, column, a, b]: Quadruple) {
        self.a[(row, column)] = a;
        self.b[(row, column)] = b;
    }
}

fn no_pair(n: usize) -> Fault {
    fault!("no two Latin squares of order {n} are orthogonal").hint(format!(
        "orders 2 and 6 have Latin squares but no orthogonal pair, and every other order has one: try {} or {}",
        n - 1,
        n + 1
    ))
}
