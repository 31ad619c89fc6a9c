//! The contents of a book that has no `SUMMARY.md`. Start at [`in_file_order`].

use unicode_normalization::UnicodeNormalization;

use super::names::is_index;
use super::{Numbering, PendingEntry};
use crate::document::{Entry, EntryKind, Title};

/// A number or a word in a file's name. Sorting by these puts `ch2` before `ch10`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum NameChunk {
    /// Its length without leading zeros, then its digits, so that it may be of any size.
    Number(usize, String),
    Letters(String),
}

/// Chapters in natural order, each folder's index first. The book's own index has no number.
pub(super) fn in_file_order(mut names: Vec<String>) -> Vec<PendingEntry> {
    names.sort_by_cached_key(|name| (sort_key(name), name.clone()));
    let line = |name: String| {
        let numbering = match name.contains('/') || !is_index(&name) {
            true => Numbering::Digits,
            false => Numbering::Outside,
        };
        PendingEntry {
            entry: Entry::new(EntryKind::Draft, Title::default()),
            numbering,
            name: Some(name),
            place: None,
        }
    };
    names.into_iter().map(line).collect()
}

fn sort_key(name: &str) -> Vec<Vec<NameChunk>> {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let mut key: Vec<_> = stem.split('/').map(chunks).collect();
    if is_index(name) {
        key.pop();
    }
    key
}

fn chunks(part: &str) -> Vec<NameChunk> {
    // NFKC turns full-width digits into ASCII ones, so `第２章` sorts as number 2.
    let letters: Vec<_> = part.nfkc().flat_map(char::to_lowercase).collect();
    let chunk = |letters: &[char]| {
        let text: String = letters.iter().collect();
        if !letters[0].is_ascii_digit() {
            return NameChunk::Letters(text);
        }
        let digits = text.trim_start_matches('0');
        NameChunk::Number(digits.len(), digits.to_owned())
    };
    let chunks = letters.chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    chunks.map(chunk).collect()
}
