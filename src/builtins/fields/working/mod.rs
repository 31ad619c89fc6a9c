//! The working of a product, an inverse and a quotient in a ring. Start at [`of_operator`].

pub(super) mod division;

use dashu_int::UBig;

use self::division::long_division;
use crate::budget::{Budget, limits};
use crate::builtins::algebra::{Operands, element_notation, inverse_in, polynomial_notation};
use crate::builtins::nimbers::working as nim;
use crate::builtins::notation::{dotted, number};
use crate::builtins::steps::{equations, headings, table_step};
use crate::calc::{Machine, Operator, Outcome, Value};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Message, Notation, Step, Table};
use crate::maths::fields::{Element, EuclidStep, Polynomial, Quotient, Ring, RingKind};
use crate::maths::natural;

/// A chain of `*` or of `/` on elements, worked from the left.
pub(super) fn of_operator(
    machine: &mut Machine,
    operator: Operator,
    operands: &[Value],
) -> Outcome<Option<Vec<Step>>> {
    let budget = &mut machine.budget;
    let (Operator::Multiply | Operator::Divide, [first, rest @ ..]) = (operator, operands) else {
        return Ok(None);
    };
    let (mut so_far, mut steps) = (first.clone(), Vec::new());
    for operand in rest {
        limits::SHOWN_ITEMS.check(steps.len() * 20)?;
        let Some(Operands::Elements(ring, a, mut b)) = Operands::of(&so_far, operand, budget)?
        else {
            return Ok(None);
        };
        let is_infinite = |it: &Element| matches!(it, Element::Transfinite(_));
        if is_infinite(&a) || is_infinite(&b) {
            return Ok(None);
        }
        if operator == Operator::Divide {
            let shown = element_notation(&ring, &b, budget)?;
            let says = Message::new("ring.divide").with("divisor", shown);
            steps.push(Step::saying(says));
            steps.extend(inverse(&ring, &b, budget)?);
            b = inverse_in(&ring, &b, budget)?;
        }
        steps.extend(product(&ring, &a, &b, budget)?);
        so_far = Value::element(&ring, ring.multiply(&a, &b, budget)?);
    }
    Ok(Some(steps))
}

fn product(ring: &Ring, a: &Element, b: &Element, budget: &mut Budget) -> Result<Vec<Step>, Fault> {
    let left = element_notation(ring, a, budget)?;
    let factors = dotted([left, element_notation(ring, b, budget)?]);
    match (ring.kind(), a.index(), b.index()) {
        (RingKind::Nimbers(tower), Some(a), Some(b)) => {
            nim::product(tower, &[a.clone(), b.clone()], budget)
        }
        (RingKind::Residues, Some(a), Some(b)) => {
            let (whole, modulus) = (a * b, ring.characteristic());
            let mut show = |value: &UBig| number(value, budget);
            let turns = show(&(&whole / modulus))?.operator('·', show(modulus)?);
            let reduced = turns.operator('+', show(&(&whole % modulus))?);
            let multiplied = equations([[factors, show(&whole)?]]);
            let says = Message::new("ring.remainder").with("modulus", show(modulus)?);
            Ok(vec![
                Step::new(Message::new("ring.as-integers"), multiplied),
                Step::new(says, equations([[show(&whole)?, reduced]])),
            ])
        }
        (RingKind::Quotient(Quotient { modulus, name, .. }), ..) => {
            let (a, b) = (ring.lift(a, budget)?, ring.lift(b, budget)?);
            let whole = a.multiply(&b, budget)?;
            let expanded = equations([[factors, polynomial_notation(&whole, name, budget)?]]);
            let relation = Message::new("ring.relation")
                .with("modulus", polynomial_notation(modulus, name, budget)?);
            let mut steps = vec![
                Step::new(Message::new("ring.as-polynomials"), expanded),
                Step::saying(relation),
            ];
            steps.extend(long_division(&whole, modulus, name, budget)?);
            Ok(steps)
        }
        _ => Err(no_working()),
    }
}

