//! Holds a site's new files until all of them are ready. Start at [`Staging::new`].

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use blake3::{Hash, Hasher};
use rustc_hash::FxHashMap;

use super::manifest::Manifest;
use super::output::{Occupant, OutputFolder, hash_of};
use super::stale::StaleFiles;
use super::{DiskFiles, cannot};
use crate::diagnostic::{Diagnostic, Fault, fault};
use crate::document::file_fault;
use crate::memo::lock;
use crate::site::{OutputContent, Sink};
use crate::source::SourcePath;

/// The place that is being written to, as it was found.
#[derive(Clone, Copy)]
pub(super) struct Destination<'a> {
    pub output: &'a OutputFolder,
    pub manifest: &'a Manifest,
    pub stale: &'a StaleFiles<'a>,
}

pub(crate) struct Staging<'a> {
    destination: Destination<'a>,
    sources: &'a DiskFiles,
    /// The index in `files` of each path, which is also the number that it is staged under.
    numbers: FxHashMap<&'a str, usize>,
    files: Vec<(&'a str, Mutex<FileState<'a>>)>,
}

enum FileState<'a> {
    Wanted,
    Growing(Box<(File, Hasher)>),
    Ready(Change<'a>),
}

/// One file of the site, and what is now in its place.
pub(super) struct Change<'a> {
    pub path: &'a str,
    pub hash: Hash,
    pub found: Occupant<'a>,
}

impl Change<'_> {
    pub fn needs_writing(&self) -> bool {
        self.found != Occupant::File(self.hash)
    }
}

impl<'a> Staging<'a> {
    /// Each path comes with its hash if the file in place is known to be right.
    pub(super) fn new(
        destination: Destination<'a>,
        sources: &'a DiskFiles,
        files: Vec<(&'a str, Option<Hash>)>,
    ) -> Result<Self, Fault> {
        destination.output.prepare_staging()?;
        let state = |(path, known): (&'a str, Option<Hash>)| {
            let state = known.map_or(FileState::Wanted, |hash| {
                let found = Occupant::File(hash);
                FileState::Ready(Change { path, hash, found })
            });
            (path, Mutex::new(state))
        };
        Ok(Self {
            destination,
            sources,
            numbers: files.iter().map(|(path, _)| *path).zip(0..).collect(),
            files: files.into_iter().map(state).collect(),
        })
    }

    /// One for each file, in order.
    pub(super) fn finish(self) -> Result<Vec<Change<'a>>, Fault> {
        let (output, manifest) = (self.destination.output, self.destination.manifest);
        let change = |(path, state): (&'a str, Mutex<FileState<'a>>)| {
            let state = state.into_inner().unwrap_or_else(PoisonError::into_inner);
            match state {
                FileState::Wanted => {
                    Err(fault!("`{path}` was not drawn").hint("that is a defect: please report it"))
                }
                FileState::Growing(written) => {
                    let (hash, found) = (written.1.finalize(), output.identify(path, manifest)?);
                    Ok(Change { path, hash, found })
                }
                FileState::Ready(change) => Ok(change),
            }
        };
        self.files.into_iter().map(change).collect()
    }
}

impl Sink for Staging<'_> {
    fn wants(&self, path: &str) -> bool {
        let state = self.numbers.get(path).map(|number| &self.files[*number].1);
        state.is_some_and(|it| matches!(*lock(it), FileState::Wanted))
    }

    fn put(&self, path: &str, content: &OutputContent) -> Result<(), Diagnostic> {
        let Destination {
            output,
            manifest,
            stale,
        } = self.destination;
        let number = self.numbers[path];
        let (path, state) = (self.files[number].0, &self.files[number].1);
        let found = output.identify(path, manifest)?;
        let hash = match found {
            // A file that is as it should be stays, unless it is a stale one under another case.
            Occupant::File(hash)
                if hash == hash_of_content(content, self.sources)?
                    && !stale.accounts_for(path, found, &output.path) =>
            {
                hash
            }
            _ => stage(number, path, content, output, self.sources)?,
        };
        *lock(state) = FileState::Ready(Change { path, hash, found });
        Ok(())
    }

    fn append(&self, path: &str, piece: &str) -> Result<(), Diagnostic> {
        let (output, number) = (self.destination.output, self.numbers[path]);
        let mut state = lock(&self.files[number].1);
        if matches!(*state, FileState::Wanted) {
            let file = output.stage(number, path, |file| file.try_clone())?;
            *state = FileState::Growing(Box::new((file, Hasher::new())));
        }
        if let FileState::Growing(written) = &mut *state {
            let (file, hasher) = &mut **written;
            hasher.update(piece.as_bytes());
            (file.write_all(piece.as_bytes())).map_err(cannot("write", &output.path.join(path)))?;
        }
        Ok(())
    }
}

fn hash_of_content(content: &OutputContent, sources: &DiskFiles) -> Result<Hash, Fault> {
    match content {
        OutputContent::Page(html) => Ok(blake3::hash(html.as_bytes())),
        OutputContent::Bytes(bytes) => Ok(blake3::hash(bytes)),
        OutputContent::Copy(source) => {
            hash_of(open(sources, source)?).map_err(cannot("read", Path::new(source.as_str())))
        }
    }
}

/// Writes a file under its number, and gives its hash.
fn stage(
    number: usize,
    path: &str,
    content: &OutputContent,
    output: &OutputFolder,
    sources: &DiskFiles,
) -> Result<Hash, Fault> {
    let bytes = match content {
        OutputContent::Page(html) => html.as_bytes(),
        OutputContent::Bytes(bytes) => bytes,
        OutputContent::Copy(source) => {
            let mut source = open(sources, source)?;
            // The source may be changing, so it is the copy that is hashed.
            return output.stage(number, path, |copy| {
                io::copy(&mut source, copy)?;
                copy.rewind()?;
                hash_of(copy.try_clone()?)
            });
        }
    };
    output.stage(number, path, |file| file.write_all(bytes))?;
    Ok(blake3::hash(bytes))
}

fn open(sources: &DiskFiles, path: &SourcePath) -> Result<File, Fault> {
    sources.open(path).map_err(|error| file_fault(path, &error))
}
