//! Calls whatever can be called. Start at [`Machine::call`].

use super::arguments::{CallArguments, Parameters};
use super::frame::Frame;
use super::{Machine, Stop};
use crate::budget::limits::{CALL_DEPTH, ITEMS};
use crate::calc::bytecode::{ArgumentSite, CallSite, Register};
use crate::calc::syntax::Bytes;
use crate::calc::syntax::tree::Passing;
use crate::calc::value::{Captures, Closure, Shared};
use crate::calc::{Builtin, Error, Outcome, Value, cost};
use crate::diagnostic::fault;

impl Machine {
    /// Calls a function, a builtin, a ring or a polynomial.
    pub fn call(&mut self, callee: &Value, arguments: impl IntoIterator<Item = Value>) -> Outcome {
        self.budget.spend(4)?;
        let mut given = self.spare_arguments.pop().unwrap_or_default();
        given.slots.extend(arguments.into_iter().map(Some));
        let result = self.apply(callee, &mut given);
        self.recycle(given);
        // The callee's parameters mean nothing to the builtin that is calling it.
        result.map_err(|mut error| {
            error.0.blamed = None;
            error
        })
    }

    /// Calls anything but an author's function, with the arguments in the registers from `first`.
    #[inline(never)]
    pub(super) fn call_in_frame(
        &mut self,
        callee: &Value,
        site: &CallSite,
        first: Register,
        frame: &mut Frame<'_>,
    ) -> Outcome {
        let count = site.arguments.len();
        if let Value::Builtin(builtin) = callee
            && site.is_plain
            && (builtin.parameters.len(), builtin.rest) == (count, None)
        {
            // The arguments are in order already, and the builtin takes them from their registers.
            let arguments = &mut frame.registers[first as usize..][..count];
            let result = self.run_builtin(builtin, arguments);
            return result.map_err(|error| blame(error, *builtin, site, frame));
        }
        if let Some(variable) = callee.variable() {
            self.note_substitution(variable, site, first, frame);
        }
        let mut given = self.gather(site, first, matches!(callee, Value::Builtin(_)), frame)?;
        if let (Value::Builtin(builtin), Some(count)) = (callee, site.items_used)
            && builtin.stops_at_limit
            && let Some(position) = builtin.position("limit")
            && given.slots.len() <= position
            && given.keywords.iter().all(|(name, _)| &**name != "limit")
        {
            // It goes by position, since a named argument is charged for.
            given.slots.resize(position, None);
            given.slots.push(Some(Value::Integer(count.into())));
        }
        let result = self.apply(callee, &mut given);
        self.recycle(given);
        result.map_err(|error| match callee {
            Value::Builtin(builtin) => blame(error, *builtin, site, frame),
            _ => error,
        })
    }

    /// Puts the arguments of a call to an author's function in the order of its parameters.
    #[inline(never)]
    pub(super) fn bind_in_frame(
        &mut self,
        callee: &Captures,
        site: &CallSite,
        first: Register,
        frame: &mut Frame<'_>,
    ) -> Outcome<Vec<Option<Value>>> {
        let mut given = self.gather(site, first, false, frame)?;
        (given.bind(callee)).map_err(|error| blame(error, callee, site, frame))?;
        Ok(given.slots)
    }

    /// Takes a call's arguments from their registers. Only a builtin receives a data file; any
    /// other function gets the path.
    #[inline(always)]
    pub(in crate::calc) fn gather(
        &mut self,
        site: &CallSite,
        first: Register,
        is_builtin: bool,
        frame: &mut Frame<'_>,
    ) -> Outcome<CallArguments> {
        let mut given = self.spare_arguments.pop().unwrap_or_default();
        for (register, argument) in (first..).zip(&site.arguments) {
            let value = match frame.take(register, self.library)? {
                Value::File(file) if !is_builtin => file.path.as_str().into(),
                value => value,
            };
            match &argument.passing {
                Passing::Position => given.slots.push(Some(value)),
                Passing::Keyword(name, _) => given.keywords.push((name.clone(), value)),
                Passing::Spread => {
                    let placed = |error: Error| error.at(frame.place(&argument.span));
                    let items = self.collect(&value).map_err(placed)?;
                    ITEMS.check(given.slots.len() + items.len())?;
                    given.slots.extend(items.into_iter().map(Some));
                }
            }
        }
        Ok(given)
    }

