//! Solving congruences: linear ones, squares and powers.

use dashu_base::{BitTest, Gcd};
use dashu_int::{IBig, UBig};

use super::working;
use crate::budget::Budget;
use crate::builtins::algebra::Operands;
use crate::builtins::arguments::Positive;
use crate::builtins::factorisation::{prime_powers, rely_on};
use crate::builtins::notation::{applied, quoted, unpack};
use crate::calc::{CallNotation, Error, Machine, Outcome, Topic, Value, cost};
use crate::diagnostic::{Cause, Fault, fault};
use crate::exhibit::{Notation, Template, Tightness};
use crate::maths::fields::Ring;
use crate::maths::number_theory::{self, Congruence};
use crate::maths::{natural, primes};

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("crt(residues, moduli)", crt)
        .about("The least x ≥ 0 that leaves each residue modulo its modulus, by the Chinese remainder theorem. The moduli may share factors, but congruences that clash are an error.")
        .example("crt([2, 3, 2], [3, 5, 7])", "23")
        .explained_by(working::substitutions);
    topic
        .function("inverse_mod(a, m)", inverse_mod)
        .about("The x in `0..m-1` for which `a * x` is 1 modulo `m`.")
        .example("inverse_mod(17, 3120)", "2753")
        .written(CallNotation::Formula(|arguments| {
            let [a, m] = unpack(arguments)?;
            let inverse = a.raised(Notation::number(-1));
            Some(inverse.operator('%', m.at_least(Tightness::Power)))
        }))
        .explained_by(working::inverse);
    topic
        .function("legendre_symbol(a, p)", legendre_symbol)
        .about("For an odd prime `p`: 0 if it divides `a`, 1 if `a` is any other square modulo `p`, and −1 if it is no square.")
        .example("[legendre_symbol(a, 7) for a in 0..6]", "[0, 1, 1, -1, 1, -1, -1]")
        .written(CallNotation::Formula(|arguments| symbol("legendre_symbol", arguments)));
    topic
        .function("jacobi_symbol(a, n)", jacobi_symbol)
        .about("For an odd `n`, the product of the Legendre symbols of `a` over the prime factors of `n`. It needs no factoring.")
        .example("jacobi_symbol(2, 15)", "1")
        .written(CallNotation::Formula(|arguments| symbol("jacobi_symbol", arguments)));
    topic
        .function("primitive_root(n)", primitive_root)
        .about("The least number whose powers are all the units modulo `n`. Only 1, 2, 4, the powers of odd primes and their doubles have one.")
        .example("primitive_root(191)", "19");
    topic
        .function("discrete_log(a, base, modulus=)", discrete_log)
        .about("The least n ≥ 0 for which `base^n` is `a`, in a finite ring or among integers with a `modulus`. The base must have an inverse, and its order no prime factor above 10¹³.")
        .example("[discrete_log(GF(23)(8), GF(23)(5)), discrete_log(8, 5, modulus=23)]", "[6, 6]")
        .written(CallNotation::Formula(|arguments| {
            let [a, base] = unpack(arguments)?;
            let log = Notation::Function("log".to_owned()).subscript(base);
            Some(applied(log, a))
        }));
}

/// (a/n) with its own tall brackets. Flat text keeps the call, which cannot be taken for a fraction.
fn symbol(function: &str, arguments: &[Notation]) -> Option<Notation> {
    Some(Notation::Template(Box::new(Template {
        function: function.to_owned(),
        tex: r"\left(\frac{#1}{#2}\right)".to_owned(),
        arguments: unpack::<2>(arguments)?.into(),
        tightness: Tightness::Atom,
    })))
}

fn crt(machine: &mut Machine, residues: Vec<IBig>, moduli: Vec<Positive>) -> Outcome<UBig> {
    if residues.len() != moduli.len() {
        let (residues, moduli) = (residues.len(), moduli.len());
        let fault = fault!("`residues` has length {residues}, but `moduli` has length {moduli}");
        return Err(fault.hint("give one modulus for each residue").into());
    }
    let budget = &mut machine.budget;
    let mut known = Congruence::new(&IBig::ZERO, &UBig::ONE, budget)?;
    for (index, (residue, Positive(modulus))) in residues.iter().zip(&moduli).enumerate() {
        match known.substitute(&Congruence::new(residue, modulus, budget)?, budget)? {
            Some(substitution) => known = substitution.x,
            None => return Err(clash(&residues[..=index], &moduli, budget)?.into()),
        }
    }
    Ok(known.residue)
}

