//! Joining, repeating and combining strings, lists, sets and dicts. Start at [`apply`].

use super::Operator;
use crate::budget::Budget;
use crate::budget::limits::{CHARACTERS, ITEMS};
use crate::calc::value::{self, List, Shared};
use crate::calc::{Set, Value, cost};
use crate::diagnostic::Fault;

/// A shorter list of booleans would gain nothing by being stored as flags.
const FEWEST_FLAGS: usize = 256;

pub(super) fn apply(
    operator: Operator,
    mut left: Value,
    right: &Value,
    budget: &mut Budget,
) -> Result<Value, Fault> {
    use Operator::{Add, And, Multiply, Or, Subtract};
    use Value::{Dict, List, Range, Set, String, Tuple};
    budget.spend(cost::ALLOCATION / 2)?;
    match (operator, &mut left, right) {
        (Add, String(text), String(more)) => {
            text.change(budget, |text, budget| text.push(more.as_str(), budget))?
        }
        (Add, List(list) | Tuple(list), List(_) | Tuple(_) | Range(_)) => {
            list.change(budget, |list, budget| extend(list, right, budget))?;
        }
        (Add, Range(_), List(_) | Tuple(_) | Range(_)) => {
            let mut list = value::List::default();
            extend(&mut list, &left, budget)?;
            extend(&mut list, right, budget)?;
            return Ok(List(Shared::new(list)));
        }
        (Multiply, String(_) | List(_) | Tuple(_), _) if right.as_integer().is_some() => {
            return repeat(&left, right, budget);
        }
        (Multiply, times, String(_) | List(_) | Tuple(_)) if times.as_integer().is_some() => {
            return repeat(right, times, budget);
        }
        (Or, Set(set), Set(more)) => set.change(budget, |set, budget| {
            more.iter()
                .try_for_each(|member| set.insert(member.value().clone(), budget))
        })?,
        (Subtract, Set(set), Set(unwanted)) => set.change(budget, |set, budget| {
            unwanted
                .iter()
                .try_for_each(|member| set.remove(member.value().clone(), budget))
        })?,
        (And, Set(set), Set(other)) => return intersection(set, other, budget),
        (Or, Dict(dict), Dict(more)) => dict.change(budget, |dict, budget| {
            more.iter().try_for_each(|(key, value)| {
                dict.insert(key.value().clone(), value.clone(), budget)
            })
        })?,
        _ => return Err(operator.undefined_for(&left, right)),
    }
    Ok(left)
}

fn extend(list: &mut value::List, more: &Value, budget: &mut Budget) -> Result<(), Fault> {
    let count = usize::try_from(more.length()?).unwrap_or(usize::MAX);
    ITEMS.check(list.len().saturating_add(count))?;
    budget.allocate(count * Value::BYTES)?;
    let items = list.with_room(count);
    match more.as_slice() {
        Some(slice) => items.extend_from_slice(slice),
        None => more.items(budget)?.try_for_each(|item| {
            items.push(item);
            budget.spend(more.steps_per_item())
        })?,
    }
    Ok(())
}

/// A negative count gives nothing, as in Python.
fn repeat(sequence: &Value, times: &Value, budget: &mut Budget) -> Result<Value, Fault> {
    let count = times
        .as_integer()
        .and_then(|count| usize::try_from(&*count).ok());
    let count = count.unwrap_or(if times.is_negative() { 0 } else { usize::MAX });
    if let Value::String(text) = sequence {
        CHARACTERS.check(text.len().saturating_mul(count))?;
        budget.allocate(text.as_str().len() * count)?;
        return Ok(text.as_str().repeat(count.min(CHARACTERS.most)).into());
    }
    let items = sequence.as_slice().unwrap_or_default();
    let total = items.len().saturating_mul(count);
    ITEMS.check(total)?;
    budget.allocate(total * Value::BYTES)?;
    let repeated = Shared::new(match items {
        // Knowing the kind spares a function call for each copy.
        [Value::Integer(only)] => List::new((0..total).map(|_| Value::Integer(*only)).collect()),
        [Value::Boolean(only)] if total >= FEWEST_FLAGS => List::of_flags(*only, total),
        _ => List::new(items.iter().cycle().take(total).cloned().collect()),
    });
    Ok(match sequence {
        Value::Tuple(_) => Value::Tuple(repeated),
        _ => Value::List(repeated),
    })
}

fn intersection(left: &Set, right: &Set, budget: &mut Budget) -> Result<Value, Fault> {
    let [left, right] = Set::alike([left, right], budget)?;
    let (small, large) = if left.len() <= right.len() {
        (left, right)
    } else {
        (right, left)
    };
    let mut common = Set::default();
    for member in small.iter() {
        if large.contains(member.value().clone(), budget)? {
            common.insert(member.value().clone(), budget)?;
        }
    }
    Ok(common.into())
}
