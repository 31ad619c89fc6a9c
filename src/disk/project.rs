//! Takes a book on disk through a build. Start at [`build`].

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::cache::{self, Cache};
use super::destination::Destination;
use super::publish::{publish, withdraw};
use super::{DiskFiles, Stamp};
use crate::diagnostic::{Diagnostic, Fault, Severity};
use crate::document::{Settings, file_fault};
use crate::run::{Lifetime, Progress, Tally};
use crate::site::{Draft, Plan, Site, has_errors, tidy};

/// How often a build that is waiting for cells reports its progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// How often a long build saves its results, so that little is lost if it is stopped.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(2);

/// What a command asks of a book.
pub(crate) struct Setup {
    pub root: PathBuf,
    /// In place of the folder in the settings.
    pub destination: Option<PathBuf>,
    pub goal: Goal,
    pub uses_cache: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Draw every page, and write none.
    Check,
    /// Leave the pages to be drawn on request.
    Preview,
    /// Write the site, unless there are errors.
    Publish,
    /// Write the site, with any errors shown in place.
    PublishAnyway,
}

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

/// What came of a build.
pub(crate) struct Summary {
    pub goal: Goal,
    pub diagnostics: Vec<Diagnostic>,
    pub pages: usize,
    pub tally: Tally,
    pub is_written: bool,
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
        project.site.runner.progress().map(&mut report);
        project.checkpoint();
    }
    let draft = project.site.draft(&reading.plan);
    let summary = project.conclude(&reading, &draft);
    // Freeing a large book takes a tenth of the time of building it, and nobody need wait for that.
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
                Ok((_, stamp)) => drop(assets.insert(asset.path.clone(), stamp)),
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
        let mut diagnostics = reading.diagnostics(draft);
        // A book with errors may lack chapters for a moment, and their results are worth keeping.
        self.cache.save(&draft.results, !has_errors(&diagnostics));
        self.site.runner.reset_tally();
        let delivered = self.deliver(reading, draft, has_errors(&diagnostics));
        let is_written = delivered.unwrap_or_else(|errors| {
            diagnostics.extend(errors);
            tidy(&mut diagnostics);
            false
        });
        Summary {
            goal: self.setup.goal,
            diagnostics,
            pages: reading.plan.pages().count(),
            tally: draft.tally(),
            is_written,
        }
    }

    /// Says whether the site was written.
    fn deliver(
        &self,
        reading: &Reading,
        draft: &Draft,
        has_errors: bool,
    ) -> Result<bool, Vec<Diagnostic>> {
        let goal = self.setup.goal;
        if goal == Goal::Preview {
            // One page is enough to find most faults of a template.
            let front = draft.render("index.html").transpose();
            return front.map(|_| false).map_err(|error| vec![error]);
        }
        let mut site = draft.render_all()?;
        let is_due = goal == Goal::PublishAnyway || goal == Goal::Publish && !has_errors;
        // With no page at all, the book could not be read, and the last site is better than none.
        let is_readable = !has_errors || reading.plan.pages().next().is_some();
        let Some(destination) = reading
            .destination
            .as_ref()
            .filter(|_| is_due && is_readable)
        else {
            return Ok(false);
        };
        site.retain(|(path, content)| !content.is_copy() || reading.assets.contains_key(&**path));
        destination
            .check_unread(&reading.files)
            .and_then(|()| publish(&destination.real, &site, &reading.files))
            .map_err(|fault| vec![fault.into()])?;
        Ok(true)
    }
}

impl Summary {
    fn failure(goal: Goal, fault: Fault) -> Self {
        Self {
            goal,
            diagnostics: vec![fault.into()],
            pages: 0,
            tally: Tally::default(),
            is_written: false,
        }
    }

    pub fn is_success(&self) -> bool {
        let least_fatal = match self.goal {
            Goal::Check => Severity::Warning,
            _ => Severity::Error,
        };
        self.diagnostics.iter().all(|it| it.severity < least_fatal)
    }
}

impl Setup {
    pub fn new(root: &Path, goal: Goal) -> Self {
        Self {
            root: root.to_owned(),
            destination: None,
            goal,
            uses_cache: goal != Goal::Check,
        }
    }

    /// Also keeps the book from reading the destination, and the usual one if that is another.
    fn choose_destination(
        &self,
        files: &mut DiskFiles,
        settings: &Settings,
    ) -> Result<Destination, Diagnostic> {
        let root = files.bounds.root.clone();
        let configured = Destination::configured(&root, settings);
        if let Ok(destination) = &configured {
            files.keep_out_of(&destination.real);
        }
        let Some(named) = &self.destination else {
            return configured;
        };
        let destination = Destination::new(named.clone(), &root, settings)?;
        files.keep_out_of(&destination.real);
        Ok(destination)
    }
}

impl Reading {
    /// All that is known to be wrong with the book, in order.
    pub fn diagnostics(&self, draft: &Draft) -> Vec<Diagnostic> {
        let mut diagnostics = [self.faults.clone(), draft.diagnostics()].concat();
        tidy(&mut diagnostics);
        diagnostics
    }
}

/// Removes the files that mexbook wrote for a book, and says how many there were.
pub(crate) fn clean(root: &Path, destination: Option<PathBuf>) -> Result<usize, Diagnostic> {
    let files = DiskFiles::new(root)?;
    let root = &files.bounds.root;
    let (settings, diagnostics) = Settings::load(&files);
    let destination = match destination {
        Some(named) => Destination::new(named, root, &settings)?,
        None => {
            // Faulty settings leave the destination in doubt.
            let is_fatal = |it: &Diagnostic| it.severity == Severity::Error && it.place.is_some();
            if let Some(error) = diagnostics.into_iter().find(is_fatal) {
                return Err(error);
            }
            Destination::configured(root, &settings)?
        }
    };
    let removed = withdraw(&destination.real)?;
    if removed > 0 && !destination.named.is_symlink() {
        // This fails, rightly, if any of the user's files are left.
        fs::remove_dir(&destination.real).ok();
    }
    Ok(removed + cache::remove(root)?)
}
