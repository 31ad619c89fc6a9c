//! The shapes of each series, and how series are told apart. Start at [`shapes`] and [`Keys::of`].

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::canvas::Shape;
use super::clip::{Spot, clipped, is_inside};
use super::frame::Frame;
use crate::exhibit::{Chart, Mark, Notation};
use crate::render::messages::Messages;
use crate::render::notation;

/// The style sheet has this many colours, and this many dashes, fills and outlines of dots.
const COLOURS: usize = 8;
const FORMS: usize = 6;
/// A line through no more points than this has a dot on each.
const MOST_DOTS_ON_LINE: usize = 16;

/// A colour together with a form, so that colour alone never has to tell two series apart.
#[derive(Clone, Copy)]
pub(super) struct Look(usize);

impl Look {
    /// It slips by one when the colours start again, which makes 48 different looks.
    fn form(self) -> usize {
        (self.0 % COLOURS + self.0 / COLOURS) % FORMS
    }

    pub fn class(self) -> String {
        format!("series-{} form-{}", self.0 % COLOURS + 1, self.form())
    }
}

/// One entry of the legend, which stands for all the series of one name.
pub(super) struct Key<'a> {
    pub name: Option<&'a Notation>,
    pub look: Look,
    marks: Vec<Mark>,
}

impl Key<'_> {
    /// A sample of each of its marks.
    pub fn sample(&self) -> impl Iterator<Item = Shape> {
        self.marks.iter().map(|mark| match mark {
            Mark::Line | Mark::Curve => Shape::Stroke(vec![[0.0, 0.5], [1.0, 0.5]]),
            Mark::Bars => Shape::Bar([0.25, 0.1], [0.75, 0.9]),
            Mark::Dots => Shape::Dot {
                at: [0.5, 0.5],
                form: self.look.form(),
                radius: 11,
            },
        })
    }
}

/// The legend of a chart, and the look of each series.
pub(super) struct Keys<'a> {
    pub legend: Vec<Key<'a>>,
    pub looks: Vec<Look>,
    /// Dots on a line show where it was measured, unless the chart has dots that mean something else.
    dots_lines: bool,
    /// Dots shrink as they crowd.
    radius: i32,
}

impl<'a> Keys<'a> {
    pub fn of(chart: &'a Chart, messages: &Messages) -> Self {
        let dots_lines = chart.series.iter().all(|series| {
            series.mark != Mark::Dots && series.runs.iter().flatten().count() <= MOST_DOTS_ON_LINE
        });
        let mut legend = IndexMap::new();
        let mut looks = Vec::new();
        for series in &chart.series {
            let name = series.name.as_ref();
            let look = Look(legend.len());
            let key = legend
                .entry(name.map(|name| notation::text(name, messages)))
                .or_insert(Key {
                    name,
                    look,
                    marks: Vec::new(),
                });
            let dots = (dots_lines && series.mark == Mark::Line).then_some(Mark::Dots);
            for mark in [series.mark].into_iter().chain(dots) {
                if !key.marks.contains(&mark) {
                    key.marks.push(mark);
                }
            }
            looks.push(key.look);
        }
        let dotted = chart
            .series
            .iter()
            .filter(|series| series.mark == Mark::Dots);
        let radius = match dotted.flat_map(|series| &series.runs).flatten().count() {
            0..=150 => 12,
            151..=2000 => 6,
            _ => 1,
        };
        Self {
            legend: legend.into_values().collect(),
            looks,
            dots_lines,
            radius,
        }
    }
}

/// What is drawn for one series.
pub(super) fn shapes(chart: &Chart, index: usize, frame: &Frame, keys: &Keys) -> Vec<Shape> {
    let series = &chart.series[index];
    let points = series.runs.iter().flatten();
    if series.mark == Mark::Bars {
        let bars = points.map(|point| frame.bar(index, point));
        return bars.map(|[from, to]| Shape::Bar(from, to)).collect();
    }
    let mut spots: Vec<Spot> = points.map(|point| frame.locate(index, point)).collect();
    let mut shapes = Vec::new();
    if series.mark != Mark::Dots {
        let mut lone_spots = Vec::new();
        let mut rest = spots.as_slice();
        for run in &series.runs {
            let line;
            (line, rest) = rest.split_at(run.len());
            for piece in clipped(line) {
                match piece[..] {
                    [only] => lone_spots.push(only),
                    _ => shapes.push(Shape::Stroke(piece)),
                }
            }
        }
        if !(keys.dots_lines && series.mark == Mark::Line) {
            spots = lone_spots;
        }
    }
    // A dot within a pixel or so of an earlier one would add nothing.
    let mut taken = FxHashSet::default();
    spots.retain(|&spot| is_inside(spot) && taken.insert(spot.map(|part| (part * 500.0) as u16)));
    let (form, radius) = (keys.looks[index].form(), keys.radius);
    shapes.extend(spots.into_iter().map(|at| Shape::Dot { at, form, radius }));
    shapes
}
