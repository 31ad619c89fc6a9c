//! Links the names in a chapter's claims to the statements that define them. Start at
//! [`Definitions::of`].

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::notations::{Appearance, each_notation, each_part};
use super::{Address, REFERENCE_SCHEME};
use crate::document::{CellKind, Chapter, Page};
use crate::exhibit::{CellState, CodeHash, Definition, Notation};
use crate::render::tex::DefinitionLinks;

#[derive(Default)]
pub(super) struct Definitions {
    /// For the names that a cell shows, by the cell.
    links: FxHashMap<usize, DefinitionLinks>,
    /// By the cell, and then by where the statement starts.
    targets: FxHashMap<usize, BTreeMap<usize, Target>>,
    /// These are numbered after the chapter's own references and links.
    pub addresses: Vec<Address>,
}

/// A statement that some name leads to.
pub(super) struct Target {
    /// Bytes of the block's listing.
    pub range: Range<usize>,
    pub id: String,
    href: String,
}

impl Definitions {
    pub fn of(page: &Page, chapter: &Chapter, states: &[CellState]) -> Self {
        let mut definitions = Self::default();
        // The latest block with each code, among those whose code is on the page.
        let mut listed = FxHashMap::default();
        for (index, (cell, state)) in chapter.cells.iter().zip(states).enumerate() {
            if cell.kind != CellKind::Block {
                continue;
            }
            if cell.drawing(state).has_listing() {
                listed.insert(CodeHash::of(cell.code.text()), index);
            }
            let mut links = DefinitionLinks::new();
            each_definition(state, |definition| {
                if let Some(&block) = listed.get(&definition.block) {
                    let href = || definitions.href(page, chapter, block, &definition.statement);
                    links.entry(definition.clone()).or_insert_with(href);
                }
            });
            definitions.links.insert(index, links);
        }
        definitions
    }

    pub fn links(&self, cell: usize) -> DefinitionLinks {
        self.links.get(&cell).cloned().unwrap_or_default()
    }

    /// The statements of a block that names lead to, in order.
    pub fn targets(&self, cell: usize) -> impl Iterator<Item = &Target> {
        self.targets
            .get(&cell)
            .into_iter()
            .flat_map(BTreeMap::values)
    }

    fn href(
        &mut self,
        page: &Page,
        chapter: &Chapter,
        block: usize,
        statement: &Range<usize>,
    ) -> String {
        let new_target = || {
            let offset = chapter.cells[block].listed_range().start;
            // No heading's id has a colon, so none can be the same as this.
            let id = format!("definition:{}", self.addresses.len() + 1);
            let index = chapter.references.len() + chapter.links.len() + self.addresses.len();
            self.addresses.push(Address::of_id(&page.path, id.clone()));
            Target {
                range: statement.start - offset..statement.end - offset,
                id,
                href: format!("{REFERENCE_SCHEME}{index}"),
            }
        };
        let targets = self.targets.entry(block).or_default();
        targets
            .entry(statement.start)
            .or_insert_with(new_target)
            .href
            .clone()
    }
}

fn each_definition(state: &CellState, mut visit: impl FnMut(&Definition)) {
    each_notation(state, &mut |notation, appearance| {
        if let Appearance::Formula(_) = appearance {
            each_part(notation, |part| {
                if let Notation::Defined(definition, _) = part {
                    visit(definition);
                }
            });
        }
    });
}
