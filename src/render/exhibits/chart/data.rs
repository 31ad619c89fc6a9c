//! A chart in words and figures: its summary and its tables. Start at [`summary`] and [`DataTable::all`].

use super::axes::points;
use crate::exhibit::{Axis, Chart, DataPoint, Message, Notation, Plot, Series, SeriesKind, Table};

/// A curve's points are only samples, so about this many are enough for a table.
const SAMPLES_LISTED: usize = 50;

/// What a chart shows, for a reader who cannot see it.
pub(in super::super) fn summary(chart: &Chart) -> Message {
    let kind = match (&chart.plot, chart.series.first().map(|series| series.mark)) {
        (Plot::Bins(_), _) => "chart.histogram",
        (_, Some(SeriesKind::Bars)) => "chart.bars",
        (_, Some(SeriesKind::Dots)) => "chart.dots",
        (_, Some(SeriesKind::Curve)) => "chart.curve",
        (_, Some(SeriesKind::Line) | None) => "chart.lines",
    };
    let by_x = |a: &&DataPoint, b: &&DataPoint| a.x.total_cmp(&b.x);
    let by_y = |a: &&DataPoint, b: &&DataPoint| a.y.total_cmp(&b.y);
    let x =
        |point: Option<&DataPoint>| point.map_or(Notation::blank(), |point| x_value(chart, point));
    let y = |point: Option<&DataPoint>| point.map_or(Notation::blank(), y_value);
    Message::new("chart.summary")
        .with("kind", Message::new(kind))
        .with("x", title(&chart.x, x_name(chart)))
        .with("first", x(points(chart).min_by(by_x)))
        .with("last", x(points(chart).max_by(by_x)))
        .with("y", title(&chart.y, y_name(chart)))
        .with("least", y(points(chart).min_by(by_y)))
        .with("greatest", y(points(chart).max_by(by_y)))
}

/// Neighbouring series that have the same `x` values, and so can share a table.
pub(in super::super) struct DataTable<'a> {
    /// The index of each series, with its listed points.
    columns: Vec<(usize, Vec<&'a DataPoint>)>,
}

impl<'a> DataTable<'a> {
    pub fn all(chart: &'a Chart) -> Vec<Self> {
        let mut tables: Vec<Self> = Vec::new();
        for (index, series) in chart.series.iter().enumerate() {
            let column = (index, listed_points(series));
            match tables.last_mut() {
                Some(table) if table.has_rows(&column.1) => table.columns.push(column),
                _ => tables.push(Self {
                    columns: vec![column],
                }),
            }
        }
        tables
    }

    pub fn table(&self, chart: &Chart) -> Table {
        let heading = |&(index, _): &(usize, _)| heading(chart, &chart.series[index]);
        let row = |row| self.row(row).map(|(_, point)| y_value(point)).collect();
        let header = self.columns.iter().map(heading).collect();
        let first_column = self.first_column().iter();
        Table {
            corner: Some(title(&chart.x, x_name(chart))),
            row_header: first_column.map(|point| x_value(chart, point)).collect(),
            ..Table::new(header, (0..self.first_column().len()).map(row))
        }
    }

    /// The series and the point of each cell of the table, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (usize, &'a DataPoint)> {
        (0..self.first_column().len()).flat_map(|row| self.row(row))
    }

    fn row(&self, row: usize) -> impl Iterator<Item = (usize, &'a DataPoint)> {
        let columns = self.columns.iter();
        columns.map(move |(series, points)| (*series, points[row]))
    }

    fn first_column(&self) -> &[&'a DataPoint] {
        &self.columns[0].1
    }

    fn has_rows(&self, points: &[&DataPoint]) -> bool {
        let key = |point: &&DataPoint| (point.x, point.x_text.clone());
        self.first_column()
            .iter()
            .map(key)
            .eq(points.iter().map(key))
    }
}

/// A column's heading. Dots added to a line may share its name, so theirs says "dots".
fn heading(chart: &Chart, series: &Series) -> Notation {
    let name = series.name.clone();
    let name = name.unwrap_or_else(|| title(&chart.y, y_name(chart)));
    if series.mark == SeriesKind::Dots && chart.series[0].mark != SeriesKind::Dots {
        return Message::new("chart.added-dots").with("name", name).into();
    }
    name
}

fn listed_points(series: &Series) -> Vec<&DataPoint> {
    let points = series.runs.iter().flatten();
    let count = points.clone().count();
    let stride = match series.mark {
        SeriesKind::Curve => (count / SAMPLES_LISTED).max(1),
        _ => 1,
    };
    let is_listed = |(index, _): &(usize, _)| index.is_multiple_of(stride) || index + 1 == count;
    points
        .enumerate()
        .filter(is_listed)
        .map(|(_, point)| point)
        .collect()
}

fn x_value(chart: &Chart, point: &DataPoint) -> Notation {
    match &chart.plot {
        Plot::Categories(names) if let Some(name) = names.get(point.x as usize) => name.clone(),
        Plot::Numbers => Notation::number(&point.x_text),
        _ => Notation::text(&point.x_text),
    }
}

fn y_value(point: &DataPoint) -> Notation {
    Notation::number(&point.y_text)
}

fn title(axis: &Axis, default: Notation) -> Notation {
    axis.label.clone().unwrap_or(default)
}

fn x_name(chart: &Chart) -> Notation {
    match chart.plot {
        Plot::Numbers => Notation::name("x"),
        Plot::Categories(_) => Message::new("chart.category").into(),
        Plot::Bins(_) => Message::new("chart.bin").into(),
    }
}

fn y_name(chart: &Chart) -> Notation {
    match chart.plot {
        Plot::Numbers => Notation::name("y"),
        Plot::Categories(_) => Message::new("chart.value").into(),
        Plot::Bins(_) => Message::new("chart.count").into(),
    }
}
