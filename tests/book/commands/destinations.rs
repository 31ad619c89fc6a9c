//! Where a site may not go.

use crate::harness::{Book, CHAPTER, Run};

fn book() -> Book {
    Book::new(&[
        (CHAPTER, "# Title\n\n{{#include ../data/part.txt}}\n"),
        ("data/part.txt", "Included."),
        ("templates/css/mine.css", "p {}"),
        (".git/HEAD", "ref"),
    ])
}

#[test]
fn a_destination_that_would_put_sources_at_risk_is_refused() {
    let mut book = book();
    let before = book.files("..");
    let folders = [
        ".",
        "..",
        "content",
        "content/out",
        "new/../content",
        "templates/out",
    ];
    for folder in folders
        .into_iter()
        .chain([".git/out", ".mexbook", "data", "data/part.txt"])
    {
        book.run(&["build", "--keep-going", "-d", folder])
            .failed()
            .says(&["the site cannot go in"]);
        assert!(book.files("..") == before, "{folder}");
    }
}

#[test]
fn a_refused_build_dir_is_reported_at_its_line() {
    let mut book = book();
    book.write("book.toml", "[build]\nbuild-dir = \"content\"\n");
    book.build_fails(&["book.toml:2:", "sources"]);
    book.run(&["check"]).failed();
    book.run(&["clean"]).failed();
    book.run(&["build", "-d", "out"]).succeeded();
}

#[test]
fn the_destination_starts_from_the_current_folder() {
    let book = book();
    Run::of(
        book.command(&["build", "root", "-d", "site"])
            .current_dir(book.path("..")),
    )
    .succeeded();
    assert!(book.read("../site/page.html").contains("Included."));
}

#[test]
fn sources_in_the_root_leave_out_every_output() {
    let mut book = Book::new(&[
        ("book.toml", "[book]\nsrc = \".\"\n"),
        ("page.md", "# Title\n"),
        ("part/two.md", "# Two\n"),
    ]);
    let site = book.build().files("book");
    book.run(&["build", "-d", "out"]).succeeded();
    assert!(book.files("out") == site);
    assert!(book.build().files("book") == site);
    book.run(&["build", "-d", "part"])
        .failed()
        .says(&["sources"]);
}

#[test]
fn two_sources_with_one_output_path_are_an_error() {
    for rival in [
        "content/page.html",
        "content/PAGE.html",
        "content/page.html/inner.txt",
    ] {
        Book::chapter("# Title\n")
            .write(rival, "Rival")
            .build_fails(&[CHAPTER, rival]);
    }
    Book::new(&[
        ("content/README.md", "# One\n"),
        ("content/index.md", "# Two\n"),
    ])
    .build_fails(&["README.md", "index.md"]);
    Book::chapter("# Title\n")
        .write("content/_mexbook/manifest.json", "{}")
        .build_fails(&["content/_mexbook/manifest.json"]);
}
