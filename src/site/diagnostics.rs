//! All that is wrong with a site. Start at [`SiteSnapshot::plan_and_cell_diagnostics`].

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::SiteSnapshot;
use crate::diagnostic::{Diagnostic, Severity};
use crate::document::Page;

impl SiteSnapshot {
    /// What is wrong with the plan and the cells.
    pub fn plan_and_cell_diagnostics(&self) -> Vec<Diagnostic> {
        let cells = self.states.iter().flat_map(|it| &it.diagnostics).cloned();
        self.softened(self.plan.diagnostics().into_iter().chain(cells))
    }

    /// The bad TeX in every chapter. This prints those that have not been.
    pub fn tex_diagnostics(&self) -> Vec<Diagnostic> {
        let pages = (0..self.states.len()).into_par_iter();
        let faults = pages
            .flat_map_iter(|index| self.faults_in_print(index))
            .cloned();
        self.softened(Vec::from_par_iter(faults))
    }

    /// The same as [`Self::tex_diagnostics`] for some of the pages, but nothing is printed.
    pub fn check_tex(&self, is_wanted: impl Fn(&Page) -> bool) -> Vec<Diagnostic> {
        let pages = self.plan.book().pages().enumerate();
        let wanted = Vec::from_iter(pages.filter(|(_, page)| is_wanted(page)));
        let check = |(index, _)| self.with_resolved(index, |_, it| it.diagnostics());
        self.softened(Vec::from_par_iter(
            wanted.into_par_iter().flat_map_iter(check),
        ))
    }

    fn softened(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Vec<Diagnostic> {
        let diagnostics = diagnostics.into_iter();
        diagnostics
            .map(|it| self.plan.manuscript.softened(it))
            .collect()
    }
}

pub(crate) fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|it| it.severity == Severity::Error)
}

/// Puts diagnostics in order of file and place, each once however many pages met it.
pub(crate) fn sorted_without_repeats(
    lists: impl IntoIterator<Item = Vec<Diagnostic>>,
) -> Vec<Diagnostic> {
    let mut diagnostics: Vec<_> = lists.into_iter().flatten().collect();
    let mut seen = FxHashSet::default();
    diagnostics.retain(|diagnostic| seen.insert(diagnostic.report(false)));
    diagnostics.sort_by_key(|diagnostic| {
        let place = diagnostic.place.as_ref();
        place.map(|span| (span.source.path.clone(), span.range.start))
    });
    diagnostics
}
