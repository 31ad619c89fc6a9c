//! Runs statements. Start at [`Machine::execute`].

use super::frame::{Frame, Here};
use super::{Machine, small};
use crate::calc::syntax::tree::{Expr, Name, Statement, StatementKind, Target};
use crate::calc::{Operator, Outcome, Value};
use crate::diagnostic::{Fault, fault};

/// Where to go after a statement.
#[derive(Clone, Copy)]
pub(super) enum Flow {
    Next,
    Break,
    Continue,
    Return,
}

impl Machine {
    pub(super) fn block(
        &mut self,
        statements: &[Statement],
        frame: &mut Frame<'_>,
    ) -> Outcome<Flow> {
        for statement in statements {
            match self
                .execute(statement, frame)
                .here(frame, &statement.span)?
            {
                Flow::Next => {}
                elsewhere => return Ok(elsewhere),
            }
        }
        Ok(Flow::Next)
    }

    #[inline(always)]
    fn execute(&mut self, statement: &Statement, frame: &mut Frame<'_>) -> Outcome<Flow> {
        self.budget.spend(statement.steps)?;
        match &statement.kind {
            _ if small::assignment(statement, frame).is_some() => {}
            StatementKind::Assign(targets, value) => {
                let value = self.evaluate(value, frame)?;
                if let Some((last, others)) = targets.split_last() {
                    others
                        .iter()
                        .try_for_each(|target| self.assign(target, value.clone(), frame))?;
                    self.assign(last, value, frame)?;
                }
            }
            StatementKind::Update(target, operator, operand) => {
                let operand = self.evaluate(operand, frame)?;
                self.update(target, *operator, operand, frame)?;
            }
            StatementKind::If(branches, otherwise) => {
                for (condition, body) in branches {
                    if self.test(condition, frame)? {
                        return self.block(body, frame);
                    }
                }
                return self.block(otherwise, frame);
            }
            StatementKind::For(target, items, body) => {
                return self.for_loop(target, items, body, frame);
            }
            StatementKind::While(condition, body) => {
                return self.while_loop(condition, statement.steps, body, frame);
            }
            StatementKind::Return(value) => {
                frame.result = Some(self.evaluate(value, frame)?);
                return Ok(Flow::Return);
            }
            StatementKind::Pass => {}
            StatementKind::Break => return Ok(Flow::Break),
            StatementKind::Continue => return Ok(Flow::Continue),
            StatementKind::Define(name, function) => self.define(name, function, frame)?,
            _ => self.present(statement, frame)?,
        }
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn while_loop(
        &mut self,
        condition: &Expr,
        steps: u64,
        body: &[Statement],
        frame: &mut Frame<'_>,
    ) -> Outcome<Flow> {
        while self.test(condition, frame)? {
            match self.block(body, frame)? {
                Flow::Break => break,
                Flow::Return => return Ok(Flow::Return),
                Flow::Next | Flow::Continue => self.budget.spend(steps)?,
            }
        }
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn for_loop(
        &mut self,
        target: &Target,
        items: &Expr,
        body: &[Statement],
        frame: &mut Frame<'_>,
    ) -> Outcome<Flow> {
        let collection = self.evaluate(items, frame)?;
        let outer = self.stage.variables.len();
        if frame.captures.is_none() {
            self.stage
                .variables
                .extend(target.names().into_iter().map(|name| name.text.clone()));
        }
        let mut flow = Flow::Next;
        let turn = |machine: &mut Self, frame: &mut Frame<'_>| {
            match machine.block(body, frame)? {
                Flow::Next | Flow::Continue => return Ok(true),
                Flow::Break => {}
                Flow::Return => flow = Flow::Return,
            }
            Ok(false)
        };
        let finished = self.bind_each(target, &collection, frame, turn);
        self.stage.variables.truncate(outer);
        finished.here(frame, &items.span).map(|_| flow)
    }

    #[inline(always)]
    pub(super) fn assign(
        &mut self,
        target: &Target,
        value: Value,
        frame: &mut Frame<'_>,
    ) -> Outcome<()> {
        match target {
            Target::Name(name) => {
                *frame.slot(name) = Some(value);
                Ok(())
            }
            Target::Unpack(targets, span) => self.unpack(targets, &value, frame).here(frame, span),
            Target::Item(name, path, span) => self
                .change(name, path, frame, |_, _| Ok(value))
                .here(frame, span),
        }
    }

    fn unpack(&mut self, targets: &[Target], value: &Value, frame: &mut Frame<'_>) -> Outcome<()> {
        self.budget.spend_each(targets.len(), 1)?;
        let collected;
        let items = match value.as_slice() {
            Some(items) => items,
            None => {
                collected = self.collect(value)?;
                &collected
            }
        };
        if items.len() != targets.len() {
            let (names, found) = (targets.len(), items.len());
            let fault = fault!("cannot unpack {found} items into {names} names");
            return Err(fault
                .hint(format!("the value is {}", value.described()))
                .into());
        }
        let mut pairs = targets.iter().zip(items);
        pairs.try_for_each(|(target, item)| self.assign(target, item.clone(), frame))
    }

    fn update(
        &mut self,
        target: &Target,
        operator: Operator,
        operand: Value,
        frame: &mut Frame<'_>,
    ) -> Outcome<()> {
        let (name, path) = match target {
            Target::Name(name) => (name, [].as_slice()),
            Target::Item(name, path, _) => (name, path.as_slice()),
            Target::Unpack(..) => return Ok(()),
        };
        self.change(name, path, frame, |old, budget| {
            operator.apply(
                old.ok_or_else(|| fault!("there is no value to change"))?,
                &operand,
                budget,
            )
        })
    }

    /// The old value leaves its place while it is changed, so that it is not shared with it.
    #[inline(never)]
    fn change(
        &mut self,
        name: &Name,
        path: &[Expr],
        frame: &mut Frame<'_>,
        change: impl FnOnce(Option<Value>, &mut crate::budget::Budget) -> Result<Value, Fault>,
    ) -> Outcome<()> {
        let (one, many): ([Value; 1], Vec<Value>);
        let indexes: &[Value] = if let [index] = path {
            one = [self.evaluate(index, frame)?];
            &one
        } else {
            many = path
                .iter()
                .map(|index| self.evaluate(index, frame))
                .collect::<Outcome<_>>()?;
            &many
        };
        match frame.slot(name) {
            Some(value) => Ok(value.change_item(indexes, &mut self.budget, change)?),
            None => Err(frame.unset(name)),
        }
    }
}
