//! What there is to draw for a cell. Start at [`ChapterPlan::states`].

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Cell;
use super::chapter_plan::{Action, private_option};
use super::task::{CellFailure, Digest};
use super::{ChapterPlan, Results};
use crate::calc::Place;
use crate::diagnostic::{Diagnostic, closest};
use crate::exhibit::{CellState, Shown};
use crate::source::Span;

/// How many cells either side are searched for a hint about an unknown name. Without a bound, a
/// huge chapter full of them would take quadratic time.
const NEARBY_CELLS: usize = 500;

/// The states of a chapter's cells.
#[derive(Default)]
pub(crate) struct CellStates {
    pub cells: Vec<CellState>,
    /// The errors of the cells that failed, and the warnings of those that did not.
    pub diagnostics: Vec<Diagnostic>,
    /// Equal for states that are drawn alike.
    pub fingerprint: [u8; 32],
}

impl ChapterPlan {
    /// Where each cell stands, given what has been run so far.
    pub fn states(&self, results: &Results) -> CellStates {
        let mut cells = Vec::with_capacity(self.cells.len());
        let mut diagnostics = Vec::new();
        let mut digest = Digest::default();
        // The cells that failed, and those that need one which did.
        let mut unavailable = FxHashSet::default();
        for (index, planned) in self.cells.iter().enumerate() {
            let state = match &planned.action {
                Action::Ignore => CellState::NotEvaluated,
                Action::Hold(_) => CellState::Skipped,
                Action::Reject(diagnostic) => failed(&planned.cell, diagnostic.clone()),
                Action::Run(task) if task.needs_any_of(&unavailable) => {
                    unavailable.insert(task.key);
                    CellState::Skipped
                }
                Action::Run(task) => match results.get(&task.key) {
                    None => CellState::Running,
                    Some(Ok(success)) => {
                        diagnostics.extend(self.warnings(index, &success.warnings));
                        diagnostics.extend(miscounted_cases(&planned.cell, &success.shown));
                        CellState::Shown(Arc::clone(&success.shown))
                    }
                    Some(Err(failure)) => {
                        unavailable.insert(task.key);
                        failed(&planned.cell, self.explain(index, failure))
                    }
                },
            };
            match &state {
                CellState::Shown(_) => digest.add(planned.key().map_or([0; 32], |key| key.0)),
                CellState::Failed(error) | CellState::ExpectedFailure(error) => {
                    digest.add(error.report(false))
                }
                CellState::Running => digest.add("running"),
                CellState::Skipped | CellState::NotEvaluated => digest.add("not run"),
            };
            if let CellState::Failed(error) = &state {
                diagnostics.push(error.clone());
            }
            cells.push(state);
        }
        let fingerprint = digest.finish().0;
        CellStates {
            cells,
            diagnostics,
            fingerprint,
        }
    }

    /// Gives the failure of a cell the places and the hints that are not part of its key.
    pub(super) fn explain(&self, index: usize, failure: &CellFailure) -> Diagnostic {
        let mut diagnostic = self.located(index, &failure.diagnostic);
        let name = failure.unknown_name.as_ref();
        if let Some(hint) = name.and_then(|name| self.hint_about(index, name)) {
            diagnostic.hints.insert(0, hint);
        }
        diagnostic
    }

    /// What there is to say about a cell that succeeded, given the warnings of its run.
    pub(super) fn warnings(&self, index: usize, given: &[Diagnostic<Place>]) -> Vec<Diagnostic> {
        let cell = &self.cells[index].cell;
        let unmet = cell.options.must_fail.then(|| unmet_failure(cell));
        let located = given.iter().map(|warning| self.located(index, warning));
        located.chain(unmet).collect()
    }

    fn located(&self, index: usize, diagnostic: &Diagnostic<Place>) -> Diagnostic {
        let mut diagnostic = diagnostic.relocate(|place| self.locate(index, place));
        let start = || self.cells[index].cell.code.span(0..0);
        diagnostic.place.get_or_insert_with(start);
        diagnostic
    }

    /// Finds a place in a cell up to `index`, or in a file that the chapter names.
    fn locate(&self, index: usize, place: &Place) -> Option<Span> {
        let range = place.range.clone();
        if let Some(file) = self.decoded_files().find(|file| file.id == place.text) {
            return Some(file.source.span(range));
        }
        let mut earlier = self.cells[..=index].iter();
        let planned = earlier.rfind(|planned| planned.key() == Some(place.text))?;
        Some(planned.cell.code.span(range))
    }

    fn hint_about(&self, index: usize, name: &str) -> Option<String> {
        let earlier = &self.cells[index.saturating_sub(NEARBY_CELLS)..index];
        let mut later = self.cells[index + 1..].iter().take(NEARBY_CELLS);
        let binds = |names: &[Arc<str>]| names.binary_search(&name.into()).is_ok();
        if let Some(planned) = earlier.iter().rfind(|planned| binds(&planned.binds)) {
            let (option, place) = (private_option(&planned.cell)?, planned.cell.code.span(0..0));
            return Some(format!(
                "the block at {place} defines `{name}`, but a block with `{option}` exports no names"
            ));
        }
        if let Some(planned) = later.find(|planned| binds(&planned.binds)) {
            let place = planned.cell.code.span(0..0);
            return Some(format!(
                "`{name}` is defined further down, at {place}; names are shared from top to bottom"
            ));
        }
        let exporters = earlier
            .iter()
            .filter(|planned| private_option(&planned.cell).is_none());
        let names = exporters
            .flat_map(|planned| &planned.binds)
            .map(|name| &**name);
        closest(name, names).map(|meant| format!("did you mean `{meant}`?"))
    }
}

fn failed(cell: &Cell, diagnostic: Diagnostic) -> CellState {
    if cell.options.must_fail {
        CellState::ExpectedFailure(diagnostic)
    } else {
        CellState::Failed(diagnostic)
    }
}

/// An `error: true` block that succeeds is no error, since a release may teach calc what it lacked.
fn unmet_failure(cell: &Cell) -> Diagnostic {
    Diagnostic::warning("this block has `error: true`, but it does not fail")
        .at(cell.code.span(0..cell.code.text().len()))
        .hint("remove the option, or restore the mistake that the block is meant to show")
}

pub(super) fn miscounted_cases(cell: &Cell, shown: &Shown) -> Option<Diagnostic> {
    let Shown::Cases { cases, .. } = shown else {
        return None;
    };
    let (names, values) = (cell.options.picker.cases.len(), cases.len());
    (names > 0 && names != values).then(|| {
        Diagnostic::warning(format!(
            "`vary` and `cases` differ in length: {values} and {names}"
        ))
        .at(cell.code.span(0..cell.body_start() - 1))
        .hint("give each value one name, with commas between them")
    })
}
