//! What stands round a chapter, and the pages that no chapter writes.

use crate::harness::{Book, PAGE};

const TRANSLATED: &str = "[book]\ntitle = \"Sums\"\n[translations.ja]\ntitle = \"和\"\n";

#[test]
fn a_book_without_an_index_gets_a_front_page_with_its_contents() {
    let mut book = Book::chapter("# Heaps\n");
    book.write(
        "book.toml",
        "[book]\ntitle = \"Nim\"\nauthors = [\"A\", \"B\"]\n",
    );
    let front = book.build().page("index.html");
    front.has("<title>Nim</title>").shows("A · B");
    front.main().has(r#"href="page.html""#).shows("Heaps");
    book.page(PAGE).has(r#"rel="prev" href="index.html""#);
    assert_eq!(book.read("book/.nojekyll"), "");
}

#[test]
fn main_holds_the_chapter_and_nothing_else() {
    let mut book = Book::new(&[("content/index.md", "Only this.\n")]);
    let page = book.build().page("index.html");
    page.has(r#"class="title-page""#);
    assert_eq!(page.main().0.trim(), "<p>Only this.</p>");
}

#[test]
fn a_page_is_described_by_its_opening_words() {
    let mut book = Book::chapter("# Heaps\n\nTwo players \"take\" turns.\n");
    book.write("book.toml", "[book]\ntitle = \"Nim\"\n");
    book.build()
        .page(PAGE)
        .has("<title>Heaps · Nim</title>")
        .has(r#"content="Two players &quot;take&quot; turns.""#);
}

#[test]
fn titles_and_settings_stay_text_on_every_page() {
    let mut book = Book::chapter("# \\<img src=x>\n\n## \\<img src=y>\n");
    let settings = r#"[book]
title = '"><img src=a>'
description = '"><img src=b>'
authors = ['"><img src=c>']
[output.html]
git-repository-url = '"><img src=d>'
"#;
    book.write("book.toml", settings).build();
    let generated = ["_mexbook/contents.html", "_mexbook/print.html", "404.html"];
    for path in [PAGE, "index.html"].into_iter().chain(generated) {
        book.page(path).lacks("<img").has("&lt;img src=x&gt;");
    }
}

#[test]
fn links_are_relative_and_encoded() {
    let mut book = Book::new(&[
        ("content/a/deep.md", "# Deep\n"),
        ("content/b 100%.md", "# Odd\n"),
    ]);
    book.build()
        .page("a/deep.html")
        .has(r#"href="../_mexbook/book.css""#)
        .has(r#"rel="next" href="../b%20100%25.html""#)
        .lacks(r#"href="/"#);
}

#[test]
fn settings_add_style_sheets_scripts_and_links() {
    let settings = r#"[output.html]
additional-css = ["extra.css"]
additional-js = ["extra.js"]
git-repository-url = "https://example.org/nim"
edit-url-template = "https://example.org/nim/edit/{path}"
"#;
    let mut book = Book::new(&[
        ("book.toml", settings),
        ("extra.css", "p {}"),
        ("extra.js", "1;"),
        ("content/a/b.md", "# B\n"),
    ]);
    book.build()
        .page("a/b.html")
        .has(r#"<link rel="stylesheet" href="../extra.css">"#)
        .has(r#"src="../extra.js""#)
        .has(r#"href="https://example.org/nim""#)
        .has(r#"href="https://example.org/nim/edit/content/a/b.md""#);
    assert_eq!(book.read("book/extra.css"), "p {}");
}

#[test]
fn the_authors_own_404_page_is_used_and_given_its_base() {
    let mut book = Book::new(&[
        ("book.toml", "[output.html]\nsite-url = \"/nim\"\n"),
        ("content/404.md", "# Lost\n"),
    ]);
    let page = book.build().page("404.html");
    page.has(r#"<base href="/nim/">"#).main().shows("Lost");
}

#[test]
fn chapters_may_take_the_names_of_generated_pages() {
    let mut book = Book::new(&[
        ("content/contents.md", "My contents.\n"),
        ("content/print.md", "My print.\n"),
    ]);
    book.build()
        .shows("contents.html", "My contents.")
        .shows("_mexbook/print.html", "My print.");
}

#[test]
fn the_contents_of_the_print_view_lead_to_its_chapters() {
    let mut book = Book::new(&[
        ("content/a/one.md", "# One\n"),
        ("content/two.md", "# Two\n"),
    ]);
    let print = book.build().page("_mexbook/print.html").main();
    let links = print.0.split(r##"href="#"##).skip(1);
    let ids: Vec<_> = links.filter_map(|rest| rest.split('"').next()).collect();
    assert_eq!(ids.len(), 2);
    for id in ids {
        let id = percent_encoding::percent_decode_str(id).decode_utf8_lossy();
        print.has(&format!(r#"<article id="{id}""#));
    }
}

#[test]
fn the_language_switch_keeps_the_page() {
    let mut book = Book::new(&[
        ("book.toml", TRANSLATED),
        ("content/a/b.md", "# B\n"),
        ("content/a/b.ja.md", "# 乙\n"),
    ]);
    book.build();
    book.page("a/b.html")
        .has(r#"href="../ja/a/b.html">日本語<"#);
    book.page("ja/a/b.html")
        .has(r#"<html lang="ja""#)
        .has(r#"href="../../a/b.html">English<"#)
        .shows("第1章");
    book.page("_mexbook/ja/print.html")
        .has(r#"href="../../_mexbook/print.html">English<"#);
}

#[test]
fn an_untranslated_chapter_says_so_and_keeps_its_language() {
    let mut book = Book::chapter("# Heaps\n");
    book.write("book.toml", TRANSLATED)
        .build()
        .page("ja/page.html")
        .has(r#"<main lang="en""#)
        .shows("まだ翻訳されていません");
}
