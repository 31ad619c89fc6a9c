//! A site with the results known at one moment, printed on request. Start at [`SiteSnapshot::render`].

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::outputs::{Output, is_live};
use super::{Plan, SiteBuilder};
use crate::cells::CellStates;
use crate::diagnostic::Diagnostic;
use crate::document::Chapter;
use crate::memo::{Fingerprint, List, RecordingFiles, fingerprint};
use crate::printers::live::LiveSources;
use crate::printers::pages::{Generated, Pages};
use crate::printers::{LongText, PrintedChapter, print_chapter};
use crate::resolve::{BookContext, BookResults, ResolvedChapter, resolve};
use crate::source::{NoFiles, SourcePath};

pub(crate) struct SiteSnapshot {
    pub plan: Arc<Plan>,
    book_results: Arc<BookResults>,
    /// One for each edition.
    editions: Arc<[Pages]>,
    /// One for each of the book's pages, like `printed`.
    pub(super) states: List<CellStates>,
    printed: List<LazyChapter>,
}

/// A chapter that is printed when it is first needed. Snapshots share it while it stays the same.
pub(super) struct LazyChapter {
    fingerprint: Fingerprint,
    printed: OnceLock<PrintedChapter>,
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

/// A file on its way to disk.
pub(crate) enum Drawn<'a> {
    AtOnce(OutputContent),
    InPieces(LongText<'a>),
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
        };
        // A changed chapter has a new plan, and so new states.
        let printed = (self.printed).map(context, &states, &NoFiles, key, unprinted);
        SiteSnapshot {
            plan: Arc::clone(plan),
            book_results: results,
            editions,
            states,
            printed,
        }
    }
}

impl SiteSnapshot {
    pub fn has(&self, path: &str) -> bool {
        self.plan.outputs.by_path.contains_key(path)
    }

    /// The file at a path in the site, if there is one. Only a faulty template can fail.
    pub fn render(&self, path: &str) -> Option<Result<OutputContent, Diagnostic>> {
        let whole = |drawn| match drawn {
            Drawn::AtOnce(content) => content,
            Drawn::InPieces(text) if path.ends_with(".html") => {
                OutputContent::Page(text.pieces().collect())
            }
            Drawn::InPieces(text) => {
                OutputContent::Bytes(String::from_iter(text.pieces()).into_bytes().into())
            }
        };
        self.has(path).then(|| self.draw(path).map(whole))
    }

    /// Every file of the site in order of path, with what it is made from.
    pub fn files(&self) -> Vec<(&str, Origin)> {
        let surroundings = |edition: usize| self.editions[edition].fingerprint();
        let pages = |edition| self.plan.book().pages_of(edition);
        let printed = |index: usize| self.printed[index].fingerprint;
        let origin = |output: &Output| match *output {
            Output::Chapter { edition, index } | Output::LiveScript { edition, index } => {
                let chapter = printed(pages(edition).start + index);
                Origin::Part(fingerprint((surroundings(edition), chapter)))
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

    /// The file at a path that [`Self::files`] gives.
    pub fn draw(&self, path: &str) -> Result<Drawn<'_>, Diagnostic> {
        let chapter =
            |edition, index| self.chapter(self.plan.book().pages_of(edition).start + index);
        Ok(Drawn::AtOnce(match self.plan.outputs.by_path[path] {
            Output::Chapter { edition, index } => {
                OutputContent::Page(self.editions[edition].chapter(index, chapter(edition, index))?)
            }
            Output::LiveScript { edition, index } => {
                let script = chapter(edition, index).live.as_ref();
                let bytes = script.map(|it| it.text.clone().into_bytes());
                OutputContent::Bytes(bytes.unwrap_or_default().into())
            }
            Output::Generated { edition, file } => return self.generated(edition, file),
            Output::Theme(ref bytes) => OutputContent::Bytes(bytes.clone()),
            Output::Asset(ref source) => OutputContent::Copy(source.clone()),
        }))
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

    fn generated(&self, edition: usize, file: Generated) -> Result<Drawn<'_>, Diagnostic> {
        let pages = &self.editions[edition];
        let chapters = || self.chapters(self.plan.book().pages_of(edition));
        let page = match file {
            Generated::Front => pages.front(),
            Generated::Contents => pages.contents(),
            Generated::NotFound => pages.not_found(),
            Generated::Print => return pages.print(chapters()).map(Drawn::InPieces),
            Generated::Search => return Ok(Drawn::InPieces(pages.search(chapters()))),
        };
        Ok(Drawn::AtOnce(OutputContent::Page(page?)))
    }

    pub(super) fn chapters(&self, indexes: Range<usize>) -> Vec<&PrintedChapter> {
        indexes.into_par_iter().map(|it| self.chapter(it)).collect()
    }

    fn chapter(&self, index: usize) -> &PrintedChapter {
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
            print_chapter(resolved, live)
        };
        (self.printed[index].printed).get_or_init(|| self.with_resolved(index, print))
    }

    /// Resolves the chapter of the page with an index, and lends both trees to `read`.
    pub fn with_resolved<T>(
        &self,
        index: usize,
        read: impl FnOnce(&Chapter, &ResolvedChapter) -> T,
    ) -> T {
        let (plan, book) = (&*self.plan, self.plan.book());
        let context = BookContext {
            macros: &plan.macros,
            messages: &plan.theme.messages(&book.edition_of(index).language),
            results: &self.book_results,
            live: book.settings.is_live.then_some(&plan.values),
        };
        let (chapter, states) = (plan.manuscript.chapters[index].tree(), &self.states[index]);
        read(
            &chapter,
            &resolve(book.page(index), &chapter, &states.cells, context),
        )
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
