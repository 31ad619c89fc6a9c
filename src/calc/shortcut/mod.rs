//! The quick way to run an operation on machine integers, booleans and their collections. Start at
//! [`Shortcut::of`].
//!
//! Most of a program's time goes here. A shortcut that meets another kind of value, an overflow or
//! an error gives `None` and changes nothing, and the machine then does the operation in full.

mod chain;
mod formula;
mod integers;
mod items;
mod registers;

pub(super) use chain::{Context, Instruction, Shortcut, SimpleCursor};
pub(super) use formula::Formula;
pub(super) use registers::Registers;

use super::bytecode::{Operation, Register, Routine};
use super::syntax::tree::{Collection, Relation};
use super::{Operator, Value};
use chain::{LONGEST_RUN, MOST_STEPS};
use integers::{Literal, Remainder, arithmetic, comparison};
use items::{Captured, Subject};
use registers::Plain;

impl Shortcut {
    /// The shortcut for the operation at an address.
    pub fn of(routine: &Routine, address: usize) -> Self {
        let operation = routine.operations[address];
        // A pair passes over its second address, so a chain is cut at two in a row.
        if address % LONGEST_RUN >= LONGEST_RUN - 2 {
            return Self::none();
        }
        // A charge between two operations has to be paid, so they are not a pair.
        let next = routine.operations.get(address + 1);
        let next = next.filter(|_| routine.instructions[address + 1].steps == 0);
        (next.and_then(|next| for_pair(operation, *next, routine)))
            .or_else(|| for_one(operation, routine))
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
            Shortcut::straight::<0>(move |registers, _| registers.set(to, value))
        }
        Operation::Move { to, from } | Operation::Copy { to, from } => {
            Shortcut::straight::<0>(move |registers, _| registers.copy(to, from))
        }
        Operation::Captured { to, index } => {
            Shortcut::straight::<0>(move |registers, context| registers.set(to, Plain::of(Captured(index).find(registers, context)?)?))
        }
        Operation::Clear { first, count } => Shortcut::straight::<0>(move |registers, _| registers.clear(first, count)),
        Operation::Apply { operator: Operator::Power, to, left, right } if is_named(right) => integers::power::<0>(to, left, right),
        Operation::Apply { operator, to, left, right } => arithmetic::<0>(to, left, operator, right),
        Operation::ApplySmall { operator, to, left, right } => integers::with_literal(to, left, operator, right),
        Operation::Negate { to, from } => arithmetic::<0>(to, Literal(0), Operator::Subtract, from),
        Operation::Jump { target } => Shortcut::branch::<0>(target, |_, _| Some(true)),
        Operation::Test { condition, when, target } => {
            Shortcut::branch::<0>(target, move |registers, _| Some(registers.truth(condition)? == when))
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
            Shortcut::straight::<0>(move |registers, _| items::refill_tuple(to, first, count, registers))
        }
        Operation::Next { to, target } => Shortcut::branch::<0>(target, move |registers, context| {
            let variable = registers.integer_mut(to)?;
            *variable = context.cursor.as_mut()?.next_integer()?;
            context.steps += 1;
            Some(true)
        }),
        Operation::CallSibling { to, position, first, site } => {
            let site = Some(&routine.calls[site as usize]).filter(|site| site.is_plain)?;
            let call = SiblingCall { to, position, first, count: site.arguments.len().try_into().ok()? };
            Shortcut::straight::<0>(move |registers, context| call.run(registers.0, context))
                .unless::<0>(move |registers, context| call.evaluate(registers, context))
        }
        Operation::Return { from } => {
            let named = routine.named;
            stop_with(move |registers| registers.plain(from).filter(|_| registers.are_plain(named)))
        }
        Operation::Yield { from } => stop_with(move |registers| registers.plain(from)),
        _ => return None,
    })
}

