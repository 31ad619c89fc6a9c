//! Turns Markdown into a [`Chapter`]. Start at [`read`].
//!
//! The Markdown parser never sees a formula. It is given a [shadow] of the text, of the same
//! length, in which formulas, values and references are masked, and the [reader] takes the words
//! from the original by offset. So Markdown cannot alter a formula, nor a formula the Markdown.

// Making the shadow: what is code, and what is to be masked in the rest.
mod ambiguity;
mod delimiters;
mod formula_ends;
mod macro_definitions;
mod reference_syntax;
mod scanner;
mod shadow;
mod verbatim;

// Syntax that is prepared before the parse and completed by the reader.
mod brackets;
mod cjk;
mod division;
mod index_marks;
mod lists;
mod subequations;
mod unclosed_html;

// Making nodes of the parser's events.
mod callout;
mod environment;
mod fence;
mod figure;
mod footnotes;
mod formula;
mod image;
mod inline;
mod labels;
mod mdbook_anchors;
mod reader;
mod reference_groups;
mod svg;

// Warnings about text that is not read as its author meant.
mod foreign;
mod lost_text;

// Small parsers that several of the above share.
mod attributes;
mod margin;
mod raw_html;

pub(super) use attributes::UNNUMBERED;
pub(super) use cjk::is_cjk;
pub(super) use delimiters::Delimiters;
use pulldown_cmark::Options;

use super::Chapter;
use super::dialect::Dialect;
use crate::diagnostic::Diagnostic;
use crate::source::{Excerpt, SourcePath};

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_DEFINITION_LIST);

/// Reads a chapter. `folder` is its folder, relative to the folder of chapters.
pub(super) fn read(
    text: &Excerpt,
    folder: &SourcePath,
    dialect: &Dialect,
    diagnostics: &mut Vec<Diagnostic>,
) -> Chapter {
    let mut builder = reader::ChapterBuilder::new(folder, dialect, diagnostics);
    let (text, markers) = division::rewrite(text, &mut builder);
    let nodes = reader::read(&text, &markers, &mut builder);
    let mut chapter = builder.finish(nodes);
    mdbook_anchors::add(&mut chapter);
    chapter
}

#[cfg(test)]
mod tests;
