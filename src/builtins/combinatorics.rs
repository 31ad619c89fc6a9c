//! Counting arrangements, and listing them.

use dashu_base::{BitTest, EstimatedLog2};
use dashu_int::{IBig, UBig};

use super::collections::tuples;
use super::notation::{only, unpack};
use crate::budget::Budget;
use crate::budget::limits::ITEMS;
use crate::calc::{
    CallNotation, Collection, Machine, Outcome, Rest, Topic, Value, checked_integer, cost,
};
use crate::diagnostic::Fault;
use crate::exhibit::{Notation, Tightness};
use crate::maths::natural::check_bits;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("factorial(n)", |machine: &mut Machine, n: UBig| {
            Ok(checked_integer(factorial(&n, &mut machine.budget)?.into())?)
        })
        .about("The product of `1..n`.")
        .example("factorial(20)", "2432902008176640000")
        .written(CallNotation::Formula(|arguments| {
            let n = only(arguments)?.at_least(Tightness::Atom);
            Some(Notation::Row(vec![n, Notation::Symbol('!')]))
        }));
    topic
        .function("binomial(n, k)", |machine: &mut Machine, n: IBig, k: IBig| Ok(checked_integer(binomial(n, k, &mut machine.budget)?)?))
        .about("The number of ways to choose `k` of `n` things: 0 if `k` is negative or more than `n`. A negative `n` gives the coefficient in the binomial series.")
        .example("[binomial(52, 5), binomial(3, 4), binomial(-2, 3)]", "[2598960, 0, -4]")
        .written(CallNotation::Formula(|arguments| {
            let [top, bottom] = unpack(arguments)?;
            Some(Notation::Binomial(Box::new(top), Box::new(bottom)))
        }));
    topic
        .function("combinations(xs, k)", combinations)
        .about("Every choice of `k` items, each in the items' own order.")
        .example("combinations(1..3, 2)", "[(1, 2), (1, 3), (2, 3)]");
    topic
        .function("permutations(xs, k=)", permutations)
        .about("Every arrangement of the items, or of `k` of them.")
        .example(
            "permutations(1..3, 2)",
            "[(1, 2), (1, 3), (2, 1), (2, 3), (3, 1), (3, 2)]",
        );
    topic
        .function("product(*collections, repeat=1)", product)
        .about("Every way to take one item from each collection, the last changing fastest.")
        .example(
            "product(0..1, repeat=2)",
            "[(0, 0), (0, 1), (1, 0), (1, 1)]",
        );
    topic
        .function("subsets(xs, k=)", subsets)
        .about("Every set of the items, the smaller ones first, or only those with `k` members.")
        .example("subsets(1..2)", "[∅, {1}, {2}, {1, 2}]");
    topic
        .function("partitions(n)", partitions)
        .about("Every way to write `n` as a sum of positive integers, each with its largest part first.")
        .example("partitions(4)", "[(4), (3, 1), (2, 2), (2, 1, 1), (1, 1, 1, 1)]");
}

/// The product of `count` numbers from `first` up, by halves so that its factors stay balanced.
fn rising(first: &UBig, count: usize, budget: &mut Budget) -> Result<UBig, Fault> {
    if count <= 1 {
        return Ok(if count == 0 { UBig::ONE } else { first.clone() });
    }
    let half = count / 2;
    let low = rising(first, half, budget)?;
    let high = rising(&(first + half), count - half, budget)?;
    budget.spend(cost::product(cost::words(&low), cost::words(&high)))?;
    Ok(low * high)
}

fn factorial(n: &UBig, budget: &mut Budget) -> Result<UBig, Fault> {
    let count = usize::try_from(n).unwrap_or(usize::MAX);
    // n! > (n/e)^n.
    check_bits(count as f64 * libm::log2((count as f64 / std::f64::consts::E).max(1.0)))?;
    rising(&UBig::ONE, count, budget)
}

fn binomial(n: IBig, k: IBig, budget: &mut Budget) -> Result<IBig, Fault> {
    if n < IBig::ZERO && k >= IBig::ZERO {
        let size = binomial(&k - n - 1, k.clone(), budget)?;
        return Ok(if k.bit(0) { -size } else { size });
    }
    let (Ok(rest), Ok(k)) = (UBig::try_from(&n - &k), UBig::try_from(k)) else {
        return Ok(IBig::ZERO);
    };
    let (fewer, more) = if k < rest { (k, rest) } else { (rest, k) };
    let count = usize::try_from(&fewer).unwrap_or(usize::MAX);
    // The result is at least (n/k)^k, and n/k is at least 2.
    check_bits(
        count as f64 * f64::from(n.log2_bounds().0 - fewer.log2_bounds().1).clamp(1.0, 1e9),
    )?;
    let top = rising(&(more + 1_u8), count, budget)?;
    let bottom = rising(&UBig::ONE, count, budget)?;
    budget.spend(cost::quotient(cost::words(&top), cost::words(&bottom)))?;
    Ok((top / bottom).into())
}

