//! Functions that go through a collection once, and so never store a generator's items.

use std::cmp::Ordering;

use crate::calc::{
    CallNotation, Callable, Collection, Error, Machine, Operator, Outcome, Rest, Topic, Value,
};
use crate::diagnostic::{Cause, fault};

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function(
            "sum(xs, start=)",
            |machine: &mut Machine, items: Collection, start: Option<Value>| {
                Ok(fold(machine, Operator::Add, &items, start)?.unwrap_or(Value::Integer(0)))
            },
        )
        .about("The sum of the items, added to `start` if it is given. An empty sum is 0.")
        .example("sum(k^2 for k in 1..100)", "338350")
        .written(CallNotation::Series('∑', |_| None));
    topic
        .function(
            "prod(xs, start=)",
            |machine: &mut Machine, items: Collection, start: Option<Value>| {
                Ok(fold(machine, Operator::Multiply, &items, start)?.unwrap_or(Value::Integer(1)))
            },
        )
        .about("The product of the items. An empty product is 1.")
        .example("prod(1 - 1/p for p in [2, 3, 5])", "4/15")
        .written(CallNotation::Series('∏', |_| None));
    topic
        .function("mean(xs)", mean)
        .about("The sum of the items, divided by how many there are.")
        .example("[mean(1..6), mean([1.5, 2.5, 5])]", "[7/2, 3]");
    topic
        .function("min(*values, key=, default=)", |machine: &mut Machine, values: Rest<Value>, key: Option<Callable>, default: Option<Value>| {
            extreme(machine, Ordering::Less, values, key, default)
        })
        .about("The least of several values or of one collection, or the first with the least `key(item)`. `default` serves for an empty collection.")
        .example("min([3, -4, 1], key=abs)", "1");
    topic
        .function(
            "max(*values, key=, default=)",
            |machine: &mut Machine,
             values: Rest<Value>,
             key: Option<Callable>,
             default: Option<Value>| {
                extreme(machine, Ordering::Greater, values, key, default)
            },
        )
        .about("The greatest, in the same way.")
        .example("max(1/2, 0.6)", "0.6");
    topic
        .function(
            "all(conditions)",
            |machine: &mut Machine, Collection(items)| Ok(!machine.has_case(&items, false)?),
        )
        .about("Whether every condition holds. It stops at the first that does not.")
        .example("all(n^2 >= n for n in 0..9)", "true")
        .written(CallNotation::Quantifier("calc.for-all"));
    topic
        .function(
            "any(conditions)",
            |machine: &mut Machine, Collection(items)| machine.has_case(&items, true),
        )
        .about("Whether some condition holds. It stops at the first that does.")
        .example("any(n^2 == 49 for n in 1..10^30)", "true")
        .written(CallNotation::Quantifier("calc.for-some"));
    topic
        .function("first(xs, default=)", first)
        .about("The first item, or `default` if there is none.")
        .example("first(n for n in 1..10^30 if n^2 > 10^4)", "101");
    topic
        .function("count(xs, x=)", count)
        .about("How many items equal `x`, or how often a string holds another. Without `x`, how many of the conditions hold.")
        .example("[count([1, 2, 1], 1), count(n % 3 == 0 for n in 1..10)]", "[2, 3]");
    topic
        .function("index(xs, x)", index)
        .about("Where `x` first stands, counted from 0.")
        .example("[index([5, 6, 7], 7), index(\"nimber\", \"be\")]", "[2, 3]");
}

/// Starts from the first item, so that a sum of ring elements needs no zero of its own.
fn fold(
    machine: &mut Machine,
    operator: Operator,
    items: &Collection,
    mut total: Option<Value>,
) -> Outcome<Option<Value>> {
    machine.for_all(
        &items.0,
        #[inline(always)]
        |machine, item| {
            if let (Some(Value::Integer(total)), &Value::Integer(more)) = (&mut total, &item)
                && let Some(result) = operator.on_small(*total, more)
            {
                *total = result;
                // Dropping a value is a function call, even for one that owns nothing.
                std::mem::forget(item);
                return Ok(());
            }
            total = Some(match (total.take(), &item) {
                (Some(total), _) => operator.apply(total, &item, &mut machine.budget)?,
                (None, Value::Boolean(_)) => {
                    return Err(fault!("conditions cannot be added or multiplied")
                        .hint("`count` counts those that hold")
                        .into());
                }
                (None, _) => item,
            });
            Ok(())
        },
    )?;
    Ok(total)
}

