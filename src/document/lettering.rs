//! Counts in letters and in Roman numerals. Start at [`Lettering`] and [`letters`].

const ROMAN_UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];

/// How the items of a list are marked: from `(a)` to `(z)`, or from `(i)` to `(xxxix)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lettering {
    Alphabet,
    Roman,
}

impl Lettering {
    /// The number, from 1, that some lower-case letters stand for.
    pub(super) fn number(self, letters: &str) -> Option<u64> {
        match (self, letters.as_bytes()) {
            (Self::Alphabet, [letter]) => Some(u64::from(letter - b'a') + 1),
            (Self::Alphabet, _) => None,
            (Self::Roman, _) => {
                let units = letters.trim_start_matches('x');
                let tens = Some(letters.len() - units.len()).filter(|tens| *tens < 4)?;
                Some((10 * tens + ROMAN_UNITS.iter().position(|it| *it == units)?) as u64)
            }
        }
    }

    /// The inverse of [`Self::number`].
    pub fn spell(self, number: usize) -> String {
        match self {
            Self::Alphabet => letters(number),
            Self::Roman => "x".repeat(number / 10) + ROMAN_UNITS[number % 10],
        }
    }
}

/// A count from 1 as a, b, …, z, aa, ab, ….
pub(crate) fn letters(mut count: usize) -> String {
    let mut letters = String::new();
    while count > 0 {
        count -= 1;
        letters.insert(0, char::from(b'a' + (count % 26) as u8));
        count /= 26;
    }
    letters
}
