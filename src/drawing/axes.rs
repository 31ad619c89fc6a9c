//! Axes through the origin, on squared paper. Start at [`draw_axes`].

use super::figure::View;
use super::labels::UnplacedLabel;
use super::sheet::Sheet;
use crate::budget::Budget;
use crate::diagnostic::Fault;
use crate::exhibit::{Colour, LabelKind, Outline, Pen, Stroke};
use crate::maths::plane::Point;
use crate::render::exhibits::round_numbers;

/// How far the axes run on past the shapes.
const OVERSHOOT: f64 = 22.0;
const LEAST_SQUARE: f64 = 34.0;

pub(super) fn draw_axes(view: View, sheet: &mut Sheet, budget: &mut Budget) -> Result<(), Fault> {
    let paper = view.bounds.grown(OVERSHOOT / view.scale);
    let (right, up) = (Point::new(1.0, 0.0), Point::new(0.0, 1.0));
    let mut numbers = Vec::new();
    for (axis, across) in [(right, up), (up, right)] {
        let (low, high) = (paper.low.dot(axis), paper.high.dot(axis));
        let ends = [low, high].map(|end| view.pixel(axis * end));
        sheet.line(
            Pen::new(Stroke::Thin, Colour::Grey),
            ends.into(),
            [false, true],
        )?;
        // The last stretch is left to the arrowhead.
        let margin = OVERSHOOT / 2.0 / view.scale;
        for (value, label) in round_numbers(low + margin, high - margin, LEAST_SQUARE / view.scale)
        {
            if value == 0.0 {
                continue;
            }
            let end = |corner: Point| view.pixel(axis * value + across * corner.dot(across));
            let line = Outline::Path(vec![end(paper.low), end(paper.high)]);
            sheet.mark(Pen::new(Stroke::Mesh, Colour::Grey), line)?;
            numbers.push((label, view.pixel(axis * value), across));
        }
    }
    for (label, at, across) in numbers {
        let label = UnplacedLabel::new(&label, LabelKind::Small, Colour::Grey);
        let below = at - across * (label.half.dot(across) + 4.0);
        // A number that a shape runs through steps aside, or is left out.
        let aside = across.normal() * (label.half.dot(across.normal()).abs() + 3.0);
        for centre in [below, below + aside, below - aside, at + (at - below)] {
            if sheet.is_clear(label.bounds(centre), budget)? {
                sheet.write(label, centre);
                break;
            }
        }
    }
    Ok(())
}
