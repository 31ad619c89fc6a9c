//! The ranges of a chapter in which an error is only a warning. Start at [`Manuscript::softened`].
//!
//! An `admonish` fence, for one, was a listing in release 0.1, and nothing in it could fail. A book
//! that built then must still build.

use std::collections::BTreeMap;

use super::Manuscript;
use crate::diagnostic::{Diagnostic, Severity};
use crate::source::{Excerpt, SourcePath, Span};

/// For each file, the end of each such range by its start.
#[derive(Debug, Default)]
pub(super) struct Leniency(BTreeMap<SourcePath, BTreeMap<usize, usize>>);

impl Leniency {
    /// Adds the text of an excerpt, which may come from several files.
    pub fn add(&mut self, text: &Excerpt) {
        for span in text.origins() {
            if !self.covers(span) {
                let ranges = self.0.entry(span.source.path.clone()).or_default();
                let inner = ranges.range(span.range.clone()).map(|(start, _)| *start);
                let mut end = span.range.end;
                for start in Vec::from_iter(inner) {
                    end = end.max(ranges.remove(&start).unwrap_or(end));
                }
                ranges.insert(span.range.start, end);
            }
        }
    }

    fn covers(&self, place: &Span) -> bool {
        let ranges = self.0.get(&place.source.path);
        let last = ranges.and_then(|ranges| ranges.range(..=place.range.start).next_back());
        last.is_some_and(|(_, end)| place.range.end <= *end)
    }
}

impl Manuscript {
    /// Turns an error into a warning if it lies in such text.
    pub fn softened(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let mut chapters = self.chapters.iter();
        // A repeated label is reported at its second use, but the first may be the new one.
        let first_use = diagnostic.trace.iter().map(|(_, place)| place);
        let places: Vec<_> = diagnostic.place.iter().chain(first_use).collect();
        if diagnostic.severity == Severity::Error
            && chapters.any(|chapter| places.iter().any(|it| chapter.leniency.covers(it)))
        {
            diagnostic.severity = Severity::Warning;
        }
        diagnostic
    }
}
