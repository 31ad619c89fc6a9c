//! The memory that values keep alive. Start at [`footprint`].

use rustc_hash::FxHashSet;

use super::{Captures, Key, Shared, Value};

/// The bytes of the values and of all that they hold, with a shared part counted once. Of an
/// object's parts, only the list that it stands for and the values that it stores are followed.
pub(crate) fn footprint<'a>(values: impl IntoIterator<Item = &'a Value>) -> usize {
    let mut walk = Walk::default();
    walk.meet(values);
    while let Some(value) = walk.unopened.pop() {
        walk.open(value);
    }
    walk.bytes
}

#[derive(Default)]
struct Walk<'a> {
    bytes: usize,
    /// The addresses of the shared parts that have been counted.
    seen: FxHashSet<usize>,
    /// Values that have been counted, but not their contents.
    unopened: Vec<&'a Value>,
}

impl<'a> Walk<'a> {
    /// Counts a part, and says whether it is new.
    fn count<T>(&mut self, part: &Shared<T>) -> bool {
        let is_new = !part.is_shared() || self.seen.insert(part.address());
        self.bytes += if is_new { part.weight() } else { 0 };
        is_new
    }

    fn meet(&mut self, values: impl IntoIterator<Item = &'a Value>) {
        for value in values {
            let is_new = match value {
                Value::Boolean(_) | Value::Integer(_) | Value::Builtin(_) => false,
                Value::Big(part) => self.count(part),
                Value::Rational(part) => self.count(part),
                Value::Surd(part) => self.count(part),
                Value::Real(part) => self.count(part),
                Value::Complex(part) => self.count(part),
                Value::String(part) => self.count(part),
                Value::List(part) | Value::Tuple(part) => self.count(part),
                Value::Range(part) => self.count(part),
                Value::Set(part) => self.count(part),
                Value::Dict(part) => self.count(part),
                Value::Function(part) | Value::Generator(part) => self.count(part),
                Value::Object(part) => self.count(part),
                Value::File(part) => self.count(part),
            };
            self.unopened.extend(is_new.then_some(value));
        }
    }

    fn open(&mut self, value: &'a Value) {
        match value {
            Value::List(list) | Value::Tuple(list) => self.meet(list.values()),
            Value::Set(set) => self.meet(set.iter().map(Key::value)),
            Value::Dict(dict) => self.meet(dict.iter().flat_map(|(key, it)| [key.value(), it])),
            Value::Object(object) => self.meet(object.as_list().into_iter().chain(value.stored())),
            Value::Function(closure) | Value::Generator(closure) => {
                self.captures(&closure.captures);
                if let Some(siblings) = &closure.siblings
                    && self.count(siblings)
                {
                    siblings.0.iter().flatten().for_each(|it| self.captures(it));
                }
            }
            _ => {}
        }
    }

    fn captures(&mut self, captures: &'a Shared<Captures>) {
        if self.count(captures) {
            self.meet(captures.values.iter().flatten());
        }
    }
}
