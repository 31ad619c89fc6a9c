//! What the language can do with an algebraic value. The longer answers have files of their own.

use dashu_int::IBig;

use super::mixing::{different_rings, scalar};
use super::{Algebraic, NamedQuotient, RingElement};
use crate::budget::Budget;
use crate::builtins::notation::quoted;
use crate::calc::object::{
    Applicable, Arithmetic, Comparable, Container, Drawable, Items, Keyable, Object, Placement,
};
use crate::calc::{Value, Weighed};
use crate::diagnostic::{Cause, Fault, fault};
use crate::exhibit::Notation;
use crate::maths::fields::{Polynomial, Ring};

impl Object for Algebraic {
    fn kind(&self) -> String {
        match self {
            Self::Ring(ring) if ring.is_field() => "a field".to_owned(),
            Self::Ring(_) => "a ring".to_owned(),
            Self::Element(RingElement { ring, .. }) => match ring.tower() {
                Some(tower) if tower.is_binary() => "a nimber".to_owned(),
                _ => format!("an element of {}", quoted(ring)),
            },
            Self::Polynomial(named) => {
                format!("a polynomial over {}", quoted(named.polynomial.ring()))
            }
            Self::Ordinal(_) => "an ordinal".to_owned(),
        }
    }

    fn notation(&self, placement: Placement, budget: &mut Budget) -> Result<Notation, Fault> {
        self.written(placement, budget)
    }

    fn json(&self, _: &mut Budget) -> Result<Option<Value>, Fault> {
        Ok(None)
    }

    fn as_list(&self) -> Option<&Value> {
        None
    }

    fn as_drawable(&self) -> Option<&dyn Drawable> {
        None
    }

    fn as_comparable(&self) -> Option<&dyn Comparable> {
        Some(self)
    }

    fn as_keyable(&self) -> Option<&dyn Keyable> {
        Some(self)
    }

    fn as_arithmetic(&self) -> Option<&dyn Arithmetic> {
        Some(self)
    }

    fn as_applicable(&self) -> Option<&dyn Applicable> {
        Some(self)
    }

    fn as_container(&self) -> Option<&dyn Container> {
        Some(self)
    }
}

/// Only a ring has members, and only a finite ring can list them.
impl Container for Algebraic {
    fn length(&self) -> Option<IBig> {
        match self {
            Self::Ring(ring) => ring.size().cloned().map(IBig::from),
            Self::Element(_) | Self::Polynomial(_) | Self::Ordinal(_) => None,
        }
    }

    fn items(&self, budget: &mut Budget) -> Result<Option<Items<'_>>, Fault> {
        budget.spend(self.steps_to_compare())?;
        Ok(match self {
            Self::Ring(ring) if ring.size().is_some() => Some(Box::new(
                ring.elements().map(|element| Value::element(ring, element)),
            )),
            _ => None,
        })
    }

    fn steps_per_item(&self) -> u64 {
        20
    }

    fn contains(&self, item: &Value, budget: &mut Budget) -> Result<bool, Fault> {
        let Self::Ring(ring) = self else {
            return Err(fault!(
                "`in` needs a collection, and this is {}",
                self.kind()
            ));
        };
        match item.as_member() {
            Some(member) if member.ring.extends(ring) => {
                let restricted = member.ring.restrict(&member.element, ring, budget)?;
                Ok(restricted.is_some())
            }
            Some(member) if !ring.extends(&member.ring) => Err(different_rings(&member.ring, ring)),
            _ => match scalar(item, ring, budget) {
                Err(fault) if fault.cause() == Cause::Undefined => Ok(false),
                outcome => outcome.map(|_| true),
            },
        }
    }

    fn item(&self, _: &Value, _: &mut Budget) -> Result<Option<Value>, Fault> {
        Ok(None)
    }
}

impl Keyable for Algebraic {
    fn steps_to_compare(&self) -> u64 {
        2 + self.content_bytes() as u64 / 32 + self.ring().map_or(0, Ring::steps_to_compare)
    }

    fn is_like(&self, other: &Value) -> bool {
        if let (Self::Polynomial(a), Some(b)) = (self, other.downcast::<NamedQuotient>()) {
            return a.variable == b.variable && a.polynomial.ring() == b.ring();
        }
        let Some(other) = other.as_algebraic() else {
            return false;
        };
        match (self, other) {
            (Self::Element(a), Self::Element(b)) => a.ring == b.ring,
            (Self::Polynomial(a), Self::Polynomial(b)) => {
                a.variable == b.variable && a.polynomial.ring() == b.polynomial.ring()
            }
            (Self::Ring(_), Self::Ring(_)) | (Self::Ordinal(_), Self::Ordinal(_)) => true,
            _ => false,
        }
    }

    fn coerce(&self, value: Value, budget: &mut Budget) -> Result<Value, Fault> {
        if !value.is_rational() {
            return Ok(value);
        }
        Ok(match self {
            Self::Element(RingElement { ring, .. }) => {
                Value::element(ring, scalar(&value, ring, budget)?)
            }
            Self::Polynomial(named) => {
                let ring = named.polynomial.ring();
                named.with(Polynomial::constant(ring, scalar(&value, ring, budget)?))
            }
            Self::Ordinal(_) => match value.as_ordinal() {
                Some(ordinal) => Self::Ordinal(ordinal).into(),
                None => value,
            },
            Self::Ring(_) => value,
        })
    }
}

impl Weighed for Algebraic {
    fn bytes(&self) -> usize {
        let name = match self {
            Self::Polynomial(named) => named.variable.len(),
            _ => 0,
        };
        64 + name + self.content_bytes()
    }
}

impl Algebraic {
    /// The bytes of its digits, coefficients or terms. A ring counts its own.
    fn content_bytes(&self) -> usize {
        match self {
            Self::Ring(_) => 0,
            Self::Element(member) => member.element.bytes(),
            Self::Polynomial(named) => named.polynomial.bytes(),
            Self::Ordinal(ordinal) => ordinal.bytes(),
        }
    }
}
