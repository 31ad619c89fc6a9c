//! What several topics need from factoring: the factors of an integer or a polynomial, their
//! product as a value, and the note on the page that a prime is only probable.

use dashu_int::UBig;

use super::algebra::NamedPolynomial;
use super::notation::quoted;
use crate::budget::{Budget, Caveat};
use crate::calc::{Error, Machine, Outcome, Value};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Exhibit, Notation, Tightness};
use crate::maths::fields::{Polynomial, Ring};
use crate::maths::polynomials;
use crate::maths::primes::{self, Primality};

/// The page names a longer probable prime by its first and last digits.
const MOST_DIGITS_NAMED: usize = 44;

/// The factors of a builtin's argument `n`, each with its exponent.
pub(super) fn prime_powers(machine: &mut Machine, n: &UBig) -> Outcome<Vec<(UBig, usize)>> {
    let found =
        primes::factor(n, &mut machine.budget).map_err(|fault| Error::in_argument("n", fault))?;
    for (prime, _) in &found.factors {
        rely_on(machine, prime);
    }
    Ok(found.factors)
}

/// Pairs `(factor, exponent)`, shown as their product.
pub(super) fn product(powers: Vec<(Value, usize)>) -> Value {
    let pairs = powers.iter().cloned().map(Value::from).collect();
    Value::drawn_list(pairs, move |_, budget| {
        let written = |(base, exponent): &(Value, usize)| Ok((base.notation(budget)?, *exponent));
        let powers: Result<_, Fault> = powers.iter().map(written).collect();
        Ok(Exhibit::Formula(product_formula(powers?)))
    })
}

/// `2³ · 3 · 5`, or `1` for no factors.
pub(super) fn product_formula(powers: Vec<(Notation, usize)>) -> Notation {
    let is_alone = powers.len() == 1;
    if powers.is_empty() {
        return Notation::number(1);
    }
    let written = |(base, exponent): (Notation, usize)| match exponent {
        1 if is_alone => base,
        1 => base.at_least(Tightness::Signed),
        _ => base.raised(exponent.into()),
    };
    Notation::joined(powers.into_iter().map(written), &Notation::Operator('·'))
}

/// Records that a result depends on this prime, so that the page says if it is only probable.
pub(super) fn rely_on(machine: &mut Machine, prime: &UBig) {
    let caveats = &mut machine.budget.caveats;
    let has_room = !caveats.contains(&Caveat::OtherProbablePrimes);
    if has_room && Primality::of_prime(prime) == Primality::Probable {
        let mut digits = prime.to_string();
        if digits.len() > MOST_DIGITS_NAMED {
            let kept = MOST_DIGITS_NAMED / 4;
            digits.replace_range(kept..digits.len() - kept, "…");
        }
        caveats.add(Caveat::ProbablePrime(digits));
    }
}

/// Fails unless polynomials over this ring can be factored.
pub(super) fn require_factoring(ring: &Ring) -> Result<(), Fault> {
    if ring.is_finite_field() || ring.is_rationals() {
        return Ok(());
    }
    let ring = quoted(ring);
    Err(fault!("polynomials over {ring} cannot be factored")
        .hint("those over `QQ` can, and those over a finite field such as `GF(7)`"))
}

/// Pairs of a factor and its exponent, shown as their product.
pub(super) fn factor_polynomial(f: &NamedPolynomial, budget: &mut Budget) -> Result<Value, Fault> {
    let ring = f.polynomial.ring();
    require_factoring(ring)?;
    if ring.is_finite_field() {
        let factors = f.polynomial.factor(|_, _| Ok(()), budget)?;
        return Ok(polynomial_product(f, &factors));
    }
    let mut found = polynomials::factor(&f.polynomial, budget)?;
    if !found.content.is_one() {
        let constant = Polynomial::constant(ring, found.content.into());
        found.factors.insert(0, (constant, 1));
    }
    Ok(polynomial_product(f, &found.factors))
}

/// The [`product`] of polynomials in the variable of `f`.
pub(super) fn polynomial_product(f: &NamedPolynomial, factors: &[(Polynomial, usize)]) -> Value {
    let pairs = factors
        .iter()
        .map(|(factor, exponent)| (f.with(factor.clone()), *exponent));
    product(pairs.collect())
}
