//! Runs cells on threads of their own. Start at [`Runner::submit`].

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rayon::ThreadPoolBuilder;

use super::scheduler::{Assignment, Scheduler};
use super::{Archive, Lifetime, Progress, Tally};
use crate::calc::Value;
use crate::cells::{CellKey, CellStates, ChapterPlan, Results};
use crate::diagnostic::{Fault, fault};
use crate::memo::{List, lock};

/// Each running cell may hold 256 MiB before it waits its turn, so only this many start together.
const FIRST_WORKERS: usize = 4;

/// Once this many long cells are running, any others must wait.
const MOST_WORKERS: usize = 32;

/// Dropping it cancels whatever is running.
pub(crate) struct Runner {
    queue: Arc<WorkQueue>,
    workers: usize,
    /// How many cells had been started at the last [`Self::add_worker_if_stalled`].
    started: u64,
}

#[derive(Default)]
struct WorkQueue {
    scheduler: Mutex<Scheduler>,
    has_work: Condvar,
    has_caught_up: Condvar,
}

impl Runner {
    pub fn new(lifetime: Lifetime) -> Result<Self, Fault> {
        let mut runner = Self {
            queue: Arc::default(),
            workers: 0,
            started: 0,
        };
        runner.queue.lock().lifetime = lifetime;
        for _ in 0..rayon::current_num_threads().min(FIRST_WORKERS) {
            runner.add_worker()?;
        }
        Ok(runner)
    }

    /// Each worker has a pool to itself. In a shared one, a long search would keep a short one
    /// waiting, and a thread could take up a second cell inside the first one's count of memory.
    fn add_worker(&mut self) -> Result<(), Fault> {
        let pool = ThreadPoolBuilder::new().build();
        let pool = pool.map_err(|error| fault!("cannot start a thread: {error}"))?;
        let queue = Arc::clone(&self.queue);
        pool.spawn(move || queue.work());
        self.workers += 1;
        Ok(())
    }

    /// Starts on the cells whose results are neither in memory nor in the archive. A running cell
    /// goes on if the plans still hold its key, and is cancelled otherwise.
    pub fn submit(&mut self, plans: &List<ChapterPlan>, archive: &Archive) {
        self.queue.lock().replan(plans, archive);
        self.queue.has_work.notify_all();
    }

    /// Waits until the cells that the last submission set off have run, and says whether they have.
    pub fn catch_up(&self, patience: Duration) -> bool {
        let is_behind = |scheduler: &mut Scheduler| !scheduler.has_caught_up();
        let signal = &self.queue.has_caught_up;
        let waited = signal.wait_timeout_while(self.queue.lock(), patience, is_behind);
        !waited.unwrap_or_else(PoisonError::into_inner).1.timed_out()
    }

    /// Adds a worker if cells are ready and none has started since the last call, which means
    /// that every worker is in a long one.
    pub fn add_worker_if_stalled(&mut self) {
        let scheduler = self.queue.lock();
        let is_stuck = scheduler.has_ready() && scheduler.started == self.started;
        // Another cell might take as much memory as one that waits for its turn to hold more.
        let is_stuck = is_stuck && !scheduler.turns.is_anyone_waiting();
        self.started = scheduler.started;
        drop(scheduler);
        if is_stuck && self.workers < MOST_WORKERS {
            // Without the thread, the cells only wait their turn.
            self.add_worker().ok();
        }
    }

    pub fn is_finished(&self) -> bool {
        self.queue.lock().is_finished()
    }

    /// Goes up whenever there is a new result.
    pub fn finished_cells(&self) -> u64 {
        self.queue.lock().finished
    }

    pub fn progress(&self) -> Option<Progress> {
        self.queue.lock().progress()
    }

    /// What a cell left in a name, if that has been kept.
    pub fn value(&self, cell: CellKey, name: &str) -> Option<Value> {
        self.queue.lock().value(cell, name)
    }

    /// Where the cells stand, for each plan that was last submitted.
    pub fn states(&self) -> List<CellStates> {
        self.queue.lock().states()
    }

    /// Every result that the plans want.
    pub fn results(&self) -> Results {
        self.queue.lock().ledger.results().clone()
    }

    /// The results that have come since the last call.
    pub fn take_unsaved(&self) -> Results {
        self.queue.lock().ledger.take_unsaved()
    }

    /// From now on, the results so far count as reused rather than evaluated.
    pub fn take_tally(&self) -> Tally {
        self.queue.lock().ledger.take_tally()
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.queue.lock().close();
        self.queue.has_work.notify_all();
    }
}

impl WorkQueue {
    fn lock(&self) -> MutexGuard<'_, Scheduler> {
        lock(&self.scheduler)
    }

    fn work(&self) {
        while let Some(assignment) = self.next_assignment() {
            let Assignment {
                task,
                inputs,
                control,
            } = assignment;
            let result = task.run(inputs, Arc::clone(&control));
            let mut scheduler = self.lock();
            // Cells are cancelled under the same lock, so a cancellation never becomes a result.
            if control.check().is_ok() {
                scheduler.finish(task.key, result);
            }
            control.end_turn();
            if scheduler.has_caught_up() {
                self.has_caught_up.notify_all();
            }
        }
    }

    fn next_assignment(&self) -> Option<Assignment> {
        let is_idle = |scheduler: &mut Scheduler| !scheduler.is_closed && !scheduler.has_ready();
        let waited = self.has_work.wait_while(self.lock(), is_idle);
        let mut scheduler = waited.unwrap_or_else(PoisonError::into_inner);
        let assignment = scheduler.start();
        if scheduler.has_ready() {
            self.has_work.notify_one();
        }
        assignment
    }
}
