//! A book's text and where it came from. Start at [`Files`] and [`Source`].

mod decode;
mod excerpt;
mod files;
mod memory;
mod path;
mod text;

pub(crate) use decode::{LegacyEncoding, decode};
pub(crate) use excerpt::Excerpt;
pub(crate) use files::{FileError, Files, Listing, NoFiles};
pub(crate) use memory::MemoryFiles;
pub(crate) use path::SourcePath;
pub(crate) use text::{Source, Span};
