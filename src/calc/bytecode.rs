//! The code that the machine runs. Start at [`Routine`] and [`Operation`].
//!
//! A routine works on numbered registers, as in Lua. The first ones hold its names. The rest are
//! temporaries, which the operation that reads them also empties, so that a list with one name has
//! one owner and can be changed in place.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::shortcut::{Formula, Instruction};
use super::syntax::Bytes;
use super::syntax::tree::{Collection, Function, Passing, Relation, Slot, TemplatePart};
use super::{Operator, Value};

pub(super) type Register = u32;

/// The position of an instruction in its routine.
pub(super) type Address = u32;

/// A compiled function, generator or top level.
#[derive(Debug)]
pub(super) struct Routine {
    /// The tree that it was compiled from, which messages and notation use.
    pub function: Arc<Function>,
    pub is_top_level: bool,
    /// The position of each parameter, for arguments that are given by name.
    pub parameters: FxHashMap<Arc<str>, usize>,
    /// Its number of parameters, if a call with just those arguments need not be remembered.
    pub plain_arity: Option<u8>,
    /// Set if its body is only arithmetic.
    pub formula: Option<Box<Formula>>,
    pub operations: Vec<Operation>,
    /// The shortcut and the charge of each operation.
    pub instructions: Vec<Instruction>,
    /// The code that each operation came from.
    pub spans: Vec<Bytes>,
    /// How many registers hold names.
    pub named: usize,
    /// How many registers there are in all.
    pub registers: usize,
    pub constants: Vec<Value>,
    /// The functions and generators written inside it.
    pub inner: Vec<Arc<Routine>>,
    pub calls: Vec<CallSite>,
    pub templates: Vec<Vec<TemplatePart>>,
    /// Where each name is read, for the error when it has no value.
    pub reads: FxHashMap<Slot, (Arc<str>, Vec<Bytes>)>,
}

/// How the arguments of one call are written.
#[derive(Debug)]
pub(super) struct CallSite {
    pub callee: Callee,
    pub arguments: Vec<ArgumentSite>,
    /// No argument has a name, is spread, or is a data file.
    pub is_plain: bool,
    /// Only so many items at the front of the result are used, as in `f(x)[0]` or `f(x)[:5]`.
    pub items_used: Option<i32>,
}

/// How what is called is written, which decides whether the call looks like a product.
#[derive(Debug)]
pub(super) enum Callee {
    Name(Arc<str>),
    Bracketed,
    Other,
}

#[derive(Debug)]
pub(super) struct ArgumentSite {
    pub passing: Passing,
    pub span: Bytes,
    /// Its value if it is a literal, so that an error can point at one character of a string.
    pub literal: Option<Value>,
}

/// A result goes into the register `to`. Several operands lie in consecutive registers, from `first`.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip] // One line for each operation makes the list easy to scan.
pub(super) enum Operation {
    /// Does nothing but carry a charge.
    Pass,
    Constant { to: Register, index: u32 },
    Captured { to: Register, index: u32 },
    /// A function defined beside the running one.
    Sibling { to: Register, position: u32 },
    Move { to: Register, from: Register },
    /// Like `Move`, but a temporary keeps its value.
    Copy { to: Register, from: Register },
    Clear { first: Register, count: u32 },

    Apply { operator: Operator, to: Register, left: Register, right: Register },
    /// Like `Apply`, with a small integer literal on the right.
    ApplySmall { operator: Operator, to: Register, left: Register, right: i32 },
    Negate { to: Register, from: Register },

    Jump { target: Address },
    /// Jumps if the condition is `when`.
    Test { condition: Register, when: bool, target: Address },
    /// Jumps if the truth of the relation is `when`.
    Compare { relation: Relation, left: Register, right: Register, when: bool, target: Address },
    CompareSmall { relation: Relation, left: Register, right: i32, when: bool, target: Address },
    JumpIfUnset { name: Register, target: Address },

    Item { to: Register, subject: Register, index: Register },
    /// The subject is followed by those of its start, stop and step that are `given`.
    Slice { to: Register, first: Register, given: [bool; 3] },
    /// `subject[first][…] = value` with `depth` indexes, or the same with `+=` and its kin.
    Change { subject: Register, first: Register, depth: u16, operator: Option<Operator>, value: Register },
    Unpack { first: Register, count: u32, from: Register },
    Collection { kind: Collection, to: Register, first: Register, count: u32 },
    /// `[a..b]` or `{a..b}`, from the range.
    Enumerate { kind: Collection, to: Register, from: Register },
    /// Adds to the list or set that a comprehension is building.
    Append { collection: Register, item: Register },
    Insert { dict: Register, key: Register, value: Register },
    /// Makes sure that one end of a range is an integer.
    RangeEnd { end: Register },
    Range { to: Register, first: Register },
    Template { to: Register, first: Register, index: u32 },

    /// Makes a lambda or a generator of an inner routine. The operands are its default values.
    Closure { to: Register, first: Register, index: u32 },
    /// Like `Closure`, for a function with a name, which joins its siblings.
    Define { to: Register, first: Register, index: u32 },
    Call { to: Register, callee: Register, first: Register, site: u32 },
    CallSibling { to: Register, position: u32, first: Register, site: u32 },
    Return { from: Register },
    /// Hands over a generator's next item.
    Yield { from: Register },
    /// The end of the code, which a function must not reach.
    End,
    /// Stops, so that the top level can carry out one of the program's effects.
    Effect { index: u32 },

    /// Begins a loop over a collection.
    Loop { collection: Register },
    /// Jumps to the body with the innermost loop's next item, or ends the loop if there is none.
    Next { to: Register, target: Address },
    /// Ends the innermost loop early.
    EndLoop,
}

impl CallSite {
    /// Whether the arguments are the callee's parameters just as they stand.
    #[inline(always)]
    pub fn fits(&self, callee: &Routine) -> bool {
        self.is_plain && self.arguments.len() == callee.function.parameters.len()
    }
}
