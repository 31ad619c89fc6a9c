//! The statements that show something, and what they have shown. Start at [`Machine::present`].

use std::sync::Arc;

use super::Machine;
use super::frame::Frame;
use crate::budget::limits::{SHOWN_BYTES, SHOWN_THINGS};
use crate::calc::program::Globals;
use crate::calc::syntax::tree::{Expr, Statement, StatementKind};
use crate::calc::typeset::Typesetter;
use crate::calc::value::exhibit_bytes;
use crate::calc::{Outcome, Value};
use crate::exhibit::{Exhibit, Notation, Tightness};

/// The state of a program's top level.
#[derive(Default)]
pub(super) struct Stage {
    pub globals: Arc<Globals>,
    /// The variables of the loops that are running, which are typeset as their values.
    pub variables: Vec<Arc<str>>,
    pub shown: Vec<Exhibit>,
    /// The value of the latest statement that had one.
    pub last: Option<Value>,
    /// Only `last` is wanted, so a value too long for a page is no error.
    pub is_unseen: bool,
    /// Totals over all the cases of a `vary`.
    pub things: usize,
    pub bytes: usize,
}

impl Machine {
    #[inline(never)]
    pub(super) fn present(&mut self, statement: &Statement, frame: &mut Frame<'_>) -> Outcome<()> {
        let (value, exhibit) = match &statement.kind {
            StatementKind::IfBound(name, alternatives) => {
                let chosen = usize::from(frame.get(name.slot).is_none());
                return self.block(&alternatives[chosen..=chosen], frame).map(drop);
            }
            // A string at the top of a function describes it.
            _ if frame.captures.is_some() => return Ok(()),
            StatementKind::Expr(expr) => {
                let value = self.evaluate(expr, frame)?;
                let exhibit = match self.stage.is_unseen {
                    true => value.drawing(&mut self.budget)?,
                    false => Some(value.exhibit(&mut self.budget)?),
                };
                (value, exhibit)
            }
            StatementKind::Show(expr) => self
                .show(expr, frame)
                .map(|(value, shown)| (value, Some(shown)))?,
            StatementKind::Explain(expr) => self
                .explain(expr, frame)
                .map(|(value, shown)| (value, Some(shown)))?,
            StatementKind::Check(claim) => (true.into(), Some(self.check(claim, frame)?)),
            StatementKind::Refute(claim) => (false.into(), Some(self.refute(claim, frame)?)),
            _ => return Ok(()),
        };
        self.stage.last = Some(value);
        exhibit.map_or(Ok(()), |exhibit| self.put_on_stage(exhibit))
    }

    pub(super) fn put_on_stage(&mut self, exhibit: Exhibit) -> Outcome<()> {
        self.stage.things += 1;
        self.stage.bytes += exhibit_bytes(&exhibit);
        SHOWN_THINGS.check(self.stage.things)?;
        SHOWN_BYTES.check(self.stage.bytes)?;
        self.stage.shown.push(exhibit);
        Ok(())
    }

    fn show(&mut self, expr: &Expr, frame: &mut Frame<'_>) -> Outcome<(Value, Exhibit)> {
        let value = self.evaluate(expr, frame)?;
        let question = self.typesetter(frame, |typesetter| typesetter.expr(expr))?;
        let exhibit = match value.exhibit(&mut self.budget)? {
            Exhibit::Formula(answer) => Exhibit::Formula(equation(question, &value, answer)),
            Exhibit::Text(text) => {
                Exhibit::Formula(equation(question, &value, Notation::Text(text)))
            }
            picture => {
                let opening = Notation::Row(vec![question, Notation::Relation('=')]);
                Exhibit::Stack(vec![Exhibit::Formula(opening), picture])
            }
        };
        Ok((value, exhibit))
    }

    /// Lends out a typesetter that knows what the top level's names stand for.
    pub(super) fn typesetter<T>(
        &mut self,
        frame: &Frame<'_>,
        typeset: impl FnOnce(&mut Typesetter<'_>) -> Result<T, crate::diagnostic::Fault>,
    ) -> Outcome<T> {
        let (globals, library) = (&self.stage.globals, self.library);
        let own_value = |name: &str| frame.slots[globals.get(name)?.slot].clone();
        let mut typesetter =
            Typesetter::new(&own_value, library, &self.stage.variables, &mut self.budget);
        Ok(typeset(&mut typesetter)?)
    }
}

/// `question = answer`, or `≈` if the answer is approximate.
pub(super) fn equation(question: Notation, value: &Value, answer: Notation) -> Notation {
    let relation = value.relation_to_digits();
    question.at_least(Tightness::Sum).relation(relation, answer)
}
