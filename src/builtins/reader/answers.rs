//! `answer`.

use dashu_ratio::RBig;

use super::typed::read_like;
use crate::budget::Budget;
use crate::budget::limits::CHOICES;
use crate::calc::{Error, FromValue, Machine, Outcome, Topic, Value};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Answer, Exhibit, Fraction, Mark};

/// A number that is marked within a tolerance is first rounded to so many decimal places.
const PLACES: i64 = 40;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("answer(x, choices=, tolerance=)", answer)
        .about(
            "A box that marks what the reader types by its value. It hides its block's code. With `choices` the reader picks one of those, and with `tolerance` any number that near to `x` is right. \
             These, and an `x` that is an exact number or a string, work on any page. Any other `x`, such as a polynomial, a set, a matrix, a field element or a square root, is marked on a live page, and elsewhere can only be revealed. \
             The reader may then use numbers, operators, brackets, `sqrt`, `i`, `pi` and the letters that `x` is written with, as in `2x(x + 1)` or `(1 + √5)/2`, but no other function.",
        )
        .picture("answer(2/3 + 1/6)")
        .picture("answer(7 ⊕ 14, choices=[7, 9, 21])")
        .picture("answer(pi, tolerance=0.01)");
}

/// The right answer. What it may be depends on the other arguments, so `answer` checks it.
struct Expected(Value);

impl FromValue for Expected {
    fn kind() -> String {
        "a number, a string, or any other value that `==` can compare".to_owned()
    }

    fn from_value(value: Value, _: &mut Machine) -> Outcome<Self> {
        Ok(Self(value))
    }
}

struct Tolerance(RBig);

impl FromValue for Tolerance {
    fn kind() -> String {
        "an exact number, 0 or more".to_owned()
    }

    fn from_value(value: Value, _: &mut Machine) -> Outcome<Self> {
        match value.as_exact() {
            Some(exact) if !value.is_negative() => Ok(Self(exact.into_owned())),
            _ => Err(fault!("a tolerance is a fraction or a decimal, and not negative").into()),
        }
    }
}

fn answer(
    machine: &mut Machine,
    Expected(expected): Expected,
    choices: Option<Vec<Value>>,
    tolerance: Option<Tolerance>,
) -> Outcome {
    let budget = &mut machine.budget;
    let answer = match (choices, tolerance) {
        (Some(_), Some(_)) => {
            return Err(fault!("an answer takes `choices` or a `tolerance`, not both").into());
        }
        (Some(choices), None) => among(&expected, &choices, budget)?,
        (None, Some(Tolerance(tolerance))) => {
            let value = match expected.as_exact() {
                Some(exact) => exact.into_owned(),
                None => expected
                    .to_places(PLACES, budget)
                    .map_err(|it| Error::in_argument("x", it))?,
            };
            Answer::Number {
                value: fraction(&value, budget)?,
                tolerance: Some(fraction(&tolerance, budget)?),
            }
        }
        _ if let Some(exact) = expected.as_exact() => Answer::Number {
            value: fraction(&exact, budget)?,
            tolerance: None,
        },
        _ if let Some(text) = expected.as_str() => Answer::Text(text.to_owned()),
        _ => by_value(expected, machine)?,
    };
    let picture = Exhibit::Answer(answer);
    Ok(Value::picture(picture, &mut machine.budget)?)
}

fn fraction(number: &RBig, budget: &mut Budget) -> Result<Fraction, Fault> {
    Ok(Fraction {
        numerator: Value::from(number.numerator().clone()).text(budget)?,
        denominator: Value::from(number.denominator().clone()).text(budget)?,
    })
}

fn among(expected: &Value, choices: &[Value], budget: &mut Budget) -> Outcome<Answer> {
    CHOICES.check(choices.len())?;
    let mut options = Vec::new();
    for choice in choices {
        options.push((choice.cell(budget)?, choice.equals(expected, budget)?));
    }
    if !options.iter().any(|(_, is_right)| *is_right) {
        let fault = fault!("none of the choices is the answer, {}", expected.quoted());
        return Err(Error::in_argument("choices", fault));
    }
    Ok(Answer::Choice(options))
}

fn by_value(expected: Value, machine: &mut Machine) -> Outcome<Answer> {
    let is_inexact = expected.is_number() && !expected.is_exact_number();
    if is_inexact || !is_equal(&expected, &expected, machine) {
        let fault = fault!(
            "a reader cannot type the exact value of {}",
            expected.described()
        );
        let fault = fault.hint(
            "give a `tolerance` or some `choices`, or convert it with `int`, `round` or `str`",
        );
        return Err(Error::in_argument("x", fault));
    }
    let (input, typed) = machine.controls.next_input()?;
    let mut marked = None;
    if let Some(typed) = typed {
        let mark = match read_like(&expected, &typed, machine)? {
            None => Mark::Unread,
            Some(given) if is_equal(&expected, &given, machine) => Mark::Right,
            Some(_) => Mark::Wrong,
        };
        marked = Some((typed, mark));
    }
    let expected = expected.in_radicals().notation(&mut machine.budget)?;
    Ok(Answer::Value {
        input,
        expected,
        marked,
    })
}

/// Values that cannot be compared count as unequal.
fn is_equal(left: &Value, right: &Value, machine: &mut Machine) -> bool {
    left.equals(right, &mut machine.budget).unwrap_or(false)
}
