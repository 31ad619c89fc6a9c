//! Charts: checks their data, and leaves the drawing to `render`.

mod histogram;
mod options;
mod plot;
mod sampling;

use super::arguments::{Label, as_usize};
use super::tables::{common_width, optional_cell};
use crate::budget::limits::CHART_POINTS;
use crate::calc::{Dict, Entries, Error, FromValue, Machine, Outcome, Topic, Value};
use crate::exhibit::{DataPoint, Exhibit, Heatmap, Notation, Plot, Series, SeriesKind};
use options::{ChartOptions, Datum};
pub(super) use plot::trace;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("line_chart(series, points=, x_label=, y_label=, log_x=false, log_y=false, y_range=)", line_chart)
        .about("Lines through `(x, y)` pairs, or through each of a dict of named series. `points` adds dots in the same form, and equal names share a colour. Every chart takes the same options: `y_range` is `(low, high)`, and a value ≤ 0 on a log axis is an error.")
        .picture("line_chart({\"squares\": [(n, n^2) for n in 0..9]}, x_label=\"n\")");
    topic
        .function(
            "scatter_chart(series, x_label=, y_label=, log_x=false, log_y=false, y_range=)",
            |machine: &mut Machine, series: NamedSeries<PointList>, options: ChartOptions| {
                options.chart(machine, Plot::Numbers, marked(series, SeriesKind::Dots))
            },
        )
        .about("A dot for each `(x, y)` pair, of one series or of a dict of them.")
        .picture("scatter_chart([(n, euler_phi(n)) for n in 1..200])");
    topic
        .function("bar_chart(bars, x_label=, y_label=, log_x=false, log_y=false, y_range=)", bar_chart)
        .about("A bar for each entry of a dict. A dict of such dicts gives named series, side by side.")
        .picture("bar_chart({n: len(divisors(n)) for n in 1..12}, y_label=\"divisors\")");
    topic
        .function("histogram(values, bins=, x_label=, y_label=, log_x=false, log_y=false, y_range=)", histogram::histogram)
        .about("How many values fall in each bin. `bins` is their number, or a list of their edges. A bin holds its left edge, and the last holds both.")
        .picture("histogram([a + b for a in 1..6 for b in 1..6])");
    topic
        .function("heatmap(rows, x_label=, y_label=)", heatmap)
        .about("A table of numbers drawn as colours. A nimber or a ring element counts as its `int`, here and in every chart.")
        .picture("heatmap([[a ⊕ b for b in 0..63] for a in 0..63])");
    topic
        .function("plot(f, a, b, x_label=, y_label=, log_x=false, log_y=false, y_range=, points=)", plot::plot)
        .about("The graph of a function, or of a list or a dict of them, from `a` to `b`, with a gap where it jumps or is undefined. Between exact ends, `f` is given exact numbers. `points` adds dots, as in `line_chart`.")
        .picture("plot(lambda x: 1 / x, -1, 1, y_range=(-5, 5))")
        .picture("plot([sin, cos], 0, pi, points=[(pi / 4, sqrt(2) / 2)])");
}

/// One series, or a dict of them with their names.
struct NamedSeries<T>(Vec<(Option<Notation>, T)>);

impl<T: FromValue> FromValue for NamedSeries<T> {
    fn kind() -> String {
        format!("{}, or a dict of them", T::kind())
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        if !matches!(value, Value::Dict(_)) {
            return Ok(Self(vec![(None, T::from_value(value, machine)?)]));
        }
        let Entries::<T>(entries) = Entries::from_value(value, machine)?;
        let named = entries
            .into_iter()
            .map(|(name, series)| Ok((Some(name.cell(&mut machine.budget)?), series)));
        named.collect::<Outcome<_>>().map(Self)
    }
}

/// The memory of one point, with the texts of its coordinates.
const POINT_BYTES: usize = 128;

struct PointList(Vec<DataPoint>);

impl FromValue for PointList {
    fn kind() -> String {
        "a list of (x, y) pairs".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        let pairs = machine.collect(&value)?;
        CHART_POINTS.check(pairs.len())?;
        machine.borrow_memory(pairs.len() * POINT_BYTES);
        let point = |pair| {
            let (x, y) = <(Datum, Datum)>::from_value(pair, machine)?;
            Ok(Datum::point(x, y))
        };
        pairs
            .into_iter()
            .map(point)
            .collect::<Outcome<_>>()
            .map(Self)
    }
}

fn marked(NamedSeries(series): NamedSeries<PointList>, mark: SeriesKind) -> Vec<Series> {
    series
        .into_iter()
        .map(|(name, PointList(points))| Series::unbroken(name, mark, points))
        .collect()
}

fn line_chart(
    machine: &mut Machine,
    lines: NamedSeries<PointList>,
    dots: Option<NamedSeries<PointList>>,
    options: ChartOptions,
) -> Outcome {
    let mut series = marked(lines, SeriesKind::Line);
    if let Some(dots) = dots {
        series.extend(marked(dots, SeriesKind::Dots));
    }
    options.chart(machine, Plot::Numbers, series)
}

fn bar_chart(
    machine: &mut Machine,
    Entries(entries): Entries<Value>,
    options: ChartOptions,
) -> Outcome {
    let is_grouped = entries
        .first()
        .is_some_and(|(_, first)| matches!(first, Value::Dict(_)));
    let groups = match is_grouped {
        true => entries
            .into_iter()
            .map(|(name, bars)| Ok((Some(name), Entries::from_value(bars, machine)?.0)))
            .collect::<Outcome<_>>(),
        false => Ok(vec![(None, entries)]),
    };
    let blamed = |error: Error| error.or_in_argument("bars");
    let (mut categories, mut places) = (Vec::new(), Dict::default());
    let (mut series, mut total) = (Vec::new(), 0);
    for (name, bars) in groups.map_err(blamed)? {
        total += bars.len();
        CHART_POINTS.check(total)?;
        let mut points = Vec::new();
        for (category, height) in bars {
            let budget = &mut machine.budget;
            let known = places.get(&category, budget)?.and_then(as_usize);
            let number = known.unwrap_or(categories.len()) as f64;
            if known.is_none() {
                places.insert(category.clone(), categories.len().into(), budget)?;
                categories.push(category.cell(budget)?);
            }
            let text = String::new();
            let height = Datum::from_value(height, machine).map_err(blamed)?;
            points.push(Datum::point(Datum { number, text }, height));
        }
        let name = optional_cell(name.as_ref(), &mut machine.budget)?;
        series.push(Series::unbroken(name, SeriesKind::Bars, points));
    }
    options.chart(machine, Plot::Categories(categories), series)
}

fn heatmap(
    machine: &mut Machine,
    rows: Vec<Vec<Value>>,
    x_label: Option<Label>,
    y_label: Option<Label>,
) -> Outcome {
    let cells = rows.len() * common_width(&rows)?;
    CHART_POINTS.check(cells)?;
    if cells == 0 {
        return Err(options::nothing_to_draw());
    }
    let mut row = |row: Vec<Value>| {
        row.into_iter()
            .map(|cell| options::position(cell, machine))
            .collect()
    };
    let rows = rows
        .into_iter()
        .map(&mut row)
        .collect::<Outcome<_>>()
        .map_err(|error| error.or_in_argument("rows"))?;
    let heatmap = Exhibit::Heatmap(Heatmap {
        rows,
        x_label: Label::shown(x_label, machine)?,
        y_label: Label::shown(y_label, machine)?,
    });
    Ok(Value::picture(heatmap, &mut machine.budget)?)
}
