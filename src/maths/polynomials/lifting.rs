//! Turns the factors of a polynomial modulo a prime into its factors over ℤ. Start at [`combine`].

use dashu_base::BitTest;
use dashu_int::IBig;

use super::integers::{IntPolynomial, product_steps, residue};
use crate::budget::Budget;
use crate::diagnostic::Fault;
use crate::maths::fields::Polynomial;

/// A wrong set of factors passes the test of its [`weights`] about once in 2 to this power.
const SPARE_BITS: usize = 40;

/// The factors of a primitive `f`, given its distinct monic factors modulo a prime. Each is the
/// product of at most `most_parts` of those and is irreducible, except perhaps the last.
pub(super) fn combine(
    f: &IntPolynomial,
    residues: &[Polynomial],
    most_parts: usize,
    budget: &mut Budget,
) -> Result<Vec<IntPolynomial>, Fault> {
    let [first, _, ..] = residues else {
        return Ok(vec![f.clone()]);
    };
    // Mignotte's bound on a factor's coefficients and the bound on a weight are both below
    // 3ⁿ·n² times the largest coefficient.
    let n = f.degree();
    let bits = f.height() + n * 8 / 5 + 2 * n.bit_len() + 2 + SPARE_BITS;
    budget.allocate(n.saturating_mul(2 * bits))?;
    let moduli = moduli(first.ring().characteristic().as_ibig(), bits);
    let modulus = &moduli[moduli.len() - 1];
    let lifted = residues.iter().map(|it| lift(f, it, &moduli, budget));
    let mut parts: Vec<_> = lifted.collect::<Result<_, _>>()?;

    let (mut rest, mut factors, mut size) = (f.clone(), Vec::new(), 1);
    while size <= most_parts.min(parts.len() / 2) {
        let weights = weights(&rest, &parts, modulus, budget)?;
        let try_set = |chosen: &[usize], budget: &mut Budget| {
            let mut product = IntPolynomial::new(vec![rest.leading()]);
            for &index in chosen {
                product = (product.multiply(&parts[index], budget)?).modulo(modulus, budget)?;
            }
            let (_, factor) = product.primitive(budget)?;
            let quotient = rest.divide(&factor, budget)?;
            Ok(quotient.map(|quotient| (chosen.to_vec(), factor, quotient)))
        };
        let Some((chosen, factor, quotient)) = search(&weights, size, try_set, budget)? else {
            size += 1;
            continue;
        };
        for index in chosen.into_iter().rev() {
            parts.remove(index);
        }
        factors.push(factor);
        rest = quotient;
    }
    factors.push(rest);
    Ok(factors)
}

/// Powers of a prime from the first up to one with more than `bits`. Each divides the square of
/// the one before.
fn moduli(prime: &IBig, bits: usize) -> Vec<IBig> {
    let exponent = (bits as f64 / libm::log2(prime.to_f64().value())) as usize + 2;
    let halved = |exponent: &usize| (*exponent > 1).then(|| exponent.div_ceil(2));
    let exponents: Vec<_> = std::iter::successors(Some(exponent), halved).collect();
    exponents.iter().rev().map(|it| prime.pow(*it)).collect()
}

/// Hensel's lemma: a monic factor of `f` modulo the first of the moduli is one modulo the last.
///
/// If f = qg + r, then g + r/q is a better factor, where the division is modulo g. The inverse of q
/// gets better alongside, by Newton's method.
fn lift(
    f: &IntPolynomial,
    factor: &Polynomial,
    moduli: &[IBig],
    budget: &mut Budget,
) -> Result<IntPolynomial, Fault> {
    let (cofactor, _) = f.over(factor.ring(), budget)?.divide(factor, budget)?;
    let (_, inverse) = cofactor.extended_gcd(factor, |_, _| Ok(()), budget)?;
    let mut inverse = IntPolynomial::of_residues(&inverse);
    let mut g = IntPolynomial::of_residues(factor);
    let [one, two, minus_one] = [1, 2, -1].map(|it| IntPolynomial::new(vec![it.into()]));
    for [old, new] in moduli.array_windows() {
        let reduced = |h: &IntPolynomial, modulus: &IBig, budget: &mut Budget| {
            h.divide_modulo(&g, modulus, budget).map(|[_, rest]| rest)
        };
        let [q, r] = f.divide_modulo(&g, new, budget)?;
        let nearly_one = reduced(&q, old, budget)?.multiply(&inverse, budget)?;
        let nearly_one = reduced(&nearly_one, old, budget)?;
        let correction = two.plus_product([&minus_one, &nearly_one], budget)?;
        inverse = reduced(&inverse.multiply(&correction, budget)?, old, budget)?;
        let change = reduced(&r.multiply(&inverse, budget)?, new, budget)?;
        g = g.plus_product([&one, &change], budget)?;
    }
    Ok(g)
}

/// For each part g, f·g′/g at 2, as a share of the modulus in units of 2⁻⁶⁴.
///
/// The logarithmic derivative of a product is a sum, and for a true factor this value is a small
/// integer. So the weights of its parts add up to nearly 0, which one addition tests.
fn weights(
    f: &IntPolynomial,
    parts: &[IntPolynomial],
    modulus: &IBig,
    budget: &mut Budget,
) -> Result<Vec<u64>, Fault> {
    let point = IBig::from(2);
    let (mut before, mut firsts) = (f.leading(), Vec::new());
    for part in parts {
        let value = part.evaluate(&point, budget)?;
        let first = part.derivative().evaluate(&point, budget)? * &before;
        before = residue(&(before * &value), modulus, budget)?;
        firsts.push((first, value));
    }
    let (mut after, mut weights) = (IBig::ONE, vec![0; parts.len()]);
    for (weight, (first, value)) in weights.iter_mut().zip(firsts).rev() {
        budget.spend(4 * product_steps(modulus.bit_len(), modulus.bit_len()))?;
        let share = (residue(&(first * &after), modulus, budget)? << 64) / modulus;
        *weight = i128::try_from(share).unwrap_or(0) as u64;
        after = residue(&(after * value), modulus, budget)?;
    }
    Ok(weights)
}

/// The first result of `try_set` on a set of `size` indexes whose weights add up to nearly 0.
fn search<T>(
    weights: &[u64],
    size: usize,
    mut try_set: impl FnMut(&[usize], &mut Budget) -> Result<Option<T>, Fault>,
    budget: &mut Budget,
) -> Result<Option<T>, Fault> {
    let (mut chosen, mut sum, mut next) = (Vec::new(), 0_u64, 0);
    loop {
        budget.spend(1)?;
        if chosen.len() + 1 == size {
            budget.spend_each((weights.len() - next) / 4, 1)?;
            for (last, weight) in weights.iter().enumerate().skip(next) {
                if (sum.wrapping_add(*weight) as i64).unsigned_abs() >> (65 - SPARE_BITS) == 0
                    && let Some(found) = try_set(&[&chosen[..], &[last]].concat(), budget)?
                {
                    return Ok(Some(found));
                }
            }
        } else if next + size - chosen.len() <= weights.len() {
            chosen.push(next);
            sum = sum.wrapping_add(weights[next]);
            next += 1;
            continue;
        }
        let Some(dropped) = chosen.pop() else {
            return Ok(None);
        };
        sum = sum.wrapping_sub(weights[dropped]);
        next = dropped + 1;
    }
}
