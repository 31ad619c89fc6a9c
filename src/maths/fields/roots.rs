//! Solves polynomial equations. Start at [`Polynomial::roots`].

use std::collections::BTreeSet;

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{Element, Polynomial, Ring};
use crate::budget::{Budget, limits};
use crate::diagnostic::{Fault, fault};
use crate::maths::natural::{self, quadratic_steps};
use crate::maths::nimbers::Tower;
use crate::maths::primes::factor;

impl Polynomial {
    /// The distinct roots in the ring of its coefficients, in rising order.
    pub fn roots(&self, budget: &mut Budget) -> Result<Vec<Element>, Fault> {
        let ring = self.ring();
        if ring.is_finite_field() && !self.is_zero() {
            let product = self.next_factors(&mut Self::variable(ring), budget)?;
            let mut roots = Vec::new();
            for linear in product.split_equal_degrees(1, budget)? {
                roots.push(ring.negate(&linear.coefficient(0), budget)?);
            }
            roots.sort();
            return Ok(roots);
        }
        if let Some(size) = ring.size() {
            budget.spend(u64::try_from(size).unwrap_or(u64::MAX))?;
            return self.roots_among(ring.elements(), budget);
        }
        if !ring.is_rationals() {
            return Err(fault!("roots can be found only over a finite ring or `QQ`"));
        }
        let candidates = self.rational_candidates(budget)?;
        self.roots_among(candidates.into_iter().map(Element::from), budget)
    }

    fn roots_among(
        &self,
        candidates: impl Iterator<Item = Element>,
        budget: &mut Budget,
    ) -> Result<Vec<Element>, Fault> {
        let mut roots = Vec::new();
        for candidate in candidates {
            if self.evaluate(&candidate, budget)?.is_zero() {
                roots.push(candidate);
                limits::ITEMS.check(roots.len())?;
            }
        }
        Ok(roots)
    }

    /// With integer coefficients, the numerator of a root divides the lowest of them and its
    /// denominator divides the highest (the rational root theorem).
    fn rational_candidates(&self, budget: &mut Budget) -> Result<BTreeSet<RBig>, Fault> {
        let fractions: Vec<&RBig> = self.terms().filter_map(|(_, c)| c.as_fraction()).collect();
        let (Some(lowest), Some(highest)) = (fractions.first(), fractions.last()) else {
            return Err(fault!("every fraction is a root of the zero polynomial"));
        };
        let mut scale = RBig::ONE;
        for fraction in &fractions {
            budget.spend(20 * quadratic_steps(&whole(&scale), fraction.denominator()))?;
            scale *= RBig::from((&scale * *fraction).denominator().clone());
        }
        let numerators = divisors(&whole(&(&scale * *lowest)), budget)?;
        let denominators = divisors(&whole(&(&scale * *highest)), budget)?;
        limits::ITEMS.check(numerators.len().saturating_mul(8 * denominators.len()))?;
        let mut candidates = BTreeSet::from([RBig::ZERO]);
        for numerator in &numerators {
            for denominator in &denominators {
                budget.spend(40 * quadratic_steps(numerator, denominator))?;
                let candidate =
                    RBig::from_parts(IBig::from(numerator.clone()), denominator.clone());
                candidates.extend([-&candidate, candidate]);
            }
        }
        Ok(candidates)
    }
}

/// The absolute value of a fraction that is an integer.
fn whole(integer: &RBig) -> UBig {
    integer.numerator().unsigned_abs()
}

fn divisors(number: &UBig, budget: &mut Budget) -> Result<Vec<UBig>, Fault> {
    natural::divisors(&factor(number, budget)?.factors, budget)
}

impl Ring {
    /// The first element whose square is `a`, if there is one.
    pub fn square_root(&self, a: &Element, budget: &mut Budget) -> Result<Option<Element>, Fault> {
        let ring = match (self.tower(), a) {
            (Some(tower), Element::Transfinite(ordinal)) => {
                let (degree, root) = self.closure()?.degree_and_root(ordinal, budget)?;
                if tower.is_binary() {
                    return Ok(Some(root.into()));
                }
                return self.square_root_by_norm(a, degree, budget);
            }
            (Some(tower), Element::Index(a)) if tower.is_binary() => {
                return Ok(Some(Tower::binary_square_root(a, budget)?.into()));
            }
            // Every element of a field is a square in the field of twice its degree.
            (Some(tower), Element::Index(a)) => {
                Self::nimber_field(tower, &tower.subfield_size(a, budget)?, budget)?
            }
            _ => self.clone(),
        };
        let coefficients = vec![ring.negate(a, budget)?, ring.zero(), ring.one()];
        let roots = Polynomial::new(&ring, coefficients).roots(budget)?;
        Ok(roots.into_iter().next())
    }

    /// The lesser square root of an infinite nimber of this degree, in an odd characteristic.
    ///
    /// Its field has an odd degree over a field of finite nimbers, so its norm there is an odd
    /// power aˢ. The root is then a^((s+1)/2) over the root of the norm.
    fn square_root_by_norm(
        &self,
        a: &Element,
        degree: usize,
        budget: &mut Budget,
    ) -> Result<Option<Element>, Fault> {
        let mut units = |degree: usize| {
            natural::checked_power(self.characteristic(), &degree.into(), budget).map(|it| it - 1u8)
        };
        let s = units(degree)? / units(1 << degree.trailing_zeros())?;
        let lower = self.power(a, &(s >> 1), budget)?;
        let upper = self.multiply(&lower, a, budget)?;
        let norm = self.multiply(&lower, &upper, budget)?;
        let norm_root = self.square_root(&norm, budget)?;
        let Some(scale) = norm_root.map_or(Ok(None), |root| self.inverse(&root, budget))? else {
            return Ok(None);
        };
        let root = self.multiply(&upper, &scale, budget)?;
        Ok(Some(self.negate(&root, budget)?.min(root)))
    }
}
