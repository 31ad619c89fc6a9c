//! Gathers a book from its files. Start at [`Loader::load`].

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashSet;

use super::bibliography::Bibliography;
use super::book::ItemPlace;
use super::reading_list::ReadingList;
use super::{Book, ChapterFile, Page, Variant};
use crate::diagnostic::Diagnostic;
use crate::memo::{List, ListMemo, Memo, RecordingFiles};
use crate::source::{Files, SourcePath, Span};

/// Of the chapters that one load reads, this many keep their trees. That is all of an ordinary
/// book, and all that a save changes in a large one.
const MOST_KEPT_TREES: usize = 200;

/// Reads a book as often as it is asked to, and reuses what it can of the last time.
#[derive(Default)]
pub(crate) struct Loader {
    /// The form of the book that each load reads.
    pub variant: Variant,
    lists: Memo<Arc<ReadingList>>,
    files: ListMemo<SourcePath, ChapterFile>,
    bibliographies: Memo<Arc<Bibliography>>,
    books: Memo<Arc<Book>>,
    chapters: List<ChapterFile>,
    no_chapter: Arc<ChapterFile>,
}

/// A book with the text of its chapters.
pub(crate) struct Manuscript {
    pub book: Arc<Book>,
    /// One for each of [`Book::pages`].
    pub chapters: List<ChapterFile>,
    /// One for each path in the reading list.
    files: List<ChapterFile>,
}

impl Loader {
    /// What cannot be read is left out, and reported in [`Manuscript::diagnostics`].
    pub fn load(&mut self, files: &dyn Files) -> Manuscript {
        let read_list = |files: &RecordingFiles| Arc::new(ReadingList::new(files, &self.variant));
        let list = self.lists.get_reading(&self.variant, files, read_list);

        let (dialect, paths, count) = (&list.dialect, &list.paths, AtomicUsize::new(0));
        let read_chapter = |index: usize, files: &RecordingFiles| {
            let keeps_tree = count.fetch_add(1, Ordering::Relaxed) < MOST_KEPT_TREES;
            ChapterFile::read(files, &paths[index], dialect, keeps_tree)
        };
        let key = |index: usize| (dialect, &paths[index]);
        let read = self.files.map(dialect, paths, files, key, read_chapter);

        let interfaces = Vec::from_iter(read.iter().map(|file| file.interface.fingerprint));
        let key = (list.fingerprint, interfaces.as_flattened());
        let book = self.books.get_reading(key, files, |files| {
            let interfaces = Vec::from_iter(read.iter().map(|file| &file.interface));
            Arc::new(Book::new(&list, &interfaces, files, &self.bibliographies))
        });
        self.lists.end_round();
        self.bibliographies.end_round();
        self.books.end_round();

        self.chapters.truncate(book.pages().count());
        for (index, page) in book.pages().enumerate() {
            let chapter = page.file.map_or(&self.no_chapter, |file| &read[file]);
            self.chapters.set(index, chapter);
        }
        Manuscript {
            book,
            chapters: self.chapters.clone(),
            files: read,
        }
    }
}

impl Manuscript {
    /// Each page with its chapter.
    pub fn pages(&self) -> impl Iterator<Item = (&Page, &ChapterFile)> {
        self.book.pages().zip(self.chapters.iter().map(|it| &**it))
    }

