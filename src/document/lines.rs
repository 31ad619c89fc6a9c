//! Cuts text into lines and words, without losing count of offsets. Start at [`lines`].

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

/// The ASCII letters that start a text, such as the name of a TeX command, and the rest.
pub(super) fn split_letters(text: &str) -> (&str, &str) {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    text.split_at(text.len() - rest.len())
}

/// Whether a text holds any of these signs. It is quick, for ruling out a slower pass.
pub(super) fn contains_any(text: &str, signs: &[&str]) -> bool {
    let contains = |sign: &&str| memchr::memmem::find(text.as_bytes(), sign.as_bytes()).is_some();
    signs.iter().any(contains)
}

/// A range of `text`, less the white space at either end.
pub(super) fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let rest = text[range.clone()].trim_start();
    let start = range.end - rest.len();
    start..start + rest.trim_end().len()
}

/// Strips the `>` of up to `depth` quotations from the start of a line, and counts them.
pub(super) fn unquoted(mut line: &str, depth: usize) -> (&str, usize) {
    for count in 0..depth {
        match line.trim_start_matches([' ', '\t']).strip_prefix('>') {
            Some(rest) => line = rest,
            None => return (line, count),
        }
    }
    (line, depth)
}
