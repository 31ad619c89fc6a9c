//! Builds a book again after each save, until Ctrl-C. Start at [`Session::run`].

use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;
use tokio::sync::watch;

use super::preview::Preview;
use super::watcher::{Interruption, Watcher};
use super::{Address, background};
use crate::diagnostic::{Diagnostic, Fault, fault};
use crate::disk::{Project, Reading, Setup, Summary, reason};
use crate::run::{Lifetime, Progress};
use crate::site::Draft;

/// How often saves are looked for while cells run.
const TICK: Duration = Duration::from_millis(10);

/// A block that ends within this time is never shown as running. Later results are shown no more
/// often than this.
const GRACE: Duration = Duration::from_millis(150);

/// What there is to tell the author.
pub(crate) enum Event<'a> {
    Progress(Progress),
    /// Those that have not been told since the last save.
    Diagnostics(&'a [Diagnostic]),
    /// Every cell has run, so long after the save.
    Finished(&'a Summary, Duration),
}

pub(crate) struct Session {
    project: Project,
    watcher: Watcher,
    previews: watch::Sender<Option<Preview>>,
}

/// The work that one save sets off.
struct Round<'a> {
    reading: Arc<Reading>,
    started: Instant,
    told: FxHashSet<String>,
    listener: &'a mut dyn FnMut(Event),
}

impl Session {
    /// Opens the book, and serves it if there is an address. Requests wait for [`Self::run`].
    pub fn start(setup: Setup, address: Option<Address>) -> Result<Self, Fault> {
        let project = Project::open(setup, Lifetime::Session)?;
        let watcher = Watcher::new()?;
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
            let mut round = Round {
                started: Instant::now(),
                reading: self.read(),
                told: FxHashSet::default(),
                listener,
            };
            self.project.execute(&round.reading);
            let interruption = self.await_cells(&mut round).or_else(|| {
                self.conclude(&mut round);
                self.watcher.wait(&round.reading.files, Duration::MAX)
            });
            if interruption != Some(Interruption::Change) {
                return self.project.save_results();
            }
        }
    }

    /// Reads the book with a watch already on every folder that it looks in.
    fn read(&mut self) -> Arc<Reading> {
        loop {
            let reading = self.project.read();
            if !self.watcher.follow(&reading.files) {
                return Arc::new(reading);
            }
        }
    }

    /// Shows results as they come, until all have come or something interrupts.
    fn await_cells(&mut self, round: &mut Round) -> Option<Interruption> {
        let mut next_draft = Instant::now() + GRACE;
        let mut cells_shown = None;
        loop {
            let runner = &mut self.project.site.runner;
            let has_caught_up = runner.catch_up(TICK);
            if runner.is_finished() {
                return None;
            }
            runner.relieve();
            let (cells, progress) = (Some(runner.finished_cells()), runner.progress());

            let now = Instant::now();
            if cells != cells_shown && (now >= next_draft || has_caught_up && cells_shown.is_none())
            {
                let draft = self.show(&round.reading);
                self.tell(&round.reading.diagnostics(&draft), round);
                cells_shown = cells;
                // In a large book, drawing must leave most of the time to the cells.
                next_draft = Instant::now() + GRACE.max(3 * now.elapsed());
            }
            if let Some(progress) = progress.filter(|_| cells_shown.is_some()) {
                (round.listener)(Event::Progress(progress));
            }
            self.project.checkpoint();

            let patience = if has_caught_up { TICK } else { Duration::ZERO };
            if let Some(interruption) = self.watcher.wait(&round.reading.files, patience) {
                return Some(interruption);
            }
        }
    }

    fn conclude(&mut self, round: &mut Round) {
        let draft = self.show(&round.reading);
        let summary = self.project.conclude(&round.reading, &draft);
        self.tell(&summary.diagnostics, round);
        (round.listener)(Event::Finished(&summary, round.started.elapsed()));
    }

    /// Hands the server a draft with the results so far.
    fn show(&mut self, reading: &Arc<Reading>) -> Arc<Draft> {
        let draft = Arc::new(self.project.site.draft(&reading.plan));
        let preview = Preview::after(self.previews.borrow().as_ref(), reading, &draft);
        self.previews.send_replace(Some(preview));
        draft
    }

    fn tell(&self, diagnostics: &[Diagnostic], round: &mut Round) {
        self.previews.send_if_modified(|preview| {
            (preview.as_mut()).is_some_and(|preview| preview.news.set_problems(diagnostics))
        });
        let untold = diagnostics
            .iter()
            .filter(|it| round.told.insert(it.report(false)));
        let untold: Vec<_> = untold.cloned().collect();
        (round.listener)(Event::Diagnostics(&untold));
    }
}
