//! The manual's examples of chapters and settings work, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::harness::{Book, CHAPTER, Html, PAGE};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn read(name: &str) -> String {
    fs::read_to_string(path(name))
        .unwrap()
        .replace("\r\n", "\n")
}

/// The text of each of a page's fences in one language.
fn examples(name: &str, language: &str) -> Vec<String> {
    let text = read(name);
    let opening = Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language.into())));
    let events: Vec<_> = Parser::new(&text).collect();
    let examples = events.windows(2).filter_map(|pair| match pair {
        [first, Event::Text(code)] if *first == opening => Some(code.to_string()),
        _ => None,
    });
    examples.collect()
}

/// The words after `mexbook` on a line of a shell, where double quotes hold one word.
fn arguments(command: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let pieces = command.strip_prefix("mexbook ").unwrap().split('"');
    for (index, piece) in pieces.enumerate() {
        if index % 2 == 0 {
            words.extend(piece.split_whitespace());
        } else {
            words.push(piece);
        }
    }
    words
}

#[test]
fn the_readmes_sample_makes_what_its_picture_shows() {
    Book::chapter(&examples("README.md", "markdown")[0])
        .build()
        .shows(PAGE, "Modulo 5, just 4 numbers")
        .shows(PAGE, "100 cases")
        .edit(CHAPTER, "n = 5", "n = 4")
        .build_fails(&["a = 2"]);
}

#[test]
fn the_tutorial_leads_to_a_published_book() {
    let page = "docs/tutorial.md";
    let scripts = examples(page, "sh");
    let mut pieces = examples(page, "markdown");
    let entry = pieces.remove(1);
    let chapter = "content/squares.md";

    let mut book = Book::new(&[]);
    book.run(&["init"]).succeeded();
    let summary = book.read("content/SUMMARY.md") + &entry;
    book.write("content/SUMMARY.md", summary)
        .write(chapter, pieces.join("\n"))
        .build_fails(&[examples(page, "text")[0].trim()])
        .edit(chapter, "check 2^n", "refute 2^n");

    // The first script serves the book, and a PDF needs a browser.
    let commands = scripts[1..].iter().flat_map(|script| script.lines());
    for command in commands.filter(|command| !command.ends_with(".pdf")) {
        book.run(&arguments(command)).succeeded();
    }
    book.shows("squares.html", "odd numbers add up to 100")
        .shows("squares.html", "So Theorem 2.1 gives")
        .shows("squares.html", "These 4 layers hold 16 cells.")
        .shows("squares.html", "it is 2500.");
    Html(book.read("sheet.html"))
        .shows("These 4 layers")
        .lacks("There are 50 terms");
}

#[test]
fn the_opening_chapter_builds() {
    let mut book = Book::chapter(&examples("docs/chapters.md", "markdown")[0]);
    book.build().last().never_says("warning");
    book.shows(PAGE, "one heap of 3, as Table 1.1 confirms")
        .shows(PAGE, "The first player, by Theorem 1.1");
}

#[test]
fn the_summary_and_the_figures_build() {
    let examples = examples("docs/chapters.md", "markdown");
    let mut book = Book::new(&[("content/SUMMARY.md", &examples[1])]);
    for name in ["preface.md", "nim.md", "credits.md", "heap.png"] {
        book.write(&format!("content/{name}"), "");
    }
    book.write("content/misère play.md", &examples[2])
        .build()
        .last()
        .never_says("warning");
    book.shows(
        "misère play.html",
        "Figure 1.1.1 A heap of five Table 1.1.1 The heaps",
    );
}

#[test]
fn the_environments_build() {
    let page = "docs/environments.md";
    let chapter = format!(
        "{}\n> [!fact]\n\n> [!puzzle]",
        examples(page, "markdown")[0]
    );
    let mut book = Book::chapter(&chapter);
    book.write("book.toml", &examples(page, "toml")[0]);
    book.build().last().never_says("warning");
    book.shows(PAGE, "Theorem 1.5 Parity")
        .shows(PAGE, "Fact 1.6 Puzzle 1.1");
}

