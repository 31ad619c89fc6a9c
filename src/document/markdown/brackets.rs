//! `^[An inline note]` and `[[page#heading|words]]`. Start at [`find_brackets`].
//!
//! Only the brackets are masked, so the words between them are ordinary Markdown.

use std::ops::Range;

use super::cjk::{is_cjk, join_lines};
use super::image::length;
use super::labels::slug;
use super::reader::MarkdownReader;
use super::scanner::{MaskedKind, MaskedSpan};
use super::shadow::MASK;
use super::verbatim::Verbatim;
use crate::document::{ImageSize, Link, Node, Shape, Title};

const IMAGE_EXTENSIONS: [&str; 8] = ["avif", "bmp", "gif", "jpeg", "jpg", "png", "svg", "webp"];

/// A closing bracket's span has the inside of the pair: the note, or all of `page#heading|words`.
#[derive(Clone, Copy, Debug)]
pub(super) enum Bracket {
    Opening,
    EndOfNote,
    EndOfLink,
}

/// An opening bracket that has been added as text, which it stays unless its pair is closed within
/// the same element.
pub(super) struct OpenBracket {
    range: Range<usize>,
    depth: usize,
    node: usize,
}

/// The spans of the brackets in a text whose formulas are masked, in no order.
pub(super) fn find_brackets(text: &str, verbatim: &Verbatim) -> Vec<MaskedSpan> {
    let mut spans = Vec::new();
    if !text.contains("[[") && !text.contains("^[") {
        return spans;
    }
    let mut add_pair = |opening: Range<usize>, inside: Range<usize>, closing: &str, bracket| {
        let closing = inside.end..inside.end + closing.len();
        for (range, bracket) in [(opening, Bracket::Opening), (closing, bracket)] {
            let (inside, kind) = (inside.clone(), MaskedKind::Bracket(bracket));
            spans.push(MaskedSpan {
                range,
                inside,
                kind,
            });
        }
    };
    // Each open `[`, with whether it opens a note.
    let mut open: Vec<(usize, bool)> = Vec::new();
    let (mut done, mut last_gap) = (0, 0);
    for (offset, sign) in text.char_indices() {
        if sign.is_whitespace() || is_cjk(sign) {
            last_gap = offset;
        }
        if offset < done || !"\\[]\n".contains(sign) {
            continue;
        }
        let (before, after) = (&text[..offset], &text[offset + 1..]);
        if let Some(passed) = verbatim.around(offset) {
            // The address of a link starts with the bracket that ends its words.
            open.pop_if(|_| sign == ']' && passed.range.start == offset);
            done = passed.range.end;
            continue;
        }
        match sign {
            '\\' if after.starts_with(['\\', '[', ']']) => done = offset + 2,
            '\n' if after.trim_start_matches([' ', '\t', '>']).starts_with('\n') => open.clear(),
            '[' => match wiki_link(text, offset, verbatim) {
                Some((opening, inside)) => {
                    done = inside.end + "]]".len();
                    add_pair(opening, inside, "]]", Bracket::EndOfLink);
                }
                None => open.push((offset, opens_note(before))),
            },
            ']' => {
                if let Some((start, true)) = open.pop()
                    && last_gap > start
                {
                    let inside = start + 1..offset;
                    add_pair(start - 1..start + 1, inside, "]", Bracket::EndOfNote);
                }
            }
            _ => {}
        }
    }
    spans
}

/// After a digit, `^[` is an exponent.
fn opens_note(before: &str) -> bool {
    let before = before.strip_suffix('^');
    before.is_some_and(|it| !it.ends_with(|last: char| last.is_ascii_digit() || last == '\\'))
}

