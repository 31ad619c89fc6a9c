//! The name of a chapter or section, where it stands outside its page. Start at [`Title`].

use std::sync::Arc;

use super::{Break, Chapter, Node};

/// Every reference and every neighbouring page repeats a title, so it is cut at this many bytes.
const LONGEST: usize = 1000;

/// A line of text, which may hold code and formulas.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Title(Arc<[TitlePart]>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TitlePart {
    Text(String),
    Code(String),
    Formula(String),
}

impl Title {
    pub(super) fn plain(text: &str) -> Self {
        Self::of_parts(vec![TitlePart::Text(text.to_owned())])
    }

    /// The words of a heading, without its markup.
    pub(super) fn of_heading(nodes: &[Node], chapter: &Chapter) -> Self {
        Self::new(nodes, chapter, false)
    }

    /// The words of a line of `SUMMARY.md`, where `Vec<T>` holds no tag.
    pub(super) fn of_entry(nodes: &[Node], chapter: &Chapter) -> Self {
        Self::new(nodes, chapter, true)
    }

    fn new(nodes: &[Node], chapter: &Chapter, keeps_tags: bool) -> Self {
        let mut parts = Vec::new();
        gather(nodes, chapter, keeps_tags, &mut parts);
        Self::of_parts(parts)
    }

    fn of_parts(mut parts: Vec<TitlePart>) -> Self {
        let mut length = 0;
        let too_long = parts.iter().position(|part| {
            length += part.source().len();
            length > LONGEST
        });
        if let Some(index) = too_long {
            let last = parts[index].source();
            let kept = last.floor_char_boundary(last.len() - (length - LONGEST));
            parts[index] = TitlePart::Text(format!("{}…", &last[..kept]));
            parts.truncate(index + 1);
        }
        if let Some(TitlePart::Text(first)) = parts.first_mut() {
            first.drain(..first.len() - first.trim_start().len());
        }
        if let Some(TitlePart::Text(last)) = parts.last_mut() {
            last.truncate(last.trim_end().len());
        }
        parts.retain(|part| !part.source().is_empty());
        Self(parts.into())
    }

    pub fn parts(&self) -> &[TitlePart] {
        &self.0
    }

    /// Its words, code and TeX, run together.
    pub(super) fn source(&self) -> String {
        self.0.iter().map(TitlePart::source).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl TitlePart {
    fn source(&self) -> &str {
        let (Self::Text(source) | Self::Code(source) | Self::Formula(source)) = self;
        source
    }
}

fn gather(nodes: &[Node], chapter: &Chapter, keeps_tags: bool, parts: &mut Vec<TitlePart>) {
    for node in nodes {
        let part = match node {
            Node::Text(text) => TitlePart::Text(text.clone()),
            Node::Html(html) if keeps_tags && !html.starts_with("<!--") => {
                TitlePart::Text(html.clone())
            }
            Node::Break(Break::Soft | Break::Hard) => TitlePart::Text(" ".into()),
            Node::Code(code) => TitlePart::Code(code.clone()),
            Node::Formula(formula) => TitlePart::Formula(formula.tex.text().to_owned()),
            Node::Value(cell) => TitlePart::Code(chapter.cells[*cell].code.text().to_owned()),
            Node::Reference(index) => TitlePart::Text(chapter.references[*index].name.clone()),
            Node::Element(element) => {
                gather(&element.children, chapter, keeps_tags, parts);
                continue;
            }
            _ => continue,
        };
        parts.push(part);
    }
}
