//! Polynomials, their quotients and their series. Start at [`declare`].

mod basics;
mod calculus;
mod roots;
mod working;

use crate::calc::{Topic, Value};
use roots::NumberSet;
pub(super) use working::factoring::factoring_steps;

pub(super) fn declare(topic: &mut Topic) {
    basics::declare(topic);
    topic
        .function("roots(f, R=)", roots::roots)
        .about(
            "The distinct roots of `f`, in rising order. They are sought in the ring of its \
             coefficients, which is finite or ℚ, or in a ring `R` that holds those coefficients, \
             such as `RR` or `CC`. Those of a quadratic factor over ℚ are shown in radicals, and \
             the others can be had to any number of digits.",
        )
        .example("x = polygen(GF(7))\nroots(x^3 - 1)", "[1, 2, 4]")
        .example("roots(conway(2, 2), nim_field(4))", "[∗2, ∗3]")
        .example(
            "x = polygen(QQ)\nroots((x^2 - x - 1) * (x^3 - 2), RR)",
            "[(1 - √5)/2, 1.25992105, (1 + √5)/2]",
        );
    topic
        .constant("RR", Value::object(NumberSet::Real))
        .about("The real numbers, for `roots` and `in`.")
        .example("[sqrt(2) in RR, sqrt(-2) in RR]", "[true, false]");
    topic
        .constant("CC", Value::object(NumberSet::Complex))
        .about("The complex numbers, for `roots` and `in`. Roots go by their real parts first.")
        .example("x = polygen(QQ)\nroots(x^3 + x, CC)", "[-i, 0, i]");
    calculus::declare(topic);
    topic.operator_working("products of polynomials", working::products::of_operator);
    topic.operator_working("sums of fractions", working::fractions::of_operator);
}
