//! The shapes of plane geometry, and `draw`. Start at [`declare`].

use std::f64::consts::TAU;

use super::options::{Coordinate, Presentation};
use super::picture;
use crate::budget::limits::{DRAWN_POINTS, NESTING};
use crate::builtins::arguments::AnyNumber;
use crate::builtins::charts::trace;
use crate::builtins::tables::optional_cell;
use crate::calc::{
    Arguments, Callable, Error, FromValue, Machine, Outcome, Parameter, Rest, Topic, Value,
};
use crate::diagnostic::fault;
use crate::drawing::{self, Shape, ShapeKind, figure};
use crate::exhibit::{Colour, Notation};
use crate::maths::plane::Point;

/// The straight pieces of a whole turn of an arc.
const PIECES_IN_TURN: f64 = 96.0;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("draw(*shapes, axes=false, size=1, alt=)", draw)
        .about("A picture of shapes, or of lists of them, at one scale in both directions. `axes=true` adds axes through the origin. `size` multiplies the usual size, and `alt` replaces the description for readers who cannot see it. [Pictures](pictures.md) lists the colours.")
        .picture("A, B, C = (0, 0), (4, 0), (0, 3)\ndraw(polygon([A, B, C]), circle((1, 1), 1, fill=\"blue\"), label(A, tex(\"A\")))");
    topic
        .function("point(at, label=, colour=, fill=true)", point)
        .about("A dot at `(x, y)`, with its label beside it. With `fill=false` it is hollow.")
        .picture("draw([point((n, n^2 / 4), n) for n in 0..4])");
    topic
        .function("segment(a, b, label=, colour=, dashed=false)", segment)
        .about("The straight line from `a` to `b`, with its label beside its middle.")
        .picture("draw(segment((0, 0), (4, 3), 5, dashed=true))");
    topic
        .function("arrow(a, b, label=, colour=, dashed=false)", arrow)
        .about("A segment with a head at `b`.")
        .picture("draw(arrow((0, 0), (2, 1), tex(\"v\"), colour=\"blue\"), axes=true)");
    topic
        .function("polygon(points, fill=false, colour=, dashed=false)", polygon)
        .about("The closed outline through the points. `fill` is a colour, or `true` for a tint of its own.")
        .picture("draw(polygon([(cos(k * pi / 3), sin(k * pi / 3)) for k in 0..5], fill=true))");
    topic
        .function(
            "circle(centre, radius, fill=false, colour=, dashed=false)",
            circle,
        )
        .about("A circle. Fills are translucent, so overlaps show.")
        .picture("draw(circle((0, 0), 1, fill=\"blue\"), circle((1, 0), 1, fill=\"orange\"))");
    topic
        .function("arc(centre, radius, start, end, label=, fill=false, colour=, dashed=false)", arc)
        .about("Part of a circle, between two angles in radians anticlockwise from the x-axis. `fill` shades its sector.")
        .picture("draw(arc((0, 0), 1, 0, pi / 3, tex(r\"\\theta\"), fill=true))");
    topic
        .function("curve(f, a, b, label=, fill=false, colour=, dashed=false)", curve)
        .about("The graph of `f` from `a` to `b`, or the path of `f(t)` if that is a point. It has gaps as a `plot` has. `fill` shades down to the x-axis under a graph, and the inside of a path.")
        .picture("draw(curve(lambda t: (2 * cos(t), sin(t)), 0, 2 * pi), curve(sin, -3, 3), axes=true)");
    topic
        .function("label(at, x, colour=)", label)
        .about("A value, a string or `tex(…)`, centred on a point if nothing else is there, and otherwise beside it.")
        .picture("draw(circle((0, 0), 1), label((0, 0), tex(r\"\\pi r^2\")))");
}

/// `colour=, dashed=false`.
struct Style {
    colour: Option<Colour>,
    is_dashed: bool,
}

impl Parameter for Style {
    fn kinds(kinds: &mut Vec<String>) {
        kinds.extend([Colour::kind(), bool::kind()]);
    }

    fn read(arguments: &mut Arguments<'_>, machine: &mut Machine) -> Outcome<Self> {
        let (colour, is_dashed) = (arguments.read(machine)?, arguments.read(machine)?);
        Ok(Self { colour, is_dashed })
    }
}

impl Style {
    fn solid(colour: Option<Colour>) -> Self {
        let is_dashed = false;
        Self { colour, is_dashed }
    }

    fn shape(
        self,
        kind: ShapeKind,
        runs: Vec<Vec<Point>>,
        fill: Fill,
        label: Option<Value>,
        machine: &mut Machine,
    ) -> Outcome {
        let colour = self.colour.unwrap_or(Colour::Black);
        let label = optional_cell(label.as_ref(), &mut machine.budget)?;
        let shape = Shape {
            kind,
            runs,
            colour,
            fill: match fill {
                Fill::None => None,
                Fill::Own => Some(colour),
                Fill::With(colour) => Some(colour),
            },
            is_dashed: self.is_dashed,
            label: label.filter(|label| *label != Notation::blank()),
        };
        DRAWN_POINTS.check(shape.size())?;
        machine.budget.spend_each(4 + shape.size(), 10)?;
        Ok(Value::object(shape))
    }
}

enum Fill {
    None,
    Own,
    With(Colour),
}

