//! Puts an edition's chapters in order. Start at [`SourceIndex::contents`].

mod names;
mod numbers;
mod order;
mod source_index;
mod summary;

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

pub(crate) use names::is_markdown;
pub(super) use names::{folder, is_index, name_parts, original, page_name};
pub(super) use source_index::SourceIndex;

use self::numbers::Numbering;
use super::dialect::Dialect;
use super::settings::LanguageTag;
use super::{Chapter, Entry, EntryKind, Interface, Page, Title};
use crate::diagnostic::{Diagnostic, Fault, fault};
use crate::source::{SourcePath, Span};

const SUMMARY: &str = "SUMMARY.md";

/// A suggestion compares a name with every other, so only this many errors get one.
pub(super) const MOST_SUGGESTIONS: usize = 50;

/// The contents of an edition whose chapters are still to be read.
pub(super) struct PendingContents {
    /// None for the original.
    pub language: Option<LanguageTag>,
    lines: Vec<PendingEntry>,
    /// Whether the lines come from a translated summary.
    has_own_summary: bool,
    /// For each line with a name: the index of its file, and whether that is a translation.
    files: Vec<(usize, bool)>,
}

/// An entry of the contents whose chapter is still to be read.
struct PendingEntry {
    entry: Entry,
    numbering: Numbering,
    /// The file of the original chapter, relative to the folder of chapters.
    name: Option<String>,
    /// Where the summary names it.
    place: Option<Span>,
}

impl PendingEntry {
    fn error(&self, fault: Fault) -> Diagnostic {
        Diagnostic {
            place: self.place.clone(),
            ..fault.into()
        }
    }
}

impl SourceIndex<'_> {
    /// Reads the contents of a translation, or of the original, and adds its files to `paths`.
    pub fn contents(
        &self,
        language: Option<LanguageTag>,
        dialect: &Dialect,
        paths: &mut IndexSet<SourcePath>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> PendingContents {
        let tag = language.as_ref().map(|tag| tag.0.as_str());
        let (lines, has_own_summary) = self.lines(tag, dialect, diagnostics);
        let names = lines.iter().filter_map(|line| line.name.as_deref());
        let files = names.map(|name| self.translated(name, tag));
        let files = files.map(|(path, is_translated)| (paths.insert_full(path).0, is_translated));
        PendingContents {
            files: files.collect(),
            language,
            lines,
            has_own_summary,
        }
    }

    /// The contents and pages of the edition with an index, with links not yet followed.
    pub fn edition(
        &self,
        edition: usize,
        pending: &PendingContents,
        chapters: &[&Arc<Interface>],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Vec<Entry>, Vec<Page>) {
        let (lines, language) = (&pending.lines, pending.language.as_ref());
        let folder = folder(language.map(|tag| tag.0.as_str()));
        let mut contents: Vec<_> = lines.iter().map(|line| line.entry.clone()).collect();
        let mut numberings: Vec<_> = lines.iter().map(|line| line.numbering).collect();
        let mut pages = Vec::with_capacity(pending.files.len());
        let named = lines
            .iter()
            .enumerate()
            .filter_map(|(index, line)| Some((index, line, line.name.as_ref()?)));
        for ((index, line, name), &(file, is_translated)) in named.zip(&pending.files) {
            let chapter = chapters[file];
            if let Some(fault) = &chapter.fault {
                let fault = self.with_suggestion(fault.clone(), name, diagnostics.len());
                diagnostics.push(line.error(fault));
                continue;
            }
            let entry = &mut contents[index];
            entry.kind = EntryKind::Chapter(pages.len());
            if entry.title.is_empty() || is_translated && !pending.has_own_summary {
                entry.title = title_for(chapter, name);
            }
            if chapter.declines_number && line.numbering != Numbering::Outside {
                numberings[index] = Numbering::Declined;
            }
            let path = format!("{folder}{}", page_name(name)).into();
            pages.push(Page {
                chapter: Arc::clone(chapter),
                file: Some(file),
                edition,
                is_untranslated: language.is_some() && !is_translated,
                ..Page::new(path, index, entry.title.clone())
            });
        }
        numbers::assign(&mut contents, &numberings);
        for page in &mut pages {
            page.number = contents[page.entry].number.clone();
        }
        (contents, pages)
    }

    /// The entries of the contents, and whether they come from a translated summary.
    fn lines(
        &self,
        language: Option<&str>,
        dialect: &Dialect,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Vec<PendingEntry>, bool) {
        let (path, is_translated) = self.translated(SUMMARY, language);
        if !is_translated && !self.has(SUMMARY) {
            return (order::in_file_order(self.chapter_names(language)), false);
        }
        let lines = match Chapter::parse(self.files, &path, dialect) {
            Ok(summary) => summary::read(&summary, diagnostics),
            Err(fault) => {
                diagnostics.push(fault.into());
                Vec::new()
            }
        };
        (
            self.without_repeats(lines, language, diagnostics),
            is_translated,
        )
    }

    /// Reports a chapter that is listed twice. In a Japanese summary, `nim.ja.md` counts as
    /// `nim.md`.
    fn without_repeats(
        &self,
        mut lines: Vec<PendingEntry>,
        language: Option<&str>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<PendingEntry> {
        let mut seen = FxHashSet::default();
        for line in &mut lines {
            let Some(mut name) = line.name.take() else {
                continue;
            };
            if let Some((original, tag)) = self.original(&name)
                && Some(tag) == language
                && self.has(&name)
            {
                name = original;
            }
            if seen.insert(name.clone()) {
                line.name = Some(name);
            } else {
                let fault =
                    fault!("`{name}` is in the contents twice").hint("list each chapter once");
                diagnostics.push(line.error(fault));
            }
        }
        lines
    }

    fn with_suggestion(&self, fault: Fault, name: &str, faults_so_far: usize) -> Fault {
        if self.has(name) || faults_so_far >= MOST_SUGGESTIONS {
            return fault;
        }
        let chapters = self.names.iter().copied().filter(|name| is_markdown(name));
        (fault.suggest(name, chapters))
            .hint("a chapter that is yet to be written is listed as `[Title]()`")
    }
}

pub(super) fn title_for(chapter: &Interface, name: &str) -> Title {
    (chapter.title.clone()).unwrap_or_else(|| Title::plain(names::short_name(name)))
}
