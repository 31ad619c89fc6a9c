//! Makes rings and fields, and says what they hold.

use dashu_int::UBig;

use crate::budget::Budget;
use crate::builtins::algebra::{
    FiniteField, FiniteRing, NamedPolynomial, Variable, residues_notation, uses_name,
};
use crate::builtins::factorisation::{factor_polynomial, rely_on};
use crate::builtins::notation::quoted;
use crate::calc::{CallNotation, Dict, Machine, Outcome, Topic, Value};
use crate::diagnostic::{Fault, fault};
use crate::maths::fields::{Element, PrimePower, Ring};
use crate::maths::polynomials::is_irreducible;
use crate::maths::primes::factor;

/// The memory that an element takes as a value in a list.
const BYTES_PER_ELEMENT: usize = 176;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("Zmod(n)", |machine: &mut Machine, n: UBig| {
            Ok(Ring::residues(&n, &mut machine.budget)?)
        })
        .about(
            "The ring ℤ/nℤ of remainders modulo `n`. In any ring `R` but a field of nimbers, \
             `R(k)` is k·1, and so is an integer k beside one of its elements.",
        )
        .example("Zmod(12)(9) + 5", "2")
        .written(CallNotation::Formula(|arguments| {
            Some(residues_notation(arguments.first()?.clone()))
        }));
    topic
        .function("GF(q, modulus=, name=\"z\")", galois_field)
        .about(
            "The field of `q` elements, for a prime power `q`. Its elements are polynomials in \
             `name` modulo the Conway polynomial, or modulo an irreducible `modulus`, which a \
             field of more than 2^24 elements needs unless `q` is prime.",
        )
        .example("list(GF(4))", "[0, 1, z, z + 1]")
        .example(
            "x = polygen(GF(3))\ngen(GF(9, modulus=x^2 + 1, name=\"i\"))^2",
            "2",
        );
    topic
        .function("quotient(f, name=)", quotient)
        .about(
            "The ring of remainders modulo the polynomial `f`, which need not be a field. The \
             remainder of the variable is written `name`: by default z, or the next letter free. \
             Calling the ring reduces a polynomial.",
        )
        .example("x = polygen(GF(2))\n(gen(quotient(x^2 + 1)) + 1)^2", "0")
        .example("x = polygen(QQ)\n1 / quotient(x^2 - 2)(x + 1)", "z - 1");
    topic
        .constant("QQ", Ring::rationals())
        .about(
            "The field ℚ, for polynomials whose coefficients are fractions. Its elements are the \
             exact numbers.",
        )
        .example("(polygen(QQ) - 1)^2", "x^2 - 2x + 1");
    topic
        .function(
            "elements(R)",
            |machine: &mut Machine, FiniteRing(ring): FiniteRing| {
                members_where(&ring, &mut machine.budget, |_, _| Ok(true))
            },
        )
        .about(
            "The elements of a finite ring, in order of their numbers. The ring itself also \
             works wherever a list does.",
        )
        .example("elements(Zmod(3))", "[0, 1, 2]");
    topic
        .function("element(R, i)", element)
        .about(
            "The element whose number is `i`: its coefficients are the base-p digits of `i`. \
             `int` goes back.",
        )
        .example("element(GF(9), 7)", "2z + 1");
    topic
        .function("gen(R)", |machine: &mut Machine, ring: Ring| {
            Ok(Value::element(&ring, ring.generator(&mut machine.budget)?))
        })
        .about(
            "The z of `GF(q)` or of a quotient. For a prime field or a field of nimbers it is \
             the first primitive element, and for any other ring 1.",
        )
        .example("gen(GF(8))^3", "z + 1")
        .example("gen(GF(7))", "3");
    topic
        .function("is_field(R)", is_field)
        .about("Whether every element but 0 has an inverse.")
        .example("[is_field(Zmod(5)), is_field(Zmod(4))]", "[true, false]");
    topic
        .function("characteristic(R)", |_: &mut Machine, ring: Ring| {
            Ok(ring.characteristic().clone())
        })
        .about("The least n > 0 for which n·1 is 0, or 0 if there is none.")
        .example("characteristic(GF(9))", "3");
    topic
        .function(
            "units(R)",
            |machine: &mut Machine, FiniteRing(ring): FiniteRing| {
                members_where(&ring, &mut machine.budget, |a, budget| {
                    ring.is_unit(a, budget)
                })
            },
        )
        .about("The elements that have an inverse.")
        .example("units(Zmod(12))", "[1, 5, 7, 11]");
    topic
        .function(
            "zero_divisors(R)",
            |machine: &mut Machine, FiniteRing(ring): FiniteRing| {
                members_where(&ring, &mut machine.budget, |a, budget| {
                    Ok(!a.is_zero() && !ring.is_unit(a, budget)?)
                })
            },
        )
        .about("The elements other than 0 that give 0 when multiplied by an element other than 0.")
        .example("zero_divisors(Zmod(6))", "[2, 3, 4]");
    topic
        .function("subfields(F)", subfields)
        .about(
            "The fields inside `F`, from the smallest up to `F` itself. Those of a field of \
             nimbers are fields of nimbers; any others are lists of elements.",
        )
        .example("[len(S) for S in subfields(GF(64))]", "[2, 4, 8, 64]")
        .example("subfields(GF(16))[1]", "[0, 1, z^2 + z, z^2 + z + 1]");
    topic
        .function("isomorphism(F, G)", isomorphism)
        .about(
            "A dict from the elements of `F` to those of `G` that respects sums and products. It \
             sends the first primitive element of `F` to the first root in `G` of its minimal \
             polynomial.",
        )
        .example("isomorphism(GF(16), nim_field(16))[gen(GF(16))]", "∗4");
}

