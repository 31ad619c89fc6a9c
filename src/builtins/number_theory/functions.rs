//! Functions of an integer's prime factors, and the Fibonacci numbers.

use dashu_base::{BitTest, DivRem, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::budget::Budget;
use crate::budget::limits::DIGITS;
use crate::builtins::arguments::Positive;
use crate::builtins::factorisation::prime_powers;
use crate::builtins::notation::{applied, only, unpack};
use crate::calc::{
    CallNotation, Error, Machine, Operator, Outcome, Topic, Value, checked_integer, cost,
};
use crate::diagnostic::{Cause, Fault, fault};
use crate::exhibit::Notation;

/// The logarithm of the golden ratio to base 10, rounded down.
const DIGITS_PER_FIBONACCI_NUMBER: f64 = 0.208_987;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("moebius(n)", moebius)
        .about("Möbius's μ: 0 if a square above 1 divides `n`, and otherwise 1 or −1 as `n` has an even or an odd number of prime factors.")
        .example("[moebius(n) for n in 1..6]", "[1, -1, -1, 0, -1, 1]")
        .written(CallNotation::Formula(|arguments| {
            Some(applied(Notation::name("μ"), only(arguments)?))
        }));
    topic
        .function("sigma(n, k=1)", sigma)
        .about("The sum of the `k`-th powers of the divisors of `n`. With `k=0` it counts them.")
        .example("[sigma(28), sigma(28, 0)]", "[56, 6]")
        .written(CallNotation::Formula(|arguments| match arguments {
            [n] => Some(applied(Notation::name("σ"), n.clone())),
            [n, k] => Some(applied(Notation::name("σ").subscript(k.clone()), n.clone())),
            _ => None,
        }));
    topic
        .function("valuation(n, p)", valuation)
        .about("How many times `p` divides `n`. For a fraction, the times that it divides the denominator are taken away.")
        .example("[valuation(factorial(100), 5), valuation(3/8, 2)]", "[24, -3]")
        .written(CallNotation::Formula(|arguments| {
            let [n, p] = unpack(arguments)?;
            Some(applied(Notation::name("v").subscript(p), n))
        }));
    topic
        .function("fibonacci(n)", fibonacci)
        .about("The Fibonacci number Fₙ, where F₀ = 0, F₁ = 1 and each is the sum of the two before it. `n` may be negative.")
        .example("[fibonacci(n) for n in 0..7]", "[0, 1, 1, 2, 3, 5, 8, 13]")
        .written(CallNotation::Formula(|arguments| {
            Some(Notation::name("F").subscript(only(arguments)?))
        }));
}

fn moebius(machine: &mut Machine, Positive(n): Positive) -> Outcome<i64> {
    let of_power = |(_, exponent): &(UBig, usize)| if *exponent == 1 { -1 } else { 0 };
    Ok(prime_powers(machine, &n)?.iter().map(of_power).product())
}

/// The product, over the prime powers pᵉ in `n`, of 1 + pᵏ + … + pᵉᵏ.
fn sigma(machine: &mut Machine, Positive(n): Positive, k: IBig) -> Outcome {
    let (mut product, k, one) = (Value::Integer(1), k.into(), Value::Integer(1));
    for (prime, exponent) in prime_powers(machine, &n)? {
        let budget = &mut machine.budget;
        let ratio = Operator::Power.apply(prime.into(), &k, budget)?;
        let mut sum = one.clone();
        for _ in 0..exponent {
            budget.spend(4)?;
            sum = Operator::Multiply.apply(sum, &ratio, budget)?;
            sum = Operator::Add.apply(sum, &one, budget)?;
        }
        product = Operator::Multiply.apply(product, &sum, budget)?;
    }
    Ok(product)
}

fn valuation(machine: &mut Machine, n: RBig, p: UBig) -> Outcome<i64> {
    if p <= UBig::ONE {
        let fault = fault!("there is no valuation at {p}").hint("`p` is at least 2");
        return Err(Error::in_argument("p", fault));
    }
    if n.is_zero() {
        let fault = fault!("0 has no valuation, since every power divides it");
        return Err(Error::in_argument("n", fault.because(Cause::Undefined)));
    }
    let (top, bottom) = n.into_parts();
    let (above, _) = remove(top.unsigned_abs(), &p, &mut machine.budget)?;
    let (below, _) = remove(bottom, &p, &mut machine.budget)?;
    Ok(above - below)
}

/// How often `p` divides a positive number, and what is left. Once one `p` is out, the rest go
/// two at a time, so the recursion is shallow.
fn remove(number: UBig, p: &UBig, budget: &mut Budget) -> Result<(i64, UBig), Fault> {
    let divide = |number: &UBig, budget: &mut Budget| {
        budget.spend(cost::quotient(cost::words(number), cost::words(p)))?;
        let (quotient, remainder) = number.div_rem(p);
        Ok::<_, Fault>(remainder.is_zero().then_some(quotient))
    };
    let Some(rest) = divide(&number, budget)? else {
        return Ok((0, number));
    };
    budget.spend(cost::product(cost::words(p), cost::words(p)))?;
    let (pairs, rest) = remove(rest, &p.sqr(), budget)?;
    Ok(match divide(&rest, budget)? {
        Some(less) => (2 * pairs + 2, less),
        None => (2 * pairs + 1, rest),
    })
}

/// By doubling: F₂ₖ = Fₖ(2Fₖ₊₁ − Fₖ), and F₂ₖ₊₁ = Fₖ² + Fₖ₊₁².
fn fibonacci(machine: &mut Machine, n: IBig) -> Outcome {
    let index = (&n).unsigned_abs();
    DIGITS.check((index.to_f64().value() * DIGITS_PER_FIBONACCI_NUMBER) as usize)?;
    let (mut this, mut next) = (IBig::ZERO, IBig::ONE);
    for bit in (0..index.bit_len()).rev() {
        let words = cost::words(&next);
        machine.budget.spend(3 * cost::product(words, words))?;
        let even = &this * (&next * 2 - &this);
        let odd = IBig::from(this.sqr() + next.sqr());
        (this, next) = match index.bit(bit) {
            true => (odd.clone(), even + odd),
            false => (even, odd),
        };
    }
    let is_negative = n < IBig::ZERO && !index.bit(0);
    Ok(checked_integer(if is_negative { -this } else { this })?)
}
