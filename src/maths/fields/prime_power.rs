//! The sizes that a finite field can have. Start at [`PrimePower::of`].

use dashu_base::BitTest;
use dashu_int::UBig;

use crate::budget::Budget;
use crate::diagnostic::Fault;
use crate::maths::natural::{self, linear_steps, quadratic_steps};
use crate::maths::primes::primality;

/// pⁿ, for a prime p and n ≥ 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PrimePower {
    prime: UBig,
    exponent: usize,
}

impl PrimePower {
    /// `size` as a power of a prime, if it is one. It takes roots, so it never needs to factor.
    pub fn of(size: impl Into<UBig>, budget: &mut Budget) -> Result<Option<Self>, Fault> {
        let size = size.into();
        if size <= UBig::ONE {
            return Ok(None);
        }
        for divisor in 2..=u8::MAX {
            budget.spend(linear_steps(&size))?;
            if &size % divisor == 0 {
                let prime = UBig::from(divisor);
                let exponent = size.ilog(&prime);
                let is_power = natural::checked_power(&prime, &exponent.into(), budget)? == size;
                return Ok(is_power.then_some(Self { prime, exponent }));
            }
        }
        // The prime has more than 8 bits. The highest root that is exact is the one to test.
        for exponent in (1..=size.bit_len() / 8).rev() {
            budget.spend(20 * quadratic_steps(&size, &size))?;
            let prime = size.nth_root(exponent);
            if prime.pow(exponent) == size {
                let is_prime = primality(&prime, budget)?.is_prime();
                return Ok(is_prime.then_some(Self { prime, exponent }));
            }
        }
        Ok(None)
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
