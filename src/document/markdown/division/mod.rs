//! Environments that stand between an opening and a closing line: `:::`, an `admonish` fence, or
//! `\begin{theorem}`. Pandoc calls such a stretch a division.
//!
//! Markdown knows none of them. So [`rewrite`] turns each of those lines into a heading that holds
//! only the title, and notes it as a [`Marker`]. The chapter is then parsed once, however deep
//! they nest, and [`MarkdownReader::division_marker`] opens and closes the nodes.

mod rewrite;
mod spellings;

use std::ops::Range;

use pulldown_cmark::Tag;
pub(super) use rewrite::rewrite;

use self::spellings::Closing;
use super::environment::Head;
use super::labels::slug;
use super::reader::{MarkdownReader, OpenElement};
use crate::diagnostic::Diagnostic;
use crate::document::{Environment, KindId, LabelKind, Naming, Node, Number, Shape, Title};
use crate::source::Span;

/// A heading in the rewritten text that stands for an opening or a closing line.
pub(super) struct Marker {
    /// Where its `#` is.
    offset: usize,
    /// The same in the two markers of a division.
    number: usize,
    /// `None` in the closing one.
    opening: Option<Opening>,
}

struct Opening {
    /// `None` for a figure, or for a kind that is not known.
    kind: Option<KindId>,
    head: Head,
    label: Option<Span>,
    /// Whether a heading that comes first in it is its title, as in Quarto.
    takes_heading: bool,
    closing: Closing,
    place: Span,
}

/// A division whose closing line is still to come.
pub(super) struct OpenDivision<'a> {
    number: usize,
    opening: &'a Opening,
}

impl<'a> MarkdownReader<'a, '_> {
    /// Takes a heading that is a marker or a division's title, and says whether it did.
    pub fn division_marker(&mut self, words: &mut Vec<Node>, range: Range<usize>) -> bool {
        let markers = self.markers;
        let next = markers.partition_point(|marker| marker.offset < range.start);
        match markers.get(next).filter(|marker| marker.offset < range.end) {
            Some(marker) => match &marker.opening {
                Some(opening) => self.open_division(marker.number, opening, std::mem::take(words)),
                None => self.close_division(marker.number),
            },
            None => return self.take_title(words, range),
        }
        true
    }

    fn open_division(&mut self, number: usize, opening: &'a Opening, title: Vec<Node>) {
        let siblings = std::mem::take(&mut self.nodes);
        let mut environment = None;
        match opening.kind {
            Some(kind) => environment = Some(self.environment(kind, opening.head, title)),
            None if title.is_empty() => {}
            None => {
                let place = opening.place.clone();
                self.nodes
                    .push(Node::element(Shape::Paragraph, title, place));
            }
        }
        self.open.push(OpenElement {
            tag: Tag::BlockQuote(None),
            environment,
            division: Some(OpenDivision { number, opening }),
            siblings,
        });
    }

    fn take_title(&mut self, words: &mut Vec<Node>, range: Range<usize>) -> bool {
        let is_untitled = |open: &OpenElement| {
            (open.division.as_ref()).is_some_and(|it| it.opening.takes_heading)
                && (open.environment.as_ref()).is_some_and(|it| it.title.is_empty())
        };
        // A heading with a label of its own may be referred to, so it stays.
        let is_title = self.nodes.is_empty()
            && self.open.last().is_some_and(is_untitled)
            && !self.shadow[range].trim_end().ends_with('}');
        let open = self.open.last_mut().filter(|_| is_title);
        if let Some(environment) = open.and_then(|open| open.environment.as_mut()) {
            environment.title = std::mem::take(words);
        }
        is_title
    }

    fn close_division(&mut self, number: usize) {
        // Any that were opened inside it and never closed end here too.
        while let Some(innermost) = self.innermost_division().filter(|it| *it >= number) {
            self.end_division(innermost == number);
        }
    }

    /// Ends the divisions that are still open when the text, list item or quotation ends.
    pub fn end_unclosed_divisions(&mut self) {
        while self.innermost_division().is_some() {
            self.end_division(false);
        }
    }

    fn innermost_division(&self) -> Option<usize> {
        Some(self.open.last()?.division.as_ref()?.number)
    }

    fn end_division(&mut self, is_closed: bool) {
        let Some(open) = self.open.pop() else { return };
        let Some(OpenDivision { opening, .. }) = open.division else {
            return;
        };
        let place = opening.place.clone();
        if !is_closed {
            let warning =
                Diagnostic::warning(format!("`{}` is never closed", written(&place))).hint(
                    format!("end it with a line `{}`", opening.closing.spelling()),
                );
            self.builder.diagnostics.push(warning.at(place.clone()));
        }
        let mut children = std::mem::replace(&mut self.nodes, open.siblings);
        let shape = match (open.environment, &opening.label) {
            (Some(mut environment), label) => {
                if let Some(name) = label {
                    self.label_environment(&mut environment, written(name), name.clone());
                } else if matches!(opening.closing, Closing::Fence(_)) {
                    self.add_admonish_id(&mut environment, place.clone());
                }
                Shape::Environment(Box::new(environment))
            }
            (None, Some(name)) => self.division_figure(name, &mut children),
            (None, None) => return self.nodes.append(&mut children),
        };
        self.nodes.push(Node::element(shape, children, place));
    }

    /// mdbook-admonish gives every box an id, and books link to those.
    fn add_admonish_id(&mut self, environment: &mut Environment, place: Span) {
        let mut title = Title::of_heading(&environment.title, &self.builder.chapter);
        if title.is_empty() {
            title = Title::plain(&self.builder.dialect.kinds[environment.kind].name);
        }
        self.label_environment(environment, &format!("admonition-{}", slug(&title)), place);
        if let Some(label) = self.builder.chapter.labels.last_mut() {
            label.naming = Naming::Derived;
        }
    }

    /// As in Quarto, the last paragraph of `::: {#fig-name}` or `::: {#tbl-name}` is its caption.
    fn division_figure(&mut self, name: &Span, children: &mut Vec<Node>) -> Shape {
        let kind = LabelKind::of_block(written(name));
        let has_caption = kind != LabelKind::Block && children.len() > 1;
        let is_caption = |node: &mut Node| {
            has_caption
                && (node.as_element()).is_some_and(|it| matches!(it.shape, Shape::Paragraph))
        };
        let caption = match children.pop_if(is_caption) {
            Some(Node::Element(paragraph)) => paragraph.children,
            _ => Vec::new(),
        };
        let number = self.count(kind).map(Number::Count);
        let title = Title::of_heading(&caption, &self.builder.chapter);
        let label = self.label(written(name), name.clone(), kind, number, title);
        Shape::Figure { label, caption }
    }
}

fn written(place: &Span) -> &str {
    &place.source.text[place.range.clone()]
}
