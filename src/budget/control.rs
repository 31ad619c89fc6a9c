//! What a running cell shares with the world outside it. Start at [`Control`].

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::diagnostic::{Cause, Fault, fault};

/// Called whenever any cell looks at its cancel flag. Only the browser's engine sets it.
pub(crate) static ON_CHECK: OnceLock<fn()> = OnceLock::new();

/// Shared by a running cell and whoever waits for it. They can cancel it and read its progress.
#[derive(Debug, Default)]
pub(crate) struct Control {
    cancelled: AtomicBool,
    spent: AtomicU64,
    parts_done: AtomicU64,
    parts: AtomicU64,
    turns: Arc<Turns>,
    has_turn: AtomicBool,
}

/// Lets only one of the cells that run together hold much memory, so that their limits do not add
/// up. Waiting changes no result.
#[derive(Debug, Default)]
pub(crate) struct Turns {
    is_taken: Mutex<bool>,
    is_free: Condvar,
    waiting: AtomicUsize,
}

impl Turns {
    pub fn is_anyone_waiting(&self) -> bool {
        self.waiting.load(Relaxed) > 0
    }

    fn lock(&self) -> MutexGuard<'_, bool> {
        self.is_taken.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Control {
    /// For a cell that takes turns with others.
    pub fn among(turns: &Arc<Turns>) -> Self {
        Self {
            turns: Arc::clone(turns),
            ..Self::default()
        }
    }

    /// Returns once this is the one cell that may hold much memory.
    pub(super) fn wait_for_turn(&self) -> Result<(), Fault> {
        if self.has_turn.load(Relaxed) {
            return Ok(());
        }
        let turns = &self.turns;
        let must_wait = |is_taken: &mut bool| *is_taken && !self.cancelled.load(Relaxed);
        turns.waiting.fetch_add(1, Relaxed);
        let waited = turns.is_free.wait_while(turns.lock(), must_wait);
        let mut is_taken = waited.unwrap_or_else(PoisonError::into_inner);
        turns.waiting.fetch_sub(1, Relaxed);
        self.check()?;
        *is_taken = true;
        self.has_turn.store(true, Relaxed);
        Ok(())
    }

    /// Lets another cell hold much memory, once this one's values are dropped or handed on.
    pub fn end_turn(&self) {
        if self.has_turn.swap(false, Relaxed) {
            *self.turns.lock() = false;
            self.turns.is_free.notify_all();
        }
    }

    pub(super) fn report_spent(&self, steps: u64) {
        self.spent.store(steps, Relaxed);
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
        // With the lock held, a cell cannot miss this between looking at the flag and waiting.
        let _lock = self.turns.lock();
        self.turns.is_free.notify_all();
    }

    /// Fails once the cell has been cancelled.
    pub fn check(&self) -> Result<(), Fault> {
        if let Some(call) = ON_CHECK.get() {
            call();
        }
        if self.cancelled.load(Relaxed) {
            return Err(fault!("this block was cancelled").because(Cause::Cancelled));
        }
        Ok(())
    }

    /// The steps that the cell had spent at its last poll.
    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// Announces a search of so many equal parts.
    pub fn begin_search(&self, parts: u64) {
        self.parts_done.store(0, Relaxed);
        self.parts.store(parts, Relaxed);
    }

    pub fn finish_part(&self) {
        self.parts_done.fetch_add(1, Relaxed);
    }

    /// The parts done and the parts in all, while a search is under way.
    pub fn search_progress(&self) -> Option<(u64, u64)> {
        let (done, parts) = (self.parts_done.load(Relaxed), self.parts.load(Relaxed));
        (done < parts).then_some((done, parts))
    }
}
