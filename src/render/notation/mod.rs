//! Prints a [`Notation`] in three ways: as [`text`], as plain [`html()`], and as [`tex()`].
//! [`latex()`] makes that TeX into source for other programs.

mod html;
mod latex;
#[cfg(test)]
mod tests;
mod tex;

pub(crate) use html::html;
pub(crate) use latex::{ascii_spelling, latex};
pub(crate) use tex::{MathStyle, TexPiece, is_large, tex};

use super::messages::{Messages, Phrase};
use crate::exhibit::{Message, Notation};

/// A number or text with more characters than this is wider than a phone, so it has to wrap.
pub(super) const LONGEST_UNBROKEN: usize = 32;

/// A formula as it would be typed: `z^2 + z + 1`, `1/3`, `-4`.
pub(crate) fn text(notation: &Notation, messages: &Messages) -> String {
    notation.plain(&|message| sentence_text(message, messages))
}

/// A message in words, with its arguments as [`text`].
pub(crate) fn sentence_text(message: &Message, messages: &Messages) -> String {
    let mut sentence = String::new();
    for phrase in messages.phrases(message) {
        match phrase {
            Phrase::Words(words) => sentence.push_str(words),
            Phrase::Argument(value) => sentence.push_str(&text(value, messages)),
        }
    }
    sentence
}
