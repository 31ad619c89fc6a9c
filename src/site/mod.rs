//! The stages that every command shares: read, run, resolve, print. Start at [`SiteBuilder::plan`].
//!
//! A warm build takes the same path as a cold one. Each stage only remembers its answers by the
//! content of their inputs.

mod diagnostics;
mod drawing;
mod names;
mod outputs;
mod plan;
mod snapshot;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use diagnostics::{has_errors, sorted_without_repeats};
pub(crate) use drawing::Sink;
pub(crate) use names::{folded, has_unusable_name, is_inside_site};
pub(crate) use plan::Plan;
#[cfg(feature = "serve")]
pub(crate) use snapshot::PageCells;
pub(crate) use snapshot::{Origin, OutputContent, SiteSnapshot};

use self::outputs::Outputs;
use self::snapshot::LazyChapter;
use crate::cells::{BuildId, CellStates};
use crate::diagnostic::Fault;
use crate::document::Loader;
use crate::memo::{ListMemo, Memo};
use crate::printers::pages::{Pages, Theme};
use crate::run::{Archive, Lifetime, Planner, Runner};

/// Builds one book, as often as it is asked to, and remembers what it can of the last time.
pub(crate) struct SiteBuilder {
    /// Names of `[values]`, each with the text of another value for it.
    pub overrides: Vec<(String, String)>,
    lifetime: Lifetime,
    pub loader: Loader,
    themes: Memo<Arc<Theme>>,
    planner: Planner,
    outputs: Memo<Arc<Outputs>>,
    pub runner: Runner,
    editions: Memo<Arc<[Pages]>>,
    printed: ListMemo<CellStates, LazyChapter>,
}

impl SiteBuilder {
    pub fn new(build: BuildId, lifetime: Lifetime) -> Result<Self, Fault> {
        Ok(Self {
            overrides: Vec::new(),
            lifetime,
            loader: Loader::default(),
            themes: Memo::default(),
            planner: Planner::new(build),
            outputs: Memo::default(),
            runner: Runner::new(lifetime)?,
            editions: Memo::default(),
            printed: ListMemo::default(),
        })
    }

    /// Starts running the cells whose results are not known.
    pub fn execute(&mut self, plan: &Plan, archive: &Archive) {
        self.runner.submit(&plan.chapter_plans, archive);
    }
}
