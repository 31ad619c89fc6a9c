//! The parts, chapters and sections of an edition, in plain words. Start at [`of`].

use crate::document::EntryKind;
use crate::export::FinishedEdition;
use crate::printers::print_id;
use crate::render::tex::{Macros, Typesetter};
use crate::resolve::{ResolvedChapter, ResolvedNode, plain_line, resolve_title};

/// Deeper headings get no bookmark.
const DEEPEST_LEVEL: u8 = 3;

#[derive(Default)]
pub(super) struct Outline {
    /// In reading order.
    pub bookmarks: Vec<Bookmark>,
    /// The id of each chapter, and what the head of its pages says.
    pub running_heads: Vec<(String, String)>,
}

pub(super) struct Bookmark {
    pub title: String,
    /// Of the element that it leads to.
    pub id: String,
    /// It stands under the nearest earlier one of a smaller depth.
    pub depth: usize,
}

pub(super) fn of(finished: &FinishedEdition) -> Outline {
    let edition = &finished.book().editions[finished.index];
    let messages = finished.loaded.plan.theme.messages(&edition.language);
    let typesetter = Typesetter::new(&Macros::default(), &messages);
    let mut outline = Outline::default();
    // A part waits for its first chapter, which is where it leads.
    let (mut part, mut is_in_part) = (None, false);
    for entry in &edition.contents {
        let EntryKind::Chapter(index) = entry.kind else {
            if entry.kind == EntryKind::Part {
                part = Some(plain_line(&resolve_title(&entry.title, &[], &typesetter)));
            }
            continue;
        };
        let page = &edition.pages[index];
        let (title, sections) = finished.snapshot.with_resolved(
            finished.book().pages_of(finished.index).start + index,
            |_, it| (it.title.clone(), sections(it)),
        );
        if page.article.is_some() {
            outline.bookmarks.extend(sections);
            continue;
        }
        let id = print_id(&page.path);
        is_in_part = part.is_some() || (is_in_part && (entry.number.is_some() || entry.depth > 0));
        outline.bookmarks.extend(part.take().map(|title| Bookmark {
            title,
            id: id.clone(),
            depth: 0,
        }));
        let title = page
            .number
            .as_ref()
            .map_or(title.clone(), |number| format!("{number} {title}"));
        let depth = entry.depth + usize::from(is_in_part);
        outline.running_heads.push((id.clone(), title.clone()));
        outline.bookmarks.push(Bookmark {
            title,
            id: id.clone(),
            depth,
        });
        for section in sections {
            outline.bookmarks.push(Bookmark {
                id: format!("{id}:{}", section.id),
                depth: depth + section.depth,
                ..section
            });
        }
    }
    outline
}

/// Their ids are those on the chapter's own page, and their depths are their levels.
fn sections(chapter: &ResolvedChapter) -> Vec<Bookmark> {
    let section = |node: &ResolvedNode| {
        let (heading, title) = node.as_outline_heading()?;
        (heading.level <= DEEPEST_LEVEL && !heading.opens_chapter).then(|| Bookmark {
            title: plain_line(title),
            id: heading.id.to_owned(),
            depth: usize::from(heading.level),
        })
    };
    chapter.nodes.iter().filter_map(section).collect()
}
