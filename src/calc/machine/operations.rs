//! What each operation does, for any kind of value. Start at [`perform`].

use dashu_int::IBig;

use super::frame::Frame;
use super::loops::Cursor;
use super::stack::clear;
use super::{Machine, closures};
use crate::budget::Budget;
use crate::budget::limits::ITEMS;
use crate::calc::bytecode::{Operation, Register};
use crate::calc::syntax::tree::{Collection, Slot, TemplatePart};
use crate::calc::{Dict, Error, Operator, Outcome, Range, Text, Value};
use crate::diagnostic::{Fault, fault};

/// Performs an operation that stays within its frame.
#[inline(never)]
#[rustfmt::skip] // As in the list of operations.
pub(super) fn perform(
    operation: &Operation,
    frame: &mut Frame<'_>,
    cursors: &mut Vec<Cursor>,
    machine: &mut Machine,
) -> Outcome<()> {
    let (library, budget) = (machine.library, &mut machine.budget);
    let (to, value) = match *operation {
        Operation::Constant { to, index } => (to, frame.routine.constants[index as usize].clone()),
        Operation::Captured { to, index } => (to, frame.read(Slot::Captured(index as usize), library)?),
        Operation::Sibling { to, position } => (to, frame.read(Slot::Sibling(position as usize), library)?),
        Operation::Move { to, from } => (to, frame.take(from, library)?),
        Operation::Copy { to, from } => (to, frame.get(from, library)?.into_owned()),
        Operation::Apply { operator, to, left, right } => {
            let left = left_operand(frame, left, to == left && left != right, machine)?;
            let operand = frame.get(right, library)?;
            machine.watch.note_running(frame, &left, &operand);
            let value = operator.apply(left, &operand, &mut machine.budget)?;
            frame.release(right);
            (to, value)
        }
        Operation::ApplySmall { operator, to, left, right } => {
            let left = left_operand(frame, left, to == left, machine)?;
            let right = Value::Integer(right.into());
            machine.watch.note_running(frame, &left, &right);
            (to, operator.apply(left, &right, &mut machine.budget)?)
        }
        Operation::Negate { to, from } => (to, frame.take(from, library)?.negated(budget)?),
        Operation::Item { to, subject, index } => {
            let item = frame.get(subject, library)?.item(&*frame.get(index, library)?, budget)?;
            frame.release(subject);
            frame.release(index);
            (to, item)
        }
        Operation::Slice { to, first, given } => {
            let subject = frame.take(first, library)?;
            let mut bounds = frame.registers[first as usize + 1..].iter_mut();
            let bounds = given.map(|is_given| is_given.then(|| bounds.next()?.take()).flatten());
            (to, subject.slice(&bounds, budget)?)
        }
        Operation::Collection { kind, to, first, count } => {
            (to, collection(kind, frame.take_all(first, count as usize), machine)?)
        }
        Operation::Enumerate { kind, to, from } => {
            (to, collection(kind, machine.collect(&frame.take(from, library)?)?, machine)?)
        }
        Operation::RangeEnd { end } => (end, range_end(frame.take(end, library)?, budget)?),
        Operation::Range { to, first } => {
            let mut end = |register| frame.take(register, library).map(|end| integer(&end));
            (to, Range::new(end(first)?, &(end(first + 1)? + 1), IBig::ONE).into())
        }
        Operation::Template { to, first, index } => (to, template(frame, first, index, budget)?),
        Operation::Closure { to, first, index } => (to, closures::anonymous(frame, first, index)),

        Operation::Define { to, first, index } => return closures::define(frame, [to, first], index, budget),
        Operation::Clear { first, count } => {
            clear(&mut frame.registers[first as usize..][..count as usize]);
            return Ok(());
        }
        Operation::Change { subject, first, depth, operator, value } => {
            let value = frame.take(value, library)?;
            return match depth {
                1 => change(&[frame.take(first, library)?], frame, subject, (operator, value), budget),
                _ => change(&frame.take_all(first, depth.into()), frame, subject, (operator, value), budget),
            };
        }
        Operation::Unpack { first, count, from } => {
            return unpack(&frame.take(from, library)?, frame, first, count as usize, machine);
        }
        Operation::Append { collection, item } => {
            let item = frame.take(item, library)?;
            return Ok(append(&mut frame.registers[collection as usize], item, budget)?);
        }
        Operation::Insert { dict, key, value } => {
            let (key, value) = (frame.take(key, library)?, frame.take(value, library)?);
            if let Some(Value::Dict(dict)) = &mut frame.registers[dict as usize] {
                dict.change(budget, |dict, budget| dict.insert(key, value, budget))?;
            }
            return Ok(());
        }
        _ => return control(operation, frame, cursors, machine),
    };
    frame.set(to, value);
    Ok(())
}

