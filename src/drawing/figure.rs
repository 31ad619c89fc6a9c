//! Shapes in the author's own coordinates, scaled alike in both directions. Start at [`figure`].

use indexmap::IndexMap;

use super::axes::draw_axes;
use super::labels::{UnplacedLabel, anchors_along};
use super::listed;
use super::paths::along;
use super::sheet::Sheet;
use crate::budget::Budget;
use crate::diagnostic::Fault;
use crate::exhibit::{Colour, Drawing, LabelKind, Message, Notation, Outline, Pen, Stroke};
use crate::maths::plane::{Point, Rectangle};

/// The shapes fill this width or this height.
const ROOM: Point = Point::new(400.0, 290.0);

const POINT_RADIUS: f64 = 3.25;

/// A curve leaves out samples that are closer than this, which would only roughen it.
const SHORTEST_PIECE: f64 = 2.5;

#[derive(Clone)]
pub(crate) struct Shape {
    pub kind: ShapeKind,
    /// Its points, in runs that are each joined up. Only a curve has several, and none is empty.
    pub runs: Vec<Vec<Point>>,
    pub colour: Colour,
    pub fill: Option<Colour>,
    pub is_dashed: bool,
    pub label: Option<Notation>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ShapeKind {
    Point,
    Segment,
    Arrow,
    Polygon,
    /// With its radius. Its one point is its centre.
    Circle(f64),
    /// With its centre.
    Arc(Point),
    /// The region of a graph reaches to the x-axis.
    Curve {
        is_graph: bool,
    },
    Label,
}

/// Turns the author's coordinates into pixels.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub bounds: Rectangle,
    pub scale: f64,
}

impl View {
    /// The view in which `bounds` just fits the room.
    pub fn fitting(bounds: Rectangle, room: Point) -> Self {
        let scale = (room.x / bounds.size().x).min(room.y / bounds.size().y);
        // A single point fits at any scale.
        let scale = if scale < 1e200 { scale } else { room.y / 2.0 };
        Self { bounds, scale }
    }

    pub fn pixel(self, point: Point) -> Point {
        (point - self.bounds.low) * self.scale
    }
}

/// `size` multiplies the room that the shapes fill.
pub(crate) fn figure(
    shapes: &[&Shape],
    has_axes: bool,
    size: f64,
    budget: &mut Budget,
) -> Result<Drawing, Fault> {
    for shape in shapes {
        budget.spend_each(24 + shape.size(), 20)?;
    }
    let origin = has_axes.then(Rectangle::default);
    let bounds = shapes.iter().map(|shape| shape.bounds()).chain(origin);
    let bounds = bounds.reduce(Rectangle::union).unwrap_or_default();
    let view = View::fitting(bounds, ROOM * size);
    let mut sheet = Sheet::default();
    for shape in shapes {
        shape.draw(view, &mut sheet)?;
    }
    if has_axes {
        draw_axes(view, &mut sheet, budget)?;
    }
    for shape in shapes {
        shape.draw_label(view, &mut sheet, budget)?;
    }
    sheet.finish(description(shapes))
}

impl Shape {
    /// Its number of points.
    pub fn size(&self) -> usize {
        self.runs.iter().map(Vec::len).sum()
    }

    fn bounds(&self) -> Rectangle {
        let bounds = Rectangle::holding(self.runs.iter().flatten().copied());
        match self.kind {
            ShapeKind::Circle(radius) => bounds.grown(radius),
            ShapeKind::Arc(centre) if self.fill.is_some() => {
                bounds.union(Rectangle::holding([centre]))
            }
            ShapeKind::Curve { is_graph: true } if self.fill.is_some() => {
                bounds.union(Rectangle::holding([Point::new(bounds.low.x, 0.0)]))
            }
            _ => bounds,
        }
    }

