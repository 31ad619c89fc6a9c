//! Finds every family that matches a pattern. Start at [`families`].
//!
//! Each place of the slot makes a [`Layout`]. Its [`Plan`] cuts the cards into a window round the
//! slot and a frame outside it. A [`Sieve`] then tries one frame against hundreds of the window's
//! words at a time, and only the stems that survive meet a primality test.

mod layout;
mod mask;
mod plan;
mod residues;
mod sieve;
#[cfg(test)]
mod tests;

use rayon::slice::ParallelSliceMut;

use self::layout::{Case, Layout, member};
use self::plan::{FRAMES_PER_BATCH, Plan};
use self::sieve::{Frame, Sieve, Tile};
use super::cards::{Card, Spelling, small_value};
use super::fills::{Fill, Fills};
use super::parallel::{Findings, Team};
use super::pattern::{Pattern, Ranks};
use super::primality::{PROVEN_BELOW, Primality, is_prime_prepaid};
use super::reading::CardFault;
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
    /// So many members must be prime: one or more.
    pub at_least: usize,
    /// Every member can be laid out from 52 cards.
    pub deck: bool,
}

/// The families found: by the place of the slot from left to right, then card by card in rising rank.
pub(crate) struct Matches {
    /// The numbers of each layout's stems.
    stems: Vec<(Layout, Vec<u64>)>,
    spelling: Spelling,
    shows_slot: bool,
}

pub(crate) fn families(query: &Query, budget: &mut Budget) -> Result<Matches, CardFault> {
    families_by(Plan::cheapest, query, budget)
}

/// Every plan finds the same families.
fn families_by(
    planner: impl Fn(&Layout) -> Plan,
    query: &Query,
    budget: &mut Budget,
) -> Result<Matches, CardFault> {
    let mut layouts = Vec::new();
    for slot in query.fills.slots(query.pattern)? {
        let mut symbols = query.pattern.symbols().to_vec();
        symbols.remove(slot);
        budget.spend(planning_steps(query))?;
        layouts.extend(Layout::new(&symbols, slot, query));
    }
    Ok(Matches {
        stems: search(planner, layouts, budget)?,
        spelling: query.ranks.spelling(query.pattern),
        shows_slot: true,
    })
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
    let layouts = Layout::new(pattern.symbols(), 0, &query);
    Ok(Matches {
        stems: search(Plan::cheapest, layouts.into_iter().collect(), budget)?,
        spelling: ranks.spelling(pattern),
        shows_slot: false,
    })
}

/// The steps of making one layout and its plan.
fn planning_steps(query: &Query) -> u64 {
    let length = query.pattern.symbols().len();
    let listed = query.fills.fixed().unwrap_or_default();
    let fill_cards: usize = listed.iter().map(Vec::len).sum();
    (query.fills.count() * (length + 2000) + 10 * fill_cards + length * (length + 200)) as u64
}

/// Pays for every layout before it starts on any.
fn search(
    planner: impl Fn(&Layout) -> Plan,
    layouts: Vec<Layout>,
    budget: &mut Budget,
) -> Result<Vec<(Layout, Vec<u64>)>, Fault> {
    let plans: Vec<_> = layouts.iter().map(planner).collect();
    let steps = plans.iter().map(|plan| plan.steps);
    budget.spend(steps.fold(0, u64::saturating_add))?;

    let control = budget.control();
    let mut jobs = Vec::new();
    for (layout, plan) in layouts.into_iter().zip(plans) {
        control.check()?;
        let tiles = Tile::cover(&layout, &plan.window);
        jobs.push(Job {
            layout,
            plan,
            tiles,
            control,
        });
    }
    let parts = jobs
        .iter()
        .map(|job| job.batches() * job.parts_per_batch() as u64);
    let team = Team::new(parts.sum(), control);
    jobs.into_iter().map(|job| job.run(&team)).collect()
}

/// The search of one layout.
struct Job<'a> {
    layout: Layout,
    plan: Plan,
    tiles: Vec<Tile>,
    control: &'a Control,
}

