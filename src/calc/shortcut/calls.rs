//! Shortcuts for calling a function of the same block, and for returning. Start at [`of_sibling`].

use super::chain::MOST_STEPS;
use super::{Context, Shortcut};
use crate::calc::bytecode::{CallSite, Register};

pub(super) fn of_sibling(
    to: Register,
    position: u32,
    first: Register,
    site: &CallSite,
) -> Option<Shortcut> {
    let count = site.arguments.len().try_into().ok();
    let call = SiblingCall {
        to,
        position,
        first,
        count: count.filter(|_| site.is_plain)?,
    };
    let with_frame = Shortcut::straight::<0>(move |context, steps| call.run(context, steps));
    Some(with_frame.unless::<0>(move |context, steps| call.evaluate(context, steps)))
}

/// Stops the chain, and leaves the result for whoever started it.
pub(super) fn returning(from: Register, named: usize) -> Shortcut {
    Shortcut::straight::<0>(move |context, _| {
        let registers = &context.registers;
        context.result = registers.plain(from).filter(|_| registers.are_plain(named));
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
    /// Does the call, if the callee is a [`Formula`](super::Formula).
    #[inline(always)]
    fn evaluate(&self, context: &mut Context<'_>, steps: &mut u64) -> Option<()> {
        let callee = context.family?.sibling(self.position as usize)?;
        let formula = callee.routine.formula.as_deref();
        let formula = formula.filter(|_| callee.routine.plain_arity == Some(self.count))?;
        let arguments = context.registers.0.get(self.first as usize..)?;
        let value = formula.value(arguments.get(..self.count.into())?, callee)?;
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
            let (result, mut steps_before) = (inner.result, steps);
            let last = inner.step_back(address, &mut steps_before);
            let is_finished = result.and_then(|it| context.registers.set(self.to, it));
            if is_finished.is_none() {
                (context.unfinished_call, steps) = (Some(last), steps_before);
            }
            is_finished
        };
        (run().is_some(), steps)
    }
}