/// Lists a tuple for each choice of indexes, of the `item(place, index)` that there are. The indexes
/// start as `first`, and `advance` changes them to the next choice until there is none.
fn arrangements(
    machine: &mut Machine,
    first: Vec<usize>,
    advance: impl Fn(&mut [usize]) -> Option<()>,
    item: impl Fn(usize, usize) -> Option<Value>,
) -> Outcome<Vec<Value>> {
    let all = std::iter::successors(Some(first), |indexes| {
        let mut next = indexes.clone();
        advance(&mut next).map(|()| next)
    });
    let row = |indexes: Vec<usize>| {
        let places = indexes.into_iter().enumerate();
        Vec::from_iter(places.filter_map(|(place, index)| item(place, index)))
    };
    tuples(machine, all.map(row))
}

fn combinations(machine: &mut Machine, items: Vec<Value>, k: usize) -> Outcome<Vec<Value>> {
    let Some(spare) = items.len().checked_sub(k) else {
        return Ok(Vec::new());
    };
    // Each partial product is a binomial coefficient, and they only grow.
    (0..k.min(spare)).try_fold(1_usize, |count, taken| {
        let count = count.saturating_mul(items.len() - taken) / (taken + 1);
        ITEMS.check(count).map(|()| count)
    })?;
    let advance = |indexes: &mut [usize]| {
        let place = (0..k).rfind(|place| indexes[*place] < spare + place)?;
        let next = indexes[place] + 1;
        for (index, value) in indexes[place..].iter_mut().zip(next..) {
            *index = value;
        }
        Some(())
    };
    arrangements(machine, (0..k).collect(), advance, |_, index| {
        items.get(index).cloned()
    })
}

fn permutations(machine: &mut Machine, items: Vec<Value>, k: Option<usize>) -> Outcome<Vec<Value>> {
    let k = k.unwrap_or(items.len());
    let Some(spare) = items.len().checked_sub(k) else {
        return Ok(Vec::new());
    };
    let count = (spare + 1..=items.len()).fold(1, usize::saturating_mul);
    ITEMS.check(count)?;
    machine.budget.spend_each(count, items.len() as u64 / 2)?;
    // With the unused indexes in falling order, the next permutation of them all changes the first k.
    let advance = |indexes: &mut [usize]| {
        indexes[k..].reverse();
        let place = indexes.windows(2).rposition(|pair| pair[0] < pair[1])?;
        let larger = indexes.iter().rposition(|index| *index > indexes[place])?;
        indexes.swap(place, larger);
        indexes[place + 1..].reverse();
        Some(())
    };
    let item = |place, index: usize| (place < k).then(|| items[index].clone());
    arrangements(machine, (0..items.len()).collect(), advance, item)
}

fn product(
    machine: &mut Machine,
    Rest(collections): Rest<Vec<Value>>,
    repeat: usize,
) -> Outcome<Vec<Value>> {
    let width = collections.len().saturating_mul(repeat);
    ITEMS.check(width)?;
    let choices = |place: usize| &collections[place % collections.len()];
    let once = (collections.iter().map(Vec::len)).fold(1, usize::saturating_mul);
    let count = once.saturating_pow(repeat.try_into().unwrap_or(u32::MAX));
    ITEMS.check(count)?;
    if count == 0 {
        return Ok(Vec::new());
    }
    let advance = |indexes: &mut [usize]| {
        let place = (0..width).rfind(|place| indexes[*place] + 1 < choices(*place).len())?;
        indexes[place] += 1;
        indexes[place + 1..].fill(0);
        Some(())
    };
    arrangements(machine, vec![0; width], advance, |place, index| {
        choices(place).get(index).cloned()
    })
}

fn subsets(
    machine: &mut Machine,
    Collection(items): Collection,
    k: Option<usize>,
) -> Outcome<Vec<Value>> {
    let members = machine.set_of(&items)?;
    let members = machine.collect(&members)?;
    if k.is_none() {
        ITEMS.check(2_usize.saturating_pow(members.len() as u32))?;
    }
    let mut subsets = Vec::new();
    for size in k.map_or(0..=members.len(), |k| k..=k) {
        for choice in combinations(machine, members.clone(), size)? {
            subsets.push(machine.set_of(&choice)?);
        }
    }
    Ok(subsets)
}

fn partitions(machine: &mut Machine, n: usize) -> Outcome<Vec<Value>> {
    // Counting those of 100 at most is enough to find that there are too many.
    let mut counts = vec![0; n.min(100) + 1];
    counts[0] = 1;
    for part in 1..counts.len() {
        for total in part..counts.len() {
            counts[total] += counts[total - part];
        }
    }
    ITEMS.check(counts[counts.len() - 1])?;
    // The last part above 1 loses 1, and what follows it is packed into parts as large as that.
    let next = |parts: &Vec<usize>| {
        let place = parts.iter().rposition(|part| *part > 1)?;
        let (size, rest) = (parts[place] - 1, parts[place..].iter().sum::<usize>());
        let mut next = parts[..place].to_vec();
        next.extend(std::iter::repeat_n(size, rest / size));
        next.extend(Some(rest % size).filter(|left| *left > 0));
        Some(next)
    };
    let all = std::iter::successors(Some(Vec::from_iter((n > 0).then_some(n))), next);
    let row = |parts: Vec<usize>| parts.into_iter().map(Value::from).collect();
    tuples(machine, all.map(row))
}
