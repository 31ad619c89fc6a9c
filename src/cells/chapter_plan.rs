//! Gives each cell of a chapter its key. Start at [`ChapterPlan::new`].

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::BookValues;
use super::attached_files::{AttachedFile, AttachedFiles, DecodedFile};
use super::dependencies::FileFollower;
use super::task::{BuildId, CellKey, Digest, Supplier, Task};
use super::{Cell, CellKind};
use crate::calc::Program;
use crate::diagnostic::Diagnostic;
use crate::source::{Files, LegacyEncoding, SourcePath};

/// The cells of a chapter in order, each with what is to be done about it.
pub(crate) struct ChapterPlan {
    pub(crate) cells: Vec<PlannedCell>,
    attached_files: BTreeMap<SourcePath, AttachedFile>,
    remarks: Vec<Diagnostic>,
}

pub(crate) struct PlannedCell {
    pub cell: Cell,
    pub action: Action,
    /// The names that it might assign, whether or not it exports them. Sorted.
    pub binds: Vec<Arc<str>>,
}

pub(crate) enum Action {
    Run(Arc<Task>),
    /// The cell follows one whose names are unknown, so it cannot run. It keeps the key that it
    /// would have, so that a passing typo above a long search neither cancels nor forgets it.
    Hold(CellKey),
    /// The cell does not parse.
    Reject(Diagnostic),
    /// The cell has `eval: false`.
    Ignore,
}

/// What a chapter's cells see besides each other.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub build: BuildId,
    pub files: &'a dyn Files,
    pub encoding: LegacyEncoding,
    pub attached_files: &'a AttachedFiles,
    pub values: &'a BookValues,
}

impl ChapterPlan {
    pub fn new(cells: &[Cell], around: Surroundings) -> Self {
        let mut scope = NameScope {
            build: around.build,
            values: around.values,
            follower: FileFollower::new(around.files, around.encoding, around.attached_files),
            binders: FxHashMap::default(),
            is_complete: true,
        };
        let cells = cells.iter().map(|cell| scope.add(cell)).collect();
        let attached_files = scope.follower.seen;
        Self {
            cells,
            attached_files,
            remarks: scope.follower.remarks,
        }
    }

    /// Notes and errors about the encodings of the files that its cells `use`.
    pub fn remarks(&self) -> impl Iterator<Item = &Diagnostic> {
        self.remarks.iter()
    }

    pub(crate) fn decoded_files(&self) -> impl Iterator<Item = &DecodedFile> {
        self.attached_files
            .values()
            .filter_map(|file| file.as_deref().ok())
    }

    /// Each file that its cells name, as it was saved.
    pub fn files(&self) -> impl Iterator<Item = (&SourcePath, &[u8])> {
        let files = self.attached_files.iter();
        files.filter_map(|(path, file)| Some((path, &*file.as_ref().ok()?.bytes)))
    }

    /// The cells to run, in order.
    pub(crate) fn tasks(&self) -> impl Iterator<Item = &Arc<Task>> {
        self.cells
            .iter()
            .filter_map(|planned| match &planned.action {
                Action::Run(task) => Some(task),
                _ => None,
            })
    }

    /// The keys whose results are worth keeping.
    pub(crate) fn keys(&self) -> impl Iterator<Item = CellKey> {
        self.cells.iter().filter_map(PlannedCell::key)
    }
}

impl PlannedCell {
    /// Whether later cells see its names.
    pub fn is_exporting(&self) -> bool {
        is_exporting(&self.cell)
    }

    pub fn key(&self) -> Option<CellKey> {
        match &self.action {
            Action::Run(task) => Some(task.key),
            Action::Hold(key) => Some(*key),
            Action::Reject(_) | Action::Ignore => None,
        }
    }
}

fn is_exporting(cell: &Cell) -> bool {
    cell.kind == CellKind::Block && private_option(cell).is_none()
}

/// The option that keeps a block's names from later cells, if it has one.
pub(crate) fn private_option(cell: &Cell) -> Option<&'static str> {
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
struct NameScope<'a> {
    build: BuildId,
    values: &'a BookValues,
    follower: FileFollower<'a>,
    /// The cell that last bound each name.
    binders: FxHashMap<Arc<str>, CellKey>,
    /// False once a cell has been met whose names are unknown.
    is_complete: bool,
}

impl NameScope<'_> {
    fn add(&mut self, cell: &Cell) -> PlannedCell {
        let is_exporting = is_exporting(cell);
        let (action, binds) = match cell.parse() {
            Ok(program) if !cell.options.is_evaluated => (Action::Ignore, program.binds().to_vec()),
            Err(_) if !cell.options.is_evaluated => (Action::Ignore, Vec::new()),
            Ok(program) => self.schedule(cell, program, is_exporting),
            Err(diagnostic) => {
                self.is_complete &= !is_exporting;
                (Action::Reject(diagnostic), Vec::new())
            }
        };
        let cell = cell.clone();
        PlannedCell {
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
        let (attachments, dependencies) = self.follower.follow(&program, &cell.folder);
        // A `use`d file might leave one of its names unassigned, and the earlier value then stays.
        let inputs: BTreeSet<_> = program.reads().iter().chain(&dependencies.binds).collect();

        let mut digest = Digest::default();
        digest
            .add(self.build.0)
            .add(cell.options.steps.to_le_bytes())
            .add([u8::from(cell.kind == CellKind::Block)])
            .add(cell.body_start().to_le_bytes())
            .add(cell.code.text())
            .add(format!("{:?}", cell.inputs))
            .add(dependencies.digest.0);
        let mut given = Vec::new();
        let mut suppliers: BTreeMap<CellKey, Vec<Arc<str>>> = BTreeMap::new();
        for name in inputs {
            if let Some(binder) = self.binders.get(name) {
                digest.add(name.as_bytes()).add(binder.0);
                suppliers.entry(*binder).or_default().push(Arc::clone(name));
            } else if let Some(value) = self.values.get(name, cell.redraws) {
                digest.add(name.as_bytes()).add(value.to_string());
                given.push((Arc::clone(name), value));
            }
        }
        let key = digest.finish();

        let mut binds = dependencies.binds;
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
                given,
                inputs: cell.inputs.clone(),
            }))
        } else {
            Action::Hold(key)
        };
        if is_exporting {
            self.binders
                .extend(binds.iter().map(|name| (Arc::clone(name), key)));
            self.is_complete &= dependencies.is_complete;
        }
        (action, binds)
    }
}
