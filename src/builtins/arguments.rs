//! Kinds of argument that several topics take.

use dashu_int::{IBig, UBig};

use crate::calc::{Entries, FromValue, Machine, Outcome, Rest, Value};
use crate::exhibit::Notation;

/// A number of any kind.
pub(super) struct AnyNumber(pub Value);

impl FromValue for AnyNumber {
    fn kind() -> String {
        "a number".to_owned()
    }

    fn from_value(value: Value, _: &mut Machine) -> Outcome<Self> {
        if !value.is_number() {
            return Err(Self::mismatch(&value));
        }
        Ok(Self(value))
    }
}

/// A positive integer.
pub(super) struct Positive(pub UBig);

impl FromValue for Positive {
    const ITEM_BYTES: usize = UBig::ITEM_BYTES;

    fn copied_bytes(value: &Value) -> usize {
        UBig::copied_bytes(value)
    }

    fn kind() -> String {
        "a positive integer".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        if (value.as_integer()).is_none_or(|integer| *integer <= IBig::ZERO) {
            return Err(Self::mismatch(&value));
        }
        UBig::from_value(value, machine).map(Self)
    }
}

/// What names an axis or a control.
pub(super) struct Label(pub Value);

impl FromValue for Label {
    fn kind() -> String {
        "a string or `tex(…)`".to_owned()
    }

    fn from_value(value: Value, _: &mut Machine) -> Outcome<Self> {
        Ok(Self(value))
    }
}

impl Label {
    pub fn shown(label: Option<Self>, machine: &mut Machine) -> Outcome<Option<Notation>> {
        Ok(label.map(|it| it.0.cell(&mut machine.budget)).transpose()?)
    }
}

/// Whether it is a collection or a generator.
pub(super) fn has_items(value: &Value) -> bool {
    matches!(value, Value::Generator(_)) || value.length().is_ok()
}

/// Arguments given one by one, or as a single collection.
pub(super) fn spread(machine: &mut Machine, Rest(values): Rest<Value>) -> Outcome<Vec<Value>> {
    match values.as_slice() {
        [one] if has_items(one) => machine.collect(one),
        _ => Ok(values),
    }
}

/// A dict's values with their keys as names, or any other collection's items with none.
pub(super) fn named_items(
    machine: &mut Machine,
    items: Value,
) -> Outcome<Vec<(Option<Value>, Value)>> {
    if let Value::Dict(_) = items {
        let entries = Entries::from_value(items, machine)?.0.into_iter();
        return Ok(entries.map(|(name, item)| (Some(name), item)).collect());
    }
    let items = machine.collect(&items)?.into_iter();
    Ok(items.map(|item| (None, item)).collect())
}

/// The value, if it is a natural number that fits a machine word.
pub(super) fn as_usize(value: &Value) -> Option<usize> {
    usize::try_from(&*value.as_integer()?).ok()
}
