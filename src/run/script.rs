//! Gives each cell of a chapter its key. Start at [`Script::new`].

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::attachments::Follower;
use super::task::{BuildId, Digest, Key, Supplier, Task};
use super::texts::{Content, Text, Texts};
use crate::calc::Program;
use crate::diagnostic::Diagnostic;
use crate::document::{Cell, CellKind};
use crate::source::{Files, SourcePath};

/// The cells of a chapter in order, each with what is to be done about it.
pub(crate) struct Script {
    pub(super) lines: Vec<Line>,
    texts: BTreeMap<SourcePath, Arc<Text>>,
}

pub(super) struct Line {
    pub cell: Cell,
    pub action: Action,
    /// The names that it might assign, whether or not it exports them. Sorted.
    pub binds: Vec<Arc<str>>,
}

pub(super) enum Action {
    Run(Arc<Task>),
    /// The cell follows one whose names are unknown, so it cannot run. It keeps the key that it
    /// would have, so that a passing typo above a long search neither cancels nor forgets it.
    Hold(Key),
    /// The cell does not parse.
    Reject(Diagnostic),
    /// The cell has `eval: false`.
    Ignore,
}

impl Script {
    pub(super) fn new(cells: &[Cell], build: BuildId, files: &dyn Files, texts: &Texts) -> Self {
        let mut scope = Scope {
            build,
            follower: Follower::new(files, texts),
            binders: FxHashMap::default(),
            is_complete: true,
        };
        let lines = cells.iter().map(|cell| scope.add(cell)).collect();
        let texts = scope.follower.seen;
        Self { lines, texts }
    }

    /// Whether the files that its cells name are as they were.
    pub(super) fn is_current(&self, files: &dyn Files, texts: &Texts) -> bool {
        let mut seen = self.texts.iter();
        seen.all(|(path, text)| Arc::ptr_eq(text, &texts.get(files, path)))
    }

    /// What there is to say about the encodings of those files.
    pub fn remarks(&self) -> impl Iterator<Item = &Diagnostic> {
        self.contents().filter_map(|file| file.remark.as_ref())
    }

    pub(super) fn contents(&self) -> impl Iterator<Item = &Content> {
        self.texts.values().flat_map(|text| &text.content)
    }

    /// The cells to run, in order.
    pub(super) fn tasks(&self) -> impl Iterator<Item = &Arc<Task>> {
        self.lines.iter().filter_map(|line| match &line.action {
            Action::Run(task) => Some(task),
            _ => None,
        })
    }

    /// The keys whose results are worth keeping.
    pub(super) fn keys(&self) -> impl Iterator<Item = Key> {
        self.lines.iter().filter_map(Line::key)
    }
}

impl Line {
    pub fn key(&self) -> Option<Key> {
        match &self.action {
            Action::Run(task) => Some(task.key),
            Action::Hold(key) => Some(*key),
            Action::Reject(_) | Action::Ignore => None,
        }
    }
}

/// The option that keeps a block's names from later cells, if it has one.
pub(super) fn private_option(cell: &Cell) -> Option<&'static str> {
    let options = &cell.options;
    if !options.is_evaluated {
        Some("eval: false")
    } else if options.must_fail {
        Some("error: true")
    } else {
        options.vary.as_ref().map(|_| "vary")
    }
}

/// What the cells so far have bound.
struct Scope<'a> {
    build: BuildId,
    follower: Follower<'a>,
    /// The cell that last bound each name.
    binders: FxHashMap<Arc<str>, Key>,
    /// False once a cell has been met whose names are unknown.
    is_complete: bool,
}

impl Scope<'_> {
    fn add(&mut self, cell: &Cell) -> Line {
        let is_exporting = cell.kind == CellKind::Block && private_option(cell).is_none();
        let (action, binds) = match parse(cell) {
            Ok(program) if !cell.options.is_evaluated => (Action::Ignore, program.binds().to_vec()),
            Err(_) if !cell.options.is_evaluated => (Action::Ignore, Vec::new()),
            Ok(program) => self.schedule(cell, program, is_exporting),
            Err(diagnostic) => {
                self.is_complete &= !is_exporting;
                (Action::Reject(diagnostic), Vec::new())
            }
        };
        let cell = cell.clone();
        Line {
            cell,
            action,
            binds,
        }
    }

    fn schedule(
        &mut self,
        cell: &Cell,
        program: Program,
        is_exporting: bool,
    ) -> (Action, Vec<Arc<str>>) {
        let (attachments, reach) = self.follower.follow(&program, &cell.folder);
        // A `use`d file might leave one of its names unassigned, and the earlier value then stays.
        let inputs: BTreeSet<_> = program.reads().iter().chain(&reach.binds).collect();

        let mut digest = Digest::default();
        digest
            .add(self.build.0)
            .add(cell.options.steps.to_le_bytes())
            .add([u8::from(cell.kind == CellKind::Block)])
            .add(cell.body_start().to_le_bytes())
            .add(cell.code.text())
            .add(reach.digest.0);
        let mut suppliers: BTreeMap<Key, Vec<Arc<str>>> = BTreeMap::new();
        for name in inputs {
            if let Some(binder) = self.binders.get(name) {
                digest.add(name.as_bytes()).add(binder.0);
                suppliers.entry(*binder).or_default().push(Arc::clone(name));
            }
        }
        let key = digest.finish();

        let mut binds = reach.binds;
        binds.extend(program.binds().iter().cloned());
        let binds: Vec<_> = binds.into_iter().collect();
        let action = if self.is_complete {
            let suppliers = suppliers.into_iter();
            Action::Run(Arc::new(Task {
                key,
                origin: cell.code.span(0..0),
                program,
                attachments,
                steps: cell.options.steps,
                suppliers: suppliers
                    .map(|(key, names)| Supplier { key, names })
                    .collect(),
                exports: binds.clone(),
            }))
        } else {
            Action::Hold(key)
        };
        if is_exporting {
            self.binders
                .extend(binds.iter().map(|name| (Arc::clone(name), key)));
            self.is_complete &= reach.is_complete;
        }
        (action, binds)
    }
}

fn parse(cell: &Cell) -> Result<Program, Diagnostic> {
    let code = cell.code.text();
    let parsed = match (cell.kind, cell.options.vary.clone()) {
        (CellKind::Block, None) => Program::parse(code),
        (CellKind::Block, Some(vary)) => Program::parse_varying(code, vary, cell.body_start()),
        (CellKind::Prose | CellKind::Formula, _) => Program::parse_expression(code),
    };
    parsed.map_err(|error| error.relocate(|range| Some(cell.code.span(range.clone()))))
}
