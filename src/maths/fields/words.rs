//! Polynomials over ℤ/nℤ for n below 2³², on machine words. Start at [`WordRing::of`].
//!
//! A product of coefficients fits 64 bits, so sums of them are kept in 128 and reduced only once.

use super::{Element, Polynomial, Ring, RingKind};
use crate::budget::Budget;
use crate::diagnostic::Fault;

/// The steps of unpacking a coefficient, and of reducing and packing one.
const STEPS_PER_COEFFICIENT: u64 = 3;

/// This many products of coefficients make a step.
const PRODUCTS_PER_STEP: u64 = 4;

/// A ring whose coefficients are handled as words.
pub(super) struct WordRing<'a> {
    ring: &'a Ring,
    modulus: u128,
}

impl<'a> WordRing<'a> {
    pub fn of(ring: &'a Ring) -> Option<Self> {
        let modulus = u32::try_from(ring.characteristic()).ok()?.into();
        matches!(ring.kind(), RingKind::Residues).then_some(Self { ring, modulus })
    }

    pub fn multiply(
        &self,
        a: &Polynomial,
        b: &Polynomial,
        budget: &mut Budget,
    ) -> Result<Polynomial, Fault> {
        let (a, b) = (unpack(a, budget)?, unpack(b, budget)?);
        let mut product = vec![0; a.len() + b.len()];
        for (shift, &factor) in a.iter().enumerate() {
            add_multiple(&mut product[shift..], factor, &b, budget)?;
        }
        self.pack(&product, budget)
    }

    /// The quotient and the remainder, given the inverse of the divisor's leading coefficient.
    pub fn divide(
        &self,
        dividend: &Polynomial,
        divisor: &Polynomial,
        leading_inverse: &Element,
        budget: &mut Budget,
    ) -> Result<(Polynomial, Polynomial), Fault> {
        let mut rest: Vec<u128> = unpack(dividend, budget)?
            .into_iter()
            .map(u128::from)
            .collect();
        let divisor = unpack(divisor, budget)?;
        let degree = divisor.len() - 1;
        let leading_inverse = u128::from(word(leading_inverse));
        // Each coefficient of the quotient takes the place of the term that it cancels.
        for top in (degree..rest.len()).rev() {
            let factor = rest[top] % self.modulus * leading_inverse % self.modulus;
            let negated = ((self.modulus - factor) % self.modulus) as u64;
            add_multiple(&mut rest[top - degree..top], negated, &divisor, budget)?;
            rest[top] = factor;
        }
        let (remainder, quotient) = rest.split_at(degree);
        Ok((self.pack(quotient, budget)?, self.pack(remainder, budget)?))
    }

    fn pack(&self, sums: &[u128], budget: &mut Budget) -> Result<Polynomial, Fault> {
        budget.spend_each(sums.len(), STEPS_PER_COEFFICIENT)?;
        let reduced = sums
            .iter()
            .map(|sum| Element::from((sum % self.modulus) as usize));
        Ok(Polynomial::new(self.ring, reduced.collect()))
    }
}

fn word(element: &Element) -> u64 {
    element.small_index().unwrap_or(0) as u64
}

fn unpack(polynomial: &Polynomial, budget: &mut Budget) -> Result<Vec<u64>, Fault> {
    budget.spend_each(polynomial.coefficients().len(), STEPS_PER_COEFFICIENT)?;
    Ok(polynomial.coefficients().iter().map(word).collect())
}

fn add_multiple(
    sums: &mut [u128],
    factor: u64,
    coefficients: &[u64],
    budget: &mut Budget,
) -> Result<(), Fault> {
    if factor != 0 {
        budget.spend(1 + coefficients.len() as u64 / PRODUCTS_PER_STEP)?;
        for (sum, coefficient) in sums.iter_mut().zip(coefficients) {
            *sum += u128::from(factor * coefficient);
        }
    }
    Ok(())
}
