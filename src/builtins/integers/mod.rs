//! Divisibility, powers and digits.

mod working;

use dashu_base::{BitTest, ExtendedGcd, Gcd, SquareRoot, SquareRootRem, UnsignedAbs};
use dashu_int::fast_div::ConstDivisor;
use dashu_int::{IBig, UBig};

pub(super) use working::bezout::bezout_table;

use super::algebra;
use super::arguments::spread;
use super::factorisation::prime_powers;
use super::notation::{applied, only, related, unpack};
use crate::budget::Budget;
use crate::calc::{
    CallNotation, Error, FromValue, Machine, Operator, Outcome, Rest, Topic, Value,
    checked_integer, cost,
};
use crate::diagnostic::{Cause, Fault, fault};
use crate::exhibit::{Bracket, Notation, Tightness};
use crate::maths::{natural, radix};

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("gcd(*values)", gcd)
        .about("The greatest common divisor of integers or of polynomials, given one by one or as a list.")
        .example("gcd(1071, 462)", "21")
        .explained_by(working::euclid);
    topic
        .function("lcm(*values)", lcm)
        .about("The least common multiple of integers or of polynomials, given one by one or as a list.")
        .example("lcm(1..10)", "2520");
    topic
        .function("xgcd(a, b)", xgcd)
        .about("`(g, s, t)` such that `g` is `gcd(a, b)` and equals `s * a + t * b`, for integers or polynomials.")
        .example("xgcd(240, 46)", "(2, -9, 47)")
        .explained_by(working::bezout::steps);
    topic
        .function("powmod(a, e, m)", powmod)
        .about("`a^e % m`, without ever forming `a^e`. A negative `e` uses the inverse of `a`.")
        .example("[powmod(2, 10^30, 1001), powmod(3, -1, 7)]", "[562, 5]")
        .written(CallNotation::Formula(|arguments| {
            let [base, exponent, modulus] = unpack(arguments)?;
            let power = base.raised(exponent);
            Some(power.operator('%', modulus.at_least(Tightness::Power)))
        }))
        .explained_by(working::squares);
    topic
        .function("divides(a, b)", |machine: &mut Machine, a: Value, b: Value| {
            Ok(a.divides(&b, &mut machine.budget)?)
        })
        .about("Whether `b` is a multiple of `a`, for integers or polynomials. A claim sets it as a ∣ b.")
        .example("[divides(3, 12), divides(12, 3), divides(0, 0)]", "[true, false, true]")
        .written(CallNotation::Formula(|arguments| {
            related(arguments, '∣')
        }));
    topic
        .function(
            "congruent(a, b, m)",
            |machine: &mut Machine, a: Value, b: Value, m: Value| {
                let difference = Operator::Subtract.apply(a, &b, &mut machine.budget)?;
                Ok(m.divides(&difference, &mut machine.budget)?)
            },
        )
        .about("Whether `m` divides `a - b`. It may also be written `a ≡ b (mod m)`.")
        .example(
            "[congruent(17, -4, 7), congruent(17, 4, 7)]",
            "[true, false]",
        )
        .written(CallNotation::Formula(|arguments| {
            let (modulus, sides) = arguments.split_last()?;
            Some(related(sides, '≡')?.modulo(modulus.clone()))
        }));
    topic
        .function("divisors(n)", divisors)
        .about("The positive divisors of `n`, in rising order.")
        .example("divisors(28)", "[1, 2, 4, 7, 14, 28]");
    topic
        .function("euler_phi(n)", euler_phi)
        .about("How many of `1..n` share no factor with `n`.")
        .example("euler_phi(36)", "12")
        .written(CallNotation::Formula(|arguments| {
            Some(applied(Notation::name("φ"), only(arguments)?))
        }));
    topic
        .function("isqrt(n)", |machine: &mut Machine, n: UBig| {
            machine.budget.spend(root_steps(&n))?;
            Ok(n.sqrt())
        })
        .about("The square root, rounded down.")
        .example("isqrt(99)", "9")
        .written(CallNotation::Formula(|arguments| {
            Some(Notation::SquareRoot(Box::new(only(arguments)?)).within(Bracket::Floor))
        }));
    topic
        .function("is_square(n)", |machine: &mut Machine, n: IBig| {
            machine.budget.spend(root_steps(&n))?;
            Ok(n.as_ubig()
                .is_some_and(|natural| natural.sqrt_rem().1.is_zero()))
        })
        .about("Whether `n` is the square of an integer.")
        .example("[is_square(144), is_square(-4)]", "[true, false]");
    topic
        .function("digits(n, base=10)", digits)
        .about("The digits of `n`, the most significant first.")
        .example("digits(6, base=2)", "[1, 1, 0]");
    topic
        .function("from_digits(digits, base=10)", from_digits)
        .about("The number with these digits, the most significant first.")
        .example("from_digits([1, 1, 0], base=2)", "6");
}

fn gcd_of(a: &IBig, b: &IBig, budget: &mut Budget) -> Result<UBig, Fault> {
    budget.spend(cost::gcd(cost::words(a), cost::words(b)))?;
    Ok(if a.is_zero() {
        b.unsigned_abs()
    } else {
        a.gcd(b)
    })
}

fn gcd(machine: &mut Machine, values: Rest<Value>) -> Outcome {
    let mut divisor = Value::Integer(0);
    for value in spread(machine, values)? {
        divisor = match divisor.as_algebraic().or(value.as_algebraic()) {
            Some(_) => algebra::gcd(&divisor, &value, &mut machine.budget)?,
            None => {
                let a = IBig::from_value(divisor, machine)?;
                let b = IBig::from_value(value, machine)?;
                gcd_of(&a, &b, &mut machine.budget)?.into()
            }
        };
    }
    Ok(divisor)
}