fn galois_field(
    machine: &mut Machine,
    q: UBig,
    modulus: Option<NamedPolynomial>,
    name: Variable,
) -> Outcome<Ring> {
    let Some(order) = PrimePower::of(q.clone(), &mut machine.budget)? else {
        return Err(no_such_field(&q, &mut machine.budget)?.into());
    };
    rely_on(machine, order.prime());
    let budget = &mut machine.budget;
    let Some(given) = modulus else {
        return Ok(Ring::galois(&order, &name.0, budget)?);
    };
    let (prime_field, degree) = (Ring::prime_field(order.prime()), order.exponent());
    let (base, size) = (quoted(&prime_field), Value::from(q).quoted());
    let modulus = given.polynomial.convert(&prime_field, budget)?;
    let Some(modulus) = modulus.filter(|modulus| modulus.degree() == Some(degree)) else {
        let given = Value::polynomial(&given.variable, given.polynomial);
        let fault =
            fault!("a field of {size} elements needs a modulus of degree {degree} over {base}")
                .hint(format!("this is {}", given.described()))
                .hint("`quotient(f)` takes any modulus");
        return Err(fault.into());
    };
    let field = Ring::quotient(&modulus, &name.0, budget)?;
    if field.is_field() {
        return Ok(field);
    }
    let whole = given.with(modulus.clone()).quoted();
    let named = NamedPolynomial {
        polynomial: modulus,
        ..given
    };
    let factors = factor_polynomial(&named, budget)?.text(budget)?;
    Err(fault!(
        "the modulus is reducible over {base}, so its remainders are not a field: {whole} = \
         {factors}"
    )
    .hint(format!(
        "its factors would be zero divisors; `irreducibles({base}, {degree})` lists the \
             moduli that work"
    ))
    .hint("`quotient(f)` gives the ring anyway")
    .into())
}

