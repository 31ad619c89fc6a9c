//! The colours, dashes and fills of a scene. Start at [`LayerStyle`].
//!
//! On a page a style is a class in `exhibit-charts.css` or `exhibit-drawings.css`. A standalone
//! file has no style sheet, so the values of the light theme are repeated here, and a test keeps
//! the two alike.

use plotters::style::RGBColor;

use crate::exhibit::{Colour, Pen, Stroke};

pub(super) const PAPER: RGBColor = RGBColor(0xfc, 0xfa, 0xf5);
pub(super) const INK: RGBColor = RGBColor(0x1f, 0x1c, 0x19);
pub(super) const MUTED_INK: RGBColor = RGBColor(0x63, 0x5c, 0x52);
const RULE: RGBColor = RGBColor(0xde, 0xd7, 0xc8);
const STRONG_RULE: RGBColor = RGBColor(0x8a, 0x81, 0x72);
const RED: RGBColor = RGBColor(0xc2, 0x25, 0x2b);
const PURPLE: RGBColor = RGBColor(0x6f, 0x4b, 0xb0);

const SERIES_COLOURS: [RGBColor; 8] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x8a, 0x64),
    RGBColor(0xb8, 0x58, 0x8e),
    RGBColor(0xa8, 0x78, 0x00),
    RGBColor(0x3f, 0x3a, 0x34),
    RGBColor(0x3d, 0x97, 0xcc),
    RGBColor(0x7a, 0x4a, 0x21),
];

/// What tells series apart without colour.
pub(super) struct SeriesPattern {
    /// The lengths of a path's dashes and gaps, in pixels. Empty for a solid line.
    pub dashes: &'static [u32],
    /// The opacity of a rectangle's fill.
    pub opacity: f64,
    /// The corners of a marker, in tenths of its radius. Empty for a disc.
    pub marker: &'static [(i32, i32)],
}

const PATTERNS: [SeriesPattern; 6] = [
    SeriesPattern {
        dashes: &[],
        opacity: 0.85,
        marker: &[],
    },
    SeriesPattern {
        dashes: &[7, 4],
        opacity: 0.4,
        marker: &[(-9, -9), (9, -9), (9, 9), (-9, 9)],
    },
    SeriesPattern {
        dashes: &[2, 3],
        opacity: 0.08,
        marker: &[(0, -14), (12, 8), (-12, 8)],
    },
    SeriesPattern {
        dashes: &[10, 3, 2, 3],
        opacity: 0.6,
        marker: &[(0, -13), (12, 0), (0, 13), (-12, 0)],
    },
    SeriesPattern {
        dashes: &[15, 4],
        opacity: 0.22,
        marker: &[(0, 14), (12, -8), (-12, -8)],
    },
    SeriesPattern {
        dashes: &[8, 3, 2, 3, 2, 3],
        opacity: 1.0,
        marker: &[(-10, -10), (10, 10), (10, -10), (-10, 10)],
    },
];

/// The width of a series' lines and of its markers' outlines, in units.
pub(super) const SERIES_LINE_WIDTH: u32 = 7;

/// Replaces the opacity of the first pattern in a histogram.
pub(super) const HISTOGRAM_OPACITY: f64 = 0.45;

/// How the shapes of a layer are painted.
#[derive(Clone, Copy)]
pub(in super::super) enum LayerStyle {
    /// The faint lines at the ticks.
    GridLine,
    /// The firmer line from which bars rise.
    Baseline,
    Series(SeriesStyle),
    /// Part of a drawing.
    Pen(Pen),
}

/// An index into the colours and an index into the patterns.
#[derive(Clone, Copy)]
pub(in super::super) struct SeriesStyle {
    pub colour: usize,
    pub pattern: usize,
}

impl SeriesStyle {
    /// The style of a chart's `index`-th series. Each time that the colours start again, the
    /// patterns shift by one, so the first 48 styles all differ.
    pub fn nth(index: usize) -> Self {
        let (round, colour) = (index / SERIES_COLOURS.len(), index % SERIES_COLOURS.len());
        let pattern = (colour + round) % PATTERNS.len();
        Self { colour, pattern }
    }
}

