//! Brings the two sides of an operator into one ring. Start at [`Operands::of`].
//!
//! An integer n means n·1, and a ring takes in the elements of those that it was built from.
//! Nothing else is converted without being asked.

use std::sync::Arc;

use dashu_ratio::RBig;

use super::Algebraic;
use super::notation::spelt_out;
use crate::budget::Budget;
use crate::builtins::notation::quoted;
use crate::calc::Value;
use crate::calc::object::Keyable;
use crate::diagnostic::{Cause, Fault, fault};
use crate::maths::fields::{Element, Polynomial, Ring};
use crate::maths::nimbers::Ordinal;

pub(super) const IRRATIONAL_COEFFICIENT: &str = "a coefficient is a fraction or an element of a \
    ring; over `quotient(x^2 - 2)`, the element `gen` is a square root of 2";

/// Two values of one kind.
pub(crate) enum Operands {
    Elements(Ring, Element, Element),
    /// With the name of their variable.
    Polynomials(Arc<str>, Polynomial, Polynomial),
    Ordinals(Ordinal, Ordinal),
}

impl Operands {
    /// `None` if the two have nothing to do with each other.
    pub fn of(left: &Value, right: &Value, budget: &mut Budget) -> Result<Option<Self>, Fault> {
        use Algebraic::{Element, Ordinal, Polynomial, Ring};
        for side in [left, right] {
            budget.spend(side.as_algebraic().map_or(0, Algebraic::steps_to_compare))?;
        }
        let is_scalar = |value: &Value| value.is_rational() || value.as_member().is_some();
        match (left.as_algebraic(), right.as_algebraic()) {
            (Some(Element(a)), Some(Element(b))) if a.ring == b.ring => {
                let (ring, a, b) = (a.ring.clone(), a.element.clone(), b.element.clone());
                Ok(Some(Self::Elements(ring, a, b)))
            }
            (Some(Ring(_)), _) | (_, Some(Ring(_))) => Ok(None),
            (Some(Ordinal(_)), _) | (_, Some(Ordinal(_))) => Self::ordinals(left, right),
            (Some(Polynomial(a)), Some(Polynomial(b))) if a.variable != b.variable => Err(fault!(
                "a polynomial in {} cannot be mixed with one in {}",
                a.variable,
                b.variable
            )
            .hint("`polygens` makes several variables, and `f(y)` rewrites `f` in `y`")),
            (Some(Polynomial(named)), Some(Polynomial(_))) => {
                Self::polynomials(&named.variable, left, right, budget).map(Some)
            }
            (Some(Polynomial(named)), _) | (_, Some(Polynomial(named)))
                if is_scalar(left) || is_scalar(right) =>
            {
                Self::polynomials(&named.variable, left, right, budget).map(Some)
            }
            (Some(Element(_)), _) | (_, Some(Element(_)))
                if is_scalar(left) && is_scalar(right) =>
            {
                let ring = common_ring(own_ring(left), own_ring(right))?;
                let (a, b) = (scalar(left, &ring, budget)?, scalar(right, &ring, budget)?);
                Ok(Some(Self::Elements(ring, a, b)))
            }
            _ => Ok(None),
        }
    }

    fn ordinals(left: &Value, right: &Value) -> Result<Option<Self>, Fault> {
        if let (Some(a), Some(b)) = (left.as_ordinal(), right.as_ordinal()) {
            return Ok(Some(Self::Ordinals(a, b)));
        }
        let other = if left.as_ordinal().is_some() {
            right
        } else {
            left
        };
        if other
            .as_member()
            .is_some_and(|it| it.ring.tower().is_some())
        {
            return Err(fault!("a nimber and an ordinal have different arithmetics")
                .hint("`nim(omega)` makes a nimber of an ordinal, and `ordinal(x)` goes back"));
        }
        if other.is_number() {
            return Err(fault!("{} is not an ordinal", other.quoted())
                .hint("the finite ordinals are the natural numbers 0, 1, 2, …"));
        }
        Ok(None)
    }

