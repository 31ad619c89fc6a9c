//! Multiplicative orders and primitive elements. Start at [`Ring::order`].

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::factoring::field_size;
use super::{Element, Polynomial, Ring, RingKind};
use crate::budget::{Budget, limits};
use crate::diagnostic::{Fault, fault};
use crate::maths::natural::{self, quadratic_steps};
use crate::maths::primes::factor;

/// Prime factors of the Fermat numbers F₇ to F₁₀, which the orders of large nimbers need and no
/// budget could find. With them, what is left of each number is prime or easy.
const FERMAT_FACTORS: [&str; 4] = [
    "59649589127497217",
    "1238926361552897",
    "7455602825647884208337395736200454918783366342657",
    "4659775785220018543264560743076778192897",
];

/// The memory that a listed power takes, with the value or the table entry that a caller makes of it.
const BYTES_PER_POWER: usize = 128;

/// A number that the order of a unit divides, as the exponent of each of its primes.
#[derive(Debug, Default)]
pub(super) struct Period(BTreeMap<UBig, usize>);

impl Period {
    /// The size of the group of units of a field with `base`^`degree` elements.
    pub fn of_field(base: &UBig, degree: usize, budget: &mut Budget) -> Result<Self, Fault> {
        let mut rest = natural::checked_power(base, &degree.into(), budget)? - 1u8;
        let mut period = Self::default();
        if rest > UBig::from(u128::MAX) {
            for prime in FERMAT_FACTORS.into_iter().flat_map(str::parse) {
                period.take(prime, &mut rest, budget)?;
            }
        }
        // b^d − 1 divides bⁿ − 1 whenever d divides n, which gives some factors at no cost.
        for divisor in (1..=degree).filter(|divisor| degree.is_multiple_of(*divisor)) {
            let mut part = natural::checked_power(base, &divisor.into(), budget)? - 1u8;
            for known in period.0.keys() {
                remove(known, &mut part, budget)?;
            }
            for (prime, _) in factor(&part, budget)?.factors {
                period.take(prime, &mut rest, budget)?;
            }
        }
        Ok(period)
    }

    /// Moves every factor `prime` out of `number` and into the period.
    fn take(&mut self, prime: UBig, number: &mut UBig, budget: &mut Budget) -> Result<(), Fault> {
        let exponent = remove(&prime, number, budget)?;
        self.include([(prime, exponent)]);
        Ok(())
    }

    /// Makes the period a multiple of these prime powers.
    fn include(&mut self, powers: impl IntoIterator<Item = (UBig, usize)>) {
        for (prime, exponent) in powers.into_iter().filter(|(_, exponent)| *exponent > 0) {
            let known = self.0.entry(prime).or_default();
            *known = exponent.max(*known);
        }
    }

    /// The order of `a`, given that it divides the period.
    fn order_of(&self, a: &Element, ring: &Ring, budget: &mut Budget) -> Result<UBig, Fault> {
        order_dividing(&Vec::from_iter(&self.0), a, ring, budget)
    }

    /// Whether the order of `a` is the whole period.
    pub fn is_order_of(
        &self,
        a: &Element,
        ring: &Ring,
        budget: &mut Budget,
    ) -> Result<bool, Fault> {
        let period = product(&Vec::from_iter(&self.0));
        Ok(ring.power(a, &period, budget)?.is_one() && self.order_of(a, ring, budget)? == period)
    }
}

fn product(powers: &[(&UBig, &usize)]) -> UBig {
    powers
        .iter()
        .map(|(prime, exponent)| prime.pow(**exponent))
        .product()
}

/// The order of `a`, given that it divides the product of these prime powers. Raising `a` to one
/// half of them leaves an element whose order is the part that lies in the other half.
fn order_dividing(
    powers: &[(&UBig, &usize)],
    a: &Element,
    ring: &Ring,
    budget: &mut Budget,
) -> Result<UBig, Fault> {
    let mut order = UBig::ONE;
    match powers {
        [] => {}
        [(prime, _)] => {
            let mut power = a.clone();
            while !power.is_one() {
                power = ring.power(&power, prime, budget)?;
                order *= *prime;
            }
        }
        _ => {
            let (lower, upper) = powers.split_at(powers.len() / 2);
            for (kept, removed) in [(lower, upper), (upper, lower)] {
                let part = ring.power(a, &product(removed), budget)?;
                order *= order_dividing(kept, &part, ring, budget)?;
            }
        }
    }
    Ok(order)
}

/// Divides `number` by `prime` as often as it goes, and says how often.
fn remove(prime: &UBig, number: &mut UBig, budget: &mut Budget) -> Result<usize, Fault> {
    let mut count = 0;
    loop {
        budget.spend(2 * quadratic_steps(number, prime))?;
        if !(&*number % prime).is_zero() {
            return Ok(count);
        }
        *number /= prime;
        count += 1;
    }
}

