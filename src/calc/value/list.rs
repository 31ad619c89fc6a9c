//! Lists and tuples. Start at [`List::items`].

use std::mem::take;
use std::sync::OnceLock;

use super::shared::dismantle;
use super::{Shared, Value, Weighed};

/// The items of a list or a tuple.
#[derive(Clone, Default)]
pub(crate) struct List {
    /// Empty while there are flags.
    values: Vec<Value>,
    flags: Option<Box<Flags>>,
}

/// Booleans at one byte each, so that a long row of them fits the processor's cache. They stay so
/// while they are read and set one at a time, and count against the memory limit as any values do.
#[derive(Clone)]
struct Flags {
    truths: Vec<bool>,
    /// Made when something first needs the items as values.
    values: OnceLock<Vec<Value>>,
}

impl Flags {
    fn to_values(&self) -> Vec<Value> {
        self.truths.iter().copied().map(Value::Boolean).collect()
    }
}

impl List {
    #[inline]
    pub fn new(values: Vec<Value>) -> Self {
        let flags = None;
        Self { values, flags }
    }

    /// `[truth] * count`.
    pub fn of_flags(truth: bool, count: usize) -> Self {
        Self {
            values: Vec::new(),
            flags: Some(Box::new(Flags {
                truths: vec![truth; count],
                values: OnceLock::new(),
            })),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        (self.flags.as_ref()).map_or(self.values.len(), |flags| flags.truths.len())
    }

    #[inline]
    pub fn items(&self) -> &[Value] {
        match &self.flags {
            None => &self.values,
            Some(flags) => flags.values.get_or_init(|| flags.to_values()),
        }
    }

    #[inline]
    pub fn items_mut(&mut self) -> &mut Vec<Value> {
        if let Some(mut flags) = self.flags.take() {
            self.values = flags.values.take().unwrap_or_else(|| flags.to_values());
        }
        &mut self.values
    }

    /// The item at a position, if there is one.
    #[inline]
    pub fn get(&self, position: usize) -> Option<Value> {
        (self.values.get(position).cloned()).or_else(|| self.flag(position).map(Value::Boolean))
    }

    /// The items, or nothing if they are stored as flags.
    #[inline(always)]
    pub(in crate::calc) fn values(&self) -> &[Value] {
        &self.values
    }

    #[inline(always)]
    pub(in crate::calc) fn values_mut(&mut self) -> &mut [Value] {
        &mut self.values
    }

    /// The item at a position, if it is stored as a flag.
    #[inline(always)]
    pub(in crate::calc) fn flag(&self, position: usize) -> Option<bool> {
        self.flags.as_ref()?.truths.get(position).copied()
    }

    /// The item at a position, if it is stored as a flag and in no other way.
    #[inline(always)]
    pub(in crate::calc) fn flag_mut(&mut self, position: usize) -> Option<&mut bool> {
        let Flags { truths, values } = &mut **self.flags.as_mut()?;
        truths.get_mut(position).filter(|_| values.get().is_none())
    }

    /// The items, with room for `count` more.
    #[inline]
    pub fn with_room(&mut self, count: usize) -> &mut Vec<Value> {
        let items = self.items_mut();
        if items.capacity() - items.len() < count {
            items.reserve_exact(count.max(growth(items.len())));
        }
        items
    }
}

/// How much a full string or list grows by. Spare room does not count against the memory limit, so
/// only a short one doubles.
pub(super) fn growth(length: usize) -> usize {
    length.clamp(4, 16).max(length / 4)
}

impl Value {
    pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Self {
        items
            .into_iter()
            .map(Into::into)
            .collect::<Vec<Value>>()
            .into()
    }

    /// A list for each row. Empty rows are charged next to nothing, so they share one.
    pub fn lists(rows: Vec<Vec<Value>>) -> Vec<Self> {
        let mut empty = None;
        let list = |row: Vec<Value>| match row.is_empty() {
            true => empty.get_or_insert_with(|| Self::from(row)).clone(),
            false => row.into(),
        };
        rows.into_iter().map(list).collect()
    }

    pub fn tuple(items: Vec<Value>) -> Self {
        Self::Tuple(Shared::new(List::new(items)))
    }

    /// A list or a tuple, if it can be changed where it is.
    #[inline(always)]
    pub(in crate::calc) fn unshared_list(&mut self) -> Option<&mut List> {
        match self {
            Self::List(list) | Self::Tuple(list) => list.unshared(),
            _ => None,
        }
    }

    /// The value at a position in a dict, if it can be changed where it is.
    #[inline(always)]
    pub(in crate::calc) fn unshared_value(&mut self, position: usize) -> Option<&mut Value> {
        match self {
            Self::Dict(dict) => Some(dict.unshared()?.value_at_mut(position)),
            _ => None,
        }
    }
}

impl Drop for List {
    fn drop(&mut self) {
        // Dropping an item is a function call even if it owns nothing, and this skips it for those.
        while let Some(Value::Integer(_) | Value::Boolean(_)) = self.values.last() {
            std::mem::forget(self.values.pop());
        }
        if !self.values.is_empty() {
            dismantle(take(&mut self.values));
        }
    }
}

impl Weighed for List {
    fn bytes(&self) -> usize {
        // The constant allows for the spare room of a short vector.
        56 + self.len() * Value::BYTES
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        let items = items.into_iter().map(Into::into).collect();
        Self::List(Shared::new(List::new(items)))
    }
}

impl<A: Into<Value>, B: Into<Value>> From<(A, B)> for Value {
    fn from((first, second): (A, B)) -> Self {
        Self::tuple(vec![first.into(), second.into()])
    }
}
