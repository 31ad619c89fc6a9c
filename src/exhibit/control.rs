//! What a reader can work on a page: controls, games and answer boxes. Start at [`Control`].
//!
//! Each that needs the engine has an `input`: its place among those that its block made. The page
//! sends that back with a text, and the block is run again.

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};
use serde::{Deserialize, Serialize};

use super::{Exhibit, Notation, with_point};

/// Lets the reader choose a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Control {
    pub input: usize,
    pub label: Option<ControlLabel>,
    pub kind: ControlKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ControlLabel {
    Given(Notation),
    /// The name that its statement assigns.
    Name(Notation),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ControlKind {
    /// Its positions run from 0 to `last`.
    Slider {
        position: u64,
        last: u64,
        value: Notation,
    },
    Choice {
        options: Vec<Notation>,
        chosen: usize,
    },
    /// With `is_unread`, the text means nothing, and the starting value stands in.
    Entry { text: String, is_unread: bool },
}

/// A game against the engine, with the reader to move unless it is over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Game {
    pub input: usize,
    pub position: Box<Exhibit>,
    /// Where the reader's last move led, before the engine answered.
    pub before_reply: Option<Notation>,
    /// Each position that the reader can move to, with the text that makes the move.
    pub moves: Vec<(Notation, String)>,
    /// The index of a move that wins, if one does.
    pub winning_move: Option<usize>,
    /// The text that takes back the last move, if one was made.
    pub undo: Option<String>,
    /// Whether the reader made the last move of the game.
    pub is_won: bool,
}

/// What an answer box accepts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Answer {
    /// Any spelling of a number within the tolerance of this one.
    Number {
        value: Fraction,
        tolerance: Option<Fraction>,
    },
    Text(String),
    /// Each option, and whether it is right.
    Choice(Vec<(Notation, bool)>),
    /// A value that only the engine can compare. `marked` is what the reader last typed.
    Value {
        input: usize,
        expected: Notation,
        marked: Option<(String, Mark)>,
    },
}

/// How the answer boxes of a block are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum AnswerStyle {
    /// As boxes that mark what the reader types.
    #[default]
    Marked,
    /// As room to write in, with no trace of the answer.
    Blank,
    /// With the answer written out.
    Given,
}

/// Both parts are decimal digits, the first perhaps with a `-`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fraction {
    pub numerator: String,
    pub denominator: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Mark {
    Right,
    Wrong,
    Unread,
}

impl Answer {
    /// What it accepts.
    pub fn expected(&self) -> Notation {
        match self {
            Self::Number { value, .. } if value.denominator == "1" => {
                Notation::number(&value.numerator)
            }
            Self::Number { value, tolerance } => {
                let rounded = tolerance.as_ref().and_then(|it| value.rounded_within(it));
                let exact = || format!("{}/{}", value.numerator, value.denominator);
                Notation::text(rounded.map_or_else(exact, |digits| format!("≈ {digits}")))
            }
            Self::Text(text) => Notation::text(text),
            Self::Choice(options) => {
                let right = options.iter().filter(|(_, is_right)| *is_right);
                let right = right.map(|(option, _)| option.clone());
                Notation::joined(right, &Notation::text(", "))
            }
            Self::Value { expected, .. } => expected.clone(),
        }
    }
}

impl Fraction {
    /// As a decimal with one place more than the tolerance needs, unless that is 0.
    fn rounded_within(&self, tolerance: &Self) -> Option<String> {
        let numerator: IBig = self.numerator.parse().ok()?;
        let denominator: UBig = self.denominator.parse().ok()?;
        if tolerance.numerator == "0" {
            return None;
        }
        let places = (tolerance.denominator.len() + 1)
            .saturating_sub(tolerance.numerator.len())
            .max(1);
        let sign = if numerator < IBig::ZERO { "-" } else { "" };
        let scaled = numerator.unsigned_abs() * UBig::from(10_u8).pow(places);
        let rounded = (scaled + (&denominator >> 1)) / denominator;
        Some(format!("{sign}{}", with_point(&rounded, places)))
    }
}

impl ControlKind {
    /// What is chosen or typed.
    pub fn value(&self) -> Notation {
        match self {
            Self::Slider { value, .. } => value.clone(),
            Self::Choice { options, chosen } => options[*chosen].clone(),
            Self::Entry { text, .. } => Notation::text(text),
        }
    }
}

impl ControlLabel {
    pub fn notation(&self) -> &Notation {
        let (Self::Given(notation) | Self::Name(notation)) = self;
        notation
    }
}
