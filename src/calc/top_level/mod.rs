//! Runs a whole program: gives it its names, and carries out its effects. Start at [`TopLevel::run`].

mod caveats;
mod claims;
mod controls;
mod counterexample;
mod explain;
mod names;
mod presentation;
mod reader_input;
mod show;

use std::collections::HashMap;
use std::mem::take;
use std::sync::Arc;

use super::compile::{Effect, EffectKind};
use super::machine::{Frame, Machine, Stack, Stop, Watch};
use super::program::Globals;
use super::syntax::Bytes;
use super::syntax::tree::{Name, Slot, StatementKind, Target};
use super::typeset::Lettering;
use super::value::{Captures, Closure, Shared};
use super::{Attachments, Bindings, Error, Outcome, Program, TextId, Value};
use crate::budget::limits::CASES;
use crate::diagnostic::fault;
use crate::exhibit::{Exhibit, Shown};

/// A cell's code, or a `use`d file's.
#[derive(Clone, Copy)]
pub(super) struct Unit<'a> {
    pub id: TextId,
    pub program: &'a Program,
    pub attachments: &'a Attachments,
}

/// What each `use`d file has defined.
pub(super) type UsedFiles = HashMap<TextId, Bindings>;

/// One run of a unit.
pub(super) struct TopLevel<'a> {
    unit: Unit<'a>,
    machine: &'a mut Machine,
    used: &'a mut UsedFiles,
    stack: Stack,
    output: show::Output,
    names: caveats::NameCaveats,
    presentation: presentation::Presentation,
    /// Nobody will see the output, so a value too long for a page is no error.
    is_unseen: bool,
    /// The names that `use` has brought in.
    imported: Bindings,
    /// The latest value that the last statement showed.
    last: Option<Value>,
}

/// The top level while it is stopped at an effect.
struct Pause<'a> {
    machine: &'a mut Machine,
    frame: Frame<'a>,
    effect: &'a Effect,
    globals: &'a Globals,
    presentation: &'a presentation::Presentation,
    /// Shared by all the formulas of the effect, so that a name looks the same in each.
    lettering: Lettering,
}

impl<'a> TopLevel<'a> {
    pub fn new(unit: Unit<'a>, machine: &'a mut Machine, used: &'a mut UsedFiles) -> Self {
        let captures = Shared::new(Captures {
            routine: Arc::clone(&unit.program.routine),
            text: unit.id,
            values: Vec::new(),
        });
        let (mut stack, siblings) = (Stack::default(), None);
        stack.start(Shared::new(Closure { captures, siblings }), []);
        Self {
            unit,
            machine,
            used,
            stack,
            output: show::Output::default(),
            names: caveats::NameCaveats::default(),
            presentation: presentation::Presentation::default(),
            is_unseen: false,
            imported: Bindings::new(),
            last: None,
        }
    }

    pub fn run(&mut self, inputs: &Bindings) -> Outcome<(Shown, Bindings)> {
        self.receive(inputs)?;
        self.names
            .begin_statement(&self.unit.program.first_reads, self.machine);
        let shown = self.run_to_end()?;
        let bindings = match shown {
            Shown::Block(_) => self.bindings(),
            _ => Bindings::new(),
        };
        Ok((shown, bindings))
    }

    /// Runs for the value of the last statement, as JSON.
    pub fn run_to_json(
        &mut self,
        inputs: &Bindings,
        plain: &dyn Fn(&Exhibit) -> String,
    ) -> Outcome<String> {
        self.is_unseen = true;
        let (_, bindings) = self.run(inputs)?;
        let Some(last) = &self.unit.program.last else {
            return Ok("null".to_owned());
        };
        let value = match &last.kind {
            StatementKind::Assign(targets, _) => assigned(&targets[0], &bindings),
            StatementKind::Update(target, ..) => assigned(target, &bindings),
            _ => self.last.take(),
        };
        let json = value.map_or(Ok("null".to_owned()), |value| {
            value.json(plain, &mut self.machine.budget)
        });
        json.here(&self.stack.outermost(), &last.span)
    }

    fn run_to_end(&mut self) -> Outcome<Shown> {
        loop {
            let stop = self.machine.resume(&mut self.stack);
            let Stop::Effect(index) = stop.map_err(|error| self.with_case(error))? else {
                self.show_controls(None)?;
                let mut exhibits = take(&mut self.output.exhibits);
                exhibits.extend(caveats::remarks(&take(&mut self.output.caveats)));
                return Ok(Shown::Block(exhibits));
            };
            let effect = &self.unit.program.effects[index];
            let drawn = self.machine.budget.drawn;
            let outcome = self.carry_out(effect);
            self.machine.budget.drawn = drawn;
            self.machine
                .place_warnings(&self.stack.outermost().place(&effect.span));
            if let Some(shown) = outcome.here(&self.stack.outermost(), &effect.span)? {
                return Ok(shown);
            }
        }
    }

