//! What can be asked of one element.

use dashu_int::UBig;

use super::working;
use crate::builtins::algebra::{
    NamedPolynomial, RingElement, Variable, inverse_in, require_finite_field,
};
use crate::builtins::matrices::{self, MatrixOr};
use crate::builtins::permutations::{GroupOr, PermutationOr};
use crate::calc::{CallNotation, FromValue, Machine, Outcome, Topic, Value};
use crate::diagnostic::{Cause, fault};
use crate::exhibit::{Notation, Step};

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("inverse(x)", inverse)
        .about("The ring element, permutation or matrix whose product with `x` is 1.")
        .example("inverse(Zmod(4)(3))", "3")
        .example("inverse(nim(4))", "∗15")
        .written(CallNotation::Formula(|arguments| {
            Some(arguments.first()?.clone().raised(Notation::number(-1)))
        }))
        .explained_by(explain_inverse);
    topic
        .function("order(x)", order)
        .about("The least n > 0 for which `x^n` is 1, for a ring element or a permutation. For a group, the number of its members.")
        .example("order(gen(GF(16)))", "15")
        .example("order(nim(omega))", "9");
    topic
        .function(
            "minimal_polynomial(x, name=\"x\")",
            |machine: &mut Machine, x: RingElement, name: Variable| {
                let polynomial = x.ring.minimal_polynomial(&x.element, &mut machine.budget)?;
                Ok(Value::polynomial(&name.0.into(), polynomial))
            },
        )
        .about(
            "The monic polynomial of least degree over GF(p), or over ℚ, that has `x` as a root.",
        )
        .example("minimal_polynomial(gen(GF(8))^3)", "x^3 + x^2 + 1")
        .example("minimal_polynomial(nim(omega))", "x^6 + x^3 + 1");
    topic
        .function("is_primitive(x)", is_primitive)
        .about(
            "For an element of a finite field, whether its powers are all the units; a nimber \
             counts in the smallest field that holds it. For a polynomial, whether it is \
             irreducible and its variable is primitive modulo it.",
        )
        .example(
            "x = polygen(GF(3))\n[is_primitive(x^2 + 1), is_primitive(x^2 + x + 2)]",
            "[false, true]",
        )
        .example("is_primitive(GF(7)(2))", "false");
}

fn inverse(machine: &mut Machine, x: MatrixOr<PermutationOr<RingElement>>) -> Outcome {
    let budget = &mut machine.budget;
    Ok(match x {
        MatrixOr::Matrix(matrix) => matrix.inverse(budget)?.into(),
        MatrixOr::Other(PermutationOr::Permutation(p)) => p.inverse().into(),
        MatrixOr::Other(PermutationOr::Other(x)) => {
            Value::element(&x.ring, inverse_in(&x.ring, &x.element, budget)?)
        }
    })
}

fn explain_inverse(
    machine: &mut Machine,
    x: MatrixOr<PermutationOr<RingElement>>,
) -> Outcome<Vec<Step>> {
    let budget = &mut machine.budget;
    Ok(match x {
        MatrixOr::Matrix(matrix) => matrices::working::inverse(&matrix, budget)?,
        MatrixOr::Other(PermutationOr::Permutation(_)) => return Err(working::no_working().into()),
        MatrixOr::Other(PermutationOr::Other(x)) => working::inverse(&x.ring, &x.element, budget)?,
    })
}

fn order(machine: &mut Machine, x: PermutationOr<GroupOr<RingElement>>) -> Outcome<UBig> {
    let x = match x {
        PermutationOr::Permutation(p) => {
            machine.budget.spend(6 * p.steps())?;
            return Ok(p.order());
        }
        PermutationOr::Other(GroupOr::Group(group)) => return Ok(group.order().into()),
        PermutationOr::Other(GroupOr::Other(x)) => x,
    };
    if let Some(order) = x.ring.order(&x.element, &mut machine.budget)? {
        return Ok(order);
    }
    let x = Value::element(&x.ring, x.element).described();
    let fault = fault!("{x}, has no order: it has no inverse, so none of its powers is 1");
    Err(fault.because(Cause::Undefined).into())
}

fn is_primitive(machine: &mut Machine, x: Value) -> Outcome<bool> {
    let Some(member) = x.as_member() else {
        let polynomial = NamedPolynomial::from_value(x, machine)?.polynomial;
        require_finite_field(polynomial.ring())?;
        return Ok(polynomial.is_primitive(&mut machine.budget)?);
    };
    let field = member.smallest_ring(&mut machine.budget)?;
    require_finite_field(&field)?;
    Ok(field.is_primitive(&member.element, &mut machine.budget)?)
}
