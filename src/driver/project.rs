//! The steps of a build, which a single build and a session of many share. Start at [`build`].

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Goal, Setup, Summary};
use crate::diagnostic::{Diagnostic, Fault, Severity};
use crate::disk::{
    Cache, Changes, DiskFiles, OutputPath, Published, SiteFile, Staging, Stamp, is_up_to_date,
    publish,
};
use crate::document::file_fault;
use crate::memo::{Fingerprint, fingerprint};
use crate::run::{Lifetime, Progress};
use crate::site::{Origin, Plan, SiteBuilder, SiteSnapshot, has_errors, sorted_without_repeats};
use crate::source::FileError;

/// How often a build that is waiting for cells reports its progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// How often a long build saves its results, so that little is lost if it is stopped.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) struct Project {
    setup: Setup,
    files: Arc<DiskFiles>,
    pub site: SiteBuilder,
    cache: Cache,
    has_tidied_cache: bool,
    last_checkpoint: Instant,
    published: Published,
    /// The fingerprints of the files that the book's own templates are known to draw.
    tried: FxHashSet<Fingerprint>,
}

/// The book as it stood on disk at one moment.
pub(crate) struct LoadedBook {
    pub files: Arc<DiskFiles>,
    pub plan: Arc<Plan>,
    /// The stamp of each file that is copied, by its path in the site.
    pub assets: BTreeMap<String, Stamp>,
    destination: Option<OutputPath>,
    /// What is wrong with the destination and the assets.
    faults: Vec<Diagnostic>,
}

/// Goes through every stage once, and tells `report` how far the cells have got if they take long.
pub(crate) fn build(setup: Setup, report: impl FnMut(Progress)) -> Summary {
    let goal = setup.goal;
    let mut project = match Project::open(setup, Lifetime::OneBuild) {
        Ok(project) => project,
        Err(fault) => return Summary::failure(goal, fault),
    };
    let book = project.read(Changes::default());
    let (snapshot, summary) = project.run(&book, report);
    // Freeing a large book takes time, so it is done in the background.
    rayon::spawn(move || drop((project, book, snapshot)));
    summary
}

impl Project {
    pub fn open(setup: Setup, lifetime: Lifetime) -> Result<Self, Fault> {
        let files = DiskFiles::new(&setup.root)?;
        let load = || Cache::load(files.root());
        let cache = setup.uses_cache.then(load).unwrap_or_default();
        let mut site = SiteBuilder::new(cache.build, lifetime)?;
        site.overrides.clone_from(&setup.overrides);
        site.loader.variant = setup.variant.clone();
        Ok(Self {
            setup,
            files: Arc::new(files),
            site,
            cache,
            has_tidied_cache: false,
            last_checkpoint: Instant::now(),
            published: Published::default(),
            tried: FxHashSet::default(),
        })
    }

    pub fn read(&mut self, changes: Changes) -> LoadedBook {
        let mut files = self.files.renewed(changes);
        let (settings, _) = self.setup.variant.settings(&files);
        let destination = self.setup.choose_destination(&mut files, &settings);
        let plan = self.site.plan(&files);

        let mut faults = Vec::from_iter(destination.as_ref().err().cloned());
        let mut assets = BTreeMap::new();
        for asset in plan.assets() {
            match files.stamp(&asset.source) {
                Ok(stamp) => {
                    assets.insert(asset.path.clone(), stamp);
                }
                Err(error) => {
                    let mut fault = Diagnostic::from(file_fault(&asset.source, &error));
                    if matches!(error, FileError::BrokenLink(_)) && !asset.is_used {
                        fault.severity = Severity::Warning;
                        fault = fault.hint("no chapter links to it, so it is left out");
                    }
                    faults.push(fault);
                }
            }
        }
        self.files = Arc::new(files);
        LoadedBook {
            files: Arc::clone(&self.files),
            plan,
            assets,
            destination: destination.ok().flatten(),
            faults,
        }
    }

    /// Runs a book's cells to the end, and does what the goal asks.
    pub fn run(
        &mut self,
        book: &LoadedBook,
        mut report: impl FnMut(Progress),
    ) -> (SiteSnapshot, Summary) {
        self.execute(book);
        while !self.site.runner.catch_up(PROGRESS_INTERVAL) {
            if let Some(progress) = self.site.runner.progress() {
                report(progress);
            }
            self.checkpoint();
        }
        let snapshot = self.site.snapshot(&book.plan);
        let summary = self.finish(book, &snapshot);
        (snapshot, summary)
    }

    /// Starts a book's cells, and does not wait for them.
    pub fn execute(&mut self, book: &LoadedBook) {
        self.site.execute(&book.plan, &self.cache.archive);
        self.last_checkpoint = Instant::now();
    }

    /// Saves the results so far, if it is time to.
    pub fn checkpoint(&mut self) {
        if self.last_checkpoint.elapsed() >= CHECKPOINT_INTERVAL {
            self.save_results();
        }
    }

    pub fn save_results(&mut self) {
        self.cache.add(&self.site.runner.take_unsaved());
        self.last_checkpoint = Instant::now();
    }

