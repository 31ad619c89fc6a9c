//! What the operators do. Start at [`Operator::apply`].

mod collections;
mod divisibility;
mod index;

use std::sync::OnceLock;

use dashu_ratio::RBig;

use super::object::ask_either;
use super::{Operator, Value};
use crate::budget::Budget;
use crate::diagnostic::{Fault, fault};

/// `⊕` or `⊗` on any two values.
type NimArithmetic = fn(Operator, &Value, &Value, &mut Budget) -> Result<Value, Fault>;

static NIM_ARITHMETIC: OnceLock<NimArithmetic> = OnceLock::new();

impl Operator {
    /// Gives `⊕` and `⊗` their meaning. The language has only their signs, and the library, which
    /// is built before any code runs, supplies the mathematics.
    pub fn define_nim_arithmetic(arithmetic: NimArithmetic) {
        NIM_ARITHMETIC.get_or_init(|| arithmetic);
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
    pub fn on_small(self, a: i64, b: i64) -> Option<i64> {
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
        mut left: Value,
        right: &Value,
        budget: &mut Budget,
    ) -> Result<Value, Fault> {
        if self == Self::Power
            && let Some(power) = trivial_power(&left, right)
        {
            return Ok(power);
        }
        if let (Self::NimSum | Self::NimProduct, Some(arithmetic)) = (self, NIM_ARITHMETIC.get()) {
            return arithmetic(self, &left, right, budget);
        }
        if left.is_real_arithmetic(self, right) {
            return left.real_arithmetic(self, right, budget);
        }
        left.make_underlying();
        let right = right.underlying();
        let result = if let (Some(a), Some(b)) = (left.as_number(), right.as_number()) {
            a.operate(self, b, budget)?
        } else if left.as_object().or(right.as_object()).is_some() {
            let sides = [&left, right];
            ask_either(sides, |object| match object.as_arithmetic() {
                Some(arithmetic) => arithmetic.operate(self, sides, budget),
                None => Ok(None),
            })?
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

/// A rational power of 0, 1 or −1, or x⁰ for a long x. They are charged next to nothing, so they
/// must not copy a long operand.
#[inline]
pub(super) fn trivial_power(base: &Value, exponent: &Value) -> Option<Value> {
    let is_zero = match exponent {
        Value::Integer(small) => *small == 0,
        Value::Big(_) => false,
        Value::Rational(_) => exponent.as_integer().is_some_and(|it| it.is_zero()),
        _ => return None,
    };
    let one = || match base.is_decimal() {
        true => Value::exact(RBig::ONE, true),
        false => Value::Integer(1),
    };
    let small = match base {
        Value::Big(_) | Value::Rational(_) if is_zero => return Some(one()),
        Value::Integer(small) if !is_zero => *small,
        Value::Rational(_) => (&*base.as_integer()?).try_into().ok()?,
        _ => return None,
    };
    match small {
        0 if !exponent.is_negative() => Some(base.clone()),
        1 => Some(base.clone()),
        -1 if exponent.as_integer()?.as_sign_words().1[0] % 2 == 1 => Some(base.clone()),
        -1 => Some(one()),
        _ => None,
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
        let negated = match (self.as_number(), self.as_arithmetic()) {
            (Some(number), _) => number.negated(budget)?,
            (_, Some(object)) => object.negated(budget)?,
            (None, None) => None,
        };
        negated.ok_or_else(|| fault!("{}, has no negative", self.described()))
    }
}