/// One shortcut for two operations, of which the first only prepares an operand.
#[rustfmt::skip] // As in the list of operations.
fn for_pair(first: Operation, second: Operation, routine: &Routine) -> Option<Shortcut> {
    let is_temporary = |register: Register| register as usize >= routine.named;
    let literal = |index: u32| Plain::of(&routine.constants[index as usize]);
    Some(match (first, second) {
        // `3 * n`
        (Operation::Constant { to: made, index }, Operation::Apply { operator, to, left, right })
            if made == left && is_temporary(made) => {
            let Plain::Integer(left) = literal(index)? else { return None };
            match operator {
                Operator::Power if !is_temporary(right) => integers::power::<1>(to, Literal(left), right),
                _ => arithmetic::<1>(to, Literal(left), operator, right),
            }
        }
        // `a * b % 7`
        (
            Operation::Apply { operator, to: made, left, right },
            Operation::ApplySmall { operator: Operator::Modulo, to, left: used, right: modulus },
        ) if made == used && is_temporary(made) => integers::modular(to, (left, right), operator, modulus)?,
        // `n % 4 == 1`
        (
            Operation::ApplySmall { operator: Operator::Modulo, to, left, right: modulus },
            Operation::CompareSmall { relation, left: used, right, when, target },
        ) if to == used && is_temporary(to) => {
            comparison::<1>(Remainder::new(left, modulus)?, relation, Literal(right.into()), when, target)?
        }
        // `xs[i]`, of a list from outside the function
        (Operation::Captured { to: made, index: slot }, Operation::Item { to, subject, index })
            if made == subject && is_temporary(made) => items::item::<1>(to, Captured(slot), index),
        // `xs[i] = 0`
        (Operation::Constant { to, index }, Operation::Change { subject, first, depth: 1, operator, value })
            if to == value && is_temporary(to) => {
            let value = literal(index)?;
            items::change::<1>(subject, first, operator, move |_| Some(value))
        }
        // `f(a, b)`. A name's copy can be made twice, so it does not matter if the second one fails.
        (Operation::Move { to, from }, Operation::Move { to: next, from: other })
            if is_temporary(to) && !is_temporary(from) => {
            Shortcut::straight::<1>(move |registers, _| registers.copy(to, from).and_then(|()| registers.copy(next, other)))
        }
        _ => return None,
    })
}

/// Stops the chain, and leaves a result for whoever started it.
fn stop_with(result: impl Fn(&Registers<'_>) -> Option<Plain> + Send + Sync + 'static) -> Shortcut {
    Shortcut::straight::<0>(move |registers, context| {
        context.result = result(registers);
        None
    })
}

#[derive(Clone, Copy)]
struct SiblingCall {
    to: Register,
    position: u32,
    first: Register,
    count: u8,
}

impl SiblingCall {
    /// Does the call, if the callee is a [`Formula`].
    #[inline(always)]
    fn evaluate(&self, registers: &mut Registers<'_>, context: &mut Context<'_>) -> Option<()> {
        let callee = context.family?.sibling(self.position as usize)?;
        let formula = callee.routine.formula.as_deref();
        let formula = formula.filter(|_| callee.routine.plain_arity == Some(self.count))?;
        let arguments = registers
            .0
            .get(self.first as usize..)?
            .get(..self.count.into())?;
        registers.set_integer(self.to, formula.value(arguments, callee)?)?;
        context.steps += formula.steps;
        Some(())
    }

    /// Runs the callee by its own shortcuts. It needs a place among the machine's calls only if it
    /// stops before it returns.
    #[inline(never)]
    fn run(&self, registers: &mut [Option<Value>], context: &mut Context<'_>) -> Option<()> {
        let callee = context.family?.sibling(self.position as usize)?;
        if callee.routine.plain_arity != Some(self.count) || context.steps >= MOST_STEPS {
            return None;
        }
        let mut registers = Registers(registers);
        let own = registers.for_call(self.first, self.count, &callee.routine)?;
        let mut inner = Context::new(callee, None, None, context.steps);
        let address = inner.run(own, 0);
        let is_finished = inner.result.and_then(|it| registers.set(self.to, it));
        if is_finished.is_none() {
            context.unfinished_call = Some(inner.step_back(address));
        }
        context.steps = inner.steps;
        is_finished
    }
}
