//! `check` and `refute`. Start at [`Machine::check`].

use super::Machine;
use super::frame::{Frame, Here};
use super::stage::equation;
use crate::budget::limits::grouped;
use crate::calc::syntax::tree::{Comprehension, Expr, ExprKind, Name, Passing, Target};
use crate::calc::value::plain;
use crate::calc::{Outcome, Value};
use crate::diagnostic::fault;
use crate::exhibit::{Claim, Exhibit, Notation, Verdict};

/// A value with more characters than this is left out of a counterexample on the page.
const LONGEST_EVIDENCE: usize = 100;

/// The parts of a claim that were evaluated, with their values.
type Sides<'a> = Vec<(&'a Expr, Value)>;

struct Trial<'a> {
    cases: u64,
    /// The claim's variables stay bound to this case.
    counterexample: Option<Sides<'a>>,
}

impl Machine {
    pub(super) fn check(
        &mut self,
        claim: &Comprehension,
        frame: &mut Frame<'_>,
    ) -> Outcome<Exhibit> {
        let Trial {
            cases,
            counterexample,
        } = self.try_claim(claim, frame)?;
        let Some(sides) = counterexample else {
            return self.exhibit_claim(claim, Verdict::Checked { cases }, frame);
        };
        let mut message = "this claim is false".to_owned();
        if let Some(case) = self.case(claim, frame) {
            message += &format!(" for {case}");
        }
        let mut values = Vec::new();
        for (side, value) in &sides {
            let side = plain(&self.typesetter(frame, |typesetter| typesetter.expr(side))?);
            values.push((side, brief(value)));
        }
        if let (ExprKind::Comparison(..), [(_, left), (_, right)]) =
            (&claim.item.kind, values.as_slice())
        {
            message += &format!(": the left side is {left} and the right side is {right}");
        } else {
            values.retain(|(side, value)| side != value);
            let values: Vec<String> = values
                .iter()
                .map(|(side, value)| format!("{side} is {value}"))
                .collect();
            message += &if values.is_empty() {
                String::new()
            } else {
                format!(": {}", values.join(", "))
            };
        }
        let mut fault = fault!("{message}");
        if is_all_of_a_generator(&claim.item) {
            fault = fault.hint("to see the first counterexample, leave out the `all(…)`: `check claim for x in xs`");
        }
        Err(fault.hint("if it is meant to be false, write `refute`")).here(frame, &claim.item.span)
    }

    pub(super) fn refute(
        &mut self,
        claim: &Comprehension,
        frame: &mut Frame<'_>,
    ) -> Outcome<Exhibit> {
        let Trial {
            cases,
            counterexample,
        } = self.try_claim(claim, frame)?;
        let Some(sides) = counterexample else {
            let extent = if cases == 1 {
                String::new()
            } else {
                format!(" in all {} cases", grouped(cases))
            };
            let fault = fault!("this claim holds{extent}, so it is not refuted");
            return Err(fault.hint("try more cases, or write `check`"))
                .here(frame, &claim.item.span);
        };
        let mut witness = Vec::new();
        for (name, value) in variables(claim, frame) {
            if let Some(value) = self.if_short(&value) {
                let name =
                    self.typesetter(frame, |typesetter| Ok(typesetter.letter(&name.text)))?;
                witness.push(name.relation('=', value));
            }
        }
        let mut evidence = Vec::new();
        for (side, value) in sides {
            if matches!(side.kind, ExprKind::Literal(_)) {
                continue;
            }
            let question =
                self.typesetter(frame, |typesetter| typesetter.expr_within(claim, side))?;
            if let Some(answer) = self
                .if_short(&value)
                .filter(|answer| plain(answer) != plain(&question))
            {
                let fact = equation(question, &value, answer);
                if !witness.contains(&fact) && !evidence.contains(&fact) {
                    evidence.push(fact);
                }
            }
        }
        self.exhibit_claim(claim, Verdict::Refuted { witness, evidence }, frame)
    }

    fn if_short(&mut self, value: &Value) -> Option<Notation> {
        value
            .brief()
            .filter(|text| text.chars().count() <= LONGEST_EVIDENCE)?;
        value.notation(&mut self.budget).ok()
    }

    /// The values of the loops around a claim, and of its own variables.
    fn case(&self, claim: &Comprehension, frame: &Frame<'_>) -> Option<String> {
        let outer = self.stage.variables.iter().filter_map(|name| {
            Some((
                name.to_string(),
                frame.slots[self.stage.globals.get(name)?.slot].clone()?,
            ))
        });
        let own = variables(claim, frame)
            .into_iter()
            .map(|(name, value)| (name.text.to_string(), value));
        let worded = |(name, value): (String, Value)| format!("{name} = {}", brief(&value));
        let case: Vec<_> = outer.chain(own).map(worded).collect();
        (!case.is_empty()).then(|| case.join(", "))
    }

