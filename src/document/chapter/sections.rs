//! Numbers a chapter's sections. Start at [`Chapter::number_sections`].

use super::Chapter;
use crate::document::markdown::UNNUMBERED;
use crate::document::{LabelKind, Node, Number, Shape};

/// A heading outside quotations and lists.
struct OutlineHeading {
    level: u8,
    label: usize,
    is_numbered: bool,
}

impl Chapter {
    /// Numbers the headings of the outline by how they nest, so a skipped level leaves no 0.
    pub(super) fn number_sections(&mut self) {
        if self.declines_number() {
            return;
        }
        // The level and the count of each open section, outermost first.
        let mut open: Vec<(u8, usize)> = Vec::new();
        let mut unnumbered_level = None;
        for heading in outline(&self.nodes) {
            let label = &mut self.labels[heading.label];
            let is_under_unnumbered = unnumbered_level.is_some_and(|level| heading.level > level);
            if label.kind == LabelKind::Chapter || is_under_unnumbered {
                continue;
            }
            unnumbered_level = (!heading.is_numbered).then_some(heading.level);
            if !heading.is_numbered {
                continue;
            }
            let depth = open.partition_point(|(level, _)| *level < heading.level);
            let before = open.get(depth).map_or(0, |(_, count)| *count);
            open.truncate(depth);
            open.push((heading.level, before + 1));
            let counts: Vec<_> = open.iter().map(|(_, count)| count.to_string()).collect();
            label.number = Some(Number::Compound(counts.join(".")));
        }
    }

    /// Whether its opening heading says that it takes no number.
    pub(in crate::document) fn declines_number(&self) -> bool {
        outline(&self.nodes).next().is_some_and(|heading| {
            !heading.is_numbered && self.labels[heading.label].kind == LabelKind::Chapter
        })
    }
}

fn outline(nodes: &[Node]) -> impl Iterator<Item = OutlineHeading> {
    nodes
        .iter()
        .filter_map(|node| match &node.as_element()?.shape {
            Shape::Heading {
                level,
                label,
                classes,
                ..
            } => Some(OutlineHeading {
                level: *level,
                label: *label,
                is_numbered: !classes.iter().any(|class| class == UNNUMBERED),
            }),
            _ => None,
        })
}
