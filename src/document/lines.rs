//! Walks text without losing count of offsets. Start at [`lines`].

use std::ops::Range;

/// Each line's offset, and its text without the line end.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_terminator('\n').scan(0, |next, line| {
        let start = *next;
        *next += line.len() + 1;
        Some((start, line))
    })
}

/// The text before the first line end.
pub(super) fn first_line(text: &str) -> &str {
    text.split_once('\n').map_or(text, |(line, _)| line)
}

/// A range of `text`, less the white space at either end.
pub(super) fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let rest = text[range.clone()].trim_start();
    let start = range.end - rest.len();
    start..start + rest.trim_end().len()
}

/// Strips up to `depth` quotation marks from the start of a line, and counts them.
pub(super) fn unquoted(mut line: &str, depth: usize) -> (&str, usize) {
    for count in 0..depth {
        match line.trim_start_matches([' ', '\t']).strip_prefix('>') {
            Some(rest) => line = rest,
            None => return (line, count),
        }
    }
    (line, depth)
}
