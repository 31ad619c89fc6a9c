//! What a name is, where it is defined, and what each value in prose comes to.

use std::ops::Range;

use serde_json::{Value, json};

use super::cursor::{Cursor, is_in_name};
use super::places::{position_of, range_of};
use crate::builtins::describe;
use crate::cells::{CellKind, PlannedCell};
use crate::document::{ChapterFile, Page};
use crate::render::messages::Messages;
use crate::render::notation;
use crate::site::PageCells;
use crate::source::Span;

/// An inlay hint is cut short after this many characters.
const LONGEST_HINT: usize = 40;

pub(super) fn hover(cursor: &Cursor) -> Value {
    let word = cursor.word(is_in_name);
    let name = &cursor.source.text[word.clone()];
    let (kind, text) = if let Some((page, _, label)) = referred_label(cursor) {
        ("plaintext", Some(label_description(page, label)))
    } else if let Some(binder) = binder(cursor, name) {
        let runner = &cursor.workspace.project.site.runner;
        let value = binder.key().and_then(|key| runner.value(key, name));
        (
            "plaintext",
            value.map(|it| format!("{name} = {}\n{}", it.quoted(), it.kind())),
        )
    } else {
        (
            "markdown",
            cursor.cells_so_far().and_then(|_| describe(name, &[]).ok()),
        )
    };
    let range = range_of(&cursor.source.span(word));
    text.map_or(
        Value::Null,
        |text| json!({ "contents": { "kind": kind, "value": text.trim_end() }, "range": range }),
    )
}

pub(super) fn definition(cursor: &Cursor) -> Value {
    let label = referred_label(cursor);
    let label = label.map(|(_, chapter, index)| chapter.kept_tree().labels[index].place.clone());
    let place = label.or_else(|| definition_of_name(cursor));
    place.map_or(Value::Null, |place| cursor.workspace.location(&place))
}

/// Those of the whole file, whatever range was asked for.
pub(super) fn inlay_hints(cursor: &Cursor) -> Value {
    let cells = cursor
        .page
        .iter()
        .flat_map(|it| it.plan.cells.iter().zip(&it.states.cells));
    let hints = cells.filter_map(|(PlannedCell { cell, .. }, state)| {
        let (value, _) = state.inline_value()?;
        let code = cell.code.span(0..cell.code.text().len());
        let closing = if cell.kind == CellKind::Prose {
            '`'
        } else {
            '}'
        };
        let after = &code.source.text[code.range.end..];
        let end = code.range.end + after.find(closing).map_or(0, |index| index + 1);
        let mut text = notation::text(value, Messages::english()).replace('\n', " ");
        if let Some((cut, _)) = text.char_indices().nth(LONGEST_HINT) {
            text.replace_range(cut.., "…");
        }
        let position = position_of(&code.source, end);
        let hint =
            json!({ "position": position, "label": format!("= {text}"), "paddingLeft": true });
        (code.source.path == cursor.source.path).then_some(hint)
    });
    hints.collect()
}

/// The kind, the number and the title of a page's label, such as `theorem 1.2 Bouton`.
pub(super) fn label_description(page: &Page, index: usize) -> String {
    let label = &page.chapter.labels[index];
    let number = label.number.as_ref().map(|it| page.full_number(it));
    let (kind, title) = (label.kind.name(&page.chapter.kinds), label.title.source());
    let description = format!("{kind} {} {title}", number.unwrap_or_default());
    description.trim_end().to_owned()
}

/// Where the reference at the cursor leads: a page, its chapter, and the index of a label in it.
fn referred_label<'a>(cursor: &Cursor<'a>) -> Option<(&'a Page, &'a ChapterFile, usize)> {
    let PageCells { page, chapter, .. } = cursor.page?;
    let references = &chapter.kept_tree().references;
    let index = references.iter().position(|it| cursor.touches(&it.place))?;
    let target = page.targets.get(index)?.as_ref()?;
    let mut pages = cursor.workspace.snapshot.plan.manuscript.pages();
    let (page, chapter) = pages.find(|(it, _)| it.path == target.path)?;
    let label = chapter.kept_tree().ids.get(&references[index].name)?;
    Some((page, chapter, *label))
}

/// The last cell, up to the cursor's own, that assigns a name.
fn binder<'a>(cursor: &Cursor<'a>, name: &str) -> Option<&'a PlannedCell> {
    let (own, earlier) = cursor.cells_so_far()?.split_last()?;
    let exporters = earlier.iter().filter(|it| it.is_exporting());
    let mut cells = exporters.chain([own]);
    cells.rfind(|it| it.binds.iter().any(|bound| **bound == *name))
}

fn definition_of_name(cursor: &Cursor) -> Option<Span> {
    let name = &cursor.source.text[cursor.word(is_in_name)];
    let Some(own) = cursor.cells_so_far()?.last() else {
        return Some(cursor.source.span(binding_in(&cursor.source.text, name)?));
    };
    // A name that no cell leaves behind is a parameter or a loop's variable in this one.
    let code = &binder(cursor, name).unwrap_or(own).cell.code;
    let in_cell = binding_in(code.text(), name).map(|range| code.span(range));
    let mut files = cursor.page?.plan.decoded_files().map(|file| &file.source);
    in_cell.or_else(|| files.find_map(|it| Some(it.span(binding_in(&it.text, name)?))))
}

/// The first place where code binds a name: before the `=` of a line, in the head of a `def` or
/// a `lambda`, or between `for` and `in`.
fn binding_in(code: &str, name: &str) -> Option<Range<usize>> {
    let is_binding = |start: &usize| {
        let (before, after) = (&code[..*start], &code[start + name.len()..]);
        let is_whole = !before.ends_with(is_in_name) && !after.starts_with(is_in_name);
        let before = before.rsplit('\n').next().unwrap_or_default().trim_start();
        let after = after.lines().next().unwrap_or_default();
        let is_inside = |opening, closing| {
            (before.rsplit_once(opening)).is_some_and(|(_, rest)| !rest.contains(closing))
        };
        let is_assigned = !before.contains('=') && after.contains(" = ");
        is_whole
            && (is_assigned
                || after.starts_with('=') && !after.starts_with("==") && before.is_empty()
                || is_inside("def ", ":")
                || is_inside("lambda ", ":")
                || is_inside("for ", " in "))
    };
    let mut starts = code.match_indices(name).map(|(start, _)| start);
    let start = starts.find(is_binding).filter(|_| !name.is_empty())?;
    Some(start..start + name.len())
}
