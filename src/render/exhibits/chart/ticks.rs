//! The round numbers that mark an axis, and their labels. Start at [`linear`] and [`logarithmic`].
//!
//! The ticks of plotters lose ranges narrower than 10⁻¹⁶ and carry rounding errors into their labels,
//! so these are worked out in whole numbers.

use crate::budget::limits::grouped;
use crate::exhibit::{Notation, with_point};

/// The number `digits` × 10^`exponent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RoundNumber {
    digits: i64,
    exponent: i32,
}

impl RoundNumber {
    fn new(digits: i64, exponent: i32) -> Self {
        Self { digits, exponent }
    }

    /// The nearest float, which is infinite past the largest.
    pub fn value(self) -> f64 {
        let written = format!("{}e{}", self.digits, self.exponent);
        written.parse().unwrap_or_default()
    }

    /// The power of ten of the leading digit.
    fn magnitude(self) -> Option<i32> {
        Some(self.digits.unsigned_abs().checked_ilog10()? as i32 + self.exponent)
    }

    fn sign(self) -> &'static str {
        if self.digits < 0 { "-" } else { "" }
    }

    /// `0.50` or `20,000`.
    fn positional(self) -> Notation {
        let places = self.exponent.unsigned_abs() as usize;
        let digits = self.digits.unsigned_abs();
        let unsigned = if digits == 0 {
            "0".to_owned()
        } else if self.exponent < 0 {
            with_point(&digits, places)
        } else {
            let whole = format!("{digits}{}", "0".repeat(places));
            // Four digits stand without a comma, as years do.
            if whole.len() > 4 {
                grouped(whole)
            } else {
                whole
            }
        };
        Notation::Number(format!("{}{unsigned}", self.sign()))
    }

    /// `2.5 × 10⁹` or `10⁻⁶`.
    fn scientific(self) -> Notation {
        let Some(magnitude) = self.magnitude() else {
            return self.positional();
        };
        let power = Notation::number(10).raised(Notation::number(magnitude));
        let digits = self.digits.unsigned_abs().to_string();
        let factor = match digits.trim_end_matches('0').split_at(1) {
            ("1", "") if self.digits > 0 => return power,
            (first, "") => format!("{}{first}", self.sign()),
            (first, rest) => format!("{}{first}.{rest}", self.sign()),
        };
        Notation::Row(vec![Notation::Number(factor), Notation::Symbol('×'), power])
    }
}

/// Multiples of 1, 2 or 5 times a power of ten, from `low` or below to `high` or above. They cut
/// the range into at most `parts`, and are at least `least_step` apart.
pub(super) fn linear(low: f64, high: f64, parts: usize, least_step: f64) -> Vec<RoundNumber> {
    // Dividing first keeps the widest ranges finite.
    let needed = (high / parts as f64 - low / parts as f64).max(least_step);
    let step = round_up(needed);
    let size = step.value();
    let slack = 1e-9;
    let first = libm::floor(low / size + slack) as i64;
    let last = libm::ceil(high / size - slack) as i64;
    let multiple = |index| RoundNumber::new(index * step.digits, step.exponent);
    (first..=last).map(multiple).collect()
}

/// The multiples from `low` to `high` of the least round step that is not below `least_step`, each
/// with its label.
pub(crate) fn round_numbers(low: f64, high: f64, least_step: f64) -> Vec<(f64, Notation)> {
    let mut ticks = linear(low, high, 1000, least_step);
    ticks.retain(|tick| (low..=high).contains(&tick.value()));
    let values = ticks.iter().map(|tick| tick.value());
    values.zip(labels(&ticks)).collect()
}

