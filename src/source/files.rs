//! The interface through which a build reads files. Start at [`Files`].

use std::sync::Arc;

use super::SourcePath;

/// Read-only access to a book's files, on disk or in memory.
pub(crate) trait Files: Sync {
    /// The bytes of a file. Asking twice in one build gives the same answer.
    fn read(&self, path: &SourcePath) -> Result<Arc<[u8]>, FileError>;

    /// Every file at any depth under a folder, sorted, without hidden files and without the output.
    fn list(&self, folder: &SourcePath) -> Listing;

    /// The only files whose answers may differ from those of the last build, if that is known.
    fn edited(&self) -> Option<&[SourcePath]> {
        None
    }
}

pub(crate) type Listing = Result<Arc<[SourcePath]>, FileError>;

/// Why a file could not be read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FileError {
    Missing,
    /// Beyond the repository, or inside `.git` or the output.
    Forbidden,
    TooLarge,
    /// A symbolic link that cannot be followed, with the reason.
    BrokenLink(String),
    /// The system's own words, such as "permission denied".
    Unreadable(String),
}

/// For a stage that is to read nothing.
pub(crate) struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &SourcePath) -> Result<Arc<[u8]>, FileError> {
        Err(FileError::Missing)
    }

    fn list(&self, _: &SourcePath) -> Listing {
        Err(FileError::Missing)
    }

    fn edited(&self) -> Option<&[SourcePath]> {
        Some(&[])
    }
}
