//! How a program's names are to be typeset: where each was defined, and its `notation`. Start at
//! [`Presentation`].

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Pause, TopLevel};
use crate::budget::Budget;
use crate::calc::Binding;
use crate::calc::syntax::Bytes;
use crate::calc::syntax::tree::NotationRule;
use crate::calc::typeset::{
    ExprTypesetter, Meanings, placeholders, quoted_notation, value_in_ring,
};
use crate::calc::value::plain;
use crate::calc::{Bindings, Outcome, Value};
use crate::diagnostic::{Diagnostic, Fault, fault};
use crate::exhibit::{Definition, Message, Notation};

#[derive(Clone, Default)]
pub(super) struct Presentation {
    /// By the name's slot. A name that still means a builtin has none.
    pub definitions: FxHashMap<usize, Definition>,
    /// The TeX of each `notation`, by its hidden name.
    templates: BTreeMap<Arc<str>, Value>,
}

impl Presentation {
    /// Takes the `notation` rules from among the names of earlier blocks or of a `use`d file.
    pub fn receive(&mut self, bindings: &Bindings) {
        let rules = bindings
            .iter()
            .filter(|(name, _)| NotationRule::is_hidden_name(name));
        self.templates
            .extend(rules.map(|(name, it)| (name.clone(), it.value.clone())));
    }
}

impl TopLevel<'_> {
    pub(super) fn definition(&self, statement: &Bytes) -> Definition {
        Definition {
            block: self.unit.program.code,
            statement: statement.clone(),
        }
    }

    pub(super) fn define(&mut self, slots: &[usize], statement: &Bytes) {
        let definition = self.definition(statement);
        let definitions = slots.iter().map(|slot| (*slot, definition.clone()));
        self.presentation.definitions.extend(definitions);
    }

    pub(super) fn add_notation(&mut self, rule: &NotationRule) -> Outcome<()> {
        let (function, arity) = (&rule.function.text, rule.parameters.len());
        self.machine.budget.spend_each(rule.tex.len(), 1)?;
        let shown: BTreeSet<_> = placeholders(&rule.tex).collect();
        if shown.iter().any(|number| !(1..=arity).contains(number)) {
            let fault = fault!("a `#` in this notation stands for no parameter of `{function}`");
            return Err(fault
                .hint(r"`#1` is the first parameter, `#2` the second, and `\#` the sign itself")
                .into());
        }
        let mut numbered = (1..).zip(&rule.parameters);
        if let Some((number, parameter)) = numbered.find(|(number, _)| !shown.contains(number)) {
            let message = format!(
                "this notation leaves out `{}`, so different calls look the same",
                parameter.name
            );
            let hint = format!(
                "put `#{number}` in it, or give the notation to a function with fewer parameters"
            );
            self.machine.warn(Diagnostic::warning(message).hint(hint));
        }
        let global = &self.unit.program.globals[function];
        let is_known =
            global.is_assigned || self.stack.outermost().registers[global.slot].is_some();
        // A `use`d file may give the notation of a function that a chapter defines.
        if !is_known && !self.is_unseen {
            let warning = Diagnostic::warning(format!("no function is called `{function}`"));
            self.machine
                .warn(warning.hint("define it in this block or an earlier one"));
        }
        let name = NotationRule::hidden_name(function, arity);
        let tex = Value::from(rule.tex.as_str());
        self.presentation
            .templates
            .insert(name.clone(), tex.clone());
        self.imported.insert(name, Binding::from(tex));
        Ok(())
    }
}

impl Pause<'_> {
    /// Lends out a typesetter that knows what the top level's names stand for, and lends it again
    /// for as long as two things come out looking the same.
    pub(super) fn typesetter<T>(
        &mut self,
        typeset: impl Fn(&mut ExprTypesetter<'_>) -> Result<T, Fault>,
    ) -> Outcome<T> {
        let loop_variables = &self.effect.loop_variables;
        let own = |name: &str| {
            let slot = self.globals.get(name)?.slot;
            let definition = self.presentation.definitions.get(&slot).cloned();
            let is_own = definition.is_some() || loop_variables.iter().any(|it| &**it == name);
            let value = self.frame.registers[slot].clone().filter(|_| is_own)?;
            Some((value, definition))
        };
        let templates = &self.presentation.templates;
        let template = |name: &str, arity| {
            templates
                .get(&NotationRule::hidden_name(name, arity))
                .cloned()
        };
        let meanings = Meanings {
            own: &own,
            template: &template,
            library: self.machine.library,
            loop_variables,
            watch: &self.machine.watch,
        };
        loop {
            let budget = &mut self.machine.budget;
            let mut typesetter = ExprTypesetter::new(&meanings, &mut self.lettering, budget);
            let written = typeset(&mut typesetter)?;
            if self.lettering.settle() {
                return Ok(written);
            }
        }
    }

    /// A formula followed by its ring, and by the values that it could not show in place.
    pub(super) fn in_setting(&self, formula: Notation) -> Notation {
        let setting = self.lettering.setting();
        followed_by(formula, setting.ring.into_iter().chain(setting.values))
    }
}

/// A formula with some words after it, each behind a space.
pub(super) fn followed_by(formula: Notation, words: impl IntoIterator<Item = Message>) -> Notation {
    let parts = std::iter::once(formula).chain(words.into_iter().map(Notation::from));
    Notation::joined(parts, &Notation::Separator(' '))
}

/// The labels of a `vary`'s values. If two would be the same, all get their quotes and their rings.
pub(super) fn labels(values: &[Value], budget: &mut Budget) -> Result<Vec<Notation>, Fault> {
    let labels = values.iter().map(|value| value.notation(budget));
    let labels: Vec<_> = labels.collect::<Result<_, _>>()?;
    if labels.iter().map(plain).collect::<BTreeSet<_>>().len() == labels.len() {
        return Ok(labels);
    }
    let full = |value| value_in_ring(quoted_notation(value, budget)?, value, budget);
    values.iter().map(full).collect()
}
