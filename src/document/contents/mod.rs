//! Puts an edition's chapters in order. Start at [`Shelf::edition`].

mod names;
mod order;
mod summary;

use std::sync::Arc;

use rustc_hash::FxHashSet;

pub(super) use names::{folder, is_markdown, name_parts, page_name};

use super::{Chapter, Entry, EntryKind, Memo, Page, Settings, Title};
use crate::diagnostic::{Diagnostic, Fault};
use crate::source::{Files, SourcePath, Span};

const SUMMARY: &str = "SUMMARY.md";

/// Each suggestion compares a name with every other, so a book of mistakes gets only so many.
pub(super) const MOST_SUGGESTIONS: usize = 50;

/// The folder of chapters.
pub(super) struct Shelf<'a> {
    pub files: &'a dyn Files,
    pub settings: &'a Settings,
    /// Every file in it, named from there, sorted.
    pub names: Vec<&'a str>,
}

/// A line of the contents whose chapter is still to be read.
struct Line {
    entry: Entry,
    /// The name of the original, from the folder of chapters.
    name: Option<String>,
    /// Where the summary names it.
    place: Option<Span>,
}

impl Shelf<'_> {
    /// The contents and pages of a translation, or of the original. Their links are not yet followed.
    pub fn edition(
        &self,
        language: Option<&str>,
        memo: &mut Memo,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Vec<Entry>, Vec<Page>) {
        let (lines, is_in_own_words) = self.lines(language, memo, diagnostics);
        let names = lines.iter().filter_map(|line| line.name.as_deref());
        let editions: Vec<_> = names.map(|name| self.translated(name, language)).collect();
        let paths: Vec<_> = editions.iter().map(|(path, _)| path.clone()).collect();
        let mut chapters = memo.parse(self.files, &paths).into_iter().zip(editions);
        let folder = folder(language);
        let mut contents = Vec::with_capacity(lines.len());
        let mut pages = Vec::with_capacity(paths.len());
        for Line {
            mut entry,
            name,
            place,
        } in lines
        {
            match name.and_then(|name| Some((name, chapters.next()?))) {
                Some((name, (Ok(chapter), (_, is_translated)))) => {
                    if entry.title.is_empty() || is_translated && !is_in_own_words {
                        entry.title = title_for(&chapter, &name);
                    }
                    entry.kind = EntryKind::Chapter(pages.len());
                    diagnostics.extend(chapter.diagnostics.iter().cloned());
                    pages.push(Page {
                        chapter,
                        path: format!("{folder}{}", page_name(&name)).into(),
                        entry: contents.len(),
                        title: entry.title.clone(),
                        number: entry.number.clone(),
                        destinations: Vec::new(),
                        targets: Vec::new(),
                        is_untranslated: language.is_some() && !is_translated,
                        fingerprint: [0; 32],
                    });
                }
                Some((name, (Err(fault), _))) => {
                    let fault = self.with_suggestion(fault, &name, diagnostics.len());
                    diagnostics.push(Diagnostic {
                        place,
                        ..fault.into()
                    });
                }
                None => {}
            }
            contents.push(entry);
        }
        (contents, pages)
    }

    /// The lines of the contents, and whether they were written for this edition.
    fn lines(
        &self,
        language: Option<&str>,
        memo: &mut Memo,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Vec<Line>, bool) {
        let (path, is_translated) = self.translated(SUMMARY, language);
        if !is_translated && !self.has(SUMMARY) {
            return (order::in_file_order(self.chapter_names(language)), false);
        }
        let lines = match memo.parse(self.files, &[path]).remove(0) {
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

    /// A translated summary may name either `nim.md` or `nim.ja.md`, but no summary both.
    fn without_repeats(
        &self,
        mut lines: Vec<Line>,
        language: Option<&str>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<Line> {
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
                let error = Diagnostic::error(format!("`{name}` is in the contents twice"))
                    .hint("list each chapter once");
                diagnostics.push(Diagnostic {
                    place: line.place.clone(),
                    ..error
                });
            }
        }
        lines
    }

    /// The names of the originals of every chapter that an edition could hold.
    fn chapter_names(&self, language: Option<&str>) -> Vec<String> {
        let markdown = self.names.iter().filter(|name| is_markdown(name));
        let originals = markdown.filter_map(|name| match self.original(name) {
            Some((original, tag)) => {
                (Some(tag) == language && !self.has(&original)).then_some(original)
            }
            None => Some((*name).to_owned()),
        });
        originals.collect()
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.binary_search(&name).is_ok()
    }

    /// The file to read for a name, and whether that is a translation.
    fn translated(&self, name: &str, language: Option<&str>) -> (SourcePath, bool) {
        let translation = language.map(|language| names::translation(name, language));
        let translation = translation.filter(|translation| self.has(translation));
        let path = self
            .settings
            .source
            .join(translation.as_deref().unwrap_or(name));
        (path, translation.is_some())
    }

    /// For `nim.ja.md`, `nim.md` and `ja`, if the book has that translation.
    pub fn original(&self, name: &str) -> Option<(String, &str)> {
        let mut languages = self
            .settings
            .translations
            .iter()
            .map(|each| each.language.as_str());
        languages.find_map(|language| Some((names::original(name, language)?, language)))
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

fn title_for(chapter: &Arc<Chapter>, name: &str) -> Title {
    chapter
        .own_title()
        .unwrap_or_else(|| Title::plain(names::short_name(name)))
}
