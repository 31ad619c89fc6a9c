//! Reads a table from a CSV file, as people and spreadsheets save them. Start at [`csv`].

mod layout;
mod numbers;
mod records;
mod title;

use super::tables::{TableHeadings, TableOptions};
use crate::budget::limits::ITEMS;
use crate::calc::{DataText, Error, FromValue, Machine, Outcome, Place, Topic, Value};
use crate::diagnostic::{Diagnostic, Fault, Severity, fault};
use crate::source::{LegacyEncoding, decode};

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("csv(path, separator=, decimal=, header=, skip=, numbers=, encoding=, footer=)", csv)
        .reading_a_file()
        .about("The table in a file. The path is a string literal, relative to the file that names it. It finds the separator (comma, semicolon or tab) and each column's decimal mark, skips title and blank lines, takes a header row, trims cells, and reads numbers exactly. A column of codes such as `007` stays text, and a row of units is a row like any other. Where a file could be read in two ways, a message names the option that settles it: `separator`, `decimal` (`\".\"` or `\",\"`), `header` (whether there is one), `skip` (the lines before the table), `footer` (the rows to leave out at the end, such as a total), `numbers` (whether `12.5%` is 0.125, `¥1,200` is 1200 and, among other numbers, `(4)`, `4-` or `▲4` is -4, or all are text) or `encoding` (such as `\"Shift_JIS\"`, for a file that is not UTF-8). With `header=true`, only `skip` or a blank line after it makes a title.")
        .picture("csv(\"runs.csv\")");
}

/// The options that the author gave to `csv`.
struct CsvOptions {
    separator: Option<char>,
    decimal: Option<char>,
    header: Option<bool>,
    skip: Option<usize>,
    footer: Option<usize>,
    numbers: Option<bool>,
}

/// Something to say about a file.
struct Remark {
    fault: Fault,
    /// Counted from 0.
    line: usize,
    /// The text on that line to point at. If it is empty, the whole line is meant.
    cell: String,
}

/// The notes and warnings about a file.
type Remarks = Vec<(Severity, Remark)>;

impl Remark {
    fn new(fault: Fault, line: usize, cell: &str) -> Self {
        let cell = cell.to_owned();
        Self { fault, line, cell }
    }

    fn place(&self, file: &DataText) -> Place {
        let mut lines = file.text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(self.line).map(str::len).sum();
        let line = lines.next().unwrap_or_default().trim_end();
        let range = match line.find(&self.cell).filter(|_| !self.cell.is_empty()) {
            Some(offset) => start + offset..start + offset + self.cell.len(),
            None => start..start + line.len(),
        };
        Place {
            text: file.id,
            range,
        }
    }

    fn into_error(self, file: &DataText) -> Error {
        Error::in_file(self.place(file), self.fault)
    }
}

/// The first argument of `csv`, which the parser has recognised.
struct PathLiteral(Value);

impl FromValue for PathLiteral {
    fn kind() -> String {
        "a string literal".to_owned()
    }

    fn from_value(value: Value, _: &mut Machine) -> Outcome<Self> {
        Ok(Self(value))
    }
}

/// A separator or a decimal mark.
struct Punctuation(char);

impl FromValue for Punctuation {
    fn kind() -> String {
        "a string of one character".to_owned()
    }

    fn from_value(value: Value, _: &mut Machine) -> Outcome<Self> {
        let mark = value
            .as_str()
            .and_then(|text| text.parse().ok())
            .filter(|mark| !matches!(mark, '"' | '\n'));
        mark.map(Self).ok_or_else(|| Self::mismatch(&value))
    }
}

impl FromValue for LegacyEncoding {
    fn kind() -> String {
        "the name of an encoding, such as \"Shift_JIS\" or \"windows-1252\"".to_owned()
    }

    fn from_value(value: Value, _: &mut Machine) -> Outcome<Self> {
        let named = value.as_str().and_then(Self::named);
        named.ok_or_else(|| Self::mismatch(&value))
    }
}

#[expect(clippy::too_many_arguments, reason = "the builtin takes these")]
fn csv(
    machine: &mut Machine,
    PathLiteral(path): PathLiteral,
    separator: Option<Punctuation>,
    decimal: Option<Punctuation>,
    header: Option<bool>,
    skip: Option<usize>,
    numbers: Option<bool>,
    encoding: Option<LegacyEncoding>,
    footer: Option<usize>,
) -> Outcome {
    let Value::File(file) = &path else {
        let fault = fault!("the path must be written out, as in `csv(\"runs.csv\")`")
            .hint("a build has to know its files before it runs anything");
        return Err(Error::in_argument("path", fault));
    };
    let (separator, decimal) = (separator.map(|mark| mark.0), decimal.map(|mark| mark.0));
    if decimal.is_some_and(|mark| !matches!(mark, '.' | ',')) {
        let fault = fault!("a decimal mark is \".\" or \",\"");
        return Err(Error::in_argument("decimal", fault));
    }
    let file = file.read()?;
    machine.budget.spend_each(file.text.len() + 100, 12)?;
    let text = text_of(machine, file, encoding)?;
    let cell_ends = [',', ';', '\t', '\n', separator.unwrap_or(',')];
    ITEMS.check(text.matches(cell_ends).count())?;

    let options = CsvOptions {
        separator,
        decimal,
        header,
        skip,
        footer,
        numbers,
    };
    let mut remarks = Remarks::new();
    let located = |remark: Remark| remark.into_error(file);
    let table = layout::find_table(&text, &options, &mut remarks).map_err(located)?;
    let rows = numbers::values(&table, &options, &mut remarks, &mut machine.budget);
    for (severity, remark) in remarks {
        let place = Some(remark.place(file));
        machine.warn(Diagnostic {
            severity,
            place,
            ..remark.fault.into()
        });
    }
    let header = table.header.iter().flat_map(|row| &row.cells);
    let headings = TableHeadings {
        header: header.map(Value::from).collect(),
        ..TableHeadings::default()
    };
    headings.table(machine, rows.map_err(located)?, TableOptions::default())
}

/// The file in the encoding that the call names, or else as the book reads it.
fn text_of(
    machine: &mut Machine,
    file: &DataText,
    encoding: Option<LegacyEncoding>,
) -> Outcome<String> {
    let Some(encoding) = encoding else {
        let hint = "for this file alone, give `csv` an `encoding=`";
        match file.remark.clone().map(|remark| remark.hint(hint)) {
            Some(error) if error.severity == Severity::Error => return Err(Error::from(&error)),
            Some(remark) => machine.warn(remark),
            None => {}
        }
        return Ok(file.text.clone());
    };
    let decoded = decode(&file.bytes, encoding);
    if decoded.is_damaged {
        let fault = fault!(
            "this line holds bytes that are not {} text",
            decoded.encoding
        )
        .hint("give the `encoding=` that the file was saved in, or save it as UTF-8");
        let line = decoded
            .text
            .lines()
            .position(|line| line.contains('\u{fffd}'));
        return Err(Remark::new(fault, line.unwrap_or(0), "").into_error(file));
    }
    Ok(decoded.text)
}