    fn polynomials(
        variable: &Arc<str>,
        left: &Value,
        right: &Value,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let ring = common_ring(
            coefficient_ring(left, budget)?,
            coefficient_ring(right, budget)?,
        )?;
        let mut over_ring = |value: &Value| match value.as_polynomial() {
            Some(named) => polynomial_over(&named.polynomial, &ring, budget),
            None => Ok(Polynomial::constant(&ring, scalar(value, &ring, budget)?)),
        };
        let (a, b) = (over_ring(left)?, over_ring(right)?);
        Ok(Self::Polynomials(Arc::clone(variable), a, b))
    }
}

fn own_ring(value: &Value) -> Option<Ring> {
    value.as_algebraic()?.ring().cloned()
}

/// The ring in which a value can be a coefficient, unless it is a plain number.
pub(crate) fn coefficient_ring(value: &Value, budget: &mut Budget) -> Result<Option<Ring>, Fault> {
    match value.as_member() {
        Some(member) => member.smallest_ring(budget).map(Some),
        None => Ok(own_ring(value)),
    }
}

pub(crate) fn common_ring(left: Option<Ring>, right: Option<Ring>) -> Result<Ring, Fault> {
    match (left, right) {
        (Some(left), Some(right)) if right.extends(&left) => Ok(right),
        (Some(left), Some(right)) if !left.extends(&right) => Err(different_rings(&left, &right)),
        (left, right) => Ok(left.or(right).unwrap_or_else(Ring::rationals)),
    }
}

pub(super) fn different_rings(left: &Ring, right: &Ring) -> Fault {
    let (mut first, mut second) = (quoted(left), quoted(right));
    if first == second {
        (first, second) = (spelt_out(left), spelt_out(right));
    }
    let hint = if left.is_finite_field() && right.is_field() && left.size() == right.size() {
        "they have the same size, so `isomorphism(F, G)` gives a dict from one to the other"
    } else {
        "`int(x)` gives an element's number, and `element(R, i)` the element of `R` with \
             that number"
    };
    fault!("{first} and {second} have different arithmetics, so their elements do not mix")
        .hint(hint)
}

pub(crate) fn polynomial_over(
    polynomial: &Polynomial,
    ring: &Ring,
    budget: &mut Budget,
) -> Result<Polynomial, Fault> {
    (polynomial.convert(ring, budget)?).ok_or_else(|| different_rings(polynomial.ring(), ring))
}

/// A number or an element as an element of `ring`, as an operator converts it.
pub(crate) fn scalar(value: &Value, ring: &Ring, budget: &mut Budget) -> Result<Element, Fault> {
    if let Some(member) = value.as_member() {
        let image = ring.convert(&member.element, &member.ring, budget)?;
        return image.ok_or_else(|| different_rings(&member.ring, ring));
    }
    let Some(number) = value.as_exact() else {
        let fault = not_in(value, ring);
        return Err(match value.is_number() && ring.characteristic().is_zero() {
            true => fault.hint(IRRATIONAL_COEFFICIENT),
            false => fault,
        });
    };
    if let Some(tower) = ring.bases().find_map(Ring::tower)
        && !(number.is_zero() || number.is_one())
    {
        let (n, prime) = (value.quoted(), tower.prime());
        let fault = fault!("beside a nimber, the number {n} could mean two things");
        let suffix = if tower.is_binary() {
            String::new()
        } else {
            format!(", p={prime}")
        };
        return Err(match value.as_ordinal() {
            Some(_) => fault.hint(format!(
                "write `nim({n}{suffix})` for the nimber; as a sum of {n} ones it would be {}",
                number.numerator() % prime.as_ibig()
            )),
            None => fault.hint(format!(
                "only 0 and 1 may stand there; write `nim(n{suffix})`"
            )),
        });
    }
    fraction(&number, ring, budget)
}

pub(super) fn not_in(value: &Value, ring: &Ring) -> Fault {
    let value = value.described();
    fault!("{value}, is not in {}", quoted(ring))
}

/// The numerator over the denominator, in `ring`.
pub(super) fn fraction(number: &RBig, ring: &Ring, budget: &mut Budget) -> Result<Element, Fault> {
    ring.fraction(number, budget)?.ok_or_else(|| {
        let (number, ring) = (quoted(number), quoted(ring));
        fault!("{number} means nothing in {ring}, where its denominator has no inverse")
            .because(Cause::Undefined)
    })
}
