//! What mexbook does not act on is named, and ordinary prose is left in peace.

use super::{assert_warns, page_of};
use crate::harness::{Book, PAGE};

#[test]
fn foreign_syntax_is_quoted_once_in_a_file() {
    for (syntax, quoted) in [
        (
            "```{prf:theorem} Squares\nSo.\n```",
            "{prf:theorem} Squares",
        ),
        (":::{note}\nSo.", ":::{note}"),
        ("See {ref}`squares`.", "{ref}`squares`"),
        ("(squares)=", "(squares)="),
        ("!!! note \"Mind\"\n    So.", "!!! note \"Mind\""),
        (r"See \@ref(eq:unit).", r"\@ref(eq:unit)"),
        (r"$$a (\#eq:unit)$$", r"(\#eq:unit)"),
        ("{{#quiz a.toml}}", "{{#quiz a.toml}}"),
        ("{{< video a >}}", "{{< video a >}}"),
        ("{% hint %}", "{% hint %}"),
        (
            "\\begin{tikzcd}\nU \\arrow[r] & V\n\\end{tikzcd}",
            r"\begin{tikzcd}",
        ),
        (r"It is \emph{odd}.", r"\emph{odd}"),
        (r"\newpage", r"\newpage"),
        ("```{r, echo=FALSE}\n1\n```", "{r, echo=FALSE}"),
        ("[Words]{.smallcaps}", "{.smallcaps}"),
        ("![[page]]", "![[page]]"),
        ("It is %%not%% so.", "%%not%%"),
        ("It is ==very== so.", "==very=="),
        ("これは==大切==です。", "==大切=="),
        ("It is so. ^3f9a2c", "^3f9a2c"),
        ("It is so.[^why]", "[^why]"),
        ("It is `{r} 1 + 1`.", "{r} 1 + 1"),
        (r"\newtheorem{fact}{Fact}", r"\newtheorem{fact}"),
        ("@[card](https://a.org)", "@[card](https://a.org)"),
        ("![](a.png =250x)", "=250x"),
    ] {
        let mut book = Book::chapter(&format!("{syntax}\n\n{syntax}\n"));
        assert_warns(&mut book, &[&format!("`{quoted}` is"), "page.md:1:"]);
        book.last().says(&["with 1 warning:"]);
    }
}

#[test]
fn an_embedded_page_stays_as_it_is_written() {
    let mut book = Book::chapter(r"![[nim]], \![[nim]], \![[dot.png]]");
    book.write("content/nim.md", "# Nim")
        .write("content/dot.png", "");
    assert_warns(&mut book, &["`![[nim]]` is an embed", "with 1 warning:"]);
    (book.page(PAGE).main())
        .has(r#"![[nim]], !<a href="nim.html">nim</a>, !<a href="dot.png">dot.png</a>"#);
}

#[test]
fn a_footnote_that_is_never_written_is_not_called_another_tools_syntax() {
    let mut book = Book::chapter("It is so.[^why]");
    assert_warns(&mut book, &["a footnote that is never written"]);
    book.last().never_says("does not act on");
}

#[test]
fn a_long_highlight_and_an_environment_in_raw_html_are_named() {
    let highlight = format!("=={}end==", "many words ".repeat(20));
    assert_warns(&mut Book::chapter(&highlight), &["a highlight"]);
    let mut book = Book::chapter("<h2>Stokes</h2>\n>[!thm]\n>It holds.");
    assert_warns(&mut book, &[":2:1", "not an environment"]);
}

#[test]
fn ordinary_prose_and_escapes_get_no_warning() {
    page_of(
        "Open C:\\temp\\new or \\\\host\\share, split at \\n, and take A \\ B.\n\
         Wow!!! Is a == b == c? It is 100%% sure, f(x)= 2, {a, b}, {{1}, {2}} and std::vector.\n\n\
         Match [^abc] or x[^a-z], take x ^2, and type ``{r} 1``.\n\n\
         !!! Really\n\n\\\\emph{a} \\{{#quiz a}} \\!!! note `\\emph{a}` $\\text{a}$\n\n\
         ```{.python}\n\\emph{a}\n```\n",
    );
}

#[test]
fn unclosed_html_is_shown_and_swallows_nothing() {
    for (opening, shown) in [
        ("<!-- two", "&lt;!-- two"),
        ("<div>\n<!-- two\n\n-->\n</div>", "&lt;!-- two"),
        ("<SCRIPT>\n\n<style>", "&lt;style&gt;"),
        ("A <textarea> and a <title>", "&lt;title&gt;"),
        ("<style>\n```a:<style>\n```", "name\">&lt;style&gt;<"),
        ("<div class=\"a", "&lt;div class"),
    ] {
        let mut book = Book::chapter(&format!(
            "<!-- one -->\n\n{opening}\n\n*Three* $x$ $\\bad$\n"
        ));
        assert_warns(&mut book, &["is never closed"]);
        (book.page(PAGE).main())
            .has(shown)
            .has("<em>Three</em>")
            .has("<math");
    }
    let closed = "<script>\nlet a = '<!-- <table>';\n\n</script>\n<div title=\"<style>\">b</div>";
    page_of(&format!("{closed}\n\n`<!--` and <!-->")).has(closed);
}

#[test]
fn a_notebook_is_named_unless_it_is_for_download() {
    let mut book = Book::chapter("# T");
    assert_warns(book.write("content/a.Rmd", "# A"), &["a.Rmd", "`a.md`"]);
    book.write("content/page.md", "[Source](a.Rmd)");
    book.build().last().never_says("warning");
}
