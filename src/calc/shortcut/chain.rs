//! Runs one shortcut after another. Start at [`Context::run`].
//!
//! Each shortcut ends by calling the next. An optimised build turns that call into a jump, which
//! is quicker than a loop round a `match`. In any other build the calls nest, so a chain is cut
//! after [`MOST_STEPS`] steps, or after [`LONGEST_RUN`] instructions without a jump.

use std::cell::Cell;

use super::registers::{Plain, Registers};
use crate::calc::Value;
use crate::calc::bytecode::Address;
use crate::calc::value::{Captures, Closure, List, Shared};

/// A chain stops at a jump or a call after this many steps. That is also when they are paid for.
pub(super) const MOST_STEPS: u64 = 1 << 10;

pub(super) const LONGEST_RUN: usize = 256;

/// Is given the code after its own instruction. Gives the length of the code after the instruction
/// that the chain stopped at.
type Run = dyn Fn(Registers<'_>, &[Instruction], &mut Context<'_>) -> usize + Send + Sync;

pub(in crate::calc) struct Shortcut(Box<Run>);

#[derive(Debug)]
pub(in crate::calc) struct Instruction {
    pub shortcut: Shortcut,
    /// The charge of the statement or clause that begins here, if one does.
    pub steps: u64,
}

/// What shortcuts see of the running call, besides its registers.
pub(in crate::calc) struct Context<'a> {
    pub(super) captures: &'a Captures,
    code: &'a [Instruction],
    /// Leads to the siblings that may be called.
    pub(super) family: Option<&'a Closure>,
    /// The innermost loop's place.
    pub(super) cursor: Option<&'a mut SimpleCursor>,
    /// Where a key was last found in a dict. One that is tested is often read and changed next.
    pub(super) last_found: Cell<usize>,
    /// The steps that are owed.
    pub steps: u64,
    /// The value of the `return` or the generator's item that the chain stopped at, if it is plain.
    pub result: Option<Plain>,
    /// The address at which a sibling is to go on, if the chain stopped in the middle of its call.
    pub unfinished_call: Option<usize>,
}

impl<'a> Context<'a> {
    #[inline(always)]
    pub fn new(
        captures: &'a Captures,
        family: Option<&'a Closure>,
        cursor: Option<&'a mut SimpleCursor>,
        steps: u64,
    ) -> Self {
        Self {
            captures,
            code: &captures.routine.instructions,
            family,
            cursor,
            last_found: Cell::new(usize::MAX),
            steps,
            result: None,
            unfinished_call: None,
        }
    }

    /// Runs from an address up to an instruction that needs its general operation, and gives the
    /// address after that one. Its charge is among the steps.
    #[inline(always)]
    pub fn run(&mut self, registers: &mut [Option<Value>], address: usize) -> usize {
        let code = self.code;
        code.len() - go_on(Registers(registers), &code[address..], self)
    }

    /// Takes back the charge of the instruction before an address, so that it can be run again.
    pub fn step_back(&mut self, address: usize) -> usize {
        self.steps -= self.code[address - 1].steps;
        address - 1
    }
}

#[inline(always)]
fn go_on(registers: Registers<'_>, code: &[Instruction], context: &mut Context<'_>) -> usize {
    let [next, rest @ ..] = code else { return 0 };
    context.steps += next.steps;
    next.shortcut.0(registers, rest, context)
}

impl Shortcut {
    /// For an operation that has no shortcut.
    pub fn none() -> Self {
        Self(Box::new(|_, rest, _| rest.len()))
    }

    /// Does the work of its own operation and of `MORE` after it.
    pub(super) fn straight<const MORE: usize>(
        work: impl Fn(&mut Registers<'_>, &mut Context<'_>) -> Option<()> + Send + Sync + 'static,
    ) -> Self {
        Self(Box::new(move |mut registers, rest, context| {
            match work(&mut registers, context) {
                Some(()) => go_on(registers, from(rest, MORE), context),
                None => rest.len(),
            }
        }))
    }

    /// Tries `work` first, and this shortcut only if that gives `None`. The two are compiled
    /// apart, so the simpler does not pay for saving the processor registers that the other needs.
    pub(super) fn unless<const MORE: usize>(
        self,
        work: impl Fn(&mut Registers<'_>, &mut Context<'_>) -> Option<()> + Send + Sync + 'static,
    ) -> Self {
        Self(Box::new(move |mut registers, rest, context| {
            match work(&mut registers, context) {
                Some(()) => go_on(registers, from(rest, MORE), context),
                None => self.0(registers, rest, context),
            }
        }))
    }

    /// Like [`Self::straight`], and then jumps if the work gives `true`.
    pub(super) fn branch<const MORE: usize>(
        target: Address,
        work: impl Fn(&mut Registers<'_>, &mut Context<'_>) -> Option<bool> + Send + Sync + 'static,
    ) -> Self {
        Self(Box::new(move |mut registers, rest, context| {
            if context.steps >= MOST_STEPS {
                return rest.len();
            }
            let code = context.code;
            match work(&mut registers, context) {
                Some(true) => go_on(registers, from(code, target as usize), context),
                Some(false) => go_on(registers, from(rest, MORE), context),
                None => rest.len(),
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

/// A loop's place in a collection whose items are at hand.
pub(in crate::calc) enum SimpleCursor {
    /// A range of machine integers.
    Count { next: i64, step: i64, left: i64 },
    /// A list or a tuple, and the position of its next item.
    Sequence(Shared<List>, usize),
}

impl SimpleCursor {
    /// The next item if it is a machine integer. The caller pays one step for it.
    #[inline(always)]
    pub(super) fn next_integer(&mut self) -> Option<i64> {
        match self {
            Self::Count { left: ..=0, .. } => None,
            Self::Count { next, step, left } => {
                *left -= 1;
                Some(std::mem::replace(next, next.wrapping_add(*step)))
            }
            Self::Sequence(sequence, position) => {
                let Value::Integer(item) = sequence.items.get(*position)? else {
                    return None;
                };
                *position += 1;
                Some(*item)
            }
        }
    }

    #[inline]
    pub fn next(&mut self) -> Option<Value> {
        let Self::Sequence(sequence, position) = self else {
            return self.next_integer().map(Value::Integer);
        };
        *position += 1;
        sequence.items.get(*position - 1).cloned()
    }
}
