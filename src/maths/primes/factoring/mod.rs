//! Splits a number into primes. Start at [`factor`].

mod curves;
mod rho;

use std::collections::BTreeMap;

use dashu_base::BitTest;
use dashu_int::UBig;

use super::primality::{division_steps, primality};
use super::probable::product_steps;
use super::small::{TABLE_END, primes_below};
use crate::budget::Budget;
use crate::diagnostic::{Fault, fault};

/// A number as a product of primes, and how they were found.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Factorisation {
    /// Each prime with its exponent, in rising order. A large one is only probable.
    pub factors: Vec<(UBig, usize)>,
    pub splits: Vec<Split>,
}

/// What a [`Split`] counts as, apart from its digits.
const SPLIT_BYTES: usize = 64;

/// One step of the work: `divisor^exponent · rest`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Split {
    pub method: Method,
    pub divisor: UBig,
    pub exponent: usize,
    pub rest: UBig,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    TrialDivision,
    PerfectPower,
    Rho { rounds: u64 },
    EllipticCurves { curves: u64 },
}

/// Fails for 0. The factorisation of 1 is empty.
pub(crate) fn factor(number: &UBig, budget: &mut Budget) -> Result<Factorisation, Fault> {
    if number.is_zero() {
        return Err(fault!(
            "0 has no factorisation, since every prime divides it"
        ));
    }
    let mut splits = Vec::new();
    let mut exponents = BTreeMap::new();
    let rest = divide_by_small_primes(number.clone(), &mut splits, budget)?;
    for split in &splits {
        exponents.insert(split.divisor.clone(), split.exponent);
    }

    let mut pending = vec![(rest, 1)];
    while let Some((part, times)) = pending.pop() {
        if part.is_one() {
            continue;
        }
        if primality(&part, budget)?.is_prime() {
            *exponents.entry(part).or_default() += times;
            continue;
        }
        let (divisor, method) = proper_divisor(&part, budget)?;
        let split = divide_out(part, divisor, method, budget)?;
        pending.push((split.rest.clone(), times));
        pending.push((split.divisor.clone(), times * split.exponent));
        splits.push(split);
    }
    let factors = exponents.into_iter().collect();
    Ok(Factorisation { factors, splits })
}

/// Returns what is left: 1, a prime, or a number with no factor below 1024.
fn divide_by_small_primes(
    mut rest: UBig,
    splits: &mut Vec<Split>,
    budget: &mut Budget,
) -> Result<UBig, Fault> {
    // For a long number the other methods cost far more than a division, so it divides further.
    let end = if rest.bit_len() <= 128 {
        1024
    } else {
        TABLE_END
    };
    for &prime in primes_below(end) {
        if rest < UBig::from(prime * prime) {
            break;
        }
        budget.spend(division_steps(rest.bit_len()))?;
        if &rest % prime == 0 {
            let split = divide_out(rest, prime.into(), Method::TrialDivision, budget)?;
            rest = split.rest.clone();
            splits.push(split);
        }
    }
    Ok(rest)
}

/// Takes every copy of `divisor` out of its multiple.
fn divide_out(
    mut rest: UBig,
    divisor: UBig,
    method: Method,
    budget: &mut Budget,
) -> Result<Split, Fault> {
    let bits = rest.bit_len();
    budget.allocate(SPLIT_BYTES + bits / 4)?;
    let exponent = rest.remove(&divisor).unwrap_or(0);
    budget.spend(20 + product_steps(bits - rest.bit_len()))?;
    Ok(Split {
        method,
        divisor,
        exponent,
        rest,
    })
}

/// For a composite with no small factor.
fn proper_divisor(number: &UBig, budget: &mut Budget) -> Result<(UBig, Method), Fault> {
    if let Some(root) = exact_root(number, budget)? {
        return Ok((root, Method::PerfectPower));
    }
    if let Some((divisor, rounds)) = rho::divisor(number, budget)? {
        return Ok((divisor, Method::Rho { rounds }));
    }
    let (divisor, curves) = curves::divisor(number, budget)?;
    Ok((divisor, Method::EllipticCurves { curves }))
}

/// The other methods would take as long over p² as over pq, while a root is quick.
fn exact_root(number: &UBig, budget: &mut Budget) -> Result<Option<UBig>, Fault> {
    let bits = number.bit_len();
    // Trial division has left no root shorter than ten bits.
    for &exponent in primes_below(bits as u32 / 10 + 1) {
        budget.spend(20 * product_steps(bits))?;
        let root = number.nth_root(exponent as usize);
        if root.pow(exponent as usize) == *number {
            return Ok(Some(root));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Cause;

    fn factors(number: UBig) -> String {
        let found = factor(&number, &mut Budget::default()).unwrap().factors;
        let powers: Vec<_> = found.iter().map(|(p, e)| format!("{p}^{e}")).collect();
        powers.join(" ")
    }

    #[test]
    fn factors_are_rising_primes_that_multiply_back() {
        let rough = (1031..1400u64).flat_map(|a| [a * 1033, a * a * 1039, a * 1_000_003]);
        for number in (1..3000).chain(rough).chain(u64::MAX - 20..=u64::MAX) {
            let found = factor(&number.into(), &mut Budget::default()).unwrap();
            let narrow = |(p, e): &(UBig, usize)| (u64::try_from(p).unwrap(), *e as u32);
            let found = Vec::from_iter(found.factors.iter().map(narrow));
            assert!(found.is_sorted_by(|a, b| a.0 < b.0));
            assert!(found.iter().all(|&(p, _)| machine_prime::is_prime(p)));
            let product: u64 = found.iter().map(|&(p, e)| p.pow(e)).product();
            assert_eq!(product, number);
        }
    }

    #[test]
    fn the_factors_that_landry_and_cole_found() {
        assert_eq!(
            factors((UBig::ONE << 64) + 1u8),
            "274177^1 67280421310721^1"
        );
        assert_eq!(
            factors((UBig::ONE << 67) - 1u8),
            "193707721^1 761838257287^1"
        );
    }

    #[test]
    fn the_factors_that_morrison_and_brillhart_found() {
        let expected = "59649589127497217^1 5704689200685129054721^1";
        assert_eq!(factors((UBig::ONE << 128) + 1u8), expected);
    }

    #[test]
    fn a_power_of_a_large_prime_is_quick() {
        let prime = (UBig::ONE << 89) - 1u8;
        assert_eq!(factors(prime.pow(6) * 12u8), format!("2^2 3^1 {prime}^6"));
    }

    #[test]
    fn a_hard_number_uses_up_the_budget() {
        let hard = ((UBig::ONE << 107) - 1u8) * ((UBig::ONE << 127) - 1u8);
        let fault = factor(&hard, &mut Budget::new(1_000_000, Default::default())).unwrap_err();
        assert_eq!(fault.cause(), Cause::Limit);
    }
}
