//! `check`, `refute` and `derive`. Start at [`Pause::claim`].

use super::caveats::qualifiers;
use super::counterexample::Counterexample;
use super::{Here, Pause};
use crate::budget::limits::grouped;
use crate::budget::{Caveat, Caveats};
use crate::calc::compile::{ClaimKind, sides};
use crate::calc::syntax::Bytes;
use crate::calc::syntax::tree::{Comprehension, Expr, ExprKind};
use crate::calc::typeset::ExprTypesetter;
use crate::calc::{Outcome, Value};
use crate::diagnostic::{Diagnostic, Fault, fault};
use crate::exhibit::{Claim, DerivedLine, Exhibit, Notation, Verdict};

/// What came of testing a claim.
struct Trial<'a> {
    cases: u64,
    holds: bool,
    /// The parts of the claim that decided its last case, with their values. If it does not hold,
    /// its variables stay bound to that case.
    sides: Vec<(&'a Expr, Value)>,
}

impl Pause<'_> {
    /// The claim's exhibit, and whether the author says that it holds.
    pub(super) fn claim(
        &mut self,
        claim: &Comprehension,
        kind: &ClaimKind,
    ) -> Outcome<(Value, Exhibit)> {
        let is_expected = !matches!(kind, ClaimKind::Refute);
        let Trial {
            cases,
            holds,
            sides,
        } = self.trial(claim)?;
        self.warn_of_empty_searches(claim, &sides);
        let mut caveats = self.machine.caveats();
        let is_guess = caveats.contains(&Caveat::Guess);
        let is_derivation = matches!(kind, ClaimKind::Derive(_));
        let may_differ =
            is_guess || self.machine.controls.inputs.shows_any_verdict && !is_derivation;
        if !may_differ && holds && !is_expected {
            return Err(unrefuted(cases)).here(&self.frame, &claim.item.span);
        }
        let counterexample = Counterexample::new(claim, sides, self);
        if !may_differ && !holds && is_expected {
            return Err(self.failure(&counterexample, kind, &caveats)?);
        }
        let ((statement, lines), domain) = self.typesetter(|typesetter| match kind {
            ClaimKind::Derive(reasons) => {
                typesetter.within(claim, |it| derivation(it, &claim.item, reasons))
            }
            _ => typesetter
                .claim(claim)
                .map(|(statement, domain)| ((statement, Vec::new()), domain)),
        })?;
        let setting = self.lettering.setting();
        let verdict = if is_guess {
            caveats = Caveats::default();
            Verdict::NotEstablished
        } else if holds {
            Verdict::Checked { cases }
        } else {
            self.refutation(&counterexample)?
        };
        let exhibit = Exhibit::Claim(Claim {
            statement,
            lines,
            setting,
            domain,
            verdict,
            qualifiers: qualifiers(&caveats),
        });
        Ok((is_expected.into(), exhibit))
    }

    /// Reads what the claim's bytecode left in the registers.
    fn trial<'a>(&mut self, claim: &'a Comprehension) -> Outcome<Trial<'a>> {
        let parts = sides(&claim.item);
        let registers = &mut self.frame.registers[self.effect.first as usize..][..2 + parts.len()];
        let mut values = registers.iter_mut().map(Option::take);
        let holds = matches!(values.next(), Some(Some(Value::Boolean(true))));
        let Some(Some(Value::Integer(cases @ 1..))) = values.next() else {
            return Err(fault!("this claim has no cases, so nothing was tested")
                .hint(NO_CASES_HINT)
                .into());
        };
        let evaluated = parts.into_iter().zip(values);
        Ok(Trial {
            cases: cases.unsigned_abs(),
            holds,
            sides: evaluated
                .filter_map(|(part, value)| Some((part, value?)))
                .collect(),
        })
    }

    /// `all` of nothing is true and `any` of nothing is false, whatever they ask.
    fn warn_of_empty_searches(&mut self, claim: &Comprehension, sides: &[(&Expr, Value)]) {
        let mut spans: Vec<Bytes> = self.machine.watch.empty_searches();
        if let ([], [(list, value)]) = (&claim.clauses[..], sides)
            && is_search(&claim.item)
            && value.length().is_ok_and(|length| length.is_zero())
        {
            spans.push(list.span.clone());
        }
        for span in spans {
            let warning = Diagnostic::warning("this has no cases, so it was never tested");
            self.machine
                .warn(warning.at(self.frame.place(&span)).hint(NO_CASES_HINT));
        }
    }
}

const NO_CASES_HINT: &str =
    "see that its ranges and lists are not empty, and that its `if` lets something through";

/// Whether it is a call of `all` or `any`.
pub(super) fn is_search(claim: &Expr) -> bool {
    let ExprKind::Call(callee, _) = &claim.kind else {
        return false;
    };
    (callee.as_name()).is_some_and(|name| matches!(&*name.text, "all" | "any"))
}

fn unrefuted(cases: u64) -> Fault {
    let extent = match cases {
        1 => String::new(),
        _ => format!(" in all {} cases", grouped(cases)),
    };
    fault!("this claim holds{extent}, so it is not refuted")
        .hint("try more cases, or write `check`")
}

/// The first expression of a `derive`, and its further lines.
fn derivation(
    typesetter: &mut ExprTypesetter<'_>,
    chain: &Expr,
    reasons: &[String],
) -> Result<(Notation, Vec<DerivedLine>), Fault> {
    let Some(links) = chain.as_links() else {
        return Ok((typesetter.expr(chain)?, Vec::new()));
    };
    let first = typesetter.side(links.first)?;
    let mut lines = Vec::new();
    let moduli = links.modulus_positions();
    for ((link, modulus), reason) in links.rest.iter().zip(moduli).zip(reasons) {
        let (relation, formula) =
            typesetter.line(chain, link, modulus.map(|it| &links.moduli[it]))?;
        let reason = reason.clone();
        lines.push(DerivedLine {
            relation,
            formula,
            reason,
        });
    }
    Ok((first, lines))
}
