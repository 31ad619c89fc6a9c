//! The sizes that a finite field can have. Start at [`PrimePower::of`].

use dashu_int::UBig;

use crate::budget::Budget;
use crate::diagnostic::Fault;

/// pⁿ, for a prime p and n ≥ 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PrimePower {
    prime: UBig,
    exponent: usize,
}

impl PrimePower {
    /// `size` as a power of a prime, if it is one.
    pub fn of(size: impl Into<UBig>, budget: &mut Budget) -> Result<Option<Self>, Fault> {
        let size = size.into();
        let mut prime = UBig::from(2u8);
        while prime <= size && !(&size % &prime).is_zero() {
            budget.spend(2)?;
            prime += 1u8;
        }
        if prime > size {
            return Ok(None);
        }
        let exponent = size.ilog(&prime);
        Ok((prime.pow(exponent) == size).then_some(Self { prime, exponent }))
    }

    pub fn prime(&self) -> &UBig {
        &self.prime
    }

    pub fn exponent(&self) -> usize {
        self.exponent
    }

    pub fn size(&self) -> UBig {
        self.prime.pow(self.exponent)
    }
}
