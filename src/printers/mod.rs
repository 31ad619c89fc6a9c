//! Prints resolved chapters as HTML, Markdown and search text, and puts the theme's pages round them.
//! Start at [`print_chapter`], then [`pages`].

mod html;
pub(crate) mod live;
mod long_text;
pub(crate) mod markdown;
pub(crate) mod pages;
mod search;
#[cfg(test)]
mod tests;

use self::html::ChapterHtml;
pub(crate) use self::html::{print_id, url_path};
use self::live::{LiveScript, LiveSources};
pub(crate) use self::long_text::LongText;
use crate::resolve::ResolvedChapter;

/// All that the files of a site need of one chapter. It outlives the tree that it was printed from.
pub(crate) struct PrintedChapter {
    title: String,
    description: Option<String>,
    /// It serves both the chapter's own page and the print view.
    html: ChapterHtml,
    /// Its text for the search, as JSON.
    search_text: Box<str>,
    pub live: Option<LiveScript>,
}

pub(crate) fn print_chapter(
    chapter: &ResolvedChapter,
    live: Option<LiveSources>,
) -> PrintedChapter {
    PrintedChapter {
        title: chapter.title.clone(),
        description: chapter.description.clone(),
        html: html::chapter(chapter),
        search_text: search::text(chapter),
        live: live.map(|sources| LiveScript::of(chapter, &sources)),
    }
}
