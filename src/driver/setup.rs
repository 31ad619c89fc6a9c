//! What a command asks of a book, and what it gets back. Start at [`Setup`] and [`Summary`].

use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::diagnostic::{Diagnostic, Fault, Severity};
use crate::disk::{DiskFiles, OutputPath, locate_article};
use crate::document::{Settings, Variant};
use crate::run::{Progress, Tally};

pub(crate) struct Setup {
    pub root: PathBuf,
    /// In place of the folder in the settings.
    pub destination: Option<PathBuf>,
    pub goal: Goal,
    pub uses_cache: bool,
    /// From `--set`: names of `[values]`, each with the text of another value for it.
    pub overrides: Vec<(String, String)>,
    pub variant: Variant,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Find every fault, and write nothing.
    Check,
    /// Leave the pages to be drawn on request.
    Preview,
    /// Write the site, unless there are errors.
    Publish,
    /// Write the site, with any errors shown in place.
    PublishAnyway,
}

/// What came of a build.
pub(crate) struct Summary {
    pub goal: Goal,
    pub diagnostics: Vec<Diagnostic>,
    pub pages: usize,
    pub tally: Tally,
    pub is_written: bool,
}

/// What there is to tell the author on the way.
pub(crate) enum Event<'a> {
    Progress(Progress),
    /// Those that have not been reported since the last save.
    Diagnostics(&'a [Diagnostic]),
    /// Every cell has run. The duration is the time since the start, or since the save.
    Finished(&'a Summary, Duration),
    /// The browser starts to print a PDF, for the first time or again.
    Printing {
        pass: usize,
    },
}

impl Setup {
    pub fn new(root: &Path, goal: Goal) -> Self {
        Self {
            root: root.to_owned(),
            destination: None,
            goal,
            uses_cache: goal != Goal::Check,
            overrides: Vec::new(),
            variant: Variant::default(),
        }
    }

    /// For the book in a folder, or for one Markdown file as an article.
    pub fn of_path(path: &Path, goal: Goal) -> Result<Self, Fault> {
        let Some((root, file)) = locate_article(path)? else {
            return Ok(Self::new(path, goal));
        };
        let mut setup = Self::new(&root, goal);
        // The cache keeps only what a build used, so an article would empty its book's.
        setup.uses_cache = false;
        setup.variant.article = Some(file);
        Ok(setup)
    }

    /// All that the command line may change in the site.
    pub(super) fn options(&self) -> impl Debug {
        (&self.overrides, &self.variant)
    }

    /// The folder to write to, unless there is no book and so no site. The book may then read
    /// neither that folder nor the one in its settings.
    pub(super) fn choose_destination(
        &self,
        files: &mut DiskFiles,
        settings: &Settings,
    ) -> Result<Option<OutputPath>, Diagnostic> {
        let root = files.root().to_owned();
        if !self.variant.has_book() {
            return Ok(None);
        }
        let configured = OutputPath::configured(&root, settings);
        if let Ok(destination) = &configured {
            files.keep_out_of(&destination.real);
        }
        let Some(named) = &self.destination else {
            return configured.map(Some);
        };
        let destination = OutputPath::new(named.clone(), &root, settings)?;
        files.keep_out_of(&destination.real);
        Ok(Some(destination))
    }
}

impl Summary {
    pub(super) fn failure(goal: Goal, fault: Fault) -> Self {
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
