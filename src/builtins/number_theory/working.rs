//! The steps that `explain` shows for `crt` and `inverse_mod`.

use dashu_int::{IBig, UBig};

use crate::budget::Budget;
use crate::budget::limits::SHOWN_THINGS;
use crate::builtins::arguments::Positive;
use crate::builtins::integers::bezout_table;
use crate::builtins::notation::number;
use crate::builtins::steps::formula_step;
use crate::calc::{Machine, Outcome};
use crate::diagnostic::Fault;
use crate::exhibit::{Message, Notation, Step};
use crate::maths::number_theory::{Congruence, Substitution};

/// `left ≡ 2 (mod 3)`.
fn congruent(left: Notation, right: &Congruence, budget: &mut Budget) -> Result<Notation, Fault> {
    let relation = left.relation('≡', number(&right.residue, budget)?);
    Ok(relation.modulo(number(&right.modulus, budget)?))
}

/// `3k`, or `k` alone.
fn times_k(coefficient: &UBig, budget: &mut Budget) -> Result<Notation, Fault> {
    let k = Notation::name("k");
    Ok(match coefficient.is_one() {
        true => k,
        false => Notation::Row(vec![number(coefficient, budget)?, k]),
    })
}

/// Each congruence in turn is solved among the solutions of those before it.
pub(super) fn substitutions(
    machine: &mut Machine,
    residues: Vec<IBig>,
    moduli: Vec<Positive>,
) -> Outcome<Vec<Step>> {
    SHOWN_THINGS.check(3 * residues.len())?;
    let (budget, x) = (&mut machine.budget, || Notation::name("x"));
    let mut known = Congruence::new(&IBig::ZERO, &UBig::ONE, budget)?;
    let mut steps = Vec::new();
    for (residue, Positive(modulus)) in residues.iter().zip(&moduli) {
        let next = Congruence::new(residue, modulus, budget)?;
        let Some(solved) = known.substitute(&next, budget)? else {
            break;
        };
        let next = congruent(x(), &next, budget)?;
        if steps.is_empty() {
            let says = Message::new("crt.start").with("congruence", next);
            steps.push(Step::saying(says));
        } else if solved.k.modulus.is_one() {
            let says = Message::new("crt.follows").with("congruence", next);
            steps.push(Step::saying(says));
        } else {
            steps.extend(substitution(&known, next, &solved, budget)?);
        }
        known = solved.x;
    }
    let least = Message::new("crt.least")
        .with("solution", number(&known.residue, budget)?)
        .with("modulus", number(&known.modulus, budget)?);
    steps.push(Step::saying(least));
    Ok(steps)
}

fn substitution(
    known: &Congruence,
    next: Notation,
    solved: &Substitution,
    budget: &mut Budget,
) -> Result<Vec<Step>, Fault> {
    let (x, start) = (Notation::name("x"), number(&known.residue, budget)?);
    let form = start
        .clone()
        .operator('+', times_k(&known.modulus, budget)?);
    let put = Message::new("crt.substitute")
        .with("form", x.clone().relation('=', form))
        .with("congruence", next);
    let multiple = times_k(&solved.coefficient, budget)?;
    let wanted = congruent(multiple, &solved.wanted, budget)?;
    let mut steps = vec![formula_step(put, wanted)];
    let unit = &solved.coefficient / &solved.common;
    if !solved.common.is_one() {
        let reduced = Congruence {
            residue: &solved.wanted.residue / &solved.common,
            modulus: solved.k.modulus.clone(),
        };
        steps.push(formula_step(
            Message::new("crt.divide").with("common", number(&solved.common, budget)?),
            congruent(times_k(&unit, budget)?, &reduced, budget)?,
        ));
    }
    if !unit.is_one() {
        let invert = Message::new("crt.invert")
            .with("inverse", number(&solved.inverse, budget)?)
            .with("coefficient", number(&unit, budget)?)
            .with("modulus", number(&solved.k.modulus, budget)?);
        let k = congruent(Notation::name("k"), &solved.k, budget)?;
        steps.push(formula_step(invert, k));
    }
    let product = number(&known.modulus, budget)?.operator('·', number(&solved.k.residue, budget)?);
    let sum = x.relation('≡', start.operator('+', product));
    steps.push(formula_step(
        Message::new("crt.back").with("k", Notation::name("k")),
        congruent(sum, &solved.x, budget)?,
    ));
    Ok(steps)
}

/// The extended Euclidean algorithm, read modulo `m`.
pub(super) fn inverse(machine: &mut Machine, a: IBig, Positive(m): Positive) -> Outcome<Vec<Step>> {
    let budget = &mut machine.budget;
    let (table, [_, _, t]) = bezout_table(&m.clone().into(), &a.clone().into(), budget)?;
    let multiplier = t.as_integer().unwrap_or_default().into_owned();
    let inverse = Congruence::new(&multiplier, &m, budget)?;
    let read = Message::new("xgcd.inverse")
        .with("modulus", number(&m, budget)?)
        .with("element", number(&a, budget)?)
        .with("multiplier", t.notation(budget)?)
        .with("inverse", number(&inverse.residue, budget)?);
    Ok(vec![table, Step::saying(read)])
}
