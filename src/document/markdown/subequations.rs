//! Numbers the displays of a `subequations` group as 1.1a, 1.1b and so on.
//! Start at [`MarkdownReader::within_subequations`].
//!
//! A group may lie in one formula, or round several with prose between. So its two ends are taken
//! off whichever formulas hold them, and an end that stands alone is read as a formula too.

use super::attributes::label_at;
use super::delimiters::{ROW_ENVIRONMENTS, WHOLE_ENVIRONMENTS};
use super::formula::{ROW_END, commands};
use super::reader::{ChapterBuilder, MarkdownReader};
use super::scanner::{MaskScanner, MaskedSpan};
use crate::diagnostic::Diagnostic;
use crate::document::letters;
use crate::document::lines::trimmed;
use crate::document::{LabelKind, Node, Number, Title};
use crate::source::{Excerpt, Span};

const OPENING: &str = r"\begin{subequations}";
const CLOSING: &str = r"\end{subequations}";

/// The group that is open.
pub(super) struct Subequations {
    /// Its place among the chapter's equations.
    count: usize,
    rows: usize,
    /// The label of the whole group, until its first display takes it.
    label: Option<usize>,
    place: Span,
}

impl MaskScanner<'_> {
    /// An end of a group that has no delimiters round it.
    pub fn subequations(&mut self, start: usize) -> Option<MaskedSpan> {
        let rest = &self.text[start..];
        let mut end = start + CLOSING.len();
        if rest.starts_with(OPENING) {
            end = start + OPENING.len();
            end = label_at(self.text, self.next_word(end)).map_or(end, |(_, end)| end);
            // A display may follow on the same line, as if it opened that line.
            self.line.content = self.next_word(end);
        } else if !rest.starts_with(CLOSING) {
            return None;
        }
        Some(MaskedSpan::bare_tex(start..end, false))
    }
}

impl MarkdownReader<'_, '_> {
    /// Opens or closes a group as a formula's TeX says, and has `read` make a node of the rest.
    pub fn within_subequations(
        &mut self,
        tex: Excerpt,
        read: impl FnOnce(&mut Self, Excerpt) -> Node,
    ) -> Node {
        let text = tex.text();
        let mut rest = trimmed(text, 0..text.len());
        let opens = text[rest.clone()].starts_with(OPENING);
        let closes = text[rest.clone()].ends_with(CLOSING);
        if !opens && !closes && self.builder.subequations.is_none() {
            return read(self, tex);
        }
        if opens {
            rest.start = self.open_subequations(&tex, rest.start);
        }
        if closes {
            rest.end -= CLOSING.len();
        }
        let mut node = match text[rest.clone()].trim() {
            "" => Node::Text(String::new()),
            _ => read(self, with_every_row_labelled(&tex.slice(rest.clone()))),
        };
        if let (Node::Formula(formula), Some(group)) = (&mut node, &mut self.builder.subequations) {
            formula.group_label = group.label.take_if(|_| formula.is_display);
        }
        if closes && self.builder.subequations.take().is_none() {
            let warning = Diagnostic::warning(format!("this `{CLOSING}` closes nothing"))
                .at(tex.span(rest.end..rest.end + CLOSING.len()))
                .hint(format!("write `{OPENING}` above its equations"));
            self.builder.diagnostics.push(warning);
        }
        node
    }

    /// Gives the offset after the opening and its label.
    fn open_subequations(&mut self, tex: &Excerpt, start: usize) -> usize {
        self.builder.warn_of_open_subequations();
        let text = tex.text();
        let mut end = start + OPENING.len();
        let count = self.count(LabelKind::Equation).unwrap_or_default();
        let label = label_at(text, trimmed(text, end..text.len()).start).map(|(name, after)| {
            end = after;
            let (place, number) = (tex.span(name.clone()), Some(Number::Count(count)));
            self.label(
                &text[name],
                place,
                LabelKind::Equation,
                number,
                Title::default(),
            )
        });
        self.builder.subequations = Some(Subequations {
            count,
            rows: 0,
            label,
            place: tex.span(start..start + OPENING.len()),
        });
        end
    }

    pub fn next_equation(&mut self) -> Number {
        let Some(group) = &mut self.builder.subequations else {
            return Number::Count(self.count(LabelKind::Equation).unwrap_or_default());
        };
        group.rows += 1;
        Number::Compound(format!("{}{}", group.count, letters(group.rows)))
    }
}

impl ChapterBuilder<'_> {
    pub fn warn_of_open_subequations(&mut self) {
        if let Some(group) = self.subequations.take() {
            let warning = Diagnostic::warning(format!("this `{OPENING}` is never closed"))
                .hint(format!("write `{CLOSING}` below its last equation"));
            self.diagnostics.push(warning.at(group.place));
        }
    }
}

/// Gives an empty `\label` to each row that LaTeX would number and that has none, since letters
/// are what a group is for.
fn with_every_row_labelled(tex: &Excerpt) -> Excerpt {
    let text = tex.text();
    let mut result = tex.slice(0..0);
    let (mut done, mut row_start, mut depth) = (0, 0, 0);
    let (mut numbers_rows, mut is_settled) = (false, false);
    for command in commands(text) {
        let name = &text[command.argument.clone()];
        match (command.name, depth) {
            ("begin", 0) => {
                numbers_rows =
                    ROW_ENVIRONMENTS.contains(&name) || WHOLE_ENVIRONMENTS.contains(&name);
                (row_start, is_settled) = (command.range.end, false);
            }
            ("label" | "tag" | "nonumber" | "notag", _) => is_settled = true,
            ("end" | ROW_END, 1) => {
                let end = command.range.start;
                if numbers_rows && !is_settled && !text[row_start..end].trim().is_empty() {
                    result.append(tex, done..end);
                    result.push(r"\label{}", tex.span(end..end));
                    done = end;
                }
                (row_start, is_settled) = (command.range.end, false);
            }
            _ => {}
        }
        depth += i32::from(command.name == "begin") - i32::from(command.name == "end");
    }
    result.append(tex, done..text.len());
    result
}
