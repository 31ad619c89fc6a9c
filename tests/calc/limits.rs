//! Past a limit comes an error that names it; below it, nothing crashes.

use std::io::Write;
use std::process::{Command, Stdio};

/// Runs a block. On Linux its memory is capped at the 2 GiB that the manual promises.
fn run(code: &str) -> (Option<i32>, String) {
    let binary = env!("CARGO_BIN_EXE_mexbook");
    let mut command = Command::new(binary);
    if cfg!(target_os = "linux") {
        command = Command::new("sh");
        command.args(["-c", "ulimit -d 2097152 && exec \"$0\" \"$@\"", binary]);
    }
    command
        .args(["eval", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(code.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let text = [output.stdout, output.stderr].concat();
    (output.status.code(), String::from_utf8(text).unwrap())
}

fn refused(code: &str, limit: &str) {
    let (status, text) = run(code);
    let start: String = code.chars().take(200).collect();
    assert!(
        status == Some(1) && text.contains(limit) && text.contains("<stdin>:"),
        "{start}\n{status:?} {text}"
    );
}

fn gives(code: &str, json: &str) {
    assert_eq!(run(code), (Some(0), format!("{json}\n")));
}

/// A hundredth of the budget, so that an endless loop ends soon.
const BRIEFLY: &str = "#| budget: 0.01\n";

#[test]
fn every_endless_thing_runs_out_of_budget() {
    for code in [
        "while true:\n    x = 1",
        "for n in 1..10^30:\n    pass",
        "sum(1..10^30)",
        "first(n for n in 1..10^30 if false)",
        "len(n for n in 1..10^30)",
        "check true for a in 1..10^30",
        "-1 in (n for n in 1..10^30)",
        "powmod(3, 10^9999, 10^9999 + 1)",
        "plot(lambda x: sum(1..10^9), 0, 1)",
        "x = [1]\nfor n in 1..90:\n    x = [x, x]\n{x}",
        "x = [1]\nfor n in 1..90:\n    x = [x, x]\nx",
        "x = [[1]]\nfor n in 1..90:\n    x = table([[x, x]])\nx",
    ] {
        refused(&format!("{BRIEFLY}{code}"), "budget");
    }
}

#[test]
fn an_integer_has_at_most_a_million_digits() {
    for code in [
        "9^9^9^9",
        "10^1000000",
        "1 << 10^9",
        "(1/3)^(10^7)",
        "factorial(10^9)",
        "binomial(10^9, 10^8)",
        "round(1 / 3, 10^9)",
    ] {
        refused(code, "1,000,000 digits");
    }
    refused("x = 2\nwhile true:\n    x *= x", "1,000,000 digits");
    refused(&"9".repeat(1_000_001), "1,000,000 digits");
    gives("(9 * 10^999999 + (10^999999 - 1)) % 1000", "999");
}

#[test]
fn a_collection_has_at_most_ten_million_items() {
    for code in [
        "list(1..10^12)",
        "[0] * (10^7 + 1)",
        "set(0..10^7)",
        "sorted(1..10^8)",
        "zip(1..10^8, 1..10^8)",
        "permutations(1..20)",
        "combinations(1..100, 50)",
        "product(0..1, repeat=64)",
        "operation_table(1..10^4, 1..10^4, max)",
        "xs = [0]\nwhile true:\n    xs += xs",
        "1..10^12",
    ] {
        refused(code, "10,000,000 items");
    }
    refused(
        "s = \"ab\"\nwhile true:\n    s += s",
        "10,000,000 characters",
    );
    gives("len([0] * 10^7)", "10000000");
}

#[test]
fn many_large_values_stop_short_of_the_memory_cap() {
    refused("[[n] * 10^7 for n in 1..100]", "memory");
    refused("rows([[0] * 10^7] * 100)", "memory");
    refused("x = 1 << 3000000\n[x + n for n in 1..10^5]", "memory");
}

#[test]
fn calls_go_ten_thousand_deep() {
    gives("f(n) = 0 if n == 1 else 1 + f(n - 1)\nf(10000)", "9999");
    gives(
        "f(n) = 0 if n == 1 else 1 + max(f(k) for k in [n - 1])\nf(10000)",
        "9999",
    );
    refused(
        "f(n) = 0 if n == 1 else 1 + f(n - 1)\nf(10001)",
        "10,000 calls",
    );
    refused(
        "f(n) = sorted([n], key=lambda k: f(k + 1))\nf(0)",
        "10,000 calls",
    );
}

#[test]
fn brackets_nest_a_hundred_deep_and_long_chains_are_flat() {
    gives(
        &format!("{}1{}", "(1 + -".repeat(100), ")".repeat(100)),
        "1",
    );
    gives(&format!("0{}", " + 1".repeat(100_000)), "100000");
    refused(
        &format!("{}1{}", "(".repeat(101), ")".repeat(101)),
        "nesting",
    );
    for link in ["-", "not ", "2^", "lambda: ", "1 if true else "] {
        refused(&format!("{}1", link.repeat(100_000)), "nesting");
    }
    refused(&format!("[1]{}", "[0]".repeat(100_000)), "nesting");
    refused(&format!("show 1{}", " / 1".repeat(100_000)), "nesting");
}

#[test]
fn deep_and_shared_values_are_compared_and_dropped() {
    let build = |step: &str, times: u32| {
        format!(
            "a = b = []\nfor n in 1..{times}:\n    a = {}\n    b = {}\n",
            step.replace('x', "a"),
            step.replace('x', "b")
        )
    };
    gives(&(build("[x]", 200_000) + "a == b"), "true");
    gives(&(build("{0: x}", 200_000) + "a == b"), "true");
    gives(&(build("[x, x]", 200) + "a == b and not a < b"), "true");
    gives(&(build("lambda: x", 200_000) + "1"), "1");
    refused(&(build("[x]", 200_000) + "a"), "nesting");
    refused(&(build("[x]", 200_000) + "{a}"), "nesting");
    refused(&(build("[x, x]", 90) + "str(a)"), "100,000 items");
}

#[test]
fn what_is_shown_has_a_size() {
    refused("table([[0] * 1000] * 101)", "100,000 cells");
    refused("grid([[0] * 1000] * 101)", "100,000 cells");
    refused("line_chart([(n, n) for n in 0..10^5])", "100,000 points");
    refused("for n in 1..10^6:\n    show n", "10,000 results");
    gives("len(table([[0] * 1000] * 101))", "101");
}

#[test]
fn an_item_passes_through_a_long_chain_of_generators() {
    gives(
        "g = 1..2\nfor n in 1..100000:\n    g = (x for x in g)\nsum(g)",
        "3",
    );
}
