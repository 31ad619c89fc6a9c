//! Lists the files under a folder of the book. Start at [`list`].

use std::ffi::OsStr;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};

use super::files::file_error;
use super::manifest::MANIFEST;
use super::{DiskFiles, is_absence, reason};
use crate::source::{FileError, Listing, SourcePath};

/// Links that each lead to several more would otherwise make a listing of exponential length.
const MOST_LINKED_FOLDERS: usize = 1000;

/// Every file at any depth under `folder`, which is really at `real`.
///
/// A link that is broken or leads out of bounds is listed as a file, so that reading it says why.
pub(super) fn list(files: &DiskFiles, folder: &SourcePath, real: PathBuf) -> Listing {
    let mut walk = FolderWalk {
        files,
        open: Vec::new(),
        linked_folders: 0,
        found: Vec::new(),
    };
    walk.enter(folder, real)?;
    walk.found.sort_unstable();
    if let Some([path, _]) = walk.found.array_windows().find(|[one, next]| one == next) {
        return Err(FileError::Unreadable(format!(
            "two files are named `{path}`, in different Unicode forms; rename one"
        )));
    }
    Ok(walk.found.into())
}

pub(super) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

struct FolderWalk<'a> {
    files: &'a DiskFiles,
    /// The folders now being listed, outermost first.
    open: Vec<PathBuf>,
    linked_folders: usize,
    found: Vec<SourcePath>,
}

impl FolderWalk<'_> {
    fn enter(&mut self, folder: &SourcePath, real: PathBuf) -> Result<(), FileError> {
        let entries = fs::read_dir(&real).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let mut entries = match entries {
            Ok(entries) => entries,
            Err(error) if self.open.is_empty() => return Err(file_error(error)),
            Err(error) if is_absence(&error) => return Ok(()),
            Err(error) => {
                return Err(FileError::Unreadable(format!(
                    "`{folder}`: {}",
                    reason(&error)
                )));
            }
        };
        entries.sort_by_cached_key(DirEntry::file_name);
        let mut access_log = self.files.access_log();
        access_log.listed.insert(real.clone());
        (access_log.listed_names).extend(entries.iter().map(DirEntry::file_name));
        drop(access_log);
        self.open.push(real.clone());
        for entry in entries {
            self.visit(folder, &real, &entry)?;
        }
        self.open.pop();
        Ok(())
    }

    fn visit(
        &mut self,
        folder: &SourcePath,
        real: &Path,
        entry: &DirEntry,
    ) -> Result<(), FileError> {
        let name = entry.file_name();
        if is_hidden(&name) {
            return Ok(());
        }
        let Some(name) = name.to_str().filter(|name| !name.contains('\\')) else {
            let name = name.display();
            return Err(FileError::Unreadable(format!(
                "the name `{name}` in `{folder}` is not one that every system can hold; rename it"
            )));
        };
        let path = folder.join(name);
        let kind = entry.file_type().map_err(file_error)?;
        if kind.is_dir() {
            return self.enter_unless_output(&path, entry.path());
        }
        if kind.is_symlink()
            && let Ok((target, metadata)) = self.files.step(real, name)
            && metadata.is_dir()
        {
            self.linked_folders += 1;
            let is_loop = self.open.iter().any(|outer| outer.starts_with(&target));
            if is_loop || self.linked_folders > MOST_LINKED_FOLDERS {
                return Err(FileError::Unreadable(format!(
                    "the link `{path}` leads round to the same folders again; remove it"
                )));
            }
            return self.enter_unless_output(&path, target);
        }
        self.found.push(path);
        Ok(())
    }

    /// A folder that holds a manifest is the output of an earlier build with another destination.
    fn enter_unless_output(&mut self, folder: &SourcePath, real: PathBuf) -> Result<(), FileError> {
        if self.files.bounds.is_output(&real) || real.join(MANIFEST).exists() {
            return Ok(());
        }
        self.enter(folder, real)
    }
}