fn mean(machine: &mut Machine, Collection(items): Collection) -> Outcome {
    let (mut total, mut count) = (None, 0_u64);
    machine.for_all(&items, |machine, item| {
        count += 1;
        total = Some(match total.take() {
            Some(total) => Operator::Add.apply(total, &item, &mut machine.budget)?,
            None => item,
        });
        Ok(())
    })?;
    let empty = || fault!("there are no items, so they have no mean").because(Cause::Undefined);
    let total = total.ok_or_else(|| Error::in_argument("xs", empty()))?;
    Ok(Operator::Divide.apply(total, &count.into(), &mut machine.budget)?)
}

fn extreme(
    machine: &mut Machine,
    wanted: Ordering,
    Rest(values): Rest<Value>,
    key: Option<Callable>,
    default: Option<Value>,
) -> Outcome {
    let mut best: Option<(Value, Value)> = None;
    let mut consider = |machine: &mut Machine, item: Value| {
        let rank = key.as_ref().map_or_else(
            || Ok(item.clone()),
            |key| machine.call(&key.0, [item.clone()]),
        )?;
        if best.as_ref().map_or(Ok(wanted), |(best, _)| {
            rank.compare(best, &mut machine.budget)
        })? == wanted
        {
            best = Some((rank, item));
        }
        Ok(())
    };
    match <[Value; 1]>::try_from(values) {
        Ok([collection]) => machine.for_all(&collection, consider)?,
        Err(values) => values
            .into_iter()
            .try_for_each(|value| consider(machine, value))?,
    }
    best.map(|(_, item)| item)
        .or(default)
        .ok_or_else(nothing_to_choose)
}

fn nothing_to_choose() -> Error {
    fault!("there are no items to choose from")
        .hint("say what to give then, with `default=`")
        .into()
}

fn first(
    machine: &mut Machine,
    Collection(items): Collection,
    mut found: Option<Value>,
) -> Outcome {
    machine.for_each(&items, |_, item| {
        found = Some(item);
        Ok(false)
    })?;
    found.ok_or_else(nothing_to_choose)
}

fn count(
    machine: &mut Machine,
    Collection(items): Collection,
    wanted: Option<Value>,
) -> Outcome<usize> {
    if let Some((text, part)) = items.as_str().zip(wanted.as_ref().and_then(Value::as_str)) {
        machine.budget.spend_each(text.len() + part.len(), 1)?;
        return Ok(text.matches(part).count());
    }
    let mut count = 0;
    machine.for_all(&items, |machine, item| {
        count += usize::from(match &wanted {
            Some(wanted) => item.equals(wanted, &mut machine.budget)?,
            None => item.as_condition()?,
        });
        Ok(())
    })?;
    Ok(count)
}

fn index(machine: &mut Machine, Collection(items): Collection, wanted: Value) -> Outcome<usize> {
    let found = if let Some((text, part)) = items.as_str().zip(wanted.as_str()) {
        machine.budget.spend_each(text.len() + part.len(), 1)?;
        text.find(part).map(|offset| text[..offset].chars().count())
    } else {
        let mut passed = 0;
        let is_absent = machine.for_each(&items, |machine, item| {
            passed += 1;
            Ok(!item.equals(&wanted, &mut machine.budget)?)
        })?;
        (!is_absent).then(|| passed - 1)
    };
    let fault = || {
        fault!("{}, is not among the items", wanted.described())
            .hint("`x in xs` tells whether it is")
    };
    found.ok_or_else(|| Error::in_argument("x", fault()))
}
