//! Scans text for what Markdown must not see: formulas, values and references. Start at [`scan`].

use std::ops::Range;

use super::brackets::Bracket;
use super::delimiters::Delimiter;
use super::formula_ends::CurrentLine;
use super::reference_syntax::ScannedGroup;
use super::verbatim::Verbatim;
use crate::document::dialect::Dialect;
use crate::document::lines::trimmed;

pub(super) const VALUE_OPENING: &str = "`{calc}";

/// A part of the text that is hidden from the Markdown parser.
#[derive(Clone, Debug)]
pub(super) struct MaskedSpan {
    pub range: Range<usize>,
    /// The TeX, the code or the name.
    pub inside: Range<usize>,
    pub kind: MaskedKind,
}

#[derive(Clone, Debug)]
pub(super) enum MaskedKind {
    Formula {
        is_display: bool,
        is_escaped: bool,
        may_be_text: bool,
        label: Option<Range<usize>>,
    },
    Value,
    References(Box<ScannedGroup>),
    IndexMark,
    /// The opening of a display that is never closed.
    Unclosed,
    /// The `<` of raw HTML that is never closed.
    LessThan,
    Bracket(Bracket),
}

impl MaskedSpan {
    /// A span that has no delimiters round its inside.
    pub fn whole(range: Range<usize>, kind: MaskedKind) -> Self {
        let inside = range.clone();
        Self {
            range,
            inside,
            kind,
        }
    }

    /// TeX that stands in prose with no delimiters, as a macro's definition may.
    pub fn bare_tex(range: Range<usize>, may_be_text: bool) -> Self {
        let kind = MaskedKind::Formula {
            is_display: false,
            is_escaped: false,
            may_be_text,
            label: None,
        };
        Self::whole(range, kind)
    }
}

pub(super) struct MaskScanner<'a> {
    pub text: &'a str,
    pub verbatim: &'a Verbatim,
    delimiters: Vec<Delimiter<'a>>,
    pub line: CurrentLine,
    masked_spans: Vec<MaskedSpan>,
}

/// Finds every span to mask, in order. No two overlap.
pub(super) fn scan(text: &str, verbatim: &Verbatim, dialect: &Dialect) -> Vec<MaskedSpan> {
    let mut scanner = MaskScanner {
        text,
        verbatim,
        delimiters: dialect.delimiters(),
        line: CurrentLine::default(),
        masked_spans: Vec::new(),
    };
    let mut can_open = [false; 256];
    let openings = scanner.delimiters.iter().map(|delimiter| delimiter.left);
    for opening in openings.chain(["[", "\\", "@"]) {
        can_open[usize::from(opening.as_bytes()[0])] = true;
    }
    let bytes = text.as_bytes();
    let mut verbatim_ranges = verbatim.ranges.iter().peekable();
    let mut offset = 0;
    while offset < bytes.len() {
        if offset == 0 || bytes[offset - 1] == b'\n' {
            scanner.line = CurrentLine::at(text, offset);
        }
        while verbatim_ranges
            .next_if(|next| next.range.start < offset)
            .is_some()
        {}
        offset = if let Some(verbatim) = verbatim_ranges.next_if(|next| next.range.start == offset)
        {
            scanner.value(verbatim.range.clone());
            verbatim.range.end
        } else if can_open[usize::from(bytes[offset])] {
            scanner.step(offset)
        } else {
            offset + 1
        };
    }
    scanner.masked_spans
}

impl MaskScanner<'_> {
    /// Records the formula or reference that opens at `start`, if any. Gives the offset to scan
    /// next.
    fn step(&mut self, start: usize) -> usize {
        let rest = &self.text[start..];
        let mut openings = self
            .delimiters
            .iter()
            .filter(|each| rest.starts_with(each.left));
        let longest = openings.clone().next().copied();
        // `$$` is never read as two `$`. But where GitHub's $`…`$ does not match, `$…$` may.
        let formula = match longest {
            Some(delimiter) if delimiter.is_display => self.formula(start, delimiter),
            _ => openings.find_map(|delimiter| self.formula(start, *delimiter)),
        };
        let masked = formula
            .or_else(|| self.subequations(start))
            .or_else(|| self.environment(start))
            .or_else(|| self.macro_definition(start))
            .or_else(|| self.references(start))
            .or_else(|| self.index_mark(start))
            .or_else(|| self.unclosed(start, longest?));
        if let Some(masked) = masked {
            let end = masked.range.end;
            self.masked_spans.push(masked);
            return end;
        }
        match (longest, rest.as_bytes()) {
            (_, [b'\\', escaped, ..]) if escaped.is_ascii_punctuation() => start + 2,
            // The second half of an empty display opens no other.
            (_, [b'$', b'$', b'$', b'$', ..]) => start + 4,
            (Some(delimiter), _) if delimiter.is_display => start + delimiter.left.len(),
            _ => start + 1,
        }
    }

    fn value(&mut self, range: Range<usize>) {
        let span = &self.text[range.clone()];
        if span.starts_with(VALUE_OPENING) && span.ends_with('`') {
            let inside = trimmed(self.text, range.start + VALUE_OPENING.len()..range.end - 1);
            if !inside.is_empty() {
                let kind = MaskedKind::Value;
                self.masked_spans.push(MaskedSpan {
                    range,
                    inside,
                    kind,
                });
            }
        }
    }
}
