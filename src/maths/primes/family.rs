//! One family: fixed cards, a slot and its fills. Start at [`Family::new`].

use dashu_int::UBig;

use super::cards::{Card, rank_sum, value};
use super::fills::{Fill, Fills};
use super::pattern::{Pattern, Symbol};
use super::primality::{Primality, primality};
use crate::budget::Budget;
use crate::diagnostic::Fault;

/// A would-be family, whose members need not be prime.
#[derive(Clone, Debug)]
pub(crate) struct Family {
    /// The cards to the left of the slot.
    pub before: Vec<Card>,
    pub after: Vec<Card>,
    pub fills: Vec<Fill>,
    /// False if the kind asks for another number of fills than these cards leave.
    pub is_of_its_kind: bool,
}

impl Family {
    pub fn new(pattern: &Pattern, kind: &Fills) -> Result<Self, Fault> {
        if let Some(free) = pattern.places_of(Symbol::Free).next() {
            return Err(pattern
                .fault_at(
                    free,
                    "stands for any card, but one family has definite cards",
                )
                .hint("`families` searches a pattern"));
        }
        let (before, after) = pattern.symbols().split_at(kind.slots(pattern)?[0]);
        let cards = |symbols: &[Symbol]| -> Vec<Card> {
            symbols.iter().filter_map(|symbol| symbol.card()).collect()
        };
        let (before, after) = (cards(before), cards(after));
        let fills = kind.beside(rank_sum(&before) + rank_sum(&after));
        Ok(Self {
            is_of_its_kind: fills.len() == kind.count(),
            before,
            after,
            fills,
        })
    }

    /// The sum of the fixed cards' ranks.
    pub fn rank_sum(&self) -> usize {
        rank_sum(&self.before) + rank_sum(&self.after)
    }

    pub fn member(&self, fill: &[Card], budget: &mut Budget) -> Result<UBig, Fault> {
        let cards = [&self.before, fill, &self.after].concat();
        budget.spend_each(cards.len() + 10, 2)?;
        Ok(value(&cards))
    }

    /// In the order of the fills.
    pub fn members(&self, budget: &mut Budget) -> Result<Vec<UBig>, Fault> {
        let longest = self.fills.iter().map(Vec::len).max().unwrap_or(0);
        let bytes = size_of::<UBig>() + self.before.len() + longest + self.after.len();
        budget.allocate(self.fills.len().saturating_mul(bytes))?;
        let members = self.fills.iter().map(|fill| self.member(fill, budget));
        members.collect()
    }

    /// How surely it is a family of its kind, with every member prime.
    pub fn primality(&self, budget: &mut Budget) -> Result<Primality, Fault> {
        if !self.is_of_its_kind {
            return Ok(Primality::NotPrime);
        }
        let mut weakest = Primality::Certain;
        for fill in &self.fills {
            weakest = weakest.min(primality(&self.member(fill, budget)?, budget)?);
            if !weakest.is_prime() {
                break;
            }
        }
        Ok(weakest)
    }
}
