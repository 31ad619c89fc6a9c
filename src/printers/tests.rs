//! Random mixtures of Markdown syntax never panic any stage from reading to printing.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::html::{self, View};
use super::print_chapter;
use crate::diagnostic::Diagnostic;
use crate::document::Loader;
use crate::render::messages::Messages;
use crate::render::tex::{Macros, Typesetter};
use crate::resolve::{BookContext, BookResults, resolve, resolve_title};
use crate::source::MemoryFiles;

/// Separated by `¦`.
const MARKDOWN: &str = "\n¦\n¦\n\n¦\r\n¦ ¦ ¦    ¦\t¦> ¦- ¦1. ¦# ¦---¦===¦: ¦|¦|-|-|¦*¦**¦_¦~~¦`¦``¦```¦\
    ```calc¦```math¦$¦$¦$$¦\\(¦\\)¦\\[¦\\]¦\\\\(¦\\\\)¦\\\\[¦\\\\]¦\\¦{¦}¦[¦]¦(¦)¦![¦](a.md)¦](#a)¦\
    ]()¦](/)¦](../é%20.md?q#%ff)¦[a]: b¦[^a]¦[^a]: ¦[ ] ¦[@a]¦[@¦, @¦[!theorem]¦[!x]¦{#a}¦{#fig-é}¦\
    {.b}¦\\label{a}¦\\eqref{a}¦\\calc{¦\\tag{1}¦\\begin{align}¦\\end{align}¦`{calc} ¦#| ¦\
    caption: ¦vary: ¦Table: ¦<¦>¦<div>¦<a href=\"a.md\" id=a>¦<img srcset='a, é'>¦<code>¦</code>¦\
    <!--¦-->¦&amp;¦&#1;¦{{#include a.md¦{{#include b.md¦{{#playground b.md¦:a¦:2¦}}¦ANCHOR: a¦\
    ANCHOR_END: a¦title: ¦\"¦%¦a¦5¦é¦語¦「¦。¦𠮷¦\u{3000}¦\u{a0}¦\u{1}¦\0";

const SETTINGS: &str = "\n¦\n¦[book]¦[translations.ja]¦[preprocessor.katex]¦[output.html]¦\
    title = ¦src = ¦language = ¦macros = ¦additional-css = ¦inline-delimiter = ¦\"語\"¦\"a.md\"¦\
    \"\"¦1¦[¦]¦{ left = \"語\", right = \"\\\\\" }¦{ left = \"*\", right = \"*\" }";

fn mixture(fragments: &'static str, longest: usize) -> impl Strategy<Value = String> {
    let fragment = prop::sample::select(Vec::from_iter(fragments.split('¦')));
    prop::collection::vec(fragment, 0..longest).prop_map(|fragments| fragments.concat())
}

/// Loads a book and draws it in both views, with its diagnostics.
fn draw(files: &MemoryFiles) {
    let manuscript = Loader::default().load(files);
    let context = BookContext {
        live: None,
        results: &BookResults::default(),
        macros: &Macros::default(),
        messages: Messages::english(),
    };
    let mut diagnostics = manuscript.diagnostics();
    for (page, chapter) in manuscript.pages() {
        let chapter = chapter.tree();
        let typesetter = Typesetter::new(context.macros, context.messages);
        html::title(&resolve_title(&page.title, &[], &typesetter), &typesetter);
        let resolved = resolve(page, &chapter, &[], context);
        let printed = print_chapter(&resolved, None);
        for view in [
            View::own_page(&page.path),
            View::print(&page.path, "print.html"),
        ] {
            printed.html.body.fill(view);
        }
        let reports = |all: &[Diagnostic]| Vec::from_iter(all.iter().map(|it| it.report(false)));
        let checked = resolve(page, &chapter, &[], context).diagnostics();
        assert_eq!(reports(&checked), reports(&resolved.diagnostics()));
        diagnostics.extend(checked);
    }
    for diagnostic in diagnostics {
        assert!(!diagnostic.report(false).is_empty());
    }
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn of_chapters(first in mixture(MARKDOWN, 60), second in mixture(MARKDOWN, 30)) {
        let mut files = MemoryFiles::default();
        files.insert("content/a.md", first);
        files.insert("content/b.md", second);
        draw(&files);
    }

    #[test]
    fn of_contents_and_settings(summary in mixture(MARKDOWN, 40), settings in mixture(SETTINGS, 8)) {
        let mut files = MemoryFiles::default();
        files.insert("book.toml", settings);
        files.insert("content/SUMMARY.md", format!("- [A](a.md)\n{summary}"));
        files.insert("content/a.md", summary);
        draw(&files);
    }

    #[test]
    fn of_bytes(bytes in prop::collection::vec(any::<u8>(), 0..40)) {
        let mut files = MemoryFiles::default();
        files.insert("content/a.md", bytes);
        draw(&files);
    }
}
