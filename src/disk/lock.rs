//! Makes builds with one destination take turns. Start at [`Lock::acquire`].

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{cannot, is_absence, shown};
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
            let file = match open(&path) {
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

#[cfg(not(windows))]
fn open(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create(true).truncate(false).open(path)
}

/// On Windows a removed file may keep its name for as long as anyone has it open. So only one build
/// at a time opens it, and the system removes it when that build closes it.
#[cfg(windows)]
fn open(path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    use std::thread;
    use std::time::Duration;

    use super::retry;

    const SHARE_NOTHING: u32 = 0;
    const DELETE_ON_CLOSE: u32 = 0x0400_0000;

    let mut options = File::options();
    options.write(true).create(true).truncate(false);
    options.share_mode(SHARE_NOTHING);
    options.custom_flags(DELETE_ON_CLOSE);
    retry::while_blocked(|| {
        loop {
            match options.open(path) {
                Err(error) if retry::is_in_use(&error) => thread::sleep(Duration::from_millis(10)),
                opened => return opened,
            }
        }
    })
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Another build may be waiting on the removed file. A length of 1 tells it to open a new one.
        if !cfg!(windows) && fs::remove_file(&self.path).is_ok() {
            self.file.set_len(1).ok();
        }
    }
}
