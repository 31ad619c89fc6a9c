//! Divisors, digits, powers and inverses of natural numbers, and what their arithmetic costs.

use dashu_base::{BitTest, DivRem};
use dashu_int::UBig;

use crate::budget::{Budget, limits};
use crate::diagnostic::Fault;

/// The steps of an operation that reads a number once, such as a sum or a shift.
pub(crate) fn linear_steps(number: &UBig) -> u64 {
    match number.bit_len() as u64 {
        0..=128 => 3,
        bits => 14 + bits / 256,
    }
}

/// The steps of a schoolbook product or division.
pub(crate) fn quadratic_steps(a: &UBig, b: &UBig) -> u64 {
    linear_steps(a) + linear_steps(b) + (a.bit_len() as u64 / 64) * (b.bit_len() as u64 / 64) / 4
}

/// In rising order, the divisors of the number that has these primes with these exponents.
pub(crate) fn divisors(factors: &[(UBig, usize)], budget: &mut Budget) -> Result<Vec<UBig>, Fault> {
    let (mut count, mut bits) = (1_usize, 0);
    for (prime, exponent) in factors {
        count = count.saturating_mul(exponent + 1);
        bits += prime.bit_len() * exponent;
    }
    limits::ITEMS.check(count)?;
    budget.spend_each(count, 60 + bits as u64 / 64)?;
    budget.allocate(count.saturating_mul(40 + bits / 12))?;
    let mut divisors = vec![UBig::ONE];
    for (prime, exponent) in factors {
        for index in 0..divisors.len() * exponent {
            budget.spend(quadratic_steps(&divisors[index], prime))?;
            divisors.push(&divisors[index] * prime);
        }
    }
    divisors.sort_unstable();
    Ok(divisors)
}

/// The digits of `number`, least significant first. Zero has none.
pub(crate) fn digits(number: &UBig, base: &UBig, budget: &mut Budget) -> Result<Vec<UBig>, Fault> {
    let mut digits = Vec::new();
    let mut rest = number.clone();
    while !rest.is_zero() {
        budget.spend(quadratic_steps(&rest, base))?;
        let (higher, digit) = rest.div_rem(base);
        digits.push(digit);
        rest = higher;
    }
    Ok(digits)
}

/// The number with these digits, least significant first.
pub(crate) fn from_digits<'a>(
    digits: impl DoubleEndedIterator<Item = &'a UBig>,
    base: &UBig,
    budget: &mut Budget,
) -> Result<UBig, Fault> {
    let mut number = UBig::ZERO;
    for digit in digits.rev() {
        budget.spend(quadratic_steps(&number, base))?;
        number = number * base + digit;
    }
    check_digits(&number)?;
    Ok(number)
}

/// The sum in `base` with every carry dropped. In base 2 that is XOR.
pub(crate) fn add_without_carry(
    a: &UBig,
    b: &UBig,
    base: &UBig,
    budget: &mut Budget,
) -> Result<UBig, Fault> {
    combine_digits(a, b, base, budget, |x, y| x + y)
}

/// Undoes [`add_without_carry`].
pub(crate) fn subtract_without_carry(
    a: &UBig,
    b: &UBig,
    base: &UBig,
    budget: &mut Budget,
) -> Result<UBig, Fault> {
    combine_digits(a, b, base, budget, |x, y| x + base - y)
}

/// `combine` gives less than twice the base.
fn combine_digits(
    a: &UBig,
    b: &UBig,
    base: &UBig,
    budget: &mut Budget,
    combine: impl Fn(&UBig, &UBig) -> UBig,
) -> Result<UBig, Fault> {
    let digit = |x: &UBig, y: &UBig| match combine(x, y) {
        sum if sum < *base => sum,
        sum => sum - base,
    };
    budget.spend(linear_steps(a.max(b)))?;
    if *base == UBig::from(2u8) {
        return Ok(a ^ b);
    }
    if a < base && b < base {
        return Ok(digit(a, b));
    }
    let (mut a, mut b) = (a.clone(), b.clone());
    let (mut sum, mut place) = (UBig::ZERO, UBig::ONE);
    while !(a.is_zero() && b.is_zero()) {
        budget.spend(2 * (quadratic_steps((&a).max(&b), base) + quadratic_steps(&place, base)))?;
        let (x, y);
        (a, x) = a.div_rem(base);
        (b, y) = b.div_rem(base);
        sum += digit(&x, &y) * &place;
        place *= base;
    }
    Ok(sum)
}

