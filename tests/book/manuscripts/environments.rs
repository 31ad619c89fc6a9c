//! The spellings of an environment, and the table of kinds.

use super::{assert_warns, page_of};
use crate::harness::{Book, PAGE};

#[test]
fn every_spelling_gives_the_same_page() {
    let quoted = page_of("> [!theorem] *Odd* $k$ {#thm-odd}\n> One.\n>\n> Two.\n\nBy [@thm-odd].");
    quoted.shows("Theorem 1.1 Odd").shows("By Theorem 1.1.");
    for spelling in [
        "::: theorem *Odd* $k$ {#thm-odd}\nOne.\n\nTwo.\n:::",
        ":::THM[*Odd* $k$] {#thm-odd}\n\nOne.\n\nTwo.\n\n::::::",
        "::: {#thm-odd .theorem name=\"*Odd* $k$\"} :::\nOne.\n\nTwo.\n:::",
        "::: {#thm-odd}\n## *Odd* $k$\nOne.\n\nTwo.\n:::",
        "```admonish theorem title=\"*Odd* $k$\", id=\"thm-odd\"\nOne.\n\nTwo.\n```",
        "\\begin{theorem}[*Odd* $k$]\\label{thm-odd}\nOne.\n\nTwo.\n\\end{theorem}",
        "\\begin{thm}[*Odd* $k$]\n    \\label{thm-odd}\n    One.\n\n    Two.\n\\end{thm}",
        "\\begin{thm} [*Odd* $k$] \\label{thm-odd} One.\n\nTwo.\\end{thm}",
    ] {
        let page = page_of(&format!("{spelling}\nBy [@thm-odd]."));
        assert_eq!(page, quoted, "{spelling}");
    }
}

