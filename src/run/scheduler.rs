//! Decides which cell runs next, and knows nothing of threads. Start at [`Scheduler::replan`].

use std::collections::VecDeque;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Archive;
use super::ledger::Ledger;
use crate::budget::{Control, Turns, memory};
use crate::calc::{Bindings, Value};
use crate::cells::{
    CellFailure, CellKey, CellStates, CellSuccess, ChapterPlan, Exports, Task, footprint,
};
use crate::diagnostic::Fault;
use crate::exhibit::CellState;
use crate::memo::List;
use crate::source::Span;

/// The most that a session keeps of the cells' values. An edit reruns a supplier that did not fit.
const MOST_KEPT_BYTES: usize = 1 << 30;

/// How long the values that cells bind are kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lifetime {
    /// For one plan. A value is dropped as soon as the last cell that needs it has run.
    #[default]
    OneBuild,
    /// For plan after plan. Values are kept, so that an edit need not rerun its suppliers.
    Session,
}

/// How far the cells have got.
pub(crate) struct Progress {
    /// The cells that are running or yet to run.
    pub remaining: usize,
    /// The cell that has been running longest.
    pub place: Span,
    /// How much of its search is done, if it is in one.
    pub search_percent: Option<u64>,
    pub budget_percent: u64,
}

#[derive(Default)]
pub(super) struct Scheduler {
    pub lifetime: Lifetime,
    pub ledger: Ledger,
    plans: List<ChapterPlan>,
    /// One for each plan, as of the last call of [`Self::states`].
    states: List<CellStates>,
    /// The indexes of the plans whose states may yet change, in order.
    unsettled: Vec<usize>,
    pub turns: Arc<Turns>,
    exports: FxHashMap<CellKey, Exports>,
    kept_bytes: usize,
    /// The cells that are yet to start.
    waiting: FxHashMap<CellKey, WaitingCell>,
    /// The waiting cells that need each supplier.
    dependants: FxHashMap<CellKey, Vec<CellKey>>,
    /// The waiting cells that have all their inputs.
    ready: VecDeque<CellKey>,
    running: FxHashMap<CellKey, RunningCell>,
    /// How many cells have been started, in all and before the present plan.
    pub started: u64,
    started_before_plan: u64,
    pub finished: u64,
    pub is_closed: bool,
}

struct WaitingCell {
    task: Arc<Task>,
    /// A fault, once they have passed the limit on memory.
    inputs: Result<Bindings, Fault>,
    /// At least the memory that the inputs keep alive.
    input_bytes: usize,
    missing_suppliers: usize,
}

struct RunningCell {
    task: Arc<Task>,
    control: Arc<Control>,
    number: u64,
}

/// A cell for a thread to run.
pub(super) struct Assignment {
    pub task: Arc<Task>,
    pub inputs: Result<Bindings, Fault>,
    pub control: Arc<Control>,
}

impl Scheduler {
    /// Cancels and forgets the cells that the plans no longer hold, and queues those whose results
    /// are neither known nor in the archive. It looks only at the plans that are new or unfinished.
    pub fn replan(&mut self, plans: &List<ChapterPlan>, archive: &Archive) {
        let before = std::mem::replace(&mut self.plans, plans.clone());
        let old = Vec::from_iter(before.differences(plans).map(|index| &*before[index]));
        let new = Vec::from_iter(plans.differences(&before).map(|index| &*plans[index]));
        for key in self.ledger.replace(&old, &new) {
            if let Some(cell) = self.running.remove(&key) {
                cell.control.cancel();
            }
            self.kept_bytes -= self.exports.remove(&key).map_or(0, |it| it.bytes);
        }
        let results = self.ledger.results();
        let keys = new.par_iter().flat_map_iter(|plan| plan.keys());
        let unknown = keys.filter(|key| !results.contains_key(key));
        let restored =
            Vec::from_par_iter(unknown.filter_map(|key| Some((key, archive.get(&key)?))));
        for (key, result) in restored {
            self.ledger.restore(key, result);
        }

        self.unsettled.retain(|index| *index < plans.len());
        self.unsettled.extend(plans.differences(&before));
        self.unsettled.sort_unstable();
        self.unsettled.dedup();
        self.waiting = FxHashMap::default();
        self.dependants = FxHashMap::default();
        self.ready.clear();
        self.started_before_plan = self.started;
        for index in self.unsettled.clone() {
            for task in self.lacking(&plans[index]).into_iter().rev() {
                self.queue(task);
            }
        }
    }

    /// Where the cells of each plan stand.
    pub fn states(&mut self) -> List<CellStates> {
        let (plans, results) = (&self.plans, self.ledger.results());
        let unsettled = std::mem::take(&mut self.unsettled).into_par_iter();
        let states =
            Vec::from_par_iter(unsettled.map(|index| (index, plans[index].states(results))));
        self.states.truncate(plans.len());
        for (index, states) in states {
            if states
                .cells
                .iter()
                .any(|it| matches!(it, CellState::Running))
            {
                self.unsettled.push(index);
            }
            self.states.set(index, &Arc::new(states));
        }
        self.states.clone()
    }

