//! Says why a claim is false: in an error for `check` and `derive`, and on the page for `refute`.
//! Start at [`Counterexample`].

use std::sync::Arc;

use super::Pause;
use super::claims::is_search;
use crate::budget::{Caveat, Caveats};
use crate::calc::compile::{ClaimKind, sides};
use crate::calc::machine::Watch;
use crate::calc::syntax::tree::{Comprehension, Expr, ExprKind};
use crate::calc::typeset::{ExprTypesetter, equation, quoted_notation};
use crate::calc::{Error, Outcome, Value};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Message, Notation, Verdict};
use crate::render::messages::Messages;
use crate::render::notation::text;

/// A value with more characters than this is left out of a counterexample on the page.
const LONGEST_EVIDENCE: usize = 100;

type Case = Vec<(Arc<str>, Value)>;

/// The case in which a claim was last tested.
pub(super) struct Counterexample<'a> {
    claim: &'a Comprehension,
    /// The claim's own variables, and then those of an `all` or `any` that decided it.
    case: Case,
    /// The parts of the claim that decided it, with their values.
    sides: Vec<(&'a Expr, Value)>,
}

impl<'a> Counterexample<'a> {
    pub fn new(
        claim: &'a Comprehension,
        mut sides: Vec<(&'a Expr, Value)>,
        pause: &Pause<'_>,
    ) -> Self {
        let mut case = pause.frame.case(claim);
        for (side, _) in &sides {
            add_decisive_case(side, &pause.machine.watch, &mut case);
        }
        sides.retain(|(_, value)| !matches!(value, Value::Generator(_) | Value::Function(_)));
        Self { claim, case, sides }
    }

    /// If the claim is a comparison, its last two sides, which made the link that failed.
    fn failed_sides(&self) -> Option<&[(&'a Expr, Value); 2]> {
        self.claim.item.as_links().and(self.sides.last_chunk())
    }

    /// The link that failed, if the claim is a chain of several.
    fn failed_link(&self, typesetter: &mut ExprTypesetter<'_>) -> Result<Option<Notation>, Fault> {
        let chain = &self.claim.item;
        let links = chain.as_links().filter(|links| links.rest.len() > 1);
        let Some((links, [(left, _), _])) = links.zip(self.failed_sides()) else {
            return Ok(None);
        };
        let index = self.sides.len() - 2;
        let modulus = links.modulus_positions().nth(index).flatten();
        let modulus = modulus.map(|position| &links.moduli[position]);
        let link = |typesetter: &mut ExprTypesetter<'_>| {
            let (sign, right) = typesetter.line(chain, &links.rest[index], modulus)?;
            Ok(typesetter.side(left)?.relation(sign, right))
        };
        Ok(Some(typesetter.within(self.claim, link)?.0))
    }
}

/// Adds the case at which `all` or `any` stopped going through this generator, and so on inward.
fn add_decisive_case(side: &Expr, watch: &Watch, case: &mut Case) {
    if let Some(generator) = side.as_generator()
        && let Some(search) = watch
            .search(generator)
            .filter(|it| !it.decisive_case.is_empty())
    {
        case.extend(search.decisive_case.iter().cloned());
        if is_search(&generator.item) {
            sides(&generator.item)
                .into_iter()
                .for_each(|inner| add_decisive_case(inner, watch, case));
        }
    }
}

impl Pause<'_> {
    /// The error for a claim that was meant to hold.
    pub(super) fn failure(
        &mut self,
        found: &Counterexample<'_>,
        kind: &ClaimKind,
        caveats: &Caveats,
    ) -> Outcome<Error> {
        let case = self
            .worded(&found.case)
            .map_or(String::new(), |case| format!(" for {case}"));
        let item = &found.claim.item;
        let (mut fault, span) = match (found.failed_sides(), kind) {
            (Some([(_, above), (line, value)]), ClaimKind::Derive(_)) => {
                let (above, value) = (brief(above), brief(value));
                let fault = fault!(
                    "this line does not follow{case}: the line above is {above} and this one is {value}"
                );
                (fault, line.span.clone())
            }
            (Some([(first, left), (second, right)]), _) => {
                let (left, right) = (brief(left), brief(right));
                let values = format!("the left side is {left} and the right side is {right}");
                let link = self.typesetter(|typesetter| found.failed_link(typesetter))?;
                let (link, span) = match link {
                    Some(link) => (
                        format!("in the link {}, ", in_english(&link)),
                        first.span.start..second.span.end,
                    ),
                    None => (String::new(), item.span.clone()),
                };
                (fault!("this claim is false{case}: {link}{values}"), span)
            }
            (None, _) => (
                fault!("this claim is false{case}{}", self.values_of_sides(found)?),
                item.span.clone(),
            ),
        };
        if caveats.contains(&Caveat::Tie) {
            fault = fault.hint("real numbers that agree to 100 digits count as equal");
        }
        if is_search(item)
            && (found.sides.iter())
                .any(|(side, _)| matches!(side.kind, ExprKind::Comprehension(..)))
        {
            fault =
                fault.hint("to see the first counterexample, leave out the brackets of the list");
        }
        if matches!(kind, ClaimKind::Check) {
            fault = fault.hint("if it is meant to be false, write `refute`");
        }
        Ok(Error::from(fault).at(self.frame.place(&span)))
    }

