//! Makes the node of a group of references or citations. Start at [`MarkdownReader::reference_group`].

use std::ops::Range;

use pulldown_cmark::Tag;
use unicode_normalization::UnicodeNormalization;

use super::reader::MarkdownReader;
use super::reference_syntax::{ScannedGroup, ScannedItem};
use crate::diagnostic::Diagnostic;
use crate::document::{
    Form, Node, Reference, ReferenceGroup, ReferenceItem, Spelling, TitlePart, Voice, tex_text,
};
use crate::source::{Excerpt, Span};

impl MarkdownReader<'_, '_> {
    pub fn reference_group(&mut self, group: &ScannedGroup, range: Range<usize>) -> Node {
        let written = self.unquoted(range.clone(), " ").text().to_owned();
        if group.items.is_empty() {
            let warning = Diagnostic::warning(format!("this `{written}` names nothing"))
                .hint(r"write the names between braces, as in `\cite[p. 12]{key}`");
            self.report(warning, range);
            return Node::Text(written);
        }
        let last = group.items.len() - 1;
        let items = group.items.iter().enumerate().map(|(index, item)| {
            // The first and the last name share the brackets or the command between them.
            let start = if index == 0 {
                range.start
            } else {
                item.name.start
            };
            let end = if index == last {
                range.end
            } else {
                item.name.end
            };
            self.reference_item(group, item, start..end)
        });
        Node::Reference(Box::new(ReferenceGroup {
            items: items.collect(),
            spelling: group.spelling,
            written,
        }))
    }

    fn reference_item(
        &mut self,
        group: &ScannedGroup,
        item: &ScannedItem,
        place: Range<usize>,
    ) -> ReferenceItem {
        let mut before = self.note(item.before.clone(), group.spelling);
        if !before.is_empty() {
            before.push(Node::Text(" ".into()));
        }
        let (name, place) = (&self.original()[item.name.clone()], self.text.span(place));
        let form = match item.voice {
            Voice::WithoutAuthors => Form::Bare,
            _ => group.form,
        };
        let reference = self.reference(name, form, group.spelling, place);
        let mut after = self.note(item.after.clone(), group.spelling);
        let gap = match group.spelling {
            Spelling::Cite => ", ",
            _ if self.original()[item.after.clone()].starts_with([' ', '\n']) => " ",
            _ => "",
        };
        if !after.is_empty() {
            after.insert(0, Node::Text(gap.into()));
        }
        ReferenceItem {
            reference,
            voice: item.voice,
            separator: item.separator,
            before,
            after,
        }
    }

    /// The words beside a name. They are TeX in a command, and Markdown in brackets.
    fn note(&mut self, range: Range<usize>, spelling: Spelling) -> Vec<Node> {
        if self.original()[range.clone()].trim().is_empty() {
            return Vec::new();
        }
        let words = self.unquoted(range.clone(), " ");
        if spelling != Spelling::Cite {
            return self.caption(&words);
        }
        let place = self.text.span(range);
        let node = |part| match part {
            TitlePart::Formula(formula, _) => {
                let mut tex = Excerpt::at(place.clone());
                tex.push(&formula, place.clone());
                self.formula(tex, false, None, Some(format!("${formula}$")))
            }
            other => Node::Text(other.source().to_owned()),
        };
        let parts = tex_text::parts(words.text().trim());
        parts.into_iter().map(node).collect()
    }

    pub fn reference(&mut self, name: &str, form: Form, spelling: Spelling, place: Span) -> usize {
        let reference = Reference {
            name: name.nfc().collect(),
            form,
            spelling,
            position: self.position(),
            place,
        };
        self.builder.chapter.references.push(reference);
        self.builder.chapter.references.len() - 1
    }

    /// How many labels come before this point, counting that of a heading which holds it. A
    /// footnote is shown outside every section, so it counts none.
    pub fn position(&self) -> usize {
        let is_in = |test: fn(&Tag) -> bool| self.open.iter().any(|open| test(&open.tag));
        if is_in(|tag| matches!(tag, Tag::FootnoteDefinition(_))) {
            return 0;
        }
        let is_in_heading = is_in(|tag| matches!(tag, Tag::Heading { .. }));
        self.builder.chapter.labels.len() + usize::from(is_in_heading)
    }
}
