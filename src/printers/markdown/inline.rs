//! Prints the nodes that stand within a line. Start at [`MarkdownPrinter::line`].

use super::{MarkdownPrinter, escaped};
use crate::render::markdown::MarkdownLine;
use crate::render::tex::MathStyle;
use crate::resolve::{Address, Container, ResolvedNode};

impl MarkdownPrinter<'_> {
    pub fn line(&mut self, nodes: &[ResolvedNode]) -> String {
        MarkdownLine::of(|line| self.inlines(nodes, line))
    }

    fn inlines(&mut self, nodes: &[ResolvedNode], line: &mut MarkdownLine) {
        for node in nodes {
            self.inline(node, line);
        }
    }

    pub fn inline(&mut self, node: &ResolvedNode, line: &mut MarkdownLine) {
        let typesetter = &self.chapter.typesetter;
        match node {
            ResolvedNode::Text(text) => line.text(text),
            ResolvedNode::Code(code) => line.code(code),
            ResolvedNode::Html(html) => line.markup(html),
            ResolvedNode::HtmlAddress(address) => line.markup(&self.url(address)),
            ResolvedNode::HardBreak => line.markup("  \n"),
            ResolvedNode::Task(is_done) => line.markup(if *is_done { "[x] " } else { "[ ] " }),
            ResolvedNode::Formula(formula) => {
                match formula.portable_source(typesetter, MathStyle::Inline) {
                    Some(tex) => line.formula(&tex),
                    None => {
                        let written = formula.source.and_then(|it| it.as_text.as_ref());
                        line.text(written.unwrap_or(&formula.text));
                    }
                }
            }
            ResolvedNode::Value {
                notation, output, ..
            } => output.draw(|it| line.value(notation, it)),
            ResolvedNode::Reservation(reservation) => {
                line.text(&format!(
                    " {}",
                    typesetter.messages().word(reservation.id())
                ));
            }
            ResolvedNode::Mistake { source, .. } => line.text(source),
            ResolvedNode::FootnoteMark(index, _) => line.markup(&format!("[^{}]", index + 1)),
            ResolvedNode::Image {
                address,
                title,
                alternative,
                ..
            } => {
                let words = escaped(alternative);
                line.markup(&format!("![{words}]{}", self.destination(address, title)));
            }
            ResolvedNode::Container(container, children) => self.span(container, children, line),
            // These are blocks, or are only for a site.
            ResolvedNode::Rule
            | ResolvedNode::Table { .. }
            | ResolvedNode::Sample(_)
            | ResolvedNode::Block(_)
            | ResolvedNode::HtmlText(_)
            | ResolvedNode::PendingValue
            | ResolvedNode::Redraw(_) => {}
        }
    }

    fn span(&mut self, container: &Container, children: &[ResolvedNode], line: &mut MarkdownLine) {
        match container {
            Container::Emphasis => line.marked("*", &self.line(children)),
            Container::Strong => line.marked("**", &self.line(children)),
            Container::Strikethrough => line.marked("~~", &self.line(children)),
            Container::Link { address, title } => self.link(address, title, children, line),
            // Labels have no ids in Markdown, so only a reference to the book's site can be a link.
            Container::Reference {
                address: address @ Address::Outside(_),
                ..
            } => {
                self.link(address, "", children, line);
            }
            Container::EndMark => {
                self.inlines(children, line);
                line.text(" ∎");
            }
            _ => self.inlines(children, line),
        }
    }

    fn link(
        &mut self,
        address: &Address,
        title: &str,
        words: &[ResolvedNode],
        line: &mut MarkdownLine,
    ) {
        let words = self.line(words);
        line.markup(&format!("[{words}]{}", self.destination(address, title)));
    }

    fn destination(&mut self, address: &Address, title: &str) -> String {
        let title = escaped(title).replace('"', "&quot;");
        match (self.url(address), title.as_str()) {
            (url, "") => format!("({url})"),
            (url, title) => format!("({url} \"{title}\")"),
        }
    }
}
