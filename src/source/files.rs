//! The outside world as a build sees it. Start at [`Files`].

use std::collections::BTreeMap;
use std::sync::Arc;

use super::SourcePath;

/// Read-only access to a book's files, on disk or in memory.
pub(crate) trait Files: Sync {
    /// The bytes of a file. Asking twice in one build gives the same answer.
    fn read(&self, path: &SourcePath) -> Result<Arc<[u8]>, FileError>;

    /// Every file at any depth under a folder, sorted, without hidden files and without the output.
    fn list(&self, folder: &SourcePath) -> Result<Vec<SourcePath>, FileError>;
}

/// Why a file could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FileError {
    Missing,
    /// Beyond the repository, or inside `.git` or the output.
    Forbidden,
    TooLarge,
    /// The system's own words, such as "permission denied".
    Unreadable(String),
}

/// A book that exists only in memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct MemoryFiles(BTreeMap<SourcePath, Arc<[u8]>>);

impl MemoryFiles {
    pub fn insert(&mut self, path: &str, bytes: impl AsRef<[u8]>) {
        self.0.insert(SourcePath::new(path), bytes.as_ref().into());
    }

    pub fn remove(&mut self, path: &str) {
        self.0.remove(&SourcePath::new(path));
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &SourcePath) -> Result<Arc<[u8]>, FileError> {
        self.0.get(path).cloned().ok_or(FileError::Missing)
    }

    fn list(&self, folder: &SourcePath) -> Result<Vec<SourcePath>, FileError> {
        let prefix = match folder.as_str() {
            "" => String::new(),
            name => format!("{name}/"),
        };
        let is_listed = |path: &&SourcePath| {
            let inside = path.as_str().strip_prefix(&prefix);
            inside.is_some_and(|rest| !rest.split('/').any(|part| part.starts_with('.')))
        };
        let found: Vec<_> = self.0.keys().filter(is_listed).cloned().collect();
        if found.is_empty() {
            return Err(FileError::Missing);
        }
        Ok(found)
    }
}
