//! What is wrong with a book, for an editor. Start at [`by_uri`].
//!
//! A build stops a block at its first error. Here the others that need no running are added.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::places::range_of;
use super::workspace::Workspace;
use crate::builtins::library;
use crate::calc::stand_in;
use crate::cells::{Action, Cell, CellKind, Task};
use crate::diagnostic::{Diagnostic, Severity};
use crate::document::Page;
use crate::exhibit::CellState;
use crate::site::{PageCells, sorted_without_repeats};

/// Each further syntax error costs another reading of the block.
const MOST_SYNTAX_ERRORS: usize = 20;

/// Every open file has an entry. Only open chapters have their TeX checked.
pub(super) fn by_uri(workspace: &Workspace) -> BTreeMap<String, Vec<Value>> {
    let snapshot = &workspace.snapshot;
    let open = Vec::from_iter(workspace.documents.values().map(|it| &it.source.path));
    let is_open = |page: &Page| open.contains(&&page.chapter.file);
    let mut further = Vec::new();
    for PageCells { plan, states, .. } in snapshot.cells().filter(|it| is_open(it.page)) {
        for (planned, state) in plan.cells.iter().zip(&*states.cells) {
            match (&planned.action, state) {
                (Action::Reject(_), CellState::Failed(_)) => {
                    further.extend(syntax_errors(&planned.cell))
                }
                (Action::Run(task), CellState::Failed(first)) => {
                    let others = unknown_names(&planned.cell, task);
                    further.extend(others.filter(|it| it.message != first.message));
                }
                _ => {}
            }
        }
    }
    let all = [
        snapshot.plan_and_cell_diagnostics(),
        snapshot.check_tex(is_open),
        further,
    ];

    let uris = workspace.documents.keys();
    let mut files = BTreeMap::from_iter(uris.map(|uri| (uri.clone(), Vec::new())));
    for diagnostic in sorted_without_repeats(all) {
        // One with no place is about the whole book, and stands at the top of each open file.
        let tops = workspace.documents.values().map(|it| it.source.span(0..0));
        let places = diagnostic
            .place
            .clone()
            .map_or_else(|| tops.collect(), |it| vec![it]);
        for place in places {
            let related = diagnostic.trace.iter();
            let related = related.map(
                |(remark, it)| json!({ "location": workspace.location(it), "message": remark }),
            );
            let hints = diagnostic.hints.iter().map(|hint| format!("\n{hint}"));
            files
                .entry(workspace.uri(&place.source.path))
                .or_default()
                .push(json!({
                    "range": range_of(&place),
                    "severity": match diagnostic.severity {
                        Severity::Error => 1,
                        Severity::Warning => 2,
                        Severity::Note => 3,
                    },
                    "source": "mexbook",
                    "message": diagnostic.message.clone() + &String::from_iter(hints),
                    "relatedInformation": Vec::from_iter(related),
                }));
        }
    }
    files
}

/// Reads a block again and again, each time with a stand-in for the statement that failed.
fn syntax_errors(cell: &Cell) -> Vec<Diagnostic> {
    let (mut cell, mut errors) = (cell.clone(), Vec::new());
    while let Err(error) = cell.parse_unplaced()
        && let Some(range) = error.place.clone()
        && cell.kind == CellKind::Block
        && range.start >= cell.body_start()
        && errors.len() < MOST_SYNTAX_ERRORS
    {
        let (code, statement) = (&cell.code, stand_in(cell.code.text(), range.start));
        let Some((statement, replacement)) =
            statement.filter(|(it, new)| code.text()[it.clone()] != **new)
        else {
            break;
        };
        errors.push(error.relocate(|range| Some(code.span(range.clone()))));
        let mut mended = code.slice(0..statement.start);
        mended.push(replacement, code.span(statement.clone()));
        mended.append(code, statement.end..code.text().len());
        cell.code = mended;
    }
    errors
}

fn unknown_names<'a>(cell: &'a Cell, task: &'a Task) -> impl Iterator<Item = Diagnostic> {
    let supplied = || task.suppliers.iter().flat_map(|it| &it.names);
    let known = move || {
        supplied()
            .chain(task.given.iter().map(|(name, _)| name))
            .chain(&task.exports)
    };
    let unknown = (task.program.free_names())
        .filter(move |(name, _)| library().find(name).is_none() && known().all(|it| it != *name));
    unknown.map(|(name, range)| {
        Diagnostic::error(format!("unknown name `{name}`")).at(cell.code.span(range.clone()))
    })
}
