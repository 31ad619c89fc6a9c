//! Which files on disk a book may read. Start at [`Bounds::admit`].

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::{cannot, shown};
use crate::diagnostic::{Fault, fault};

/// Every path here has its links resolved.
#[derive(Clone)]
pub(super) struct Bounds {
    pub root: PathBuf,
    /// The git repository round the root, or else the root.
    repository: PathBuf,
    pub outputs: Vec<PathBuf>,
}

impl Bounds {
    pub fn around(root: &Path) -> Result<Self, Fault> {
        let root = root
            .canonicalize()
            .map_err(cannot("open the folder", root))?;
        if !root.is_dir() {
            return Err(fault!("`{}` is not a folder", shown(&root))
                .hint("name the folder that holds `book.toml` or `content`"));
        }
        let repository = root.ancestors().find(|it| it.join(".git").exists());
        Ok(Self {
            repository: repository.unwrap_or(&root).to_owned(),
            root,
            outputs: Vec::new(),
        })
    }

    /// Whether a path without links or `..` may be read.
    pub fn admit(&self, path: &Path) -> bool {
        let inside = path.strip_prefix(&self.repository);
        inside.is_ok_and(|inside| !inside.iter().any(is_git)) && !self.is_output(path)
    }

    pub fn is_output(&self, path: &Path) -> bool {
        self.outputs.iter().any(|output| path.starts_with(output))
    }
}

pub(super) fn is_git(name: &OsStr) -> bool {
    name.eq_ignore_ascii_case(".git")
}
