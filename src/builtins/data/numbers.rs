//! Reads cells as numbers, each column by its own decimal mark. Start at [`values`].

use super::layout::CsvTable;
use super::{CsvOptions, Remark, Remarks};
use crate::budget::Budget;
use crate::builtins::text::narrowed;
use crate::calc::{Value, cost, parse_decimal};
use crate::diagnostic::{Fault, Severity, fault};

/// The currencies that are written with a decimal point. Shift_JIS has `\` for the yen sign.
const POINT_CURRENCIES: &str = "$£¥￥円\\₩￦₹元";
const OTHER_CURRENCIES: &str = "€₽₺₴₫₪";

/// A very wide file gets remarks on no more than this many columns.
const MOST_REMARKS: usize = 16;

struct Column {
    index: usize,
    /// Without any, a cell such as `(4)` is a label.
    has_quantities: bool,
}

impl Column {
    fn new(table: &CsvTable, index: usize) -> Self {
        let has_quantities = table.rows.iter().any(|row| is_quantity(&row.cells[index]));
        Self {
            index,
            has_quantities,
        }
    }

    /// The cell as calc spells a number, if it is read as one.
    fn reading(&self, cell: &str, mark: char, options: &CsvOptions) -> Option<String> {
        match options.numbers {
            Some(true) => spelling(&without_unit(&self.signed(cell)), mark),
            _ => spelling(cell, mark),
        }
    }

    /// Makes an accountant's `(4)`, `4-` or `▲4` into `-4`.
    fn signed(&self, cell: &str) -> String {
        let bracketed = cell.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
        let loss = (bracketed.or(cell.strip_suffix('-'))).or(cell.strip_prefix(['▲', '△']));
        match loss.filter(|_| self.has_quantities) {
            Some(amount) => format!("-{}", amount.trim()),
            None => cell.to_owned(),
        }
    }
}

/// The cells of each row, as numbers where they are numbers and otherwise as text.
pub(super) fn values(
    table: &CsvTable,
    options: &CsvOptions,
    remarks: &mut Remarks,
    budget: &mut Budget,
) -> Result<Vec<Vec<Value>>, Remark> {
    let columns = Vec::from_iter((0..table.width()).map(|index| Column::new(table, index)));
    let marks = (columns.iter()).map(|column| decimal_mark(table, column, options, remarks));
    let marks: Vec<_> = marks.collect::<Result<_, _>>()?;
    remarks.truncate(MOST_REMARKS);
    let mut rows = Vec::new();
    for row in &table.rows {
        let cells = columns.iter().zip(&marks).map(|(column, mark)| {
            let cell = &row.cells[column.index];
            match mark.and_then(|mark| column.reading(cell, mark, options)) {
                Some(number) => {
                    parse(&number, budget).map_err(|it| Remark::new(it, row.line, cell))
                }
                None => Ok(cell.into()),
            }
        });
        rows.push(cells.collect::<Result<_, _>>()?);
    }
    Ok(rows)
}

