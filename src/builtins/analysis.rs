//! Square roots, complex numbers, logarithms and trigonometry.

use super::arguments::AnyNumber;
use super::matrices::MatrixOr;
use super::notation::only;
use crate::calc::{CallNotation, Error, FromValue, Machine, Operator, Outcome, Topic, Value};
use crate::diagnostic::{Cause, fault};
use crate::exhibit::Notation;

use Operator::{Add, Divide, Multiply, Subtract};

/// `approx` shows at most this many digits.
const MOST_DIGITS: u64 = 10_000;

pub(super) fn declare(topic: &mut Topic) {
    declare_roots(topic);
    topic
        .function("approx(x, digits=)", approx)
        .about("The same number, shown as a decimal with ten significant digits, or with up to 10,000 `digits`. What is computed from it is shown so too.")
        .example("approx(1/7)", "0.1428571429")
        .example("approx(pi, digits=30)", "3.14159265358979323846264338328");
    topic
        .constant("pi", Value::pi())
        .also_called("π")
        .about("π, to as many digits as are needed.")
        .example("pi", "3.141592654")
        .written(CallNotation::Formula(|_| Some(Notation::Symbol('π'))));
    topic
        .function("log(x, base=)", log)
        .about("The logarithm of a positive number, natural unless a `base` is given.")
        .example("[log(100), log(1000, base=10)]", "[4.605170186, 3]");
    topic
        .function("exp(x)", |machine: &mut Machine, AnyNumber(x)| {
            Ok(x.exp(&mut machine.budget)?)
        })
        .about("Euler's number to the power `x`, which may be complex.")
        .example("[exp(1), exp(I * pi)]", "[2.718281828, -1]")
        .written(CallNotation::Formula(|arguments| {
            Some(Notation::name("e").raised(only(arguments)?))
        }));
    declare_trigonometry(topic);
}

fn declare_roots(topic: &mut Topic) {
    topic
        .function("sqrt(x)", sqrt)
        .about("The square root. That of a rational number is exact, though it is shown with ten digits, and that of a negative number is imaginary. A nimber has one too.")
        .example("[sqrt(9/4), sqrt(2), sqrt(-4), sqrt(8) == 2 * sqrt(2)]", "[3/2, 1.414213562, 2i, true]")
        .written(CallNotation::Formula(|arguments| Some(Notation::SquareRoot(Box::new(only(arguments)?)))));
    topic
        .function("exact(x)", |machine: &mut Machine, x: Value| exact(machine, x, true))
        .about("The same number, or list or matrix of numbers, shown in fractions and radicals. What is computed from an irrational one is shown so too.")
        .example("exact(2 / (sqrt(5) - 1))", "(1 + √5)/2")
        .written(CallNotation::Formula(only));
    topic
        .constant("I", Value::imaginary_unit())
        .about("The imaginary unit, whose square is −1.")
        .example("(1 + 2*I) * (3 - 4*I)", "11 + 2i")
        .written(CallNotation::Formula(|_| Some(Notation::Symbol('i'))));
    topic
        .function("real(z)", |_: &mut Machine, AnyNumber(z)| {
            Ok(z.complex_parts()[0].clone())
        })
        .about("The real part of a complex number.")
        .example("real(3 + 4*I)", "3")
        .written(CallNotation::Formula(|arguments| {
            Some(Notation::call("Re", [only(arguments)?]))
        }));
    topic
        .function("imag(z)", |_: &mut Machine, AnyNumber(z)| {
            Ok(z.complex_parts()[1].clone())
        })
        .about("The imaginary part of a complex number, without the `I`.")
        .example("imag(3 + 4*I)", "4")
        .written(CallNotation::Formula(|arguments| {
            Some(Notation::call("Im", [only(arguments)?]))
        }));
    topic
        .function(
            "conjugate(z)",
            |machine: &mut Machine, z: MatrixOr<AnyNumber>| {
                z.each(&mut machine.budget, Value::conjugate)
            },
        )
        .about("The complex conjugate.")
        .example("conjugate(3 + 4*I)", "3 - 4i");
}

fn declare_trigonometry(topic: &mut Topic) {
    topic
        .function("sin(x)", |machine: &mut Machine, AnyNumber(x)| {
            Ok(x.sin(&mut machine.budget)?)
        })
        .about("The sine of an angle in radians.")
        .example("[sin(pi / 6), sin(pi)]", "[0.5, 0]");
    topic
        .function("cos(x)", |machine: &mut Machine, AnyNumber(x)| {
            Ok(x.cos(&mut machine.budget)?)
        })
        .about("The cosine of an angle in radians.")
        .example("cos(pi / 3)", "0.5");
    topic
        .function("tan(x)", tan)
        .about("The tangent of an angle in radians.")
        .example("tan(pi / 4)", "1");
    topic
        .function("asin(x)", asin)
        .about("The angle from −π/2 to π/2 whose sine is `x`.")
        .example("asin(1/2) / pi", "0.1666666667");
    topic
        .function("acos(x)", acos)
        .about("The angle from 0 to π whose cosine is `x`.")
        .example("acos(-1)", "3.141592654");
    topic
        .function("atan(x)", |machine: &mut Machine, AnyNumber(x)| {
            Ok(x.atan(&mut machine.budget)?)
        })
        .about("The angle between −π/2 and π/2 whose tangent is `x`.")
        .example("4 * atan(1)", "3.141592654");
}

