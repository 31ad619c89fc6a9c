//! Shortcuts for the items of lists, tuples and dicts. Start at [`item`].

use super::{Context, Plain, Registers, Shortcut};
use crate::calc::bytecode::{Address, Register};
use crate::calc::{Operator, Value, cost};

/// `subject[index]`.
pub(super) fn item<const MORE: usize>(
    to: Register,
    subject: impl Subject,
    index: Register,
) -> Shortcut {
    let of_dict = Shortcut::straight::<MORE>(move |context, steps| {
        let (position, cost) = search(subject, index, true, context)?;
        let Value::Dict(dict) = subject.find(context)? else {
            return None;
        };
        let item = Plain::of(dict.value_at(position?))?;
        context.registers.set(to, item).map(|()| *steps += cost)
    });
    of_dict.unless::<MORE>(move |context, _| {
        let (Value::List(list) | Value::Tuple(list)) = subject.find(context)? else {
            return None;
        };
        let position = context.registers.position(index)?;
        match list.values().get(position) {
            Some(item) => context.registers.set(to, Plain::of(item)?),
            None => context.registers.set_truth(to, list.flag(position)?),
        }
    })
}

/// Where a collection is kept.
pub(super) trait Subject: Copy + Send + Sync + 'static {
    fn find<'a>(self, context: &'a Context<'_>) -> Option<&'a Value>;
}

/// A name from outside the function, by its place among the captures.
#[derive(Clone, Copy)]
pub(super) struct Captured(pub u32);

impl Subject for Register {
    #[inline(always)]
    fn find<'a>(self, context: &'a Context<'_>) -> Option<&'a Value> {
        context.registers.get(self)
    }
}

impl Subject for Captured {
    #[inline(always)]
    fn find<'a>(self, context: &'a Context<'_>) -> Option<&'a Value> {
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
    let of_dict = Shortcut::straight::<MORE>(move |context, steps| {
        let (position, cost) = search(subject, index, true, context)?;
        let new = new(&context.registers)?;
        let dict = context.registers.get_mut(subject)?;
        overwrite(dict.unshared_value(position?)?, operator, new).map(|()| *steps += cost)
    });
    let of_list = move |registers: &mut Registers<'_>, operator| {
        let (new, position) = (new(registers)?, registers.position(index)?);
        let list = registers.get_mut(subject)?.unshared_list()?;
        if let (Plain::Boolean(new), None) = (new, operator)
            && let Some(flag) = list.flag_mut(position)
        {
            *flag = new;
            return Some(());
        }
        overwrite(list.values_mut().get_mut(position)?, operator, new)
    };
    match operator {
        None => of_dict.unless::<MORE>(move |context, _| of_list(&mut context.registers, None)),
        _ => of_dict.unless::<MORE>(move |context, _| of_list(&mut context.registers, operator)),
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
    Shortcut::branch::<0>(target, move |context, steps| {
        let (position, cost) = search(dict, key, false, context)?;
        *steps += cost + cost::ALLOCATION / 2;
        Some(position.is_some() == when)
    })
}

/// Where a key is in a dict, if it is there, and the steps that the search costs.
#[inline(always)]
fn search(
    dict: impl Subject,
    key: Register,
    tries_last_found: bool,
    context: &mut Context<'_>,
) -> Option<(Option<usize>, u64)> {
    let Value::Dict(dict) = dict.find(context)? else {
        return None;
    };
    // A temporary tuple has to be dropped after the search.
    let is_named = (key as usize) < context.captures.routine.named;
    let key = context.registers.get(key)?;
    if !is_named && !matches!(key, Value::Integer(_)) {
        return None;
    }
    let last = context.last_found;
    if tries_last_found && let Some(steps) = dict.has_small_at(last, key) {
        return Some((Some(last), steps));
    }
    let (position, steps) = dict.find_small(key)?;
    context.last_found = position.unwrap_or(last);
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
        .unshared_list()?
        .values_mut();
    let parts = parts
        .get(..items.len())
        .filter(|it| !it.is_empty() && it.len() == count as usize)?;
    // If this fails half-way, the general operation replaces the whole tuple.
    for pair in items.iter_mut().zip(parts) {
        let (Value::Integer(item), Some(Value::Integer(part))) = pair else {
            return None;
        };
        *item = *part;
    }
    Some(())
}