/// A column's decimal mark, or `None` if it stays text.
fn decimal_mark(
    table: &CsvTable,
    column: &Column,
    options: &CsvOptions,
    remarks: &mut Remarks,
) -> Result<Option<char>, Remark> {
    // The first cell of each kind, with its line. The mark in `1,250` could be either.
    let (mut point, mut comma, mut either, mut amount) = (None, None, None, None);
    for row in &table.rows {
        let cell = &row.cells[column.index];
        // A code such as `007` would lose its zeros.
        if cell.len() > 1 && cell.starts_with('0') && cell.bytes().all(|it| it.is_ascii_digit()) {
            return Ok(None);
        }
        let kind = match ['.', ',']
            .map(|mark| column.reading(cell, mark, options))
            .into()
        {
            (Some(_), None) => &mut point,
            (None, Some(_)) => &mut comma,
            (Some(one), Some(other)) if one != other => &mut either,
            (None, None) if options.numbers.is_none() && is_quantity(&column.signed(cell)) => {
                &mut amount
            }
            _ => continue,
        };
        kind.get_or_insert((row.line, cell));
    }
    if let Some((line, cell)) = amount {
        let fault = fault!("`{cell}` is read as text, not as a number")
            .hint("give `numbers=true` to read percentages and amounts, or `numbers=false` to keep them as text");
        remarks.push((Severity::Warning, Remark::new(fault, line, cell)));
    }
    let mark = match (options.decimal, point, comma, either) {
        (Some(','), Some((line, cell)), ..)
        | (Some('.'), _, Some((line, cell)), _)
        | (None, Some(_), Some((line, cell)), _) => {
            let fault = fault!("`{cell}` does not use the same decimal mark as the rest")
                .hint("write all of a column's numbers one way");
            return Err(Remark::new(fault, line, cell));
        }
        (Some(mark), ..) => mark,
        (_, _, Some(_), _) => ',',
        (_, Some(_), ..) | (.., None) => '.',
        (.., Some((_, cell)))
            if cell.contains(|it| POINT_CURRENCIES.contains(it)) && cell.contains(',') =>
        {
            '.'
        }
        (.., Some((line, cell))) => {
            // Spreadsheets separate cells by semicolons exactly when the decimal mark is a comma.
            let mark = if table.separator == ';' { ',' } else { '.' };
            if !cell.contains(mark) || !matches!(table.separator, ',' | ';') {
                let number = column.reading(cell, mark, options).unwrap_or_default();
                let fault = fault!("`{cell}` is read as {number}, but its mark could be a decimal one or could group thousands")
                    .hint("say which mark is the decimal one, with `decimal=\".\"` or `decimal=\",\"`");
                remarks.push((Severity::Warning, Remark::new(fault, line, cell)));
            }
            mark
        }
    };
    Ok(Some(mark))
}

pub(super) fn is_number(cell: &str) -> bool {
    spelling(cell, '.').is_some() || spelling(cell, ',').is_some()
}

/// Whether a cell is a number, a percentage or an amount.
pub(super) fn is_quantity(cell: &str) -> bool {
    is_number(&without_unit(cell))
}

/// Makes `12.5%` into `12.5e-2`, and `-¥1,200` into `-1,200`.
fn without_unit(cell: &str) -> String {
    let cell = narrowed(cell);
    if let Some(number) = cell.strip_suffix('%') {
        return format!("{}e-2", number.trim_end());
    }
    let unsigned = cell.strip_prefix(['-', '+']).unwrap_or(&cell);
    let sign = &cell[..cell.len() - unsigned.len()];
    let is_currency = |it| POINT_CURRENCIES.contains(it) || OTHER_CURRENCIES.contains(it);
    match unsigned
        .strip_prefix(is_currency)
        .or(unsigned.strip_suffix(is_currency))
    {
        Some(number) => format!("{sign}{}", number.trim()),
        None => cell,
    }
}

fn parse(number: &str, budget: &mut Budget) -> Result<Value, Fault> {
    let words = number.len() as u64 / 19 + if number.contains(['e', 'E']) { 50 } else { 1 };
    let reducing = if number.contains('.') {
        cost::gcd(words, words)
    } else {
        0
    };
    budget.spend(cost::digits(words) + reducing)?;
    parse_decimal(number)
}

/// The cell as calc spells a number, if it is one with this decimal mark.
fn spelling(text: &str, mark: char) -> Option<String> {
    let text = narrowed(text);
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let (mantissa, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    let power = exponent
        .get(1..)
        .map(|power| power.strip_prefix(['-', '+']).unwrap_or(power));
    let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
    let (whole, places) = unsigned
        .split_once(mark)
        .map_or((unsigned, None), |(whole, places)| (whole, Some(places)));
    let groups: Vec<&str> = whole
        .split(['.', ',', ' ', '\u{a0}', '\u{202f}', '\'', '’'])
        .collect();
    let is_grouped_well = match groups.as_slice() {
        [first, rest @ ..] if !rest.is_empty() => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && rest.iter().all(|group| group.len() == 3)
        }
        _ => !whole.is_empty() || places.is_some(),
    };
    let is_number = is_grouped_well
        && groups.iter().all(|group| is_digits(group))
        && places.is_none_or(|places| !places.is_empty() && is_digits(places))
        && power.is_none_or(|power| (1..=3).contains(&power.len()) && is_digits(power));
    let (sign, point) = (
        &mantissa[..mantissa.len() - unsigned.len()],
        if places.is_some() { "." } else { "" },
    );
    is_number.then(|| {
        format!(
            "{sign}{}{point}{}{exponent}",
            groups.concat(),
            places.unwrap_or_default()
        )
    })
}
