//! Makes polynomials, takes them apart, and finds the irreducible ones.

use std::sync::Arc;

use dashu_int::UBig;

use super::calculus::{check_variable, place, single};
use crate::budget::limits;
use crate::builtins::algebra::{
    FiniteField, NamedMultivariate, NamedPolynomial, PowerSeries, Variable,
};
use crate::builtins::factorisation::require_factoring;
use crate::calc::{Error, FromValue, Machine, Outcome, Topic, Value};
use crate::diagnostic::fault;
use crate::maths::fields::{Polynomial, PrimePower, Ring, conway_polynomial, irreducibles};
use crate::maths::natural;
use crate::maths::polynomials;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function(
            "polygen(R, name=\"x\")",
            |_: &mut Machine, ring: Ring, name: Variable| {
                let name = name.over(&ring)?.into();
Ok(Value::polynomial(&name, Polynomial::variable(&ring)))
            },
        )
        .about(
            "The variable of the polynomials over `R`. They have `+ - * ^`, `//` and `%` divide, \
             `/` makes a quotient in its lowest terms, and `f(a)` puts `a` in place of the variable. \
             `gcd` and `factor` work on them, and `int` reads their coefficients as digits.",
        )
        .example("x = polygen(GF(2))\n(x + 1)^2", "x^2 + 1")
        .example(
            "x = polygen(GF(2))\nfactor(x^4 + x)",
            "x · (x + 1) · (x^2 + x + 1)",
        );
    topic
        .function("polygens(R, names)", polygens)
        .about(
            "The variables of the polynomials in several variables over `R`, up to 100. They have \
             `+ - * ^` and `==`, and `/` where it leaves no remainder. `f(a, b)` puts a value in \
             place of each variable.",
        )
        .example(
            "x, y = polygens(QQ, \"x y\")\nf = (x + y)^2\n[f, f(1, 2), f(x, 1)]",
            "[x^2 + 2xy + y^2, 9, x^2 + 2x + 1]",
        );
    topic
        .function("polynomial(coefficients, R, name=\"x\")", polynomial)
        .about("The polynomial over `R` with these coefficients, from the constant up.")
        .example("polynomial([1, 0, 2], GF(3))", "2x^2 + 1");
    topic
        .function("degree(f)", degree)
        .about("The highest degree of a term in a polynomial, or −1 for 0.")
        .example("degree(conway(2, 5))", "5");
    topic
        .function("coefficients(f, variable=)", coefficients)
        .about(
            "The coefficients of a polynomial, from the constant up to the leading one. An \
             element of `GF(q)` or of a quotient gives those of its remainder. If `f` has \
             several variables, give one.",
        )
        .example("coefficients(conway(3, 2))", "[2, 2, 1]");
    topic
        .function("is_irreducible(f)", is_irreducible)
        .about(
            "Whether `f` is neither constant nor a product of polynomials of lower degree. It \
             works over a finite field and over ℚ.",
        )
        .example(
            "x = polygen(GF(2))\n[is_irreducible(x^2 + 1), is_irreducible(x^2 + x + 1)]",
            "[false, true]",
        );
    topic
        .function("irreducibles(F, degree, name=\"x\")", list_irreducibles)
        .about(
            "The monic irreducible polynomials of one degree over a finite field, in rising \
             order.",
        )
        .example("irreducibles(GF(2), 3)", "[x^3 + x + 1, x^3 + x^2 + 1]");
    topic
        .function("conway(p, n, name=\"x\")", conway)
        .about(
            "The Conway polynomial of degree `n` over GF(p): the default modulus of `GF(p^n)`. \
             For n > 1, pⁿ is at most 2^24.",
        )
        .example("conway(2, 8)", "x^8 + x^4 + x^3 + x^2 + 1");
}

fn polynomial(
    machine: &mut Machine,
    coefficients: Vec<Value>,
    ring: Ring,
    name: Variable,
) -> Outcome {
    let mut elements = Vec::with_capacity(coefficients.len());
    for value in &coefficients {
        let element = value.to_element(&ring, &mut machine.budget)?;
        // Each is a copy, even if the list holds one long number over and over.
        machine.borrow_memory(element.bytes());
        machine.budget.check_room(0)?;
        elements.push(element);
    }
    let polynomial = Polynomial::new(&ring, elements);
    Ok(Value::polynomial(&name.over(&ring)?.into(), polynomial))
}

