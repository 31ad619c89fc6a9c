//! What there is to draw for one cell. Start at [`CellState`].

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Exhibit, Notation};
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

/// What a cell shows. The cache stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Shown {
    Block(Vec<Exhibit>),
    /// A block with `vary`: the name, and the exhibits for each of its values.
    Cases {
        name: String,
        cases: Vec<(Notation, Vec<Exhibit>)>,
    },
    /// A value in prose or in a formula. `Number` and `Text` are plain text.
    Inline {
        value: Notation,
        reservation: Option<Reservation>,
    },
}

/// The author's words for the picker of a `vary`, in place of its name and its values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PickerWords {
    pub label: Option<String>,
    pub cases: Vec<String>,
}

/// How a block's code appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Listing {
    Fold,
    Show,
    Hide,
}

/// Why a value is less than certain. The graver comes later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Reservation {
    /// It rests on a probable prime.
    Probable,
    /// It rests on reals that no affordable precision decided.
    NotEstablished,
}

impl PickerWords {
    /// The author's name for one of `count` cases. Too few or too many names are all ignored.
    pub fn case(&self, index: usize, count: usize) -> Option<&String> {
        self.cases.get(index).filter(|_| self.cases.len() == count)
    }
}

impl Reservation {
    /// The id of its few words.
    pub fn id(self) -> &'static str {
        match self {
            Self::Probable => "prose.probable",
            Self::NotEstablished => "prose.not-established",
        }
    }

    /// The id of the sentence that explains them.
    pub fn reason_id(self) -> &'static str {
        match self {
            Self::Probable => "prose.probable-reason",
            Self::NotEstablished => "prose.not-established-reason",
        }
    }
}

impl CellState {
    /// The value of a cell in prose if it has one, and any reservation about that.
    pub fn inline_value(&self) -> Option<(&Notation, Option<Reservation>)> {
        let Self::Shown(shown) = self else {
            return None;
        };
        match &**shown {
            Shown::Inline { value, reservation } => Some((value, *reservation)),
            Shown::Block(_) | Shown::Cases { .. } => None,
        }
    }
}
