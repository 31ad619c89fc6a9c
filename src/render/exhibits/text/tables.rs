//! Tables and grids as plain text. Start at [`Typist::table`].

use super::Typist;
use super::layout::{Entry, LINE_WIDTH, aligned, widths};
use crate::exhibit::{Grid, GridCell, LineSum, Notation, Table, TableCell};
use crate::render::exhibits::column::{Alignment, Column, column_count, is_blank};

const GAP: &str = "  ";

/// Rows of entries, with the rules that part the margins from the body.
#[derive(Default)]
struct Ruled {
    rows: Vec<Vec<Entry>>,
    /// The rows that have a rule above them, and the columns that have one to their left.
    above: Vec<usize>,
    before: Vec<usize>,
}

impl Ruled {
    fn lines(mut self) -> Vec<String> {
        let mut rule: Vec<_> = (widths(&self.rows).iter())
            .map(|&width| "─".repeat(width))
            .collect();
        for &column in self.before.iter().rev() {
            for row in self.rows.iter_mut().filter(|row| row.len() >= column) {
                row.insert(column, Entry::new("│".to_owned(), Alignment::Left));
            }
            rule.insert(column.min(rule.len()), "┼".to_owned());
        }
        let mut lines = aligned(&self.rows, GAP);
        for &row in self.above.iter().rev() {
            lines.insert(row, rule.join(&"─".repeat(GAP.len())));
        }
        lines
    }
}

impl Typist<'_> {
    pub(super) fn table(&self, table: &Table) -> String {
        let mut columns = Column::of_table(table);
        let mut margin = Column::of(table.row_header.iter());
        if table.operation.is_some() {
            for column in columns.iter_mut().chain([&mut margin]) {
                column.alignment = Alignment::Right;
            }
        }
        let has_margin = !table.row_header.is_empty();
        let start =
            |header| Vec::from_iter(has_margin.then(|| self.entry(header, margin.alignment)));
        let mut ruled = Ruled::default();
        ruled.before.extend(has_margin.then_some(1));
        if !table.header.is_empty() {
            let mut row = start(table.corner.as_ref());
            let headers = table.header.iter().zip(&columns);
            row.extend(headers.map(|(header, column)| self.entry(Some(header), column.alignment)));
            ruled.rows.push(row);
            ruled.above.push(1);
        }
        for (index, cells) in table.rows.iter().enumerate() {
            let mut row = start(table.row_header.get(index));
            row.extend((cells.iter().zip(&columns)).map(|(cell, column)| self.cell(cell, column)));
            ruled.rows.push(row);
        }
        if table.has_total && table.rows.len() > 1 {
            ruled.above.push(ruled.rows.len() - 1);
        }
        let mut lines = ruled.lines();
        // Shades do not show in a terminal, so only the meaning of a mark is given.
        let marks = table.legend.iter().filter(|(shade, _)| shade.is_none());
        lines.extend(marks.map(|(_, meaning)| format!("[ ] {}", self.text(meaning))));
        lines.join("\n")
    }

    fn entry(&self, content: Option<&Notation>, alignment: Alignment) -> Entry {
        let text = content.map(|content| self.text(content));
        Entry::new(text.unwrap_or_default(), alignment)
    }

    fn cell(&self, cell: &TableCell, column: &Column) -> Entry {
        let lack = (column.shortfall(&cell.content))
            .map_or(0, |(digits, lacks_point)| digits + usize::from(lacks_point));
        let text = marked(self.text(&cell.content), cell.marked);
        Entry::new(text + &" ".repeat(lack.min(LINE_WIDTH)), column.alignment)
    }

    pub(super) fn grid(&self, grid: &Grid) -> String {
        let columns = column_count(&grid.header, &grid.rows);
        // A far wider triangle would be mostly indentation.
        if grid.centred && grid.header.is_empty() && columns <= 4 * LINE_WIDTH {
            return self.triangle(grid, columns);
        }
        let has_margin = !grid.row_header.is_empty();
        let start =
            |header| Vec::from_iter(has_margin.then(|| self.entry(header, Alignment::Right)));
        let sums = grid.sums.as_ref();
        let mut ruled = Ruled::default();
        ruled.before.extend(has_margin.then_some(1));
        if !grid.header.is_empty() || sums.is_some() {
            let mut row = start(None);
            let headers = (0..columns).map(|column| grid.header.get(column));
            row.extend(headers.map(|header| self.entry(header, Alignment::Right)));
            row.extend(sums.map(|sums| self.sum(&sums.antidiagonal)));
            ruled.rows.push(row);
            ruled.above.push(1);
        }
        for (index, cells) in grid.rows.iter().enumerate() {
            let mut row = start(grid.row_header.get(index));
            row.extend(cells.iter().map(|cell| self.grid_cell(cell)));
            row.extend(sums.and_then(|sums| Some(self.sum(sums.rows.get(index)?))));
            ruled.rows.push(row);
        }
        if let Some(sums) = sums {
            let mut row = start(None);
            row.extend(
                sums.columns
                    .iter()
                    .chain([&sums.diagonal])
                    .map(|sum| self.sum(sum)),
            );
            ruled.before.push(row.len() - 1);
            ruled.above.push(ruled.rows.len());
            ruled.rows.push(row);
        }
        let mut lines = ruled.lines();
        lines.extend(grid.lines.iter().map(|line| self.grid_line(grid, line)));
        lines.join("\n")
    }

    /// Centred rows, whose cells are an even number of columns apart so that each row fits
    /// between those of the next.
    fn triangle(&self, grid: &Grid, columns: usize) -> String {
        let row = |cells: &Vec<GridCell>| cells.iter().map(|cell| self.grid_cell(cell)).collect();
        let rows: Vec<Vec<Entry>> = grid.rows.iter().map(row).collect();
        let pitch = (widths(&rows).into_iter().fold(0, usize::max) + 1).next_multiple_of(2);
        let line = |(index, row): (usize, &Vec<Entry>)| {
            let mut text = " ".repeat((columns - row.len()) * pitch / 2);
            text.extend(row.iter().map(|entry| entry.padded(pitch - 1) + " "));
            let header = grid.row_header.get(index);
            let header = header.map(|header| self.entry(Some(header), Alignment::Right));
            header
                .into_iter()
                .chain([Entry::new(text, Alignment::Left)])
                .collect()
        };
        let lines: Vec<_> = rows.iter().enumerate().map(line).collect();
        aligned(&lines, GAP).join("\n")
    }

    /// The cells that a line joins.
    fn grid_line(&self, grid: &Grid, line: &[(usize, usize)]) -> String {
        let cells = (line.iter()).filter_map(|&(row, column)| grid.rows.get(row)?.get(column));
        let contents: Vec<_> = cells.map(|cell| self.text(&cell.content)).collect();
        contents.join(" – ")
    }

    /// A cell that has only a colour shows a sign for it.
    fn grid_cell(&self, cell: &GridCell) -> Entry {
        const SIGNS: [char; 6] = ['■', '□', '●', '○', '▲', '△'];
        let text = match cell.colour {
            Some(colour) if is_blank(&cell.content) => SIGNS[colour as usize % SIGNS.len()].into(),
            _ => self.text(&cell.content),
        };
        Entry::new(marked(text, cell.marked), Alignment::Right)
    }

    fn sum(&self, sum: &LineSum) -> Entry {
        let sign = if sum.is_wrong { "✗" } else { "" };
        Entry::new(format!("{sign}{}", self.text(&sum.total)), Alignment::Right)
    }
}

fn marked(text: String, is_marked: bool) -> String {
    if is_marked { format!("[{text}]") } else { text }
}
