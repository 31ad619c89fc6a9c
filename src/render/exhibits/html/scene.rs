//! A scene on a page: HTML labels around inline SVG. Start at [`HtmlWriter::scene`].
//!
//! Labels are placed in percentages and measured by the browser. `exhibit-charts.css` arranges those of
//! a chart, and `exhibit-drawings.css` those of a drawing.

use super::{HtmlWriter, classes};
use crate::exhibit::{Colour, LabelKind, Notation};
use crate::render::exhibits::scene::{
    ColourBar, Scene, SceneLayout, Tick, TickLayout, UNITS_PER_PIXEL,
};

impl HtmlWriter<'_> {
    /// Writes a scene. `footer` adds whatever belongs under it, such as a table of its data.
    pub(super) fn scene(&mut self, scene: &Scene, footer: impl FnOnce(&mut Self)) {
        self.open_scene(scene);
        if let SceneLayout::Drawing = scene.layout {
            self.drawing_area(scene);
            return write!(self, "</div>");
        }
        self.scene_legend(scene);
        self.axis_title("beside", scene.left.title.as_ref());
        self.ticks("beside", &scene.left.ticks);
        self.plot_area(scene);
        self.ticks("beneath", &scene.bottom.ticks);
        self.axis_title("beneath", scene.bottom.title.as_ref());
        if let Some(bar) = &scene.colour_bar {
            self.colour_bar(bar);
        }
        footer(self);
        write!(self, "</div>");
    }

    fn open_scene(&mut self, scene: &Scene) {
        match scene.layout {
            SceneLayout::Chart {
                ticks,
                is_histogram,
                series_count,
                overhang,
            } => {
                let class = match ticks {
                    _ if is_histogram => " binned",
                    TickLayout::Horizontal => "",
                    TickLayout::Staggered => " staggered",
                    TickLayout::Rotated => " turned",
                    TickLayout::Sideways => " sideways",
                };
                write!(
                    self,
                    r#"<div class="chart{class}" style="--series:{series_count};--reach:{overhang}">"#
                );
            }
            SceneLayout::Heatmap { aspect_ratio } => write!(
                self,
                r#"<div class="chart heatmap" style="--shape:{aspect_ratio:.3}">"#
            ),
            SceneLayout::Drawing => {
                let description = self.attribute(&scene.description);
                write!(
                    self,
                    r#"<div class="scroller" tabindex="0" role="img" aria-label="{description}">"#
                );
            }
        }
    }

    fn drawing_area(&mut self, scene: &Scene) {
        let [width, height] = [scene.size.0, scene.size.1].map(|units| units / UNITS_PER_PIXEL);
        let svg = scene.inline_svg(r#"aria-hidden="true""#);
        write!(
            self,
            r#"<div class="drawing" style="--width:{width};--height:{height}">{svg}"#
        );
        for label in &scene.labels {
            let kind = match label.kind {
                LabelKind::Inside => "",
                LabelKind::Beside => "near",
                LabelKind::Small => "small",
            };
            let colour = Some(label.colour).filter(|it| *it != Colour::Black);
            let class = classes(&[kind, colour.map_or("", Colour::name)]);
            let [left, bottom] = label.at.map(|share| 100.0 * share);
            let content = self.plain(&label.content);
            write!(
                self,
                r#"<span{class} style="left:{left:.2}%;bottom:{bottom:.2}%">{content}</span>"#
            );
        }
        write!(self, "</div>");
    }

    fn scene_legend(&mut self, scene: &Scene) {
        if scene.legend.is_empty() {
            return;
        }
        write!(self, r#"<ul class="legend">"#);
        for entry in &scene.legend {
            let sample = scene.inline_sample(&entry.sample);
            let name = self.plain(&entry.name);
            write!(self, "<li>{sample}<span>{name}</span></li>");
        }
        write!(self, "</ul>");
    }

    fn axis_title(&mut self, edge: &str, title: Option<&Notation>) {
        if let Some(title) = title {
            write!(self, r#"<p class="axis {edge}">{}</p>"#, self.plain(title));
        }
    }

    fn ticks(&mut self, edge: &str, ticks: &[Tick]) {
        write!(self, r#"<div class="ticks {edge}" aria-hidden="true">"#);
        for tick in ticks {
            let (percent, label) = (100.0 * tick.position, self.plain(&tick.label));
            write!(self, r#"<span style="--at:{percent:.1}%">{label}</span>"#);
        }
        write!(self, "</div>");
    }

    fn plot_area(&mut self, scene: &Scene) {
        let description = self.attribute(&scene.description);
        let svg = scene.inline_svg(r#"preserveAspectRatio="none""#);
        write!(
            self,
            r#"<div class="plot" tabindex="0" role="img" aria-label="{description}">{svg}</div>"#
        );
    }

    fn colour_bar(&mut self, bar: &ColourBar) {
        let (least, greatest) = (self.plain(&bar.least), self.plain(&bar.greatest));
        write!(
            self,
            r#"<p class="ramp">{least} <span style="background:linear-gradient(90deg"#
        );
        for [red, green, blue] in bar.gradient {
            write!(self, ",#{red:02x}{green:02x}{blue:02x}");
        }
        write!(self, r#")"></span> {greatest}</p>"#);
    }
}
