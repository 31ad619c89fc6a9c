//! What the operators do to algebraic values.

use std::borrow::Cow;
use std::sync::Arc;

use dashu_base::{Sign, UnsignedAbs};
use dashu_int::IBig;

use super::mixing::IRRATIONAL_COEFFICIENT;
use super::{Algebraic, NamedQuotient, Operands, PowerSeries, RingElement};
use crate::budget::Budget;
use crate::builtins::notation::quoted;
use crate::calc::object::{Arithmetic, Keyable, Object};
use crate::calc::{Operator, Value};
use crate::diagnostic::{Cause, Fault, fault};
use crate::exhibit::Notation;
use crate::maths::fields::{Element, Polynomial, Ring};
use crate::maths::nimbers::Ordinal;
use crate::maths::polynomials::RationalFunction;

/// The steps of unpacking two values, and of making and later dropping a third.
pub(crate) const STEPS_PER_OPERATION: u64 = 16;

impl Arithmetic for Algebraic {
    fn operate(
        &self,
        operator: Operator,
        [left, right]: [&Value; 2],
        budget: &mut Budget,
    ) -> Result<Option<Value>, Fault> {
        budget.spend(STEPS_PER_OPERATION)?;
        let inherit = |result| PowerSeries::inherited(result, [left, right]);
        if operator == Operator::Power
            && (left.as_ordinal().is_none() || right.as_member().is_some())
        {
            return Ok(power(left, right, budget)?.map(inherit));
        }
        match Operands::of(left, right, budget)? {
            Some(Operands::Elements(ring, a, b)) => {
                on_elements(operator, &ring, &a, &b, budget).map(Some)
            }
            Some(Operands::Polynomials(variable, a, b)) if operator != Operator::Power => {
                Ok(on_polynomials(operator, &variable, &a, &b, budget)?.map(inherit))
            }
            Some(Operands::Ordinals(a, b)) => on_ordinals(operator, &a, &b, budget).map(Some),
            None if matches!(self, Self::Polynomial(_))
                && let Some(number) = [left, right].into_iter().find(|it| it.is_number()) =>
            {
                let number = number.described();
                Err(fault!("{number}, cannot be a coefficient").hint(IRRATIONAL_COEFFICIENT))
            }
            _ => Ok(None),
        }
    }

    fn negated(&self, budget: &mut Budget) -> Result<Option<Value>, Fault> {
        budget.spend(STEPS_PER_OPERATION)?;
        Ok(match self {
            Self::Element(RingElement { ring, element }) => {
                Some(Value::element(ring, ring.negate(element, budget)?))
            }
            Self::Polynomial(named) => Some(named.with(named.polynomial.negate(budget)?)),
            Self::Ring(_) | Self::Ordinal(_) => None,
        })
    }

    fn ring_notation(&self, budget: &mut Budget) -> Result<Option<Notation>, Fault> {
        self.written_ring(budget)
    }

