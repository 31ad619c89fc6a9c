//! Arithmetic to any number of bits, with a bound on the error. Start at [`Ball`].
//!
//! Sizes and radii are kept as their logarithms to base 2, so they can be as large or as small as
//! the numbers. An operation gives `None` if its operands are too vague for it to say anything.

use std::f64::consts::{LN_2, LOG2_E};

use dashu_base::{Approximation, BitTest, Sign, UnsignedAbs};
use dashu_float::round::mode::HalfEven;
use dashu_float::{Context, FBig, FpResult, Repr};
use dashu_int::IBig;
use dashu_ratio::RBig;

use super::{Binary, Estimate, Refinable, Unary};

/// The logarithm of 0.
const NOTHING: f64 = f64::NEG_INFINITY;

/// Added to each logarithm, to cover the rounding of the arithmetic on logarithms.
const SLACK: f64 = 1e-6;

/// Beyond this logarithm, exponents would soon overflow on 32 bits.
const WIDEST: f64 = (1 << 27) as f64;

/// The number lies within 2^`radius` of `middle`.
#[derive(Clone)]
pub(super) struct Ball {
    middle: Repr<2>,
    /// The logarithm of the middle's absolute value.
    size: f64,
    radius: f64,
}

impl Ball {
    fn new(middle: Repr<2>, radius: f64) -> Option<Self> {
        let significand = middle.significand().unsigned_abs();
        let dropped = significand.bit_len().saturating_sub(64);
        let leading = (significand >> dropped).to_f64().value();
        let size = libm::log2(leading) + dropped as f64 + middle.exponent() as f64;
        let fits = |logarithm: f64| logarithm == NOTHING || logarithm.abs() < WIDEST;
        (middle.is_finite() && fits(size) && fits(radius)).then_some(Self {
            middle,
            size,
            radius,
        })
    }

    /// A correctly rounded result, with the error that it inherits from its operands.
    fn rounded(result: FpResult<FBig<HalfEven, 2>>, inherited: f64, bits: usize) -> Option<Self> {
        let result = result.ok()?;
        let is_exact = matches!(result, Approximation::Exact(_));
        let ball = Self::new(result.value().into_repr(), inherited)?;
        Some(if is_exact { ball } else { ball.inexact(bits) })
    }

    /// Allows for the middle having been rounded to so many bits.
    fn inexact(self, bits: usize) -> Self {
        let radius = log_of_sum(self.radius, self.size + 1.0 - bits as f64);
        Self { radius, ..self }
    }

    pub fn of_integer(integer: IBig) -> Option<Self> {
        Self::new(Repr::new(integer, 0), NOTHING)
    }

    pub fn of_fraction(fraction: &RBig, bits: usize) -> Option<Self> {
        let top = Self::of_integer(fraction.numerator().clone())?;
        let bottom = Self::of_integer(fraction.denominator().clone().into())?;
        top.shortened(bits)
            .binary(Binary::Divide, &bottom.shortened(bits), bits)
    }

    pub fn of_estimate(estimate: Estimate) -> Option<Self> {
        let [high, low, radius] = estimate.parts();
        let exact = |double: f64| Self::new(Repr::try_from(double).ok()?, NOTHING);
        // No two doubles lie so far apart that this sum is rounded.
        let sum = exact(high)?.binary(Binary::Add, &exact(low)?, 2200)?;
        Self::new(sum.middle, libm::log2(radius) + SLACK)
    }

    pub fn of_refinable(real: &dyn Refinable, bits: usize) -> Option<Self> {
        let (significand, places, error) = real.refined(bits)?;
        Self::new(Repr::new(significand, -(places as isize)), error + SLACK)
    }

    pub fn pi(bits: usize) -> Option<Self> {
        let rounded: FBig<HalfEven, 2> = Context::new(bits).pi(None).value();
        Some(Self::new(rounded.into_repr(), NOTHING)?.inexact(bits))
    }

    /// The same number with at most so many bits, so that work on it costs what they say, and
    /// dashu has no cause to round an operand.
    pub fn shortened(&self, bits: usize) -> Self {
        let dropped = self.middle.digits().saturating_sub(bits);
        if dropped == 0 {
            return self.clone();
        }
        let exponent = self.middle.exponent() + dropped as isize;
        Self {
            middle: Repr::new(self.middle.significand() >> dropped, exponent),
            size: self.size,
            radius: log_of_sum(self.radius, exponent as f64),
        }
    }

    /// Each function's error is that of its argument times a bound on its slope.
    pub fn unary(&self, function: Unary, bits: usize) -> Option<Self> {
        let (context, x) = (Context::new(bits), &self.middle);
        let (result, inherited) = match function {
            Unary::Negative => return Self::new(-x.clone(), self.radius),
            Unary::Absolute if self.is_negative() => return Self::new(-x.clone(), self.radius),
            Unary::Same | Unary::Absolute => return Some(self.clone()),
            Unary::SquareRoot | Unary::Log if self.is_negative() => return None,
            Unary::SquareRoot => {
                let slope = -1.0 - self.lower()? / 2.0;
                (context.sqrt(x), self.radius + slope)
            }
            Unary::Log | Unary::Atan => return self.by_correction(function, bits),
            _ if self.radius > -1.0 => return None,
            Unary::Exp if self.size > libm::log2(WIDEST) => return None,
            Unary::Exp => {
                // Within 1/2 of x, the slope is less than 2eˣ.
                let slope = self.nearest_f64() * LOG2_E + 1.0;
                (context.exp(x, None), self.radius + slope)
            }
            Unary::Sin => (context.sin(x, None), self.radius),
            Unary::Cos => (context.cos(x, None), self.radius),
        };
        let ball = Self::rounded(result, inherited + SLACK, bits)?;
        if function == Unary::SquareRoot || self.size == NOTHING {
            return Some(ball);
        }
        // dashu calls a series exact if its sum needed no rounding, as 1 does for exp(2⁻¹⁰⁰⁰).
        Some(ball.inexact(bits))
    }

