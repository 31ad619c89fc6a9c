//! Families of plays: testing one, searching for all, and estimating how many.

use dashu_int::UBig;

use super::cards::card_strings;
use super::plays::DealtHand;
use super::{pictures, working};
use crate::budget::Caveat;
use crate::calc::{Error, Machine, Outcome, Topic, Value};
use crate::diagnostic::fault;
use crate::maths::primes::{
    self, Family, Fills, Matches, Pattern, Primality, Progressions, Query, Ranks,
};

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("members(pattern, fills)", members)
        .about(
            "The numbers made by putting each fill in the pattern's slot, `X`. `fills` is a list of card strings, \
             or one of these kinds.\n\n\
             | Kind | Fills | Slot |\n\
             |---|---|---|\n\
             | `\"quadruplet\"` | A 3 7 9 | last |\n\
             | `\"triplet\"` | 3 7 9 | last |\n\
             | `\"face\"` | QJ TK QK JJ KK | last |\n\
             | `\"21\"` | 21 42 63 84 T5 Q6 | first |\n\
             | `\"6006\"` | T2J7 T8Q3 J4Q9 | last |\n\
             | `\"six-way\"` | the six of A to 9 that avoid a multiple of 3 | anywhere |\n\
             | `\"eight-way\"` | the ranks that avoid a multiple of 3, if there are eight | anywhere |\n\
             | `\"nine-way\"` | the same, if there are nine | anywhere |",
        )
        .example("members(\"82X\", \"quadruplet\")", "[821, 823, 827, 829]");
    topic
        .function("is_family(pattern, fills)", is_family)
        .about("Whether the pattern is of this kind and all its `members` are prime.")
        .example("is_family(\"9438X\", [\"343\", \"523\", \"593\"])", "true")
        .example("is_family(\"83X\", \"quadruplet\")", "false")
        .explained_by(working::family);
    topic
        .function("family(pattern, fills)", family)
        .about("Draws the `members` as cards, with the factors of any that is not prime.")
        .picture("family(\"83X\", \"quadruplet\")");
    topic
        .function(
            "families(pattern, fills, ranks=\"A23456789TJQK\", distinct=false, at_least=, deck=false, limit=, hand=)",
            families,
        )
        .about(
            "Every family that matches the pattern, as card strings with their `X`. Each `?` is any card of \
             `ranks`, which may include `0`, though the first card other than `X` is never 0. A pattern with no `X` \
             tries it in place of each `?` where the kind allows. With `distinct`, no two `?` are alike. With \
             `at_least`, that many prime members suffice. With `deck`, every member can be laid out from 52 \
             cards, and with `hand`, from that hand and its jokers.\n\n\
             Results spell the ace as `ranks` does. They run by the place of `X` from left to right, then card by \
             card in rising rank. The search uses every core, and one that cannot fit the budget does not start. \
             With `limit`, it stops after so many results. Such a search, or one in a `hand`, pays as it goes, so \
             it may be of any size.",
        )
        .example("families(\"??X\", \"quadruplet\")", "[\"A9X\", \"82X\"]")
        .example("families(\"?????\", \"eight-way\")", "[\"2X6Q9\"]")
        .example("families(\"??X\", \"quadruplet\", hand=\"A237889\")", "[\"82X\"]")
        .example("len(families(\"?\" * 17 + \"X\", \"quadruplet\", limit=3))", "3");
    topic
        .function("card_primes(pattern, ranks=\"A23456789TJQK\")", card_primes)
        .about("The prime card strings that match, card by card in rising rank. Each `?` is any card of `ranks`.")
        .example("card_primes(\"Q?\")", "[\"Q7\", \"QK\"]");
    topic
        .function("expected_families(pattern, fills, ranks=\"A23456789TJQK\")", expected_families)
        .about(
            "The Hardy–Littlewood estimate of how many `families` there are. It needs `ranks=\"0123456789\"`, the \
             `?`s side by side, fills that do not depend on the other cards, and `X` first or last.",
        )
        .example("round(expected_families(\"???????X\", \"quadruplet\", ranks=\"0123456789\"))", "3872");
    topic
        .function("family_constant(pattern, fills)", family_constant)
        .about(
            "The constant *C* in `expected_families`: how many times likelier the members are to be prime together \
             than unrelated numbers of their size. It is known to about ten digits, or to four or five if a fill has over four digits, and no more are shown.",
        )
        .example("round(100 * family_constant(\"?X\", \"quadruplet\"))", "4151");
}

