//! The standard modulus of each finite field. Start at [`conway_polynomial`].

use dashu_int::UBig;

use super::orders::Period;
use super::{Element, Polynomial, PrimePower, Ring};
use crate::budget::Budget;
use crate::diagnostic::{Fault, fault};
use crate::maths::primes::factor;

/// Up to 2 to this power, the plain search below tries at most 62,293 candidates.
const LARGEST_SEARCH_BITS: usize = 24;

/// The Conway polynomial of degree n over GF(p).
///
/// Written xⁿ − a₁xⁿ⁻¹ + a₂xⁿ⁻² − …, it has the first word a₁…aₙ that makes it primitive and makes
/// x^((pⁿ−1)/(p^d−1)) a root of the Conway polynomial of degree d, for each d that divides n.
pub(crate) fn conway_polynomial(
    order: &PrimePower,
    budget: &mut Budget,
) -> Result<Polynomial, Fault> {
    let (prime, degree) = (order.prime(), order.exponent());
    if degree > 1 && order.size() > UBig::ONE << LARGEST_SEARCH_BITS {
        return Err(fault!(
            "the Conway polynomial for {prime}^{degree} elements is out of reach: the search stops \
             at 2^{LARGEST_SEARCH_BITS} elements"
        )
        .hint(format!(
            "give any irreducible modulus of degree {degree}, as in `GF({prime}^{degree}, \
             modulus=f)` for an `f` in `x = polygen(GF({prime}))`"
        )));
    }
    let field = Ring::prime_field(prime);
    let primitive_root = field.primitive_element(budget)?;
    search(&field, &primitive_root, degree, budget)
}

/// The condition for d = 1 says that aₙ, the norm of x, is the least primitive root.
fn search(
    field: &Ring,
    primitive_root: &Element,
    degree: usize,
    budget: &mut Budget,
) -> Result<Polynomial, Fault> {
    let prime = field.characteristic();
    budget.spend(500)?;
    let period = Period::of_field(prime, degree, budget)?;
    // Agreement with the largest subfields implies agreement with theirs.
    let mut conditions = Vec::new();
    for (index, _) in factor(&degree.into(), budget)?.factors {
        let smaller = degree / usize::try_from(index).unwrap_or(degree);
        let exponent = (prime.pow(degree) - 1u8) / (prime.pow(smaller) - 1u8);
        conditions.push((exponent, search(field, primitive_root, smaller, budget)?));
    }
    let mut word = UBig::ZERO;
    loop {
        let candidate = candidate(field, &word, primitive_root, degree, budget)?;
        let ring = Ring::remainders(candidate.clone(), "", false, budget)?;
        let x = ring.generator(budget)?;
        // Only a field has a unit of order pⁿ − 1, so irreducibility needs no test of its own.
        if agrees(&ring, &x, &conditions, budget)? && period.is_order_of(&x, &ring, budget)? {
            return Ok(candidate);
        }
        word += 1u8;
    }
}

/// The polynomial in which a₁…aₙ₋₁ are the digits of `word`, and aₙ is `last`.
fn candidate(
    field: &Ring,
    word: &UBig,
    last: &Element,
    degree: usize,
    budget: &mut Budget,
) -> Result<Polynomial, Fault> {
    let mut coefficients = vec![last.clone()];
    coefficients.extend_from_slice(Polynomial::from_index(field, word, budget)?.coefficients());
    coefficients.resize(degree, field.zero());
    for coefficient in coefficients.iter_mut().rev().step_by(2) {
        *coefficient = field.negate(coefficient, budget)?;
    }
    coefficients.push(field.one());
    Ok(Polynomial::new(field, coefficients))
}

/// Whether each power of `x` is a root of the polynomial beside its exponent.
fn agrees(
    ring: &Ring,
    x: &Element,
    conditions: &[(UBig, Polynomial)],
    budget: &mut Budget,
) -> Result<bool, Fault> {
    for (exponent, smaller) in conditions {
        // A constant has the same index in the quotient as in the prime field.
        let smaller = Polynomial::new(ring, smaller.coefficients().to_vec());
        let norm = ring.power(x, exponent, budget)?;
        if !smaller.evaluate(&norm, budget)?.is_zero() {
            return Ok(false);
        }
    }
    Ok(true)
}