/// How the inverse of a unit is found.
pub(super) fn inverse(ring: &Ring, a: &Element, budget: &mut Budget) -> Result<Vec<Step>, Fault> {
    match (ring.kind(), a.index()) {
        (RingKind::Nimbers(tower), Some(a)) if a >= tower.prime() => nim::inverse(tower, a, budget),
        (RingKind::Nimbers(_) | RingKind::Residues, Some(a)) => {
            modulo_integer(a, ring.characteristic(), budget)
        }
        (RingKind::Quotient(quotient), _) if quotient.modulus.ring().is_field() => {
            modulo_polynomial(&ring.lift(a, budget)?, quotient, budget)
        }
        _ => Err(no_working()),
    }
}

pub(super) fn no_working() -> Fault {
    fault!("there is no working to show for this element").hint(
        "`explain` inverts finite nimbers, and the elements of `Zmod(n)`, of `GF(q)` and \
             of quotients over a field",
    )
}

fn modulo_integer(a: &UBig, modulus: &UBig, budget: &mut Budget) -> Result<Vec<Step>, Fault> {
    let mut table = EuclidTable::new(number(modulus, budget)?, number(a, budget)?);
    let watch = |[quotient, remainder, multiplier]: [&UBig; 3], budget: &mut Budget| {
        if remainder.is_zero() {
            return Ok(());
        }
        table.add([
            number(quotient, budget)?,
            number(remainder, budget)?,
            number(multiplier, budget)?,
        ])
    };
    natural::inverse_modulo(a, modulus, watch, budget)?;
    Ok(table.steps(None))
}

fn modulo_polynomial(
    a: &Polynomial,
    quotient: &Quotient,
    budget: &mut Budget,
) -> Result<Vec<Step>, Fault> {
    let show = |polynomial: &Polynomial, budget: &mut Budget| {
        polynomial_notation(polynomial, &quotient.name, budget)
    };
    let mut table = EuclidTable::new(show(&quotient.modulus, budget)?, show(a, budget)?);
    let mut last = a.clone();
    let watch = |step: EuclidStep<'_>, budget: &mut Budget| {
        if step.remainder.is_zero() {
            return Ok(());
        }
        last = step.remainder.clone();
        table.add([
            show(step.quotient, budget)?,
            show(step.remainder, budget)?,
            show(step.multiplier, budget)?,
        ])
    };
    a.extended_gcd(&quotient.modulus, watch, budget)?;
    let scale = (!last.coefficient(0).is_one()).then(|| show(&last, budget));
    Ok(table.steps(scale.transpose()?))
}

/// The table of the extended Euclidean algorithm.
struct EuclidTable {
    modulus: Notation,
    element: Notation,
    /// A quotient, a remainder and a multiplier each.
    rows: Vec<Vec<Notation>>,
}

impl EuclidTable {
    fn new(modulus: Notation, element: Notation) -> Self {
        let rows = vec![
            vec![Notation::blank(), modulus.clone(), Notation::number(0)],
            vec![Notation::blank(), element.clone(), Notation::number(1)],
        ];
        Self {
            modulus,
            element,
            rows,
        }
    }

    fn add(&mut self, row: [Notation; 3]) -> Result<(), Fault> {
        self.rows.push(row.into());
        limits::TABLE_CELLS.check(3 * self.rows.len())
    }

    /// `scale` is the last remainder, if that is not 1.
    fn steps(self, scale: Option<Notation>) -> Vec<Step> {
        let header = headings(&[
            "euclid-inverse.quotient",
            "euclid-inverse.remainder",
            "euclid-inverse.multiplier",
        ]);
        let mut table = Table::new(header, self.rows);
        if let Some(answer) = table.rows.last_mut().and_then(|row| row.last_mut()) {
            answer.marked = true;
        }
        let rule = Message::new("euclid-inverse.rule")
            .with("modulus", self.modulus)
            .with("element", self.element);
        let conclusion = match scale {
            Some(scale) => Message::new("euclid-inverse.scale").with("remainder", scale),
            None => Message::new("euclid-inverse.read"),
        };
        vec![table_step(rule, table), Step::saying(conclusion)]
    }
}
