//! A rectangle of numbers as an image with one pixel a cell. Start at [`heatmap_scene`].

use super::scale::{Extent, Scale};
use super::ticks::round_stride;
use crate::exhibit::{Heatmap, Message, Notation, Table};
use crate::render::exhibits::scene::{AxisLabels, Bitmap, ColourBar, Rgb, Scene, SceneLayout};
use crate::render::exhibits::sentences::sized;

/// From night blue through teal to straw. Lightness rises all the way, so the order survives any
/// colour blindness and grey print, and both ends stand out from light and dark paper.
const GRADIENT: [Rgb; 6] = [
    [0x24, 0x20, 0x5c],
    [0x23, 0x4f, 0x8c],
    [0x1f, 0x7f, 0x98],
    [0x4c, 0xaa, 0x8e],
    [0xaa, 0xcb, 0x78],
    [0xf9, 0xe4, 0x8f],
];
/// The most ticks along a side.
const MOST_TICKS: usize = 8;

pub(in super::super) fn heatmap_scene(heatmap: &Heatmap) -> Scene {
    let (rows, columns) = size(heatmap);
    let extent = Extent::of(heatmap.rows.iter().flatten().copied());
    let aspect_ratio = (columns as f64 / rows as f64).clamp(0.5, 4.0);
    let ticks_down = (MOST_TICKS as f64 / aspect_ratio.max(1.0)) as usize;
    let ticks_across = (MOST_TICKS as f64 * aspect_ratio.min(1.0)) as usize;
    Scene {
        description: heatmap_summary(heatmap),
        layout: SceneLayout::Heatmap { aspect_ratio },
        size: (columns as u32, rows as u32),
        background: Some(bitmap(heatmap, &extent)),
        layers: Vec::new(),
        labels: Vec::new(),
        left: AxisLabels {
            title: heatmap.y_label.clone(),
            ticks: index_scale(rows, ticks_down).ticks,
        },
        bottom: AxisLabels {
            title: heatmap.x_label.clone(),
            ticks: index_scale(columns, ticks_across).ticks,
        },
        legend: Vec::new(),
        colour_bar: Some(colour_bar(&extent)),
    }
}

fn colour_bar(extent: &Extent) -> ColourBar {
    let is_constant = extent.low >= extent.high;
    ColourBar {
        least: value_label(extent.low),
        greatest: value_label(extent.high),
        gradient: if is_constant {
            &[GRADIENT[0]; 2]
        } else {
            &GRADIENT
        },
    }
}

/// What a heat map shows, for a reader who cannot see it.
pub(in super::super) fn heatmap_summary(heatmap: &Heatmap) -> Message {
    let (rows, columns) = size(heatmap);
    let extent = Extent::of(heatmap.rows.iter().flatten().copied());
    sized("chart.heatmap", rows, columns)
        .with("least", value_label(extent.low))
        .with("greatest", value_label(extent.high))
}

/// The numbers of a heat map, under their indexes.
pub(in super::super) fn heatmap_table(heatmap: &Heatmap) -> Table {
    let cells = |row: &Vec<f64>| row.iter().map(|&value| value_label(value).into()).collect();
    Table {
        rows: heatmap.rows.iter().map(cells).collect(),
        ..heatmap_headers(heatmap)
    }
}

/// The table of a heat map, with its rows still empty.
pub(in super::super) fn heatmap_headers(heatmap: &Heatmap) -> Table {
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
pub(in super::super) fn value_label(value: f64) -> Notation {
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

/// Ticks on the indexes of a side. If its length is a power of two, so is their spacing, because
/// the patterns in such a table usually repeat at powers of two.
fn index_scale(count: usize, most_ticks: usize) -> Scale {
    let needed = count.div_ceil(most_ticks);
    let stride = if count.is_power_of_two() {
        needed.next_power_of_two()
    } else {
        round_stride(needed)
    };
    Scale::of_slots(count, stride, Notation::from)
}

fn bitmap(heatmap: &Heatmap, extent: &Extent) -> Bitmap {
    let (rows, columns) = size(heatmap);
    // Halving keeps differences finite. Constant data gives 0/0, which the cast turns into 0.
    let (low, high) = (extent.low / 2.0, extent.high / 2.0);
    let level = |value: &f64| (255.0 * ((value / 2.0 - low) / (high - low))).round() as u8;
    Bitmap {
        columns: columns as u32,
        rows: rows as u32,
        levels: heatmap.rows.iter().flatten().map(level).collect(),
        gradient: &GRADIENT,
    }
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
        let file = heatmap_scene(&heatmap).background.unwrap().png().unwrap();
        let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut pixels = [0; 18];
        let frame = decoder
            .read_info()
            .unwrap()
            .next_frame(&mut pixels)
            .unwrap();
        assert_eq!((frame.width, frame.height), (3, 2));
        assert_eq!(pixels, GRADIENT.as_flattened());
    }
}
