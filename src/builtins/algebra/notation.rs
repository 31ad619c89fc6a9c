//! Rings, elements, polynomials and ordinals as a mathematician writes them. Start at
//! [`Algebraic::written`].

use dashu_base::Sign;
use dashu_int::UBig;

use super::Algebraic;
use crate::budget::{Budget, limits};
use crate::builtins::notation::{number, quoted, sign_of_term, starred};
use crate::calc::Value;
use crate::calc::object::Placement;
use crate::diagnostic::Fault;
use crate::exhibit::{Bracket, Notation, Tightness};
use crate::maths::fields::{Element, Polynomial, Ring, RingKind};
use crate::maths::nimbers::Ordinal;

/// A larger field's size is written as a power.
const LARGEST_PLAIN_SIZE: u32 = 100_000;

impl Algebraic {
    pub(super) fn written(
        &self,
        placement: Placement,
        budget: &mut Budget,
    ) -> Result<Notation, Fault> {
        match self {
            Self::Ring(ring) => ring_notation(ring, budget),
            Self::Element(member) => match placement {
                Placement::Formula => element_notation(&member.ring, &member.element, budget),
                Placement::Cell => element_cell(&member.ring, &member.element, budget),
            },
            Self::Polynomial(named) => {
                polynomial_notation(&named.polynomial, &named.variable, budget)
            }
            Self::Ordinal(ordinal) => ordinal_notation(ordinal, budget),
        }
    }

    /// `GF(4)` for an element and `GF(4)[x]` for a polynomial. Fractions and the starred nimbers of
    /// On₂ show for themselves how they are computed.
    pub(super) fn written_ring(&self, budget: &mut Budget) -> Result<Option<Notation>, Fault> {
        match self {
            Self::Element(member) if !member.ring.tower().is_some_and(|it| it.is_binary()) => {
                ring_notation(&member.ring, budget).map(Some)
            }
            Self::Polynomial(named) => {
                let variable = Notation::variable(&named.variable).within(Bracket::Square);
                extension_notation(named.polynomial.ring(), variable, budget)
            }
            _ => Ok(None),
        }
    }
}

fn ring_notation(ring: &Ring, budget: &mut Budget) -> Result<Notation, Fault> {
    let characteristic = number(ring.characteristic(), budget)?;
    let size = match ring.size() {
        Some(size) if ring.degree() == 1 || *size <= LARGEST_PLAIN_SIZE.into() => {
            number(size, budget)?
        }
        _ => characteristic.clone().raised(ring.degree().into()),
    };
    Ok(match ring.kind() {
        _ if ring.is_galois() => Notation::call("GF", [size]),
        RingKind::Residues => residues_notation(size),
        RingKind::Rationals => Notation::Symbol('ℚ'),
        RingKind::Quotient(quotient) => Notation::Row(vec![
            ring_notation(quotient.modulus.ring(), budget)?,
            Notation::variable(&quotient.name).within(Bracket::Square),
            Notation::Symbol('/'),
            polynomial_notation(&quotient.modulus, &quotient.name, budget)?.within(Bracket::Round),
        ]),
        RingKind::Nimbers(_) if ring.size().is_none() => {
            Notation::Function("On".to_owned()).subscript(characteristic)
        }
        RingKind::Nimbers(tower) => {
            let prime = Notation::name("p").relation('=', characteristic);
            let arguments = [Some(size), (!tower.is_binary()).then_some(prime)];
            Notation::call("nim_field", arguments.into_iter().flatten())
        }
    })
}

/// ℤ/nℤ.
pub(crate) fn residues_notation(modulus: Notation) -> Notation {
    let (integers, modulus) = (Notation::Symbol('ℤ'), modulus.at_least(Tightness::Power));
    Notation::Row(vec![
        integers.clone(),
        Notation::Symbol('/'),
        modulus,
        integers,
    ])
}

/// A ring's name with its modulus, which tells two fields of one size apart.
pub(super) fn spelt_out(ring: &Ring) -> String {
    let Some(quotient) = ring.as_quotient() else {
        return quoted(ring);
    };
    let modulus = Value::polynomial(&quotient.name.as_str().into(), quotient.modulus.clone());
    format!("{} with {} = 0", quoted(ring), modulus.quoted())
}

pub(crate) fn element_notation(
    ring: &Ring,
    element: &Element,
    budget: &mut Budget,
) -> Result<Notation, Fault> {
    let plain = element_cell(ring, element, budget)?;
    Ok(match ring.tower() {
        Some(_) => starred(plain),
        None => plain,
    })
}

/// An element, with no star if it is a nimber.
pub(crate) fn element_cell(
    ring: &Ring,
    element: &Element,
    budget: &mut Budget,
) -> Result<Notation, Fault> {
    match (ring.as_quotient(), element) {
        (Some(quotient), _) => {
            polynomial_notation(&ring.lift(element, budget)?, &quotient.name, budget)
        }
        (None, Element::Index(index)) => number(index, budget),
        (None, Element::Transfinite(ordinal)) => ordinal_notation(ordinal, budget),
        (None, _) => Value::element(ring, element.clone()).notation(budget),
    }
}

