//! Rows and columns with headers. Start at [`Table`].

use serde::{Deserialize, Serialize};

use super::Notation;

/// A table whose rows are all equally long.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Table {
    /// One for each column, or empty.
    pub header: Vec<Notation>,
    /// One for each row, or empty.
    pub row_header: Vec<Notation>,
    pub corner: Option<Notation>,
    pub rows: Vec<Vec<TableCell>>,
    /// Makes it an operation table, with square cells, in which pointing at a cell states a fact
    /// such as 6 ⊗ 9 = 1. An operator or relation stands between its operands; anything else is
    /// a function of them.
    pub operation: Option<Notation>,
    /// Rules off the last row, as under a column sum.
    pub has_total: bool,
    /// What the shades and marks mean.
    pub legend: Vec<(Option<u8>, Notation)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TableCell {
    pub content: Notation,
    /// 0 for none. Nested regions, such as subfields, count up towards the innermost.
    pub shade: u8,
    /// Singled out, as by `highlight=`. A legend entry without a shade explains it.
    pub marked: bool,
}

impl From<Notation> for TableCell {
    fn from(content: Notation) -> Self {
        Self {
            content,
            shade: 0,
            marked: false,
        }
    }
}

impl Table {
    /// A table with a header row and plain cells.
    pub fn new(header: Vec<Notation>, rows: impl IntoIterator<Item = Vec<Notation>>) -> Self {
        let cells = |row: Vec<Notation>| row.into_iter().map(TableCell::from).collect();
        Self {
            header,
            rows: rows.into_iter().map(cells).collect(),
            ..Self::default()
        }
    }
}
