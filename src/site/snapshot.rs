//! A site with the results known at one moment, printed on request. Start at [`SiteSnapshot::render`].

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::outputs::{Output, is_live};
use super::{Plan, SiteBuilder};
use crate::cells::CellStates;
use crate::diagnostic::Diagnostic;
use crate::document::Chapter;
use crate::memo::{Fingerprint, List, RecordingFiles, fingerprint};
use crate::printers::live::LiveSources;
use crate::printers::pages::Pages;
use crate::printers::{PrintedChapter, print_chapter};
use crate::resolve::{BookContext, BookResults, ResolvedChapter, resolve};
use crate::run::Lifetime;
use crate::source::{NoFiles, SourcePath};

pub(crate) struct SiteSnapshot {
    pub plan: Arc<Plan>,
    book_results: Arc<BookResults>,
    /// One for each edition.
    pub(super) editions: Arc<[Pages]>,
    /// One for each of the book's pages, like `printed`.
    pub(super) states: List<CellStates>,
    printed: List<LazyChapter>,
    keeps_printed: bool,
}

/// A chapter that is printed when it is first needed. Snapshots share it while it stays the same.
pub(super) struct LazyChapter {
    fingerprint: Fingerprint,
    /// Filled only if the snapshot keeps what it prints.
    printed: OnceLock<Arc<PrintedChapter>>,
    diagnostics: OnceLock<Vec<Diagnostic>>,
}

/// What a file of the site holds.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum OutputContent {
    /// HTML that mexbook drew.
    Page(String),
    Bytes(Cow<'static, [u8]>),
    /// A copy of this file, which may be too large to hold.
    Copy(SourcePath),
}

/// What a file of the site is made from. With an equal fingerprint it has equal contents.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    /// At most one chapter.
    Part(Fingerprint),
    /// Every chapter of an edition, so that it takes long to draw.
    Whole(Fingerprint),
    Copy,
}

impl SiteBuilder {
    /// The site with the results so far, for the plan that was last executed.
    pub fn snapshot(&mut self, plan: &Arc<Plan>) -> SiteSnapshot {
        let (book, theme, states) = (plan.book(), &plan.theme, self.runner.states());
        let results = Arc::new(BookResults::new(book, |index| &states[index]));
        let context = (book.fingerprint, theme.fingerprint(), results.fingerprint);
        let editions = self.editions.get(context, || {
            let pages = |index| Pages::new(theme, book, index, &plan.macros, &results);
            (0..book.editions.len()).map(pages).collect()
        });
        self.editions.end_round();

        let key = |index: usize| {
            let (page, chapter) = (book.page(index), &plan.manuscript.chapters[index]);
            let values = (states[index].fingerprint, results.fingerprint_for(page));
            let live = is_live(book, page).then_some(&plan.values);
            fingerprint((
                page.fingerprint,
                chapter.fingerprint,
                values,
                theme.fingerprint(),
                live,
            ))
        };
        let unprinted = |index, _: &RecordingFiles| LazyChapter {
            fingerprint: key(index),
            printed: OnceLock::new(),
            diagnostics: OnceLock::new(),
        };
        // A changed chapter has a new plan, and so new states.
        let printed = (self.printed).map(context, &states, &NoFiles, key, unprinted);
        SiteSnapshot {
            plan: Arc::clone(plan),
            book_results: results,
            editions,
            states,
            printed,
            // A book's own print template needs every chapter at once.
            keeps_printed: self.lifetime == Lifetime::Session || theme.has_own_templates(),
        }
    }
}

impl SiteSnapshot {
    pub fn has(&self, path: &str) -> bool {
        self.plan.outputs.by_path.contains_key(path)
    }

    /// The file at a path in the site, if there is one. Only a faulty template can fail.
    pub fn render(&self, path: &str) -> Option<Result<OutputContent, Diagnostic>> {
        Some(self.content(self.plan.outputs.by_path.get(path)?))
    }

