//! Runs instructions in order, and passes from one call to another. Start at [`Machine::resume`].

use std::mem::replace;

use super::frame::Frame;
use super::loops::Cursor;
use super::stack::{Call, Stack, clear, put};
use super::{Machine, operations, quick};
use crate::budget::limits::CALL_DEPTH;
use crate::calc::bytecode::Operation;
use crate::calc::syntax::tree::Slot;
use crate::calc::value::{Captures, Closure, Shared};
use crate::calc::{Error, Outcome, Value, with_stack};
use crate::diagnostic::fault;

/// Why a stack stopped running.
pub(in crate::calc) enum Stop {
    /// A function returned this, or a generator yielded it.
    Value(Value),
    /// The top level has reached the program's effect of this index.
    Effect(usize),
    /// A generator or the top level has finished.
    End,
}

/// How the running closure gives way.
enum Transfer {
    Enter(Shared<Closure>),
    Leave,
    /// The innermost loop wants its generator's next item.
    Pull(Pull),
    Stop(Stop),
}

/// The register of the stack that takes a generator's item, and the address to go to with it.
struct Pull {
    to: usize,
    target: usize,
}

impl Machine {
    /// Runs a stack from where it last stopped.
    #[inline]
    pub(in crate::calc) fn resume(&mut self, stack: &mut Stack) -> Outcome<Stop> {
        let depth = self.call_depth;
        let stop = with_stack(|| self.run_stacks(stack));
        self.call_depth = depth;
        stop
    }

    /// A generator has a stack of its own, which takes the place of the loop's until it yields.
    fn run_stacks(&mut self, stack: &mut Stack) -> Outcome<Stop> {
        let mut waiting: Vec<(Stack, Pull)> = Vec::new();
        // The running closure is held here, so that its code can be read while the stack changes.
        while let Some(closure) = stack.closures.pop() {
            let transfer = self.run_siblings(&closure, stack);
            if !matches!(transfer, Ok(Transfer::Leave)) {
                stack.closures.push(closure);
            }
            match transfer {
                Ok(Transfer::Enter(callee)) => stack.closures.push(callee),
                Ok(Transfer::Leave) => {}
                Ok(Transfer::Pull(pull)) => {
                    if let Some(Cursor::Generator(generator)) = stack.cursors.pop() {
                        waiting.push((replace(stack, generator), pull));
                    }
                }
                Ok(Transfer::Stop(stop)) => {
                    let Some((looping, Pull { to, target })) = waiting.pop() else {
                        return Ok(stop);
                    };
                    let generator = replace(stack, looping);
                    let Stop::Value(item) = stop else {
                        self.recycle_stack(generator);
                        continue;
                    };
                    stack.cursors.push(Cursor::Generator(generator));
                    put(&mut stack.registers[to], Some(item));
                    stack.jump(target);
                }
                Err(mut error) => {
                    while let Some((looping, _)) = waiting.pop() {
                        error = replace(stack, looping).unwind(error);
                    }
                    return Err(stack.unwind(error));
                }
            }
        }
        Ok(Stop::End)
    }

