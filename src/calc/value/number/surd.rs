//! Sums of rational multiples of square roots, such as (1 + √5)/2. Start at [`Surd`].
//!
//! The square roots of the square-free integers are linearly independent over ℚ, so each such sum
//! has one form, and `==` is a comparison of terms. The work is paid from the budget's allowance
//! for radicals. An operation gives `None` if that has run out or the form grows too large, and
//! its caller then makes a bounded real.

use std::collections::BTreeMap;

use dashu_base::{DivRem, Gcd, SquareRoot, SquareRootRem, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::powers::by_squaring;
use super::real::Estimate;
use super::{Style, cost};
use crate::budget::{Allowance, Budget};
use crate::calc::value::{Operator, Shared, Value, Weighed};

const MOST_TERMS: usize = 32;

/// The 64-bit words that all the coefficients may have together.
const MOST_WORDS: u64 = 1024;

/// A radicand is divided by the numbers below this, in search of square factors.
const TRIAL_DIVISORS: u64 = 1 << 16;

/// Square-free radicands in rising order, each with a coefficient other than 0. The radicand of
/// the rational part is 1.
pub(super) type Terms = Vec<(u64, RBig)>;

/// A sum that is irrational.
pub(crate) struct Surd {
    pub(super) terms: Terms,
    pub(super) style: Style,
    pub(super) estimate: Estimate,
}

impl Surd {
    /// The sum as a value, which is a rational one if it can be.
    pub(super) fn value(mut terms: Terms, style: Style) -> Value {
        if let [] | [(1, _)] = terms.as_slice() {
            let rational = terms.pop().map(|(_, it)| it).unwrap_or_default();
            return Value::exact(rational, style == Style::Decimal);
        }
        let term = |(radicand, coefficient): &(u64, RBig)| {
            let root = Estimate::of(&Value::from(*radicand)).square_root();
            root.times(Estimate::of_fraction(coefficient))
        };
        let estimate = terms
            .iter()
            .map(term)
            .fold(Estimate::new(0.0, 0.0), Estimate::plus);
        Value::Surd(Shared::new(Self {
            terms,
            style,
            estimate,
        }))
    }

    pub(super) fn words(&self) -> u64 {
        words(&self.terms)
    }
}

impl Weighed for Surd {
    fn bytes(&self) -> usize {
        56 + 56 * self.terms.len() + 8 * self.words() as usize
    }
}

fn words(terms: &[(u64, RBig)]) -> u64 {
    let of_term =
        |(_, it): &(u64, RBig)| cost::words(it.numerator()) + cost::words(it.denominator());
    terms.iter().map(of_term).sum()
}

/// Pays from the allowance. A cancelled block finds out at its next ordinary charge.
fn afford(steps: u64, budget: &mut Budget) -> Option<()> {
    budget
        .afford(Allowance::Radicals, steps)
        .ok()?
        .then_some(())
}

pub(super) fn of_rational(rational: RBig) -> Terms {
    Vec::from_iter((!rational.is_zero()).then_some((1, rational)))
}

/// The square root of a positive fraction: √(p/q) = √(pq)/q.
pub(super) fn square_root(fraction: &RBig, budget: &mut Budget) -> Option<Terms> {
    let (top, top_rest) = split_square(fraction.numerator().unsigned_abs(), budget)?;
    let (bottom, bottom_rest) = split_square(fraction.denominator().clone(), budget)?;
    let coefficient = RBig::from_parts(top.into(), bottom * bottom_rest);
    Some(vec![(top_rest.checked_mul(bottom_rest)?, coefficient)])
}

/// Writes a positive integer as a²b, with b square-free.
fn split_square(mut rest: UBig, budget: &mut Budget) -> Option<(UBig, u64)> {
    let words = cost::words(&rest);
    if words > MOST_WORDS {
        return None;
    }
    let (mut root, mut radicand, mut divisor) = (UBig::ONE, 1_u64, 2_u64);
    // Once no divisor up to its cube root is left, the rest has at most two prime factors.
    let is_split = |rest: &UBig, divisor: u64| *rest < UBig::from(divisor.pow(3));
    afford(40 + cost::product(words, words), budget)?;
    while !is_split(&rest, divisor) && divisor < TRIAL_DIVISORS {
        afford(2 * words, budget)?;
        let mut is_odd_power = false;
        while &rest % divisor == 0 {
            afford(cost::sum(6 * words), budget)?;
            rest /= divisor;
            root *= if is_odd_power { divisor } else { 1 };
            is_odd_power = !is_odd_power;
        }
        radicand = radicand.checked_mul(if is_odd_power { divisor } else { 1 })?;
        divisor += 1 + divisor % 2;
    }
    let (last_root, remainder) = rest.sqrt_rem();
    if remainder.is_zero() {
        return Some((root * last_root, radicand));
    }
    let last = u64::try_from(&rest).ok()?;
    let is_square_free = is_split(&rest, divisor) || machine_prime::is_prime(last);
    Some((root, radicand.checked_mul(last).filter(|_| is_square_free)?))
}

/// `+`, `-`, `*`, or `/` by a sum other than 0.
pub(super) fn operate(
    operator: Operator,
    left: &[(u64, RBig)],
    right: &[(u64, RBig)],
    budget: &mut Budget,
) -> Option<Terms> {
    let (left_words, right_words) = (words(left), words(right));
    if left_words.max(right_words) > MOST_WORDS {
        return None;
    }
    let pairs = match operator {
        Operator::Add | Operator::Subtract => left.len() + right.len(),
        Operator::Multiply => 2 * left.len() * right.len(),
        Operator::Divide => {
            return operate(Operator::Multiply, left, &inverse(right, budget)?, budget);
        }
        _ => return None,
    };
    let each = |words: u64, terms: &[_]| words / terms.len().max(1) as u64;
    let size = each(left_words, left).max(each(right_words, right));
    afford(pairs as u64 * cost::gcd(size, size) / 2, budget)?;
    let terms = match operator {
        Operator::Add => collected(left.iter().chain(right).cloned()),
        Operator::Subtract => difference(left, right),
        _ => product(left, right)?,
    };
    (terms.len() <= MOST_TERMS && words(&terms) <= MOST_WORDS).then_some(terms)
}

/// Gives `None` if a radicand overflows.
fn product(left: &[(u64, RBig)], right: &[(u64, RBig)]) -> Option<Terms> {
    let mut terms = Vec::with_capacity(left.len() * right.len());
    for (a, first) in left {
        for (b, second) in right {
            let common = a.gcd(*b);
            let radicand = (a / common).checked_mul(b / common)?;
            terms.push((radicand, first * second * UBig::from(common)));
        }
    }
    Some(collected(terms))
}

/// Rationalises the denominator. Changing the sign of √p gives a conjugate, and the product with
/// that has no √p.
fn inverse(terms: &[(u64, RBig)], budget: &mut Budget) -> Option<Terms> {
    let (mut top, mut bottom) = (of_rational(RBig::ONE), terms.to_vec());
    while let Some(&(largest @ 2.., _)) = bottom.last() {
        // Every radicand is a multiple of this or prime to it, so it serves as p without factoring.
        let shared = |factor: u64, (radicand, _): &(u64, _)| match factor.gcd(*radicand) {
            1 => factor,
            common => common,
        };
        let factor = bottom.iter().fold(largest, shared);
        let flipped = |(radicand, it): &(u64, RBig)| match radicand % factor {
            0 => (*radicand, -it),
            _ => (*radicand, it.clone()),
        };
        let conjugate: Terms = bottom.iter().map(flipped).collect();
        top = operate(Operator::Multiply, &top, &conjugate, budget)?;
        bottom = operate(Operator::Multiply, &bottom, &conjugate, budget)?;
    }
    let reciprocal = of_rational(RBig::ONE / &bottom.first()?.1);
    operate(Operator::Multiply, &top, &reciprocal, budget)
}

pub(super) fn power(base: &[(u64, RBig)], exponent: i64, budget: &mut Budget) -> Option<Terms> {
    let base = if exponent < 0 {
        inverse(base, budget)?
    } else {
        base.to_vec()
    };
    by_squaring(base, exponent.unsigned_abs(), |a, b| {
        operate(Operator::Multiply, a, b, budget)
    })
}

/// What [`floor`] costs, unless the sum is remarkably near an integer.
pub(super) fn floor_steps(terms: &[(u64, RBig)]) -> u64 {
    let words = words(terms);
    8 * cost::product(words, words) + 100 * terms.len() as u64
}

/// [`floor`], if the allowance covers it.
pub(super) fn affordable_floor(terms: &[(u64, RBig)], budget: &mut Budget) -> Option<IBig> {
    afford(floor_steps(terms), budget).map(|()| floor(terms))
}

/// The floor of a sum, from integer square roots with ever more bits after the point. An
/// irrational number is at some distance from every integer, so this ends.
pub(super) fn floor(terms: &[(u64, RBig)]) -> IBig {
    match terms {
        [] => return IBig::ZERO,
        [(1, rational)] => return rational.floor(),
        _ => {}
    }
    let mut bits = 32;
    loop {
        let scaled = |(radicand, it): &(u64, RBig)| {
            let square = (it.numerator().sqr() * *radicand) << (2 * bits);
            it.sign() * square.sqrt().div_rem(it.denominator()).0
        };
        let sum: IBig = terms.iter().map(scaled).sum();
        let [low, high] = [&sum - terms.len(), &sum + terms.len()].map(|end| end >> bits);
        if low == high {
            return low;
        }
        bits *= 2;
    }
}

/// `left − right`, of any size and unpaid.
pub(super) fn difference(left: &[(u64, RBig)], right: &[(u64, RBig)]) -> Terms {
    let negated = right.iter().map(|(radicand, it)| (*radicand, -it));
    collected(left.iter().cloned().chain(negated))
}

/// Adds up the terms of each radicand, and drops those that cancel.
fn collected(terms: impl IntoIterator<Item = (u64, RBig)>) -> Terms {
    let mut sum = BTreeMap::<u64, RBig>::new();
    for (radicand, coefficient) in terms {
        *sum.entry(radicand).or_default() += coefficient;
    }
    sum.into_iter().filter(|(_, it)| !it.is_zero()).collect()
}
