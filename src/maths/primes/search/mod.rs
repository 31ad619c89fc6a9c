//! Finds every family that matches a pattern. Start at [`families`].
//!
//! The cards other than the slot are the *stem*. Each place that the slot may have gives a
//! [`SearchSpace`] of stems. Its [`SievePlan`] divides the stem into a *window* of places around the
//! slot and the [`OuterCards`] on either side. A *word* is one choice of cards for a run of places,
//! and a [`Tile`] is up to 512 words of the window. A [`TileSieve`] tries one choice of outer cards
//! against a whole tile at once, and only the stems that survive are tested for primality.

mod mask;
mod plan;
mod residues;
mod sieve;
mod space;
mod stepwise;
#[cfg(test)]
mod tests;

pub(crate) use self::stepwise::first_families;

use self::plan::{OUTER_CHOICES_PER_BATCH, SievePlan};
use self::sieve::{OuterCards, Tile, TileSieve};
use self::space::{RemainderCase, SearchSpace, member};
use super::cards::{Card, Spelling, small_value};
use super::fills::{Fill, Fills};
use super::parallel::{self, Findings, ParallelSearch};
use super::pattern::{Pattern, Ranks};
use super::primality::{PROVEN_BELOW, Primality, is_prime_prepaid};
use super::reading::{CardFault, spelling_of};
use crate::budget::{Budget, Control};
use crate::diagnostic::Fault;

/// What to look for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Query<'a> {
    pub pattern: &'a Pattern,
    pub fills: &'a Fills,
    pub ranks: &'a Ranks,
    /// No two `?` are alike.
    pub distinct: bool,
    /// How many members must be prime: one or more.
    pub at_least: usize,
    /// Every member can be laid out from 52 cards.
    pub deck: bool,
}

impl Query<'_> {
    /// Results write an ace as the ranks do, or failing that as the pattern does.
    fn spelling(&self) -> Spelling {
        let of_pattern = || spelling_of(self.pattern.text());
        self.ranks.spelling.or_else(of_pattern).unwrap_or_default()
    }
}

/// The families found: by the place of the slot from left to right, then card by card in rising rank.
pub(crate) struct Matches {
    /// The numbers of the matching stems of each search space.
    stems: Vec<(SearchSpace, Vec<u64>)>,
    spelling: Spelling,
    shows_slot: bool,
}

pub(crate) fn families(query: &Query, budget: &mut Budget) -> Result<Matches, CardFault> {
    families_by(SievePlan::cheapest, query, budget)
}

/// As [`families`], with a choice of planner. Tests check that every plan finds the same families.
fn families_by(
    planner: impl Fn(&SearchSpace) -> SievePlan,
    query: &Query,
    budget: &mut Budget,
) -> Result<Matches, CardFault> {
    Ok(Matches {
        stems: search(planner, spaces(query, budget)?, budget)?,
        spelling: query.spelling(),
        shows_slot: true,
    })
}

/// A search space for each place that the slot may have, from left to right.
fn spaces(query: &Query, budget: &mut Budget) -> Result<Vec<SearchSpace>, CardFault> {
    let mut spaces = Vec::new();
    for slot in query.fills.slots(query.pattern)? {
        let mut symbols = query.pattern.symbols().to_vec();
        symbols.remove(slot);
        budget.spend(planning_steps(query))?;
        spaces.extend(SearchSpace::new(&symbols, slot, query));
    }
    Ok(spaces)
}

/// The primes that match a pattern with no slot, which are families of one member.
pub(crate) fn card_primes(
    pattern: &Pattern,
    ranks: &Ranks,
    budget: &mut Budget,
) -> Result<Matches, CardFault> {
    if let Some(slot) = pattern.slot() {
        return Err(pattern
            .fault_at(slot, "is a slot, but a single prime has none")
            .hint("write ? for any card, or search with `families`"));
    }
    let query = Query {
        pattern,
        fills: &Fills::nothing(),
        ranks,
        distinct: false,
        at_least: 1,
        deck: false,
    };
    budget.spend(planning_steps(&query))?;
    let spaces = SearchSpace::new(pattern.symbols(), 0, &query);
    Ok(Matches {
        stems: search(SievePlan::cheapest, spaces.into_iter().collect(), budget)?,
        spelling: query.spelling(),
        shows_slot: false,
    })
}

/// The steps of making one search space and its plan.
fn planning_steps(query: &Query) -> u64 {
    let length = query.pattern.symbols().len();
    let listed = query.fills.fixed().unwrap_or_default();
    let fill_cards: usize = listed.iter().map(Vec::len).sum();
    (query.fills.count() * (length + 2000) + 10 * fill_cards + length * (length + 200)) as u64
}

/// Spends the steps for all the spaces before searching any, so that a hopeless search fails at once.
fn search(
    planner: impl Fn(&SearchSpace) -> SievePlan,
    spaces: Vec<SearchSpace>,
    budget: &mut Budget,
) -> Result<Vec<(SearchSpace, Vec<u64>)>, Fault> {
    let plans: Vec<_> = spaces.iter().map(planner).collect();
    let steps = plans.iter().map(|plan| plan.steps);
    budget.spend(steps.fold(0, u64::saturating_add))?;

    let control = budget.control();
    let mut jobs = Vec::new();
    for (space, plan) in spaces.into_iter().zip(plans) {
        control.check()?;
        let tiles = Tile::cover(&space, &plan.window);
        jobs.push(SearchJob {
            space,
            plan,
            tiles,
            control,
        });
    }
    let parts = jobs
        .iter()
        .map(|job| job.batches() * job.parts_per_batch() as u64);
    let parallel = ParallelSearch::new(parts.sum(), control);
    jobs.into_iter().map(|job| job.run(&parallel)).collect()
}

