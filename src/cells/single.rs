//! Runs one block by itself, on the calling thread. Start at [`evaluate`].

use std::slice;
use std::sync::Arc;

use super::Cell;
use super::attached_files::AttachedFiles;
use super::chapter_plan::Action;
use super::state::miscounted_cases;
use super::{BookValues, BuildId, ChapterPlan, Surroundings};
use crate::calc::{Bindings, Failure, Job, Warnings};
use crate::diagnostic::Diagnostic;
use crate::source::{Files, LegacyEncoding};

/// What came of a block that gave no error.
pub(crate) enum Evaluation<T> {
    Value(T),
    /// The block has `error: true`, and this is how it failed.
    ExpectedFailure(Diagnostic),
    /// The block has `eval: false`.
    NotEvaluated,
}

/// Runs a block with the given entry point of calc. Gives `None` if it adds an error to `diagnostics`.
pub(crate) fn evaluate<T>(
    cell: &Cell,
    files: &dyn Files,
    diagnostics: &mut Vec<Diagnostic>,
    evaluator: impl FnOnce(Job) -> Result<(T, Warnings), Failure>,
) -> Option<Evaluation<T>> {
    let cells = slice::from_ref(cell);
    let around = Surroundings {
        build: BuildId::default(),
        files,
        encoding: LegacyEncoding::default(),
        attached_files: &AttachedFiles::default(),
        values: &BookValues::default(),
    };
    let chapter_plan = ChapterPlan::new(cells, around);
    diagnostics.extend(chapter_plan.remarks().cloned());
    let result = match &chapter_plan.cells[0].action {
        Action::Run(task) => task
            .attempt(&Bindings::new(), Arc::default(), evaluator)
            .map_err(|failure| chapter_plan.explain(0, &failure)),
        Action::Reject(diagnostic) => Err(diagnostic.clone()),
        Action::Hold(_) | Action::Ignore => return Some(Evaluation::NotEvaluated),
    };
    match result {
        Ok((value, warnings)) => {
            diagnostics.extend(chapter_plan.warnings(0, &warnings));
            diagnostics.extend(check_case_names(cell, around));
            Some(Evaluation::Value(value))
        }
        Err(error) if cell.options.must_fail => Some(Evaluation::ExpectedFailure(error)),
        Err(error) => {
            diagnostics.push(error);
            None
        }
    }
}

/// Warns if `cases` has too few or too many names. An entry point of calc need not give what the
/// block shows, so the values are counted by running the `vary` with no statements after it.
fn check_case_names(cell: &Cell, around: Surroundings) -> Option<Diagnostic> {
    if cell.options.picker.cases.is_empty() {
        return None;
    }
    let vary = Cell {
        code: cell.code.slice(0..cell.body_start()),
        ..cell.clone()
    };
    let plan = ChapterPlan::new(&[vary], around);
    let result = plan
        .tasks()
        .next()?
        .run(Ok(Bindings::new()), Arc::default());
    miscounted_cases(cell, &result.ok()?.0.shown)
}
