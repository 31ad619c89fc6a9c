//! Sorts values into bins. Start at [`histogram`].
//!
//! The edges are exact, so that 0.3 falls into the bin that starts at 0.3.

use dashu_int::IBig;
use dashu_ratio::RBig;

use super::options::{ChartOptions, Datum, nothing_to_draw, position};
use crate::budget::limits::CHART_POINTS;
use crate::calc::{Error, FromValue, Machine, Outcome, Value, cost};
use crate::diagnostic::fault;
use crate::exhibit::{Plot, Series, SeriesKind};

/// Integers that span fewer than this get a bar each.
const MOST_SINGLE_BINS: u8 = 40;

pub(super) fn histogram(
    machine: &mut Machine,
    values: Vec<ExactDatum>,
    bins: Option<Value>,
    options: ChartOptions,
) -> Outcome {
    let values: Vec<RBig> = values.into_iter().map(|value| value.0).collect();
    let low = values.iter().min().ok_or_else(nothing_to_draw)?;
    let high = values.iter().max().unwrap_or(low);
    let one_each =
        bins.is_none() && values.iter().all(RBig::is_int) && high - low < MOST_SINGLE_BINS.into();
    let edges = match bins {
        None if one_each => spaced(low - RBig::ONE / RBig::from(2), &RBig::ONE, high),
        None => round_edges(low, high, values.len()),
        Some(bins) => {
            given_edges(machine, bins, low, high).map_err(|error| error.or_in_argument("bins"))?
        }
    };
    let mut counts = vec![0_usize; edges.len() - 1];
    for value in &values {
        let words = cost::words(value.numerator()) + cost::words(value.denominator());
        machine
            .budget
            .spend(cost::product(words, words) * u64::from(edges.len().ilog2()))?;
        counts[edges[..edges.len() - 1].partition_point(|edge| edge <= value) - 1] += 1;
    }
    let mut datum = |number: &RBig| Datum::from_value(Value::exact(number.clone(), true), machine);
    let mut points = Vec::new();
    for (bin, count) in edges.windows(2).zip(counts) {
        if count == 0 && options.y.is_logarithmic {
            continue;
        }
        let mut place = datum(&((&bin[0] + &bin[1]) / RBig::from(2)))?;
        if !one_each {
            place.text = format!("{} – {}", datum(&bin[0])?.text, datum(&bin[1])?.text);
        }
        points.push(Datum::point(place, datum(&count.into())?));
    }
    let edges: Vec<f64> = edges
        .iter()
        .map(|edge| Ok(datum(edge)?.number))
        .collect::<Outcome<_>>()?;
    if edges.windows(2).any(|bin| bin[0] >= bin[1]) {
        let fault = fault!("these bins are too narrow to tell apart at this size")
            .hint("subtract the least value from each");
        return Err(fault.into());
    }
    let bars = Series::unbroken(None, SeriesKind::Bars, points);
    options.chart(machine, Plot::Bins(edges), vec![bars])
}

/// A number that fits on an axis, kept exact.
pub(super) struct ExactDatum(RBig);

impl FromValue for ExactDatum {
    const ITEM_BYTES: usize = RBig::ITEM_BYTES;

    fn kind() -> String {
        Datum::kind()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        let nearest = position(value.clone(), machine)?;
        machine.budget.spend(cost::ALLOCATION)?;
        machine.borrow_memory(8 * value.words() as usize);
        if let Some(exact) = value.as_exact() {
            return Ok(Self(exact.into_owned()));
        }
        // An edge is likely to be a short decimal. Near one, the double may be on the wrong side.
        let short: f64 = format!("{nearest:.8e}").parse().unwrap_or(nearest);
        if nearest.is_normal() && (short / nearest - 1.0).abs() < 1e-12 {
            let scale = RBig::from(10).pow(16 - libm::log10(nearest.abs()) as isize);
            let exact = value.stand_in(&scale, &RBig::ZERO, &mut machine.budget)?;
            return Ok(Self(exact));
        }
        Ok(Self(nearest.try_into().unwrap_or_default()))
    }
}

/// Edges from `first`, up to one that is not below `last`. There are at least two.
fn spaced(first: RBig, width: &RBig, last: &RBig) -> Vec<RBig> {
    let bins = usize::try_from(((last - &first) / width).ceil())
        .unwrap_or(0)
        .max(1);
    (0..=bins)
        .map(|bin| &first + width * IBig::from(bin))
        .collect()
}

/// About √n bins, each 1, 2 or 5 times a power of ten wide.
fn round_edges(low: &RBig, high: &RBig, count: usize) -> Vec<RBig> {
    let rough = (high - low) / RBig::from(count.isqrt().clamp(5, 30));
    let size = rough.to_f64().value().clamp(f64::MIN_POSITIVE, f64::MAX);
    let exponent = if rough.is_zero() {
        0.0
    } else {
        libm::log10(size)
    };
    let unit = RBig::from(10).pow(exponent.floor() as isize);
    let width = [1, 2, 5]
        .map(|times| &unit * RBig::from(times))
        .into_iter()
        .find(|width| *width >= rough);
    let width = width.unwrap_or_else(|| unit * RBig::from(10));
    spaced(&width * (low / &width).floor(), &width, high)
}

fn given_edges(machine: &mut Machine, bins: Value, low: &RBig, high: &RBig) -> Outcome<Vec<RBig>> {
    let refuse = |message: &str| {
        Err(Error::from(fault!("{message}").hint(
            "give a number of bins, or their edges in rising order",
        )))
    };
    if bins.is_number() {
        let count = usize::from_value(bins, machine)?;
        CHART_POINTS.check(count)?;
        let [span, start] = [high - low, low.clone()].map(|it| Value::from(it).words());
        machine.budget.spend_each(count, cost::gcd(span, start))?;
        return match count {
            0 => refuse("there must be at least one bin"),
            _ if low == high => Ok(round_edges(low, high, 1)),
            _ => {
                let width = (high - low) / RBig::from(count);
                Ok(spaced(low.clone(), &width, high))
            }
        };
    }
    let edges: Vec<RBig> = Vec::<ExactDatum>::from_value(bins, machine)?
        .into_iter()
        .map(|edge| edge.0)
        .collect();
    CHART_POINTS.check(edges.len())?;
    match edges.as_slice() {
        [] | [_] => refuse("a bin needs two edges"),
        _ if edges.windows(2).any(|bin| bin[0] >= bin[1]) => refuse("the edges do not rise"),
        [first, .., last] if low < first || high > last => {
            refuse("some values lie outside the edges")
        }
        _ => Ok(edges),
    }
}
