//! How a book's chapters fit together. Start at [`Book`].
//!
//! It knows each chapter only by its [`Interface`], so most saves leave it as it was.

use std::ops::Range;
use std::sync::Arc;

use super::bibliography::Bibliography;
use super::contents::is_index;
use super::{
    Article, BackMatter, Interface, LinkTarget, ListedWork, Number, ReferenceTarget, Settings,
    Title,
};
use crate::diagnostic::Diagnostic;
use crate::memo::Fingerprint;
use crate::source::{Source, SourcePath};

#[derive(Debug)]
pub(crate) struct Book {
    pub settings: Arc<Settings>,
    /// The original, then its translations.
    pub editions: Vec<Edition>,
    /// The files to copy.
    pub assets: Vec<Asset>,
    /// The file of book-wide TeX macros.
    pub macros: Option<Arc<Source>>,
    pub bibliography: Arc<Bibliography>,
    /// The indexes in [`Self::pages`] of those that have a value in some title.
    pub pages_with_values: Vec<usize>,
    /// Covers all that it was made from.
    pub fingerprint: Fingerprint,
    /// What is wrong with the settings, the contents and the other files.
    pub(super) diagnostics: Vec<Diagnostic>,
    /// What is wrong with the chapters' labels, links and references.
    pub(super) link_diagnostics: Vec<Diagnostic<ItemPlace>>,
}

impl Book {
    /// Edition after edition.
    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        self.editions.iter().flat_map(|edition| &edition.pages)
    }

    /// Where an edition lies in [`Self::pages`].
    pub fn pages_of(&self, edition: usize) -> Range<usize> {
        let start = self.editions[..edition]
            .iter()
            .map(|it| it.pages.len())
            .sum();
        start..start + self.editions[edition].pages.len()
    }

    /// The page with an index in [`Self::pages`].
    pub fn page(&self, mut index: usize) -> &Page {
        let mut edition = 0;
        while index >= self.editions[edition].pages.len() {
            index -= self.editions[edition].pages.len();
            edition += 1;
        }
        &self.editions[edition].pages[index]
    }
}

/// The place of a diagnostic in a form that survives edits: the index of a chapter's file in the
/// [`ReadingList`](super::reading_list::ReadingList), and an index in one of its tables.
#[derive(Clone, Copy, Debug)]
pub(super) enum ItemPlace {
    Label(usize, usize),
    Link(usize, usize),
    Reference(usize, usize),
    Bibliography(usize, usize),
}

/// The book in one language.
#[derive(Debug)]
pub(crate) struct Edition {
    pub language: String,
    /// Where it lies in the site: nothing for the original, `ja/` for a translation.
    pub folder: String,
    /// From the settings. Without one, the title of the first page serves.
    pub title: Option<String>,
    pub description: Option<String>,
    /// In reading order.
    pub contents: Vec<Entry>,
    /// In reading order. One of them may be the edition's `index.html`.
    pub pages: Vec<Page>,
}

/// A line of the contents.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub kind: EntryKind,
    /// Empty for a separator.
    pub title: Title,
    /// How many entries it is nested in.
    pub depth: usize,
    /// Such as `2.1`.
    pub number: Option<Arc<str>>,
}

impl Entry {
    /// An entry that is not nested, and has no number yet.
    pub(super) fn new(kind: EntryKind, title: Title) -> Self {
        Self {
            kind,
            title,
            depth: 0,
            number: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum EntryKind {
    /// With its index in [`Edition::pages`].
    Chapter(usize),
    /// A chapter that is yet to be written.
    Draft,
    Part,
    Separator,
}

/// A chapter in its place in an edition.
#[derive(Debug, Default)]
pub(crate) struct Page {
    pub chapter: Arc<Interface>,
    /// The index of its chapter's file in the reading list, unless it is back matter.
    pub(super) file: Option<usize>,
    /// The index of its edition in [`Book::editions`].
    pub edition: usize,
    /// Its path in the site, such as `ja/rings/index.html`: the edition's folder, then the name
    /// that it has in every edition.
    pub path: Arc<str>,
    /// Its index in [`Edition::contents`].
    pub entry: usize,
    /// Its name in the contents.
    pub title: Title,
    pub number: Option<Arc<str>>,
    /// Where each of the chapter's links leads.
    pub destinations: Vec<LinkTarget>,
    /// What each of its references names, if anything.
    pub targets: Vec<Option<ReferenceTarget>>,
    /// The work that each of its references cites, if any.
    pub works: Vec<Option<Arc<ListedWork>>>,
    /// Set for the page of references and for the index, whose chapters are empty.
    pub back_matter: Option<Arc<BackMatter>>,
    /// Set if it stands alone, without the rest of the book.
    pub article: Option<Arc<Article>>,
    /// Whether the original stands in for a translation that does not exist.
    pub is_untranslated: bool,
    /// A hash of all that its chapter sees of the book: path, number, language,
    /// macros, and where each link and reference leads.
    pub fingerprint: Fingerprint,
}

impl Page {
    /// A page whose links are yet to be followed.
    pub(super) fn new(path: Arc<str>, entry: usize, title: Title) -> Self {
        Self {
            path,
            entry,
            title,
            ..Self::default()
        }
    }

    /// A label's number as it is printed, after the page's own.
    pub fn full_number(&self, number: &Number) -> String {
        match (number, &self.number) {
            (Number::Count(count), Some(chapter)) => format!("{chapter}.{count}"),
            (Number::Count(count), None) => count.to_string(),
            (Number::Compound(rest), Some(chapter)) => format!("{chapter}.{rest}"),
            (Number::Compound(text) | Number::Tag(text), _) => text.clone(),
        }
    }

    /// Where it is written in the site. An article is the only page, and so the front one.
    pub fn output_path(&self) -> Arc<str> {
        match self.article {
            Some(_) => "index.html".into(),
            None => Arc::clone(&self.path),
        }
    }

    /// Whether it is a front page whose only name is its file's, such as `index`.
    pub fn is_nameless_front(&self) -> bool {
        self.back_matter.is_none() && self.chapter.is_outermost && is_index(&self.title.source())
    }
}

/// A file that is copied as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Asset {
    pub source: SourcePath,
    /// Its path in the site.
    pub path: String,
    /// Whether a chapter links to it or a setting names it.
    pub is_used: bool,
}
