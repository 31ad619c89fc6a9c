//! Prints a [`Notation`] in three ways: as [`text`], as plain [`html`], and as [`tex`].

mod line;
mod stacked;
#[cfg(test)]
mod tests;

pub(crate) use line::{html, sentence_html, sentence_text, text};
pub(crate) use stacked::{Layout, Part, is_large, tex};

#[cfg(doc)]
use crate::exhibit::Notation;

/// A number with more digits than this is wider than a phone, so it has to wrap.
const LONGEST_UNBROKEN: usize = 32;

/// Runs one level of a recursion over notation, on a stack that grows as needed.
fn descend<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 2 << 20, level)
}
