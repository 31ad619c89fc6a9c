//! Testing, factoring and listing primes.

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::working;
use crate::budget::Caveat;
use crate::builtins::algebra::NamedPolynomial;
use crate::builtins::factorisation::{factor_polynomial, prime_powers, product, rely_on};
use crate::builtins::polynomials::factoring_steps;
use crate::calc::{Error, FromValue, Machine, Outcome, Topic, Value};
use crate::diagnostic::fault;
use crate::exhibit::Step;
use crate::maths::primes;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("is_prime(n)", is_prime)
        .about(
            "Whether `n` is prime. The answer is certain below 3.3 × 10²⁴. Beyond that, `true` means that `n` \
             passes the Baillie–PSW test, and the page says that the prime is probable.",
        )
        .example("[is_prime(n) for n in [1, 2, 1729, 2^61 - 1]]", "[false, true, false, true]")
        .explained_by(working::primality);
    topic
        .function("factor(n)", factor)
        .about(
            "The pairs `(factor, exponent)` of an integer in rising order, shown as a product. A negative \
             number starts with `(-1, 1)`. The default budget finds factors of up to about 20 digits, and one \
             more of any size. A polynomial over a finite field has monic factors, after its leading \
             coefficient if that is not 1. One over ℚ has factors with integer coefficients, after a constant.",
        )
        .example("factor(360)", "2^3 · 3^2 · 5")
        .example("[p for p, e in factor(2^64 + 1)]", "[274177, 67280421310721]")
        .explained_by(factor_working);
    topic
        .function("next_prime(n)", next_prime)
        .about("The least prime greater than `n`.")
        .example("next_prime(113)", "127");
    topic
        .function("primes(a, b)", primes_between)
        .about("The primes from `a` to `b`, both included, in rising order.")
        .example("primes(11, 29)", "[11, 13, 17, 19, 23, 29]");
    topic
        .function("prime_tuples(offsets, below)", prime_tuples)
        .about(
            "Each `n`, in rising order, for which every `n + offset` is a prime less than `below`.",
        )
        .example("prime_tuples([0, 2, 6, 8], 200)", "[5, 11, 101, 191]");
}

/// The number, or 0 if it is negative. No prime is negative, so that changes no answer.
pub(super) fn clamped(number: &IBig) -> &UBig {
    static ZERO: UBig = UBig::ZERO;
    number.as_ubig().unwrap_or(&ZERO)
}

fn is_prime(machine: &mut Machine, n: IBig) -> Outcome<bool> {
    let verdict = primes::primality(clamped(&n), &mut machine.budget)?;
    if verdict.is_prime() {
        rely_on(machine, clamped(&n));
    }
    Ok(verdict.is_prime())
}

/// What `factor` takes.
enum Factorable {
    Integer(IBig),
    Polynomial(NamedPolynomial),
}

impl FromValue for Factorable {
    fn kind() -> String {
        "an integer or a polynomial in one variable".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        if value.as_polynomial().is_some() {
            return NamedPolynomial::from_value(value, machine).map(Self::Polynomial);
        }
        let integer = value.as_integer().ok_or_else(|| Self::mismatch(&value))?;
        Ok(Self::Integer(integer.into_owned()))
    }
}

fn factor(machine: &mut Machine, n: Factorable) -> Outcome {
    match n {
        Factorable::Integer(n) => {
            let sign = (n < IBig::ZERO).then_some((Value::Integer(-1), 1));
            let powers = prime_powers(machine, &n.unsigned_abs())?.into_iter();
            let powers = powers.map(|(prime, exponent)| (prime.into(), exponent));
            Ok(product(sign.into_iter().chain(powers).collect()))
        }
        Factorable::Polynomial(f) => Ok(factor_polynomial(&f, &mut machine.budget)?),
    }
}

fn factor_working(machine: &mut Machine, n: Factorable) -> Outcome<Vec<Step>> {
    match n {
        Factorable::Integer(n) => working::factoring(machine, &n),
        Factorable::Polynomial(f) => Ok(factoring_steps(&f, &mut machine.budget)?),
    }
}

fn next_prime(machine: &mut Machine, n: IBig) -> Outcome<UBig> {
    let prime = primes::next_prime(clamped(&n), &mut machine.budget)?;
    rely_on(machine, &prime);
    Ok(prime)
}

fn primes_between(machine: &mut Machine, a: IBig, b: IBig) -> Outcome<Vec<UBig>> {
    let found = primes::primes_between(clamped(&a), clamped(&b), &mut machine.budget)?;
    for prime in found.iter().rev().take(Caveat::MOST_PRIMES + 1) {
        rely_on(machine, prime);
    }
    Ok(found)
}

fn prime_tuples(machine: &mut Machine, offsets: Vec<i64>, below: u64) -> Outcome {
    let Some(&least) = offsets.iter().min() else {
        let fault =
            fault!("a tuple needs at least one offset").hint("twin primes have the offsets [0, 2]");
        return Err(Error::in_argument("offsets", fault));
    };
    machine.budget.spend_each(offsets.len(), 10)?;
    let distances: Vec<_> = offsets
        .iter()
        .map(|offset| offset.abs_diff(least))
        .collect();
    let firsts = primes::prime_tuples(&distances, 0..below, &mut machine.budget)?;
    machine.budget.allocate(firsts.len() * Value::BYTES)?;
    Ok(Value::list(
        firsts.into_iter().map(|first| IBig::from(first) - least),
    ))
}
