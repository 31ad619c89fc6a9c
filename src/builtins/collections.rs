//! Making and rearranging lists, sets and dicts.

use dashu_int::IBig;

use super::matrices::MatrixOr;
use crate::budget::limits::ITEMS;
use crate::calc::{
    CallNotation, Callable, Collection, Dict, Entries, Error, FromValue, Machine, Outcome, Range,
    Rest, Topic, Value, cost,
};
use crate::diagnostic::fault;
use crate::exhibit::Notation;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("len(xs)", len)
        .about("The number of items, or of a string's characters.")
        .example("len(1..10^20)", "100000000000000000000");
    topic
        .function("range(start, stop=, step=1)", range)
        .counting(range_steps(2, 1))
        .about("The integers from `start` up to but not including `stop`. With one argument, they start at 0. Like `a..b`, it stores nothing.")
        .example("[list(range(3)), list(range(9, 0, -4))]", "[[0, 1, 2], [9, 5, 1]]");
    topic
        .function("list(xs=)", |_: &mut Machine, items: Option<Vec<Value>>| {
            Ok(items.unwrap_or_default())
        })
        .about("The items as a list.")
        .example("list(\"ab\")", "[\"a\", \"b\"]");
    topic
        .function(
            "set(xs=)",
            |machine: &mut Machine, items: Option<Collection>| {
                machine.set_of(&items.map_or_else(|| Value::tuple(Vec::new()), |items| items.0))
            },
        )
        .about("The distinct items, in sorted order. `set()` is the empty set.")
        .example("set([3, 1, 3])", "{1, 3}");
    topic
        .function("dict(pairs=)", dict)
        .about("A dict from `(key, value)` pairs.")
        .example("dict(zip(\"ab\", 1..2))", "{\"a\": 1, \"b\": 2}");
    topic
        .function("keys(d)", |_: &mut Machine, Entries::<Value>(entries)| {
            Ok(Value::list(entries.into_iter().map(|(key, _)| key)))
        })
        .about("A dict's keys, in the order of their insertion.")
        .example("keys({2: 4, 1: 1})", "[2, 1]");
    topic
        .function("values(d)", |_: &mut Machine, Entries::<Value>(entries)| {
            Ok(Value::list(entries.into_iter().map(|(_, value)| value)))
        })
        .about("A dict's values.")
        .example("values({2: 4, 1: 1})", "[4, 1]");
    topic
        .function(
            "items(d)",
            |machine: &mut Machine, Entries::<Value>(entries)| {
                tuples(
                    machine,
                    entries.into_iter().map(<[Value; 2]>::from).map(Vec::from),
                )
            },
        )
        .about("A dict's `(key, value)` pairs.")
        .example("items({2: 4, 1: 1})", "[(2, 4), (1, 1)]");
    topic
        .function("sorted(xs, key=, reverse=false)", sorted)
        .about("The items in rising order, or in that of `key(item)`. Equal ones keep their order.")
        .example("sorted([3, -4, 1], key=abs)", "[1, 3, -4]");
    topic
        .function("reversed(xs)", reversed)
        .about("The items from last to first.")
        .example("reversed([1, 2, 3])", "[3, 2, 1]");
    topic
        .function("zip(*collections)", zip)
        .about(
            "Tuples of the first items, the second items and so on, as far as the shortest goes.",
        )
        .example("zip(1..10^30, \"ab\")", "[(1, \"a\"), (2, \"b\")]");
    topic
        .function(
            "enumerate(xs, start=0)",
            |machine: &mut Machine, items: Collection, start: IBig| {
                let stop = &start + ITEMS.most + 1;
                zip(
                    machine,
                    Rest(vec![
                        Collection(Range::new(start, &stop, IBig::ONE).into()),
                        items,
                    ]),
                )
            },
        )
        .about("Pairs `(index, item)`.")
        .example("enumerate(\"ab\", start=1)", "[(1, \"a\"), (2, \"b\")]");
    topic
        .function("transpose(rows)", transpose)
        .about("The columns, as a list of rows. A matrix gives a matrix, and a vector a matrix of one row.")
        .example("transpose([[1, 2], [3, 4]])", "[[1, 3], [2, 4]]")
        .written(CallNotation::Formula(|arguments| {
            let sign = Notation::Function("T".to_owned());
            Some(arguments.first()?.clone().raised(sign))
        }));
}

fn len(machine: &mut Machine, Collection(items): Collection) -> Outcome {
    if let Some(slice) = items.as_slice() {
        return Ok(slice.len().into());
    }
    if let Ok(length) = items.length() {
        return Ok(length.into());
    }
    let mut count = 0_u64;
    machine.for_each(&items, |_, _| {
        count += 1;
        Ok(true)
    })?;
    Ok(count.into())
}

