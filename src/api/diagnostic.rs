//! A message to the author, as other programs see it. Start at [`Diagnostic`].

use std::fmt;

use serde::{Serialize, Serializer};

use crate::diagnostic::{self, Severity};

/// An error, a warning or a note. It displays as on a terminal, with its source line and a caret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    #[serde(serialize_with = "lower_case")]
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Where, if it is at a place in a file.
    #[serde(flatten)]
    pub location: Option<Location>,
    /// Ways out.
    pub hints: Vec<String>,
    rendered: String,
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// The path from the book's root, with `/` between its parts.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted in characters, from 1.
    pub column: usize,
}

impl Diagnostic {
    pub(crate) fn new(diagnostic: &diagnostic::Diagnostic) -> Self {
        let location = diagnostic.place.as_ref().map(|span| {
            let (line, column) = span.line_and_column();
            let file = span.source.path.to_string();
            Location { file, line, column }
        });
        Self {
            severity: diagnostic.severity,
            message: diagnostic.message.clone(),
            location,
            hints: diagnostic.hints.clone(),
            rendered: diagnostic.report(false),
        }
    }
}

fn lower_case<S: Serializer>(severity: &Severity, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&format!("{severity:?}").to_lowercase())
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rendered)
    }
}

impl std::error::Error for Diagnostic {}