    /// The index of an element, or of a polynomial over a finite ring.
    fn to_integer(&self, budget: &mut Budget) -> Result<IBig, Fault> {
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
}

pub(super) fn integer_exponent(exponent: &Value) -> Result<IBig, Fault> {
    exponent.as_integer().map(Cow::into_owned).ok_or_else(|| {
        let fault = fault!(
            "an exponent here must be an integer, and this is {}",
            exponent.described()
        );
        match exponent.as_member() {
            Some(_) => fault.hint("`int(x)` gives an element's number"),
            None => fault
                .hint("`sqrt(x)` gives a square root, and `roots(f)` the roots of a polynomial"),
        }
    })
}

/// Whether polynomials over it have quotients. An extension of ℚ counts, since it may be a field
/// even if that was not proved when it was made.
fn has_quotients(ring: &Ring) -> bool {
    ring.is_field() || ring.characteristic().is_zero()
}

fn power(base: &Value, exponent: &Value, budget: &mut Budget) -> Result<Option<Value>, Fault> {
    let integer = integer_exponent(exponent)?;
    // A first power has no product to pay for a copy, so it shares the base.
    if integer.is_one() && base.as_ring().is_none() {
        return Ok(Some(base.clone()));
    }
    let (is_negative, magnitude) = (integer.sign() == Sign::Negative, (&integer).unsigned_abs());
    Ok(match base.as_algebraic() {
        Some(Algebraic::Element(member)) => {
            let base = match is_negative {
                true => inverse_in(&member.ring, &member.element, budget)?,
                false => member.element.clone(),
            };
            let power = member.ring.power(&base, &magnitude, budget)?;
            Some(Value::element(&member.ring, power))
        }
        Some(Algebraic::Polynomial(named)) if is_negative => {
            if has_quotients(named.polynomial.ring()) {
                let quotient = NamedQuotient::from(named.clone());
                return quotient.power(&integer, budget).map(Some);
            }
            return Err(fault!("only over a field has a polynomial negative powers")
                .hint("its remainder in `quotient(f)` may have an inverse"));
        }
        Some(Algebraic::Polynomial(named)) => {
            Some(named.with(named.polynomial.power(&magnitude, budget)?))
        }
        _ => None,
    })
}

fn on_elements(
    operator: Operator,
    ring: &Ring,
    a: &Element,
    b: &Element,
    budget: &mut Budget,
) -> Result<Value, Fault> {
    let result = match operator {
        Operator::Add => ring.add(a, b, budget)?,
        Operator::Subtract => ring.subtract(a, b, budget)?,
        Operator::Multiply => ring.multiply(a, b, budget)?,
        Operator::Divide => ring.multiply(a, &inverse_in(ring, b, budget)?, budget)?,
        _ => {
            return Err(fault!(
                "the elements of {} have no `{}`",
                quoted(ring),
                operator.spelling()
            )
            .hint("they have `+ - * / ^`, and `int(x)` gives an element's number"));
        }
    };
    Ok(Value::element(ring, result))
}

fn on_polynomials(
    operator: Operator,
    variable: &Arc<str>,
    a: &Polynomial,
    b: &Polynomial,
    budget: &mut Budget,
) -> Result<Option<Value>, Fault> {
    let result = match operator {
        Operator::Add => a.add(b, budget)?,
        Operator::Subtract => a.subtract(b, budget)?,
        Operator::Multiply => a.multiply(b, budget)?,
        Operator::FloorDivide => a.divide(b, budget)?.0,
        Operator::Modulo => a.remainder(b, budget)?,
        Operator::Divide => {
            let (quotient, remainder) = a.divide(b, budget)?;
            if !remainder.is_zero() && has_quotients(a.ring()) {
                let function = RationalFunction::new(a, b, budget)?;
                return Ok(Some(Value::quotient(variable, function)));
            }
            if !remainder.is_zero() {
                let remainder = Value::polynomial(variable, remainder).quoted();
                return Err(fault!(
                    "this division of polynomials leaves the remainder {remainder}"
                )
                .hint("`//` gives the quotient and `%` the remainder")
                .hint("over a field, `/` makes a quotient of polynomials"));
            }
            quotient
        }
        _ => return Ok(None),
    };
    Ok(Some(Value::polynomial(variable, result)))
}

fn on_ordinals(
    operator: Operator,
    a: &Ordinal,
    b: &Ordinal,
    budget: &mut Budget,
) -> Result<Value, Fault> {
    Ok(Value::from(match operator {
        Operator::Add => a.add(b, budget)?,
        Operator::Multiply => a.multiply(b, budget)?,
        Operator::Power => a.power(b, budget)?,
        _ => {
            return Err(fault!("ordinals have no `{}`", operator.spelling()).hint(
                "they have `+`, `*` and `^`; as nimbers, such as `nim(omega)`, they also \
                     have `-` and `/`",
            ));
        }
    }))
}

/// The inverse, or the reason that there is none.
pub(crate) fn inverse_in(ring: &Ring, a: &Element, budget: &mut Budget) -> Result<Element, Fault> {
    if let Some(inverse) = ring.inverse(a, budget)? {
        return Ok(inverse);
    }
    let name = quoted(ring);
    let spelt = |element: &Element| Value::element(ring, element.clone()).quoted();
    let fault = match ring.annihilator(a, budget)? {
        _ if a.is_zero() => fault!("division by zero: 0 has no inverse in {name}"),
        Some(partner) => fault!("{} has no inverse in {name}", spelt(a)).hint(format!(
            "it is a zero divisor: its product with {} is 0",
            spelt(&partner)
        )),
        None => fault!("{} has no inverse in {name}", spelt(a)),
    };
    Err(fault.because(Cause::Undefined))
}

impl Algebraic {
    /// `sqrt(x)`: the first element whose square it is.
    pub fn square_root(&self, budget: &mut Budget) -> Result<Value, Fault> {
        let Self::Element(RingElement { ring, element }) = self else {
            return Err(fault!(
                "`sqrt` works on numbers, elements and nimbers, and this is {}",
                self.kind()
            ));
        };
        match ring.square_root(element, budget)? {
            Some(root) => Ok(Value::element(ring, root)),
            None => {
                let square = quoted(self);
                Err(fault!("{square} is not a square in {}", quoted(ring))
                    .because(Cause::Undefined))
            }
        }
    }
}
