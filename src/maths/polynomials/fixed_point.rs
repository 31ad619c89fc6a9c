//! Complex numbers with a fixed number of bits after the point. Start at [`Complex`].
//!
//! Sizes and errors are kept as logarithms to base 2, in units of the last place.

use dashu_base::BitTest;
use dashu_int::IBig;

use super::integers::{IntPolynomial, product_steps};

/// The real and imaginary parts, times 2 to the power of the `bits` that its methods are given.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Complex(pub [IBig; 2]);

/// The logarithm of the distance of (a, b) from 0.
pub(super) fn log_size(a: &IBig, b: &IBig) -> f64 {
    let dropped = a.bit_len().max(b.bit_len()).saturating_sub(60);
    let [a, b] = [a, b].map(|it| (it >> dropped).to_f64().value());
    libm::log2(libm::hypot(a, b)) + dropped as f64
}

impl Complex {
    /// The point at this angle whose size has this logarithm, which is at least 40.
    pub fn polar(size: f64, angle: f64) -> Self {
        let (whole, scale) = (size as usize, libm::exp2(40.0 + size.fract()));
        Self(
            [libm::cos(angle), libm::sin(angle)]
                .map(|part| IBig::from((part * scale) as i64) << whole.saturating_sub(40)),
        )
    }

    pub fn size(&self) -> f64 {
        log_size(&self.0[0], &self.0[1])
    }

    pub fn shifted(&self, bits: usize) -> Self {
        Self(self.0.each_ref().map(|part| part << bits))
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self([0, 1].map(|part| &self.0[part] + &other.0[part]))
    }

    pub fn minus(&self, other: &Self) -> Self {
        Self([0, 1].map(|part| &self.0[part] - &other.0[part]))
    }

    pub fn times(&self, other: &Self, bits: usize) -> Self {
        let (Self([a, b]), Self([c, d])) = (self, other);
        Self([(a * c - b * d) >> bits, (a * d + b * c) >> bits])
    }

    /// The quotient, or 0 if there is none.
    pub fn over(&self, other: &Self, bits: usize) -> Self {
        let (Self([a, b]), Self([c, d])) = (self, other);
        let norm = c * c + d * d;
        if norm.is_zero() {
            return Self::default();
        }
        Self([a * c + b * d, b * c - a * d].map(|part| (part << bits) / &norm))
    }
}

/// A polynomial's value and slope at a point.
pub(super) struct Sample {
    pub value: Complex,
    pub slope: Complex,
    /// A bound on what rounding has done to each.
    pub error: f64,
}

impl Sample {
    pub fn new(f: &IntPolynomial, z: &Complex, bits: usize) -> Self {
        let (mut value, mut slope) = (Complex::default(), Complex::default());
        for coefficient in f.coefficients().iter().rev() {
            slope = slope.times(z, bits).plus(&value);
            value = value.times(z, bits);
            value.0[0] += coefficient << bits;
        }
        // Each product is off by less than 2, which is then multiplied by a power of z. The slope
        // also takes in each of the value's errors.
        let n = f.degree() as f64;
        let growth = n * (z.size() - bits as f64 + 1e-9).max(0.0);
        Self {
            value,
            slope,
            error: growth + 2.0 * libm::log2(n + 1.0) + 1.0,
        }
    }

    /// The steps of making one, and of a division of its parts.
    pub fn steps(f: &IntPolynomial, z: &Complex, bits: usize) -> u64 {
        let (n, whole) = (f.degree(), (z.size() - bits as f64).max(0.0));
        let longest = bits + f.height() + (n as f64 * whole) as usize;
        12 * n as u64 * product_steps(longest, bits + whole as usize)
            + 12 * product_steps(longest, longest)
    }

    /// The radius of a disc round the point that is proved to hold a root, in units of 1.
    ///
    /// f′/f is the sum of 1/(z − α) over the n roots α, so one of them is within n·|f/f′|.
    pub fn radius(&self, degree: usize) -> f64 {
        let (value, slope) = (self.value.size(), self.slope.size());
        if slope < self.error + 2.0 {
            return f64::INFINITY;
        }
        libm::log2(degree as f64) + value.max(self.error) - slope + 2.0
    }
}
