//! Shortcuts for the items of lists, tuples and dicts. Start at [`item`].

use super::{Context, Plain, Registers, Shortcut};
use crate::calc::bytecode::{Address, Register};
use crate::calc::{Dict, Operator, Value, cost};

/// `subject[index]`.
pub(super) fn item<const MORE: usize>(
    to: Register,
    subject: impl Subject,
    index: Register,
) -> Shortcut {
    let of_dict = Shortcut::straight::<MORE>(move |registers, context| {
        let Value::Dict(dict) = subject.find(registers, context)? else {
            return None;
        };
        let (position, steps) = search(dict, index, registers, context)?;
        let item = Plain::of(dict.value_at(position?))?;
        registers.set(to, item).map(|()| context.steps += steps)
    });
    of_dict.unless::<MORE>(move |registers, context| {
        let (Value::List(list) | Value::Tuple(list)) = subject.find(registers, context)? else {
            return None;
        };
        registers.set(to, Plain::of(list.items.get(registers.position(index)?)?)?)
    })
}

/// Where a collection is kept.
pub(super) trait Subject: Copy + Send + Sync + 'static {
    fn find<'a>(self, registers: &'a Registers<'_>, context: &'a Context<'_>) -> Option<&'a Value>;
}

/// A name from outside the function, by its place among the captures.
#[derive(Clone, Copy)]
pub(super) struct Captured(pub u32);

impl Subject for Register {
    #[inline(always)]
    fn find<'a>(self, registers: &'a Registers<'_>, _: &'a Context<'_>) -> Option<&'a Value> {
        registers.get(self)
    }
}

impl Subject for Captured {
    #[inline(always)]
    fn find<'a>(self, _: &'a Registers<'_>, context: &'a Context<'_>) -> Option<&'a Value> {
        context.captures.values.get(self.0 as usize)?.as_ref()
    }
}

/// `subject[index] = new`, or `+=` and its kin, if the old item is of the same kind.
pub(super) fn change<const MORE: usize>(
    subject: Register,
    index: Register,
    operator: Option<Operator>,
    new: impl Fn(&Registers<'_>) -> Option<Plain> + Copy + Send + Sync + 'static,
) -> Shortcut {
    let of_dict = Shortcut::straight::<MORE>(move |registers, context| {
        let Value::Dict(dict) = registers.get(subject)? else {
            return None;
        };
        let (new, (position, steps)) = (new(registers)?, search(dict, index, registers, context)?);
        overwrite(
            registers.get_mut(subject)?.unshared_value(position?)?,
            operator,
            new,
        )?;
        context.steps += steps;
        Some(())
    });
    let of_list = move |registers: &mut Registers<'_>, operator| {
        let (new, position) = (new(registers)?, registers.position(index)?);
        overwrite(
            registers
                .get_mut(subject)?
                .unshared_items()?
                .get_mut(position)?,
            operator,
            new,
        )
    };
    match operator {
        None => of_dict.unless::<MORE>(move |registers, _| of_list(registers, None)),
        Some(_) => of_dict.unless::<MORE>(move |registers, _| of_list(registers, operator)),
    }
}

#[inline(always)]
fn overwrite(old: &mut Value, operator: Option<Operator>, new: Plain) -> Option<()> {
    match (old, new, operator) {
        (Value::Boolean(old), Plain::Boolean(new), None) => *old = new,
        (Value::Integer(old), Plain::Integer(new), None) => *old = new,
        (Value::Integer(old), Plain::Integer(new), Some(operator)) => {
            *old = operator.on_small(*old, new)?;
        }
        _ => return None,
    }
    Some(())
}

/// Jumps if whether a dict has a key is `when`.
pub(super) fn membership(key: Register, dict: Register, when: bool, target: Address) -> Shortcut {
    Shortcut::branch::<0>(target, move |registers, context| {
        let Value::Dict(dict) = registers.get(dict)? else {
            return None;
        };
        let (position, steps) = search(dict, key, registers, context)?;
        context.steps += steps + cost::ALLOCATION / 2;
        Some(position.is_some() == when)
    })
}

/// Where a key is in a dict, if it is there, and the steps that the search costs.
#[inline(always)]
fn search(
    dict: &Dict,
    key: Register,
    registers: &Registers<'_>,
    context: &Context<'_>,
) -> Option<(Option<usize>, u64)> {
    // A temporary tuple has to be dropped after the search.
    let is_named = (key as usize) < context.captures.routine.named;
    let key = registers.get(key)?;
    if !is_named && !matches!(key, Value::Integer(_)) {
        return None;
    }
    let last = context.last_found.get();
    if let Some(steps) = dict.has_small_at(last, key) {
        return Some((Some(last), steps));
    }
    let (position, steps) = dict.find_small(key)?;
    context.last_found.set(position.unwrap_or(last));
    Some((position, steps))
}

/// Makes a tuple of integers by overwriting the one in `to`, if nothing else shares that.
#[inline(always)]
pub(super) fn refill_tuple(
    to: Register,
    first: Register,
    count: u32,
    registers: &mut Registers<'_>,
) -> Option<()> {
    let (names, parts) = registers.0.split_at_mut_checked(first as usize)?;
    let tuple = names.get_mut(to as usize)?.as_mut();
    let items = tuple
        .filter(|it| matches!(it, Value::Tuple(_)))?
        .unshared_items()?;
    let parts = parts
        .get(..items.len())
        .filter(|it| it.len() == count as usize)?;
    // If this fails half-way, the general operation replaces the whole tuple.
    for pair in items.iter_mut().zip(parts) {
        let (Value::Integer(item), Some(Value::Integer(part))) = pair else {
            return None;
        };
        *item = *part;
    }
    Some(())
}
