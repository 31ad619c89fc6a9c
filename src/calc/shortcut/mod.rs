//! The quick way to run an operation on machine integers, booleans and their collections. Start at
//! [`Shortcut::of`].
//!
//! Most of a program's time goes here. A shortcut that meets another kind of value, an overflow or
//! an error gives `None` and changes nothing, and the machine then does the operation in full.

mod calls;
mod chain;
mod cursor;
mod formula;
mod integers;
mod items;
mod registers;

pub(super) use chain::{Context, Instruction, Shortcut, step_back};
pub(super) use cursor::SimpleCursor;
pub(super) use formula::Formula;
pub(super) use registers::{Plain, Registers};

use super::bytecode::{Operation, Register, Routine};
use super::syntax::tree::{Collection, Relation};
use super::{Operator, Value};
use calls::SiblingCall;
use chain::LONGEST_RUN;
use integers::{Literal, Multiple, Remainder, arithmetic, comparison};
use items::{Captured, Subject};

/// The most operations that one shortcut does.
const LONGEST_GROUP: usize = 3;

impl Shortcut {
    /// The shortcut for the operation at an address.
    pub fn of(routine: &Routine, address: usize) -> Self {
        // A group passes over all but its first address, so a chain is cut at several in a row.
        if address % LONGEST_RUN >= LONGEST_RUN - LONGEST_GROUP {
            return Self::none();
        }
        // A charge between two operations has to be paid, so they are not in one group.
        let later = routine.instructions[address + 1..]
            .iter()
            .take(LONGEST_GROUP - 1);
        let more = later.take_while(|it| it.steps == 0).count();
        for_group(&routine.operations[address..=address + more], routine)
            .or_else(|| for_one(routine.operations[address], routine))
            .unwrap_or_else(Self::none)
    }
}

#[rustfmt::skip] // As in the list of operations.
fn for_one(operation: Operation, routine: &Routine) -> Option<Shortcut> {
    // A temporary collection has to be let go, which only the operation itself does.
    let is_named = |register: Register| (register as usize) < routine.named;
    Some(match operation {
        Operation::Pass => Shortcut::straight::<0>(|_, _| Some(())),
        Operation::Constant { to, index } => {
            let value = Plain::of(&routine.constants[index as usize])?;
            Shortcut::straight::<0>(move |Context { registers, .. }, _| registers.set(to, value))
        }
        Operation::Move { to, from } | Operation::Copy { to, from } => {
            Shortcut::straight::<0>(move |Context { registers, .. }, _| registers.copy(to, from))
        }
        Operation::Captured { to, index } => {
            Shortcut::straight::<0>(move |context, _| match *Captured(index).find(context)? {
                Value::Builtin(builtin) => context.registers.set_builtin(to, builtin),
                ref value => context.registers.set(to, Plain::of(value)?),
            })
        }
        Operation::Clear { first, count } => Shortcut::straight::<0>(move |Context { registers, .. }, _| registers.clear(first, count)),
        Operation::Apply { operator: Operator::Power, to, left, right } if is_named(right) => integers::power::<0>(to, left, right),
        Operation::Apply { operator: Operator::Add, to, left, right } if to == left => integers::increase(to, right),
        Operation::Apply { operator, to, left, right } => arithmetic::<0>(to, left, operator, right),
        Operation::ApplySmall { operator, to, left, right } => integers::with_literal(to, left, operator, right),
        Operation::Negate { to, from } => arithmetic::<0>(to, Literal(0), Operator::Subtract, from),
        Operation::Jump { target } => Shortcut::branch::<0>(target, |_, _| Some(true)),
        Operation::Test { condition, when, target } => {
            Shortcut::branch::<0>(target, move |Context { registers, .. }, _| Some(registers.truth(condition)? == when))
        }
        Operation::Compare { relation: relation @ (Relation::In | Relation::NotIn), left, right, when, target }
            if is_named(right) => items::membership(left, right, when == (relation == Relation::In), target),
        Operation::Compare { relation, left, right, when, target } => comparison::<0>(left, relation, right, when, target)?,
        Operation::CompareSmall { relation, left, right, when, target } => {
            comparison::<0>(left, relation, Literal(right.into()), when, target)?
        }
        Operation::Item { to, subject, index } if is_named(subject) => items::item::<0>(to, subject, index),
        Operation::Change { subject, first, depth: 1, operator, value } => {
            items::change::<0>(subject, first, operator, move |registers| registers.plain(value))
        }
        Operation::Collection { kind: Collection::Tuple, to, first, count } if is_named(to) => {
            Shortcut::straight::<0>(move |Context { registers, .. }, _| items::refill_tuple(to, first, count, registers))
        }
        Operation::RangeEnd { end } => Shortcut::straight::<0>(move |Context { registers, .. }, steps| {
            registers.integer(end).map(|end| *steps += Value::Integer(end).words())
        }),
        Operation::Next { to, target } => Shortcut::branch::<0>(target, move |context, steps| {
            let variable = context.registers.integer_mut(to)?;
            *variable = context.cursor.as_mut()?.next_integer()?;
            *steps += 1;
            Some(true)
        }),
        Operation::CallSibling { .. } => SiblingCall::of(operation, routine)?.shortcut(),
        Operation::Return { from } => calls::returning(from, routine.named),
        Operation::Yield { from } => Shortcut::straight::<0>(move |context, _| {
            let item = context.registers.plain(from)?;
            *context.room.split_off_first_mut()? = item;
            // With no room left it stops, and so computes nothing that may not be wanted.
            (!context.room.is_empty()).then_some(())
        }),
        _ => return None,
    })
}

