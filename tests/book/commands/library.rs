//! The library's public functions.

use mexbook::{Format, Severity};

use super::blocks;
use crate::harness::{Book, CHAPTER, PAGE};

#[test]
fn a_program_builds_a_book_and_reads_its_diagnostics() {
    let mut book = Book::chapter(&blocks(&["check 2 < 3", "6 * 7"]));
    let report = mexbook::build(book.root(), None);
    assert!(report.success);
    assert_eq!((report.pages, report.evaluated, report.claims), (1, 2, 1));
    book.shows(PAGE, "42").edit(CHAPTER, "6 * 7", "6 * nope");

    let report = mexbook::check(book.root());
    assert!(!report.success);
    let [error] = &report.diagnostics[..] else {
        panic!("{report:?}")
    };
    let location = error.location.as_ref().unwrap();
    assert_eq!(error.severity, Severity::Error);
    assert_eq!(
        (&*location.file, location.line, location.column),
        (CHAPTER, 8, 5)
    );
    assert!(error.to_string().contains("6 * nope"));
}

#[test]
fn a_program_evaluates_a_block() {
    let output = |format| mexbook::eval("1 + 1\n7 ⊕ 14", format).output;
    assert_eq!(
        output(Format::Text)
            .unwrap()
            .split_whitespace()
            .collect::<Vec<_>>(),
        ["2", "9"]
    );
    assert_eq!(output(Format::Json).as_deref(), Some("9\n"));
}
