//! Quotients of polynomials over a field, and their power series. Start at [`RationalFunction`].

use dashu_base::Sign;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::integers::IntPolynomial;
use crate::budget::{Budget, limits};
use crate::diagnostic::{Cause, Fault, fault};
use crate::maths::fields::{Element, Polynomial};

/// A quotient in its lowest terms. Each has one form, so the derived comparisons are right.
///
/// Over ℚ, its coefficients are integers with no common factor. Otherwise the denominator is monic.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RationalFunction {
    numerator: Polynomial,
    denominator: Polynomial,
}

/// A greatest common divisor of two polynomials other than 0. Over ℚ it has integer coefficients.
pub(crate) fn common_factor(
    f: &Polynomial,
    g: &Polynomial,
    budget: &mut Budget,
) -> Result<Polynomial, Fault> {
    if !f.ring().is_rationals() {
        return f.gcd(g, budget);
    }
    let ((_, left), (_, right)) = (
        IntPolynomial::split(f, budget)?,
        IntPolynomial::split(g, budget)?,
    );
    let [common, ..] = left.gcd(&right, budget)?;
    common.over(f.ring(), budget)
}

impl From<Polynomial> for RationalFunction {
    fn from(numerator: Polynomial) -> Self {
        Self {
            denominator: Polynomial::one(numerator.ring()),
            numerator,
        }
    }
}

impl RationalFunction {
    pub fn new(top: &Polynomial, bottom: &Polynomial, budget: &mut Budget) -> Result<Self, Fault> {
        if bottom.is_constant() || top.is_zero() {
            return Ok(top.divide(bottom, budget)?.0.into());
        }
        if top.ring().is_rationals() {
            return Self::of_rationals(top, bottom, budget);
        }
        let leading = bottom.coefficient(bottom.degree().unwrap_or(0));
        let common = top.gcd(bottom, budget)?.scale(&leading, budget)?;
        Ok(Self {
            numerator: top.divide(&common, budget)?.0,
            denominator: bottom.divide(&common, budget)?.0,
        })
    }

    fn of_rationals(
        top: &Polynomial,
        bottom: &Polynomial,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let ring = top.ring();
        let (above, top) = IntPolynomial::split(top, budget)?;
        let (below, bottom) = IntPolynomial::split(bottom, budget)?;
        let [_, top, bottom] = top.gcd(&bottom, budget)?;
        let scale = ring.multiply(&above.into(), &(RBig::ONE / below).into(), budget)?;
        if bottom.degree() == 0 {
            return Ok(top.over(ring, budget)?.scale(&scale, budget)?.into());
        }
        let scale = scale.as_fraction().cloned().unwrap_or_default();
        let (above, below) = scale.into_parts();
        // 1/(1 − x) is better known than −1/(x − 1).
        let lowest_sign = |f: &IntPolynomial| {
            let lowest = f.coefficients().iter().find(|it| !it.is_zero());
            lowest.map_or(Sign::Positive, IBig::sign)
        };
        let sign = match [&top, &bottom].map(lowest_sign) == [Sign::Positive, Sign::Negative] {
            true => above.sign(),
            false => Sign::Positive,
        };
        let [above, below] = [above, below.into()].map(|it| Element::from(RBig::from(it * sign)));
        Ok(Self {
            numerator: top.over(ring, budget)?.scale(&above, budget)?,
            denominator: bottom.over(ring, budget)?.scale(&below, budget)?,
        })
    }

    pub fn numerator(&self) -> &Polynomial {
        &self.numerator
    }

    /// It is 1 if it is constant.
    pub fn denominator(&self) -> &Polynomial {
        &self.denominator
    }

    pub fn bytes(&self) -> usize {
        self.numerator.bytes() + self.denominator.bytes()
    }

    pub fn add(&self, other: &Self, budget: &mut Budget) -> Result<Self, Fault> {
        let left = self.numerator.multiply(&other.denominator, budget)?;
        let right = other.numerator.multiply(&self.denominator, budget)?;
        let bottom = self.denominator.multiply(&other.denominator, budget)?;
        Self::new(&left.add(&right, budget)?, &bottom, budget)
    }

    pub fn negate(&self, budget: &mut Budget) -> Result<Self, Fault> {
        Self::new(&self.numerator.negate(budget)?, &self.denominator, budget)
    }

    pub fn multiply(&self, other: &Self, budget: &mut Budget) -> Result<Self, Fault> {
        let top = self.numerator.multiply(&other.numerator, budget)?;
        let bottom = self.denominator.multiply(&other.denominator, budget)?;
        Self::new(&top, &bottom, budget)
    }

    pub fn inverse(&self, budget: &mut Budget) -> Result<Self, Fault> {
        Self::new(&self.denominator, &self.numerator, budget)
    }

    pub fn power(&self, exponent: &UBig, budget: &mut Budget) -> Result<Self, Fault> {
        let top = self.numerator.power(exponent, budget)?;
        Self::new(&top, &self.denominator.power(exponent, budget)?, budget)
    }

    pub fn derivative(&self, budget: &mut Budget) -> Result<Self, Fault> {
        let (f, g) = (&self.numerator, &self.denominator);
        let first = f.derivative(budget)?.multiply(g, budget)?;
        let second = g.derivative(budget)?.multiply(f, budget)?;
        let top = first.subtract(&second, budget)?;
        Self::new(&top, &g.multiply(g, budget)?, budget)
    }

    /// The terms of its power series below x^`length`. Each is what makes the product with the
    /// denominator agree with the numerator in one more place.
    pub fn series(&self, length: usize, budget: &mut Budget) -> Result<Polynomial, Fault> {
        limits::ITEMS.check(length)?;
        let ring = self.numerator.ring();
        let Some(scale) = ring.inverse(&self.denominator.coefficient(0), budget)? else {
            return Err(
                fault!("this has no power series, as its denominator is 0 at 0")
                    .hint("multiply it by a power of its variable first")
                    .because(Cause::Undefined),
            );
        };
        budget.spend_each(self.denominator.coefficients().len(), 1)?;
        let terms: Vec<_> = self.denominator.terms().skip(1).collect();
        let (mut series, mut bytes) = (Vec::<Element>::new(), 0);
        for degree in 0..length {
            let mut rest = self.numerator.coefficient(degree);
            for (shift, factor) in terms.iter().take_while(|(shift, _)| *shift <= degree) {
                let known = ring.multiply(factor, &series[degree - shift], budget)?;
                rest = ring.subtract(&rest, &known, budget)?;
            }
            let next = ring.multiply(&rest, &scale, budget)?;
            bytes += next.bytes();
            budget.check_room(bytes)?;
            series.push(next);
        }
        Ok(Polynomial::new(ring, series))
    }
}
