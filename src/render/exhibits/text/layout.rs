//! Lines text up in a terminal, where a CJK character is two columns wide. Start at [`aligned`].

use unicode_width::UnicodeWidthStr;

use crate::render::exhibits::column::Alignment;

/// The width of a line that panels share. No entry widens its column past this either, or one
/// huge entry would be paid for in every row.
pub(super) const LINE_WIDTH: usize = 100;

/// The text of one cell.
pub(super) struct Entry {
    text: String,
    alignment: Alignment,
}

impl Entry {
    pub fn new(text: String, alignment: Alignment) -> Self {
        let text = text.replace(char::is_control, " ");
        Self { text, alignment }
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
pub(super) fn widths(rows: &[Vec<Entry>]) -> Vec<usize> {
    let mut widths = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, entry) in widths.iter_mut().zip(row) {
            *width = entry.width().min(LINE_WIDTH).max(*width);
        }
    }
    widths
}

/// One line for each row, with `gap` between its columns.
pub(super) fn aligned(rows: &[Vec<Entry>], gap: &str) -> Vec<String> {
    let widths = widths(rows);
    let line = |row: &Vec<Entry>| {
        let entries = row.iter().zip(&widths);
        let padded: Vec<_> = entries.map(|(entry, &width)| entry.padded(width)).collect();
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
    let mut shelves: Vec<Vec<&str>> = Vec::new();
    let mut used = 0;
    for text in texts {
        let width = text.lines().map(str::width).max().unwrap_or_default();
        match shelves.last_mut() {
            Some(shelf) if used + width <= LINE_WIDTH => shelf.push(text),
            _ => {
                shelves.push(vec![text]);
                used = 0;
            }
        }
        used += width + GAP.len();
    }
    let shelf_text = |shelf: Vec<&str>| {
        let height = shelf.iter().map(|text| text.lines().count()).max();
        let mut columns: Vec<_> = shelf.into_iter().map(str::lines).collect();
        let row = |_| {
            let lines = columns
                .iter_mut()
                .map(|lines| lines.next().unwrap_or_default());
            (lines.map(|line| Entry::new(line.to_owned(), Alignment::Left))).collect()
        };
        let rows: Vec<_> = (0..height.unwrap_or_default()).map(row).collect();
        aligned(&rows, GAP).join("\n")
    };
    let shelves: Vec<_> = shelves.into_iter().map(shelf_text).collect();
    shelves.join("\n\n")
}
