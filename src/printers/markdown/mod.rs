//! Prints a resolved chapter as Markdown that other tools can show. Start at [`article`].
//!
//! It uses only CommonMark, tables, footnotes and `$` formulas, and adds no HTML of its own.

mod blocks;
mod inline;

use super::html::View;
use crate::document::Page;
use crate::render::markdown::{MarkdownLine, prefixed, stacked};
use crate::resolve::{Address, ResolvedChapter};

/// Where the files go that the Markdown refers to. Each method gives the address to write.
pub(crate) trait Attachments {
    fn picture(&mut self, svg: String) -> String;
    /// A file of the site, if there is one at this path.
    fn file(&mut self, path: &str) -> Option<String>;
}

struct MarkdownPrinter<'a> {
    page: &'a Page,
    chapter: &'a ResolvedChapter<'a>,
    attachments: &'a mut dyn Attachments,
}

pub(crate) fn article(
    page: &Page,
    chapter: &ResolvedChapter,
    attachments: &mut dyn Attachments,
) -> String {
    let mut printer = MarkdownPrinter {
        page,
        chapter,
        attachments,
    };
    let added = chapter
        .added_heading
        .as_ref()
        .map(|title| printer.heading(1, title));
    let mut blocks = Vec::from_iter(added);
    blocks.extend(printer.blocks(&chapter.nodes));

    let byline = &page.chapter.byline;
    let names = Vec::from_iter(byline.authors.iter().chain(&byline.date).cloned());
    let after_title = usize::from(blocks.first().is_some_and(|it| it.starts_with("# ")));
    blocks.insert(after_title, escaped(&names.join(" · ")));

    for (number, footnote) in (1..).zip(&chapter.footnotes) {
        let text = stacked(printer.blocks(&footnote.nodes));
        blocks.push(prefixed(&format!("[^{number}]: "), "    ", &text));
    }
    stacked(blocks) + "\n"
}

impl MarkdownPrinter<'_> {
    /// An address that needs no further escaping, in Markdown or in an attribute.
    fn url(&mut self, address: &Address) -> String {
        let attached = match address {
            Address::Site {
                path,
                anchor: None,
                id,
                ..
            } => {
                let hash = if id.is_empty() { "" } else { "#" };
                let file = self.attachments.file(path);
                file.map(|file| Address::Outside(format!("{file}{hash}{id}")))
            }
            Address::Unknown { written, .. } => Some(Address::Outside(written.clone())),
            _ => None,
        };
        let url = View::article(&self.page.path, "").url(attached.as_ref().unwrap_or(address));
        url.replace('(', "%28")
            .replace(')', "%29")
            .replace('\'', "%27")
    }
}

/// Plain text, with a backslash wherever Markdown would see markup.
fn escaped(text: &str) -> String {
    MarkdownLine::of(|line| line.text(text))
}
