//! What the operators do. Start at [`Operator::apply`].

mod collections;
mod index;
mod numbers;
mod powers;

use super::{Value, algebra};
use crate::budget::Budget;
use crate::diagnostic::{Fault, fault};

pub(crate) use numbers::checked_integer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
    Or,
    And,
    ShiftLeft,
    ShiftRight,
    NimSum,
    NimProduct,
}

const SPELLINGS: [(&str, Operator); 14] = [
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("//", Operator::FloorDivide),
    ("%", Operator::Modulo),
    ("^", Operator::Power),
    ("**", Operator::Power),
    ("|", Operator::Or),
    ("&", Operator::And),
    ("<<", Operator::ShiftLeft),
    (">>", Operator::ShiftRight),
    ("⊕", Operator::NimSum),
    ("⊗", Operator::NimProduct),
];

impl Operator {
    pub(super) fn spelt(sign: &str) -> Option<Self> {
        SPELLINGS
            .into_iter()
            .find(|(known, _)| *known == sign)
            .map(|(_, operator)| operator)
    }

    pub fn spelling(self) -> &'static str {
        SPELLINGS
            .into_iter()
            .find(|(_, known)| *known == self)
            .map_or("", |(sign, _)| sign)
    }

    /// `left op right`. A left side that nothing else shares is extended in place.
    #[inline]
    pub fn apply(self, left: Value, right: &Value, budget: &mut Budget) -> Result<Value, Fault> {
        if let (Value::Integer(a), Value::Integer(b)) = (&left, right)
            && let Some(result) = self.on_small(*a, *b)
        {
            return Ok(Value::Integer(result));
        }
        self.apply_in_general(left, right, budget)
    }

    /// The result for machine integers, if it is one and is quick to find.
    #[inline(always)]
    pub(super) fn on_small(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::FloorDivide if b > 0 => Some(divide(a, b).0),
            Self::Modulo if b > 0 => Some(divide(a, b).1),
            Self::Power => a.checked_pow(u8::try_from(b).ok()?.into()),
            Self::Or => Some(a | b),
            Self::And => Some(a & b),
            Self::ShiftLeft if (0..63).contains(&b) => a.checked_mul(1 << b),
            Self::ShiftRight if (0..64).contains(&b) => Some(a >> b),
            Self::NimSum if a >= 0 && b >= 0 => Some(a ^ b),
            _ => None,
        }
    }

    fn apply_in_general(
        self,
        left: Value,
        right: &Value,
        budget: &mut Budget,
    ) -> Result<Value, Fault> {
        let is_nim = matches!(self, Self::NimSum | Self::NimProduct);
        let result = if is_nim || left.as_algebraic().or(right.as_algebraic()).is_some() {
            algebra::apply(self, &left, right, budget)?
        } else if left.is_number() && right.is_number() {
            numbers::apply(self, &left, right, budget)?
        } else {
            return collections::apply(self, left, right, budget);
        };
        result.ok_or_else(|| self.undefined_for(&left, right))
    }

    fn undefined_for(self, left: &Value, right: &Value) -> Fault {
        let (sign, first, second) = (self.spelling(), left.described(), right.described());
        let fault = fault!("`{sign}` cannot combine {first}, with {second}");
        let hint = match (self, left, right) {
            (_, Value::Boolean(_), Value::Boolean(_)) => "combine conditions with `and` and `or`",
            (_, Value::Boolean(_), _) | (_, _, Value::Boolean(_)) => {
                "`int(true)` is 1; a comparison inside arithmetic needs brackets"
            }
            (Self::Modulo, Value::String(_), _)
            | (Self::Add, Value::String(_), _)
            | (Self::Add, _, Value::String(_)) => {
                "put a value into text with an f-string, such as `f\"n = {n}\"`"
            }
            (Self::Add, Value::List(_), _) => "to append one item, put it in a list: `xs + [x]`",
            (_, Value::Set(_), _) => "sets combine with other sets, by `|`, `&` and `-`",
            (_, Value::Function(_) | Value::Builtin(_), _)
            | (_, _, Value::Function(_) | Value::Builtin(_)) => {
                "call the function, with its arguments in brackets"
            }
            _ if left.is_number() && right.is_number() => "it works on integers only",
            _ if left.length().is_ok() || right.length().is_ok() => {
                "to work on every item, write a comprehension such as `[2 * x for x in xs]`"
            }
            _ => return fault,
        };
        fault.hint(hint)
    }
}

/// The quotient and remainder by a positive number. A 64-bit division is slow, and seldom needed.
#[inline(always)]
fn divide(a: i64, b: i64) -> (i64, i64) {
    if b & (b - 1) == 0 {
        return (a >> b.trailing_zeros(), a & (b - 1));
    }
    match (u32::try_from(a), u32::try_from(b)) {
        (Ok(a), Ok(b)) => ((a / b).into(), (a % b).into()),
        _ => (a.div_euclid(b), a.rem_euclid(b)),
    }
}

impl Value {
    /// `-self`.
    pub fn negated(&self, budget: &mut Budget) -> Result<Value, Fault> {
        let negated = match self {
            Self::Algebraic(algebraic) => algebraic.negated(budget)?,
            Self::Approximate(number) => Some(Self::Approximate(-number)),
            _ if self.is_number() => {
                Some(Operator::Subtract.apply(Self::Integer(0), self, budget)?)
            }
            _ => None,
        };
        negated.ok_or_else(|| fault!("{}, has no negative", self.described()))
    }
}
