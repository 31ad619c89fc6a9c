//! The collections that find an item by its [`Key`]. Start at [`Set`] and [`Dict`].

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::mem::take;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::key::{BorrowedKey, small_size};
use super::shared::dismantle;
use super::{Key, Shared, Value, Weighed};
use crate::budget::Budget;
use crate::budget::limits::ITEMS;
use crate::diagnostic::Fault;

/// Members of one kind, in sorted order.
#[derive(Clone, Default)]
pub(crate) struct Set(BTreeSet<Key>);

impl Set {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Key> {
        self.0.iter()
    }

    pub fn insert(&mut self, member: Value, budget: &mut Budget) -> Result<(), Fault> {
        if let Some(converted) = self.as_kind_of(&member, budget)? {
            *self = converted;
        }
        let key = self.key(member, budget)?;
        budget.spend(10)?;
        self.0.insert(key);
        ITEMS.check(self.0.len())
    }

    pub fn remove(&mut self, member: Value, budget: &mut Budget) -> Result<(), Fault> {
        if let Some(converted) = self.as_kind_of(&member, budget)? {
            *self = converted;
        }
        let key = self.key(member, budget)?;
        self.0.remove(&key);
        Ok(())
    }

    pub fn contains(&self, member: Value, budget: &mut Budget) -> Result<bool, Fault> {
        Ok(self.0.contains(&self.key(member, budget)?))
    }

    /// Two sets, with the numbers of one made elements if the other holds elements.
    pub fn alike<'a>(
        [left, right]: [&'a Self; 2],
        budget: &mut Budget,
    ) -> Result<[Cow<'a, Self>; 2], Fault> {
        let mut like = |set: &'a Self, model: &Self| match model.0.first() {
            Some(first) => Ok::<_, Fault>(
                (set.as_kind_of(first.value(), budget)?).map_or(Cow::Borrowed(set), Cow::Owned),
            ),
            None => Ok(Cow::Borrowed(set)),
        };
        Ok([like(left, right)?, like(right, left)?])
    }

    /// If this set holds numbers and `model` is an object such as a ring element, the same set with
    /// each number converted to that kind.
    fn as_kind_of(&self, model: &Value, budget: &mut Budget) -> Result<Option<Self>, Fault> {
        let holds_numbers = || self.0.first().is_some_and(|key| key.value().is_number());
        let Some(model) = model.as_keyable().filter(|_| holds_numbers()) else {
            return Ok(None);
        };
        let mut converted = Self::default();
        for number in self.iter() {
            let member = model.coerce(number.value().clone(), budget)?;
            let key = converted.key(member, budget)?;
            converted.0.insert(key);
        }
        Ok(Some(converted))
    }

    /// Pays for one search of the tree.
    fn key(&self, member: Value, budget: &mut Budget) -> Result<Key, Fault> {
        let comparisons = u64::from((self.len() + 2).ilog2());
        Key::beside(member, self.0.first(), 2 * comparisons, budget)
    }
}

/// Keys of one kind, in the order of their insertion.
#[derive(Clone, Default)]
pub(crate) struct Dict(IndexMap<Key, Value, FxBuildHasher>);

impl Dict {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Key, &Value)> {
        self.0.iter()
    }

    pub fn insert(&mut self, key: Value, value: Value, budget: &mut Budget) -> Result<(), Fault> {
        budget.spend(10 + self.steps_to_search())?;
        let key = Key::beside(key, self.0.keys().next(), 2, budget)?;
        self.0.insert(key, value);
        ITEMS.check(self.0.len())
    }

    pub fn get(&self, key: &Value, budget: &mut Budget) -> Result<Option<&Value>, Fault> {
        Ok(self.position(key, budget)?.map(|found| &self.0[found]))
    }

    pub fn get_mut(
        &mut self,
        key: &Value,
        budget: &mut Budget,
    ) -> Result<Option<&mut Value>, Fault> {
        Ok(self.position(key, budget)?.map(|found| &mut self.0[found]))
    }

    fn position(&self, key: &Value, budget: &mut Budget) -> Result<Option<usize>, Fault> {
        if let Some((position, steps)) = self.find_small(key) {
            return budget.spend(steps).map(|()| position);
        }
        budget.spend(self.steps_to_search())?;
        let key = Key::beside(key.clone(), self.0.keys().next(), 2, budget)?;
        Ok(self.0.get_index_of(&key))
    }

    /// Searches for a machine integer or a short list of them. Gives its position, if it is there,
    /// and the steps that are owed. Among other kinds of key, a miss settles nothing.
    #[inline(always)]
    pub(in crate::calc) fn find_small(&self, key: &Value) -> Option<(Option<usize>, u64)> {
        let size = small_size(key)?;
        let position = self.position_of_small(key);
        (position.is_some() || self.0.first()?.0.is_small_like(size))
            .then(|| (position, self.steps_to_search() + 2 * size))
    }

    /// Its result fits in registers, which lets a shortcut that calls it still end in a jump.
    #[inline(never)]
    fn position_of_small(&self, key: &Value) -> Option<usize> {
        self.0.get_index_of(&BorrowedKey(key))
    }

    /// The steps of [`Self::find_small`], if it would find the key at this position.
    #[inline(always)]
    pub(in crate::calc) fn has_small_at(&self, position: usize, key: &Value) -> Option<u64> {
        let size = self.0.get_index(position)?.0.size_if_same_small(key)?;
        Some(self.steps_to_search() + 2 * size)
    }

    pub(in crate::calc) fn value_at(&self, position: usize) -> &Value {
        &self.0[position]
    }

    pub(in crate::calc) fn value_at_mut(&mut self, position: usize) -> &mut Value {
        &mut self.0[position]
    }

    /// A large table no longer fits the processor's cache.
    fn steps_to_search(&self) -> u64 {
        if self.len() > 100_000 { 20 } else { 2 }
    }
}

impl Drop for Dict {
    fn drop(&mut self) {
        dismantle(take(&mut self.0));
    }
}

impl Weighed for Set {
    fn bytes(&self) -> usize {
        // A tree's first node has room for eleven, and later ones are at least half full.
        224 + self.len() * 40
    }
}

impl Weighed for Dict {
    fn bytes(&self) -> usize {
        56 + self.len() * 56
    }
}

impl From<Set> for Value {
    fn from(set: Set) -> Self {
        Self::Set(Shared::new(set))
    }
}

impl From<Dict> for Value {
    fn from(dict: Dict) -> Self {
        Self::Dict(Shared::new(dict))
    }
}
