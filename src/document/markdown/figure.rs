//! Makes a figure of an image or a Markdown table that has a label.
//! Start at [`MarkdownReader::figure`].

use std::ops::Range;

use super::attributes::Attributes;
use super::fence::trim_start;
use super::reader::MarkdownReader;
use crate::document::{Node, Shape};

/// One of these opens the paragraph under a table that is its caption, as in Pandoc.
const CAPTION_STARTS: [&str; 2] = ["Table:", ": "];

impl MarkdownReader<'_, '_> {
    /// Takes a paragraph that is `![caption](image){#fig-name}`, or `Table: caption {#tbl-name}`
    /// under a table, and says whether it did.
    pub fn figure(&mut self, paragraph: &mut Vec<Node>, range: Range<usize>) -> bool {
        let mut starts = CAPTION_STARTS.into_iter();
        let start = starts.find(|start| self.shadow[range.clone()].starts_with(start));
        let is_table = start.is_some() && matches!(shape(self.nodes.last()), Some(Shape::Table(_)));
        let is_image = matches!(shape(paragraph.first()), Some(Shape::Image { .. }))
            && matches!(&paragraph[1..], [Node::Text(rest)] if rest.trim_start().starts_with('{'));
        if !(is_table || is_image)
            || Attributes::ending(self.shadow, range.clone())
                .is_none_or(|found| found.name.is_none())
        {
            if is_table && start == Some(": ") {
                let advice = "end it with a label such as `{#tbl-name}`";
                self.warn_of_foreign("a table's caption with no label", advice, range);
            }
            return false;
        }
        let Some(name) = self.take_attributes(paragraph, range.clone()).name else {
            return false;
        };
        let mut children = std::mem::take(paragraph);
        let mut caption = Vec::new();
        if is_table {
            trim_start(&mut children, start.unwrap_or_default());
            caption = std::mem::replace(&mut children, self.nodes.pop().into_iter().collect());
        } else if let Some(Node::Element(image)) = children.first_mut() {
            caption = std::mem::take(&mut image.children);
        }
        let label = self.block_label(name, &caption);
        let figure = Shape::Figure { label, caption };
        self.nodes
            .push(Node::element(figure, children, self.text.span(range)));
        true
    }
}

fn shape(node: Option<&Node>) -> Option<&Shape> {
    Some(&node?.as_element()?.shape)
}
