//! Writes the text that the search scans. Start at [`script`].
//!
//! It is a script, since a page opened from a file may load nothing else. The text is left as
//! written, for snippets; the page folds case and width, with the same code as for the query.

use rayon::prelude::*;

use super::variables::url;
use crate::document::Page;
use crate::render::prose::Body;

/// Sets `mexbook.searchData` to a list of `[url, title, [[id, heading, text], …]]`.
pub(super) fn script<'a, 'b>(chapters: impl Iterator<Item = (&'a Page, &'b Body)>) -> String {
    let chapters: Vec<_> = chapters.collect();
    let lines: Vec<_> = chapters
        .into_par_iter()
        .map(|(page, body)| line(page, body))
        .collect();
    format!("mexbook.searchData = [\n{}\n];\n", lines.join(",\n"))
}

fn line(page: &Page, body: &Body) -> String {
    let passages: Vec<_> = body
        .passages
        .iter()
        .map(|passage| [&passage.id, &passage.heading, &passage.text])
        .collect();
    serde_json::to_string(&(url(&page.path), &body.title, passages))
        .expect("strings and lists can always be written as JSON")
}
