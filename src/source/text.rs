//! A decoded file, and a place in one. Start at [`Source`] and [`Span`].

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::SourcePath;

/// Characters are counted ahead in blocks of this many bytes, so that a column is quick to find
/// however long its line is.
const BLOCK: usize = 4096;

/// The text of one file, in UTF-8 with `\n` line ends.
#[derive(Debug)]
pub(crate) struct Source {
    pub path: SourcePath,
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
    /// The number of characters before each block.
    block_counts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(path: SourcePath, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self {
            path,
            text: text.into(),
            line_starts: OnceLock::new(),
            block_counts: OnceLock::new(),
        })
    }

    /// The span of a byte range, pulled back inside the text and onto whole characters.
    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let start = self.text.floor_char_boundary(range.start);
        let end = self.text.ceil_char_boundary(range.end).max(start);
        Span {
            source: Arc::clone(self),
            range: start..end,
        }
    }

    /// The number, from 1, and the bytes of the line that holds an offset.
    pub fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = self.line_starts();
        let number = starts.partition_point(|start| *start <= offset);
        let end = starts.get(number).map_or(self.text.len(), |next| next - 1);
        (number, starts[number - 1]..end)
    }

    fn characters_before(&self, offset: usize) -> usize {
        let boundary = |block: usize| self.text.floor_char_boundary(block * BLOCK);
        let count = |range: Range<usize>| self.text[range].chars().count();
        let counts = self.block_counts.get_or_init(|| {
            let mut counts = vec![0];
            for block in 0..self.text.len() / BLOCK {
                counts.push(counts[block] + count(boundary(block)..boundary(block + 1)));
            }
            counts
        });
        counts[offset / BLOCK] + count(boundary(offset / BLOCK)..offset)
    }

    /// The offset of each line.
    pub fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let breaks = self.text.match_indices('\n').map(|(index, _)| index + 1);
            std::iter::once(0).chain(breaks).collect()
        })
    }
}

/// A range of bytes in a file. It displays as `file:line:column`.
#[derive(Clone)]
pub(crate) struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Span {
    /// Where the span starts. Both count from 1, and the column counts characters.
    pub fn line_and_column(&self) -> (usize, usize) {
        let (number, line) = self.source.line_at(self.range.start);
        let before = |offset| self.source.characters_before(offset);
        (number, before(self.range.start) - before(line.start) + 1)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.line_and_column();
        write!(f, "{}:{line}:{column}", self.source.path)
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_counts_characters_on_a_line_of_any_length() {
        let source = Source::new(SourcePath::new("a.md"), format!("é\n{}", "語".repeat(3000)));
        for before in 0..=3000 {
            let offset = "é\n".len() + before * "語".len();
            assert_eq!(
                source.span(offset..offset).line_and_column(),
                (2, before + 1)
            );
        }
    }
}
