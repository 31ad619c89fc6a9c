//! Sizes, rounding, and the parts of a fraction.

use dashu_ratio::RBig;

use super::algebra::NamedQuotient;
use super::arguments::AnyNumber;
use super::notation::enclosed;
use crate::calc::{
    CallNotation, Error, FromValue, Machine, Operator, Outcome, Topic, Value, checked_integer,
    cost, parse_decimal,
};
use crate::diagnostic::fault;
use crate::exhibit::Bracket;
use crate::maths::fields::Polynomial;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("abs(x)", |machine: &mut Machine, AnyNumber(x)| {
            Ok(x.absolute(&mut machine.budget)?)
        })
        .about("The size of a number, without its sign. That of a complex number is its distance from 0.")
        .example("abs(-2/3)", "2/3")
        .written(CallNotation::Formula(|arguments| {
            enclosed(arguments, Bracket::Bars)
        }));
    topic
        .function("floor(x)", |machine: &mut Machine, x: AnyNumber| {
            Ok(x.to_round(None, machine)?.floor())
        })
        .about("The greatest integer that is at most `x`.")
        .example("floor(-7/2)", "-4")
        .written(CallNotation::Formula(|arguments| {
            enclosed(arguments, Bracket::Floor)
        }));
    topic
        .function("ceil(x)", |machine: &mut Machine, x: AnyNumber| {
            Ok(x.to_round(None, machine)?.ceil())
        })
        .about("The least integer that is at least `x`.")
        .example("ceil(7/2)", "4")
        .written(CallNotation::Formula(|arguments| {
            enclosed(arguments, Bracket::Ceiling)
        }));
    topic
        .function("round(x, places=)", round)
        .about("The nearest integer, or the nearest exact decimal with so many `places`. A half goes away from zero, as in Sage and at school.")
        .example("round(5/2)", "3")
        .example("round(pi, 3)", "3.142");
    topic
        .function("int(x)", int)
        .about("An integer: a number cut off at its point, the digits in a string, 0 or 1 for a boolean, or the number of a nimber or a ring element.")
        .example("[int(-7/2), int(\"42\"), int(true)]", "[-3, 42, 1]");
    topic
        .function("numerator(x)", |_: &mut Machine, Fraction([top, _])| {
            Ok(top)
        })
        .about("The top of a fraction, or of a quotient of polynomials, in its lowest terms.")
        .example("numerator(-6/8)", "-3");
    topic
        .function("denominator(x)", |_: &mut Machine, Fraction([_, bottom])| Ok(bottom))
        .about("The bottom of a fraction, or of a quotient of polynomials, in its lowest terms. That of a number is positive.")
        .example("denominator(-0.75)", "4");
}

/// A numerator and a denominator.
struct Fraction([Value; 2]);

impl FromValue for Fraction {
    fn kind() -> String {
        "a fraction, or a quotient of polynomials".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        if let Some(quotient) = value.downcast::<NamedQuotient>() {
            machine.budget.allocate(quotient.function.bytes())?;
            return Ok(Self(quotient.parts()));
        }
        if let Some(named) = value.as_polynomial() {
            let one = named.with(Polynomial::one(named.polynomial.ring()));
            return Ok(Self([value, one]));
        }
        let (top, bottom) = RBig::from_value(value, machine)?.into_parts();
        Ok(Self([top.into(), bottom.into()]))
    }
}

impl AnyNumber {
    /// A fraction that can stand for the number in rounding: to the nearest with so many places, or
    /// else up or down to an integer. It also pays for the division that will round it.
    fn to_round(&self, places: Option<i64>, machine: &mut Machine) -> Outcome<RBig> {
        let (number, budget) = (&self.0, &mut machine.budget);
        budget.spend(cost::quotient(number.words(), number.words().div_ceil(2)))?;
        Ok(match places {
            Some(places) => number.to_places(places, budget)?,
            None => number.to_whole_places(budget)?,
        })
    }
}

fn round(machine: &mut Machine, x: AnyNumber, places: Option<i64>) -> Outcome {
    let exact = x.to_round(places.or(Some(0)), machine)?;
    let Some(places) = places else {
        return Ok(exact.round().into());
    };
    let scale = Operator::Power.apply(Value::Integer(10), &places.into(), &mut machine.budget)?;
    let scaled = Operator::Multiply.apply(exact.into(), &scale, &mut machine.budget)?;
    let nearest = AnyNumber(scaled).to_round(None, machine)?.round();
    let rounded = Value::exact(nearest.into(), places > 0);
    Ok(Operator::Divide.apply(rounded, &scale, &mut machine.budget)?)
}

fn int(machine: &mut Machine, x: Value) -> Outcome {
    if let Some(object) = x.as_arithmetic() {
        return Ok(checked_integer(object.to_integer(&mut machine.budget)?)?);
    }
    match &x {
        Value::Integer(_) | Value::Big(_) => Ok(x),
        Value::Boolean(truth) => Ok(i64::from(*truth).into()),
        Value::String(text) => {
            machine
                .budget
                .spend(cost::digits(text.len() as u64 / 19 + 1))?;
            let number = parse_decimal(&super::text::narrowed(text.as_str().trim())).ok();
            let fault = || {
                fault!("{}, does not spell an integer", x.described())
                    .hint("it may hold only digits and a sign")
            };
            number
                .filter(|number| !number.is_decimal())
                .ok_or_else(|| Error::in_argument("x", fault()))
        }
        _ if x.is_number() => Ok(AnyNumber(x).to_round(None, machine)?.trunc().into()),
        _ => Err(Error::in_argument(
            "x",
            fault!("{}, has no integer value", x.described()),
        )),
    }
}
