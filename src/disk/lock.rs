//! Makes builds with one destination take turns. Start at [`Lock::acquire`].

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{cannot, is_absence, retry, shown};
use crate::diagnostic::{Fault, fault};

const LOCK_FILE: &str = ".mexbook-lock";

/// An empty file that is locked, and removed on release so that it is never published. The system
/// releases the lock of a process that is killed.
pub(super) struct Lock {
    path: PathBuf,
    file: File,
}

impl Lock {
    /// Waits for its turn in a folder, which it makes if need be.
    pub fn acquire(folder: &Path) -> Result<Self, Fault> {
        let path = folder.join(LOCK_FILE);
        loop {
            fs::create_dir_all(folder).map_err(cannot("make the folder", folder))?;
            if fs::symlink_metadata(&path).is_ok_and(|it| !it.is_file() || it.len() > 0) {
                return Err(fault!("`{}` is in the way of mexbook's lock", shown(&path))
                    .hint("move it away"));
            }
            let mut options = File::options();
            options.write(true).create(true).truncate(false);
            let file = match retry::while_blocked(|| options.open(&path)) {
                Err(error) if is_absence(&error) && !folder.exists() => continue,
                opened => opened.map_err(cannot("write in", folder))?,
            };
            match file.lock() {
                Err(error) if error.kind() == ErrorKind::Unsupported => {}
                locked => locked.map_err(cannot("lock", &path))?,
            }
            if file.metadata().map_err(cannot("lock", &path))?.len() == 0 {
                return Ok(Self { path, file });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Another build may be waiting on the removed file. A length of 1 tells it to open a new one.
        if retry::remove_file(&self.path).is_ok() {
            self.file.set_len(1).ok();
        }
    }
}
