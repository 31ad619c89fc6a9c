//! Takes a book on disk through a build. Start at [`build`].

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::cache::Cache;
use super::destination::Destination;
use super::publish::publish;
use super::receipt::{is_honoured, receipt};
use super::{DiskFiles, Goal, Setup, Stamp, Summary};
use crate::diagnostic::{Diagnostic, Fault};
use crate::document::{Settings, file_fault};
use crate::run::{Lifetime, Progress};
use crate::site::{Draft, Plan, Site, has_errors, tidied};

/// How often a build that is waiting for cells reports its progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// How often a long build saves its results, so that little is lost if it is stopped.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) struct Project {
    setup: Setup,
    files: Arc<DiskFiles>,
    pub site: Site,
    cache: Cache,
    last_checkpoint: Instant,
}

/// The book as it stood on disk at one moment.
pub(crate) struct Reading {
    pub files: Arc<DiskFiles>,
    pub plan: Arc<Plan>,
    /// The stamp of each file that is copied, by its path in the site.
    pub assets: BTreeMap<String, Stamp>,
    destination: Option<Destination>,
    /// What is wrong with the destination and the assets.
    faults: Vec<Diagnostic>,
}

/// Goes through every stage once, and tells `report` how far the cells have got if they take long.
pub(crate) fn build(setup: Setup, mut report: impl FnMut(Progress)) -> Summary {
    let goal = setup.goal;
    let mut project = match Project::open(setup, Lifetime::OneBuild) {
        Ok(project) => project,
        Err(fault) => return Summary::failure(goal, fault),
    };
    let reading = project.read();
    project.execute(&reading);
    while !project.site.runner.catch_up(PROGRESS_INTERVAL) {
        if let Some(progress) = project.site.runner.progress() {
            report(progress);
        }
        project.checkpoint();
    }
    let draft = project.site.draft(&reading.plan);
    let summary = project.conclude(&reading, &draft);
    // Nobody need wait while a large book is freed.
    rayon::spawn(move || drop((project, reading, draft)));
    summary
}

impl Project {
    pub fn open(setup: Setup, lifetime: Lifetime) -> Result<Self, Fault> {
        let files = DiskFiles::new(&setup.root)?;
        let load = || Cache::load(&files.bounds.root);
        let cache = setup.uses_cache.then(load).unwrap_or_default();
        Ok(Self {
            setup,
            files: Arc::new(files),
            site: Site::new(cache.build, lifetime)?,
            cache,
            last_checkpoint: Instant::now(),
        })
    }

    pub fn read(&mut self) -> Reading {
        let mut files = self.files.renewed();
        let (settings, _) = Settings::load(&files);
        let destination = self.setup.choose_destination(&mut files, &settings);
        let plan = self.site.plan(&files);

        let mut faults = Vec::from_iter(destination.as_ref().err().cloned());
        let mut assets = BTreeMap::new();
        for asset in &plan.book.assets {
            match files.open(&asset.source) {
                Ok((_, stamp)) => {
                    assets.insert(asset.path.clone(), stamp);
                }
                Err(error) => faults.push(file_fault(&asset.source, &error).into()),
            }
        }
        self.files = Arc::new(files);
        Reading {
            files: Arc::clone(&self.files),
            plan,
            assets,
            destination: destination.ok(),
            faults,
        }
    }

    pub fn execute(&mut self, reading: &Reading) {
        self.site.execute(&reading.plan, &self.cache.archive);
        self.last_checkpoint = Instant::now();
    }

    /// Saves the results so far, if it is time to.
    pub fn checkpoint(&mut self) {
        if self.last_checkpoint.elapsed() >= CHECKPOINT_INTERVAL {
            self.save_results();
        }
    }

    pub fn save_results(&mut self) {
        self.cache.save(&self.site.runner.results(), false);
        self.last_checkpoint = Instant::now();
    }

    /// Does what the goal asks with a draft whose cells have all run.
    pub fn conclude(&mut self, reading: &Reading, draft: &Draft) -> Summary {
        let mut diagnostics = tidied([reading.faults.clone(), draft.faults_before_drawing()]);
        // A book with errors may lack chapters for a moment, and their results are worth keeping.
        self.cache.save(&draft.results, !has_errors(&diagnostics));
        self.site.runner.reset_tally();

        let mut is_written = !has_errors(&diagnostics) && self.is_published(reading);
        if !is_written {
            diagnostics = reading.diagnostics(draft);
            match self.deliver(reading, draft, has_errors(&diagnostics)) {
                Ok(has_written) => is_written = has_written,
                Err(errors) => diagnostics = tidied([diagnostics, errors]),
            }
        }
        Summary {
            goal: self.setup.goal,
            diagnostics,
            pages: reading.plan.pages().count(),
            tally: draft.tally(),
            is_written,
        }
    }

    /// The folder to write to, if the goal is to write one.
    fn destination<'a>(&self, reading: &'a Reading, has_errors: bool) -> Option<&'a Destination> {
        let is_due = match self.setup.goal {
            Goal::Check | Goal::Preview => false,
            Goal::Publish => !has_errors,
            // With no page at all the book could not be read, and the last site is better than none.
            Goal::PublishAnyway => !has_errors || reading.plan.pages().next().is_some(),
        };
        reading.destination.as_ref().filter(|_| is_due)
    }

    fn is_published(&self, reading: &Reading) -> bool {
        let both = self.destination(reading, false).zip(self.cache.receipt());
        both.is_some_and(|(folder, kept)| {
            is_honoured(kept, self.cache.build, reading, &folder.real)
        })
    }

    /// Says whether the site was written.
    fn deliver(
        &self,
        reading: &Reading,
        draft: &Draft,
        has_errors: bool,
    ) -> Result<bool, Vec<Diagnostic>> {
        if self.setup.goal == Goal::Preview {
            // One page is enough to find most faults of a template.
            let front = draft.render("index.html").transpose();
            return front.map(|_| false).map_err(|error| vec![error]);
        }
        let mut site = draft.render_all()?;
        let Some(destination) = self.destination(reading, has_errors) else {
            return Ok(false);
        };
        site.retain(|(path, content)| !content.is_copy() || reading.assets.contains_key(&**path));
        let manifest = destination
            .check_unread(&reading.files)
            .and_then(|()| publish(&destination.real, &site, &reading.files))
            .map_err(|fault| vec![fault.into()])?;
        // A build that honours the receipt draws nothing, so it could not repeat such faults.
        if !has_errors && draft.faults_in_drawing().is_empty() {
            self.cache
                .keep_receipt(|| receipt(self.cache.build, reading, &manifest));
        }
        Ok(true)
    }
}

impl Reading {
    /// All that is known to be wrong with the book, in order. It draws every chapter.
    pub fn diagnostics(&self, draft: &Draft) -> Vec<Diagnostic> {
        tidied([
            self.faults.clone(),
            draft.faults_before_drawing(),
            draft.faults_in_drawing(),
        ])
    }
}
