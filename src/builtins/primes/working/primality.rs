//! Why a number is prime or is not, from the trace of its test. Start at [`primality`].

use std::collections::{BTreeMap, VecDeque};

use dashu_base::SquareRoot;
use dashu_int::{IBig, UBig};

use super::{abridged, remainder_table};
use crate::budget::Budget;
use crate::builtins::primes::integers::clamped;
use crate::builtins::steps::headings;
use crate::calc::{Machine, Outcome};
use crate::diagnostic::Fault;
use crate::exhibit::{Exhibit, Message, Notation, Step, Table};
use crate::maths::primes::{Evidence, Observation, PROVEN_BELOW, TRIAL_END, examine, odd_part};

/// Of a long run of squares, only the last so many are shown.
const MOST_SQUARES: usize = 4;

#[derive(Default)]
struct PrimalityTrace {
    divisions: Vec<(u32, u32)>,
    /// For each base, the last of its squares and whether there were earlier ones.
    squares: BTreeMap<u32, (VecDeque<UBig>, bool)>,
}

impl PrimalityTrace {
    fn record(&mut self, observation: Observation) {
        match observation {
            Observation::Remainder { prime, remainder } => self.divisions.push((prime, remainder)),
            Observation::Square { base, square } => {
                let (last, is_cut) = self.squares.entry(base).or_default();
                if last.len() == MOST_SQUARES {
                    last.pop_front();
                    *is_cut = true;
                }
                last.push_back(square.residue());
            }
        }
    }

    fn division_table(&self) -> Exhibit {
        let (primes, remainders): (Vec<_>, _) = self.divisions.iter().copied().unzip();
        remainder_table(
            Message::new("primality.divisor").into(),
            primes.into_iter().map(Notation::number).collect(),
            vec![(Message::new("primality.remainder").into(), remainders)],
        )
    }

    fn square_table(&self, number: &UBig, budget: &mut Budget) -> Result<Exhibit, Fault> {
        let minus_one = number - UBig::ONE;
        let mut rows = Vec::new();
        for (&base, (last, is_cut)) in &self.squares {
            let mut run = Vec::from_iter(is_cut.then_some(Notation::Symbol('…')));
            for square in last {
                run.push(if *square == minus_one {
                    Notation::number(-1)
                } else {
                    abridged(square, budget)?
                });
            }
            rows.push(vec![
                Notation::number(base),
                Notation::joined(run, &Notation::Relation('→')),
            ]);
        }
        let header = headings(&["primality.base", "primality.squares"]);
        Ok(Exhibit::Table(Table::new(header, rows)))
    }
}

pub(in crate::builtins::primes) fn primality(machine: &mut Machine, n: IBig) -> Outcome<Vec<Step>> {
    let (number, budget) = (clamped(&n), &mut machine.budget);
    let mut trace = PrimalityTrace::default();
    let evidence = examine(number, &mut |observation| trace.record(observation), budget)?;
    let written = abridged(number, budget)?;
    let about = |id: &str| Message::new(id).with("number", written.clone());

    let verdict = match evidence {
        Evidence::BelowTwo => Message::new("primality.below-two"),
        Evidence::Divisor(prime) => about("primality.divides").with("prime", u64::from(prime)),
        Evidence::NoDivisor => about("primality.no-divisor"),
        Evidence::Witness(base) => about("primality.witness").with("base", u64::from(base)),
        Evidence::PassesEveryBase => {
            about("primality.proved").with("bound", Notation::number(PROVEN_BELOW))
        }
        Evidence::Lucas { passes: true } => about("primality.lucas-passes"),
        Evidence::Lucas { passes: false } => about("primality.lucas-fails"),
    };
    let mut steps = Vec::new();
    if !trace.squares.is_empty() {
        let (odd, twos) = odd_part(number - UBig::ONE);
        let (a, d) = (Notation::name("a"), Notation::name("d"));
        let split = Notation::number(2)
            .raised(twos.into())
            .operator('·', d.clone());
        let even = written.clone().operator('−', Notation::number(1));
        let method = about("primality.strong-test")
            .with("split", even.relation('=', split))
            .with("odd", d.clone().relation('=', abridged(&odd, budget)?))
            .with("power", a.clone().raised(d))
            .with("base", a)
            .with("count", twos);
        steps.extend([
            Step::saying(about("primality.no-small-divisor").with("end", u64::from(TRIAL_END))),
            Step::new(method, trace.square_table(number, budget)?),
        ]);
    } else if !trace.divisions.is_empty() {
        let method = about("primality.trial").with("root", abridged(&number.sqrt(), budget)?);
        steps.push(Step::new(method, trace.division_table()));
    }
    steps.push(Step::saying(verdict));
    Ok(steps)
}
