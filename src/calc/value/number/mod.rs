//! Numbers of every kind. Start at [`Number`].
//!
//! Integers, fractions and sums of square roots are exact. Every other real number is known within
//! a proved bound, and a complex number is a pair of any of these. [`Number::promote`] says which
//! kind two numbers have in common. The rest of the language only asks whether a value is a number.

mod arithmetic;
mod comparison;
mod complex;
pub(crate) mod cost;
mod functions;
mod notation;
mod powers;
mod real;
mod rounding;
mod surd;

use std::borrow::Cow;

use dashu_base::{BitTest, Sign};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

pub(crate) use arithmetic::checked_integer;
pub(crate) use complex::Complex;

pub(crate) use real::{Real, Refinable, isolated};
pub(crate) use surd::Surd;

pub(in crate::calc) use crate::exhibit::with_point;

use super::{Shared, Value, Weighed};
use crate::diagnostic::{Fault, fault};

/// A pattern that matches every [`Value`] that is a number.
macro_rules! any_number {
    () => {
        Value::Integer(_)
            | Value::Big(_)
            | Value::Rational(_)
            | Value::Surd(_)
            | Value::Real(_)
            | Value::Complex(_)
    };
}
pub(super) use any_number;

/// A value that is known to be a number. [`Value::as_number`] borrows it.
#[derive(Clone, Copy)]
pub(crate) enum Number<'a> {
    Small(i64),
    Big(&'a Shared<IBig>),
    Rational(&'a Shared<Rational>),
    Surd(&'a Shared<Surd>),
    Real(&'a Shared<Real>),
    Complex(&'a Shared<Complex>),
}

#[derive(Debug)]
pub(crate) struct Rational {
    pub number: RBig,
    /// Written or read as a decimal, or computed from one, and so shown as one if it terminates.
    pub is_decimal: bool,
}

/// How an exact number is shown. A result has the greater style of its operands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Style {
    Plain,
    Decimal,
    /// As `exact` asks.
    Radicals,
}

/// The narrowest kind that holds both of two numbers.
enum Promoted<'a> {
    Integers(Cow<'a, IBig>, Cow<'a, IBig>),
    Fractions(Cow<'a, RBig>, Cow<'a, RBig>),
    Surds,
    Reals,
    Complexes,
}

impl<'a> Number<'a> {
    /// The table of promotions. A whole decimal such as `2.0` counts as an integer.
    #[inline]
    fn promote(self, other: Self) -> Promoted<'a> {
        use Number::{Big, Complex, Rational, Real, Small, Surd};
        match (self, other) {
            (Complex(_), _) | (_, Complex(_)) => Promoted::Complexes,
            (Real(_), _) | (_, Real(_)) => Promoted::Reals,
            (Surd(_), _) | (_, Surd(_)) => Promoted::Surds,
            (Small(_) | Big(_) | Rational(_), Small(_) | Big(_) | Rational(_)) => {
                match (self.as_integer(), other.as_integer()) {
                    (Some(a), Some(b)) => Promoted::Integers(a, b),
                    _ => Promoted::Fractions(self.to_fraction(), other.to_fraction()),
                }
            }
        }
    }

    pub(super) fn kind(self) -> &'static str {
        match self {
            Self::Small(_) | Self::Big(_) => "an integer",
            Self::Rational(rational) if rational.is_decimal => "a decimal",
            Self::Rational(_) => "a fraction",
            Self::Surd(_) => "an irrational number",
            Self::Real(_) => "an approximate number",
            Self::Complex(_) => "a complex number",
        }
    }

    #[inline]
    fn to_value(self) -> Value {
        match self {
            Self::Small(small) => Value::Integer(small),
            Self::Big(big) => Value::Big(big.clone()),
            Self::Rational(rational) => Value::Rational(rational.clone()),
            Self::Surd(surd) => Value::Surd(surd.clone()),
            Self::Real(real) => Value::Real(real.clone()),
            Self::Complex(complex) => Value::Complex(complex.clone()),
        }
    }

    #[inline]
    fn as_integer(self) -> Option<Cow<'a, IBig>> {
        match self {
            Self::Small(small) => Some(Cow::Owned(small.into())),
            Self::Big(big) => Some(Cow::Borrowed(big)),
            Self::Rational(rational) => {
                let number = &rational.number;
                number.is_int().then(|| Cow::Borrowed(number.numerator()))
            }
            Self::Surd(_) | Self::Real(_) | Self::Complex(_) => None,
        }
    }

    /// Its value, if that is known to be rational.
    fn as_exact(self) -> Option<Cow<'a, RBig>> {
        match self {
            Self::Rational(rational) => Some(Cow::Borrowed(&rational.number)),
            _ => Some(Cow::Owned(self.as_integer()?.into_owned().into())),
        }
    }

    /// The value of a number that the caller knows to be rational.
    fn to_fraction(self) -> Cow<'a, RBig> {
        self.as_exact().unwrap_or_default()
    }

    /// An exact real number as a sum of square roots.
    fn terms(self) -> Cow<'a, [(u64, RBig)]> {
        match self {
            Self::Surd(surd) => Cow::Borrowed(&surd.terms),
            _ => Cow::Owned(surd::of_rational(self.to_fraction().into_owned())),
        }
    }

    /// The real and imaginary parts.
    fn parts(self) -> [Self; 2] {
        let zero = Self::Small(0);
        match self {
            Self::Complex(complex) => complex
                .parts
                .each_ref()
                .map(|it| it.as_number().unwrap_or(zero)),
            _ => [self, zero],
        }
    }

    fn is_decimal(self) -> bool {
        matches!(self, Self::Rational(rational) if rational.is_decimal)
    }

    fn style(self) -> Style {
        match self {
            Self::Surd(surd) => surd.style,
            Self::Complex(complex) if complex.is_in_radicals => Style::Radicals,
            _ if self.is_decimal() => Style::Decimal,
            _ => Style::Plain,
        }
    }

    fn is_exact_zero(self) -> bool {
        match self {
            Self::Small(small) => small == 0,
            Self::Rational(rational) => rational.number.is_zero(),
            Self::Big(_) | Self::Surd(_) | Self::Real(_) | Self::Complex(_) => false,
        }
    }

    /// Its size in 64-bit words. Irrational and complex numbers count as one, since work on them is
    /// paid from the budget's allowances, or part by part.
    #[inline]
    fn words(self) -> u64 {
        match self {
            Self::Big(big) => cost::words(&**big),
            Self::Rational(rational) => {
                cost::words(rational.number.numerator())
                    + cost::words(rational.number.denominator())
            }
            Self::Small(_) | Self::Surd(_) | Self::Real(_) | Self::Complex(_) => 1,
        }
    }
}

