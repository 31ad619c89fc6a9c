//! Where a link or a reference leads, whatever page it is printed on. Start at [`Address`].

use std::sync::Arc;

use crate::document::{Anchor, Chapter, LinkTarget, Page};

#[derive(Clone, Debug)]
pub(crate) enum Address {
    /// Out of the book, as written.
    Outside(String),
    /// Nothing that the book holds: as written, with the folder that it starts from.
    Unknown { written: String, folder: String },
    /// A chapter that is not part of the output.
    Nowhere,
    /// A file of the site.
    Site {
        path: Arc<str>,
        /// With its `?`, or empty.
        query: String,
        /// Without its `#`, or empty.
        id: String,
        /// What the id names, if the file is a chapter of the same edition.
        anchor: Option<Anchor>,
    },
}

impl Address {
    pub(super) fn of_link(page: &Page, chapter: &Chapter, index: usize) -> Self {
        let link = &chapter.links[index];
        let is_lone = page.article.as_ref().is_some_and(|it| it.is_lone);
        let (path, anchor) = match &page.destinations[index] {
            LinkTarget::Outside => return Self::Outside(link.address.clone()),
            LinkTarget::Unknown => {
                return Self::Unknown {
                    written: link.address.clone(),
                    folder: chapter.folder.clone(),
                };
            }
            // The file beside it may be published too, under a name that only the author knows.
            LinkTarget::Chapter(path, _) if is_lone && *path != page.path => {
                return Self::Outside(link.address.clone());
            }
            LinkTarget::File(path) => (path, None),
            LinkTarget::Chapter(path, anchor) => (path, Some(*anchor)),
        };
        let local = link.local.as_ref();
        let parts = local.map(|local| (local.query.clone(), local.anchor.clone()));
        let (query, id) = parts.unwrap_or_default();
        Self::Site {
            path: Arc::clone(path),
            query,
            id,
            anchor,
        }
        .seen_from(page)
    }

    /// An id that mexbook gave to something on a page of the same edition.
    pub(super) fn of_id(path: &Arc<str>, id: String) -> Self {
        Self::Site {
            path: Arc::clone(path),
            query: String::new(),
            id,
            anchor: Some(Anchor::Label),
        }
    }

    /// Gives `None` if nothing has the label that the reference names.
    pub(super) fn of_reference(page: &Page, chapter: &Chapter, index: usize) -> Option<Self> {
        let target = page.targets[index].as_ref()?;
        let address = Self::Site {
            path: Arc::clone(&target.path),
            query: String::new(),
            id: chapter.references[index].name.clone(),
            anchor: target.is_in_edition.then_some(Anchor::Label),
        };
        Some(address.seen_from(page))
    }

    /// For an article, the other chapters lie on the book's site, or nowhere if that is not known.
    fn seen_from(self, page: &Page) -> Self {
        match (&page.article, &self) {
            (
                Some(article),
                Self::Site {
                    path,
                    id,
                    anchor: Some(_),
                    ..
                },
            ) if *path != page.path => {
                let hash = if id.is_empty() { "" } else { "#" };
                let site = article.site_url.as_ref();
                site.map_or(Self::Nowhere, |site| {
                    Self::Outside(format!("{site}{path}{hash}{id}"))
                })
            }
            _ => self,
        }
    }
}
