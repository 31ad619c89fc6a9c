//! Numbers the entries of the contents. Start at [`assign`].

use crate::document::Entry;
use crate::document::letters;

/// The kind of number that an entry asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Numbering {
    /// It stands outside the list, as a preface or a part does.
    Outside,
    /// Its opening heading declines a number, and so the entries under it have none either.
    Declined,
    Digits,
    /// It is an appendix.
    Letters,
}

/// Numbers run on across parts and separators. Appendices have a run of their own.
pub(super) fn assign(entries: &mut [Entry], numberings: &[Numbering]) {
    let (mut chapters, mut appendices) = (0, 0);
    // For each open entry, its number and how many numbered entries it holds so far.
    let mut open: Vec<(Option<String>, usize)> = Vec::new();
    for (entry, numbering) in entries.iter_mut().zip(numberings) {
        if *numbering == Numbering::Outside {
            continue;
        }
        open.truncate(entry.depth);
        let number = match (numbering, open.last_mut()) {
            (Numbering::Declined, _) | (_, Some((None, _))) => None,
            (_, Some((Some(parent), count))) => {
                *count += 1;
                Some(format!("{parent}.{count}"))
            }
            (Numbering::Letters, None) => {
                appendices += 1;
                Some(letters(appendices).to_uppercase())
            }
            (_, None) => {
                chapters += 1;
                Some(chapters.to_string())
            }
        };
        entry.number = number.as_deref().map(Into::into);
        open.push((number, 0));
    }
}
