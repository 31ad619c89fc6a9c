//! Prints the text that the search scans. Start at [`text`] and [`script`].
//!
//! It is a script, since a page opened from a file may load nothing else. The text is left as
//! written, for snippets; the page folds case and width, with the same code as for the query.

use std::slice;

use serde::Serialize;

use super::LongText;
use super::url_path;
use crate::document::{Kind, Page};
use crate::resolve::{Container, ResolvedChapter, ResolvedNode, collapsed, plain_line, plain_text};

/// The text from one heading of a chapter's outline to the next.
#[derive(Default)]
struct Section {
    /// Empty, like the heading, for text above the first heading.
    id: String,
    heading: String,
    passages: Vec<Passage>,
}

/// A stretch of text of one sort, with the id that a link to it takes, if it has one.
#[derive(Serialize)]
struct Passage(Sort, String, String);

/// What a passage is, which decides its rank. Inside another, it takes the later of the two.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
enum Sort {
    Prose,
    Definition,
    /// Code, and what it shows.
    Code,
    Exercise,
    /// It is found, but never quoted.
    Solution,
}

impl Sort {
    fn of(kind: &Kind) -> Self {
        match kind.look {
            "definition" => Self::Definition,
            "exercise" => Self::Exercise,
            "solution" if kind.name != "details" => Self::Solution,
            _ => Self::Prose,
        }
    }
}

/// A chapter's part of the [`script`]: `title, [[id, heading, passages], …]`.
pub(super) fn text(chapter: &ResolvedChapter) -> Box<str> {
    let sections = sections(chapter).into_iter();
    let sections = Vec::from_iter(sections.map(|it| (it.id, it.heading, it.passages)));
    [json(&chapter.title), json(&sections)].join(",").into()
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("strings and lists can always be written as JSON")
}

/// A chapter's text, split at its headings. The footnotes join the last section.
fn sections(chapter: &ResolvedChapter) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut current = Section::default();
    for node in &chapter.nodes {
        if let Some((heading, title)) = node.as_outline_heading() {
            sections.push(current);
            current = Section {
                id: heading.id.to_owned(),
                heading: plain_line(title),
                passages: Vec::new(),
            };
        } else {
            current.add(slice::from_ref(node), Sort::Prose, "");
        }
    }
    for footnote in &chapter.footnotes {
        current.add(&footnote.nodes, Sort::Prose, "");
    }
    sections.push(current);
    sections.retain_mut(|section| {
        section.passages.retain_mut(|Passage(.., text)| {
            *text = collapsed(text);
            !text.is_empty()
        });
        !(section.heading.is_empty() && section.passages.is_empty())
    });
    sections
}

impl Section {
    fn add(&mut self, nodes: &[ResolvedNode], sort: Sort, id: &str) {
        for node in nodes {
            match node {
                ResolvedNode::Container(Container::Environment(environment), nodes) => {
                    let sort = sort.max(Sort::of(environment.kind));
                    let id = environment.id.unwrap_or(id);
                    let title = plain_text(&environment.title);
                    self.push(sort, id, &format!("\n{} {title}\n", environment.name));
                    self.add(nodes, sort, id);
                }
                ResolvedNode::Container(Container::Figure(caption), nodes) => {
                    let id = caption.id.unwrap_or(id);
                    self.push(sort, id, &caption.text());
                    self.add(nodes, sort, id);
                }
                ResolvedNode::Container(
                    Container::Quotation
                    | Container::List(_)
                    | Container::LetteredList(..)
                    | Container::Item,
                    nodes,
                ) => {
                    self.push(sort, id, "\n");
                    self.add(nodes, sort, id);
                }
                ResolvedNode::Block(block) => {
                    let id = block.caption.id.unwrap_or(id);
                    let code = block.block.has_listing().then_some(block.block.code);
                    let shown = format!("\n{} {}\n", block.output.text(), code.unwrap_or(""));
                    self.push(sort, id, &block.caption.text());
                    self.push(sort.max(Sort::Code), id, &shown);
                }
                ResolvedNode::Sample(sample) => {
                    self.push(sort.max(Sort::Code), id, &format!("\n{}\n", sample.code));
                }
                _ => self.push(sort, id, &plain_text(slice::from_ref(node))),
            }
        }
    }

    fn push(&mut self, sort: Sort, id: &str, text: &str) {
        match self.passages.last_mut() {
            Some(last) if last.0 == sort && last.1 == id => last.2 += text,
            _ => self.passages.push(Passage(sort, id.into(), text.into())),
        }
    }
}

/// Sets `mexbook.searchData` to a list of `[url, title, [[id, heading, passages], …]]`.
pub(super) fn script(pages: &[Page]) -> LongText<'static> {
    let mut frame = vec![String::from("mexbook.searchData = [\n")];
    for (index, page) in pages.iter().enumerate() {
        frame[index] += &format!("[{},", json(&url_path(&page.path)));
        frame.push("],\n".into());
    }
    frame[pages.len()] += "];\n";
    LongText::new(frame, |_, chapter| (*chapter.search_text).into())
}
