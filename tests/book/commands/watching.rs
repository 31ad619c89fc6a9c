//! Every kind of save is seen, and runs only what it affects.

use super::blocks;
use crate::harness::{Book, CHAPTER, PAGE, Session};

const URL: &str = "/page.html";

#[test]
fn watch_builds_on_every_save_and_keeps_values_in_memory() {
    let mut book = Book::chapter(&blocks(&["a = 6", "a * 7"]));
    let watch = Session::start(book.command(&["watch"]));
    assert_eq!(watch.evaluated(), 2);
    book.shows(PAGE, "42").edit(CHAPTER, "* 7", "* 9");
    assert_eq!(watch.evaluated(), 1);
    book.shows(PAGE, "54").edit(CHAPTER, "Title", "Heading");
    assert_eq!(watch.evaluated(), 0);
    book.shows(PAGE, "Heading").edit(CHAPTER, "* 9", "* nope");
    watch.says("Failed with 1 error");
    book.shows(PAGE, "54");
}

#[test]
fn edits_to_all_that_a_page_depends_on_are_seen() {
    let code = "use \"../lib/deep/x.calc\"\nx + rows(csv(\"../data/runs.csv\"))[0][0]";
    let mut book = Book::new(&[
        (
            CHAPTER,
            &(blocks(&[code]) + "\n{{#include ../part.txt}}\n\n$\\own$\n"),
        ),
        (
            "book.toml",
            "[book]\ntitle = \"First\"\n[preprocessor.katex]\nmacros = \"macros.txt\"\n",
        ),
        ("macros.txt", "\\own:{\\alpha}"),
        ("part.txt", "Included."),
        ("lib/deep/x.calc", "x = 1000"),
    ]);
    let server = Session::serve(&book);
    server.shows(URL, "no file `data/runs.csv`");
    let saves = [
        ("data/runs.csv", "a,b\n1,2\n", "1001"),
        ("data/runs.csv", "a,b\n2,2\n", "1002"),
        ("lib/deep/x.calc", "x = 2000", "2002"),
        ("part.txt", "Revised.", "Revised."),
        ("macros.txt", "\\own:{\\beta}", "β"),
        (
            "content/SUMMARY.md",
            "- [In the contents](page.md)\n",
            "In the contents",
        ),
        ("book.toml", "[book]\ntitle = \"Second\"\n", "Second"),
        ("templates/page.html", "Bare {{ content }}", "Bare"),
    ];
    for (path, text, words) in saves {
        book.write(path, text);
        server.shows(URL, words);
    }
}

#[test]
fn new_renamed_and_deleted_files_are_seen() {
    let mut book = Book::chapter("# Title\n");
    let server = Session::serve(&book);
    server.evaluated();
    book.write("content/part/deep/new.md", "# Newcomer\n");
    server.shows("/part/deep/new.html", "Newcomer");
    book.rename("content/part", "content/moved");
    let moved = server.until("/part/deep/new.html", |it| it.status == 307);
    assert!(moved.head.contains("location: /moved/deep/new.html"));
    book.write("content/moved/deep/new.md", "# Mover\n");
    server.shows("/moved/deep/new.html", "Mover");
    book.remove("content/moved");
    server.until("/moved/deep/new.html", |it| it.status == 404);
}

#[test]
fn saves_by_rename_are_seen_again_and_again() {
    let mut book = Book::chapter("# Title\n");
    let server = Session::serve(&book);
    for save in 1..=3 {
        let words = format!("Save {save}");
        book.write("content/.page.swap", &words)
            .rename("content/.page.swap", CHAPTER);
        server.shows(URL, &words);

        // As a checkout may, this replaces the whole folder.
        let words = format!("Folder {save}");
        book.write("next/page.md", &words)
            .remove("content")
            .rename("next", "content");
        server.shows(URL, &words);
    }
}

#[test]
#[cfg(unix)] // Windows cannot rename the folder that a program runs in.
fn a_replaced_root_is_seen_with_events_and_by_polling() {
    for flags in [&[][..], &["--poll"]] {
        let mut book = Book::chapter("# First\n");
        let server = Session::start(book.command(&[&["serve", "-p", "0"], flags].concat()));
        server.shows(URL, "First");
        book.write("../next/content/page.md", "# The second\n");
        let folder = book.root().parent().unwrap().to_owned();
        std::fs::rename(book.root(), folder.join("old")).unwrap();
        std::fs::rename(folder.join("next"), book.root()).unwrap();
        server.shows(URL, "The second");
        book.write(CHAPTER, "# And the third\n");
        server.shows(URL, "And the third");
    }
}

#[test]
fn watch_mends_a_page_that_was_deleted_behind_its_back() {
    let mut book = Book::new(&[(CHAPTER, "# One\n"), ("content/z.md", "# Z\n\nFirst.\n")]);
    let watch = Session::start(book.command(&["watch"]));
    watch.evaluated();
    book.remove("book/page.html")
        .edit("content/z.md", "First", "Second");
    watch.evaluated();
    book.shows(PAGE, "One").shows("z.html", "Second");
}
