//! Numbers as values, and what arithmetic on large ones costs. Start at [`Value::exact`].

use std::borrow::Cow;

use dashu_base::{BitTest, Sign};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{Shared, Value, Weighed};
use crate::budget::Budget;
use crate::diagnostic::{Cause, Fault, fault};

#[derive(Debug)]
pub(crate) struct Rational {
    pub number: RBig,
    /// Written or read as a decimal, or computed from one, and so shown as one if it terminates.
    pub is_decimal: bool,
}

impl Value {
    pub fn exact(number: RBig, is_decimal: bool) -> Self {
        if number.is_int() && !is_decimal {
            return number.into_parts().0.into();
        }
        Self::Rational(Shared::new(Rational { number, is_decimal }))
    }

    pub fn approximate(number: f64) -> Result<Self, Fault> {
        if number.is_finite() {
            return Ok(Self::Approximate(number));
        }
        let fault = fault!("this is too large for an approximate number, which ends near 10^308");
        Err(fault
            .hint("work with its logarithm")
            .because(Cause::Undefined))
    }

    pub fn is_number(&self) -> bool {
        matches!(
            self,
            Self::Integer(_) | Self::Big(_) | Self::Rational(_) | Self::Approximate(_)
        )
    }

    pub fn is_decimal(&self) -> bool {
        matches!(self, Self::Rational(number) if number.is_decimal)
    }

    /// An integer, even one that was written `2.0`.
    pub fn as_integer(&self) -> Option<Cow<'_, IBig>> {
        match self {
            Self::Integer(small) => Some(Cow::Owned(IBig::from(*small))),
            Self::Big(big) => Some(Cow::Borrowed(big)),
            Self::Rational(whole) if whole.number.is_int() => {
                Some(Cow::Borrowed(whole.number.numerator()))
            }
            _ => None,
        }
    }

    pub fn as_exact(&self) -> Option<Cow<'_, RBig>> {
        match self {
            Self::Rational(rational) => Some(Cow::Borrowed(&rational.number)),
            _ => Some(Cow::Owned(self.as_integer()?.into_owned().into())),
        }
    }

    /// Any number as a fraction, even an approximate one.
    pub fn as_fraction(&self) -> Option<RBig> {
        match self {
            Self::Approximate(number) => RBig::try_from(*number).ok(),
            _ => self.as_exact().map(Cow::into_owned),
        }
    }

    /// The nearest approximate number, which is infinite for a number past 10³⁰⁸.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Integer(small) => Some(*small as f64),
            Self::Big(big) => Some(big.to_f64().value()),
            Self::Rational(rational) => Some(rational.number.to_f64().value()),
            Self::Approximate(number) => Some(*number),
            _ => None,
        }
    }

    pub fn is_negative(&self) -> bool {
        match self {
            Self::Integer(small) => *small < 0,
            Self::Big(big) => big.sign() == Sign::Negative,
            Self::Rational(rational) => rational.number.sign() == Sign::Negative,
            Self::Approximate(number) => *number < 0.0,
            _ => false,
        }
    }

    /// The 64-bit words in a number, or 1 for anything else.
    pub fn words(&self) -> u64 {
        match self {
            Self::Big(big) => cost::words(&**big),
            Self::Rational(rational) => {
                cost::words(rational.number.numerator())
                    + cost::words(rational.number.denominator())
            }
            _ => 1,
        }
    }
}

impl Rational {
    /// Its digits with a point, if it is a decimal and they end.
    pub(super) fn decimal_digits(&self, budget: &mut Budget) -> Result<Option<String>, Fault> {
        if !self.is_decimal {
            return Ok(None);
        }
        let denominator = self.number.denominator();
        budget.spend(cost::digits(2 * cost::words(denominator)))?;
        let twos = denominator.trailing_zeros().unwrap_or(0);
        let (odd, five) = (denominator >> twos, UBig::from(5_u8));
        let fives = odd.ilog(&five);
        if five.pow(fives) != odd {
            return Ok(None);
        }
        let places = twos.max(fives);
        budget.spend(cost::digits(places as u64 / 19))?;
        let scaled = self.number.numerator() * (five.pow(places - fives) << (places - twos));
        Ok(Some(with_point(&scaled, places)))
    }
}

/// The digits of `scaled / 10^places`.
pub(in crate::calc) fn with_point(scaled: &IBig, places: usize) -> String {
    let text = scaled.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    if places == 0 {
        return text;
    }
    let padded = "0".repeat((places + 1).saturating_sub(digits.len())) + digits;
    let (whole, fraction) = padded.split_at(padded.len() - places);
    format!("{sign}{whole}.{fraction}")
}

/// The steps that arithmetic takes on numbers of so many words.
pub(crate) mod cost {
    use super::BitTest;

    /// Making and later dropping a value on the heap.
    pub const ALLOCATION: u64 = 10;

    pub fn words(number: &impl BitTest) -> u64 {
        number.bit_len() as u64 / 64 + 1
    }

    pub fn sum(words: u64) -> u64 {
        ALLOCATION + words / 3
    }

    /// Schoolbook up to 32 words, and about n^1.5 beyond.
    pub fn product(left: u64, right: u64) -> u64 {
        let (short, long) = (left.min(right), left.max(right));
        sum(left + right) + long.saturating_mul(short.min((32 * short).isqrt())) / 4
    }

    pub fn quotient(dividend: u64, divisor: u64) -> u64 {
        dividend + 3 * product(dividend.saturating_sub(divisor) + 1, divisor)
    }

    pub fn gcd(left: u64, right: u64) -> u64 {
        let (short, long) = (left.min(right), left.max(right));
        quotient(long, short) + 40 * short + short * short / 2
    }

    /// Writing a number out, or reading it in.
    pub fn digits(words: u64) -> u64 {
        20 * words + 4 * product(words, words)
    }
}

impl Weighed for IBig {
    fn bytes(&self) -> usize {
        self.bit_len() / 7
    }
}

impl Weighed for Rational {
    fn bytes(&self) -> usize {
        (self.number.numerator().bit_len() + self.number.denominator().bit_len()) / 7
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