fn lcm(machine: &mut Machine, values: Rest<Value>) -> Outcome {
    let mut multiple = Value::Integer(1);
    for value in spread(machine, values)? {
        if multiple.as_algebraic().or(value.as_algebraic()).is_some() {
            multiple = algebra::lcm(&multiple, &value, &mut machine.budget)?;
            continue;
        }
        let a = IBig::from_value(multiple.clone(), machine)?;
        let b = IBig::from_value(value, machine)?;
        let common = gcd_of(&a, &b, &mut machine.budget)?.max(UBig::ONE);
        let missing = Value::from(b.unsigned_abs() / common);
        multiple = Operator::Multiply.apply(multiple, &missing, &mut machine.budget)?;
    }
    Ok(multiple)
}

fn xgcd(machine: &mut Machine, a: Value, b: Value) -> Outcome {
    if a.as_algebraic().or(b.as_algebraic()).is_some() {
        return Ok(algebra::extended_gcd(&a, &b, &mut machine.budget)?);
    }
    let (a, b) = (IBig::from_value(a, machine)?, IBig::from_value(b, machine)?);
    machine
        .budget
        .spend(3 * cost::gcd(cost::words(&a), cost::words(&b)))?;
    let (divisor, s, t) = if a.is_zero() && b.is_zero() {
        Default::default()
    } else {
        a.gcd_ext(b)
    };
    Ok(Value::tuple(vec![divisor.into(), s.into(), t.into()]))
}

/// What `powmod` raises to the exponent's size: `a`, or for a negative exponent its inverse.
fn modular_base(a: &IBig, exponent: &IBig, modulus: &UBig, budget: &mut Budget) -> Outcome<UBig> {
    if modulus.is_zero() {
        let fault = fault!("the modulus cannot be zero").because(Cause::Undefined);
        return Err(Error::in_argument("m", fault));
    }
    budget.spend(cost::quotient(cost::words(a), cost::words(modulus)))?;
    let ring = ConstDivisor::new(modulus.clone());
    let reduced = ring.reduce(a.clone());
    if *exponent >= IBig::ZERO || modulus.is_one() {
        return Ok(reduced.residue());
    }
    budget.spend(3 * cost::gcd(cost::words(modulus), cost::words(modulus)))?;
    let fault = || {
        fault!("the base shares a factor with the modulus, so it has no inverse")
            .because(Cause::Undefined)
    };
    Ok(reduced.inv().ok_or_else(fault)?.residue())
}

fn powmod(machine: &mut Machine, a: IBig, exponent: IBig, modulus: UBig) -> Outcome<UBig> {
    let base = modular_base(&a, &exponent, &modulus, &mut machine.budget)?;
    let words = cost::words(&modulus);
    let each = if words == 1 {
        2
    } else {
        2 * cost::product(words, words)
    };

    let (ring, exponent) = (ConstDivisor::new(modulus.clone()), exponent.unsigned_abs());
    let bits = exponent.bit_len();
    machine.budget.spend_each(bits + 20, each)?;
    let base = ring.reduce(base);
    if (bits as u64).saturating_mul(each) < 20_000_000 {
        return Ok(base.pow(&exponent).residue() % modulus);
    }
    // A long power is taken one product at a time, so that it can be cancelled.
    let power = natural::power_by_squaring(&base, &exponent, ring.reduce(1_u8), |a, b| {
        machine.budget.control().check().map(|()| a * b)
    })?;
    Ok(power.residue())
}

fn divisors(machine: &mut Machine, n: IBig) -> Outcome<Vec<UBig>> {
    let factors = prime_powers(machine, &(&n).unsigned_abs())?;
    Ok(natural::divisors(&factors, &mut machine.budget)?)
}

fn euler_phi(machine: &mut Machine, n: UBig) -> Outcome<UBig> {
    let factors = prime_powers(machine, &n)?;
    Ok(factors
        .into_iter()
        .fold(n, |count, (prime, _)| count / &prime * (prime - 1_u8)))
}

fn root_steps(n: &impl BitTest) -> u64 {
    2 * cost::product(cost::words(n), cost::words(n))
}

fn check_base(base: u64) -> Outcome<()> {
    if base < 2 {
        let fault = fault!("there is no base {base}").hint("a base is at least 2");
        return Err(Error::in_argument("base", fault));
    }
    Ok(())
}

fn digits(machine: &mut Machine, n: UBig, base: u64) -> Outcome {
    check_base(base)?;
    machine
        .budget
        .spend(cost::digits(cost::words(&n)) + n.bit_len() as u64 / u64::from(base.ilog2()))?;
    Ok(Value::list(radix::to_digits(n, base)))
}

fn from_digits(machine: &mut Machine, digits: Vec<u64>, base: u64) -> Outcome {
    check_base(base)?;
    if let Some(digit) = digits.iter().find(|digit| **digit >= base) {
        let fault = fault!("{digit} is not a digit in base {base}")
            .hint(format!("digits run from 0 to {}", base - 1));
        return Err(Error::in_argument("digits", fault));
    }
    let words = digits.len() as u64 * u64::from(base.ilog2() + 1) / 64 + 1;
    machine.budget.spend(cost::digits(words))?;
    Ok(checked_integer(radix::from_digits(&digits, base).into())?)
}
