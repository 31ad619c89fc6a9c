//! Gives labels their numbers, and headings their ids.
//! Start at [`MarkdownReader::label`] and [`MarkdownReader::heading`].

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use super::attributes::Attributes;
use super::reader::{ChapterBuilder, MarkdownReader};
use crate::document::{Label, LabelKind, Naming, Node, Number, Shape, Title};
use crate::source::Span;

impl MarkdownReader<'_, '_> {
    /// Takes the next number of a kind, if it is numbered.
    pub fn count(&mut self, kind: LabelKind) -> Option<usize> {
        let counter = self.builder.dialect.kinds.counter(kind)?;
        let counter = self.builder.counters.entry(counter).or_default();
        *counter += 1;
        Some(*counter)
    }

    pub fn label(
        &mut self,
        name: &str,
        place: Span,
        kind: LabelKind,
        number: Option<Number>,
        title: Title,
    ) -> usize {
        let labels = &mut self.builder.chapter.labels;
        labels.push(Label {
            id: name.nfc().collect(),
            naming: Naming::Written,
            kind,
            number,
            title,
            place,
        });
        labels.len() - 1
    }

    /// A label whose name is a range of the reader's text.
    pub fn label_at(
        &mut self,
        name: Range<usize>,
        kind: LabelKind,
        number: Option<Number>,
        title: Title,
    ) -> usize {
        let place = self.text.span(name.clone());
        self.label(&self.original()[name], place, kind, number, title)
    }

    /// The label of a fence, image or table, which is numbered if it starts with `tbl-` or `fig-`.
    pub fn block_label(&mut self, name: Range<usize>, caption: &[Node]) -> usize {
        let kind = LabelKind::of_block(&self.original()[name.clone()]);
        let number = self.count(kind).map(Number::Count);
        let title = Title::of_heading(caption, &self.builder.chapter);
        self.label_at(name, kind, number, title)
    }

    pub fn html_id(&mut self, name: Range<usize>) {
        let label = self.label_at(name, LabelKind::Block, None, Title::default());
        self.builder.chapter.labels[label].naming = Naming::Html;
    }

    pub fn heading(&mut self, level: u8, children: &mut Vec<Node>, range: Range<usize>) -> Shape {
        let source = self.shadow[range.clone()].trim_end();
        let words = match source.rsplit_once('\n') {
            Some((above_underline, _)) => above_underline,
            None => source.trim_end_matches('#'),
        };
        let line = range.start..range.start + words.len();
        let Attributes { name, classes, .. } = self.take_attributes(children, line);
        let title = Title::of_heading(children, &self.builder.chapter);
        let opens_chapter = level == 1 && self.open.is_empty() && !self.builder.has_heading;
        self.builder.has_heading |= self.open.is_empty();
        let kind = if opens_chapter {
            LabelKind::Chapter
        } else {
            LabelKind::Section
        };
        let label = match name {
            Some(name) => self.label_at(name, kind, None, title),
            None => {
                let label = self.label(&slug(&title), self.text.span(range), kind, None, title);
                self.builder.chapter.labels[label].naming = Naming::Derived;
                label
            }
        };
        Shape::Heading {
            level,
            label,
            classes,
        }
    }

    /// Removes the attributes that end a line from the nodes that were made of it.
    pub fn take_attributes(&self, nodes: &mut Vec<Node>, line: Range<usize>) -> Attributes {
        // Smart punctuation may have changed the text between the braces, so it is not compared.
        if let Some(attributes) = Attributes::ending(self.shadow, line)
            && let Some(Node::Text(last)) = nodes.last_mut()
            && let Some((command, _)) = self.original()[attributes.range.clone()].split_once('{')
            && let Some((before, _)) = last.rsplit_once('{')
            && let Some(rest) = before.strip_suffix(command)
        {
            last.truncate(rest.trim_end().len());
            if last.is_empty() {
                nodes.pop();
            }
            return attributes;
        }
        Attributes::default()
    }
}

impl ChapterBuilder<'_> {
    /// Makes the chapter's ids unique. Written labels keep theirs, and a heading's own id gets a
    /// number.
    pub fn assign_ids(&mut self) {
        let (labels, ids) = (&mut self.chapter.labels, &mut self.chapter.ids);
        for (index, label) in labels.iter().enumerate() {
            if label.naming != Naming::Written {
                continue;
            }
            match ids.entry(label.id.clone()) {
                Entry::Vacant(entry) => drop(entry.insert(index)),
                Entry::Occupied(first) => {
                    self.diagnostics.push(label.repeats(&labels[*first.get()]))
                }
            }
        }
        let mut repeats: FxHashMap<String, usize> = FxHashMap::default();
        for (index, label) in labels.iter_mut().enumerate() {
            if label.naming == Naming::Derived {
                let stem = label.id.clone();
                while ids.contains_key(&label.id) {
                    let count = repeats.entry(stem.clone()).or_default();
                    *count += 1;
                    label.id = format!("{stem}-{count}");
                }
                ids.insert(label.id.clone(), index);
            }
        }
        for (index, label) in labels.iter().enumerate() {
            if label.naming == Naming::Html {
                ids.entry(label.id.clone()).or_insert(index);
            }
        }
    }
}

/// GitHub's rule: lower case, hyphens for spaces, and no other punctuation than `-` and `_`.
pub(super) fn slug(title: &Title) -> String {
    let is_kept = |letter: &char| {
        letter.is_alphanumeric()
            || *letter == '-'
            || letter.general_category() == GeneralCategory::ConnectorPunctuation
            || letter.general_category_group() == GeneralCategoryGroup::Mark
    };
    let hyphenated = title.source().to_lowercase().replace(' ', "-");
    let slug: String = hyphenated.chars().filter(is_kept).collect();
    if slug.is_empty() {
        return "section".to_owned();
    }
    slug
}
