//! Every path that a build asked for, found or not. Start at [`AccessLog`].

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::site::folded;

/// It serves as the list of what to watch, and of what the output must keep clear of.
#[derive(Default)]
pub(crate) struct AccessLog {
    /// Each file, each folder on the way to one, and where each link among them leads.
    pub(super) asked: FxHashSet<PathBuf>,
    /// The folders that hold those.
    parents: BTreeSet<PathBuf>,
    /// The folders whose entries were listed.
    pub(super) listed: FxHashSet<PathBuf>,
    /// The names of those entries.
    pub(super) listed_names: FxHashSet<OsString>,
}

impl AccessLog {
    pub(super) fn ask(&mut self, path: PathBuf) {
        if let Some(parent) = path.parent().filter(|it| !self.parents.contains(*it)) {
            self.parents.insert(parent.to_owned());
        }
        self.asked.insert(path);
    }

    /// The folders in which a change could matter.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        self.parents.iter().chain(&self.listed).cloned().collect()
    }

    /// Whether this path was asked for, under any spelling that a file system might equate with it.
    pub(super) fn was_asked_for(&self, path: &Path) -> bool {
        let name = |path: &Path| Some(folded(&path.file_name()?.to_string_lossy()));
        let wanted = name(path);
        let is_alike = |other: &PathBuf| other.parent() == path.parent() && name(other) == wanted;
        self.asked.contains(path) || self.asked.iter().any(is_alike)
    }

    /// Whether this path may have been asked for or seen in a listing.
    pub(super) fn knows(&self, path: &Path) -> bool {
        let is_listed = path
            .file_name()
            .is_none_or(|it| self.listed_names.contains(it));
        is_listed || self.was_asked_for(path)
    }

    /// Whether a file at this path would be in a listing.
    pub(super) fn would_list(&self, path: &Path) -> bool {
        let is_listed = path.parent().is_some_and(|it| self.listed.contains(it));
        is_listed && !path.file_name().is_some_and(super::listing::is_hidden)
    }
}
