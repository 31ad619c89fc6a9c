//! What a hand can play. Start at [`declare`].

use dashu_int::UBig;

use super::cards::card_strings;
use super::pictures;
use crate::budget::Caveat;
use crate::builtins::factorisation::rely_on;
use crate::builtins::notation::quoted;
use crate::calc::{Error, FromValue, Machine, Outcome, Topic, Value, cost};
use crate::diagnostic::{Diagnostic, Fault, fault};
use crate::maths::primes::{self, Card, Hand, PaidFactor, Wanted, read_cards, value};

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("plays(hand, n, limit=, deck=true)", plays)
        .about(
            "The prime plays of `n` cards from a hand, largest first. A joker, `*`, is any of 0 to 13 beside other \
             cards, and is written as the card that it stands for.\n\n\
             A hand of 11 may have millions. With `limit`, only the first so many are searched for, which is quick \
             for any dealt hand; so are `plays(…)[0]` and `plays(…)[:5]`, with the number written out. A hand that \
             no deck holds gets a warning, unless `deck=false`.",
        )
        .example("plays(\"A48T\", 4)", "[\"8T4A\", \"4T8A\"]")
        .example("plays(\"Q*\", 2)[0]", "QK")
        .example("plays(\"A2345789TJK\", 11, limit=1)", "[\"9875432TKJA\"]")
        .stopping_at_limit();
    topic
        .function("best_play(hand, n, above=, revolution=false)", best_play)
        .about(
            "The largest prime play of `n` cards, or in a `revolution` the smallest. With `above`, a play of `n` \
             cards or its number, it is the cheapest that beats that play: the next larger, or in a revolution the \
             next smaller. It is an error if there is none, or if no deck holds the hand.",
        )
        .example("best_play(\"A2345789TJK\", 5)", "97JTK")
        .example("best_play(\"A379\", 2, above=\"4A\")", "7A");
    topic
        .function("composite_plays(hand, n)", composite_plays)
        .about(
            "Pairs of a composite play of `n` cards and one way to pay for it from the other cards, largest play \
             first. A payment is a list of factors, each a prime in cards, perhaps with `^` and an exponent of at \
             least 2 in cards. A prime may repeat. The list is shown as cards.",
        )
        .example("composite_plays(\"46223\", 2)[0]", "(\"46\", [\"2\", \"23\"])")
        .picture("composite_plays(\"A223557\", 2)");
}

/// A hand that one deck holds.
pub(super) struct DealtHand(pub Hand);

impl FromValue for DealtHand {
    fn kind() -> String {
        Hand::kind()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        let hand = Hand::from_value(value, machine)?;
        hand.check_dealt()?;
        Ok(Self(hand))
    }
}

/// The play on the table.
struct PlayToBeat {
    number: UBig,
    /// How many cards it has, unless it was given as a number.
    length: Option<usize>,
}

impl FromValue for PlayToBeat {
    fn kind() -> String {
        "a string of cards, or a natural number".to_owned()
    }

    fn from_value(given: Value, machine: &mut Machine) -> Outcome<Self> {
        let (number, length) = match given.as_str() {
            Some(text) => read_cards(text).map(|cards| (value(&cards), Some(cards.len())))?,
            None if given.is_number() => (UBig::from_value(given, machine)?, None),
            None => return Err(Self::mismatch(&given)),
        };
        Ok(Self { number, length })
    }
}

fn check_length(n: usize) -> Outcome<()> {
    if n == 0 {
        let fault = fault!("a play has at least one card");
        return Err(Error::in_argument("n", fault));
    }
    Ok(())
}

