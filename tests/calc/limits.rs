//! Past a limit comes an error that names it; below it, nothing crashes.

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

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
    refused("s = \"a\" * 10^6\n[s + \"b\" for n in 1..10^4]", "memory");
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

#[test]
fn a_long_value_many_times_in_a_list_is_not_copied_for_each() {
    // Copies would take 4 GB.
    let heaps = "n = 1 << 332000\nxs = [n] * 10^5\n";
    gives(&format!("{heaps}mex(xs)"), "0");
    gives(&format!("{heaps}mex([nim(n)] * 10^5 + [0])"), "1");
    gives(&format!("{heaps}winning_moves(xs)"), "[]");
    gives(&format!("{heaps}winning_moves(xs + [1])"), "[[100000, 0]]");
    gives(&format!("{heaps}nim_sum(xs + [5])"), "5");
    refused(&format!("{heaps}winning_moves(xs[1:] + [n - 1])"), "memory");
    refused(&format!("{heaps}polynomial(xs, QQ)"), "memory");
}

#[test]
fn rings_and_the_names_of_variables_count_as_memory() {
    let nearly_full = "s = \"a\" * 10^6\nheld = [s + \"b\" for n in 1..1058]\n";
    // The values round these rings would fit by themselves.
    refused(
        &format!("{nearly_full}len([Zmod(4) for n in 1..80000])"),
        "memory",
    );
    let variables = "name = \"a\" * 10^5\nlen([polygen(QQ, name) for n in 1..200])";
    refused(&format!("{nearly_full}{variables}"), "memory");
}

#[test]
fn an_exhibit_is_refused_before_it_fills_the_memory() {
    for shown in [
        "table([[s] * 5000])",
        "table([[0] * 5000], header=[s] * 5000)",
        "grid([[s] * 5000])",
        "table([[[s] * 10] * 5000])",
        "str([table([[s] * 5000]), 1])",
        "str(polynomial([1] * 5000, QQ, name=s))",
    ] {
        refused(&format!("s = \"a\" * 10^6\n{shown}"), "16 MiB");
    }
    // What is drawn and dropped does not add up.
    gives(
        "s = \"a\" * 10^6\nsum(len(str(table([[s]]))) for n in 1..20)",
        "20000120",
    );
}

#[test]
fn work_that_is_charged_little_does_not_grow_with_its_operands() {
    // Were the operands read or copied each time round, these would take minutes.
    for work in ["0^n", "(-1)^n", "n^0", "product([], repeat=10^7)"] {
        refused(
            &format!("#| budget: 0.002\nn = 1 << 3000000\nwhile true:\n    r = {work}"),
            "budget",
        );
    }
    gives(
        "n = 10^30\n[0^n, 1^-n, (-1)^n, (-1)^(n + 1), (-1)^(-n - 1), n^0, 0^(n / 3), 1^(-n / 3)]",
        "[0, 1, 1, -1, -1, 1, 0, 1]",
    );
    gives(
        "n = 10^30\n[(-1.0)^n / 2, (1/3)^0, 0.5^0 / 2, 0.0^0]",
        r#"["0.5", 1, "0.5", 1]"#,
    );
    refused("0^(-10^30)", "division by zero");
    gives(
        "[product([], repeat=0), product([1], [], repeat=99)]",
        "[[[]], []]",
    );
    gives(
        r#"sorted(["b", "", "a", ""]) + list({"a", ""})"#,
        r#"["", "", "a", "b", "", "a"]"#,
    );
    gives("t = rows([[]] * 2)\nt[0] += [1]\nt", "[[1], []]");
}

