//! `RR` and `CC`, and the roots of a polynomial in them. Start at [`roots`].

use std::sync::Arc;

use dashu_int::IBig;

use crate::budget::Budget;
use crate::builtins::algebra::{NamedPolynomial, polynomial_over};
use crate::builtins::notation::quoted;
use crate::calc::object::{
    Applicable, Arithmetic, Comparable, Container, Drawable, Items, Keyable, Object, Placement,
};
use crate::calc::{FromValue, Machine, Operator, Outcome, Refinable, Value, Weighed};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::Notation;
use crate::maths::fields::{Polynomial, Ring};
use crate::maths::polynomials::{IsolatedRoot, complex_roots, low_factors};

use Operator::{Add, Divide, Subtract};

/// ℝ or ℂ.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum NumberSet {
    Real,
    Complex,
}

/// Where `roots` looks.
pub(super) enum Domain {
    Ring(Ring),
    Numbers(NumberSet),
}

impl FromValue for Domain {
    fn kind() -> String {
        "a ring or field, `RR` or `CC`".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        match value.downcast() {
            Some(numbers) => Ok(Self::Numbers(*numbers)),
            None => Ring::from_value(value, machine).map(Self::Ring),
        }
    }
}

pub(super) fn roots(machine: &mut Machine, f: NamedPolynomial, domain: Option<Domain>) -> Outcome {
    let budget = &mut machine.budget;
    let f = match domain {
        Some(Domain::Numbers(numbers)) => return Ok(numbers.roots(&f.polynomial, budget)?.into()),
        Some(Domain::Ring(ring)) => polynomial_over(&f.polynomial, &ring, budget)?,
        None => f.polynomial,
    };
    Ok(Value::elements(f.ring(), f.roots(budget)?))
}

impl NumberSet {
    fn roots(self, f: &Polynomial, budget: &mut Budget) -> Result<Vec<Value>, Fault> {
        if !f.ring().is_rationals() {
            let ring = quoted(f.ring());
            return Err(
                fault!("a polynomial over {ring} has no real or complex roots")
                    .hint("make its variable with `polygen(QQ)`"),
            );
        }
        if f.is_zero() {
            return Err(fault!("every number is a root of the zero polynomial"));
        }
        let mut roots = Vec::new();
        for factor in low_factors(f, budget)? {
            for root in roots_of_factor(&factor, budget)? {
                if self == Self::Complex || matches!(root.complex_parts()[1], Value::Integer(0)) {
                    insert_in_order(&mut roots, root, budget)?;
                }
            }
        }
        Ok(roots)
    }
}

fn roots_of_factor(f: &Polynomial, budget: &mut Budget) -> Result<Vec<Value>, Fault> {
    let [c, b, a] = [0, 1, 2].map(|degree| Value::element(f.ring(), f.coefficient(degree)));
    let mut roots = Vec::new();
    match f.degree() {
        Some(1) => roots.push(Divide.apply(c.negated(budget)?, &b, budget)?),
        Some(2) => {
            let spread = Value::element(f.ring(), f.discriminant(budget)?).square_root(budget)?;
            let bottom = Add.apply(a.clone(), &a, budget)?;
            for sign in [Subtract, Add] {
                let top = sign.apply(b.negated(budget)?, &spread, budget)?;
                roots.push(Divide.apply(top, &bottom, budget)?.in_radicals());
            }
        }
        _ => {
            for root in complex_roots(f, budget)?.into_iter().map(Arc::new) {
                let mut part = |index, is_zero| match is_zero {
                    true => Ok(Value::Integer(0)),
                    false => Value::refinable(Part(Arc::clone(&root), index), budget),
                };
                let (real, imaginary) = (part(0, root.is_imaginary())?, part(1, root.is_real())?);
                let upper = Value::complex(real, imaginary);
                if !root.is_real() {
                    roots.push(upper.conjugate(budget)?);
                }
                roots.push(upper);
            }
        }
    }
    Ok(roots)
}

/// By real parts, and then by imaginary parts.
fn insert_in_order(roots: &mut Vec<Value>, root: Value, budget: &mut Budget) -> Result<(), Fault> {
    // Two real parts may tie, but no root's value rests on that.
    let caveats = budget.caveats.clone();
    let parts = |root: &Value| Value::tuple(root.complex_parts().into());
    let mut place = roots.len();
    while place > 0
        && parts(&roots[place - 1])
            .compare(&parts(&root), budget)?
            .is_gt()
    {
        budget.spend(40)?;
        place -= 1;
    }
    roots.insert(place, root);
    budget.caveats = caveats;
    Ok(())
}

/// A root, with 0 for its real part or 1 for its imaginary part.
struct Part(Arc<IsolatedRoot>, usize);

impl Refinable for Part {
    fn steps(&self, bits: usize) -> u64 {
        self.0.steps(bits)
    }

    fn refined(&self, bits: usize) -> Option<(IBig, usize, f64)> {
        let (parts, places, error) = self.0.refined(bits)?;
        Some((parts.into_iter().nth(self.1)?, places, error))
    }
}

impl Weighed for Part {
    fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

impl Object for NumberSet {
    fn kind(&self) -> String {
        "a set of numbers that only `roots` and `in` take".to_owned()
    }

    fn notation(&self, _: Placement, _: &mut Budget) -> Result<Notation, Fault> {
        Ok(Notation::Symbol(match self {
            Self::Real => 'ℝ',
            Self::Complex => 'ℂ',
        }))
    }

    fn json(&self, _: &mut Budget) -> Result<Option<Value>, Fault> {
        Ok(None)
    }

    fn as_list(&self) -> Option<&Value> {
        None
    }

    fn as_drawable(&self) -> Option<&dyn Drawable> {
        None
    }

    fn as_comparable(&self) -> Option<&dyn Comparable> {
        None
    }

    fn as_keyable(&self) -> Option<&dyn Keyable> {
        None
    }

    fn as_arithmetic(&self) -> Option<&dyn Arithmetic> {
        None
    }

    fn as_applicable(&self) -> Option<&dyn Applicable> {
        None
    }

    fn as_container(&self) -> Option<&dyn Container> {
        Some(self)
    }
}

impl Container for NumberSet {
    fn length(&self) -> Option<IBig> {
        None
    }

    fn items(&self, _: &mut Budget) -> Result<Option<Items<'_>>, Fault> {
        Ok(None)
    }

    fn steps_per_item(&self) -> u64 {
        1
    }

    fn contains(&self, item: &Value, budget: &mut Budget) -> Result<bool, Fault> {
        if !item.is_number() {
            return Err(fault!("expected a number, but found {}", item.described()));
        }
        Ok(*self == Self::Complex || item.complex_parts()[1].sign(budget)?.is_eq())
    }

    fn item(&self, _: &Value, _: &mut Budget) -> Result<Option<Value>, Fault> {
        Ok(None)
    }
}

impl Weighed for NumberSet {
    fn bytes(&self) -> usize {
        8
    }
}
