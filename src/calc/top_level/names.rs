//! The names that a program receives, imports and leaves. Start at [`TopLevel::receive`].

use super::{Here, TopLevel, Unit};
use crate::calc::job::Binding;
use crate::calc::syntax::{Bytes, KEYWORDS, hint_for_name};
use crate::calc::value::Shared;
use crate::calc::{
    Attachment, Bindings, DataFile, Error, Library, Outcome, TextId, Value, with_stack,
};
use crate::diagnostic::fault;

impl TopLevel<'_> {
    /// Fills the top level's registers, and makes sure that every name means something.
    pub(super) fn receive(&mut self, inputs: &Bindings) -> Outcome<()> {
        let (program, library) = (self.unit.program, self.machine.library);
        let mut imports = Vec::new();
        for file in &program.files {
            if file.is_code {
                let id = self.run_file(&file.path);
                imports.push(id.here(&self.stack.outermost(), &file.range)?);
            } else {
                let attachment = self.unit.attachments.get(&file.path).cloned();
                let path = file.path.clone();
                let data = Value::File(Shared::new(DataFile { path, attachment }));
                self.set(&format!("\"{}", file.path), Binding::from(data));
            }
        }
        self.presentation.receive(inputs);
        let mut unknown = Vec::new();
        for (name, global) in &program.globals {
            let builtin = || {
                library
                    .value(name)
                    .filter(|_| !global.is_assigned)
                    .map(Binding::from)
            };
            let is_imported = || imports.iter().any(|id| self.used[id].contains_key(name));
            match inputs.get(name).cloned().or_else(builtin) {
                Some(value) => self.set(name, value),
                None if global.is_assigned || is_imported() => {}
                None => unknown.extend(global.first_use.as_ref().map(|span| (span, name))),
            }
        }
        let Some((span, name)) = unknown.into_iter().min_by_key(|(span, _)| span.start) else {
            return Ok(());
        };
        let imported = imports.iter().flat_map(|id| self.used[id].keys());
        let known = program.binds.iter().chain(inputs.keys()).chain(imported);
        let error = unknown_name(name, known.map(|name| &**name), library);
        Err(error).here(&self.stack.outermost(), span)
    }

    /// Gives a name a value, if the program mentions it.
    fn set(&mut self, name: &str, binding: Binding) {
        if let Some(global) = self.unit.program.globals.get(name) {
            self.stack.outermost().registers[global.slot] = Some(binding.value);
            self.names.set(global.slot, binding.caveats);
            let definition = binding.definition.map(|it| (global.slot, it));
            self.presentation.definitions.extend(definition);
        }
    }

    /// Runs a `use`d file, once however often it is used. It shows nothing.
    fn run_file(&mut self, path: &str) -> Outcome<TextId> {
        let attachment = self.unit.attachments.get(path).map(|it| &**it);
        let Some(Attachment::Code {
            id,
            program,
            attachments,
        }) = attachment
        else {
            return Err(Error::of_attachment(path, attachment));
        };
        if !self.used.contains_key(id) {
            let outer = std::mem::take(&mut self.machine.budget.caveats);
            let unit = Unit {
                id: *id,
                program,
                attachments,
            };
            let mut file = TopLevel::new(unit, self.machine, self.used);
            file.is_unseen = true;
            let result = with_stack(|| file.run(&Bindings::new()));
            let (_, bindings) = result.map_err(|error| error.leaving("in this file".to_owned()))?;
            self.machine.budget.caveats = outer;
            self.used.insert(*id, bindings);
        }
        Ok(*id)
    }

    /// Brings in the names of a `use`d file.
    pub(super) fn import(&mut self, path: &str, statement: &Bytes) -> Outcome<()> {
        let id = self.run_file(path)?;
        self.machine.budget.spend_each(self.used[&id].len(), 40)?;
        self.presentation.receive(&self.used[&id]);
        for (name, mut value) in self.used[&id].clone() {
            // The file is not on the page, so its names lead to the `use`.
            value.definition = Some(self.definition(statement));
            self.set(&name, value.clone());
            self.imported.insert(name, value);
        }
        Ok(())
    }

    /// The names that the finished program leaves.
    pub(super) fn bindings(&mut self) -> Bindings {
        let program = self.unit.program;
        let mut bindings = std::mem::take(&mut self.imported);
        for name in &program.binds {
            // The hidden name of a `notation` has no slot.
            let Some(slot) = program.globals.get(name).map(|global| global.slot) else {
                continue;
            };
            let definition = self.presentation.definitions.remove(&slot);
            if let Some(value) = self.stack.outermost().registers[slot].take() {
                let binding = Binding {
                    value,
                    caveats: self.names.of(slot),
                    definition,
                };
                bindings.insert(name.clone(), binding);
            }
        }
        bindings
    }
}

/// The error for a name that nothing binds, with the best guess at what was meant.
fn unknown_name<'a>(name: &str, own: impl Iterator<Item = &'a str>, library: &Library) -> Error {
    let fault = fault!("unknown name `{name}`");
    let keywords = KEYWORDS
        .into_iter()
        .filter(|word| !matches!(*word, "True" | "False"));
    let mut error = Error::from(match hint_for_name(name) {
        Some(hint) => fault.hint(hint).suggest(name, own),
        None => fault.suggest(name, own.chain(library.names()).chain(keywords)),
    });
    error.0.unknown_name = Some(name.into());
    error
}
