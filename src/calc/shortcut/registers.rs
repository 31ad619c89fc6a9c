//! What shortcuts do to registers. Start at [`Registers::set`].
//!
//! Each method gives `None`, and changes nothing, if it meets a value that it is not made for.

use std::mem::forget;

use crate::calc::bytecode::{Register, Routine};
use crate::calc::{Builtin, Value};

/// A value that owns nothing, and so need not be dropped.
#[derive(Clone, Copy)]
pub(in crate::calc) enum Plain {
    Boolean(bool),
    Integer(i64),
}

impl Plain {
    #[inline(always)]
    pub fn of(value: &Value) -> Option<Self> {
        match *value {
            Value::Integer(integer) => Some(Self::Integer(integer)),
            Value::Boolean(truth) => Some(Self::Boolean(truth)),
            _ => None,
        }
    }
}

impl From<Plain> for Value {
    #[inline(always)]
    fn from(plain: Plain) -> Self {
        match plain {
            Plain::Boolean(truth) => Self::Boolean(truth),
            Plain::Integer(integer) => Self::Integer(integer),
        }
    }
}

/// The registers of a stack, from the first of one call.
pub(in crate::calc) struct Registers<'a>(pub &'a mut [Option<Value>]);

impl Registers<'_> {
    #[inline(always)]
    pub fn get(&self, register: Register) -> Option<&Value> {
        self.0.get(register as usize)?.as_ref()
    }

    #[inline(always)]
    pub fn integer(&self, register: Register) -> Option<i64> {
        match self.0.get(register as usize) {
            Some(Some(Value::Integer(integer))) => Some(*integer),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn get_mut(&mut self, register: Register) -> Option<&mut Value> {
        self.0.get_mut(register as usize)?.as_mut()
    }

    #[inline(always)]
    pub fn integer_mut(&mut self, register: Register) -> Option<&mut i64> {
        match self.0.get_mut(register as usize) {
            Some(Some(Value::Integer(integer))) => Some(integer),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn position(&self, register: Register) -> Option<usize> {
        self.integer(register)?.try_into().ok()
    }

    #[inline(always)]
    pub fn truth(&self, register: Register) -> Option<bool> {
        match self.0.get(register as usize) {
            Some(Some(Value::Boolean(truth))) => Some(*truth),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn copy(&mut self, to: Register, from: Register) -> Option<()> {
        if let Some(integer) = self.integer(from) {
            return self.set_integer(to, integer);
        }
        std::hint::cold_path();
        self.set_truth(to, self.truth(from)?)
    }

    #[inline(always)]
    pub fn plain(&self, register: Register) -> Option<Plain> {
        match self.integer(register) {
            Some(integer) => Some(Plain::Integer(integer)),
            None => Plain::of(self.get(register)?),
        }
    }

    /// Whether the first `count` registers hold nothing that has to be dropped.
    #[inline(always)]
    pub fn are_plain(&self, count: usize) -> bool {
        (self.0.get(..count)).is_some_and(|registers| registers.iter().all(is_plain))
    }

    #[inline(always)]
    pub fn set(&mut self, register: Register, value: Plain) -> Option<()> {
        match value {
            Plain::Integer(integer) => self.set_integer(register, integer),
            Plain::Boolean(truth) => self.set_truth(register, truth),
        }
    }

    #[inline(always)]
    pub fn set_truth(&mut self, register: Register, truth: bool) -> Option<()> {
        let register = self.0.get_mut(register as usize)?;
        is_plain(register).then(|| forget(register.replace(Value::Boolean(truth))))
    }

    #[inline(always)]
    pub fn set_builtin(&mut self, register: Register, builtin: &'static Builtin) -> Option<()> {
        let register = self.0.get_mut(register as usize)?;
        is_plain(register).then(|| forget(register.replace(Value::Builtin(builtin))))
    }

    #[inline(always)]
    pub fn set_integer(&mut self, register: Register, integer: i64) -> Option<()> {
        let register = self.0.get_mut(register as usize)?;
        if let Some(Value::Integer(old)) = register {
            *old = integer;
            return Some(());
        }
        std::hint::cold_path();
        is_plain(register).then(|| forget(register.replace(Value::Integer(integer))))
    }

    /// Empties registers up to the first that has to be dropped.
    #[inline(always)]
    pub fn clear(&mut self, first: Register, count: u32) -> Option<()> {
        clear(self.0.get_mut(first as usize..(first + count) as usize)?)
    }

    /// The registers of a callee whose `count` arguments start at `first`, if the stack has room.
    #[inline(always)]
    pub fn for_call(
        &mut self,
        first: Register,
        count: u8,
        callee: &Routine,
    ) -> Option<&mut [Option<Value>]> {
        let registers = self.0.get_mut(first as usize..)?;
        let own = registers.get_mut(..callee.registers)?;
        clear(own.get_mut(count.into()..callee.named)?)?;
        Some(registers)
    }
}

#[inline(always)]
fn is_plain(register: &Option<Value>) -> bool {
    matches!(register, None | Some(Value::Integer(_) | Value::Boolean(_)))
}

#[inline(always)]
fn clear(registers: &mut [Option<Value>]) -> Option<()> {
    (registers.iter_mut()).try_for_each(|it| is_plain(it).then(|| forget(it.take())))
}
