//! The working of a product of infinite nimbers. Start at [`of_operator`].

use dashu_int::UBig;

use crate::budget::{Budget, limits};
use crate::builtins::algebra::{Operands, element_notation};
use crate::builtins::notation::dotted;
use crate::builtins::steps::equations;
use crate::calc::{Machine, Operator, Outcome, Value};
use crate::diagnostic::Fault;
use crate::exhibit::{Bracket, Message, Notation, Step};
use crate::maths::fields::{Element, Ring};
use crate::maths::nimbers::{Term, WorkedProduct};

/// A chain of `*` in which some nimber is infinite, worked from the left.
pub(in crate::builtins::nimbers) fn of_operator(
    machine: &mut Machine,
    operator: Operator,
    operands: &[Value],
) -> Outcome<Option<Vec<Step>>> {
    let budget = &mut machine.budget;
    let mut members = operands.iter().filter_map(Value::as_member);
    let is_infinite = members.any(|member| matches!(member.element, Element::Transfinite(_)));
    let (Operator::Multiply, true, [first, rest @ ..]) = (operator, is_infinite, operands) else {
        return Ok(None);
    };
    let (mut so_far, mut steps) = (first.clone(), Vec::new());
    for operand in rest {
        limits::SHOWN_ITEMS.check(steps.len() * 20)?;
        let Some(Operands::Elements(ring, a, b)) = Operands::of(&so_far, operand, budget)? else {
            return Ok(None);
        };
        let (Some(left), Some(right)) = (a.to_ordinal(), b.to_ordinal()) else {
            return Ok(None);
        };
        let worked = WorkedProduct::new(ring.closure()?, &left, &right, budget)?;
        let product = ring.multiply(&a, &b, budget)?;
        steps.extend(working(&ring, [&a, &b, &product], &worked, budget)?);
        so_far = Value::element(&ring, product);
    }
    Ok(Some(steps))
}

fn working(
    ring: &Ring,
    nimbers: [&Element; 3],
    worked: &WorkedProduct,
    budget: &mut Budget,
) -> Result<Vec<Step>, Fault> {
    let [a, b, product] = nimbers.map(|nimber| element_notation(ring, nimber, budget));
    let (a, b, product) = (a?, b?, product?);
    let mut show = |terms: &[Term]| polynomial(ring, terms, budget);
    let (left, right) = (show(&worked.factors[0])?, show(&worked.factors[1])?);
    let (multiplied, reduced) = (show(&worked.multiplied)?, show(&worked.reduced)?);
    let mut rules = Vec::new();
    for [power, radicand] in &worked.rules {
        rules.push([show(power)?, show(radicand)?]);
    }

    let mut steps = Vec::new();
    // An equation with equal sides is left out, and so is a step that then has no equation.
    let mut step = |id, mut sides: Vec<[Notation; 2]>| {
        sides.retain(|[left, right]| left != right);
        if !sides.is_empty() {
            steps.push(Step::new(Message::new(id), equations(sides)));
        }
    };
    let factors = dotted([left.clone(), right.clone()]);
    step("nim.generators", vec![[a, left], [b, right]]);
    step("nim.multiply-out", vec![[factors, multiplied.clone()]]);
    step("nim.rules", rules);
    step("nim.carry", vec![[multiplied, reduced.clone()]]);
    step("nim.read-back", vec![[reduced, product]]);
    Ok(steps)
}

fn polynomial(ring: &Ring, terms: &[Term], budget: &mut Budget) -> Result<Notation, Fault> {
    let mut star = |nimber: Element| element_notation(ring, &nimber, budget);
    let mut shown = Vec::new();
    for term in terms {
        let mut factors = Vec::new();
        for (generator, power) in &term.powers {
            let base = star(generator.clone().into())?;
            factors.push(match power {
                1 => base,
                _ => base.within(Bracket::Round).raised(Notation::number(power)),
            });
        }
        if factors.is_empty() || !term.coefficient.is_one() {
            factors.push(star(term.coefficient.clone().into())?);
        }
        shown.extend(factors.into_iter().reduce(|a, b| a.operator('·', b)));
    }
    match shown.len() {
        0 => star(UBig::ZERO.into()),

        _ => Ok(Notation::joined(shown, &Notation::Operator('+'))),
    }
}
