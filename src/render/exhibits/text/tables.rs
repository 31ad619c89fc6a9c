//! Tables and grids as plain text. Start at [`TextWriter::table`].

use super::TextWriter;
use super::layout::{LINE_WIDTH, TextCell, aligned, widths};
use crate::exhibit::{Grid, GridCell, LineSum, Notation, Table, TableCell};
use crate::render::exhibits::column::{Alignment, ColumnLayout, column_count, is_blank};

const GAP: &str = "  ";

/// Rows of cells, with the rules that separate the headers and sums from the body.
#[derive(Default)]
struct TextTable {
    rows: Vec<Vec<TextCell>>,
    /// The rows that have a rule above them, and the columns that have one to their left.
    rules_above: Vec<usize>,
    rules_before: Vec<usize>,
}

impl TextTable {
    fn lines(mut self) -> Vec<String> {
        let mut rule: Vec<_> = (widths(&self.rows).iter())
            .map(|&width| "─".repeat(width))
            .collect();
        for &column in self.rules_before.iter().rev() {
            for row in self.rows.iter_mut().filter(|row| row.len() >= column) {
                row.insert(column, TextCell::left("│".to_owned()));
            }
            rule.insert(column.min(rule.len()), "┼".to_owned());
        }
        let mut lines = aligned(&self.rows, GAP);
        for &row in self.rules_above.iter().rev() {
            lines.insert(row, rule.join(&"─".repeat(GAP.len())));
        }
        lines
    }
}

impl TextWriter<'_> {
    pub(super) fn table(&self, table: &Table) -> String {
        let mut columns = ColumnLayout::of_table(table);
        let mut header_column = ColumnLayout::of(table.row_header.iter());
        if table.operation.is_some() {
            for column in columns.iter_mut().chain([&mut header_column]) {
                column.alignment = Alignment::Right;
            }
        }
        let has_row_header = !table.row_header.is_empty();
        let start = |header| {
            Vec::from_iter(has_row_header.then(|| self.text_cell(header, header_column.alignment)))
        };
        let mut output = TextTable::default();
        output.rules_before.extend(has_row_header.then_some(1));
        if !table.header.is_empty() {
            let mut row = start(table.corner.as_ref());
            let headers = table.header.iter().zip(&columns);
            row.extend(
                headers.map(|(header, column)| self.text_cell(Some(header), column.alignment)),
            );
            output.rows.push(row);
            output.rules_above.push(1);
        }
        for (index, cells) in table.rows.iter().enumerate() {
            let mut row = start(table.row_header.get(index));
            row.extend((cells.iter().zip(&columns)).map(|(cell, column)| self.cell(cell, column)));
            output.rows.push(row);
        }
        if table.has_total && table.rows.len() > 1 {
            output.rules_above.push(output.rows.len() - 1);
        }
        let mut lines = output.lines();
        // Shades do not show in a terminal, so only the meaning of a mark is given.
        let marks = table.legend.iter().filter(|(shade, _)| shade.is_none());
        lines.extend(marks.map(|(_, meaning)| format!("[ ] {}", self.text(meaning))));
        lines.join("\n")
    }

    fn text_cell(&self, content: Option<&Notation>, alignment: Alignment) -> TextCell {
        let text = content.map(|content| self.text(content));
        TextCell::new(text.unwrap_or_default(), alignment)
    }

    fn cell(&self, cell: &TableCell, column: &ColumnLayout) -> TextCell {
        let padding = (column.missing_decimals(&cell.content))
            .map_or(0, |(digits, lacks_point)| digits + usize::from(lacks_point));
        let text = marked(self.text(&cell.content), cell.marked);
        TextCell::new(
            text + &" ".repeat(padding.min(LINE_WIDTH)),
            column.alignment,
        )
    }

    pub(super) fn grid(&self, grid: &Grid) -> String {
        let columns = column_count(&grid.header, &grid.rows);
        // A very wide triangle would be mostly indentation, so it is set flush left.
        if grid.centred && grid.header.is_empty() && columns <= 4 * LINE_WIDTH {
            return self.triangle(grid, columns);
        }
        let has_row_header = !grid.row_header.is_empty();
        let start = |header| {
            Vec::from_iter(has_row_header.then(|| self.text_cell(header, Alignment::Right)))
        };
        let sums = grid.sums.as_ref();
        let mut output = TextTable::default();
        output.rules_before.extend(has_row_header.then_some(1));
        if !grid.header.is_empty() || sums.is_some() {
            let mut row = start(None);
            let headers = (0..columns).map(|column| grid.header.get(column));
            row.extend(headers.map(|header| self.text_cell(header, Alignment::Right)));
            row.extend(sums.map(|sums| self.sum(&sums.antidiagonal)));
            output.rows.push(row);
            output.rules_above.push(1);
        }
        for (index, cells) in grid.rows.iter().enumerate() {
            let mut row = start(grid.row_header.get(index));
            row.extend(cells.iter().map(|cell| self.grid_cell(cell, grid.is_board)));
            row.extend(sums.and_then(|sums| Some(self.sum(sums.rows.get(index)?))));
            output.rows.push(row);
        }
        if let Some(sums) = sums {
            let mut row = start(None);
            row.extend(sums.columns.iter().map(|sum| self.sum(sum)));
            row.push(self.sum(&sums.diagonal));
            output.rules_before.push(row.len() - 1);
            output.rules_above.push(output.rows.len());
            output.rows.push(row);
        }
        let mut lines = output.lines();
        lines.extend(grid.lines.iter().map(|line| self.grid_line(grid, line)));
        lines.join("\n")
    }

    /// Centred rows, whose cells are an even number of columns apart so that each row fits
    /// between those of the next.
    fn triangle(&self, grid: &Grid, columns: usize) -> String {
        let cell = |cell| self.grid_cell(cell, grid.is_board);
        let rows = grid.rows.iter().map(|row| row.iter().map(cell).collect());
        let rows: Vec<Vec<TextCell>> = rows.collect();
        let pitch = (widths(&rows).into_iter().fold(0, usize::max) + 1).next_multiple_of(2);
        let line = |(index, row): (usize, &Vec<TextCell>)| {
            let mut text = " ".repeat((columns - row.len()) * pitch / 2);
            text.extend(row.iter().map(|entry| entry.padded(pitch - 1) + " "));
            let header = grid.row_header.get(index);
            let header = header.map(|header| self.text_cell(Some(header), Alignment::Right));
            header.into_iter().chain([TextCell::left(text)]).collect()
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
    fn grid_cell(&self, cell: &GridCell, is_board: bool) -> TextCell {
        const SIGNS: [char; 6] = ['■', '□', '●', '○', '▲', '△'];
        let text = match cell.colour {
            Some(colour) if is_blank(&cell.content) => SIGNS[colour as usize % SIGNS.len()].into(),
            None if is_board && is_blank(&cell.content) => "·".into(),
            _ => self.text(&cell.content),
        };
        TextCell::new(marked(text, cell.marked), Alignment::Right)
    }

    fn sum(&self, sum: &LineSum) -> TextCell {
        let sign = if sum.is_wrong { "✗" } else { "" };
        TextCell::new(format!("{sign}{}", self.text(&sum.total)), Alignment::Right)
    }
}

fn marked(text: String, is_marked: bool) -> String {
    if is_marked { format!("[{text}]") } else { text }
}
