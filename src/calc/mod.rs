//! The calc language. Start at [`Program::parse`] and [`run`].
//!
//! Text becomes a tree (`syntax`), whose names are given slots (`resolve`). `compile` lowers the tree
//! to `bytecode`, which the `machine` runs over `value`s. `top_level` gathers what a block shows,
//! and `typeset` prints the same tree as notation.

mod bytecode;
mod compile;
mod error;
mod format;
mod job;
mod library;
mod machine;
mod operators;
mod program;
mod resolve;
mod shortcut;
mod syntax;
mod top_level;
mod typeset;
mod value;

pub(crate) use error::{Error, Outcome, Place, TextId};
pub(crate) use job::{
    Attachment, Attachments, Binding, Bindings, DataFile, DataText, Failure, Job, ReaderInputs,
    Warnings, run, run_to_json,
};
pub(crate) use library::{
    Arguments, Builtin, CallNotation, Callable, Collection, Entries, FromValue, Library, Parameter,
    Rest, Topic,
};
pub(crate) use machine::Machine;
pub(crate) use program::{FileName, Program};
#[cfg(feature = "serve")]
pub(crate) use syntax::{KEYWORDS, stand_in};
pub(crate) use syntax::{highlight, hint_for_name, is_name, parse_decimal};
pub(crate) use value::{
    Dict, Key, Operator, Range, Refinable, Set, Text, Value, Weighed, checked_integer, cost,
    dismantle, exhibit_bytes, footprint, object, shown_bytes,
};

/// Runs one level of a recursion, moving to a fresh stack on the heap when this one runs low. The
/// margin covers the deepest tree that the parser allows.
#[inline]
fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(1 << 20, 16 << 20, level)
}
