//! Refuses a destination that would put sources at risk. Start at [`OutputPath::new`].

use std::fs;
use std::path::{self, Component, Path, PathBuf};

use super::bounds::is_git;
use super::cache::CACHE_FOLDER;
use super::manifest::MANIFEST;
use super::{DiskFiles, cannot, shown};
use crate::diagnostic::{Diagnostic, Fault, fault};
use crate::document::Settings;
use crate::site::has_unusable_name;

const TEMPLATES_FOLDER: &str = "templates";

/// A folder that the site may be written to. It need not exist yet.
pub(crate) struct OutputPath {
    /// As the user gave it, perhaps through a link.
    pub named: PathBuf,
    pub real: PathBuf,
}

impl OutputPath {
    /// The folder that `book.toml` asks for.
    pub fn configured(root: &Path, settings: &Settings) -> Result<Self, Diagnostic> {
        Self::new(root.join(settings.output()), root, settings).map_err(|fault| Diagnostic {
            place: settings.output_place(),
            ..fault.into()
        })
    }

    pub fn new(named: PathBuf, root: &Path, settings: &Settings) -> Result<Self, Fault> {
        let real = resolved(&named)?;
        // A broken link in place of either folder is reported where the folder is read.
        let folder = |name: &str| resolved(&root.join(name)).unwrap_or_else(|_| root.join(name));
        let (sources, templates) = (folder(settings.source.as_str()), folder(TEMPLATES_FOLDER));
        let overlaps = |other: &Path| real.starts_with(other) || other.starts_with(&real);
        let fault = if root.starts_with(&real) {
            "is or holds the book's own folder"
        } else if overlaps(&sources) && !root.starts_with(&sources) {
            "overlaps the book's sources"
        } else if real.starts_with(&sources) && holds_chapters(&real) {
            "holds some of the book's sources"
        } else if overlaps(&templates) {
            "overlaps the book's templates"
        } else if overlaps(&root.join(CACHE_FOLDER)) {
            "overlaps the cache"
        } else if has_unusable_name(&named) {
            "has a name that Windows reserves"
        } else if real.iter().any(is_git) {
            "lies in `.git`"
        } else if real.exists() && !real.is_dir() {
            "is not a folder"
        } else {
            return Ok(Self { named, real });
        };
        Err(refusal(&real, fault))
    }

    /// Fails if the book asked for a file in here.
    pub fn check_unread(&self, files: &DiskFiles) -> Result<(), Fault> {
        let access_log = files.access_log();
        if access_log
            .asked
            .iter()
            .any(|path| path.starts_with(&self.real))
        {
            return Err(refusal(&self.real, "holds a file that the book reads"));
        }
        Ok(())
    }
}

fn refusal(folder: &Path, fault: &str) -> Fault {
    fault!("the site cannot go in `{}`, which {fault}", shown(folder))
        .hint("choose a folder of its own, with `-d` or with `build-dir` in book.toml")
}

/// Whether leaving a folder out of the sources would silently drop Markdown that is not a copy.
fn holds_chapters(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    !folder.join(MANIFEST).exists()
        && entries.any(|entry| entry.path().extension().is_some_and(|it| it == "md"))
}

/// An absolute path without links or `..`, although its last parts may not exist.
pub(super) fn resolved(path: &Path) -> Result<PathBuf, Fault> {
    let mut real = PathBuf::new();
    for part in path::absolute(path)
        .map_err(cannot("find", path))?
        .components()
    {
        match part {
            Component::ParentDir => {
                real.pop();
            }
            Component::Normal(name) => {
                real.push(name);
                if fs::symlink_metadata(&real).is_ok() {
                    real = real
                        .canonicalize()
                        .map_err(cannot("follow the link", &real))?;
                }
            }
            Component::RootDir => {
                real.push(part);
                // On Windows a real path starts with `\\?\`, and is unequal to one that does not.
                real = real.canonicalize().unwrap_or(real);
            }
            _ => real.push(part),
        }
    }
    Ok(real)
}
