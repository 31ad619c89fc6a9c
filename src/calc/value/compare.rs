//! Equality, order and membership. Start at [`Value::equals`].

use std::cmp::Ordering;

use dashu_int::IBig;
use rustc_hash::FxHashSet;

use super::object::ask_either;
use super::{Dict, Set, Value, cost};
use crate::budget::{Budget, memory};
use crate::calc::with_stack;
use crate::diagnostic::{Fault, fault};

/// After this many containers, a comparison starts to remember which pairs it has found equal.
/// Two values that each share structure would otherwise take exponential time.
const CONTAINERS_BEFORE_REMEMBERING: u64 = 1000;

/// What one level of a comparison takes on the stack, at most.
const FRAME_BYTES: usize = 1024;

impl Value {
    /// `==`. Unrelated kinds are a fault, never a quiet `false`.
    pub fn equals(&self, other: &Self, budget: &mut Budget) -> Result<bool, Fault> {
        Ok(Comparison::new(false, budget).of(self, other)?.is_eq())
    }

    /// The order that `<` and `sorted` use.
    pub fn compare(&self, other: &Self, budget: &mut Budget) -> Result<Ordering, Fault> {
        Comparison::new(true, budget).of(self, other)
    }

    /// `item in self`, for any collection but a generator.
    pub fn contains(&self, item: &Self, budget: &mut Budget) -> Result<bool, Fault> {
        // A ring element can equal an integer but sorts and hashes differently. Among numbers it
        // is therefore compared with each in turn.
        let is_element = item.as_keyable().is_some();
        let holds_numbers =
            |first: Option<&super::Key>| first.is_some_and(|key| key.value().is_number());
        match (self, item) {
            (Self::Set(set), _) if !(is_element && holds_numbers(set.iter().next())) => {
                return set.contains(item.clone(), budget);
            }
            (Self::Dict(dict), _)
                if !(is_element && holds_numbers(dict.iter().next().map(|entry| entry.0))) =>
            {
                return Ok(dict.get(item, budget)?.is_some());
            }
            (Self::String(text), Self::String(part)) => {
                budget.spend(2 + (text.as_str().len() + part.as_str().len()) as u64 / 4)?;
                return Ok(text.as_str().contains(part.as_str()));
            }
            (Self::Range(range), Self::Integer(_) | Self::Big(_) | Self::Rational(_)) => {
                budget.spend(cost::product(range.words(), item.words()))?;
                return Ok(item
                    .as_integer()
                    .is_some_and(|integer| range.contains(&integer)));
            }
            _ => {}
        }
        if let Some(container) = self.as_container() {
            return container.contains(item, budget);
        }
        let steps = self.steps_per_item();
        for candidate in self.items(budget)? {
            budget.spend(steps)?;
            if item.equals(&candidate, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Set {
    pub fn is_subset(&self, other: &Self, budget: &mut Budget) -> Result<bool, Fault> {
        for member in self.iter() {
            if !other.contains(member.value().clone(), budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

struct Comparison<'a> {
    /// False for `==`, where any ordering but `Equal` only means "different".
    wants_order: bool,
    budget: &'a mut Budget,
    containers: u64,
    known_equal: FxHashSet<(usize, usize)>,
}

fn same_if(is_equal: bool) -> Ordering {
    if is_equal {
        Ordering::Equal
    } else {
        Ordering::Less
    }
}

impl<'a> Comparison<'a> {
    fn new(wants_order: bool, budget: &'a mut Budget) -> Self {
        Self {
            wants_order,
            budget,
            containers: 0,
            known_equal: FxHashSet::default(),
        }
    }

    /// The kinds that cost a single step are settled here, inside the caller's loop.
    #[inline(always)]
    fn of(&mut self, left: &Value, right: &Value) -> Result<Ordering, Fault> {
        self.budget.spend(1)?;
        match (left, right) {
            (Value::Integer(left), Value::Integer(right)) => Ok(left.cmp(right)),
            (Value::Boolean(left), Value::Boolean(right)) => Ok(left.cmp(right)),
            (Value::String(left), Value::String(right)) => {
                self.budget.spend(left.len().min(right.len()) as u64 / 32)?;
                Ok(left.order(right))
            }
            _ => self.in_general(left, right),
        }
    }

    fn in_general(&mut self, left: &Value, right: &Value) -> Result<Ordering, Fault> {
        use Value::{Dict, List, Object, Range, Set, Tuple};
        if let (Some(left), Some(right)) = (left.as_number(), right.as_number()) {
            return match self.wants_order {
                true => left.compare(right, self.budget),
                false => left.equals(right, self.budget).map(same_if),
            };
        }
        let (left, right) = (left.underlying(), right.underlying());
        match (left, right) {
            (Object(_), _) | (_, Object(_)) => self.objects(left, right),
            (List(a) | Tuple(a), List(b) | Tuple(b)) => self
                .container((a.address(), b.address()), |this| {
                    this.slices(a.items(), b.items())
                }),
            (Dict(a), Dict(b)) if !self.wants_order => {
                self.container((a.address(), b.address()), |this| this.dicts(a, b))
            }
            (Range(a), Range(b)) if !self.wants_order => {
                self.budget.spend(cost::sum(a.words()))?;
                let starts_alike = a
                    .items()
                    .take(2)
                    .zip(b.items())
                    .all(|(a, b)| a.as_integer() == b.as_integer());
                Ok(same_if(a.length() == b.length() && starts_alike))
            }
            (List(_) | Tuple(_) | Range(_), List(_) | Tuple(_) | Range(_)) => {
                self.in_step(left, right)
            }
            (Set(a), Set(b)) => self.sets(a, b),
            _ => Err(self.unrelated(left, right)),
        }
    }

    fn objects(&mut self, left: &Value, right: &Value) -> Result<Ordering, Fault> {
        let sides = [left, right];
        let order = ask_either(sides, |object| match object.as_comparable() {
            Some(object) if self.wants_order => object.compare(sides, self.budget),
            Some(object) => Ok(object.equals(sides, self.budget)?.map(same_if)),
            None => Ok(None),
        })?;
        order.ok_or_else(|| self.unrelated(left, right))
    }

    fn container(
        &mut self,
        addresses: (usize, usize),
        compare: impl FnOnce(&mut Self) -> Result<Ordering, Fault>,
    ) -> Result<Ordering, Fault> {
        self.containers += 1;
        let remembers = self.containers > CONTAINERS_BEFORE_REMEMBERING;
        if remembers && self.known_equal.contains(&addresses) {
            return Ok(Ordering::Equal);
        }
        self.budget.spend(if remembers { 40 } else { 3 })?;
        memory::hold(FRAME_BYTES);
        let order = with_stack(|| compare(self));
        memory::release(FRAME_BYTES);
        if remembers && order == Ok(Ordering::Equal) {
            self.known_equal.insert(addresses);
        }
        order
    }

    fn slices(&mut self, left: &[Value], right: &[Value]) -> Result<Ordering, Fault> {
        for (left, right) in left.iter().zip(right) {
            let order = self.of(left, right)?;
            if order.is_ne() {
                return Ok(order);
            }
        }
        Ok(left.len().cmp(&right.len()))
    }

    /// Compares collections that make their items as they go, and that cannot nest deeply.
    fn in_step(&mut self, left: &Value, right: &Value) -> Result<Ordering, Fault> {
        let steps = left.steps_per_item() + right.steps_per_item();
        for (left, right) in left.items(self.budget)?.zip(right.items(self.budget)?) {
            self.budget.spend(steps)?;
            let order = self.of(&left, &right)?;
            if order.is_ne() {
                return Ok(order);
            }
        }
        Ok(IBig::cmp(&left.length()?, &right.length()?))
    }

    fn sets(&mut self, left: &Set, right: &Set) -> Result<Ordering, Fault> {
        let [left, right] = Set::alike([left, right], self.budget)?;
        for (left, right) in left.iter().zip(right.iter()) {
            let order = self.of(left.value(), right.value())?;
            if order.is_ne() {
                return Ok(order);
            }
        }
        Ok(left.len().cmp(&right.len()))
    }

    fn dicts(&mut self, left: &Dict, right: &Dict) -> Result<Ordering, Fault> {
        for (key, value) in left.iter() {
            match right.get(key.value(), self.budget)? {
                Some(other) if self.of(value, other)?.is_eq() => {}
                _ => return Ok(same_if(false)),
            }
        }
        Ok(same_if(left.len() == right.len()))
    }

    fn unrelated(&self, left: &Value, right: &Value) -> Fault {
        let verb = if self.wants_order {
            "ordered"
        } else {
            "compared"
        };
        let fault = fault!(
            "{}, cannot be {verb} with {}",
            left.described(),
            right.described()
        );
        match (left, right) {
            (Value::String(_), other) | (other, Value::String(_)) if other.is_number() => {
                fault.hint("convert one of them with `int` or `str`")
            }
            (Value::Set(_), other) | (other, Value::Set(_)) if other.as_slice().is_some() => {
                fault.hint("convert one of them with `set` or `sorted`")
            }
            (Value::Boolean(_), other) | (other, Value::Boolean(_)) if other.is_number() => {
                fault.hint("`int(true)` is 1")
            }
            _ => {
                fault.hint("only values of one kind can be compared, and not functions or pictures")
            }
        }
    }
}
