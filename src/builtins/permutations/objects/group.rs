//! What the language can do with a group. Start at [`NamedGroup`].

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use dashu_int::IBig;

use crate::budget::Budget;
use crate::builtins::arguments::{as_usize, has_items};
use crate::calc::object::{
    Applicable, Arithmetic, Comparable, Container, Drawable, Items, Keyable, Object, Placement,
};
use crate::calc::{FromValue, Machine, Operator, Outcome, Range, Set, Value, Weighed};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Bracket, Notation};
use crate::maths::groups::{Group, Permutation};

/// A group, with the way that it was made. Only its members count when it is compared, so that a
/// set never holds one group twice.
#[derive(Clone)]
pub(in crate::builtins::permutations) struct NamedGroup {
    pub group: Arc<Group>,
    pub generators: Arc<[Permutation]>,
    /// The S and the n of Sₙ, and so on.
    pub family: Option<(char, usize)>,
}

impl NamedGroup {
    pub fn generated(
        candidates: impl IntoIterator<Item = Permutation>,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let (generators, group) = Group::spanning(candidates, budget)?;
        Ok(Self {
            group: Arc::new(group),
            generators: generators.into(),
            family: None,
        })
    }

    /// The set of what `change` makes of each member.
    pub fn mapped(
        &self,
        change: impl Fn(Permutation) -> Permutation,
        budget: &mut Budget,
    ) -> Result<Set, Fault> {
        let mut set = Set::default();
        for member in self.group.members(budget)? {
            let changed = change(member);
            budget.spend(2 * changed.steps())?;
            set.insert(changed.into(), budget)?;
        }
        Ok(set)
    }
}

/// A collection serves too, if it is closed under multiplication.
impl FromValue for NamedGroup {
    fn kind() -> String {
        "a group, or a collection of permutations that is one".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        if let Some(named) = value.downcast::<Self>() {
            machine.budget.spend(named.steps_to_compare())?;
            return Ok(named.clone());
        }
        if !has_items(&value) {
            return Err(Self::mismatch(&value));
        }
        let members = machine.set_of(&value)?;
        let members = Vec::<Permutation>::from_value(members, machine)?;
        let count = members.len();
        let named = Self::generated(members, &mut machine.budget)?;
        let order = named.group.order();
        if count != order {
            let fault = fault!(
                "this is not a group: it has {count} of the {order} permutations that it generates"
            );
            return Err(fault.hint("`group(generators)` gives them all").into());
        }
        Ok(named)
    }
}

impl From<NamedGroup> for Value {
    fn from(group: NamedGroup) -> Self {
        Self::object(group)
    }
}

impl Weighed for NamedGroup {
    fn bytes(&self) -> usize {
        let generators = self.generators.iter().map(Permutation::bytes);
        self.group.bytes() + generators.sum::<usize>()
    }
}

impl Object for NamedGroup {
    fn kind(&self) -> String {
        "a group".to_owned()
    }

    fn notation(&self, placement: Placement, budget: &mut Budget) -> Result<Notation, Fault> {
        if let Some((letter, n)) = self.family {
            return Ok(Notation::name(letter).subscript(n.into()));
        }
        if self.generators.is_empty() {
            let identity = Permutation::default().notation(placement, budget)?;
            return Ok(identity.within(Bracket::Curly));
        }
        let written = |generator: &Permutation| generator.notation(placement, budget);
        let generators: Result<Vec<_>, _> = self.generators.iter().map(written).collect();
        Ok(Notation::list(Bracket::Angle, generators?))
    }

    fn json(&self, budget: &mut Budget) -> Result<Option<Value>, Fault> {
        Ok(Some(self.mapped(|member| member, budget)?.into()))
    }

    fn as_list(&self) -> Option<&Value> {
        None
    }

    fn as_drawable(&self) -> Option<&dyn Drawable> {
        None
    }

    fn as_comparable(&self) -> Option<&dyn Comparable> {
        Some(self)
    }

    fn as_keyable(&self) -> Option<&dyn Keyable> {
        Some(self)
    }

    fn as_arithmetic(&self) -> Option<&dyn Arithmetic> {
        Some(self)
    }

    fn as_applicable(&self) -> Option<&dyn Applicable> {
        None
    }

