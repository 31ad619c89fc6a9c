//! What a template knows about the book and the page. Start at [`book`] and [`PageFacts`].

use std::collections::HashSet;
use std::sync::Arc;

use tera::value::Key;
use tera::{Map, Value};

use super::{Generated, Theme};
use crate::document::{Book, Edition, NamedFile, Page};
use crate::printers::html::{Section, View};
use crate::printers::url_path;

/// The levels of heading that are listed beside the text.
const LISTED_LEVELS: [u8; 2] = [2, 3];

/// What the variable `page` is made from.
pub(super) struct PageFacts<'a> {
    pub kind: PageKind,
    pub path: &'a str,
    pub title: &'a str,
    pub description: Option<&'a str>,
    pub sections: Value,
    /// `None` for a generated page.
    pub chapter: Option<&'a Page>,
    pub previous: Value,
    pub next: Value,
}

#[derive(Clone, Copy)]
pub(super) enum PageKind {
    Front,
    Chapter,
    Article,
    Contents,
    Print,
    NotFound,
}

impl PageKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Front => "front",
            Self::Chapter => "chapter",
            Self::Article => "article",
            Self::Contents => "contents",
            Self::Print => "print",
            Self::NotFound => "not-found",
        }
    }
}

pub(super) fn map<const N: usize>(fields: [(&'static str, Value); N]) -> Value {
    let fields = fields.map(|(name, value)| (Key::Str(name), value));
    Map::from(fields).into()
}

/// A path in the site, or an id, for a template to put in a URL.
pub(super) fn url(path: &str) -> Value {
    Value::safe_string(&url_path(path))
}

pub(super) fn book(book: &Book, edition: usize, title: &str, original_title: &str) -> Value {
    let settings = &book.settings;
    let edition = &book.editions[edition];
    let is_there = |file: &&NamedFile| book.assets.iter().any(|asset| asset.source == file.path);
    let urls = |files: Vec<NamedFile>| {
        Vec::from_iter(files.iter().filter(is_there).map(|it| url(&it.site_path())))
    };
    let [stylesheets, scripts] = settings.additional_files().map(urls);
    map([
        ("title", title.into()),
        ("original_title", original_title.into()),
        ("description", edition.description.as_deref().into()),
        ("authors", settings.authors.clone().into()),
        ("language", edition.language.as_str().into()),
        ("site_url", settings.site_url().into()),
        ("repository_url", settings.git_repository_url.clone().into()),
        ("stylesheets", stylesheets.into()),
        ("scripts", scripts.into()),
        ("front_url", url(&Generated::Front.path(edition))),
        ("contents_url", url(&Generated::Contents.path(edition))),
        ("print_url", url(&Generated::Print.path(edition))),
        ("search_url", url(&Generated::Search.path(edition))),
    ])
}

pub(super) fn sections(sections: &[Section], view: View) -> Value {
    let listed = sections
        .iter()
        .filter(|section| LISTED_LEVELS.contains(&section.level));
    let sections = listed.map(|section| {
        map([
            ("level", section.level.into()),
            ("fragment", url(&section.id)),
            ("title", Value::safe_string(&section.title.fill(view))),
        ])
    });
    Vec::from_iter(sections).into()
}

/// Another edition, as the language switch sees it.
pub(super) struct OtherEdition {
    book: Arc<Book>,
    edition: usize,
    name: String,
    paths: HashSet<Arc<str>>,
}

/// Every edition but the one with this index.
pub(super) fn translations(theme: &Theme, book: &Arc<Book>, own: usize) -> Vec<OtherEdition> {
    let editions = book.editions.iter().enumerate();
    let others = editions.filter(|(index, _)| *index != own);
    others
        .map(|(index, edition)| OtherEdition {
            book: Arc::clone(book),
            edition: index,
            name: theme.language_name(&edition.language).to_owned(),
            paths: HashSet::from_iter(edition.pages.iter().map(|page| page.path.clone())),
        })
        .collect()
}

impl OtherEdition {
    /// A link to the same page in this edition, or else to its front page.
    pub fn link(&self, facts: &PageFacts, from: &Edition) -> Value {
        let edition = &self.book.editions[self.edition];
        let same_chapter = || {
            let path = match facts.chapter.and_then(|page| page.back_matter.as_ref()) {
                Some(back_matter) => back_matter.path(&edition.folder),
                None => [&*edition.folder, facts.path.strip_prefix(&from.folder)?].concat(),
            };
            Some(path).filter(|path| self.paths.contains(&**path))
        };
        let path = match facts.kind {
            PageKind::Contents => Generated::Contents.path(edition),
            PageKind::Print => Generated::Print.path(edition),
            PageKind::NotFound => Generated::NotFound.path(edition),
            _ => same_chapter().unwrap_or_else(|| Generated::Front.path(edition)),
        };
        map([
            ("language", edition.language.as_str().into()),
            ("name", self.name.as_str().into()),
            ("url", url(&path)),
        ])
    }
}