fn range(machine: &mut Machine, start: IBig, stop: Option<IBig>, step: IBig) -> Outcome<Range> {
    if step.is_zero() {
        return Err(Error::in_argument(
            "step",
            fault!("a range cannot have a step of zero").hint("it would never end"),
        ));
    }
    let (start, stop) = match stop {
        Some(stop) => (start, stop),
        None => (IBig::ZERO, start),
    };
    let words = cost::words(&start) + cost::words(&stop);
    machine
        .budget
        .spend(range_steps(words, cost::words(&step)))?;
    Ok(Range::new(start, &stop, step))
}

fn range_steps(words_of_ends: u64, words_of_step: u64) -> u64 {
    cost::quotient(words_of_ends, words_of_step) / 2
}

fn dict(machine: &mut Machine, pairs: Option<Collection>) -> Outcome {
    let mut dict = Dict::default();
    match pairs {
        Some(Collection(same @ Value::Dict(_))) => return Ok(same),
        Some(Collection(pairs)) => {
            for (key, value) in Vec::<(Value, Value)>::from_value(pairs, machine)? {
                dict.insert(key, value, &mut machine.budget)?;
            }
        }
        None => {}
    }
    Ok(dict.into())
}

/// A list of tuples, paid for one at a time.
pub(super) fn tuples(
    machine: &mut Machine,
    rows: impl Iterator<Item = Vec<Value>>,
) -> Outcome<Vec<Value>> {
    let tuple = |row: Vec<Value>| {
        machine
            .budget
            .spend(2 * cost::ALLOCATION + 2 * row.len() as u64)?;
        Ok(Value::tuple(row))
    };
    rows.map(tuple).collect()
}

fn sorted(
    machine: &mut Machine,
    items: Vec<Value>,
    key: Option<Callable>,
    reverse: bool,
) -> Outcome {
    let keys = match key {
        Some(key) => items
            .iter()
            .map(|item| machine.call(&key.0, [item.clone()]))
            .collect::<Outcome<_>>()?,
        None => items.clone(),
    };
    // A merge sort, since a comparison can fail and the standard sorts cannot stop part-way.
    let mut order: Vec<usize> = (0..items.len()).collect();
    let mut merged = Vec::with_capacity(order.len());
    let mut width = 1;
    while width < order.len() {
        for runs in order.chunks(2 * width) {
            let (mut left, mut right) = runs.split_at(width.min(runs.len()));
            while let ([first, left_rest @ ..], [second, right_rest @ ..]) = (left, right) {
                machine.budget.spend(2)?;
                let comparison = keys[*first].compare(&keys[*second], &mut machine.budget)?;
                if comparison.is_ne() && comparison.is_gt() != reverse {
                    merged.push(*second);
                    right = right_rest;
                } else {
                    merged.push(*first);
                    left = left_rest;
                }
            }
            merged.extend(left.iter().chain(right));
        }
        order = std::mem::replace(&mut merged, order);
        merged.clear();
        width *= 2;
    }
    Ok(Value::list(
        order.into_iter().map(|index| items[index].clone()),
    ))
}

fn reversed(machine: &mut Machine, Collection(items): Collection) -> Outcome {
    match &items {
        Value::Range(range) => Ok(range.reversed().into()),
        _ => Ok(Value::list(machine.collect(&items)?.into_iter().rev())),
    }
}

fn zip(machine: &mut Machine, Rest(collections): Rest<Collection>) -> Outcome<Vec<Value>> {
    let known = collections
        .iter()
        .filter_map(|collection| collection.0.length().ok())
        .min();
    let mut length = known
        .and_then(|length| usize::try_from(length).ok())
        .unwrap_or(usize::MAX);
    if !collections
        .iter()
        .any(|collection| matches!(collection.0, Value::Generator(_)))
    {
        ITEMS.check(if collections.is_empty() { 0 } else { length })?;
    }
    // Generators go first: one may turn out to be the shortest, beside a range too long to store.
    let mut columns: Vec<(usize, &Value)> = collections
        .iter()
        .map(|collection| &collection.0)
        .enumerate()
        .collect();
    columns.sort_by_key(|(_, collection)| !matches!(collection, Value::Generator(_)));
    let mut gathered = vec![Vec::new(); columns.len()];
    for (position, collection) in columns {
        let column = &mut gathered[position];
        machine.for_each(collection, |machine, item| {
            machine.borrow_memory(Value::BYTES);
            column.push(item);
            ITEMS.check(column.len())?;
            Ok(column.len() < length)
        })?;
        length = length.min(column.len());
    }
    let rows = if gathered.is_empty() { 0 } else { length };
    tuples(
        machine,
        (0..rows).map(|row| gathered.iter().map(|column| column[row].clone()).collect()),
    )
}

fn transpose(machine: &mut Machine, rows: MatrixOr<Vec<Vec<Value>>>) -> Outcome {
    let rows = match rows {
        MatrixOr::Matrix(matrix) => return Ok(matrix.transposed(&mut machine.budget)?.into()),
        MatrixOr::Other(rows) => rows,
    };
    let width = super::tables::common_width(&rows)?;
    Ok(Value::list((0..width).map(|column| {
        Value::list(rows.iter().map(|row| row[column].clone()))
    })))
}
