//! The ring that a matrix's entries share. Start at [`EntryRing`].

use crate::budget::Budget;
use crate::builtins::algebra::polynomial_over;
use crate::calc::{Operator, Value};
use crate::diagnostic::{Cause, Fault, fault};
use crate::maths::fields::{Ring, RingKind};
use crate::maths::matrices::{Scalars, Words};

/// How many of the smallest naturals a [`Converter`] remembers.
const REMEMBERED: usize = 256;

/// A ring as its 0 and 1. The arithmetic is calc's own, so any value that has `+` and `*` can be an
/// entry, and two rings mix just when their elements do.
#[derive(Clone)]
pub(super) struct EntryRing {
    zero: Value,
    one: Value,
}

impl EntryRing {
    /// The numbers, from the integers to the complex ones.
    pub const NUMBERS: Self = Self {
        zero: Value::Integer(0),
        one: Value::Integer(1),
    };

    fn with_zero(zero: Value, budget: &mut Budget) -> Result<Self, Fault> {
        let one = Operator::Add.apply(zero.clone(), &Value::Integer(1), budget)?;
        Ok(Self { zero, one })
    }

    /// The least ring that holds all of these.
    pub fn of(entries: &[Value], budget: &mut Budget) -> Result<Self, Fault> {
        let mut ring = Self::NUMBERS;
        budget.spend_each(entries.len(), 1)?;
        for entry in entries {
            if entry.is_number() || ring.holds(entry) {
                continue;
            }
            let is_scalar = entry.as_arithmetic().is_some() && entry.length().is_err();
            let zero =
                is_scalar.then(|| Operator::Multiply.apply(entry.clone(), &0_i64.into(), budget));
            let zero = zero.map(if_defined).transpose()?.flatten();
            let Some(zero) = zero.filter(|zero| !zero.is_number()) else {
                return Err(fault!(
                    "{}, cannot be an entry of a matrix or a vector",
                    entry.described()
                )
                .hint("entries are numbers, elements of a ring, or polynomials"));
            };
            ring = Self::with_zero(Operator::Add.apply(zero, &ring.zero, budget)?, budget)?;
        }
        Ok(ring)
    }

    pub fn joined(&self, other: &Self, budget: &mut Budget) -> Result<Self, Fault> {
        if self.holds(&other.zero) {
            return Ok(self.clone());
        }
        Self::with_zero(self.add(&self.zero, &other.zero, budget)?, budget)
    }

    /// Whether the value is known at a glance to need no conversion.
    pub fn holds(&self, value: &Value) -> bool {
        match (self.ring(), value.as_member()) {
            (Some(ring), Some(member)) => *ring == member.ring,
            _ => self.is_numbers() && value.is_number(),
        }
    }

    /// The value as an element of this ring.
    pub fn admit(&self, value: &Value, budget: &mut Budget) -> Result<Value, Fault> {
        match self.holds(value) {
            true => Ok(value.clone()),
            false => self.add(value, &self.zero, budget),
        }
    }

    pub fn is_numbers(&self) -> bool {
        self.zero.is_number()
    }

    /// The ring, unless the entries are numbers or polynomials.
    pub fn ring(&self) -> Option<&Ring> {
        self.zero.as_member().map(|member| &member.ring)
    }

    /// Whether elimination suits it. Dividing by a polynomial would turn the others into quotients.
    pub fn allows_division(&self) -> bool {
        self.is_numbers() || self.ring().is_some()
    }

    /// The ring if it is ℤ/nℤ.
    pub fn residues(&self) -> Option<&Ring> {
        self.ring()
            .filter(|ring| *ring.kind() == RingKind::Residues)
    }

    /// The same arithmetic on machine words, if the ring is ℤ/nℤ for an n that fits one.
    pub fn words(&self) -> Option<(&Ring, Words)> {
        let ring = self.residues()?;
        Some((ring, Words::modulo(ring.characteristic())?))
    }
}

/// `None` for an operation that has no result. Running out of budget is still a fault.
fn if_defined(result: Result<Value, Fault>) -> Result<Option<Value>, Fault> {
    match result {
        Err(fault) if matches!(fault.cause(), Cause::Mistake | Cause::Undefined) => Ok(None),
        other => other.map(Some),
    }
}

impl Scalars for EntryRing {
    type Entry = Value;

    fn zero(&self) -> Value {
        self.zero.clone()
    }

    fn one(&self) -> Value {
        self.one.clone()
    }

    fn are_equal(&self, a: &Value, b: &Value, budget: &mut Budget) -> Result<bool, Fault> {
        budget.spend(4)?;
        a.equals(b, budget)
    }

    fn add(&self, a: &Value, b: &Value, budget: &mut Budget) -> Result<Value, Fault> {
        budget.spend(2)?;
        Operator::Add.apply(a.clone(), b, budget)
    }

    fn negate(&self, a: &Value, budget: &mut Budget) -> Result<Value, Fault> {
        a.negated(budget)
    }

    fn multiply(&self, a: &Value, b: &Value, budget: &mut Budget) -> Result<Value, Fault> {
        budget.spend(2)?;
        Operator::Multiply.apply(a.clone(), b, budget)
    }

    fn inverse(&self, a: &Value, budget: &mut Budget) -> Result<Option<Value>, Fault> {
        if let Some(member) = a.as_member() {
            let inverse = member.ring.inverse(&member.element, budget)?;
            return Ok(inverse.map(|inverse| Value::element(&member.ring, inverse)));
        }
        let inverse = if_defined(Operator::Divide.apply(self.one(), a, budget))?;
        // A failure costs more, because its message was written.
        budget.spend(if inverse.is_some() { 2 } else { 2000 })?;
        Ok(inverse)
    }

    fn quotient(&self, a: &Value, b: &Value, budget: &mut Budget) -> Result<Option<Value>, Fault> {
        let (Some(a), Some(b)) = (a.as_member(), b.as_member()) else {
            return Ok(None);
        };
        let quotient = a.ring.whole_quotient(&a.element, &b.element, budget)?;
        Ok(quotient.map(|quotient| Value::element(&a.ring, quotient)))
    }

    fn annihilator(&self, a: &Value, budget: &mut Budget) -> Result<Option<Value>, Fault> {
        let Some(a) = a.as_member() else {
            return Ok(None);
        };
        let factor = a.ring.annihilator(&a.element, budget)?;
        Ok(factor.map(|factor| Value::element(&a.ring, factor)))
    }
}

/// Does `R(x)` for many x. A large matrix over a small ring then shares a few values.
pub(super) struct Converter<'a> {
    ring: &'a Ring,
    small: Vec<Option<Value>>,
}

impl<'a> Converter<'a> {
    pub fn new(ring: &'a Ring) -> Self {
        let small = Vec::new();
        Self { ring, small }
    }

    pub fn convert(&mut self, value: &Value, budget: &mut Budget) -> Result<Value, Fault> {
        budget.spend(2)?;
        let index = match value {
            Value::Integer(small) => usize::try_from(*small).ok().filter(|it| *it < REMEMBERED),
            _ => None,
        };
        if let Some(Some(known)) = index.and_then(|index| self.small.get(index)) {
            return Ok(known.clone());
        }
        budget.spend(30)?;
        let image = match value.as_polynomial() {
            Some(named) if self.ring.as_quotient().is_none() => {
                named.with(polynomial_over(&named.polynomial, self.ring, budget)?)
            }
            _ => Value::element(self.ring, value.to_element(self.ring, budget)?),
        };
        if let Some(index) = index {
            self.small.resize(self.small.len().max(index + 1), None);
            self.small[index] = Some(image.clone());
        }
        Ok(image)
    }
}
