//! The graphs of functions, for a chart or for a drawing. Start at [`plot`] and [`trace`].

use super::options::{ChartOptions, Datum, position};
use super::sampling::{CurveSample, FunctionGraph, INVISIBLE, tolerance, usual_range};
use super::{NamedSeries, PointList, marked};
use crate::builtins::arguments::AnyNumber;
use crate::calc::{Callable, Error, FromValue, Machine, Outcome, Value};
use crate::diagnostic::{Cause, fault};
use crate::exhibit::{Notation, Plot, Series, SeriesKind};
use crate::maths::plane::{Point, Rectangle};
use crate::render::exhibits::clipped;

/// A function, or several with their names.
pub(super) struct Functions(Vec<(Option<Notation>, Callable)>);

impl FromValue for Functions {
    fn kind() -> String {
        "a function, or a list or a dict of them".to_owned()
    }

    /// In a list, a function goes by its own name or formula, and a lambda by its place: f₁, f₂, ….
    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        let (Value::List(_) | Value::Tuple(_)) = value else {
            return Ok(Self(NamedSeries::from_value(value, machine)?.0));
        };
        let mut functions = Vec::new();
        for (place, function) in (1_usize..).zip(Vec::<Callable>::from_value(value, machine)?) {
            let own = match &function.0 {
                Value::Function(_) => function.0.cell(&mut machine.budget).ok(),
                other => Some(other.cell(&mut machine.budget)?),
            };
            let is_free = |own: &_| {
                functions
                    .iter()
                    .all(|(name, _)| Some(own) != Option::as_ref(name))
            };
            machine.budget.spend_each(place, 4)?;
            let name = own
                .filter(is_free)
                .unwrap_or_else(|| Notation::name("f").subscript(place.into()));
            functions.push((Some(name), function));
        }
        Ok(Self(functions))
    }
}

pub(super) fn plot(
    machine: &mut Machine,
    Functions(functions): Functions,
    AnyNumber(a): AnyNumber,
    AnyNumber(b): AnyNumber,
    mut options: ChartOptions,
    dots: Option<NamedSeries<PointList>>,
) -> Outcome {
    let ends = [a, b];
    let (start, end) = interval(&ends, machine)?;
    if options.x.is_logarithmic && start <= 0.0 {
        let fault = fault!("a log axis has no place for the value {start}").hint("start above 0");
        return Err(Error::in_argument("a", fault));
    }
    let (mut series, mut heights, mut is_broken) = (Vec::new(), Vec::new(), false);
    for (name, Callable(function)) in functions {
        let graph = FunctionGraph {
            function: &function,
            ends: &ends,
            is_logarithmic: options.x.is_logarithmic,
            coordinate: None,
        };
        let samples = graph.samples(machine)?;
        let own = values_of(&samples);
        let (low, high) = options.y.range.unwrap_or_else(|| usual_range(&own));
        let runs = graph.runs(machine, &samples, tolerance(low, high, INVISIBLE))?;
        is_broken |= runs.len() > 1 || own.len() < samples.len();
        heights.extend(own);
        let mut point = |(x, y)| {
            Ok(Datum::point(
                Datum::approximate(x, machine)?,
                Datum::approximate(y, machine)?,
            ))
        };
        let runs = runs
            .into_iter()
            .map(|run| run.into_iter().map(&mut point).collect())
            .collect::<Outcome<_>>()?;
        series.push(Series {
            name,
            mark: SeriesKind::Curve,
            runs,
        });
    }
    if heights.is_empty() && !series.is_empty() {
        return Err(undefined(start, end));
    }
    let dots = dots.map_or_else(Vec::new, |dots| marked(dots, SeriesKind::Dots));
    let points = || dots.iter().flat_map(|series| &series.runs).flatten();
    let widened = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
    options.x.range = Some(points().map(|it| it.x).fold((start, end), widened));
    if is_broken
        && !options.y.is_logarithmic
        && let Some(range) = range_without_poles(&heights)
    {
        options
            .y
            .range
            .get_or_insert(points().map(|it| it.y).fold(range, widened));
    }
    series.extend(dots);
    options.chart(machine, Plot::Numbers, series)
}

/// The unbroken runs of a curve, and whether it is a graph rather than the path of a point.
pub(in crate::builtins) fn trace(
    machine: &mut Machine,
    function: &Value,
    ends: [Value; 2],
) -> Outcome<(Vec<Vec<Point>>, bool)> {
    let (start, end) = interval(&ends, machine)?;
    let graph = |coordinate| FunctionGraph {
        function,
        ends: &ends,
        is_logarithmic: false,
        coordinate,
    };
    let (runs, is_graph) = match graph(None).samples(machine) {
        Ok(samples) => {
            let (low, high) = usual_range(&values_of(&samples));
            let runs = graph(None).runs(machine, &samples, tolerance(low, high, INVISIBLE))?;
            let points = |run: Vec<_>| run.into_iter().map(|(x, y)| Point::new(x, y)).collect();
            (runs.into_iter().map(points).collect(), true)
        }
        Err(error) if error.cause() == Cause::Limit || !gives_points(function, &ends, machine) => {
            return Err(error);
        }
        Err(_) => (path([graph(Some(0)), graph(Some(1))], machine)?, false),
    };
    match without_poles(runs) {
        runs if runs.is_empty() => Err(undefined(start, end)),
        runs => Ok((runs, is_graph)),
    }
}

