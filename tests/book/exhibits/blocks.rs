//! Captions, code, pickers, claims and errors.

use super::{assert_order, drawn, drawn_as};
use crate::harness::{Book, PAGE, eval};

#[test]
fn a_table_is_captioned_above_and_a_figure_below() {
    let table = "#| caption: Words.\ntable([[1]])";
    assert_order(&drawn(table), &["<figcaption", "<table"]);
    assert_order(&drawn_as("{#fig-a}", table), &["<table", "<figcaption"]);
    let grid = "#| caption: Words.\ngrid([[1]])";
    assert_order(&drawn(grid), &["<table", "<figcaption"]);
    assert_order(&drawn_as("{#tbl-a}", grid), &["<figcaption", "<table"]);
}

#[test]
fn code_is_folded_shown_or_hidden() {
    assert_order(&drawn("6 * 7"), &["42", "<details", "<code"]);
    let shown = drawn("#| code: show\n6 * 7");
    assert_order(shown.lacks("<details").lacks("#|"), &["<code", "42"]);
    drawn("#| code: hide\n6 * 7").lacks("<code").shows("42");
}

#[test]
fn an_answer_box_gives_away_neither_its_code_nor_its_value() {
    let page = drawn("secret = 6 * 7\nanswer(secret)");
    page.has("<input").lacks("secret");
    assert!(!page.text().contains("42"));
}

#[test]
fn a_block_that_shows_nothing_gives_its_first_line_or_vanishes() {
    drawn("f(n) = n + 1\ng(n) = n").has("<samp>f(n) = n + 1</samp>");
    drawn("#| code: hide\nx = 1").lacks("block");
}

#[test]
fn code_that_is_not_run_or_must_fail_is_in_plain_view() {
    drawn("#| eval: false\n1 / 0")
        .lacks("<details")
        .shows("1 / 0")
        .shows("not run");
    let lesson = drawn("#| error: true\n1 / 0");
    lesson
        .lacks("<details")
        .lacks("page.md")
        .shows("as it should")
        .shows("zero");
}

#[test]
fn an_error_stands_where_its_block_does() {
    let mut book = Book::chapter("# T\n\n```calc\nx = nope\n```\n\n```calc\nx + 1\n```\n");
    book.run(&["build", "--keep-going"]).failed();
    let page = book.page(PAGE).main();
    assert_order(&page, &["failure", "page.md:4:5", "an earlier error"]);
}

#[test]
fn every_case_of_a_picker_is_in_the_page_and_in_the_terminal() {
    let code = "#| vary: q in [2, 3]\nq^10";
    assert_order(&drawn(code), &[" checked>", "1024", "<input", "59049"]);
    assert_eq!(eval(code).stdout, "q = 2\n  1024\n\nq = 3\n  59049\n");
}

#[test]
fn claims_give_their_verdict_in_words() {
    drawn("check a ⊕ b == b ⊕ a for a in 0..63 for b in 0..63").shows("Checked in all 4,096 cases");
    let refuted = eval("refute is_prime(n^2 + n + 41) for n in 0..100");
    assert!(
        refuted.stdout.contains("False for n = 40"),
        "{}",
        refuted.stdout
    );
}

#[test]
fn computed_strings_stay_text_in_every_exhibit() {
    let page = drawn(
        r#"#| code: hide
s = '"><script>'
s
table([[s]], header=[s], row_header=[s], corner=s)
operation_table([s], [s], lambda a, b: a)
beside({s: grid([[s]], header=[s], row_header=[s]), "b": s}, between=s)
bar_chart({s: 1}, x_label=s, y_label=s)
line_chart({s: [(1, 2)]})
heatmap([[1]], x_label=s)
check s == t for t in [s]
answer(s)"#,
    );
    page.lacks("<script").has("&quot;&gt;&lt;script&gt;");
}
