//! Holds every builtin and operator to its charge, with large legal arguments.
//!
//! Each value of `large.calc` is put in each argument of the reference's examples, so a new builtin
//! needs no line here. The call runs under growing budgets, and must end in a value or an ordinary
//! error, at a real cost in proportion to the budget.
//!
//! By default a fixed share of the calls is tried, and nothing is timed. With `CHARGES=all`, or
//! with names as in `CHARGES=det,rank`, all of their calls are tried with larger budgets, shown,
//! explained and timed, and `--nocapture` prints each builtin's longest time a step.

mod bounds;
mod calls;
mod meter;
mod trial;

use std::collections::BTreeMap;
use std::time::Duration;

use bounds::Bounds;
use calls::{HOLE, Template, templates};
use trial::{LARGE_VALUES, Trial, Trials};

/// The quick run tries one in so many of the values in each place.
const STRIDE: usize = 3;

/// Calls that the quick run would pass over, and that have been at fault.
const ALWAYS_TRIED: [&str; 5] = [
    "plays(\"A48T\", word)",
    "diagonal_matrix(reals)",
    "is_magic(huge_entries)",
    "square(huge_entries, sums=true)",
    "beside(octal_code, between=octal_code)",
];

/// It is one test, because the allocator counts for the whole process.
#[test]
fn every_builtin_costs_what_it_is_charged() {
    // A search then runs on this thread, and allocates alike on every machine.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1);
    pool.use_current_thread().build_global().unwrap();

    let wanted = std::env::var("CHARGES").ok();
    let mut survey = Survey {
        trials: Trials::new(),
        is_timed: wanted.is_some(),
        faults: Vec::new(),
        successes: 0,
    };
    match wanted {
        Some(wanted) => survey.wide(&wanted),
        None => survey.quick(),
    }
    assert!(survey.faults.is_empty(), "\n{}", survey.faults.join("\n"));
    assert!(survey.successes > 0, "no call gave a value");
}

struct Survey {
    trials: Trials,
    is_timed: bool,
    faults: Vec<String>,
    successes: usize,
}

impl Survey {
    fn quick(&mut self) {
        for template in templates() {
            // It depends on the call alone, so that a new builtin changes nothing for the others.
            let offset = template.call.bytes().map(usize::from).sum::<usize>() % STRIDE;
            for call in calls(&template).skip(offset).step_by(STRIDE) {
                let code = unshown(&template.opening, &call);
                self.judge(&code, 100_000, &Bounds::COMPUTED);
            }
        }
        for call in ALWAYS_TRIED {
            self.judge(&unshown("", call), 1_000_000, &Bounds::COMPUTED);
            self.judge(call, 1_000_000, &Bounds::SHOWN);
        }
    }

    fn wide(&mut self, wanted: &str) {
        meter::give_up_after(Duration::from_secs(120));
        let mut slowest = BTreeMap::<String, (u128, String)>::new();
        for template in templates() {
            if wanted != "all" && !wanted.split(',').any(|name| name == template.subject) {
                continue;
            }
            let opening = &template.opening;
            for call in calls(&template) {
                let last = self.judge(&unshown(opening, &call), 10_000_000, &Bounds::COMPUTED);
                if last.error.is_none() {
                    self.judge(&format!("{opening}{call}"), 1_000_000, &Bounds::SHOWN);
                }
                if last.error.is_none() && template.is_explained() {
                    let code = format!("{opening}explain {call}");
                    self.judge(&code, 1_000_000, &Bounds::SHOWN);
                }
                // With a smaller budget, the time is mostly that of starting the block.
                let each = last.cost.time.as_nanos() / last.budget.max(1_000_000) as u128;
                let record = slowest.entry(template.subject.clone()).or_default();
                *record = (each, call).max(std::mem::take(record));
            }
        }
        for (each, call) in slowest.values() {
            println!("{each:>6} ns a step: {call}");
        }
    }

    /// Notes the faults of some code with budgets up to `most`, and gives its last trial.
    fn judge(&mut self, code: &str, most: usize, bounds: &Bounds) -> Trial {
        let mut trials = self.trials.until_enough(code, most);
        let fault = |trial| bounds.fault(code, trial, self.is_timed);
        self.faults.extend(trials.iter().find_map(fault));
        let last = trials.pop().unwrap();
        self.successes += usize::from(last.error.is_none());
        last
    }
}

/// The template's call with each large value.
fn calls(template: &Template) -> impl Iterator<Item = String> {
    let definitions = LARGE_VALUES.lines().filter_map(|it| it.split_once(" = "));
    definitions.map(|(name, _)| template.call.replace(HOLE, name))
}

/// A block that makes the call, and neither shows its value nor keeps it.
fn unshown(opening: &str, call: &str) -> String {
    format!("{opening}result = {call}\nresult = 0")
}
