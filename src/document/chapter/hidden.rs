//! Finds what only a chapter's solutions hold, so that hiding them leaves no trace in the index, the
//! references, the footnotes or the copied files. Start at [`Chapter::hide_solutions`].
//!
//! The solutions stay in the tree, since later text may need their names, macros and numbers.

use std::collections::BTreeSet;

use super::Chapter;
use crate::document::{Node, Shape, Slot, Title};
use crate::exhibit::Listing;

/// An entry in one of a chapter's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Item {
    Cell(usize),
    Footnote(usize),
    IndexMark(usize),
    Label(usize),
    Link(usize),
    Reference(usize),
}

impl Chapter {
    pub(super) fn hide_solutions(&mut self) {
        let shown = self.items(false);
        self.hidden = &self.items(true) - &shown;
        for item in &self.hidden {
            match *item {
                // No name in a claim may lead to code that is not on the page.
                Item::Cell(cell) => self.cells[cell].options.listing = Listing::Hide,
                // A reference from elsewhere would quote the title.
                Item::Label(label) => self.labels[label].title = Title::default(),
                _ => {}
            }
        }
    }

    fn items(&self, enters_solutions: bool) -> BTreeSet<Item> {
        let unmentioned = self.footnotes.iter().filter(|it| it.mentions == 0);
        let mut waiting: Vec<_> = unmentioned.flat_map(|it| &it.nodes).collect();
        waiting.extend(&self.nodes);
        let mut items = BTreeSet::new();
        while let Some(node) = waiting.pop() {
            if !enters_solutions && self.is_solution(node) {
                continue;
            }
            if let Node::FootnoteMark(footnote, _) = *node
                && items.insert(Item::Footnote(footnote))
            {
                waiting.extend(&self.footnotes[footnote].nodes);
            }
            gather(node, &mut items, &mut waiting);
        }
        items
    }

    fn is_solution(&self, node: &Node) -> bool {
        let shape = node.as_element().map(|element| &element.shape);
        matches!(shape, Some(Shape::Environment(it)) if self.kinds[it.kind].is_solution())
    }
}

/// Adds a node's own items to `items`, and the nodes inside it to `inner`.
fn gather<'a>(node: &'a Node, items: &mut BTreeSet<Item>, inner: &mut Vec<&'a Node>) {
    match node {
        Node::HtmlAddress(link) => items.extend([Item::Link(*link)]),
        Node::IndexMark(mark) => items.extend([Item::IndexMark(*mark)]),
        Node::Formula(formula) => {
            let labels = formula.label.into_iter().chain(formula.group_label);
            items.extend(labels.map(Item::Label));
            items.extend(formula.slots.iter().map(|(_, slot)| match *slot {
                Slot::Value(cell) => Item::Cell(cell),
                Slot::Label(label) => Item::Label(label),
                Slot::Reference(reference) => Item::Reference(reference),
                Slot::Link(link) => Item::Link(link),
            }));
        }
        Node::Reference(group) => {
            for item in &group.items {
                items.insert(Item::Reference(item.reference));
                inner.extend(item.before.iter().chain(&item.after));
            }
        }
        Node::Block(block) => {
            items.insert(Item::Cell(block.cell));
            items.extend(block.label.map(Item::Label));
            inner.extend(&block.caption);
        }
        Node::Element(element) => {
            inner.extend(&element.children);
            match &element.shape {
                Shape::Heading { label, .. } => items.extend([Item::Label(*label)]),
                Shape::Environment(environment) => {
                    items.extend(environment.label.map(Item::Label));
                    inner.extend(&environment.title);
                }
                Shape::Figure { label, caption } => {
                    items.insert(Item::Label(*label));
                    inner.extend(caption);
                }
                Shape::Link { link, .. }
                | Shape::WikiLink { link, .. }
                | Shape::Image { link, .. } => items.extend([Item::Link(*link)]),
                _ => {}
            }
        }
        _ => {}
    }
}
