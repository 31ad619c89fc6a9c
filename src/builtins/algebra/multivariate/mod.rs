//! Polynomials in several variables as calc values. Start at [`NamedMultivariate`].

mod operators;

use std::sync::Arc;

use super::notation::sum_notation;
use crate::budget::Budget;
use crate::builtins::notation::quoted;
use crate::calc::object::{
    Applicable, Arithmetic, Comparable, Container, Drawable, Keyable, Object, Placement,
};
use crate::calc::{Operator, Value, Weighed};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::Notation;
use crate::maths::fields::{Element, Polynomial, Ring};
use crate::maths::polynomials::{Monomial, Multivariate};

/// A polynomial with the names of its variables.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NamedMultivariate {
    pub variables: Arc<[Arc<str>]>,
    pub polynomial: Multivariate,
}

impl NamedMultivariate {
    /// Each variable as a polynomial in all of them.
    pub fn generators(
        variables: &Arc<[Arc<str>]>,
        ring: &Ring,
        budget: &mut Budget,
    ) -> Result<Vec<Value>, Fault> {
        let x = Polynomial::variable(ring);
        let generator = |place| {
            Ok(Value::object(Self {
                variables: Arc::clone(variables),
                polynomial: Multivariate::of(&x, place, variables.len(), budget)?,
            }))
        };
        (0..variables.len()).map(generator).collect()
    }

    /// Another polynomial in the same variables.
    pub fn with(&self, polynomial: Multivariate) -> Value {
        Value::object(Self {
            variables: Arc::clone(&self.variables),
            polynomial,
        })
    }

    /// The place of a variable among its own.
    pub fn place_of(&self, variable: Option<&Value>, budget: &mut Budget) -> Result<usize, Fault> {
        let names = self.variables.join(", ");
        let Some(variable) = variable else {
            return Err(fault!("this polynomial has the variables {names}")
                .hint("give the one that is meant as a second argument"));
        };
        let converted = self.converted(variable, self.polynomial.ring(), budget)?;
        let place = converted.filter(|it| it.terms().len() == 1).and_then(|it| {
            let (monomial, coefficient) = it.terms().next()?;
            let place = monomial.0.iter().position(|exponent| *exponent == 1);
            place.filter(|_| monomial.degree() == 1 && coefficient.is_one())
        });
        place.ok_or_else(|| {
            let found = variable.described();
            fault!("expected one of the variables {names}, but found {found}")
        })
    }

    /// A sum of terms in its variables, in the order given.
    pub fn sum_notation<'a>(
        &self,
        terms: impl IntoIterator<Item = (&'a Monomial, &'a Element)>,
        budget: &mut Budget,
    ) -> Result<Notation, Fault> {
        let powers = |monomial: &'a Monomial| {
            let names = self.variables.iter().map(|name| &**name);
            names.zip(monomial.0.iter().copied())
        };
        let terms = terms.into_iter().map(|(it, factor)| (powers(it), factor));
        sum_notation(self.polynomial.ring(), terms, variable_notation, budget)
    }
}

/// `x1` is x₁, as it is in a claim.
fn variable_notation(name: &str) -> Notation {
    let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
    match Notation::variable(stem) {
        Notation::Name(letter) if stem != name && letter.chars().count() == 1 => {
            Notation::Name(letter).subscript(Notation::number(&name[stem.len()..]))
        }
        _ => Notation::variable(name),
    }
}

impl Object for NamedMultivariate {
    fn kind(&self) -> String {
        let ring = quoted(self.polynomial.ring());
        format!("a polynomial in several variables over {ring}")
    }

    fn notation(&self, _: Placement, budget: &mut Budget) -> Result<Notation, Fault> {
        budget.spend(self.steps_to_compare())?;
        self.sum_notation(self.polynomial.terms(), budget)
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

impl Keyable for NamedMultivariate {
    fn steps_to_compare(&self) -> u64 {
        2 + self.bytes() as u64 / 32 + self.polynomial.ring().steps_to_compare()
    }

    fn is_like(&self, other: &Value) -> bool {
        other.downcast::<Self>().is_some_and(|other| {
            self.variables == other.variables && self.polynomial.ring() == other.polynomial.ring()
        })
    }

    fn coerce(&self, value: Value, budget: &mut Budget) -> Result<Value, Fault> {
        if !value.is_rational() {
            return Ok(value);
        }
        let zero = Multivariate::zero(self.polynomial.ring(), self.variables.len());
        Operator::Add.apply(self.with(zero), &value, budget)
    }
}

impl Weighed for NamedMultivariate {
    fn bytes(&self) -> usize {
        let names = self.variables.iter().map(|name| 16 + name.len());
        names.sum::<usize>() + self.polynomial.bytes()
    }
}