/// Fails if a number that has just been made passes the limit on digits.
pub(crate) fn check_digits(number: &UBig) -> Result<(), Fault> {
    check_bits(number.bit_len() as f64)
}

/// Fails if a number of so many bits would pass the limit on digits.
pub(crate) fn check_bits(bits: f64) -> Result<(), Fault> {
    limits::DIGITS.check((bits * std::f64::consts::LOG10_2) as usize)
}

/// An ordinary power, refused beforehand if it would pass the limit on digits.
pub(crate) fn checked_power(
    base: &UBig,
    exponent: &UBig,
    budget: &mut Budget,
) -> Result<UBig, Fault> {
    if *base <= UBig::ONE && !exponent.is_zero() {
        return Ok(base.clone());
    }
    let exponent = usize::try_from(exponent).map_err(|_| limits::DIGITS.exceeded())?;
    let dropped = base.bit_len().saturating_sub(64);
    let leading = (base >> dropped).to_f64().value().max(1.0);
    let bits = (libm::log2(leading) + dropped as f64) * exponent as f64;
    check_bits(bits)?;
    budget.spend(4 + bits as u64)?;
    Ok(base.pow(exponent))
}

/// A power by repeated squaring, for any associative `multiply` whose identity is `one`.
pub(crate) fn power_by_squaring<T: Clone>(
    base: &T,
    exponent: &UBig,
    one: T,
    mut multiply: impl FnMut(&T, &T) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let Some(top_bit) = exponent.bit_len().checked_sub(1) else {
        return Ok(one);
    };
    let mut power = base.clone();
    for bit in (0..top_bit).rev() {
        power = multiply(&power, &power)?;
        if exponent.bit(bit) {
            power = multiply(&power, base)?;
        }
    }
    Ok(power)
}

/// `base` to the power `exponent`, modulo a positive `modulus`.
pub(crate) fn power_modulo(
    base: &UBig,
    exponent: &UBig,
    modulus: &UBig,
    budget: &mut Budget,
) -> Result<UBig, Fault> {
    let one = UBig::ONE % modulus;
    power_by_squaring(&(base % modulus), exponent, one, |a, b| {
        budget.spend(2 * quadratic_steps(modulus, modulus))?;
        Ok(a * b % modulus)
    })
}

/// The inverse of `a` modulo a larger `modulus`, if there is one, by Euclid's algorithm. `watch` is
/// told each quotient, remainder and multiplier; the remainder is `a` times the multiplier.
pub(crate) fn inverse_modulo(
    a: &UBig,
    modulus: &UBig,
    mut watch: impl FnMut([&UBig; 3], &mut Budget) -> Result<(), Fault>,
    budget: &mut Budget,
) -> Result<Option<UBig>, Fault> {
    let mut previous = (modulus.clone(), UBig::ZERO);
    let mut current = (a.clone(), UBig::ONE);
    while !current.0.is_zero() {
        let (quotient, remainder) = (&previous.0).div_rem(&current.0);
        budget.spend(4 * quadratic_steps(modulus, &quotient))?;
        let multiplier = (&previous.1 + &quotient * (modulus - &current.1)) % modulus;
        watch([&quotient, &remainder, &multiplier], budget)?;
        previous = std::mem::replace(&mut current, (remainder, multiplier));
    }
    Ok(previous.0.is_one().then_some(previous.1))
}