    fn exhibit_claim(
        &mut self,
        claim: &Comprehension,
        verdict: Verdict,
        frame: &Frame<'_>,
    ) -> Outcome<Exhibit> {
        let (statement, domain) = self.typesetter(frame, |typesetter| typesetter.claim(claim))?;
        Ok(Exhibit::Claim(Claim {
            statement,
            domain,
            verdict,
        }))
    }

    fn try_claim<'a>(
        &mut self,
        claim: &'a Comprehension,
        frame: &mut Frame<'_>,
    ) -> Outcome<Trial<'a>> {
        let (mut cases, mut sides) = (0, Vec::new());
        self.is_judging = true;
        let holds = self.cases(claim, frame, &mut |machine, frame| {
            cases += 1;
            sides.clear();
            machine.budget.spend(2)?;
            let holds = machine.judge(&claim.item, &mut sides, frame);
            holds.map_err(|error| match machine.case(claim, frame) {
                Some(case) => error.hint(format!("the claim had reached the case {case}")),
                None => error,
            })
        });
        self.is_judging = false;
        let holds = holds?;
        if cases == 0 {
            let fault = fault!("this claim has no cases, so nothing was tested");
            return Err(fault.hint("see that its ranges and lists are not empty, and that its `if` lets something through").into());
        }
        Ok(Trial {
            cases,
            counterexample: (!holds).then_some(sides),
        })
    }

    /// Tests a claim as `test` does, but keeps the values that decided it.
    fn judge<'a>(
        &mut self,
        claim: &'a Expr,
        sides: &mut Sides<'a>,
        frame: &mut Frame<'_>,
    ) -> Outcome<bool> {
        match &claim.kind {
            ExprKind::Comparison(first, rest) => {
                sides.push((first, self.evaluate(first, frame)?));
                for (relation, operand) in rest {
                    let right = self.evaluate(operand, frame)?;
                    let holds = self
                        .relates(&sides[sides.len() - 1].1, *relation, &right)
                        .here(frame, &claim.span)?;
                    sides.push((operand, right));
                    if !holds {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            ExprKind::And(operands) | ExprKind::Or(operands) => {
                let (decisive, start) = (matches!(claim.kind, ExprKind::Or(_)), sides.len());
                for operand in operands {
                    let before = sides.len();
                    if self.judge(operand, sides, frame)? == decisive {
                        sides.drain(start..before);
                        return Ok(decisive);
                    }
                }
                Ok(!decisive)
            }
            ExprKind::Not(operand) => Ok(!self.judge(operand, sides, frame)?),
            ExprKind::Call(callee, arguments)
                if arguments
                    .iter()
                    .all(|argument| argument.passing == Passing::Position) =>
            {
                let function = self.evaluate(callee, frame)?;
                let mut given = self.nothing_given();
                self.gather(
                    arguments,
                    matches!(function, Value::Builtin(_)),
                    &mut given,
                    frame,
                )?;
                let values = arguments.iter().zip(given.slots.iter().flatten());
                let telling = values.filter(|(_, value)| {
                    !matches!(value, Value::Generator(_) | Value::Function(_))
                });
                sides.extend(telling.map(|(argument, value)| (&argument.value, value.clone())));
                let truth = self
                    .apply_at(&function, &mut given, arguments, frame)
                    .here(frame, &claim.span)?;
                self.recycle(given);
                truth.as_condition().here(frame, &claim.span)
            }
            _ => self.test(claim, frame),
        }
    }
}

fn is_all_of_a_generator(claim: &Expr) -> bool {
    let ExprKind::Call(callee, arguments) = &claim.kind else {
        return false;
    };
    callee.as_name().is_some_and(|name| &*name.text == "all")
        && matches!(&arguments[..], [only] if only.value.as_generator().is_some())
}

fn brief(value: &Value) -> String {
    value.brief().unwrap_or_else(|| value.kind())
}

fn variables<'a>(claim: &'a Comprehension, frame: &Frame<'_>) -> Vec<(&'a Name, Value)> {
    let names = claim
        .clauses
        .iter()
        .flat_map(|clause| &clause.target)
        .flat_map(Target::names);
    names
        .filter(|name| &*name.text != "_")
        .filter_map(|name| Some((name, frame.capture(name.slot)?)))
        .collect()
}
