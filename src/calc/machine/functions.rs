//! Makes functions, and runs their bodies. Start at [`Machine::define`] and [`Machine::invoke`].

use std::sync::Arc;

use super::Machine;
use super::frame::Frame;
use crate::budget::limits::CALL_DEPTH;
use crate::budget::memory;
use crate::calc::syntax::tree::{Body, Function, Name};
use crate::calc::value::{Captures, Closure, Shared, Siblings};
use crate::calc::{Error, Outcome, Value, with_stack};
use crate::diagnostic::fault;

/// What one level of a function's tree takes on the stack, at most.
const STACK_BYTES_PER_LEVEL: usize = 512;

impl Machine {
    /// A lambda or a generator.
    pub(super) fn closure(&mut self, function: &Arc<Function>, frame: &mut Frame<'_>) -> Outcome {
        let captures = self.capture(function, frame)?;
        let closure = Shared::new(Closure {
            captures,
            siblings: None,
        });
        Ok(match function.body {
            Body::Generator(_) => Value::Generator(closure),
            _ => Value::Function(closure),
        })
    }

    fn capture(
        &mut self,
        function: &Arc<Function>,
        frame: &mut Frame<'_>,
    ) -> Outcome<Shared<Captures>> {
        let mut values: Vec<_> = function
            .layout
            .captures
            .iter()
            .map(|slot| frame.capture(*slot))
            .collect();
        if function
            .parameters
            .iter()
            .any(|parameter| parameter.default.is_some())
        {
            for parameter in &function.parameters {
                values.push(
                    parameter
                        .default
                        .as_ref()
                        .map(|default| self.evaluate(default, frame))
                        .transpose()?,
                );
            }
        }
        let (function, text) = (Arc::clone(function), *frame.text);
        Ok(Shared::new(Captures {
            function,
            text,
            values,
        }))
    }

    /// Defines a function, and tells those defined before it in this frame that it now exists.
    #[inline(never)]
    pub(super) fn define(
        &mut self,
        name: &Name,
        function: &Arc<Function>,
        frame: &mut Frame<'_>,
    ) -> Outcome<()> {
        let captures = self.capture(function, frame)?;
        let earlier = frame.defined.take();
        let mut members = earlier
            .as_ref()
            .map_or_else(Vec::new, |earlier| earlier.0.clone());
        let position = function.layout.position;
        members.resize(members.len().max(position + 1), None);
        members[position] = Some(captures.clone());
        self.budget
            .spend(40 + 15 * members.len() as u64 + frame.slots.len() as u64)?;
        let siblings = Some(Shared::new(Siblings(members)));
        let joined = |captures| {
            let siblings = siblings.clone();
            Value::Function(Shared::new(Closure { captures, siblings }))
        };
        let address = |siblings: &Option<Shared<Siblings>>| siblings.as_ref().map(Shared::address);
        for value in frame.slots.iter_mut().flatten() {
            if let Value::Function(closure) = value
                && earlier.is_some()
                && address(&closure.siblings) == address(&earlier)
                && closure.captures.function.layout.position != position
            {
                *value = joined(closure.captures.clone());
            }
        }
        *frame.slot(name) = Some(joined(captures));
        frame.defined = siblings;
        Ok(())
    }

    /// Runs a function whose parameters all have their values in `slots`.
    pub(super) fn invoke(
        &mut self,
        captures: &Captures,
        siblings: Option<&Shared<Siblings>>,
        slots: &mut Vec<Option<Value>>,
    ) -> Outcome {
        let layout = &captures.function.layout;
        let Some(family) = siblings.filter(|_| layout.is_recursive) else {
            return self.run_body(captures, siblings, slots);
        };
        let question = self
            .memo
            .question(family, layout.position, slots, &mut self.budget)?;
        if let Some(answer) = self.memo.answer(&question) {
            return Ok(answer);
        }
        let answer = self.run_body(captures, siblings, slots)?;
        self.memo
            .remember(question, answer.clone(), &mut self.budget)?;
        Ok(answer)
    }

    #[inline(always)]
    fn run_body(
        &mut self,
        captures: &Captures,
        siblings: Option<&Shared<Siblings>>,
        slots: &mut Vec<Option<Value>>,
    ) -> Outcome {
        let function = &*captures.function;
        let result = self.in_frame(
            captures,
            siblings,
            slots,
            |machine, frame| match &function.body {
                Body::Expr(expr) => machine.evaluate(expr, frame),
                Body::Block(statements) => {
                    machine.block(statements, frame)?;
                    frame.result.take().ok_or_else(|| no_result(function))
                }
                Body::Generator(_) => Err(no_result(function)),
            },
        );
        result.map_err(|error| error.leaving(format!("in {}, called from here", title(function))))
    }

    #[inline(always)]
    pub(super) fn in_frame<T>(
        &mut self,
        captures: &Captures,
        siblings: Option<&Shared<Siblings>>,
        slots: &mut Vec<Option<Value>>,
        run: impl FnOnce(&mut Self, &mut Frame<'_>) -> Outcome<T>,
    ) -> Outcome<T> {
        let function = &*captures.function;
        let layout = &function.layout;
        // A generator belongs to the call that it stands in, and the memory limit bounds its depth.
        let calls = usize::from(!matches!(function.body, Body::Generator(_)));
        CALL_DEPTH.check(self.call_depth + calls)?;
        self.budget.spend(layout.steps)?;
        if slots.len() < layout.slots {
            slots.resize_with(layout.slots, || None);
        }
        let bytes = layout.slots * size_of::<Value>() + (layout.height + 4) * STACK_BYTES_PER_LEVEL;
        let (text, captures, defined) = (&captures.text, Some(captures), None);
        let mut frame = Frame {
            slots,
            text,
            captures,
            siblings,
            defined,
            result: None,
        };
        memory::hold(bytes);
        self.call_depth += calls;
        let result = with_stack(|| run(self, &mut frame));
        self.call_depth -= calls;
        memory::release(bytes);
        result
    }
}

/// "`f`", or "a lambda".
pub(super) fn title(function: &Function) -> String {
    function
        .name
        .as_ref()
        .map_or_else(|| "a lambda".to_owned(), |name| format!("`{name}`"))
}

#[cold]
fn no_result(function: &Function) -> Error {
    let fault = fault!("{} reached its end without a `return`", title(function));
    fault
        .hint("every path through a function must return a value")
        .into()
}
