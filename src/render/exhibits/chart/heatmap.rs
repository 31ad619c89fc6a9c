//! A rectangle of numbers as an image with one pixel a cell. Start at [`Painter::heatmap`].

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::scale::{Extent, Scale};
use super::ticks::round_stride;
use crate::exhibit::{Heatmap, Message, Notation, Table};
use crate::render::exhibits::{Painter, sized};

/// From night blue through teal to straw. Lightness rises all the way, so the order survives any
/// colour blindness and grey print, and both ends stand out from light and dark paper.
const RAMP: [[u8; 3]; 6] = [
    [0x24, 0x20, 0x5c],
    [0x23, 0x4f, 0x8c],
    [0x1f, 0x7f, 0x98],
    [0x4c, 0xaa, 0x8e],
    [0xaa, 0xcb, 0x78],
    [0xf9, 0xe4, 0x8f],
];
/// The most ticks along a side.
const MOST_TICKS: usize = 8;

impl Painter<'_> {
    pub(in super::super) fn heatmap(&mut self, heatmap: &Heatmap) {
        let (rows, columns) = size(heatmap);
        let extent = Extent::of(heatmap.rows.iter().flatten().copied());
        let shape = (columns as f64 / rows as f64).clamp(0.5, 4.0);
        write!(
            self,
            r#"<div class="chart heatmap" style="--shape:{shape:.3}">"#
        );
        self.axis_title("beside", heatmap.y_label.as_ref());
        let down = (MOST_TICKS as f64 / shape.max(1.0)) as usize;
        self.ticks("beside", &indexes(rows, down).ticks);
        let view_box = format!(r#"viewBox="0 0 {columns} {rows}""#);
        self.open_plot(&heatmap_summary(heatmap), &view_box);
        write!(
            self,
            r#"<image width="{columns}" height="{rows}" href="data:image/png;base64,{}"/></svg></div>"#,
            STANDARD.encode(image(heatmap, &extent).unwrap_or_default())
        );
        let across = (MOST_TICKS as f64 * shape.min(1.0)) as usize;
        self.ticks("beneath", &indexes(columns, across).ticks);
        self.axis_title("beneath", heatmap.x_label.as_ref());
        self.ramp(&extent);
        self.open_data();
        self.table_ending_rows(&headers(heatmap), |painter, row| {
            painter.values(&heatmap.rows[row])
        });
        write!(self, "</details></div>");
    }

    /// Cells of the data table. There may be 100,000, so natural numbers go straight to the page.
    fn values(&mut self, values: &[f64]) {
        for &value in values {
            let natural = value as u32;
            if f64::from(natural) == value {
                write!(self, "<td>{natural}</td>");
            } else {
                write!(self, "<td>{}</td>", self.plain(&written(value)));
            }
        }
    }

    /// The key: the least value, the colours in order, and the greatest.
    fn ramp(&mut self, extent: &Extent) {
        let stops = if extent.low < extent.high {
            &RAMP[..]
        } else {
            &[RAMP[0]; 2]
        };
        let low = self.plain(&written(extent.low));
        write!(
            self,
            r#"<p class="ramp">{low} <span style="background:linear-gradient(90deg"#
        );
        for [red, green, blue] in stops {
            write!(self, ",#{red:02x}{green:02x}{blue:02x}");
        }
        write!(
            self,
            r#")"></span> {}</p>"#,
            self.plain(&written(extent.high))
        );
    }
}

/// What a heat map shows, for a reader who cannot see it.
pub(in super::super) fn heatmap_summary(heatmap: &Heatmap) -> Message {
    let (rows, columns) = size(heatmap);
    let extent = Extent::of(heatmap.rows.iter().flatten().copied());
    sized("chart.heatmap", rows, columns)
        .with("least", written(extent.low))
        .with("greatest", written(extent.high))
}

/// The numbers of a heat map, under their indexes.
pub(in super::super) fn heatmap_table(heatmap: &Heatmap) -> Table {
    let cells = |row: &Vec<f64>| row.iter().map(|&value| written(value).into()).collect();
    Table {
        rows: heatmap.rows.iter().map(cells).collect(),
        ..headers(heatmap)
    }
}

/// The table of a heat map, with its rows still empty.
fn headers(heatmap: &Heatmap) -> Table {
    let (rows, columns) = size(heatmap);
    Table {
        header: (0..columns).map(Notation::from).collect(),
        row_header: (0..rows).map(Notation::from).collect(),
        rows: vec![Vec::new(); rows],
        ..Table::default()
    }
}

fn size(heatmap: &Heatmap) -> (usize, usize) {
    let columns = heatmap.rows.first().map_or(0, Vec::len);
    (heatmap.rows.len(), columns)
}

/// A whole number in full, and any other to six figures.
fn written(value: f64) -> Notation {
    if value.fract() == 0.0 && value.abs() < 1e15 {
        return Notation::number(value as i64);
    }
    let rounded: f64 = format!("{value:.5e}").parse().unwrap_or(value);
    if (1e-4..1e15).contains(&rounded.abs()) {
        Notation::number(rounded)
    } else {
        Notation::Number(format!("{rounded:e}"))
    }
}

/// Ticks on the indexes of a side. One that is a power of two long is halved, as its pattern is.
fn indexes(count: usize, most_ticks: usize) -> Scale {
    let needed = count.div_ceil(most_ticks);
    let stride = if count.is_power_of_two() {
        needed.next_power_of_two()
    } else {
        round_stride(needed)
    };
    Scale::of_slots(count, stride, Notation::from)
}

/// A PNG file whose palette is the ramp.
fn image(heatmap: &Heatmap, extent: &Extent) -> Result<Vec<u8>, png::EncodingError> {
    let (rows, columns) = size(heatmap);
    // Halving keeps differences finite. Constant data gives 0/0, which the cast turns into 0.
    let (low, high) = (extent.low / 2.0, extent.high / 2.0);
    let level = |value: &f64| (255.0 * ((value / 2.0 - low) / (high - low))).round() as u8;
    let pixels: Vec<u8> = heatmap.rows.iter().flatten().map(level).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, columns as u32, rows as u32);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette((0..=255).flat_map(colour).collect::<Vec<_>>());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}

fn colour(level: u8) -> [u8; 3] {
    let along = usize::from(level) * (RAMP.len() - 1);
    let (stop, share) = (along / 255, along % 255);
    let (from, to) = (RAMP[stop], RAMP[(stop + 1).min(RAMP.len() - 1)]);
    std::array::from_fn(|channel| {
        let mixed = usize::from(from[channel]) * (255 - share) + usize::from(to[channel]) * share;
        (mixed / 255) as u8
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_image_has_a_pixel_for_each_cell_in_proportion_to_its_value() {
        let heatmap = Heatmap {
            rows: vec![vec![-1.0, 0.0, 1.0], vec![2.0, 3.0, 4.0]],
            x_label: None,
            y_label: None,
        };
        let file = image(&heatmap, &Extent::of([-1.0, 4.0].into_iter())).unwrap();
        let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut pixels = [0; 18];
        let frame = decoder
            .read_info()
            .unwrap()
            .next_frame(&mut pixels)
            .unwrap();
        assert_eq!((frame.width, frame.height), (3, 2));
        assert_eq!(pixels, RAMP.as_flattened());
    }
}
