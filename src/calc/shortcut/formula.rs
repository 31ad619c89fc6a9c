//! A function that is one formula in integers, such as `f(x) = (x^2 + c) % n`. Start at [`Formula::of`].
//!
//! It has no branch and no effect, so a call of it needs no frame and no registers.

use crate::calc::bytecode::{Operation, Register, Routine};
use crate::calc::value::Captures;
use crate::calc::{Operator, Value};

/// The most parameters, literals, outer names and results that one formula may have in all.
const SLOTS: usize = 16;

/// Each slot is filled once: the first ones by the arguments.
#[derive(Debug, Default)]
pub(in crate::calc) struct Formula {
    /// The literals, each in its slot.
    literals: [i64; SLOTS],
    /// Each slot that holds a name from outside, with its place among the captures.
    captured: Vec<(u8, u32)>,
    /// The operator, then the slots of its result and of its two operands.
    operations: Vec<(Operator, [u8; 3])>,
    result: u8,
    used_slots: u8,
    pub(super) arity: u8,
    /// The charge for a call.
    pub(super) steps: u64,
}

impl Formula {
    pub fn of(routine: &Routine) -> Option<Self> {
        let mut formula = Self {
            arity: routine.plain_arity?,
            ..Self::default()
        };
        let mut slots = vec![None; routine.registers];
        for parameter in slots.get_mut(..formula.arity.into())? {
            *parameter = Some(formula.slot(0)?);
        }
        for (operation, instruction) in routine.operations.iter().zip(&routine.instructions) {
            formula.steps += instruction.steps;
            let slot_of = |register: Register| slots[register as usize];
            let (to, slot) = match *operation {
                Operation::Pass => continue,
                Operation::Move { to, from } | Operation::Copy { to, from } => (to, slot_of(from)?),
                Operation::Constant { to, index } => match routine.constants[index as usize] {
                    Value::Integer(literal) => (to, formula.slot(literal)?),
                    _ => return None,
                },
                Operation::Captured { to, index } => {
                    let slot = formula.slot(0)?;
                    formula.captured.push((slot, index));
                    (to, slot)
                }
                Operation::Apply {
                    operator,
                    to,
                    left,
                    right,
                } => (
                    to,
                    formula.apply(slot_of(left)?, operator, slot_of(right)?)?,
                ),
                Operation::ApplySmall {
                    operator,
                    to,
                    left,
                    right,
                } => {
                    let right = formula.slot(right.into())?;
                    (to, formula.apply(slot_of(left)?, operator, right)?)
                }
                Operation::Return { from } => {
                    formula.result = slot_of(from)?;
                    return Some(formula);
                }
                _ => return None,
            };
            slots[to as usize] = Some(slot);
        }
        None
    }

    fn slot(&mut self, literal: i64) -> Option<u8> {
        *self.literals.get_mut(usize::from(self.used_slots))? = literal;
        self.used_slots += 1;
        Some(self.used_slots - 1)
    }

    fn apply(&mut self, left: u8, operator: Operator, right: u8) -> Option<u8> {
        let result = self.slot(0)?;
        self.operations.push((operator, [result, left, right]));
        Some(result)
    }

    /// Its value, if that and all on the way to it are machine integers.
    #[inline(always)]
    pub(super) fn value(
        &self,
        count: usize,
        argument: impl Fn(usize) -> Option<i64>,
        captures: &Captures,
    ) -> Option<i64> {
        // The remainder changes nothing, but shows the compiler that no index is out of bounds.
        let at = |slot: u8| usize::from(slot) % SLOTS;
        let mut slots = self.literals;
        for index in 0..count {
            slots[index % SLOTS] = argument(index)?;
        }
        for &(slot, index) in &self.captured {
            let Some(Value::Integer(integer)) = captures.values.get(index as usize)? else {
                return None;
            };
            slots[at(slot)] = *integer;
        }
        for &(operator, [result, left, right]) in &self.operations {
            slots[at(result)] = operator.on_small(slots[at(left)], slots[at(right)])?;
        }
        Some(slots[at(self.result)])
    }
}
