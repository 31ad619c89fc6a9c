//! What the language can do with a permutation.

use std::cmp::Ordering;

use dashu_int::IBig;

use crate::budget::Budget;
use crate::budget::limits::{ITEMS, SHOWN_ITEMS};
use crate::builtins::permutations::reading::point;
use crate::calc::object::{
    Applicable, Arithmetic, Comparable, Container, Drawable, Keyable, Object, Placement,
};
use crate::calc::{FromValue, Machine, Operator, Outcome, Set, Value, Weighed, cost};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Bracket, Notation};
use crate::maths::groups::Permutation;

/// A line may break inside a cycle only if the permutation moves more points than this.
const MOST_UNBROKEN_POINTS: usize = 12;

/// `(1 2 3)(4 5)`, or `id`. Even one cycle is a row, so that its brackets are never dropped as
/// needless.
pub(in crate::builtins::permutations) fn cycles_notation(cycles: &[Vec<usize>]) -> Notation {
    let is_short = cycles.iter().map(Vec::len).sum::<usize>() <= MOST_UNBROKEN_POINTS;
    let space = Notation::Separator(if is_short { '\u{a0}' } else { ' ' });
    let cycle = |points: &Vec<usize>| {
        let points = points.iter().map(|point| Notation::number(point + 1));
        Notation::joined(points, &space).within(Bracket::Round)
    };
    match cycles.iter().all(Vec::is_empty) {
        true => Notation::Function("id".to_owned()),
        false => Notation::Row(cycles.iter().map(cycle).collect()),
    }
}

/// `p(x)`: moves a point, the members of a set, or the places of a list or a string.
pub(in crate::builtins::permutations) fn act(
    p: &Permutation,
    x: &Value,
    budget: &mut Budget,
) -> Result<Value, Fault> {
    budget.spend(4)?;
    Ok(match x.underlying() {
        Value::Set(set) => {
            let mut moved = Set::default();
            for member in set.iter() {
                moved.insert(act(p, member.value(), budget)?, budget)?;
            }
            moved.into()
        }
        Value::String(text) => {
            let characters: Vec<char> = text.as_str().chars().collect();
            String::from_iter(rearranged(p, &characters, x, budget)?).into()
        }
        Value::Tuple(list) => Value::tuple(rearranged(p, list.items(), x, budget)?),
        Value::List(list) => rearranged(p, list.items(), x, budget)?.into(),
        Value::Range(range) => {
            let count = usize::try_from(range.length()).unwrap_or(usize::MAX);
            ITEMS.check(count)?;
            budget.spend_each(count, range.steps_per_item())?;
            return act(p, &Value::list(range.items()), budget);
        }
        _ => (p.image(point(x)?) + 1).into(),
    })
}

fn rearranged<T: Clone>(
    p: &Permutation,
    items: &[T],
    whole: &Value,
    budget: &mut Budget,
) -> Result<Vec<T>, Fault> {
    if items.len() < p.degree() {
        let fault = fault!("{}, has no place {} to move", whole.described(), p.degree());
        return Err(fault.hint("a permutation moves the places of a list; to move points, put them in a set, as in `{1, 2}`"));
    }
    budget.spend(2 * cost::ALLOCATION + 3 * items.len() as u64)?;
    budget.check_room(items.len() * Value::BYTES)?;
    let mut moved = items.to_vec();
    for (place, item) in items.iter().enumerate() {
        moved[p.image(place)] = item.clone();
    }
    Ok(moved)
}

impl From<Permutation> for Value {
    fn from(permutation: Permutation) -> Self {
        Self::object(permutation)
    }
}

impl FromValue for Permutation {
    fn copied_bytes(value: &Value) -> usize {
        value.downcast().map_or(0, Self::bytes)
    }

    fn kind() -> String {
        "a permutation".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        let permutation: &Self = value.downcast().ok_or_else(|| Self::mismatch(&value))?;
        machine.budget.spend(permutation.steps())?;
        Ok(permutation.clone())
    }
}

impl Weighed for Permutation {
    fn bytes(&self) -> usize {
        self.bytes()
    }
}

impl Object for Permutation {
    fn kind(&self) -> String {
        <Self as FromValue>::kind()
    }

    fn notation(&self, _: Placement, budget: &mut Budget) -> Result<Notation, Fault> {
        budget.spend(6 * self.steps())?;
        let cycles = self.cycles(0);
        let points = cycles.iter().map(Vec::len).sum();
        SHOWN_ITEMS.check(points)?;
        budget.spend_each(points, 40)?;
        Ok(cycles_notation(&cycles))
    }

    fn json(&self, _: &mut Budget) -> Result<Option<Value>, Fault> {
        Ok(None)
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
        Some(self)
    }

    fn as_container(&self) -> Option<&dyn Container> {
        None
    }
}

impl Comparable for Permutation {
    fn equals(&self, sides: [&Value; 2], budget: &mut Budget) -> Result<Option<bool>, Fault> {
        Ok(self.compare(sides, budget)?.map(Ordering::is_eq))
    }

    fn compare(&self, sides: [&Value; 2], budget: &mut Budget) -> Result<Option<Ordering>, Fault> {
        budget.spend(self.steps_to_compare())?;
        let [left, right] = sides.map(Value::downcast::<Self>);
        Ok(left.zip(right).map(|(left, right)| left.cmp(right)))
    }
}

impl Keyable for Permutation {
    fn steps_to_compare(&self) -> u64 {
        4 + self.degree() as u64 / 8
    }

    fn is_like(&self, other: &Value) -> bool {
        other.downcast::<Self>().is_some()
    }

    fn coerce(&self, value: Value, _: &mut Budget) -> Result<Value, Fault> {
        Ok(value)
    }
}

impl Arithmetic for Permutation {
    fn operate(
        &self,
        operator: Operator,
        [left, right]: [&Value; 2],
        budget: &mut Budget,
    ) -> Result<Option<Value>, Fault> {
        Ok(
            match (operator, left.downcast::<Self>(), right.downcast::<Self>()) {
                (Operator::Multiply, Some(p), Some(q)) => {
                    budget.spend(p.steps() + q.steps())?;
                    Some(p.after(q).into())
                }
                (Operator::Power, Some(p), None) if let Some(exponent) = right.as_integer() => {
                    budget.spend(p.steps().saturating_mul(12 + 2 * right.words()))?;
                    Some(p.power(&exponent).into())
                }
                (Operator::Divide | Operator::Power, Some(_), Some(_)) => {
                    let fault = fault!("`{}` cannot combine two permutations", operator.spelling());
                    return Err(
                        fault.hint("write the product out, as in `p * q^-1` or `q * p * q^-1`")
                    );
                }
                _ => None,
            },
        )
    }

    fn negated(&self, _: &mut Budget) -> Result<Option<Value>, Fault> {
        Ok(None)
    }

    fn to_integer(&self, _: &mut Budget) -> Result<IBig, Fault> {
        Err(fault!("a permutation has no integer value")
            .hint("`index(G, p)` is its place in a group"))
    }

    fn ring_notation(&self, _: &mut Budget) -> Result<Option<Notation>, Fault> {
        Ok(None)
    }
}

impl Applicable for Permutation {
    fn call(&self, arguments: &[Value], budget: &mut Budget) -> Result<Value, Fault> {
        match arguments {
            [x] => act(self, x, budget),
            _ => Err(fault!(
                "a permutation takes one argument, but has {}",
                arguments.len()
            )
            .hint("write `p(1)`, or `p({1, 2})` for a set of points")),
        }
    }

    fn variable(&self) -> Option<&str> {
        None
    }
}