    /// ": n + 1 is 10", or nothing.
    fn values_of_sides(&mut self, found: &Counterexample<'_>) -> Outcome<String> {
        let mut values = Vec::new();
        for (side, value) in &found.sides {
            let (side, value) = (in_english(&self.part(found.claim, side)?), brief(value));
            values.extend((side != value).then(|| format!("{side} is {value}")));
        }
        Ok(match values.is_empty() {
            true => String::new(),
            false => format!(": {}", values.join(", ")),
        })
    }

    pub(super) fn refutation(&mut self, found: &Counterexample<'_>) -> Outcome<Verdict> {
        let mut witness = Vec::new();
        for (name, value) in &found.case {
            if let Some(written) = self.if_short(value) {
                let name = self.typesetter(|typesetter| Ok(typesetter.bound_variable(name)))?;
                witness.push(equation(name, value, written));
            }
        }
        let mut evidence = Vec::new();
        for (side, value) in &found.sides {
            if matches!(side.kind, ExprKind::Literal(_)) {
                continue;
            }
            let question = self.part(found.claim, side)?;
            if let Some(answer) = self
                .if_short(value)
                .filter(|answer| in_english(answer) != in_english(&question))
            {
                let fact = equation(question, value, answer);
                if !witness.contains(&fact) && !evidence.contains(&fact) {
                    evidence.push(fact);
                }
            }
        }
        let link = self.typesetter(|typesetter| found.failed_link(typesetter))?;
        evidence
            .extend(link.map(|link| Message::new("claim.link-fails").with("link", link).into()));
        Ok(Verdict::Refuted { witness, evidence })
    }

    fn part(&mut self, claim: &Comprehension, part: &Expr) -> Outcome<Notation> {
        self.typesetter(|typesetter| Ok(typesetter.within(claim, |it| it.expr(part))?.0))
    }

    fn if_short(&mut self, value: &Value) -> Option<Notation> {
        value
            .brief()
            .filter(|text| text.chars().count() <= LONGEST_EVIDENCE)?;
        quoted_notation(value, &mut self.machine.budget).ok()
    }

    /// The values of the loops around a claim, and of its own variables.
    pub(super) fn case(&self, claim: &Comprehension) -> Option<String> {
        self.worded(&self.frame.case(claim))
    }

    fn worded(&self, own: &Case) -> Option<String> {
        let outer = self.effect.loop_variables.iter().filter_map(|name| {
            let value = self.frame.registers[self.globals.get(name)?.slot].clone()?;
            Some((name.clone(), value))
        });
        let worded = |(name, value): (Arc<str>, Value)| format!("{name} = {}", brief(&value));
        let case: Vec<_> = outer.chain(own.iter().cloned()).map(worded).collect();
        (!case.is_empty()).then(|| case.join(", "))
    }
}

fn brief(value: &Value) -> String {
    value.brief().unwrap_or_else(|| value.kind())
}

fn in_english(notation: &Notation) -> String {
    text(notation, Messages::english())
}
