//! Undoes builds. Start at [`clean`].

use std::path::{Path, PathBuf};

use super::destination::OutputPath;
use super::manifest::MANIFEST;
use super::output::OutputFolder;
use super::stale::StaleFiles;
use super::{DiskFiles, cache, retry};
use crate::diagnostic::{Diagnostic, Fault, Severity};
use crate::document::Settings;

/// Removes the files that mexbook wrote for a book, and says how many there were.
pub(crate) fn clean(root: &Path, destination: Option<PathBuf>) -> Result<usize, Diagnostic> {
    let files = DiskFiles::new(root)?;
    let root = &files.bounds.root;
    let (settings, diagnostics) = Settings::load(&files);
    let destination = match destination {
        Some(named) => OutputPath::new(named, root, &settings)?,
        None => {
            // Faulty settings leave the destination in doubt.
            let is_fatal = |it: &Diagnostic| it.severity == Severity::Error && it.place.is_some();
            if let Some(error) = diagnostics.into_iter().find(is_fatal) {
                return Err(error);
            }
            OutputPath::configured(root, &settings)?
        }
    };
    let removed = remove_site(&destination.real)?;
    if removed > 0 && !destination.named.is_symlink() {
        // This is meant to fail if any of the user's files are left.
        retry::remove_dir(&destination.real).ok();
    }
    Ok(removed + cache::remove(root)?)
}

/// Removes the files that mexbook wrote in `folder`, and says how many there were.
fn remove_site(folder: &Path) -> Result<usize, Fault> {
    if !folder.exists() {
        return Ok(0);
    }
    let output = OutputFolder::lock(folder)?;
    let Some(manifest) = output.manifest()? else {
        return Ok(0);
    };
    let stale = StaleFiles::find(&output, &manifest, |_| true)?;
    stale.remove(&output)?;
    output.remove(MANIFEST)?;
    Ok(stale.files.len() + 1)
}
