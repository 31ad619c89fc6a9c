//! Rings, their elements, polynomials and ordinals as values. Start at [`Algebraic`] and [`apply`].

use std::cmp::Ordering;

use dashu_int::IBig;

use super::{Operator, Value, Weighed};
use crate::budget::Budget;
use crate::diagnostic::Fault;
use crate::exhibit::Notation;

/// `Eq` and `Hash` tell rings apart, and `Ord` is the order of a set.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Algebraic {}

impl Algebraic {
    /// With its article: "an element of GF(4)".
    pub fn kind(&self) -> String {
        match *self {}
    }
    pub fn notation(&self, _budget: &mut Budget) -> Result<Notation, Fault> {
        match *self {}
    }
    /// As a table's cell.
    pub fn cell(&self, _budget: &mut Budget) -> Result<Notation, Fault> {
        match *self {}
    }
    /// Whether both may be members of one set.
    pub fn is_like(&self, _other: &Self) -> bool {
        match *self {}
    }
    pub fn steps_to_compare(&self) -> u64 {
        match *self {}
    }
    /// The number of elements, if this is a finite ring.
    pub fn size(&self) -> Option<IBig> {
        match *self {}
    }
    /// The elements, lazily, if this is a finite ring. Each is charged 20 steps.
    pub fn elements(
        &self,
        _budget: &mut Budget,
    ) -> Result<Option<Box<dyn Iterator<Item = Value> + '_>>, Fault> {
        match *self {}
    }
    /// `item in self`.
    pub fn contains(&self, _item: &Value, _budget: &mut Budget) -> Result<bool, Fault> {
        match *self {}
    }
    /// `R(n)` or `f(a)`.
    pub fn call(&self, _arguments: &[Value], _budget: &mut Budget) -> Result<Value, Fault> {
        match *self {}
    }
    pub fn negated(&self, _budget: &mut Budget) -> Result<Option<Value>, Fault> {
        match *self {}
    }
    /// `int(x)`.
    pub fn to_integer(&self, _budget: &mut Budget) -> Result<IBig, Fault> {
        match *self {}
    }
    /// `sqrt(x)`.
    pub fn square_root(&self, _budget: &mut Budget) -> Result<Value, Fault> {
        match *self {}
    }
}

impl Weighed for Algebraic {
    fn bytes(&self) -> usize {
        match *self {}
    }
}

/// Any operator with an algebraic operand, and `⊕` and `⊗` on anything. `None` if it has no meaning.
pub(super) fn apply(
    _operator: Operator,
    _left: &Value,
    _right: &Value,
    _budget: &mut Budget,
) -> Result<Option<Value>, Fault> {
    Ok(None)
}

/// `==` with an algebraic operand. `None` if the two are unrelated.
pub(super) fn equals(
    _left: &Value,
    _right: &Value,
    _budget: &mut Budget,
) -> Result<Option<bool>, Fault> {
    Ok(None)
}

/// `<` and `sorted` with an algebraic operand. `None` if the two have no order.
pub(super) fn compare(
    _left: &Value,
    _right: &Value,
    _budget: &mut Budget,
) -> Result<Option<Ordering>, Fault> {
    Ok(None)
}

/// An integer as an element beside `like`, where that has one meaning; any other value unchanged.
pub(super) fn coerce(
    value: Value,
    _like: &Algebraic,
    _budget: &mut Budget,
) -> Result<Value, Fault> {
    Ok(value)
}

/// `gcd` of two values, of which at least one is algebraic.
pub(crate) fn gcd(left: &Value, _right: &Value, _budget: &mut Budget) -> Result<Value, Fault> {
    Ok(left.clone())
}