/// `GF(4)[x]` and the like, unless the ring is ℚ.
pub(super) fn extension_notation(
    ring: &Ring,
    variables: Notation,
    budget: &mut Budget,
) -> Result<Option<Notation>, Fault> {
    if ring.is_rationals() {
        return Ok(None);
    }
    let ring = ring_notation(ring, budget)?.at_least(Tightness::Atom);
    Ok(Some(Notation::Row(vec![ring, variables])))
}

/// The terms from the highest down.
pub(crate) fn polynomial_notation(
    polynomial: &Polynomial,
    variable: &str,
    budget: &mut Budget,
) -> Result<Notation, Fault> {
    budget.spend_each(polynomial.coefficients().len(), 1)?;
    let terms = polynomial.terms().rev();
    let terms = terms.map(|(degree, it)| ([(variable, degree)], it));
    sum_notation(polynomial.ring(), terms, Notation::variable, budget)
}

/// The terms from the constant up.
pub(super) fn rising_notation(
    polynomial: &Polynomial,
    variable: &str,
    budget: &mut Budget,
) -> Result<Notation, Fault> {
    budget.spend_each(polynomial.coefficients().len(), 1)?;
    let terms = polynomial.terms();
    let terms = terms.map(|(degree, it)| ([(variable, degree)], it));
    sum_notation(polynomial.ring(), terms, Notation::variable, budget)
}

pub(crate) fn is_negative(coefficient: &Element) -> bool {
    (coefficient.as_fraction()).is_some_and(|it| it.sign() == Sign::Negative)
}

/// A sum of terms, each of which has variables with their exponents, and a coefficient other than
/// 0. `letter` writes a variable.
pub(super) fn sum_notation<'a, 'b, Powers: IntoIterator<Item = (&'a str, usize)>>(
    ring: &Ring,
    terms: impl Iterator<Item = (Powers, &'b Element)>,
    letter: fn(&str) -> Notation,
    budget: &mut Budget,
) -> Result<Notation, Fault> {
    let mut row = Vec::new();
    for (powers, coefficient) in terms {
        limits::SHOWN_ITEMS.check(row.len())?;
        let is_negative = is_negative(coefficient);
        let magnitude = match is_negative {
            true => ring.negate(coefficient, budget)?,
            false => coefficient.clone(),
        };
        row.extend(sign_of_term(row.is_empty(), is_negative));
        let term = term_notation(ring, &magnitude, powers, letter, budget)?;
        let is_signed = !row.is_empty()
            && term.tightness() < Tightness::Product
            && ring.characteristic().is_zero();
        row.push(if is_signed {
            term.within(Bracket::Round)
        } else {
            term
        });
    }
    Ok(match row.len() {
        0 => Notation::number(0),
        1 => row.remove(0),
        _ => Notation::Row(row),
    })
}

fn term_notation<'a>(
    ring: &Ring,
    coefficient: &Element,
    powers: impl IntoIterator<Item = (&'a str, usize)>,
    letter: fn(&str) -> Notation,
    budget: &mut Budget,
) -> Result<Notation, Fault> {
    let factor = match coefficient.is_one() {
        true => number(&UBig::ONE, budget)?,
        false => element_notation(ring, coefficient, budget)?,
    };
    let is_long =
        |name: &str| matches!(letter(name), Notation::Name(name) if name.chars().nth(1).is_some());
    let (mut letters, mut has_long) = (Vec::new(), false);
    for (variable, degree) in powers.into_iter().filter(|(_, degree)| *degree > 0) {
        budget.allocate(variable.len())?;
        budget.count_drawn(variable.len())?;
        has_long |= is_long(variable);
        letters.push(match degree {
            1 => letter(variable),
            _ => letter(variable).raised(degree.into()),
        });
    }
    let power = match letters.len() {
        0 => return Ok(factor),
        2.. if !has_long => Notation::Row(letters),
        _ => Notation::joined(letters, &Notation::Operator('·')),
    };
    let runs_together = (ring.as_quotient()).is_some_and(|base| is_long(&base.name) || has_long);
    Ok(match factor.at_least(Tightness::Product) {
        _ if coefficient.is_one() => power,
        factor if runs_together || ring.tower().is_some() => factor.operator('·', power),
        factor => Notation::Row(vec![factor, power]),
    })
}

/// Cantor normal form, with each coefficient on the right, where it must be.
fn ordinal_notation(ordinal: &Ordinal, budget: &mut Budget) -> Result<Notation, Fault> {
    limits::SHOWN_ITEMS.check(ordinal.weight())?;
    let mut terms = Vec::new();
    for term in ordinal.terms() {
        let coefficient = number(&term.coefficient, budget)?;
        let omega = Notation::Symbol('ω');
        let power = match term.exponent.to_natural() {
            Some(exponent) if exponent.is_zero() => {
                terms.push(coefficient);
                continue;
            }
            Some(exponent) if exponent.is_one() => omega,
            _ => omega.raised(ordinal_notation(&term.exponent, budget)?),
        };
        terms.push(match term.coefficient.is_one() {
            true => power,
            false => power.operator('·', coefficient),
        });
    }
    if terms.is_empty() {
        return Ok(Notation::number(0));
    }
    Ok(Notation::joined(terms, &Notation::Operator('+')))
}