/// Whether a function has a collection as its value at one of the ends, or somewhere between.
fn gives_points(function: &Value, ends: &[Value; 2], machine: &mut Machine) -> bool {
    let Ok((start, end)) = interval(ends, machine) else {
        return false;
    };
    let between = (1..16).map(|part| start + (end - start) * f64::from(part) / 16.0);
    let between = between.filter_map(|x| Value::real_within(x, 0.0).ok());
    let mut values = (ends.iter().cloned().chain(between)).map(|x| machine.call(function, [x]));
    values.any(|value| value.is_ok_and(|value| value.length().is_ok()))
}

/// The runs over which both coordinates are continuous.
fn path(graphs: [FunctionGraph; 2], machine: &mut Machine) -> Outcome<Vec<Vec<Point>>> {
    let mut samples = [graphs[0].samples(machine)?, graphs[1].samples(machine)?];
    let coarse = usize::from(samples[1].len() < samples[0].len());
    if samples[0].len() != samples[1].len() {
        let again = |fine: &CurveSample| graphs[coarse].sample(machine, fine.along);
        samples[coarse] = samples[1 - coarse]
            .iter()
            .map(again)
            .collect::<Outcome<_>>()?;
    }
    let ranges = samples.each_ref().map(|it| usual_range(&values_of(it)));
    let mut runs: Vec<Vec<Point>> = Vec::new();
    for index in 0..samples[0].len() {
        let Some((x, y)) = samples[0][index].y.zip(samples[1][index].y) else {
            continue;
        };
        let mut is_joined = index > 0;
        for ((graph, samples), (low, high)) in graphs.iter().zip(&samples).zip(ranges) {
            let tolerance = tolerance(low, high, INVISIBLE);
            is_joined = is_joined
                && graph.is_joined(machine, samples[index - 1], samples[index], tolerance)?;
        }
        match runs.last_mut().filter(|_| is_joined) {
            Some(run) => run.push(Point::new(x, y)),
            None => runs.push(vec![Point::new(x, y)]),
        }
    }
    Ok(runs)
}

/// Cuts off the parts of a curve that run away to infinity.
fn without_poles(runs: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    let range = |part: fn(&Point) -> f64| {
        range_without_poles(&Vec::from_iter(runs.iter().flatten().map(part)))
    };
    let (across, up) = (range(|it| it.x), range(|it| it.y));
    let all = Rectangle::holding(runs.iter().flatten().copied());
    if runs.len() < 2 || across.or(up).is_none() {
        return runs;
    }
    let all = all.grown(1e-9 * all.size().length());
    let (left, right) = across.unwrap_or((all.low.x, all.high.x));
    let (bottom, top) = up.unwrap_or((all.low.y, all.high.y));
    let share = |it: &Point| {
        [
            (it.x - left) / (right - left),
            (it.y - bottom) / (top - bottom),
        ]
    };
    let point =
        |[x, y]: [f64; 2]| Point::new(left + x * (right - left), bottom + y * (top - bottom));
    let pieces = runs
        .iter()
        .flat_map(|run| clipped(&Vec::from_iter(run.iter().map(share))));
    pieces
        .map(|piece| piece.into_iter().map(point).collect())
        .collect()
}

fn interval([a, b]: &[Value; 2], machine: &mut Machine) -> Outcome<(f64, f64)> {
    let (start, end) = (position(a.clone(), machine)?, position(b.clone(), machine)?);
    if start >= end {
        let fault =
            fault!("a plot must end to the right of its start").hint("give `a` less than `b`");
        return Err(Error::in_argument("b", fault));
    }
    Ok((start, end))
}

fn undefined(start: f64, end: f64) -> Error {
    let fault = fault!("the function is undefined all the way from {start} to {end}");
    fault.hint("choose other ends").into()
}

fn values_of(samples: &[CurveSample]) -> Vec<f64> {
    samples.iter().filter_map(|sample| sample.y).collect()
}

/// A range that leaves out the few huge values near a pole, which would flatten all the rest.
fn range_without_poles(values: &[f64]) -> Option<(f64, f64)> {
    let (low, high) = usual_range(values);
    let margin = (high - low) / 2.0;
    let widened = |(least, greatest): (f64, f64), y: &f64| (least.min(*y), greatest.max(*y));
    let (least, greatest) = values.iter().fold((low, high), widened);
    let has_outliers = least < low - 3.0 * margin || greatest > high + 3.0 * margin;
    (has_outliers && margin > 0.0 && margin.is_finite())
        .then(|| (least.max(low - margin), greatest.min(high + margin)))
}
