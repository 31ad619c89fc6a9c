//! One reader's chapter, with their changes and all that has been run. Start at [`Session::change`].
//!
//! A cell is *changed* if its key is not the one that it had in the build. Only those are run, with
//! the earlier cells whose names they need.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::drawing::{Drawer, macros_of_parts};
use super::{LiveChapter, LivePart};
use crate::calc::Bindings;
use crate::cells::{
    Action, AttachedFiles, BuildId, Cell, CellKey, CellStates, ChapterPlan, Results, Surroundings,
    Task,
};
use crate::diagnostic::{Diagnostic, Severity};
use crate::exhibit::CellState;
use crate::render::tex::Macros;
use crate::source::{LegacyEncoding, MemoryFiles};

/// All that a reader has changed, by cell.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Changes {
    edits: BTreeMap<usize, String>,
    inputs: BTreeMap<usize, BTreeMap<usize, String>>,
    redraws: BTreeMap<usize, u32>,
    /// Treats every cell as changed, so that the engine can be compared with the build.
    everything: bool,
}

#[derive(Default, Serialize)]
pub(super) struct Reply {
    /// The parts that are no longer as they were built.
    changed: Vec<usize>,
    /// Those of them whose cells have yet to run.
    waiting: Vec<usize>,
    /// Those that differ from what earlier replies gave.
    updates: Vec<Update>,
    next: Option<NextCell>,
}

#[derive(Serialize)]
struct Update {
    part: usize,
    /// None after an error, there or earlier. The page then keeps what it has, as out of date.
    html: Option<String>,
    /// A block's error or its warnings.
    report: String,
}

#[derive(Serialize)]
struct NextCell {
    /// If not, it is only needed by one that is, and will still be after the next change.
    is_changed: bool,
}

pub(super) struct Session {
    chapter: LiveChapter,
    files: MemoryFiles,
    attached_files: AttachedFiles,
    macros: Vec<Macros>,
    built_keys: Vec<Option<CellKey>>,
    /// Each cell's last edit that parsed. It stands in for one that does not, so that the rest of
    /// the page stays while a line is half typed.
    edits: BTreeMap<usize, String>,
    refusals: BTreeMap<usize, Diagnostic>,
    is_everything_changed: bool,
    cells: Vec<Cell>,
    plan: ChapterPlan,
    results: Results,
    exports: FxHashMap<CellKey, Bindings>,
    /// For each changed part, the keys and the report that it was last sent with.
    sent: FxHashMap<usize, (Vec<Option<CellKey>>, String)>,
}

impl Session {
    pub fn new(chapter: LiveChapter) -> Self {
        let mut files = MemoryFiles::default();
        for (path, bytes) in &chapter.files {
            files.insert(path, BASE64_STANDARD.decode(bytes).unwrap_or_default());
        }
        let cells: Vec<_> = chapter.cells.iter().map(|it| it.to_cell(None)).collect();
        let attached_files = AttachedFiles::default();
        let plan = plan(&cells, &chapter, &files, &attached_files);
        Self {
            macros: macros_of_parts(&chapter),
            built_keys: plan.cells.iter().map(|cell| cell.key()).collect(),
            chapter,
            files,
            attached_files,
            edits: BTreeMap::new(),
            refusals: BTreeMap::new(),
            is_everything_changed: false,
            cells,
            plan,
            results: Results::default(),
            exports: FxHashMap::default(),
            sent: FxHashMap::default(),
        }
    }

    pub fn change(&mut self, mut changes: Changes) -> Reply {
        self.refusals.clear();
        self.edits
            .retain(|index, _| changes.edits.contains_key(index));
        for (index, written) in self.chapter.cells.iter().enumerate() {
            if let Some(edit) = changes.edits.remove(&index) {
                match written.to_cell(Some(&edit)).parse() {
                    Ok(_) => drop(self.edits.insert(index, edit)),
                    Err(error) => drop(self.refusals.insert(index, error)),
                }
            }
            let mut cell = written.to_cell(self.edits.get(&index).map(String::as_str));
            cell.inputs.texts = changes.inputs.remove(&index).unwrap_or_default();
            cell.redraws = changes.redraws.remove(&index).unwrap_or_default();
            self.cells[index] = cell;
        }
        self.is_everything_changed = changes.everything;
        self.plan = plan(
            &self.cells,
            &self.chapter,
            &self.files,
            &self.attached_files,
        );

        let built = self.built_keys.iter().flatten().copied();
        let kept: FxHashSet<_> = self.plan.keys().chain(built).collect();
        self.results.retain(|key, _| kept.contains(key));
        self.exports.retain(|key, _| kept.contains(key));
        self.reply()
    }

