//! The names of one function, or of the top level. Start at [`Scope::declare`].

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::calc::syntax::tree::{Slot, Statement, StatementKind, Target};
use crate::calc::syntax::{Parsed, refuse};

#[derive(Default)]
pub(super) struct Scope {
    pub slots: usize,
    pub locals: HashMap<Arc<str>, usize>,
    /// The variables of the comprehensions being resolved, innermost last.
    pub temporaries: HashMap<Arc<str>, Vec<usize>>,
    pub captured: HashMap<Arc<str>, usize>,
    pub captures: Vec<Slot>,
    /// The functions defined here, by position.
    pub functions: HashMap<Arc<str>, usize>,
    /// The names that get a value in some other way than by a definition.
    pub variables: HashSet<Arc<str>>,
    /// Which of those functions mentions which.
    pub calls: Vec<(usize, usize)>,
    /// This scope's own position, if it is a named function.
    pub position: Option<usize>,
}

impl Scope {
    pub fn new_slot(&mut self) -> usize {
        self.slots += 1;
        self.slots - 1
    }

    pub fn local(&mut self, name: &Arc<str>) -> usize {
        if let Some(slot) = self.locals.get(name) {
            return *slot;
        }
        let slot = self.new_slot();
        self.locals.insert(name.clone(), slot);
        slot
    }

    /// Gives a slot to every name that the statements bind, since a use may come before the binding.
    pub fn declare(&mut self, statements: &[Statement]) -> Parsed<()> {
        for statement in statements {
            match &statement.kind {
                StatementKind::Assign(targets, _) => {
                    targets.iter().for_each(|target| self.assign(target))
                }
                StatementKind::Update(target, ..) => self.assign(target),
                StatementKind::For(target, _, body) => {
                    self.assign(target);
                    self.declare(body)?;
                }
                StatementKind::While(_, body) => self.declare(body)?,
                StatementKind::If(branches, otherwise) => {
                    branches
                        .iter()
                        .try_for_each(|(_, body)| self.declare(body))?;
                    self.declare(otherwise)?;
                }
                StatementKind::Define(name, _) => {
                    self.local(&name.text);
                    let position = self.functions.len();
                    if self.functions.insert(name.text.clone(), position).is_some() {
                        let message = format!("this block has already defined `{}`", name.text);
                        let hint = "the functions of a block can call each other, so each needs its own name; a later block may define it afresh";
                        return refuse(statement.span.clone(), message, hint);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn assign(&mut self, target: &Target) {
        for name in target.names() {
            self.local(&name.text);
            self.variables.insert(name.text.clone());
        }
    }

    /// For the slot of each function defined here, those of the functions that mention it.
    pub fn callers(&self) -> FxHashMap<usize, Vec<usize>> {
        let slot = |(name, position): (&Arc<str>, &usize)| (*position, self.locals[name]);
        let slots: FxHashMap<_, _> = self.functions.iter().map(slot).collect();
        let mut callers = FxHashMap::<_, Vec<_>>::default();
        for (caller, callee) in &self.calls {
            callers
                .entry(slots[callee])
                .or_default()
                .push(slots[caller]);
        }
        callers
    }

    /// Tells the functions defined here whether they are recursive, and whether another follows.
    pub fn mark_recursion(&self, statements: &mut [Statement]) {
        let reversed: Vec<_> = self.calls.iter().map(|(from, to)| (*to, *from)).collect();
        let count = self.functions.len();
        let reached = reached_by_cycle(count, &self.calls);
        let reaching = reached_by_cycle(count, &reversed);
        mark(statements, &|position| {
            reached[position] && reaching[position]
        });
    }
}

/// What is left of a graph once nodes that nothing leads to are removed, again and again.
fn reached_by_cycle(nodes: usize, edges: &[(usize, usize)]) -> Vec<bool> {
    let mut incoming = vec![0_usize; nodes];
    let mut outgoing = vec![Vec::new(); nodes];
    for (from, to) in edges {
        incoming[*to] += 1;
        outgoing[*from].push(*to);
    }
    let mut removable: Vec<usize> = (0..nodes).filter(|node| incoming[*node] == 0).collect();
    while let Some(node) = removable.pop() {
        for next in &outgoing[node] {
            incoming[*next] -= 1;
            if incoming[*next] == 0 {
                removable.push(*next);
            }
        }
    }
    incoming.into_iter().map(|count| count > 0).collect()
}

fn mark(statements: &mut [Statement], is_recursive: &dyn Fn(usize) -> bool) {
    let mut is_followed_by_definition = false;
    for statement in statements.iter_mut().rev() {
        let is_plain = is_plain_definition(statement);
        match &mut statement.kind {
            StatementKind::Define(_, function) => {
                let layout = &mut Arc::make_mut(function).layout;
                layout.is_followed_by_definition = is_followed_by_definition;
                layout.is_recursive = is_recursive(layout.position);
            }
            StatementKind::For(.., body) | StatementKind::While(_, body) => {
                mark(body, is_recursive)
            }
            StatementKind::If(branches, otherwise) => {
                branches
                    .iter_mut()
                    .for_each(|(_, body)| mark(body, is_recursive));
                mark(otherwise, is_recursive);
            }
            _ => {}
        }
        is_followed_by_definition = is_plain;
    }
}

/// Whether it defines a function whose defaults, if it has any, are literals.
fn is_plain_definition(statement: &Statement) -> bool {
    let StatementKind::Define(_, function) = &statement.kind else {
        return false;
    };
    let mut defaults = function.parameters.iter().flat_map(|it| &it.default);
    defaults.all(|default| default.as_literal().is_some())
}
