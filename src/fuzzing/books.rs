//! Targets that put the input in one file of a small book, and print it. Start at [`chapter`].

use std::cell::Cell;
use std::time::Duration;

use super::{assert_no_breakdown, text_of, two_parts};
use crate::cells::BuildId;
use crate::document::Loader;
use crate::exhibit::CellState;
use crate::printers::markdown::{Attachments, article};
use crate::printers::print_chapter;
use crate::render::messages::Messages;
use crate::render::tex::Macros;
use crate::resolve::{BookContext, BookResults, resolve};
use crate::run::{Archive, Lifetime};
use crate::site::{SiteBuilder, SiteSnapshot};
use crate::source::MemoryFiles;

const SETTINGS: &str = "[book]\ntitle = \"T\"\nbibliography = \"works.bib\"\n";
const WORKS: &str = "@book{onag, author = {J. H. Conway}, title = {On Numbers}, year = 1976}";
const CHAPTER: &str = "# One\n\n> [!theorem] {#thm-a}\n> So $x$, by [@onag].\n\n## Two {#sec-b}\n";

thread_local! {
    /// Kept from one input to the next, since starting its threads takes longer than a build.
    static BUILDER: Cell<Option<SiteBuilder>> = const { Cell::new(None) };
}

/// A chapter, and then the file `part.md`, which it may include.
pub(super) fn chapter(bytes: &[u8]) {
    let (chapter, part) = two_parts(bytes);
    read(&[("content/one.md", chapter), ("content/.part.md", part)]);
}

/// A block, whose results are drawn as HTML and as Markdown.
pub(super) fn exhibit(bytes: &[u8]) {
    let chapter = [b"`````calc\n", bytes, b"\n`````\n"].concat();
    build(&[("content/one.md", &chapter)]);
}

/// A bibliography, all of whose works are cited.
pub(super) fn bibtex(bytes: &[u8]) {
    let text = text_of(bytes);
    let entries = text.split('@').filter_map(|it| it.split_once(['{', '(']));
    let keys = entries.filter_map(|(_, rest)| Some(rest.split_once(',')?.0));
    let chapter = String::from_iter(keys.map(|key| format!("[@{key}] and @{key}.\n\n")));
    read(&[("content/one.md", chapter.as_bytes()), ("works.bib", bytes)]);
}

/// The table of contents.
pub(super) fn summary(bytes: &[u8]) {
    draw_if_sound(&[
        ("content/SUMMARY.md", bytes),
        ("content/two.md", b"# Two\n"),
        ("content/a/README.md", b"[One](../one.md)\n"),
    ]);
}

/// `book.toml`, and then the theme's messages.
pub(super) fn settings(bytes: &[u8]) {
    let (settings, messages) = two_parts(bytes);
    let changes = [
        ("book.toml", settings),
        ("templates/messages/en.toml", messages),
    ];
    draw_if_sound(&changes[..1 + usize::from(!messages.is_empty())]);
}

fn book_with(changes: &[(&str, &[u8])]) -> MemoryFiles {
    let mut files = MemoryFiles::default();
    files.insert("book.toml", SETTINGS);
    files.insert("works.bib", WORKS);
    files.insert("content/one.md", CHAPTER);
    for (path, bytes) in changes {
        files.insert(path, bytes);
    }
    files
}

/// Prints the book's chapters, and says whether all was well. With no theme to load and no cell
/// run, it takes a small part of the time of [`build`].
fn read(changes: &[(&str, &[u8])]) -> bool {
    let manuscript = Loader::default().load(&book_with(changes));
    let mut diagnostics = manuscript.diagnostics();
    for (page, file) in manuscript.pages() {
        let (tree, states) = (file.tree(), vec![CellState::Skipped; file.cells.len()]);
        let context = BookContext {
            macros: &Macros::default(),
            messages: Messages::english(),
            results: &BookResults::default(),
            live: None,
        };
        let chapter = resolve(page, &tree, &states, context);
        print_chapter(&chapter, None);
        diagnostics.extend(chapter.diagnostics());
        article(page, &chapter, &mut NoAttachments);
    }
    for diagnostic in &diagnostics {
        diagnostic.report(false);
    }
    diagnostics.is_empty()
}

/// Runs the book's cells, and prints its chapters and its diagnostics.
pub(super) fn build(changes: &[(&str, &[u8])]) -> SiteSnapshot {
    let files = book_with(changes);
    let fresh = || SiteBuilder::new(BuildId::default(), Lifetime::Session).unwrap();
    let mut site = BUILDER.take().unwrap_or_else(fresh);
    let plan = site.plan(&files);
    site.execute(&plan, &Archive::default());
    while !site.runner.catch_up(Duration::from_secs(1)) {}
    let snapshot = site.snapshot(&plan);
    BUILDER.set(Some(site));

    let diagnostics = [
        snapshot.plan_and_cell_diagnostics(),
        snapshot.tex_diagnostics(),
    ];
    for diagnostic in diagnostics.iter().flatten() {
        diagnostic.report(false);
        assert_no_breakdown(&diagnostic.message);
    }
    if let Some(page) = plan.book().pages().next() {
        snapshot.with_resolved(0, |_, chapter| article(page, chapter, &mut NoAttachments));
    }
    snapshot
}

fn draw_if_sound(changes: &[(&str, &[u8])]) {
    if !read(changes) {
        return;
    }
    let snapshot = build(changes);
    for (path, _) in snapshot.files() {
        if path.ends_with(".html") {
            let page = snapshot
                .render(path)
                .expect("the site has each of its files");
            page.expect("the theme draws every book");
        }
    }
}

struct NoAttachments;

impl Attachments for NoAttachments {
    fn picture(&mut self, _: String) -> String {
        "picture.svg".to_owned()
    }

    fn file(&mut self, _: &str) -> Option<String> {
        None
    }
}
