//! What all charts share: their numbers, their options and their checks. Start at [`ChartOptions::chart`].

use crate::budget::limits::CHART_POINTS;
use crate::builtins::arguments::Label;
use crate::calc::{Arguments, Error, FromValue, Machine, Outcome, Parameter, Value};
use crate::diagnostic::fault;
use crate::exhibit::{Axis, Chart, DataPoint, Exhibit, Plot, Series};

/// The data table rounds a number with more characters than this.
const LONGEST_TEXT: usize = 24;

/// A number in a chart: where it is drawn, and how the data table gives it.
pub(super) struct Datum {
    pub number: f64,
    pub text: String,
}

impl Datum {
    pub fn point(x: Self, y: Self) -> DataPoint {
        DataPoint {
            x: x.number,
            y: y.number,
            x_text: x.text,
            y_text: y.text,
        }
    }

    pub fn approximate(number: f64, machine: &mut Machine) -> Outcome<Self> {
        // The double itself would show its rounding, as 0.9999999999999999 does for 1.
        let rounded = format!("{number:.9e}")
            .parse()
            .ok()
            .filter(|it: &f64| it.is_finite());
        let text = Value::real_within(rounded.unwrap_or(number), 0.0)?.text(&mut machine.budget)?;
        Ok(Self { number, text })
    }
}

impl FromValue for Datum {
    fn kind() -> String {
        "a number".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        let number = position(value.clone(), machine)?;
        match value.text(&mut machine.budget)? {
            text if text.len() <= LONGEST_TEXT => Ok(Self { number, text }),
            _ => Self::approximate(number, machine),
        }
    }
}

/// Where a number, a nimber or a ring element lies on an axis.
pub(super) fn position(value: Value, machine: &mut Machine) -> Outcome<f64> {
    let number = match value.as_arithmetic() {
        Some(element) => element.to_integer(&mut machine.budget)?.into(),
        None => value,
    };
    f64::from_value(number, machine)
}

pub(super) fn nothing_to_draw() -> Error {
    fault!("this chart has nothing to draw")
        .hint("give it at least one point")
        .into()
}

/// `x_label=, y_label=, log_x=false, log_y=false, y_range=`.
pub(super) struct ChartOptions {
    pub x: Axis,
    pub y: Axis,
}

impl Parameter for ChartOptions {
    fn kinds(kinds: &mut Vec<String>) {
        kinds.extend([Label::kind(), Label::kind(), bool::kind(), bool::kind()]);
        kinds.push(<(f64, f64)>::kind());
    }

    fn read(arguments: &mut Arguments<'_>, machine: &mut Machine) -> Outcome<Self> {
        let (mut x, mut y) = (Axis::default(), Axis::default());
        for axis in [&mut x, &mut y] {
            axis.label = Label::shown(arguments.read(machine)?, machine)?;
        }
        x.is_logarithmic = arguments.read(machine)?;
        y.is_logarithmic = arguments.read(machine)?;
        y.range = arguments.read(machine)?;
        let fault = match y.range {
            Some((low, high)) if low >= high => {
                fault!("`y_range` must run from a lower number to a higher")
                    .hint("write it like `(-5, 5)`")
            }
            Some((low, _)) if low <= 0.0 && y.is_logarithmic => {
                fault!("a log axis cannot reach {low}").hint("start it above 0")
            }
            _ => return Ok(Self { x, y }),
        };
        Err(Error::in_argument("y_range", fault))
    }
}

impl ChartOptions {
    pub fn chart(self, machine: &mut Machine, plot: Plot, series: Vec<Series>) -> Outcome {
        let points = || series.iter().flat_map(|series| &series.runs).flatten();
        CHART_POINTS.check(points().count().max(series.len()))?;
        if points().next().is_none() {
            return Err(nothing_to_draw());
        }
        if self.x.is_logarithmic && plot != Plot::Numbers {
            let fault = fault!("bars cannot stand on a log axis")
                .hint("chart the `log` of the values, or use `log_y`");
            return Err(Error::in_argument("log_x", fault));
        }
        for point in points() {
            let (option, text) = match point {
                _ if self.x.is_logarithmic && point.x <= 0.0 => ("log_x", &point.x_text),
                _ if self.y.is_logarithmic && point.y <= 0.0 => ("log_y", &point.y_text),
                _ => continue,
            };
            let fault = fault!("a log axis has no place for the value {text}")
                .hint("leave out the values that are not positive, or use a plain axis");
            return Err(Error::in_argument(option, fault));
        }
        let chart = Chart {
            plot,
            series,
            x: self.x,
            y: self.y,
        };
        Ok(Value::picture(Exhibit::Chart(chart), &mut machine.budget)?)
    }
}
