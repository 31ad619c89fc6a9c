//! What calc computes with. Start at [`Value`].
//!
//! A value never changes where another name could see it: a change copies whatever is shared.

mod compare;
mod footprint;
mod function;
mod json;
mod key;
mod keyed;
mod list;
mod number;
pub(crate) mod object;
mod operator;
mod range;
mod shared;
mod show;
mod text;

use dashu_int::IBig;

pub(crate) use footprint::footprint;
pub(super) use function::{Captures, Closure, Siblings};
pub(crate) use key::Key;
pub(crate) use keyed::{Dict, Set};
pub(crate) use list::List;
pub(crate) use number::{Rational, Refinable, checked_integer, cost};
pub(super) use number::{isolated, with_point};
pub(crate) use operator::Operator;
pub(crate) use range::Range;
pub(crate) use shared::{Shared, Weighed, dismantle};
pub(super) use show::plain;
pub(crate) use show::{exhibit_bytes, shown_bytes};
pub(crate) use text::Text;

use super::{Builtin, DataFile};
use crate::budget::Budget;
use crate::diagnostic::{Fault, fault};
use number::{Complex, Number, Real, Surd, any_number};
use object::{Container, Items, Object};

/// Sixteen bytes, and cheap to clone.
#[derive(Clone, Debug)]
// A tag of eight bytes lets the compiler copy a value as two whole words.
#[repr(u64)]
pub(crate) enum Value {
    Boolean(bool),
    Integer(i64),
    /// An integer that does not fit `Integer`.
    Big(Shared<IBig>),
    /// A fraction, or a decimal, which may be whole.
    Rational(Shared<Rational>),
    /// An irrational sum of square roots.
    Surd(Shared<Surd>),
    /// Any other real number, known within a bound.
    Real(Shared<Real>),
    Complex(Shared<Complex>),
    String(Shared<Text>),
    List(Shared<List>),
    Tuple(Shared<List>),
    Range(Shared<Range>),
    Set(Shared<Set>),
    Dict(Shared<Dict>),
    Function(Shared<Closure>),
    /// Computes its items each time they are asked for.
    Generator(Shared<Closure>),
    Builtin(&'static Builtin),
    /// A kind that the builtins define, such as a polynomial, a table or a chart. The box keeps
    /// the pointer to one word.
    Object(Shared<Box<dyn Object>>),
    /// The path in `csv("…")`.
    File(Shared<DataFile>),
}

// The machine moves values in two registers, and cells hand them from thread to thread.
const _: () = {
    const fn is_thread_safe<T: Send + Sync>() {}
    is_thread_safe::<Value>();
    assert!(size_of::<Value>() <= Value::BYTES);
};

impl Value {
    /// What one value counts as in a list or a frame.
    pub const BYTES: usize = 16;

    /// What sort of thing it is, with its article: "an integer".
    pub fn kind(&self) -> String {
        let kind = match self {
            Self::Boolean(_) => "a boolean",
            any_number!() => self.as_number().map_or("a number", Number::kind),
            Self::String(_) | Self::File(_) => "a string",
            Self::List(_) => "a list",
            Self::Tuple(_) => "a tuple",
            Self::Range(_) => "a range",
            Self::Set(_) => "a set",
            Self::Dict(_) => "a dict",
            Self::Function(_) | Self::Builtin(_) => "a function",
            Self::Generator(_) => "a generator",
            Self::Object(object) => return object.kind(),
        };
        kind.to_owned()
    }

    /// The value for an error message: "`-1`, an integer". A long one is cut short.
    pub fn described(&self) -> String {
        match self.with_radicals().brief() {
            Some(text) => format!("`{text}`, {}", self.kind()),
            None => self.kind(),
        }
    }

    /// The value as an error message names it in the middle of a sentence.
    pub fn quoted(&self) -> String {
        self.brief().unwrap_or_else(|| "…".to_owned())
    }

    /// The value as a condition, which only a boolean can be.
    pub fn as_condition(&self) -> Result<bool, Fault> {
        if let Self::Boolean(truth) = self {
            return Ok(*truth);
        }
        let fault = fault!(
            "a condition must be true or false, but this is {}",
            self.described()
        );
        Err(fault.hint(match self {
            Self::Function(_) | Self::Builtin(_) => "call it, with its arguments in brackets",
            _ if self.is_number() => "compare it, as in `n != 0`",
            _ => "compare it, as in `len(xs) > 0`",
        }))
    }

    /// The items of a list or a tuple, or the rows of a table.
    #[inline]
    pub fn as_slice(&self) -> Option<&[Value]> {
        match self.underlying() {
            Self::List(list) | Self::Tuple(list) => Some(list.items()),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text.as_str()),
            _ => None,
        }
    }

    /// The items of any collection but a generator, which only the machine can run.
    pub fn items<'a>(&'a self, budget: &mut Budget) -> Result<Items<'a>, Fault> {
        Ok(match self.underlying() {
            Self::List(list) | Self::Tuple(list) => Box::new(list.items().iter().cloned()),
            Self::Range(range) => range.items(),
            Self::Set(set) => Box::new(set.iter().map(|key| key.value().clone())),
            Self::Dict(dict) => Box::new(dict.iter().map(|(key, _)| key.value().clone())),
            Self::String(text) => Box::new(text.as_str().chars().map(|one| one.to_string().into())),
            _ => {
                let items = self.as_container().map(|container| container.items(budget));
                items
                    .transpose()?
                    .flatten()
                    .ok_or_else(|| self.not_a_collection())?
            }
        })
    }

    /// The number of items, for any collection but a generator.
    pub fn length(&self) -> Result<IBig, Fault> {
        Ok(match self.underlying() {
            Self::List(list) | Self::Tuple(list) => list.len().into(),
            Self::Range(range) => range.length().clone(),
            Self::Set(set) => set.len().into(),
            Self::Dict(dict) => dict.len().into(),
            Self::String(text) => text.len().into(),
            _ => {
                let length = self.as_container().and_then(Container::length);
                length.ok_or_else(|| self.not_a_collection())?
            }
        })
    }

    /// Whether it is a collection that is known at a glance to have no items.
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::List(list) | Self::Tuple(list) => list.len() == 0,
            Self::Range(range) => range.length().is_zero(),
            Self::Set(set) => set.len() == 0,
            Self::Dict(dict) => dict.len() == 0,
            Self::String(text) => text.len() == 0,
            _ => false,
        }
    }

    /// The steps that it takes to produce one of a collection's items.
    pub fn steps_per_item(&self) -> u64 {
        match self {
            Self::Range(range) => range.steps_per_item(),
            Self::String(_) => 20,
            _ => self.as_container().map_or(1, Container::steps_per_item),
        }
    }

    fn not_a_collection(&self) -> Fault {
        let fault = fault!(
            "expected a finite collection, but found {}",
            self.described()
        );
        match self {
            Self::Integer(_) => fault.hint("to count, write `range(n)` or `1..n`"),
            Self::Generator(_) => fault.hint("make a list of it with square brackets"),
            _ => fault,
        }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Boolean(truth)
    }
}
