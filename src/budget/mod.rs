//! Makes every block stop: steps, sizes, memory and the cancel flag. Start at [`Budget::spend`].
//!
//! A step stands for about 5 ns of one core's work. Charges depend on the input alone, never on
//! the clock or the number of threads, so a book builds alike everywhere.

mod caveats;
mod control;
pub(crate) mod limits;
pub(crate) mod memory;

use std::sync::Arc;

pub(crate) use caveats::{Caveat, Caveats};
pub(crate) use control::{Control, ON_CHECK, Turns};

use crate::diagnostic::{Cause, Fault, fault};

/// The steps of a block without a `budget` option.
pub(crate) const DEFAULT_STEPS: u64 = 1_000_000_000;

/// The steps between two checks of the cancel flag and the memory in use.
const STEPS_PER_POLL: u64 = 1 << 16;

/// The work that one cell may still do.
#[derive(Debug)]
pub(crate) struct Budget {
    total: u64,
    /// Steps that can be spent before the next poll.
    until_poll: u64,
    /// The steps that are left beyond those.
    reserve: u64,
    depth: usize,
    /// The stored size of the notation that has been made for the exhibit under way.
    pub drawn: usize,
    control: Arc<Control>,
    /// What is left of each [`Allowance`].
    allowances: [u64; 2],
    /// What the value being computed rests on, for want of the work that would prove it.
    pub caveats: Caveats,
}

/// Work that makes a number better known. It has steps of its own, and when they run out the block
/// goes on with what it knows.
#[derive(Clone, Copy)]
pub(crate) enum Allowance {
    /// More digits of a real.
    Precision,
    /// Keeping square roots exact.
    Radicals,
}

impl Budget {
    pub fn new(steps: u64, control: Arc<Control>) -> Self {
        let allowance = steps.max(DEFAULT_STEPS);
        // A fuzzer has to try many inputs a second, whatever budgets they ask for.
        #[cfg(fuzzing)]
        let (steps, allowance) = (steps.min(100_000), allowance.min(1_000_000));
        Self {
            total: steps,
            until_poll: 0,
            reserve: steps,
            depth: 0,
            drawn: 0,
            control,
            allowances: [allowance, allowance / 2],
            caveats: Caveats::default(),
        }
    }

    /// Sets both allowances.
    pub fn allowing(mut self, steps: u64) -> Self {
        self.allowances = [steps; 2];
        self
    }

    pub fn allowance(&self, allowance: Allowance) -> u64 {
        self.allowances[allowance as usize]
    }

    /// Pays from an allowance, and says whether it could.
    #[inline]
    pub fn afford(&mut self, allowance: Allowance, steps: u64) -> Result<bool, Fault> {
        self.control.check()?;
        let left = &mut self.allowances[allowance as usize];
        Ok(left.checked_sub(steps).map(|rest| *left = rest).is_some())
    }

    /// Charges for work, before doing it.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Fault> {
        match self.until_poll.checked_sub(steps) {
            Some(left) => {
                self.until_poll = left;
                Ok(())
            }
            None => self.poll(steps),
        }
    }

    /// Charges `each` steps for every one of `count` things.
    #[inline]
    pub fn spend_each(&mut self, count: usize, each: u64) -> Result<(), Fault> {
        self.spend((count as u64).saturating_mul(each))
    }

    /// Charges for an allocation of `bytes`, and refuses one that would pass the memory limit.
    pub fn allocate(&mut self, bytes: usize) -> Result<(), Fault> {
        self.check_room(bytes)?;
        self.spend(bytes as u64 / 16)
    }

    /// Fails unless `bytes` more would fit the memory limit. It charges nothing.
    pub fn check_room(&self, bytes: usize) -> Result<(), Fault> {
        if memory::is_large(bytes) {
            memory::ensure_room(bytes, self.multiple())?;
            self.control.wait_for_turn()?;
        }
        Ok(())
    }

    /// Counts one part of an exhibit, so that one too large to show is refused before it is whole.
    pub fn count_drawn(&mut self, bytes: usize) -> Result<(), Fault> {
        self.drawn = self.drawn.saturating_add(bytes);
        limits::SHOWN_BYTES.check(self.drawn)
    }

    /// Runs work whose notation stops counting as drawn when it ends.
    pub fn drawing<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.drawn;
        let result = work(self);
        self.drawn = before;
        result
    }

    /// Runs one level of a recursion, and fails if the nesting is past its limit.
    pub fn nested<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        limits::NESTING.check(self.depth)?;
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    #[cold]
    fn poll(&mut self, steps: u64) -> Result<(), Fault> {
        self.control.check()?;
        self.check_room(0)?;
        let Some(left) = self.remaining().checked_sub(steps) else {
            return Err(self.exhausted(steps));
        };
        self.until_poll = left.min(STEPS_PER_POLL);
        self.reserve = left - self.until_poll;
        self.control.report_spent(self.spent());
        Ok(())
    }

    fn exhausted(&self, steps: u64) -> Fault {
        let allowed = limits::grouped(self.total);
        let enough = self.spent().saturating_add(steps).div_ceil(DEFAULT_STEPS);
        let fault = if steps < DEFAULT_STEPS / 10 {
            let more = self.multiple().saturating_mul(10);
            fault!("this block used up its budget of {allowed} steps").hint(format!(
                "if no loop here is endless, allow more with `#| budget: {more}` (`--budget` for `eval`)"
            ))
        } else if steps == u64::MAX {
            fault!("this would take more steps than any budget allows")
                .hint("ask for a smaller case")
        } else {
            let needed = limits::grouped(steps);
            fault!("this needs {needed} steps, which does not fit the block's budget of {allowed}")
                .hint(format!(
                    "`#| budget: {enough}` would allow it (`--budget` for `eval`)"
                ))
        };
        fault.because(Cause::Limit)
    }

    /// How many times the default this budget is, rounded up.
    fn multiple(&self) -> u64 {
        self.total.div_ceil(DEFAULT_STEPS).max(1)
    }

    pub fn remaining(&self) -> u64 {
        self.until_poll + self.reserve
    }

    pub fn spent(&self) -> u64 {
        self.total - self.remaining()
    }

    /// For threads that share work which has been paid for in advance.
    pub fn control(&self) -> &Control {
        &self.control
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(DEFAULT_STEPS, Arc::default())
    }
}