/// The search of one space.
struct SearchJob<'a> {
    space: SearchSpace,
    plan: SievePlan,
    tiles: Vec<Tile>,
    control: &'a Control,
}

impl SearchJob<'_> {
    fn outer_choices(&self) -> u64 {
        self.space.words(self.space.all()) / self.space.words(self.plan.window.clone())
    }

    fn batches(&self) -> u64 {
        self.outer_choices().div_ceil(OUTER_CHOICES_PER_BATCH)
    }

    fn parts_per_batch(&self) -> usize {
        self.tiles.len() * self.space.cases.len()
    }

    fn run(self, parallel: &ParallelSearch) -> Result<(SearchSpace, Vec<u64>), Fault> {
        let cases = &self.space.cases;
        let mut stems = Vec::new();
        for batch in 0..self.batches() {
            let first = batch * OUTER_CHOICES_PER_BATCH;
            let numbers = first..self.outer_choices().min(first + OUTER_CHOICES_PER_BATCH);
            let outer_choices = OuterCards::batch(&self.space, &self.plan.window, numbers);
            parallel.gather(self.parts_per_batch(), &mut stems, |part, findings| {
                let (tile, case) = (&self.tiles[part / cases.len()], &cases[part % cases.len()]);
                let outer_choices = &outer_choices[(3 + case.remainder - tile.remainder) % 3];
                self.search_tile(case, tile, outer_choices, findings)
            })?;
        }
        parallel::sort(&mut stems);
        Ok((self.space, stems))
    }

    fn search_tile(
        &self,
        case: &RemainderCase,
        tile: &Tile,
        outer_choices: &[OuterCards],
        findings: &mut Findings,
    ) -> Result<(), Fault> {
        if outer_choices.is_empty() {
            return Ok(());
        }
        let space = &self.space;
        let stride = space.words(self.plan.window.end..space.places.len());
        let mut sieve = TileSieve::new(space, &self.plan, case, tile);
        let mut stem = vec![Card::ZERO; space.places.len()];
        for outer in outer_choices {
            let mut survivors = sieve.sift(outer);
            if survivors.is_empty() {
                continue;
            }
            self.control.check()?;
            while let Some(bit) = survivors.pop() {
                let number = outer.first_stem + u64::from(tile.words[bit]) * stride;
                space.spell(space.all(), number, &mut stem);
                let survived = (0..case.fills.len()).filter(|&fill| sieve.survived(fill, bit));
                if space.allows(space.all(), &stem)
                    && case.fits_deck(&stem)
                    && self.has_primes(
                        case.needed(),
                        &stem,
                        survived.map(|fill| &case.fills[fill]),
                    )?
                {
                    findings.push(number)?;
                }
            }
        }
        Ok(())
    }

    /// Whether `needed` of these fills make the stem prime.
    fn has_primes<'a>(
        &self,
        mut needed: usize,
        stem: &[Card],
        mut fills: impl Iterator<Item = &'a Fill> + Clone,
    ) -> Result<bool, Fault> {
        let mut untried = fills.clone().count();
        while (1..=untried).contains(&needed)
            && let Some(fill) = fills.next()
        {
            let is_prime = match small_value(member(stem, self.space.slot, fill)) {
                // A number that survived the sieve is odd, and needs no more trial division.
                Some(word) if self.plan.primes > 0 => machine_prime::is_prime_wc(word),
                Some(word) => machine_prime::is_prime(word),
                None => is_prime_prepaid(&self.space.large_member(stem, fill), self.control)?,
            };
            needed -= usize::from(is_prime);
            untried -= 1;
        }
        Ok(needed == 0)
    }
}

impl Matches {
    pub fn count(&self) -> usize {
        self.stems.iter().map(|(_, stems)| stems.len()).sum()
    }

    /// Whether some family found has a member too large to be proved prime.
    pub fn has_probable_primes(&self) -> bool {
        self.stems.iter().any(|(space, numbers)| {
            let fills = || space.cases.iter().flat_map(|case| &case.fills);
            let longest = space.places.len() + fills().map(Vec::len).max().unwrap_or(0);
            let mut stem = vec![Card::ZERO; space.places.len()];
            let is_past_proof = |&number: &u64| {
                space.spell(space.all(), number, &mut stem);
                let mut members = fills().map(|fill| space.large_member(&stem, fill));
                members.any(|member| Primality::of_prime(&member) == Primality::Probable)
            };
            2 * longest > PROVEN_BELOW.ilog10() as usize && numbers.iter().any(is_past_proof)
        })
    }

    /// Each as a card string.
    pub fn spelt(&self) -> impl Iterator<Item = String> {
        self.stems.iter().flat_map(move |(space, numbers)| {
            let mut stem = vec![Card::ZERO; space.places.len()];
            numbers.iter().map(move |&number| {
                space.spell(space.all(), number, &mut stem);
                let mut text = String::with_capacity(stem.len() + 1);
                text.extend(stem.iter().map(|&card| self.spelling.face(card)));
                if self.shows_slot {
                    text.insert(space.slot, 'X');
                }
                text
            })
        })
    }
}
