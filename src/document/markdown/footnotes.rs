//! Numbers footnotes in the order of their first mention. Start at [`Footnotes::mention`].

use rustc_hash::FxHashMap;

use super::verbatim::normalised_name;
use crate::diagnostic::Diagnostic;
use crate::document::{Footnote, Node};
use crate::source::Span;

#[derive(Default)]
pub(super) struct Footnotes {
    mentioned: Vec<Footnote>,
    /// Indexes into `mentioned`, by normalised name.
    indexes: FxHashMap<String, usize>,
    definitions: Vec<(String, Vec<Node>, Span)>,
}

impl Footnotes {
    pub fn mention(&mut self, name: &str) -> Node {
        let index = *self
            .indexes
            .entry(normalised_name(name))
            .or_insert_with(|| {
                self.mentioned.push(Footnote::default());
                self.mentioned.len() - 1
            });
        let earlier = self.mentioned[index].mentions;
        self.mentioned[index].mentions += 1;
        Node::FootnoteMark(index, earlier)
    }

    /// Adds a footnote that is written where it is mentioned.
    pub fn inline(&mut self, nodes: Vec<Node>) -> Node {
        self.mentioned.push(Footnote { nodes, mentions: 1 });
        Node::FootnoteMark(self.mentioned.len() - 1, 0)
    }

    pub fn define(&mut self, name: &str, nodes: Vec<Node>, place: Span) {
        self.definitions.push((name.to_owned(), nodes, place));
    }

    /// The footnotes in order. Those that are never mentioned come last, so that no text is lost.
    pub fn finish(mut self, diagnostics: &mut Vec<Diagnostic>) -> Vec<Footnote> {
        for (name, nodes, place) in self.definitions {
            if let Some(index) = self.indexes.remove(&normalised_name(&name)) {
                self.mentioned[index].nodes = nodes;
                continue;
            }
            let warning = Diagnostic::warning(format!("no `[^{name}]` leads to this footnote"))
                .hint("mention it in the text, under a name that no other footnote has");
            diagnostics.push(warning.at(place));
            self.mentioned.push(Footnote { nodes, mentions: 0 });
        }
        self.mentioned
    }
}
