//! `{{#include}}` and its kin.

use super::assert_warns;
use crate::harness::{Book, CHAPTER, PAGE};

const CODE: &str = "one\n// ANCHOR: outer\ntwo\n// ANCHOR: inner\nthree\n// ANCHOR_END: inner\n// ANCHOR_END: outer\nfour\n";

fn with_code(chapter: &str) -> Book {
    Book::new(&[(CHAPTER, chapter), ("code.txt", CODE)])
}

#[test]
fn lines_are_picked_by_number_or_anchor() {
    let cases = [
        ("include ../code.txt:3", "two"),
        ("include ../code.txt:8:", "four"),
        ("include ../code.txt::1", "one"),
        ("include ../code.txt:3:4", "two\n// ANCHOR: inner"),
        ("include ../code.txt:outer", "two\nthree"),
        ("rustdoc_include ../code.txt:inner", "three"),
        ("include ../code.txt", CODE.trim_end()),
    ];
    let fences = cases.map(|(directive, _)| format!("```\n{{{{#{directive}}}}}\n```\n"));
    let page = with_code(&fences.concat()).build().page(PAGE).main();
    let samples = page.0.split("<code>").skip(1);
    let shown: Vec<_> = samples
        .filter_map(|rest| Some(rest.split_once("\n</code>")?.0))
        .collect();
    assert_eq!(shown, cases.map(|(_, lines)| lines));
}

#[test]
fn an_escaped_or_foreign_directive_stays_text() {
    with_code("`\\{{#include a.md}}` {{#if a}} {{ #include }}")
        .build()
        .shows(PAGE, "{{#include a.md}} {{#if a}} {{ #include }}");
    assert_warns(&mut with_code("Write `{{#include a.md}}`."), &["backslash"]);
}

#[test]
fn an_include_nests_from_its_own_folder_and_stays_in_its_quotation() {
    Book::new(&[
        (CHAPTER, "> [!lemma]\n> {{#include ../parts/a.md}}\n"),
        ("parts/a.md", "First.\n\n{{#include b.md}}\n"),
        ("parts/b.md", "Second.\n\nThird.\n"),
    ])
    .build()
    .page(PAGE)
    .has("<p>First.</p>\n<p>Second.</p>\n<p>Third.</p>\n</div>");
}

#[test]
fn an_error_in_an_included_file_is_reported_there() {
    Book::new(&[
        (
            CHAPTER,
            "# T\n\n- {{#include ../a.md:3}}\n\n```calc\n{{#include ../b.calc}}\n```\n\n[@after]\n",
        ),
        ("a.md", "\n\nSo $\\fracc$.\n"),
        ("b.calc", "x = 1\r\ny = nope\r\n"),
    ])
    .build_fails(&["a.md:3:5", "b.calc:2:5", "page.md:9:1"]);
}

#[test]
fn what_cannot_be_included_is_an_error() {
    with_code(
        "{{#include ../code.txt:iner}}\n{{#include ../code.txt:9}}\n{{#include ../code.txt:3:2}}\n\
         {{#include gone.md}}\n{{#include ../../beyond.md}}\n{{#include /rooted.md}}\n",
    )
    .write("../beyond.md", "Not ours.")
    .build_fails(&[
        "page.md:1:1",
        "did you mean `inner`",
        "no line 9",
        "ends before it starts",
    ])
    .last()
    .says(&[
        "page.md:4:1",
        "gone.md",
        "outside what this book may read",
        "not a relative path",
    ]);
}

#[test]
fn a_cycle_is_named() {
    Book::new(&[
        (CHAPTER, "{{#include ../a.md}}"),
        ("a.md", "{{#include content/page.md}}"),
    ])
    .build_fails(&["a.md:1:1", "content/page.md → a.md → content/page.md"]);
}

#[test]
fn includes_nest_a_hundred_deep_and_no_deeper() {
    let mut book = Book::chapter("{{#include ../1.md}}");
    for depth in 1..100 {
        book.write(
            &format!("{depth}.md"),
            format!("{{{{#include {}.md}}}}", depth + 1),
        );
    }
    book.write("100.md", "Bottom.")
        .build()
        .shows(PAGE, "Bottom.");
    book.write("100.md", "{{#include 101.md}}")
        .write("101.md", "");
    book.build_fails(&["100.md:1:1", "100 levels"]);
}

#[test]
fn includes_that_multiply_meet_the_limit_on_size() {
    let mut book = Book::chapter("{{#include ../0.md}}");
    for depth in 0..60 {
        let twice = format!("{{{{#include {}.md}}}}", depth + 1).repeat(2);
        book.write(&format!("{depth}.md"), twice);
    }
    let nothing = format!("{{{{#title {}}}}}", "a".repeat(10_000));
    book.write("60.md", nothing).build_fails(&["32 MiB"]);
}
