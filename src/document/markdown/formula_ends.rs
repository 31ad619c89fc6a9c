//! Finds where a formula ends. Start at [`MaskScanner::formula`].

use super::ambiguity::FormulaCandidate;
use super::attributes::{label_at, leading_name};
use super::delimiters::{Ambiguity, Delimiter, ROW_ENVIRONMENTS, WHOLE_ENVIRONMENTS};
use super::scanner::{MaskScanner, MaskedKind, MaskedSpan};
use crate::document::lines::unquoted;

/// A search passes over at most so many delimiters inside braces, which keeps the scan linear.
const MOST_INNER_DELIMITERS: usize = 32;

const BLANKS: [char; 2] = [' ', '\t'];

/// The line that the scanner is on.
#[derive(Default)]
pub(super) struct CurrentLine {
    /// The offset past its `>` signs and list markers.
    pub content: usize,
    /// How many block quotations it is in.
    pub quotations: usize,
    is_table_row: bool,
}

impl CurrentLine {
    pub fn at(text: &str, start: usize) -> Self {
        let mut rest = &text[start..];
        let mut quotations = 0;
        loop {
            let (inside, count) = unquoted(rest, usize::MAX);
            quotations += count;
            rest = inside.trim_start_matches(BLANKS);
            let numbered = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
            let item = (rest.strip_prefix(['-', '+', '*'])).or(numbered.strip_prefix(['.', ')']));
            match item.filter(|item| item.starts_with(BLANKS)) {
                Some(item) => rest = item,
                None => break,
            }
        }
        Self {
            content: text.len() - rest.len(),
            quotations,
            is_table_row: rest.starts_with('|'),
        }
    }
}

impl MaskScanner<'_> {
    pub fn formula(&self, start: usize, delimiter: Delimiter) -> Option<MaskedSpan> {
        let from = start + delimiter.left.len();
        let opens_line = start == self.line.content;
        let allows_blank_lines = delimiter.is_display && (opens_line || self.ends_line(from));
        let close = self.closing(from, delimiter, allows_blank_lines)?;
        let mut end = close + delimiter.right.len();
        let mut label = None;
        if delimiter.is_display
            && let Some((name, label_end)) = label_at(self.text, self.next_word(end))
        {
            label = Some(name);
            end = label_end;
        }
        let candidate = FormulaCandidate {
            before: &self.text[..start],
            inside: &self.text[from..close],
            after: &self.text[end..],
            stands_alone: opens_line && self.ends_line(end),
            is_in_table: self.line.is_table_row,
        };
        // TeX itself needs the backslash in `$\text{a\_b}$`.
        let needs_escapes =
            delimiter.ambiguity == Ambiguity::Price && candidate.inside.contains(r"\text");
        (label.is_some() || candidate.is_formula(delimiter.ambiguity)).then_some(MaskedSpan {
            range: start..end,
            inside: from..close,
            kind: MaskedKind::Formula {
                is_display: delimiter.is_display,
                is_escaped: delimiter.is_escaped && !needs_escapes,
                may_be_text: label.is_none() && candidate.may_be_text(delimiter.ambiguity),
                label,
            },
        })
    }

    /// Finds the closing delimiter. One inside braces, as in `\text{if $x$}`, is used only if there
    /// is no other.
    fn closing(
        &self,
        from: usize,
        delimiter: Delimiter,
        allows_blank_lines: bool,
    ) -> Option<usize> {
        let bytes = self.text.as_bytes();
        let (left, right) = (delimiter.left.as_bytes(), delimiter.right.as_bytes());
        let mut last_resort = None;
        let mut inner_delimiters = 0;
        let mut braces = 0_usize;
        let mut offset = from;
        while offset < bytes.len() && inner_delimiters < MOST_INNER_DELIMITERS {
            let rest = &bytes[offset..];
            if rest.starts_with(right) {
                let is_in_code = self.verbatim.around(offset).is_some_and(|verbatim| {
                    !verbatim.is_block && verbatim.range.end > offset + right.len()
                });
                if !is_in_code {
                    if braces == 0 {
                        return Some(offset);
                    }
                    last_resort.get_or_insert(offset);
                }
                inner_delimiters += 1;
            } else if let Some(after) = rest.strip_prefix(left) {
                // `\\[2pt]` is a line break, even between `\\[` and `\\]`.
                if !(delimiter.is_escaped && after.first().is_some_and(u8::is_ascii_digit)) {
                    break;
                }
                inner_delimiters += 1;
            }
            match rest {
                [b'\\', escaped, ..] if escaped.is_ascii_punctuation() => offset += 1,
                [b'{', ..] => braces += 1,
                [b'}', ..] => braces = braces.saturating_sub(1),
                [b'\n', ..] if !self.continues_on(offset + 1, allows_blank_lines) => break,
                _ => {}
            }
            offset += 1;
        }
        last_resort
    }

    /// Whether a formula can continue on the line that begins at `start`.
    pub fn continues_on(&self, start: usize, allows_blank_lines: bool) -> bool {
        let (line, quotations) = unquoted(&self.text[start..], self.line.quotations);
        let line = line.trim_start_matches(BLANKS);
        if line.starts_with('\n') {
            return allows_blank_lines && quotations == self.line.quotations;
        }
        let is_fence = line.starts_with("```") || line.starts_with("~~~");
        let is_heading = line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
        !(is_fence || is_heading || self.line.is_table_row && line.starts_with('|'))
    }

    fn ends_line(&self, offset: usize) -> bool {
        let rest = self.text[offset..].trim_start_matches(BLANKS);
        rest.is_empty() || rest.starts_with('\n')
    }

    /// Where the next word starts, on this line or the one below.
    pub fn next_word(&self, offset: usize) -> usize {
        let mut rest = self.text[offset..].trim_start_matches(BLANKS);
        if let Some(below) = rest.strip_prefix('\n') {
            let (line, _) = unquoted(below, self.line.quotations);
            rest = line.trim_start_matches(BLANKS);
        }
        self.text.len() - rest.len()
    }

    /// `\begin{align} … \end{align}` and the like, with no delimiters round it.
    pub fn environment(&self, start: usize) -> Option<MaskedSpan> {
        let name = leading_name(self.text[start..].strip_prefix(r"\begin{")?);
        let stem = name.strip_suffix('*').unwrap_or(name);
        let is_display = ROW_ENVIRONMENTS.contains(&stem) || WHOLE_ENVIRONMENTS.contains(&stem);
        let (left, right) = (format!(r"\begin{{{name}}}"), format!(r"\end{{{name}}}"));
        if !is_display || start != self.line.content || !self.text[start..].starts_with(&left) {
            return None;
        }
        let mut masked = self.formula(start, Delimiter::display(&left, &right, Ambiguity::None))?;
        masked.inside = start..masked.inside.end + right.len();
        if let MaskedKind::Formula { may_be_text, .. } = &mut masked.kind {
            // Release 0.1 left a diagram as text, so a fault in one must not stop a build.
            *may_be_text |= stem == "CD";
        }
        Some(masked)
    }

    /// A display's opening delimiter that stands alone on its line and is never closed.
    pub fn unclosed(&self, start: usize, delimiter: Delimiter) -> Option<MaskedSpan> {
        let end = start + delimiter.left.len();
        let is_unclosed = delimiter.is_display
            && start == self.line.content
            && self.ends_line(end)
            && self.closing(end, delimiter, true).is_none();
        is_unclosed.then(|| MaskedSpan::whole(start..end, MaskedKind::Unclosed))
    }
}