impl Job<'_> {
    fn frames(&self) -> u64 {
        self.layout.words(self.layout.all()) / self.layout.words(self.plan.window.clone())
    }

    fn batches(&self) -> u64 {
        self.frames().div_ceil(FRAMES_PER_BATCH)
    }

    fn parts_per_batch(&self) -> usize {
        self.tiles.len() * self.layout.cases.len()
    }

    fn run(self, team: &Team) -> Result<(Layout, Vec<u64>), Fault> {
        let cases = &self.layout.cases;
        let mut stems = Vec::new();
        for batch in 0..self.batches() {
            let first = batch * FRAMES_PER_BATCH;
            let numbers = first..self.frames().min(first + FRAMES_PER_BATCH);
            let frames = Frame::batch(&self.layout, &self.plan.window, numbers);
            team.gather(self.parts_per_batch(), &mut stems, |part, findings| {
                let (tile, case) = (&self.tiles[part / cases.len()], &cases[part % cases.len()]);
                let frames = &frames[(3 + case.remainder - tile.remainder) % 3];
                self.search_tile(case, tile, frames, findings)
            })?;
        }
        stems.par_sort_unstable();
        Ok((self.layout, stems))
    }

    fn search_tile(
        &self,
        case: &Case,
        tile: &Tile,
        frames: &[Frame],
        findings: &mut Findings,
    ) -> Result<(), Fault> {
        if frames.is_empty() {
            return Ok(());
        }
        let layout = &self.layout;
        let stride = layout.words(self.plan.window.end..layout.places.len());
        let mut sieve = Sieve::new(layout, &self.plan, case, tile);
        let mut stem = vec![Card::ZERO; layout.places.len()];
        for frame in frames {
            let mut survivors = sieve.sift(frame);
            if survivors.is_empty() {
                continue;
            }
            self.control.check()?;
            while let Some(bit) = survivors.pop() {
                let number = frame.first_stem + u64::from(tile.words[bit]) * stride;
                layout.spell(layout.all(), number, &mut stem);
                let spared = (0..case.fills.len()).filter(|&fill| sieve.spared(fill, bit));
                if layout.allows(layout.all(), &stem)
                    && case.fits_deck(&stem)
                    && self.has_primes(
                        case.needed(),
                        &stem,
                        spared.map(|fill| &case.fills[fill]),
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
            let is_prime = match small_value(member(stem, self.layout.slot, fill)) {
                // What a sieve has left is odd, and not worth dividing again.
                Some(word) if self.plan.primes > 0 => machine_prime::is_prime_wc(word),
                Some(word) => machine_prime::is_prime(word),
                None => is_prime_prepaid(&self.layout.large_member(stem, fill), self.control)?,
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
    pub fn reach_past_proof(&self) -> bool {
        self.stems.iter().any(|(layout, numbers)| {
            let fills = || layout.cases.iter().flat_map(|case| &case.fills);
            let longest = layout.places.len() + fills().map(Vec::len).max().unwrap_or(0);
            let mut stem = vec![Card::ZERO; layout.places.len()];
            let is_past_proof = |&number: &u64| {
                layout.spell(layout.all(), number, &mut stem);
                let mut members = fills().map(|fill| layout.large_member(&stem, fill));
                members.any(|member| Primality::of_prime(&member) == Primality::Probable)
            };
            2 * longest > PROVEN_BELOW.ilog10() as usize && numbers.iter().any(is_past_proof)
        })
    }

    /// Each as a card string.
    pub fn spelt(&self) -> impl Iterator<Item = String> {
        self.stems.iter().flat_map(move |(layout, numbers)| {
            let mut stem = vec![Card::ZERO; layout.places.len()];
            numbers.iter().map(move |&number| {
                layout.spell(layout.all(), number, &mut stem);
                let mut text = String::with_capacity(stem.len() + 1);
                text.extend(stem.iter().map(|&card| self.spelling.face(card)));
                if self.shows_slot {
                    text.insert(layout.slot, 'X');
                }
                text
            })
        })
    }
}