    /// The cells that have no result, with the suppliers whose values they lack, last first.
    fn lacking<'a>(&self, plan: &'a ChapterPlan) -> Vec<&'a Arc<Task>> {
        // The cells that failed, and those that need one which did.
        let mut unavailable = FxHashSet::default();
        let mut viable = Vec::new();
        let results = self.ledger.results();
        for task in plan.tasks() {
            let has_failed = matches!(results.get(&task.key), Some(Err(_)));
            if has_failed || task.needs_any_of(&unavailable) {
                unavailable.insert(task.key);
            } else if !self.running.contains_key(&task.key) {
                viable.push(task);
            }
        }
        let mut needed = FxHashSet::default();
        let is_lacking = |task: &&Arc<Task>| {
            let lacks_values = needed.contains(&task.key) && !self.exports.contains_key(&task.key);
            let is_lacking = lacks_values || !results.contains_key(&task.key);
            if is_lacking {
                needed.extend(task.suppliers.iter().map(|supplier| supplier.key));
            }
            is_lacking
        };
        viable.into_iter().rev().filter(is_lacking).collect()
    }

    fn queue(&mut self, task: &Arc<Task>) {
        if self.waiting.contains_key(&task.key) {
            return;
        }
        let mut cell = WaitingCell {
            task: Arc::clone(task),
            inputs: Ok(Bindings::new()),
            input_bytes: 0,
            missing_suppliers: task.suppliers.len(),
        };
        for supplier in &task.suppliers {
            match self.exports.get(&supplier.key) {
                Some(exports) => cell.receive(supplier.key, exports),
                None => self
                    .dependants
                    .entry(supplier.key)
                    .or_default()
                    .push(task.key),
            }
        }
        if cell.missing_suppliers == 0 {
            self.ready.push_back(task.key);
        }
        self.waiting.insert(task.key, cell);
    }

    pub fn start(&mut self) -> Option<Assignment> {
        let key = self.ready.pop_front()?;
        let WaitingCell { task, inputs, .. } = self.waiting.remove(&key)?;
        let control = Arc::new(Control::among(&self.turns));
        self.started += 1;
        let cell = RunningCell {
            task: Arc::clone(&task),
            control: Arc::clone(&control),
            number: self.started,
        };
        self.running.insert(key, cell);
        Some(Assignment {
            task,
            inputs,
            control,
        })
    }

    /// Takes the result of a cell that has not been cancelled.
    pub fn finish(
        &mut self,
        key: CellKey,
        result: Result<(CellSuccess, Exports), Arc<CellFailure>>,
    ) {
        self.running.remove(&key);
        self.finished += 1;
        let result = match result {
            Ok((success, exports)) => {
                self.supply(key, exports);
                Ok(success)
            }
            Err(failure) => {
                self.skip_dependants(key);
                Err(failure)
            }
        };
        self.ledger.record(key, result);
    }

    fn supply(&mut self, supplier: CellKey, exports: Exports) {
        let dependants = self.dependants.remove(&supplier).unwrap_or_default();
        for key in dependants.into_iter().rev() {
            let Some(cell) = self.waiting.get_mut(&key) else {
                continue;
            };
            cell.receive(supplier, &exports);
            if cell.missing_suppliers == 0 {
                // Running depth first frees one chapter's values before the next chapter starts.
                self.ready.push_front(key);
            }
        }
        if self.lifetime == Lifetime::Session && self.kept_bytes + exports.bytes <= MOST_KEPT_BYTES
        {
            self.kept_bytes += exports.bytes;
            self.kept_bytes -= self
                .exports
                .insert(supplier, exports)
                .map_or(0, |old| old.bytes);
        }
    }

    fn skip_dependants(&mut self, failed: CellKey) {
        let mut unavailable = vec![failed];
        while let Some(key) = unavailable.pop() {
            self.waiting.remove(&key);
            unavailable.extend(self.dependants.remove(&key).into_iter().flatten());
        }
    }

    pub fn value(&self, cell: CellKey, name: &str) -> Option<Value> {
        Some(self.exports.get(&cell)?.bindings.get(name)?.value.clone())
    }

    /// Cancels every cell, and tells the workers to end.
    pub fn close(&mut self) {
        self.is_closed = true;
        for (_, cell) in self.running.drain() {
            cell.control.cancel();
        }
        self.ready.clear();
    }

    pub fn has_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    pub fn is_finished(&self) -> bool {
        self.ready.is_empty() && self.running.is_empty()
    }

    /// Whether all that is left was running before the present plan, or waits for what was.
    pub fn has_caught_up(&self) -> bool {
        let is_old = |cell: &RunningCell| cell.number <= self.started_before_plan;
        self.ready.is_empty() && self.running.values().all(is_old)
    }

    pub fn progress(&self) -> Option<Progress> {
        let oldest = self.running.values().min_by_key(|cell| cell.number)?;
        let percent = |(part, whole): (u64, u64)| part.saturating_mul(100) / whole.max(1);
        Some(Progress {
            remaining: self.running.len() + self.waiting.len(),
            place: oldest.task.origin.clone(),
            search_percent: oldest.control.search_progress().map(percent),
            budget_percent: percent((oldest.control.spent(), oldest.task.steps)),
        })
    }
}

impl WaitingCell {
    /// Inputs past the limit are dropped at once, before the other suppliers add to them. Whether
    /// that happens does not depend on the order in which they come.
    fn receive(&mut self, from: CellKey, exports: &Exports) {
        self.missing_suppliers -= 1;
        let Ok(inputs) = &mut self.inputs else {
            return;
        };
        let suppliers = &self.task.suppliers;
        let found = suppliers.binary_search_by_key(&from, |supplier| supplier.key);
        for name in found.iter().flat_map(|index| &suppliers[*index].names) {
            if let Some(value) = exports.bindings.get(name) {
                inputs.insert(Arc::clone(name), value.clone());
            }
        }
        // The sum counts names that the cell does not take, and counts shared values twice.
        self.input_bytes = self.input_bytes.saturating_add(exports.bytes);
        if memory::check_inputs(self.input_bytes, self.task.steps).is_err() {
            self.input_bytes = footprint(inputs);
        }
        if let Err(fault) = memory::check_inputs(self.input_bytes, self.task.steps) {
            self.inputs = Err(fault);
        }
    }
}
