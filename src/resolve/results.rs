//! The results of a whole book, for the values in its titles. Start at [`BookResults`].

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::cells::CellStates;
use crate::document::{Book, Page, PlaceName};
use crate::exhibit::{CellState, Notation, Reservation};
use crate::memo::{Fingerprint, fingerprint};

/// The states of the cells of each page that has a value in a title, by its path in the site.
#[derive(Default)]
pub(crate) struct BookResults {
    states: FxHashMap<Arc<str>, Arc<CellStates>>,
    /// Covers the value in every title.
    pub fingerprint: Fingerprint,
}

impl BookResults {
    /// `states` gives those of the page with an index in [`Book::pages`].
    pub fn new<'a>(book: &Book, states: impl Fn(usize) -> &'a Arc<CellStates>) -> Self {
        let (mut results, mut values) = (Self::default(), Vec::new());
        for &index in &book.pages_with_values {
            let (page, states) = (book.page(index), states(index));
            let cells = page.chapter.cells_in_titles();
            values.extend(cells.map(|cell| format!("{:?}", inline_value(&states.cells, cell))));
            (results.states).insert(Arc::clone(&page.path), Arc::clone(states));
        }
        results.fingerprint = fingerprint(values);
        results
    }

    pub fn of_page(&self, path: &str) -> &[CellState] {
        self.states.get(path).map_or(&[], |states| &states.cells)
    }

    /// Covers the values in the titles that a page quotes, and no others.
    pub fn fingerprint_for(&self, page: &Page) -> Fingerprint {
        let mut values = Vec::new();
        let targets = page
            .targets
            .iter()
            .flatten()
            .map(|it| (&it.path, &it.title));
        let uses = page.back_matter.iter().flat_map(|it| it.uses());
        let chapters = uses.filter_map(|each| match &each.place {
            PlaceName::Title(title) => Some((&each.path, title)),
            PlaceName::Section(_) | PlaceName::Chapter(_) => None,
        });
        for (path, title) in targets.chain(chapters) {
            for cell in title.cells() {
                let value = inline_value(self.of_page(path), cell);
                values.push(format!("{value:?}"));
            }
        }
        fingerprint(values)
    }
}

/// A cell's value if it has one, and any reservation about that.
pub(super) fn inline_value(
    states: &[CellState],
    cell: usize,
) -> Option<(&Notation, Option<Reservation>)> {
    states.get(cell)?.inline_value()
}
