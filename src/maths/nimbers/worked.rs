//! A product of infinite nimbers with its stages kept, for showing. Start at [`WorkedProduct::new`].

use std::collections::BTreeSet;

use dashu_int::UBig;

use super::Ordinal;
use super::expansion::{Expansion, STEPS_PER_MONOMIAL, merged};
use super::generators::{Closure, Monomial};
use super::transfinite::exponent_of;
use crate::budget::{Budget, limits};
use crate::diagnostic::Fault;

/// A term is shown as about this many items.
const ITEMS_PER_TERM: usize = 20;

/// A finite coefficient times powers of generators, the largest first.
pub(crate) struct Term {
    pub coefficient: UBig,
    pub powers: Vec<(Ordinal, u32)>,
}

/// Each sum of terms has its largest first.
pub(crate) struct WorkedProduct {
    pub factors: [Vec<Term>; 2],
    /// With the brackets multiplied out and like terms collected, before any carry.
    pub multiplied: Vec<Term>,
    /// The two sides of the equation of each generator that carried.
    pub rules: Vec<[Vec<Term>; 2]>,
    pub reduced: Vec<Term>,
}

impl WorkedProduct {
    pub fn new(
        closure: Closure,
        a: &Ordinal,
        b: &Ordinal,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let (a, b) = (closure.expand(a, budget)?, closure.expand(b, budget)?);
        let mut multiplied = Expansion::default();
        for (left, x) in &a.0 {
            for (right, y) in &b.0 {
                budget.spend(STEPS_PER_MONOMIAL)?;
                let coefficient = closure.tower.multiply(x, y, budget)?;
                let monomial = merged(left.clone(), right);
                closure.collect(&mut multiplied, monomial, coefficient, budget)?;
            }
        }
        let (mut reduced, mut carried) = (Expansion::default(), BTreeSet::new());
        for term in multiplied.0.clone() {
            let mut watch = |generator| _ = carried.insert(generator);
            closure.add_term(&mut reduced, term, &mut watch, budget)?;
        }
        let mut rules = Vec::new();
        for generator in carried.into_iter().rev() {
            let power = (Monomial::from([(generator, generator.prime())]), UBig::ONE);
            let radicand = closure.radicand(generator).into_iter();
            let radicand = radicand.map(|(monomial, finite)| (monomial, finite.into()));
            rules.push([terms([power], budget)?, terms(radicand, budget)?]);
        }
        Ok(Self {
            factors: [terms(a.0, budget)?, terms(b.0, budget)?],
            multiplied: terms(multiplied.0, budget)?,
            rules,
            reduced: terms(reduced.0, budget)?,
        })
    }
}

fn terms(
    sum: impl IntoIterator<Item = (Monomial, UBig)>,
    budget: &mut Budget,
) -> Result<Vec<Term>, Fault> {
    let mut terms = Vec::new();
    for (monomial, coefficient) in sum {
        limits::SHOWN_ITEMS.check(terms.len() * ITEMS_PER_TERM)?;
        let mut powers = Vec::new();
        for (&generator, &power) in monomial.iter().rev() {
            let exponent = exponent_of(&Monomial::from([(generator, 1)]), budget)?;
            powers.push((Ordinal::omega().power(&exponent, budget)?, power));
        }
        let term = Term {
            coefficient,
            powers,
        };
        let place = terms.partition_point(|other: &Term| other.powers > term.powers);
        terms.insert(place, term);
    }
    Ok(terms)
}
