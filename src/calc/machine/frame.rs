//! The names of one running function. Start at [`Frame::get`].

use crate::calc::syntax::tree::{Name, Slot};
use crate::calc::syntax::{Bytes, KEYWORDS, hint_for_name};
use crate::calc::value::{Captures, Closure, Shared, Siblings};
use crate::calc::{Error, Library, Outcome, Place, TextId, Value};
use crate::diagnostic::fault;

pub(super) struct Frame<'a> {
    pub slots: &'a mut [Option<Value>],
    pub text: &'a TextId,
    /// The top level has none.
    pub captures: Option<&'a Captures>,
    pub siblings: Option<&'a Shared<Siblings>>,
    /// The functions that this frame has defined so far.
    pub defined: Option<Shared<Siblings>>,
    /// What `return` gave.
    pub result: Option<Value>,
}

impl<'a> Frame<'a> {
    pub fn top_level(text: &'a TextId, slots: &'a mut [Option<Value>]) -> Self {
        Self {
            slots,
            text,
            captures: None,
            siblings: None,
            defined: None,
            result: None,
        }
    }

    /// The value in a slot, without cloning it. A sibling has to be made, by [`Frame::capture`].
    #[inline(always)]
    pub fn get(&self, slot: Slot) -> Option<&Value> {
        match slot {
            Slot::Local(index) => self.slots[index].as_ref(),
            Slot::Captured(index) => self.captures?.values[index].as_ref(),
            Slot::Sibling(_) => None,
        }
    }

    pub fn capture(&self, slot: Slot) -> Option<Value> {
        let Slot::Sibling(position) = slot else {
            return self.get(slot).cloned();
        };
        let captures = self.sibling(position)?.clone();
        let siblings = self.siblings.cloned();
        Some(Value::Function(Shared::new(Closure { captures, siblings })))
    }

    pub fn sibling(&self, position: usize) -> Option<&'a Shared<Captures>> {
        self.siblings?.0.get(position)?.as_ref()
    }

    /// The slot of a name that is being assigned, which is always a local one.
    #[inline(always)]
    pub fn slot(&mut self, name: &Name) -> &mut Option<Value> {
        let (Slot::Local(index) | Slot::Captured(index) | Slot::Sibling(index)) = name.slot;
        &mut self.slots[index]
    }

    /// A name's value. Until it has one of its own, it means the builtin that it shadows.
    pub fn read(&self, name: &Name, library: &'static Library) -> Outcome {
        let value = self
            .capture(name.slot)
            .or_else(|| library.value(&name.text));
        value.ok_or_else(|| self.unset(name))
    }

    #[cold]
    pub fn unset(&self, name: &Name) -> Error {
        let text = &name.text;
        let fault = match name.slot {
            Slot::Sibling(_) => fault!("`{text}` is called before it is defined").hint("move its definition above this call"),
            Slot::Captured(_) => fault!("`{text}` had no value when this function was defined")
                .hint("a function captures values where it is defined, so give the name its value first; one that calls itself is written `f(n) = …`"),
            Slot::Local(_) if self.captures.is_some() => fault!("`{text}` has no value yet in this function").hint(
                "a function that assigns to a name has its own, and cannot change one outside; pass the value in and return the new one",
            ),
            Slot::Local(_) => fault!("`{text}` has no value yet").hint("give it one above this line"),
        };
        fault.into()
    }

    pub fn place(&self, span: &Bytes) -> Place {
        Place {
            text: *self.text,
            range: span.clone(),
        }
    }
}

/// Gives whatever went wrong a place in the running code.
pub(super) trait Here<T> {
    fn here(self, frame: &Frame<'_>, span: &Bytes) -> Outcome<T>;
}

impl<T, E: Into<Error>> Here<T> for Result<T, E> {
    #[inline(always)]
    fn here(self, frame: &Frame<'_>, span: &Bytes) -> Outcome<T> {
        self.map_err(|error| placed(error.into(), frame, span))
    }
}

#[cold]
#[inline(never)]
fn placed(error: Error, frame: &Frame<'_>, span: &Bytes) -> Error {
    error.at(frame.place(span))
}

/// The error for a name that nothing binds, with the best guess at what was meant.
pub(super) fn unknown_name<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let fault = fault!("unknown name `{name}`");
    let mut error = Error::from(match hint_for_name(name) {
        Some(hint) => fault.hint(hint),
        None => fault.suggest(
            name,
            known.chain(KEYWORDS.into_iter().take(KEYWORDS.len() - 2)),
        ),
    });
    error.0.unknown_name = Some(name.into());
    error
}
