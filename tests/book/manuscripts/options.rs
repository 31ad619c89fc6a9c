//! Cells, their options, and the places of their errors.

use super::{assert_warns, page_of};
use crate::harness::{Book, CHAPTER};

#[test]
fn values_stand_in_headings_tables_captions_and_footnotes() {
    page_of(
        "```calc\n#| caption: \"Up to `{calc} n`,\n#|   as [here] says\"\nn = 6\n```\n\n\
         ## Case `{calc} n + 1`\n\n| `{calc} n | 8` | `{calc} n \\| 9` |\n|-|-|\n\n\
         > So `{calc} n *\n> n`.[^a]\n\n[^a]: Not `{calc} \"*a*\"`.\n\n[here]: https://example.org\n",
    )
    .shows("Up to 6, as here says")
    .shows("Case 7")
    .shows("14 15")
    .shows("So 36.")
    .shows("Not *a*.");
}

#[test]
fn a_value_in_a_formula_may_hold_braces_and_percent_signs() {
    page_of("$\\calc{len({1, 2}) + len(\"}\") + 47 % 10}$").has("<mn>10</mn>");
}

#[test]
fn option_lines_are_not_shown_as_code() {
    let page =
        page_of("```Calc\n#| code: SHOW\n#| vary: q in [11, 12]\n#| budget: 0.5\nq * q\n```\n");
    page.shows("121").shows("144").shows("q * q").lacks("#|");
}

#[test]
fn every_bad_option_is_reported_at_its_place() {
    Book::chapter(
        "```calc\n#| captoin: a\n#| code: open\n#| budget: -1\n#| eval: no\n#| eval: true\n\
         #| echo: false\n#| error\n#| vary:\n1\n```\n\n```calc {tbl-a}\n1\n```\n",
    )
    .build_fails(&[
        "page.md:2:4",
        "did you mean `caption`",
        "page.md:3:10",
        "`fold` or `show` or `hide`",
    ])
    .last()
    .says(&[
        "page.md:4:12",
        "page.md:5:10",
        "page.md:6:4",
        "twice",
        "page.md:7:4",
        "code: hide",
    ])
    .says(&["page.md:8:4", "page.md:9:9", "page.md:13:1"]);
}

#[test]
fn an_option_below_the_code_is_a_warning() {
    let mut book = Book::chapter("```calc\n1\n#| caption: Late\n```\n");
    assert_warns(&mut book, &["page.md:3:4", "too late"]);
}

#[test]
fn errors_keep_their_line_and_column_in_any_container() {
    let chapter = "---\ntitle: T\n---\n\
        1. Item\n\n   > ```calc\n   > #| caption: $\\oops$\n   > x = 1\n   > y = nope\n   > ```\n\n\
        > 語 `{calc} 1 +\n> nada` and $$\n> a + \\fracc\n> + \\calc{nil}\n> $$\n\n\
        ```calc\n#| vary: q in none\n1\n```\n";
    let places = [
        "page.md:7:19",
        "page.md:9:10",
        "page.md:13:3",
        "page.md:14:7",
        "page.md:15:11",
        "page.md:19:15",
    ];
    for line_end in ["\n", "\r\n", "\r"] {
        let mut book = Book::new(&[]);
        book.write(CHAPTER, chapter.replace('\n', line_end))
            .build_fails(&places);
    }
}
