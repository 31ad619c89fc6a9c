//! Charts and heat maps as HTML, each with its data. Start at [`HtmlWriter::chart`].

use super::HtmlWriter;
use crate::exhibit::{Chart, Heatmap, SeriesKind};
use crate::render::exhibits::chart::{
    Axes, DataTable, heatmap_headers, heatmap_scene, scene_on, value_label,
};

impl HtmlWriter<'_> {
    /// A chart, with its data folded away under it.
    pub(super) fn chart(&mut self, chart: &Chart) {
        let axes = Axes::of(chart, self.messages);
        self.scene(&scene_on(&axes, chart, self.messages), |writer| {
            writer.open_data();
            for table in DataTable::all(chart) {
                writer.data_table(&table, chart, &axes);
            }
            write!(writer, "</details>");
        });
    }

    fn open_data(&mut self) {
        let label = self.word("chart.data");
        write!(self, r#"<details class="data"><summary>{label}</summary>"#);
    }

    /// A table of data, with the position at which each cell is drawn, in thousandths, and
    /// whether it is a bar. A script uses these to find the value under the pointer.
    fn data_table(&mut self, data: &DataTable, chart: &Chart, axes: &Axes) {
        write!(self, r#"<div data-spots=""#);
        for (series, point) in data.cells() {
            let position = axes.locate(series, point);
            let [x, y] = position.map(|part| (1000.0 * part.clamp(0.0, 1.0)).round() as u16);
            let is_bar = chart.series[series].mark == SeriesKind::Bars;
            write!(self, "{x},{y}{} ", if is_bar { ",bar" } else { "" });
        }
        write!(self, r#"">"#);
        self.table(&data.table(chart));
        write!(self, "</div>");
    }

    /// A heat map, with its data folded away under it.
    pub(super) fn heatmap(&mut self, heatmap: &Heatmap) {
        self.scene(&heatmap_scene(heatmap), |writer| {
            writer.open_data();
            writer.table_with_extra_cells(&heatmap_headers(heatmap), |writer, row| {
                writer.values(&heatmap.rows[row])
            });
            write!(writer, "</details>");
        });
    }

    /// Cells of the data table. There may be 100,000, so natural numbers go straight to the page.
    fn values(&mut self, values: &[f64]) {
        for &value in values {
            let natural = value as u32;
            if f64::from(natural) == value {
                write!(self, "<td>{natural}</td>");
            } else {
                write!(self, "<td>{}</td>", self.plain(&value_label(value)));
            }
        }
    }
}
