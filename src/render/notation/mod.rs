//! Prints a [`Notation`] in three ways: as [`text`], as plain [`html`], and as [`tex`].

mod html;
mod text;

pub(crate) use html::html;
pub(crate) use text::{sentence_text, text};

use crate::exhibit::{Bracket, Notation};

/// Runs one level of a recursion over notation, on a stack that grows as needed.
fn descend<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(64 << 10, 1 << 20, level)
}

/// The opening and closing characters of a bracket.
fn bracket_pair(bracket: Bracket) -> (char, char) {
    match bracket {
        Bracket::Round => ('(', ')'),
        Bracket::Square => ('[', ']'),
        Bracket::Curly => ('{', '}'),
        Bracket::Bars => ('|', '|'),
        Bracket::Floor => ('⌊', '⌋'),
        Bracket::Ceiling => ('⌈', '⌉'),
    }
}

/// Whether `parts[index]` is a fraction that a neighbour would run into on a flat line, where
/// `(1/2)x` must not become `1/2x`, nor `a mod (1/2)` become `a mod 1/2`.
fn is_fraction_misread(parts: &[Notation], index: usize) -> bool {
    use Notation::{Fraction, Operator, Relation, Separator, Series, Symbol, Text, Words};
    let stands_apart = |part: &Notation| {
        matches!(
            part,
            Operator(_) | Relation(_) | Separator(_) | Text(_) | Words(_)
        )
    };
    let is_clear_before = match parts[..index].last() {
        None | Some(Symbol('−') | Series { .. }) => true,
        Some(Operator('%')) => false,
        Some(part) => stands_apart(part),
    };
    matches!(parts[index], Fraction(..))
        && !(is_clear_before && parts.get(index + 1).is_none_or(stands_apart))
}
