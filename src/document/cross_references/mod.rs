//! Follows every link and reference of a book. Start at [`follow`].
//!
//! The [`Linker`] sees each chapter only through its [`Interface`].

mod by_name;
mod citations;
mod links;
mod references;
mod tags;

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use links::{Anchor, LinkTarget};
pub(crate) use references::ReferenceTarget;

use super::bibliography::Bibliography;
use super::book::ItemPlace;
use super::contents::{MOST_SUGGESTIONS, SourceIndex};
use super::{BackMatter, CitationStyle, Edition, Interface, ListedWork, Title};
use crate::diagnostic::{Diagnostic, Fault};
use crate::memo::fingerprint;
use crate::source::Source;
use references::LabelIndex;

/// Where all the links and references of a book lead.
struct BookLinks {
    /// Edition after edition.
    pages: Vec<PageLinks>,
    /// Each with the index of its edition.
    back_matter: Vec<(usize, BackMatter)>,
    diagnostics: Vec<Diagnostic<ItemPlace>>,
}

#[derive(Hash)]
struct PageLinks {
    destinations: Vec<LinkTarget>,
    targets: Vec<Option<ReferenceTarget>>,
    works: Vec<Option<Arc<ListedWork>>>,
}

/// What the linker knows of a page.
struct PageInterface<'a> {
    /// The index of its chapter's file, for an [`ItemPlace`].
    file: usize,
    edition: usize,
    path: &'a Arc<str>,
    number: Option<&'a str>,
    title: &'a Title,
    is_untranslated: bool,
    chapter: &'a Interface,
}

/// An index of all that can be linked or referred to.
struct Linker<'a> {
    sources: &'a SourceIndex<'a>,
    /// Each edition's folder in the site.
    folders: &'a [&'a str],
    /// By their paths in the site.
    pages: FxHashMap<&'a str, &'a PageInterface<'a>>,
    /// One for each edition.
    labels: Vec<LabelIndex<'a>>,
    files_by_name: OnceCell<by_name::FilesByName<'a>>,
    bibliography: &'a Bibliography,
    style: CitationStyle,
    suggestions: Cell<usize>,
}

/// Fills in each page's destinations, targets, works and fingerprint, and adds the back matter.
pub(super) fn follow(
    editions: &mut [Edition],
    sources: &SourceIndex,
    macros: Option<&Source>,
    bibliography: &Bibliography,
    style: CitationStyle,
) -> Vec<Diagnostic<ItemPlace>> {
    let folders: Vec<_> = editions.iter().map(|it| it.folder.as_str()).collect();
    let book = BookLinks::new(
        &interfaces(editions),
        &folders,
        sources,
        bibliography,
        style,
    );
    let macros = fingerprint(macros.map(|source| &source.text));
    let mut page_links = book.pages.into_iter();
    for edition in &mut *editions {
        for (page, links) in edition.pages.iter_mut().zip(&mut page_links) {
            let place = (&page.path, &page.title, &page.number, &edition.language);
            page.fingerprint = fingerprint((macros, place, &links));
            page.destinations = links.destinations;
            page.targets = links.targets;
            page.works = links.works;
        }
    }
    for (edition, back_matter) in book.back_matter {
        let edition = &mut editions[edition];
        let fingerprint = fingerprint((&back_matter, macros, &edition.folder, &edition.language));
        Arc::new(back_matter).close(edition, fingerprint);
    }
    book.diagnostics
}

fn interfaces(editions: &[Edition]) -> Vec<PageInterface<'_>> {
    let mut pages = Vec::new();
    for (edition, page) in (editions.iter().enumerate())
        .flat_map(|(index, edition)| edition.pages.iter().map(move |page| (index, page)))
    {
        pages.push(PageInterface {
            file: page.file.unwrap_or_default(),
            edition,
            path: &page.path,
            number: page.number.as_deref(),
            title: &page.title,
            is_untranslated: page.is_untranslated,
            chapter: &page.chapter,
        });
    }
    pages
}

impl BookLinks {
    fn new(
        pages: &[PageInterface],
        folders: &[&str],
        sources: &SourceIndex,
        bibliography: &Bibliography,
        style: CitationStyle,
    ) -> Self {
        let mut diagnostics = Vec::new();
        let labels = (0..folders.len()).map(|edition| {
            let pages = pages.iter().filter(|page| page.edition == edition);
            LabelIndex::of(pages)
        });
        let linker = Linker {
            sources,
            folders,
            pages: pages.iter().map(|page| (&**page.path, page)).collect(),
            labels: labels.collect(),
            files_by_name: OnceCell::new(),
            bibliography,
            style,
            suggestions: Cell::new(0),
        };
        let link = |page| PageLinks {
            destinations: linker.destinations(page, &mut diagnostics),
            targets: linker.targets(page, &mut diagnostics),
            works: Vec::new(),
        };
        let mut links: Vec<_> = pages.iter().map(link).collect();
        let mut back_matter = Vec::new();
        for (edition, folder) in folders.iter().enumerate() {
            let start = |edition| pages.partition_point(|page| page.edition < edition);
            let range = start(edition)..start(edition + 1);
            let matter = linker.back_matter(folder, &pages[range.clone()], &mut links[range]);
            back_matter.extend(matter.into_iter().map(|it| (edition, it)));
        }
        Self {
            pages: links,
            back_matter,
            diagnostics,
        }
    }
}

impl Linker<'_> {
    /// Adds the nearest candidate as a hint, until the book has had its share of suggestions.
    fn suggest<'b>(
        &self,
        fault: Fault,
        typed: &str,
        candidates: impl Iterator<Item = &'b str>,
    ) -> Fault {
        self.suggestions.update(|count| count + 1);
        if self.suggestions.get() > MOST_SUGGESTIONS {
            return fault;
        }
        fault.suggest(typed, candidates)
    }
}
