//! A page lists its neighbourhood, however large the book.

use crate::harness::{Book, Html};

/// One part, in which chapter 0 has all the others nested in it.
fn nested_book(chapters: usize) -> Book {
    let mut book = Book::new(&[]);
    let mut summary = "# Summary\n\n# The part\n\n".to_owned();
    for number in 0..chapters {
        let indent = if number == 0 { "" } else { "  " };
        summary += &format!("{indent}- [Title {number}](c{number}.md)\n");
        book.write(&format!("content/c{number}.md"), "Text.\n");
    }
    book.write("content/SUMMARY.md", summary).build();
    book
}

fn lists(page: &Html, number: usize) -> bool {
    page.count(&format!("<span>Title {number}</span>")) > 0
}

#[test]
fn a_small_book_is_listed_whole_on_every_page() {
    let page = nested_book(59).page("c58.html");
    assert!((0..59).all(|number| lists(&page, number)));
    page.lacks(r#"class="gap""#)
        .has(r#"href="c58.html" aria-current="page""#)
        .lacks(r#"rel="next""#);
}

#[test]
fn a_large_book_shows_ancestors_neighbours_and_gaps() {
    let book = nested_book(200);
    let page = book.page("c100.html");
    let listed: Vec<_> = (0..200).filter(|number| lists(&page, *number)).collect();
    assert_eq!(listed, Vec::from_iter([0].into_iter().chain(70..130)));
    assert_eq!(page.count(r#"class="gap""#), 2);
    page.has(r#"<li class="part">The part</li>"#)
        .has(r#"href="_mexbook/contents.html""#)
        .has(r#"rel="prev" href="c99.html""#)
        .has(r#"rel="next" href="c101.html""#);

    let contents = book.page("_mexbook/contents.html").main();
    assert!((0..200).all(|number| lists(&contents, number)));
}

#[test]
fn a_chapter_opens_with_its_number_and_part_but_an_afterword_with_neither() {
    let summary = "# Summary\n\n# Games\n\n- [Nim](nim.md)\n\n[Afterword](end.md)\n";
    let mut book = Book::new(&[
        ("content/SUMMARY.md", summary),
        ("content/nim.md", "# Nim\n"),
        ("content/end.md", "# Afterword\n"),
    ]);
    book.build()
        .page("nim.html")
        .has("<span>Chapter 1</span><span>Games</span>");
    book.page("end.html").lacks("<span>Games</span>");
}

#[test]
fn a_page_lists_its_second_and_third_level_headings() {
    let mut book = Book::chapter("# One\n\n## Two\n\n### Three\n\n#### Four\n");
    book.build()
        .page("page.html")
        .has(r##"<a href="#two">Two</a>"##)
        .has(r##"<a href="#three">Three</a>"##)
        .lacks("#one")
        .lacks("#four");
}
