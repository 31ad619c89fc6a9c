//! Runs a resolved tree. Start at [`Machine::run`]; builtins start at [`Machine::call`] and
//! [`Machine::for_each`].
//!
//! The machine walks the very tree that `show` and `check` typeset. Its frames are on the heap, and
//! its own stack grows there too, so recursion through a builtin is as safe as any other.

mod arguments;
mod calls;
mod claims;
mod explain;
mod expressions;
mod frame;
mod functions;
mod loops;
mod memo;
mod small;
mod stage;
mod statements;
mod units;

use std::collections::HashMap;

pub(super) use units::Unit;

use super::{Bindings, Library, TextId, Value};
use crate::budget::{Budget, memory};

pub(crate) struct Machine {
    pub budget: Budget,
    library: &'static Library,
    call_depth: usize,
    /// Emptied frames, kept so that a call allocates nothing.
    spare_slots: Vec<Vec<Option<Value>>>,
    memo: memo::Memo,
    stage: stage::Stage,
    /// What each `use`d file has defined.
    used: HashMap<TextId, Bindings>,
    /// What the running builtins hold outside any value.
    borrowed_bytes: usize,
    rests_on_probable_prime: bool,
    /// Whether a claim is being tested, which must not turn on rounding.
    is_judging: bool,
}

impl Machine {
    pub(super) fn new(library: &'static Library, budget: Budget) -> Self {
        Self {
            budget,
            library,
            call_depth: 0,
            spare_slots: Vec::new(),
            memo: memo::Memo::default(),
            stage: stage::Stage::default(),
            used: HashMap::new(),
            borrowed_bytes: 0,
            rests_on_probable_prime: false,
            is_judging: false,
        }
    }

    /// Counts a builtin's own vectors against the memory limit until it returns.
    pub fn borrow_memory(&mut self, bytes: usize) {
        memory::hold(bytes);
        self.borrowed_bytes += bytes;
    }

    /// Runs work that may borrow memory, and then gives that back.
    #[inline(always)]
    fn lending<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.borrowed_bytes;
        let result = work(self);
        memory::release(std::mem::replace(&mut self.borrowed_bytes, before) - before);
        result
    }

    /// Records that a number past the proven range was taken for prime. The page then says so.
    pub fn note_probable_prime(&mut self) {
        self.rests_on_probable_prime = true;
    }
}
