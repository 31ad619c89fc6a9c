//! Makes the scripts of a book's chapters, reusing those of the last plan. Start at [`Planner::plan`].

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::texts::Texts;
use super::{BuildId, Script};
use crate::document::Chapter;
use crate::source::Files;

pub(crate) struct Planner {
    build: BuildId,
    texts: Texts,
    /// By the chapter's address, which holding the chapter keeps from being reused.
    last: FxHashMap<usize, (Arc<Chapter>, Arc<Script>)>,
}

impl Planner {
    pub fn new(build: BuildId) -> Self {
        Self {
            build,
            texts: Texts::default(),
            last: FxHashMap::default(),
        }
    }

    /// One script for each chapter.
    pub fn plan(&mut self, chapters: &[&Arc<Chapter>], files: &dyn Files) -> Vec<Arc<Script>> {
        let address = |chapter: &Arc<Chapter>| Arc::as_ptr(chapter).addr();
        let script_of = |chapter: &&Arc<Chapter>| match self.last.get(&address(chapter)) {
            Some((_, script)) if script.is_current(files, &self.texts) => Arc::clone(script),
            _ => Arc::new(Script::new(&chapter.cells, self.build, files, &self.texts)),
        };
        let scripts: Vec<_> = chapters.par_iter().map(script_of).collect();
        self.last.clear();
        for (chapter, script) in chapters.iter().zip(&scripts) {
            let pair = (Arc::clone(chapter), Arc::clone(script));
            self.last.insert(address(chapter), pair);
        }
        self.texts.sweep();
        scripts
    }
}
