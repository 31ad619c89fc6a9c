//! Keeps the results of cells between runs. Start at [`Cache::load`].
//!
//! The cache only ever saves time, so a failure to read or write it is no error.

use std::fmt::Debug;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process;

use blake3::Hash;

use super::manifest::Manifest;
use super::up_to_date::site_hash;
use super::{DiskFiles, cannot, retry};
use crate::cells::{BuildId, Results};
use crate::diagnostic::Fault;
use crate::run::Archive;

pub(super) const CACHE_FOLDER: &str = ".mexbook";

/// While one of these is being written, its name has a number for an extension.
const RESULTS_FILE: &str = "results";
/// Release 0.1 gave the file this name, and `clean` must still find it.
const SITE_HASH_FILE: &str = "receipt";

const IGNORE_FILE: &str = ".gitignore";
const IGNORE_ALL: &[u8] = b"*\n";

/// The default is a cache that is neither read from disk nor written.
#[derive(Default)]
pub(crate) struct Cache {
    folder: Option<PathBuf>,
    pub build: BuildId,
    pub archive: Archive,
}

impl Cache {
    pub fn load(root: &Path) -> Self {
        let folder = root.join(CACHE_FOLDER);
        let bytes = read(&folder.join(RESULTS_FILE));
        Self {
            folder: Some(folder),
            build: BuildId(blake3::hash(env!("MEXBOOK_PROGRAM_HASH").as_bytes()).into()),
            archive: Archive::from_bytes(&bytes.unwrap_or_default()),
        }
    }

    /// Stores new results, after those that are there.
    pub fn add(&mut self, results: &Results) {
        let Some(folder) = &self.folder else {
            return;
        };
        let entries = self.archive.add(results);
        if !entries.is_empty() && append(folder, &entries).is_err() {
            write(folder, RESULTS_FILE, &self.archive.to_bytes()).ok();
        }
    }

    /// Stores the results of a whole book, and drops all others.
    pub fn replace(&mut self, results: &Results) {
        if let Some(folder) = &self.folder
            && self.archive.prune(results)
        {
            self.archive.add(results);
            write(folder, RESULTS_FILE, &self.archive.to_bytes()).ok();
        }
        self.add(results);
    }

    /// The hash of the site that was last published, from [`site_hash`].
    pub(super) fn site_hash(&self) -> Option<Hash> {
        Hash::from_slice(&read(&self.folder.as_ref()?.join(SITE_HASH_FILE))?).ok()
    }

    pub fn save_site_hash(&self, files: &DiskFiles, options: &impl Debug, manifest: &Manifest) {
        if let Some(folder) = &self.folder {
            let hash = site_hash(self.build, files, options, manifest);
            write(folder, SITE_HASH_FILE, hash.as_bytes()).ok();
        }
    }
}

/// Removes the files of the cache under a book's root, and says how many there were.
pub(super) fn remove(root: &Path) -> Result<usize, Fault> {
    let folder = root.join(CACHE_FOLDER);
    if !is_real_folder(&folder) {
        return Ok(0);
    }
    let mut paths = own_files(&folder);
    let ignore = folder.join(IGNORE_FILE);
    if read(&ignore).is_some_and(|bytes| bytes == IGNORE_ALL) {
        paths.push(ignore);
    }
    for path in &paths {
        retry::remove_file(path).map_err(cannot("remove", path))?;
    }
    retry::remove_dir(folder).ok();
    Ok(paths.len())
}

fn read(path: &Path) -> Option<Vec<u8>> {
    // Opening a pipe could wait for ever.
    path.is_file().then(|| fs::read(path).ok())?
}

fn append(folder: &Path, entries: &[u8]) -> io::Result<()> {
    let path = folder.join(RESULTS_FILE);
    if !is_real_folder(folder) || !fs::symlink_metadata(&path)?.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    File::options().append(true).open(path)?.write_all(entries)
}

fn write(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    let create = |path: &Path, bytes| File::create_new(path)?.write_all(bytes);
    if fs::create_dir(folder).is_ok() {
        create(&folder.join(IGNORE_FILE), IGNORE_ALL)?;
    }
    if !is_real_folder(folder) {
        return Ok(());
    }
    let finished = folder.join(name);
    // These were left by a killed build, or belong to a concurrent one, which can do without.
    for unfinished in own_files(folder)
        .iter()
        .filter(|path| path.extension().is_some())
    {
        retry::remove_file(unfinished).ok();
    }
    let unfinished = finished.with_extension(process::id().to_string());
    let written = create(&unfinished, bytes).and_then(|()| retry::rename(&unfinished, finished));
    written.inspect_err(|_| drop(retry::remove_file(&unfinished)))
}

/// The results and the site's hash, and any file that was on its way to becoming one of them.
fn own_files(folder: &Path) -> Vec<PathBuf> {
    let is_ours = |path: &PathBuf| {
        let suffix = path.extension().unwrap_or_default().as_encoded_bytes();
        path.file_stem()
            .is_some_and(|stem| stem == RESULTS_FILE || stem == SITE_HASH_FILE)
            && suffix.iter().all(u8::is_ascii_digit)
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(is_ours).collect()
}

fn is_real_folder(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_dir())
}
