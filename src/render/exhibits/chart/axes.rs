//! The two axes of a chart, and where each point falls between them. Start at [`Axes::of`].

use super::scale::{Extent, Scale};
use super::ticks::round_stride;
use crate::exhibit::{Axis, Chart, DataPoint, Notation, Plot, SeriesKind};
use crate::render::exhibits::column::widest;
use crate::render::exhibits::scene::{Position, Tick, TickLayout};
use crate::render::messages::Messages;

/// How many digits of a label fit across a phone.
const DIGITS_ACROSS: usize = 50;
/// The most names that are listed down the side of a chart, and rotated under one.
const MOST_NAMES_SIDEWAYS: usize = 100;
const MOST_NAMES_ROTATED: usize = 20;

/// The scales of a chart, which turn its points into positions in the plot area.
pub(in super::super) struct Axes<'a> {
    chart: &'a Chart,
    pub(super) x: Scale,
    pub(super) y: Scale,
    pub tick_layout: TickLayout,
    /// The series that are drawn as bars, which stand side by side.
    bar_series: Vec<usize>,
}

impl<'a> Axes<'a> {
    pub fn of(chart: &'a Chart, messages: &Messages) -> Self {
        let bar_series: Vec<_> = (0..chart.series.len())
            .filter(|&index| chart.series[index].mark == SeriesKind::Bars)
            .collect();
        let y_extent = y_extent(chart, !bar_series.is_empty());
        let mut y = Scale::fit(&chart.y, &y_extent, 7);
        let room = DIGITS_ACROSS
            .saturating_sub(y.widest_label(messages))
            .max(1);
        let number_line = |extent: &Extent| {
            let scale = scale_with_room(&chart.x, extent, room, messages);
            (scale, TickLayout::Horizontal)
        };
        let (x, tick_layout) = match &chart.plot {
            Plot::Numbers => {
                let mut extent = Extent::of(points(chart).map(|point| point.x));
                extent.ends_on_ticks = chart
                    .series
                    .iter()
                    .all(|series| series.mark == SeriesKind::Dots);
                number_line(&extent)
            }
            Plot::Bins(edges) => {
                let mut extent = Extent::of(edges.iter().copied());
                extent.is_whole = edges.windows(2).all(|bin| bin[1] - bin[0] >= 1.0);
                number_line(&extent)
            }
            Plot::Categories(names) => {
                let are_bars = bar_series.len() == chart.series.len();
                category_scale(names, are_bars, room, messages)
            }
        };
        if tick_layout == TickLayout::Sideways {
            y = scale_with_room(&chart.y, &y_extent, DIGITS_ACROSS * 3 / 5, messages);
        }
        Self {
            chart,
            x,
            y,
            tick_layout,
            bar_series,
        }
    }

    /// The position for a fraction of the way along each axis. A sideways chart swaps them.
    pub fn position(&self, x: f64, y: f64) -> Position {
        match self.tick_layout {
            TickLayout::Sideways => [y, 1.0 - x],
            _ => [x, y],
        }
    }

    /// Where a point of a series is drawn: for a bar, the middle of its end.
    pub fn locate(&self, series: usize, point: &DataPoint) -> Position {
        let x = match self.chart.series[series].mark {
            SeriesKind::Bars => {
                let (left, right) = self.bar_sides(series, point);
                f64::midpoint(left, right)
            }
            _ => self.x.position(point.x),
        };
        self.position(x, self.y.position(point.y))
    }

    /// The opposite corners of a bar, cut to the plot area.
    pub fn bar(&self, series: usize, point: &DataPoint) -> [Position; 2] {
        let (left, right) = self.bar_sides(series, point);
        let corners = [
            (left, self.y.position(0.0)),
            (right, self.y.position(point.y)),
        ];
        corners.map(|(x, y)| self.position(x.clamp(0.0, 1.0), y.clamp(0.0, 1.0)))
    }

    fn bar_sides(&self, series: usize, point: &DataPoint) -> (f64, f64) {
        let (from, to, margin) = match &self.chart.plot {
            Plot::Bins(edges) if let Some(&[from, to, ..]) = edges.get(bin_of(point, edges)..) => {
                (from, to, 0.0)
            }
            _ => (point.x - 0.5, point.x + 0.5, 0.17),
        };
        let (from, to) = (self.x.position(from), self.x.position(to));
        let width = (to - from) * (1.0 - 2.0 * margin) / self.bar_series.len() as f64;
        let rank = self.bar_series.partition_point(|&other| other < series);
        let left = from + (to - from) * margin + width * rank as f64;
        let gap = width * margin / 2.0;
        (left + gap, left + width - gap)
    }
}

fn bin_of(point: &DataPoint, edges: &[f64]) -> usize {
    edges
        .partition_point(|edge| *edge < point.x)
        .saturating_sub(1)
}

pub(super) fn points(chart: &Chart) -> impl Iterator<Item = &DataPoint> {
    let runs = chart.series.iter().flat_map(|series| &series.runs);
    runs.flatten()
}

/// What the vertical axis holds. Bars rise from 0, or on a log axis from below the lowest.
fn y_extent(chart: &Chart, has_bars: bool) -> Extent {
    let mut extent = Extent::of(points(chart).map(|point| point.y));
    extent.ends_on_ticks = true;
    if has_bars && chart.y.is_logarithmic {
        extent.low *= 0.7;
    } else if has_bars && extent.low == 0.0 && extent.high == 0.0 {
        extent.high = 1.0;
    } else if has_bars {
        extent.low = extent.low.min(0.0);
        extent.high = extent.high.max(0.0);
    }
    extent
}

/// The finest scale whose labels fit side by side in the width of `digits`. It keeps two ticks.
fn scale_with_room(axis: &Axis, extent: &Extent, digits: usize, messages: &Messages) -> Scale {
    let mut scale = Scale::fit(axis, extent, 10);
    for parts in (2..10).rev() {
        let label = scale.widest_label(messages) + 1;
        let is_clear =
            |pair: &[Tick]| (pair[1].position - pair[0].position) * digits as f64 >= label as f64;
        if scale.ticks.windows(2).all(is_clear) {
            break;
        }
        let coarser = Scale::fit(axis, extent, parts);
        if coarser.ticks.len() >= 2 {
            scale = coarser;
        }
    }
    scale
}

/// Equal slots for the categories. Names are skipped only if they are numbers or very many.
fn category_scale(
    names: &[Notation],
    are_bars: bool,
    room: usize,
    messages: &Messages,
) -> (Scale, TickLayout) {
    let needed = names.len() * (widest(names, messages) + 1);
    let are_numbers = names.iter().all(|name| matches!(name, Notation::Number(_)));
    let (tick_layout, stride) = if needed <= room {
        (TickLayout::Horizontal, 1)
    } else if are_numbers && names.len() > 12 {
        (TickLayout::Horizontal, round_stride(needed.div_ceil(room)))
    } else if are_bars && names.len() <= MOST_NAMES_SIDEWAYS {
        (TickLayout::Sideways, 1)
    } else if needed - names.len() <= 2 * room {
        // Letters are narrower than digits, so no room is added for gaps between the names.
        (TickLayout::Staggered, 1)
    } else {
        (
            TickLayout::Rotated,
            names.len().div_ceil(MOST_NAMES_ROTATED),
        )
    };
    (
        Scale::of_slots(names.len(), stride, |index| names[index].clone()),
        tick_layout,
    )
}
