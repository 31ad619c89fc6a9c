//! Gives every name its slot and every statement its cost, before anything runs. Start at [`resolve`].

mod scope;
mod walk;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::program::{FileName, Form, Global, Program};
use super::syntax::tree::{Name, NameUses, Slot, Statement, StatementKind, Target};
use super::syntax::{Bytes, Parsed};
use super::{Library, compile};
use crate::exhibit::CodeHash;
use scope::Scope;

struct Resolver {
    library: &'static Library,
    top: Scope,
    /// The functions being resolved, innermost last.
    functions: Vec<Scope>,
    /// Names of the top level that have certainly been assigned by now.
    assigned: HashSet<Arc<str>>,
    reads: BTreeSet<Arc<str>>,
    first_uses: HashMap<Arc<str>, Bytes>,
    files: Vec<FileName>,
    /// The names of the top level that the statement being resolved uses.
    uses: NameUses,
    /// The statement being resolved will be typeset, so it depends on the `notation` of its calls.
    is_typeset: bool,
    /// The hidden names of the `notation` rules that the program gives.
    notations: BTreeSet<Arc<str>>,
    /// The nodes seen since the last statement or clause began.
    nodes: u64,
}

pub(super) fn resolve(
    mut form: Form,
    code: CodeHash,
    library: &'static Library,
) -> Parsed<Program> {
    let mut resolver = Resolver {
        library,
        top: Scope::default(),
        functions: Vec::new(),
        assigned: HashSet::new(),
        reads: BTreeSet::new(),
        first_uses: HashMap::new(),
        files: Vec::new(),
        uses: NameUses::default(),
        is_typeset: false,
        notations: BTreeSet::new(),
        nodes: 0,
    };
    match &mut form {
        Form::Block(statements) => resolver.top_level(statements)?,
        Form::Inline(expr) => resolver.expr(expr)?,
        Form::Varying(name, values, statements) => {
            resolver.expr(values)?;
            name.slot = Slot::Local(resolver.top.local(&name.text));
            resolver.top.variables.insert(name.text.clone());
            resolver.assigned.insert(name.text.clone());
            resolver.top_level(statements)?;
        }
    }
    Ok(resolver.finish(form, code))
}

impl Resolver {
    fn top_level(&mut self, statements: &mut [Statement]) -> Parsed<()> {
        self.top.declare(statements)?;
        for statement in statements.iter_mut() {
            self.tracked(statement)?;
            let names = match &statement.kind {
                StatementKind::Assign(targets, _) => {
                    targets.iter().flat_map(Target::names).collect()
                }
                StatementKind::Define(name, _) => vec![name],
                _ => Vec::new(),
            };
            self.assigned
                .extend(names.into_iter().map(|name| name.text.clone()));
        }
        self.top.mark_recursion(statements);
        Ok(())
    }

    fn finish(mut self, form: Form, code: CodeHash) -> Program {
        let top = self.top;
        let callers = top.callers();
        let bound = top.variables.iter().chain(top.functions.keys());
        let mut binds: BTreeSet<_> = bound.cloned().collect();
        let globals = top.locals.into_iter().map(|(name, slot)| {
            let global = Global {
                slot,
                is_assigned: binds.contains(&name),
                first_use: self.first_uses.remove(&name),
            };
            (name, global)
        });
        let globals = globals.collect();
        self.assigned.extend(self.notations.iter().cloned());
        binds.append(&mut self.notations);
        if matches!(form, Form::Varying(..)) {
            binds.clear();
        }
        // A name that is assigned only sometimes passes its earlier value through.
        let passed = binds.iter().filter(|name| !self.assigned.contains(*name));
        self.reads.extend(passed.cloned());
        let (routine, effects) = compile::top_level(&form, top.slots);
        Program {
            code,
            routine: Arc::new(routine),
            effects,
            first_reads: self.uses.reads,
            callers,
            last: form.into_statements().pop(),
            globals,
            reads: self.reads.into_iter().collect(),
            binds: binds.into_iter().collect(),
            files: self.files,
        }
    }

    /// The scope at a level, where 0 is the top.
    fn scope(&mut self, level: usize) -> &mut Scope {
        match level.checked_sub(1) {
            Some(index) => &mut self.functions[index],
            None => &mut self.top,
        }
    }

    fn innermost(&mut self) -> &mut Scope {
        self.scope(self.functions.len())
    }

    /// Resolves a name whose value is read. One without a span may turn out to have none.
    fn read(&mut self, name: &mut Name, span: Option<&Bytes>) {
        name.slot = self.find(self.functions.len(), &name.text, span);
    }

    fn find(&mut self, level: usize, name: &Arc<str>, span: Option<&Bytes>) -> Slot {
        let scope = self.scope(level);
        if let Some(slot) = scope.temporaries.get(name).and_then(|slots| slots.last()) {
            return Slot::Local(*slot);
        }
        if level == 0 {
            if !self.assigned.contains(name) {
                self.reads.insert(name.clone());
            }
            if let Some(span) = span {
                self.first_uses
                    .entry(name.clone())
                    .or_insert_with(|| span.clone());
            }
            let slot = self.top.local(name);
            self.uses.reads.push(slot);
            return Slot::Local(slot);
        }
        let known = scope.locals.get(name).copied().map(Slot::Local);
        if let Some(slot) = known.or_else(|| scope.captured.get(name).copied().map(Slot::Captured))
        {
            return slot;
        }
        if let Some(own) = scope.position
            && let Some(position) = self.sibling(level - 1, own, name)
        {
            return Slot::Sibling(position);
        }
        let outside = self.find(level - 1, name, span);
        let scope = self.scope(level);
        scope.captured.insert(name.clone(), scope.captures.len());
        scope.captures.push(outside);
        Slot::Captured(scope.captures.len() - 1)
    }

    /// A function whose name is also assigned is captured like any variable, except by itself.
    fn sibling(&mut self, level: usize, caller: usize, name: &Arc<str>) -> Option<usize> {
        let scope = self.scope(level);
        let position = *scope.functions.get(name)?;
        if position != caller && scope.variables.contains(name) {
            return None;
        }
        scope.calls.push((caller, position));
        if level == 0 {
            self.uses.reads.push(self.top.local(name));
        }
        Some(position)
    }
}
