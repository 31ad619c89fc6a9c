//! Blocks that are each within the memory limit, but together far past it.

use std::process::Command;

use super::blocks;
use crate::harness::{Book, Run};

/// Builds five blocks that each hold 900 MB, and a last one, with so many GiB of memory.
fn build(last: &str, gibibytes: u32) -> Run {
    let large =
        |n| format!("s = \"a\" * 10^6\na{n} = [s + \"b\" for k in 1..900]\nn{n} = len(a{n})");
    let codes: Vec<String> = (1..=5).map(large).chain([last.to_owned()]).collect();
    let codes: Vec<&str> = codes.iter().map(String::as_str).collect();
    let book = Book::chapter(&blocks(&codes));
    let script = format!("ulimit -d {} && exec \"$0\" build", gibibytes << 20);
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_mexbook")]);
    command
        .current_dir(book.root())
        .env("RAYON_NUM_THREADS", "4");
    Run::of(&mut command)
}

#[test]
fn large_blocks_take_turns_and_hand_on_only_what_is_needed() {
    let run = build("check n1 + n2 + n3 + n4 + n5 == 4500", 3);
    run.succeeded();
}

#[test]
fn a_block_cannot_take_them_all() {
    // The allocator rounds each string up by a quarter, so all five lists would take 5.2 GiB.
    let run = build("len(a1 + a2 + a3 + a4 + a5)", 5);
    run.failed()
        .says(&["from earlier ones are limited to 2 GiB", ":34:"]);
}