    fn as_container(&self) -> Option<&dyn Container> {
        Some(self)
    }
}

impl Container for NamedGroup {
    fn length(&self) -> Option<IBig> {
        Some(self.group.order().into())
    }

    fn items(&self, budget: &mut Budget) -> Result<Option<Items<'_>>, Fault> {
        budget.spend(self.steps_to_compare())?;
        let members = (0..self.group.order()).map(|index| self.group.member(index).into());
        Ok(Some(Box::new(members)))
    }

    fn steps_per_item(&self) -> u64 {
        20 + self.group.steps_per_member()
    }

    fn contains(&self, item: &Value, budget: &mut Budget) -> Result<bool, Fault> {
        let Some(candidate) = item.downcast() else {
            let fault = fault!(
                "a group holds permutations, but this is {}",
                item.described()
            );
            return Err(fault.hint("make one as in `Permutation(\"(1 2)\")`; for a group within a group, use `is_subgroup`"));
        };
        self.group.contains(candidate, budget)
    }

    fn item(&self, index: &Value, budget: &mut Budget) -> Result<Option<Value>, Fault> {
        budget.spend(self.steps_per_item())?;
        let order = self.group.order();
        let places = Range::new(IBig::ZERO, &order.into(), IBig::ONE);
        let place = Value::from(places).item(index, budget)?;
        Ok(as_usize(&place).map(|place| self.group.member(place).into()))
    }
}

/// A group equals the set of its members.
impl Comparable for NamedGroup {
    fn equals(&self, sides: [&Value; 2], budget: &mut Budget) -> Result<Option<bool>, Fault> {
        budget.spend(self.steps_to_compare())?;
        if let [Some(left), Some(right)] = sides.map(Value::downcast::<Self>) {
            return Ok(Some(left == right));
        }
        let ([Value::Set(set), _] | [_, Value::Set(set)]) = sides else {
            return Ok(None);
        };
        let mut is_equal = set.len() == self.group.order();
        for member in set.iter() {
            is_equal &= self.contains(member.value(), budget)?;
        }
        Ok(Some(is_equal))
    }

    fn compare(&self, _: [&Value; 2], _: &mut Budget) -> Result<Option<Ordering>, Fault> {
        Err(fault!("groups have no order among themselves")
            .hint("write `is_subgroup(H, G)`, or sort them with `key=len`"))
    }
}

/// `g * H` and `H * g` are cosets.
impl Arithmetic for NamedGroup {
    fn operate(
        &self,
        operator: Operator,
        sides: [&Value; 2],
        budget: &mut Budget,
    ) -> Result<Option<Value>, Fault> {
        let coset = match (operator, sides.map(Value::downcast::<Permutation>)) {
            (Operator::Multiply, [Some(g), _]) => self.mapped(|h| g.after(&h), budget)?,
            (Operator::Multiply, [_, Some(g)]) => self.mapped(|h| h.after(g), budget)?,
            _ => return Ok(None),
        };
        Ok(Some(coset.into()))
    }

    fn negated(&self, _: &mut Budget) -> Result<Option<Value>, Fault> {
        Ok(None)
    }

    fn to_integer(&self, _: &mut Budget) -> Result<IBig, Fault> {
        Err(fault!("a group has no integer value").hint("`len(G)` counts its members"))
    }

    fn ring_notation(&self, _: &mut Budget) -> Result<Option<Notation>, Fault> {
        Ok(None)
    }
}

impl Keyable for NamedGroup {
    fn steps_to_compare(&self) -> u64 {
        self.group.bytes() as u64 / 16
    }

    fn is_like(&self, other: &Value) -> bool {
        other.downcast::<Self>().is_some()
    }

    fn coerce(&self, value: Value, _: &mut Budget) -> Result<Value, Fault> {
        Ok(value)
    }
}

/// Smaller groups come first in a set.
impl Ord for NamedGroup {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.group.order(), &self.group).cmp(&(other.group.order(), &other.group))
    }
}

impl PartialOrd for NamedGroup {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for NamedGroup {
    fn eq(&self, other: &Self) -> bool {
        self.group == other.group
    }
}

impl Eq for NamedGroup {}

impl Hash for NamedGroup {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.group.hash(state);
    }
}
