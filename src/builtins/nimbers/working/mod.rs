//! The working of nim sums, products and inverses. Start at [`of_operator`].

pub(super) mod infinite;

use std::borrow::Borrow;

use dashu_int::UBig;

use super::natural::natural_for_nim;
use crate::budget::{Budget, limits};
use crate::builtins::notation::{number, starred};
use crate::builtins::steps::{equations, table_step};
use crate::calc::{Machine, Operator, Outcome, Value};
use crate::diagnostic::Fault;
use crate::exhibit::{Bracket, Message, Notation, Step, Table, TableCell, Tightness};
use crate::maths::natural;
use crate::maths::nimbers::Tower;

/// A larger place value is written as a power.
const LARGEST_PLAIN_PLACE: u16 = 1024;

/// `⊕` and `⊗` on natural numbers, and `+` and `*` on finite nimbers.
pub(super) fn of_operator(
    machine: &mut Machine,
    operator: Operator,
    operands: &[Value],
) -> Outcome<Option<Vec<Step>>> {
    let found = match operator {
        Operator::NimSum | Operator::NimProduct => {
            let numbers: Result<_, Fault> = operands.iter().map(natural_for_nim).collect();
            Some((&Tower::BINARY, numbers?))
        }
        Operator::Add | Operator::Multiply => finite_nimbers(operands),
        _ => None,
    };
    let working = if matches!(operator, Operator::NimSum | Operator::Add) {
        sum
    } else {
        product
    };
    let steps = found.map(|(tower, numbers)| working(tower, &numbers, &mut machine.budget));
    Ok(steps.transpose()?)
}

fn finite_nimbers(operands: &[Value]) -> Option<(&Tower, Vec<UBig>)> {
    let tower = operands.iter().find_map(Value::as_member)?.ring.tower()?;
    let index = |operand: &Value| match operand.as_member() {
        Some(member) => member.element.index().cloned(),
        None => natural_for_nim(operand).ok(),
    };
    Some((tower, operands.iter().map(index).collect::<Option<_>>()?))
}

/// Numbers written one under another in base p, over their sum without carries.
pub(super) struct ColumnSum {
    pub table: Table,
    pub sum: UBig,
}

impl ColumnSum {
    pub fn of(
        tower: &Tower,
        numbers: &[impl Borrow<UBig>],
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let numbers: Vec<&UBig> = numbers.iter().map(Borrow::borrow).collect();
        let base = tower.prime();
        let largest = numbers.iter().max().filter(|largest| !largest.is_zero());
        let width = largest.map_or(1, |largest| largest.ilog(base) + 1);
        limits::TABLE_CELLS.check(width.saturating_mul(numbers.len() + 1))?;
        let mut sum = UBig::ZERO;
        for term in &numbers {
            sum = natural::add_without_carry(&sum, term, base, budget)?;
        }
        let mut table = Table {
            has_total: true,
            ..Table::default()
        };
        for place in (0..width).rev() {
            table.header.push(place_value(base, place, budget)?);
        }
        for line in numbers.into_iter().chain([&sum]) {
            let mut digits = natural::digits(line, base, budget)?;
            digits.resize(width, UBig::ZERO);
            let mut row = Vec::new();
            for digit in digits.iter().rev() {
                row.push(TableCell {
                    content: number(digit, budget)?,
                    shade: u8::from(!digit.is_zero()),
                    marked: false,
                });
            }
            table.row_header.push(number(line, budget)?);
            table.rows.push(row);
        }
        Ok(Self { table, sum })
    }
}

fn place_value(base: &UBig, place: usize, budget: &mut Budget) -> Result<Notation, Fault> {
    if place <= 1 || place <= UBig::from(LARGEST_PLAIN_PLACE).ilog(base) {
        return number(&base.pow(place), budget);
    }
    Ok(number(base, budget)?.raised(place.into()))
}

pub(super) fn sum(
    tower: &Tower,
    numbers: &[impl Borrow<UBig>],
    budget: &mut Budget,
) -> Result<Vec<Step>, Fault> {
    let says = match tower.is_binary() {
        true => Message::new("nim.columns"),
        false => Message::new("nim.columns-base").with("p", number(tower.prime(), budget)?),
    };
    let table = ColumnSum::of(tower, numbers, budget)?.table;
    Ok(vec![table_step(says, table)])
}

