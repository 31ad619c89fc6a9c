//! Polynomials over GF(2) as the bits of a number: a sum is XOR, and a product by x is a shift.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::{Element, Polynomial, Ring};
use crate::budget::Budget;
use crate::diagnostic::Fault;
use crate::maths::natural::linear_steps;

/// The coefficients as bits, if the polynomial is over a ring of two elements.
pub(super) fn bits_of(polynomial: &Polynomial, budget: &mut Budget) -> Result<Option<UBig>, Fault> {
    if polynomial.ring().size() != Some(&UBig::from(2u8)) {
        return Ok(None);
    }
    budget.spend(polynomial.coefficients().len() as u64)?;
    let mut bits = UBig::ZERO;
    for (degree, coefficient) in polynomial.coefficients().iter().enumerate().rev() {
        if !coefficient.is_zero() {
            bits.set_bit(degree);
        }
    }
    Ok(Some(bits))
}

pub(super) fn bits_of_both(
    a: &Polynomial,
    b: &Polynomial,
    budget: &mut Budget,
) -> Result<Option<(UBig, UBig)>, Fault> {
    Ok(bits_of(a, budget)?.zip(bits_of(b, budget)?))
}

/// Undoes [`bits_of`].
pub(super) fn polynomial_of(
    bits: &UBig,
    ring: &Ring,
    budget: &mut Budget,
) -> Result<Polynomial, Fault> {
    budget.spend_each(bits.bit_len(), 2)?;
    let coefficient = |degree| Element::from(usize::from(bits.bit(degree)));
    let coefficients = (0..bits.bit_len()).map(coefficient);
    Ok(Polynomial::new(ring, coefficients.collect()))
}

pub(super) fn multiply(a: &UBig, b: &UBig, budget: &mut Budget) -> Result<UBig, Fault> {
    let mut product = UBig::ZERO;
    for shift in (0..a.bit_len()).filter(|&shift| a.bit(shift)) {
        let shifted = b << shift;
        budget.spend(2 * linear_steps(&shifted))?;
        product ^= shifted;
    }
    Ok(product)
}

/// The quotient and the remainder. The divisor is not zero.
pub(super) fn divide(
    dividend: &UBig,
    divisor: &UBig,
    budget: &mut Budget,
) -> Result<(UBig, UBig), Fault> {
    let (mut quotient, mut remainder) = (UBig::ZERO, dividend.clone());
    while let Some(shift) = remainder.bit_len().checked_sub(divisor.bit_len()) {
        budget.spend(2 * linear_steps(&remainder))?;
        quotient.set_bit(shift);
        remainder ^= divisor << shift;
    }
    Ok((quotient, remainder))
}

pub(super) fn gcd(mut a: UBig, mut b: UBig, budget: &mut Budget) -> Result<UBig, Fault> {
    while !b.is_zero() {
        let (_, remainder) = divide(&a, &b, budget)?;
        (a, b) = (b, remainder);
    }
    Ok(a)
}

/// The product of two remainders modulo `modulus`.
pub(super) fn multiply_modulo(
    a: &UBig,
    b: &UBig,
    modulus: &UBig,
    budget: &mut Budget,
) -> Result<UBig, Fault> {
    let (Ok(a), Ok(b), Ok(word)) = (u64::try_from(a), u64::try_from(b), u64::try_from(modulus))
    else {
        return Ok(divide(&multiply(a, b, budget)?, modulus, budget)?.1);
    };
    let degree = word.ilog2();
    budget.spend(4 + u64::from(degree) / 2)?;
    let mut product = 0;
    for bit in (0..degree).rev() {
        product <<= 1;
        product ^= ((product >> degree) * word) ^ ((a >> bit & 1) * b);
    }
    Ok(product.into())
}
