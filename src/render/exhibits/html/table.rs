//! Tables as HTML. Start at [`HtmlWriter::table`].

use super::{HtmlWriter, class_if, classes};
use crate::exhibit::{Notation, Table, TableCell, Tightness};
use crate::render::escape::Escaped;
use crate::render::exhibits::column::{Alignment, ColumnLayout, column_count, square_side, widest};
use crate::render::exhibits::sentences::sized;
use crate::render::notation;

/// A table with more rows than this scrolls within a box of limited height.
const MOST_ROWS_IN_VIEW: usize = 33;
/// A table with more columns than this says how large it is, as few pages show them all.
const MOST_COLUMNS_IN_VIEW: usize = 27;
/// An operation table has square cells unless an entry is wider than this many digits.
const WIDEST_IN_SQUARE: usize = 3;
/// The style sheet has this many shades.
const DARKEST_SHADE: u8 = 4;

impl HtmlWriter<'_> {
    pub(super) fn table(&mut self, table: &Table) {
        self.table_with_extra_cells(table, |_, _| {});
    }

    /// A table in which `extra_cells`, given the index of a row, writes any further cells of it.
    pub(super) fn table_with_extra_cells(
        &mut self,
        table: &Table,
        extra_cells: impl Fn(&mut Self, usize),
    ) {
        let (rows, columns) = (table.rows.len(), column_count(&table.header, &table.rows));
        let is_long = rows > MOST_ROWS_IN_VIEW;
        let class = class_if(is_long, " long");
        write!(self, r#"<div class="tabular">"#);
        self.open_scroller(class, &sized("table.label", rows, columns));
        self.open_table(table);
        let layout = TableLayout::of(table);
        if !table.header.is_empty() {
            self.header_row(table, &layout);
        }
        write!(self, "<tbody>");
        for (index, row) in table.rows.iter().enumerate() {
            write!(self, "<tr>");
            if !table.row_header.is_empty() {
                let blank = Notation::blank();
                let header = table.row_header.get(index).unwrap_or(&blank);
                self.header(header, "row", layout.class(None), table);
            }
            for (column, cell) in row.iter().enumerate() {
                self.cell(cell, column, &layout);
            }
            extra_cells(self, index);
            write!(self, "</tr>");
        }
        write!(self, "</tbody></table></div>");
        if is_long || rows == 0 || columns > MOST_COLUMNS_IN_VIEW {
            let size = self.sentence(&sized("table.size", rows, columns));
            write!(self, r#"<p class="extent">{size}</p>"#);
        }
        self.table_legend(&table.legend);
        write!(self, "</div>");
    }

    fn open_table(&mut self, table: &Table) {
        let total = class_if(table.has_total, " totalled");
        let Some(operation) = &table.operation else {
            return write!(self, r#"<table class="ruled{total}">"#);
        };
        let entries = table.rows.iter().flatten().map(|cell| &cell.content);
        let digits = widest(entries.chain(&table.header), self.messages);
        let side = square_side(digits);
        let across = column_count(&table.header, &table.rows) + 1;
        let shape = class_if(digits <= WIDEST_IN_SQUARE, " square");
        let form = match operation {
            Notation::Operator(_) => "operator",
            Notation::Relation(_) => "relation",
            _ => "function",
        };
        write!(
            self,
            r#"<table class="operation{shape}{total}" style="--side:{side:.1};--across:{across}" data-{form}="{}">"#,
            Escaped(notation::text(operation, self.messages).trim())
        );
    }

    fn header_row(&mut self, table: &Table, layout: &TableLayout) {
        write!(self, "<thead><tr>");
        if !table.row_header.is_empty() {
            let corner = table.corner.as_ref().map(|corner| self.plain(corner));
            let class = classes(&["corner", layout.class(None)]);
            match corner.filter(|corner| !corner.is_empty()) {
                Some(corner) => write!(self, r#"<th scope="col"{class}>{corner}</th>"#),
                None => write!(self, "<td{class}></td>"),
            }
        }
        for (column, header) in table.header.iter().enumerate() {
            self.header(header, "col", layout.class(Some(column)), table);
        }
        write!(self, "</tr></thead>");
    }

    fn header(&mut self, header: &Notation, scope: &str, alignment: &str, table: &Table) {
        // The script that reads a cell out, as in (a + 1) ⊗ b, brackets a `loose` operand.
        let is_loose = table.operation.is_some() && header.tightness() < Tightness::Product;
        let class = classes(&[alignment, class_if(is_loose, "loose")]);
        let content = self.plain(header);
        write!(self, r#"<th scope="{scope}"{class}>{content}</th>"#);
    }

    fn cell(&mut self, cell: &TableCell, column: usize, layout: &TableLayout) {
        let mark = class_if(cell.marked, "marked");
        let class = classes(&[layout.class(Some(column)), &shade(cell.shade), mark]);
        write!(self, "<td{class}");
        if let Some(column) = layout.body.get(column)
            && let Some((digits, lacks_point)) = column.missing_decimals(&cell.content)
        {
            let point = if lacks_point { ".5" } else { "" };
            write!(self, r#" style="--lack:{digits}{point}ch""#);
        }
        write!(self, ">{}</td>", self.plain(&cell.content));
    }

    fn table_legend(&mut self, legend: &[(Option<u8>, Notation)]) {
        if legend.is_empty() {
            return;
        }
        write!(self, r#"<ul class="legend">"#);
        for (level, meaning) in legend {
            let class = level.map_or("marked".to_owned(), shade);
            let meaning = self.plain(meaning);
            write!(
                self,
                r#"<li><span class="swatch {class}"></span><span>{meaning}</span></li>"#
            );
        }
        write!(self, "</ul>");
    }
}

/// How each column lines up. It is empty for an operation table, whose entries are all centred.
#[derive(Default)]
struct TableLayout {
    row_header: Option<ColumnLayout>,
    body: Vec<ColumnLayout>,
}

impl TableLayout {
    fn of(table: &Table) -> Self {
        match table.operation {
            Some(_) => Self::default(),
            None => Self {
                row_header: Some(ColumnLayout::of(table.row_header.iter())),
                body: ColumnLayout::of_table(table),
            },
        }
    }

    /// The class for a column of the body, or for the row headers. Numbers, the commonest, need none.
    fn class(&self, column: Option<usize>) -> &'static str {
        let column = column.map_or(self.row_header.as_ref(), |index| self.body.get(index));
        match column.map(|column| column.alignment) {
            Some(Alignment::Left) => "left",
            Some(Alignment::Centre) => "centre",
            Some(Alignment::Right) | None => "",
        }
    }
}

fn shade(level: u8) -> String {
    match level.min(DARKEST_SHADE) {
        0 => String::new(),
        level => format!("shade-{level}"),
    }
}
