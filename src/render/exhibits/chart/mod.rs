//! Lays charts and heat maps out as scenes. Start at [`chart_scene`] and [`heatmap_scene`].

mod axes;
mod clip;
mod data;
mod heatmap;
mod scale;
mod series;
mod ticks;

pub(super) use axes::Axes;
pub(crate) use clip::clipped;
pub(super) use data::{DataTable, summary};
pub(super) use heatmap::{
    heatmap_headers, heatmap_scene, heatmap_summary, heatmap_table, value_label,
};
pub(crate) use ticks::round_numbers;

use super::scene::{
    AxisLabels, Layer, LayerStyle, PlotShape, Scene, SceneLayout, Size, TickLayout,
};
use crate::exhibit::{Axis, Chart, Message, Notation, Plot};
use crate::render::messages::Messages;

use scale::Scale;
use series::SeriesStyles;

const PLOT_SIZE: Size = (2100, 1200);

pub(super) fn chart_scene(chart: &Chart, messages: &Messages) -> Scene {
    scene_on(&Axes::of(chart, messages), chart, messages)
}

pub(super) fn scene_on(axes: &Axes, chart: &Chart, messages: &Messages) -> Scene {
    let mut edges = [(&chart.x, &axes.x), (&chart.y, &axes.y)];
    if axes.tick_layout == TickLayout::Sideways {
        edges.reverse();
    }
    let [(bottom, bottom_scale), (left, left_scale)] = edges;
    // A number at the end of an axis is centred on that end, so half of it sticks out.
    let overhang = match (axes.tick_layout, &chart.plot) {
        (TickLayout::Horizontal | TickLayout::Rotated, Plot::Categories(_)) => 0,
        _ => bottom_scale.widest_label(messages).div_ceil(2),
    };
    let layout = SceneLayout::Chart {
        ticks: axes.tick_layout,
        is_histogram: matches!(chart.plot, Plot::Bins(_)),
        series_count: chart.series.len(),
        overhang,
    };
    let styles = SeriesStyles::of(chart, messages);
    let mut layers = Vec::from(grid_layers(chart, axes));
    layers.extend((0..chart.series.len()).map(|index| series::layer(chart, index, axes, &styles)));
    Scene {
        description: summary(chart),
        layout,
        size: PLOT_SIZE,
        background: None,
        layers,
        labels: Vec::new(),
        left: axis_labels(left, left_scale),
        bottom: axis_labels(bottom, bottom_scale),
        legend: styles.legend,
        colour_bar: None,
    }
}

fn axis_labels(axis: &Axis, scale: &Scale) -> AxisLabels {
    AxisLabels {
        title: axis_title(axis),
        ticks: scale.ticks.clone(),
    }
}

/// An axis's label, which also says if the scale is logarithmic.
fn axis_title(axis: &Axis) -> Option<Notation> {
    let message = match (axis.label.clone(), axis.is_logarithmic) {
        (label, false) => return label,
        (None, true) => Message::new("chart.logarithmic"),
        (Some(label), true) => Message::new("chart.logarithmic-label").with("label", label),
    };
    Some(message.into())
}

/// A faint line at each tick of a numeric axis, and a firmer one where `y` is 0.
fn grid_layers(chart: &Chart, axes: &Axes) -> [Layer; 2] {
    let line_at_y = |y| PlotShape::Path(vec![axes.position(0.0, y), axes.position(1.0, y)]);
    let line_at_x = |x| PlotShape::Path(vec![axes.position(x, 0.0), axes.position(x, 1.0)]);
    let mut lines = Vec::from_iter(axes.y.ticks.iter().map(|tick| line_at_y(tick.position)));
    if chart.plot == Plot::Numbers {
        lines.extend(axes.x.ticks.iter().map(|tick| line_at_x(tick.position)));
    }
    let zero = Some(axes.y.position(0.0)).filter(|zero| (0.0..=1.0).contains(zero));
    [
        Layer {
            style: LayerStyle::GridLine,
            shapes: lines,
        },
        Layer {
            style: LayerStyle::Baseline,
            shapes: vec![line_at_y(zero.unwrap_or(0.0))],
        },
    ]
}