#[test]
fn the_citations_and_the_index_build() {
    let example = |language| examples("docs/citations.md", language).remove(0);
    let mut book = Book::chapter(&example("markdown"));
    book.write("book.toml", example("toml"))
        .write("refs.bib", example("bibtex"))
        .build()
        .last()
        .never_says("warning");
    book.shows(PAGE, "Nim was solved long ago (Bouton 1901, p. 35).");
}

#[test]
fn the_macro_and_the_dot_fence_build() {
    let example = |page| examples(page, "markdown").remove(0);
    let mut book = Book::chapter(&(example("docs/tex.md") + "\n" + &example("docs/pictures.md")));
    book.run(&["check"]).succeeded();
    book.build().shows(PAGE, "⟨u,v⟩");
    book.page(PAGE).main().has("<svg").has("An automaton");
}

#[test]
fn the_settings_and_the_theme_take_effect() {
    let [values, translation, messages, refusals] = &examples("docs/settings.md", "toml")[..]
    else {
        panic!("an example is untested")
    };
    let publishing = &examples("docs/publishing.md", "toml")[0];
    let settings = format!("[book]\nlanguage = 'fr'\n{values}{translation}{publishing}");
    let mut book = Book::new(&[
        ("book.toml", &settings),
        (
            "content/nim.md",
            "# Nim {#nim}\n\nVoir [@nim].\n\n```calc\n#| error: true\nGF(6)\n```",
        ),
        (
            "templates/messages/fr.toml",
            &format!("{messages}{refusals}"),
        ),
        (
            "templates/page.html",
            &examples("docs/settings.md", "html")[0],
        ),
    ]);
    book.build().last().never_says("warning");
    book.shows("nim.html", "Voir Chapitre 1")
        .shows("nim.html", "aucun corps n’a 6 éléments");
    book.page("ja/nim.html")
        .shows("ゲームと体 is free to copy.");
    book.page("404.html").has("/REPOSITORY/");
}

#[test]
fn the_example_of_a_builtin_is_a_real_one() {
    let words = |code: &str| code.split_whitespace().collect::<String>();
    let example = &examples("docs/architecture.md", "rust")[0];
    assert!(words(&read("src/builtins/integers/mod.rs")).contains(&words(example)));
}

/// The ids that GitHub gives to a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let headings = text.lines().filter(|line| line.starts_with("##"));
    let anchor = |heading: &str| {
        let mut words = heading.trim_start_matches(['#', ' ']).to_lowercase();
        words.retain(|it| it.is_alphanumeric() || " -_".contains(it));
        words.replace(' ', "-")
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    let pages = fs::read_dir(path("docs"))
        .unwrap()
        .map(|it| it.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|it| it == "md"));
    for page in pages.chain([path("README.md")]) {
        for event in Parser::new(&fs::read_to_string(&page).unwrap()) {
            if let Event::Start(Tag::Link { dest_url, .. }) = event
                && !dest_url.contains("://")
            {
                let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
                let target = match file {
                    "" => page.clone(),
                    _ => page.with_file_name(file),
                };
                let is_found = match anchor {
                    "" => target.exists(),
                    _ => anchors(&target).iter().any(|it| it == anchor),
                };
                assert!(is_found, "{} in {}", dest_url, page.display());
            }
        }
    }
}

#[test]
fn the_examples_for_a_live_book_build() {
    let settings = examples("docs/live.md", "toml")[0].clone() + "[values]\nseed = 1";
    let mut book = Book::chapter(&examples("docs/live.md", "markdown").join("\n"));
    book.write("book.toml", settings)
        .run(&["check"])
        .succeeded();
    book.build()
        .shows(PAGE, "just 10 times")
        .shows(PAGE, "Another one");
}
