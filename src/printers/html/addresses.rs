//! Writes ids and relative addresses for the page at hand. Start at [`View::url`].
//!
//! The print view holds many chapters in one page, so there each id starts with its chapter's.

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::document::Anchor;
use crate::resolve::Address;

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

/// A colon is encoded too, or a browser would read what comes before it as a scheme.
const IN_PATH: &AsciiSet = &IN_ANCHOR.add(b'?').add(b':');

/// What is left is safe in a URL, and also in any attribute, script or header.
const ANYWHERE: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_');

/// A chapter, and the page that its HTML is put in. Both are paths in the site.
#[derive(Clone, Copy)]
pub(in crate::printers) struct View<'a> {
    chapter: &'a str,
    here: &'a str,
    is_print: bool,
}

/// A path in the site as part of a URL, which needs no further escaping.
pub(crate) fn url_path(path: &str) -> String {
    utf8_percent_encode(path, ANYWHERE).to_string()
}

/// The id of the start of a chapter in the print view.
pub(crate) fn print_id(page_path: &str) -> String {
    utf8_percent_encode(page_path, IN_PATH).to_string()
}

impl<'a> View<'a> {
    pub fn own_page(chapter: &'a str) -> Self {
        Self {
            chapter,
            here: chapter,
            is_print: false,
        }
    }

    /// A chapter that is the only page, and so lies at `front_page` whatever its own path is.
    pub fn article(chapter: &'a str, front_page: &'a str) -> Self {
        Self {
            here: front_page,
            ..Self::own_page(chapter)
        }
    }

    pub fn print(chapter: &'a str, print_page: &'a str) -> Self {
        Self {
            chapter,
            here: print_page,
            is_print: true,
        }
    }

    /// One of this chapter's ids.
    pub(super) fn id(&self, id: &str) -> String {
        self.id_in(self.chapter, id)
    }

    fn id_in(&self, path: &str, id: &str) -> String {
        match self.is_print {
            true => format!("{}:{id}", print_id(path)),
            false => id.to_owned(),
        }
    }

    /// The address of one of this chapter's ids. It needs no escaping.
    pub(super) fn url_of_id(&self, id: &str) -> String {
        fragment(&self.id(id))
    }

    pub fn url(&self, address: &Address) -> String {
        match address {
            Address::Outside(written) => utf8_percent_encode(written, IN_URL).to_string(),
            Address::Nowhere => "#".to_owned(),
            Address::Unknown { written, folder } => {
                let prefix = self.prefix(written, folder);
                format!("{prefix}{}", utf8_percent_encode(written, IN_URL))
            }
            Address::Site {
                path,
                query,
                id,
                anchor,
            } => match anchor {
                Some(anchor) => self.chapter(path, query, *anchor, id),
                None => self.file(path, query, id),
            },
        }
    }

    /// An address as the value of an attribute in raw HTML, between either kind of quote.
    pub(super) fn raw_attribute_value(&self, address: &Address) -> String {
        match address {
            Address::Unknown { written, folder } => self.prefix(written, folder) + written,
            _ => self.url(address).replace('&', "&amp;").replace('\'', "%27"),
        }
    }

    /// What makes an address that was written for a page in `folder` lead to the same place from here.
    fn prefix(&self, written: &str, folder: &str) -> String {
        match written.starts_with('/') {
            true => String::new(),
            false => self.file(folder, "", ""),
        }
    }

    fn chapter(&self, path: &str, query: &str, anchor: Anchor, id: &str) -> String {
        let is_here = path == self.here && query.is_empty() && !id.is_empty();
        let is_moved_here = path == self.chapter && path != self.here;
        match anchor {
            _ if !self.is_print && !is_here && !is_moved_here => self.file(path, query, id),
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

/// The relative path from one file of the site to another.
fn relative(mut from: &str, mut to: &str) -> String {
    while let (Some((ours, below_us)), Some((theirs, below_them))) =
        (from.split_once('/'), to.split_once('/'))
        && ours == theirs
    {
        (from, to) = (below_us, below_them);
    }
    "../".repeat(from.matches('/').count()) + to
}
