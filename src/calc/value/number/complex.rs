//! Complex numbers, as pairs of real numbers of any kind. Start at [`Complex`].

use super::powers::by_squaring;
use super::real::Binary;
use super::{Style, cost};
use crate::budget::Budget;
use crate::calc::value::{Operator, Shared, Value, Weighed};
use crate::diagnostic::{Cause, Fault, fault};

use Operator::{Add, Divide, Multiply, Subtract};

/// Its imaginary part is not an exact 0.
pub(crate) struct Complex {
    pub(super) parts: [Value; 2],
    /// Kept here too, as parts that are rational cannot say that `exact` was asked for.
    pub(super) is_in_radicals: bool,
}

impl Weighed for Complex {
    fn bytes(&self) -> usize {
        40
    }
}

/// The number with these real and imaginary parts.
pub(super) fn from_parts(parts: [Value; 2], style: Style) -> Value {
    let is_in_radicals = style == Style::Radicals;
    let parts = match is_in_radicals {
        true => parts.map(Value::in_radicals),
        false => parts,
    };
    if parts[1].as_number().is_some_and(|it| it.is_exact_zero()) {
        let [real, _] = parts;
        return real;
    }
    Value::Complex(Shared::new(Complex {
        parts,
        is_in_radicals,
    }))
}

impl Value {
    pub fn imaginary_unit() -> Self {
        from_parts([Self::Integer(0), Self::Integer(1)], Style::Plain)
    }

    /// The number with these two real numbers as its parts.
    pub fn complex(real: Self, imaginary: Self) -> Self {
        from_parts([real, imaginary], Style::Plain)
    }

    /// The real and imaginary parts of any number.
    pub fn complex_parts(&self) -> [Self; 2] {
        match self {
            Self::Complex(complex) => complex.parts.clone(),
            _ => [self.clone(), Self::Integer(0)],
        }
    }

    pub fn conjugate(&self, budget: &mut Budget) -> Result<Self, Fault> {
        let [real, imaginary] = self.complex_parts();
        Ok(from_parts(
            [real, imaginary.negative(budget)?],
            self.to_number()?.style(),
        ))
    }

    /// The number itself if it is real, or its real part if the other ties with 0.
    #[inline]
    pub fn to_real(&self, budget: &mut Budget) -> Result<Self, Fault> {
        let Self::Complex(complex) = self else {
            return self.to_number().map(|_| self.clone());
        };
        if complex.parts[1].sign(budget)?.is_eq() {
            return Ok(complex.parts[0].clone());
        }
        let fault = fault!("expected a real number, but found {}", self.described());
        Err(fault
            .hint("take its `real` part, its `imag` part or its `abs`")
            .because(Cause::Undefined))
    }
}

/// `+`, `-`, `*`, or `/` by a number other than 0.
pub(super) fn operate(
    operator: Operator,
    [left, right]: [&Value; 2],
    budget: &mut Budget,
) -> Result<Option<Value>, Fault> {
    budget.spend(4 * cost::ALLOCATION)?;
    let style = left.to_number()?.style().max(right.to_number()?.style());
    let ([a, b], [c, d]) = (left.complex_parts(), right.complex_parts());
    let parts = match operator {
        Add | Subtract => [a.with(operator, &c, budget)?, b.with(operator, &d, budget)?],
        Multiply => [
            sum_of_products([&a, &c], Subtract, [&b, &d], budget)?,
            sum_of_products([&a, &d], Add, [&b, &c], budget)?,
        ],
        Divide => {
            let norm = sum_of_products([&c, &c], Add, [&d, &d], budget)?;
            [
                sum_of_products([&a, &c], Add, [&b, &d], budget)?.with(Divide, &norm, budget)?,
                sum_of_products([&b, &c], Subtract, [&a, &d], budget)?
                    .with(Divide, &norm, budget)?,
            ]
        }
        _ => return Ok(None),
    };
    Ok(Some(from_parts(parts, style)))
}

/// `ab ± cd`. A product with an exact 0 is one too, so that i·i·π is plainly real.
fn sum_of_products(
    first: [&Value; 2],
    operator: Operator,
    second: [&Value; 2],
    budget: &mut Budget,
) -> Result<Value, Fault> {
    let mut product = |[a, b]: [&Value; 2]| match (a, b) {
        (Value::Integer(0), _) | (_, Value::Integer(0)) => Ok(Value::Integer(0)),
        _ => a.with(Multiply, b, budget),
    };
    let (first, second) = (product(first)?, product(second)?);
    first.with(operator, &second, budget)
}

pub(super) fn absolute(number: &Value, budget: &mut Budget) -> Result<Value, Fault> {
    let [a, b] = number.complex_parts();
    let size = sum_of_products([&a, &a], Add, [&b, &b], budget)?.square_root(budget)?;
    Ok(from_parts(
        [size, Value::Integer(0)],
        number.to_number()?.style(),
    ))
}

/// The root whose real part is positive, or else whose imaginary part is.
pub(super) fn square_root(number: &Value, budget: &mut Budget) -> Result<Value, Fault> {
    let ([a, b], size) = (number.complex_parts(), absolute(number, budget)?);
    let mut part = |operator| {
        // It cannot be negative, but a guess might take it to be.
        let twice = size.with(operator, &a, budget)?.absolute(budget)?;
        twice
            .with(Divide, &Value::Integer(2), budget)?
            .square_root(budget)
    };
    let (real, imaginary) = (part(Add)?, part(Subtract)?);
    let root = from_parts([real, imaginary], number.to_number()?.style());
    if b.sign(budget)?.is_lt() {
        root.conjugate(budget)
    } else {
        Ok(root)
    }
}

pub(super) fn exp(number: &Value, budget: &mut Budget) -> Result<Value, Fault> {
    let [a, b] = number.complex_parts();
    let size = a.exp(budget)?;
    let [real, imaginary] = [b.cos(budget)?, b.sin(budget)?];
    let mut scaled = |part| Binary::Multiply.of(&size, &part, budget);
    Ok(from_parts(
        [scaled(real)?, scaled(imaginary)?],
        Style::Plain,
    ))
}

/// The principal logarithm of a number other than 0, whose imaginary part is above −π and at most π.
pub(super) fn log(number: &Value, budget: &mut Budget) -> Result<Value, Fault> {
    let ([a, b], size) = (number.complex_parts(), absolute(number, budget)?);
    let angle = if b.sign(budget)?.is_eq() && a.sign(budget)?.is_lt() {
        Value::pi()
    } else {
        let half = b
            .with(Divide, &size.with(Add, &a, budget)?, budget)?
            .atan(budget)?;
        half.with(Add, &half, budget)?
    };
    Ok(from_parts([size.log(budget)?, angle], Style::Plain))
}

pub(super) fn power(base: &Value, exponent: i64, budget: &mut Budget) -> Result<Value, Fault> {
    let one = Value::Integer(1);
    let base = if exponent < 0 {
        one.with(Divide, base, budget)?
    } else {
        base.clone()
    };
    let mut fault = None;
    let multiply = |a: &Value, b: &Value| {
        a.with(Multiply, b, budget)
            .map_err(|it| fault = Some(it))
            .ok()
    };
    let power = by_squaring(base, exponent.unsigned_abs(), multiply);
    fault.map_or(Ok(power.unwrap_or(one)), Err)
}
