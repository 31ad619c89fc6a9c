//! What a page adds to the headings that its author wrote. Start at [`Resolver::added_heading`].

use super::phrases::{role, text};
use super::prose::{Nodes, Resolver};
use super::titles::resolve_title;
use super::{Container, ResolvedHeading, ResolvedNode, Role};
use crate::document::Node;

impl<'a> Resolver<'a> {
    /// The title of a chapter that opens with no `#` heading: its front matter's, or else its name
    /// in the contents.
    pub fn added_heading(&self) -> Option<Nodes<'a>> {
        let (chapter, name) = (self.chapter, &self.page.title);
        if chapter.opening().is_some() {
            return None;
        }
        if let Some(title) = &chapter.title {
            return Some(vec![ResolvedNode::Text(title.into())]);
        }
        let is_raw_heading = |node: &Node| matches!(node, Node::Html(html) if html.contains("<h1"));
        let is_needless = chapter.opens_with(name)
            || chapter.nodes.iter().any(is_raw_heading)
            || self.page.is_nameless_front();
        (!is_needless).then(|| resolve_title(name, self.states, &self.typesetter))
    }

    /// A section that mexbook adds to the end of a page, or nothing if it would be empty. No id
    /// of an author's heading has a colon.
    pub fn closing_section(
        &self,
        id: &'static str,
        title: &'static str,
        mut nodes: Nodes<'a>,
    ) -> Nodes<'a> {
        let heading = Container::Heading(ResolvedHeading {
            level: 2,
            id,
            classes: &[],
            opens_chapter: false,
            outline_title: Some(text(self.word(title))),
        });
        if !nodes.is_empty() {
            nodes.insert(0, ResolvedNode::Container(heading, text(self.word(title))));
        }
        nodes
    }

    /// A heading's words, after its number if it has one.
    pub fn with_section_number(&self, label: usize, mut words: Nodes<'a>) -> Nodes<'a> {
        if let Some(number) = self.number(label) {
            let number = role(Role::SectionNumber, None, text(number));
            words.splice(..0, number.into_iter().chain(text(" ")));
        }
        words
    }
}