/// As [`linear`], for an axis on which equal ratios are equally far apart.
pub(super) fn logarithmic(low: f64, high: f64, parts: usize, least_step: f64) -> Vec<RoundNumber> {
    let (bottom, top) = (libm::log10(low), libm::log10(high));
    if top - bottom < 0.7 {
        return linear(low, high, parts, least_step);
    }
    if 3.0 * (top - bottom) > parts as f64 {
        let exponents = linear(bottom, top, parts, 1.0).into_iter();
        return (exponents.map(|exponent| RoundNumber::new(1, exponent.value() as i32))).collect();
    }
    let decades = libm::floor(bottom) as i32..=libm::ceil(top) as i32;
    let all: Vec<_> = decades.flat_map(one_two_five).collect();
    let first = all.iter().rposition(|tick| tick.value() <= low);
    let last = all.iter().position(|tick| tick.value() >= high);
    all[first.unwrap_or(0)..=last.unwrap_or(all.len() - 1)].to_vec()
}

/// The labels of one axis, all in one style.
pub(super) fn labels(ticks: &[RoundNumber]) -> Vec<Notation> {
    let magnitudes = || ticks.iter().filter_map(|tick| tick.magnitude());
    let is_extreme = magnitudes().any(|magnitude| !(-4..=6).contains(&magnitude));
    // Powers of ten save nothing when the ticks differ only in their last digits.
    let is_precise = magnitudes().all(|magnitude| (0..16).contains(&magnitude))
        && ticks.iter().any(|tick| tick.digits.abs() >= 10_000);
    let label = if is_extreme && !is_precise {
        RoundNumber::scientific
    } else {
        RoundNumber::positional
    };
    ticks.iter().copied().map(label).collect()
}

/// The least of 1, 2, 5, 10, 20, … that is not below `needed`.
pub(super) fn round_stride(needed: usize) -> usize {
    round_up(needed.max(1) as f64).value() as usize
}

fn one_two_five(exponent: i32) -> [RoundNumber; 3] {
    [1, 2, 5].map(|digits| RoundNumber::new(digits, exponent))
}

/// The least round step that is not below `needed`.
fn round_up(needed: f64) -> RoundNumber {
    let exponent = libm::floor(libm::log10(needed)) as i32;
    let mut steps = one_two_five(exponent).into_iter();
    steps
        .find(|step| step.value() >= needed * (1.0 - 1e-9))
        .unwrap_or(RoundNumber::new(1, exponent + 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::messages::Messages;
    use crate::render::notation::text;

    fn written(ticks: &[RoundNumber]) -> String {
        let labels = labels(ticks).into_iter();
        let labels: Vec<_> = labels
            .map(|label| text(&label, Messages::english()))
            .collect();
        labels.join(" ")
    }

    #[test]
    fn linear_ticks_are_round_and_enclose_the_range() {
        for (low, high, least_step, expected) in [
            (0.0, 63.0, 0.0, "0 20 40 60 80"),
            (0.1, 0.3, 0.0, "0.10 0.15 0.20 0.25 0.30"),
            (-1.0, 1.0, 0.0, "-1.0 -0.5 0 0.5 1.0"),
            (1.0, 3.0, 1.0, "1 2 3"),
            (1990.0, 2024.0, 1.0, "1990 2000 2010 2020 2030"),
            (0.0, 45e3, 1.0, "0 10,000 20,000 30,000 40,000 50,000"),
            (0.0, 1.5e-20, 0.0, "0 5×10^(-21) 10^(-20) 1.5×10^(-20)"),
            (1e9, 1e9 + 1.0, 1.0, "1,000,000,000 1,000,000,001"),
        ] {
            assert_eq!(written(&linear(low, high, 5, least_step)), expected);
        }
    }

    #[test]
    fn logarithmic_ticks_suit_the_number_of_decades() {
        for (low, high, expected) in [
            (2.0, 3.0, "2.0 2.2 2.4 2.6 2.8 3.0"),
            (3.0, 80.0, "2 5 10 20 50 100"),
            (0.01, 300.0, "0.01 0.1 1 10 100 1000"),
            (1.0, 1e18, "10^0 10^5 10^10 10^15 10^20"),
        ] {
            assert_eq!(written(&logarithmic(low, high, 6, 0.0)), expected);
        }
    }
}
