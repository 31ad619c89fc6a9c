//! A book's files on disk, for one build. Start at [`DiskFiles::new`].

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::access_log::AccessLog;
use super::bounds::Bounds;
use super::destination::resolved;
use super::{Stamp, is_absence, listing, reason, retry};
use crate::budget::limits::FILE_BYTES;
use crate::diagnostic::Fault;
use crate::memo::lock;
use crate::source::{FileError, Files, Listing, SourcePath};

/// Reads each path once, keeps within the book's bounds, and records what it is asked for.
pub(crate) struct DiskFiles {
    pub(super) bounds: Bounds,
    access_log: Mutex<AccessLog>,
    reads: Mutex<Reads>,
    /// The last build's reads. A file that has not changed gives the same `Arc` again.
    earlier: Reads,
    /// If every other answer has been carried over from the last build, the files that have not.
    edited: Option<Vec<SourcePath>>,
    listings: Mutex<FxHashMap<SourcePath, Listing>>,
    /// Where each file that is copied really is, and its stamp.
    stamps: Mutex<FxHashMap<SourcePath, (PathBuf, Stamp)>>,
    /// Where each folder really is.
    folders: Mutex<FxHashMap<String, Result<PathBuf, FileError>>>,
    unsaved: Unsaved,
}

/// What is known of the time since the last build.
#[derive(Default)]
pub(crate) struct Changes {
    /// Every path at which anything has happened. Without it, every file is looked at again.
    pub paths: Option<BTreeSet<PathBuf>>,
    pub unsaved: Unsaved,
}

/// An editor's text for some files, by their real paths.
type Unsaved = FxHashMap<PathBuf, Arc<[u8]>>;

type Reads = FxHashMap<SourcePath, Result<FileContents, FileError>>;

#[derive(Clone)]
struct FileContents {
    bytes: Arc<[u8]>,
    real: Arc<Path>,
    /// Absent if the file was too young for its stamp to be trusted.
    stamp: Option<Stamp>,
}

impl DiskFiles {
    pub fn new(root: &Path) -> Result<Self, Fault> {
        Bounds::around(root).map(|bounds| Self::within(bounds, Reads::default()))
    }

    /// The same book, for the next build, which takes over this one's answers. If files have only
    /// been edited, all the others still hold.
    pub fn renewed(&self, changes: Changes) -> Self {
        let mut bounds = self.bounds.clone();
        bounds.outputs.clear();
        let mut next = Self::within(bounds, Reads::default());
        next.unsaved = changes.unsaved;
        let mut reads = mem::take(&mut *lock(&self.reads));
        next.edited = changes
            .paths
            .and_then(|paths| self.edited_at(&paths, &reads));
        let Some(edited) = &next.edited else {
            next.earlier = reads;
            return next;
        };
        next.earlier = edited
            .iter()
            .filter_map(|it| reads.remove_entry(it))
            .collect();
        next.reads = reads.into();
        next.listings = mem::take(&mut *lock(&self.listings)).into();
        let mut stamps = mem::take(&mut *lock(&self.stamps));
        stamps.retain(|_, (real, _)| next.earlier.values().flatten().all(|it| *it.real != *real));
        next.stamps = stamps.into();
        next.access_log = mem::take(&mut *self.access_log()).into();
        next
    }

    /// The files that have been edited, if nothing else has happened at these paths.
    fn edited_at(&self, paths: &BTreeSet<PathBuf>, reads: &Reads) -> Option<Vec<SourcePath>> {
        let mut edited = Vec::new();
        for path in paths {
            let is_it = |it: &FileContents| it.real.as_os_str() == path.as_os_str();
            let names = reads.iter().filter(|(_, it)| it.as_ref().is_ok_and(is_it));
            let names: Vec<_> = names.map(|(name, _)| name.clone()).collect();
            let is_harmless = match fs::symlink_metadata(path) {
                // The settings say what else is read.
                Ok(found) => found.is_file() && !names.is_empty() && !path.ends_with("book.toml"),
                // Editors make and remove files of their own as they save.
                Err(_) => !self.access_log().knows(path),
            };
            if !is_harmless {
                return None;
            }
            edited.extend(names);
        }
        Some(edited)
    }

