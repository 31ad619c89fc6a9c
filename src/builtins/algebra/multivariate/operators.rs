//! Arithmetic, equality and substitution in several variables. Start at
//! [`NamedMultivariate::beside`].

use std::cmp::Ordering;

use dashu_int::{IBig, UBig};

use super::{NamedMultivariate, variable_notation};
use crate::budget::Budget;
use crate::builtins::algebra::notation::extension_notation;
use crate::builtins::algebra::operators::integer_exponent;
use crate::builtins::algebra::{coefficient_ring, common_ring, polynomial_over, scalar};
use crate::calc::object::{Applicable, Arithmetic, Comparable, Keyable, Object};
use crate::calc::{Operator, Value};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Bracket, Notation};
use crate::maths::fields::{Polynomial, Ring};
use crate::maths::polynomials::Multivariate;

impl NamedMultivariate {
    /// Two values as polynomials in this one's variables and in one ring, if they can be.
    pub fn beside(
        &self,
        sides: [&Value; 2],
        budget: &mut Budget,
    ) -> Result<Option<[Multivariate; 2]>, Fault> {
        let [left, right] = sides.map(|side| match side.downcast::<Self>() {
            Some(named) => Ok(Some(named.polynomial.ring().clone())),
            None => coefficient_ring(side, budget),
        });
        let ring = common_ring(left?, right?)?;
        let [left, right] = sides.map(|side| self.converted(side, &ring, budget));
        Ok(left?.zip(right?).map(Into::into))
    }

    /// A number, an element or a polynomial, in this one's variables.
    pub(super) fn converted(
        &self,
        value: &Value,
        ring: &Ring,
        budget: &mut Budget,
    ) -> Result<Option<Multivariate>, Fault> {
        let count = self.variables.len();
        if let Some(named) = value.downcast::<Self>() {
            budget.spend(16 + 4 * named.steps_to_compare())?;
            if named.variables != self.variables {
                return Err(self.does_not_mix(&named.variables.join(", ")));
            }
            let own = named.polynomial.ring();
            if own == ring {
                return Ok(Some(named.polynomial.clone()));
            }
            let mut image = Multivariate::zero(ring, count);
            for (monomial, coefficient) in named.polynomial.terms() {
                let coefficient = scalar(&Value::element(own, coefficient.clone()), ring, budget)?;
                image.add_term(monomial.clone(), &coefficient, budget)?;
            }
            return Ok(Some(image));
        }
        let (polynomial, place) = match value.as_polynomial() {
            Some(named) => {
                let place = self.variables.iter().position(|it| *it == named.variable);
                let place = place.ok_or_else(|| self.does_not_mix(&named.variable))?;
                (polynomial_over(&named.polynomial, ring, budget)?, place)
            }
            None if value.is_number() || value.as_member().is_some() => {
                (Polynomial::constant(ring, scalar(value, ring, budget)?), 0)
            }
            None => return Ok(None),
        };
        Multivariate::of(&polynomial, place, count, budget).map(Some)
    }

    fn does_not_mix(&self, other: &str) -> Fault {
        let own = self.variables.join(", ");
        fault!("a polynomial in {own} cannot be mixed with one in {other}")
            .hint("make all the variables with one call of `polygens`")
    }

    fn power(&self, exponent: &Value, budget: &mut Budget) -> Result<Value, Fault> {
        let exponent = UBig::try_from(integer_exponent(exponent)?).map_err(|_| {
            fault!("a polynomial in several variables has no negative powers").hint(NO_QUOTIENTS)
        })?;
        Ok(self.with(self.polynomial.power(&exponent, budget)?))
    }
}

const NO_QUOTIENTS: &str = "only a polynomial in one variable can be a denominator; \
    multiply both sides of an equation by this one";

impl Arithmetic for NamedMultivariate {
    fn operate(
        &self,
        operator: Operator,
        sides: [&Value; 2],
        budget: &mut Budget,
    ) -> Result<Option<Value>, Fault> {
        if operator == Operator::Power {
            return self.power(sides[1], budget).map(Some);
        }
        let Some([a, b]) = self.beside(sides, budget)? else {
            return Ok(None);
        };
        let result = match operator {
            Operator::Add => a.add(&b, budget)?,
            Operator::Subtract => a.add(&b.negate(budget)?, budget)?,
            Operator::Multiply => a.multiply(&b, budget)?,
            Operator::Divide => a.divide(&b, budget)?.ok_or_else(|| {
                let [top, bottom] = sides.map(Value::quoted);
                fault!("{bottom} does not divide {top}").hint(NO_QUOTIENTS)
            })?,
            _ => {
                let sign = operator.spelling();
                return Err(fault!("polynomials in several variables have no `{sign}`")
                    .hint("they have `+ - * ^`, and `/` where it leaves no remainder"));
            }
        };
        Ok(Some(self.with(result)))
    }

    fn negated(&self, budget: &mut Budget) -> Result<Option<Value>, Fault> {
        Ok(Some(self.with(self.polynomial.negate(budget)?)))
    }

    fn to_integer(&self, _: &mut Budget) -> Result<IBig, Fault> {
        Err(fault!("no integer stands for {}", self.kind())
            .hint("give each variable a value, as in `f(1, 2)`"))
    }

    fn ring_notation(&self, budget: &mut Budget) -> Result<Option<Notation>, Fault> {
        let variables = self.variables.iter().map(|name| variable_notation(name));
        let brackets = Notation::list(Bracket::Square, variables);
        extension_notation(self.polynomial.ring(), brackets, budget)
    }
}

impl Comparable for NamedMultivariate {
    fn equals(&self, sides: [&Value; 2], budget: &mut Budget) -> Result<Option<bool>, Fault> {
        Ok(self.beside(sides, budget)?.map(|[a, b]| a == b))
    }

    fn compare(&self, _: [&Value; 2], _: &mut Budget) -> Result<Option<Ordering>, Fault> {
        Err(fault!("polynomials in several variables have no order")
            .hint("compare their values at a point, as in `f(1, 2) < g(1, 2)`"))
    }
}

/// The arguments may be anything that has `+`, `*` and `^`.
impl Applicable for NamedMultivariate {
    fn call(&self, arguments: &[Value], budget: &mut Budget) -> Result<Value, Fault> {
        if arguments.len() != self.variables.len() {
            let (names, count) = (self.variables.join(", "), arguments.len());
            return Err(fault!(
                "this polynomial takes a value for each of {names}, and was given {count}"
            )
            .hint("a variable can stand for itself, as in `f(2, y)`; to multiply, write `*`"));
        }
        // `*` and `+` would repeat and join lists and strings.
        let has_arithmetic = |it: &&Value| it.is_number() || it.as_arithmetic().is_some();
        if let Some(other) = arguments.iter().find(|it| !has_arithmetic(it)) {
            return Err(fault!("{}, cannot stand for a variable", other.described()));
        }
        let ring = self.polynomial.ring();
        let mut sum = Value::element(ring, ring.zero());
        for (monomial, coefficient) in self.polynomial.terms() {
            budget.spend_each(arguments.len(), 10)?;
            let mut term = Value::element(ring, coefficient.clone());
            for (argument, exponent) in arguments.iter().zip(&monomial.0) {
                if *exponent > 0 {
                    let power =
                        Operator::Power.apply(argument.clone(), &(*exponent).into(), budget)?;
                    term = Operator::Multiply.apply(term, &power, budget)?;
                }
            }
            sum = Operator::Add.apply(sum, &term, budget)?;
        }
        Ok(sum)
    }

    fn variable(&self) -> Option<&str> {
        None
    }
}
