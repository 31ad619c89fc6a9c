//! What may be typed next. Start at [`complete`]. The editor narrows the list.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::cursor::{Cursor, is_in_name};
use super::lookup::label_description;
use super::places::range_of;
use crate::builtins::library;
use crate::calc::KEYWORDS;
use crate::document::{Naming, OPTION_NAMES, Title};
use crate::render::tex::command_names;

/// The protocol's numbers for the kinds of item, which choose their icons.
#[derive(Clone, Copy)]
enum ItemKind {
    Function = 3,
    Variable = 6,
    Property = 10,
    Keyword = 14,
    Reference = 18,
}

/// By the text to insert, each with a few words about it.
type Items = BTreeMap<String, (ItemKind, String)>;

const STATEMENTS: [&str; 7] = [
    "check", "derive", "explain", "notation", "refute", "show", "use",
];

pub(super) fn complete(cursor: &Cursor) -> Value {
    let before = cursor.before();
    let is_in_key = |it: char| it.is_alphanumeric() || "-_:./+".contains(it);
    let before_key = before.trim_end_matches(is_in_key);
    let before_name = before.trim_end_matches(is_in_name);
    let before_command = before.trim_end_matches(|it: char| it.is_ascii_alphabetic());
    // The command whose braces are open, as in `\cite{a, `.
    let open = before_key
        .rsplit_once('\\')
        .and_then(|(_, it)| it.split_once('{'));
    let command = open
        .filter(|(_, inside)| !inside.contains('}'))
        .map_or("", |it| it.0);

    let (kept, items) = if before_name.trim_end().ends_with("#|") {
        (before_name, plain(OPTION_NAMES, ItemKind::Property))
    } else if cursor.cells_so_far().is_some() || command == "calc" {
        (before_name, names(cursor))
    } else if before_key.ends_with('@') {
        (
            before_key,
            works(cursor).into_iter().chain(labels(cursor)).collect(),
        )
    } else if command.contains("cite") {
        (before_key, works(cursor))
    } else if command.ends_with("ref") && command != "href" {
        (before_key, labels(cursor))
    } else if let Some(kept) = before_command.strip_suffix('\\') {
        let macros = &cursor.workspace.snapshot.plan.macros;
        (kept, plain(command_names(macros), ItemKind::Function))
    } else {
        (before, Items::new())
    };
    let typed = cursor.offset - (before.len() - kept.len())..cursor.offset;
    let range = range_of(&cursor.source.span(typed));
    let item = |(text, (kind, detail)): (String, (ItemKind, String))| {
        let edit = json!({ "range": range, "newText": text });
        json!({ "label": text, "kind": kind as u8, "detail": detail, "textEdit": edit })
    };
    items.into_iter().map(item).collect()
}

fn plain<'a>(words: impl IntoIterator<Item = &'a str>, kind: ItemKind) -> Items {
    let items = words
        .into_iter()
        .map(|it| (it.to_owned(), (kind, String::new())));
    items.collect()
}

fn names(cursor: &Cursor) -> Items {
    let mut items = plain(KEYWORDS.into_iter().chain(STATEMENTS), ItemKind::Keyword);
    items.extend(library().names().filter_map(|name: &str| {
        let signature = library().find(name)?.signature.to_owned();
        Some((name.to_owned(), (ItemKind::Function, signature)))
    }));
    let whole_chapter = cursor.page.map(|it| &it.plan.cells[..]);
    let cells = cursor.cells_so_far().or(whole_chapter).unwrap_or_default();
    let bound = cells.iter().flat_map(|it| &it.binds).map(|name| &**name);
    items.extend(plain(bound, ItemKind::Variable));
    // A block that is half typed does not parse, so its own names are read off its lines.
    let lines = cells
        .last()
        .into_iter()
        .flat_map(|it| it.cell.code.text().lines());
    let assigned = lines.filter_map(|line| {
        let line = line.trim_start().trim_start_matches("def ");
        let (name, rest) = line.split_at(line.find(|it| !is_in_name(it))?);
        (!name.is_empty() && rest.trim_start().starts_with(['=', '('])).then_some(name)
    });
    for name in assigned {
        items
            .entry(name.to_owned())
            .or_insert((ItemKind::Variable, String::new()));
    }
    items
}

/// Those of the cursor's own edition come last, and so win.
fn labels(cursor: &Cursor) -> Items {
    let editions = &cursor.workspace.snapshot.plan.book().editions;
    let own = editions.iter().find(|it| {
        it.pages
            .iter()
            .any(|it| it.chapter.file == cursor.source.path)
    });
    let mut items = Items::new();
    for page in editions.iter().take(1).chain(own).flat_map(|it| &it.pages) {
        for (index, label) in page.chapter.labels.iter().enumerate() {
            if label.naming == Naming::Written {
                let detail = label_description(page, index);
                items.insert(label.id.clone(), (ItemKind::Reference, detail));
            }
        }
    }
    items
}

fn works(cursor: &Cursor) -> Items {
    let book = cursor.workspace.snapshot.plan.book();
    let items = book.bibliography.works.iter().map(|(key, work)| {
        let title = work.field("title").map(Title::source).unwrap_or_default();
        (key.clone(), (ItemKind::Reference, title))
    });
    items.collect()
}
