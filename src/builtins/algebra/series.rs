//! The first terms of a power series: a polynomial that is shown in rising powers. Start at
//! [`PowerSeries`].

use dashu_int::IBig;

use super::notation::rising_notation;
use super::{Algebraic, NamedPolynomial};
use crate::budget::Budget;
use crate::calc::object::{
    Applicable, Arithmetic, Comparable, Container, Drawable, Keyable, Object, Placement,
};
use crate::calc::{Operator, Value, Weighed};
use crate::diagnostic::Fault;
use crate::exhibit::{Exhibit, Notation};

/// [`Value::as_algebraic`] sees through it, so it does all that its polynomial does.
pub(crate) struct PowerSeries {
    pub(super) terms: Algebraic,
    /// How many terms were asked for. The last of them may be 0.
    pub length: usize,
}

impl PowerSeries {
    pub fn value(polynomial: NamedPolynomial, length: usize) -> Value {
        let terms = Algebraic::Polynomial(polynomial);
        Value::object(Self { terms, length })
    }

    /// A polynomial that was computed from a series is shown in rising powers too.
    pub fn inherited(result: Value, operands: [&Value; 2]) -> Value {
        let is_rising = operands.iter().any(|it| it.downcast::<Self>().is_some());
        match result.as_polynomial() {
            Some(polynomial) if is_rising => Self::value(polynomial.clone(), 0),
            _ => result,
        }
    }
}

impl Object for PowerSeries {
    fn kind(&self) -> String {
        self.terms.kind()
    }

    fn notation(&self, placement: Placement, budget: &mut Budget) -> Result<Notation, Fault> {
        match &self.terms {
            Algebraic::Polynomial(f) => rising_notation(&f.polynomial, &f.variable, budget),
            other => other.notation(placement, budget),
        }
    }

    fn json(&self, _: &mut Budget) -> Result<Option<Value>, Fault> {
        Ok(None)
    }

    fn as_list(&self) -> Option<&Value> {
        None
    }

    fn as_drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }

    fn as_comparable(&self) -> Option<&dyn Comparable> {
        Some(&self.terms)
    }

    fn as_keyable(&self) -> Option<&dyn Keyable> {
        Some(&self.terms)
    }

    fn as_arithmetic(&self) -> Option<&dyn Arithmetic> {
        Some(self)
    }

    fn as_applicable(&self) -> Option<&dyn Applicable> {
        Some(&self.terms)
    }

    fn as_container(&self) -> Option<&dyn Container> {
        None
    }
}

impl Arithmetic for PowerSeries {
    fn operate(
        &self,
        operator: Operator,
        sides: [&Value; 2],
        budget: &mut Budget,
    ) -> Result<Option<Value>, Fault> {
        self.terms.operate(operator, sides, budget)
    }

    fn negated(&self, budget: &mut Budget) -> Result<Option<Value>, Fault> {
        let negative = self.terms.negated(budget)?;
        Ok(negative.and_then(|it| Some(Self::value(it.as_polynomial()?.clone(), self.length))))
    }

    fn to_integer(&self, budget: &mut Budget) -> Result<IBig, Fault> {
        self.terms.to_integer(budget)
    }

    fn ring_notation(&self, budget: &mut Budget) -> Result<Option<Notation>, Fault> {
        self.terms.ring_notation(budget)
    }
}

/// As a key, a series equals its polynomial. A remembered call tells the two apart only because the
/// series has an exhibit.
impl Drawable for PowerSeries {
    fn exhibit(&self, budget: &mut Budget) -> Result<Exhibit, Fault> {
        Ok(Exhibit::Formula(self.notation(Placement::Formula, budget)?))
    }
}

impl Weighed for PowerSeries {
    fn bytes(&self) -> usize {
        self.terms.bytes()
    }
}
