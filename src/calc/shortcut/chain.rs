//! Runs one shortcut after another. Start at [`Context::run`].
//!
//! Each shortcut ends by calling the next. An optimised build turns that call into a jump, which
//! is quicker than a loop round a `match`. In any other build the calls nest, so a chain is cut
//! after [`MOST_STEPS`] steps, or after [`LONGEST_RUN`] instructions without a jump.

use super::cursor::SimpleCursor;
use super::registers::{Plain, Registers};
use crate::calc::Value;
use crate::calc::bytecode::Address;
use crate::calc::value::{Captures, Closure};

/// A chain stops at a jump or a call after this many steps. That is also when they are paid for.
pub(super) const MOST_STEPS: u64 = 1 << 10;

pub(super) const LONGEST_RUN: usize = 256;

/// Is given the code after its own instruction, and the steps that are owed. Gives the length of
/// the code after the instruction that the chain stopped at.
///
/// With more arguments, the processor would have too few registers left for the work itself. With
/// a second result, the compiler would not turn the last call into a jump.
type Run = dyn Fn(&[Instruction], &mut Context<'_>, u64) -> usize + Send + Sync;

/// What a shortcut does before it calls the next. It may add to the steps that are owed.
pub(super) trait Work<T>:
    Fn(&mut Context<'_>, &mut u64) -> Option<T> + Send + Sync + 'static
{
}

impl<T, F: Fn(&mut Context<'_>, &mut u64) -> Option<T> + Send + Sync + 'static> Work<T> for F {}

pub(in crate::calc) struct Shortcut(Box<Run>);

#[derive(Debug)]
pub(in crate::calc) struct Instruction {
    pub shortcut: Shortcut,
    /// The charge of the statement or clause that begins here, if one does.
    pub steps: u64,
}

/// What shortcuts see of the running call.
pub(in crate::calc) struct Context<'a> {
    pub(super) registers: Registers<'a>,
    pub(super) captures: &'a Captures,
    code: &'a [Instruction],
    /// The steps that were owed when the chain stopped.
    owed: u64,
    /// Leads to the siblings that may be called.
    pub family: Option<&'a Closure>,
    /// The innermost loop's place.
    pub cursor: Option<&'a mut SimpleCursor>,
    /// Where a key was last found in a dict. One that is tested is often read and changed next.
    pub(super) last_found: usize,
    /// The room that is left for a generator's items.
    pub room: &'a mut [Plain],
    /// The value of the `return` that the chain stopped at, if it is plain.
    pub result: Option<Plain>,
    /// The address at which a sibling is to go on, if the chain stopped in the middle of its call.
    pub unfinished_call: Option<usize>,
}

impl<'a> Context<'a> {
    #[inline(always)]
    pub fn new(captures: &'a Captures, registers: &'a mut [Option<Value>]) -> Self {
        Self {
            registers: Registers(registers),
            captures,
            code: &captures.routine.instructions,
            owed: 0,
            family: None,
            cursor: None,
            last_found: usize::MAX,
            room: &mut [],
            result: None,
            unfinished_call: None,
        }
    }

    /// Runs from an address up to an instruction that needs its general operation, and gives the
    /// address after that one. Its charge is among those added to the steps.
    #[inline(always)]
    pub fn run(&mut self, address: usize, steps: &mut u64) -> usize {
        let code = self.code;
        let rest = go_on(&code[address..], self, *steps);
        *steps = self.owed;
        code.len() - rest
    }

    #[inline(always)]
    fn stop(&mut self, rest: &[Instruction], steps: u64) -> usize {
        self.owed = steps;
        rest.len()
    }
}

/// Takes back the charge of the instruction before an address, so that it can be run again.
#[inline(always)]
pub(in crate::calc) fn step_back(code: &[Instruction], address: usize, steps: &mut u64) -> usize {
    *steps -= code[address - 1].steps;
    address - 1
}

#[inline(always)]
fn go_on(code: &[Instruction], context: &mut Context<'_>, steps: u64) -> usize {
    let [next, rest @ ..] = code else {
        return context.stop(code, steps);
    };
    next.shortcut.0(rest, context, steps + next.steps)
}

impl Shortcut {
    /// For an operation that has no shortcut.
    pub fn none() -> Self {
        Self(Box::new(|rest, context, steps| context.stop(rest, steps)))
    }

    /// Does the work of its own operation and of `MORE` after it.
    pub(super) fn straight<const MORE: usize>(work: impl Work<()>) -> Self {
        Self(Box::new(move |rest, context, mut steps| {
            match work(context, &mut steps) {
                Some(()) => go_on(from(rest, MORE), context, steps),
                None => context.stop(rest, steps),
            }
        }))
    }

    /// Tries `work` first, and this shortcut only if that gives `None`. The two are compiled
    /// apart, so the simpler does not pay for saving the processor registers that the other needs.
    pub(super) fn unless<const MORE: usize>(self, work: impl Work<()>) -> Self {
        Self(Box::new(move |rest, context, mut steps| {
            match work(context, &mut steps) {
                Some(()) => go_on(from(rest, MORE), context, steps),
                None => self.0(rest, context, steps),
            }
        }))
    }

    /// Like [`Self::straight`], and then jumps if the work gives `true`.
    pub(super) fn branch<const MORE: usize>(target: Address, work: impl Work<bool>) -> Self {
        Self(Box::new(move |rest, context, mut steps| {
            if steps >= MOST_STEPS {
                return context.stop(rest, steps);
            }
            match work(context, &mut steps) {
                Some(true) => go_on(from(context.code, target as usize), context, steps),
                Some(false) => go_on(from(rest, MORE), context, steps),
                None => context.stop(rest, steps),
            }
        }))
    }
}

/// The compiler only writes addresses that exist. Not panicking here saves each shortcut a frame.
#[inline(always)]
fn from(code: &[Instruction], address: usize) -> &[Instruction] {
    code.get(address..).unwrap_or_else(|| {
        std::hint::cold_path();
        &[]
    })
}

impl std::fmt::Debug for Shortcut {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Shortcut")
    }
}
