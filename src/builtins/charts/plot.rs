//! Samples a function for its graph, and finds where the graph must break. Start at [`plot`].

use super::Named;
use super::options::{ChartOptions, Datum, position};
use crate::builtins::numbers::Real;
use crate::calc::{Callable, Error, Machine, Outcome, Value};
use crate::diagnostic::{Cause, fault};
use crate::exhibit::{Mark, Plot, Series};

/// It has many divisors, so that round places such as 0 and 1/3 are among the samples.
const INTERVALS: u32 = 360;

/// A gap that outlasts this many halvings of its interval is a jump.
const HALVINGS: u32 = 32;

/// A change of this share of the graph's height is less than a pixel.
const INVISIBLE: f64 = 0.002;

/// The function at the share `along` of the way from `a` to `b`.
#[derive(Clone, Copy)]
struct Sample {
    along: f64,
    x: f64,
    y: Option<f64>,
}

struct Graph<'a> {
    function: &'a Value,
    ends: &'a [Value; 2],
    is_logarithmic: bool,
}

pub(super) fn plot(
    machine: &mut Machine,
    functions: Named<Callable>,
    Real(a): Real,
    Real(b): Real,
    mut options: ChartOptions,
) -> Outcome {
    let (start, end) = (position(a.clone(), machine)?, position(b.clone(), machine)?);
    if start >= end {
        return Err(Error::in_argument(
            "b",
            fault!("a plot must end to the right of its start").hint("give `a` less than `b`"),
        ));
    }
    if options.x.is_logarithmic && start <= 0.0 {
        return Err(Error::in_argument(
            "a",
            fault!("a log axis has no place for the value {start}").hint("start above 0"),
        ));
    }
    let ends = [a, b];
    let (mut series, mut heights, mut is_broken) = (Vec::new(), Vec::new(), false);
    for (name, Callable(function)) in functions.0 {
        let graph = Graph {
            function: &function,
            ends: &ends,
            is_logarithmic: options.x.is_logarithmic,
        };
        let samples = (0..=INTERVALS)
            .map(|index| graph.sample(machine, index.into()))
            .collect::<Outcome<Vec<_>>>()?;
        let own: Vec<f64> = samples.iter().filter_map(|sample| sample.y).collect();
        let (low, high) = options.y.range.unwrap_or_else(|| usual_range(&own));
        let runs = graph.runs(machine, &samples, (high - low) * INVISIBLE)?;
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
            mark: Mark::Curve,
            runs,
        });
    }
    if heights.is_empty() {
        return Err(
            fault!("the function is undefined all the way from {start} to {end}")
                .hint("choose other ends")
                .into(),
        );
    }
    // Near a pole, a few huge values would flatten all the rest.
    let (low, high) = usual_range(&heights);
    let margin = (high - low) / 2.0;
    let has_outliers = heights
        .iter()
        .any(|y| *y < low - 3.0 * margin || *y > high + 3.0 * margin);
    if is_broken && has_outliers && margin > 0.0 && margin.is_finite() && !options.y.is_logarithmic
    {
        let (least, greatest) = heights.iter().fold((low, high), |(least, greatest), y| {
            (least.min(*y), greatest.max(*y))
        });
        options
            .y
            .range
            .get_or_insert((least.max(low - margin), greatest.min(high + margin)));
    }
    options.chart(machine, Plot::Numbers, series)
}

/// The range of all but the lowest and highest twentieth of the values.
fn usual_range(values: &[f64]) -> (f64, f64) {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let usual = &sorted[sorted.len() / 20..sorted.len() - sorted.len() / 20];
    (
        usual.first().copied().unwrap_or(0.0),
        usual.last().copied().unwrap_or(0.0),
    )
}

impl Graph<'_> {
    /// `along` counts intervals, and is a whole number of halvings, so it is exact.
    fn sample(&self, machine: &mut Machine, along: f64) -> Outcome<Sample> {
        let [a, b] = self.ends;
        let exact = a
            .as_exact()
            .zip(b.as_exact())
            .zip(Value::Approximate(along).as_fraction());
        machine.budget.spend(200 * (a.words() + b.words()))?;
        let argument = match exact.filter(|_| !self.is_logarithmic) {
            Some(((a, b), along)) => {
                (&*a + (&*b - &*a) * along / dashu_int::UBig::from(INTERVALS)).into()
            }
            None => {
                let (a, b, share) = (
                    a.as_f64().unwrap_or(0.0),
                    b.as_f64().unwrap_or(0.0),
                    along / f64::from(INTERVALS),
                );
                Value::approximate(match self.is_logarithmic {
                    true => libm::pow(a, 1.0 - share) * libm::pow(b, share),
                    false => a * (1.0 - share) + b * share,
                })?
            }
        };
        let x = position(argument.clone(), machine)?;
        let y = match machine.call(self.function, [argument]) {
            Ok(value) if value.as_f64().is_some_and(f64::is_infinite) => None,
            Ok(value) => Some(position(value, machine).map_err(|error| error.or_in_argument("f"))?),
            Err(error) if error.cause() == Cause::Undefined => None,
            Err(error) => return Err(error),
        };
        Ok(Sample { along, x, y })
    }

    /// The samples, in runs that can each be joined by a line.
    fn runs(
        &self,
        machine: &mut Machine,
        samples: &[Sample],
        tolerance: f64,
    ) -> Outcome<Vec<Vec<(f64, f64)>>> {
        let mut runs = vec![Vec::new()];
        for (index, sample) in samples.iter().enumerate() {
            if index > 0 && !self.is_joined(machine, samples[index - 1], *sample, tolerance)? {
                runs.push(Vec::new());
            }
            if let Some((run, y)) = runs.last_mut().zip(sample.y) {
                run.push((sample.x, y));
            }
        }
        runs.retain(|run| !run.is_empty());
        Ok(runs)
    }

    /// Halves the interval towards its greatest change, which on a continuous graph dies away.
    fn is_joined(
        &self,
        machine: &mut Machine,
        mut left: Sample,
        mut right: Sample,
        tolerance: f64,
    ) -> Outcome<bool> {
        let mut first_change = None;
        for _ in 0..HALVINGS {
            let Some((from, to)) = left.y.zip(right.y) else {
                return Ok(false);
            };
            let middle = self.sample(machine, left.along.midpoint(right.along))?;
            let Some(between) = middle.y else {
                return Ok(false);
            };
            let (before, after) = ((between - from).abs(), (to - between).abs());
            let change = before.max(after);
            if change <= tolerance.max(*first_change.get_or_insert(change) / 64.0) {
                return Ok(true);
            }
            // A peak, as at a pole of 1/x², lies on the side of the end that is nearer its height.
            let is_peak =
                (between - from) * (to - between) < 0.0 && from * to > 0.0 && between * from > 0.0;
            if (before > after) == is_peak {
                left = middle;
            } else {
                right = middle;
            }
        }
        Ok(false)
    }
}
