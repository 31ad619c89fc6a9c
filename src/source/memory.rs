//! Files that exist only in memory, for the browser and for tests. Start at [`MemoryFiles`].

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{FileError, Files, Listing, SourcePath};

#[derive(Clone, Debug, Default)]
pub(crate) struct MemoryFiles(BTreeMap<SourcePath, Arc<[u8]>>);

impl MemoryFiles {
    pub fn insert(&mut self, path: &str, bytes: impl AsRef<[u8]>) {
        self.0.insert(SourcePath::new(path), bytes.as_ref().into());
    }

    #[cfg(test)]
    pub fn remove(&mut self, path: &str) {
        self.0.remove(&SourcePath::new(path));
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &SourcePath) -> Result<Arc<[u8]>, FileError> {
        self.0.get(path).cloned().ok_or(FileError::Missing)
    }

    fn list(&self, folder: &SourcePath) -> Listing {
        let is_listed = |path: &&SourcePath| {
            let inside = path.within(folder);
            inside.is_some_and(|rest| !rest.split('/').any(|part| part.starts_with('.')))
        };
        let found: Arc<[_]> = self.0.keys().filter(is_listed).cloned().collect();
        if found.is_empty() {
            return Err(FileError::Missing);
        }
        Ok(found)
    }
}
