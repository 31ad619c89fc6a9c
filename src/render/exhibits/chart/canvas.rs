//! Draws shapes with plotters, as SVG that the style sheet colours. Start at [`Canvas::layer`].

use plotters::coord::cartesian::Cartesian2d;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{
    BLACK, Circle, Color, DrawingArea, DrawingAreaErrorKind, EmptyElement, IntoDrawingArea,
    PathElement, Polygon, Rectangle, SVGBackend,
};

use super::clip::Spot;

/// Everything is drawn in black, which is then taken out so that the theme's colours apply.
const PAINT: [&str; 6] = [
    r#" opacity="1""#,
    r##" fill="#000000""##,
    r##" stroke="#000000""##,
    r#" stroke="none""#,
    r#" stroke-width="1""#,
    "\n",
];

/// The outlines of dots other than discs, in tenths of the radius. All look about equally large.
const OUTLINES: [&[(i32, i32)]; 5] = [
    &[(-9, -9), (9, -9), (9, 9), (-9, 9)],
    &[(0, -14), (12, 8), (-12, 8)],
    &[(0, -13), (12, 0), (0, 13), (-12, 0)],
    &[(0, 14), (12, -8), (-12, -8)],
    &[(-10, -10), (10, 10), (10, -10), (-10, 10)],
];

/// Something to draw within the unit square.
pub(super) enum Shape {
    Stroke(Vec<Spot>),
    /// Between opposite corners.
    Bar(Spot, Spot),
    /// Form 0 is a disc, and the radius is in the units of the canvas.
    Dot {
        at: Spot,
        form: usize,
        radius: i32,
    },
}

/// The size of a picture. plotters works in whole units, so a unit is a quarter of a pixel or so.
#[derive(Clone, Copy)]
pub(super) struct Canvas {
    pub width: u16,
    pub height: u16,
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

impl Canvas {
    pub fn view_box(self) -> String {
        format!(r#"viewBox="0 0 {} {}""#, self.width, self.height)
    }

    /// A group of shapes that share a look.
    pub fn layer(self, class: &str, shapes: impl IntoIterator<Item = Shape>) -> String {
        let mut svg = String::new();
        {
            let pixels = (0..self.width.into(), self.height.into()..0);
            let area = SVGBackend::with_string(&mut svg, (self.width.into(), self.height.into()))
                .into_drawing_area()
                .apply_coord_spec(Cartesian2d::new(0.0..1.0, 0.0..1.0, pixels));
            let drawn = shapes.into_iter().try_for_each(|shape| draw(&area, shape));
            debug_assert!(drawn.is_ok(), "a string takes any drawing");
        }
        let (_, inside) = svg.split_once('>').unwrap_or_default();
        let (inside, _) = inside.rsplit_once("</svg>").unwrap_or_default();
        let bare = (PAINT.iter()).fold(inside.to_owned(), |svg, paint| svg.replace(paint, ""));
        format!(r#"<g class="{class}">{bare}</g>"#)
    }
}

fn draw(area: &Area, shape: Shape) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
    let solid = BLACK.filled();
    match shape {
        Shape::Stroke(spots) => {
            let points: Vec<(f64, f64)> = spots.into_iter().map(Spot::into).collect();
            area.draw(&PathElement::new(points, BLACK))
        }
        Shape::Bar(from, to) => area.draw(&Rectangle::new([from.into(), to.into()], solid)),
        Shape::Dot { at, form, radius } => {
            let Some(outline) = form.checked_sub(1).and_then(|index| OUTLINES.get(index)) else {
                return area.draw(&Circle::new(at.into(), radius, solid));
            };
            let corners = (outline.iter()).map(|(x, y)| (x * radius / 10, y * radius / 10));
            let polygon = Polygon::new(corners.collect::<Vec<_>>(), solid);
            area.draw(&(EmptyElement::at(at.into()) + polygon))
        }
    }
}
