//! Shortcuts for arithmetic and comparisons. Start at [`arithmetic`].
//!
//! Each common operator gets a shortcut of its own, for each kind of [`Operand`], so that a running
//! shortcut has nothing left to decide.

use std::num::NonZeroU32;

use super::{Context, Plain, Registers, Shortcut};
use crate::calc::bytecode::{Address, Register};
use crate::calc::operators::trivial_power;
use crate::calc::syntax::tree::Relation;
use crate::calc::{Operator, Value};

/// Where a machine integer comes from.
pub(super) trait Operand: Copy + Send + Sync + 'static {
    fn read(self, registers: &Registers<'_>) -> Option<i64>;
}

#[derive(Clone, Copy)]
pub(super) struct Literal(pub i64);

/// A register's value modulo a positive literal.
#[derive(Clone, Copy)]
pub(super) struct Remainder(Register, NonZeroU32);

/// A register's value times a literal.
#[derive(Clone, Copy)]
pub(super) struct Multiple(pub Register, pub i64);

impl Remainder {
    pub fn new(dividend: Register, divisor: i32) -> Option<Self> {
        Some(Self(dividend, NonZeroU32::new(divisor.try_into().ok()?)?))
    }
}

impl Operand for Register {
    #[inline(always)]
    fn read(self, registers: &Registers<'_>) -> Option<i64> {
        registers.integer(self)
    }
}

impl Operand for Literal {
    #[inline(always)]
    fn read(self, _: &Registers<'_>) -> Option<i64> {
        Some(self.0)
    }
}

impl Operand for Remainder {
    #[inline(always)]
    fn read(self, registers: &Registers<'_>) -> Option<i64> {
        Some(remainder(registers.integer(self.0)?, self.1))
    }
}

impl Operand for Multiple {
    #[inline(always)]
    fn read(self, registers: &Registers<'_>) -> Option<i64> {
        registers.integer(self.0)?.checked_mul(self.1)
    }
}

#[inline(always)]
fn remainder(dividend: i64, divisor: NonZeroU32) -> i64 {
    let largest = divisor.get() - 1;
    match u32::try_from(dividend) {
        _ if divisor.get() & largest == 0 => dividend & i64::from(largest),
        // A division of 32 bits is the quicker on most processors.
        Ok(small) => (small % divisor).into(),
        Err(_) => dividend.rem_euclid(divisor.get().into()),
    }
}

/// A sum or a product, and then its remainder by a positive literal.
pub(super) fn modular(
    to: Register,
    sides: (Register, Register),
    operator: Operator,
    modulus: i32,
) -> Option<Shortcut> {
    let modulus = NonZeroU32::new(modulus.try_into().ok()?)?;
    let reduced = move |result: Option<i64>| Some(remainder(result?, modulus));
    Some(match operator {
        Operator::Add => store::<1>(to, sides, move |a, b| reduced(a.checked_add(b))),
        Operator::Multiply => store::<1>(to, sides, move |a, b| reduced(a.checked_mul(b))),
        _ => return None,
    })
}

pub(super) fn arithmetic<const MORE: usize>(
    to: Register,
    left: impl Operand,
    operator: Operator,
    right: impl Operand,
) -> Shortcut {
    let sides = (left, right);
    match operator {
        Operator::Add => store::<MORE>(to, sides, i64::checked_add),
        Operator::Subtract => store::<MORE>(to, sides, i64::checked_sub),
        Operator::Multiply => store::<MORE>(to, sides, i64::checked_mul),
        _ => store::<MORE>(to, sides, move |a, b| operator.on_small(a, b)),
    }
}

/// `total += amount`.
pub(super) fn increase(total: Register, amount: impl Operand) -> Shortcut {
    Shortcut::straight::<0>(move |Context { registers, .. }, _| {
        let amount = amount.read(registers)?;
        let total = registers.integer_mut(total)?;
        total.checked_add(amount).map(|sum| *total = sum)
    })
}

/// A literal times a name, plus a literal.
pub(super) fn linear(to: Register, multiple: Multiple, constant: i64) -> Shortcut {
    store::<2>(to, (multiple, Literal(constant)), i64::checked_add)
}

/// A power whose exponent is a name. That may be long, if the base is 0, 1 or −1.
pub(super) fn power<const MORE: usize>(
    to: Register,
    base: impl Operand,
    exponent: Register,
) -> Shortcut {
    Shortcut::straight::<MORE>(move |Context { registers, .. }, _| {
        let power = match (base.read(registers)?, registers.get(exponent)?) {
            (base, Value::Integer(small)) => {
                Plain::Integer(Operator::Power.on_small(base, *small)?)
            }
            (base, long @ Value::Big(_)) => {
                Plain::of(&trivial_power(&Value::Integer(base), long)?)?
            }
            _ => return None,
        };
        registers.set(to, power)
    })
}

/// Like [`arithmetic`], but it can choose a quicker way to divide by the literal.
pub(super) fn with_literal(
    to: Register,
    left: Register,
    operator: Operator,
    right: i32,
) -> Shortcut {
    match (operator, Remainder::new(left, right)) {
        (Operator::Add, _) if to == left => increase(to, Literal(right.into())),
        (Operator::Subtract, _) if to == left => increase(to, Literal(-i64::from(right))),
        (Operator::Modulo, Some(remainder)) => {
            store::<0>(to, (remainder, Literal(0)), |a, _| Some(a))
        }
        (Operator::FloorDivide, Some(Remainder(_, divisor))) if divisor.is_power_of_two() => {
            store::<0>(to, (left, Literal(divisor.ilog2().into())), |a, b| {
                Some(a >> b)
            })
        }
        _ => arithmetic::<0>(to, left, operator, Literal(right.into())),
    }
}

fn store<const MORE: usize>(
    to: Register,
    (left, right): (impl Operand, impl Operand),
    operation: impl Fn(i64, i64) -> Option<i64> + Send + Sync + 'static,
) -> Shortcut {
    Shortcut::straight::<MORE>(move |Context { registers, .. }, _| {
        registers.set_integer(
            to,
            operation(left.read(registers)?, right.read(registers)?)?,
        )
    })
}

/// Jumps if the truth of the relation is `when`.
pub(super) fn comparison<const MORE: usize>(
    left: impl Operand,
    relation: Relation,
    right: impl Operand,
    when: bool,
    target: Address,
) -> Option<Shortcut> {
    use Relation::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
    let sides = (left, right);
    Some(match (relation, when) {
        (Equal, true) | (NotEqual, false) => jump_if::<MORE>(target, sides, i64::eq),
        (NotEqual, true) | (Equal, false) => jump_if::<MORE>(target, sides, i64::ne),
        (Less, true) | (GreaterOrEqual, false) => jump_if::<MORE>(target, sides, i64::lt),
        (GreaterOrEqual, true) | (Less, false) => jump_if::<MORE>(target, sides, i64::ge),
        (Greater, true) | (LessOrEqual, false) => jump_if::<MORE>(target, sides, i64::gt),
        (LessOrEqual, true) | (Greater, false) => jump_if::<MORE>(target, sides, i64::le),
        (Relation::In | Relation::NotIn | Relation::Congruent | Relation::NotCongruent, _) => {
            return None;
        }
    })
}

fn jump_if<const MORE: usize>(
    target: Address,
    (left, right): (impl Operand, impl Operand),
    holds: impl Fn(&i64, &i64) -> bool + Send + Sync + 'static,
) -> Shortcut {
    Shortcut::branch::<MORE>(target, move |Context { registers, .. }, _| {
        Some(holds(&left.read(registers)?, &right.read(registers)?))
    })
}