fn plays(machine: &mut Machine, hand: Hand, n: usize, limit: Option<usize>, deck: bool) -> Outcome {
    check_length(n)?;
    if deck && let Err(fault) = hand.check_dealt() {
        let warning = Diagnostic::warning(fault.message()).hint(fault.hints().concat());
        machine.warn(warning.hint("if you mean it, add `deck=false`"));
    }
    let wanted = Wanted {
        length: n,
        smallest_first: false,
        after: None,
        limit: limit.unwrap_or(usize::MAX),
    };
    let rows = primes::plays(&hand, &wanted, &mut machine.budget).map_err(|fault| match limit {
        None => fault.hint("`limit=10` asks for only the ten largest plays"),
        Some(_) => fault,
    })?;
    for row in rows.iter().take(Caveat::MOST_PRIMES + 1) {
        rely_on(machine, &value(row));
    }
    let texts = rows.iter().map(|row| hand.spelling().spell(row));
    card_strings(machine, texts, rows.len(), n)
}

fn best_play(
    machine: &mut Machine,
    DealtHand(hand): DealtHand,
    n: usize,
    above: Option<PlayToBeat>,
    revolution: bool,
) -> Outcome<String> {
    check_length(n)?;
    if let Some(length) = above.as_ref().and_then(|it| it.length)
        && length != n
    {
        let fault =
            fault!("a reply has as many cards as the play that it beats: {length}, not {n}")
                .hint(format!("use {length} for `n`"));
        return Err(Error::in_argument("above", fault));
    }
    let mut first = |smallest_first, after| -> Result<Option<Vec<Card>>, Fault> {
        let wanted = Wanted {
            length: n,
            smallest_first,
            after,
            limit: 1,
        };
        Ok(primes::plays(&hand, &wanted, &mut machine.budget)?.pop())
    };
    let mut best = first(revolution, None)?.ok_or_else(|| no_play(&hand, n))?;
    if let Some(PlayToBeat { number, .. }) = above {
        best = first(!revolution, Some(number.clone()))?.ok_or_else(|| {
            let extreme = if revolution { "smallest" } else { "largest" };
let (mut spelt, its_number) = (hand.spelling().spell(&best), value(&best).to_string());
if spelt != its_number {
spelt += &format!(", or {its_number}");
}
let number = quoted(&number);
fault!("nothing in this hand beats {number}: its {extreme} prime play of that length is {spelt}")
                .hint("pass, or look among the `composite_plays`")
        })?;
    }
    rely_on(machine, &value(&best));
    Ok(hand.spelling().spell(&best))
}

fn no_play(hand: &Hand, n: usize) -> Fault {
    let cause = match hand.rank_sum() {
        _ if n > hand.size() => format!("it holds only {}", hand.size()),
        Some(sum) if n == hand.size() && sum.is_multiple_of(3) => {
            format!("its ranks add up to {sum}, so every order of them is a multiple of 3")
        }
        _ if n > 1 && !hand.can_end_a_prime() => {
            "none of its cards ends in 1, 3, 7 or 9".to_owned()
        }
        _ => "no choice and order of its cards is prime".to_owned(),
    };
    let cards = if n == 1 { "card" } else { "cards" };
    fault!("this hand has no prime play of {n} {cards}: {cause}")
        .hint("to ask without an error, use `plays(hand, n, limit=1)`, which may be empty")
}

fn composite_plays(machine: &mut Machine, DealtHand(hand): DealtHand, n: usize) -> Outcome {
    check_length(n)?;
    let plays = primes::composite_plays(&hand, n, &mut machine.budget)?;
    let spell = |cards: &[Card]| hand.spelling().spell(cards);
    let written = |PaidFactor { prime, exponent }: &PaidFactor| match exponent.is_empty() {
        true => spell(prime),
        false => format!("{}^{}", spell(prime), spell(exponent)),
    };
    let mut pairs = Vec::new();
    for play in &plays {
        machine
            .budget
            .spend_each(play.payment.len() + 3, 2 * cost::ALLOCATION)?;
        for factor in &play.payment {
            rely_on(machine, &value(&factor.prime));
        }
        let payment = Value::list(play.payment.iter().map(written));
        pairs.push(Value::tuple(vec![spell(&play.row).into(), payment]));
    }
    if pairs.is_empty() {
        return Ok(pairs.into());
    }
    Ok(Value::drawn_list(pairs, pictures::payments))
}
