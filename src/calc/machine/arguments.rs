//! Matches a call's arguments with a function's parameters. Start at [`Given::bind`].

use std::sync::Arc;

use crate::calc::{Error, Outcome, Value};
use crate::diagnostic::{Fault, fault};

/// The arguments of one call.
#[derive(Clone)]
pub(super) struct Given {
    pub positional: Vec<Option<Value>>,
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
    /// One slot for each parameter, and after them the arguments of a `*rest` parameter.
    #[inline]
    pub fn bind(self, parameters: &impl Parameters) -> Outcome<Vec<Option<Value>>> {
        if self.keywords.is_empty()
            && self.positional.len() == parameters.count()
            && parameters.rest().is_none()
        {
            return Ok(self.positional);
        }
        self.bind_in_general(parameters)
    }

    fn bind_in_general(self, parameters: &dyn Parameters) -> Outcome<Vec<Option<Value>>> {
        let (mut slots, count) = (self.positional, parameters.count());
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
        for (keyword, value) in self.keywords {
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
        Ok(slots)
    }
}
