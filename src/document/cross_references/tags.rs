//! What a reference says of an equation that has a `\tag`. Start at [`Linker::number_text`].

use super::{Linker, Page};
use crate::document::interface::LabelSummary;
use crate::document::{Form, Number};
use crate::render::tex::plain_text;

/// A tag may quote a tag that quotes another, but no deeper, so that a circle ends.
const DEEPEST: usize = 3;

/// Only so many references of one tag are followed, which bounds the work.
const MOST_REFERENCES: usize = 4;

impl Linker<'_> {
    /// A label's number as a reference gives it. `depth` counts the tags that led here.
    pub(super) fn number_text(
        &self,
        page: &Page,
        label: &LabelSummary,
        depth: usize,
    ) -> Option<String> {
        Some(match label.number.as_ref()? {
            Number::Tag(tag) => self.tag_text(tag, page, depth),
            number => page.full_number(number),
        })
    }

    /// `1.2′` for the `\ref{sum}$'$` in a tag of this page.
    fn tag_text(&self, tag: &str, page: &Page, depth: usize) -> String {
        if !tag.contains(['\\', '$', '{']) {
            return tag.to_owned();
        }
        let mut pieces = tag.split('\\');
        let mut tex = pieces.next().unwrap_or_default().to_owned();
        let mut references = 0;
        for piece in pieces {
            if let Some((command, rest)) = piece.split_once('{')
                && let Some(form) = Form::of_command(command.trim_end_matches(['*', ' ']))
                && let Some((name, rest)) = rest.split_once('}')
            {
                references += 1;
                let is_followed = depth < DEEPEST && references <= MOST_REFERENCES;
                let number = is_followed.then(|| self.number_of(name.trim(), page, depth));
                let number = number.flatten().unwrap_or_else(|| "?".to_owned());
                tex += &match form {
                    Form::Bracketed => format!("({number}){rest}"),
                    _ => format!("{number}{rest}"),
                };
            } else {
                tex.extend(["\\", piece]);
            }
        }
        plain_text(&tex.replace("'$", "′$").replace("'′", "″"))
    }

    fn number_of(&self, name: &str, page: &Page, depth: usize) -> Option<String> {
        let (page, label) = match (
            page.chapter.label(name),
            self.labels[page.edition].find(name),
        ) {
            (Some(own), _) => (page, own),
            (None, [(other, index)]) => (*other, &other.chapter.labels[*index]),
            _ => return None,
        };
        self.number_text(page, label, depth + 1)
    }
}
