//! The three stages that every command shares: plan, execute, render. Start at [`Site::plan`].
//!
//! A warm build takes the same path as a cold one. Each stage only remembers its answers by the
//! content of their inputs.

mod draft;
mod outputs;
#[cfg(test)]
mod own_book;
mod plan;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rayon::prelude::*;

pub(crate) use draft::{Content, Draft, has_errors, tidied};
pub(crate) use outputs::{folded, is_inside_site};
pub(crate) use plan::Plan;

use self::draft::Drawings;
use crate::diagnostic::Fault;
use crate::document::Memo;
use crate::run::{Archive, BuildId, Lifetime, Planner, Runner};
use crate::source::Files;

/// A book, and what is remembered of its last build.
pub(crate) struct Site {
    documents: Memo,
    planner: Planner,
    pub runner: Runner,
    drawings: Drawings,
}

impl Site {
    pub fn new(build: BuildId, lifetime: Lifetime) -> Result<Self, Fault> {
        Ok(Self {
            documents: Memo::default(),
            planner: Planner::new(build),
            runner: Runner::new(lifetime)?,
            drawings: Drawings::default(),
        })
    }

    /// Reads the book, and gives each cell its key and each output its path.
    pub fn plan(&mut self, files: &dyn Files) -> Arc<Plan> {
        Arc::new(Plan::new(files, &mut self.documents, &mut self.planner))
    }

    /// Sets the runner going on the cells whose results are not known.
    pub fn execute(&mut self, plan: &Plan, archive: &Archive) {
        self.runner.submit(&plan.scripts, archive);
    }

    /// The site with the results so far. Its pages are drawn when they are asked for.
    pub fn draft(&mut self, plan: &Arc<Plan>) -> Draft {
        let results = self.runner.results();
        let states = plan
            .scripts
            .par_iter()
            .map(|script| script.states(&results));
        let drawings = self.drawings.renew(plan, states.collect());
        Draft::new(Arc::clone(plan), results, drawings)
    }
}
