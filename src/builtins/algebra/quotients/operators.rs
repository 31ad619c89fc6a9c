//! Arithmetic, equality and substitution for quotients. Start at [`NamedQuotient::beside`].

use std::cmp::Ordering;

use dashu_base::{Sign, UnsignedAbs};
use dashu_int::IBig;

use super::NamedQuotient;
use crate::budget::Budget;
use crate::builtins::algebra::notation::extension_notation;
use crate::builtins::algebra::operators::integer_exponent;
use crate::builtins::algebra::{Operands, polynomial_over};
use crate::calc::object::{Applicable, Arithmetic, Comparable, Keyable, Object};
use crate::calc::{Operator, Value};
use crate::diagnostic::{Cause, Fault, fault};
use crate::exhibit::{Bracket, Notation};
use crate::maths::polynomials::RationalFunction;

impl NamedQuotient {
    /// Two values as quotients in this one's variable and in one ring, if they can be.
    pub fn beside(
        &self,
        sides: [&Value; 2],
        budget: &mut Budget,
    ) -> Result<Option<[RationalFunction; 2]>, Fault> {
        budget.spend(40 + self.steps_to_compare())?;
        let [left, right] = sides.map(|side| match side.downcast::<Self>() {
            Some(quotient) => quotient.parts()[0].clone(),
            None => side.clone(),
        });
        let Some(Operands::Polynomials(_, a, b)) = Operands::of(&left, &right, budget)? else {
            return Ok(None);
        };
        let mut functions = [a, b].map(RationalFunction::from);
        for (function, side) in functions.iter_mut().zip(sides) {
            let top = function.numerator();
            *function = match side.downcast::<Self>() {
                None => continue,
                Some(own) if own.ring() == top.ring() => own.function.clone(),
                Some(own) => {
                    let bottom = polynomial_over(own.function.denominator(), top.ring(), budget)?;
                    RationalFunction::new(top, &bottom, budget)?
                }
            };
        }
        Ok(Some(functions))
    }

    pub fn power(&self, exponent: &IBig, budget: &mut Budget) -> Result<Value, Fault> {
        let mut power = self.function.power(&exponent.unsigned_abs(), budget)?;
        if exponent.sign() == Sign::Negative {
            power = power.inverse(budget)?;
        }
        Ok(Value::quotient(&self.variable, power))
    }
}

impl Arithmetic for NamedQuotient {
    fn operate(
        &self,
        operator: Operator,
        sides: [&Value; 2],
        budget: &mut Budget,
    ) -> Result<Option<Value>, Fault> {
        if operator == Operator::Power {
            return self.power(&integer_exponent(sides[1])?, budget).map(Some);
        }
        let Some([a, b]) = self.beside(sides, budget)? else {
            return Ok(None);
        };
        let result = match operator {
            Operator::Add => a.add(&b, budget)?,
            Operator::Subtract => a.add(&b.negate(budget)?, budget)?,
            Operator::Multiply => a.multiply(&b, budget)?,
            Operator::Divide => a.multiply(&b.inverse(budget)?, budget)?,
            _ => {
                let sign = operator.spelling();
                return Err(fault!("a quotient of polynomials has no `{sign}`")
                    .hint("its `numerator` and `denominator` are polynomials"));
            }
        };
        Ok(Some(Value::quotient(&self.variable, result)))
    }

    fn negated(&self, budget: &mut Budget) -> Result<Option<Value>, Fault> {
        let negative = self.function.negate(budget)?;
        Ok(Some(Value::quotient(&self.variable, negative)))
    }

    fn to_integer(&self, _: &mut Budget) -> Result<IBig, Fault> {
        Err(fault!("no integer stands for {}", self.kind()))
    }

    fn ring_notation(&self, budget: &mut Budget) -> Result<Option<Notation>, Fault> {
        let variable = Notation::variable(&self.variable);
        let brackets = variable.within(Bracket::Round);
        extension_notation(self.ring(), brackets, budget)
    }
}

impl Comparable for NamedQuotient {
    fn equals(&self, sides: [&Value; 2], budget: &mut Budget) -> Result<Option<bool>, Fault> {
        Ok(self.beside(sides, budget)?.map(|[a, b]| a == b))
    }

    fn compare(&self, _: [&Value; 2], _: &mut Budget) -> Result<Option<Ordering>, Fault> {
        Err(fault!("quotients of polynomials have no order")
            .hint("compare their values at a point, as in `f(2) < g(2)`"))
    }
}

impl Applicable for NamedQuotient {
    fn call(&self, arguments: &[Value], budget: &mut Budget) -> Result<Value, Fault> {
        let [point] = arguments else {
            let (kind, count) = (self.kind(), arguments.len());
            return Err(fault!("{kind} takes one argument, and was given {count}"));
        };
        budget.spend(self.steps_to_compare())?;
        let [top, bottom] = self.parts().map(|part| match part.as_algebraic() {
            Some(polynomial) => polynomial.call(arguments, budget),
            None => Ok(part),
        });
        let (top, bottom) = (top?, bottom?);
        if bottom.is_number() && bottom.equals(&Value::Integer(0), budget)? {
            let point = point.quoted();
            return Err(fault!(
                "this quotient has no value at {point}, where its denominator is 0"
            )
            .because(Cause::Undefined));
        }
        Operator::Divide.apply(top, &bottom, budget)
    }

    fn variable(&self) -> Option<&str> {
        Some(&self.variable)
    }
}
