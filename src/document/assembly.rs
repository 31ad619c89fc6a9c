//! Joins the chapters' interfaces into a book. Start at [`Book::new`].

use std::sync::Arc;

use super::assets::assets;
use super::bibliography::Bibliography;
use super::contents::{PendingContents, SourceIndex, folder};
use super::reading_list::ReadingList;
use super::{Book, Edition, Interface, Settings, article, cross_references, read_text};
use crate::diagnostic::Diagnostic;
use crate::memo::{Memo, RecordingFiles, fingerprint};
use crate::source::{Files, Source};

impl Book {
    /// There is one of `chapters` for each path in the reading list.
    pub(super) fn new(
        list: &ReadingList,
        chapters: &[&Arc<Interface>],
        files: &RecordingFiles,
        bibliographies: &Memo<Arc<Bibliography>>,
    ) -> Self {
        let (settings, sources) = (&list.settings, list.index(files));
        let mut diagnostics = list.diagnostics.clone();
        let mut faults = Vec::new();
        let editions = list.editions.iter().enumerate();
        let editions =
            editions.map(|(index, it)| edition(&sources, index, it, chapters, &mut faults));
        let mut editions = Vec::from_iter(editions);
        let article = settings.variant.article.as_ref().map(|it| &it.path);
        if article.is_some() {
            faults = article::choose(&mut editions[0], chapters[0], settings);
        } else if editions[0].contents.is_empty() && !sources.names.is_empty() {
            let warning = Diagnostic::warning("this book has no chapters")
                .hint("write one in a `.md` file, and list it in `SUMMARY.md` if there is one");
            faults.push(warning);
        }
        diagnostics.extend(faults);

        let macros = macros(files, settings, &mut diagnostics);
        let (bibliography, mut link_diagnostics) =
            Bibliography::load(files, settings, &editions, bibliographies, &mut diagnostics);
        let style = settings.citation_style(&mut diagnostics);
        let text = macros.as_deref();
        link_diagnostics.extend(cross_references::follow(
            &mut editions,
            &sources,
            text,
            &bibliography,
            style,
        ));
        if let Some(file) = article {
            article::isolate(&mut editions[0], file, settings);
        }
        let assets = assets(&sources, &editions, &mut diagnostics);

        let pages = editions.iter().flat_map(|it| &it.pages).enumerate();
        let with_values = pages.filter(|(_, page)| page.chapter.cells_in_titles().next().is_some());
        let interfaces = Vec::from_iter(chapters.iter().map(|it| it.fingerprint));
        Self {
            settings: Arc::clone(settings),
            pages_with_values: with_values.map(|(index, _)| index).collect(),
            editions,
            assets,
            macros,
            bibliography,
            fingerprint: fingerprint((list.fingerprint, interfaces, files.so_far().fingerprint())),
            diagnostics,
            link_diagnostics,
        }
    }
}

fn edition(
    sources: &SourceIndex,
    index: usize,
    pending: &PendingContents,
    chapters: &[&Arc<Interface>],
    diagnostics: &mut Vec<Diagnostic>,
) -> Edition {
    let settings = sources.settings;
    let translation = (pending.language.as_ref()).map(|tag| &settings.translations[tag]);
    let language = pending.language.as_ref().map(|tag| tag.0.as_str());
    let (contents, pages) = sources.edition(index, pending, chapters, diagnostics);
    let own_title = translation.and_then(|translation| translation.title.as_ref());
    let title = [own_title, settings.title.as_ref()]
        .into_iter()
        .flatten()
        .find(|title| !title.trim().is_empty())
        .cloned();
    let own_description = translation.and_then(|translation| translation.description.as_ref());
    Edition {
        language: language.unwrap_or(settings.language()).to_owned(),
        folder: folder(language),
        title,
        description: own_description.or(settings.description.as_ref()).cloned(),
        contents,
        pages,
    }
}

fn macros(
    files: &dyn Files,
    settings: &Settings,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Arc<Source>> {
    let file = settings.macros()?;
    let (source, remark) = match read_text(files, &file.path, settings.encoding()) {
        Ok((source, remark)) => (Some(source), remark),
        Err(fault) => (None, Some(Diagnostic::from(fault).at(file.place.clone()))),
    };
    diagnostics.extend(remark);
    source
}
