//! Random loops against the same loops in Rust. Their values wander in and out of 64 bits, so each
//! operation is done both by its shortcut and in full.

use dashu_base::{DivEuclid, RemEuclid};
use dashu_int::IBig;
use mexbook::Format;
use proptest::prelude::*;
use proptest::sample::select;

use crate::paragraph::eval;
use crate::properties::config;

/// Every value that a statement can read or change: two names, and the items of a list and a dict.
const PLACES: [&str; 6] = ["a", "b", "xs[0]", "xs[1]", "d[(0, 1)]", "d[key]"];

#[derive(Clone, Debug)]
enum Statement {
    Add(usize, usize),
    Multiply(usize, i64),
    Linear(usize, usize, i64, i64),
    Step(usize, i64),
    Divide(usize, usize, i64),
    Reduce(usize, usize, i64),
    Call(usize, usize, usize),
    CallOfOne(usize, usize),
    ModularProduct(usize, i64),
    ModularSum(usize, i64),
    Set(usize, i64),
    NegateIfLess(usize, usize),
    CountIfEven(usize, usize),
}

impl Statement {
    fn code(&self) -> String {
        let p = PLACES;
        match *self {
            Self::Add(x, y) => format!("{} += {}", p[x], p[y]),
            Self::Multiply(x, n) => format!("{0} = {n} * {0} - i", p[x]),
            Self::Linear(x, y, m, n) if n < 0 => format!("{} = {m} * {} - {}", p[x], p[y], -n),
            Self::Linear(x, y, m, n) => format!("{} = {m} * {} + {n}", p[x], p[y]),
            Self::Step(x, n) => format!("{} -= {n}", p[x]),
            Self::Divide(x, y, n) => format!("{} = {} // {n}", p[x], p[y]),
            Self::Reduce(x, y, n) => format!("{} = {} % {n}", p[x], p[y]),
            Self::Call(x, y, z) => format!("{} = mix({}, {})", p[x], p[y], p[z]),
            Self::CallOfOne(x, y) => format!("{} = third({})", p[x], p[y]),
            Self::ModularProduct(x, n) => format!("{} = a * b % {n}", p[x]),
            Self::ModularSum(x, n) => format!("{} = (a + b) % {n}", p[x]),
            Self::Set(x, n) => format!("{} = {n}", p[x]),
            Self::NegateIfLess(x, y) => format!("if {0} < {1}: {0} = -{0}", p[x], p[y]),
            Self::CountIfEven(x, y) => format!("if {} % 2 == 0: {} += 1", p[y], p[x]),
        }
    }

    fn run(&self, v: &mut [IBig; 6], i: i64) {
        match *self {
            Self::Add(x, y) => v[x] = &v[x] + &v[y],
            Self::Multiply(x, n) => v[x] = &v[x] * n - i,
            Self::Linear(x, y, m, n) => v[x] = &v[y] * m + n,
            Self::Step(x, n) => v[x] -= n,
            Self::Divide(x, y, n) => v[x] = (&v[y]).div_euclid(IBig::from(n)),
            Self::Reduce(x, y, n) => v[x] = (&v[y]).rem_euclid(IBig::from(n)).into(),
            Self::Call(x, y, z) => v[x] = &v[y] * 3 - &v[z] + 2,
            Self::CallOfOne(x, y) => v[x] = (&v[y]).div_euclid(IBig::from(3)) - 1,
            Self::ModularProduct(x, n) => v[x] = (&v[0] * &v[1]).rem_euclid(IBig::from(n)).into(),
            Self::ModularSum(x, n) => v[x] = (&v[0] + &v[1]).rem_euclid(IBig::from(n)).into(),
            Self::Set(x, n) => v[x] = n.into(),
            Self::NegateIfLess(x, y) if v[x] < v[y] => v[x] = -&v[x],
            Self::CountIfEven(x, y) if &v[y] % 2 == 0 => v[x] += 1,
            Self::NegateIfLess(..) | Self::CountIfEven(..) => {}
        }
    }
}

fn statement() -> impl Strategy<Value = Statement> {
    let place = || 0..PLACES.len();
    let number = || select(vec![1, 2, 7, 64, 1_000_003, 1 << 32, i64::MAX]);
    prop_oneof![
        (place(), place()).prop_map(|(x, y)| Statement::Add(x, y)),
        (place(), number()).prop_map(|(x, n)| Statement::Multiply(x, n)),
        (place(), place(), number(), -3..3_i64)
            .prop_map(|(x, y, m, n)| Statement::Linear(x, y, m, n)),
        (place(), number()).prop_map(|(x, n)| Statement::Step(x, n)),
        (place(), place(), number()).prop_map(|(x, y, n)| Statement::Divide(x, y, n)),
        (place(), place(), number()).prop_map(|(x, y, n)| Statement::Reduce(x, y, n)),
        (place(), place(), place()).prop_map(|(x, y, z)| Statement::Call(x, y, z)),
        (place(), place()).prop_map(|(x, y)| Statement::CallOfOne(x, y)),
        (place(), number()).prop_map(|(x, n)| Statement::ModularProduct(x, n)),
        (place(), number()).prop_map(|(x, n)| Statement::ModularSum(x, n)),
        (place(), number()).prop_map(|(x, n)| Statement::Set(x, n)),
        (place(), place()).prop_map(|(x, y)| Statement::NegateIfLess(x, y)),
        (place(), place()).prop_map(|(x, y)| Statement::CountIfEven(x, y)),
    ]
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn a_loop_gives_what_its_statements_mean(body in prop::collection::vec(statement(), 1..10)) {
        let mut values = [-5, 3, 1, -2, 4, 9].map(IBig::from);
        for i in 0..40 {
            body.iter().for_each(|statement| statement.run(&mut values, i));
        }
        let body: String = body.iter().map(|it| format!("        {}\n", it.code())).collect();
        // `before` shares the list, and must not see it change.
        let code = format!(
            "two = 2\nthird(x) = x // 3 - 1\ndef mix(x, y):\n    x = x * 3\n    return x - y + two\n\
             def main():\n    a, b, xs, key = -5, 3, [1, -2], (1, 1)\n    \
             d, before = {{(0, 1): 4, key: 9}}, xs\n    for i in range(40):\n{body}    \
             return [{}] + before\nmain()",
            PLACES.join(", ")
        );
        let expected = format!("[{}, 1, -2]\n", values.map(|it| it.to_string()).join(", "));
        prop_assert_eq!(eval(&code, Format::Json).output, Some(expected), "{}", code);
    }
}
