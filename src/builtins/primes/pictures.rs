//! Plays drawn as cards. Start at [`family`].

use std::sync::Arc;

use dashu_int::UBig;

use crate::budget::Budget;
use crate::budget::limits::TABLE_CELLS;
use crate::builtins::factorisation::{product_formula, rely_on};
use crate::calc::{Machine, Outcome, Value};
use crate::diagnostic::Fault;
use crate::exhibit::{self, CardRow, Exhibit, Message, Notation};
use crate::maths::primes::{
    Card, Family, Primality, factor, inserted, primality, read_cards, value,
};

/// A picture gives up on a member's factors after so many steps, and just calls it composite.
const FACTORING_STEPS: u64 = 10_000_000;

/// The pattern, and under it each member with its fill marked and a verdict.
pub(super) fn family(machine: &mut Machine, family: &Family) -> Outcome<Exhibit> {
    let Family {
        before,
        after,
        fills,
        ..
    } = family;
    let width = fills.iter().map(Vec::len).max().unwrap_or(1);
    TABLE_CELLS.check((fills.len() + 1) * (before.len() + width + after.len()))?;
    // Gaps after a short fill keep the fixed cards in their columns.
    let row = |middle: Vec<Option<exhibit::Card>>| {
        let gaps = vec![None; width - middle.len()];
        [drawn(before, false), middle, gaps, drawn(after, false)].concat()
    };
    let slot = exhibit::Card {
        face: 'X',
        marked: false,
    };
    let mut rows = vec![CardRow {
        cards: row(vec![Some(slot)]),
        remark: None,
        fails: false,
    }];
    for fill in fills {
        let member = family.member(fill, &mut machine.budget)?;
        let verdict = primality(&member, &mut machine.budget)?;
        let fails = !verdict.is_prime();
        let remark = if fails {
            failure(machine, &member)?
        } else {
            rely_on(machine, &member);
            success(&member)
        };
        rows.push(CardRow {
            cards: row(drawn(fill, true)),
            remark: Some(remark),
            fails,
        });
    }
    Ok(Exhibit::Cards(rows))
}

/// A row for each card of each leg, which moves one place to the right from leg to leg.
pub(super) fn staircase(
    stem: &[Card],
    legs: &[Vec<Card>],
    budget: &mut Budget,
) -> Result<Exhibit, Fault> {
    let cards = legs
        .iter()
        .map(|leg| leg.len().max(1) * (stem.len() + 1))
        .sum();
    TABLE_CELLS.check(cards)?;
    budget.spend_each(cards, 10)?;
    let mut rows = Vec::new();
    for (place, leg) in legs.iter().enumerate() {
        let (before, after) = stem.split_at(place);
        let row = |middle| [drawn(before, false), middle, drawn(after, false)].concat();
        rows.extend(leg.iter().map(|&card| CardRow {
            cards: row(drawn(&[card], true)),
            remark: Some(success(&value(&inserted(stem, place, card)))),
            fails: false,
        }));
        if leg.is_empty() {
            rows.push(CardRow {
                cards: row(vec![None]),
                remark: Some(Message::new("play.no-card").into()),
                fails: true,
            });
        }
    }
    Ok(Exhibit::Cards(rows))
}

/// A row for each pair of a composite play and its payment. The cards that pay are marked.
pub(super) fn payments(pairs: &[Value], budget: &mut Budget) -> Result<Exhibit, Fault> {
    let read = |text: &str| read_cards(text).unwrap_or_default();
    let number = |cards: &[Card]| Notation::number(value(cards));
    let (mut rows, mut cells) = (Vec::new(), 0);
    for pair in pairs.iter().filter_map(Value::as_slice) {
        let play = read(pair[0].as_str().unwrap_or_default());
        let (mut cards, mut factors) = (drawn(&play, false), Vec::new());
        for factor in pair[1].as_slice().unwrap_or_default() {
            let parts = factor.as_str().unwrap_or_default().split('^');
            let parts: Vec<_> = parts.map(read).collect();
            cards.push(None);
            cards.extend(drawn(&parts.concat(), true));
            let numbers = parts.iter().map(|part| number(part));
            factors.extend(numbers.reduce(Notation::raised));
        }
        cells += cards.len();
        TABLE_CELLS.check(cells)?;
        budget.spend_each(cards.len(), 20)?;
        let product = Notation::joined(factors, &Notation::Operator('×'));
        rows.push(CardRow {
            cards,
            remark: Some(number(&play).relation('=', product)),
            fails: false,
        });
    }
    Ok(Exhibit::Cards(rows))
}

pub(super) fn drawn(cards: &[Card], marked: bool) -> Vec<Option<exhibit::Card>> {
    let faces = cards.iter().map(|card| card.face());
    faces
        .map(|face| Some(exhibit::Card { face, marked }))
        .collect()
}

fn success(prime: &UBig) -> Notation {
    let id = match Primality::of_prime(prime) {
        Primality::Probable => "play.probable",
        _ => "play.prime",
    };
    Message::new(id)
        .with("number", Notation::number(prime))
        .into()
}

/// A number that is not prime, with its factors if they are within easy reach.
fn failure(machine: &mut Machine, number: &UBig) -> Outcome<Notation> {
    let mut allowance = Budget::new(FACTORING_STEPS, Arc::default());
    let found = factor(number, &mut allowance);
    machine.budget.spend(allowance.spent())?;
    let factors = found.map(|found| found.factors).unwrap_or_default();
    if factors.is_empty() {
        return Ok(Message::new("play.not-prime")
            .with("number", Notation::number(number))
            .into());
    }
    for (prime, _) in &factors {
        rely_on(machine, prime);
    }
    let powers = factors
        .iter()
        .map(|(prime, exponent)| (Notation::number(prime), *exponent));
    Ok(Notation::number(number).relation('=', product_formula(powers.collect())))
}
