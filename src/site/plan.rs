//! All that is known of a site before any cell runs. Start at [`SiteBuilder::plan`].

use std::collections::BTreeSet;
use std::sync::Arc;

use super::SiteBuilder;
use super::outputs::Outputs;
use crate::cells::{BookValues, ChapterPlan};
use crate::diagnostic::Diagnostic;
use crate::document::{Asset, Book, Manuscript, Solutions};
use crate::memo::{List, RecordingFiles};
use crate::printers::pages::Theme;
use crate::render::tex::Macros;
use crate::source::{Files, LegacyEncoding, NoFiles, SourcePath};

pub(crate) struct Plan {
    pub manuscript: Manuscript,
    pub theme: Arc<Theme>,
    pub macros: Macros,
    pub values: BookValues,
    /// One for each of the book's pages.
    pub(super) chapter_plans: List<ChapterPlan>,
    pub(super) outputs: Arc<Outputs>,
    /// What is wrong with the macros and the values.
    faults: Vec<Diagnostic>,
}

impl SiteBuilder {
    /// Reads the book, and gives each cell its key and each output its path.
    pub fn plan(&mut self, files: &dyn Files) -> Arc<Plan> {
        // A `templates/` beside a file that belongs to no book is another tool's.
        let has_book = self.loader.variant.has_book();
        let theme_files = if has_book { files } else { &NoFiles };
        let theme_in = |encoding: LegacyEncoding| {
            let load = |files: &RecordingFiles| Arc::new(Theme::load(files, encoding));
            self.themes.get_reading(encoding, theme_files, load)
        };
        let (manuscript, mut theme) = rayon::join(
            || self.loader.load(files),
            || theme_in(LegacyEncoding::default()),
        );
        let book = &manuscript.book;
        // Only a theme that is not UTF-8 needs the book's settings, and it gets a remark.
        if !theme.diagnostics.is_empty() {
            theme = theme_in(book.settings.encoding());
        }
        self.themes.end_round();

        let (macros, mut faults) = book.macros.as_ref().map(Macros::parse).unwrap_or_default();
        let mut values = book.settings.values();
        let overrides = self.overrides.iter();
        let refused = overrides.filter_map(|(name, it)| values.set(name, it).err());
        faults.extend(refused.map(Diagnostic::from));
        let chapter_plans = self.planner.plan(&manuscript, files, &values);

        let withheld = withheld_sources(&manuscript, &chapter_plans);
        let key = (book.fingerprint, theme.fingerprint(), &withheld);
        let outputs = (self.outputs).get(key, || Arc::new(Outputs::new(book, &theme, &withheld)));
        self.outputs.end_round();
        Arc::new(Plan {
            manuscript,
            theme,
            macros,
            values,
            chapter_plans,
            outputs,
            faults,
        })
    }
}

impl Plan {
    pub fn book(&self) -> &Arc<Book> {
        &self.manuscript.book
    }

    /// The files to copy.
    pub fn assets(&self) -> &[Asset] {
        &self.outputs.assets
    }

    pub(super) fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut diagnostics = self.theme.diagnostics.clone();
        diagnostics.extend(self.manuscript.diagnostics());
        let remarks = self.chapter_plans.iter().flat_map(|it| it.remarks());
        let others = self.faults.iter().chain(remarks);
        diagnostics.extend(others.chain(&self.outputs.diagnostics).cloned());
        diagnostics
    }
}

/// A file that a chapter includes or a block reads may hold solutions. While those are hidden, only
/// a link publishes it.
fn withheld_sources(manuscript: &Manuscript, plans: &List<ChapterPlan>) -> BTreeSet<SourcePath> {
    if manuscript.book.settings.variant.solutions != Solutions::Hide {
        return BTreeSet::new();
    }
    let included = manuscript.chapters.iter().flat_map(|it| &it.included);
    let read = plans.iter().flat_map(|it| it.files().map(|(path, _)| path));
    included.chain(read).cloned().collect()
}
