//! Single plays: reading, spelling and drawing them.

use dashu_int::UBig;

use super::arguments::Play;
use super::{pictures, working};
use crate::budget::limits::TABLE_CELLS;
use crate::builtins::factorisation::rely_on;
use crate::builtins::tables::HighlightedCells;
use crate::calc::{FromValue, Machine, Outcome, Topic, Value};
use crate::diagnostic::fault;
use crate::exhibit::{self, CardRow, Exhibit};
use crate::maths::primes::{self, Ranks, inserted, read_faces, value};

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("cards(play)", cards)
        .about(
            "The number that a row of cards spells. `A` or `1` is the ace, `T` the ten, `J`, `Q` and `K` are 11 \
             to 13, and `0` is a joker played as zero. Either letter case will do.",
        )
        .example("cards(\"8T4A\")", "81041")
        .explained_by(working::reading);
    topic
        .function("show_cards(rows, highlight=)", show_cards)
        .about(
            "Draws card strings, one a row. `X` is a slot, `?` any card, `*` a joker and a space a gap. The value \
             that `highlight` sees is the card's letter or digit.",
        )
        .picture("show_cards([\"8T4X\", \"8T4A\"], highlight=[(1, 3)])");
    topic
        .function("to_cards(n, ranks=\"A23456789TJQK\")", to_cards)
        .about(
            "The rows of cards that spell `n`, shortest first. Each card is one of `ranks`, which may include `0`, \
             and no deck limits them.",
        )
        .example("to_cards(1213)", "[\"QK\", \"QA3\", \"A2K\", \"A2A3\"]")
        .example("to_cards(20)", "[]");
    topic
        .function("takoashi(stem)", takoashi)
        .about(
            "For each card of the stem, the list of cards that give a prime when inserted just before that card. \
             It is shown as a staircase of those primes.",
        )
        .example("takoashi(\"34356789\")[1]", "[\"2\", \"8\", \"T\"]");
}

fn cards(_: &mut Machine, Play(cards): Play) -> Outcome<UBig> {
    Ok(value(&cards))
}

/// Rows of faces and gaps.
struct Faces(Vec<Vec<Option<char>>>);

impl FromValue for Faces {
    fn kind() -> String {
        "a list of card strings".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        // A string is a collection of characters too, but here it means one row.
        if let Some(text) = value.as_str() {
            return Ok(Self(vec![read_faces(text)?]));
        }
        let texts = Vec::<String>::from_value(value, machine)?;
        if texts.is_empty() {
            return Err(fault!("there are no cards to show").into());
        }
        TABLE_CELLS.check(texts.iter().map(|text| text.chars().count()).sum())?;
        let rows = texts
            .iter()
            .map(|text| read_faces(text).map_err(|misread| misread.fault));
        Ok(Self(rows.collect::<Result<_, _>>()?))
    }
}

fn show_cards(
    machine: &mut Machine,
    Faces(rows): Faces,
    highlight: Option<HighlightedCells>,
) -> Outcome {
    let text = |face: &Option<char>| Value::from(face.map(String::from).unwrap_or_default());
    let values: Vec<Vec<_>> = rows
        .iter()
        .map(|row| row.iter().map(text).collect())
        .collect();
    let marked = highlight.map(|highlight| highlight.cells(machine, &values));
    let marked = marked.transpose()?.unwrap_or_default();
    let draw = |(row, faces): (usize, &Vec<Option<char>>)| {
        let card = |(column, face): (usize, &Option<char>)| {
            let marked = marked.contains(&(row, column));
            face.map(|face| exhibit::Card { face, marked })
        };
        CardRow {
            cards: faces.iter().enumerate().map(card).collect(),
            remark: None,
            fails: false,
        }
    };
    let picture = Exhibit::Cards(rows.iter().enumerate().map(draw).collect());
    Ok(Value::picture(picture, &mut machine.budget)?)
}

fn to_cards(machine: &mut Machine, n: UBig, ranks: Ranks) -> Outcome {
    let rows = primes::spellings(&n, ranks.cards(), &mut machine.budget)?;
    let spelling = ranks.spelling.unwrap_or_default();
    let texts = rows.iter().map(|row| spelling.spell(row));
    card_strings(machine, texts, rows.len(), rows.last().map_or(0, Vec::len))
}

/// A list of `count` strings of `length` cards.
pub(super) fn card_strings(
    machine: &mut Machine,
    texts: impl Iterator<Item = String>,
    count: usize,
    length: usize,
) -> Outcome {
    /// A string's own value and its place in the list.
    const BYTES_PER_STRING: usize = 96;
    machine
        .budget
        .allocate(count * BYTES_PER_STRING + count * length)?;
    machine.budget.spend_each(count, length as u64)?;
    let mut items = Vec::with_capacity(count);
    items.extend(texts.map(Value::from));
    Ok(items.into())
}

fn takoashi(machine: &mut Machine, Play(stem): Play) -> Outcome {
    let legs = primes::takoashi(&stem, &mut machine.budget)?;
    let mut lists = Vec::new();
    for (place, leg) in legs.iter().enumerate() {
        for &card in leg {
            rely_on(machine, &value(&inserted(&stem, place, card)));
        }
        lists.push(Value::list(leg.iter().map(|card| card.face().to_string())));
    }
    Ok(Value::drawn_list(lists, move |_, budget| {
        pictures::staircase(&stem, &legs, budget)
    }))
}
