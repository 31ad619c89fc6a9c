//! Factors polynomials over ℚ, by Zassenhaus's method. Start at [`factor`].
//!
//! Modulo a prime, each factor falls into parts, which are easy to find. `lifting` then seeks the
//! sets of parts that belong together. That search is exponential in the number of parts, so a few
//! primes are tried if there are many.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::integers::IntPolynomial;
use super::lifting::combine;
use crate::budget::Budget;
use crate::diagnostic::Fault;
use crate::maths::fields::{Polynomial, Ring};
use crate::maths::primes::next_prime;

/// Searching the sets of this many parts is quicker than factoring modulo another prime.
const FEW_PARTS: usize = 18;

const MOST_PRIMES: usize = 12;

/// A polynomial's factors, and how they were found.
pub(crate) struct Factorisation {
    /// The fraction that multiplies them.
    pub content: RBig,
    /// With their exponents: x, and then the others in rising order. Each has integer coefficients
    /// with no common factor, and a positive leading one.
    pub factors: Vec<(Polynomial, usize)>,
    /// The product of the factors other than x, each taken once.
    pub distinct: Polynomial,
    /// The monic factors of that modulo a prime.
    pub parts: Vec<Polynomial>,
}

pub(crate) fn factor(f: &Polynomial, budget: &mut Budget) -> Result<Factorisation, Fault> {
    factor_up_to(f, usize::MAX, budget)
}

pub(crate) fn is_irreducible(f: &Polynomial, budget: &mut Budget) -> Result<bool, Fault> {
    Ok(!f.is_constant() && matches!(factor(f, budget)?.factors[..], [(_, 1)]))
}

/// The distinct factors of degree 1 and 2, and factors of higher degree that may be reducible.
/// This takes no exponential search.
pub(crate) fn low_factors(f: &Polynomial, budget: &mut Budget) -> Result<Vec<Polynomial>, Fault> {
    let factors = factor_up_to(f, 2, budget)?.factors;
    Ok(factors.into_iter().map(|(factor, _)| factor).collect())
}

fn factor_up_to(
    f: &Polynomial,
    most_parts: usize,
    budget: &mut Budget,
) -> Result<Factorisation, Fault> {
    let (zeros, _) = f
        .terms()
        .next()
        .ok_or_else(Polynomial::zero_has_no_factors)?;
    let (content, whole) = IntPolynomial::split(f, budget)?;
    let whole = IntPolynomial::new(whole.coefficients()[zeros..].to_vec());
    let mut factors = Vec::from_iter((zeros > 0).then(|| (Polynomial::variable(f.ring()), zeros)));
    let (mut distinct, mut parts) = (whole.clone(), Vec::new());
    if whole.degree() > 0 {
        // A factor divides the derivative once less than it divides the polynomial.
        let (_, slope) = whole.derivative().primitive(budget)?;
        let mut repeated;
        [repeated, distinct, _] = whole.gcd(&slope, budget)?;
        parts = fewest_parts(&distinct, budget)?;
        for factor in combine(&distinct, &parts, most_parts, budget)? {
            let mut exponent = 1;
            while let Some(quotient) = repeated.divide(&factor, budget)? {
                (repeated, exponent) = (quotient, exponent + 1);
            }
            factors.push((factor.over(f.ring(), budget)?, exponent));
        }
    }
    factors[usize::from(zeros > 0)..].sort();
    Ok(Factorisation {
        content,
        factors,
        distinct: distinct.over(f.ring(), budget)?,
        parts,
    })
}

/// The monic factors of `f` modulo a prime that keeps its degree and repeats none of them.
fn fewest_parts(f: &IntPolynomial, budget: &mut Budget) -> Result<Vec<Polynomial>, Fault> {
    let (mut prime, mut found) = (UBig::ONE, Vec::<Vec<Polynomial>>::new());
    while found.len() < MOST_PRIMES && found.last().is_none_or(|it| it.len() > FEW_PARTS) {
        prime = next_prime(&prime, budget)?;
        let image = f.over(&Ring::prime_field(&prime), budget)?;
        if f.leading() % prime.as_ibig() == IBig::ZERO
            || !image.gcd(&image.derivative(budget)?, budget)?.is_constant()
        {
            continue;
        }
        let parts = image.monic(budget)?.factor(|_, _| Ok(()), budget)?;
        found.push(parts.into_iter().map(|(part, _)| part).collect());
    }
    Ok(found.into_iter().min_by_key(Vec::len).unwrap_or_default())
}
