//! Quotients of polynomials, such as 1/(1 − x), as calc values. Start at [`NamedQuotient`].

mod operators;

use std::sync::Arc;

use super::notation::{is_negative, rising_notation};
use super::{Algebraic, NamedPolynomial, polynomial_notation};
use crate::budget::Budget;
use crate::builtins::notation::quoted;
use crate::calc::object::{
    Applicable, Arithmetic, Comparable, Container, Drawable, Keyable, Object, Placement,
};
use crate::calc::{Value, Weighed};
use crate::diagnostic::Fault;
use crate::exhibit::Notation;
use crate::maths::fields::{Polynomial, Ring};
use crate::maths::polynomials::RationalFunction;

/// A quotient with the name of its variable. As a value, its denominator is never constant.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NamedQuotient {
    pub variable: Arc<str>,
    pub function: RationalFunction,
}

impl From<NamedPolynomial> for NamedQuotient {
    fn from(named: NamedPolynomial) -> Self {
        Self {
            variable: named.variable,
            function: named.polynomial.into(),
        }
    }
}

impl Value {
    /// A quotient, which is an ordinary polynomial if its denominator has cancelled.
    pub(in crate::builtins) fn quotient(variable: &Arc<str>, function: RationalFunction) -> Self {
        if function.denominator().is_constant() {
            return Self::polynomial(variable, function.numerator().clone());
        }
        let variable = Arc::clone(variable);
        Self::object(NamedQuotient { variable, function })
    }
}

impl NamedQuotient {
    pub fn ring(&self) -> &Ring {
        self.function.numerator().ring()
    }

    /// The numerator and the denominator.
    pub fn parts(&self) -> [Value; 2] {
        [self.function.numerator(), self.function.denominator()]
            .map(|part| Value::polynomial(&self.variable, part.clone()))
    }

    /// The polynomial 0 with the same variable and ring.
    fn zero(&self) -> Algebraic {
        Algebraic::Polynomial(NamedPolynomial {
            variable: Arc::clone(&self.variable),
            polynomial: Polynomial::zero(self.ring()),
        })
    }
}

/// Whether only rising powers avoid a minus sign in front.
fn is_better_rising(f: &Polynomial) -> bool {
    !starts_negative(f) && f.terms().next_back().is_some_and(|(_, it)| is_negative(it))
}

fn starts_negative(f: &Polynomial) -> bool {
    f.terms().next().is_some_and(|(_, it)| is_negative(it))
}

/// A polynomial in falling powers, unless it is better in rising ones.
pub(crate) fn tidy_notation(
    f: &Polynomial,
    variable: &str,
    budget: &mut Budget,
) -> Result<Notation, Fault> {
    match is_better_rising(f) {
        true => rising_notation(f, variable, budget),
        false => polynomial_notation(f, variable, budget),
    }
}

impl Object for NamedQuotient {
    fn kind(&self) -> String {
        format!("a quotient of polynomials over {}", quoted(self.ring()))
    }

    fn notation(&self, _: Placement, budget: &mut Budget) -> Result<Notation, Fault> {
        let mut top = self.function.numerator().clone();
        let is_negated = top.terms().all(|(_, coefficient)| is_negative(coefficient));
        if is_negated {
            top = top.negate(budget)?;
        }
        let parts = [&top, self.function.denominator()];
        let is_rising = parts.into_iter().any(is_better_rising);
        let [top, bottom] = parts.map(|part| match is_rising && !starts_negative(part) {
            true => rising_notation(part, &self.variable, budget),
            false => polynomial_notation(part, &self.variable, budget),
        });
        let fraction = top?.over(bottom?);
        Ok(match is_negated {
            true => Notation::Row(vec![Notation::Symbol('−'), fraction]),
            false => fraction,
        })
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
        None
    }
}

/// Quotients and polynomials can share a set, as none of the one equals one of the other.
impl Keyable for NamedQuotient {
    fn steps_to_compare(&self) -> u64 {
        2 + self.function.bytes() as u64 / 32 + self.ring().steps_to_compare()
    }

    fn is_like(&self, other: &Value) -> bool {
        self.zero().is_like(other)
    }

    fn coerce(&self, value: Value, budget: &mut Budget) -> Result<Value, Fault> {
        self.zero().coerce(value, budget)
    }
}

impl Weighed for NamedQuotient {
    fn bytes(&self) -> usize {
        64 + self.variable.len() + self.function.bytes()
    }
}