/// Why there is no field of this size, and what is near.
fn no_such_field(size: &UBig, budget: &mut Budget) -> Result<Fault, Fault> {
    let fault = fault!("no field has {} elements", quoted(size));
    if *size <= UBig::ONE {
        return Ok(fault.hint("every field has at least two, 0 and 1"));
    }
    let reason =
        "the size of a finite field is a power of one prime, the number of 1s that add up to 0";
    // Anything larger could take long to factor.
    let Ok(small) = u32::try_from(size).map(u64::from) else {
        return Ok(fault.hint(reason));
    };
    let power = |(prime, exponent): &(UBig, usize)| match exponent {
        1 => prime.to_string(),
        _ => format!("{prime}^{exponent}"),
    };
    let powers: Vec<String> = factor(size, budget)?.factors.iter().map(power).collect();
    let (mut below, mut above) = (small, small);
    while PrimePower::of(below, budget)?.is_none() {
        below -= 1;
    }
    while PrimePower::of(above, budget)?.is_none() {
        above += 1;
    }
    Ok(fault
        .hint(format!("{reason}, but {size} = {}", powers.join("·")))
        .hint(format!(
            "try {below} or {above}, or the ring `Zmod({size})`"
        )))
}

fn quotient(
    machine: &mut Machine,
    modulus: NamedPolynomial,
    name: Option<Variable>,
) -> Outcome<Ring> {
    let base = modulus.polynomial.ring();
    let name = match name {
        Some(name) => name.over(base)?,
        None => {
            let letters = ["z", "w", "v", "u"].map(str::to_owned).into_iter();
            let mut names = letters.chain((1..).map(|index| format!("z{index}")));
            names
                .find(|name| !uses_name(base, name))
                .unwrap_or_default()
        }
    };
    let budget = &mut machine.budget;
    Ok(Ring::quotient(&modulus.polynomial, &name, budget)?)
}

fn element(_: &mut Machine, FiniteRing(ring): FiniteRing, index: UBig) -> Outcome {
    match ring.size() {
        Some(size) if index >= *size => {
            let [index, last] = [&index, &(size - 1u8)].map(quoted);
            let fault = fault!("{} has no element number {index}", quoted(&ring));
            Err(fault
                .hint(format!("its elements are numbered from 0 to {last}"))
                .into())
        }
        _ => Ok(Value::element(&ring, index.into())),
    }
}

fn is_field(machine: &mut Machine, ring: Ring) -> Outcome<bool> {
    if let Some(quotient) = ring.as_quotient()
        && !quotient.modulus.can_decide_irreducibility()
        && ring.size().is_none()
    {
        if quotient.modulus.ring().is_rationals() {
            return Ok(is_irreducible(&quotient.modulus, &mut machine.budget)?);
        }
        let fault = fault!("mexbook cannot tell whether {} is a field", quoted(&ring))
            .hint("it can for a finite ring, and for a modulus over `QQ`");
        return Err(fault.into());
    }
    if ring.is_finite_field() {
        rely_on(machine, ring.characteristic());
    }
    Ok(ring.is_field())
}

fn members_where(
    ring: &Ring,
    budget: &mut Budget,
    test: impl Fn(&Element, &mut Budget) -> Result<bool, Fault>,
) -> Outcome {
    budget.allocate(ring.listed_size()? * BYTES_PER_ELEMENT)?;
    let mut members = Vec::new();
    for element in ring.elements() {
        if test(&element, budget)? {
            members.push(Value::element(ring, element));
        }
    }
    Ok(members.into())
}

fn subfields(machine: &mut Machine, FiniteField(field): FiniteField) -> Outcome<Vec<Value>> {
    let budget = &mut machine.budget;
    let mut subfields = Vec::new();
    for size in field.subfield_sizes() {
        subfields.push(match field.tower() {
            Some(tower) => Ring::nimber_field(tower, &(size - 1u8), budget)?.into(),
            None => Value::elements(&field, field.subfield(&size, budget)?),
        });
    }
    subfields.push(field.into());
    Ok(subfields)
}

fn isomorphism(
    machine: &mut Machine,
    FiniteField(from): FiniteField,
    FiniteField(to): FiniteField,
) -> Outcome<Dict> {
    let mut images = Dict::default();
    for (a, image) in from.isomorphism(&to, &mut machine.budget)? {
        machine.budget.allocate(2 * BYTES_PER_ELEMENT)?;
        let (a, image) = (Value::element(&from, a), Value::element(&to, image));
        images.insert(a, image, &mut machine.budget)?;
    }
    Ok(images)
}
