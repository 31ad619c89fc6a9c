//! Random numbers, shuffles and samples, each fixed by its seed.

use dashu_int::{IBig, UBig};

use crate::budget::limits::ITEMS;
use crate::calc::{Collection, Error, Machine, Outcome, Topic, Value};
use crate::diagnostic::fault;
use crate::maths::chance::SplitMix64;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("random_integers(count, a, b, seed=0)", random_integers)
        .about(
            "`count` integers from `a` to `b`, both included, each as likely as any other. There is no \
             hidden state: a call gives the same values every time and in every release, so give \
             each experiment a `seed` of its own, below 2⁶⁴.\n\n\
             The generator is SplitMix64, whose state starts as the seed. It is no good for secrets. \
             To draw from `0..m`, it takes the fewest outputs that hold as many bits as `m` has, the first \
             as the most significant, and keeps that many bits from the top. It draws again if they \
             make more than `m`. Each value here is `a` plus a draw from `0..b-a`.",
        )
        .example("random_integers(8, 1, 6, seed=1)", "[5, 6, 4, 4, 5, 3, 4, 5]");
    topic
        .function(
            "shuffled(xs, seed=0)",
            |machine: &mut Machine, xs: Collection, seed: u64| drawn(machine, xs, None, seed),
        )
        .about(
            "The items in a random order. Of n items, each place i from 0 up is swapped with place \
             i + d, where d is a draw from `0..n-1-i`, made as for `random_integers`.",
        )
        .example("shuffled(1..6, seed=7)", "[4, 2, 6, 3, 5, 1]");
    topic
        .function(
            "sample(xs, k, seed=0)",
            |machine: &mut Machine, xs: Collection, k: usize, seed: u64| {
                drawn(machine, xs, Some(k), seed)
            },
        )
        .about("`k` of the items, drawn without putting any back: the first `k` of `shuffled(xs, seed)`. A range may be of any length.")
        .example("sample(1..6, 2, seed=7)", "[4, 2]");
}

fn random_integers(
    machine: &mut Machine,
    count: usize,
    a: IBig,
    b: IBig,
    seed: u64,
) -> Outcome<Vec<Value>> {
    let Ok(span) = UBig::try_from(&b - &a) else {
        let [a, b] = [a, b].map(|end| Value::from(end).quoted());
        let fault = fault!("there are no integers from {a} to {b}")
            .hint("give the count, then the least value, then the greatest");
        return Err(Error::in_argument("b", fault));
    };
    ITEMS.check(count)?;
    machine.budget.allocate(count * Value::BYTES)?;
    let (mut generator, steps) = (SplitMix64(seed), Value::from(a.clone()).words());
    let draw = |_| {
        machine.budget.spend(steps)?;
        Ok((&a + generator.up_to(&span, &mut machine.budget)?).into())
    };
    (0..count).map(draw).collect()
}

/// The first `count` items of a shuffle, or all of them.
fn drawn(
    machine: &mut Machine,
    Collection(mut items): Collection,
    count: Option<usize>,
    seed: u64,
) -> Outcome<Vec<Value>> {
    if !matches!(items, Value::Range(_) | Value::List(_) | Value::Tuple(_)) {
        items = machine.collect(&items)?.into();
    }
    let total = UBig::try_from(items.length()?).unwrap_or_default();
    if let Some(count) = count.filter(|count| total < UBig::from(*count)) {
        let fault = fault!("a sample of {count} cannot be taken from {total} items")
            .hint("to allow repeats, choose indexes with `random_integers`");
        return Err(Error::in_argument("k", fault));
    }
    let count = count.unwrap_or_else(|| usize::try_from(&total).unwrap_or(usize::MAX));
    ITEMS.check(count)?;
    let budget = &mut machine.budget;
    let places = SplitMix64(seed).distinct(count, &total, budget)?;
    let item = |place: UBig| Ok(items.item(&place.into(), budget)?);
    places.into_iter().map(item).collect()
}
