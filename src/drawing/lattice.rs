//! The points of a finite plane, with lines threaded through them. Start at [`lattice`].

use dashu_base::Gcd;

use super::labels::UnplacedLabel;
use super::listed;
use super::paths::{bowed, segments};
use super::sheet::Sheet;
use crate::budget::Budget;
use crate::diagnostic::Fault;
use crate::exhibit::{
    Bracket, Colour, Drawing, LabelKind, Message, Notation, Outline, Pen, Stroke,
};
use crate::maths::plane::Point;

/// The width of the lattice, unless that would make its spacing too wide or too narrow.
const WIDTH: f64 = 280.0;

pub(crate) struct LatticeLine {
    pub name: Option<Notation>,
    /// Indexes of elements, across and up, in the order in which they are joined.
    pub points: Vec<[usize; 2]>,
}

/// A point for each pair of `elements`. Line `i` has colour `i`, and a point on several is black.
pub(crate) fn lattice(
    elements: &[Notation],
    lines: &[LatticeLine],
    is_joined: bool,
    budget: &mut Budget,
) -> Result<Drawing, Fault> {
    let order = elements.len();
    budget.spend_each(order * order, 200)?;
    let spacing = (WIDTH / order as f64).clamp(12.0, 52.0);
    let pixel = |[x, y]: [usize; 2]| Point::new(x as f64, y as f64) * spacing;
    let mut sheet = Sheet::default();
    let mut colours = vec![None; order * order];
    for (number, line) in lines.iter().enumerate() {
        budget.spend_each(line.points.len(), 200 * order as u64)?;
        let colour = Colour::nth(number);
        for [x, y] in &line.points {
            let old = &mut colours[x * order + y];
            *old = Some(if old.is_some() { Colour::Black } else { colour });
        }
        for pair in line.points.windows(2).filter(|_| is_joined) {
            let path = thread(pair[0], pair[1]).into_iter().map(|it| it * spacing);
            sheet.mark(
                Pen::new(Stroke::Line, colour),
                Outline::Path(path.collect()),
            )?;
        }
    }
    for (index, colour) in colours.into_iter().enumerate() {
        let radius = colour.map_or((spacing / 16.0).min(1.5), |_| (spacing / 3.0).min(5.5));
        let pen = Pen::new(Stroke::Solid, colour.unwrap_or(Colour::Grey));
        sheet.mark(
            pen,
            Outline::Circle(pixel([index / order, index % order]), radius),
        )?;
    }
    write_elements(elements, spacing, &mut sheet);
    write_legend(lines, pixel([order - 1, 0]).x / 2.0, &mut sheet);
    let point =
        |point: &[usize; 2]| Notation::list(Bracket::Round, point.map(|it| elements[it].clone()));
    let line = |line: &LatticeLine| listed(line.points.iter().map(point)).within(Bracket::Curly);
    let description = Message::new("drawing.lattice")
        .with("order", order)
        .with("lines", Message::counted("drawing.lines", lines.len()))
        .with("list", listed(lines.iter().map(line)));
    sheet.finish(description)
}

/// Joins two points, by the slightest bow that does not seem to pass through a third.
fn thread(from: [usize; 2], to: [usize; 2]) -> Vec<Point> {
    let point = |[x, y]: [usize; 2]| Point::new(x as f64, y as f64);
    let ends = [point(from), point(to)];
    let steps = [0, 1].map(|axis| from[axis].abs_diff(to[axis]));
    if steps == [0, 0] || steps[0].gcd(steps[1]) == 1 {
        return ends.into();
    }
    let span = |axis: usize| from[axis].min(to[axis])..=from[axis].max(to[axis]);
    let between = span(0).flat_map(|x| span(1).map(move |y| [x, y]));
    let others = Vec::from_iter(between.filter(|it| ![from, to].contains(it)).map(point));
    let clearance = |path: &Vec<Point>| {
        let distances = segments(path)
            .flat_map(|piece| others.iter().map(move |it| it.distance_to_segment(piece)));
        distances.fold(f64::INFINITY, f64::min)
    };
    let paths = [0.2, 0.3, 0.4].map(|bow| bowed(&ends, bow));
    let best = paths
        .into_iter()
        .max_by(|a, b| clearance(a).total_cmp(&clearance(b)));
    best.unwrap_or_default()
}

/// Names the columns and the rows, or every so many of them if the names need more room.
fn write_elements(elements: &[Notation], spacing: f64, sheet: &mut Sheet) {
    let measured = |element| UnplacedLabel::new(element, LabelKind::Small, Colour::Grey);
    let corner = sheet.frame().low;
    let (right, up) = (Point::new(1.0, 0.0), Point::new(0.0, 1.0));
    for (axis, across) in [(right, up), (up, right)] {
        let halves = elements
            .iter()
            .map(|element| measured(element).half.dot(axis));
        let stride = ((2.0 * halves.fold(0.0, f64::max) + 4.0) / spacing).ceil() as usize;
        for (index, element) in elements.iter().enumerate().step_by(stride) {
            let label = measured(element);
            let offset = corner.dot(across).min(-6.0) - 6.0 - label.half.dot(across);
            sheet.write(label, axis * (index as f64 * spacing) + across * offset);
        }
    }
}

/// Lists the names of the lines under the lattice, each in its colour.
fn write_legend(lines: &[LatticeLine], middle: f64, sheet: &mut Sheet) {
    for (number, line) in lines.iter().enumerate() {
        let Some(name) = &line.name else { continue };
        let label = UnplacedLabel::new(name, LabelKind::Beside, Colour::nth(number));
        let centre = Point::new(middle, sheet.frame().low.y - 6.0 - label.half.y);
        sheet.write(label, centre);
    }
}
