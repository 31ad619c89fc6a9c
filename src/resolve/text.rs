//! Resolved nodes as plain text, for titles, descriptions and the search. Start at [`plain_text`].

use std::ops::Range;

use super::{Caption, Container, ResolvedNode, Role};

/// Stands for a value or a number that is not known.
pub(crate) const UNKNOWN: &str = "…";

/// About what a search engine shows of a description, in characters.
const LONGEST_DESCRIPTION: usize = 160;

/// The prose, captions, values and formulas of some nodes, with line ends between blocks.
pub(crate) fn plain_text(nodes: &[ResolvedNode]) -> String {
    let mut text = String::new();
    write_nodes(nodes, &mut text);
    text
}

/// The same as [`plain_text`], on one line.
pub(crate) fn plain_line(nodes: &[ResolvedNode]) -> String {
    collapsed(&plain_text(nodes))
}

fn write_nodes(nodes: &[ResolvedNode], text: &mut String) {
    for node in nodes {
        match node {
            ResolvedNode::Text(words) => text.push_str(words),
            ResolvedNode::Code(words) | ResolvedNode::HtmlText(words) => text.push_str(words),
            ResolvedNode::HardBreak => text.push('\n'),
            ResolvedNode::Formula(formula) => text.push_str(&formula.text),
            ResolvedNode::Value { text: value, .. } => text.push_str(value),
            ResolvedNode::Table { rows, .. } => {
                for cell in rows.iter().flatten() {
                    write_block(cell, text);
                }
            }
            ResolvedNode::Block(block) => text.push_str(&block.caption.text()),
            ResolvedNode::Container(container, nodes) => write_container(container, nodes, text),
            ResolvedNode::Html(_)
            | ResolvedNode::HtmlAddress(_)
            | ResolvedNode::Rule
            | ResolvedNode::Task(_)
            | ResolvedNode::PendingValue
            | ResolvedNode::Reservation(_)
            | ResolvedNode::Redraw(_)
            | ResolvedNode::Mistake { .. }
            | ResolvedNode::FootnoteMark(..)
            | ResolvedNode::Image { .. }
            | ResolvedNode::Sample(_) => {}
        }
    }
}

fn write_container(container: &Container, nodes: &[ResolvedNode], text: &mut String) {
    match container {
        Container::Environment(environment) => {
            text.extend([&environment.name, " "]);
            write_nodes(&environment.title, text);
            text.push('\n');
            write_nodes(nodes, text);
        }
        Container::Figure(caption) if caption.is_above => {
            text.push_str(&caption.text());
            write_nodes(nodes, text);
        }
        Container::Figure(caption) => {
            write_nodes(nodes, text);
            text.push_str(&caption.text());
        }
        Container::Role(Role::Uses | Role::Initials, _) => {}
        Container::Emphasis
        | Container::Strong
        | Container::Strikethrough
        | Container::Link { .. }
        | Container::Reference { .. }
        | Container::Role(..)
        | Container::EndMark
        | Container::Live(_)
        | Container::Equation { .. } => write_nodes(nodes, text),
        Container::Paragraph
        | Container::Heading(_)
        | Container::Quotation
        | Container::List(_)
        | Container::LetteredList(..)
        | Container::Item
        | Container::DefinitionList
        | Container::Term
        | Container::Definition => write_block(nodes, text),
    }
}

fn write_block(nodes: &[ResolvedNode], text: &mut String) {
    text.push('\n');
    write_nodes(nodes, text);
    text.push('\n');
}

impl Caption<'_> {
    /// Its name and its words, as a line.
    pub fn text(&self) -> String {
        let name = self.name.as_deref().unwrap_or_default();
        format!("\n{name} {}\n", plain_text(&self.words))
    }
}

/// Text with one space for each run of white space.
pub(crate) fn collapsed(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    let mut push = |run: &str| {
        if !run.is_empty() {
            result.extend([run, " "]);
        }
    };
    // Most spaces are single already, so the text between the others is copied whole.
    let (bytes, mut start) = (text.as_bytes(), 0);
    let is_rare = |pair: &[u8; 2]| pair[1] < b' ' || *pair == *b"  ";
    for (index, pair) in bytes.array_windows().enumerate() {
        if is_rare(pair) && pair[1].is_ascii_whitespace() {
            push(text[start..index + 1].trim_ascii());
            start = index + 1;
        }
    }
    push(text[start..].trim_ascii());
    result.pop();
    result
}

/// The words of the heading that opens a chapter, if one does.
pub(super) fn opening_heading(nodes: &[ResolvedNode]) -> Option<String> {
    let mut headings = nodes.iter().filter_map(ResolvedNode::as_outline_heading);
    let (_, title) = headings.find(|(heading, _)| heading.opens_chapter)?;
    Some(plain_line(title))
}

/// The start of the first paragraph that has text, cut between words if it has any spaces.
pub(super) fn description(nodes: &[ResolvedNode]) -> Option<String> {
    let mut paragraphs = nodes.iter().filter_map(|node| match node {
        ResolvedNode::Container(Container::Paragraph, nodes) => Some(plain_line(nodes)),
        _ => None,
    });
    let mut text = paragraphs.find(|text| !text.is_empty())?;
    if let Some((limit, _)) = text.char_indices().nth(LONGEST_DESCRIPTION) {
        let gap = text[..limit].rfind(' ').filter(|gap| *gap > limit * 3 / 4);
        text.truncate(gap.unwrap_or(limit));
        text.push('…');
    }
    Some(text)
}

/// TeX with each of these ranges, which come in order, replaced by its text in braces.
pub(super) fn filled<'a>(
    tex: &str,
    texts: impl Iterator<Item = (&'a Range<usize>, String)>,
) -> String {
    let mut filled = String::new();
    let mut done = 0;
    for (range, text) in texts {
        filled.extend([&tex[done..range.start], "{", &text, "}"]);
        done = range.end;
    }
    filled + &tex[done..]
}

#[cfg(test)]
mod tests {
    use super::collapsed;

    #[test]
    fn every_run_of_white_space_becomes_one_space() {
        let letters = [" ", "\n", "\t", "\u{1}", "a", "語"];
        for number in 0..6_usize.pow(5) {
            let text =
                String::from_iter((0..5).map(|place| letters[number / 6_usize.pow(place) % 6]));
            let words = Vec::from_iter(text.split_ascii_whitespace());
            assert_eq!(collapsed(&text), words.join(" "), "{text:?}");
        }
    }
}
