//! The steps that `explain` shows for `xgcd`, on integers and polynomials alike.

use crate::budget::Budget;
use crate::budget::limits::TABLE_CELLS;
use crate::builtins::integers::xgcd;
use crate::builtins::notation::dotted;
use crate::builtins::steps::{formula_step, table_step};
use crate::calc::{Machine, Operator, Outcome, Value};
use crate::diagnostic::Fault;
use crate::exhibit::{Message, Notation, Step, Table};

/// A remainder, with the s and t that make it s·a + t·b.
type Line = [Value; 3];

pub(in crate::builtins::integers) fn steps(
    machine: &mut Machine,
    a: Value,
    b: Value,
) -> Outcome<Vec<Step>> {
    let result = xgcd(machine, a.clone(), b.clone())?;
    let answer: Line =
        std::array::from_fn(|part| result.as_slice().unwrap_or_default()[part].clone());
    let budget = &mut machine.budget;
    // Adding the answer's own zero makes a constant a polynomial, if the other side is one.
    let zero = Operator::Subtract.apply(answer[0].clone(), &answer[0], budget)?;
    let a = Operator::Add.apply(a, &zero, budget)?;
    let b = Operator::Add.apply(b, &zero, budget)?;
    if answer[0].equals(&zero, budget)? {
        let divisor = Message::new("euclid.zero").with("divisor", 0_usize);
        return Ok(vec![Step::saying(divisor)]);
    }
    let (table, mut line) = bezout_table(&a, &b, budget)?;
    let read = identity(&line, [&a, &b], budget)?;
    let mut steps = vec![table, formula_step(Message::new("xgcd.read"), read)];
    let leading = Operator::FloorDivide.apply(line[0].clone(), &answer[0], budget)?;
    if !leading.equals(&Value::Integer(1), budget)? {
        for part in &mut line {
            *part = Operator::FloorDivide.apply(part.clone(), &leading, budget)?;
        }
        steps.push(formula_step(
            Message::new("xgcd.monic").with("leading", leading.notation(budget)?),
            identity(&line, [&a, &b], budget)?,
        ));
    }
    if !Value::tuple(line.into()).equals(&result, budget)? {
        let other = identity(&answer, [&a, &b], budget)?;
        steps.push(formula_step(Message::new("xgcd.other"), other));
    }
    Ok(steps)
}

/// The table of the extended Euclidean algorithm, and its last line whose remainder is not 0.
pub(in crate::builtins) fn bezout_table(
    a: &Value,
    b: &Value,
    budget: &mut Budget,
) -> Result<(Step, Line), Fault> {
    let (mut above, mut line) = (opening(a, 1, budget)?, opening(b, 2, budget)?);
    let mut rows = vec![
        row(Notation::blank(), &above, budget)?,
        row(Notation::blank(), &line, budget)?,
    ];
    while !line[0].equals(&Value::Integer(0), budget)? {
        TABLE_CELLS.check(4 * rows.len())?;
        let quotient = Operator::FloorDivide.apply(above[0].clone(), &line[0], budget)?;
        for (upper, lower) in above.iter_mut().zip(&line) {
            let multiple = Operator::Multiply.apply(quotient.clone(), lower, budget)?;
            *upper = Operator::Subtract.apply(upper.clone(), &multiple, budget)?;
        }
        std::mem::swap(&mut above, &mut line);
        rows.push(row(quotient.cell(budget)?, &line, budget)?);
    }
    let [s, t] = ["s", "t"].map(Notation::name);
    let sum = combination([s.clone(), t.clone()], [a, b], budget)?;
    let rule = Message::new("xgcd.rule").with("combination", sum);
    let [quotient, remainder] = ["euclid.quotient", "euclid.remainder"].map(Message::new);
    let mut table = Table::new(vec![quotient.into(), remainder.into(), s, t], rows);
    let last = table.rows.len() - 2;
    table.rows[last][1..]
        .iter_mut()
        .for_each(|cell| cell.marked = true);
    Ok((table_step(rule, table), above))
}

/// The line for one of the two arguments, without its sign. Its own multiplier is in `column`.
fn opening(value: &Value, column: usize, budget: &mut Budget) -> Result<Line, Fault> {
    let sign = Value::Integer(if value.is_negative() { -1 } else { 1 });
    let size = Operator::Multiply.apply(sign.clone(), value, budget)?;
    let mut line = [size, Value::Integer(0), Value::Integer(0)];
    line[column] = sign;
    Ok(line)
}

fn row(quotient: Notation, line: &Line, budget: &mut Budget) -> Result<Vec<Notation>, Fault> {
    let cells = line.iter().map(|value| value.cell(budget));
    [Ok(quotient)].into_iter().chain(cells).collect()
}

/// `s · a + t · b`.
fn combination(
    [s, t]: [Notation; 2],
    [a, b]: [&Value; 2],
    budget: &mut Budget,
) -> Result<Notation, Fault> {
    let left = dotted([s, a.notation(budget)?]);
    Ok(left.operator('+', dotted([t, b.notation(budget)?])))
}

/// `g = s · a + t · b`.
fn identity([g, s, t]: &Line, sides: [&Value; 2], budget: &mut Budget) -> Result<Notation, Fault> {
    let sum = combination([s.notation(budget)?, t.notation(budget)?], sides, budget)?;
    Ok(g.notation(budget)?.relation('=', sum))
}
