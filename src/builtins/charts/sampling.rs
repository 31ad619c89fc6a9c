//! Samples a function for its graph, and finds where the graph must break. Start at [`FunctionGraph`].

use std::mem::take;

use super::options::position;
use crate::calc::{Error, Machine, Outcome, Value};
use crate::diagnostic::{Cause, fault};

/// The intervals between samples. 360 has many divisors, so round places
/// such as 0 and 1/3 are among the samples.
const INTERVALS: u32 = 360;

/// The number of samples in each interval, at the first attempt and at the second.
const DENSITIES: [u32; 2] = [1, 11];

/// A share of an interval that is near no simple fraction.
const IRREGULAR_SHARE: f64 = 391.0 / 1024.0;

/// A gap that remains after this many halvings of its interval is a jump.
const HALVINGS: u32 = 32;

/// A change of this share of the graph's height is less than a pixel.
pub(super) const INVISIBLE: f64 = 0.002;

/// The function at the share `along` of the way from `a` to `b`.
#[derive(Clone, Copy)]
pub(super) struct CurveSample {
    pub along: f64,
    x: f64,
    pub y: Option<f64>,
}

pub(super) struct FunctionGraph<'a> {
    pub function: &'a Value,
    pub ends: &'a [Value; 2],
    pub is_logarithmic: bool,
    /// For a function whose values are points, the coordinate that is sampled.
    pub coordinate: Option<usize>,
}

/// The range of all but the lowest and highest twentieth of the values.
pub(super) fn usual_range(values: &[f64]) -> (f64, f64) {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let usual = &sorted[sorted.len() / 20..sorted.len() - sorted.len() / 20];
    (
        usual.first().copied().unwrap_or(0.0),
        usual.last().copied().unwrap_or(0.0),
    )
}

/// A share of the height from `low` to `high`, but never less than their rounding error.
pub(super) fn tolerance(low: f64, high: f64, share: f64) -> f64 {
    ((high - low) * share).max(low.abs().max(high.abs()) * 1e-12)
}

