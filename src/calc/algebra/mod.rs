//! Rings, their elements, polynomials and ordinals as calc values. Start at [`Algebraic`].

mod calling;
mod comparison;
mod divisors;
mod mixing;
mod notation;
mod operators;

use std::sync::Arc;

use dashu_int::IBig;

pub(crate) use comparison::{compare, equals};
pub(crate) use divisors::{extended_gcd, gcd, lcm};
pub(crate) use mixing::{Operands, coerce, polynomial_over};
pub(crate) use notation::{element_cell, element_notation, polynomial_notation, residues_notation};
pub(crate) use operators::{apply, natural_for_nim};

use super::Value;
use super::value::Weighed;
use crate::budget::Budget;
use crate::diagnostic::{Fault, fault};
use crate::maths::fields::{Element, Polynomial, Ring};
use crate::maths::nimbers::Ordinal;

/// The derived comparisons are for keys and memo tables. calc's own `==` is [`equals`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Algebraic {
    Ring(Ring),
    Element(Member),
    Polynomial(NamedPolynomial),
    /// Infinite, since a finite ordinal is an integer, unless it is a key beside infinite ones.
    Ordinal(Ordinal),
}

/// An element with its ring. A nimber's ring is the whole of On_p, whichever field it came from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Member {
    pub ring: Ring,
    pub element: Element,
}

impl Member {
    /// Its ring, or for a finite nimber the smallest field that holds it.
    pub fn smallest_ring(&self, budget: &mut Budget) -> Result<Ring, Fault> {
        match (self.ring.tower(), self.element.index()) {
            (Some(tower), Some(index)) => Ring::nimber_field(tower, index, budget),
            _ => Ok(self.ring.clone()),
        }
    }
}

/// A polynomial with the name of its variable.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NamedPolynomial {
    pub variable: Arc<str>,
    pub polynomial: Polynomial,
}

impl NamedPolynomial {
    /// Another polynomial in the same variable.
    pub fn with(&self, polynomial: Polynomial) -> Value {
        Value::polynomial(&self.variable, polynomial)
    }
}

impl Value {
    /// An element of `ring`. One of ℚ is an ordinary number.
    pub fn element(ring: &Ring, element: Element) -> Self {
        if let Some(fraction) = element.as_fraction() {
            return fraction.clone().into();
        }
        let ring = match ring.tower() {
            Some(tower) if ring.size().is_some() => Ring::nimbers(tower.clone()),
            _ => ring.clone(),
        };
        Algebraic::Element(Member { ring, element }).into()
    }

    pub fn polynomial(variable: &Arc<str>, polynomial: Polynomial) -> Self {
        let variable = Arc::clone(variable);
        Algebraic::Polynomial(NamedPolynomial {
            variable,
            polynomial,
        })
        .into()
    }

    pub fn as_member(&self) -> Option<&Member> {
        match self.as_algebraic()? {
            Algebraic::Element(member) => Some(member),
            _ => None,
        }
    }

    pub fn as_polynomial(&self) -> Option<&NamedPolynomial> {
        match self.as_algebraic()? {
            Algebraic::Polynomial(named) => Some(named),
            _ => None,
        }
    }

    pub fn as_ring(&self) -> Option<&Ring> {
        match self.as_algebraic()? {
            Algebraic::Ring(ring) => Some(ring),
            _ => None,
        }
    }

    /// An ordinal, which may be a natural number.
    pub fn as_ordinal(&self) -> Option<Ordinal> {
        match self.as_algebraic() {
            Some(Algebraic::Ordinal(ordinal)) => Some(ordinal.clone()),
            _ => Some(self.as_integer()?.as_ubig()?.clone().into()),
        }
    }

    /// The value as an error message names it in the middle of a sentence.
    pub fn quoted(&self) -> String {
        self.brief().unwrap_or_else(|| "…".to_owned())
    }
}

impl From<Ring> for Value {
    fn from(ring: Ring) -> Self {
        Algebraic::Ring(ring).into()
    }
}

