//! Lines text up in a terminal, where a CJK character is two columns wide. Start at [`aligned`].

use unicode_width::UnicodeWidthStr;

use crate::render::exhibits::column::Alignment;

/// The width of a line that panels share. No cell widens its column past this either, or one
/// huge cell would pad every row to its length.
pub(super) const LINE_WIDTH: usize = 100;

/// The text of one cell.
pub(super) struct TextCell {
    text: String,
    alignment: Alignment,
}

impl TextCell {
    pub fn new(text: String, alignment: Alignment) -> Self {
        let text = text.replace(char::is_control, " ");
        Self { text, alignment }
    }

    pub fn left(text: String) -> Self {
        Self::new(text, Alignment::Left)
    }

    pub fn width(&self) -> usize {
        self.text.width()
    }

    pub fn padded(&self, width: usize) -> String {
        let spare = width.saturating_sub(self.width());
        let before = match self.alignment {
            Alignment::Left => 0,
            Alignment::Centre => spare / 2,
            Alignment::Right => spare,
        };
        " ".repeat(before) + &self.text + &" ".repeat(spare - before)
    }
}

/// The width of each column of rows that may be ragged.
pub(super) fn widths(rows: &[Vec<TextCell>]) -> Vec<usize> {
    let mut widths = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.width().min(LINE_WIDTH).max(*width);
        }
    }
    widths
}

/// One line for each row, with `gap` between its columns.
pub(super) fn aligned(rows: &[Vec<TextCell>], gap: &str) -> Vec<String> {
    let widths = widths(rows);
    let line = |row: &Vec<TextCell>| {
        let cells = row.iter().zip(&widths);
        let padded: Vec<_> = cells.map(|(cell, &width)| cell.padded(width)).collect();
        padded.join(gap).trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// The text after `lead`, with its later lines indented to match.
pub(super) fn indented(lead: &str, text: &str) -> String {
    let indent = " ".repeat(lead.width());
    let lines = text.split('\n').enumerate().map(|(index, line)| {
        let margin = if index == 0 { lead } else { &indent };
        format!("{margin}{line}").trim_end().to_owned()
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Texts of several lines beside each other, as many as fit, and then the next ones below.
pub(super) fn side_by_side(texts: &[String]) -> String {
    const GAP: &str = "    ";
    let mut bands: Vec<Vec<&str>> = Vec::new();
    let mut used = 0;
    for text in texts {
        let width = text.lines().map(str::width).max().unwrap_or_default();
        match bands.last_mut() {
            Some(band) if used + width <= LINE_WIDTH => band.push(text),
            _ => {
                bands.push(vec![text]);
                used = 0;
            }
        }
        used += width + GAP.len();
    }
    let band_text = |band: Vec<&str>| {
        let height = band.iter().map(|text| text.lines().count()).max();
        let mut columns: Vec<_> = band.into_iter().map(str::lines).collect();
        let row = |_| {
            let lines = columns.iter_mut().map(|it| it.next().unwrap_or_default());
            lines.map(|line| TextCell::left(line.to_owned())).collect()
        };
        let rows: Vec<_> = (0..height.unwrap_or_default()).map(row).collect();
        aligned(&rows, GAP).join("\n")
    };
    let bands: Vec<_> = bands.into_iter().map(band_text).collect();
    bands.join("\n\n")
}
