//! Card strings with gaps in them. Start at [`Pattern::read`].

use super::cards::{Card, Spelling};
use super::reading::{CardFault, misplaced, read, read_cards, spelling_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Fixed(Card),
    /// `?`, which a search replaces by each rank in turn.
    Free,
    /// `X`, which a family replaces by each of its fills.
    Slot,
}

impl Symbol {
    fn from_face(face: char) -> Option<Self> {
        match face {
            '?' => Some(Self::Free),
            'X' => Some(Self::Slot),
            _ => Card::from_face(face).map(Self::Fixed),
        }
    }

    pub fn card(self) -> Option<Card> {
        match self {
            Self::Fixed(card) => Some(card),
            _ => None,
        }
    }
}

/// One or more symbols, of which at most one is the slot and the first is not a 0.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    text: String,
    symbols: Vec<Symbol>,
}

impl Pattern {
    pub fn read(text: &str) -> Result<Self, CardFault> {
        let symbols = read(text, Symbol::from_face, "; X is the slot and ? any card")?;
        let pattern = Self {
            text: text.to_owned(),
            symbols,
        };
        if let Some(second) = pattern.places_of(Symbol::Slot).nth(1) {
            return Err(pattern.fault_at(second, "is a second slot").hint(
                "a family has one X; a fill may have several cards, as in [\"QJ\", \"TK\"]",
            ));
        }
        if pattern.symbols[0] == Symbol::Fixed(Card::ZERO) {
            return Err(pattern
                .fault_at(0, "cannot lead a play")
                .hint("leave it out"));
        }
        Ok(pattern)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    pub fn places_of(&self, symbol: Symbol) -> impl Iterator<Item = usize> {
        (0..self.symbols.len()).filter(move |&place| self.symbols[place] == symbol)
    }

    pub fn slot(&self) -> Option<usize> {
        self.places_of(Symbol::Slot).next()
    }

    pub(super) fn fault_at(&self, place: usize, complaint: &str) -> CardFault {
        misplaced(&self.text, place, complaint)
    }
}

/// The cards that a `?` may be: one or more, in rising order.
#[derive(Clone, Debug)]
pub(crate) struct Ranks {
    cards: Vec<Card>,
    /// How it writes an ace, if it has one.
    pub spelling: Option<Spelling>,
}

impl Ranks {
    pub fn read(text: &str) -> Result<Self, CardFault> {
        let mut cards = read_cards(text)?;
        if let Some(again) = (0..cards.len()).find(|&at| cards[..at].contains(&cards[at])) {
            return Err(misplaced(text, again, "repeats a rank")
                .hint("name each rank once; 1 is the same card as A, and ten is T"));
        }
        cards.sort();
        let spelling = spelling_of(text);
        Ok(Self { cards, spelling })
    }

    pub fn cards(&self) -> &[Card] {
        &self.cards
    }
}
