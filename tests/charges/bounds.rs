//! What a call may really cost for the steps that it was allowed. Start at [`Bounds::fault`].

use std::time::Duration;

use crate::calls::is_in_name;
use crate::trial::Trial;

const MIB: usize = 1 << 20;

/// Work on these is paid from the allowances for real numbers, which a small budget does not lower.
#[rustfmt::skip]
const REFINED: [&str; 7] = ["bounded_real", "many_roots", "long_complex", "reals", "pi", "sin", "cos"];

const PEAK_PER_STEP: usize = 100;
const ALLOCATED_PER_STEP: usize = 1000;

/// A hundred times what a step stands for, since the tests' build is several times slower than a release.
const NANOSECONDS_PER_STEP: u64 = 500;

/// What any call may cost, besides so much for each step.
pub struct Bounds {
    peak: usize,
    allocated: usize,
    time: Duration,
}

impl Bounds {
    /// Enough for a few copies of an argument, and for a message that quotes it.
    pub const COMPUTED: Self = Self {
        peak: 8 * MIB,
        allocated: 64 * MIB,
        time: Duration::from_millis(100),
    };

    /// Typesetting has a limit of its own, and costs no steps.
    pub const SHOWN: Self = Self {
        peak: 64 * MIB,
        allocated: 1024 * MIB,
        time: Duration::from_secs(2),
    };

    /// What is wrong with a trial of this code, if anything.
    pub fn fault(&self, code: &str, trial: &Trial, is_timed: bool) -> Option<String> {
        let Trial {
            budget,
            cost,
            error,
        } = trial;
        let mut names = code.split(|character| !is_in_name(character));
        let is_charged = !names.any(|name| REFINED.contains(&name));
        let time = self.time + Duration::from_nanos(NANOSECONDS_PER_STEP * *budget as u64);
        let fault = match error {
            Some(error) if error.contains("broke down") => "it panics".to_owned(),
            Some(error) if error.contains("unknown name") => format!("it is not tried: {error}"),
            _ if cost.peak > self.peak + PEAK_PER_STEP * budget => {
                format!("it holds {} MiB", cost.peak / MIB)
            }
            _ if is_charged && cost.allocated > self.allocated + ALLOCATED_PER_STEP * budget => {
                format!("it allocates {} MiB in all", cost.allocated / MIB)
            }
            _ if is_charged && is_timed && cost.time > time => format!("it takes {:?}", cost.time),
            _ => return None,
        };
        Some(format!(
            "{code}\n# With a budget of {budget} steps, {fault}.\n"
        ))
    }
}