fn approx(machine: &mut Machine, x: MatrixOr<AnyNumber>, digits: Option<u64>) -> Outcome {
    if digits.is_some_and(|digits| !(1..=MOST_DIGITS).contains(&digits)) {
        let fault = fault!("`digits` runs from 1 to 10,000");
        return Err(Error::in_argument("digits", fault));
    }
    let digits = digits.map(|digits| digits as u16);
    x.each(&mut machine.budget, |x, budget| {
        x.approximated(digits, budget)
    })
}

fn exact(machine: &mut Machine, x: Value, may_be_list: bool) -> Outcome {
    if let Some(items) = x.as_slice().filter(|_| may_be_list) {
        let each = |item: &Value| exact(machine, item.clone(), false);
        return Ok(items.iter().map(each).collect::<Outcome<Vec<_>>>()?.into());
    }
    let x = MatrixOr::<AnyNumber>::from_value(x, machine)?;
    let result = x.each(&mut machine.budget, |number, budget| {
        budget.spend(500)?;
        if !number.is_exact_number() {
            return Err(fault!("{}, has no exact form here", number.described()).hint(
                "only sums of square roots of rational numbers have one, unless they are very long or hard to factor",
            ));
        }
        Ok(number.clone().in_radicals())
    });
    result.map_err(|error| error.or_in_argument("x"))
}

fn sqrt(machine: &mut Machine, x: Value) -> Outcome {
    if let Some(algebraic) = x.as_algebraic() {
        return Ok(algebraic.square_root(&mut machine.budget)?);
    }
    let AnyNumber(number) = AnyNumber::from_value(x, machine)?;
    Ok(number.square_root(&mut machine.budget)?)
}

fn log(machine: &mut Machine, AnyNumber(x): AnyNumber, base: Option<AnyNumber>) -> Outcome {
    let budget = &mut machine.budget;
    let natural = x
        .log(budget)
        .map_err(|fault| Error::in_argument("x", fault))?;
    let Some(AnyNumber(base)) = base else {
        return Ok(natural);
    };
    let unit = base.log(budget);
    let quotient = unit.and_then(|unit| x.log_to_base(&base, [&natural, &unit], budget));
    quotient.map_err(|fault| Error::in_argument("base", fault))
}

fn tan(machine: &mut Machine, AnyNumber(x): AnyNumber) -> Outcome {
    let budget = &mut machine.budget;
    let cosine = x.cos(budget)?;
    if cosine.sign(budget)?.is_eq() {
        let fault = fault!("this angle has no tangent, as its cosine is 0");
        return Err(Error::in_argument("x", fault.because(Cause::Undefined)));
    }
    Ok(Divide.apply(x.sin(budget)?, &cosine, budget)?)
}

/// By the half-angle formula: asin x = 2 atan(x / (1 + √(1 − x²))).
fn asin(machine: &mut Machine, AnyNumber(x): AnyNumber) -> Outcome {
    let (x, [below, above]) = gaps_to_one(machine, &x)?;
    let budget = &mut machine.budget;
    let cosine = Multiply.apply(below, &above, budget)?.square_root(budget)?;
    let divisor = Add.apply(cosine, &Value::Integer(1), budget)?;
    let half = Divide.apply(x, &divisor, budget)?.atan(budget)?;
    Ok(Add.apply(half.clone(), &half, budget)?)
}

/// By the half-angle formula: acos x = 2 atan √((1 − x) / (1 + x)).
fn acos(machine: &mut Machine, AnyNumber(x): AnyNumber) -> Outcome {
    let (_, [below, above]) = gaps_to_one(machine, &x)?;
    let budget = &mut machine.budget;
    if above.sign(budget)?.is_eq() {
        return Ok(Value::pi());
    }
    let ratio = Divide.apply(below, &above, budget)?;
    let half = ratio.square_root(budget)?.atan(budget)?;
    Ok(Add.apply(half.clone(), &half, budget)?)
}

/// A sine or a cosine x, with 1 − x and 1 + x.
fn gaps_to_one(machine: &mut Machine, x: &Value) -> Outcome<(Value, [Value; 2])> {
    let (one, budget) = (Value::Integer(1), &mut machine.budget);
    let x = x.to_real(budget)?;
    let gaps = [
        Subtract.apply(one.clone(), &x, budget)?,
        Add.apply(one, &x, budget)?,
    ];
    if gaps[0].sign(budget)?.is_lt() || gaps[1].sign(budget)?.is_lt() {
        let fault = fault!(
            "a sine or a cosine lies between −1 and 1, but this is {}",
            x.described()
        );
        return Err(Error::in_argument("x", fault.because(Cause::Undefined)));
    }
    Ok((x, gaps))
}
