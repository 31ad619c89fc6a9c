//! A value that has been checked and paid for, so that sorting and hashing it cannot fail.
//! Start at [`Key::new`].

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use indexmap::Equivalent;

use super::Value;
use super::number::any_number;
use crate::budget::Budget;
use crate::budget::limits::{ITEMS, NESTING};
use crate::diagnostic::{Fault, fault};

/// A member of a set or a key of a dict: exact, of bounded depth, and paid for.
#[derive(Clone, Debug)]
pub(crate) struct Key(Value);

impl Key {
    /// A key that will be compared or hashed about `uses` times.
    pub fn new(value: Value, uses: u64, budget: &mut Budget) -> Result<Self, Fault> {
        if let Value::Range(range) = &value {
            ITEMS.check(usize::try_from(range.length()).unwrap_or(usize::MAX))?;
            budget.spend_each(
                usize::try_from(range.length()).unwrap_or(0),
                range.steps_per_item(),
            )?;
            return Self::new(Value::list(range.items()), uses, budget);
        }
        pay(&value, uses, 0, budget)?;
        Ok(Self(value))
    }

    /// A key for a collection that already holds `other`, which it must resemble.
    pub(super) fn beside(
        value: Value,
        other: Option<&Self>,
        uses: u64,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let Some(other) = other else {
            return Self::new(value, uses, budget);
        };
        if let Some(size) = small_size(&value).filter(|size| other.is_small_like(*size)) {
            budget.spend(size.saturating_mul(uses))?;
            return Ok(Self(value));
        }
        let other = &other.0;
        let value = match other.as_keyable() {
            Some(model) => model.coerce(value, budget)?,
            None => value,
        };
        let key = Self::new(value, uses, budget)?;
        if !are_alike(&key.0, other) {
            let (new, old) = (key.0.described(), other.described());
            return Err(
                fault!("the members of a set, or the keys of a dict, are all of one kind")
                    .hint(format!("this is {new}, and it already has {old}")),
            );
        }
        Ok(key)
    }

    pub fn value(&self) -> &Value {
        &self.0
    }

    /// The [`small_size`] of both, if they are the same machine integer or the same short list of them.
    #[inline(always)]
    pub(super) fn size_if_same_small(&self, value: &Value) -> Option<u64> {
        let is_same = |pair| matches!(pair, (&Value::Integer(a), &Value::Integer(b)) if a == b);
        let (Value::List(own) | Value::Tuple(own), Value::List(other) | Value::Tuple(other)) =
            (&self.0, value)
        else {
            return is_same((&self.0, value)).then_some(1);
        };
        let (own, other) = (own.values(), other.values());
        let is_alike = own.len() == other.len() && (1..=LONGEST_SMALL_KEY).contains(&own.len());
        (is_alike && own.iter().zip(other).all(is_same)).then(|| 2 + own.len() as u64)
    }

    /// Whether it is of the same kind as a value of this [`small_size`]: an integer, or a list.
    pub(super) fn is_small_like(&self, size: u64) -> bool {
        small_size(&self.0).is_some_and(|own| (own == 1) == (size == 1))
    }

    /// The cost of comparing a number or an object once, if it can be a key. An object that is made
    /// of such values can itself be a key, through this and the next three functions.
    #[inline]
    pub fn steps_of_scalar(value: &Value) -> Option<u64> {
        match value.as_number() {
            Some(_) if !value.is_exact_number() => None,
            Some(number) => number.steps_as_key().ok(),
            None => Some(value.as_keyable()?.steps_to_compare()),
        }
    }

    pub fn are_alike(left: &Value, right: &Value) -> bool {
        are_alike(left, right)
    }

    pub fn order_of_items(left: &[Value], right: &[Value]) -> Ordering {
        let mut orders = left
            .iter()
            .zip(right)
            .map(|(left, right)| order(left, right));
        let by_length = || left.len().cmp(&right.len());
        orders.find(|order| order.is_ne()).unwrap_or_else(by_length)
    }

    pub fn hash_of_items(items: &[Value], state: &mut impl Hasher) {
        hash_items(items, state);
    }
}

/// The most items in a list or a tuple that can be a [`BorrowedKey`].
const LONGEST_SMALL_KEY: usize = 8;

/// A value with a [`small_size`]. It serves as a key just as it is, so a search needs no copy.
pub(super) struct BorrowedKey<'a>(pub &'a Value);

impl Hash for BorrowedKey<'_> {
    /// The same as [`hash`] gives, without its calls for other kinds.
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let items = match self.0 {
            Value::List(list) | Value::Tuple(list) => {
                list.values().len().hash(state);
                list.values()
            }
            integer => std::slice::from_ref(integer),
        };
        for item in items {
            if let Value::Integer(small) = item {
                small.hash(state);
            }
        }
    }
}

impl Equivalent<Key> for BorrowedKey<'_> {
    #[inline(always)]
    fn equivalent(&self, key: &Key) -> bool {
        key.size_if_same_small(self.0).is_some() || order_in_general(self.0, &key.0).is_eq()
    }
}

