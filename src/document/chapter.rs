//! One Markdown file, parsed. Start at [`Chapter`].

use super::Cell;
use crate::source::SourcePath;

/// A chapter as its own file and its includes make it, whatever book it is in.
#[derive(Debug)]
pub(crate) struct Chapter {
    pub path: SourcePath,
    /// Covers its path, its text and its includes.
    pub hash: [u8; 32],
    /// In the order in which they run.
    pub cells: Vec<Cell>,
}