/// Each factor in turn multiplies the product so far.
pub(in crate::builtins) fn product(
    tower: &Tower,
    factors: &[impl Borrow<UBig>],
    budget: &mut Budget,
) -> Result<Vec<Step>, Fault> {
    let factors: Vec<&UBig> = factors.iter().map(Borrow::borrow).collect();
    let [first, rest @ ..] = &factors[..] else {
        return Ok(vec![Step::saying(Message::new("nim.no-factors"))]);
    };
    let one = [&UBig::ONE];
    let rest = if rest.is_empty() { &one } else { rest };
    let (mut so_far, mut steps) = (UBig::clone(first), Vec::new());
    for &factor in rest {
        limits::SHOWN_ITEMS.check(steps.len() * 20)?;
        let product = tower.multiply(&so_far, factor, budget)?;
        let (smaller, larger) = ((&so_far).min(factor), (&so_far).max(factor));
        if *smaller <= UBig::ONE || larger < tower.prime() {
            let says = match *smaller <= UBig::ONE {
                true => Message::new("nim.trivial"),
                false => Message::new("nim.prime-field").with("p", number(tower.prime(), budget)?),
            };
            let left = times(&number(&so_far, budget)?, &number(factor, budget)?);
            let sides = [left, number(&product, budget)?];
            steps.push(Step::new(says, equations([sides])));
        } else {
            steps.extend(split_product(tower, &so_far, factor, budget)?);
        }
        so_far = product;
    }
    Ok(steps)
}

fn split_product(
    tower: &Tower,
    a: &UBig,
    b: &UBig,
    budget: &mut Budget,
) -> Result<Vec<Step>, Fault> {
    let split = tower.split_product(a, b, budget)?;
    let mut show = |value: &UBig| number(value, budget);
    let (size, a, b) = (show(&split.size)?, show(a)?, show(b)?);
    let [first, second] = &split.factors;
    let (a1, a0) = (show(&first.high)?, show(&first.low)?);
    let (b1, b0) = (show(&second.high)?, show(&second.low)?);
    let (highs, crossed) = (show(&split.highs)?, show(&split.crossed)?);
    let lows = show(&split.lows)?;
    let square = times(&size, &size).within(Bracket::Round);

    let halves = [
        [a.clone(), plus([times(&a1, &size), a0.clone()])],
        [b.clone(), plus([times(&b1, &size), b0.clone()])],
    ];
    let parts = [
        [times(&a1, &b1), highs.clone()],
        [plus([times(&a1, &b0), times(&a0, &b1)]), crossed.clone()],
        [times(&a0, &b0), lows.clone()],
        [
            times(&a, &b),
            plus([times(&highs, &square), times(&crossed, &size), lows.clone()]),
        ],
    ];
    let mut square_terms = vec![show(&split.square.low)?];
    let mut overflow = vec![show(&split.overflow.low)?];
    if tower.is_binary() {
        square_terms.insert(0, size.clone());
        overflow.insert(0, show(&(&split.overflow.high * &split.size))?);
    }
    let squaring = [
        [times(&size, &size), plus(square_terms)],
        [times(&highs, &square), plus(overflow.clone())],
    ];
    overflow.extend([show(&(&split.crossed * &split.size))?, lows]);
    let total = [[plus(overflow), show(&split.product)?]];

    let (split_id, square_id) = match tower.is_binary() {
        true => ("nim.split", "nim.square"),
        false => ("nim.split-base", "nim.square-base"),
    };
    let about = |id| Message::new(id).with("size", size.clone());
    Ok(vec![
        Step::new(about(split_id), equations(halves)),
        Step::new(about("nim.parts"), equations(parts)),
        Step::new(about(square_id), equations(squaring)),
        Step::new(about("nim.collect"), equations(total)),
    ])
}

/// The conjugate over the norm, for a nimber that is at least p.
pub(in crate::builtins) fn inverse(
    tower: &Tower,
    a: &UBig,
    budget: &mut Budget,
) -> Result<Vec<Step>, Fault> {
    let inversion = tower.split_inverse(a, budget)?;
    let size = number(&inversion.size, budget)?;
    let mut star = |value: &UBig| number(value, budget).map(starred);
    let (a, conjugate) = (star(a)?, star(&inversion.conjugate)?);
    let norm = star(&inversion.norm)?;
    let (norm_inverse, inverse) = (star(&inversion.norm_inverse)?, star(&inversion.inverse)?);
    let reciprocal = |value: Notation| Notation::number(1).over(value);
    let id = if tower.is_binary() {
        "nim.conjugate"
    } else {
        "nim.conjugate-base"
    };
    let conjugation = Message::new(id)
        .with("size", size.clone())
        .with("conjugate", conjugate.clone());
    Ok(vec![
        Step::saying(conjugation),
        Step::new(
            Message::new("nim.norm").with("size", size),
            equations([
                [a.operator('·', conjugate.clone()), norm.clone()],
                [reciprocal(norm), norm_inverse.clone()],
            ]),
        ),
        Step::new(
            Message::new("nim.over-norm"),
            equations([[conjugate.operator('·', norm_inverse), inverse]]),
        ),
    ])
}

fn times(a: &Notation, b: &Notation) -> Notation {
    a.clone().operator('⊗', b.clone())
}

fn plus(terms: impl IntoIterator<Item = Notation>) -> Notation {
    let terms = terms.into_iter().map(|term| term.at_least(Tightness::Atom));
    Notation::joined(terms, &Notation::Operator('⊕'))
}
