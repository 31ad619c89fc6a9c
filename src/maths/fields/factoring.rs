//! Factors polynomials over finite fields. Start at [`Polynomial::factor`].
//!
//! Over GF(q), x^(q^d) − x is the product of the monic irreducibles whose degrees divide d. So a
//! gcd with it collects the factors of one degree, which Cantor and Zassenhaus's method then splits.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::{Element, Polynomial, Ring};
use crate::budget::{Budget, limits};
use crate::diagnostic::{Fault, fault};
use crate::maths::natural;

/// The memory that a candidate accounts for: about one in n of degree n is kept, with its n
/// coefficients.
const BYTES_PER_CANDIDATE: usize = 256;

/// What factoring finds at one degree.
pub(crate) struct DegreeStep<'a> {
    pub degree: usize,
    /// The product of the distinct factors of this degree.
    pub common: &'a Polynomial,
    pub factors: &'a [(Polynomial, usize)],
    /// What is left once they have been divided out.
    pub rest: &'a Polynomial,
}

/// The monic irreducible polynomials of one degree over a finite field, in rising order.
pub(crate) fn irreducibles(
    field: &Ring,
    degree: usize,
    budget: &mut Budget,
) -> Result<Vec<Polynomial>, Fault> {
    let first = natural::checked_power(field_size(field)?, &degree.into(), budget)?;
    let count = usize::try_from(&first).unwrap_or(usize::MAX);
    limits::ITEMS.check(count)?;
    budget.allocate(count * BYTES_PER_CANDIDATE)?;
    let mut found = Vec::new();
    for offset in 0..count {
        let candidate = Polynomial::from_index(field, &(&first + offset), budget)?;
        if candidate.is_irreducible(budget)? {
            found.push(candidate);
        }
    }
    Ok(found)
}

pub(super) fn field_size(ring: &Ring) -> Result<&UBig, Fault> {
    ring.size().filter(|_| ring.is_field()).ok_or_else(|| {
        fault!("this works only over a finite field").hint("such as `GF(7)` or `nim_field(16)`")
    })
}

impl Polynomial {
    pub fn zero_has_no_factors() -> Fault {
        fault!("the zero polynomial has no factorisation").hint("every polynomial divides it")
    }

    /// Whether [`Self::is_irreducible`] can answer. Over ℚ it looks only for a root, which decides
    /// the question up to degree 3.
    pub fn can_decide_irreducibility(&self) -> bool {
        let ring = self.ring();
        ring.is_finite_field() || (ring.is_rationals() && self.degree() <= Some(3))
    }

    /// Whether it is neither constant nor a product of two polynomials of lower degree.
    pub fn is_irreducible(&self, budget: &mut Budget) -> Result<bool, Fault> {
        if self.can_decide_irreducibility() && self.ring().size().is_none() {
            let is_linear = self.degree() == Some(1);
            return Ok(!self.is_constant() && (is_linear || self.roots(budget)?.is_empty()));
        }
        field_size(self.ring())?;
        // Ben-Or's test, which leaves early because most polynomials have a small factor.
        let mut frobenius = Self::variable(self.ring());
        for _ in 0..self.degree().unwrap_or(0) / 2 {
            if !self.next_factors(&mut frobenius, budget)?.is_constant() {
                return Ok(false);
            }
        }
        Ok(!self.is_constant())
    }

    /// Advances `frobenius` from x^(q^(d−1)) to x^(q^d), and gives the product of the distinct
    /// factors whose degrees divide d.
    pub(super) fn next_factors(
        &self,
        frobenius: &mut Self,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        *frobenius = frobenius.power_modulo(field_size(self.ring())?, self, budget)?;
        let difference = frobenius.subtract(&Self::variable(self.ring()), budget)?;
        self.gcd(&difference, budget)
    }

