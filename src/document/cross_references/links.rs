//! Finds where a link leads, and warns if that is nowhere. Start at [`Linker::destinations`].

use std::sync::Arc;

use super::{ItemPlace, Linker, Page};
use crate::diagnostic::{Diagnostic, Fault, fault, warning};
use crate::document::Naming;
use crate::document::contents::{folder, is_markdown, page_name};
use crate::document::interface::LinkSummary;
use crate::source::SourcePath;

const FRONT_PAGE: &str = "index.html";

/// Where a link leads.
#[derive(Clone, Debug, Hash)]
pub(crate) enum LinkTarget {
    /// Out of the book, by the address as written.
    Outside,
    /// A chapter of the same edition, by its path in the site.
    Chapter(Arc<str>, Anchor),
    /// Anything else in the site, by its path there.
    File(Arc<str>),
    /// Nothing that the book holds. The address stays as written, in case the server has more.
    Unknown,
}

/// What a link's `#anchor` names in a chapter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Anchor {
    Top,
    Label,
    /// An id in raw HTML, which stays as it is in every view.
    Html,
}

/// What the path in a link names.
enum Linked<'a> {
    Page(&'a Page),
    File(String),
}

impl<'a> Linker<'a> {
    pub(super) fn destinations(
        &self,
        page: &'a Page,
        diagnostics: &mut Vec<Diagnostic<ItemPlace>>,
    ) -> Vec<LinkTarget> {
        let mut has_missing_name = false;
        let follow = |(index, link): (usize, &LinkSummary)| {
            let (mut destination, mut fault) = self.destination(page.edition, page, link);
            // Notes often name pages that are yet to be written, so one warning a file is enough.
            let is_by_name = link.local.as_ref().is_some_and(|local| local.is_by_name);
            if is_by_name && !link.is_image && matches!(destination, LinkTarget::Unknown) {
                fault = fault.filter(|_| !std::mem::replace(&mut has_missing_name, true));
            }
            // An untranslated page may link to a heading that only the original edition has.
            if page.is_untranslated
                && fault.is_some()
                && let (LinkTarget::Chapter(original, _), None) = self.destination(0, page, link)
            {
                destination = LinkTarget::File(original);
            }
            // The original edition has reported any real fault of an untranslated page.
            if let Some(fault) = fault.filter(|_| !page.is_untranslated) {
                diagnostics
                    .push(warning(fault).at(ItemPlace::Link(page.file.unwrap_or_default(), index)));
            }
            destination
        };
        page.chapter.links.iter().enumerate().map(follow).collect()
    }

    fn destination(
        &self,
        edition: usize,
        page: &'a Page,
        link: &LinkSummary,
    ) -> (LinkTarget, Option<Fault>) {
        let Some(local) = &link.local else {
            return (LinkTarget::Outside, None);
        };
        let (home, target) = match &local.path {
            None => (edition, page),
            Some(path) => {
                let name = match local.is_by_name {
                    true => self.by_name(page, path.as_str()),
                    false => Some(path.as_str()),
                };
                match name.and_then(|name| self.find(edition, name)) {
                    Some(Linked::Page(target)) => (target.edition, target),
                    Some(Linked::File(file)) => return (LinkTarget::File(file.into()), None),
                    None if local.is_by_name => {
                        return (LinkTarget::Unknown, self.missing_name(link, path.as_str()));
                    }
                    None => return (LinkTarget::Unknown, Some(self.broken(link, path))),
                }
            }
        };
        let chapter = &target.chapter;
        let mut fault = None;
        let anchor = match chapter.label(&local.anchor) {
            Some(label) if label.naming == Naming::Html => Anchor::Html,
            Some(_) => Anchor::Label,
            None if local.anchor.is_empty() || local.anchor == "top" => Anchor::Top,
            None => {
                let missing = fault!(
                    "`{}` has no heading or label `#{}`",
                    chapter.file,
                    local.anchor
                );
                let ids = chapter.labels.iter().map(|label| label.id.as_str());
                fault = Some(self.suggest(missing, &local.anchor, ids));
                Anchor::Label
            }
        };
        let path = Arc::clone(&target.path);
        if home == edition {
            (LinkTarget::Chapter(path, anchor), fault)
        } else {
            (LinkTarget::File(path), fault)
        }
    }

    /// What a name from the folder of chapters means: a chapter's file or page, another file, or
    /// a folder with an index.
    fn find(&self, edition: usize, name: &str) -> Option<Linked<'a>> {
        let own_folder = &self.editions[edition].folder;
        if is_markdown(name) {
            return match self.sources.original(name) {
                Some((original, language)) => {
                    self.page(&folder(Some(language)), &page_name(&original))
                }
                None => self.page(own_folder, &page_name(name)),
            };
        }
        let index = SourcePath::new(name).join(FRONT_PAGE);
        let mut files = [name, index.as_str()].into_iter();
        if let Some(file) = files.find(|file| self.sources.has(file)) {
            return Some(Linked::File(file.to_owned()));
        }
        if name.ends_with(".html") {
            return self.page(own_folder, &page_name(name));
        }
        let as_folder = self.page(own_folder, index.as_str());
        as_folder.or_else(|| self.page(own_folder, &format!("{name}.html")))
    }

    /// A page of the edition in `folder`, or else of the whole site.
    fn page(&self, folder: &str, name: &str) -> Option<Linked<'a>> {
        let paths = [&[folder, name].concat(), name];
        paths
            .into_iter()
            .find_map(|path| match self.pages.get(path) {
                Some(page) => Some(Linked::Page(page)),
                None => {
                    let folder = path.strip_suffix(FRONT_PAGE)?;
                    let is_front = self.editions.iter().any(|it| it.folder == folder);
                    is_front.then(|| Linked::File(path.to_owned()))
                }
            })
    }

    fn broken(&self, link: &LinkSummary, path: &SourcePath) -> Fault {
        let address = &link.address;
        let fault = if link.is_image {
            fault!("the image `{address}` is missing")
        } else {
            fault!("the link to `{address}` is broken")
        };
        let source = &self.sources.settings.source;
        if path.within(&SourcePath::default()).is_none() {
            fault.hint(format!(
                "only what is inside `{source}/` is published: move it there, or give a URL"
            ))
        } else if path.as_str().split('/').any(|part| part.starts_with('.')) {
            fault.hint("a file or folder whose name starts with a dot is not published")
        } else if self.sources.has(path.as_str()) {
            fault.hint("that chapter is not built until you add it to `SUMMARY.md`")
        } else {
            let fault = fault.hint(format!("there is no file `{}`", source.join(path.as_str())));
            self.suggest(fault, path.as_str(), self.sources.names.iter().copied())
        }
    }
}
