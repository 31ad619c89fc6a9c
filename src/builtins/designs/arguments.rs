//! Rows of values that are known to make a rectangle or a square. Start at [`ValueSquare`].

use std::mem::discriminant;

use crate::budget::Budget;
use crate::budget::limits::TABLE_CELLS;
use crate::builtins::pictures::ranks;
use crate::builtins::tables::common_width;
use crate::calc::{FromValue, Machine, Outcome, Value};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Exhibit, Grid, GridCell};
use crate::maths::designs::{CellIndex, Square};

/// At least one row, all of one length, which is not 0.
pub(super) struct ValueRows {
    pub rows: Vec<Vec<Value>>,
    /// The names of the columns, if it was a table that has them.
    pub header: Option<Vec<Value>>,
}

impl FromValue for ValueRows {
    fn kind() -> String {
        Vec::<Vec<Value>>::kind()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        let header = value.header().map(<[Value]>::to_vec);
        let rows = Vec::<Vec<Value>>::from_value(value, machine)?;
        if common_width(&rows)? == 0 {
            return Err(fault!("this is empty: it needs at least one cell").into());
        }
        Ok(Self { rows, header })
    }
}

impl ValueRows {
    pub fn width(&self) -> usize {
        self.rows[0].len()
    }

    /// For each row, the rank of its entry among the different entries of this column.
    pub fn levels(&self, column: usize, budget: &mut Budget) -> Result<Vec<usize>, Fault> {
        let entries = self.rows.iter().map(|row| row[column].clone()).collect();
        filled_ranks(entries, |row| (row, column), budget)
    }
}

/// As many rows as columns, and at least one.
pub(super) struct ValueSquare {
    pub rows: Vec<Vec<Value>>,
}

impl FromValue for ValueSquare {
    fn kind() -> String {
        "a square table, or n rows of n entries".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        let ValueRows { rows, .. } = ValueRows::from_value(value, machine)?;
        let (height, width) = (rows.len(), rows[0].len());
        if height != width {
            let fault =
                fault!("this is not a square: its rows and columns make {height} by {width}");
            return Err(fault.hint("`grid` draws any shape").into());
        }
        Ok(Self { rows })
    }
}

impl ValueSquare {
    pub fn of(square: &Square, budget: &mut Budget) -> Result<Self, Fault> {
        budget.allocate(square.order().pow(2) * Value::BYTES)?;
        let values = |row: &[usize]| row.iter().map(|&entry| entry.into()).collect();
        Ok(Self {
            rows: square.rows().map(values).collect(),
        })
    }

    /// The square again, from the lists that its rows became.
    pub fn of_lists(rows: &[Value]) -> Self {
        let rows = rows.iter().filter_map(Value::as_slice);
        Self {
            rows: rows.map(<[Value]>::to_vec).collect(),
        }
    }

    pub fn order(&self) -> usize {
        self.rows.len()
    }

    pub fn entry(&self, (row, column): CellIndex) -> &Value {
        &self.rows[row][column]
    }

    pub fn check_same_order(&self, other: &Self) -> Result<(), Fault> {
        let (own, other) = (self.order(), other.order());
        if own != other {
            return Err(fault!("the squares have unequal orders, {own} and {other}")
                .hint("only squares of one order can be laid over each other"));
        }
        Ok(())
    }

    /// Fails unless every entry is an exact number. `what` names the square in the message.
    pub fn check_exact(&self, what: &str) -> Result<(), Fault> {
        let mut entries = self.rows.iter().flatten();
        match entries.find(|entry| !entry.is_rational()) {
            None => Ok(()),
            Some(other) => Err(fault!(
                "{what} holds exact numbers, but this holds {}",
                other.described()
            )
            .hint("convert it with `int`, or make numbers of symbols with `magic_from`")),
        }
    }

    /// Each symbol replaced by its rank from 0.
    pub fn symbols(&self, budget: &mut Budget) -> Result<Square, Fault> {
        let (n, entries) = (self.order(), self.rows.concat());
        let ranks = filled_ranks(entries.clone(), |index| (index / n, index % n), budget)?;
        // Ranks would quietly tell 1 from "1", and from the 1 of a field.
        let kind = |entry: &Value| (!entry.is_number()).then(|| discriminant(entry.underlying()));
        if let Some(other) = entries
            .iter()
            .find(|entry| kind(entry) != kind(&entries[0]))
        {
            let (first, other) = (entries[0].described(), other.described());
            return Err(fault!("the symbols of a square are all of one kind")
                .hint(format!("this square holds {first}, and also {other}")));
        }
        Square::from_fn(n, budget, |row, column| ranks[n * row + column])
    }

    /// Its entries, with no colours.
    pub fn grid(&self, budget: &mut Budget) -> Result<Grid, Fault> {
        TABLE_CELLS.check(self.order().pow(2))?;
        let mut cell = |entry: &Value| entry.cell(budget).map(GridCell::from);
        let rows = self
            .rows
            .iter()
            .map(|row| row.iter().map(&mut cell).collect());
        Ok(Grid {
            rows: rows.collect::<Result<_, _>>()?,
            ..Grid::default()
        })
    }

    /// The list of its rows, which `draw` pictures if it is ever shown.
    pub fn shown_by(self, draw: fn(&Self, &mut Budget) -> Result<Grid, Fault>) -> Value {
        let rows = self.rows.into_iter().map(Value::from).collect();
        Value::drawn_list(rows, move |rows, budget| {
            TABLE_CELLS.check(rows.len().pow(2))?;
            draw(&Self::of_lists(rows), budget).map(Exhibit::Grid)
        })
    }
}

/// The rank of each entry. `cell` says where an entry came from, should it be empty.
fn filled_ranks(
    entries: Vec<Value>,
    cell: impl Fn(usize) -> CellIndex,
    budget: &mut Budget,
) -> Result<Vec<usize>, Fault> {
    let filled = |(index, rank): (usize, Option<u32>)| {
        rank.map(|rank| rank as usize).ok_or_else(|| {
            let (row, column) = cell(index);
            fault!("the cell in row {row}, column {column} is empty")
                .hint("fill every cell; rows and columns count from 0")
        })
    };
    ranks(vec![entries], budget)?
        .into_iter()
        .flatten()
        .enumerate()
        .map(filled)
        .collect()
}

/// The numbers from 1, as the names of runs or columns.
pub(super) fn counting(count: usize) -> Vec<Value> {
    (1..=count).map(Value::from).collect()
}