impl Value {
    pub fn exact(number: RBig, is_decimal: bool) -> Self {
        if number.is_int() && !is_decimal {
            return number.into_parts().0.into();
        }
        Self::Rational(Shared::new(Rational { number, is_decimal }))
    }

    #[inline]
    pub fn as_number(&self) -> Option<Number<'_>> {
        match self {
            Self::Integer(small) => Some(Number::Small(*small)),
            Self::Big(big) => Some(Number::Big(big)),
            Self::Rational(rational) => Some(Number::Rational(rational)),
            Self::Surd(surd) => Some(Number::Surd(surd)),
            Self::Real(real) => Some(Number::Real(real)),
            Self::Complex(complex) => Some(Number::Complex(complex)),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn to_number(&self) -> Result<Number<'_>, Fault> {
        self.as_number()
            .ok_or_else(|| fault!("expected a number, but found {}", self.described()))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, any_number!())
    }

    pub fn is_decimal(&self) -> bool {
        self.as_number().is_some_and(Number::is_decimal)
    }

    /// Whether it is a rational number below 0. [`Value::sign`] takes any real one.
    pub fn is_negative(&self) -> bool {
        match self {
            Self::Integer(small) => *small < 0,
            Self::Big(big) => big.sign() == Sign::Negative,
            Self::Rational(rational) => rational.number.sign() == Sign::Negative,
            _ => false,
        }
    }

    /// An irrational number's nearest double, and the form in which it is shown. Equal numbers in one
    /// form share it unless their rounding errors differ, but numbers that share it need not be equal.
    pub(in crate::calc) fn fingerprint(&self) -> Option<(u64, usize)> {
        let form = match self {
            Self::Surd(surd) => surd.style as usize,
            Self::Real(real) => 3 + real.digits().unwrap_or(0),
            _ => return None,
        };
        Some((real::Estimate::of(self).middle().to_bits(), form))
    }

    /// An integer, even one that was written `2.0`.
    #[inline]
    pub fn as_integer(&self) -> Option<Cow<'_, IBig>> {
        self.as_number()?.as_integer()
    }

    /// An integer, a fraction or a decimal.
    pub fn as_exact(&self) -> Option<Cow<'_, RBig>> {
        self.as_number()?.as_exact()
    }

    /// Whether [`Self::as_exact`] would give a number. Unlike that, it never copies one.
    pub fn is_rational(&self) -> bool {
        matches!(
            self.as_number(),
            Some(Number::Small(_) | Number::Big(_) | Number::Rational(_))
        )
    }

    /// The 64-bit words in a rational number, or 1 for anything else.
    #[inline]
    pub fn words(&self) -> u64 {
        self.as_number().map_or(1, Number::words)
    }
}

impl Weighed for IBig {
    fn bytes(&self) -> usize {
        24 + self.bit_len() / 7
    }
}

impl Weighed for Rational {
    fn bytes(&self) -> usize {
        56 + (self.number.numerator().bit_len() + self.number.denominator().bit_len()) / 7
    }
}

impl From<IBig> for Value {
    fn from(integer: IBig) -> Self {
        match i64::try_from(&integer) {
            Ok(small) => Self::Integer(small),
            Err(_) => Self::Big(Shared::new(integer)),
        }
    }
}

impl From<UBig> for Value {
    fn from(natural: UBig) -> Self {
        IBig::from(natural).into()
    }
}

impl From<RBig> for Value {
    fn from(number: RBig) -> Self {
        Self::exact(number, false)
    }
}

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Self::Integer(integer)
    }
}

impl From<u32> for Value {
    fn from(natural: u32) -> Self {
        Self::Integer(natural.into())
    }
}

impl From<u64> for Value {
    fn from(natural: u64) -> Self {
        i64::try_from(natural).map_or_else(|_| IBig::from(natural).into(), Self::Integer)
    }
}

impl From<usize> for Value {
    fn from(natural: usize) -> Self {
        (natural as u64).into()
    }
}
