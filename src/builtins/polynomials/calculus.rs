//! Derivatives, discriminants, interpolation and series.

use crate::budget::Budget;
use crate::builtins::algebra::{
    NamedMultivariate, NamedPolynomial, NamedQuotient, PowerSeries, Variable, coefficient_ring,
    common_ring, scalar,
};
use crate::builtins::notation::{only, quoted};
use crate::calc::{CallNotation, Error, FromValue, Machine, Outcome, Topic, Value};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Notation, Tightness};
use crate::maths::fields::{Polynomial, Ring};
use crate::maths::polynomials;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("derivative(f, variable=)", derivative)
        .about(
            "The derivative of a polynomial or a quotient. If `f` has several variables, give one.",
        )
        .example(
            "x = polygen(QQ)\n[derivative(x^3 + x), derivative(1 / x)]",
            "[3x^2 + 1, -1/x^2]",
        )
        .example(
            "x, y = polygens(QQ, \"x y\")\nderivative(x * y^2, y)",
            "2xy",
        )
        .written(CallNotation::Formula(|arguments| {
            let f = only(arguments).filter(|f| f.tightness() == Tightness::Atom)?;
            Some(Notation::Row(vec![f, Notation::Symbol('\'')]))
        }));
    topic
        .function("discriminant(f, variable=)", discriminant)
        .about(
            "The discriminant, which is 0 just when a root is repeated. If `f` has several \
             variables, give one.",
        )
        .example("x = polygen(QQ)\ndiscriminant(x^3 - 2*x + 5)", "-643")
        .example(
            "a, b, c, x = polygens(QQ, \"a b c x\")\ndiscriminant(a*x^2 + b*x + c, x)",
            "b^2 - 4ac",
        );
    topic
        .function("interpolate(points, R=, name=\"x\")", interpolate)
        .about(
            "The polynomial of least degree through the pairs `(x, y)`. It is over `R`, or else \
             over the ring that they lie in.",
        )
        .example("interpolate([(0, 0), (1, 1), (2, 3)])", "(1/2)x^2 + (1/2)x")
        .example("interpolate([(1, 5), (2, 0)], GF(7))", "2x + 3");
    topic
        .function("series(f, n)", series)
        .about(
            "The first `n` terms of the power series of a quotient or a polynomial. It is a \
             polynomial that is shown in rising powers, and `coefficients` gives all `n`.",
        )
        .example(
            "x = polygen(QQ)\nseries(1 / (1 - x - x^2), 5)",
            "1 + x + 2x^2 + 3x^3 + 5x^4",
        );
}

/// The place of the argument `variable` among those of `f`.
pub(super) fn place(
    f: &NamedMultivariate,
    variable: Option<Value>,
    budget: &mut Budget,
) -> Outcome<usize> {
    let name = if variable.is_some() { "variable" } else { "f" };
    (f.place_of(variable.as_ref(), budget)).map_err(|fault| Error::in_argument(name, fault))
}

/// Fails if a variable is given, and is not the only one that there is.
pub(super) fn check_variable(name: &str, variable: Option<Value>) -> Outcome<()> {
    let is_own = |x: &NamedPolynomial| {
        *x.variable == *name && x.polynomial == Polynomial::variable(x.polynomial.ring())
    };
    if let Some(other) = variable.filter(|it| !it.as_polynomial().is_some_and(is_own)) {
        let found = other.described();
        let fault = fault!("expected the variable {name}, but found {found}");
        return Err(Error::in_argument("variable", fault));
    }
    Ok(())
}

/// The argument `f`, once it is known not to have several variables.
pub(super) fn single<T: FromValue>(f: Value, machine: &mut Machine) -> Outcome<T> {
    T::from_value(f, machine).map_err(|error| error.or_in_argument("f"))
}

fn derivative(machine: &mut Machine, f: Value, variable: Option<Value>) -> Outcome {
    if let Some(f) = f.downcast::<NamedMultivariate>() {
        let place = place(f, variable, &mut machine.budget)?;
        return Ok(f.with(f.polynomial.derivative(place, &mut machine.budget)?));
    }
    let quotient: NamedQuotient = single(f.clone(), machine)?;
    check_variable(&quotient.variable, variable)?;
    let slope = quotient.function.derivative(&mut machine.budget)?;
    let slope = Value::quotient(&quotient.variable, slope);
    Ok(PowerSeries::inherited(slope, [&f, &f]))
}

fn discriminant(machine: &mut Machine, f: Value, variable: Option<Value>) -> Outcome {
    if let Some(f) = f.downcast::<NamedMultivariate>() {
        let place = place(f, variable, &mut machine.budget)?;
        require_field(f.polynomial.ring())?;
        return Ok(f.with(f.polynomial.discriminant(place, &mut machine.budget)?));
    }
    let f: NamedPolynomial = single(f, machine)?;
    check_variable(&f.variable, variable)?;
    let discriminant = f.polynomial.discriminant(&mut machine.budget)?;
    Ok(Value::element(f.polynomial.ring(), discriminant))
}

fn require_field(ring: &Ring) -> Result<(), Fault> {
    if ring.is_field() {
        return Ok(());
    }
    let ring = quoted(ring);
    Err(
        fault!("this needs a field, and {ring} is not known to be one")
            .hint("`QQ` and `GF(q)` are fields"),
    )
}

fn interpolate(
    machine: &mut Machine,
    points: Vec<(Value, Value)>,
    mut ring: Option<Ring>,
    name: Variable,
) -> Outcome {
    let budget = &mut machine.budget;
    let blamed = |fault| Error::in_argument("points", fault);
    for value in points.iter().flat_map(|(x, y)| [x, y]) {
        if let Some(own) = coefficient_ring(value, budget)? {
            ring = Some(common_ring(ring, Some(own)).map_err(blamed)?);
        }
    }
    let ring = ring.unwrap_or_else(Ring::rationals);
    let (mut elements, mut bytes) = (Vec::new(), 0);
    for (x, y) in &points {
        let [x, y] = [x, y].map(|it| scalar(it, &ring, budget).map_err(blamed));
        let (x, y) = (x?, y?);
        bytes += x.bytes() + y.bytes();
        budget.check_room(bytes)?;
        elements.push((x, y));
    }
    match polynomials::interpolate(&ring, &elements, budget)? {
        Ok(curve) => Ok(Value::polynomial(&name.over(&ring)?.into(), curve)),
        Err(index) => {
            let (x, name) = (points[index].0.quoted(), quoted(&ring));
            let is_repeated = elements[..index].iter().any(|it| it.0 == elements[index].0);
            Err(blamed(match is_repeated {
                true => fault!("two of the points have x = {x} in {name}")
                    .hint("each x may be given only once"),
                false => fault!("{x} minus an earlier x has no inverse in {name}")
                    .hint("`QQ` and `GF(q)` are fields, in which it would have one"),
            }))
        }
    }
}

fn series(machine: &mut Machine, f: NamedQuotient, length: usize) -> Outcome {
    let named = NamedPolynomial {
        polynomial: f.function.series(length, &mut machine.budget)?,
        variable: f.variable,
    };
    Ok(PowerSeries::value(named, length))
}
