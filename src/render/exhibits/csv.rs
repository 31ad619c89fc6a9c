//! A table as CSV for a spreadsheet. Start at [`last_table_as_csv`].
//!
//! The theme's `exhibit-download.js` does the same with a table on a page.

use crate::exhibit::{Exhibit, Notation, Shown};
use crate::render::messages::Messages;
use crate::render::notation;

/// What a spreadsheet takes for the start of a formula, in both widths.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

type Record<'a> = Vec<Option<&'a Notation>>;

/// The last table or square that a block shows, with its headers.
pub(crate) fn last_table_as_csv(shown: &Shown, messages: &Messages) -> Option<String> {
    let exhibits = match shown {
        Shown::Block(exhibits) => exhibits,
        Shown::Cases { cases, .. } => &cases.last()?.1,
        Shown::Inline { .. } => return None,
    };
    let records = exhibits.iter().rev().find_map(records)?;
    let width = records.iter().map(Vec::len).max().unwrap_or_default();
    let mut writer = csv::Writer::from_writer(Vec::new());
    for mut record in records {
        record.resize(width, None);
        let text =
            |entry: Option<_>| entry.map_or_else(String::new, |it| notation::text(it, messages));
        writer
            .write_record(record.into_iter().map(text).map(inert))
            .ok()?;
    }
    String::from_utf8(writer.into_inner().ok()?).ok()
}

fn records(exhibit: &Exhibit) -> Option<Vec<Record<'_>>> {
    match exhibit {
        Exhibit::Table(table) => {
            let rows = (table.rows.iter()).map(|row| row.iter().map(|cell| &cell.content));
            let corner = table.corner.as_ref();
            Some(headed(corner, &table.header, &table.row_header, rows))
        }
        Exhibit::Grid(grid) => {
            let rows = (grid.rows.iter()).map(|row| row.iter().map(|cell| &cell.content));
            Some(headed(None, &grid.header, &grid.row_header, rows))
        }
        Exhibit::Stack(exhibits) => exhibits.iter().rev().find_map(records),
        Exhibit::Panels(row) => row.panels.iter().rev().find_map(|it| records(&it.content)),
        Exhibit::Working(working) => {
            let mut steps = working.steps.iter().rev();
            steps.find_map(|step| records(step.shows.as_ref()?))
        }
        _ => None,
    }
}

fn headed<'a>(
    corner: Option<&'a Notation>,
    header: &'a [Notation],
    row_header: &'a [Notation],
    rows: impl Iterator<Item = impl Iterator<Item = &'a Notation>>,
) -> Vec<Record<'a>> {
    let start = |first| (!row_header.is_empty()).then_some(first).into_iter();
    let head = (!header.is_empty()).then(|| start(corner).chain(header.iter().map(Some)).collect());
    let body = (rows.enumerate())
        .map(|(index, row)| start(row_header.get(index)).chain(row.map(Some)).collect());
    head.into_iter().chain(body).collect()
}

/// An apostrophe keeps a spreadsheet from running an entry. A negative number needs none.
fn inert(entry: String) -> String {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    let size = entry.strip_prefix('-');
    let is_negative = size.is_some_and(|size| size.splitn(2, ['.', '/']).all(is_digits));
    match entry.trim_start().starts_with(FORMULA_SIGNS) && !is_negative {
        true => format!("'{entry}"),
        false => entry,
    }
}
