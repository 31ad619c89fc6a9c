//! A book's text and where it came from. Start at [`Files`] and [`Source`].

mod decode;
mod excerpt;
mod files;
#[cfg(test)]
mod memory;
mod path;
mod text;

pub(crate) use decode::{Decoded, Doubt, decode};
pub(crate) use excerpt::Excerpt;
pub(crate) use files::{FileError, Files};
#[cfg(test)]
pub(crate) use memory::MemoryFiles;
pub(crate) use path::SourcePath;
pub(crate) use text::{Source, Span};
