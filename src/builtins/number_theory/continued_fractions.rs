//! Continued fractions, of which every term is proved. Start at [`of_irrational`].

use std::cmp::Ordering;

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::budget::{Budget, Caveat};
use crate::builtins::arguments::AnyNumber;
use crate::builtins::notation::quoted;
use crate::calc::{Error, Machine, Outcome, Topic, Value, cost};
use crate::diagnostic::{Cause, Fault, fault};
use crate::maths::number_theory::{self, partial_quotients};

/// The most bits after the point that are asked of a number: about 80,000 places.
const MOST_BITS: usize = 1 << 18;

/// A continued fraction is taken to end only if its next term would have this many bits.
const ENDING_BITS: usize = 4096;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("continued_fraction(x, terms=)", continued_fraction)
        .about(
            "The terms a₀, a₁, … for which `x` is a₀ + 1/(a₁ + 1/(a₂ + …)), or the first `terms` of \
             them, which an irrational number needs. Every term is right: as many digits of `x` are \
             computed as it takes, and if they cannot be, that is an error. The list ends early if \
             `x` is a fraction, or ties with one, as `log(2) / log(8)` does.",
        )
        .example("continued_fraction(415/93)", "[4, 2, 6, 7]")
        .example("continued_fraction(pi, terms=5)", "[3, 7, 15, 1, 292]");
    topic
        .function("convergents(terms)", convergents)
        .about("The values of a continued fraction cut off after one term, after two, and so on.")
        .example("convergents([3, 7, 15, 1])", "[3, 22/7, 333/106, 355/113]");
}

fn continued_fraction(
    machine: &mut Machine,
    AnyNumber(x): AnyNumber,
    terms: Option<usize>,
) -> Outcome<Vec<IBig>> {
    let budget = &mut machine.budget;
    match (x.as_exact(), terms) {
        (Some(exact), _) => {
            let most = terms.unwrap_or(usize::MAX);
            Ok(partial_quotients(&exact, most, budget)?)
        }
        (None, Some(terms)) => Ok(of_irrational(&x, terms, budget)?),
        (None, None) => {
            let fault = fault!(
                "{} is not a fraction, so its continued fraction may never end",
                x.with_radicals().quoted()
            );
            Err(fault
                .hint("say how much of it to give, as with `terms=10`")
                .into())
        }
    }
}

/// The numbers whose continued fractions start alike form an interval. So `x` is put between two
/// fractions, ever closer, and has the terms that they share.
fn of_irrational(x: &Value, wanted: usize, budget: &mut Budget) -> Result<Vec<IBig>, Fault> {
    let (mut proved, mut bits) = (0, 16);
    while bits <= MOST_BITS {
        let Some([low, high]) = bounds(x, bits, budget)? else {
            break;
        };
        let mut terms = partial_quotients(&low, wanted, budget)?;
        let others = partial_quotients(&high, wanted, budget)?;
        proved = (terms.iter().zip(&others))
            .take_while(|(a, b)| a == b)
            .count();
        if proved == wanted {
            return Ok(terms);
        }
        // Bounds round a fraction never agree on its last term, which is the greater of their two.
        let last = terms.get(proved).max(others.get(proved)).cloned();
        terms.truncate(proved);
        terms.extend(last);
        if let Some(fraction) = tie(x, &terms, bits, budget)? {
            return partial_quotients(&fraction, wanted, budget);
        }
        bits *= 2;
    }
    let fault = fault!("only {proved} terms of this continued fraction can be proved");
    let hint =
        "the rest need more digits of the number than can be computed: ask for fewer `terms`";
    Err(fault.hint(hint).because(Cause::Limit))
}

/// A fraction on each side of `x`, within 2^(1 − `bits`), or `None` if they would be a guess.
fn bounds(x: &Value, bits: usize, budget: &mut Budget) -> Result<Option<[RBig; 2]>, Fault> {
    budget.spend(200 + (bits as u64).pow(2) / 2000)?;
    let scale = RBig::from(UBig::ONE << bits);
    let before = budget.caveats.clone();
    let near = x.stand_in(&scale, &RBig::ZERO, budget);
    // The margin is wide enough whether or not a tie was a true equality.
    let after = std::mem::replace(&mut budget.caveats, before);
    let had_guess = budget.caveats.contains(&Caveat::Guess);
    if after.contains(&Caveat::Guess) && (!had_guess || near.is_err()) {
        return Ok(None);
    }
    let (near, margin) = (near?, RBig::ONE / scale);
    Ok(Some([&near - &margin, near + margin]))
}

/// The fraction with these terms, if `x` ties with it. Any number agrees with its own later
/// convergents to a hundred digits, so the bounds must also show the next term to be enormous,
/// even beside the earlier ones: √(n² + 1) goes n, 2n, 2n, ….
fn tie(x: &Value, terms: &[IBig], bits: usize, budget: &mut Budget) -> Result<Option<RBig>, Fault> {
    let (top, bottom) = number_theory::convergents(terms, |_, _, _| Ok(()), budget)?;
    if bits < ENDING_BITS + 2 * (top.bit_len() + bottom.bit_len()) {
        return Ok(None);
    }
    let last = RBig::from_parts(top, bottom);
    let order = x.compare(&last.clone().into(), budget)?;
    Ok((order == Ordering::Equal).then_some(last))
}

fn convergents(machine: &mut Machine, terms: Vec<IBig>) -> Outcome<Vec<Value>> {
    if let Some(term) = terms.iter().skip(1).find(|term| **term <= IBig::ZERO) {
        let term = quoted(term);
        let fault = fault!("{term} cannot be a term of a continued fraction, except as the first")
            .hint("the later terms are positive");
        return Err(Error::in_argument("terms", fault));
    }
    let mut values = Vec::new();
    let keep = |top: &IBig, bottom: &UBig, budget: &mut Budget| {
        budget.spend(cost::gcd(cost::words(top), cost::words(bottom)))?;
        values.push(RBig::from_parts(top.clone(), bottom.clone()).into());
        Ok(())
    };
    number_theory::convergents(&terms, keep, &mut machine.budget)?;
    Ok(values)
}
