//! Parameters of the builtins that permutations share with other kinds, such as `order`.

use std::sync::Arc;

use super::objects::NamedGroup;
use crate::calc::{Error, FromValue, Machine, Outcome, Value};
use crate::diagnostic::Cause;
use crate::maths::groups::{Group, Permutation};

pub(in crate::builtins) enum PermutationOr<T> {
    Permutation(Permutation),
    Other(T),
}

pub(in crate::builtins) enum GroupOr<T> {
    Group(Arc<Group>),
    Other(T),
}

impl<T: FromValue> FromValue for PermutationOr<T> {
    fn kind() -> String {
        format!("a permutation, or {}", T::kind())
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        if value.downcast::<Permutation>().is_some() {
            return Permutation::from_value(value, machine).map(Self::Permutation);
        }
        let other = T::from_value(value.clone(), machine);
        other
            .map(Self::Other)
            .map_err(|error| widened::<Self>(error, &value))
    }
}

impl<T: FromValue> FromValue for GroupOr<T> {
    fn kind() -> String {
        format!("a group, or {}", T::kind())
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        match value.downcast::<NamedGroup>() {
            Some(named) => Ok(Self::Group(Arc::clone(&named.group))),
            None => T::from_value(value, machine).map(Self::Other),
        }
    }
}

/// A value of the wrong kind is told all the kinds that would do.
fn widened<T: FromValue>(error: Error, value: &Value) -> Error {
    match error.cause() {
        Cause::Mistake => T::mismatch(value),
        _ => error,
    }
}
