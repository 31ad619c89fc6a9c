//! The steps that `explain` shows for `gcd`, `xgcd` and `powmod`.

pub(super) mod bezout;

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::{gcd, modular_base};
use crate::budget::Budget;
use crate::budget::limits::{SHOWN_THINGS, TABLE_CELLS};
use crate::builtins::arguments::spread;
use crate::builtins::notation::number;
use crate::builtins::steps::{headings, table_step};
use crate::calc::{Machine, Operator, Outcome, Rest, Value};
use crate::diagnostic::Fault;
use crate::exhibit::{Message, Notation, Step, Table};

/// Euclid's table, for integers and polynomials alike, and for each further argument in turn.
pub(super) fn euclid(machine: &mut Machine, values: Rest<Value>) -> Outcome<Vec<Step>> {
    let mut values = spread(machine, values)?.into_iter();
    SHOWN_THINGS.check(values.len())?;
    let mut divisor = values.next().unwrap_or(Value::Integer(0));
    let mut steps = Vec::new();
    for value in values {
        let budget = &mut machine.budget;
        if !steps.is_empty() {
            let (left, right) = (divisor.notation(budget)?, value.notation(budget)?);
            let says = Message::new("euclid.next").with("left", left);
            steps.push(Step::saying(says.with("right", right)));
        }
        let table = divisions(divisor.clone(), value.clone(), budget)?;
        divisor = gcd(machine, Rest(vec![divisor, value]))?;
        let conclusion = if table.rows.is_empty() {
            Message::new("euclid.zero")
        } else {
            steps.push(table_step(Message::new("euclid.divide"), table));
            Message::new("euclid.last")
        };
        let shown = divisor.notation(&mut machine.budget)?;
        steps.push(Step::saying(conclusion.with("divisor", shown)));
    }
    Ok(steps)
}

fn divisions(left: Value, right: Value, budget: &mut Budget) -> Result<Table, Fault> {
    let mut size = |value: Value| match value.is_negative() {
        true => value.negated(budget),
        false => Ok(value),
    };
    let (mut dividend, mut divisor) = (size(left)?, size(right)?);
    let mut rows = Vec::new();
    while !divisor.equals(&Value::Integer(0), budget)? {
        TABLE_CELLS.check(4 * rows.len())?;
        let quotient = Operator::FloorDivide.apply(dividend.clone(), &divisor, budget)?;
        let remainder = Operator::Modulo.apply(dividend.clone(), &divisor, budget)?;
        let row = [&dividend, &divisor, &quotient, &remainder].map(|value| value.cell(budget));
        rows.push(row.into_iter().collect::<Result<_, _>>()?);
        (dividend, divisor) = (divisor, remainder);
    }
    let header = [
        "euclid.dividend",
        "euclid.divisor",
        "euclid.quotient",
        "euclid.remainder",
    ];
    let mut table = Table::new(headings(&header), rows);
    if let Some(last) = table.rows.last_mut() {
        last[1].marked = true;
    }
    Ok(table)
}

/// Square and multiply, from the exponent's lowest bit.
pub(super) fn squares(
    machine: &mut Machine,
    a: IBig,
    exponent: IBig,
    modulus: UBig,
) -> Outcome<Vec<Step>> {
    let mut square = modular_base(&a, &exponent, &modulus, &mut machine.budget)?;
    let mut number = |natural: &UBig| number(natural, &mut machine.budget);
    let (modulo, mut base) = (number(&modulus)?, Notation::number(&a));
    let mut steps = Vec::new();
    if exponent < IBig::ZERO {
        let invert = Message::new("powmod.invert")
            .with("base", base)
            .with("modulus", modulo.clone());
        base = number(&square)?;
        steps.push(Step::saying(invert.with("inverse", base.clone())));
    }
    let exponent = exponent.unsigned_abs();
    if exponent.is_zero() {
        return Ok(vec![Step::saying(Message::new("powmod.empty"))]);
    }
    TABLE_CELLS.check(4 * exponent.bit_len())?;
    let bits = Notation::number(format!("{exponent:b}"));
    steps.push(Step::saying(
        Message::new("powmod.binary")
            .with("exponent", number(&exponent)?)
            .with("bits", bits),
    ));
    let mut product = UBig::ONE % &modulus;
    let mut rows = Vec::new();
    for bit in 0..exponent.bit_len() {
        let mut row = vec![
            number(&(UBig::ONE << bit))?,
            number(&square)?,
            usize::from(exponent.bit(bit)).into(),
            Notation::blank(),
        ];
        if exponent.bit(bit) {
            product = product * &square % &modulus;
            row[3] = number(&product)?;
        }
        rows.push(row);
        square = square.sqr() % &modulus;
    }
    let k = Notation::name("k");
    let power = base.raised(k.clone()).operator('%', modulo.clone());
    let header = [vec![k, power], headings(&["powmod.bit", "powmod.product"])].concat();
    let says = Message::new("powmod.square").with("modulus", modulo);
    steps.push(table_step(says, Table::new(header, rows)));
    Ok(steps)
}
