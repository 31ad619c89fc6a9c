//! A cell that is ready to run, and what comes of it. Start at [`Task::run`].

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::values::to_calc;
use crate::budget::Control;
use crate::builtins;
use crate::calc::{
    self, Attachments, Bindings, Job, Place, Program, ReaderInputs, TextId, Warnings,
};
use crate::diagnostic::{Diagnostic, Fault};
use crate::exhibit::Shown;
use crate::source::Span;

/// A hash of all that a cell's result depends on.
pub(crate) type CellKey = TextId;

/// Identifies the program by its sources. Its version would not do, since builtins and limits can
/// change between two builds of one version.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BuildId(pub [u8; 32]);

pub(crate) struct Task {
    pub key: CellKey,
    /// Where the cell starts, for a report of progress.
    pub origin: Span,
    pub program: Program,
    pub attachments: Attachments,
    pub steps: u64,
    /// In order of key.
    pub suppliers: Vec<Supplier>,
    /// The names that later cells take from this one. Sorted.
    pub exports: Vec<Arc<str>>,
    /// The names that it takes from the book's `[values]`.
    pub given: Vec<(Arc<str>, serde_json::Value)>,
    pub inputs: ReaderInputs,
}

/// An earlier cell, and the names that a task takes from it.
pub(crate) struct Supplier {
    pub key: CellKey,
    pub names: Vec<Arc<str>>,
}

/// The names that a cell leaves to later ones.
pub(crate) struct Exports {
    pub bindings: Bindings,
    /// The memory that their values keep alive.
    pub bytes: usize,
}

pub(crate) fn footprint(bindings: &Bindings) -> usize {
    calc::footprint(bindings.values().map(|binding| &binding.value))
}

/// What a finished cell shows, or why it failed. The cache stores it.
pub(crate) type CellResult = Result<CellSuccess, Arc<CellFailure>>;

pub(crate) type Results = FxHashMap<CellKey, CellResult>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CellSuccess {
    pub shown: Arc<Shown>,
    pub warnings: Warnings,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CellFailure {
    pub diagnostic: Diagnostic<Place>,
    /// The name that nothing binds, if that is the fault.
    pub unknown_name: Option<String>,
}

impl Task {
    pub fn needs_any_of(&self, cells: &FxHashSet<CellKey>) -> bool {
        self.suppliers.iter().any(|it| cells.contains(&it.key))
    }

    /// Runs the cell, and gives what it shows with the names that it exports.
    pub fn run(
        &self,
        inputs: Result<Bindings, Fault>,
        control: Arc<Control>,
    ) -> Result<(CellSuccess, Exports), Arc<CellFailure>> {
        let mut inputs = inputs.map_err(|fault| CellFailure {
            diagnostic: Diagnostic::from(fault).at(place(self.key, &(0..0))),
            unknown_name: None,
        })?;
        for (name, value) in &self.given {
            inputs.insert(Arc::clone(name), to_calc(value).into());
        }
        // `inputs` outlives the run, so the cell never holds the last reference to an earlier
        // value. If it did, its steps and memory would depend on what the cache still holds.
        let success = self.attempt(&inputs, control, calc::run)?;
        inputs.extend(success.bindings);
        inputs.retain(|name, _| self.exports.binary_search(name).is_ok());
        let (shown, warnings) = (Arc::new(success.shown), success.warnings);
        let (bytes, bindings) = (footprint(&inputs), inputs);
        Ok((CellSuccess { shown, warnings }, Exports { bindings, bytes }))
    }

    /// Runs the cell with the given entry point of calc.
    pub fn attempt<T>(
        &self,
        inputs: &Bindings,
        control: Arc<Control>,
        evaluator: impl FnOnce(Job) -> Result<T, calc::Failure>,
    ) -> Result<T, Arc<CellFailure>> {
        let mut bindings = inputs.clone();
        bindings.retain(|name, _| self.program.reads().binary_search(name).is_ok());
        let job = Job {
            id: self.key,
            program: &self.program,
            attachments: &self.attachments,
            bindings,
            library: builtins::library(),
            steps: self.steps,
            inputs: &self.inputs,
            control,
        };
        // A defect in one builtin must not leave a preview waiting for ever.
        let (diagnostic, unknown_name) = match catch_unwind(AssertUnwindSafe(|| evaluator(job))) {
            Ok(Ok(value)) => return Ok(value),
            Ok(Err(calc::Failure::Error(diagnostic))) => (*diagnostic, None),
            Ok(Err(calc::Failure::UnknownName(name, diagnostic))) => (*diagnostic, Some(name)),
            Ok(Err(calc::Failure::Cancelled)) => (self.error("this block was cancelled"), None),
            Err(_) => {
                let diagnostic = self.error("mexbook broke down while running this");
                (diagnostic.hint("that is a defect: please report it"), None)
            }
        };
        Err(Arc::new(CellFailure {
            diagnostic,
            unknown_name,
        }))
    }

    fn error(&self, message: &str) -> Diagnostic<Place> {
        Diagnostic::error(message).at(place(self.key, &(0..0)))
    }
}

pub(crate) fn place(text: TextId, range: &Range<usize>) -> Place {
    let range = range.clone();
    Place { text, range }
}

/// Hashes a list of fields, so that no two lists run together into the same bytes.
#[derive(Default)]
pub(crate) struct Digest(blake3::Hasher);

impl Digest {
    pub fn add(&mut self, field: impl AsRef<[u8]>) -> &mut Self {
        let field = field.as_ref();
        self.0.update(&(field.len() as u64).to_le_bytes());
        self.0.update(field);
        self
    }

    pub fn finish(&self) -> TextId {
        TextId(self.0.finalize().into())
    }
}
