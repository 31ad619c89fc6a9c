//! Tables of values. Other topics make theirs through [`TableHeadings`].

mod value;

use std::collections::BTreeSet;

use crate::budget::Budget;
use crate::budget::limits::{ITEMS, TABLE_CELLS};
use crate::calc::{
    Arguments, Callable, Error, FromValue, Machine, Outcome, Parameter, Topic, Value,
};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Exhibit, Notation, Table, TableCell};

const LONGEST_COPIED_HEADER: usize = 100;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("table(rows, header=, row_header=, corner=, highlight=)", table)
        .about("A table, which is also the list of its rows. `highlight` marks cells: give a list of `(row, column)`, counted from 0, or `lambda row, column, value`.")
        .example("table([[1, 2], [3, 4]], header=[\"a\", \"b\"])[1]", "[3, 4]")
        .picture("table([[n, n^2] for n in 1..5], header=[\"n\", \"square\"], highlight=[(2, 1)])");
    topic
        .function(
            "operation_table(xs, ys, f, corner=, highlight=)",
            operation_table,
        )
        .about("The table of `f(x, y)`, with a row for each `x` and a column for each `y`.")
        .example(
            "rows(operation_table(1..2, 1..3, lambda a, b: a * b))",
            "[[1, 2, 3], [2, 4, 6]]",
        );
    topic
        .function("rows(t)", |_: &mut Machine, rows: Vec<Vec<Value>>| {
            Ok(Value::lists(rows))
        })
        .about("The body of a table or a square, as plain lists.")
        .example("rows(table([[1, 2]], header=[\"a\", \"b\"]))", "[[1, 2]]");
    topic
        .function("header(t)", header)
        .about("The names of a table's columns.")
        .example(
            "header(table([[1, 2]], header=[\"a\", \"b\"]))",
            "[\"a\", \"b\"]",
        );
}

fn table(
    machine: &mut Machine,
    rows: Vec<Vec<Value>>,
    header: Option<Vec<Value>>,
    row_header: Option<Vec<Value>>,
    options: TableOptions,
) -> Outcome {
    let headings = TableHeadings {
        header: header.unwrap_or_default(),
        row_header: row_header.unwrap_or_default(),
        ..TableHeadings::default()
    };
    headings.table(machine, rows, options)
}

fn operation_table(
    machine: &mut Machine,
    xs: Vec<Value>,
    ys: Vec<Value>,
    f: Callable,
    options: TableOptions,
) -> Outcome {
    ITEMS.check(xs.len().saturating_mul(ys.len()))?;
    machine.borrow_memory(xs.len() * ys.len() * Value::BYTES);
    let mut row = |x: &Value| {
        ys.iter()
            .map(|y| machine.call(&f.0, [x.clone(), y.clone()]))
            .collect()
    };
    let rows = xs.iter().map(&mut row).collect::<Outcome<_>>()?;
    let headings = TableHeadings {
        header: ys,
        row_header: xs,
        operation: Some(f.0.as_operation()),
    };
    headings.table(machine, rows, options)
}

fn header(_: &mut Machine, table: Value) -> Outcome {
    let missing =
        || fault!("this table has no header").hint("give it one with `table(rows, header=…)`");
    let header = table.header_list().ok_or_else(missing)?;
    // A copy is free to change, but only a short one is free to make.
    Ok(match header.as_slice() {
        Some(names) if names.len() <= LONGEST_COPIED_HEADER => names.to_vec().into(),
        _ => header.clone(),
    })
}

/// `corner=` and `highlight=`, which every table takes last.
#[derive(Default)]
pub(super) struct TableOptions {
    pub corner: Option<Value>,
    pub highlight: Option<HighlightedCells>,
}

impl Parameter for TableOptions {
    fn kinds(kinds: &mut Vec<String>) {
        kinds.extend([<Value as FromValue>::kind(), HighlightedCells::kind()]);
    }

    fn read(arguments: &mut Arguments<'_>, machine: &mut Machine) -> Outcome<Self> {
        Ok(Self {
            corner: arguments.read(machine)?,
            highlight: arguments.read(machine)?,
        })
    }
}

/// Which cells to single out.
pub(super) enum HighlightedCells {
    Cells(Vec<(usize, usize)>),
    Rule(Value),
}

impl FromValue for HighlightedCells {
    fn kind() -> String {
        "a list of (row, column), or a function of row, column and value".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        match value {
            Value::Function(_) | Value::Builtin(_) => Ok(Self::Rule(value)),
            _ => Vec::from_value(value, machine).map(Self::Cells),
        }
    }
}

impl HighlightedCells {
    /// The `(row, column)` of each marked cell of these rows, which may be ragged.
    pub fn cells(
        self,
        machine: &mut Machine,
        rows: &[Vec<Value>],
    ) -> Outcome<BTreeSet<(usize, usize)>> {
        let blamed = |fault| Error::in_argument("highlight", fault);
        let mut marked = BTreeSet::new();
        match self {
            Self::Cells(cells) => {
                for (row, column) in cells {
                    if rows.get(row).is_none_or(|cells| column >= cells.len()) {
                        let fault = fault!("there is no cell ({row}, {column}) to highlight");
                        return Err(blamed(
                            fault.hint("rows and columns count from 0, without the headers"),
                        ));
                    }
                    marked.insert((row, column));
                }
            }
            Self::Rule(rule) => {
                for (row, cells) in rows.iter().enumerate() {
                    for (column, value) in cells.iter().enumerate() {
                        let answer =
                            machine.call(&rule, [row.into(), column.into(), value.clone()])?;
                        if answer.as_condition().map_err(blamed)? {
                            marked.insert((row, column));
                        }
                    }
                }
            }
        }
        machine.budget.spend_each(marked.len(), 40)?;
        Ok(marked)
    }
}

