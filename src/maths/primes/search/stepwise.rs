//! Finds the first few families, or those in a hand, without paying for the whole search. Start at
//! [`first_families`].
//!
//! It chooses the cards of the stem from the left, and drops a start that uses cards it does not
//! have. With no hand to narrow the choice, it gives the last places to the sieve, in pieces that
//! grow as the search goes on.

use super::plan::SievePlan;
use super::space::{SearchSpace, StemPlace};
use super::{Matches, Query, planning_steps, search, spaces};
use crate::budget::Budget;
use crate::budget::limits::ITEMS;
use crate::diagnostic::Fault;
use crate::maths::primes::cards::{Card, rank_sum};
use crate::maths::primes::fills::Fill;
use crate::maths::primes::hand::{Hand, SUITS};
use crate::maths::primes::primality::{Primality, primality};
use crate::maths::primes::reading::{CardFault, LONGEST};

/// The most stems in the first piece, and in any piece.
const FIRST_PIECE: u64 = 1 << 12;
const LARGEST_PIECE: u64 = 1 << 26;

/// Families as card strings, in the order of [`Matches`].
#[derive(Default)]
pub(crate) struct FirstFamilies {
    pub texts: Vec<String>,
    pub has_probable_primes: bool,
}

/// Up to `limit` families, of which `hand` can lay out each member.
pub(crate) fn first_families(
    query: &Query,
    hand: Option<Hand>,
    limit: usize,
    budget: &mut Budget,
) -> Result<FirstFamilies, CardFault> {
    let stock = hand.unwrap_or(match query.deck {
        true => Hand::of_each(Card::suit(), SUITS),
        false => Hand::of_each(Card::suit().chain([Card::ZERO]), 2 * LONGEST),
    });
    let mut found = FirstFamilies::default();
    for space in spaces(query, budget)? {
        let fixed = space.places.iter().filter(|place| !place.is_free);
        let fixed: Vec<Card> = fixed.map(|place| place.choices[0]).collect();
        let Some(stock) = stock.without(&fixed) else {
            continue;
        };
        let mut walk = Walk {
            query,
            fills: [0, 1, 2].map(|remainder| query.fills.beside(remainder)),
            space: &space,
            uses_sieve: hand.is_none(),
            limit,
            stem: Vec::new(),
            sieved: 0,
            found: &mut found,
        };
        walk.extend(stock, budget)?;
    }
    found.texts.truncate(limit);
    Ok(found)
}

/// The search of one space.
struct Walk<'a> {
    query: &'a Query<'a>,
    /// All the kind's fills, for each remainder of the stem modulo 3.
    fills: [Vec<Fill>; 3],
    space: &'a SearchSpace,
    uses_sieve: bool,
    limit: usize,
    /// The cards chosen so far.
    stem: Vec<Card>,
    /// How many stems the sieve has tried.
    sieved: u64,
    found: &'a mut FirstFamilies,
}

impl Walk<'_> {
    /// Tries every way to finish the stem. `stock` lacks the cards chosen, and every fixed one.
    fn extend(&mut self, stock: Hand, budget: &mut Budget) -> Result<(), Fault> {
        let (space, next) = (self.space, self.stem.len());
        budget.spend(8 + space.places.len() as u64)?;
        let later = &space.places[next..];
        let free = later.iter().filter(|place| place.is_free).count();
        let mut has_room = false;
        for case in &space.cases {
            has_room = has_room || self.has_room(case.remainder, stock, free, budget)?;
        }
        if !has_room || self.found.texts.len() >= self.limit {
            return Ok(());
        }
        let piece = self.sieved.clamp(FIRST_PIECE, LARGEST_PIECE);
        if self.uses_sieve && space.words(next..space.places.len()) <= piece {
            return self.sieve(stock, budget);
        }
        let Some(place) = later.first() else {
            return self.test(stock, budget);
        };
        for &card in &place.choices {
            if let Some(rest) = self.take(place, card, stock) {
                self.stem.push(card);
                self.extend(rest, budget)?;
                self.stem.pop();
            }
        }
        Ok(())
    }

    /// The stock after putting `card` in a later place, if it may go there.
    fn take(&self, place: &StemPlace, card: Card, stock: Hand) -> Option<Hand> {
        if !place.is_free {
            return Some(stock);
        }
        let mut chosen = self.space.places.iter().zip(&self.stem);
        if self.query.distinct && chosen.any(|(place, &other)| place.is_free && other == card) {
            return None;
        }
        stock.without(&[card])
    }

    /// Whether `stock` can lay out each fill, and still has a card for so many `free` places.
    fn has_room(
        &self,
        remainder: usize,
        stock: Hand,
        free: usize,
        budget: &mut Budget,
    ) -> Result<bool, Fault> {
        for fill in &self.fills[remainder] {
            budget.spend(1 + fill.len() as u64)?;
            if stock.without(fill).is_none_or(|rest| rest.size() < free) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn sieve(&mut self, stock: Hand, budget: &mut Budget) -> Result<(), Fault> {
        budget.spend(planning_steps(self.query))?;
        let mut piece = self.space.clone();
        for (index, place) in self.space.places.iter().enumerate() {
            let narrowed = &mut piece.places[index];
            match self.stem.get(index) {
                Some(&card) => (narrowed.choices, narrowed.is_free) = (vec![card], false),
                None => narrowed
                    .choices
                    .retain(|&card| self.take(place, card, stock).is_some()),
            }
        }
        if piece.valid_words(piece.all()) == 0.0 {
            return Ok(());
        }
        self.sieved = self.sieved.saturating_add(piece.words(piece.all()));
        let matches = Matches {
            stems: search(SievePlan::cheapest, vec![piece], budget)?,
            spelling: self.query.spelling(),
            shows_slot: true,
        };
        self.found.has_probable_primes |= matches.has_probable_primes();
        for text in matches.spelt().take(self.limit - self.found.texts.len()) {
            self.keep(text, budget)?;
        }
        Ok(())
    }

    /// Keeps a whole stem if it makes a family.
    fn test(&mut self, stock: Hand, budget: &mut Budget) -> Result<(), Fault> {
        let remainder = rank_sum(&self.stem) % 3;
        let Some(case) = self.space.cases.iter().find(|it| it.remainder == remainder) else {
            return Ok(());
        };
        if !case.fits_deck(&self.stem) || !self.has_room(remainder, stock, 0, budget)? {
            return Ok(());
        }
        let (mut failures, mut is_probable) = (0, false);
        for fill in &case.fills {
            budget.spend(10 + (self.stem.len() + fill.len()) as u64)?;
            let verdict = primality(&self.space.large_member(&self.stem, fill), budget)?;
            is_probable |= verdict == Primality::Probable;
            failures += usize::from(!verdict.is_prime());
            if failures > case.may_fail {
                return Ok(());
            }
        }
        self.found.has_probable_primes |= is_probable;
        let mut text = self.query.spelling().spell(&self.stem);
        text.insert(self.space.slot, 'X');
        self.keep(text, budget)
    }

    fn keep(&mut self, text: String, budget: &mut Budget) -> Result<(), Fault> {
        budget.spend(10 + text.len() as u64)?;
        budget.check_room(self.found.texts.len().saturating_mul(text.len() + 48))?;
        self.found.texts.push(text);
        ITEMS.check(self.found.texts.len())
    }
}
