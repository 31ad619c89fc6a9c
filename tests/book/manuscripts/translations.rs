//! Editions in other languages.

use crate::harness::Book;

fn half_translated() -> Book {
    Book::new(&[
        (
            "book.toml",
            "[book]\ntitle = 'Games'\n[translations.ja]\ntitle = 'ゲーム'\n",
        ),
        (
            "content/SUMMARY.md",
            "- [Heaps](nim.md)\n- [Sums](in/sums.md)\n",
        ),
        ("content/heap.png", ""),
        (
            "content/nim.md",
            "# Nim\n\n## Rules\n\n> [!theorem] {#thm}\n\n> [!lemma] {#extra}\n\n[J](nim.ja.md)\n",
        ),
        (
            "content/nim.ja.md",
            "# ニム\n\n> [!theorem] {#thm}\n\n[和](in/sums.md) ![山](heap.png)\n",
        ),
        (
            "content/in/sums.md",
            "# Sums\n\n[@thm] [@extra] [Rules](../nim.md#rules) <img src=\"../heap.png\">\n",
        ),
    ])
}

#[test]
fn a_translation_links_within_its_edition_and_shares_the_images() {
    let mut book = half_translated();
    book.build().last().never_says("warning");
    let page = book.page("ja/nim.html");
    page.main()
        .shows("定理 1.1")
        .has(r#"href="in/sums.html""#)
        .has(r#"src="../heap.png""#);
    page.shows("ゲーム");
    book.page("nim.html").main().has(r#"href="ja/nim.html""#);
    assert!(!book.path("book/nim.ja.html").exists());
}

#[test]
fn the_original_stands_in_for_an_untranslated_chapter() {
    half_translated()
        .build()
        .page("ja/in/sums.html")
        .main()
        .has(r#"href="../nim.html#thm""#)
        .has(r#"href="../../nim.html#extra""#)
        .has(r#"href="../../nim.html#rules""#)
        .has(r#"src="../../heap.png""#);
}

#[test]
fn the_contents_fall_back_on_the_translated_headings() {
    let mut book = half_translated();
    book.build()
        .page("ja/in/sums.html")
        .shows("ニム")
        .lacks("Heaps");
    book.write(
        "content/SUMMARY.ja.md",
        "- [和](in/sums.md)\n- [山崩し](nim.ja.md)\n",
    )
    .build();
    book.page("ja/in/sums.html").shows("山崩し");
    book.shows("ja/nim.html", "定理 2.1")
        .shows("nim.html", "Theorem 1.1");
}

#[test]
fn without_a_summary_a_translation_is_no_chapter_of_the_original() {
    let mut book = half_translated();
    book.remove("content/SUMMARY.md")
        .write("content/only.ja.md", "# 付録\n")
        .build();
    book.shows("ja/only.html", "付録")
        .shows("ja/nim.html", "ニム");
    book.page("nim.html").lacks("付録").lacks("ニム");
}

#[test]
fn a_fault_that_editions_share_is_reported_once() {
    let mut book = half_translated();
    book.edit("content/in/sums.md", "@extra", "@none")
        .build_fails(&[]);
    assert_eq!(
        book.last().stderr.matches("nothing has the label").count(),
        1
    );
}
