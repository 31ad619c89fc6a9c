//! A destination while it is locked. Nothing here goes through a link. Start at [`OutputFolder::lock`].

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use blake3::{Hash, Hasher};

use super::lock::Lock;
use super::manifest::{MANIFEST, Manifest};
use super::{Stamp, cannot, is_absence, retry, shown};
use crate::diagnostic::{Fault, fault};

/// Files are written here under numbers for names, and then renamed into place.
const STAGING_FOLDER: &str = ".mexbook-staging";

pub(super) struct OutputFolder {
    pub path: PathBuf,
    _lock: Lock,
}

/// What is at a path in the site.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occupant<'a> {
    Nothing,
    File(Hash),
    Folder,
    /// A link or the like at this start of the path, or a file where the path needs a folder.
    Obstacle(&'a str),
}

impl OutputFolder {
    pub fn lock(path: &Path) -> Result<Self, Fault> {
        let folder = Self {
            _lock: Lock::acquire(path)?,
            path: path.to_owned(),
        };
        folder.clear_staging();
        Ok(folder)
    }

    pub fn inspect<'a>(&self, path: &'a str) -> Result<Occupant<'a>, Fault> {
        let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        for start in folders.chain([path]) {
            let full = self.path.join(start);
            let metadata = match fs::symlink_metadata(&full) {
                Err(error) if is_absence(&error) => return Ok(Occupant::Nothing),
                found => found.map_err(cannot("read", &full))?,
            };
            if metadata.is_file() && start == path {
                let hash = retry::open(&full).and_then(hash_of);
                return hash.map(Occupant::File).map_err(cannot("read", &full));
            }
            if !metadata.is_dir() {
                return Ok(Occupant::Obstacle(start));
            }
        }
        Ok(Occupant::Folder)
    }

    /// Like [`Self::inspect`], but a file of ours whose line ends git has converted is still ours.
    pub fn identify<'a>(&self, path: &'a str, manifest: &Manifest) -> Result<Occupant<'a>, Fault> {
        let found = self.inspect(path)?;
        if let Occupant::File(hash) = found
            && manifest.lists(path)
            && !manifest.has_hash(path, hash)
            && let Ok(text) = fs::read_to_string(self.path.join(path))
        {
            let unix = text.replace("\r\n", "\n");
            let forms = [unix.replace('\n', "\r\n"), unix];
            let mut hashes = forms.iter().map(|form| blake3::hash(form.as_bytes()));
            if let Some(hash) = hashes.find(|hash| manifest.has_hash(path, *hash)) {
                return Ok(Occupant::File(hash));
            }
        }
        Ok(found)
    }

    /// The stamp of what is at a path.
    pub fn stamp(&self, path: &str) -> Option<Stamp> {
        let metadata = fs::symlink_metadata(self.path.join(path)).ok()?;
        Some(Stamp::of(&metadata))
    }

    /// The manifest, if there is one.
    pub fn manifest(&self) -> Result<Option<Manifest>, Fault> {
        let path = self.path.join(MANIFEST);
        let parsed = match self.inspect(MANIFEST)? {
            Occupant::Nothing => return Ok(None),
            Occupant::File(_) => Manifest::parse(&fs::read(&path).map_err(cannot("read", &path))?),
            Occupant::Folder | Occupant::Obstacle(_) => {
                Err(fault!("is not an ordinary file in an ordinary folder"))
            }
        };
        parsed.map(Some).map_err(|fault| {
            fault!("the manifest `{}` {}", shown(&path), fault.message()).hint(format!(
                "without it, mexbook cannot tell its files from yours: move `{}` away, or pass `-d`",
                shown(&self.path)
            ))
        })
    }

    pub fn write_manifest(&self, manifest: &Manifest) -> Result<(), Fault> {
        let bytes = manifest.to_bytes();
        self.stage(usize::MAX, MANIFEST, |file| file.write_all(&bytes))?;
        self.put_in_place(usize::MAX, MANIFEST)
    }

    /// Writes what is to become `path` under a number.
    pub fn stage<T>(
        &self,
        number: usize,
        path: &str,
        write: impl FnOnce(&mut File) -> io::Result<T>,
    ) -> Result<T, Fault> {
        let written = File::create_new(self.staged(number)).and_then(|mut file| write(&mut file));
        written.map_err(cannot("write", &self.path.join(path)))
    }

    /// Makes the staging folder. It must come before [`Self::stage`].
    pub fn prepare_staging(&self) -> Result<(), Fault> {
        let staging = self.path.join(STAGING_FOLDER);
        fs::create_dir(&staging).map_err(cannot("make the folder", &staging))
    }

    pub fn put_in_place(&self, number: usize, path: &str) -> Result<(), Fault> {
        let (staged, target) = (self.staged(number), self.path.join(path));
        let renamed = match (retry::rename(&staged, &target), target.parent()) {
            (Err(error), Some(folder)) if is_absence(&error) => {
                fs::create_dir_all(folder).and_then(|()| retry::rename(&staged, &target))
            }
            (renamed, _) => renamed,
        };
        renamed.map_err(cannot("write", &target))
    }

    /// Removes a file that [`Self::inspect`] found, and the folders that this leaves empty.
    pub fn remove(&self, path: &str) -> Result<(), Fault> {
        let full = self.path.join(path);
        match retry::remove_file(&full) {
            Err(error) if is_absence(&error) => {}
            removed => removed.map_err(cannot("remove", &full))?,
        }
        for (end, _) in path.rmatch_indices('/') {
            if retry::remove_dir(self.path.join(&path[..end])).is_err_and(|it| !is_absence(&it)) {
                break;
            }
        }
        Ok(())
    }

    fn staged(&self, number: usize) -> PathBuf {
        self.path.join(STAGING_FOLDER).join(number.to_string())
    }

    /// Removes what this build, or one that was killed, has left half done.
    fn clear_staging(&self) {
        if !matches!(self.inspect(STAGING_FOLDER), Ok(Occupant::Folder)) {
            return;
        }
        let staging = self.path.join(STAGING_FOLDER);
        for entry in fs::read_dir(&staging).into_iter().flatten().flatten() {
            if entry
                .file_name()
                .as_encoded_bytes()
                .iter()
                .all(u8::is_ascii_digit)
            {
                retry::remove_file(entry.path()).ok();
            }
        }
        retry::remove_dir(staging).ok();
    }
}

impl Drop for OutputFolder {
    fn drop(&mut self) {
        self.clear_staging();
    }
}

pub(super) fn hash_of(file: File) -> io::Result<Hash> {
    Ok(Hasher::new().update_reader(file)?.finalize())
}