impl FunctionGraph<'_> {
    /// Evenly spaced samples that are close enough to show the graph's shape.
    pub fn samples(&self, machine: &mut Machine) -> Outcome<Vec<CurveSample>> {
        for density in DENSITIES {
            let samples = (0..=INTERVALS * density)
                .map(|index| self.sample(machine, f64::from(index) / f64::from(density)))
                .collect::<Outcome<Vec<_>>>()?;
            if self.is_shown_by(machine, &samples)? {
                return Ok(samples);
            }
        }
        Err(
            fault!("this function changes too quickly to be drawn over so wide a range")
                .hint("choose closer ends, or chart chosen points with `scatter_chart`")
                .into(),
        )
    }

    /// Whether most values between the samples lie between their neighbours. They do not for a
    /// wave that every sample meets at the same phase.
    fn is_shown_by(&self, machine: &mut Machine, samples: &[CurveSample]) -> Outcome<bool> {
        let mut trials = Vec::new();
        for pair in samples.windows(2).step_by(7) {
            let along = pair[0].along + (pair[1].along - pair[0].along) * IRREGULAR_SHARE;
            if let (Some(from), Some(to), Some(y)) =
                (pair[0].y, pair[1].y, self.sample(machine, along)?.y)
            {
                trials.push([from.min(to), y, from.max(to)]);
            }
        }
        let (low, high) = usual_range(trials.as_flattened());
        let margin = tolerance(low, high, 0.1);
        let is_stray = |[low, y, high]: &&[f64; 3]| *y < low - margin || *y > high + margin;
        Ok(4 * trials.iter().filter(is_stray).count() <= trials.len())
    }

    /// Where the graph ends between a sample that has a value and one that has none, unless it
    /// runs off to infinity there.
    fn edge(
        &self,
        machine: &mut Machine,
        mut inside: CurveSample,
        mut outside: CurveSample,
        tolerance: f64,
    ) -> Outcome<Option<(f64, f64)>> {
        let (start, mut earlier) = (inside.along, inside.y);
        for halving in 0..HALVINGS {
            if halving == HALVINGS / 2 {
                earlier = inside.y;
            }
            let middle = self.sample(machine, inside.along.midpoint(outside.along))?;
            match middle.y {
                Some(_) => inside = middle,
                None => outside = middle,
            }
        }
        let has_settled = |y: &f64| earlier.is_some_and(|earlier| (y - earlier).abs() <= tolerance);
        let y = inside.y.filter(|y| inside.along != start && has_settled(y));
        Ok(y.map(|y| (inside.x, y)))
    }

    /// `along` counts intervals. Between exact ends, the function is given an exact number.
    pub fn sample(&self, machine: &mut Machine, along: f64) -> Outcome<CurveSample> {
        let [a, b] = self.ends;
        let exact = a
            .as_exact()
            .zip(b.as_exact())
            .zip(dashu_ratio::RBig::try_from(along).ok());
        machine.budget.spend(200 * (a.words() + b.words()))?;
        let argument = match exact.filter(|_| !self.is_logarithmic) {
            Some(((a, b), along)) => {
                (&*a + (&*b - &*a) * along / dashu_int::UBig::from(INTERVALS)).into()
            }
            None => {
                let (a, b) = (
                    a.to_f64(&mut machine.budget)?,
                    b.to_f64(&mut machine.budget)?,
                );
                let share = along / f64::from(INTERVALS);
                let x = match self.is_logarithmic {
                    true => libm::pow(a, 1.0 - share) * libm::pow(b, share),
                    false => a * (1.0 - share) + b * share,
                };
                Value::real_within(x, 0.0)?
            }
        };
        let x = position(argument.clone(), machine)?;
        let height = machine
            .call(self.function, [argument])
            .and_then(|value| self.coordinate_of(value, machine))
            .and_then(|value| match value.is_number() {
                true => Ok(value.to_f64(&mut machine.budget)?),
                false => position(value, machine).map_err(|error| error.or_in_argument("f")),
            });
        let y = match height {
            Ok(y) => Some(y).filter(|y| y.is_finite()),
            Err(error) if error.cause() == Cause::Undefined => None,
            Err(error) => return Err(error),
        };
        Ok(CurveSample { along, x, y })
    }

    fn coordinate_of(&self, value: Value, machine: &mut Machine) -> Outcome {
        let Some(coordinate) = self.coordinate else {
            return Ok(value);
        };
        let is_pair = value.length().is_ok_and(|length| length == 2.into());
        if !is_pair {
            let fault = fault!("expected a point (x, y), but found {}", value.described());
            return Err(Error::in_argument("f", fault));
        }
        Ok(machine.collect(&value)?.swap_remove(coordinate))
    }

    /// The samples, in runs that can each be joined by a line.
    pub fn runs(
        &self,
        machine: &mut Machine,
        samples: &[CurveSample],
        tolerance: f64,
    ) -> Outcome<Vec<Vec<(f64, f64)>>> {
        let point = |sample: CurveSample| sample.y.map(|y| (sample.x, y));
        let (mut runs, mut run) = (Vec::new(), Vec::from_iter(point(samples[0])));
        for pair in samples.windows(2) {
            let (left, right) = (pair[0], pair[1]);
            match (left.y, right.y) {
                (Some(_), None) => run.extend(self.edge(machine, left, right, tolerance)?),
                (None, Some(_)) => {
                    runs.push(take(&mut run));
                    run.extend(self.edge(machine, right, left, tolerance)?);
                }
                _ if self.is_joined(machine, left, right, tolerance)? => {}
                _ => runs.push(take(&mut run)),
            }
            run.extend(point(right));
        }
        runs.push(run);
        runs.retain(|run| !run.is_empty());
        Ok(runs)
    }

    /// Whether the graph is continuous between two samples. It keeps halving the interval towards
    /// the larger change, which shrinks to nothing unless there is a jump.
    pub fn is_joined(
        &self,
        machine: &mut Machine,
        mut left: CurveSample,
        mut right: CurveSample,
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
