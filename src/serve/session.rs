//! Builds a book again after each save, until Ctrl-C. Start at [`Session::run`].

use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;
use tokio::sync::watch;

use super::preview::Preview;
use super::watcher::{Interruption, Watcher};
use super::{Address, background};
use crate::diagnostic::{Diagnostic, Fault, fault};
use crate::disk::{Changes, reason};
use crate::driver::{Event, LoadedBook, Project, Setup};
use crate::run::Lifetime;
use crate::site::SiteSnapshot;

/// How often saves are looked for while cells run.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// A block that ends within this time is never shown as running. Later results are shown no more
/// often than this.
const DISPLAY_DELAY: Duration = Duration::from_millis(150);

pub(crate) struct Session {
    project: Project,
    watcher: Watcher,
    previews: watch::Sender<Option<Preview>>,
}

/// The work that one save sets off.
struct Rebuild<'a> {
    book: Arc<LoadedBook>,
    started: Instant,
    reported: FxHashSet<String>,
    listener: &'a mut dyn FnMut(Event),
}

impl Session {
    /// Opens the book, and serves it if there is an address. Requests wait for [`Self::run`].
    pub fn start(setup: Setup, address: Option<Address>, polls: bool) -> Result<Self, Fault> {
        let project = Project::open(setup, Lifetime::Session)?;
        let watcher = Watcher::new(polls)?;
        let (previews, receiver) = watch::channel(None);
        background::start(address, receiver, watcher.sender.clone())
            .map_err(|error| fault!("cannot start the server: {}", reason(&error)))?;
        Ok(Self {
            project,
            watcher,
            previews,
        })
    }

    pub fn run(mut self, listener: &mut dyn FnMut(Event)) {
        loop {
            let mut rebuild = Rebuild {
                started: Instant::now(),
                book: self.read(),
                reported: FxHashSet::default(),
                listener,
            };
            self.project.execute(&rebuild.book);
            let interruption = self.wait_for_cells(&mut rebuild).or_else(|| {
                self.finish(&mut rebuild);
                self.watcher.wait(&rebuild.book.files, Duration::MAX)
            });
            if interruption != Some(Interruption::Change) {
                return self.project.save_results();
            }
        }
    }

    /// Reads the book with a watch already on every folder that it looks in.
    fn read(&mut self) -> Arc<LoadedBook> {
        loop {
            let book = self.project.read(Changes {
                paths: self.watcher.take_changes(),
                ..Changes::default()
            });
            if !self.watcher.follow(&book.files) {
                return Arc::new(book);
            }
        }
    }

    /// Shows results as they come, until all have come or something interrupts.
    fn wait_for_cells(&mut self, rebuild: &mut Rebuild) -> Option<Interruption> {
        let mut next_snapshot = Instant::now() + DISPLAY_DELAY;
        let mut cells_shown = None;
        loop {
            let runner = &mut self.project.site.runner;
            let has_caught_up = runner.catch_up(POLL_INTERVAL);
            if runner.is_finished() {
                return None;
            }
            runner.add_worker_if_stalled();
            let (cells, progress) = (Some(runner.finished_cells()), runner.progress());

            let now = Instant::now();
            if cells != cells_shown
                && (now >= next_snapshot || has_caught_up && cells_shown.is_none())
            {
                let snapshot = self.show(&rebuild.book);
                self.report(&rebuild.book.diagnostics(&snapshot), rebuild);
                cells_shown = cells;
                // In a large book, drawing must leave most of the time to the cells.
                next_snapshot = Instant::now() + DISPLAY_DELAY.max(3 * now.elapsed());
            }
            if let Some(progress) = progress.filter(|_| cells_shown.is_some()) {
                (rebuild.listener)(Event::Progress(progress));
            }
            self.project.checkpoint();

            let patience = if has_caught_up {
                POLL_INTERVAL
            } else {
                Duration::ZERO
            };
            if let Some(interruption) = self.watcher.wait(&rebuild.book.files, patience) {
                return Some(interruption);
            }
        }
    }

    fn finish(&mut self, rebuild: &mut Rebuild) {
        let snapshot = self.show(&rebuild.book);
        let summary = self.project.finish(&rebuild.book, &snapshot);
        self.report(&summary.diagnostics, rebuild);
        (rebuild.listener)(Event::Finished(&summary, rebuild.started.elapsed()));
    }

    /// Hands the server a snapshot with the results so far.
    fn show(&mut self, book: &Arc<LoadedBook>) -> Arc<SiteSnapshot> {
        let snapshot = Arc::new(self.project.site.snapshot(&book.plan));
        let preview = Preview::after(self.previews.borrow().as_ref(), book, &snapshot);
        self.previews.send_replace(Some(preview));
        snapshot
    }

    fn report(&self, diagnostics: &[Diagnostic], rebuild: &mut Rebuild) {
        self.previews.send_if_modified(|preview| {
            (preview.as_mut()).is_some_and(|preview| preview.status.set_problems(diagnostics))
        });
        let unreported = diagnostics
            .iter()
            .filter(|it| rebuild.reported.insert(it.report(false)));
        let unreported: Vec<_> = unreported.cloned().collect();
        (rebuild.listener)(Event::Diagnostics(&unreported));
    }
}
