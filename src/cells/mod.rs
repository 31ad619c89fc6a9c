//! Gives a chapter's cells their keys, runs one, and says what to draw for each. Start at
//! [`ChapterPlan::new`].
//!
//! A key is a hash of all that a cell can see, and the evaluator is handed nothing else. A missed
//! dependency is therefore an error in a cold build too, never a stale answer in a warm one.

mod attached_files;
mod cell;
mod chapter_plan;
mod dependencies;
mod reading;
mod single;
mod state;
mod task;
mod values;

pub(crate) use attached_files::AttachedFiles;
pub(crate) use cell::{Cell, CellKind, Options};
pub(crate) use chapter_plan::{Action, ChapterPlan, PlannedCell, Surroundings};
pub(crate) use reading::{file_fault, read_text, text_of};
pub(crate) use single::{Evaluation, evaluate};
pub(crate) use state::CellStates;
pub(crate) use task::{
    BuildId, CellFailure, CellKey, CellResult, CellSuccess, Exports, Results, Task, footprint,
};
pub(crate) use values::BookValues;