fn polygens(machine: &mut Machine, ring: Ring, names: String) -> Outcome {
    let blamed = |fault| Error::in_argument("names", fault);
    let mut variables: Vec<Arc<str>> = Vec::new();
    for name in names.split([' ', ',']).filter(|name| !name.is_empty()) {
        limits::VARIABLES.check(variables.len() + 1)?;
        let name = Variable::from_value(name.into(), machine);
        let name = name.map_err(|error| error.or_in_argument("names"))?;
        let name = name.over(&ring).map_err(blamed)?.into();
        if variables.contains(&name) {
            return Err(blamed(fault!("the variable {name} is named twice")));
        }
        variables.push(name);
    }
    if variables.is_empty() {
        let fault = fault!("no variable is named").hint("write `\"x y\"`");
        return Err(blamed(fault));
    }
    if let [only] = &variables[..] {
        let x = Value::polynomial(only, Polynomial::variable(&ring));
        return Ok(Value::tuple(vec![x]));
    }
    let generators = NamedMultivariate::generators(&variables.into(), &ring, &mut machine.budget)?;
    Ok(Value::tuple(generators))
}

fn degree(machine: &mut Machine, f: Value) -> Outcome<i64> {
    let degree = match f.downcast::<NamedMultivariate>() {
        Some(several) => several.polynomial.degree(),
        None => single::<NamedPolynomial>(f, machine)?.polynomial.degree(),
    };
    Ok(degree.map_or(-1, |degree| degree as i64))
}

fn coefficients(machine: &mut Machine, f: Value, variable: Option<Value>) -> Outcome {
    if let Some(f) = f.downcast::<NamedMultivariate>() {
        let place = place(f, variable, &mut machine.budget)?;
        let parts = f.polynomial.coefficients(place, &mut machine.budget)?;
        return Ok(Value::list(parts.into_iter().map(|part| f.with(part))));
    }
    let length = f
        .downcast::<PowerSeries>()
        .map_or(0, |series| series.length);
    let polynomial = match f.as_member() {
        Some(member) if variable.is_none() => {
            member.ring.lift(&member.element, &mut machine.budget)?
        }
        _ => {
            let f: NamedPolynomial = single(f, machine)?;
            check_variable(&f.variable, variable)?;
            f.polynomial
        }
    };
    let length = length.max(polynomial.coefficients().len());
    let zeros = length - polynomial.coefficients().len();
    (machine.budget).allocate(8 * polynomial.bytes() + 64 * zeros)?;
    let coefficients = (0..length).map(|degree| polynomial.coefficient(degree));
    Ok(Value::elements(polynomial.ring(), coefficients))
}

fn is_irreducible(machine: &mut Machine, f: NamedPolynomial) -> Outcome<bool> {
    let (f, budget) = (f.polynomial, &mut machine.budget);
    if !f.can_decide_irreducibility() {
        require_factoring(f.ring())?;
        return Ok(polynomials::is_irreducible(&f, budget)?);
    }
    Ok(f.is_irreducible(budget)?)
}

fn list_irreducibles(
    machine: &mut Machine,
    FiniteField(field): FiniteField,
    degree: usize,
    name: Variable,
) -> Outcome {
    let name = name.over(&field)?.into();
    let found = irreducibles(&field, degree, &mut machine.budget)?.into_iter();
    Ok(Value::list(found.map(|f| Value::polynomial(&name, f))))
}

fn conway(machine: &mut Machine, p: UBig, n: usize, name: Variable) -> Outcome {
    let budget = &mut machine.budget;
    let order = PrimePower::of(natural::checked_power(&p, &n.into(), budget)?, budget)?;
    let Some(order) = order.filter(|order| *order.prime() == p) else {
        let p = Value::from(p).quoted();
        let fault = fault!("there is no Conway polynomial for p = {p} and n = {n}")
            .hint("p must be a prime, and the degree n at least 1");
        return Err(fault.into());
    };
    let polynomial = conway_polynomial(&order, budget)?;
    Ok(Value::polynomial(&name.0.into(), polynomial))
}