    /// All that is wrong with the settings, the contents, the chapters' Markdown and their links.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let in_chapters = self.chapters.iter().flat_map(|it| &it.diagnostics);
        let in_links = self.book.link_diagnostics.iter();
        let in_links = in_links.map(|it| it.relocate(|item| Some(self.span(*item))));
        let all = self.book.diagnostics.iter().chain(in_chapters).cloned();
        // Editions share chapters and chapters share includes, so a fault may be met several times.
        let mut seen = FxHashSet::default();
        let is_new = |diagnostic: &Diagnostic| {
            let place = diagnostic.place.as_ref();
            let place = place.map(|span| (span.source.path.clone(), span.range.start));
            seen.insert((diagnostic.message.clone(), place))
        };
        all.chain(in_links).filter(is_new).collect()
    }

    fn span(&self, item: ItemPlace) -> Span {
        let tree = |file: usize| self.files[file].kept_tree();
        match item {
            ItemPlace::Label(file, index) => tree(file).labels[index].place.clone(),
            ItemPlace::Link(file, index) => tree(file).links[index].place.clone(),
            ItemPlace::Reference(file, index) => tree(file).references[index].place.clone(),
            ItemPlace::Bibliography(file, index) => tree(file).bibliographies[index].place.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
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
        let mut loader = Loader::default();
        let before = loader.load(&files);
        edit(&mut files);
        let after = loader.load(&files);
        let (mut parsed, mut changed) = (String::new(), String::new());
        for ((old_page, old), (page, new)) in before.pages().zip(after.pages()) {
            if !std::ptr::eq(old, new) {
                parsed += &page.path[..1];
            }
            if (old_page.fingerprint, old.fingerprint) != (page.fingerprint, new.fingerprint) {
                changed += &page.path[..1];
            }
        }
        (parsed, changed)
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

    /// Whether links are followed again after `a.md` is given this text.
    fn relinks(text: &str) -> bool {
        let mut files = MemoryFiles::default();
        files.insert("content/a.md", "# A\n\n## B {#b}\n\nSee [@nothing].");
        files.insert("content/b.md", "By [@b].");
        let mut loader = Loader::default();
        let before = loader.load(&files).book;
        files.insert("content/a.md", text);
        let (warm, cold) = (loader.load(&files), Loader::default().load(&files));
        let report = |it: &Manuscript| it.diagnostics()[0].report(false);
        assert_eq!(report(&warm), report(&cold));
        !Arc::ptr_eq(&before, &warm.book)
    }

    #[test]
    fn only_a_change_of_interface_relinks() {
        assert!(!relinks(
            "# A\n\nMore.\n\n## B {#b}\n\n$x$: see [@nothing]."
        ));
        assert!(relinks("# A\n\n## C {#b}\n\nSee [@nothing]."));
        assert!(relinks("# A\n\n## B {#b}\n\nSee [@nothing], [it](b.md)."));
    }

    #[test]
    fn citations_and_index_marks_relink_only_when_they_or_the_bibliography_change() {
        let relinks = |path: &str, text: &str| {
            let mut files = MemoryFiles::default();
            files.insert("book.toml", "book.bibliography = 'r.bib'");
            files.insert("r.bib", "@book{a, title = {Nim}}");
            files.insert("content/a.md", r"See [@a, p. 1]\index{nim}.");
            let mut loader = Loader::default();
            let before = loader.load(&files).book;
            files.insert(path, text);
            !Arc::ptr_eq(&before, &loader.load(&files).book)
        };
        assert!(!relinks(
            "content/a.md",
            r"Now see [@a, p. 22] too\index{nim}."
        ));
        assert!(relinks("content/a.md", r"See [@a, p. 1]\index{mex}."));
        assert!(relinks("r.bib", "@book{a, title = {Mex}}"));
    }

    #[test]
    fn a_large_book_parses_a_chapter_again_as_it_was_when_loaded() {
        let mut files = MemoryFiles::default();
        files.insert("part.md", "See [it](gone.md).");
        for number in 0..2 * MOST_KEPT_TREES {
            let text = format!("# N{number}\n\n{{{{#include ../part.md}}}}");
            files.insert(&format!("content/{number}.md"), text);
        }
        let manuscript = Loader::default().load(&files);
        files.remove("part.md");
        for (number, (_, chapter)) in manuscript.pages().enumerate() {
            let tree = chapter.tree();
            assert_eq!(tree.labels[0].id, format!("n{number}"));
            assert_eq!(tree.links[0].place.to_string(), "part.md:1:5");
        }
    }
}
