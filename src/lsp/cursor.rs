//! What stands at a place in an open file. Start at [`Cursor::new`].

use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;

use super::places::offset_of;
use super::workspace::Workspace;
use crate::cells::{Cell, PlannedCell};
use crate::site::PageCells;
use crate::source::{Source, Span};

pub(super) struct Cursor<'a> {
    pub workspace: &'a Workspace,
    pub source: &'a Arc<Source>,
    pub offset: usize,
    /// The first page that is made from the file, or whose cells it holds.
    pub page: Option<PageCells<'a>>,
}

impl<'a> Cursor<'a> {
    pub fn new(workspace: &'a Workspace, uri: &str, position: &Value) -> Option<Self> {
        let source = &workspace.documents.get(uri)?.source;
        let is_here = |cell: &Cell| cell.code.span(0..0).source.path == source.path;
        let pages = || workspace.snapshot.cells();
        let page = (pages().find(|it| it.page.chapter.file == source.path))
            .or_else(|| pages().find(|it| it.chapter.cells.iter().any(is_here)));
        Some(Self {
            workspace,
            source,
            offset: offset_of(source, position)?,
            page,
        })
    }

    /// Whether it is in a span, or at either end of it.
    pub fn touches(&self, span: &Span) -> bool {
        let Range { start, end } = span.range;
        span.source.path == self.source.path && (start..=end).contains(&self.offset)
    }

    /// If it is in calc, the chapter's cells up to that one. A `use`d file has none.
    pub fn cells_so_far(&self) -> Option<&'a [PlannedCell]> {
        if self.source.path.as_str().ends_with(".calc") {
            return Some(&[]);
        }
        let cells = &self.page?.plan.cells;
        let is_here = |it: &PlannedCell| it.cell.code.origins().any(|span| self.touches(span));
        cells.iter().position(is_here).map(|index| &cells[..=index])
    }

    /// Its line, up to it.
    pub fn before(&self) -> &'a str {
        let (_, line) = self.source.line_at(self.offset);
        &self.source.text[line.start..self.offset]
    }

    /// The run of such characters round it.
    pub fn word(&self, is_part: impl Fn(char) -> bool + Copy) -> Range<usize> {
        let (before, after) = self.source.text.split_at(self.offset);
        let start = before.trim_end_matches(is_part).len();
        start..self.source.text.len() - after.trim_start_matches(is_part).len()
    }
}

pub(super) fn is_in_name(character: char) -> bool {
    unicode_ident::is_xid_continue(character)
}
