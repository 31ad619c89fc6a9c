//! Finds the table in a file: its separator, its title lines and its header. Start at [`find_table`].

use super::records::{CsvRow, split};
use super::title::TitleLines;
use super::{CsvOptions, Remark, Remarks};
use crate::diagnostic::{Severity, fault};

/// What spreadsheets call a row of totals, in lower case.
const TOTALS: [&str; 7] = [
    "total",
    "totals",
    "grand total",
    "sum",
    "合計",
    "総計",
    "計",
];

/// A file as one separator splits it. Once it is found, all its rows are equally long.
pub(super) struct CsvTable {
    pub separator: char,
    title: Vec<CsvRow>,
    /// Whether the title could as well be rows.
    is_title_ambiguous: bool,
    pub header: Option<CsvRow>,
    pub rows: Vec<CsvRow>,
}

pub(super) fn find_table(
    text: &str,
    options: &CsvOptions,
    remarks: &mut Remarks,
) -> Result<CsvTable, Remark> {
    let line = options.skip.unwrap_or(0);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let (mut text, mut separator) = (&text[start..], options.separator);
    // Excel's own way to name the separator.
    let first_line = text.lines().next().unwrap_or_default();
    let named = first_line.trim_matches('"').strip_prefix("sep=");
    if let Some(Ok(named)) = named.map(str::parse) {
        text = &text[first_line.len()..];
        separator.get_or_insert(named);
    }
    let mut table = match separator {
        Some(separator) => CsvTable::new(text, line, separator, options)?,
        None => best_split(text, line, options)?,
    };
    table.drop_empty_columns();
    table.check_title(remarks)?;
    table.check_widths()?;
    table.take_header(options.header, remarks)?;
    if options.footer.is_none() {
        table.note_total(remarks);
    }
    Ok(table)
}

/// Of the separators that split most rows, the one that leaves the fewest lines unexplained.
fn best_split(text: &str, line: usize, options: &CsvOptions) -> Result<CsvTable, Remark> {
    let (mut tables, mut failure) = (Vec::new(), None);
    for separator in ['\t', ';', ','].into_iter().filter(|it| text.contains(*it)) {
        // The wrong separator can make a closing quote look like an opening one.
        let table = match CsvTable::new(text, line, separator, options) {
            Ok(table) => table,
            Err(remark) => {
                failure = Some(remark);
                continue;
            }
        };
        let split_rows = || table.rows.iter().filter(|row| row.cells.len() > 1);
        let may_be_decimal_mark = options.decimal == Some(',') || table.width() == 1;
        let is_decimal_mark = separator == ','
            && may_be_decimal_mark
            && split_rows().all(|row| row.numbers() == row.cells.len());
        if 2 * split_rows().count() > table.rows.len() && !is_decimal_mark {
            tables.push(table);
        }
    }
    let unexplained = |table: &CsvTable| {
        let is_cut = |cell: &str| cell.matches('"').count() % 2 == 1;
        let cut_in_quotes = table.rows.iter().filter(|row| row.cells.iter().any(is_cut));
        table.title.len() + table.odd_rows().count() + cut_in_quotes.count()
    };
    let numbers = |table: &CsvTable| table.rows.iter().map(CsvRow::numbers).sum::<usize>();
    // The sort is stable, so in a tie `a;7,5` is split at the semicolon.
    tables.sort_by_cached_key(unexplained);
    if let [best, next, ..] = &tables[..]
        && unexplained(best) == unexplained(next)
        && numbers(best) == 0
    {
        let (one, other) = (best.separator, next.separator);
        let fault = fault!("this file could be split at {one:?} or at {other:?}")
            .hint(format!("say which, as in `separator=\"{other}\"`"));
        return Err(Remark::new(fault, best.rows[0].line, ""));
    }
    let best = tables.into_iter().next().map(Ok).or(failure.map(Err));
    best.unwrap_or_else(|| CsvTable::new(text, line, '\t', options))
}