#[test]
fn long_numbers_come_apart_into_digits_and_go_back() {
    // 400000 · log₁₀ 7 = 338039.2…
    gives("len(digits(7^400000))", "338040");
    gives("n = 7^5000\njoin(digits(n)) == str(n)", "true");
    let edges = "
for b in [2, 3, 10, 2^32, 2^64 - 1]:
    for k in [1, 2, 15, 16, 17, 32, 33, 63, 64, 65, 128, 257]:
        check digits(b^k, b) == [1] + [0] * k and digits(b^k - 1, b) == [b - 1] * k
        ds = [1] + [7^i % b for i in 1..k]
        n = sum(d * b^i for i, d in enumerate(reversed(ds)))
        check digits(n, b) == ds and from_digits([0] * k + ds, b) == n
[digits(0), from_digits([])]";
    gives(edges, "[[0], 0]");
}

#[test]
fn a_message_quotes_the_start_of_a_long_value() {
    let start = "0, ".repeat(39);
    refused("([0] * 10^6)(1)", &format!("`[{start}0,…`, a list"));
    let start = "é".repeat(119);
    refused("(\"é\" * 10^6)(1)", &format!("`\"{start}…`, a string"));
}

#[test]
fn a_run_of_definitions_costs_steps_in_proportion() {
    let next = |n: usize| format!("def f{n}(x, step=1):\n    return f{}(x + step)\n", n + 1);
    let run: String = (0..5000).map(next).collect();
    gives(
        &format!("#| budget: 0.002\n{run}f5000(x) = x\nf0(0)"),
        "5000",
    );
    // A function that is captured by value, or called for a default, knows those before it.
    gives(
        "f(x) = g(x)\nh = f\ng(x) = 2 * x\nk(x) = h(x)\nm(x, y=f(4)) = k(x) + y\nm(1)",
        "10",
    );
    refused(
        "f(x) = g(x)\nh = f\nk(x) = h(x)\ng(x) = x\nk(1)",
        "before it is defined",
    );
    let again =
        "fs = []\nfor n in 1..2:\n    f(x) = g(x)\n    g(x) = n\n    fs += [f]\n[h(0) for h in fs]";
    gives(again, "[1, 2]");
}

#[test]
fn a_matrix_pays_for_its_work_and_its_copies() {
    let long = "matrix([[7^20000 + i^j for j in 1..15] for i in 1..15])";
    for code in [
        format!("det({long})"),
        format!("rref({long})"),
        "identity_matrix(300)^2".to_owned(),
        "kernel(matrix([1..10^5 for _ in [1]]))".to_owned(),
    ] {
        refused(&format!("{BRIEFLY}{code}"), "budget");
    }
    refused("rank(matrix([[10^999999] * 100] * 100))", "memory");
    refused("vector(1..10^4) * transpose(vector(1..10^4))", "limit");
    gives(
        "[matrix([[1, 1/2]]), vector([1, 2])]",
        r#"[[[1, "1/2"]], [1, 2]]"#,
    );
}

#[test]
fn the_sign_between_panels_counts_each_time_that_it_is_written() {
    let sign = "s = \"a\" * 10^4\n";
    refused(&format!("{sign}beside(1..2000, between=s)"), "16 MiB");
    // Each of these is 10 MB on the page.
    let half = format!("{sign}p = beside(1..1000, between=s)\n");
    refused(&format!("{half}beside([p, p])"), "16 MiB");
    refused(&format!("{half}p\np\n1"), "16 MiB");
}

#[test]
fn no_hand_has_a_play_of_more_cards_than_it_holds() {
    gives("plays(\"A48T\", 2^64 - 1)", "[]");
}

/// WebKit can end a reader's endless loop only while that calls out.
#[test]
fn a_running_block_keeps_calling_the_pulse() {
    static PULSES: AtomicUsize = AtomicUsize::new(0);
    mexbook::Engine::with_pulse(|| _ = PULSES.fetch_add(1, Relaxed));
    let report = mexbook::eval(&format!("{BRIEFLY}while true: pass"), mexbook::Format::Text);
    assert_eq!(report.output, None);
    assert!(PULSES.load(Relaxed) >= 100);
}
