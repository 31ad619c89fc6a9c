//! Turns Markdown into a [`Chapter`]. Start at [`read`].
//!
//! The Markdown parser never sees a formula. It is given a [shadow] of the text, of the same
//! length, in which formulas, values and references are masked, and the [reader] takes the words
//! from the original by offset. So Markdown cannot alter a formula, nor a formula the Markdown.

mod attributes;
mod cjk;
mod delimiters;
mod doubt;
mod environment;
mod fence;
mod figure;
mod footnotes;
mod formula;
mod ids;
mod inline;
mod losses;
mod marks;
mod pairing;
mod raw;
mod reader;
mod shadow;
mod verbatim;

pub(crate) use delimiters::{Delimiters, Dialect};
use pulldown_cmark::Options;

use super::Chapter;
use crate::diagnostic::Diagnostic;
use crate::source::{Excerpt, SourcePath};

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_DEFINITION_LIST);

/// Reads a chapter that lies in `folder`, which is given from the folder of chapters.
pub(super) fn read(
    text: &Excerpt,
    folder: &SourcePath,
    dialect: &Dialect,
    diagnostics: &mut Vec<Diagnostic>,
) -> Chapter {
    let mut draft = reader::Draft::new(folder, dialect, diagnostics);
    let nodes = reader::read(text, &mut draft);
    draft.finish(nodes)
}

#[cfg(test)]
mod tests;
