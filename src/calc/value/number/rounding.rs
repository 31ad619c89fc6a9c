//! Rounds numbers of any real kind. Start at [`Value::to_places`].

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::real::{self, Binary, Estimate};
use super::surd;
use crate::budget::{Budget, Caveat};
use crate::calc::value::{Operator, Value};
use crate::diagnostic::{Fault, fault};

/// Past this, doubles no longer tell neighbouring integers apart.
const LARGEST_WHOLE: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// Rounding to more places than this cannot be afforded for an irrational number.
const MOST_PLACES: u64 = 100_000;

/// Rounding to this many places, which spans the doubles, is part of an ordinary call's charge.
const FREE_PLACES: u64 = 400;

/// A picture needs this many bits of a number, which is more than the ten digits of its data table.
const DRAWN_BITS: i32 = 44;

impl Value {
    /// A fraction with the same floor and ceiling as this real number.
    pub fn to_whole_places(&self, budget: &mut Budget) -> Result<RBig, Fault> {
        self.stand_in(&RBig::ONE, &RBig::ZERO, budget)
    }

    /// A fraction that rounds to so many places after the point just as this real number does.
    pub fn to_places(&self, places: i64, budget: &mut Budget) -> Result<RBig, Fault> {
        if let Some(exact) = self.as_exact() {
            return Ok(exact.into_owned());
        }
        if places.unsigned_abs() > MOST_PLACES {
            return Err(too_many_digits());
        }
        budget.spend(places.unsigned_abs().saturating_sub(FREE_PLACES).pow(2) / 1000)?;
        let half = RBig::ONE / RBig::from(2);
        self.stand_in(&RBig::from(10).pow(places as isize), &half, budget)
    }

    /// A fraction y such that y · `scale` + `offset` lies between the same integers as it does for
    /// this real number, or on the same one.
    pub fn stand_in(
        &self,
        scale: &RBig,
        offset: &RBig,
        budget: &mut Budget,
    ) -> Result<RBig, Fault> {
        let real = self.to_real(budget)?;
        if let Some(exact) = real.as_exact() {
            return Ok(exact.into_owned());
        }
        let estimate = Estimate::of(&real)
            .times(Estimate::of_fraction(scale))
            .plus(Estimate::of_fraction(offset));
        let (floor, is_equal) = if let Some(floor) = estimate.floor() {
            (floor.into(), false)
        } else if let Some(floor) = exact_floor(&real, scale, offset, budget) {
            (floor, false)
        } else {
            let mut moved = real;
            if !scale.is_one() {
                moved = Binary::Multiply.of(&moved, &scale.clone().into(), budget)?;
            }
            if !offset.is_zero() {
                moved = Binary::Add.of(&moved, &offset.clone().into(), budget)?;
            }
            bounded_floor(&moved, budget)?
        };
        let halves = floor * 2 + u8::from(!is_equal);
        Ok((RBig::from_parts(halves, UBig::from(2_u8)) - offset) / scale)
    }

    /// A real number as a double, for a picture. It is infinite for a number past 10³⁰⁸.
    pub fn to_f64(&self, budget: &mut Budget) -> Result<f64, Fault> {
        let real = self.to_real(budget)?;
        let estimate = Estimate::of(&real);
        if real.as_exact().is_some() {
            return Ok(estimate.middle());
        }
        let nearest = real::nearest_f64(&real, DRAWN_BITS, budget)?;
        // An error that is too small to see leaves nothing in doubt.
        if nearest.is_none() && estimate.error() > 1e-4 * estimate.middle().abs().max(1e-300) {
            budget.caveats.add(Caveat::Guess);
        }
        Ok(nearest.unwrap_or(estimate.middle()))
    }
}

/// The floor of a sum of square roots times `scale`, plus `offset`.
fn exact_floor(number: &Value, scale: &RBig, offset: &RBig, budget: &mut Budget) -> Option<IBig> {
    let Value::Surd(sum) = number else {
        return None;
    };
    let [scale, offset] = [scale, offset].map(|it| surd::of_rational(it.clone()));
    let scaled = surd::operate(Operator::Multiply, &sum.terms, &scale, budget)?;
    let moved = surd::operate(Operator::Add, &scaled, &offset, budget)?;
    surd::affordable_floor(&moved, budget)
}

/// The floor of a real, and whether the two are equal. It is a guess if it has to be.
fn bounded_floor(number: &Value, budget: &mut Budget) -> Result<(IBig, bool), Fault> {
    if let Some(decided) = real::floor(number, budget)? {
        return Ok(decided);
    }
    let guess = Estimate::of(number).middle();
    let floor = IBig::try_from(guess.floor())
        .ok()
        .filter(|_| guess.abs() < LARGEST_WHOLE);
    budget.caveats.add(Caveat::Guess);
    Ok((floor.ok_or_else(too_many_digits)?, guess.fract() == 0.0))
}

pub(super) fn too_many_digits() -> Fault {
    fault!("this asks for more digits than can be computed of this number")
        .hint("ask for fewer, or stay exact: `isqrt(2 * 10^40)` gives √2 to twenty places")
}
