//! What was asked of a book's files, and what they answered. Start at [`RecordingFiles::record`].

use std::sync::{Arc, Mutex};

use super::{Fingerprint, fingerprint, lock};
use crate::source::{FileError, Files, Listing, SourcePath};

type FileBytes = Result<Arc<[u8]>, FileError>;

/// Every file and folder that was asked for, found or not. It gives the same answers again.
#[derive(Clone, Default)]
pub(crate) struct Recording {
    reads: Vec<(SourcePath, FileBytes)>,
    listings: Vec<(SourcePath, Listing)>,
}

/// Passes requests on to other files, and keeps the answers.
pub(crate) struct RecordingFiles<'a> {
    files: &'a dyn Files,
    recording: Mutex<Recording>,
}

impl Recording {
    /// Whether these files give the same answers.
    pub(super) fn holds_for(&self, files: &dyn Files) -> bool {
        (self.reads.iter()).all(|(path, before)| is_same(before, &files.read(path)))
            && (self.listings.iter()).all(|(folder, before)| is_same(before, &files.list(folder)))
    }

    pub(super) fn has_read_any(&self, paths: &[SourcePath]) -> bool {
        self.reads.iter().any(|(path, _)| paths.contains(path))
    }

    /// Covers each path with its answer.
    pub fn fingerprint(&self) -> Fingerprint {
        let reads = self.reads.iter();
        let hashes = reads.map(|(path, read)| (path, read.as_deref().map(blake3::hash)));
        fingerprint((Vec::from_iter(hashes), &self.listings))
    }
}

/// An unchanged file usually gives the very same `Arc`, which saves comparing what it holds.
fn is_same<T: PartialEq>(
    before: &Result<Arc<[T]>, FileError>,
    now: &Result<Arc<[T]>, FileError>,
) -> bool {
    matches!((before, now), (Ok(before), Ok(now)) if Arc::ptr_eq(before, now)) || before == now
}

impl Files for Recording {
    fn read(&self, path: &SourcePath) -> FileBytes {
        answer(&self.reads, path)
    }

    fn list(&self, folder: &SourcePath) -> Listing {
        answer(&self.listings, folder)
    }
}

fn answer<T: Clone>(
    answers: &[(SourcePath, Result<T, FileError>)],
    path: &SourcePath,
) -> Result<T, FileError> {
    let found = answers.iter().find(|(asked, _)| asked == path);
    found.map_or(Err(FileError::Missing), |(_, answer)| answer.clone())
}

impl RecordingFiles<'_> {
    pub(super) fn record<V>(
        files: &dyn Files,
        compute: impl FnOnce(&RecordingFiles) -> V,
    ) -> (V, Recording) {
        let recording = Mutex::default();
        let files = RecordingFiles { files, recording };
        (compute(&files), files.so_far())
    }

    pub fn so_far(&self) -> Recording {
        lock(&self.recording).clone()
    }
}

impl Files for RecordingFiles<'_> {
    fn read(&self, path: &SourcePath) -> FileBytes {
        let read = self.files.read(path);
        lock(&self.recording)
            .reads
            .push((path.clone(), read.clone()));
        read
    }

    fn list(&self, folder: &SourcePath) -> Listing {
        let listing = self.files.list(folder);
        let listings = &mut lock(&self.recording).listings;
        listings.push((folder.clone(), listing.clone()));
        listing
    }
}