impl FromValue for Fill {
    fn kind() -> String {
        "true, false or a colour".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        match value {
            Value::Boolean(false) => Ok(Self::None),
            Value::Boolean(true) => Ok(Self::Own),
            _ => Colour::from_value(value, machine).map(Self::With),
        }
    }
}

struct Radius(f64);

impl FromValue for Radius {
    fn kind() -> String {
        "a number that is not negative".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        match Coordinate::from_value(value.clone(), machine)?.0 {
            ..0.0 => Err(Self::mismatch(&value)),
            radius => Ok(Self(radius)),
        }
    }
}

/// The shapes in a value, however its lists are nested.
struct Shapes(Vec<Value>);

impl FromValue for Shapes {
    fn kind() -> String {
        "a shape, or a list of them".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        let (mut shapes, mut waiting) = (Vec::new(), vec![(value, 0)]);
        while let Some((value, depth)) = waiting.pop() {
            NESTING.check(depth)?;
            DRAWN_POINTS.check(shapes.len() + waiting.len())?;
            machine.budget.spend(10)?;
            if value.downcast::<Shape>().is_some() {
                shapes.push(value);
            } else if value
                .as_slice()
                .is_some_and(|items| items.len() == 2 && items[0].is_number())
            {
                let fault = fault!("{} is a place, and not a shape", value.quoted());
                return Err(fault.hint("`point(…)` puts a dot there").into());
            } else if value.as_slice().is_some() || matches!(value, Value::Generator(_)) {
                let items = machine.collect(&value)?.into_iter().rev();
                waiting.extend(items.map(|item| (item, depth + 1)));
            } else {
                return Err(Self::mismatch(&value));
            }
        }
        machine.borrow_memory(shapes.len() * Value::BYTES);
        Ok(Self(shapes))
    }
}

fn draw(
    machine: &mut Machine,
    Rest(groups): Rest<Shapes>,
    has_axes: bool,
    presentation: Presentation,
) -> Outcome {
    let values = groups.iter().flat_map(|group| &group.0);
    let shapes: Vec<&Shape> = values.filter_map(Value::downcast).collect();
    if shapes.is_empty() {
        let fault = fault!("there is nothing to draw").hint("give at least one shape");
        return Err(fault.into());
    }
    let drawing = figure(&shapes, has_axes, presentation.size, &mut machine.budget)?;
    picture(drawing, presentation.alt, machine)
}

fn point(
    machine: &mut Machine,
    at: Point,
    label: Option<Value>,
    colour: Option<Colour>,
    fill: Fill,
) -> Outcome {
    Style::solid(colour).shape(ShapeKind::Point, vec![vec![at]], fill, label, machine)
}

fn label(machine: &mut Machine, at: Point, x: Value, colour: Option<Colour>) -> Outcome {
    let runs = vec![vec![at]];
    Style::solid(colour).shape(ShapeKind::Label, runs, Fill::None, Some(x), machine)
}

fn segment(
    machine: &mut Machine,
    a: Point,
    b: Point,
    label: Option<Value>,
    style: Style,
) -> Outcome {
    let runs = vec![vec![a, b]];
    style.shape(ShapeKind::Segment, runs, Fill::None, label, machine)
}

fn arrow(machine: &mut Machine, a: Point, b: Point, label: Option<Value>, style: Style) -> Outcome {
    if a == b {
        return segment(machine, a, b, label, style);
    }
    let runs = vec![vec![a, b]];
    style.shape(ShapeKind::Arrow, runs, Fill::None, label, machine)
}

fn circle(
    machine: &mut Machine,
    centre: Point,
    Radius(radius): Radius,
    fill: Fill,
    style: Style,
) -> Outcome {
    let runs = vec![vec![centre]];
    style.shape(ShapeKind::Circle(radius), runs, fill, None, machine)
}

fn polygon(machine: &mut Machine, points: Vec<Point>, fill: Fill, style: Style) -> Outcome {
    if points.len() < 2 {
        let fault = fault!("a polygon needs at least two points").hint("`point` draws one");
        return Err(Error::in_argument("points", fault));
    }
    style.shape(ShapeKind::Polygon, vec![points], fill, None, machine)
}

#[expect(clippy::too_many_arguments, reason = "the builtin takes these")]
fn arc(
    machine: &mut Machine,
    centre: Point,
    Radius(radius): Radius,
    Coordinate(start): Coordinate,
    Coordinate(end): Coordinate,
    label: Option<Value>,
    fill: Fill,
    style: Style,
) -> Outcome {
    let turns = (end - start).abs() / TAU;
    if turns > 1.001 {
        let fault = fault!("an arc cannot go round more than once")
            .hint("angles are in radians: write 90° as `pi / 2`");
        return Err(Error::in_argument("end", fault));
    }
    let pieces = 4 + (turns * PIECES_IN_TURN) as u32;
    let path = drawing::arc(centre, radius, [start, end], pieces);
    style.shape(ShapeKind::Arc(centre), vec![path], fill, label, machine)
}

fn curve(
    machine: &mut Machine,
    Callable(function): Callable,
    AnyNumber(a): AnyNumber,
    AnyNumber(b): AnyNumber,
    label: Option<Value>,
    fill: Fill,
    style: Style,
) -> Outcome {
    let (runs, is_graph) = trace(machine, &function, [a, b])?;
    for point in runs.iter().flatten() {
        Coordinate::new(point.x.abs().max(point.y.abs()))?;
    }
    style.shape(ShapeKind::Curve { is_graph }, runs, fill, label, machine)
}
