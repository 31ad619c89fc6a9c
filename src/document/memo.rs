//! Parses a file again only if it, or something that it includes, has changed.
//! Start at [`Memo::parse`].

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::markdown::Dialect;
use super::{Chapter, Settings};
use crate::diagnostic::Fault;
use crate::source::{FileError, Files, SourcePath};

type Read = Result<Arc<[u8]>, FileError>;

/// What was parsed for the last load, kept for the next.
#[derive(Default)]
pub(crate) struct Memo {
    /// The settings that parsing depends on: the folder of chapters, and the delimiters.
    context: (SourcePath, Dialect),
    current: FxHashMap<SourcePath, Arc<Parsed>>,
    previous: FxHashMap<SourcePath, Arc<Parsed>>,
}

struct Parsed {
    /// Every file that parsing asked for, found or not.
    inputs: Vec<(SourcePath, Read)>,
    chapter: Result<Arc<Chapter>, Fault>,
}

/// Passes reads on, and keeps their answers.
struct Recorder<'a> {
    files: &'a dyn Files,
    reads: Mutex<Vec<(SourcePath, Read)>>,
}

impl Memo {
    /// Starts a load. Whatever that does not ask for is forgotten at the start of the next.
    pub(super) fn begin(&mut self, settings: &Settings) {
        let context = (settings.source.clone(), settings.dialect.clone());
        self.previous = std::mem::take(&mut self.current);
        if context != self.context {
            self.previous.clear();
            self.context = context;
        }
    }

    /// Parses files in parallel.
    pub(super) fn parse(
        &mut self,
        files: &dyn Files,
        paths: &[SourcePath],
    ) -> Vec<Result<Arc<Chapter>, Fault>> {
        let recall = |path: &SourcePath| {
            let earlier = || {
                self.previous
                    .get(path)
                    .filter(|parsed| parsed.is_current(files))
            };
            let known = self.current.get(path).or_else(earlier);
            known.map_or_else(|| Arc::new(self.parse_afresh(files, path)), Arc::clone)
        };
        let parsed: Vec<_> = paths.par_iter().map(recall).collect();
        let chapters = parsed.iter().map(|parsed| parsed.chapter.clone()).collect();
        self.current.extend(paths.iter().cloned().zip(parsed));
        chapters
    }

    fn parse_afresh(&self, files: &dyn Files, path: &SourcePath) -> Parsed {
        let reads = Mutex::default();
        let recorder = Recorder { files, reads };
        let (chapters, dialect) = &self.context;
        let chapter = Chapter::parse(&recorder, path, chapters, dialect);
        let inputs = recorder.reads.into_inner().unwrap_or_default();
        let contents = inputs
            .iter()
            .map(|(path, read)| (path, read.as_deref().ok().map(blake3::hash)));
        let hash = fingerprint((&self.context, Vec::from_iter(contents)));
        let chapter = chapter.map(|chapter| Arc::new(Chapter { hash, ..chapter }));
        Parsed { inputs, chapter }
    }
}

impl Parsed {
    fn is_current(&self, files: &dyn Files) -> bool {
        self.inputs
            .iter()
            .all(|(path, before)| match (before, &files.read(path)) {
                (Ok(before), Ok(now)) if Arc::ptr_eq(before, now) => true,
                (before, now) => before == now,
            })
    }
}

impl Files for Recorder<'_> {
    fn read(&self, path: &SourcePath) -> Read {
        let read = self.files.read(path);
        if let Ok(mut reads) = self.reads.lock() {
            reads.push((path.clone(), read.clone()));
        }
        read
    }

    fn list(&self, folder: &SourcePath) -> Result<Vec<SourcePath>, FileError> {
        self.files.list(folder)
    }
}

/// A hash that two different values will never share. It means nothing outside this process.
pub(super) fn fingerprint(value: impl Hash) -> [u8; 32] {
    let mut bytes = Bytes::default();
    value.hash(&mut bytes);
    bytes.hash()
}

/// Gathers the many small writes of a derived `Hash`, to hash them at once.
#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    fn hash(&self) -> [u8; 32] {
        blake3::hash(&self.0).into()
    }
}

impl Hasher for Bytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        let hash = self.hash();
        u64::from_le_bytes(std::array::from_fn(|index| hash[index]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::{Page, load};
    use crate::source::MemoryFiles;

    /// The names of the pages that an edit has parsed again, and of those that it has changed.
    fn effect_of(edit: impl FnOnce(&mut MemoryFiles)) -> (String, String) {
        let mut files = MemoryFiles::default();
        files.insert(
            "content/a.md",
            "> [!lemma] {#key}\n\n{{#include ../part.md}}",
        );
        files.insert("content/b.md", "By [@key].");
        files.insert("content/c.md", "See [it](a.md).");
        files.insert("part.md", "Words.");
        let mut memo = Memo::default();
        let before = load(&files, &mut memo).editions.remove(0).pages;
        edit(&mut files);
        let after = load(&files, &mut memo).editions.remove(0).pages;
        let names = |differs: fn(&Page, &Page) -> bool| {
            let pairs = before.iter().zip(&after);
            let changed = pairs.filter(|(old, new)| differs(old, new));
            changed.map(|(page, _)| &page.path[..1]).collect()
        };
        (
            names(|old, new| !Arc::ptr_eq(&old.chapter, &new.chapter)),
            names(|old, new| old.fingerprint != new.fingerprint),
        )
    }

    #[test]
    fn an_edit_reaches_only_the_pages_that_see_it() {
        let edits = [
            ("part.md", "Words.", "", ""),
            ("part.md", "Other words.", "a", "a"),
            ("content/a.md", "> [!theorem] {#key}", "a", "ab"),
            ("book.toml", "book.title = 'T'", "", ""),
            ("book.toml", "book.language = 'ja'", "", "abc"),
            (
                "book.toml",
                "output.html.mathjax-support = true",
                "abc",
                "abc",
            ),
        ];
        for (path, text, parsed, changed) in edits {
            let effect = effect_of(|files| files.insert(path, text));
            assert_eq!(effect, (parsed.into(), changed.into()), "{text}");
        }
        let effect = effect_of(|files| files.remove("part.md"));
        assert_eq!(effect, ("a".into(), "a".into()));
    }
}