    /// A logarithm or an arctangent, as a correction to a value y with a third of the bits. This
    /// is many times quicker than dashu's own.
    fn by_correction(&self, function: Unary, bits: usize) -> Option<Self> {
        use Binary::{Add, Divide, Multiply, Subtract};
        let rough = if bits > 140 {
            let fewer = bits / 3 + 8;
            self.shortened(fewer).by_correction(function, fewer)?.middle
        } else if function == Unary::Log {
            Repr::try_from(self.lower().map(|_| self.size * LN_2)?).ok()?
        } else {
            Repr::try_from(libm::atan(self.nearest_f64())).ok()?
        };
        let y = Self::new(rough, NOTHING)?;
        let with = |a: &Self, operator, b: &Self| a.binary(operator, b, bits);
        let (d, correction) = if function == Unary::Log {
            // ln x = y + ln(1 + d), where d = x/eʸ − 1.
            let ratio = with(self, Divide, &y.unary(Unary::Exp, bits)?)?;
            let d = with(&ratio, Subtract, &Self::of_integer(IBig::ONE)?)?;
            let half = with(&d, Divide, &Self::of_integer(2.into())?)?;
            let correction = with(&d, Subtract, &with(&d, Multiply, &half)?)?;
            (d, correction)
        } else {
            // atan x = y + atan d, where d = (x cos y − sin y)/(cos y + x sin y).
            let (sin, cos) = (y.unary(Unary::Sin, bits)?, y.unary(Unary::Cos, bits)?);
            let top = with(&with(self, Multiply, &cos)?, Subtract, &sin)?;
            let bottom = with(&with(self, Multiply, &sin)?, Add, &cos)?;
            let d = with(&top, Divide, &bottom)?;
            (d.clone(), d)
        };
        // For |d| < 1/2, the rest of either series is less than |d|³.
        let rest = Some(3.0 * d.upper()).filter(|rest| *rest < -3.0)?;
        let sum = with(&y, Add, &correction)?;
        Self::new(sum.middle, log_of_sum(sum.radius, rest))
    }

    pub fn binary(&self, operator: Binary, other: &Self, bits: usize) -> Option<Self> {
        let (context, a, b) = (Context::new(bits), &self.middle, &other.middle);
        let (result, inherited) = match operator {
            Binary::Add => (context.add(a, b), log_of_sum(self.radius, other.radius)),
            Binary::Subtract => (context.sub(a, b), log_of_sum(self.radius, other.radius)),
            Binary::Multiply => {
                let inherited = log_of_sum(self.size + other.radius, other.upper() + self.radius);
                (context.mul(a, b), inherited)
            }
            Binary::Divide => {
                let least = other.lower()?;
                let inherited = log_of_sum(self.radius, self.size - other.size + other.radius);
                (context.div(a, b), inherited - least)
            }
        };
        Self::rounded(result, inherited + SLACK, bits)
    }

    /// The logarithm of an upper bound on the absolute value.
    pub fn upper(&self) -> f64 {
        log_of_sum(self.size, self.radius)
    }

    /// The logarithm of a lower bound on the absolute value, unless the ball comes near 0.
    pub fn lower(&self) -> Option<f64> {
        let share = self.radius - self.size;
        (share < -0.5).then(|| self.size + libm::log2(1.0 - libm::exp2(share)) - SLACK)
    }

    /// Whether its first so many bits are known.
    pub fn has_bits(&self, bits: f64) -> bool {
        self.lower().is_some_and(|size| self.radius < size - bits)
    }

    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// The sign of the middle, which is the number's if it has a [lower](Self::lower) bound.
    pub fn is_negative(&self) -> bool {
        self.middle.significand().sign() == Sign::Negative
    }

    pub fn nearest_integer(&self) -> IBig {
        let (significand, exponent) = (self.middle.significand(), self.middle.exponent());
        match usize::try_from(exponent) {
            Ok(places) => significand << places,
            Err(_) => ((significand >> (exponent.unsigned_abs() - 1)) + IBig::ONE) >> 1,
        }
    }

    pub fn nearest_f64(&self) -> f64 {
        self.middle.to_f64().value()
    }

    pub fn estimate(&self) -> Estimate {
        let radius = libm::exp2(log_of_sum(self.radius, self.size - 52.0));
        Estimate::new(self.nearest_f64(), radius + f64::MIN_POSITIVE)
    }
}

/// An upper bound on log(2^a + 2^b).
fn log_of_sum(a: f64, b: f64) -> f64 {
    let (low, high) = (a.min(b), a.max(b));
    if low == NOTHING {
        return high + SLACK;
    }
    high + libm::log2(1.0 + libm::exp2(low - high)) + SLACK
}
