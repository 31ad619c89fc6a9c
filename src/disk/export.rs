//! The files that `export` writes, for good or for a moment. Start at [`write_together`].

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempDir};

use super::bounds::is_git;
use super::destination::resolved;
use super::{DiskFiles, cannot, retry, shown};
use crate::diagnostic::{Fault, fault};
use crate::document::is_markdown;
use crate::site::has_unusable_name;

/// Fails if writing at `output` would replace a file that the book is made from.
pub(crate) fn refuse_source(output: &Path, files: &DiskFiles) -> Result<(), Fault> {
    let real = resolved(output)?;
    let log = files.access_log();
    let is_chapter = is_markdown(&real.to_string_lossy()) && log.would_list(&real);
    let fault = if real.is_dir() {
        "is a folder"
    } else if has_unusable_name(output) {
        "has a name that Windows reserves"
    } else if real.iter().any(is_git) {
        "lies in `.git`"
    } else if real.exists() && (is_chapter || log.was_asked_for(&real)) {
        "is one of the sources"
    } else {
        return Ok(());
    };
    Err(
        fault!("cannot export to `{}`, which {fault}", shown(output))
            .hint("give `-o` another name"),
    )
}

/// Writes all the files under other names, and only then renames them into place, in order.
pub(crate) fn write_together(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Fault> {
    let mut staged = Vec::new();
    for (path, bytes) in files {
        let real = resolved(path)?;
        let folder = real.parent().unwrap_or(&real);
        fs::create_dir_all(folder).map_err(cannot("make the folder", folder))?;
        // A temporary file is private by default, and an export should not be.
        let create = |path: &Path| fs::File::create_new(path);
        let file = Builder::new().prefix(".mexbook-").make_in(folder, create);
        let mut file = file.map_err(cannot("write in", folder))?;
        file.write_all(bytes).map_err(cannot("write", path))?;
        staged.push((file.into_temp_path(), real));
    }
    for (file, path) in staged {
        retry::rename(&file, &path).map_err(cannot("write", &path))?;
    }
    Ok(())
}

pub(crate) fn read_cover(path: &Path) -> Result<Vec<u8>, Fault> {
    // Opening a pipe or a device could wait for ever.
    if !path.is_file() {
        return Err(fault!("there is no file `{}`", shown(path)).hint("give `--cover` a picture"));
    }
    fs::read(path).map_err(cannot("read", path))
}

/// A private folder that is removed when this is dropped.
pub(crate) struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Result<Self, Fault> {
        let folder = Builder::new().prefix("mexbook-").tempdir();
        folder
            .map(Self)
            .map_err(cannot("make a folder in", &std::env::temp_dir()))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Fault> {
        let path = self.path(name);
        let folder = path.parent().unwrap_or(&path);
        let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, bytes));
        written.map_err(cannot("write", &path))
    }

    /// Reads a file and removes it.
    pub fn take(&self, name: &str) -> Option<Vec<u8>> {
        let bytes = fs::read(self.path(name)).ok()?;
        retry::remove_file(self.path(name)).ok()?;
        Some(bytes)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        retry::while_blocked(|| fs::remove_dir_all(&self.0)).ok();
    }
}
