//! The steps that `explain` shows for `cards`, `is_prime`, `factor` and `is_family`.

mod factoring;
mod family;
mod primality;

pub(super) use factoring::factoring;
pub(super) use family::family;
pub(super) use primality::primality;

use dashu_int::UBig;

use super::arguments::Play;
use super::pictures::drawn;
use crate::budget::Budget;
use crate::builtins::steps::formula_step;
use crate::calc::{Machine, Outcome, Value};
use crate::diagnostic::Fault;
use crate::exhibit::{CardRow, Exhibit, Message, Notation, Step, Table, TableCell};
use crate::maths::primes::digit_count;

/// A number of more digits is shown by its two ends.
const LONGEST_NUMBER: usize = 40;

/// How many digits each of those ends has.
const END_DIGITS: usize = 8;

pub(super) fn reading(_: &mut Machine, Play(cards): Play) -> Outcome<Vec<Step>> {
    let ranks = || cards.iter().map(|card| Notation::number(card.rank()));
    let row = CardRow {
        cards: drawn(&cards, false),
        remark: Some(Notation::joined(ranks(), &Notation::Separator(','))),
        fails: false,
    };
    let mut places = Vec::new();
    for (index, rank) in ranks().enumerate() {
        places.push(match digit_count(&cards[index + 1..]) {
            0 => rank,
            1 => rank.operator('·', Notation::number(10)),
            digits => rank.operator('·', Notation::number(10).raised(digits.into())),
        });
    }
    Ok(vec![
        Step::new(Message::new("play.ranks"), Exhibit::Cards(vec![row])),
        formula_step(
            Message::new("play.places"),
            Notation::joined(places, &Notation::Operator('+')),
        ),
    ])
}

/// A number for a working. The middle digits of a very long one are left out.
fn abridged(number: &UBig, budget: &mut Budget) -> Result<Notation, Fault> {
    let digits = Value::from(number.clone()).text(budget)?;
    if digits.len() <= LONGEST_NUMBER {
        return Ok(Notation::Number(digits));
    }
    Ok(Notation::Row(vec![
        Notation::number(&digits[..END_DIGITS]),
        Notation::Symbol('…'),
        Notation::number(&digits[digits.len() - END_DIGITS..]),
    ]))
}

/// Rows of remainders under their titles, with each 0 marked.
fn remainder_table(
    corner: Notation,
    header: Vec<Notation>,
    rows: Vec<(Notation, Vec<u32>)>,
) -> Exhibit {
    let cell = |remainder: u32| TableCell {
        marked: remainder == 0,
        ..Notation::number(remainder).into()
    };
    let (row_header, remainders): (_, Vec<_>) = rows.into_iter().unzip();
    Exhibit::Table(Table {
        corner: Some(corner),
        header,
        row_header,
        rows: remainders
            .into_iter()
            .map(|row| row.into_iter().map(cell).collect())
            .collect(),
        ..Table::default()
    })
}