impl From<Ordinal> for Value {
    fn from(ordinal: Ordinal) -> Self {
        match ordinal.to_natural() {
            Some(natural) => natural.into(),
            None => Algebraic::Ordinal(ordinal).into(),
        }
    }
}

/// A ring as an error message names it.
pub(crate) fn ring_name(ring: &Ring) -> String {
    Value::from(ring.clone()).quoted()
}

impl Algebraic {
    /// What sort of thing it is, with its article.
    pub fn kind(&self) -> String {
        match self {
            Self::Ring(ring) if ring.is_field() => "a field".to_owned(),
            Self::Ring(_) => "a ring".to_owned(),
            Self::Element(Member { ring, .. }) => match ring.tower() {
                Some(tower) if tower.is_binary() => "a nimber".to_owned(),
                _ => format!("an element of {}", ring_name(ring)),
            },
            Self::Polynomial(named) => {
                format!("a polynomial over {}", ring_name(named.polynomial.ring()))
            }
            Self::Ordinal(_) => "an ordinal".to_owned(),
        }
    }

    /// The number of elements, if it is a finite ring.
    pub fn size(&self) -> Option<IBig> {
        match self {
            Self::Ring(ring) => ring.size().cloned().map(IBig::from),
            _ => None,
        }
    }

    /// The elements in order of index, if it is a finite ring.
    pub fn elements(
        &self,
        budget: &mut Budget,
    ) -> Result<Option<Box<dyn Iterator<Item = Value> + '_>>, Fault> {
        budget.spend(self.steps_to_compare())?;
        Ok(match self {
            Self::Ring(ring) if ring.size().is_some() => Some(Box::new(
                ring.elements().map(|element| Value::element(ring, element)),
            )),
            _ => None,
        })
    }

    /// `int(x)`: the index of an element, or of a polynomial over a finite ring.
    pub fn to_integer(&self, budget: &mut Budget) -> Result<IBig, Fault> {
        budget.spend(self.steps_to_compare())?;
        let index = match self {
            Self::Element(member) => member.element.index().cloned(),
            Self::Polynomial(named) => named.polynomial.index(budget)?,
            Self::Ordinal(ordinal) => ordinal.to_natural(),
            Self::Ring(_) => None,
        };
        index.map(IBig::from).ok_or_else(|| {
            let fault = fault!(
                "no integer stands for {}",
                Value::from(self.clone()).described()
            );
            match self {
                Self::Element(member) if member.ring.tower().is_some() => {
                    fault.hint("`ordinal(x)` gives the ordinal of an infinite nimber")
                }
                Self::Ring(_) => fault.hint("`len(R)` counts the elements of a ring"),
                _ => fault,
            }
        })
    }

    /// Whether the two may be members of one set.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Element(a), Self::Element(b)) => a.ring == b.ring,
            (Self::Polynomial(a), Self::Polynomial(b)) => {
                a.variable == b.variable && a.polynomial.ring() == b.polynomial.ring()
            }
            (Self::Ring(_), Self::Ring(_)) | (Self::Ordinal(_), Self::Ordinal(_)) => true,
            _ => false,
        }
    }

    pub fn steps_to_compare(&self) -> u64 {
        2 + self.bytes() as u64 / 32 + self.ring().map_or(0, Ring::steps_to_compare)
    }

    /// The ring that it is, lies in, or has its coefficients in.
    fn ring(&self) -> Option<&Ring> {
        match self {
            Self::Ring(ring) | Self::Element(Member { ring, .. }) => Some(ring),
            Self::Polynomial(named) => Some(named.polynomial.ring()),
            Self::Ordinal(_) => None,
        }
    }
}

impl Weighed for Algebraic {
    fn bytes(&self) -> usize {
        match self {
            Self::Ring(_) => 0,
            Self::Element(member) => member.element.bytes(),
            Self::Polynomial(named) => named.polynomial.bytes(),
            Self::Ordinal(ordinal) => ordinal.bytes(),
        }
    }
}
