//! Reads the contents from a parsed `SUMMARY.md`, in mdBook's format. Start at [`read`].

use super::{Numbering, PendingEntry, is_markdown};
use crate::diagnostic::{Diagnostic, Fault, fault};
use crate::document::link::is_local;
use crate::document::{Chapter, Element, Entry, EntryKind, Link, Node, Shape, Title};
use crate::source::{SourcePath, Span};

/// The class of a part whose chapters are lettered.
const APPENDIX: &str = "appendix";

const BULLETS: [&str; 3] = ["-", "*", "+"];

/// Text that holds one of these is a link that Markdown failed to parse.
const BROKEN_LINK_MIDDLES: [&str; 3] = ["](", "] (", "]（"];

struct SummaryReader<'a> {
    summary: &'a Chapter,
    diagnostics: &'a mut Vec<Diagnostic>,
    lines: Vec<PendingEntry>,
    /// That of the list items in the current part.
    numbering: Numbering,
}

pub(super) fn read(summary: &Chapter, diagnostics: &mut Vec<Diagnostic>) -> Vec<PendingEntry> {
    diagnostics.extend(summary.diagnostics.iter().cloned());
    let mut reader = SummaryReader {
        summary,
        diagnostics,
        lines: Vec::new(),
        numbering: Numbering::Digits,
    };
    let mut is_first = true;
    for node in &summary.nodes {
        match node {
            Node::Rule => reader.push(EntryKind::Separator, &[], 0, Numbering::Outside),
            Node::Element(element) => {
                match element.shape {
                    Shape::Heading { level: 1, .. }
                        if is_first && !has_link(element) && !is_appendix(element) => {}
                    Shape::List(_) => reader.list(element, 0),
                    _ => reader.unnumbered(element),
                }
                is_first = false;
            }
            Node::Sample(sample) if sample.info.is_empty() && sample.code.contains("](") => {
                let error =
                    Diagnostic::error("these entries are indented so far that they are code")
                        .hint("start a top-level entry at the margin");
                reader.diagnostics.push(error.at(sample.place.clone()));
            }
            _ => {}
        }
    }
    reader.lines
}

impl SummaryReader<'_> {
    /// Links outside a list are chapters without a number, and a heading is a part.
    fn unnumbered(&mut self, element: &Element) {
        if matches!(element.shape, Shape::Heading { .. }) && !has_link(element) {
            self.numbering = match is_appendix(element) {
                true => Numbering::Letters,
                false => Numbering::Digits,
            };
            return self.push(EntryKind::Part, &element.children, 0, Numbering::Outside);
        }
        self.check_unlinked(element);
        let links = links(&element.children);
        for (link, words) in &links {
            self.chapter(*link, words, 0, Numbering::Outside);
        }
        // Markdown parses a link directly above `---` as a heading, but a separator was meant.
        let Span { source, range } = &element.place;
        let is_underlined = !source.text[range.start..].starts_with('#');
        if matches!(element.shape, Shape::Heading { level: 2, .. }) && is_underlined {
            self.push(EntryKind::Separator, &[], 0, Numbering::Outside);
        }
    }

    fn list(&mut self, list: &Element, depth: usize) {
        for item in list.children.iter().filter_map(Node::as_element) {
            let is_list = |child: &&Element| matches!(child.shape, Shape::List(_));
            let children = item.children.iter().filter_map(Node::as_element);
            let links = links(&item.children);
            let is_well_formed = self.check_unlinked(item);
            if let Some((link, words)) = links.first() {
                self.chapter(*link, words, depth, self.numbering);
            } else {
                let own = item
                    .children
                    .split(|node| node.as_element().as_ref().is_some_and(is_list))
                    .next();
                self.push(
                    EntryKind::Draft,
                    own.unwrap_or_default(),
                    depth,
                    self.numbering,
                );
                if is_well_formed {
                    let warning = Diagnostic::warning("this entry has no link")
                        .hint("write `[Title](file.md)`, or `[Title]()` for a draft");
                    self.diagnostics.push(warning.at(item.place.clone()));
                }
            }
            for list in children.filter(is_list) {
                self.list(list, depth + 1);
            }
            // Markdown parses an unnumbered chapter directly under the list as part of its last
            // item.
            for (link, words) in links.iter().skip(1) {
                self.chapter(*link, words, 0, Numbering::Outside);
            }
        }
    }

    /// Reports a mistyped entry, whose chapter would otherwise be left out silently. Gives `true`
    /// if there is none.
    fn check_unlinked(&mut self, element: &Element) -> bool {
        let Some(fault) = mistyped(&element.children) else {
            return true;
        };
        self.diagnostics
            .push(Diagnostic::from(fault).at(element.place.clone()));
        false
    }

    fn chapter(&mut self, link: usize, words: &[Node], depth: usize, numbering: Numbering) {
        let link = &self.summary.links[link];
        let name = chapter_name(link).unwrap_or_else(|fault| {
            self.diagnostics
                .push(Diagnostic::from(fault).at(link.place.clone()));
            None
        });
        self.push(EntryKind::Draft, words, depth, numbering);
        if let Some(line) = self.lines.last_mut() {
            line.name = name;
            line.place = Some(link.place.clone());
        }
    }

    fn push(&mut self, kind: EntryKind, words: &[Node], depth: usize, numbering: Numbering) {
        let title = Title::of_entry(words, self.summary);
        self.lines.push(PendingEntry {
            entry: Entry {
                depth,
                ..Entry::new(kind, title)
            },
            numbering,
            name: None,
            place: None,
        });
    }
}

