//! Links, images and anchors.

use super::assert_warns;
use crate::harness::Book;

const DEEP: &str = "content/part/deep.md";

fn book_with(deep: &str) -> Book {
    Book::new(&[
        (
            "content/top page.md",
            "# Top\n\n## 定義\n\n<a name=\"raw\"></a>\n",
        ),
        ("content/rings/README.md", "# Rings\n"),
        ("content/heap.png", ""),
        (DEEP, deep),
    ])
}

#[test]
fn every_way_to_name_a_page_gives_a_relative_link() {
    let cases = [
        (
            "../top%20page.md#定義",
            "../top%20page.html#%E5%AE%9A%E7%BE%A9",
        ),
        ("</top page.md#raw>", "../top%20page.html#raw"),
        ("../top%20page.html?a=1", "../top%20page.html?a=1"),
        ("../top%20page", "../top%20page.html"),
        ("../rings/README.md", "../rings/index.html"),
        ("../rings/README.html", "../rings/index.html"),
        ("../rings/", "../rings/index.html"),
        ("/", "../index.html"),
        ("./deep.md#deep", "#deep"),
        ("/heap.png", "../heap.png"),
        ("https://example.org/a.md", "https://example.org/a.md"),
    ];
    let links = cases
        .map(|(written, _)| format!("[a]({written})\n"))
        .concat();
    let mut book = book_with(&format!("# Deep\n{links}"));
    book.build().last().never_says("warning");
    let page = book.page("part/deep.html").main();
    let addresses = page.0.split("href=\"").skip(1);
    let addresses: Vec<_> = addresses
        .filter_map(|rest| rest.split('"').next())
        .collect();
    assert_eq!(addresses, cases.map(|(_, address)| address));
}

#[test]
fn raw_html_is_linked_alike() {
    book_with("<p><a href='/rings/README.md'><img src=/heap.png></a></p>\n")
        .build()
        .page("part/deep.html")
        .has("<p><a href='../rings/index.html'><img src=../heap.png></a></p>");
}

#[test]
fn what_leads_nowhere_is_a_warning_that_fails_check() {
    let mut book = book_with(
        "[a](../ring/README.md)\n![b](heap.png)\n[c](../rings/#ring)\n<img src=\"x.png\">\n[e](../../x.md)\n",
    );
    assert_warns(
        &mut book,
        &[
            "deep.md:1:1",
            "did you mean `rings/README.md`",
            "deep.md:2:1",
            "image",
        ],
    );
    book.last().says(&[
        "deep.md:3:1",
        "did you mean `rings`",
        "deep.md:4:11",
        "only what is inside",
    ]);
    book.page("part/deep.html")
        .has(r#"href="../ring/README.md""#);
    book.run(&["check"]).failed();
}

#[test]
fn a_link_to_an_unlisted_chapter_says_why_it_is_broken() {
    let mut book = book_with("[a](../rings/README.md)\n");
    book.write("content/SUMMARY.md", "- [Deep](part/deep.md)\n");
    assert_warns(&mut book, &["add it to `SUMMARY.md`"]);
}

#[test]
fn the_print_view_links_within_itself() {
    book_with("# Top\n\n[a](../top%20page.md#top) [b](../rings/) ![c](../heap.png) [d](#top)\n")
        .build()
        .page("_mexbook/print.html")
        .has(r#"id="top%20page.html:top""#)
        .has(r##"href="#top%2520page.html:top""##)
        .has(r#"id="rings/index.html""#)
        .has(r##"href="#rings/index.html">b<"##)
        .has(r#"src="../heap.png""#)
        .has(r##"href="#part/deep.html:top">d<"##);
}
