//! How the factors of a polynomial were found. Start at [`factoring_steps`].

use crate::budget::Budget;
use crate::builtins::algebra::{NamedPolynomial, polynomial_over};
use crate::builtins::factorisation::polynomial_product;
use crate::builtins::notation::number;
use crate::builtins::steps::equations;
use crate::diagnostic::Fault;
use crate::exhibit::{Exhibit, Message, Notation, Step};
use crate::maths::fields::{DegreeStep, Polynomial};
use crate::maths::polynomials::factor;

pub(in crate::builtins) fn factoring_steps(
    f: &NamedPolynomial,
    budget: &mut Budget,
) -> Result<Vec<Step>, Fault> {
    let Some(size) = f.polynomial.ring().size() else {
        return rational_steps(f, budget);
    };
    let show =
        |polynomial: &Polynomial, budget: &mut Budget| f.with(polynomial.clone()).notation(budget);
    let size = number(size, budget)?;
    let x = Notation::variable(&f.variable);
    let sieve = |degree: Notation| {
        x.clone()
            .raised(size.clone().raised(degree))
            .operator('−', x.clone())
    };
    let idea = Message::new("factor-polynomial.idea").with("sieve", sieve(Notation::name("d")));
    let mut steps = vec![Step::saying(idea.with("d", Notation::name("d")))];
    let mut rest = f.polynomial.monic(budget)?;
    let watch = |round: DegreeStep<'_>, budget: &mut Budget| {
        if round.factors.is_empty() {
            return Ok(());
        }
        let says = Message::new("factor-polynomial.round")
            .with("degree", round.degree)
            .with("sieve", sieve(round.degree.into()))
            .with("common", show(round.common, budget)?);
        let mut parts = round.factors.to_vec();
        parts.extend((!round.rest.is_constant()).then(|| (round.rest.clone(), 1)));
        let whole = show(&rest, budget)?;
        let sides = [whole, polynomial_product(f, &parts).notation(budget)?];
        steps.push(Step::new(says, equations([sides])));
        rest = round.rest.clone();
        Ok(())
    };
    f.polynomial.factor(watch, budget)?;
    if !rest.is_constant() {
        let says = Message::new("factor-polynomial.rest").with("rest", show(&rest, budget)?);
        steps.push(Step::saying(says));
    }
    Ok(steps)
}

fn rational_steps(f: &NamedPolynomial, budget: &mut Budget) -> Result<Vec<Step>, Fault> {
    let found = factor(&f.polynomial, budget)?;
    let (ring, mut steps) = (f.polynomial.ring(), Vec::new());
    let show = |factors: &[(Polynomial, usize)], budget: &mut Budget| {
        polynomial_product(f, factors).notation(budget)
    };
    let zeros = f.polynomial.terms().next().map_or(0, |(degree, _)| degree);
    let common = Polynomial::term(ring, found.content.into(), zeros);
    let (rest, _) = f.polynomial.divide(&common, budget)?;
    if rest != f.polynomial && !rest.is_constant() {
        let whole = show(&[(f.polynomial.clone(), 1)], budget)?;
        let sides = [whole, show(&[(common, 1), (rest.clone(), 1)], budget)?];
        let says = Message::new("factor-rational.common");
        steps.push(Step::new(says, equations([sides])));
    }
    let distinct = show(&[(found.distinct.clone(), 1)], budget)?;
    if rest != found.distinct {
        let (repeated, _) = rest.divide(&found.distinct, budget)?;
        let says = Message::new("factor-rational.repeated")
            .with("common", show(&[(repeated, 1)], budget)?)
            .with("distinct", distinct.clone());
        steps.push(Step::saying(says));
    }
    let Some(field) = found.parts.first().map(Polynomial::ring) else {
        return Ok(vec![Step::saying(Message::new("factor-rational.term"))]);
    };
    let prime = number(field.characteristic(), budget)?;
    let says =
        |id| (Message::new(id).with("polynomial", distinct.clone())).with("prime", prime.clone());
    if found.parts.len() == 1 {
        steps.push(Step::saying(says("factor-rational.irreducible")));
        return Ok(steps);
    }
    // Each line gives a polynomial over ℤ as the product of its parts.
    let line = |whole: &Polynomial, budget: &mut Budget| {
        let image = polynomial_over(whole, field, budget)?;
        let parts = show(&image.factor(|_, _| Ok(()), budget)?, budget)?;
        let congruence = show(&[(whole.clone(), 1)], budget)?.relation('≡', parts);
        Ok::<_, Fault>(Exhibit::Formula(congruence.modulo(prime.clone())))
    };
    let image = line(&found.distinct, budget)?;
    steps.push(Step::new(says("factor-rational.modulo"), image));
    let factors = found.factors.iter().map(|(factor, _)| factor);
    let factors = factors.filter(|factor| !factor.coefficient(0).is_zero());
    let lines: Vec<_> = factors
        .map(|it| line(it, budget))
        .collect::<Result<_, _>>()?;
    steps.push(match lines.len() {
        1 => Step::saying(says("factor-rational.none")),
        _ => Step::new(says("factor-rational.lift"), Exhibit::Stack(lines)),
    });
    Ok(steps)
}
