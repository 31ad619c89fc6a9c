//! One file as Markdown for other tools.

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::{assert_holds, exported};
use crate::harness::Book;

fn markdown(text: &str) -> String {
    exported(text, "out/post.md", &[]).1
}

#[test]
fn prose_keeps_its_structure() {
    let text = "---\ntitle: Post\nauthor: Ada\n---\n\n::: lemma Parity {#lem}\nIt is *even*.[^a]\n:::\n\n\
                By [@lem], [see](https://example.org/a_(b)):\n\n3. one\n4. two\n\n\
                (a) first\n(b) second\n\n| x | y |\n|--:|---|\n| `{calc} 6 * 7` | $|x|$ |\n\n[^a]: Why.\n";
    let wanted = "# Post\n\nAda\n\n> **Lemma 1** (Parity)\n>\n> It is *even*.[^1]\n\n\
                  By Lemma 1, [see](https://example.org/a_%28b%29):\n\n3. one\n4. two\n\n\
                  (a) first\n\n(b) second\n\n| x | y |\n| --: | --- |\n| 42 | $\\|x\\|$ |\n\n[^1]: Why.\n";
    assert_eq!(markdown(text), wanted);
}

#[test]
fn a_translation_with_no_heading_is_not_titled_with_its_language() {
    let mut book = Book::new(&[("nim.ja.md", "---\nlang: ja\n---\n\n訳")]);
    book.run(&["export", "nim.ja.md", "-o", "out/a.md"])
        .succeeded();
    assert_eq!(book.read("out/a.md"), "# nim\n\n訳\n");

    book.write("book.toml", "[translations.ja]")
        .write("content/heaps.ja.md", "訳");
    book.run(&["export", "content/heaps.ja.md", "-o", "out/a.md"])
        .succeeded();
    assert_eq!(book.read("out/a.md"), "# heaps\n\n訳\n");
}

#[test]
fn lettered_lists_keep_their_numerals() {
    let text = markdown("# T\n\n(xxviii) a\n(xxix) b\n(xxx) c\n");
    assert_holds(&text, &["(xxviii) a\n\n(xxix) b\n\n(xxx) c"]);
}

#[test]
fn formulas_need_no_macros_and_hold_nothing_that_markdown_would_change() {
    let text = r"$\newcommand{\N}{\mathbb{N}}$ Take $\{a*b<c\} \subset \N$ and $2\calc{1 + 2}$.

$$x = \calc{2^5}$$ {#eq-x}

So $\eqref{eq-x}$ holds.";
    assert_holds(
        &markdown(text),
        &[
            r"Take $\lbrace a\ast b< c\rbrace \subset\mathbb{N}$ and $2{(3)}$",
            "$$\nx = {32}\\tag*{(1)}\n$$",
            r"So ${\text{(1)}}$",
        ],
    );
}

#[test]
fn computed_strings_stay_text() {
    let strings = [
        "<img src=x>",
        "*a* _b_ `c` ~~d~~",
        "[a](b) ![c](d)",
        "# h",
        "1. x",
        "- y",
        "a|b \\| $x$ &amp;",
    ];
    let options = Options::ENABLE_TABLES | Options::ENABLE_MATH | Options::ENABLE_STRIKETHROUGH;
    for string in strings {
        let text = format!(
            "```calc\ns = r\"{string}\"\ns\ntable([[s]], header=[s])\n```\n\n`{{calc}} s`\n"
        );
        let output = markdown(&text);
        let mut shown = String::new();
        for event in Parser::new_ext(&output, options) {
            match event {
                Event::Text(text) => shown += &text,
                Event::Start(
                    Tag::Heading { .. }
                    | Tag::Paragraph
                    | Tag::Table(_)
                    | Tag::TableHead
                    | Tag::TableRow
                    | Tag::TableCell,
                )
                | Event::End(_) => {}
                other => panic!("{other:?} in:\n{output}"),
            }
        }
        assert_eq!(shown, format!("post{}", string.repeat(4)), "{output}");
    }
    let in_formula = markdown(r#"$\calc{"<b>$}"}$"#);
    assert_holds(&in_formula, &[r"{\lt}\text{b}{\gt}\$\rbrace"]);
}

#[test]
fn claims_workings_and_squares_are_written_out() {
    let text = "```calc\ncheck n^2 >= n for n in 0..9\nexplain gcd(12, 18)\n\
                magic_square(3)\n```";
    let parts = [
        "> ✓ **Checked** in all 10 cases",
        "**Working** $",
        "\n1. ",
        "| →\u{fe0e} 15 |",
    ];
    assert_holds(&markdown(text), &parts);
}

#[test]
fn pictures_are_files_beside_it_that_replace_no_others() {
    let text = "![Photo](img/a.png)\n\n```calc\nline_chart([(1, 1), (2, 4)], x_label=\"heap\")\n\
                graph([(1, 2)])\n```";
    let mut book = Book::new(&[
        ("post.md", text),
        ("img/a.png", "PNG"),
        ("out/a.png", "Mine"),
    ]);
    book.run(&["export", "post.md", "-o", "out/my post.md"])
        .succeeded();
    let output = book.read("out/my post.md");
    let pictures = Parser::new(&output).filter_map(|event| match event {
        Event::Start(Tag::Image { dest_url, .. }) => Some(book.read(&format!("out/{dest_url}"))),
        _ => None,
    });
    let [photo, chart, graph] = <[String; 3]>::try_from(Vec::from_iter(pictures)).unwrap();
    assert_eq!(
        (photo.as_str(), book.read("out/a.png").as_str()),
        ("PNG", "Mine")
    );
    assert_holds(&chart, &["<svg xmlns", ">heap<"]);
    assert!(graph.starts_with("<svg xmlns") && !(chart + &graph).contains("class="));
}

#[test]
fn a_link_to_a_neighbouring_post_stays_as_written() {
    let text = "# A\n\n[Next](b.md#end) or [again](a.md#a).\n";
    let mut book = Book::new(&[("a.md", text), ("b.md", "# End")]);
    book.run(&["export", "a.md", "-o", "out/a.md"]).succeeded();
    assert_holds(
        &book.read("out/a.md"),
        &["[Next](b.md#end) or [again](#a)."],
    );
}
