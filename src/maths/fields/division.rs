//! Long division of polynomials, and Euclid's algorithm on top of it. Start at
//! [`Polynomial::divide`].

use dashu_int::UBig;

use super::polynomial::STEPS_PER_POLYNOMIAL;
use super::words::WordRing;
use super::{Element, Polynomial, binary};
use crate::budget::Budget;
use crate::diagnostic::{Cause, Fault, fault};
use crate::maths::natural;

/// One line of a long division.
pub(crate) struct DivisionStep<'a> {
    /// The next term of the quotient is `coefficient`·x^`degree`.
    pub coefficient: &'a Element,
    pub degree: usize,
    /// What is left of the dividend afterwards, from the constant up.
    pub rest: &'a [Element],
}

/// One line of the extended Euclidean algorithm: `remainder` ≡ `multiplier`·a.
pub(crate) struct EuclidStep<'a> {
    pub quotient: &'a Polynomial,
    pub remainder: &'a Polynomial,
    pub multiplier: &'a Polynomial,
}

impl Polynomial {
    /// The quotient and the remainder.
    pub fn divide(&self, divisor: &Self, budget: &mut Budget) -> Result<(Self, Self), Fault> {
        let ring = self.ring();
        let leading_inverse = divisor.leading_inverse(budget)?;
        budget.spend(3 * STEPS_PER_POLYNOMIAL)?;
        if self.degree() < divisor.degree() {
            budget.spend_each(self.coefficients().len(), 1)?;
            return Ok((Self::zero(ring), self.clone()));
        }
        if let Some((a, b)) = binary::bits_of_both(self, divisor, budget)? {
            let (quotient, remainder) = binary::divide(&a, &b, budget)?;
            let quotient = binary::polynomial_of(&quotient, ring, budget)?;
            return Ok((quotient, binary::polynomial_of(&remainder, ring, budget)?));
        }
        match WordRing::of(ring) {
            Some(words) => words.divide(self, divisor, &leading_inverse, budget),
            None => self.divide_by_hand(divisor, |_, _| Ok(()), budget),
        }
    }

    /// Long division as it is done on paper, telling `watch` each line.
    pub fn divide_by_hand(
        &self,
        divisor: &Self,
        mut watch: impl FnMut(DivisionStep<'_>, &mut Budget) -> Result<(), Fault>,
        budget: &mut Budget,
    ) -> Result<(Self, Self), Fault> {
        let ring = self.ring();
        let leading_inverse = divisor.leading_inverse(budget)?;
        self.reserve(divisor, self.coefficients().len(), budget)?;
        let terms: Vec<_> = divisor.terms().collect();
        let mut rest = self.coefficients().to_vec();
        let divisor_degree = divisor.coefficients().len() - 1;
        let mut quotient = vec![ring.zero(); rest.len().saturating_sub(divisor_degree)];
        for degree in (0..quotient.len()).rev() {
            let top = degree + divisor_degree;
            if rest[top].is_zero() {
                continue;
            }
            let coefficient = ring.multiply(&rest[top], &leading_inverse, budget)?;
            for &(place, factor) in &terms {
                let term = ring.multiply(&coefficient, factor, budget)?;
                rest[degree + place] = ring.subtract(&rest[degree + place], &term, budget)?;
            }
            let step = DivisionStep {
                coefficient: &coefficient,
                degree,
                rest: &rest[..top],
            };
            watch(step, budget)?;
            quotient[degree] = coefficient;
        }
        Ok((Self::new(ring, quotient), Self::new(ring, rest)))
    }

    pub fn remainder(&self, divisor: &Self, budget: &mut Budget) -> Result<Self, Fault> {
        Ok(self.divide(divisor, budget)?.1)
    }

    fn leading_inverse(&self, budget: &mut Budget) -> Result<Element, Fault> {
        let Some(leading) = self.leading() else {
            return Err(fault!("division by the zero polynomial").because(Cause::Undefined));
        };
        self.ring().inverse(leading, budget)?.ok_or_else(|| {
            fault!("this needs to divide by a polynomial whose leading coefficient has no inverse")
                .hint("over a field, such as `GF(5)` or `QQ`, every polynomial but 0 can divide")
                .because(Cause::Undefined)
        })
    }

    /// The multiple whose leading coefficient is 1. Zero stays zero.
    pub fn monic(&self, budget: &mut Budget) -> Result<Self, Fault> {
        if self.is_zero() {
            return Ok(self.clone());
        }
        self.scale(&self.leading_inverse(budget)?, budget)
    }

    /// The monic greatest common divisor.
    pub fn gcd(&self, other: &Self, budget: &mut Budget) -> Result<Self, Fault> {
        if let Some((a, b)) = binary::bits_of_both(self, other, budget)? {
            return binary::polynomial_of(&binary::gcd(a, b, budget)?, self.ring(), budget);
        }
        let (mut a, mut b) = (self.clone(), other.clone());
        while !b.is_zero() {
            let remainder = a.remainder(&b, budget)?;
            (a, b) = (b, remainder);
        }
        a.monic(budget)
    }

    /// The monic greatest common divisor g of `self` and `modulus`, and an s with s·`self` ≡ g.
    /// Tells `watch` each line.
    pub fn extended_gcd(
        &self,
        modulus: &Self,
        mut watch: impl FnMut(EuclidStep<'_>, &mut Budget) -> Result<(), Fault>,
        budget: &mut Budget,
    ) -> Result<(Self, Self), Fault> {
        let mut previous = (modulus.clone(), Self::zero(self.ring()));
        let mut current = (self.clone(), Self::one(self.ring()));
        while !current.0.is_zero() {
            let (quotient, remainder) = previous.0.divide(&current.0, budget)?;
            let multiplier =
                (previous.1).subtract(&quotient.multiply(&current.1, budget)?, budget)?;
            let step = EuclidStep {
                quotient: &quotient,
                remainder: &remainder,
                multiplier: &multiplier,
            };
            watch(step, budget)?;
            previous = std::mem::replace(&mut current, (remainder, multiplier));
        }
        let (divisor, multiplier) = previous;
        if divisor.is_zero() {
            return Ok((divisor, multiplier));
        }
        let scale = divisor.leading_inverse(budget)?;
        Ok((
            divisor.scale(&scale, budget)?,
            multiplier.scale(&scale, budget)?,
        ))
    }

    pub fn power_modulo(
        &self,
        exponent: &UBig,
        modulus: &Self,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let one = Self::one(self.ring()).remainder(modulus, budget)?;
        natural::power_by_squaring(&self.remainder(modulus, budget)?, exponent, one, |a, b| {
            a.multiply(b, budget)?.remainder(modulus, budget)
        })
    }
}
