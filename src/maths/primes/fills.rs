//! What may stand in a family's slot, and where the slot may be. Start at [`Fills`].

use std::collections::BTreeSet;

use super::cards::{Card, rank_sum};
use super::pattern::{Pattern, Symbol};
use super::reading::{CardFault, read_cards};
use crate::diagnostic::{Fault, fault};

/// The cards that replace the slot in one member.
pub(crate) type Fill = Vec<Card>;

/// A kind of family: one of the players', or a list of the author's own.
#[derive(Clone, Debug)]
pub(crate) struct Fills {
    name: &'static str,
    rule: FillRule,
    position: SlotPosition,
}

#[derive(Clone, Debug)]
enum FillRule {
    Listed(Vec<Fill>),
    /// The single cards up to `highest` that avoid a multiple of 3, when there are `count` of them.
    AvoidingThree {
        highest: usize,
        count: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SlotPosition {
    First,
    Last,
    Anywhere,
}

const LISTED_KINDS: [(&str, SlotPosition, &[&str]); 5] = [
    ("quadruplet", SlotPosition::Last, &["A", "3", "7", "9"]),
    ("triplet", SlotPosition::Last, &["3", "7", "9"]),
    ("face", SlotPosition::Last, &["QJ", "TK", "QK", "JJ", "KK"]),
    (
        "21",
        SlotPosition::First,
        &["2A", "42", "63", "84", "T5", "Q6"],
    ),
    ("6006", SlotPosition::Last, &["T2J7", "T8Q3", "J4Q9"]),
];

/// Each with its highest rank and its number of fills.
const AVOIDING_KINDS: [(&str, usize, usize); 3] =
    [("six-way", 9, 6), ("eight-way", 13, 8), ("nine-way", 13, 9)];

impl Fills {
    pub fn named(typed: &str) -> Result<Self, Fault> {
        let wanted = typed.to_lowercase();
        let kind = |name, rule, position| Self {
            name,
            rule,
            position,
        };
        if let Some(&(name, position, texts)) = LISTED_KINDS.iter().find(|kind| kind.0 == wanted) {
            return Ok(kind(name, Self::listed(texts)?.rule, position));
        }
        if let Some(&(name, highest, count)) = AVOIDING_KINDS.iter().find(|kind| kind.0 == wanted) {
            let rule = FillRule::AvoidingThree { highest, count };
            return Ok(kind(name, rule, SlotPosition::Anywhere));
        }
        let mut names = LISTED_KINDS.map(|kind| kind.0).to_vec();
        names.extend(AVOIDING_KINDS.map(|kind| kind.0));
        Err(fault!("{typed:?} is not a kind of family")
            .suggest(&wanted, names.iter().copied())
            .hint(format!("the kinds are \"{}\"", names.join("\", \"")))
            .hint("fills of your own go in a list, such as [\"3\", \"7\", \"9\"]"))
    }

    pub fn listed(texts: &[&str]) -> Result<Self, Fault> {
        if texts.is_empty() {
            return Err(fault!("there are no fills to put in the slot").hint(
                "list some, such as [\"3\", \"7\", \"9\"], or name a kind, such as \"triplet\"",
            ));
        }
        let mut seen = BTreeSet::new();
        let mut fills = Vec::new();
        for (index, text) in texts.iter().enumerate() {
            let fill = read_cards(text).map_err(|misread| misread.fault)?;
            if !seen.insert(fill.clone()) {
                return Err(
                    fault!("fill {}, {text:?}, repeats an earlier one", index + 1)
                        .hint("list each fill once; 1 is the same card as A"),
                );
            }
            fills.push(fill);
        }
        Ok(Self::anywhere(fills))
    }

    /// A single empty fill, with which a lone prime counts as a family of one.
    pub(super) fn nothing() -> Self {
        Self::anywhere(vec![Fill::new()])
    }

    fn anywhere(fills: Vec<Fill>) -> Self {
        Self {
            name: "listed",
            rule: FillRule::Listed(fills),
            position: SlotPosition::Anywhere,
        }
    }

    pub fn name(&self) -> &str {
        self.name
    }

    /// How many members a family of this kind has.
    pub fn count(&self) -> usize {
        match &self.rule {
            FillRule::Listed(fills) => fills.len(),
            FillRule::AvoidingThree { count, .. } => *count,
        }
    }

    /// The fills, unless they depend on the other cards.
    pub fn fixed(&self) -> Option<&[Fill]> {
        match &self.rule {
            FillRule::Listed(fills) => Some(fills),
            FillRule::AvoidingThree { .. } => None,
        }
    }

    /// Every fill that some family of this kind has.
    pub fn candidates(&self) -> Vec<Fill> {
        match self.rule {
            FillRule::Listed(ref fills) => fills.clone(),
            FillRule::AvoidingThree { highest, .. } => {
                Card::suit().take(highest).map(|card| vec![card]).collect()
            }
        }
    }

    /// The fills beside cards whose ranks have this sum. If there are not [`Self::count`] of them,
    /// those cards make no family of this kind.
    pub fn beside(&self, sum: usize) -> Vec<Fill> {
        let mut fills = self.candidates();
        if let FillRule::AvoidingThree { .. } = self.rule {
            fills.retain(|fill| !(sum + rank_sum(fill)).is_multiple_of(3));
        }
        fills
    }

    /// The place of the pattern's `X`, or else of each `?` that may become it. There is at least one.
    pub(super) fn slots(&self, pattern: &Pattern) -> Result<Vec<usize>, CardFault> {
        let (only, wanted) = match self.position {
            SlotPosition::First => (Some(0), "first"),
            SlotPosition::Last => (Some(pattern.symbols().len() - 1), "last"),
            SlotPosition::Anywhere => (None, "where the fills go"),
        };
        let allowed = |place: &usize| only.is_none_or(|only| only == *place);
        if let Some(slot) = pattern.slot() {
            if !allowed(&slot) {
                let complaint = format!("must come {wanted} in a {:?} family", self.name);
                return Err(pattern
                    .fault_at(slot, &complaint)
                    .hint("with a list of fills instead of a kind, the slot may be anywhere"));
            }
            return Ok(vec![slot]);
        }
        let slots: Vec<_> = pattern.places_of(Symbol::Free).filter(allowed).collect();
        if slots.is_empty() {
            return Err(fault!("{:?} has no slot", pattern.text())
                .hint(format!("put an X {wanted}"))
                .into());
        }
        Ok(slots)
    }
}
