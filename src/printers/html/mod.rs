//! Prints a resolved chapter as the HTML inside a page's `<main>`. Start at [`chapter`].
//!
//! A chapter is printed once, with holes for its ids and addresses. Its own page and the print
//! view each fill those in their own way.

mod addresses;
mod apparatus;
mod holes;
mod writer;

pub(super) use addresses::View;
pub(crate) use addresses::{print_id, url_path};
pub(super) use holes::HtmlWithHoles;

use self::writer::HtmlWriter;
use crate::render::tex::Typesetter;
use crate::resolve::{ResolvedChapter, ResolvedNode};

pub(super) struct ChapterHtml {
    pub body: HtmlWithHoles,
    /// Every heading outside quotations and lists, in order.
    pub sections: Vec<Section>,
}

pub(super) struct Section {
    pub level: u8,
    pub id: String,
    pub title: HtmlWithHoles,
}

pub(super) fn chapter(chapter: &ResolvedChapter) -> ChapterHtml {
    let new_writer = || HtmlWriter::new(&chapter.typesetter, &chapter.references);
    let mut body = new_writer();
    if let Some(title) = &chapter.added_heading {
        body.element("h1", "", title);
        body.markup("\n");
    }
    body.nodes(&chapter.nodes);
    body.footnotes(&chapter.footnotes);

    let section = |node: &ResolvedNode| {
        let (heading, words) = node.as_outline_heading()?;
        let mut title = new_writer();
        title.nodes(words);
        Some(Section {
            level: heading.level,
            id: heading.id.to_owned(),
            title: title.finish(),
        })
    };
    ChapterHtml {
        body: body.finish(),
        sections: chapter.nodes.iter().filter_map(section).collect(),
    }
}

/// A resolved title, which holds no ids or addresses.
pub(super) fn title(nodes: &[ResolvedNode], typesetter: &Typesetter) -> String {
    let mut writer = HtmlWriter::new(typesetter, &[]);
    writer.nodes(nodes);
    writer.html.text
}