    #[inline(always)]
    pub(in crate::calc) fn apply(&mut self, callee: &Value, given: &mut CallArguments) -> Outcome {
        match callee {
            Value::Function(closure) => {
                given.bind(&*closure.captures)?;
                self.call_back(closure, &mut given.slots)
            }
            Value::Builtin(builtin) => {
                self.budget
                    .spend_each(given.keywords.len().saturating_pow(2), cost::ALLOCATION)?;
                given.bind(*builtin)?;
                self.run_builtin(builtin, &mut given.slots)
            }
            _ if let (Some(object), []) = (callee.as_applicable(), &given.keywords[..]) => {
                let arguments: Vec<Value> = given.slots.drain(..).flatten().collect();
                Ok(object.call(&arguments, &mut self.budget)?)
            }
            _ => Err(not_callable(callee)),
        }
    }

    #[inline(always)]
    fn run_builtin(&mut self, builtin: &Builtin, arguments: &mut [Option<Value>]) -> Outcome {
        let result = self.lending(|machine| builtin.run(machine, arguments))?;
        ITEMS.check(result.as_slice().map_or(0, <[Value]>::len))?;
        Ok(result)
    }

    /// Runs an author's function for a builtin, on a stack of its own.
    fn call_back(
        &mut self,
        closure: &Shared<Closure>,
        arguments: &mut Vec<Option<Value>>,
    ) -> Outcome {
        let question =
            self.memo
                .question(closure, &closure.captures, arguments, &mut self.budget)?;
        if let Some(answer) = question.as_ref().and_then(|it| it.answer.clone()) {
            return Ok(answer);
        }
        CALL_DEPTH.check(self.call_depth + 1)?;
        let mut stack = self.spare_stacks.pop().unwrap_or_default();
        stack.start(closure.clone(), arguments.drain(..));
        self.call_depth += 1;
        let stop = self.resume(&mut stack);
        self.call_depth -= 1;
        self.recycle_stack(stack);
        let Stop::Value(answer) = stop? else {
            return Err(fault!("this function gave no value").into());
        };
        if let Some(question) = question {
            self.memo
                .remember(question, answer.clone(), &mut self.budget)?;
        }
        Ok(answer)
    }

    #[inline(always)]
    fn recycle(&mut self, mut given: CallArguments) {
        given.slots.clear();
        given.keywords.clear();
        // What spare lists hold is not counted, so only small ones are kept.
        if given.slots.capacity() <= 256 {
            self.spare_arguments.push(given);
        }
    }
}

#[cold]
fn not_callable(callee: &Value) -> Error {
    let fault = fault!("{}, cannot be called", callee.described());
    Error::from(fault.hint(match callee {
        _ if callee.as_applicable().is_some() => "give it its argument without a name",
        _ if callee.is_number() => "to multiply, put `*` before the bracket; if this name should be a builtin, a variable is hiding it",
        _ => "an item is taken with square brackets; if this name should be a builtin, a variable is hiding it",
    }))
}

/// Points an error at the argument that it blames, if it blames one.
#[cold]
pub(in crate::calc) fn blame(
    mut error: Error,
    parameters: &dyn Parameters,
    CallSite { arguments, .. }: &CallSite,
    frame: &Frame<'_>,
) -> Error {
    let Some(blamed) = error.0.blamed.take().filter(|_| error.0.place.is_none()) else {
        return error;
    };
    let by_name = arguments.iter().rfind(|argument| {
        matches!(&argument.passing, Passing::Keyword(name, _) if *name == blamed.parameter)
    });
    let index = parameters.position(&blamed.parameter);
    let by_position = || {
        let mut plain = arguments
            .iter()
            .take_while(|argument| argument.passing == Passing::Position);
        plain.nth(index? + blamed.nth)
    };
    let span = match by_name.or_else(by_position) {
        Some(ArgumentSite {
            passing: Passing::Keyword(_, span),
            ..
        }) if index.is_none() => span.clone(),
        Some(argument) => blamed
            .character
            .and_then(|index| character_span(argument, index))
            .unwrap_or(argument.span.clone()),
        None => return error,
    };
    error.at(frame.place(&span))
}

/// Where one character of a string literal stands, if it was written plainly between two quotes.
fn character_span(argument: &ArgumentSite, index: usize) -> Option<Bytes> {
    let text = argument.literal.as_ref()?.as_str();
    let text = text.filter(|text| text.len() + 2 == argument.span.len())?;
    let (offset, character) = text.char_indices().nth(index)?;
    let start = argument.span.start + 1 + offset;
    Some(start..start + character.len_utf8())
}