/// The pattern's family. Fails unless it has as many fills as `kind` requires.
fn of_its_kind(pattern: &Pattern, kind: &Fills) -> Outcome<Family> {
    let family = Family::new(pattern, kind)?;
    if !family.is_of_its_kind {
        let (text, name, count) = (pattern.text(), kind.name(), family.fills.len());
        let other = if count == 8 { "eight-way" } else { "nine-way" };
        let fault =
            fault!("{text:?} is not {name}: {count} ranks in its slot avoid a multiple of 3")
                .hint(format!("its kind is {other:?}"));
        return Err(Error::in_argument("fills", fault));
    }
    Ok(family)
}

fn members(machine: &mut Machine, pattern: Pattern, fills: Fills) -> Outcome<Vec<UBig>> {
    Ok(of_its_kind(&pattern, &fills)?.members(&mut machine.budget)?)
}

fn is_family(machine: &mut Machine, pattern: Pattern, fills: Fills) -> Outcome<bool> {
    let verdict = Family::new(&pattern, &fills)?.primality(&mut machine.budget)?;
    if verdict == Primality::Probable {
        machine.budget.caveats.add(Caveat::OtherProbablePrimes);
    }
    Ok(verdict.is_prime())
}

fn family(machine: &mut Machine, pattern: Pattern, fills: Fills) -> Outcome {
    let picture = pictures::family(machine, &of_its_kind(&pattern, &fills)?)?;
    Ok(Value::picture(picture, &mut machine.budget)?)
}

#[expect(clippy::too_many_arguments, reason = "the builtin takes these")]
fn families(
    machine: &mut Machine,
    pattern: Pattern,
    fills: Fills,
    ranks: Ranks,
    distinct: bool,
    at_least: Option<usize>,
    deck: bool,
    limit: Option<usize>,
    hand: Option<DealtHand>,
) -> Outcome {
    let count = fills.count();
    let at_least = at_least.unwrap_or(count);
    if !(1..=count).contains(&at_least) {
        let fault = fault!("`at_least` is {at_least}, but it counts some of {count} members")
            .hint(format!("choose a number from 1 to {count}"));
        return Err(Error::in_argument("at_least", fault));
    }
    let query = Query {
        pattern: &pattern,
        fills: &fills,
        ranks: &ranks,
        distinct,
        at_least,
        deck,
    };
    if limit.is_none() && hand.is_none() {
        let matches = primes::families(&query, &mut machine.budget)?;
        return listed(machine, &matches, &pattern);
    }
    let (hand, limit) = (hand.map(|it| it.0), limit.unwrap_or(usize::MAX));
    let found = primes::first_families(&query, hand, limit, &mut machine.budget)?;
    if found.has_probable_primes {
        machine.budget.caveats.add(Caveat::OtherProbablePrimes);
    }
    let (count, length) = (found.texts.len(), pattern.symbols().len());
    card_strings(machine, found.texts.into_iter(), count, length)
}

fn card_primes(machine: &mut Machine, pattern: Pattern, ranks: Ranks) -> Outcome {
    let matches = primes::card_primes(&pattern, &ranks, &mut machine.budget)?;
    listed(machine, &matches, &pattern)
}

fn listed(machine: &mut Machine, matches: &Matches, pattern: &Pattern) -> Outcome {
    let length = pattern.symbols().len();
    let list = card_strings(machine, matches.spelt(), matches.count(), length)?;
    if matches.has_probable_primes() {
        machine.budget.caveats.add(Caveat::OtherProbablePrimes);
    }
    Ok(list)
}

fn expected_families(
    machine: &mut Machine,
    pattern: Pattern,
    fills: Fills,
    ranks: Ranks,
) -> Outcome {
    let budget = &mut machine.budget;
    let expected = Progressions::new(&pattern, &fills, budget)?.expected(&ranks, budget)?;
    Ok(Value::real_within(expected.middle, expected.radius)?)
}

fn family_constant(machine: &mut Machine, pattern: Pattern, fills: Fills) -> Outcome {
    let budget = &mut machine.budget;
    let constant = Progressions::new(&pattern, &fills, budget)?.constant(budget)?;
    Ok(Value::real_within(constant.middle, constant.radius)?)
}