    fn draw(&self, view: View, sheet: &mut Sheet) -> Result<(), Fault> {
        let pen = Pen::new(Stroke::Line, self.colour).dashed(self.is_dashed);
        for run in &self.runs {
            let mut path: Vec<Point> = run.iter().map(|&point| view.pixel(point)).collect();
            let (first, last) = (path[0], path[path.len() - 1]);
            if matches!(self.kind, ShapeKind::Curve { .. }) {
                path.dedup_by(|next, kept| (*next - *kept).length() < SHORTEST_PIECE);
                path.push(last);
            }
            let region = match self.kind {
                ShapeKind::Label => continue,
                ShapeKind::Point => {
                    let pen = match self.fill {
                        Some(fill) => Pen::new(Stroke::Solid, fill),
                        None => Pen::new(Stroke::Vertex, self.colour),
                    };
                    return sheet.mark(pen, Outline::Circle(first, POINT_RADIUS));
                }
                ShapeKind::Circle(radius) => Outline::Circle(first, radius * view.scale),
                ShapeKind::Arc(centre) => {
                    Outline::Polygon([&path[..], &[view.pixel(centre)]].concat())
                }
                ShapeKind::Curve { is_graph: true } => {
                    let level = view.pixel(Point::default()).y;
                    let feet = [last, first].map(|end| Point::new(end.x, level));
                    Outline::Polygon([&path[..], &feet].concat())
                }
                _ => Outline::Polygon(path.clone()),
            };
            match self.kind {
                ShapeKind::Circle(_) => sheet.mark(pen, region.clone())?,
                ShapeKind::Polygon => sheet.line(pen, [path, vec![first]].concat(), [false; 2])?,
                _ => sheet.line(pen, path, [false, self.kind == ShapeKind::Arrow])?,
            }
            if let Some(fill) = self.fill {
                sheet.mark(Pen::new(Stroke::Region, fill), region)?;
            }
        }
        Ok(())
    }

    fn draw_label(&self, view: View, sheet: &mut Sheet, budget: &mut Budget) -> Result<(), Fault> {
        let (Some(label), Some(run)) = (&self.label, self.runs.last()) else {
            return Ok(());
        };
        let label = UnplacedLabel::new(label, LabelKind::Beside, self.colour);
        let path: Vec<Point> = run.iter().map(|&point| view.pixel(point)).collect();
        let middle = view.pixel(view.bounds.centre());
        match self.kind {
            ShapeKind::Label if sheet.is_clear(label.bounds(path[0]), budget)? => {
                sheet.write(label, path[0]);
                Ok(())
            }
            ShapeKind::Label | ShapeKind::Point => sheet.place(label, &path, middle, budget),
            ShapeKind::Arc(centre) => {
                sheet.place(label, &[along(&path, 0.5)], view.pixel(centre), budget)
            }
            ShapeKind::Curve { .. } => {
                let anchors = [1.0, 0.9, 0.8, 0.7].map(|share| along(&path, share));
                sheet.place(label, &anchors, middle, budget)
            }
            _ => sheet.place(label, &anchors_along(&path), middle, budget),
        }
    }
}

/// How many there are of each kind of shape, and what the labels say.
fn description(shapes: &[&Shape]) -> Message {
    let mut counts = IndexMap::<&str, usize>::new();
    for shape in shapes {
        let id = match shape.kind {
            ShapeKind::Point => "drawing.points",
            ShapeKind::Segment => "drawing.segments",
            ShapeKind::Arrow => "drawing.arrows",
            ShapeKind::Polygon => "drawing.polygons",
            ShapeKind::Circle(_) => "drawing.circles",
            ShapeKind::Arc(_) => "drawing.arcs",
            ShapeKind::Curve { .. } => "drawing.curves",
            ShapeKind::Label => "drawing.labels",
        };
        *counts.entry(id).or_default() += 1;
    }
    let counts = counts.into_iter();
    let kinds = listed(counts.map(|(id, count)| Message::counted(id, count).into()));
    let mut labels = shapes.iter().filter_map(|it| it.label.clone()).peekable();
    match labels.peek() {
        None => Message::new("drawing.figure"),
        Some(_) => Message::new("drawing.labelled-figure").with("labels", listed(labels)),
    }
    .with("shapes", kinds)
}