impl CsvTable {
    fn new(text: &str, line: usize, separator: char, options: &CsvOptions) -> Result<Self, Remark> {
        let mut rows = split(text, line, separator)?;
        rows.truncate(rows.len().saturating_sub(options.footer.unwrap_or(0)));
        let title = match options.skip {
            Some(_) => TitleLines::default(),
            None => TitleLines::of(&rows, options.header),
        };
        Ok(Self {
            separator,
            title: rows.drain(..title.lines).collect(),
            is_title_ambiguous: title.is_ambiguous,
            header: None,
            rows,
        })
    }

    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, |first| first.cells.len())
    }

    fn odd_rows(&self) -> impl Iterator<Item = &CsvRow> {
        self.rows
            .iter()
            .filter(|row| row.cells.len() != self.width())
    }

    /// Spreadsheets save the empty columns on either side of a table.
    fn drop_empty_columns(&mut self) {
        let cells = self
            .rows
            .iter()
            .flat_map(|row| row.cells.iter().enumerate());
        let filled = cells.filter(|(_, cell)| !cell.is_empty());
        let columns = filled.map(|(column, _)| column);
        let (first, last) = columns.fold((usize::MAX, 0), |(a, b), it| (a.min(it), b.max(it)));
        for row in &mut self.rows {
            row.cells = row.cells.iter().take(last + 1).skip(first).collect();
        }
    }

    fn check_title(&self, remarks: &mut Remarks) -> Result<(), Remark> {
        let (Some(title), Some(first)) = (self.title.first(), self.rows.first()) else {
            return Ok(());
        };
        let skip = first.line;
        if self.is_title_ambiguous {
            let fault = fault!("the lines above this row could be a title, or part of the table")
                .hint("give `skip=0` if they are part of it")
                .hint(format!("give `skip={skip}` if it starts here"));
            return Err(Remark::new(fault, first.line, ""));
        }
        let fault = fault!(
            "this is skipped as a title, and the table starts on line {}",
            skip + 1
        )
        .hint(format!(
            "give `skip={skip}` if that is right, or `skip=0` if it starts here"
        ));
        remarks.push((Severity::Note, Remark::new(fault, title.line, "")));
        Ok(())
    }

    fn check_widths(&self) -> Result<(), Remark> {
        let Some(odd) = self.odd_rows().next() else {
            return Ok(());
        };
        let (count, width, separator) = (odd.cells.len(), self.width(), self.separator);
        let cells = if count == 1 { "cell" } else { "cells" };
        let fault = fault!("this row has {count} {cells}, but the table's first row has {width}")
            .hint(format!("put quotes round a cell that holds {separator:?}"))
            .hint("give any lines above the table as `skip=`, and any rows below it as `footer=`");
        Err(Remark::new(fault, odd.line, ""))
    }

    fn note_total(&self, remarks: &mut Remarks) {
        let is_total = |cell: &&str| TOTALS.contains(&cell.to_lowercase().trim_end_matches(':'));
        if let [_, .., last] = &self.rows[..]
            && let Some(label) = last.cells.iter().find(|cell| !cell.is_empty())
            && is_total(&label)
            && last.has_quantity()
        {
            let fault = fault!("this row looks like a total, but is read as any other")
                .hint("give `footer=1` to leave it out, or `footer=0` to keep it");
            remarks.push((Severity::Note, Remark::new(fault, last.line, label)));
        }
    }

    fn take_header(&mut self, header: Option<bool>, remarks: &mut Remarks) -> Result<(), Remark> {
        let Some(first) = self.rows.first() else {
            let fault =
                fault!("this file holds no table").hint("write a header row, and a row under it");
            return Err(Remark::new(fault, 0, ""));
        };
        let settle = "say whether it is one, with `header=false` or `header=true`";
        if header.is_none() && first.numbers() == self.width() {
            let mut fault =
                fault!("the first row holds only numbers, so it may not be a header").hint(settle);
            if self.separator == ',' && self.width() == 2 {
                fault =
                    fault.hint("if this is one column with decimal commas, give `decimal=\",\"`");
            }
            return Err(Remark::new(fault, first.line, ""));
        }
        if header.is_none() && first.has_quantity() {
            let fault = fault!("this row holds a number, but is taken as the header").hint(settle);
            remarks.push((Severity::Note, Remark::new(fault, first.line, "")));
        }
        self.header = header.unwrap_or(true).then(|| self.rows.remove(0));
        Ok(())
    }
}
