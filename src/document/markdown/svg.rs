//! Formulas and values inside inline SVG. Start at [`MarkdownReader::for_picture`].
//!
//! A browser ends a picture at the first tag of HTML in it, and a typeset formula is made of those.

use std::ops::Range;

use super::raw_html::html_name;
use super::reader::MarkdownReader;
use crate::document::{Node, Shape};

/// Where the raw HTML read so far enters and leaves SVG.
#[derive(Default)]
pub(super) struct Pictures {
    /// For each open `<svg>` true, and for each `<foreignObject>`, which holds HTML again, false.
    open: Vec<bool>,
    /// Each offset at which that changes, with whether SVG follows.
    changes: Vec<(usize, bool)>,
}

impl Pictures {
    /// Notes a tag that ends at an offset.
    pub fn pass_tag(&mut self, tag: &str, end: usize) {
        let name = html_name(tag.trim_start_matches(['<', '/']));
        let is_svg = name.eq_ignore_ascii_case("svg");
        if !is_svg && !name.eq_ignore_ascii_case("foreignObject") || tag.ends_with("/>") {
            return;
        }
        if tag.starts_with("</") {
            self.open.pop();
        } else {
            self.open.push(is_svg);
        }
        self.changes.push((end, self.open.last() == Some(&true)));
    }

    /// A browser also leaves a picture where a new paragraph starts.
    pub fn leave(&mut self, offset: usize) {
        if self.open.last() == Some(&true) {
            self.open.clear();
            self.changes.push((offset, false));
        }
    }

    fn holds(&self, offset: usize) -> bool {
        let count = self.changes.partition_point(|(start, _)| *start <= offset);
        self.changes[..count].last().is_some_and(|(_, is)| *is)
    }
}

impl MarkdownReader<'_, '_> {
    /// Has a formula or a value set as plain text, if it lies in a picture.
    pub fn for_picture(&self, node: Node, range: Range<usize>) -> Node {
        if !self.pictures.holds(range.start) {
            return node;
        }
        Node::element(Shape::PlainText, vec![node], self.text.span(range))
    }
}
