//! Follows every link and reference of a book. Start at [`follow`].
//!
//! The [`Linker`] sees each chapter only through its [`Interface`](super::Interface).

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
use super::{CitationStyle, Edition, ListedWork, Page};
use crate::diagnostic::{Diagnostic, Fault};
use crate::memo::fingerprint;
use crate::source::Source;
use references::LabelIndex;

/// Where the links and references of one page lead.
#[derive(Hash)]
struct PageLinks {
    destinations: Vec<LinkTarget>,
    targets: Vec<Option<ReferenceTarget>>,
    works: Vec<Option<Arc<ListedWork>>>,
}

/// An index of all that can be linked or referred to.
struct Linker<'a> {
    sources: &'a SourceIndex<'a>,
    editions: &'a [Edition],
    /// By their paths in the site.
    pages: FxHashMap<&'a str, &'a Page>,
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
    let pages = editions.iter().flat_map(|edition| &edition.pages);
    let linker = Linker {
        sources,
        editions,
        pages: pages.map(|page| (&*page.path, page)).collect(),
        labels: editions.iter().map(LabelIndex::of).collect(),
        files_by_name: OnceCell::new(),
        bibliography,
        style,
        suggestions: Cell::new(0),
    };
    let (mut linked, mut diagnostics) = (Vec::new(), Vec::new());
    for edition in linker.editions {
        let link = |page| PageLinks {
            destinations: linker.destinations(page, &mut diagnostics),
            targets: linker.targets(page, &mut diagnostics),
            works: Vec::new(),
        };
        let mut links: Vec<_> = edition.pages.iter().map(link).collect();
        let back_matter = linker.back_matter(edition, &mut links);
        linked.push((links, back_matter));
    }

    let macros = fingerprint(macros.map(|source| &source.text));
    for (index, (links, back_matter)) in linked.into_iter().enumerate() {
        let edition = &mut editions[index];
        for (page, links) in edition.pages.iter_mut().zip(links) {
            let place = (&page.path, &page.title, &page.number, &edition.language);
            page.fingerprint = fingerprint((macros, place, &links));
            page.destinations = links.destinations;
            page.targets = links.targets;
            page.works = links.works;
        }
        for matter in back_matter {
            let fingerprint = fingerprint((&matter, macros, &edition.folder, &edition.language));
            matter.add_to(edition, index, fingerprint);
        }
    }
    diagnostics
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