/// Performs an operation that decides which instruction comes next.
#[inline(always)]
#[rustfmt::skip] // As in the list of operations.
fn control(
    operation: &Operation,
    frame: &mut Frame<'_>,
    cursors: &mut Vec<Cursor>,
    machine: &mut Machine,
) -> Outcome<()> {
    let library = machine.library;
    let (is_taken, target) = match *operation {
        Operation::Jump { target } => (true, target),
        Operation::JumpIfUnset { name, target } => (frame.registers[name as usize].is_none(), target),
        Operation::Test { condition, when, target } => {
            (frame.take(condition, library)?.as_condition()? == when, target)
        }
        Operation::Compare { relation, left, right, when, target } => {
            let (a, b) = (frame.get(left, library)?, frame.get(right, library)?);
            if let (Value::Set(_), Value::Set(_)) = (&*a, &*b) {
                machine.watch.note_running(frame, &a, &b);
            }
            let holds = machine.relates(&a, relation, &b)?;
            frame.release(left);
            frame.release(right);
            (holds == when, target)
        }
        Operation::CompareSmall { relation, left, right, when, target } => {
            let holds = machine.relates(&*frame.get(left, library)?, relation, &Value::Integer(right.into()))?;
            frame.release(left);
            (holds == when, target)
        }
        Operation::Loop { collection } => {
            cursors.push(Cursor::new(frame.take(collection, library)?, machine)?);
            return Ok(());
        }
        Operation::Next { to, target } => {
            let item = cursors.last_mut().map(|cursor| cursor.next(machine)).transpose()?;
            let Some(item) = item.flatten() else {
                return end_loop(cursors, machine);
            };
            frame.set(to, item);
            (true, target)
        }
        Operation::EndLoop => return end_loop(cursors, machine),
        _ => return Ok(()),
    };
    if is_taken {
        frame.counter = target as usize;
    }
    Ok(())
}

fn end_loop(cursors: &mut Vec<Cursor>, machine: &mut Machine) -> Outcome<()> {
    if let Some(cursor) = cursors.pop() {
        cursor.close(machine);
    }
    Ok(())
}

/// In `xs += …` and `xs = xs + …` the old value leaves its name, so that it can grow in place.
#[inline(always)]
fn left_operand(
    frame: &mut Frame<'_>,
    left: Register,
    is_replaced: bool,
    machine: &Machine,
) -> Outcome {
    match frame.registers[left as usize].take_if(|_| is_replaced) {
        Some(value) => Ok(value),
        None => match frame.take(left, machine.library)? {
            // `sum += n` without a `sum = 0` is a slip, not arithmetic on the builtin.
            Value::Builtin(_) if is_replaced => Err(frame.unset(Slot::Local(left as usize))),
            value => Ok(value),
        },
    }
}

#[inline(always)]
fn collection(kind: Collection, items: Vec<Value>, machine: &mut Machine) -> Outcome {
    match kind {
        Collection::List => Ok(items.into()),
        Collection::Tuple => Ok(Value::tuple(items)),
        Collection::Set => machine.set_of(&items.into()),
        Collection::Dict => Ok(Dict::default().into()),
    }
}

fn append(collection: &mut Option<Value>, item: Value, budget: &mut Budget) -> Result<(), Fault> {
    match collection {
        Some(Value::Set(set)) => set.change(budget, |set, budget| set.insert(item, budget)),
        Some(Value::List(list)) => list.change(budget, |list, _| {
            list.with_room(1).push(item);
            ITEMS.check(list.len())
        }),
        _ => Ok(()),
    }
}

fn range_end(end: Value, budget: &mut Budget) -> Outcome {
    budget.spend(end.words())?;
    if end.as_integer().is_none() {
        let fault = fault!(
            "a range runs between integers, but this is {}",
            end.described()
        );
        return Err(fault.hint("`//`, `floor` and `isqrt` give integers").into());
    }
    Ok(end)
}

fn integer(end: &Value) -> IBig {
    end.as_integer().unwrap_or_default().into_owned()
}

fn template(frame: &mut Frame<'_>, first: Register, index: u32, budget: &mut Budget) -> Outcome {
    let parts = &frame.routine.templates[index as usize];
    let count = parts.iter().filter_map(TemplatePart::field).count();
    let mut values = frame.take_all(first, count).into_iter();
    let mut text = Text::default();
    for part in parts {
        match part {
            TemplatePart::Text(fixed) => text.push(fixed, budget)?,
            TemplatePart::Field(field, format) => {
                let formatted = values.next().map(|value| format.apply(&value, budget));
                let placed = |fault| Error::from(fault).at(frame.place(&field.span));
                let formatted = formatted.transpose().map_err(placed)?;
                text.push(&formatted.unwrap_or_default(), budget)?;
            }
        }
    }
    Ok(text.into())
}

/// `subject[path] = value`, or `+=` and its kin if there is an operator.
#[inline(always)]
fn change(
    path: &[Value],
    frame: &mut Frame<'_>,
    subject: Register,
    (operator, value): (Option<Operator>, Value),
    budget: &mut Budget,
) -> Outcome<()> {
    let Some(collection) = &mut frame.registers[subject as usize] else {
        return Err(frame.unset(Slot::Local(subject as usize)));
    };
    let new = |old: Option<Value>, budget: &mut Budget| match (operator, old) {
        (None, _) => Ok(value),
        (Some(operator), Some(old)) => operator.apply(old, &value, budget),
        (Some(_), None) => Err(fault!("there is no value to change")),
    };
    Ok(collection.change_item(path, budget, new)?)
}

fn unpack(
    value: &Value,
    frame: &mut Frame<'_>,
    first: Register,
    count: usize,
    machine: &mut Machine,
) -> Outcome<()> {
    machine.budget.spend_each(count, 1)?;
    let collected;
    let items = match value.as_slice() {
        Some(items) => items,
        None => {
            collected = machine.collect(value)?;
            &collected
        }
    };
    if items.len() != count {
        let fault = fault!("cannot unpack {} items into {count} names", items.len());
        return Err(fault
            .hint(format!("the value is {}", value.described()))
            .into());
    }
    for (register, item) in (first..).zip(items) {
        frame.set(register, item.clone());
    }
    Ok(())
}
