//! Rings, their elements, polynomials and ordinals as calc values. Start at [`Algebraic`].
//!
//! The four are one type because their operators mix them. `quotients`, `series` and `multivariate`
//! are the other kinds of polynomial. The functions of all these are in the topics `fields`,
//! `polynomials` and `nimbers`.

mod arguments;
mod calling;
mod comparison;
mod divisors;
mod mixing;
mod multivariate;
mod notation;
mod object;
mod operators;
mod quotients;
mod series;

use std::sync::Arc;

pub(crate) use arguments::{FiniteField, FiniteRing, Variable, require_finite_field, uses_name};
pub(crate) use divisors::{extended_gcd, gcd, lcm};
pub(crate) use mixing::{Operands, coefficient_ring, common_ring, polynomial_over, scalar};
pub(crate) use multivariate::NamedMultivariate;
pub(crate) use notation::{
    element_cell, element_notation, is_negative, polynomial_notation, residues_notation,
};
pub(crate) use operators::{STEPS_PER_OPERATION, inverse_in};
pub(crate) use quotients::{NamedQuotient, tidy_notation};
pub(crate) use series::PowerSeries;

use crate::budget::Budget;
use crate::calc::Value;
use crate::diagnostic::Fault;
use crate::maths::fields::{Element, Polynomial, Ring};
use crate::maths::nimbers::Ordinal;

/// The derived comparisons are for keys and memo tables. calc's own `==` is in `comparison`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Algebraic {
    Ring(Ring),
    Element(RingElement),
    Polynomial(NamedPolynomial),
    /// A finite ordinal is an ordinary integer, except as a key among infinite ordinals.
    Ordinal(Ordinal),
}

/// An element with its ring. A nimber's ring is the whole of On_p, whichever field it came from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RingElement {
    pub ring: Ring,
    pub element: Element,
}

impl RingElement {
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
    pub(in crate::builtins) fn as_algebraic(&self) -> Option<&Algebraic> {
        (self.downcast()).or_else(|| Some(&self.downcast::<PowerSeries>()?.terms))
    }

    /// An element of `ring`. One of ℚ is an ordinary number.
    pub(in crate::builtins) fn element(ring: &Ring, element: Element) -> Self {
        if let Some(fraction) = element.as_fraction() {
            return fraction.clone().into();
        }
        let ring = match ring.tower() {
            Some(tower) if ring.size().is_some() => Ring::nimbers(tower.clone()),
            _ => ring.clone(),
        };
        Algebraic::Element(RingElement { ring, element }).into()
    }

    /// A list of elements of `ring`.
    pub(in crate::builtins) fn elements(
        ring: &Ring,
        elements: impl IntoIterator<Item = Element>,
    ) -> Self {
        Self::list(elements.into_iter().map(|it| Self::element(ring, it)))
    }

    pub(in crate::builtins) fn polynomial(variable: &Arc<str>, polynomial: Polynomial) -> Self {
        let variable = Arc::clone(variable);
        Algebraic::Polynomial(NamedPolynomial {
            variable,
            polynomial,
        })
        .into()
    }

    pub(in crate::builtins) fn as_member(&self) -> Option<&RingElement> {
        match self.as_algebraic()? {
            Algebraic::Element(member) => Some(member),
            _ => None,
        }
    }

    pub(in crate::builtins) fn as_polynomial(&self) -> Option<&NamedPolynomial> {
        match self.as_algebraic()? {
            Algebraic::Polynomial(named) => Some(named),
            _ => None,
        }
    }

    pub(in crate::builtins) fn as_ring(&self) -> Option<&Ring> {
        match self.as_algebraic()? {
            Algebraic::Ring(ring) => Some(ring),
            _ => None,
        }
    }

    /// An ordinal, which may be a natural number.
    pub(in crate::builtins) fn as_ordinal(&self) -> Option<Ordinal> {
        match self.as_algebraic() {
            Some(Algebraic::Ordinal(ordinal)) => Some(ordinal.clone()),
            _ => Some(self.as_integer()?.as_ubig()?.clone().into()),
        }
    }
}

impl From<Algebraic> for Value {
    fn from(algebraic: Algebraic) -> Self {
        Self::object(algebraic)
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

impl Algebraic {
    /// The ring that it is, lies in, or has its coefficients in.
    fn ring(&self) -> Option<&Ring> {
        match self {
            Self::Ring(ring) | Self::Element(RingElement { ring, .. }) => Some(ring),
            Self::Polynomial(named) => Some(named.polynomial.ring()),
            Self::Ordinal(_) => None,
        }
    }
}