impl LayerStyle {
    pub(super) fn class(self) -> String {
        match self {
            Self::GridLine => "mesh".to_owned(),
            Self::Baseline => "base".to_owned(),
            Self::Series(style) => format!("series-{} form-{}", style.colour + 1, style.pattern),
            Self::Pen(pen) => {
                let stroke = match pen.stroke {
                    Stroke::Mesh => return Self::GridLine.class(),
                    Stroke::Region => "region",
                    Stroke::Thin => "thin",
                    Stroke::Line => "line",
                    Stroke::Bold => "bold",
                    Stroke::Solid => "solid",
                    Stroke::Vertex => "vertex",
                };
                let dashed = if pen.is_dashed { " dashed" } else { "" };
                format!("{stroke} {}{dashed}", pen.colour.name())
            }
        }
    }

    pub(super) fn colour(self) -> RGBColor {
        match self {
            Self::GridLine => RULE,
            Self::Baseline => STRONG_RULE,
            Self::Series(style) => SERIES_COLOURS[style.colour],
            Self::Pen(pen) if pen.stroke == Stroke::Mesh => RULE,
            Self::Pen(pen) => light_form(pen.colour),
        }
    }

    pub(super) fn pattern(self) -> &'static SeriesPattern {
        match self {
            Self::GridLine | Self::Baseline | Self::Pen(_) => &PATTERNS[0],
            Self::Series(style) => &PATTERNS[style.pattern],
        }
    }

    /// The lengths of dashes and gaps, in pixels.
    pub(super) fn dashes(self) -> &'static [u32] {
        match self {
            Self::Pen(pen) if pen.is_dashed => &[5, 5],
            _ => self.pattern().dashes,
        }
    }

    /// The width of its lines, in units.
    pub(super) fn width(self) -> u32 {
        match self {
            Self::GridLine | Self::Baseline => 4,
            Self::Series(_) => SERIES_LINE_WIDTH,
            Self::Pen(pen) => match pen.stroke {
                Stroke::Region => 0,
                Stroke::Mesh | Stroke::Solid => 4,
                Stroke::Thin | Stroke::Vertex => 5,
                Stroke::Line => 6,
                Stroke::Bold => 11,
            },
        }
    }
}

/// The colour inside a pen's closed shapes, with its opacity. A line's have none.
pub(super) fn pen_fill(pen: Pen) -> Option<(RGBColor, f64)> {
    let colour = light_form(pen.colour);
    let tint = |share: f64| {
        let mix =
            |own: u8, paper: u8| (f64::from(own) * share + f64::from(paper) * (1.0 - share)) as u8;
        RGBColor(
            mix(colour.0, PAPER.0),
            mix(colour.1, PAPER.1),
            mix(colour.2, PAPER.2),
        )
    };
    match (pen.stroke, pen.colour) {
        (Stroke::Region, Colour::Black) => Some((colour, 0.1)),
        (Stroke::Region, _) => Some((colour, 0.22)),
        (Stroke::Vertex, Colour::Black) => Some((PAPER, 1.0)),
        (Stroke::Vertex, _) => Some((tint(0.36), 1.0)),
        (Stroke::Solid, _) => Some((colour, 1.0)),
        (Stroke::Mesh | Stroke::Thin | Stroke::Line | Stroke::Bold, _) => None,
    }
}

/// A colour as the light theme has it.
pub(super) fn light_form(colour: Colour) -> RGBColor {
    match colour {
        Colour::Blue => SERIES_COLOURS[0],
        Colour::Orange => SERIES_COLOURS[1],
        Colour::Green => SERIES_COLOURS[2],
        Colour::Pink => SERIES_COLOURS[3],
        Colour::Yellow => SERIES_COLOURS[4],
        Colour::Purple => PURPLE,
        Colour::Cyan => SERIES_COLOURS[6],
        Colour::Brown => SERIES_COLOURS[7],
        Colour::Red => RED,
        Colour::Grey => STRONG_RULE,
        Colour::Black => INK,
    }
}