    fn within(bounds: Bounds, earlier: Reads) -> Self {
        // The book's folder may itself be replaced.
        let mut access_log = AccessLog::default();
        access_log.ask(bounds.root.clone());
        Self {
            bounds,
            access_log: access_log.into(),
            reads: Mutex::default(),
            earlier,
            edited: None,
            listings: Mutex::default(),
            stamps: Mutex::default(),
            folders: Mutex::default(),
            unsaved: Unsaved::default(),
        }
    }

    /// The book's folder, with any links resolved.
    pub fn root(&self) -> &Path {
        &self.bounds.root
    }

    /// Puts a folder of output out of bounds.
    pub fn keep_out_of(&mut self, output: &Path) {
        self.bounds.outputs.push(output.to_owned());
        lock(&self.folders).clear();
        let mut access_log = lock(&self.access_log);
        if access_log.listed.iter().any(|it| it.starts_with(output)) {
            access_log.listed.clear();
            self.edited = None;
            lock(&self.listings).clear();
        }
    }

    pub fn access_log(&self) -> MutexGuard<'_, AccessLog> {
        lock(&self.access_log)
    }

    /// A hash of every answer given so far.
    pub(super) fn fingerprint(&self) -> blake3::Hash {
        let hash = |contents: &FileContents| blake3::hash(&contents.bytes);
        let (reads, listings) = (lock(&self.reads), lock(&self.listings));
        let reads = reads
            .iter()
            .map(|(path, read)| (path, read.as_ref().map(hash)));
        let answers = (
            BTreeMap::from_iter(reads),
            BTreeMap::from_iter(listings.iter()),
        );
        blake3::hash(format!("{answers:?}").as_bytes())
    }

    /// Whether a change at this path could change the book.
    pub fn is_affected_by(&self, path: &Path) -> bool {
        let access_log = self.access_log();
        !self.bounds.is_output(path)
            && (access_log.would_list(path) || access_log.was_asked_for(path))
    }

    /// Whether a path that was asked for now holds nothing, or an empty file.
    pub fn has_lost(&self, path: &Path) -> bool {
        let is_there = fs::metadata(path).is_ok_and(|it| it.is_dir() || it.len() > 0);
        !is_there && self.access_log().asked.contains(path)
    }

    /// Opens a file of any size, to be streamed.
    pub fn open(&self, path: &SourcePath) -> Result<File, FileError> {
        retry::open(self.locate_file(path)?.0).map_err(file_error)
    }

    /// The stamp of a file that can be opened.
    pub fn stamp(&self, path: &SourcePath) -> Result<Stamp, FileError> {
        if let Some((_, stamp)) = lock(&self.stamps).get(path) {
            return Ok(*stamp);
        }
        let (real, metadata) = self.locate_file(path)?;
        retry::open(&real).map_err(file_error)?;
        lock(&self.stamps).insert(path.clone(), (real, Stamp::of(&metadata)));
        Ok(Stamp::of(&metadata))
    }

    fn contents(&self, path: &SourcePath) -> Result<FileContents, FileError> {
        let (real, metadata) = self.locate_file(path)?;
        if let Some(bytes) = self.unsaved.get(&real) {
            let (bytes, real, stamp) = (Arc::clone(bytes), real.into(), None);
            return Ok(FileContents { bytes, real, stamp });
        }
        let stamp = Stamp::of(&metadata);
        let earlier = self.earlier.get(path).and_then(|read| read.as_ref().ok());
        if let Some(earlier) = earlier.filter(|it| it.stamp == Some(stamp) && *it.real == real) {
            return Ok(earlier.clone());
        }
        let most = FILE_BYTES.most as u64;
        if metadata.len() > most {
            return Err(FileError::TooLarge);
        }
        let stamp = stamp.is_settled().then_some(stamp);
        let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
        let file = retry::open(&real).map_err(file_error)?;
        file.take(most + 1)
            .read_to_end(&mut bytes)
            .map_err(file_error)?;
        let bytes = match earlier {
            Some(earlier) if *earlier.bytes == *bytes => Arc::clone(&earlier.bytes),
            _ => bytes.into(),
        };
        let real = real.into();
        Ok(FileContents { bytes, real, stamp })
    }

    /// Where an ordinary file really is, if the book may read it.
    pub fn locate_file(&self, path: &SourcePath) -> Result<(PathBuf, Metadata), FileError> {
        let (folder, name) = path
            .as_str()
            .rsplit_once('/')
            .unwrap_or(("", path.as_str()));
        let (real, metadata) = self.step(&self.locate_folder(folder)?, name)?;
        if metadata.is_file() {
            return Ok((real, metadata));
        }
        // Opening a pipe or a device could wait for ever.
        let kind = if metadata.is_dir() {
            "a folder"
        } else {
            "not an ordinary file"
        };
        Err(FileError::Unreadable(format!("it is {kind}")))
    }

    fn locate_folder(&self, folder: &str) -> Result<PathBuf, FileError> {
        if let Some(known) = lock(&self.folders).get(folder) {
            return known.clone();
        }
        let mut names = folder.split('/').filter(|name| !name.is_empty());
        let real = names.try_fold(self.bounds.root.clone(), |outer, name| {
            let (inner, _) = self.step(&outer, name)?;
            // Only the system knows the true spelling of a name, where case is ignored.
            self.admitted(inner.canonicalize().map_err(file_error)?)
        });
        lock(&self.folders).insert(folder.to_owned(), real.clone());
        real
    }

    /// Goes from a folder to one of its entries, and on through any link.
    pub(super) fn step(&self, folder: &Path, name: &str) -> Result<(PathBuf, Metadata), FileError> {
        let named = match name {
            ".." => folder.parent().ok_or(FileError::Forbidden)?.to_owned(),
            _ => folder.join(name),
        };
        let mut path = self.admitted(named)?;
        let mut found = fs::symlink_metadata(&path);
        if found.as_ref().is_err_and(is_absence)
            && let Some(other) = other_form(folder, name)
        {
            path = self.admitted(other)?;
            found = fs::symlink_metadata(&path);
        }
        let metadata = found.map_err(file_error)?;
        if !metadata.is_symlink() {
            return Ok((path, metadata));
        }
        let target = path.canonicalize().map_err(|error| {
            // Making the missing file mends the link, so that is worth watching for.
            let missing = fs::read_link(&path).ok();
            let missing = missing.and_then(|target| resolved(&folder.join(target)).ok());
            if let Some(missing) = missing.filter(|it| self.bounds.admit(it)) {
                self.access_log().ask(missing);
            }
            let reason = if is_absence(&error) {
                "it leads nowhere".into()
            } else {
                reason(&error)
            };
            FileError::BrokenLink(format!("`{name}` is a broken link: {reason}"))
        })?;
        let target = self.admitted(target)?;
        let metadata = fs::metadata(&target).map_err(file_error)?;
        Ok((target, metadata))
    }

    /// Records a path, and refuses it if it is out of bounds, whether or not it exists.
    fn admitted(&self, path: PathBuf) -> Result<PathBuf, FileError> {
        let is_admitted = self.bounds.admit(&path);
        if is_admitted || self.bounds.is_output(&path) {
            self.access_log().ask(path.clone());
        }
        is_admitted.then_some(path).ok_or(FileError::Forbidden)
    }
}

