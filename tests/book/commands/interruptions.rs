//! Builds that are killed, or that meet another.

use std::process::{Child, Stdio};
use std::thread;
use std::time::Duration;

use crate::harness::{Book, Run};

const ASSETS: usize = 150;

/// Rewrites every asset, and moves some, so that a build has much to replace and to remove.
fn revise(book: &mut Book, edition: usize) {
    book.write("content/data/stays", "").remove("content/data");
    for number in edition..edition + ASSETS {
        book.write(
            &format!("content/data/{number:03}/file"),
            format!("{edition}\n").repeat(999),
        );
    }
    book.write(
        "content/page.md",
        format!("# Title\n\n`{{calc}} {edition} + 1`\n"),
    );
}

fn start_build(book: &Book) -> Child {
    book.command(&["build"])
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[track_caller]
fn assert_equals_a_cold_build(book: &mut Book) {
    book.run(&["build", "--no-cache", "-d", "cold"]).succeeded();
    assert!(book.files("book") == book.files("cold"));
    book.remove("cold");
}

#[test]
fn the_next_build_completes_one_that_was_killed() {
    let mut book = Book::new(&[]);
    revise(&mut book, 0);
    book.build();
    for edition in 1..=6 {
        revise(&mut book, edition * 10);
        // Each kill is aimed at one stage: staging, removing, or renaming into place.
        let has_arrived = || match edition % 3 {
            0 => book.path("book/.mexbook-staging").exists(),
            1 => !book
                .path(&format!("book/data/{:03}", edition * 10 - 10))
                .exists(),
            _ => book
                .path(&format!("book/data/{:03}", edition * 10 + ASSETS - 9))
                .exists(),
        };
        let mut build = start_build(&book);
        while !has_arrived() && build.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_micros(50));
        }
        build.kill().unwrap();
        build.wait().unwrap();
        for (path, bytes) in book.files("book/data") {
            assert_eq!(
                bytes.iter().filter(|it| **it == b'\n').count(),
                999,
                "{path}"
            );
        }
    }
    revise(&mut book, 1);
    assert_equals_a_cold_build(book.build());
}

#[test]
fn builds_at_once_take_turns() {
    let mut book = Book::new(&[]);
    for edition in [0, 10] {
        revise(&mut book, edition);
        for build in [(); 3].map(|()| start_build(&book)) {
            Run::from(build.wait_with_output().unwrap()).succeeded();
        }
        assert_equals_a_cold_build(&mut book);
    }
}
