//! What a book may read.

use std::fs::File;

use super::blocks;
use crate::harness::{Book, CHAPTER, PAGE};

const OUTSIDE: &str = "outside what this book may read";

#[test]
fn a_book_reaches_its_repository_and_no_further() {
    let mut book = Book::chapter(&blocks(&["use \"../../common.calc\"\nanswer_to_all"]));
    book.build_fails(&["page.md:4:", OUTSIDE]);
    book.write("../common.calc", "answer_to_all = 42")
        .build_fails(&[OUTSIDE]);
    book.write("../.git/HEAD", "ref").build().shows(PAGE, "42");
}

#[test]
fn git_and_the_output_are_out_of_bounds() {
    let mut book = Book::chapter("# Title\n");
    book.write(".git/config", "token").build();
    for path in ["../.git/config", "../book/page.html"] {
        book.write(CHAPTER, format!("{{{{#include {path}}}}}\n"));
        book.build_fails(&["page.md:1:", OUTSIDE]);
    }
}

#[test]
fn an_absolute_path_is_refused() {
    let mut book = Book::new(&[("content/data.csv", "a,b\n1,2\n")]);
    let code = format!("csv({:?})", book.path("content/data.csv"));
    book.write(CHAPTER, blocks(&[&code]))
        .build_fails(&["page.md:4:", "absolute path"]);
}

#[test]
fn names_match_in_either_unicode_form_and_are_written_composed() {
    let mut book = Book::chapter(&blocks(&["use \"caf\u{e9}/\u{30ac}.calc\"\nx"]));
    book.write("content/cafe\u{301}/\u{30ab}\u{3099}.calc", "x = 42")
        .build()
        .shows(PAGE, "42");
    assert!(book.files("book").contains_key("caf\u{e9}/\u{30ac}.calc"));
}

#[test]
#[cfg(target_os = "linux")]
fn two_files_whose_names_differ_only_in_form_are_an_error() {
    Book::new(&[
        ("content/\u{30ac}.md", "# One\n"),
        ("content/\u{30ab}\u{3099}.md", "# Two\n"),
    ])
    .build_fails(&["\u{30ac}.md", "Unicode"]);
}

#[test]
fn a_data_file_has_a_limit() {
    let mut book = Book::chapter(&blocks(&["csv(\"../huge.csv\")"]));
    let huge = File::create(book.path("huge.csv")).unwrap();
    huge.set_len((32 << 20) + 1).unwrap();
    book.build_fails(&["page.md:4:", "32 MiB"]);
}
