//! Names a file relative to the book's root. Start at [`SourcePath::join`].

use std::fmt;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

/// A path from the book's root, in NFC with `/` between its parts.
///
/// It holds no `.`, and `..` only at its start: a book may reach into the repository around it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SourcePath(Arc<str>);

impl SourcePath {
    /// The path that `relative` names from the book's root.
    pub fn new(relative: &str) -> Self {
        Self::default().join(relative)
    }

    /// The path that `relative` names from this folder. Either slash separates its parts.
    pub fn join(&self, relative: &str) -> Self {
        let relative: String = relative.nfc().collect();
        let mut parts: Vec<&str> = Vec::new();
        for part in self.0.split('/').chain(relative.split(['/', '\\'])) {
            match part {
                "" | "." => {}
                ".." if parts.last().is_some_and(|last| *last != "..") => {
                    parts.pop();
                }
                _ => parts.push(part),
            }
        }
        Self(parts.join("/").into())
    }

    /// The folder that holds this file.
    pub fn parent(&self) -> Self {
        self.join("..")
    }

    /// The rest of this path after a folder, if it lies inside it.
    pub fn within(&self, folder: &Self) -> Option<&str> {
        let rest = self.0.strip_prefix(folder.as_str())?;
        let rest = match folder.as_str() {
            "" => rest,
            _ => rest.strip_prefix('/')?,
        };
        (rest.split('/').next() != Some("..")).then_some(rest)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for SourcePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
