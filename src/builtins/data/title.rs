//! Tells the lines above a table from the table itself. Start at [`TitleLines::of`].

use super::numbers::is_quantity;
use super::records::CsvRow;

/// A title is no longer than this many lines.
const MOST_LINES: usize = 10;

/// What people write for a missing number, in lower case.
const MISSING: [&str; 10] = ["", "-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null"];

#[derive(Default)]
pub(super) struct TitleLines {
    pub lines: usize,
    /// Whether those lines could as well be rows.
    pub is_ambiguous: bool,
}

impl TitleLines {
    /// Counts three kinds of title line, in this order: those above a blank line and a header,
    /// those with one cell above a wider table, and rows of words above a header. With
    /// `header=true` only the first kind counts.
    pub fn of(rows: &[CsvRow], header: Option<bool>) -> Self {
        let top = &rows[..rows.len().min(MOST_LINES + 1)];
        let starts_table = |index: &usize| {
            let row = &top[*index];
            let widest = top[..*index].iter().map(CsvRow::filled).max().unwrap_or(0);
            let is_wider = row.filled() > widest && (widest == 1 || !row.has_quantity());
            row.follows_blank && (is_wider || header != Some(false) && has_header(&rows[*index..]))
        };
        let mut lines = (1..top.len()).find(starts_table).unwrap_or(0);
        let mut is_ambiguous = lines > 0 && is_table(&top[..lines], &top[lines]);
        if header != Some(true) {
            let rest = &top[lines..];
            let single = rest.iter().position(|row| row.filled() > 1).unwrap_or(0);
            // A header such as `,score` has one name too, but not in its first cell.
            let is_title = |row: &&CsvRow| !row.cells[0].is_empty() || row.cells.len() > 2;
            let touching = rest[..single].iter().take_while(is_title).count();
            // `name,` may be a header that leaves a column unnamed.
            is_ambiguous |= matches!(rest.get(..=touching), Some([.., above, row])
                if above.cells.len() == row.cells.len() && row.numbers() > 0 && !row.follows_blank);
            lines += touching;
        }
        if let Some(words) = later_header(&rows[lines..]).filter(|_| header.is_none()) {
            let width = rows[lines + words].cells.len();
            is_ambiguous |= rows[lines..][..words]
                .iter()
                .any(|row| row.cells.len() == width);
            lines += words;
        }
        Self {
            lines,
            is_ambiguous,
        }
    }
}

/// The last of the opening rows that have no number, if it names columns that hold only numbers.
fn later_header(rows: &[CsvRow]) -> Option<usize> {
    let first = rows
        .iter()
        .take(MOST_LINES + 2)
        .position(|row| row.numbers() > 0)?;
    let index = first.checked_sub(1)?;
    let is_regular = |row: &CsvRow| {
        let mut columns = rows[first].cells.iter().zip(&row.cells);
        columns.all(|(top, cell)| !is_quantity(top) || is_quantity(cell) || is_missing(cell))
    };
    let is_full = index > 0 && rows[index].filled() == rows[first].cells.len();
    (is_full && has_header(&rows[index..]) && rows[first..].iter().all(is_regular)).then_some(index)
}

/// Whether the first row has a name above each number of the second.
fn has_header(rows: &[CsvRow]) -> bool {
    let [row, below, ..] = rows else {
        return false;
    };
    let mut columns = row.cells.iter().zip(&below.cells).enumerate();
    let are_named = columns.all(|(column, (name, cell))| {
        let is_corner = column == 0 && name.is_empty();
        is_corner || !is_quantity(cell) || !is_missing(name)
    });
    are_named && below.has_quantity() && !row.has_quantity()
}

fn is_missing(cell: &str) -> bool {
    MISSING.contains(&&*cell.to_lowercase())
}

/// Whether the lines above a supposed header look like a table of their own.
fn is_table(lines: &[CsvRow], header: &CsvRow) -> bool {
    lines.windows(2).any(|pair| {
        let filled = pair[0].filled().min(pair[1].filled());
        let is_as_wide = filled >= header.filled() && pair[1].numbers() > 0;
        is_as_wide || filled > 1 && pair[0].numbers() == 0
    })
}
