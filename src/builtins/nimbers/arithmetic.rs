//! Nim sums and products, nimbers, their fields, and ordinals.

use dashu_int::UBig;

use super::natural::{natural_for_nim, naturals};
use super::working;
use crate::budget::Budget;
use crate::builtins::algebra::STEPS_PER_OPERATION;
use crate::builtins::notation::{only, quoted, starred};
use crate::calc::{CallNotation, FromValue, Machine, Operator, Outcome, Rest, Topic, Value};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Notation, Tightness};
use crate::maths::fields::Ring;
use crate::maths::nimbers::{Ordinal, Tower, nim_sum};

pub(super) fn declare(topic: &mut Topic) {
    Operator::define_nim_arithmetic(nim_arithmetic);
    topic
        .function(
            "nim_sum(*numbers)",
            |machine: &mut Machine, numbers: Rest<Value>| {
                Ok(nim_sum(&naturals(machine, numbers)?, &mut machine.budget)?)
            },
        )
        .about(
            "The sum in binary without carries of natural numbers, or of one list of them. For \
             two, write `a ⊕ b`.",
        )
        .example("nim_sum(7, 14)", "9")
        .example("nim_sum([3, 4, 5])", "2")
        .written(CallNotation::Formula(|numbers| {
            chain(numbers, '⊕', Tightness::Product)
        }))
        .explained_by(|machine: &mut Machine, numbers: Rest<Value>| {
            let (numbers, budget) = (naturals(machine, numbers)?, &mut machine.budget);
            Ok(working::sum(&Tower::BINARY, &numbers, budget)?)
        });
    topic
        .function("nim_product(*numbers)", nim_product)
        .about(
            "Conway's product of natural numbers, or of one list of them. For two, write `a ⊗ \
             b`.",
        )
        .example("nim_product(8, 8)", "13")
        .example("nim_product([2, 2, 2])", "1")
        .written(CallNotation::Formula(|numbers| {
            chain(numbers, '⊗', Tightness::Power)
        }))
        .explained_by(|machine: &mut Machine, numbers: Rest<Value>| {
            let (numbers, budget) = (naturals(machine, numbers)?, &mut machine.budget);
            Ok(working::product(&Tower::BINARY, &numbers, budget)?)
        });
    topic
        .function(
            "nim(n, p=2)",
            |machine: &mut Machine, n: Value, p: Tower| {
                let ring = Ring::nimbers(p);
                let nimber = n.to_element(&ring, &mut machine.budget)?;
Ok(Value::element(&ring, nimber))
            },
        )
        .about(
            "The nimber ∗n, an element of the field On_p, with `+ - * / ^`. For p = 2, 3, 5 \
             and 7, `n` may be an infinite ordinal. Products work below ω^(ω^24) for p = 2, which \
             takes the odd primes below 100, and otherwise below ω^(ω^13), which takes those up to \
             43. Beside a nimber the only plain numbers allowed are 0 and 1. `int` and `ordinal` go \
             back.\n\n\
             The constants of On_2 are Lenstra's and CGSuite's. Those of On_3, On_5 and On_7 were \
             computed from the definition, and have not been compared with DiMuro's paper.",
        )
        .example("nim(2) * nim(3)", "∗1")
        .example("nim(omega)^3", "∗2")
        .example("nim(9, p=3)^2", "∗4")
        .example("nim(omega, p=3)^3", "∗(ω + 1)")
        .written(CallNotation::Formula(|arguments| only(arguments).map(starred)));
    topic
        .function("nim_field(size, p=2)", nim_field)
        .about(
            "The field of the nimbers below `size`, which is one of p, p², p⁴, p⁸, …. Calling it \
             is `nim`, for a number in the field.",
        )
        .example("list(nim_field(4))", "[∗0, ∗1, ∗2, ∗3]")
        .example("nim_field(16)(4)^2", "∗6");
    topic
        .constant("omega", Ordinal::omega())
        .also_called("ω")
        .about(
            "The first infinite ordinal. Ordinals have their own `+`, `*` and `^`, and can be \
             ordered.",
        )
        .example("1 + omega == omega", "true")
        .example("(omega + 1) * 2", "ω · 2 + 1");
    topic
        .function("ordinal(x)", |_: &mut Machine, x: Value| {
            let nimber = x.as_member().filter(|member| member.ring.tower().is_some());
            let ordinal =
                nimber.map_or_else(|| x.as_ordinal(), |member| member.element.to_ordinal());
            Ok(ordinal.ok_or_else(|| {
                fault!(
                    "expected a nimber or a natural number, but found {}",
                    x.described()
                )
            })?)
        })
        .about("The ordinal that a nimber is. A finite ordinal is an integer.")
        .example("ordinal(nim(omega^3)^3)", "ω");
}

impl FromValue for Tower {
    fn kind() -> String {
        "a prime".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        let prime = UBig::from_value(value, machine)?;
        Ok(Self::new(&prime, &mut machine.budget)?)
    }
}

/// A call with several arguments, written with its operator.
fn chain(numbers: &[Notation], sign: char, needed: Tightness) -> Option<Notation> {
    let operands = numbers.iter().map(|number| number.clone().at_least(needed));
    (numbers.len() > 1).then(|| Notation::joined(operands, &Notation::Operator(sign)))
}

fn nim_product(machine: &mut Machine, numbers: Rest<Value>) -> Outcome<UBig> {
    let mut product = UBig::ONE;
    for factor in naturals(machine, numbers)? {
        product = Tower::BINARY.multiply(&product, factor.get(), &mut machine.budget)?;
    }
    Ok(product)
}

fn nim_field(machine: &mut Machine, size: UBig, tower: Tower) -> Outcome<Ring> {
    let budget = &mut machine.budget;
    let largest = size.clone().max(UBig::ONE) - 1u8;
    let field = Ring::nimber_field(&tower, &largest, budget)?;
    if field.size() == Some(&size) {
        return Ok(field);
    }

    let sizes = [1, 2, 4, 8].map(|exponent| quoted(&tower.prime().pow(exponent)));
    let fault = fault!("the nimbers below {} do not form a field", quoted(&size));
    let sizes = sizes.join(", ");
    Err(fault
        .hint(format!(
            "only the sizes {sizes}, …, each the square of the one before, are closed under \
             sums and products"
        ))
        .hint("`GF(q)` is a field of any prime-power size")
        .into())
}

/// `left ⊕ right` or `left ⊗ right`.
fn nim_arithmetic(
    operator: Operator,
    left: &Value,
    right: &Value,
    budget: &mut Budget,
) -> Result<Value, Fault> {
    budget.spend(STEPS_PER_OPERATION)?;
    let (a, b) = (natural_for_nim(left)?, natural_for_nim(right)?);
    Ok(Value::from(match operator {
        Operator::NimSum => nim_sum(&[a, b], budget)?,
        _ => Tower::BINARY.multiply(&a, &b, budget)?,
    }))
}