    /// The monic irreducible factors with their exponents, in rising order. A leading coefficient
    /// other than 1 comes first. Tells `watch` what each degree gave.
    pub fn factor(
        &self,
        mut watch: impl FnMut(DegreeStep<'_>, &mut Budget) -> Result<(), Fault>,
        budget: &mut Budget,
    ) -> Result<Vec<(Self, usize)>, Fault> {
        field_size(self.ring())?;
        let leading = self.leading().ok_or_else(Self::zero_has_no_factors)?;
        let mut factors = Vec::new();
        if !leading.is_one() {
            factors.push((Self::constant(self.ring(), leading.clone()), 1));
        }
        let mut rest = self.monic(budget)?;
        let mut frobenius = Self::variable(self.ring());
        let mut degree = 1;
        while rest.degree() >= Some(2 * degree) {
            let common = rest.next_factors(&mut frobenius, budget)?;
            let known = factors.len();
            for factor in common.clone().split_equal_degrees(degree, budget)? {
                let exponent = rest.divide_out(&factor, budget)?;
                factors.push((factor, exponent));
            }
            factors[known..].sort();
            let round = DegreeStep {
                degree,
                common: &common,
                factors: &factors[known..],
                rest: &rest,
            };
            watch(round, budget)?;
            degree += 1;
        }
        if !rest.is_constant() {
            factors.push((rest, 1));
        }
        Ok(factors)
    }

    /// Divides by the highest power of `factor` that goes in exactly, and gives its exponent.
    fn divide_out(&mut self, factor: &Self, budget: &mut Budget) -> Result<usize, Fault> {
        let (quotient, remainder) = self.divide(factor, budget)?;
        if !remainder.is_zero() {
            return Ok(0);
        }
        // Going on with the square takes a logarithmic number of divisions, and leaves at most one.
        *self = quotient;
        let pairs = self.divide_out(&factor.multiply(factor, budget)?, budget)?;
        let (quotient, remainder) = self.divide(factor, budget)?;
        if !remainder.is_zero() {
            return Ok(2 * pairs + 1);
        }
        *self = quotient;
        Ok(2 * pairs + 2)
    }

    /// The factors of a product of distinct monic irreducibles that all have this degree.
    pub(super) fn split_equal_degrees(
        self,
        degree: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Self>, Fault> {
        let mut random = blake3::Hasher::new().finalize_xof();
        let (mut factors, mut pending) = (Vec::new(), vec![self]);
        while let Some(product) = pending.pop() {
            if product.degree() <= Some(degree) {
                factors.extend((!product.is_constant()).then_some(product));
                continue;
            }
            let trial = product.random_remainder(&mut random, budget)?;
            let part = product.gcd(
                &product.splitting_polynomial(&trial, degree, budget)?,
                budget,
            )?;
            pending.push(product.divide(&part, budget)?.0);
            pending.push(part);
        }
        Ok(factors)
    }

    /// The random numbers have a fixed seed, so the steps spent depend on the input alone.
    fn random_remainder(
        &self,
        random: &mut blake3::OutputReader,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let size = field_size(self.ring())?;
        let width = size.bit_len() / 8 + 2;
        let length = width * self.degree().unwrap_or(0);
        budget.spend(40 + 4 * length as u64)?;
        let mut bytes = vec![0; length];
        random.fill(&mut bytes);
        let coefficient = |bytes| Element::Index(UBig::from_le_bytes(bytes) % size);
        let coefficients = bytes.chunks(width).map(coefficient);
        Ok(Self::new(self.ring(), coefficients.collect()))
    }

    /// A polynomial that each factor of this degree divides for about half of all trials.
    fn splitting_polynomial(
        &self,
        trial: &Self,
        degree: usize,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let order = natural::checked_power(field_size(self.ring())?, &degree.into(), budget)?;
        if order.bit(0) {
            // Modulo each factor, this power of a unit is 1 or −1.
            let sign = trial.power_modulo(&(order >> 1), self, budget)?;
            return sign.subtract(&Self::one(self.ring()), budget);
        }
        // Modulo each factor, the trace t + t² + t⁴ + … is 0 or 1.
        let mut trace = trial.clone();
        for _ in 2..order.bit_len() {
            let square = trace.multiply(&trace, budget)?.remainder(self, budget)?;
            trace = square.add(trial, budget)?;
        }
        Ok(trace)
    }
}