    /// Every file of the site in order of path, with what it is made from.
    pub fn files(&self) -> Vec<(&str, Origin)> {
        let surroundings = |edition: usize| self.editions[edition].fingerprint();
        let pages = |edition| self.plan.book().pages_of(edition);
        let printed = |index: usize| self.printed[index].fingerprint;
        let origin = |output: &Output| match *output {
            Output::Chapter(index) | Output::LiveScript(index) => {
                let edition = self.plan.book().page(index).edition;
                Origin::Part(fingerprint((surroundings(edition), printed(index))))
            }
            Output::Generated { edition, file } if file.holds_every_chapter() => {
                let chapters = Vec::from_iter(pages(edition).map(printed));
                Origin::Whole(fingerprint((surroundings(edition), chapters)))
            }
            Output::Generated { edition, .. } => Origin::Part(surroundings(edition)),
            Output::Theme(_) => Origin::Part(self.plan.theme.fingerprint()),
            Output::Asset(_) => Origin::Copy,
        };
        let outputs = self.plan.outputs.by_path.iter();
        outputs.map(|(path, it)| (&**path, origin(it))).collect()
    }

    /// Each page with its chapter, and the plan and the states of its cells.
    #[cfg(feature = "serve")]
    pub fn cells(&self) -> impl Iterator<Item = PageCells<'_>> {
        let pages = self.plan.manuscript.pages().enumerate();
        pages.map(|(index, (page, chapter))| PageCells {
            page,
            chapter,
            plan: &self.plan.chapter_plans[index],
            states: &self.states[index],
        })
    }

    /// The bad TeX in the page with an index. It is printed, unless it has been.
    pub(super) fn faults_in_print(&self, index: usize) -> &[Diagnostic] {
        let found = &self.printed[index].diagnostics;
        if found.get().is_none() {
            self.chapter(index);
        }
        found.get().map_or(&[], Vec::as_slice)
    }

    /// The printed chapter of the page with an index.
    pub(super) fn chapter(&self, index: usize) -> Arc<PrintedChapter> {
        let lazy = &self.printed[index];
        let print = |chapter: &Chapter, resolved: &ResolvedChapter| {
            let (plan, book) = (&*self.plan, self.plan.book());
            let page = book.page(index);
            let live = is_live(book, page).then(|| LiveSources {
                page,
                chapter,
                plan: &plan.chapter_plans[index],
                values: &plan.values,
                macros: book.macros.as_ref().map_or("", |source| &source.text),
            });
            let printed = print_chapter(resolved, live);
            // Printing has found them all, so asking now lays out nothing again.
            lazy.diagnostics.get_or_init(|| resolved.diagnostics());
            Arc::new(printed)
        };
        match self.keeps_printed {
            true => Arc::clone(
                lazy.printed
                    .get_or_init(|| self.with_resolved(index, print)),
            ),
            false => self.with_resolved(index, print),
        }
    }

    /// Resolves the chapter of the page with an index, and lends both trees to `read`.
    pub fn with_resolved<T>(
        &self,
        index: usize,
        read: impl FnOnce(&Chapter, &ResolvedChapter) -> T,
    ) -> T {
        let (plan, book) = (&*self.plan, self.plan.book());
        let page = book.page(index);
        let context = BookContext {
            macros: &plan.macros,
            messages: &plan.theme.messages(&book.editions[page.edition].language),
            results: &self.book_results,
            live: book.settings.is_live.then_some(&plan.values),
        };
        let (chapter, states) = (plan.manuscript.chapters[index].tree(), &self.states[index]);
        read(&chapter, &resolve(page, &chapter, &states.cells, context))
    }
}

/// A page as an editor asks about it.
#[cfg(feature = "serve")]
#[derive(Clone, Copy)]
pub(crate) struct PageCells<'a> {
    pub page: &'a crate::document::Page,
    pub chapter: &'a crate::document::ChapterFile,
    pub plan: &'a crate::cells::ChapterPlan,
    pub states: &'a CellStates,
}
