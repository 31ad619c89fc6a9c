//! `explain`: asks a builtin or an operator for its working, or works arithmetic from the inside
//! out. Start at [`Machine::explain`].

use super::Machine;
use super::calls::blame;
use super::frame::{Frame, Here};
use super::stage::equation;
use crate::calc::syntax::tree::{Argument, Expr, ExprKind};
use crate::calc::typeset::{Chain, negative};
use crate::calc::value::plain;
use crate::calc::{Builtin, Operator, Outcome, Value};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Exhibit, Notation, Step, Working};

/// Nobody reads the working of more operations than this.
const MOST_OPERATIONS: usize = 100;

/// Arithmetic that has been partly done.
enum Term {
    Done(Value),
    Negate(Box<Term>),
    Apply(Operator, Box<[Term; 2]>),
}

impl Machine {
    pub(super) fn explain(
        &mut self,
        expr: &Expr,
        frame: &mut Frame<'_>,
    ) -> Outcome<(Value, Exhibit)> {
        let question = self.typesetter(frame, |typesetter| typesetter.expr(expr))?;
        let (value, steps) = match &expr.kind {
            ExprKind::Call(callee, arguments) => match self.evaluate(callee, frame)? {
                Value::Builtin(builtin) if builtin.has_working() => {
                    self.explain_call(builtin, arguments, frame)
                }
                _ => Err(self.no_working().into()),
            },
            ExprKind::Chain(..) | ExprKind::Negate(_) => {
                self.explain_operators(expr, &question, frame)
            }
            _ => Err(self.no_working().into()),
        }
        .here(frame, &expr.span)?;
        let result = match value.exhibit(&mut self.budget)? {
            Exhibit::Formula(result) => Some(result),
            Exhibit::Text(text) => Some(Notation::Text(text)),
            _ => None,
        };
        let working = Working {
            conclusion: result.map(|result| equation(question.clone(), &value, result)),
            question,
            steps,
        };
        Ok((value, Exhibit::Working(working)))
    }

    fn no_working(&self) -> Fault {
        fault!("this operation has no working to show")
            .hint(format!(
                "`explain` works on {}",
                self.library.explained().join(", ")
            ))
            .hint("`show` gives any expression with its value")
    }

    fn explain_call(
        &mut self,
        builtin: &'static Builtin,
        arguments: &[Argument],
        frame: &mut Frame<'_>,
    ) -> Outcome<(Value, Vec<Step>)> {
        let mut given = self.nothing_given();
        self.gather(arguments, true, &mut given, frame)?;
        let value = self.apply_at(
            &Value::Builtin(builtin),
            &mut given.clone(),
            arguments,
            frame,
        )?;
        given.bind(builtin)?;
        let steps = self.lending(|machine| builtin.working(machine, &mut given.slots));
        let steps = steps.map_err(|error| blame(error, builtin, arguments, frame))?;
        Ok((value, steps))
    }

    fn explain_operators(
        &mut self,
        expr: &Expr,
        question: &Notation,
        frame: &mut Frame<'_>,
    ) -> Outcome<(Value, Vec<Step>)> {
        if let ExprKind::Chain(first, rest) = &expr.kind
            && let Some((operator, _)) = rest.first()
            && rest.iter().all(|(other, _)| other == operator)
        {
            let exprs = std::iter::once(&**first).chain(rest.iter().map(|(_, operand)| operand));
            let operands = exprs
                .map(|operand| self.evaluate(operand, frame))
                .collect::<Outcome<Vec<_>>>()?;
            let apply = |left, right| operator.apply(left, right, &mut self.budget);
            let value = operands[1..].iter().try_fold(operands[0].clone(), apply)?;
            if let Some(steps) = self.library.operator_working(self, *operator, &operands)? {
                return Ok((value, steps));
            }
        }
        let mut term = self.term(expr, &mut 0, frame)?;
        let mut lines = vec![question.clone()];
        loop {
            let line = self.line(&term)?.into_notation();
            if let Term::Done(value) = term {
                let steps = chain_of_equalities(lines, line, value.relation_to_digits());
                return Ok((value, steps));
            }
            if lines.last().map(plain) != Some(plain(&line)) {
                lines.push(line);
            }
            term = self.reduce(term)?;
        }
    }

    /// Names and calls become their values at once; operators wait their turn.
    fn term(
        &mut self,
        expr: &Expr,
        operations: &mut usize,
        frame: &mut Frame<'_>,
    ) -> Outcome<Term> {
        Ok(match &expr.kind {
            ExprKind::Negate(operand) if !matches!(operand.kind, ExprKind::Literal(_)) => {
                count(operations)?;
                Term::Negate(Box::new(self.term(operand, operations, frame)?))
            }
            ExprKind::Chain(first, rest) => {
                count(operations)?;
                let mut term = self.term(first, operations, frame)?;
                for (index, (operator, operand)) in rest.iter().enumerate() {
                    if index > 0 {
                        count(operations)?;
                    }
                    term = Term::Apply(
                        *operator,
                        Box::new([term, self.term(operand, operations, frame)?]),
                    );
                }
                term
            }
            _ => Term::Done(self.evaluate(expr, frame)?),
        })
    }

    /// Does every operation whose operands are ready.
    fn reduce(&mut self, term: Term) -> Result<Term, Fault> {
        Ok(match term {
            Term::Negate(operand) => match *operand {
                Term::Done(value) => Term::Done(value.negated(&mut self.budget)?),
                waiting => Term::Negate(Box::new(self.reduce(waiting)?)),
            },
            Term::Apply(operator, operands) => match *operands {
                [Term::Done(left), Term::Done(right)] => {
                    Term::Done(operator.apply(left, &right, &mut self.budget)?)
                }
                [left, right] => Term::Apply(
                    operator,
                    Box::new([self.reduce(left)?, self.reduce(right)?]),
                ),
            },
            done => done,
        })
    }

    fn line(&mut self, term: &Term) -> Result<Chain, Fault> {
        Ok(match term {
            Term::Done(value) => Chain::new(value.notation(&mut self.budget)?),
            Term::Negate(operand) => Chain::new(negative(self.line(operand)?.into_notation())),
            Term::Apply(operator, operands) => {
                let right = self.line(&operands[1])?.into_notation();
                self.line(&operands[0])?.then(*operator, right)
            }
        })
    }
}

fn count(operations: &mut usize) -> Result<(), Fault> {
    *operations += 1;
    if *operations > MOST_OPERATIONS {
        return Err(
            fault!("`explain` works through at most {MOST_OPERATIONS} operations")
                .hint("explain a part, or use `show`"),
        );
    }
    Ok(())
}

/// Each line after the question as `= …`, ending with the result.
fn chain_of_equalities(mut lines: Vec<Notation>, result: Notation, relation: char) -> Vec<Step> {
    if lines.len() == 1 || lines.last().map(plain) != Some(plain(&result)) {
        lines.push(result);
    }
    let step = |line| {
        Step::showing(Exhibit::Formula(Notation::Row(vec![
            Notation::Relation(relation),
            line,
        ])))
    };
    lines.into_iter().skip(1).map(step).collect()
}
