//! Lists marked `(a)` or `(i)`, and the colon of a definition. Start at [`disguise_list_markers`].
//!
//! The parser is shown `01)` for `(a)`, so it does all the work of nesting and indentation. Where
//! it finds no list, as in code, the reader takes the original text and nothing has changed.

use std::borrow::Cow;
use std::ops::Range;

use super::margin::{ItemMarker, Margin};
use super::reader::MarkdownReader;
use crate::document::lines::lines;
use crate::document::{Lettering, Node, Shape};
use crate::source::Span;

pub(super) struct LetteredItem {
    marker: Range<usize>,
    lettering: Lettering,
    /// 1 for `(a)` and for `(i)`.
    number: u64,
}

/// The latest item at one indentation.
struct LastItem {
    marker: Range<usize>,
    column: usize,
    /// `None` while it is alone, and so no list yet.
    lettering: Option<Lettering>,
}

/// Gives numbers to the lettered items of lists of two or more, which it returns in order. Also
/// hides each colon that opens a line with no space after it, as the parser would see a definition.
pub(super) fn disguise_list_markers(text: &mut Cow<str>) -> Vec<LetteredItem> {
    let (mut items, mut colons) = (Vec::new(), Vec::new());
    let mut open: Vec<LastItem> = Vec::new();
    let mut is_after_blank = false;
    for (start, line) in lines(text) {
        let margin = Margin::of(line);
        let content = &line[margin.length..];
        if is_stray_colon(content) {
            colons.push(start + margin.length);
        }
        let starts_block = is_after_blank || content.starts_with('#');
        is_after_blank = content.is_empty();
        if starts_block && !is_after_blank && margin.items.is_empty() {
            while open.pop_if(|last| last.column >= margin.indent).is_some() {}
        }
        for ItemMarker { range, text_column } in margin.items {
            let column = text_column - range.len() - 1;
            let marker = start + range.start..start + range.end;
            follow(text, marker, column, &mut open, &mut items);
        }
    }
    for colon in colons {
        text.to_mut().replace_range(colon..colon + 1, ";");
    }
    for LetteredItem { marker, .. } in &items {
        let number = format!("{:0>width$}", "1)", width = marker.len());
        text.to_mut().replace_range(marker.clone(), &number);
    }
    items.sort_by_key(|item| item.marker.start);
    items
}

/// A table's `:-|-:` is not one.
fn is_stray_colon(line: &str) -> bool {
    let after = line.strip_prefix(':').unwrap_or_default();
    let is_rule = || after.starts_with('-') && after.chars().all(|it| ":-| \t".contains(it));
    after.starts_with(|next| next != ' ' && next != '\t') && !is_rule()
}

/// Notes a list marker, and adds it to `items` if it follows the one before.
fn follow(
    text: &str,
    marker: Range<usize>,
    column: usize,
    open: &mut Vec<LastItem>,
    items: &mut Vec<LetteredItem>,
) {
    while open.pop_if(|last| last.column > column).is_some() {}
    let item = |marker: &Range<usize>, lettering| {
        Some(LetteredItem {
            marker: marker.clone(),
            lettering,
            number: number_of(&text[marker.clone()], lettering)?,
        })
    };
    let continued = |last: &LastItem| {
        let letterings = [Lettering::Roman, Lettering::Alphabet].into_iter();
        let mut letterings = letterings.filter(|it| last.lettering.is_none_or(|own| own == *it));
        letterings.find_map(|lettering| {
            let (before, this) = (item(&last.marker, lettering)?, item(&marker, lettering)?);
            (this.number == before.number + 1).then_some((before, this))
        })
    };
    // `(i)` may stand under `(a)` with no indentation, so two runs can share a column.
    let peers = open.iter().enumerate().rev().take(2);
    let mut peers = peers.filter(|(_, last)| last.column == column);
    let mut lettering = None;
    if let Some((index, (before, this))) = peers.find_map(|(i, it)| Some((i, continued(it)?))) {
        lettering = Some(this.lettering);
        items.extend(open[index].lettering.is_none().then_some(before));
        items.push(this);
        open.truncate(index);
    } else if &text[marker.clone()] != "(i)" {
        while open.pop_if(|last| last.column == column).is_some() {}
    }
    open.push(LastItem {
        marker,
        column,
        lettering,
    });
}

fn number_of(marker: &str, lettering: Lettering) -> Option<u64> {
    let letters = marker.strip_prefix('(')?.strip_suffix(')')?;
    lettering.number(letters)
}

impl MarkdownReader<'_, '_> {
    /// Adds an item. A lettered one goes into a list of its own kind, which [`Self::list`] places.
    pub fn item(&mut self, children: Vec<Node>, range: Range<usize>) {
        let start = range.end - self.shadow[range.clone()].trim_start().len();
        let place = self.text.span(range);
        let item = Node::element(Shape::Item, children, place.clone());
        let items = self.lettered_items;
        let Ok(index) = items.binary_search_by_key(&start, |item| item.marker.start) else {
            return self.nodes.push(item);
        };
        let (lettering, number) = (items[index].lettering, items[index].number);
        if let Some(Node::Element(list)) = self.nodes.last_mut()
            && let Shape::LetteredList(own, first) = list.shape
            && (own, first + list.children.len() as u64) == (lettering, number)
        {
            return list.children.push(item);
        }
        let shape = Shape::LetteredList(lettering, number);
        self.nodes.push(Node::element(shape, vec![item], place));
    }

    /// Adds a list. To the parser `1)` and `(a)` are alike, so it may hold both.
    pub fn list(&mut self, mut first: Option<u64>, children: Vec<Node>, place: Span) {
        let mut items = Vec::with_capacity(children.len());
        let mut follows_letters = false;
        for child in children {
            let Some(element) = child.as_element() else {
                continue;
            };
            match (&element.shape, items.last_mut()) {
                (Shape::LetteredList(..), Some(Node::Element(item))) => item.children.push(child),
                (Shape::LetteredList(..), _) => {
                    follows_letters = true;
                    self.nodes.push(child);
                }
                (_, None) if follows_letters => {
                    let source = &element.place.source.text[element.place.range.clone()];
                    first = (source.split(')').next()).and_then(|it| it.trim().parse().ok());
                    items.push(child);
                }
                _ => items.push(child),
            }
        }
        if !items.is_empty() {
            self.nodes
                .push(Node::element(Shape::List(first), items, place));
        }
    }
}
