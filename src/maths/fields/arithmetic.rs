//! Sums, products, inverses and powers in any [`Ring`]. Start at [`Ring::multiply`].

use dashu_base::{Gcd, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{Element, Polynomial, Quotient, Ring, RingKind, binary};
use crate::budget::Budget;
use crate::diagnostic::Fault;
use crate::maths::natural::{self, quadratic_steps};
use crate::maths::nimbers::{Closure, Ordinal, Tower};

/// A greatest common divisor costs about as much as this many products.
const PRODUCTS_PER_GCD: u64 = 12;

impl Ring {
    /// The arithmetic of its infinite elements. Only a ring of nimbers has any.
    pub fn closure(&self) -> Result<Closure<'_>, Fault> {
        static BINARY: Tower = Tower::BINARY;
        Closure::of(self.tower().unwrap_or(&BINARY))
    }

    pub fn add(&self, a: &Element, b: &Element, budget: &mut Budget) -> Result<Element, Fault> {
        match (a, b) {
            (Element::Index(a), Element::Index(b)) => {
                Ok(natural::add_without_carry(a, b, self.characteristic(), budget)?.into())
            }
            (Element::Fraction(a), Element::Fraction(b)) => {
                on_fractions(a, b, budget, |a, b| a + b)
            }
            (Element::Remainder(a), Element::Remainder(b)) => {
                self.reduce(&a.add(b, budget)?, budget)
            }
            _ => Ok(self
                .closure()?
                .sum(&ordinal(a), &ordinal(b), budget)?
                .into()),
        }
    }

    pub fn subtract(
        &self,
        a: &Element,
        b: &Element,
        budget: &mut Budget,
    ) -> Result<Element, Fault> {
        match (a, b) {
            (Element::Index(a), Element::Index(b)) => {
                Ok(natural::subtract_without_carry(a, b, self.characteristic(), budget)?.into())
            }
            (Element::Fraction(a), Element::Fraction(b)) => {
                on_fractions(a, b, budget, |a, b| a - b)
            }
            (Element::Remainder(a), Element::Remainder(b)) => {
                self.reduce(&a.subtract(b, budget)?, budget)
            }
            _ => {
                let negative = self.closure()?.negative(&ordinal(b), budget)?;
                self.add(a, &negative.into(), budget)
            }
        }
    }

    pub fn negate(&self, a: &Element, budget: &mut Budget) -> Result<Element, Fault> {
        self.subtract(&self.zero(), a, budget)
    }

    pub fn multiply(
        &self,
        a: &Element,
        b: &Element,
        budget: &mut Budget,
    ) -> Result<Element, Fault> {
        match (self.kind(), a, b) {
            (RingKind::Residues, Element::Index(a), Element::Index(b)) => {
                budget.spend(2 * quadratic_steps(a, b))?;
                Ok((a * b % self.characteristic()).into())
            }
            (RingKind::Nimbers(tower), Element::Index(a), Element::Index(b)) => {
                Ok(tower.multiply(a, b, budget)?.into())
            }
            (_, Element::Fraction(a), Element::Fraction(b)) => {
                on_fractions(a, b, budget, |a, b| a * b)
            }
            (RingKind::Quotient(quotient), ..) => {
                if let (Some(modulus), Some(a), Some(b)) = (&quotient.bits, a.index(), b.index()) {
                    return Ok(binary::multiply_modulo(a, b, modulus, budget)?.into());
                }
                let (a, b) = (self.lift(a, budget)?, self.lift(b, budget)?);
                self.reduce(&a.multiply(&b, budget)?, budget)
            }
            _ => Ok(self
                .closure()?
                .product(&ordinal(a), &ordinal(b), budget)?
                .into()),
        }
    }

    /// The element whose product with `a` is 1, if there is one.
    pub fn inverse(&self, a: &Element, budget: &mut Budget) -> Result<Option<Element>, Fault> {
        if a.is_zero() {
            return Ok(self.characteristic().is_one().then(|| self.zero()));
        }
        if a.is_one() {
            return Ok(Some(a.clone()));
        }
        Ok(match (self.kind(), a) {
            (RingKind::Residues, Element::Index(a)) => {
                natural::inverse_modulo(a, self.characteristic(), |_, _| Ok(()), budget)?
                    .map(Element::Index)
            }
            (RingKind::Nimbers(tower), Element::Index(a)) => Some(tower.inverse(a, budget)?.into()),
            (_, Element::Fraction(a)) => Some(on_fractions(&RBig::ONE, a, budget, |a, b| a / b)?),
            (RingKind::Quotient(quotient), _) => {
                self.invert_remainder(a, &quotient.modulus, budget)?
            }
            _ => Some(self.closure()?.inverse(&ordinal(a), budget)?.into()),
        })
    }

    pub fn is_unit(&self, a: &Element, budget: &mut Budget) -> Result<bool, Fault> {
        if self.is_field() {
            return Ok(!a.is_zero());
        }
        Ok(self.inverse(a, budget)?.is_some())
    }

    fn invert_remainder(
        &self,
        a: &Element,
        modulus: &Polynomial,
        budget: &mut Budget,
    ) -> Result<Option<Element>, Fault> {
        // Euclid's algorithm needs to divide coefficients, so without a field there is only search.
        if self.size().is_some() && !modulus.ring().is_field() {
            for candidate in self.elements() {
                if self.multiply(a, &candidate, budget)?.is_one() {
                    return Ok(Some(candidate));
                }
            }
            return Ok(None);
        }
        let a = self.lift(a, budget)?;
        let (divisor, multiplier) = a.extended_gcd(modulus, |_, _| Ok(()), budget)?;
        if !divisor.is_constant() {
            return Ok(None);
        }
        self.reduce(&multiplier, budget).map(Some)
    }

    /// For an `a` with no inverse, an element other than 0 whose product with it is 0, where a
    /// common factor with the modulus gives one.
    pub fn annihilator(&self, a: &Element, budget: &mut Budget) -> Result<Option<Element>, Fault> {
        match (self.kind(), a) {
            _ if a.is_zero() => Ok(Some(self.one())),
            (RingKind::Residues, Element::Index(a)) => {
                let modulus = self.characteristic();
                budget.spend(PRODUCTS_PER_GCD * quadratic_steps(modulus, modulus))?;
                Ok(Some((modulus / a.gcd(modulus)).into()))
            }
            (RingKind::Quotient(Quotient { modulus, .. }), _) if modulus.ring().is_field() => {
                let common = self.lift(a, budget)?.gcd(modulus, budget)?;
                self.reduce(&modulus.divide(&common, budget)?.0, budget)
                    .map(Some)
            }
            _ => Ok(None),
        }
    }

    /// The quotient of the integers or polynomials that two remainders stand for, in a ring that
    /// has them from Euclid's algorithm.
    pub fn whole_quotient(
        &self,
        a: &Element,
        b: &Element,
        budget: &mut Budget,
    ) -> Result<Option<Element>, Fault> {
        match (self.kind(), a, b) {
            _ if b.is_zero() => Ok(None),
            (RingKind::Residues, Element::Index(a), Element::Index(b)) => {
                budget.spend(quadratic_steps(a, b))?;
                Ok(Some((a / b).into()))
            }
            (RingKind::Quotient(Quotient { modulus, .. }), ..) if modulus.ring().is_field() => {
                let (a, b) = (self.lift(a, budget)?, self.lift(b, budget)?);
                self.reduce(&a.divide(&b, budget)?.0, budget).map(Some)
            }
            _ => Ok(None),
        }
    }

    pub fn power(
        &self,
        base: &Element,
        exponent: &UBig,
        budget: &mut Budget,
    ) -> Result<Element, Fault> {
        natural::power_by_squaring(base, exponent, self.one(), |a, b| {
            self.multiply(a, b, budget)
        })
    }

    /// `n`·1.
    pub fn integer(&self, n: &IBig, budget: &mut Budget) -> Result<Element, Fault> {
        match (self.kind(), self.size()) {
            (RingKind::Rationals, _) => Ok(RBig::from(n.clone()).into()),
            (RingKind::Quotient(quotient), None) => {
                let base = quotient.modulus.ring();
                let constant = Polynomial::constant(base, base.integer(n, budget)?);
                self.reduce(&constant, budget)
            }
            _ => {
                let characteristic = self.characteristic();
                budget.spend(quadratic_steps(&n.unsigned_abs(), characteristic))?;
                Ok(n.rem_euclid(characteristic.as_ibig()).into())
            }
        }
    }
}

/// The ordinal of a nimber. Only nimbers are ever combined with an infinite nimber.
fn ordinal(nimber: &Element) -> Ordinal {
    nimber.to_ordinal().unwrap_or_default()
}

fn on_fractions(
    a: &RBig,
    b: &RBig,
    budget: &mut Budget,
    operation: fn(&RBig, &RBig) -> RBig,
) -> Result<Element, Fault> {
    let height = |x: &RBig| x.numerator().unsigned_abs().max(x.denominator().clone());
    let products = if a.is_int() && b.is_int() {
        4
    } else {
        PRODUCTS_PER_GCD
    };
    budget.spend(products * quadratic_steps(&height(a), &height(b)))?;
    let result = operation(a, b);
    natural::check_digits(&height(&result))?;
    Ok(result.into())
}