impl Ring {
    /// The least n > 0 with aⁿ = 1, or `None` if `a` has no inverse.
    pub fn order(&self, a: &Element, budget: &mut Budget) -> Result<Option<UBig>, Fault> {
        if !self.is_unit(a, budget)? {
            return Ok(None);
        }
        if let Some(period) = self.period(a, budget)? {
            return period.order_of(a, self, budget).map(Some);
        }
        let (mut order, mut power) = (UBig::ONE, a.clone());
        while power != self.one() {
            power = self.multiply(&power, a, budget)?;
            order += 1u8;
        }
        Ok(Some(order))
    }

    /// A multiple of the order of the unit `a`, if theory gives one.
    fn period(&self, a: &Element, budget: &mut Budget) -> Result<Option<Period>, Fault> {
        let characteristic = self.characteristic();
        let mut period = Period::default();
        match (self.kind(), self.size(), a) {
            (_, _, Element::Transfinite(a)) => {
                let (degree, _) = self.closure()?.degree_and_root(a, budget)?;
                period = Period::of_field(characteristic, degree, budget)?;
            }
            (RingKind::Nimbers(tower), _, Element::Index(a)) => {
                period = Self::nimber_field(tower, a, budget)?.units_period(budget)?;
            }
            (_, None, _) => {
                return Err(fault!(
                    "orders are found only in finite rings and for nimbers"
                ));
            }
            _ if self.is_field() => period = self.units_period(budget)?,
            // Modulo pᵉ there are pᵉ⁻¹(p − 1) units.
            (RingKind::Residues, ..) => {
                for (prime, exponent) in factor(characteristic, budget)?.factors {
                    period.include(Period::of_field(&prime, 1, budget)?.0);
                    period.include([(prime, exponent - 1)]);
                }
            }
            // Modulo fᵉ, a unit has a power 1 + fg, whose pᵏ-th power is 1 once pᵏ ≥ e.
            (RingKind::Quotient(quotient), ..) if quotient.modulus.ring().is_field() => {
                let base_degree = quotient.modulus.ring().degree();
                for (factor, exponent) in quotient.modulus.factor(|_, _| Ok(()), budget)? {
                    let degree = base_degree * factor.degree().unwrap_or(0);
                    period.include(Period::of_field(characteristic, degree, budget)?.0);
                    period.include([(characteristic.clone(), exponent.ilog2() as usize + 1)]);
                }
            }
            _ => return Ok(None),
        }
        Ok(Some(period))
    }

    fn units_period(&self, budget: &mut Budget) -> Result<Period, Fault> {
        field_size(self)?;
        Period::of_field(self.characteristic(), self.degree(), budget)
    }

    /// Whether the powers of `a` are all the units of this finite field.
    pub fn is_primitive(&self, a: &Element, budget: &mut Budget) -> Result<bool, Fault> {
        self.units_period(budget)?.is_order_of(a, self, budget)
    }

    /// The first element whose powers are all the units of this finite field.
    pub fn primitive_element(&self, budget: &mut Budget) -> Result<Element, Fault> {
        let period = self.units_period(budget)?;
        // The elements before this one form a smaller field.
        let mut index = match (self.kind(), self.degree()) {
            (_, 1) => UBig::ONE,
            (RingKind::Nimbers(_), degree) => self.characteristic().pow(degree / 2),
            (RingKind::Quotient(quotient), _) if quotient.modulus.degree() > Some(1) => {
                field_size(quotient.modulus.ring())?.clone()
            }
            _ => UBig::ONE,
        };
        while !period.is_order_of(&index.clone().into(), self, budget)? {
            index += 1u8;
        }
        Ok(index.into())
    }

    /// The first `count` of 1, a, a², ….
    pub fn powers(
        &self,
        a: &Element,
        count: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Element>, Fault> {
        limits::ITEMS.check(count)?;
        budget.allocate(count * (BYTES_PER_POWER + a.bytes()))?;
        let mut powers = vec![self.one()];
        for exponent in 1..count {
            powers.push(self.multiply(&powers[exponent - 1], a, budget)?);
        }
        Ok(powers)
    }
}

impl Polynomial {
    /// Whether it is irreducible, and the powers of x are all the units modulo it.
    pub fn is_primitive(&self, budget: &mut Budget) -> Result<bool, Fault> {
        field_size(self.ring())?;
        if !self.is_irreducible(budget)? {
            return Ok(false);
        }
        let field = Ring::remainders(self.monic(budget)?, "", true, budget)?;
        field.is_primitive(&field.generator(budget)?, budget)
    }
}
