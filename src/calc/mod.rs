//! The calc language. Start at [`Program::parse`] and [`run`].

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::budget::Control;
use crate::diagnostic::Diagnostic;
use crate::exhibit::{Exhibit, Notation};

#[derive(Clone, Debug)]
pub(crate) struct Value;

/// The builtins: `builtins::library()`.
pub(crate) struct Library;

/// Names a text of code: a cell's key, or the hash of a `use`d or data file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct TextId(pub [u8; 32]);

/// Bytes of a text of code. A trace crosses cells, and outlives edits that move them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub text: TextId,
    pub range: Range<usize>,
}

/// The names that a cell receives or leaves.
pub(crate) type Bindings = BTreeMap<Arc<str>, Value>;

/// A file that code names with `use "…"` or `csv("…")`.
#[derive(Clone, Debug)]
pub(crate) struct FileName {
    /// As written, relative to the file that holds the code.
    pub path: String,
    pub is_code: bool,
    pub range: Range<usize>,
}

/// What a [`FileName`] led to.
pub(crate) enum Attachment {
    Code {
        id: TextId,
        program: Arc<Program>,
        attachments: Attachments,
    },
    Data {
        id: TextId,
        text: Arc<str>,
    },
    /// Missing, forbidden, part of a cycle or not parsable. Reported when the code reaches it, at
    /// the diagnostic's own place if it has one.
    Failed(Diagnostic<Place>),
}

/// By [`FileName::path`].
pub(crate) type Attachments = BTreeMap<String, Arc<Attachment>>;

/// Parsed code.
#[derive(Debug)]
pub(crate) struct Program;

impl Program {
    /// Parses statements: a block or a `use`d file.
    pub fn parse(_code: &str) -> Result<Self, Diagnostic<Range<usize>>> {
        Ok(Self)
    }
    /// Parses one expression: a value in prose or in a formula.
    pub fn parse_expression(_code: &str) -> Result<Self, Diagnostic<Range<usize>>> {
        Ok(Self)
    }
    /// Parses a block whose `code[vary]` is the `q in [2, 3]` of a `vary` option, and whose
    /// statements start at `body`.
    pub fn parse_varying(
        _code: &str,
        _vary: Range<usize>,
        _body: usize,
    ) -> Result<Self, Diagnostic<Range<usize>>> {
        Ok(Self)
    }
    /// Every name whose earlier value the code might read or pass on, sorted.
    pub fn reads(&self) -> &[Arc<str>] {
        &[]
    }
    /// Every name that the code might assign, apart from those that its `use`d files bind. Sorted.
    pub fn binds(&self) -> &[Arc<str>] {
        &[]
    }
    pub fn files(&self) -> &[FileName] {
        &[]
    }
}

/// One run of a program.
pub(crate) struct Job<'a> {
    pub id: TextId,
    pub program: &'a Program,
    pub attachments: &'a Attachments,
    /// The earlier values of those of [`Program::reads`] that have one.
    pub bindings: Bindings,
    pub library: &'static Library,
    pub steps: u64,
    pub control: Arc<Control>,
}

/// What a cell shows. The cache stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Shown {
    Block(Vec<Exhibit>),
    /// A block with `vary`: the name, and the exhibits for each of its values.
    Cases {
        name: String,
        cases: Vec<(Notation, Vec<Exhibit>)>,
    },
    /// A value in prose or in a formula. `Number` and `Text` are plain text. `is_probable` says that
    /// it rests on a probable prime.
    Inline {
        value: Notation,
        is_probable: bool,
    },
}

pub(crate) struct Success {
    pub shown: Shown,
    /// The names that the cell bound, those of `use`d files included.
    pub bindings: Bindings,
}

pub(crate) enum Failure {
    Error(Diagnostic<Place>),
    /// A name that nothing binds. Only the caller knows the chapter's other names, which are not in the
    /// cell's key, so it adds any suggestion from them when it reports the error.
    UnknownName(String, Diagnostic<Place>),
    Cancelled,
}

/// Runs a program on the calling thread, whose stack grows as needed.
pub(crate) fn run(_job: Job<'_>) -> Result<Success, Failure> {
    Ok(Success {
        shown: Shown::Block(Vec::new()),
        bindings: Bindings::new(),
    })
}

/// Runs a program for the value of its last statement, as JSON. `plain` gives a notation's plain text.
pub(crate) fn run_to_json(
    _job: Job<'_>,
    _plain: &dyn Fn(&Exhibit) -> String,
) -> Result<String, Failure> {
    Ok("null".into())
}

/// The kinds of token that highlighted code tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Highlight {
    Keyword,
    Number,
    String,
    Comment,
    Function,
    Operator,
}

/// The tokens of any text, in order, whether or not it parses.
pub(crate) fn highlight(_code: &str) -> Vec<(Range<usize>, Highlight)> {
    Vec::new()
}
