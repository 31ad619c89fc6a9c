//! The works that a book may cite, from all its BibTeX files. Start at [`Bibliography::load`].

mod bibtex;
mod names;
mod style;
mod work;

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

pub(crate) use names::{Name, Names};
pub(crate) use style::CitationStyle;
pub(crate) use work::Work;

use self::bibtex::Database;
use super::book::ItemPlace;
use super::contents::name_parts;
use super::{Edition, Settings, read_text};
use crate::diagnostic::{Diagnostic, Fault, fault, warning};
use crate::memo::{Memo, RecordingFiles};
use crate::source::{Files, LegacyEncoding, SourcePath, Span};

/// The endings of the other formats that Pandoc takes for a bibliography.
const OTHER_FORMATS: [&str; 5] = ["json", "yaml", "yml", "ris", "xml"];

#[derive(Debug, Default)]
pub(crate) struct Bibliography {
    /// Whether any file was read.
    pub is_set: bool,
    /// By key.
    pub works: FxHashMap<String, Arc<Work>>,
    /// Where each entry that could not be read starts, by key.
    pub broken: FxHashMap<String, Span>,
    diagnostics: Vec<Diagnostic>,
    /// Each with the index of its file, since the place that names a file moves with edits.
    unread_files: Vec<(usize, Fault)>,
}

/// Where a file is first named.
enum NamedIn {
    Setting(Span),
    FrontMatter(ItemPlace),
}

impl Bibliography {
    /// Joins the files that the settings and the chapters' front matter name. Also gives the
    /// warnings that belong in front matter.
    pub(super) fn load(
        files: &dyn Files,
        settings: &Settings,
        editions: &[Edition],
        memo: &Memo<Arc<Self>>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Arc<Self>, Vec<Diagnostic<ItemPlace>>) {
        let mut named = IndexMap::new();
        for file in settings.bibliographies() {
            named
                .entry(file.path)
                .or_insert(NamedIn::Setting(file.place));
        }
        for page in editions.iter().flat_map(|edition| &edition.pages) {
            for (index, path) in page.chapter.bibliographies.iter().enumerate() {
                let place = ItemPlace::Bibliography(page.file.unwrap_or_default(), index);
                named
                    .entry(path.clone())
                    .or_insert(NamedIn::FrontMatter(place));
            }
        }
        let (paths, encoding) = (Vec::from_iter(named.keys()), settings.encoding());
        let read = |files: &RecordingFiles| Arc::new(Self::read(files, &paths, encoding));
        let bibliography = memo.get_reading((&paths, encoding), files, read);
        diagnostics.extend_from_slice(&bibliography.diagnostics);
        let mut in_front_matter = Vec::new();
        for (index, fault) in bibliography.unread_files.iter().cloned() {
            match &named[index] {
                NamedIn::Setting(place) => diagnostics.push(warning(fault).at(place.clone())),
                NamedIn::FrontMatter(place) => in_front_matter.push(warning(fault).at(*place)),
            }
        }
        (bibliography, in_front_matter)
    }

    fn read(files: &RecordingFiles, named: &[&SourcePath], encoding: LegacyEncoding) -> Self {
        let mut database = Database::default();
        let mut unread_files = Vec::new();
        for (index, path) in named.iter().enumerate() {
            if OTHER_FORMATS.contains(&name_parts(path.as_str()).2) {
                let fault = fault!("`{path}` is not BibTeX, the only format that mexbook reads");
                unread_files.push((index, fault.hint("export it as a `.bib` file")));
                continue;
            }
            match read_text(files, path, encoding) {
                Ok((source, remark)) => {
                    database.diagnostics.extend(remark);
                    database.read(&source);
                }
                Err(fault) => {
                    let hint = "this path starts from the folder of the file that gives it";
                    unread_files.push((index, fault.hint(hint)));
                }
            }
        }
        Self {
            is_set: unread_files.len() < named.len(),
            works: database.works(),
            broken: database.broken,
            diagnostics: database.diagnostics,
            unread_files,
        }
    }
}