/// Congruences that agree in pairs have a solution, so the last of these clashes with another.
fn clash(residues: &[IBig], moduli: &[Positive], budget: &mut Budget) -> Result<Fault, Fault> {
    let last = residues.len() - 1;
    let spelt = |index: usize| {
        let (residue, modulus) = (quoted(&residues[index]), quoted(&moduli[index].0));
        format!("x ≡ {residue} (mod {modulus})")
    };
    for other in 0..last {
        let (m, n) = (&moduli[other].0, &moduli[last].0);
        budget.spend(cost::gcd(cost::words(m), cost::words(n)))?;
        let common = m.gcd(n);
        let a = Congruence::new(&residues[other], &common, budget)?.residue;
        let b = Congruence::new(&residues[last], &common, budget)?.residue;
        if a != b {
            let [common, a, b] = [&common, &a, &b].map(quoted);
            let (first, second) = (spelt(other), spelt(last));
            let hint = format!(
                "both moduli are multiples of {common}, and x cannot be both {a} and {b} modulo {common}"
            );
            let fault = fault!("there is no solution: {first} clashes with {second}");
            return Ok(fault.hint(hint).because(Cause::Undefined));
        }
    }
    Ok(fault!("there is no solution: the congruences clash"))
}

fn inverse_mod(machine: &mut Machine, a: IBig, Positive(m): Positive) -> Outcome<UBig> {
    let budget = &mut machine.budget;
    let residue = Congruence::new(&a, &m, budget)?.residue;
    if let Some(inverse) = natural::inverse_modulo(&residue, &m, |_, _| Ok(()), budget)? {
        return Ok(inverse % m);
    }
    let fault = fault!("{} has no inverse modulo {}", quoted(&a), quoted(&m))
        .hint(format!("they share the factor {}", quoted(&residue.gcd(m))));
    Err(fault.because(Cause::Undefined).into())
}

fn legendre_symbol(machine: &mut Machine, a: IBig, Positive(p): Positive) -> Outcome<i64> {
    if !p.bit(0) || !primes::primality(&p, &mut machine.budget)?.is_prime() {
        let fault = fault!("{} is not an odd prime", quoted(&p))
            .hint("`jacobi_symbol` takes any odd number");
        return Err(Error::in_argument("p", fault));
    }
    rely_on(machine, &p);
    jacobi_symbol(machine, a, Positive(p))
}

fn jacobi_symbol(machine: &mut Machine, a: IBig, Positive(n): Positive) -> Outcome<i64> {
    if !n.bit(0) {
        let fault = fault!("{} is even, and has no Jacobi symbols", quoted(&n))
            .hint("the second argument is the odd number at the bottom");
        return Err(Error::in_argument("n", fault));
    }
    let symbol = Congruence::new(&a, &n, &mut machine.budget)?;
    Ok(number_theory::jacobi(symbol, &mut machine.budget)?)
}

fn primitive_root(machine: &mut Machine, Positive(n): Positive) -> Outcome<UBig> {
    let twos = n.trailing_zeros().unwrap_or(0);
    let units = match (&prime_powers(machine, &(&n >> twos))?[..], twos) {
        ([], 0..=1) => UBig::ONE,
        ([], 2) => UBig::from(2_u8),
        ([(prime, _)], 0..=1) => (&n >> twos) / prime * (prime - 1_u8),
        _ => {
            let fault = fault!("there is no primitive root modulo {}", quoted(&n))
                .hint("only 1, 2, 4, the powers of odd primes and their doubles have one");
            return Err(Error::in_argument("n", fault.because(Cause::Undefined)));
        }
    };
    let (primes, _): (Vec<_>, Vec<_>) = prime_powers(machine, &units)?.into_iter().unzip();
    let budget = &mut machine.budget;
    Ok(number_theory::primitive_root(&n, &units, &primes, budget)?)
}

fn discrete_log(
    machine: &mut Machine,
    a: Value,
    base: Value,
    modulus: Option<Positive>,
) -> Outcome<UBig> {
    let budget = &mut machine.budget;
    let operands = match (modulus, a.as_integer().zip(base.as_integer())) {
        (Some(Positive(modulus)), Some((a, base))) => {
            let ring = Ring::residues(&modulus, budget)?;
            let (a, base) = (ring.integer(&a, budget)?, ring.integer(&base, budget)?);
            Some(Operands::Elements(ring, a, base))
        }
        (Some(_), None) => None,
        (None, _) => Operands::of(&a, &base, budget)?,
    };
    let Some(Operands::Elements(ring, power, root)) = operands else {
        let fault =
            fault!("`discrete_log` takes two elements of a ring, or two integers and a modulus")
                .hint("write `discrete_log(8, 5, modulus=23)`; `log` is for real numbers");
        return Err(fault.into());
    };
    let undefined = |fault: Fault| Error::from(fault.because(Cause::Undefined));
    let Some(order) = ring.order(&root, budget)? else {
        let (base, ring) = (base.quoted(), quoted(&ring));
        return Err(undefined(fault!(
            "the base {base} has no inverse in {ring}, so it has no logarithms"
        )));
    };
    number_theory::discrete_log(&ring, &power, &root, &order, budget)?.ok_or_else(|| {
        let (a, base, ring) = (a.quoted(), base.quoted(), quoted(&ring));
        let fault = fault!("{a} is not a power of {base} in {ring}");
        undefined(fault.hint(format!("the order of {base} is {}", quoted(&order))))
    })
}