impl Files for DiskFiles {
    fn read(&self, path: &SourcePath) -> Result<Arc<[u8]>, FileError> {
        let known = lock(&self.reads).get(path).cloned();
        let read = known.unwrap_or_else(|| {
            let read = self.contents(path);
            // If two threads read at once, both take the first answer.
            lock(&self.reads)
                .entry(path.clone())
                .or_insert(read)
                .clone()
        });
        read.map(|contents| contents.bytes)
    }

    fn list(&self, folder: &SourcePath) -> Listing {
        let mut listings = lock(&self.listings);
        let list = || listing::list(self, folder, self.locate_folder(folder.as_str())?);
        listings.entry(folder.clone()).or_insert_with(list).clone()
    }

    fn edited(&self) -> Option<&[SourcePath]> {
        self.edited.as_deref()
    }
}

/// The entry of a folder whose name is `name` in another Unicode form.
fn other_form(folder: &Path, name: &str) -> Option<PathBuf> {
    if name.is_ascii() {
        return None;
    }
    let is_alike = |other: &str| other.nfc().eq(name.chars());
    let mut entries = fs::read_dir(folder).ok()?.flatten();
    let entry = entries.find(|entry| entry.file_name().to_str().is_some_and(is_alike))?;
    Some(entry.path())
}

pub(super) fn file_error(error: io::Error) -> FileError {
    if is_absence(&error) {
        FileError::Missing
    } else {
        FileError::Unreadable(reason(&error))
    }
}
