//! Arguments, exit statuses and the commands that need no book.

use std::fs::File;

use serde_json::{Value, json};

use super::blocks;
use crate::harness::{Book, CHAPTER, Run, eval, mexbook};

#[test]
fn wrong_usage_is_status_two() {
    let mistakes: [&[&str]; 6] = [
        &[],
        &["biuld"],
        &["build", "--fast"],
        &["eval", "--jsno"],
        &["eval", "--budget", "0", "1"],
        &["completions", "teletype"],
    ];
    for arguments in mistakes {
        Run::of(&mut mexbook(arguments)).exited(2);
    }
}

#[test]
fn a_folder_without_a_book_is_an_error_and_stays_empty() {
    let mut book = Book::new(&[]);
    book.run(&["build", "nowhere"]).failed().says(&["nowhere"]);
    book.run(&["build", "--keep-going"])
        .failed()
        .says(&["content"]);
    assert!(book.files("").is_empty());
}

#[test]
fn a_new_book_passes_check_and_shows_a_computed_table() {
    let mut book = Book::new(&[]);
    book.run(&["init"])
        .succeeded()
        .says(&["book.toml", "mexbook serve"]);
    book.run(&["check"]).succeeded();
    book.build().shows("index.html", "add up to 55");
    book.page("nim.html").main().has("<table").has("<svg");
}

#[test]
fn init_overwrites_nothing_and_hides_no_chapter() {
    let mut book = Book::new(&[("book.toml", "# Mine\n"), (CHAPTER, "# Mine\n")]);
    book.run(&["init"]).succeeded();
    assert_eq!(book.read("book.toml"), "# Mine\n");
    assert_eq!(Vec::from_iter(book.files("content").keys()), ["page.md"]);
    book.run(&["init"]).succeeded().says(&["unchanged"]);
}

#[test]
fn eval_takes_code_that_opens_with_a_minus_sign() {
    let run = Run::of(&mut mexbook(&["eval", "--json", "-2^2"]));
    assert_eq!(run.succeeded().stdout, "-4\n");
}

#[test]
fn eval_reads_standard_input_and_files_from_the_current_folder() {
    let book = Book::new(&[
        (
            "input",
            "use \"double.calc\"\r\ndouble(rows(csv(\"runs.csv\"))[0][1])\r\n",
        ),
        ("double.calc", "double(x) = 2 * x"),
        ("runs.csv", "tea,score\nsencha,21\n"),
    ]);
    let input = File::open(book.path("input")).unwrap();
    let run = Run::of(book.command(&["eval", "--json"]).stdin(input));
    assert_eq!(run.succeeded().stdout, "42\n");
}

#[test]
fn an_error_in_eval_has_its_place_and_prints_no_value() {
    let run = eval("x = 1\nx\nx + nope");
    assert_eq!(run.failed().says(&[":3:5", "nope"]).stdout, "");
}

#[test]
fn eval_heeds_a_blocks_options() {
    assert!(
        eval("#| error: true\n1 / 0")
            .succeeded()
            .stdout
            .contains("zero")
    );
    eval("#| error: true\n1")
        .succeeded()
        .says(&["warning", "does not fail"]);
    assert_eq!(eval("#| eval: false\n1 / 0").succeeded().stdout, "");
}

#[test]
fn the_budget_of_eval_is_a_multiple_of_the_default() {
    let search = "families(\"??????????????X\", \"quadruplet\")";
    let run = Run::of(&mut mexbook(&["eval", "--budget", "3", search]));
    run.failed().says(&["3,000,000,000"]);
}

#[test]
fn check_fails_on_a_warning_and_writes_nothing() {
    let mut book = Book::chapter(&(blocks(&["check 1 < 2"]) + "\n[Go](nowhere.md)\n"));
    let run = book.run(&["check", "--json"]).failed();
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    let warning = &report["diagnostics"][0];
    assert_eq!(
        json!([report["success"], report["claims"]]),
        json!([false, 1])
    );
    assert_eq!(
        json!([warning["severity"], warning["file"], warning["line"]]),
        json!(["warning", CHAPTER, 7])
    );
    assert_eq!(book.files("").len(), 1);
    book.build()
        .last()
        .says(&["Built 1 page with 1 warning", "1 claim checked"]);
}

#[test]
fn doc_describes_a_function_or_suggests_one() {
    let run = Run::of(&mut mexbook(&["doc", "factorial"]));
    assert!(run.succeeded().stdout.contains("factorial("));
    Run::of(&mut mexbook(&["doc", "factorail"]))
        .failed()
        .says(&["`factorial`"]);
}

#[test]
fn doc_describes_both_the_function_and_the_block_option_of_one_name() {
    let run = Run::of(&mut mexbook(&["doc", "label"]));
    let text = &run.succeeded().stdout;
    assert!(text.contains("`label(at,") && text.contains("`#| label:"));
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "fish", "zsh"] {
        let run = Run::of(&mut mexbook(&["completions", shell]));
        assert!(run.succeeded().stdout.contains("keep-going"));
    }
}
