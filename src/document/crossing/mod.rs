//! Follows every link and reference of a book. Start at [`follow`].

mod links;
mod references;

use std::cell::Cell;

use rustc_hash::FxHashMap;

pub(crate) use links::{Anchor, Destination};
pub(crate) use references::Target;

use super::contents::{MOST_SUGGESTIONS, Shelf};
use super::memo::fingerprint;
use super::{Edition, Page};
use crate::diagnostic::{Diagnostic, Fault};
use crate::source::Source;
use references::Index;

/// All that can be linked or referred to.
struct Site<'a> {
    shelf: &'a Shelf<'a>,
    editions: &'a [Edition],
    /// By their paths in the site, each with its edition.
    pages: FxHashMap<&'a str, (usize, &'a Page)>,
    /// One for each edition.
    labels: Vec<Index<'a>>,
    suggestions: Cell<usize>,
}

/// Fills in each page's destinations, targets and fingerprint.
pub(super) fn follow(
    editions: &mut [Edition],
    shelf: &Shelf,
    macros: Option<&Source>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let pages = || {
        let editions = editions.iter().enumerate();
        editions.flat_map(|(index, edition)| edition.pages.iter().map(move |page| (index, page)))
    };
    let site = Site {
        shelf,
        editions,
        pages: pages()
            .map(|(edition, page)| (&*page.path, (edition, page)))
            .collect(),
        labels: editions
            .iter()
            .map(|edition| Index::of(edition, diagnostics))
            .collect(),
        suggestions: Cell::new(0),
    };
    let mut followed = Vec::with_capacity(site.pages.len());
    for (edition, page) in pages() {
        let destinations = site.destinations(edition, page, diagnostics);
        followed.push((destinations, site.targets(edition, page, diagnostics)));
    }
    let macros = fingerprint(macros.map(|source| &source.text));
    let mut followed = followed.into_iter();
    for Edition {
        language, pages, ..
    } in editions
    {
        for (page, (destinations, targets)) in pages.iter_mut().zip(&mut followed) {
            let place = (&page.path, &page.title, &page.number, &*language);
            page.fingerprint =
                fingerprint((page.chapter.hash, macros, place, &destinations, &targets));
            page.destinations = destinations;
            page.targets = targets;
        }
    }
}

impl Site<'_> {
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
