//! Grids, figures of several panels, and TeX. Squares are drawn through [`GridOptions`].

mod value;

use std::collections::{BTreeMap, BTreeSet};

use super::arguments::{as_usize, named_items};
use super::tables::{body_cells, cells, check_headers, optional_cell};
use crate::budget::Budget;
use crate::budget::limits::TABLE_CELLS;
use crate::calc::{Arguments, Error, FromValue, Key, Machine, Outcome, Parameter, Topic, Value};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Exhibit, Grid, GridCell, Notation, Panels};

/// Deeper panels would be too small to read.
const DEEPEST_PANELS: usize = 8;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("grid(rows, header=, row_header=, colour=, align=\"left\", board=false)", |_: &mut Machine, rows: Vec<Vec<Value>>, options: GridOptions, is_board: bool| {
            options.picture(rows, move |grid, _, _| Ok(Exhibit::Grid(Grid { is_board, ..grid })))
        })
        .about("Square cells, for heaps, boards and triangles. Rows may be ragged, and `\"\"` leaves a hole, or with `board=true` an empty square. `align=\"centre\"` makes a triangle. `colour` is rows of the same shape, in which equal values share a colour and `\"\"` has none.")
        .picture("t = [[binomial(n, k) % 2 for k in 0..n] for n in 0..7]\ngrid(t, colour=t, align=\"centre\")");
    topic
        .function("beside(panels, between=)", beside)
        .about("One figure of several panels, which wrap on a phone. A dict gives them titles, and `between` stands between each two.")
        .picture("beside({\"before\": grid([[1, 2]]), \"after\": grid([[2, 1]])}, between=\"→\")");
    topic
        .function("tex(source)", |machine: &mut Machine, source: String| {
            Ok(Value::picture(Exhibit::Formula(Notation::Tex(source)), &mut machine.budget)?)
        })
        .about("A formula from TeX, to show, or to use as a header, a cell or a label. Every other string stays plain text.")
        .picture("tex(r\"\\sum_{k=1}^n k\")");
}

fn beside(machine: &mut Machine, panels: Value, between: Option<Value>) -> Outcome {
    let entries = named_items(machine, panels)?;
    if entries.is_empty() {
        return Err(fault!("there are no panels to show")
            .hint("give a dict or a list with at least one")
            .into());
    }
    let budget = &mut machine.budget;
    let parts: Vec<_> = entries
        .iter()
        .map(|(title, part)| (title.as_ref(), part))
        .collect();
    let between = optional_cell(between.as_ref(), budget)?;
    let figure = Exhibit::Panels(Panels {
        panels: Value::panels(&parts, budget)?,
        between,
    });
    if depth(&figure) > DEEPEST_PANELS {
        let fault = fault!("panels are limited to {DEEPEST_PANELS} levels of nesting")
            .hint("make separate figures");
        return Err(fault.into());
    }
    Ok(Value::picture(figure, budget)?)
}

fn depth(exhibit: &Exhibit) -> usize {
    let Exhibit::Panels(figure) = exhibit else {
        return 0;
    };
    let depths = figure.panels.iter().map(|panel| depth(&panel.content));
    1 + depths.max().unwrap_or(0)
}

/// `header=, row_header=, colour=, align="left"`.
pub(super) struct GridOptions {
    header: Vec<Value>,
    row_header: Vec<Value>,
    /// For each cell, an index into the palette.
    pub colours: Option<Vec<Vec<Option<u32>>>>,
    centred: bool,
}

impl Parameter for GridOptions {
    fn kinds(kinds: &mut Vec<String>) {
        let (names, rows) = (Vec::<Value>::kind(), Vec::<Vec<Value>>::kind());
        kinds.extend([
            names.clone(),
            names,
            rows,
            "\"left\" or \"centre\"".to_owned(),
        ]);
    }

