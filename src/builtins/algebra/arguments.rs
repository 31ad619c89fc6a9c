//! Rings, elements, polynomials and the names of variables as the arguments of builtins.

use super::{NamedPolynomial, NamedQuotient, RingElement};
use crate::builtins::notation::quoted;
use crate::calc::object::Keyable;
use crate::calc::{FromValue, Machine, Outcome, Value, Weighed};
use crate::diagnostic::{Fault, fault};
use crate::maths::fields::Ring;

/// The name of a variable.
pub(crate) struct Variable(pub String);

impl FromValue for Variable {
    fn kind() -> String {
        "a name, in quotes".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        let name = String::from_value(value.clone(), machine)?;
        if !name.starts_with(char::is_alphabetic) || !name.chars().all(char::is_alphanumeric) {
            let fault = fault!("{} cannot be the name of a variable", value.quoted())
                .hint("a name is a letter, perhaps followed by letters and digits");
            return Err(fault.into());
        }
        Ok(Self(name))
    }
}

/// Whether a ring already writes its elements with this name.
pub(crate) fn uses_name(ring: &Ring, name: &str) -> bool {
    (ring.bases().filter_map(Ring::as_quotient)).any(|quotient| quotient.name == name)
}

impl Variable {
    /// The name, for a variable whose coefficients come from `ring`.
    pub fn over(self, ring: &Ring) -> Result<String, Fault> {
        let Self(name) = self;
        if uses_name(ring, &name) {
            return Err(fault!(
                "the elements of {} are already written with {name}",
                quoted(ring)
            )
            .hint("choose another with `name=`"));
        }
        Ok(name)
    }
}

impl FromValue for Ring {
    fn kind() -> String {
        "a ring or field".to_owned()
    }

    fn from_value(value: Value, _: &mut Machine) -> Outcome<Self> {
        if value.as_integer().is_some() {
            let n = value.quoted();
            let fault = fault!("expected a ring or field, but found the number {n}");
            let hint = format!("write `GF({n})`, `Zmod({n})` or `nim_field({n})`");
            return Err(fault.hint(hint).into());
        }
        let ring = value.as_ring().cloned();
        ring.ok_or_else(|| Self::mismatch(&value))
    }
}

impl FromValue for RingElement {
    fn kind() -> String {
        "an element of a ring, or a nimber".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        let steps = value.as_algebraic().map_or(0, Keyable::steps_to_compare);
        machine.budget.spend(steps)?;
        match (value.as_member(), value.as_exact()) {
            (Some(member), _) => Ok(member.clone()),
            (_, Some(number)) => Ok(Self {
                ring: Ring::rationals(),
                element: number.into_owned().into(),
            }),
            _ => Err(Self::mismatch(&value)),
        }
    }
}

impl FromValue for NamedPolynomial {
    fn copied_bytes(value: &Value) -> usize {
        value.as_algebraic().map_or(0, Weighed::bytes)
    }

    fn kind() -> String {
        "a polynomial".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        let Some(named) = value.as_polynomial() else {
            let fault = fault!(
                "expected a polynomial in one variable, but found {}",
                value.described()
            );
            let hint = "after `x = polygen(QQ)`, `x^2 + x + 1` is one";
            return Err(fault.hint(hint).into());
        };
        machine.budget.allocate(named.polynomial.bytes())?;
        Ok(named.clone())
    }
}

impl FromValue for NamedQuotient {
    fn kind() -> String {
        "a polynomial, or a quotient of two".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        match value.downcast::<Self>() {
            Some(quotient) => {
                machine.budget.spend(quotient.steps_to_compare())?;
                Ok(quotient.clone())
            }
            None => NamedPolynomial::from_value(value, machine).map(Self::from),
        }
    }
}

/// A ring with finitely many elements.
pub(crate) struct FiniteRing(pub Ring);

impl FromValue for FiniteRing {
    fn kind() -> String {
        "a finite ring or field".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        let ring = Ring::from_value(value, machine)?;
        match ring.size() {
            Some(_) => Ok(Self(ring)),
            None => Err(fault!("{} has infinitely many elements", quoted(&ring)).into()),
        }
    }
}

pub(crate) struct FiniteField(pub Ring);

impl FromValue for FiniteField {
    fn kind() -> String {
        "a finite field".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        let ring = Ring::from_value(value, machine)?;
        require_finite_field(&ring)?;
        Ok(Self(ring))
    }
}

pub(crate) fn require_finite_field(ring: &Ring) -> Result<(), Fault> {
    let reason = match ring.size() {
        _ if ring.is_finite_field() => return Ok(()),
        Some(_) => "is not a field",
        None => "is infinite",
    };
    Err(
        fault!("this needs a finite field, and {} {reason}", quoted(ring))
            .hint("`GF(q)` is one for every prime power q"),
    )
}
