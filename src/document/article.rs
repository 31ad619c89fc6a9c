//! Makes a book of one file. Start at [`choose`], then [`isolate`].
//!
//! If the file is a chapter, the other chapters are read for their labels alone, so that its
//! references to them keep their numbers. None of them is run, and their faults do not count.

use std::sync::Arc;

use super::contents::{SourceIndex, original, page_name, title_for};
use super::dialect::Dialect;
use super::settings::LanguageTag;
use super::{BackMatter, Chapter, Edition, Entry, EntryKind, Interface, Page, Settings};
use crate::diagnostic::Diagnostic;
use crate::memo::fingerprint;
use crate::source::{FileError, Files, SourcePath};

/// What a page needs in order to stand alone.
#[derive(Debug, Hash)]
pub(crate) struct Article {
    /// The works that it cites, which close it.
    pub references: Option<Arc<BackMatter>>,
    /// Whether it is no chapter of a book.
    pub is_lone: bool,
    /// Where the rest of its book is published, with a final slash.
    pub site_url: Option<String>,
}

/// A file that is no chapter, and those that it links to. Its folder may hold anything, so that
/// is never listed.
pub(super) fn lone_sources(
    files: &dyn Files,
    file: &SourcePath,
    dialect: &Dialect,
) -> Vec<SourcePath> {
    let chapter = Chapter::parse(files, file, dialect);
    let links = chapter.iter().flat_map(|chapter| &chapter.links);
    let linked = links.filter_map(|link| link.local.as_ref()?.path.as_ref());
    let mut paths: Vec<_> = linked.map(|it| dialect.source.join(it.as_str())).collect();
    paths.retain(|path| matches!(files.read(path), Ok(_) | Err(FileError::TooLarge)));
    paths.push(file.clone());
    paths.sort_unstable();
    paths.dedup();
    paths
}

/// The translation that a file belongs to, if any.
pub(super) fn language(file: &SourcePath, sources: &SourceIndex) -> Option<LanguageTag> {
    let (_, tag) = sources.original(file.within(&sources.settings.source)?)?;
    Some(LanguageTag(tag.into()))
}

/// Gives the file an unnumbered page in the edition, and leaves the other pages only their labels.
/// If the file cannot be read, says why.
pub(super) fn choose(
    edition: &mut Edition,
    chapter: &Arc<Interface>,
    settings: &Settings,
) -> Vec<Diagnostic> {
    if let Some(fault) = &chapter.fault {
        edition.pages.clear();
        return vec![fault.clone().into()];
    }
    let name = chapter.file.within(&settings.source).unwrap_or_default();
    let listed = edition
        .pages
        .extract_if(.., |it| it.chapter.file == chapter.file);
    let path = listed
        .last()
        .map_or_else(|| page_name(name).into(), |page| page.path);
    for other in &mut edition.pages {
        other.chapter = Arc::new(other.chapter.without_links());
    }
    if let Some(language) = &chapter.byline.language {
        edition.language.clone_from(language);
    }
    // The language in `nim.ja.md` is no part of its title.
    let original = original(name, &edition.language);
    let title = title_for(chapter, original.as_deref().unwrap_or(name));
    edition.pages.push(Page {
        chapter: Arc::clone(chapter),
        file: Some(0),
        ..Page::new(path, 0, title)
    });
    Vec::new()
}

/// Drops every page but the file's, once its links have been followed.
pub(super) fn isolate(edition: &mut Edition, file: &SourcePath, settings: &Settings) {
    let mut back_matter = edition.pages.iter().filter_map(|it| it.back_matter.clone());

    let article = Arc::new(Article {
        references: back_matter.find(|it| matches!(**it, BackMatter::References(_))),
        is_lone: settings.has_lone_article,
        site_url: settings.site_url().filter(|url| url.contains("://")),
    });
    edition.pages.retain(|page| page.chapter.file == *file);
    edition.contents.clear();
    (edition.title, edition.description) = (None, None);
    for page in &mut edition.pages {
        page.fingerprint = fingerprint((page.fingerprint, &article));
        page.article = Some(Arc::clone(&article));
        let entry = Entry::new(EntryKind::Chapter(0), page.title.clone());
        edition.contents.push(entry);
    }
}