    fn pause(&mut self, effect: &'a Effect) -> Pause<'_> {
        Pause {
            machine: self.machine,
            frame: self.stack.outermost(),
            effect,
            globals: &self.unit.program.globals,
            presentation: &self.presentation,
            lettering: Lettering::default(),
        }
    }

    /// Gives all that the program shows, if this effect finishes it.
    fn carry_out(&mut self, effect: &'a Effect) -> Outcome<Option<Shown>> {
        self.show_controls(Some(&effect.kind))?;
        let is_unseen = self.is_unseen;
        let mut pause = self.pause(effect);
        let (value, exhibit) = match &effect.kind {
            EffectKind::Inline => {
                let value = pause.value()?.notation(&mut pause.machine.budget)?;
                self.names.warn_of_guess(self.machine);
                let reservation = caveats::reservation(&self.machine.caveats());
                return Ok(Some(Shown::Inline { value, reservation }));
            }
            EffectKind::Vary(name) => {
                let values = pause.value()?;
                return self.vary(name, &values).map(Some);
            }
            EffectKind::Use(path) => return self.import(path, &effect.span).map(|()| None),
            EffectKind::Notation(rule) => return self.add_notation(rule).map(|()| None),
            EffectKind::Define(slots) => {
                self.define(slots, &effect.span);
                return Ok(None);
            }
            EffectKind::Watch => {
                pause.machine.watch = Watch::of(pause.frame.place(&effect.span));
                return Ok(None);
            }
            EffectKind::Begin(reads) => {
                self.names.begin_statement(reads, self.machine);
                return Ok(None);
            }
            EffectKind::End(writes) => {
                self.names
                    .end_statement(writes, &self.unit.program.callers, self.machine);
                return Ok(None);
            }
            EffectKind::Value => {
                let (value, budget) = (pause.value()?, &mut pause.machine.budget);
                let exhibit = match is_unseen {
                    true => value.drawing(budget)?,
                    false => Some(value.exhibit(budget)?),
                };
                return self.present(effect, value, exhibit).map(|()| None);
            }
            EffectKind::Show(expr) => pause.show(expr)?,
            EffectKind::ExplainCall(expr, site) => pause.explain_call(expr, *site)?,
            EffectKind::ExplainOperator(expr) => match pause.explain_operator(expr)? {
                Some(explained) => explained,
                None => return Ok(None),
            },
            EffectKind::ExplainArithmetic(expr) => pause.explain_arithmetic(expr)?,
            EffectKind::Claim { claim, kind, .. } => pause.claim(claim, kind)?,
        };
        self.present(effect, value, Some(exhibit)).map(|()| None)
    }

    fn present(&mut self, effect: &Effect, value: Value, exhibit: Option<Exhibit>) -> Outcome<()> {
        self.machine.watch = Watch::default();
        let last = self.unit.program.last.as_ref();
        if last.is_some_and(|statement| statement.span.start <= effect.span.start) {
            self.last = Some(value);
        }
        self.output.caveats.merge(&self.machine.caveats());
        Ok(exhibit.map_or(Ok(()), |exhibit| self.output.add(exhibit))?)
    }

    /// Adds the case that a claim had reached, if the error arose while one was being tested.
    fn with_case(&mut self, error: Error) -> Error {
        let address = self.stack.outermost().counter as u32 - 1;
        let mut effects = self.unit.program.effects.iter();
        let case = effects.find_map(|effect| match &effect.kind {
            EffectKind::Claim { claim, test, .. } if test.contains(&address) => {
                self.pause(effect).case(claim)
            }
            _ => None,
        });
        match case {
            Some(case) => error.hint(format!("the claim had reached the case {case}")),
            None => error,
        }
    }

    /// Runs the rest of the program for each of the values, from the same start.
    fn vary(&mut self, name: &Name, values: &Value) -> Outcome<Shown> {
        let choices = self.machine.collect(values)?;
        CASES.check(choices.len())?;
        if choices.is_empty() {
            return Err(fault!("`vary` has no values to offer")
                .hint("give it at least one")
                .into());
        }
        let start = self.stack.outermost();
        let address = start.counter;
        let mut registers = start.registers[..start.routine.named].to_vec();
        self.names.warn_of_guess(self.machine);
        let (mut cases, names) = (Vec::new(), self.names.clone());
        let labels = presentation::labels(&choices, &mut self.machine.budget)?;
        let presentation = self.presentation.clone();
        for (choice, label) in choices.into_iter().zip(labels) {
            let remark = || {
                let value = choice.brief().unwrap_or_default();
                format!("when {} is {value}", name.text)
            };
            if let Slot::Local(index) = name.slot {
                registers[index] = Some(choice.clone());
            }
            self.stack.outermost().registers[..registers.len()].clone_from_slice(&registers);
            self.stack.jump(address);
            self.names = names.clone();
            self.presentation = presentation.clone();
            if let Shown::Block(exhibits) =
                self.run_to_end().map_err(|error| error.leaving(remark()))?
            {
                cases.push((label, exhibits));
            }
        }
        let name = name.text.to_string();
        Ok(Shown::Cases { name, cases })
    }
}

/// Gives whatever went wrong a place in the running code.
trait Here<T> {
    fn here(self, frame: &Frame<'_>, span: &Bytes) -> Outcome<T>;
}

impl<T, E: Into<Error>> Here<T> for Result<T, E> {
    fn here(self, frame: &Frame<'_>, span: &Bytes) -> Outcome<T> {
        self.map_err(|error| error.into().at(frame.place(span)))
    }
}

fn assigned(target: &Target, bindings: &Bindings) -> Option<Value> {
    match target {
        Target::Name(name) | Target::Item(name, ..) => {
            Some(bindings.get(&name.text)?.value.clone())
        }
        Target::Unpack(targets, _) => targets
            .iter()
            .map(|target| assigned(target, bindings))
            .collect::<Option<_>>()
            .map(Value::tuple),
    }
}
