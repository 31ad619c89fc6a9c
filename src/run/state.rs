//! What there is to draw for a cell. Start at [`CellState`].

use std::sync::Arc;

use crate::calc::Shown;
use crate::diagnostic::Diagnostic;

/// Where one cell stands. A chapter's states come in the order of its cells.
#[derive(Clone, Debug)]
pub(crate) enum CellState {
    Shown(Arc<Shown>),
    /// The cell failed, or it has `error: true` and did not.
    Failed(Diagnostic),
    /// The cell has `error: true` and failed: the message is the lesson.
    ExpectedFailure(Diagnostic),
    /// There is no result yet. Only a preview shows this.
    Running,
    /// The cell needs one that failed, or follows one that does not parse.
    Skipped,
    /// The cell has `eval: false`.
    NotEvaluated,
}
