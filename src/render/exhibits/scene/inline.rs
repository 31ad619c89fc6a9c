//! The shapes of a scene as SVG for a page, which the style sheet colours. Start at
//! [`Scene::inline_svg`].

use super::backend::Paint;
use super::draw::{Canvas, CanvasResult, PlotArea};
use super::{Layer, SAMPLE_SIZE, Scene, Size};

impl Scene {
    /// The plot area without its labels, as an `<svg>` with these attributes.
    pub fn inline_svg(&self, attributes: &str) -> String {
        svg_element(self.size, attributes, |canvas, area| {
            canvas.plot(area, self)
        })
    }

    /// The sample in an entry of the legend.
    pub fn inline_sample(&self, sample: &Layer) -> String {
        svg_element(SAMPLE_SIZE, r#"aria-hidden="true""#, |canvas, area| {
            canvas.layer(area, sample, self.layout)
        })
    }
}

/// An `<svg>` that is all one plot area.
fn svg_element(
    size: Size,
    attributes: &str,
    content: impl FnOnce(&Canvas, &PlotArea) -> CanvasResult,
) -> String {
    let shapes = Canvas::draw(size, Paint::StyleSheet, |canvas| {
        content(canvas, &canvas.plot_area((0, 0), size))
    });
    let (width, height) = size;
    format!(r#"<svg viewBox="0 0 {width} {height}" {attributes}>{shapes}</svg>"#)
}
