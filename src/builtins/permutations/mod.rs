//! Permutations, and the finite groups of them. An author's points count from 1, and those of
//! `maths` from 0.

mod actions;
mod arguments;

mod groups;
mod objects;
mod reading;

pub(super) use arguments::{GroupOr, PermutationOr};

use super::arguments::AnyNumber;
use super::notation::only;
use crate::budget::limits::PERMUTED_POINTS;
use crate::calc::{CallNotation, Error, Machine, Outcome, Topic, Value};
use crate::diagnostic::fault;
use crate::exhibit::Notation;
use crate::maths::groups::Permutation;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("Permutation(cycles_or_images)", reading::permutation)
        .about(
            "A permutation of the points 1, 2, 3, …, from its cycles, as a string or a list of \
             tuples, or from the list of the images of 1 to n. It leaves all other points where they \
             are. `p * q` does `q` first, so `(p * q)(i)` is `p(q(i))`; cycles that overlap are \
             multiplied in the same way. `p^n`, `inverse` and `order` work. It is shown by its \
             cycles, or as id, and sorts by its images.\n\n\
             `p(x)` moves a point, each member of a set, or the places of a list, a tuple or a \
             string: what stood in place i goes to place `p(i)`.",
        )
        .example(
            "p, q = Permutation(\"(1 2 3)\"), Permutation([2, 1])\n[p * q, q * p, p^3, order(p)]",
            "[(1 3), (2 3), id, 3]",
        )
        .example(
            "p = Permutation(\"(1 2 3)\")\n[p(3), p({1, 2}), p(\"abcd\")]",
            "[1, {2, 3}, \"cabd\"]",
        )
        .written(CallNotation::Formula(reading::literal));
    topic
        .function("cycles(p, n=)", cycles)
        .about("The disjoint cycles of a permutation, each from its least point. With `n`, each of `1..n` that does not move has a cycle too, as Burnside's lemma needs.")
        .example("p = Permutation([3, 2, 1])\n[cycles(p), cycles(p, 4)]", "[[(1, 3)], [(1, 3), (2), (4)]]");
    topic
        .function("sign(x)", sign)
        .about("1 for an even permutation and −1 for an odd one. For a real number, −1, 0 or 1.")
        .example("[sign(Permutation(\"(1 2)\")), sign(pi - 3)]", "[-1, 1]")
        .written(CallNotation::Formula(|arguments| {
            Some(Notation::call("sgn", [only(arguments)?]))
        }));
    groups::declare(topic);
    actions::declare(topic);
}

fn cycles(machine: &mut Machine, p: Permutation, n: Option<usize>) -> Outcome {
    if let Some(n) = n.filter(|n| *n < p.degree()) {
        let last = p.degree();
        let fault = fault!("this permutation moves {last}, so it does not permute 1..{n}")
            .hint(format!("`n` is at least {last}"));
        return Err(Error::in_argument("n", fault));
    }
    let n = n.unwrap_or(0);
    PERMUTED_POINTS.check(n)?;
    machine.budget.spend_each(n.max(p.degree()), 30)?;
    let tuple = |cycle: Vec<usize>| Value::tuple(cycle.iter().map(|it| (it + 1).into()).collect());
    Ok(Value::list(p.cycles(n).into_iter().map(tuple)))
}

fn sign(machine: &mut Machine, x: PermutationOr<AnyNumber>) -> Outcome<i64> {
    match x {
        PermutationOr::Permutation(p) => {
            machine.budget.spend(6 * p.steps())?;
            Ok(if p.is_even() { 1 } else { -1 })
        }
        PermutationOr::Other(AnyNumber(x)) => {
            Ok(x.compare(&Value::Integer(0), &mut machine.budget)? as i64)
        }
    }
}
