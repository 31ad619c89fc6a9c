//! All that the rest of a book may know about a chapter. Start at [`Interface::of`].
//!
//! It holds no prose and no places, so most edits leave it as it was.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::back_matter::IndexEntry;
use super::chapter::Byline;
use super::link::LocalAddress;
use super::{Chapter, Item, Kinds, LabelKind, Naming, Number, Spelling, Title};
use crate::diagnostic::Fault;
use crate::memo::{Fingerprint, fingerprint};
use crate::source::SourcePath;

/// Its labels, links and references have the same indexes as the chapter's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interface {
    pub file: SourcePath,
    /// Why the file could not be read, in which case all else is empty.
    pub(super) fault: Option<Fault>,
    /// Whether it lies directly in the folder of chapters.
    pub(super) is_outermost: bool,
    pub(super) title: Option<Title>,
    pub(super) declines_number: bool,
    pub byline: Byline,
    pub has_cells: bool,
    /// The BibTeX files that its front matter names.
    pub(super) bibliographies: Vec<SourcePath>,
    /// The book's kinds of environment.
    pub kinds: Kinds,
    pub labels: Vec<LabelSummary>,
    /// The label that has each id.
    pub(super) ids: FxHashMap<String, usize>,
    pub(super) links: Vec<LinkSummary>,
    pub(super) references: Vec<ReferenceSummary>,
    /// Each with the number of its section, if that has one.
    pub(super) index_marks: Vec<(IndexEntry, Option<Number>)>,
    /// What only hidden solutions hold.
    pub(super) hidden: BTreeSet<Item>,
    /// Equal for equal interfaces.
    pub(super) fingerprint: Fingerprint,
}

/// A [`Label`](super::Label) without its place.
#[derive(Clone, Debug, Hash)]
pub(crate) struct LabelSummary {
    pub id: String,
    pub naming: Naming,
    pub kind: LabelKind,
    pub number: Option<Number>,
    pub title: Title,
}

/// A [`Link`](super::Link) without its place.
#[derive(Clone, Debug, Hash)]
pub(super) struct LinkSummary {
    pub address: String,
    pub local: Option<LocalAddress>,
    pub is_image: bool,
}

/// A [`Reference`](super::Reference) without its place.
#[derive(Clone, Debug, Hash)]
pub(super) struct ReferenceSummary {
    pub name: String,
    pub spelling: Spelling,
    /// The number of its section, if that has one.
    pub section: Option<Number>,
}

impl Interface {
    pub(super) fn of(chapter: &Chapter) -> Self {
        let labels = chapter.labels.iter().map(|label| LabelSummary {
            id: label.id.clone(),
            naming: label.naming,
            kind: label.kind,
            number: label.number.clone(),
            title: label.title.clone(),
        });
        let links = chapter.links.iter().map(|link| LinkSummary {
            address: link.address.clone(),
            local: link.local.clone(),
            is_image: link.is_image,
        });
        let headings = chapter.labels.iter().enumerate();
        let headings: Vec<_> = headings.filter(|(_, it)| it.kind.is_heading()).collect();
        let section = |position: usize| {
            let before = headings.partition_point(|(index, _)| *index < position);
            headings[..before].last()?.1.number.clone()
        };
        let references = chapter.references.iter().map(|it| ReferenceSummary {
            name: it.name.clone(),
            spelling: it.spelling,
            section: section(it.position),
        });
        let marks = chapter.index_marks.iter();
        let marks = marks.map(|mark| (mark.entry.clone(), section(mark.position)));
        let mut interface = Self {
            file: chapter.path.clone(),
            fault: None,
            is_outermost: chapter.folder.is_empty(),
            title: chapter.own_title(),
            declines_number: chapter.declines_number(),
            byline: chapter.byline.clone(),
            has_cells: !chapter.cells.is_empty(),
            bibliographies: Vec::from_iter(chapter.bibliographies.iter().map(|it| it.path.clone())),
            kinds: chapter.kinds.clone(),
            labels: labels.collect(),
            ids: chapter.ids.clone(),
            links: links.collect(),
            references: references.collect(),
            index_marks: marks.collect(),
            hidden: chapter.hidden.clone(),
            fingerprint: Fingerprint::default(),
        };
        interface.fingerprint = fingerprint((
            &interface.file,
            (&interface.title, interface.declines_number),
            (&interface.byline, interface.has_cells),
            &interface.bibliographies,
            &interface.labels,
            &interface.links,
            &interface.references,
            &interface.index_marks,
            &interface.hidden,
        ));
        interface
    }

    pub(super) fn unread(fault: Fault) -> Self {
        Self {
            fingerprint: fingerprint((fault.message(), fault.hints())),
            fault: Some(fault),
            ..Self::default()
        }
    }

    /// The same, for a chapter that may be linked to but is not itself printed.
    pub(super) fn without_links(&self) -> Self {
        Self {
            links: Vec::new(),
            references: Vec::new(),
            index_marks: Vec::new(),
            ..self.clone()
        }
    }

    /// The cells whose values stand in its titles, and so may be seen on other pages.
    pub fn cells_in_titles(&self) -> impl Iterator<Item = usize> {
        self.labels.iter().flat_map(|label| label.title.cells())
    }

    /// The label that has an id.
    pub fn label(&self, id: &str) -> Option<&LabelSummary> {
        self.ids.get(id).map(|index| &self.labels[*index])
    }
}
