//! Plans the cells of a book's chapters. Start at [`Planner::plan`].

use crate::cells::{AttachedFiles, BookValues, BuildId, ChapterPlan, Surroundings};
use crate::document::{ChapterFile, Manuscript};
use crate::memo::{List, ListMemo, RecordingFiles};
use crate::source::Files;

pub(crate) struct Planner {
    build: BuildId,
    attached_files: AttachedFiles,
    plans: ListMemo<ChapterFile, ChapterPlan>,
}

impl Planner {
    pub fn new(build: BuildId) -> Self {
        Self {
            build,
            attached_files: AttachedFiles::default(),
            plans: ListMemo::default(),
        }
    }

    /// A plan for each page: the last one, if its chapter and the files that it names are unchanged.
    pub fn plan(
        &mut self,
        manuscript: &Manuscript,
        files: &dyn Files,
        values: &BookValues,
    ) -> List<ChapterPlan> {
        let (chapters, encoding) = (&manuscript.chapters, manuscript.book.settings.encoding());
        let plan = |index: usize, files: &RecordingFiles| {
            let around = Surroundings {
                build: self.build,
                files,
                encoding,
                attached_files: &self.attached_files,
                values,
            };
            ChapterPlan::new(&chapters[index].cells, around)
        };
        let key = |index: usize| (chapters[index].fingerprint, values);
        let plans = self.plans.map(values, chapters, files, key, plan);
        self.attached_files.end_round();
        plans
    }
}
