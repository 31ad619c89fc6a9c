//! Tables, grids and cards as Markdown tables. Start at [`MarkdownWriter::table`].
//!
//! Markdown has no shades, and a marked entry is bold.

use super::MarkdownWriter;
use super::grid_drawing::{grid_drawing, is_picture};
use crate::exhibit::{CardRow, Grid, LineSum, Notation, Table};
use crate::render::exhibits::column::{Alignment, ColumnLayout, column_count};
use crate::render::exhibits::drawing::drawing_scene;
use crate::render::markdown::{MarkdownLine, stacked, table};

const CENTRED: &str = ":-:";

impl MarkdownWriter<'_> {
    fn entry(&self, content: &Notation, is_bold: bool) -> String {
        MarkdownLine::of(|line| line.marked(if is_bold { "**" } else { "" }, &self.value(content)))
    }

    /// The cell that opens a row, if the rows have headers.
    fn row_start(
        &self,
        headers: &[Notation],
        header: Option<&Notation>,
        is_bold: bool,
    ) -> Vec<String> {
        let entry = || header.map_or_else(String::new, |it| self.entry(it, is_bold));
        Vec::from_iter((!headers.is_empty()).then(entry))
    }

    pub(super) fn table(&self, data: &Table) -> String {
        let headers = &data.row_header[..];
        let mut head = self.row_start(headers, data.corner.as_ref(), false);
        head.extend(data.header.iter().map(|header| self.value(header)));
        let mut rows = vec![head];
        for (index, cells) in data.rows.iter().enumerate() {
            let is_total = data.has_total && index + 1 == data.rows.len();
            let mut row = self.row_start(headers, headers.get(index), true);
            for cell in cells {
                row.push(self.entry(&cell.content, cell.marked || is_total));
            }
            rows.push(row);
        }
        let first = (!headers.is_empty()).then(|| ColumnLayout::of(headers.iter()));
        let columns = first.into_iter().chain(ColumnLayout::of_table(data));
        let rules = columns.map(|column| match column.alignment {
            _ if data.operation.is_some() => CENTRED,
            Alignment::Left => ":--",
            Alignment::Centre => CENTRED,
            Alignment::Right => "--:",
        });
        let marks = data.legend.iter().filter(|(shade, _)| shade.is_none());
        let marks = marks.map(|(_, meaning)| self.entry(meaning, true));
        let table = table(&Vec::from_iter(rules), &rows);
        stacked([table].into_iter().chain(marks))
    }

    pub(super) fn grid(&mut self, grid: &Grid) -> String {
        if is_picture(grid) {
            return self.picture(&drawing_scene(&grid_drawing(grid)));
        }
        let (headers, sums) = (&grid.row_header[..], grid.sums.as_ref());
        let columns = column_count(&grid.header, &grid.rows);
        let mut head = self.row_start(headers, None, false);
        head.extend(grid.header.iter().map(|header| self.value(header)));
        head.resize(head.len() + columns - grid.header.len(), String::new());
        head.extend(sums.map(|sums| self.sum('↗', &sums.antidiagonal)));
        let mut rows = vec![head];
        for (index, cells) in grid.rows.iter().enumerate() {
            let mut row = self.row_start(headers, headers.get(index), true);
            for cell in cells {
                row.push(self.entry(&cell.content, cell.marked));
            }
            row.extend(sums.and_then(|sums| Some(self.sum('→', sums.rows.get(index)?))));
            rows.push(row);
        }
        if let Some(sums) = sums {
            let mut row = self.row_start(headers, None, false);
            row.extend(sums.columns.iter().map(|sum| self.sum('↓', sum)));
            row.push(self.sum('↘', &sums.diagonal));
            rows.push(row);
        }
        table(&vec![CENTRED; rows[0].len()], &rows)
    }

    fn sum(&self, direction: char, sum: &LineSum) -> String {
        let verdict = if sum.is_wrong { " ✗" } else { "" };
        // The variation selector keeps an arrow from becoming an emoji.
        format!("{direction}\u{fe0e} {}{verdict}", self.value(&sum.total))
    }

    pub(super) fn cards(&self, hands: &[CardRow]) -> String {
        let across = hands.iter().map(|it| it.cards.len()).fold(0, usize::max);
        let mut rows = vec![Vec::new()];
        for hand in hands {
            let cards = hand.cards.iter().map(|place| {
                place.map_or_else(String::new, |card| {
                    self.entry(&Notation::text(card.face), card.marked)
                })
            });
            let mut row: Vec<_> = cards.collect();
            row.resize(across, String::new());
            let remark = hand.remark.as_ref().map(|remark| self.value(remark));
            let verdict = if hand.fails { "✗ " } else { "" };
            row.push(verdict.to_owned() + &remark.unwrap_or_default());
            rows.push(row);
        }
        table(&[vec![CENTRED; across], vec![":--"]].concat(), &rows)
    }
}
