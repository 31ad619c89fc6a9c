//! Matches a call's arguments with a function's parameters. Start at [`Given::bind`].

use std::sync::Arc;

use super::Machine;
use crate::calc::{Error, Outcome, Value};
use crate::diagnostic::{Fault, fault};

/// The arguments of one call.
#[derive(Clone, Default)]
pub(super) struct Given {
    /// Those without names. Once bound, they become the callee's frame.
    pub slots: Vec<Option<Value>>,
    pub keywords: Vec<(Arc<str>, Value)>,
}

/// What a call needs to know of a builtin's or an author's function.
pub(super) trait Parameters {
    fn count(&self) -> usize;
    fn name(&self, index: usize) -> &str;
    /// The parameter that takes any further positional arguments.
    fn rest(&self) -> Option<usize>;
    /// `None` if the argument is required, and `Some(None)` if it may stay empty.
    fn default(&self, index: usize) -> Option<Option<&Value>>;
    /// The function as a message names it.
    fn title(&self) -> String;
    fn usage(&self) -> String;
}

impl Given {
    /// Leaves one slot for each parameter, and after them the arguments of a `*rest` parameter.
    #[inline]
    pub fn bind(&mut self, parameters: &impl Parameters) -> Outcome<()> {
        let is_exact = self.slots.len() == parameters.count() && parameters.rest().is_none();
        if is_exact && self.keywords.is_empty() {
            return Ok(());
        }
        self.bind_in_general(parameters)
    }

    fn bind_in_general(&mut self, parameters: &impl Parameters) -> Outcome<()> {
        let (slots, count) = (&mut self.slots, parameters.count());
        let with_usage =
            |fault: Fault| fault.hint(format!("it is called as `{}`", parameters.usage()));
        match parameters.rest() {
            Some(rest) if slots.len() > rest => {
                let extra = slots.len() - rest;
                slots.resize_with(count + extra, || None);
                slots[rest..].rotate_left(extra);
            }
            None if slots.len() > count => {
                let (title, plural) = (parameters.title(), if count == 1 { "" } else { "s" });
                let fault = fault!(
                    "{title} takes at most {count} argument{plural}, but was given {}",
                    slots.len()
                );
                return Err(with_usage(fault).into());
            }
            _ => slots.resize_with(count, || None),
        }
        let named = || (0..count).filter(|index| Some(*index) != parameters.rest());
        for (keyword, value) in self.keywords.drain(..) {
            let fault = match named().find(|index| parameters.name(*index) == &*keyword) {
                Some(index) if slots[index].is_none() => {
                    slots[index] = Some(value);
                    continue;
                }
                Some(_) => fault!("`{keyword}` is given twice"),
                None => fault!("{} has no parameter `{keyword}`", parameters.title())
                    .suggest(&keyword, named().map(|index| parameters.name(index))),
            };
            return Err(Error::from(with_usage(fault)).blaming(&keyword, 0, None));
        }
        for index in named() {
            if slots[index].is_none() {
                let missing = || {
                    with_usage(fault!(
                        "{} needs a value for `{}`",
                        parameters.title(),
                        parameters.name(index)
                    ))
                };
                slots[index] = parameters.default(index).ok_or_else(missing)?.cloned();
            }
        }
        Ok(())
    }
}

impl Machine {
    #[inline(always)]
    pub(super) fn nothing_given(&mut self) -> Given {
        let slots = self.spare_slots.pop().unwrap_or_default();
        Given {
            slots,
            keywords: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn recycle(&mut self, Given { mut slots, .. }: Given) {
        // Dropping a value is a call, even for one that owns nothing.
        while let Some(None | Some(Value::Integer(_))) = slots.last() {
            std::mem::forget(slots.pop());
        }
        slots.clear();
        // What spare frames hold is not counted, so only small ones are kept.
        if slots.capacity() <= 256 {
            self.spare_slots.push(slots);
        }
    }
}
