//! `explain`: asks a builtin or an operator for its working, or works arithmetic from the inside
//! out. Start at [`Pause::explain_call`].

use super::Pause;
use crate::calc::compile::{is_arithmetic, operands_of_one_operator};
use crate::calc::machine::{Operands, blame};
use crate::calc::syntax::tree::{Expr, ExprKind};
use crate::calc::typeset::{Chain, equation, negative};
use crate::calc::value::plain;
use crate::calc::{Operator, Outcome, Value};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Exhibit, Notation, Step, Tightness, Working};

/// Nobody reads the working of more operations than this.
const MOST_OPERATIONS: usize = 100;

/// Arithmetic that has been partly done.
enum Term {
    Done(Value),
    Negate(Box<Term>),
    Apply(Operator, Operands, Box<[Term; 2]>),
}

impl Term {
    /// One of its operands, which is a set, a dict or a list exactly when its result will be one.
    fn sample(&self) -> &Value {
        match self {
            Self::Done(value) => value,
            Self::Negate(operand) => operand.sample(),
            Self::Apply(_, kind, operands) => {
                operands[usize::from(*kind == Operands::CountAndList)].sample()
            }
        }
    }
}

impl Pause<'_> {
    pub(super) fn explain_call(&mut self, expr: &Expr, site: u32) -> Outcome<(Value, Exhibit)> {
        let callee = self.value()?;
        let builtin = match callee {
            Value::Builtin(builtin) if builtin.has_working() => builtin,
            _ => return Err(self.no_working().into()),
        };
        let (machine, frame) = (&mut *self.machine, &mut self.frame);
        let site = &frame.routine.calls[site as usize];
        let mut given = machine.gather(site, self.effect.first + 1, true, frame)?;
        let blamed = |error| blame(error, builtin, site, frame);
        let value = machine.apply(&callee, &mut given.clone()).map_err(blamed)?;
        given.bind(builtin)?;
        let steps = machine.lending(|machine| builtin.working(machine, &mut given.slots));
        let steps = steps.map_err(blamed)?;
        self.working(expr, value, |_| steps)
    }

    /// The working of a chain of one operator, if the operator has one for these operands.
    pub(super) fn explain_operator(&mut self, expr: &Expr) -> Outcome<Option<(Value, Exhibit)>> {
        let Some((operator, operands)) = operands_of_one_operator(expr) else {
            return Ok(None);
        };
        let mut operands = self.frame.take_all(self.effect.first, operands.len());
        if let ExprKind::Chain(_, rest) = &expr.kind {
            for (operand, (sign, _)) in operands[1..].iter_mut().zip(rest) {
                if *sign != operator {
                    *operand = operand.negated(&mut self.machine.budget)?;
                }
            }
        }
        let apply = |left, right| operator.apply(left, right, &mut self.machine.budget);
        let value = operands[1..].iter().try_fold(operands[0].clone(), apply)?;
        let library = self.machine.library;
        let steps = library.operator_working(self.machine, operator, &operands)?;
        self.frame.set(self.effect.first, steps.is_some().into());
        steps
            .map(|steps| self.working(expr, value, |_| steps))
            .transpose()
    }

    pub(super) fn explain_arithmetic(&mut self, expr: &Expr) -> Outcome<(Value, Exhibit)> {
        if !matches!(expr.kind, ExprKind::Chain(..) | ExprKind::Negate(_)) {
            return Err(self.no_working().into());
        }
        let mut term = self.term(expr, &mut 0, &mut { self.effect.first })?;
        let mut lines = Vec::new();
        loop {
            lines.push(self.line(&term)?.into_notation());
            if let Term::Done(value) = term {
                let relation = value.relation_to_digits();
                let steps = |question: &_| chain_of_equalities(question, lines, relation);
                return self.working(expr, value, steps);
            }
            term = self.reduce(term)?;
        }
    }

    fn working(
        &mut self,
        expr: &Expr,
        value: Value,
        steps: impl FnOnce(&Notation) -> Vec<Step>,
    ) -> Outcome<(Value, Exhibit)> {
        let question = self.typesetter(|typesetter| typesetter.expr(expr))?;
        let result = match value.exhibit(&mut self.machine.budget)? {
            Exhibit::Formula(result) => Some(result),
            Exhibit::Text(text) => Some(Notation::Text(text)),
            _ => None,
        };
        let working = Working {
            conclusion: result
                .map(|result| self.qualified(equation(question.clone(), &value, result))),
            steps: steps(&question),
            question: self.in_setting(question),
        };
        Ok((value, Exhibit::Working(working)))
    }

    fn no_working(&self) -> Fault {
        let subjects = self.machine.library.explained().join(", ");
        fault!("this operation has no working to show")
            .hint(format!("`explain` works on {subjects}"))
            .hint("`show` gives any expression with its value")
    }

    /// Names and calls already have their values, in the registers from `next`. Operators wait
    /// their turn.
    fn term(&mut self, expr: &Expr, operations: &mut usize, next: &mut u32) -> Outcome<Term> {
        Ok(match &expr.kind {
            ExprKind::Negate(operand) if is_arithmetic(expr) => {
                count(operations)?;
                Term::Negate(Box::new(self.term(operand, operations, next)?))
            }
            ExprKind::Chain(first, rest) => {
                rest.iter().try_for_each(|_| count(operations))?;
                let mut term = self.term(first, operations, next)?;
                for (operator, operand) in rest {
                    let span = first.span.start..operand.span.end;
                    let operand = self.term(operand, operations, next)?;
                    let kind = Operands::of(term.sample(), operand.sample());
                    self.machine.watch.note(&span, kind);
                    term = Term::Apply(*operator, kind, Box::new([term, operand]));
                }
                term
            }
            _ => {
                *next += 1;
                Term::Done(self.frame.take(*next - 1, self.machine.library)?)
            }
        })
    }

    /// Does every operation whose operands are ready.
    fn reduce(&mut self, term: Term) -> Result<Term, Fault> {
        Ok(match term {
            Term::Negate(operand) => match *operand {
                Term::Done(value) => Term::Done(value.negated(&mut self.machine.budget)?),
                waiting => Term::Negate(Box::new(self.reduce(waiting)?)),
            },
            Term::Apply(operator, kind, operands) => match *operands {
                [Term::Done(left), Term::Done(right)] => {
                    Term::Done(operator.apply(left, &right, &mut self.machine.budget)?)
                }
                [left, right] => Term::Apply(
                    operator,
                    kind,
                    Box::new([self.reduce(left)?, self.reduce(right)?]),
                ),
            },
            done => done,
        })
    }

    fn line(&mut self, term: &Term) -> Result<Chain, Fault> {
        Ok(match term {
            Term::Done(value) => Chain::new(value.notation(&mut self.machine.budget)?),
            Term::Negate(operand) => Chain::new(negative(self.line(operand)?.into_notation())),
            Term::Apply(operator, kind, operands) => {
                let right = self.line(&operands[1])?.into_notation();
                self.line(&operands[0])?.then(*operator, *kind, right)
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

/// Each line that differs from the one before it, as `= …`. The last line is the result, which
/// is given even if it is the question.
fn chain_of_equalities(question: &Notation, mut lines: Vec<Notation>, relation: char) -> Vec<Step> {
    let result = lines.last().cloned();
    lines.insert(0, question.clone());
    lines.dedup_by_key(|line| plain(line));
    if lines.len() == 1 {
        lines.extend(result);
    }
    let step = |line: Notation| {
        Step::showing(Exhibit::Formula(Notation::Row(vec![
            Notation::Relation(relation),
            line.at_least(Tightness::Sum),
        ])))
    };
    lines.into_iter().skip(1).map(step).collect()
}
