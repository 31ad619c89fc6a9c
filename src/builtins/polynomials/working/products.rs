//! The working of a product of polynomials. Start at [`of_operator`].

use std::collections::BTreeMap;

use crate::budget::{Budget, limits};
use crate::builtins::algebra::NamedMultivariate;
use crate::builtins::steps::{formula_step, table_step};
use crate::calc::{Machine, Operator, Outcome, Value};
use crate::diagnostic::Fault;
use crate::exhibit::{Message, Notation, Step, Table, Tightness};
use crate::maths::fields::Element;
use crate::maths::polynomials::{Monomial, Multivariate};

/// A higher power is not worked as a product.
const HIGHEST_POWER: i64 = 6;

/// A chain of `*`, or a small power, worked from the left.
pub(in crate::builtins::polynomials) fn of_operator(
    machine: &mut Machine,
    operator: Operator,
    operands: &[Value],
) -> Outcome<Option<Vec<Step>>> {
    let factors = match (operator, operands) {
        (Operator::Multiply, _) => operands,
        (Operator::Power, [base, Value::Integer(count @ 2..=HIGHEST_POWER)]) => {
            &vec![base.clone(); *count as usize]
        }
        _ => return Ok(None),
    };
    let several = factors
        .iter()
        .find_map(Value::downcast::<NamedMultivariate>);
    let single = factors.iter().find_map(Value::as_polynomial);
    let single = single.map(|named| NamedMultivariate {
        variables: [named.variable.clone()].into(),
        polynomial: Multivariate::zero(named.polynomial.ring(), 1),
    });
    let Some(model) = several.or(single.as_ref()) else {
        return Ok(None);
    };
    let budget = &mut machine.budget;
    let (mut so_far, mut steps) = (factors[0].clone(), Vec::new());
    for factor in &factors[1..] {
        limits::SHOWN_ITEMS.check(steps.len() * 20)?;
        let product = Operator::Multiply.apply(so_far.clone(), factor, budget)?;
        if product.as_polynomial().is_some() || product.downcast::<NamedMultivariate>().is_some() {
            let Some([a, b]) = model.beside([&so_far, factor], budget)? else {
                return Ok(None);
            };
            let model = NamedMultivariate {
                variables: model.variables.clone(),
                polynomial: a.multiply(&b, budget)?,
            };
            steps.extend(expansion(&model, [&a, &b], budget)?);
        } else if !product.is_number() {
            return Ok(None);
        }
        so_far = product;
    }
    Ok(Some(steps))
}

/// A table of the products of their terms, and then the sum of those.
fn expansion(
    product: &NamedMultivariate,
    [a, b]: [&Multivariate; 2],
    budget: &mut Budget,
) -> Result<Vec<Step>, Fault> {
    let mut written = |f: &Multivariate| product.sum_notation(f.terms(), budget);
    let (left, right, answer) = (written(a)?, written(b)?, written(&product.polynomial)?);
    let question = (left.clone().at_least(Tightness::Signed))
        .operator('·', right.clone().at_least(Tightness::Product));
    let says = (Message::new("expand.terms").with("left", left)).with("right", right);
    if a.terms().len() < 2 || b.terms().len() < 2 {
        return Ok(vec![formula_step(says, question.relation('=', answer))]);
    }
    limits::TABLE_CELLS.check(a.terms().len().saturating_mul(b.terms().len()))?;
    let mut table = Table {
        corner: Some(Notation::Operator('×')),
        ..Table::default()
    };
    for term in b.terms() {
        table.header.push(product.sum_notation([term], budget)?);
    }
    let mut alike = BTreeMap::<Monomial, Vec<Element>>::new();
    for term @ (shift, factor) in a.terms() {
        table.row_header.push(product.sum_notation([term], budget)?);
        let mut row = Vec::new();
        for (monomial, coefficient) in b.terms() {
            let monomial = shift.times(monomial);
            let coefficient = a.ring().multiply(factor, coefficient, budget)?;
            let cell = (!coefficient.is_zero()).then_some((&monomial, &coefficient));
            row.push(product.sum_notation(cell, budget)?.into());
            if !coefficient.is_zero() {
                alike.entry(monomial).or_default().push(coefficient);
            }
        }
        table.rows.push(row);
    }
    let terms = alike.iter().rev();
    let terms = terms.flat_map(|(monomial, all)| all.iter().map(move |it| (monomial, it)));
    let (words, sum) = match product.sum_notation(terms, budget)? {
        sum if sum == answer => ("expand.add", sum),
        sum => ("expand.collect", sum.relation('=', answer)),
    };
    Ok(vec![
        table_step(says, table),
        formula_step(Message::new(words), sum),
    ])
}
