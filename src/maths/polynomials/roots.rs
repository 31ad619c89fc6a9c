//! The complex roots of a polynomial over ℚ, each within a proved bound. Start at
//! [`complex_roots`].
//!
//! Aberth's method moves n points towards the n roots, with more bits whenever it stalls. Round
//! each point is a disc that holds a root, so once the discs are apart, each holds just one.

use std::f64::consts::TAU;
use std::sync::Arc;

use dashu_int::IBig;

use super::fixed_point::{Complex, Sample, log_size};
use super::integers::{IntPolynomial, product_steps};
use crate::budget::Budget;
use crate::diagnostic::Fault;
use crate::maths::fields::Polynomial;

/// A disc is this many bits smaller than its distance from 0 and from the others. Newton's method
/// then doubles that number with each step.
const CLEARANCE: usize = 64;

/// A disc that holds one root, far from the others.
pub(crate) struct IsolatedRoot {
    polynomial: Arc<IntPolynomial>,
    centre: Complex,
    bits: usize,
    /// The logarithm of its radius.
    radius: f64,
}

/// The real roots of a polynomial with distinct roots other than 0, and one of each conjugate
/// pair. They come in rising order of their real parts.
pub(crate) fn complex_roots(
    f: &Polynomial,
    budget: &mut Budget,
) -> Result<Vec<IsolatedRoot>, Fault> {
    let f = Arc::new(IntPolynomial::split(f, budget)?.1);
    let guesses = first_guesses(&f);
    let reach = guesses.iter().map(|it| it.0.abs()).fold(0.0, f64::max);
    let mut bits = 2 * (CLEARANCE + reach as usize);
    budget.allocate(f.degree().saturating_mul(bits))?;
    let start = |(size, angle): (f64, f64)| Complex::polar(size + bits as f64, angle);
    let mut points: Vec<_> = guesses.into_iter().map(start).collect();
    loop {
        settle(&f, &mut points, bits, budget)?;
        if let Some(mut roots) = isolate(&f, &points, bits, budget)? {
            roots.retain(|root| root.centre.0[1] >= IBig::ZERO);
            roots.sort_by(|a, b| a.centre.cmp(&b.centre));
            return Ok(roots);
        }
        budget.allocate(f.degree().saturating_mul(bits))?;
        // Points that rounding has put together, or on an axis, would stay so without a nudge.
        for (index, point) in points.iter_mut().enumerate() {
            let nudge = Complex::polar(bits as f64, 1.0 + index as f64);
            *point = point.shifted(bits).plus(&nudge);
        }
        bits *= 2;
    }
}

/// The logarithm of a size, and an angle, for each root. Each edge of the upper convex hull of the
/// points (k, log |aₖ|) stands for as many roots as it is wide, whose size is given by its slope.
fn first_guesses(f: &IntPolynomial) -> Vec<(f64, f64)> {
    let fall = |a: (usize, f64), b: (usize, f64)| (a.1 - b.1) / (b.0 - a.0) as f64;
    let mut hull: Vec<(usize, f64)> = Vec::new();
    for (degree, coefficient) in f.coefficients().iter().enumerate() {
        if coefficient.is_zero() {
            continue;
        }
        let corner = (degree, log_size(coefficient, &IBig::ZERO));
        while let [.., a, b] = hull[..]
            && fall(a, b) >= fall(b, corner)
        {
            hull.pop();
        }
        hull.push(corner);
    }
    let circle = |&[a, b]: &[(usize, f64); 2]| {
        let count = b.0 - a.0;
        let angle = move |index: usize| TAU * index as f64 / count as f64 + 0.7 + a.0 as f64;
        (0..count).map(move |index| (fall(a, b), angle(index)))
    };
    hull.array_windows().flat_map(circle).collect()
}

