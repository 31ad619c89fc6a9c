//! A grid that no table can show, as a drawing. Start at [`is_picture`] and [`grid_drawing`].

use crate::exhibit::{
    Colour, Drawing, Grid, GridCell, Label, LabelKind, Notation, Outline, Pen, Stroke,
};
use crate::maths::plane::{Point, Rectangle};
use crate::render::exhibits::column::{column_count, is_blank};
use crate::render::exhibits::label_extent;
use crate::render::exhibits::sentences::sized;

/// The least side of a cell, in pixels, when it has words and when it is only part of a pattern.
const LABELLED_SIDE: f64 = 30.0;
const PATTERN_SIDE: f64 = 4.0;
/// The side of a pattern as a whole, if its cells allow.
const PATTERN_WIDTH: f64 = 480.0;

/// Whether its meaning lies in its colours, lines or shape.
pub(super) fn is_picture(grid: &Grid) -> bool {
    let is_coloured = |cell: &GridCell| cell.colour.or(cell.inner_colour).is_some();
    let is_drawn =
        grid.centred || !grid.lines.is_empty() || grid.rows.iter().flatten().any(is_coloured);
    is_drawn && grid.sums.is_none()
}

pub(super) fn grid_drawing(grid: &Grid) -> Drawing {
    let columns = column_count(&grid.header, &grid.rows);
    let side = cell_side(grid, columns);
    let centre = |row: f64, column: f64| Point::new(column * side, -row * side);
    let (mut marks, mut labels) = (Vec::new(), Vec::new());
    let mut label = |content: &Notation, centre, colour| {
        if !is_blank(content) {
            labels.push(Label {
                content: content.clone(),
                centre,
                colour,
                kind: LabelKind::Inside,
            });
        }
    };
    for (column, header) in grid.header.iter().enumerate() {
        label(header, centre(-1.0, column as f64), Colour::Grey);
    }
    for (row, header) in grid.row_header.iter().enumerate() {
        label(header, centre(row as f64, -1.0), Colour::Grey);
    }
    for (row, cells) in grid.rows.iter().enumerate() {
        let indent = if grid.centred {
            (columns - cells.len()) as f64 / 2.0
        } else {
            0.0
        };
        for (column, cell) in cells.iter().enumerate() {
            let centre = centre(row as f64, column as f64 + indent);
            marks.extend(cell_marks(cell, grid, centre, side));
            label(&cell.content, centre, Colour::Black);
        }
    }
    let lines = grid.lines.iter().enumerate().map(|(index, line)| {
        let points = line
            .iter()
            .map(|&(row, column)| centre(row as f64, column as f64));
        (
            Pen::new(Stroke::Line, Colour::nth(index)),
            Outline::Path(bowed(&Vec::from_iter(points), side)),
        )
    });
    // Lines pass behind the discs that they join.
    marks.splice(..0, lines);
    let first = |headers: &[Notation]| if headers.is_empty() { 0.0 } else { -1.0 };
    let corners = [
        centre(first(&grid.header), first(&grid.row_header)),
        centre(grid.rows.len() as f64 - 1.0, columns as f64 - 1.0),
    ];
    Drawing {
        description: sized("grid.label", grid.rows.len(), columns),
        frame: Rectangle::holding(corners).grown(side / 2.0 + 1.0),
        marks,
        labels,
    }
}

/// A path through the centres of cells. A straight jump over another cell would seem to join it,
/// so each step beyond a neighbour curves.
fn bowed(centres: &[Point], side: f64) -> Vec<Point> {
    let mut path = Vec::from_iter(centres.first().copied());
    for &[from, to] in centres.array_windows() {
        let is_jump = (to - from).length() > 1.5 * side;
        let bulge = (to - from).unit().normal() * if is_jump { 0.45 * side } else { 0.0 };
        let shares = (1..=12).map(|step| f64::from(step) / 12.0);
        path.extend(shares.map(|t| from.towards(to, t) + bulge * (4.0 * t * (1.0 - t))));
    }
    path
}

fn cell_side(grid: &Grid, columns: usize) -> f64 {
    let contents = grid.rows.iter().flatten().map(|cell| &cell.content);
    let words = contents.chain(&grid.header).chain(&grid.row_header);
    let widths = words
        .filter(|it| !is_blank(it))
        .map(|it| label_extent(it).x);
    let room = if grid.lines.is_empty() { 1.0 } else { 1.6 };
    room * match widths.reduce(f64::max) {
        Some(ems) => LABELLED_SIDE.max((ems + 0.8) * LabelKind::Inside.font_size()),
        None => (PATTERN_WIDTH / columns as f64).clamp(PATTERN_SIDE, LABELLED_SIDE),
    }
}

fn cell_marks(cell: &GridCell, grid: &Grid, centre: Point, side: f64) -> Vec<(Pen, Outline)> {
    let square = |side: f64| {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        let corners = corners.map(|(x, y)| centre + Point::new(x * side, y * side));
        Outline::Polygon(corners.into())
    };
    let filled = |colour: Option<u32>| {
        let colour = colour.map_or(Colour::Black, |it| Colour::nth(it as usize));
        Pen::new(Stroke::Vertex, colour)
    };
    let mut marks = Vec::new();
    if !grid.lines.is_empty() {
        marks.push((filled(cell.colour), Outline::Circle(centre, 0.3 * side)));
    } else if cell.colour.is_some() || grid.is_board || !is_blank(&cell.content) {
        marks.push((filled(cell.colour), square(side - 1.0)));
    }
    if cell.inner_colour.is_some() {
        marks.push((filled(cell.inner_colour), square(0.7 * side)));
    }
    if cell.marked {
        marks.push((Pen::new(Stroke::Bold, Colour::Red), square(0.85 * side)));
    }
    marks
}
