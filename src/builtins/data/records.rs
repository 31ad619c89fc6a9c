//! Splits a file into rows of trimmed cells, with the `csv` crate. Start at [`split`].

use csv::{ReaderBuilder, StringRecord};

use super::Remark;
use super::numbers::{is_number, is_quantity};
use crate::diagnostic::fault;

/// Stands for a separator outside ASCII, since the crate takes only a byte.
const UNIT_SEPARATOR: char = '\u{1f}';

pub(super) struct CsvRow {
    pub cells: StringRecord,
    /// Counted from 0.
    pub line: usize,
    pub follows_blank: bool,
}

impl CsvRow {
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    pub fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| is_number(cell)).count()
    }

    /// Whether it holds a number, a percentage or an amount.
    pub fn has_quantity(&self) -> bool {
        self.cells.iter().any(is_quantity)
    }
}

/// The rows that have anything in them, of a text that starts on the given line of its file.
pub(super) fn split(text: &str, mut line: usize, separator: char) -> Result<Vec<CsvRow>, Remark> {
    let delimiter = if separator.is_ascii() {
        separator
    } else {
        UNIT_SEPARATOR
    };
    let text = without_space_before_quotes(text, separator)
        .replace(separator, &delimiter.to_string())
        + "\n";
    let mut reader = ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut rows, mut record) = (Vec::new(), StringRecord::new());
    let (mut start, mut is_after_blank) = (0, false);
    // Text in memory, with rows of any length, gives the reader nothing to fail on.
    while reader.read_record(&mut record).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        let written = text[start..end].trim_start_matches('\n');
        let blank_lines = end - start - written.len();
        let tidy = |cell: &str| {
            cell.trim_matches(is_space)
                .replace(delimiter, &separator.to_string())
        };
        let row = CsvRow {
            cells: record.iter().map(tidy).collect(),
            line: line + blank_lines,
            follows_blank: is_after_blank || blank_lines > 0,
        };
        if !has_closed_quotes(&record, written) {
            let fault = fault!("this quote is never closed")
                .hint("close it; a quote inside a quoted cell is doubled");
            return Err(Remark::new(fault, row.line, "\""));
        }
        (start, line) = (end, row.line + written.matches('\n').count());
        is_after_blank = row.filled() == 0;
        rows.extend((!is_after_blank).then_some(row));
    }
    Ok(rows)
}

/// The crate would read the quotes in `a, "b, c"` as text.
fn without_space_before_quotes(text: &str, separator: char) -> String {
    let mut pieces: Vec<_> = text.split('"').collect();
    for outside in pieces.iter_mut().step_by(2) {
        let trimmed = outside.trim_end_matches(|it| is_space(it) && it != separator && it != '\n');
        if trimmed.is_empty() || trimmed.ends_with([separator, '\n']) {
            *outside = trimmed;
        }
    }
    pieces.join("\"")
}

/// The crate lets an open quote swallow the lines below, so a cell of several lines must be found
/// between quotes in the row as it is written.
fn has_closed_quotes(record: &StringRecord, mut written: &str) -> bool {
    let mut long_cells = record.iter().filter(|cell| cell.contains('\n'));
    long_cells.all(|cell| {
        let opened = format!("\"{}", cell.trim_end_matches(' ').replace('"', "\"\""));
        written = written.split_once(&opened).map_or("", |(_, rest)| rest);
        written.trim_start_matches(' ').starts_with('"')
    })
}

/// Besides spaces, what copying from a web page or an old editor leaves behind.
fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}' | '\u{1a}')
}
