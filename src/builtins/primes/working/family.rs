//! The working for a family: its remainders by small primes, then each member.
//! Start at [`family`].

use dashu_int::UBig;

use super::{abridged, remainder_table};
use crate::budget::limits::TABLE_CELLS;
use crate::builtins::primes::pictures;
use crate::builtins::steps::formula_step;
use crate::calc::{Machine, Outcome};
use crate::exhibit::{Exhibit, Message, Notation, Step};
use crate::maths::primes::{Card, Family, Fills, Pattern, Spelling, rank_sum};

pub(in crate::builtins::primes) fn family(
    machine: &mut Machine,
    pattern: Pattern,
    kind: Fills,
) -> Outcome<Vec<Step>> {
    let family = Family::new(&pattern, &kind)?;
    TABLE_CELLS.check(family.fills.len())?;
    let mut steps = vec![fixed_sum(&family)];
    let tried = kind.candidates();
    let remainders: Vec<_> = tried
        .iter()
        .map(|fill| ((family.rank_sum() + rank_sum(fill)) % 3) as u32)
        .collect();
    let says = Message::new(match kind.fixed() {
        None => "family.three-rules-out",
        Some(_) if (0..3).all(|remainder| remainders.contains(&remainder)) => {
            "family.three-always-divides"
        }
        Some(_) if remainders.contains(&0) => "family.three-divides",
        Some(_) => "family.three-spares",
    });
    let says = says.with("count", family.fills.len());
    steps.push(Step::new(says, by_fill(&tried, vec![(3, remainders)])));

    if !family.is_of_its_kind {
        let mismatch = Message::new("family.other-kind").with("count", kind.count());
        steps.push(Step::saying(mismatch));
        return Ok(steps);
    }
    steps.extend(in_step(machine, &family)?);
    let members = pictures::family(machine, &family)?;
    steps.push(Step::new(Message::new("family.test"), members));
    Ok(steps)
}

/// `2 + 6 + 12 + 9 = 29`.
fn fixed_sum(family: &Family) -> Step {
    let sum = family.rank_sum();
    let says = Message::new("family.sum")
        .with("sum", sum)
        .with("remainder", sum % 3);
    let cards = family.before.iter().chain(&family.after);
    let ranks: Vec<_> = cards.map(|card| Notation::number(card.rank())).collect();
    if ranks.len() < 2 {
        return Step::saying(says);
    }
    let terms = Notation::joined(ranks, &Notation::Operator('+'));
    formula_step(says, terms.relation('=', sum.into()))
}

/// If some prime above 3 leaves the same remainder for every member, a step that says so.
fn in_step(machine: &mut Machine, family: &Family) -> Outcome<Option<Step>> {
    let budget = &mut machine.budget;
    let (step, primes) = family.common_step(budget)?;
    if primes.iter().all(|&prime| prime == 3) {
        return Ok(None);
    }
    let members = family.members(budget)?;
    let remainders = |prime: u32| {
        (
            prime,
            members.iter().map(|member: &UBig| member % prime).collect(),
        )
    };
    let listed = primes.iter().map(Notation::number);
    let says = Message::new("family.in-step")
        .with("step", abridged(&step, budget)?)
        .with(
            "primes",
            Notation::joined(listed, &Notation::Separator(',')),
        );
    let table = by_fill(&family.fills, primes.into_iter().map(remainders).collect());
    Ok(Some(Step::new(says, table)))
}

/// A column for each fill, and a row of remainders for each prime.
fn by_fill(fills: &[Vec<Card>], rows: Vec<(u32, Vec<u32>)>) -> Exhibit {
    let header = fills
        .iter()
        .map(|fill| Notation::text(Spelling::Letter.spell(fill)));
    let titled = |(prime, remainders)| {
        let title = Message::new("family.modulo").with("prime", u64::from(prime));
        (title.into(), remainders)
    };
    let rows = rows.into_iter().map(titled).collect();
    remainder_table(Message::new("family.fill").into(), header.collect(), rows)
}
