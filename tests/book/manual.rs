//! The examples in the manual's page on chapters.

use super::page_of;
use crate::harness::Book;

const MANUAL: &str = include_str!("../../../docs/chapters.md");

/// The text of each fence with this opening.
fn examples(fence: &str) -> Vec<String> {
    let manual = MANUAL.replace("\r\n", "\n");
    let (opening, closing) = (format!("\n{fence}markdown\n"), format!("\n{fence}\n"));
    let rests = manual.split(&opening).skip(1);
    rests
        .filter_map(|rest| Some(rest.split_once(&closing)?.0.to_owned()))
        .collect()
}

#[test]
fn the_opening_chapter_builds() {
    page_of(&examples("````")[0])
        .shows("one heap of 3, as Table 1.1 confirms")
        .shows("The first player, by Theorem 1.1");
}

#[test]
fn the_summary_and_the_figures_build() {
    let examples = examples("```");
    let mut book = Book::new(&[("content/SUMMARY.md", &examples[0])]);
    for name in ["preface.md", "nim.md", "credits.md", "heap.png"] {
        book.write(&format!("content/{name}"), "");
    }
    book.write("content/misère play.md", &examples[1])
        .build()
        .last()
        .never_says("warning");
    book.shows(
        "misère play.html",
        "Figure 1.1.1 A heap of five Table 1.1.1 The heaps",
    );
}