#[test]
fn spellings_nest_in_each_other_and_in_lists_and_quotations() {
    let quoted = page_of(
        "1. > [!exercise]\n   > - a\n   >\n   > > [!hint]\n   > > > [!proof]\n   > > > b\n   >\n   > c\n\n2. d",
    );
    let mixed = page_of(
        "1. :::: exercise\n   - a\n   ~~~admonish hint\n   \\begin{proof} b \\end{proof}\n   ~~~\n   c\n   ::::\n\n2. d",
    );
    assert_eq!(mixed.0.replace(r#" id="admonition-hint""#, ""), quoted.0);
    page_of("> ::: note\n> $$\n> a > b\n> $$\n> :::\n> After.")
        .has("</div>\n<p>After.</p>\n</blockquote>")
        .has("a &gt; b");
}

#[test]
fn a_closing_line_ends_a_list_a_table_or_raw_html() {
    for last in [
        "- a",
        "| a |\n|---|",
        "<div>\na\n</div>",
        "> a",
        "- a\n  - b\n  ",
    ] {
        let gap = if last.ends_with(' ') { "" } else { "\n" };
        page_of(&format!("::: note\n{last}{gap}:::\n*After*"))
            .has("</div>\n<p><em>After</em></p>")
            .lacks(":::");
    }
}

#[test]
fn code_and_comments_hold_no_environments() {
    for chapter in [
        "````markdown\n```admonish\n::: note\n:::\n```\n````",
        "    ::: note\n    :::",
        "- a\n\n      ::: note\n      :::",
        "> ~~~\n> ::: note\n> ~~~",
        "<!--\n\n::: note\n\n-->",
    ] {
        page_of(chapter).has("::: note").lacks("environment");
    }
    page_of("```admonish tip \"Why\" collapsible=true\nSo.\n```")
        .has("<details")
        .lacks("collapsible");
    page_of("````admonish\n```\n:::\n```\n````").has("<code>:::\n</code></pre>\n</div>");
}

#[test]
fn a_box_shares_the_chapters_footnotes_links_and_values() {
    page_of(
        "```calc\nn = 6\n```\n\n```admonish info \"Why?\"\nSee[^a] [it], `{calc} n * 7`.\n```\n\n\
         [^a]: A letter.\n\n[it]: https://example.org",
    )
    .shows("Why? See1 it, 42.")
    .has(r#"href="https://example.org""#)
    .has(r#"id="admonition-why""#)
    .lacks("Information");
}

#[test]
fn each_tool_folds_in_its_own_way() {
    for (opening, closing) in [
        (":::details Why", ":::"),
        ("::: {.callout-tip collapse=\"true\"}", ":::"),
        ("```admonish collapsible=true", "```"),
        ("::: answer", ":::"),
    ] {
        page_of(&format!("{opening}\nSo.\n{closing}"))
            .has("<details")
            .lacks(" open");
    }
    page_of(":::message alert\nMind.\n:::").shows("Warning Mind.");
}

#[test]
fn further_kinds_are_numbered_unless_starred() {
    let kinds = [
        "conj",
        "axiom",
        "thm|*",
        "claim",
        "algorithm",
        "problem",
        "lemma*",
        "faq",
    ];
    let chapter = kinds.map(|kind| format!("> [!{kind}]\n\n")).concat();
    assert_eq!(
        page_of(&chapter).text(),
        "Conjecture 1.1 Axiom 1.2 Theorem Claim 1.3 Algorithm 1.1 Problem 1.1 Lemma Question"
    );
}

#[test]
fn a_book_adds_and_changes_kinds() {
    let mut book = Book::chapter(
        "::: lemma\n:::\n\n::: fact\n:::\n\n\\begin{puzzle}\\label{p}\n\\end{puzzle}\n\n\
         > [!remark]\n\n> [!aside]\n\n> [!question]\n\n[@p]",
    );
    let settings = "[translations.ja]\n[environments]\npuzzle.title = 'A <riddle>'\n\
        fact.counter = 'lemma'\nremark.counter = 'puzzle'\naside.counter = false\nquestion = {}\n";
    book.write("book.toml", settings).write(
        "templates/messages/ja.toml",
        "environments.puzzle = 'パズル'",
    );
    book.build().last().never_says("warning");
    book.shows(
        PAGE,
        "Lemma 1.1 Fact 1.2 A <riddle> 1.1 Remark 1.2 Aside Question 1.1 A <riddle> 1.1",
    )
    .shows("ja/page.html", "パズル 1.1 注意 1.2");
    book.edit("book.toml", "A <riddle>", "Teaser").build();
    book.shows(PAGE, "Teaser 1.1");
    book.edit("book.toml", "false", "3");
    book.build_fails(&["book.toml:6:", "must name a counter"]);
}

#[test]
fn counters_are_shared_in_any_order_and_a_stray_one_is_named() {
    let kinds = ["theorem", "aside", "fact", "definition", "lemma", "odd"];
    let mut book = Book::chapter(&kinds.map(|kind| format!("> [!{kind}]\n\n")).concat());
    let settings = "[environments]\naside.counter = 'fact'\nfact.counter = 'thm'\n\
        definition.counter = 'definition'\nodd.counter = 'theorm'\n";
    book.write("book.toml", settings);
    assert_warns(
        &mut book,
        &["book.toml:5:", "did you mean `theorem`", "1 warning"],
    );
    book.shows(
        PAGE,
        "Theorem 1.1 Aside 1.2 Fact 1.3 Definition 1.1 Lemma 1.4 Odd 1.1",
    );
}

#[test]
fn an_admonition_fence_takes_its_options() {
    page_of("``` ad-thm\ncollapse: open\ntitle: Odd $k$\nicon: book\nSo: yes.\ntitle: no\n```\n\n```ad-note\n\ncolor: red\n```")
        .has(" open><summary")
        .has("</summary>\n<p>So: yes.\ntitle: no</p>")
        .shows("Theorem 1.1 Odd")
        .shows("Note color: red")
        .has("<math");
}

#[test]
fn a_box_needs_no_warning_for_its_preprocessor_or_a_wide_split() {
    let mut book = Book::chapter("```admonish\n$$\\begin{split} &a &b \\end{split}$$\n```");
    book.write(
        "book.toml",
        "[preprocessor.admonish]\ncommand = 'mdbook-admonish'",
    );
    book.build().last().never_says("warning");
    book.page(PAGE).has("<mtable");
}

#[test]
fn quartos_figure_takes_its_last_paragraph_for_a_caption() {
    page_of("::: {#tbl-a}\n| a |\n|---|\n\nLetters\n:::\n\n| b |\n|---|\n\n: More {#tbl-b}\n")
        .shows("Table 1.1 Letters")
        .has("Letters</figcaption>")
        .shows("Table 1.2 More")
        .lacks("<p>");
}

#[test]
fn a_faulty_division_is_a_warning_and_loses_no_text() {
    for (chapter, words) in [
        (
            "a\n\n::: note\nText",
            [":3:1", "`::: note` is never closed"],
        ),
        ("> \\begin{proof}\n\nText", [":1:3", r"`\end{proof}`"]),
        ("```admonish\n::: tip\n```\nText", [":2:1", "never closed"]),
        ("Text\n\n:::", [":3:1", "no opening"]),
        ("::: theorm\nText\n:::", [":1:1", "did you mean `theorem`"]),
        (
            "::: {.aside}\nText\n:::",
            ["{.aside}", "[environments.aside]"],
        ),
        ("```admonish\nText $\\nothing$\n```", [":2:7", r"\nothing"]),
        ("```admonish\nText [@nothing]\n```", [":2:6", "label"]),
    ] {
        let mut book = Book::chapter(chapter);
        assert_warns(&mut book, &words);
        book.shows(PAGE, "Text");
    }
    Book::chapter("```admonish\n```\n$\\nothing$").build_fails(&[":3:2"]);
}

#[test]
fn divisions_nest_a_hundred_deep() {
    let nested = |depth| "::: note\n".repeat(depth) + "Deep\n" + &":::\n".repeat(depth);
    assert_eq!(page_of(&nested(100)).count("environment note"), 100);
    assert_warns(&mut Book::chapter(&nested(5000)), &[":101:1", "100"]);
}

#[test]
fn a_proofs_mark_is_on_its_last_line() {
    let mark = r#"<span class="end-mark"></span>"#;
    page_of("> [!proof]\n> $$a$$ holds.").has(&format!("holds.{mark}</p>"));
    page_of("> [!proof]\n> 1. a\n>    - b").has(&format!("<li>b{mark}</li>"));
    page_of("> [!proof]\n> So\n> $$a$$\n")
        .has(r#"<span class="end-mark"><span class="maths-display""#);
}
