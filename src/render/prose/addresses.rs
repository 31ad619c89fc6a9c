//! Writes ids and relative addresses for the view at hand. Start at [`Addresses::link`].
//!
//! The print view holds many chapters in one page, so there each id starts with its chapter's.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::View;
use crate::document::{Anchor, Destination, Link, Page, Target};

/// What an author's URL may not hold as it is. A `%` there already starts an escape.
const IN_URL: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

const IN_ANCHOR: &AsciiSet = &IN_URL.add(b'%').add(b'#').add(b'&');

/// With a colon, a file's name would pass for a scheme.
const IN_PATH: &AsciiSet = &IN_ANCHOR.add(b'?').add(b':');

pub(super) struct Addresses<'a> {
    page: &'a Page,
    /// The path in the site of the page being written.
    here: &'a str,
    pub is_print: bool,
}

/// The id by which links in the print view know the start of a chapter.
pub(crate) fn print_id(page_path: &str) -> String {
    utf8_percent_encode(page_path, IN_PATH).to_string()
}

impl<'a> Addresses<'a> {
    pub fn new(page: &'a Page, view: View<'a>) -> Self {
        let (here, is_print) = match view {
            View::OwnPage => (&*page.path, false),
            View::Print(path) => (path, true),
        };
        Self {
            page,
            here,
            is_print,
        }
    }

    /// One of this chapter's ids.
    pub fn id(&self, id: &str) -> String {
        self.id_in(&self.page.path, id)
    }

    fn id_in(&self, path: &str, id: &str) -> String {
        match self.is_print {
            true => format!("{}:{id}", print_id(path)),
            false => id.to_owned(),
        }
    }

    /// The address of one of this chapter's ids. It needs no escaping.
    pub fn own(&self, id: &str) -> String {
        fragment(&self.id(id))
    }

    pub fn link(&self, index: usize) -> String {
        let link = &self.page.chapter.links[index];
        let (query, id) = match &link.local {
            Some(local) => (local.query.as_str(), local.anchor.as_str()),
            None => ("", ""),
        };
        match &self.page.destinations[index] {
            Destination::Outside => utf8_percent_encode(&link.address, IN_URL).to_string(),
            Destination::Unknown => {
                let way = self.way_to_origin(link);
                format!("{way}{}", utf8_percent_encode(&link.address, IN_URL))
            }
            Destination::File(path) => self.file(path, query, id),
            Destination::Chapter(path, anchor) => self.chapter(path, query, *anchor, id),
        }
    }

    /// A link's address as the value of an attribute in raw HTML, between either kind of quote.
    pub fn attribute_value(&self, index: usize) -> String {
        let link = &self.page.chapter.links[index];
        match self.page.destinations[index] {
            Destination::Unknown => self.way_to_origin(link) + &link.address,
            _ => self.link(index).replace('&', "&amp;").replace('\'', "%27"),
        }
    }

    /// What must go before an address that was written for the original edition's own page.
    fn way_to_origin(&self, link: &Link) -> String {
        match link.address.starts_with('/') {
            true => String::new(),
            false => self.file(&self.page.chapter.folder, "", ""),
        }
    }

    pub fn target(&self, target: &Target, id: &str) -> String {
        match target.is_in_edition {
            true => self.chapter(&target.path, "", Anchor::Label, id),
            false => self.file(&target.path, "", id),
        }
    }

    fn chapter(&self, path: &str, query: &str, anchor: Anchor, id: &str) -> String {
        let is_here = path == self.here && query.is_empty() && !id.is_empty();
        match anchor {
            _ if !self.is_print && !is_here => self.file(path, query, id),
            Anchor::Top if self.is_print => fragment(&print_id(path)),
            Anchor::Top | Anchor::Html => fragment(id),
            Anchor::Label => fragment(&self.id_in(path, id)),
        }
    }

    fn file(&self, path: &str, query: &str, id: &str) -> String {
        let mut address: String =
            utf8_percent_encode(&relative(self.here, path), IN_PATH).collect();
        address.extend(utf8_percent_encode(query, IN_URL));
        if !id.is_empty() {
            address.push_str(&fragment(id));
        }
        address
    }
}

fn fragment(id: &str) -> String {
    format!("#{}", utf8_percent_encode(id, IN_ANCHOR))
}

/// The way from one file of the site to another.
fn relative(mut from: &str, mut to: &str) -> String {
    while let (Some((ours, below_us)), Some((theirs, below_them))) =
        (from.split_once('/'), to.split_once('/'))
        && ours == theirs
    {
        (from, to) = (below_us, below_them);
    }
    "../".repeat(from.matches('/').count()) + to
}