    /// Runs a closure and the siblings that it calls.
    #[inline(always)]
    #[rustfmt::skip] // As in the list of operations.
    fn run_siblings(&mut self, closure: &Closure, stack: &mut Stack) -> Outcome<Transfer> {
        let library = self.library;
        loop {
            let steps = quick::run(closure, stack, &mut self.call_depth);
            self.budget.spend(steps)?;
            let Some(call) = stack.calls.last_mut() else {
                return Ok(Transfer::Stop(Stop::End));
            };
            let base = call.base;
            let mut frame = Frame::new(&mut stack.registers[base..], closure, call.sibling, call.counter);
            let operation = &frame.routine.operations[call.counter - 1];
            let (callee, to, first, site) = match *operation {
                Operation::CallSibling { to, position, first, site } => {
                    let site = &frame.routine.calls[site as usize];
                    match closure.sibling(position as usize) {
                        Some(sibling) if site.fits(&sibling.routine) => {
                            let call = Call::at(base, [first, to], Some(position));
                            self.enter(stack, call, sibling, closure)?;
                            continue;
                        }
                        _ => (frame.read(Slot::Sibling(position as usize), library)?, to, first, site),
                    }
                }
                Operation::Call { to, callee, first, site } => {
                    (frame.take(callee, library)?, to, first, &frame.routine.calls[site as usize])
                }
                Operation::Return { from } => {
                    let value = frame.take(from, library)?;
                    clear(&mut frame.registers[..frame.routine.named]);
                    match self.leave(stack, value)? {
                        Some(transfer) => return Ok(transfer),
                        None => continue,
                    }
                }
                Operation::Yield { from } => {
                    return Ok(Transfer::Stop(Stop::Value(frame.take(from, library)?)));
                }
                Operation::Effect { index } => return Ok(Transfer::Stop(Stop::Effect(index as usize))),
                Operation::End => return end(&frame).map(Transfer::Stop),
                Operation::Next { to, target } if matches!(stack.cursors.last(), Some(Cursor::Generator(_))) => {
                    return Ok(Transfer::Pull(Pull { to: base + to as usize, target: target as usize }));
                }
                _ => {
                    operations::perform(operation, &mut frame, &mut stack.cursors, self)?;
                    self.place_warnings_in(&frame);
                    call.counter = frame.counter;
                    continue;
                }
            };
            let Value::Function(callee) = callee else {
                let result = self.call_in_frame(&callee, site, first, &mut frame)?;
                self.place_warnings_in(&frame);
                frame.set(to, result);
                continue;
            };
            let call = Call::at(base, [first, to], None);
            if !site.fits(&callee.captures.routine) {
                let arguments = self.bind_in_frame(&callee.captures, site, first, &mut frame)?;
                stack.grow(call.base + arguments.len());
                for (register, argument) in stack.registers[call.base..].iter_mut().zip(arguments) {
                    *register = argument;
                }
            }
            if self.enter(stack, call, &callee.captures, &callee)? {
                return Ok(Transfer::Enter(callee));
            }
        }
    }

    /// Begins a call whose arguments are in place. Says `false` if its result was remembered, and
    /// is already where it belongs.
    #[inline(always)]
    fn enter(
        &mut self,
        stack: &mut Stack,
        mut call: Call,
        callee: &Captures,
        family: &Closure,
    ) -> Outcome<bool> {
        let count = callee.routine.function.parameters.len();
        let arguments = &mut stack.registers[call.base..][..count];
        if let Some(question) = self
            .memo
            .question(family, callee, arguments, &mut self.budget)?
        {
            if let Some(answer) = question.answer {
                clear(arguments);
                put(&mut stack.registers[call.result], Some(answer));
                return Ok(false);
            }
            stack.questions.push(question);
            call.is_remembered = true;
        }
        self.call_depth += 1;
        CALL_DEPTH.check(self.call_depth)?;
        stack.push(call, &callee.routine, count);
        Ok(true)
    }

    /// Ends the innermost call. Gives no transfer if its caller shares its closure.
    #[inline(always)]
    fn leave(&mut self, stack: &mut Stack, value: Value) -> Outcome<Option<Transfer>> {
        let [.., _, call] = stack.calls[..] else {
            return Ok(Some(Transfer::Stop(Stop::Value(value))));
        };
        if call.is_remembered
            && let Some(question) = stack.questions.pop()
        {
            self.memo
                .remember(question, value.clone(), &mut self.budget)?;
        }
        stack.calls.pop();
        self.call_depth -= 1;
        put(&mut stack.registers[call.result], Some(value));
        Ok(call.sibling.is_none().then_some(Transfer::Leave))
    }
}

fn end(frame: &Frame<'_>) -> Outcome<Stop> {
    let function = &frame.routine.function;
    if frame.routine.is_top_level || function.is_generator() {
        return Ok(Stop::End);
    }
    let fault = fault!("{} reached its end without a `return`", function.title());
    let mut error = Error::from(fault.hint("every path through a function must return a value"));
    error.0.belongs_to_caller = true;
    Err(error)
}
