//! Orders and rounds reals, with as many digits as that takes. Start at [`compare`].
//!
//! No number of digits proves two reals equal. So two that agree to a hundred count as equal, and
//! the budget notes the tie. `None` means that no affordable precision decides.

use std::cmp::Ordering;

use dashu_int::IBig;

use super::refine::Ladder;
use super::{Binary, Estimate, Recipe};
use crate::budget::{Budget, Caveat};
use crate::calc::value::Value;
use crate::diagnostic::Fault;

/// A hundred digits, in bits.
const TIE_BITS: f64 = 332.2;

/// A number that this many bits cannot tell from 0 has had a fair trial.
const THOROUGH_BITS: f64 = 2000.0;

/// Which hundred digits two numbers must share to tie.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::calc::value::number) enum Tolerance {
    Significant,
    /// Also the hundred after the point, so that a large number is rounded rightly.
    AfterPoint,
}

#[inline]
pub(in crate::calc::value::number) fn compare(
    sides: [&Value; 2],
    tolerance: Tolerance,
    budget: &mut Budget,
) -> Result<Option<Ordering>, Fault> {
    let [left, right] = sides.map(Estimate::of);
    let difference = left.plus(right.negated());
    if difference.least_size() > 1e-90 * left.middle().abs() || difference.is(0.0) {
        return Ok(difference.middle().partial_cmp(&0.0));
    }
    compare_closely(sides, tolerance, budget)
}

fn compare_closely(
    sides: [&Value; 2],
    tolerance: Tolerance,
    budget: &mut Budget,
) -> Result<Option<Ordering>, Fault> {
    if have_one_recipe(sides, 4) {
        return Ok(Some(Ordering::Equal));
    }
    let whole_bits = match tolerance {
        Tolerance::AfterPoint => 64 * (sides[1].words() as usize - 1),
        Tolerance::Significant => 0,
    };
    let (mut ladder, mut is_tie) = (Ladder::new(sides, whole_bits), false);
    while let Some([left, right]) = ladder.climb(budget)? {
        let Some(difference) = left.binary(Binary::Subtract, &right, ladder.bits) else {
            continue;
        };
        if difference.upper() == f64::NEG_INFINITY {
            return Ok(Some(Ordering::Equal));
        }
        let size = [left.lower(), right.lower()]
            .into_iter()
            .flatten()
            .reduce(f64::max);
        if let Some(size) = size {
            let scale = match tolerance {
                Tolerance::Significant => size,
                Tolerance::AfterPoint => size.min(0.0),
            };
            is_tie = difference.upper() < scale - TIE_BITS;
            if is_tie {
                break;
            }
        } else {
            // Zero has no significant digits, and sin x − x is about x³. So look deeper, by a
            // multiple of how far the sizes in the calculation are from 1. A power of a small
            // error is smaller still, so the work itself must have been as precise.
            let depth = TIE_BITS + (4.0 * ladder.reach).min(THOROUGH_BITS + ladder.reach);
            let bits = ladder.bits as f64;
            if difference.upper() < -depth && bits > depth.min(THOROUGH_BITS) {
                is_tie = true;
                break;
            }
            is_tie = difference.upper() < -TIE_BITS && bits > THOROUGH_BITS;
        }
        if difference.lower().is_some() {
            return match difference.is_negative() {
                true => Ok(Some(Ordering::Less)),
                false => Ok(Some(Ordering::Greater)),
            };
        }
    }
    if is_tie {
        budget.caveats.add(Caveat::Tie);
    }
    Ok(is_tie.then_some(Ordering::Equal))
}

/// Whether two numbers were plainly made in the same way, which proves them equal.
fn have_one_recipe(sides: [&Value; 2], depth: usize) -> bool {
    let [Value::Real(left), Value::Real(right)] = sides else {
        return match sides {
            [Value::Surd(left), Value::Surd(right)] => left.terms == right.terms,
            [left, right] if left.words() + right.words() > 20 => false,
            [left, right] => left
                .as_exact()
                .is_some_and(|it| Some(it) == right.as_exact()),
        };
    };
    let is_one_step = match (&left.recipe, &right.recipe) {
        (Recipe::Pi, Recipe::Pi) => true,
        (Recipe::Unary(a, _), Recipe::Unary(b, _)) => a == b,
        (Recipe::Binary(a, ..), Recipe::Binary(b, ..)) => a == b,
        (Recipe::Power(_, a), Recipe::Power(_, b)) => a == b,
        _ => false,
    };
    let mut operands = left.recipe.operands().zip(right.recipe.operands());
    left.address() == right.address()
        || (is_one_step && depth > 0 && operands.all(|(a, b)| have_one_recipe([a, b], depth - 1)))
}

/// The greatest integer that is at most a real, and whether the two are equal.
pub(in crate::calc::value::number) fn floor(
    number: &Value,
    budget: &mut Budget,
) -> Result<Option<(IBig, bool)>, Fault> {
    let Some(nearest) = nearby_integer(number, budget)? else {
        return Ok(None);
    };
    let order = compare(
        [number, &nearest.clone().into()],
        Tolerance::AfterPoint,
        budget,
    )?;
    Ok(order.map(|order| (nearest - u8::from(order.is_lt()), order.is_eq())))
}

/// An integer that is less than 1 away.
fn nearby_integer(number: &Value, budget: &mut Budget) -> Result<Option<IBig>, Fault> {
    let estimate = Estimate::of(number);
    if estimate.error() < 0.25 {
        return Ok(estimate.middle().round().try_into().ok());
    }
    let Some([rough]) = Ladder::new([number], 0).climb(budget)? else {
        return Ok(None);
    };
    let mut ladder = Ladder::new([number], rough.lower().unwrap_or(0.0) as usize);
    while let Some([ball]) = ladder.climb(budget)? {
        if ball.radius() < -2.0 {
            return Ok(Some(ball.nearest_integer()));
        }
    }
    Ok(None)
}

/// A double that has the first `bits` of a real right. It is infinite for one past 10³⁰⁸.
pub(in crate::calc::value::number) fn nearest_f64(
    number: &Value,
    bits: i32,
    budget: &mut Budget,
) -> Result<Option<f64>, Fault> {
    let estimate = Estimate::of(number);
    let (middle, error) = (estimate.middle(), estimate.error());
    if middle.is_finite() && error <= libm::ldexp(middle.abs(), -bits) {
        return Ok(Some(middle));
    }
    let zero = Value::Integer(0);
    if compare([number, &zero], Tolerance::Significant, budget)? == Some(Ordering::Equal) {
        return Ok(Some(0.0));
    }
    let mut ladder = Ladder::new([number], 0);
    while let Some([ball]) = ladder.climb(budget)? {
        if ball.has_bits(bits.into()) {
            return Ok(Some(ball.nearest_f64()));
        }
    }
    Ok(None)
}
