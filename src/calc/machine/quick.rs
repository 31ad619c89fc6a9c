//! Runs a stack by shortcuts for as far as they go. Start at [`run`].

use super::loops::Cursor;
use super::stack::{Call, Stack};
use crate::budget::limits::CALL_DEPTH;
use crate::calc::Value;
use crate::calc::bytecode::{Operation, Register, Routine};
use crate::calc::shortcut::{Context, Plain, Registers, SimpleCursor, step_back};
use crate::calc::value::Closure;

/// Runs a closure and its siblings up to an instruction that needs its general operation, and
/// leaves the innermost call just past that one. Gives the steps that are owed.
#[inline(always)]
pub(super) fn run(closure: &Closure, stack: &mut Stack, call_depth: &mut usize) -> u64 {
    let mut steps = 0;
    while let Some(call) = stack.calls.last_mut() {
        let captures = closure.member(call.sibling);
        let mut context = Context::new(captures, &mut stack.registers[call.base..]);
        context.family = (*call_depth < CALL_DEPTH.most).then_some(closure);
        context.cursor = stack.cursors.last_mut().and_then(Cursor::as_simple);
        call.counter = context.run(call.counter, &mut steps);
        if let Some(counter) = context.unfinished_call
            && let Operation::CallSibling {
                to,
                position,
                first,
                ..
            } = captures.routine.operations[call.counter - 1]
        {
            let call = Call::at(call.base, [first, to], Some(position));
            stack.calls.push(Call { counter, ..call });
            *call_depth += 1;
        } else if let Some(result) = context.result
            && (call.sibling.is_some() && !call.is_remembered)
            && let Some(()) = Registers(&mut stack.registers).set(call.result as Register, result)
        {
            stack.calls.pop();
            *call_depth -= 1;
        } else if let Some(cost) = begin_or_end_loop(&captures.routine, stack) {
            steps += cost;
        } else {
            break;
        }
    }
    steps
}

/// Does the instruction that the innermost call stopped at, if that ends a simple loop, or makes a
/// range only for a loop to count through. Gives the steps that are owed.
#[inline(always)]
fn begin_or_end_loop(routine: &Routine, stack: &mut Stack) -> Option<u64> {
    let call = stack.calls.last_mut()?;
    match routine.operations[call.counter - 1..] {
        [Operation::Next { .. }, ..] => {
            stack
                .cursors
                .last_mut()?
                .as_simple()?
                .is_over()
                .then_some(())?;
            stack.cursors.truncate(stack.cursors.len() - 1);
            Some(0)
        }
        [making, Operation::Loop { collection }, ..] if collection as usize >= routine.named => {
            let registers = Registers(&mut stack.registers[call.base..]);
            let (cursor, steps) = count(making, collection, routine, registers)?;
            stack.cursors.push(Cursor::Simple(cursor));
            call.counter += 1;
            Some(steps)
        }
        _ => None,
    }
}

/// The cursor and the charge for an operation that would put a small range in the register `range`.
#[inline(always)]
#[rustfmt::skip] // As in the list of operations.
fn count(making: Operation, range: Register, routine: &Routine, registers: Registers<'_>) -> Option<(SimpleCursor, u64)> {
    let integer = |register| registers.integer(register);
    match making {
        Operation::Range { to, first } if to == range => {
            Some((SimpleCursor::between([integer(first)?, integer(first + 1)?.checked_add(1)?, 1])?, 0))
        }
        Operation::Call { to, callee, first, site } if to == range => {
            let site = Some(&routine.calls[site as usize]).filter(|site| site.is_plain)?;
            let Value::Builtin(builtin) = registers.get(callee)? else { return None };
            let steps = builtin.counting_steps?;
            let cursor = SimpleCursor::between(match site.arguments.len() {
                1 => [0, integer(first)?, 1],
                2 => [integer(first)?, integer(first + 1)?, 1],
                3 => [integer(first)?, integer(first + 1)?, integer(first + 2)?],
                _ => return None,
            })?;
            if callee as usize >= routine.named {
                registers.0[callee as usize] = None;
            }
            Some((cursor, steps))
        }
        _ => None,
    }
}

/// Fills `items` with a generator's next ones, for as far as shortcuts alone find them. Gives how
/// many they found, and the steps that are owed.
#[inline(always)]
pub(super) fn next_items(stack: &mut Stack, items: &mut [Plain]) -> (usize, u64) {
    let ([call], [closure]) = (&mut stack.calls[..], &stack.closures[..]) else {
        return (0, 0);
    };
    let (wanted, mut steps) = (items.len(), 0);
    let mut context = Context::new(&closure.captures, &mut stack.registers);
    context.cursor = stack.cursors.last_mut().and_then(Cursor::as_simple);
    context.room = items;
    call.counter = context.run(call.counter, &mut steps);
    if !context.room.is_empty() {
        call.counter = step_back(
            &closure.captures.routine.instructions,
            call.counter,
            &mut steps,
        );
    }
    (wanted - context.room.len(), steps)
}