/// One shortcut for the first few operations, of which all but the last only prepare an operand.
#[rustfmt::skip] // As in the list of operations.
fn for_group(operations: &[Operation], routine: &Routine) -> Option<Shortcut> {
    let is_temporary = |register: Register| register as usize >= routine.named;
    let literal = |index: u32| Plain::of(&routine.constants[index as usize]);
    Some(match *operations {
        // `6 * k - 1`
        [
            Operation::Constant { to: factor, index },
            Operation::Apply { operator: Operator::Multiply, to: product, left, right: name },
            Operation::ApplySmall { operator: sign @ (Operator::Add | Operator::Subtract), to, left: used, right },
        ] if (factor, product) == (left, used) && is_temporary(factor) && is_temporary(product) => {
            let Plain::Integer(factor) = literal(index)? else { return None };
            integers::linear(to, Multiple(name, factor), sign.on_small(0, right.into())?)
        }
        // `3 * n`
        [Operation::Constant { to: made, index }, Operation::Apply { operator, to, left, right }, ..]
            if made == left && is_temporary(made) => {
            let Plain::Integer(left) = literal(index)? else { return None };
            match operator {
                Operator::Power if !is_temporary(right) => integers::power::<1>(to, Literal(left), right),
                _ => arithmetic::<1>(to, Literal(left), operator, right),
            }
        }
        // `a * b % 7`
        [
            Operation::Apply { operator, to: made, left, right },
            Operation::ApplySmall { operator: Operator::Modulo, to, left: used, right: modulus },
            ..
        ] if made == used && is_temporary(made) => integers::modular(to, (left, right), operator, modulus)?,
        // `n % 4 == 1`
        [
            Operation::ApplySmall { operator: Operator::Modulo, to, left, right: modulus },
            Operation::CompareSmall { relation, left: used, right, when, target },
            ..
        ] if to == used && is_temporary(to) => {
            comparison::<1>(Remainder::new(left, modulus)?, relation, Literal(right.into()), when, target)?
        }
        // `xs[i]`, of a list from outside the function
        [Operation::Captured { to: made, index: slot }, Operation::Item { to, subject, index }, ..]
            if made == subject && is_temporary(made) => items::item::<1>(to, Captured(slot), index),
        // `xs[i] = 0`
        [Operation::Constant { to, index }, Operation::Change { subject, first, depth: 1, operator, value }, ..]
            if to == value && is_temporary(to) => match literal(index)? {
            // Each closure knows its kind, and so need not test it.
            Plain::Boolean(truth) => items::change::<1>(subject, first, operator, move |_| Some(Plain::Boolean(truth))),
            Plain::Integer(new) => items::change::<1>(subject, first, operator, move |_| Some(Plain::Integer(new))),
        },
        // `f(a, b)`. A name's copy can be made twice, so it does not matter if the second one fails.
        [Operation::Move { to, from }, Operation::Move { to: next, from: other }, ref rest @ ..]
            if is_temporary(to) && !is_temporary(from) => {
            let moves = Shortcut::straight::<1>(move |Context { registers, .. }, _| {
                registers.copy(to, from).and_then(|()| registers.copy(next, other))
            });
            match rest.first().and_then(|call| SiblingCall::of(*call, routine)) {
                Some(call) if call.takes(&[to, next]) && !is_temporary(other) => call.after(moves, [from, other]),
                _ => moves,
            }
        }
        // `f(a)`
        [only @ Operation::Move { to, from }, call, ..] if !is_temporary(from) => {
            let call = SiblingCall::of(call, routine).filter(|call| call.takes(&[to]))?;
            call.after(for_one(only, routine)?, [from])
        }
        _ => return None,
    })
}