/// The steps that one use of a key costs, if it is a machine integer or a short list of them.
#[inline(always)]
pub(super) fn small_size(value: &Value) -> Option<u64> {
    let is_small = |item: &Value| matches!(item, Value::Integer(_));
    let (Value::List(list) | Value::Tuple(list)) = value else {
        return is_small(value).then_some(1);
    };
    (list.len() <= LONGEST_SMALL_KEY && list.values().iter().all(is_small))
        .then(|| 2 + list.len() as u64)
}

/// Walks the whole value, so that shared structure is paid for as often as it will be visited.
fn pay(value: &Value, uses: u64, depth: usize, budget: &mut Budget) -> Result<(), Fault> {
    NESTING.check(depth)?;
    let size = match value.underlying() {
        Value::Boolean(_) => 1,
        any_number!() => value.to_number()?.steps_as_key()?,
        Value::String(text) => 2 + text.as_str().len() as u64 / 32,
        Value::Object(object) => match object.as_keyable() {
            Some(object) => object.steps_to_compare(),
            None => return Err(not_a_key(value)),
        },
        Value::List(list) | Value::Tuple(list) => {
            list.items()
                .iter()
                .try_for_each(|item| pay(item, uses, depth + 1, budget))?;
            2
        }
        Value::Set(set) => {
            set.iter()
                .try_for_each(|key| pay(&key.0, uses, depth + 1, budget))?;
            4
        }
        Value::Range(_)
        | Value::Dict(_)
        | Value::Function(_)
        | Value::Generator(_)
        | Value::Builtin(_)
        | Value::File(_) => return Err(not_a_key(value)),
    };
    budget.spend(size.saturating_mul(uses))
}

fn not_a_key(value: &Value) -> Fault {
    fault!(
        "{} cannot be, or be part of, a member of a set or a key",
        value.kind()
    )
    .hint("use numbers, strings, ring elements, or lists and sets of them")
}

fn are_alike(left: &Value, right: &Value) -> bool {
    if let Some(object) = left.as_keyable() {
        return object.is_like(right);
    }
    match (left, right) {
        (Value::Set(left), Value::Set(right)) => left
            .iter()
            .zip(right.iter())
            .take(1)
            .all(|(left, right)| are_alike(&left.0, &right.0)),
        _ => match (left.as_slice(), right.as_slice()) {
            (Some(left), Some(right)) => left
                .iter()
                .zip(right)
                .all(|(left, right)| are_alike(left, right)),
            _ => rank(left) == rank(right),
        },
    }
}

/// Keys of different kinds sort in this order.
fn rank(value: &Value) -> u8 {
    match value.underlying() {
        Value::Boolean(_) => 0,
        any_number!() => 1,
        Value::String(_) => 2,
        Value::List(_) | Value::Tuple(_) => 3,
        Value::Set(_) => 4,
        _ => 5,
    }
}

#[inline(always)]
fn order(left: &Value, right: &Value) -> Ordering {
    match (left, right) {
        (Value::Integer(left), Value::Integer(right)) => left.cmp(right),
        _ => order_in_general(left, right),
    }
}

fn order_in_general(left: &Value, right: &Value) -> Ordering {
    match (left, right) {
        (Value::Boolean(left), Value::Boolean(right)) => left.cmp(right),
        (Value::String(left), Value::String(right)) => left.order(right),
        (Value::Set(left), Value::Set(right)) => left.iter().cmp(right.iter()),
        (Value::List(left) | Value::Tuple(left), Value::List(right) | Value::Tuple(right)) => {
            Key::order_of_items(left.items(), right.items())
        }
        (Value::Object(_), _) | (_, Value::Object(_)) => order_of_objects(left, right),
        _ => match (left.as_number(), right.as_number()) {
            (Some(left), Some(right)) => left.key_order(right),
            _ => rank(left).cmp(&rank(right)),
        },
    }
}

/// The order of two keys of which at least one is an object.
fn order_of_objects(left: &Value, right: &Value) -> Ordering {
    if let (Some(left), Some(right)) = (left.as_keyable(), right.as_keyable()) {
        return left.order(right);
    }
    if left.as_slice().is_some() && right.as_slice().is_some() {
        return order(left.underlying(), right.underlying());
    }
    rank(left).cmp(&rank(right))
}

#[inline(always)]
fn hash(value: &Value, state: &mut impl Hasher) {
    match value {
        Value::Integer(small) => small.hash(state),
        _ => hash_in_general(value, state),
    }
}

fn hash_in_general(value: &Value, state: &mut impl Hasher) {
    if let Some(number) = value.as_number() {
        return number.hash_key(state);
    }
    if let Some(object) = value.as_keyable() {
        return object.hash_into(state);
    }
    match value {
        Value::Boolean(truth) => truth.hash(state),
        Value::String(text) => text.as_str().hash(state),
        Value::Set(set) => {
            set.len().hash(state);
            set.iter().for_each(|key| key.hash(state));
        }
        _ => hash_items(value.as_slice().unwrap_or_default(), state),
    }
}

#[inline(always)]
fn hash_items(items: &[Value], state: &mut impl Hasher) {
    items.len().hash(state);
    items.iter().for_each(|item| hash(item, state));
}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        order(&self.0, &other.0)
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash(&self.0, state);
    }
}
