//! Charts as HTML round inline SVG. Start at [`Painter::chart`].
//!
//! Only the shapes are SVG, and they stretch with the page. Every word and tick label is HTML,
//! placed in percentages, so it keeps its size on a phone and the browser measures it.

mod canvas;
mod clip;
mod data;
mod frame;
mod heatmap;
mod marks;
mod scale;
mod ticks;

pub(super) use data::{Sheet, summary};
pub(super) use heatmap::{heatmap_summary, heatmap_table};

use super::Painter;
use crate::exhibit::{Axis, Chart, Message, Notation, Plot};
use canvas::{Canvas, Shape};
use frame::{Frame, Names};
use marks::{Key, Keys};
use scale::Tick;

const PLOT: Canvas = Canvas {
    width: 2100,
    height: 1200,
};
const SAMPLE: Canvas = Canvas {
    width: 112,
    height: 56,
};

impl Painter<'_> {
    pub(super) fn chart(&mut self, chart: &Chart) {
        let frame = Frame::of(chart, self.messages);
        let keys = Keys::of(chart, self.messages);
        let class = match (frame.names, &chart.plot) {
            (_, Plot::Bins(_)) => " binned",
            (Names::Level, _) => "",
            (Names::Staggered, _) => " staggered",
            (Names::Turned, _) => " turned",
            (Names::Sideways, _) => " sideways",
        };
        let mut axes = [(&chart.x, &frame.x), (&chart.y, &frame.y)];
        if frame.names == Names::Sideways {
            axes.reverse();
        }
        let [(foot, foot_scale), (side, side_scale)] = axes;
        // A number at the end of an axis is centred on it, and needs room to overhang.
        let reach = match (frame.names, &chart.plot) {
            (Names::Level | Names::Turned, Plot::Categories(_)) => 0,
            _ => foot_scale.widest_label(self.messages).div_ceil(2),
        };
        let series = chart.series.len();
        write!(
            self,
            r#"<div class="chart{class}" style="--series:{series};--reach:{reach}">"#
        );
        self.chart_legend(&keys.legend);
        self.axis_title("beside", self.scaled_title(side).as_ref());
        self.ticks("beside", &side_scale.ticks);
        self.open_plot(&summary(chart), &PLOT.view_box());
        self.mesh(chart, &frame);
        for (index, look) in keys.looks.iter().enumerate() {
            let shapes = marks::shapes(chart, index, &frame, &keys);
            write!(self, "{}", PLOT.layer(&look.class(), shapes));
        }
        write!(self, "</svg></div>");
        self.ticks("beneath", &foot_scale.ticks);
        self.axis_title("beneath", self.scaled_title(foot).as_ref());
        self.open_data();
        for sheet in Sheet::all(chart) {
            self.sheet(&sheet, chart, &frame);
        }
        write!(self, "</details></div>");
    }

    fn chart_legend(&mut self, legend: &[Key]) {
        if legend.iter().all(|key| key.name.is_none()) {
            return;
        }
        write!(self, r#"<ul class="legend">"#);
        for key in legend {
            let Some(name) = key.name else { continue };
            write!(
                self,
                r#"<li><svg {} aria-hidden="true">{}</svg><span>{}</span></li>"#,
                SAMPLE.view_box(),
                SAMPLE.layer(&key.look.class(), key.sample()),
                self.plain(name)
            );
        }
        write!(self, "</ul>");
    }

    /// An axis's label, which also says if the scale is logarithmic.
    fn scaled_title(&self, axis: &Axis) -> Option<Notation> {
        match (axis.label.clone(), axis.is_logarithmic) {
            (label, false) => label,
            (None, true) => Some(Message::new("chart.logarithmic").into()),
            (Some(label), true) => Some(
                Message::new("chart.logarithmic-label")
                    .with("label", label)
                    .into(),
            ),
        }
    }

    fn axis_title(&mut self, edge: &str, title: Option<&Notation>) {
        if let Some(title) = title {
            write!(self, r#"<p class="axis {edge}">{}</p>"#, self.plain(title));
        }
    }

    fn ticks(&mut self, edge: &str, ticks: &[Tick]) {
        write!(self, r#"<div class="ticks {edge}" aria-hidden="true">"#);
        for tick in ticks {
            let (place, label) = (100.0 * tick.place, self.plain(&tick.label));
            write!(self, r#"<span style="--at:{place:.1}%">{label}</span>"#);
        }
        write!(self, "</div>");
    }

    fn open_plot(&mut self, summary: &Message, view_box: &str) {
        write!(
            self,
            r#"<div class="plot" tabindex="0" role="img" aria-label="{}"><svg {view_box} preserveAspectRatio="none">"#,
            self.attribute(summary)
        );
    }

    /// A faint line at each tick of a numeric axis, and a firmer one where `y` is 0.
    fn mesh(&mut self, chart: &Chart, frame: &Frame) {
        let level = |y| Shape::Stroke(vec![frame.spot(0.0, y), frame.spot(1.0, y)]);
        let upright = |x| Shape::Stroke(vec![frame.spot(x, 0.0), frame.spot(x, 1.0)]);
        let mut lines: Vec<_> = frame.y.ticks.iter().map(|tick| level(tick.place)).collect();
        if chart.plot == Plot::Numbers {
            lines.extend(frame.x.ticks.iter().map(|tick| upright(tick.place)));
        }
        write!(self, "{}", PLOT.layer("mesh", lines));
        let zero = frame.y.place(0.0);
        let base = if (0.0..=1.0).contains(&zero) {
            zero
        } else {
            0.0
        };
        write!(self, "{}", PLOT.layer("base", [level(base)]));
    }

    fn open_data(&mut self) {
        let label = self.word("chart.data");
        write!(self, r#"<details class="data"><summary>{label}</summary>"#);
    }

    /// A table of data, with the spot of each cell in thousandths, from which a script finds the
    /// value under the pointer.
    fn sheet(&mut self, sheet: &Sheet, chart: &Chart, frame: &Frame) {
        write!(self, r#"<div data-spots=""#);
        for (series, point) in sheet.cells() {
            let spot = frame.locate(series, point);
            let [x, y] = spot.map(|part| (1000.0 * part.clamp(0.0, 1.0)).round() as u16);
            write!(self, "{x},{y} ");
        }
        write!(self, r#"">"#);
        self.table(&sheet.table(chart));
        write!(self, "</div>");
    }
}
