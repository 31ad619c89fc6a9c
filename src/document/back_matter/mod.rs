//! The pages that close a book: its references and its index. Start at [`BackMatter`].
//!
//! `cross_references` makes them from the chapters' interfaces. Each then joins its edition as the page of
//! an empty chapter, so that the contents, the search and the print view need no case for it.

mod collation;
mod index;
mod works;

use std::sync::Arc;

pub(crate) use collation::Initial;
pub(crate) use index::{IndexEntry, IndexLine, IndexMark, Purpose, Term};
pub(crate) use works::ListedWork;
pub(super) use {index::index, works::list_works};

use super::{Edition, Entry, EntryKind, Page, Title, TitlePart};
use crate::memo::Fingerprint;

#[derive(Debug, Hash)]
pub(crate) enum BackMatter {
    /// The works that are cited, in order, each with its citations.
    References(Vec<(Arc<ListedWork>, Vec<Use>)>),
    Index(Vec<(Initial, Vec<IndexLine>)>),
}

/// A place in a chapter that the back matter leads to.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Use {
    /// The path in the site of its page.
    pub path: Arc<str>,
    pub id: String,
    pub place: PlaceName,
    /// Whether the author marked it as the chief place for its term.
    pub is_main: bool,
}

/// What stands in for a page number.
#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) enum PlaceName {
    Section(String),
    Chapter(Arc<str>),
    /// Of a chapter with no number.
    Title(Title),
}

/// The id of the citation that has this index among its chapter's references. No heading's own id
/// has a colon, so none is the same.
pub(crate) fn citation_id(reference: usize) -> String {
    format!("cite:{}", reference + 1)
}

pub(crate) fn index_mark_id(mark: usize) -> String {
    format!("index:{}", mark + 1)
}

/// The path of the references in the site, for the edition that lies in `folder`.
pub(super) fn references_path(folder: &str) -> String {
    format!("_mexbook/{folder}references.html")
}

impl BackMatter {
    /// Its path in the site, for the edition that lies in `folder`.
    pub fn path(&self, folder: &str) -> String {
        match self {
            Self::References(_) => references_path(folder),
            Self::Index(_) => format!("_mexbook/{folder}terms.html"),
        }
    }

    pub fn uses(&self) -> Vec<&Use> {
        match self {
            Self::References(works) => works.iter().flat_map(|(_, uses)| uses).collect(),
            Self::Index(groups) => {
                let lines = groups.iter().flat_map(|(_, lines)| lines);
                lines.flat_map(|line| &line.uses).collect()
            }
        }
    }

    /// Adds its page and its line of the contents to the end of the edition with an index.
    pub(super) fn add_to(self, edition: &mut Edition, index: usize, fingerprint: Fingerprint) {
        let title = Title::of_parts(vec![TitlePart::Message(match self {
            Self::References(_) => "references.title",
            Self::Index(_) => "index.title",
        })]);
        if (edition.contents.last()).is_some_and(|last| last.number.is_some()) {
            (edition.contents).push(Entry::new(EntryKind::Separator, Title::default()));
        }
        let kind = EntryKind::Chapter(edition.pages.len());
        let path = self.path(&edition.folder).into();
        edition.pages.push(Page {
            back_matter: Some(Arc::new(self)),
            edition: index,
            fingerprint,
            ..Page::new(path, edition.contents.len(), title.clone())
        });
        edition.contents.push(Entry::new(kind, title));
    }
}
