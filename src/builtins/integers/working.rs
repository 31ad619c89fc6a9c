//! The steps that `explain` shows for `gcd` and `powmod`.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::{gcd, modular_base, spread};
use crate::budget::Budget;
use crate::budget::limits::{SHOWN_THINGS, TABLE_CELLS};
use crate::calc::{Machine, Operator, Outcome, Rest, Value};
use crate::diagnostic::Fault;
use crate::exhibit::{Exhibit, Message, Notation, Step, Table};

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
            steps.push(Step::saying(
                Message::new("euclid.next")
                    .with("left", left)
                    .with("right", right),
            ));
        }
        let table = divisions(divisor.clone(), value.clone(), budget)?;
        divisor = gcd(machine, Rest(vec![divisor, value]))?;
        let conclusion = Message::new(if table.rows.is_empty() {
            "euclid.zero"
        } else {
            "euclid.last"
        });
        if !table.rows.is_empty() {
            steps.push(Step::new(
                Message::new("euclid.divide"),
                Exhibit::Table(table),
            ));
        }
        steps.push(Step::saying(
            conclusion.with("divisor", divisor.notation(&mut machine.budget)?),
        ));
    }
    Ok(steps)
}

fn divisions(left: Value, right: Value, budget: &mut Budget) -> Result<Table, Fault> {
    let mut size = |value: Value| {
        if value.is_negative() {
            value.negated(budget)
        } else {
            Ok(value)
        }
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
    let mut table = Table::new(header.map(|id| Message::new(id).into()).to_vec(), rows);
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
    let mut number = |natural: &UBig| Value::from(natural.clone()).notation(&mut machine.budget);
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
    let power = base
        .raised(Notation::name("k"))
        .operator('%', modulo.clone());
    let header = vec![
        Notation::name("k"),
        power,
        Message::new("powmod.bit").into(),
        Message::new("powmod.product").into(),
    ];
    let table = Exhibit::Table(Table::new(header, rows));
    steps.push(Step::new(
        Message::new("powmod.square").with("modulus", modulo),
        table,
    ));
    Ok(steps)
}
