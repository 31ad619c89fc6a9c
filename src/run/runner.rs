//! Runs cells on threads of their own. Start at [`Runner::submit`].

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::board::{Assignment, Board};
use super::task::Key;
use super::{Archive, Lifetime, Progress, Results, Script};
use crate::diagnostic::{Fault, fault};

/// Each running cell may hold a gibibyte or two, so no more than this many start out together.
const FIRST_WORKERS: usize = 4;

/// Long cells beyond this many do make others wait.
const MOST_WORKERS: usize = 32;

/// Dropping it cancels whatever is running.
pub(crate) struct Runner {
    shared: Arc<Shared>,
    workers: usize,
    /// How many cells had been started at the last [`Self::relieve`].
    started: u64,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    has_work: Condvar,
    has_caught_up: Condvar,
}

#[derive(Default)]
struct State {
    board: Board,
    is_closed: bool,
}

impl Runner {
    pub fn new(lifetime: Lifetime) -> Result<Self, Fault> {
        let mut runner = Self {
            shared: Arc::default(),
            workers: 0,
            started: 0,
        };
        runner.shared.lock().board.lifetime = lifetime;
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
        let shared = Arc::clone(&self.shared);
        pool.spawn(move || shared.work());
        self.workers += 1;
        Ok(())
    }

    /// Starts on the cells whose results are neither in memory nor in the archive. A running cell
    /// goes on if the scripts still hold its key, and is cancelled otherwise.
    pub fn submit(&mut self, scripts: &[Arc<Script>], archive: &Archive) {
        let wanted: FxHashSet<Key> = scripts.iter().flat_map(|script| script.keys()).collect();
        let board = &mut self.shared.lock().board;
        let outcomes = &mut board.results.outcomes;
        let unknown: Vec<_> = wanted
            .iter()
            .filter(|key| !outcomes.contains_key(key))
            .collect();
        let restore = |key: &Key| Some((*key, archive.get(key)?));
        outcomes.par_extend(unknown.into_par_iter().filter_map(restore));
        board.replan(scripts, &wanted);
        self.shared.has_work.notify_all();
    }

    /// Waits until the cells that the last submission set off have run, and says whether they have.
    pub fn catch_up(&self, patience: Duration) -> bool {
        let is_behind = |state: &mut State| !state.board.has_caught_up();
        let signal = &self.shared.has_caught_up;
        let waited = signal.wait_timeout_while(self.shared.lock(), patience, is_behind);
        !waited.unwrap_or_else(PoisonError::into_inner).1.timed_out()
    }

    /// Adds a worker if cells are ready and none has started since the last call, which means
    /// that every worker is in a long one.
    pub fn relieve(&mut self) {
        let state = self.shared.lock();
        let is_stuck = state.board.has_ready() && state.board.started == self.started;
        self.started = state.board.started;
        drop(state);
        if is_stuck && self.workers < MOST_WORKERS {
            // Without the thread, the cells only wait their turn.
            self.add_worker().ok();
        }
    }

    pub fn is_finished(&self) -> bool {
        self.shared.lock().board.is_finished()
    }

    /// Goes up whenever there is a new result.
    pub fn finished_cells(&self) -> u64 {
        self.shared.lock().board.finished
    }

    pub fn progress(&self) -> Option<Progress> {
        self.shared.lock().board.progress()
    }

    pub fn results(&self) -> Results {
        self.shared.lock().board.results.clone()
    }

    /// Counts every result so far as reused from now on.
    pub fn reset_tally(&self) {
        self.shared.lock().board.results.evaluated.clear();
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        let mut state = self.shared.lock();
        state.is_closed = true;
        state.board.cancel_all();
        self.shared.has_work.notify_all();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        while let Some(assignment) = self.next_assignment() {
            let Assignment {
                task,
                inputs,
                control,
            } = assignment;
            let result = task.run(inputs, Arc::clone(&control));
            let board = &mut self.lock().board;
            // Cells are cancelled under the same lock, so a cancellation never becomes a result.
            if control.check().is_ok() {
                board.finish(task.key, result);
            }
            if board.has_caught_up() {
                self.has_caught_up.notify_all();
            }
        }
    }

    fn next_assignment(&self) -> Option<Assignment> {
        let is_idle = |state: &mut State| !state.is_closed && !state.board.has_ready();
        let waited = self.has_work.wait_while(self.lock(), is_idle);
        let board = &mut waited.unwrap_or_else(PoisonError::into_inner).board;
        let assignment = board.start();
        if board.has_ready() {
            self.has_work.notify_one();
        }
        assignment
    }
}
