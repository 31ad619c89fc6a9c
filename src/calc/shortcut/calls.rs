//! Shortcuts for calling a function of the same block, and for returning. Start at [`SiblingCall`].

use super::chain::{MOST_STEPS, step_back};
use super::{Context, Shortcut};
use crate::calc::bytecode::{Operation, Register, Routine};

/// Stops the chain, and leaves the result for whoever started it.
pub(super) fn returning(from: Register, named: usize) -> Shortcut {
    Shortcut::straight::<0>(move |context, _| {
        let registers = &context.registers;
        context.result = registers.plain(from).filter(|_| registers.are_plain(named));
        None
    })
}

#[derive(Clone, Copy)]
pub(super) struct SiblingCall {
    to: Register,
    position: u32,
    first: Register,
    count: u8,
}

impl SiblingCall {
    /// If the operation is such a call, and its arguments are only given in order.
    #[rustfmt::skip] // As in the list of operations.
    pub fn of(operation: Operation, routine: &Routine) -> Option<Self> {
        let Operation::CallSibling { to, position, first, site } = operation else { return None };
        let site = Some(&routine.calls[site as usize]).filter(|site| site.is_plain)?;
        Some(Self { to, position, first, count: site.arguments.len().try_into().ok()? })
    }

    pub fn shortcut(self) -> Shortcut {
        let count = self.count.into();
        let register = move |index: usize| self.first + index as Register;
        let with_frame = Shortcut::straight::<0>(move |context, steps| self.run(context, steps));
        with_frame.unless::<0>(move |context, steps| self.evaluate(count, register, context, steps))
    }

    /// Whether these are all the registers of its arguments.
    pub fn takes(self, registers: &[Register]) -> bool {
        (self.first..self.first + Register::from(self.count)).eq(registers.iter().copied())
    }

    /// Stands in for `moves`, which copy names to the arguments' registers. A formula needs no copies.
    pub fn after<const N: usize>(self, moves: Shortcut, names: [Register; N]) -> Shortcut {
        moves.unless::<N>(move |context, steps| {
            self.evaluate(N, |index| names[index], context, steps)
        })
    }

    /// Does the call, if the callee is a [`Formula`](super::Formula). `register` says where each
    /// of the `count` arguments is.
    #[inline(always)]
    fn evaluate(
        &self,
        count: usize,
        register: impl Fn(usize) -> Register,
        context: &mut Context<'_>,
        steps: &mut u64,
    ) -> Option<()> {
        let callee = context.family?.sibling(self.position as usize)?;
        let formula = callee.routine.formula.as_deref();
        let formula = formula.filter(|formula| formula.arity == self.count)?;
        let argument = |index| context.registers.integer(register(index));
        let value = formula.value(count, argument, callee)?;
        context.registers.set_integer(self.to, value)?;
        *steps += formula.steps;
        Some(())
    }

    /// Runs the callee by its own shortcuts. It needs a place among the machine's calls only if it
    /// stops before it returns.
    #[inline(always)]
    fn run(&self, context: &mut Context<'_>, steps: &mut u64) -> Option<()> {
        let (is_finished, owed) = self.run_apart(context, *steps);
        *steps = owed;
        is_finished.then_some(())
    }

    /// The callee's context is on the processor's stack, where it would keep the calling shortcut
    /// from ending in a jump.
    #[inline(never)]
    fn run_apart(&self, context: &mut Context<'_>, mut steps: u64) -> (bool, u64) {
        let mut run = || {
            let callee = context.family?.sibling(self.position as usize)?;
            if callee.routine.plain_arity != Some(self.count) || steps >= MOST_STEPS {
                return None;
            }
            let own = (context.registers).for_call(self.first, self.count, &callee.routine)?;
            let mut inner = Context::new(callee, own);
            let address = inner.run(0, &mut steps);
            let (result, code) = (inner.result, &callee.routine.instructions);
            let is_finished = result.and_then(|it| context.registers.set(self.to, it));
            if is_finished.is_none() {
                context.unfinished_call = Some(step_back(code, address, &mut steps));
            }
            is_finished
        };
        (run().is_some(), steps)
    }
}