    pub fn step(&mut self) -> Reply {
        if let Some((_, task)) = self.next_task(&self.plan.states(&self.results)) {
            let mut inputs = Bindings::new();
            for supplier in &task.suppliers {
                let exports = self.exports[&supplier.key].iter();
                let taken = exports.filter(|(name, _)| supplier.names.contains(name));
                inputs.extend(taken.map(|(name, value)| (Arc::clone(name), value.clone())));
            }
            let result = task
                .run(Ok(inputs), Arc::default())
                .map(|(success, exports)| {
                    self.exports.insert(task.key, exports.bindings);
                    success
                });
            self.results.insert(task.key, result);
        }
        self.reply()
    }

    fn is_changed(&self, cell: usize) -> bool {
        self.is_everything_changed
            || self.edits.contains_key(&cell)
            || self.refusals.contains_key(&cell)
            || self.plan.cells[cell].key() != self.built_keys[cell]
    }

    /// The parts that show a changed cell.
    fn changed_parts(&self) -> impl Iterator<Item = (usize, &LivePart)> {
        let parts = self.chapter.parts.iter().enumerate();
        parts.filter(|(_, part)| part.cells().into_iter().any(|cell| self.is_changed(cell)))
    }

    /// The first cell that a changed part needs and that has not run.
    fn next_task(&self, states: &CellStates) -> Option<(usize, Arc<Task>)> {
        let shown = self.changed_parts().flat_map(|(_, part)| part.cells());
        let mut needed: FxHashSet<_> = shown
            .filter_map(|cell| self.plan.cells[cell].key())
            .collect();
        let mut first = None;
        for (index, planned) in self.plan.cells.iter().enumerate().rev() {
            if let (Action::Run(task), CellState::Running) = (&planned.action, &states.cells[index])
                && needed.contains(&task.key)
            {
                needed.extend(task.suppliers.iter().map(|supplier| supplier.key));
                first = Some((index, Arc::clone(task)));
            }
        }
        first
    }

    fn reply(&mut self) -> Reply {
        let states = self.plan.states(&self.results);
        let mut reply = Reply::default();
        let mut sent = std::mem::take(&mut self.sent);
        let drawer = Drawer {
            chapter: &self.chapter,
            cells: &self.cells,
            states: &states.cells,
        };
        for (index, part) in self.changed_parts() {
            reply.changed.push(index);
            let cells = part.cells();
            let is_any =
                |is_it: fn(&CellState) -> bool| cells.iter().any(|it| is_it(&states.cells[*it]));
            let (report, has_failed) = self.report(part, &states);
            if is_any(|state| matches!(state, CellState::Running)) && !has_failed {
                reply.waiting.push(index);
                sent.remove(&index);
                continue;
            }
            let stamp = (
                cells.iter().map(|it| self.plan.cells[*it].key()).collect(),
                report.clone(),
            );
            if sent.get(&index) != Some(&stamp) {
                sent.insert(index, stamp);
                let is_stale = has_failed || is_any(|state| matches!(state, CellState::Skipped));
                let html = (!is_stale).then(|| drawer.part(part, &self.macros[index]));
                reply.updates.push(Update {
                    part: index,
                    html,
                    report,
                });
            }
        }
        sent.retain(|part, _| reply.changed.binary_search(part).is_ok());
        self.sent = sent;
        reply.next = self.next_task(&states).map(|(cell, _)| NextCell {
            is_changed: self.is_changed(cell),
        });
        reply
    }

    /// A block's error or warnings, and whether it is an error. A value shows its own error.
    fn report(&self, part: &LivePart, states: &CellStates) -> (String, bool) {
        let LivePart::Block { cell, .. } = *part else {
            return (String::new(), false);
        };
        match (self.refusals.get(&cell), &states.cells[cell]) {
            (Some(error), _) | (_, CellState::Failed(error)) => (error.report(false), true),
            _ => {
                let own = self.cells[cell].code.span(0..0).source;
                let is_own = |it: &&Diagnostic| {
                    it.place
                        .as_ref()
                        .is_some_and(|it| Arc::ptr_eq(&it.source, &own))
                };
                let warnings = (states.diagnostics.iter())
                    .filter(|it| it.severity != Severity::Error)
                    .filter(is_own)
                    .map(|it| it.report(false));
                (Vec::from_iter(warnings).join("\n"), false)
            }
        }
    }
}

fn plan(
    cells: &[Cell],
    chapter: &LiveChapter,
    files: &MemoryFiles,
    attached_files: &AttachedFiles,
) -> ChapterPlan {
    let around = Surroundings {
        build: BuildId::default(),
        files,
        encoding: LegacyEncoding::of_label(&chapter.encoding),
        attached_files,
        values: &chapter.values,
    };
    ChapterPlan::new(cells, around)
}