/// If `[[…]]` starts at an offset: all that comes before its words, and its inside.
fn wiki_link(text: &str, start: usize, code: &Verbatim) -> Option<(Range<usize>, Range<usize>)> {
    let rest = text[start..].strip_prefix("[[")?;
    let inside = &rest[..rest.find(['[', ']', '\n', '`', '<'])?];
    let (from, end) = (start + 2, start + 2 + inside.len());
    let is_link = text[end..].starts_with("]]")
        && !inside.trim().is_empty()
        && !text[..start].ends_with(|last: char| last.is_ascii_alphanumeric() || last == '[')
        && (code.around(end).or(code.around(end + 1))).is_none();
    let (target, words) = match inside.split_once('|') {
        Some((target, _)) if target.contains(MASK) => return None,
        Some((target, _)) => (target, from + target.len() + 1),
        None => (inside, from + usize::from(inside.starts_with('#'))),
    };
    // Only an image can be embedded. Anything else stays as it is written, and gets a warning.
    let is_embedded = text[..start].ends_with('!') && !text[..start].ends_with(r"\!");
    let is_read = is_link && (!is_embedded || is_image(target));
    is_read.then_some((start - usize::from(is_embedded)..words, from..end))
}

fn is_image(target: &str) -> bool {
    let target = target.trim_end_matches([' ', '\\']);
    let extension = target.rsplit_once('.').map(|(_, it)| it.to_lowercase());
    extension.is_some_and(|it| IMAGE_EXTENSIONS.contains(&it.as_str()))
}

impl MarkdownReader<'_, '_> {
    pub fn bracket(&mut self, bracket: Bracket, masked: &MaskedSpan) {
        let written = &self.original()[masked.range.clone()];
        let pair = match bracket {
            Bracket::Opening => {
                self.brackets.push(OpenBracket {
                    range: masked.range.clone(),
                    depth: self.open.len(),
                    node: self.nodes.len(),
                });
                None
            }
            _ => self.take_bracketed(masked.inside.start),
        };
        let node = match (pair, bracket) {
            (None, _) => Node::Text(written.to_owned()),
            (Some((opening, words)), Bracket::EndOfLink) => {
                self.wiki_link(opening, masked.inside.clone(), words)
            }
            (Some((_, words)), _) => {
                let place = self.text.span(masked.inside.clone());
                let paragraph = Node::element(Shape::Paragraph, words, place);
                self.builder.footnotes.inline(vec![paragraph])
            }
        };
        self.nodes.push(node);
    }

    /// The range of the opening whose inside starts at an offset, and the nodes since then.
    fn take_bracketed(&mut self, inside: usize) -> Option<(Range<usize>, Vec<Node>)> {
        while self
            .brackets
            .pop_if(|it| it.range.start >= inside)
            .is_some()
        {}
        let open = self.brackets.pop_if(|it| it.range.end >= inside)?;
        let (opening, is_beside) = (
            &self.original()[open.range.clone()],
            open.depth == self.open.len(),
        );
        match self.nodes.get_mut(open.node) {
            Some(Node::Text(first)) if is_beside && first.starts_with(opening) => {
                first.drain(..opening.len());
            }
            _ => return None,
        }
        let mut words = self.nodes.split_off(open.node);
        join_lines(&mut words);
        Some((open.range, words))
    }

    fn wiki_link(&mut self, opening: Range<usize>, inside: Range<usize>, words: Vec<Node>) -> Node {
        let range = opening.start..inside.end + "]]".len();
        let (opening, inside) = (&self.original()[opening], &self.original()[inside]);
        let (target, option) = inside.split_once('|').unwrap_or((inside, ""));
        // In a table, the bar is written `\|`.
        let target = target.trim_end_matches('\\').trim();
        let (name, headings) = target.split_once('#').unwrap_or((target, ""));
        let heading = headings.rsplit('#').next().filter(|it| !it.is_empty());
        let anchor = heading.map(|it| slug(&Title::plain(it)));
        let is_image = opening.starts_with('!');
        let place = self.text.span(range.clone());
        let written = &self.original()[range];
        let links = &mut self.builder.chapter.links;
        links.push(Link::by_name(
            written,
            name,
            anchor,
            is_image,
            place.clone(),
        ));
        let link = links.len() - 1;
        if !is_image {
            let opening = opening.to_owned();
            return Node::element(Shape::WikiLink { link, opening }, words, place);
        }
        // `300` or `300x200` after the bar is a size, and anything else describes the image.
        let width = option.split('x').next().and_then(|it| length(it.trim()));
        let words = match width {
            Some(_) => vec![Node::Text(name.to_owned())],
            None => words,
        };
        let (title, height) = (String::new(), None);
        let size = ImageSize { width, height };
        Node::element(Shape::Image { link, title, size }, words, place)
    }
}