/// The names of a table's columns and rows.
#[derive(Default)]
pub(super) struct TableHeadings {
    pub header: Vec<Value>,
    pub row_header: Vec<Value>,
    /// As in [`Table::operation`]. It is also the corner, unless the author gives one.
    pub operation: Option<Notation>,
}

impl TableHeadings {
    /// The list of rows, which is shown as a table.
    pub fn table(
        self,
        machine: &mut Machine,
        rows: Vec<Vec<Value>>,
        options: TableOptions,
    ) -> Outcome {
        self.decorated(machine, rows, options, |table, _, _| {
            Ok(Exhibit::Table(table))
        })
    }

    /// Like [`Self::table`], but `finish` gets the plain table and the rows before it is shown, and
    /// may shade cells, respell them, or add a chart.
    pub fn decorated(
        self,
        machine: &mut Machine,
        rows: Vec<Vec<Value>>,
        options: TableOptions,
        finish: impl Fn(Table, &[Value], &mut Budget) -> Result<Exhibit, Fault> + Send + Sync + 'static,
    ) -> Outcome {
        let width = if rows.is_empty() {
            self.header.len()
        } else {
            common_width(&rows)?
        };
        check_headers((&self.header, width), (&self.row_header, rows.len()))?;
        let marked = options
            .highlight
            .map(|highlight| highlight.cells(machine, &rows))
            .transpose()?;
        let (marked, corner) = (marked.unwrap_or_default(), options.corner);
        // As lists, the headers count against the memory limit.
        let header = (!self.header.is_empty()).then(|| Value::from(self.header));
        let (row_header, operation) = (Value::from(self.row_header), self.operation);
        let rows = Value::lists(rows);
        let names = header.clone();
        Ok(Value::drawn_table(rows, names, move |rows, budget| {
            TABLE_CELLS.check(rows.len().max(1) * width.max(1))?;
            let body = body_cells(rows, budget, |place, content| TableCell {
                marked: marked.contains(&place),
                ..TableCell::from(content)
            })?;
            let corner = optional_cell(corner.as_ref(), budget)?;
            let table = Table {
                header: cells(header.as_ref(), budget)?,
                row_header: cells(Some(&row_header), budget)?,
                corner: corner.or_else(|| operation.clone()),
                rows: body,
                operation: operation.clone(),
                ..Table::default()
            };
            finish(table, rows, budget)
        }))
    }
}

/// The entries of some rows as cells, which `cell` makes from each `(row, column)` and its notation.
pub(super) fn body_cells<T>(
    rows: &[Value],
    budget: &mut Budget,
    cell: impl Fn((usize, usize), Notation) -> T,
) -> Result<Vec<Vec<T>>, Fault> {
    let mut body = Vec::new();
    for (row, values) in rows.iter().enumerate() {
        let contents = cells(Some(values), budget)?.into_iter().enumerate();
        let row = contents.map(|(column, content)| cell((row, column), content));
        body.push(row.collect());
    }
    Ok(body)
}

/// A list's items as a table shows them.
pub(super) fn cells(list: Option<&Value>, budget: &mut Budget) -> Result<Vec<Notation>, Fault> {
    let items = list.and_then(Value::as_slice).unwrap_or_default();
    items.iter().map(|item| item.cell(budget)).collect()
}

/// A label, a corner or the like as a table shows it, if one was given.
pub(super) fn optional_cell(
    value: Option<&Value>,
    budget: &mut Budget,
) -> Result<Option<Notation>, Fault> {
    value.map(|value| value.cell(budget)).transpose()
}

/// The number of columns, if the argument `rows` has the same in every row.
pub(super) fn common_width<T>(rows: &[Vec<T>]) -> Outcome<usize> {
    let width = rows.first().map_or(0, Vec::len);
    if let Some(row) = rows.iter().position(|row| row.len() != width) {
        let fault = fault!(
            "the rows are ragged: row {row} has length {}, but row 0 has length {width}",
            rows[row].len()
        )
        .hint("make them equally long; only `grid` takes ragged rows");
        return Err(Error::in_argument("rows", fault));
    }
    Ok(width)
}

/// Each header, if there is one, must have as many names as there are columns or rows.
pub(super) fn check_headers(columns: (&[Value], usize), rows: (&[Value], usize)) -> Outcome<()> {
    for (parameter, lines, (names, count)) in
        [("header", "columns", columns), ("row_header", "rows", rows)]
    {
        if !names.is_empty() && names.len() != count {
            let fault = fault!(
                "`{parameter}` has {} names, but there are {count} {lines}",
                names.len()
            )
            .hint("give one name for each; the cell above the row names is `corner=`");
            return Err(Error::in_argument(parameter, fault));
        }
    }
    Ok(())
}
