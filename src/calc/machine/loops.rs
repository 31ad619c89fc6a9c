//! Goes through collections and generators. Start at [`Cursor`] and [`Machine::for_each`].

use self_cell::self_cell;

use super::{Machine, Stack, Stop, quick};
use crate::budget::limits::ITEMS;
use crate::calc::object::Items;
use crate::calc::shortcut::{Plain, SimpleCursor};
use crate::calc::{Outcome, Set, Value};

/// A loop's place in what it goes through.
// A plain tag is quicker to test than one hidden in a field.
#[repr(u8)]
pub(super) enum Cursor {
    Simple(SimpleCursor),
    /// Any other collection, and the steps that each item costs.
    Items(OwnedItems, u64),
    Generator(Stack),
}

self_cell!(
    /// A collection together with an iterator that borrows it.
    pub(super) struct OwnedItems {
        owner: Value,
        #[not_covariant]
        dependent: Items,
    }
);

impl Cursor {
    pub fn new(collection: Value, machine: &mut Machine) -> Outcome<Self> {
        if let Value::Range(range) = &collection
            && let Some(small) = range.as_small()
        {
            return Ok(Self::Simple(SimpleCursor::count(small)));
        }
        Ok(match collection {
            Value::Generator(generator) => {
                let mut stack = machine.spare_stacks.pop().unwrap_or_default();
                stack.start(generator, []);
                Self::Generator(stack)
            }
            Value::List(list) | Value::Tuple(list) => Self::Simple(SimpleCursor::Sequence(list, 0)),
            _ => {
                let steps = collection.steps_per_item();
                let items =
                    OwnedItems::try_new(collection, |owner| owner.items(&mut machine.budget))?;
                Self::Items(items, steps)
            }
        })
    }

    #[inline(always)]
    pub fn as_simple(&mut self) -> Option<&mut SimpleCursor> {
        match self {
            Self::Simple(cursor) => Some(cursor),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn next(&mut self, machine: &mut Machine) -> Outcome<Option<Value>> {
        let (item, steps) = match self {
            Self::Simple(cursor) => (cursor.next(), 1),
            Self::Items(items, steps) => (items.with_dependent_mut(|_, rest| rest.next()), *steps),
            Self::Generator(stack) => {
                let mut item = [Plain::Integer(0)];
                let (found, steps) = quick::next_items(stack, &mut item);
                machine.budget.spend(steps)?;
                return Ok(match found {
                    1 => Some(item[0].into()),
                    _ => match machine.resume(stack)? {
                        Stop::Value(item) => Some(item),
                        Stop::Effect(_) | Stop::End => None,
                    },
                });
            }
        };
        if item.is_some() {
            machine.budget.spend(steps)?;
        }
        Ok(item)
    }

    pub fn close(self, machine: &mut Machine) {
        if let Self::Generator(stack) = self {
            machine.recycle_stack(stack);
        }
    }
}

impl Machine {
    /// Visits the items of any collection or generator for as long as `visit` answers `true`, and
    /// says whether it always did.
    #[inline]
    pub fn for_each(
        &mut self,
        collection: &Value,
        mut visit: impl FnMut(&mut Self, Value) -> Outcome<bool>,
    ) -> Outcome<bool> {
        let mut cursor = Cursor::new(collection.clone(), self)?;
        let mut goes_on = true;
        while goes_on && let Some(item) = cursor.next(self)? {
            goes_on = visit(self, item)?;
        }
        cursor.close(self);
        Ok(goes_on)
    }

    /// Visits every item. That is quicker than [`Self::for_each`], as a generator may run ahead.
    #[inline]
    pub fn for_all(
        &mut self,
        collection: &Value,
        mut visit: impl FnMut(&mut Self, Value) -> Outcome<()>,
    ) -> Outcome<()> {
        let mut cursor = Cursor::new(collection.clone(), self)?;
        let mut batch = [Plain::Integer(0); 32];
        while let Some(item) = cursor.next(self)? {
            let is_plain = Plain::of(&item).is_some();
            visit(self, item)?;
            if is_plain && let Cursor::Generator(stack) = &mut cursor {
                let (found, steps) = quick::next_items(stack, &mut batch);
                self.budget.spend(steps)?;
                for &item in &batch[..found] {
                    visit(self, item.into())?;
                }
            }
        }
        cursor.close(self);
        Ok(())
    }

    /// The items of any collection or generator, if they fit the limit on a list.
    pub fn collect(&mut self, collection: &Value) -> Outcome<Vec<Value>> {
        let known = known_length(collection);
        ITEMS.check(known)?;
        self.budget.allocate(known * Value::BYTES)?;
        if let Some(items) = collection.as_slice() {
            self.budget.spend_each(known, 1)?;
            return Ok(items.to_vec());
        }
        let mut items = Vec::with_capacity(known);
        self.lending(|machine| {
            machine.for_all(collection, |machine, item| {
                machine.borrow_memory(Value::BYTES);
                items.push(item);
                Ok(ITEMS.check(items.len())?)
            })
        })?;
        Ok(items)
    }

    pub fn set_of(&mut self, collection: &Value) -> Outcome {
        ITEMS.check(known_length(collection))?;
        let mut set = Set::default();
        self.for_all(collection, |machine, item| {
            Ok(set.insert(item, &mut machine.budget)?)
        })?;
        Ok(set.into())
    }

    pub(super) fn recycle_stack(&mut self, mut stack: Stack) {
        stack.reset();
        // What spare stacks hold is not counted, so only a few small ones are kept.
        if stack.registers.capacity() <= 256 && self.spare_stacks.len() < 256 {
            self.spare_stacks.push(stack);
        }
    }
}

/// The number of items, or 0 for a generator.
fn known_length(collection: &Value) -> usize {
    match collection {
        Value::Generator(_) => 0,
        _ => (collection.length()).map_or(0, |length| length.try_into().unwrap_or(usize::MAX)),
    }
}