    fn read(arguments: &mut Arguments<'_>, machine: &mut Machine) -> Outcome<Self> {
        let header = arguments.read::<Option<_>>(machine)?.unwrap_or_default();
        let row_header = arguments.read::<Option<_>>(machine)?.unwrap_or_default();
        let colour = arguments.read::<Option<Vec<Vec<Value>>>>(machine)?;
        let colours = colour
            .map(|rows| ranks(rows, &mut machine.budget))
            .transpose();
        let colours = colours.map_err(|fault| Error::in_argument("colour", fault))?;
        let centred = match arguments.read::<String>(machine)?.as_str() {
            "left" => false,
            "centre" | "center" => true,
            other => {
                let fault =
                    fault!("rows cannot be aligned {other:?}").hint("use \"left\" or \"centre\"");
                return Err(Error::in_argument("align", fault));
            }
        };
        Ok(Self {
            header,
            row_header,
            colours,
            centred,
        })
    }
}

impl GridOptions {
    /// The list of rows, which is shown as a grid. `finish` gets the grid and the rows, and may add to the picture.
    pub fn picture(
        self,
        rows: Vec<Vec<Value>>,
        finish: impl Fn(Grid, &[Value], &mut Budget) -> Result<Exhibit, Fault> + Send + Sync + 'static,
    ) -> Outcome {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        check_headers((&self.header, width), (&self.row_header, rows.len()))?;
        if let Some(colours) = &self.colours
            && !colours.iter().map(Vec::len).eq(rows.iter().map(Vec::len))
        {
            let fault = fault!("`colour` does not have the same shape as the rows")
                .hint("give one value for each cell; \"\" means no colour");
            return Err(Error::in_argument("colour", fault));
        }
        let size = rows.len() * width.max(1);
        // A grid too large to show keeps no colours. Any other keeps them as lists, with −1 for no
        // colour, so that they count against the memory limit.
        let index = |colour: Option<u32>| colour.map_or(-1, i64::from);
        let listed = |row: Vec<Option<u32>>| Value::list(row.into_iter().map(index));
        let colours = self.colours.filter(|_| size <= TABLE_CELLS.most);
        let colours = colours.map(|rows| Value::list(rows.into_iter().map(listed)));
        let (header, row_header) = (Value::from(self.header), Value::from(self.row_header));
        let centred = self.centred;
        Ok(Value::drawn_list(
            Value::lists(rows),
            move |rows, budget| {
                TABLE_CELLS.check(size)?;
                let colour = |(row, column): (usize, usize)| {
                    let index = &colours.as_ref()?.as_slice()?[row].as_slice()?[column];
                    as_usize(index)?.try_into().ok()
                };
                let body = body_cells(rows, budget, |place, content| GridCell {
                    colour: colour(place),
                    ..GridCell::from(content)
                })?;
                let grid = Grid {
                    header: cells(Some(&header), budget)?,
                    row_header: cells(Some(&row_header), budget)?,
                    rows: body,
                    centred,
                    ..Grid::default()
                };
                finish(grid, rows, budget)
            },
        ))
    }
}

/// Each value's place among the distinct values, in sorted order. `""` has none.
pub(super) fn ranks(
    rows: Vec<Vec<Value>>,
    budget: &mut Budget,
) -> Result<Vec<Vec<Option<u32>>>, Fault> {
    let mut key = |value: Value| {
        (value.as_str() != Some(""))
            .then(|| Key::new(value, 40, budget))
            .transpose()
    };
    let keys: Vec<Vec<Option<Key>>> = rows
        .into_iter()
        .map(|row| row.into_iter().map(&mut key).collect())
        .collect::<Result<_, _>>()?;
    let distinct: BTreeSet<&Key> = keys.iter().flatten().flatten().collect();
    let ranks: BTreeMap<&Key, u32> = distinct.into_iter().zip(0..).collect();
    let rank = |key: &Option<Key>| Some(ranks[key.as_ref()?]);
    let ranked = |row: &Vec<Option<Key>>| row.iter().map(rank).collect();
    Ok(keys.iter().map(ranked).collect())
}