fn mistyped(nodes: &[Node]) -> Option<Fault> {
    let mut lines = nodes.split(|node| matches!(node, Node::Break(_)));
    let has_bullet = |line: &[Node]| match line.first() {
        Some(Node::Text(text)) => BULLETS.contains(&text.trim()),
        _ => false,
    };
    if lines.any(has_bullet) {
        return Some(
            fault!("an entry here is not an item of the list")
                .hint("indent a nested entry by two to four spaces, and put a space after its `-`"),
        );
    }
    nodes.iter().find_map(|node| match node {
        Node::Text(text)
            if BROKEN_LINK_MIDDLES
                .iter()
                .any(|middle| text.contains(middle)) =>
        {
            let fault = fault!("`{}` is not a link", text.trim());
            Some(fault.hint("write `[Title](file.md)`, or with spaces `[Title](<a file.md>)`"))
        }
        Node::Element(child) if matches!(child.shape, Shape::Paragraph) => {
            mistyped(&child.children)
        }
        _ => None,
    })
}

/// The file that an entry names. A draft names none.
fn chapter_name(link: &Link) -> Result<Option<String>, Fault> {
    let address = &link.address;
    if address.is_empty() {
        return Ok(None);
    }
    // The `#` of `c#.md` starts no anchor.
    if is_markdown(address) && is_local(address) && address.contains(['#', '?']) {
        return Ok(Some(SourcePath::new(address).to_string()));
    }
    let whole_file = link.local.as_ref().filter(|local| local.anchor.is_empty());
    match whole_file.and_then(|local| local.path.as_ref()) {
        Some(path) if path.within(&SourcePath::default()).is_some() => Ok(Some(path.to_string())),
        Some(_) => Err(
            fault!("`{address}` is outside the folder of chapters").hint(format!(
                "list a chapter that says `{{{{#include {address}}}}}`"
            )),
        ),
        None => Err(fault!("`{address}` is not a chapter's file")
            .hint("an entry names a whole file, as in `[Nim](nim.md)`")),
    }
}

fn is_appendix(element: &Element) -> bool {
    matches!(&element.shape, Shape::Heading { classes, .. } if classes.iter().any(|it| it == APPENDIX))
}

fn has_link(element: &Element) -> bool {
    !links(&element.children).is_empty()
}

/// Each link outside nested lists, with its words.
fn links(nodes: &[Node]) -> Vec<(usize, &[Node])> {
    let mut found = Vec::new();
    for element in nodes.iter().filter_map(Node::as_element) {
        match element.shape {
            Shape::Link { link, .. } => found.push((link, element.children.as_slice())),
            Shape::List(_) => {}
            _ => found.extend(links(&element.children)),
        }
    }
    found
}
