//! Holds the results that a book's plans want, and counts them for the build's last line.
//! Start at [`Ledger::replace`].

use rustc_hash::{FxHashMap, FxHashSet};

use crate::cells::{Action, CellKey, CellResult, ChapterPlan, Results};
use crate::exhibit::{Exhibit, Shown};

#[derive(Default)]
pub(super) struct Ledger {
    results: Results,
    /// How many planned cells have each key.
    wanted: FxHashMap<CellKey, usize>,
    /// How many of those are only held, and so show nothing.
    held: FxHashMap<CellKey, usize>,
    /// The cells that have run since the last finished build.
    evaluated: FxHashSet<CellKey>,
    /// The cells that have run since results were last stored.
    unsaved: FxHashSet<CellKey>,
    /// The number of claims in all the results.
    claims: usize,
}

/// The work of a build. Cells with one key count once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub evaluated: usize,
    pub reused: usize,
    pub claims: usize,
}

impl Ledger {
    pub fn results(&self) -> &Results {
        &self.results
    }

    /// Puts some plans in place of others, and gives the keys that are no longer wanted.
    pub fn replace(&mut self, old: &[&ChapterPlan], new: &[&ChapterPlan]) -> Vec<CellKey> {
        for (key, is_held) in new.iter().flat_map(|plan| keys(plan)) {
            *self.wanted.entry(key).or_default() += 1;
            if is_held {
                *self.held.entry(key).or_default() += 1;
            }
        }
        let mut unwanted = Vec::new();
        for (key, is_held) in old.iter().flat_map(|plan| keys(plan)) {
            if is_held {
                release(&mut self.held, key);
            }
            if release(&mut self.wanted, key) {
                self.claims -= self.results.remove(&key).as_ref().map_or(0, claims);
                self.evaluated.remove(&key);
                self.unsaved.remove(&key);
                unwanted.push(key);
            }
        }
        unwanted
    }

    /// Takes a result from the cache.
    pub fn restore(&mut self, key: CellKey, result: CellResult) {
        self.claims += claims(&result);
        self.claims -= self.results.insert(key, result).as_ref().map_or(0, claims);
    }

    /// Takes the result of a cell that has just run.
    pub fn record(&mut self, key: CellKey, result: CellResult) {
        self.restore(key, result);
        self.evaluated.insert(key);
        self.unsaved.insert(key);
    }

    pub fn take_unsaved(&mut self) -> Results {
        let keys = std::mem::take(&mut self.unsaved).into_iter();
        keys.map(|key| (key, self.results[&key].clone())).collect()
    }

    /// From now on, the results so far count as reused rather than evaluated.
    pub fn take_tally(&mut self) -> Tally {
        let mut evaluated = std::mem::take(&mut self.evaluated);
        let (mut shown, mut shown_claims) = (self.results.len(), self.claims);
        for (key, count) in &self.held {
            if let Some(result) = self.results.get(key).filter(|_| self.wanted[key] == *count) {
                evaluated.remove(key);
                shown -= 1;
                shown_claims -= claims(result);
            }
        }
        Tally {
            evaluated: evaluated.len(),
            reused: shown - evaluated.len(),
            claims: shown_claims,
        }
    }
}

/// Each key of a plan, and whether its cell is only held.
fn keys(plan: &ChapterPlan) -> impl Iterator<Item = (CellKey, bool)> {
    let cells = plan.cells.iter();
    cells.filter_map(|cell| Some((cell.key()?, matches!(cell.action, Action::Hold(_)))))
}

/// Counts one use of a key less, and says whether that was its last.
fn release(counts: &mut FxHashMap<CellKey, usize>, key: CellKey) -> bool {
    let count = counts.entry(key).or_insert(1);
    *count -= 1;
    *count == 0 && counts.remove(&key).is_some()
}

fn claims(result: &CellResult) -> usize {
    match result.as_ref().map(|success| &*success.shown) {
        Ok(Shown::Block(exhibits)) => claims_among(exhibits),
        Ok(Shown::Cases { cases, .. }) => cases.iter().map(|(_, it)| claims_among(it)).sum(),
        Ok(Shown::Inline { .. }) | Err(_) => 0,
    }
}

fn claims_among(exhibits: &[Exhibit]) -> usize {
    let count = |exhibit: &Exhibit| match exhibit {
        Exhibit::Claim(_) => 1,
        Exhibit::Stack(inner) => claims_among(inner),
        _ => 0,
    };
    exhibits.iter().map(count).sum()
}