/// Moves each point until these bits can do no more for it, or the rounds run out.
fn settle(
    f: &IntPolynomial,
    points: &mut [Complex],
    bits: usize,
    budget: &mut Budget,
) -> Result<(), Fault> {
    let one = Complex([IBig::ONE << bits, IBig::ZERO]);
    let mut moving: Vec<usize> = (0..points.len()).collect();
    for _ in 0..bits {
        for index in std::mem::take(&mut moving) {
            let z = &points[index];
            budget.spend(Sample::steps(f, z, bits))?;
            let sample = Sample::new(f, z, bits);
            if sample.value.size() <= sample.error {
                continue;
            }
            budget.spend_each(points.len(), 10 * product_steps(2 * bits, bits))?;
            let pushes = points.iter().map(|other| one.over(&z.minus(other), bits));
            let push = pushes.fold(Complex::default(), |sum, push| sum.plus(&push));
            let slope = sample.slope.minus(&sample.value.times(&push, bits));
            let step = sample.value.over(&slope, bits);
            moving.extend((step.size() > 2.0).then_some(index));
            points[index] = z.minus(&step);
        }
    }
    Ok(())
}

/// A disc round each point, if they are small and far apart.
fn isolate(
    f: &Arc<IntPolynomial>,
    points: &[Complex],
    bits: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<IsolatedRoot>>, Fault> {
    let is_even = (f.coefficients().iter().skip(1).step_by(2)).all(IBig::is_zero);
    let margin = (bits + CLEARANCE) as f64 + libm::log2(points.len() as f64);
    let mut roots = Vec::new();
    for (index, point) in points.iter().enumerate() {
        budget.spend(Sample::steps(f, point, bits))?;
        budget.spend_each(points.len(), 4 * product_steps(bits, 0))?;
        let radius = Sample::new(f, point, bits).radius(f.degree());
        let is_clear = |(other, at): (usize, &Complex)| {
            let distance = if other == index {
                point.size()
            } else {
                point.minus(at).size()
            };
            distance > radius + margin
        };
        if !points.iter().enumerate().all(is_clear) {
            return Ok(None);
        }
        // The roots are symmetric about the real axis, and about the other if f is even. So a
        // root that is far nearer to such an axis than to any other root lies on it.
        let mut centre = point.clone();
        for part in &mut centre.0[usize::from(!is_even)..] {
            if log_size(part, &IBig::ZERO) < radius + 1.0 + bits as f64 {
                *part = IBig::ZERO;
            }
        }
        roots.push(IsolatedRoot {
            polynomial: Arc::clone(f),
            centre,
            bits,
            radius,
        });
    }
    Ok(Some(roots))
}

impl IsolatedRoot {
    pub fn is_real(&self) -> bool {
        self.centre.0[1].is_zero()
    }

    /// Whether its real part is known to be 0.
    pub fn is_imaginary(&self) -> bool {
        self.centre.0[0].is_zero()
    }

    /// Roughly the memory that it takes, with its share of the polynomial.
    pub fn bytes(&self) -> usize {
        192 + self.bits / 2 + self.polynomial.height() / 8
    }

    /// The steps of [`Self::refined`].
    pub fn steps(&self, extra_bits: usize) -> u64 {
        let centre = self.centre.shifted(extra_bits);
        let rounds = if extra_bits == 0 { 0 } else { 6 };
        50 + rounds * Sample::steps(&self.polynomial, &centre, self.bits + extra_bits)
    }

    /// Its two parts with so many more bits after the point, the number of those bits, and the
    /// logarithm of a bound on the error.
    pub fn refined(&self, extra_bits: usize) -> Option<([IBig; 2], usize, f64)> {
        if extra_bits == 0 {
            return Some((self.centre.0.clone(), self.bits, self.radius));
        }
        let (mut z, mut extra) = (self.centre.clone(), 0);
        while extra < extra_bits {
            let more = (extra + CLEARANCE / 2).min(extra_bits - extra);
            (z, extra) = (z.shifted(more), extra + more);
            let sample = Sample::new(&self.polynomial, &z, self.bits + extra);
            z = z.minus(&sample.value.over(&sample.slope, self.bits + extra));
        }
        let bits = self.bits + extra;
        let radius = Sample::new(&self.polynomial, &z, bits).radius(self.polynomial.degree());
        let drift = z.minus(&self.centre.shifted(extra)).size() - bits as f64;
        // The new disc holds a root, and no other root is so near the old disc.
        (radius.max(drift) < self.radius + 8.0).then_some((z.0, bits, radius))
    }
}
