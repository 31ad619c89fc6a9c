//! Which files are a book's chapters, before any of them is read. Start at [`ReadingList::new`].

use std::sync::Arc;

use indexmap::IndexSet;

use super::contents::{PendingContents, SourceIndex};
use super::dialect::Dialect;
use super::settings::{FILE_NAME, LanguageTag};
use super::{Settings, Variant, article, file_fault};
use crate::diagnostic::{Diagnostic, fault};
use crate::memo::{Fingerprint, List, RecordingFiles, fingerprint};
use crate::source::{FileError, Files, SourcePath};

const TEMPLATES: &str = "templates/";

pub(super) struct ReadingList {
    pub settings: Arc<Settings>,
    pub dialect: Arc<Dialect>,
    /// Every file in the folder of chapters.
    sources: Vec<SourcePath>,
    /// The original, then its translations. An article has only the one in its own language.
    pub editions: Vec<PendingContents>,
    /// Each chapter's file once, however many editions share it. An article's comes first.
    pub paths: List<SourcePath>,
    pub diagnostics: Vec<Diagnostic>,
    /// Covers all that it was made from.
    pub fingerprint: Fingerprint,
}

impl ReadingList {
    pub fn new(files: &RecordingFiles, variant: &Variant) -> Self {
        let (settings, mut diagnostics) = variant.settings(files);
        let dialect = Arc::new(settings.dialect());
        let article = variant.article.as_ref().map(|it| &it.path);
        let sources = match article.filter(|_| settings.has_lone_article) {
            Some(file) => article::lone_sources(files, file, &dialect),
            None => list_sources(files, &settings, &mut diagnostics),
        };
        let index = SourceIndex::new(files, &settings, &sources);
        let mut paths = IndexSet::from_iter(article.cloned());
        let mut contents = |language: Option<LanguageTag>, diagnostics: &mut _| {
            index.contents(language, &dialect, &mut paths, diagnostics)
        };
        let editions = match article {
            // The faults of the book round an article do not count.
            Some(file) => vec![contents(article::language(file, &index), &mut Vec::new())],
            None => {
                let translations = settings.translations.keys().cloned().map(Some);
                let languages = [None].into_iter().chain(translations);
                languages.map(|it| contents(it, &mut diagnostics)).collect()
            }
        };
        Self {
            settings: Arc::new(settings),
            dialect,
            sources,
            editions,
            paths: paths.into_iter().map(Arc::new).collect(),
            diagnostics,
            fingerprint: fingerprint((variant, files.so_far().fingerprint())),
        }
    }

    pub fn index<'a>(&'a self, files: &'a dyn Files) -> SourceIndex<'a> {
        SourceIndex::new(files, &self.settings, &self.sources)
    }
}

fn list_sources(
    files: &dyn Files,
    settings: &Settings,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<SourcePath> {
    let source = &settings.source;
    let listed = files.list(source).unwrap_or_else(|error| {
        let fault = match error {
            FileError::Missing => fault!("there is no folder `{source}/` of chapters")
                .hint("name the book's folder, or start a book with `mexbook init`"),
            error => file_fault(source, &error),
        };
        diagnostics.push(Diagnostic {
            place: settings.source_place(),
            ..fault.into()
        });
        Arc::default()
    });
    let mut listed = listed.to_vec();
    // With `src = "."` these lie among the chapters.
    listed.retain(|path| path.as_str() != FILE_NAME && !path.as_str().starts_with(TEMPLATES));
    if settings.is_bare_folder() {
        listed.retain(|path| !path.as_str().split('/').any(|name| name == "node_modules"));
    }
    listed
}
