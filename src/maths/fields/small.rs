//! GF(q) on the indexes of its elements, by table. Start at [`SmallField::new`].

use super::PrimePower;
use crate::budget::{Budget, limits};
use crate::diagnostic::Fault;

/// A field small enough to list. Element `i` has the base-p digits of `i` as coefficients.
#[derive(Clone, Debug)]
pub(crate) struct SmallField {
    prime: usize,
    /// The powers of a primitive element, from the 0th.
    powers: Vec<usize>,
    logarithms: Vec<usize>,
}

impl SmallField {
    pub fn new(order: &PrimePower, budget: &mut Budget) -> Result<Self, Fault> {
        let size = usize::try_from(order.size()).unwrap_or(usize::MAX);
        limits::ITEMS.check(size)?;
        let prime = usize::try_from(order.prime()).unwrap_or(size);
        let mut field = Self {
            prime,
            powers: Vec::new(),
            logarithms: vec![0; size],
        };
        for overflow in 1..size {
            budget.spend_each(size, 20)?;
            field.powers = vec![1];
            let mut power = 1;
            while field.powers.len() < size {
                let top = power * prime / size;
                power = (0..top).fold(power * prime % size, |sum, _| field.add(sum, overflow));
                if power == 1 {
                    break;
                }
                field.powers.push(power);
            }
            if field.powers.len() == size - 1 {
                break;
            }
        }
        for (exponent, &power) in field.powers.iter().enumerate() {
            field.logarithms[power] = exponent;
        }
        Ok(field)
    }

    pub fn size(&self) -> usize {
        self.logarithms.len()
    }

    pub fn add(&self, mut a: usize, mut b: usize) -> usize {
        let p = self.prime;
        if p == 2 {
            return a ^ b;
        }
        let (mut sum, mut place) = (0, 1);
        while a > 0 || b > 0 {
            sum += (a % p + b % p) % p * place;
            (a, b, place) = (a / p, b / p, place * p);
        }
        sum
    }

    pub fn multiply(&self, a: usize, b: usize) -> usize {
        if a == 0 || b == 0 {
            return 0;
        }
        self.powers[(self.logarithms[a] + self.logarithms[b]) % self.powers.len()]
    }
}