    /// Does what the goal asks with a snapshot whose cells have all run.
    pub fn finish(&mut self, book: &LoadedBook, snapshot: &SiteSnapshot) -> Summary {
        let mut diagnostics =
            sorted_without_repeats([book.faults.clone(), snapshot.plan_and_cell_diagnostics()]);
        // A book with errors may lack chapters for a moment, and their results are worth keeping.
        // A session tidies the cache only once, since that writes all of it.
        if !has_errors(&diagnostics) && !self.has_tidied_cache {
            self.cache.replace(&self.site.runner.results());
            self.has_tidied_cache = true;
        }
        self.save_results();
        let tally = self.site.runner.take_tally();

        let mut is_written =
            !has_errors(&diagnostics) && self.published.is_empty() && self.is_published(book);
        // A template can be tested only by running it, so a book's own are run even for a check.
        if self.setup.goal == Goal::Check && !book.plan.theme.has_own_templates() {
            diagnostics = sorted_without_repeats([diagnostics, snapshot.check_tex(|_| true)]);
        } else if !is_written {
            let written = self.print_and_publish(book, snapshot, has_errors(&diagnostics));
            is_written = matches!(written, Ok(true));
            let errors = written.err().unwrap_or_default();
            diagnostics = sorted_without_repeats([diagnostics, snapshot.tex_diagnostics(), errors]);
        }
        Summary {
            goal: self.setup.goal,
            diagnostics,
            pages: book.plan.book().pages().count(),
            tally,
            is_written,
        }
    }

    /// The folder to write to, if the goal is to write one.
    fn destination<'a>(&self, book: &'a LoadedBook, has_errors: bool) -> Option<&'a OutputPath> {
        let is_due = match self.setup.goal {
            Goal::Check | Goal::Preview => false,
            Goal::Publish => !has_errors,
            // With no page at all the book could not be read, and the last site is better than none.
            Goal::PublishAnyway => !has_errors || book.plan.book().pages().next().is_some(),
        };
        book.destination.as_ref().filter(|_| is_due)
    }

    fn is_published(&self, book: &LoadedBook) -> bool {
        let (options, assets) = (self.setup.options(), book.plan.assets());
        self.destination(book, false)
            .is_some_and(|it| is_up_to_date(&it.real, &self.cache, &book.files, &options, assets))
    }

    /// Says whether the site was written.
    fn print_and_publish<'a>(
        &mut self,
        book: &LoadedBook,
        snapshot: &'a SiteSnapshot,
        is_faulty: bool,
    ) -> Result<bool, Vec<Diagnostic>> {
        let Some(destination) = self.destination(book, is_faulty) else {
            return self.try_templates(snapshot).map(|()| false);
        };
        (destination.check_unread(&book.files)).map_err(|fault| vec![fault.into()])?;
        let is_later_build = !self.published.is_empty();
        let mut files = snapshot.files();
        files.retain(|(path, it)| !matches!(it, Origin::Copy) || book.assets.contains_key(*path));
        // Bad TeX shows only as a chapter is printed, so it is known once all is staged.
        let draw = |staging: &Staging| {
            snapshot.draw_into(staging).map_err(|error| vec![error])?;
            let faults = snapshot.tex_diagnostics();
            match self.setup.goal == Goal::Publish && has_errors(&faults) {
                true => Err(faults),
                false => Ok(()),
            }
        };
        let mut write = |defers_whole: bool| {
            let file = |&(path, origin): &(&'a str, Origin)| {
                let fingerprint = match origin {
                    Origin::Whole(_) if defers_whole => {
                        self.published.get(path).map(|it| it.fingerprint)
                    }
                    Origin::Part(fingerprint) | Origin::Whole(fingerprint) => Some(fingerprint),
                    Origin::Copy => {
                        let stamp = book.assets[path];
                        stamp.is_settled().then(|| fingerprint(stamp))
                    }
                };
                SiteFile { path, fingerprint }
            };
            let site: Vec<_> = files.iter().map(file).collect();
            let folder = &destination.real;
            publish(folder, &site, draw, &book.files, &mut self.published)
        };
        // After a save, the pages that it changed need not wait for the print view and the search.
        // With templates of the book's own they do, since the print view might yet fail.
        if is_later_build && !book.plan.theme.has_own_templates() {
            write(true)?;
        }
        let manifest = write(false)?;
        // A build that finds the site up to date resolves nothing, so it could not report these again.
        if !is_faulty && snapshot.tex_diagnostics().is_empty() {
            self.cache
                .save_site_hash(&book.files, &self.setup.options(), &manifest);
        }
        Ok(true)
    }

    /// Draws each file that has changed, if the book has templates of its own, for their faults.
    fn try_templates(&mut self, snapshot: &SiteSnapshot) -> Result<(), Vec<Diagnostic>> {
        if !snapshot.plan.theme.has_own_templates() {
            return Ok(());
        }
        let attempt = |(path, origin): (&str, Origin)| {
            let (Origin::Part(made_from) | Origin::Whole(made_from)) = origin else {
                return None;
            };
            let key = fingerprint((path, made_from));
            Some(match self.tried.contains(&key) {
                true => Ok(key),
                false => snapshot.render(path)?.map(|_| key),
            })
        };
        let attempts = Vec::from_par_iter(snapshot.files().into_par_iter().filter_map(attempt));
        self.tried = attempts.iter().flatten().copied().collect();
        let faults: Vec<_> = attempts.into_iter().filter_map(Result::err).collect();
        if faults.is_empty() {
            Ok(())
        } else {
            Err(faults)
        }
    }
}

impl LoadedBook {
    /// All that is known to be wrong with the book, in order. It prints every chapter.
    pub fn diagnostics(&self, snapshot: &SiteSnapshot) -> Vec<Diagnostic> {
        sorted_without_repeats([
            self.faults.clone(),
            snapshot.plan_and_cell_diagnostics(),
            snapshot.tex_diagnostics(),
        ])
    }
}
