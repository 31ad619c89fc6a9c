//! How an integer's factors were found, split by split. Start at [`factoring`].

use dashu_base::UnsignedAbs;
use dashu_int::IBig;

use super::abridged;
use crate::budget::Budget;
use crate::builtins::factorisation::product_formula;
use crate::builtins::steps::{formula_step, headings, table_step};
use crate::calc::{Machine, Outcome};
use crate::diagnostic::Fault;
use crate::exhibit::{Message, Notation, Step, Table};
use crate::maths::primes::{Method, Primality, Split, factor};

pub(in crate::builtins::primes) fn factoring(
    machine: &mut Machine,
    n: &IBig,
) -> Outcome<Vec<Step>> {
    let budget = &mut machine.budget;
    let found = factor(&n.unsigned_abs(), budget)?;
    let mut steps = Vec::new();
    if *n < IBig::ZERO {
        steps.push(Step::saying(Message::new("factoring.sign")));
    }

    let mut ladder = Vec::new();
    let mut later = Vec::new();
    for split in &found.splits {
        let says = match split.method {
            Method::TrialDivision => {
                ladder.push(split_row(split, budget)?);
                continue;
            }
            Method::PerfectPower => Message::new("factoring.power"),
            Method::Rho { rounds } => Message::new("factoring.rho").with("count", rounds),
            Method::EllipticCurves { curves } => {
                Message::new("factoring.curves").with("count", curves)
            }
        };
        later.push(formula_step(says, equation(split, budget)?));
    }
    if !ladder.is_empty() {
        let header = ["factoring.number", "factoring.divisor", "factoring.rest"];
        let table = Table::new(headings(&header), ladder);
        steps.push(table_step(Message::new("factoring.trial"), table));
    }
    steps.extend(later);

    let conclusion = match found.factors.last() {
        None => "factoring.one",
        Some((largest, _)) if Primality::of_prime(largest) == Primality::Probable => {
            "factoring.probable"
        }
        Some(_) if found.splits.is_empty() => "factoring.prime",
        Some(_) => "factoring.done",
    };
    steps.push(Step::saying(Message::new(conclusion)));
    Ok(steps)
}

/// The number that was split, the power that was taken out of it, and the rest.
fn split_row(split: &Split, budget: &mut Budget) -> Result<Vec<Notation>, Fault> {
    let whole = split.divisor.pow(split.exponent) * &split.rest;
    Ok(vec![
        abridged(&whole, budget)?,
        product_formula(vec![(abridged(&split.divisor, budget)?, split.exponent)]),
        abridged(&split.rest, budget)?,
    ])
}

fn equation(split: &Split, budget: &mut Budget) -> Result<Notation, Fault> {
    let mut parts = split_row(split, budget)?;
    if split.rest.is_one() {
        parts.pop();
    }
    let whole = parts.remove(0);
    Ok(whole.relation('=', Notation::joined(parts, &Notation::Operator('·'))))
}
