//! Pictures of square cells as HTML. Start at [`HtmlWriter::grid`].

use std::collections::BTreeSet;

use dashu_base::Gcd;

use super::{HtmlWriter, class_if, classes};
use crate::exhibit::{Grid, GridCell, LineSum, Notation};
use crate::render::exhibits::column::{column_count, is_blank, square_side, widest};
use crate::render::exhibits::sentences::sized;

/// The style sheet lists this many colours, and computes any further ones from their indexes.
const LISTED_COLOURS: u32 = 12;
/// Wider content wraps within its cell.
const WIDEST_ON_ONE_LINE: usize = 12;
/// A grid of more columns than this, in few colours, is shrunk to show its whole pattern.
const MOST_COLUMNS_TO_READ: usize = 24;
const MOST_COLOURS_IN_PATTERN: usize = 7;

impl HtmlWriter<'_> {
    pub(super) fn grid(&mut self, grid: &Grid) {
        let columns = column_count(&grid.header, &grid.rows);
        self.open_scroller("", &sized("grid.label", grid.rows.len(), columns));
        self.open_grid(grid, columns);
        if !grid.header.is_empty() || grid.sums.is_some() {
            self.grid_top_row(grid, columns);
        }
        write!(self, "<tbody>");
        for (index, row) in grid.rows.iter().enumerate() {
            write!(self, "<tr>");
            if !grid.row_header.is_empty() {
                self.grid_header(grid.row_header.get(index), "row");
            }
            for cell in row {
                self.grid_cell(cell, grid);
            }
            if let Some(sum) = grid.sums.as_ref().and_then(|sums| sums.rows.get(index)) {
                self.line_sum(sum, "", "grid.row-sum");
            }
            write!(self, "</tr>");
        }
        write!(self, "</tbody>");
        if let Some(sums) = &grid.sums {
            write!(self, "<tfoot><tr>");
            self.grid_corner(grid);
            for sum in &sums.columns {
                self.line_sum(sum, "", "grid.column-sum");
            }
            self.line_sum(&sums.diagonal, "falling", "grid.diagonal-sum");
            write!(self, "</tr></tfoot>");
        }
        write!(self, "</table>");
        self.grid_lines(grid, columns);
        write!(self, "</div></div>");
    }

    fn open_grid(&mut self, grid: &Grid, columns: usize) {
        let contents = grid.rows.iter().flatten().map(|cell| &cell.content);
        let digits = widest(contents, self.messages).min(WIDEST_ON_ONE_LINE);
        let is_nested = (grid.rows.iter().flatten()).any(|cell| cell.inner_colour.is_some());
        // An inner square, or the disc on which lines meet, needs room around it.
        let room = match (grid.lines.is_empty(), is_nested) {
            (false, _) => 0.9,
            (true, true) => 0.4,
            (true, false) if grid.is_board => 0.4,
            (true, false) => 0.0,
        };
        let side = square_side(digits) + room;
        let margins = usize::from(!grid.row_header.is_empty()) + usize::from(grid.sums.is_some());
        let class = classes(&[
            "grid",
            class_if(grid.centred, "centred"),
            class_if(!grid.lines.is_empty(), "plane"),
            class_if(grid.sums.is_some(), "summed"),
            class_if(is_pattern(grid, columns), "pattern"),
        ]);
        let across = (columns + margins).max(1);
        write!(
            self,
            r#"<div{class} style="--side:{side:.1};--across:{across}"#
        );
        if grid.centred {
            let digits = widest(&grid.row_header, self.messages);
            write!(self, ";--margin:{digits}ch");
        }
        write!(self, r#""><table>"#);
    }

    /// The column headers, and the sum of the diagonal that rises to the top right.
    fn grid_top_row(&mut self, grid: &Grid, columns: usize) {
        write!(self, "<thead><tr>");
        self.grid_corner(grid);
        for column in 0..columns {
            self.grid_header(grid.header.get(column), "col");
        }
        if let Some(sums) = &grid.sums {
            self.line_sum(&sums.antidiagonal, "rising", "grid.diagonal-sum");
        }
        write!(self, "</tr></thead>");
    }

    fn grid_corner(&mut self, grid: &Grid) {
        if !grid.row_header.is_empty() {
            self.grid_header(None, "row");
        }
    }

    fn grid_header(&mut self, header: Option<&Notation>, scope: &str) {
        match header.filter(|header| !is_blank(header)) {
            Some(header) => write!(self, r#"<th scope="{scope}">{}</th>"#, self.plain(header)),
            None => write!(self, r#"<td class="hole {scope}"></td>"#),
        }
    }

    fn grid_cell(&mut self, cell: &GridCell, grid: &Grid) {
        let has_lines = !grid.lines.is_empty();
        let kind = if cell.marked {
            "marked"
        } else if cell.colour.is_none() && is_blank(&cell.content) && !has_lines && !grid.is_board {
            "hole"
        } else {
            ""
        };
        write!(self, "<td{}>", coloured(kind, cell.colour));
        let content = self.plain(&cell.content);
        if cell.inner_colour.is_some() || has_lines {
            let inner = coloured("inner", cell.inner_colour);
            write!(self, "<span{inner}>{content}</span>");
        } else {
            write!(self, "{content}");
        }
        if cell.marked {
            self.screen_reader_note("grid.marked");
        }
        write!(self, "</td>");
    }

    fn line_sum(&mut self, sum: &LineSum, direction: &str, id: &'static str) {
        let class = classes(&["sum", direction, class_if(sum.is_wrong, "wrong")]);
        let (title, total) = (self.word(id), self.plain(&sum.total));
        write!(self, r#"<td{class} title="{title}"><span>{total}</span>"#);
        if sum.is_wrong {
            self.screen_reader_note("grid.wrong-sum");
        }
        write!(self, "</td>");
    }

    /// Paths that join the cells of each line, in an SVG whose unit is the side of a cell.
    fn grid_lines(&mut self, grid: &Grid, columns: usize) {
        if grid.lines.is_empty() {
            return;
        }
        let rows = grid.rows.len();
        write!(
            self,
            r#"<svg viewBox="-.5 -.5 {columns} {rows}" style="--columns:{columns};--rows:{rows}" aria-hidden="true">"#
        );
        for (colour, line) in (0..).zip(&grid.lines) {
            let colour = coloured("", Some(colour));
            write!(self, r#"<path{colour} d="{}"/>"#, line_path(line));
        }
        write!(self, "</svg>");
    }
}

fn is_pattern(grid: &Grid, columns: usize) -> bool {
    let cells = grid.rows.iter().flatten();
    let colours: BTreeSet<_> = cells.filter_map(|cell| cell.colour).collect();
    columns > MOST_COLUMNS_TO_READ
        && grid.header.is_empty()
        && grid.row_header.is_empty()
        && (1..=MOST_COLOURS_IN_PATTERN).contains(&colours.len())
}

/// The attributes of an element with a class of its own, if any, and a colour of the palette.
fn coloured(class: &str, colour: Option<u32>) -> String {
    match colour {
        None => classes(&[class]),
        Some(index @ ..LISTED_COLOURS) => classes(&[class, &format!("c{index}")]),
        Some(index) => classes(&[class, "cn"]) + &format!(r#" style="--n:{index}""#),
    }
}

/// The path through the `(row, column)` cells of a line. A straight jump over the centre of
/// another cell would seem to join it, so such a jump curves around it.
fn line_path(line: &[(usize, usize)]) -> String {
    let Some((row, column)) = line.first() else {
        return String::new();
    };
    let mut path = format!("M{column} {row}");
    for (from, to) in line.iter().zip(&line[1..]).filter(|(from, to)| from != to) {
        let (x0, y0, x, y) = (from.1 as f64, from.0 as f64, to.1 as f64, to.0 as f64);
        if from.0.abs_diff(to.0).gcd(from.1.abs_diff(to.1)) == 1 {
            path += &format!("L{x} {y}");
        } else {
            let bow = 0.9 / libm::hypot(x - x0, y - y0);
            let control_x = (x + x0) / 2.0 + bow * (y - y0);
            let control_y = (y + y0) / 2.0 - bow * (x - x0);
            path += &format!("Q{control_x:.2} {control_y:.2} {x} {y}");
        }
    }
    path
}
