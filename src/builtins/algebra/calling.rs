//! Calling a ring to convert a value, as in `R(n)`, and a polynomial to evaluate it, as in `f(a)`.

use super::mixing::{different_rings, fraction, not_in, polynomial_over, scalar};
use super::{Algebraic, NamedPolynomial};
use crate::budget::Budget;
use crate::calc::object::{Applicable, Keyable, Object};
use crate::calc::{Operator, Value};
use crate::diagnostic::{Fault, fault};
use crate::maths::fields::{Element, Ring};

impl Applicable for Algebraic {
    fn call(&self, arguments: &[Value], budget: &mut Budget) -> Result<Value, Fault> {
        budget.spend(10 + self.steps_to_compare())?;
        match (self, arguments) {
            (Self::Ring(ring), [argument]) => {
                Ok(Value::element(ring, argument.to_element(ring, budget)?))
            }
            (Self::Polynomial(named), [point]) => evaluate(named, point, budget),
            (Self::Ring(_) | Self::Polynomial(_), _) => Err(fault!(
                "{} takes one argument, and was given {}",
                self.kind(),
                arguments.len()
            )),
            _ => Err(fault!("{} cannot be called", self.kind())
                .hint("to multiply, write `*`, as in `z * (z + 1)`")),
        }
    }

    fn variable(&self) -> Option<&str> {
        match self {
            Self::Polynomial(named) => Some(&named.variable),
            _ => None,
        }
    }
}

impl Value {
    /// `ring(self)`: n·1 for an integer n, but the nimber n in a field of nimbers.
    pub(in crate::builtins) fn to_element(
        &self,
        ring: &Ring,
        budget: &mut Budget,
    ) -> Result<Element, Fault> {
        if let Some(named) = self.as_polynomial()
            && let Some(quotient) = ring.as_quotient()
        {
            let polynomial = polynomial_over(&named.polynomial, quotient.modulus.ring(), budget)?;
            return ring.reduce(&polynomial, budget);
        }
        if let Some(member) = self.as_member() {
            if member.ring.extends(ring) {
                let restricted = member.ring.restrict(&member.element, ring, budget)?;
                return restricted.ok_or_else(|| self.outside(ring));
            }
            let image = ring.convert(&member.element, &member.ring, budget)?;
            return image.ok_or_else(|| different_rings(&member.ring, ring));
        }
        let Some(tower) = ring.tower() else {
            let number = self.as_exact().ok_or_else(|| self.outside(ring))?;
            return fraction(&number, ring, budget);
        };
        let nimber = Element::from(self.as_ordinal().ok_or_else(|| self.outside(ring))?);
        if nimber.index().is_none() {
            ring.closure()?;
        }
        let nimber = ring.convert(&nimber, &Ring::nimbers(tower.clone()), budget)?;
        nimber.ok_or_else(|| self.outside(ring))
    }

    fn outside(&self, ring: &Ring) -> Fault {
        let fault = not_in(self, ring);
        match ring.tower() {
            Some(_) if self.as_ordinal().is_some() || self.as_member().is_some() => {
                fault.hint("`nim(n)` makes a nimber of any size")
            }
            Some(_) => fault.hint("a nimber is made from a natural number or an ordinal"),
            None if self.is_number() && !self.is_rational() => fault.hint("`round` it first"),
            None => fault,
        }
    }
}

/// The value at a number, an element or another polynomial, in whichever ring is the larger.
fn evaluate(named: &NamedPolynomial, point: &Value, budget: &mut Budget) -> Result<Value, Fault> {
    let own = named.polynomial.ring();
    let larger = |other: &Ring| if own.extends(other) { own } else { other }.clone();
    if let Some(inner) = point.as_polynomial() {
        let ring = larger(inner.polynomial.ring());
        let outer = polynomial_over(&named.polynomial, &ring, budget)?;
        let composed =
            outer.compose(&polynomial_over(&inner.polynomial, &ring, budget)?, budget)?;
        return Ok(inner.with(composed));
    }
    let is_irrational = point.is_number()
        && !point.is_rational()
        && own.characteristic().is_zero()
        && own.as_quotient().is_none();
    if is_irrational || (point.as_arithmetic().is_some() && point.as_algebraic().is_none()) {
        let coefficients = named.polynomial.coefficients().iter().rev();
        let mut values = coefficients.map(|it| Value::element(own, it.clone()));
        let leading = values.next().unwrap_or(Value::element(own, own.zero()));
        return values.try_fold(leading, |sum, coefficient| {
            let product = Operator::Multiply.apply(sum, point, budget)?;
            Operator::Add.apply(product, &coefficient, budget)
        });
    }
    let ring = point
        .as_member()
        .map_or_else(|| own.clone(), |member| larger(&member.ring));
    let point = scalar(point, &ring, budget)?;
    let value = polynomial_over(&named.polynomial, &ring, budget)?.evaluate(&point, budget)?;
    Ok(Value::element(&ring, value))
}
