//! Small pieces of notation that several topics write, in formulas and in error messages.

use crate::budget::Budget;
use crate::calc::Value;
use crate::diagnostic::Fault;
use crate::exhibit::{Bracket, Notation, Tightness};

/// A number as calc would show it.
pub(super) fn number(
    number: &(impl Clone + Into<Value>),
    budget: &mut Budget,
) -> Result<Notation, Fault> {
    number.clone().into().notation(budget)
}

/// A number, a ring or the like as an error message names it.
pub(super) fn quoted(thing: &(impl Clone + Into<Value>)) -> String {
    thing.clone().into().quoted()
}

/// The arguments of a call, if it has just `N`.
pub(super) fn unpack<const N: usize>(arguments: &[Notation]) -> Option<[Notation; N]> {
    <&[Notation; N]>::try_from(arguments).ok().cloned()
}

/// The argument of a call that has just one.
pub(super) fn only(arguments: &[Notation]) -> Option<Notation> {
    unpack(arguments).map(|[only]| only)
}

/// A call of one argument as that argument in brackets, such as `|x|`.
pub(super) fn enclosed(arguments: &[Notation], bracket: Bracket) -> Option<Notation> {
    Some(only(arguments)?.within(bracket))
}

/// A call of two arguments as a relation between them, such as `a ∣ b`.
pub(super) fn related(arguments: &[Notation], sign: char) -> Option<Notation> {
    let [left, right] = unpack(arguments)?.map(|side| side.at_least(Tightness::Sum));
    Some(left.relation(sign, right))
}

/// `φ(n)`.
pub(super) fn applied(function: Notation, argument: Notation) -> Notation {
    Notation::Row(vec![function, argument.within(Bracket::Round)])
}

/// `2 · (−3)`.
pub(super) fn dotted(factors: impl IntoIterator<Item = Notation>) -> Notation {
    let bracketed = |factor: Notation| factor.at_least(Tightness::Product);
    Notation::joined(factors.into_iter().map(bracketed), &Notation::Operator('·'))
}

/// The nimber `∗n`.
pub(super) fn starred(number: Notation) -> Notation {
    Notation::Row(vec![
        Notation::Symbol('∗'),
        number.at_least(Tightness::Atom),
    ])
}

/// What stands before a term of a sum.
pub(super) fn sign_of_term(is_first: bool, is_negative: bool) -> Option<Notation> {
    match (is_first, is_negative) {
        (true, false) => None,
        (true, true) => Some(Notation::Symbol('−')),
        (false, false) => Some(Notation::Operator('+')),
        (false, true) => Some(Notation::Operator('−')),
    }
}
