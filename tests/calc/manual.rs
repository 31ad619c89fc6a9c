//! The manual is current, and its examples give their answers.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{ROOT, paragraph};

fn page(name: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(name))
        .unwrap()
        .replace("\r\n", "\n")
}

fn doc(arguments: &[&str]) -> std::process::Output {
    Command::new(env!("CARGO_BIN_EXE_mexbook"))
        .arg("doc")
        .args(arguments)
        .output()
        .unwrap()
}

fn run_examples(name: &str, text: &str) {
    let (mut paragraphs, mut line) = (Vec::new(), 1);
    for (index, part) in text.split("\n```calc\n").enumerate() {
        if index > 0 {
            let (code, _) = part.split_once("\n```").unwrap();
            paragraphs.extend(paragraph::split(name, line, code));
        }
        line += part.matches('\n').count() + 2;
    }
    paragraph::run_all(&paragraphs);
}

#[test]
fn the_reference_is_current() {
    let is_current = page("docs/functions.md").as_bytes() == doc(&[]).stdout;
    assert!(is_current, "run `cargo run -- doc > docs/functions.md`");
}

#[test]
fn every_builtin_has_examples_that_give_their_answers() {
    let reference = String::from_utf8(doc(&[]).stdout).unwrap();
    assert!(
        !reference.contains("```calc\n```"),
        "a builtin has no example"
    );
    assert!(
        !reference.contains("`\n\n\n"),
        "a builtin has no description"
    );
    run_examples("docs/functions.md", &reference);
}

#[test]
fn the_examples_of_the_language_give_their_answers() {
    run_examples("docs/calc.md", &page("docs/calc.md"));
}

#[test]
fn doc_describes_one_function_or_suggests_another() {
    let entry = String::from_utf8(doc(&["digits"]).stdout).unwrap();
    assert!(entry.starts_with("`digits(n, base=10)`"), "{entry}");
    let misspelt = doc(&["factorail"]);
    assert!(!misspelt.status.success());
    assert!(String::from_utf8_lossy(&misspelt.stderr).contains("did you mean `factorial`?"));
}
