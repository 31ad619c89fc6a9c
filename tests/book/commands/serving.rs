//! What `serve` answers, and how it treats long blocks.

use std::net::TcpListener;

use super::blocks;
use crate::harness::{Book, CHAPTER, Session};

const RUNNING: &str = "notice running";

/// A block that outlasts any test.
fn runaway(number: usize) -> String {
    format!("#| budget: 100000\nwhile true:\n    spin = {number}")
}

#[test]
fn it_serves_the_sites_files_from_memory_and_no_others() {
    let book = Book::new(&[
        (CHAPTER, &blocks(&["6 * 7"])),
        ("content/行列/README.md", "# Matrices\n"),
        ("content/data.txt", &"data\n".repeat(100_000)),
        ("content/.secret", "hidden"),
        ("book.toml", "[book]\ntitle = \"Mine\"\n"),
    ]);
    let server = Session::serve(&book);
    assert!(server.address.starts_with("127.0.0.1:"));
    server
        .shows("/page.html?query", "42")
        .has("/_mexbook/live.js");
    server.shows("/", "Mine");
    server.shows("/%E8%A1%8C%E5%88%97/", "Matrices");
    server.shows("/_mexbook/print.html", "Matrices");
    server.get("/_mexbook/search.js").body.has("atrices");
    assert_eq!(server.get("/%E8%A1%8C%E5%88%97").status, 307);
    assert_eq!(
        server.get("/data.txt").body.0,
        book.read("content/data.txt")
    );
    assert!(server.get("/_mexbook/book.css").head.contains("text/css"));
    for path in [
        "/page.md",
        "/.secret",
        "/../book.toml",
        "/%2e%2e/book.toml",
        "/..%5cbook.toml",
        "/%ff",
    ] {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
    assert!(!book.path("book").exists());
}

#[test]
fn a_foreign_host_is_refused() {
    let book = Book::chapter("# Title\n");
    let server = Session::serve(&book);
    for host in [
        "localhost",
        "LOCALHOST:3000",
        "book.localhost",
        "127.0.0.1:1",
        "[::1]:3000",
        "[::1]",
    ] {
        assert_eq!(server.get_as(host, "/").status, 200, "{host}");
    }
    for host in [
        "other.example",
        "localhost.other.example",
        "127.0.0.1.other.example:80",
        "",
    ] {
        for path in ["/", "/_mexbook/live"] {
            assert_eq!(server.get_as(host, path).status, 403, "{host}");
        }
    }
}

#[test]
fn a_busy_port_is_passed_over_unless_it_was_asked_for() {
    let mut book = Book::chapter("# Title\n");
    let [first, second] = [(); 2].map(|()| Session::start(book.command(&["serve"])));
    assert_ne!(first.address, second.address);
    second.shows("/page.html", "Title");

    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = busy.local_addr().unwrap().port().to_string();
    book.run(&["serve", "-p", &port])
        .failed()
        .says(&[&port, "in use"]);
}

#[test]
fn an_error_shows_in_the_page_and_the_terminal_until_it_is_fixed() {
    let mut book = Book::chapter(&blocks(&["1 / 0", "6 * 7"]));
    let server = Session::serve(&book);
    server.says("page.md:4:");
    server.shows("/page.html", "zero").shows("42");
    book.edit(CHAPTER, "1 / 0", "1000 / 8");
    server.shows("/page.html", "125").lacks("zero");
}

#[test]
fn a_faulty_template_is_reported_and_the_fix_is_seen() {
    let mut book = Book::chapter("# Title\n");
    book.write("templates/page.html", "{{ nothing.here }}");
    let server = Session::serve(&book);
    server.says("nothing");
    assert_eq!(server.get("/page.html").status, 500);
    book.remove("templates");
    server.shows("/page.html", "Title");
}

#[test]
fn long_blocks_hold_up_nothing_and_a_fix_cancels_them() {
    let runaways = [1, 2, 3, 4, 5].map(runaway);
    let mut codes = Vec::from_iter(runaways.iter().map(String::as_str));
    codes.extend(["6 * 7", "nope"]);
    let mut book = Book::chapter(&blocks(&codes));
    let server = Session::serve(&book);
    server.says("nope");
    assert_eq!(server.shows("/page.html", "42").count(RUNNING), 5);

    book.write(CHAPTER, blocks(&["7 * 8"]));
    assert_eq!(server.evaluated(), 1);
    server.shows("/page.html", "56").lacks(RUNNING);
    #[cfg(target_os = "linux")]
    assert_falls_idle(&server);
}

/// Waits for a while in which no thread of the server is so much as woken.
#[cfg(target_os = "linux")]
fn assert_falls_idle(server: &Session) {
    use std::{fs, thread, time::Duration};

    let activity = || {
        let threads = fs::read_dir(format!("/proc/{}/task", server.child.id())).unwrap();
        let read = |thread: fs::DirEntry| {
            ["stat", "status"].map(|name| fs::read_to_string(thread.path().join(name)).ok())
        };
        Vec::from_iter(threads.flatten().map(read))
    };
    let is_idle = |_| {
        let before = activity();
        thread::sleep(Duration::from_millis(600));
        activity() == before
    };
    assert!((0..30).any(is_idle));
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_it_cleanly_and_keeps_the_results() {
    let mut book = Book::chapter(&blocks(&["6 * 7", &runaway(1)]));
    let mut server = Session::serve(&book);
    server.shows("/page.html", "42");
    let interrupt = format!("kill -INT {}", server.child.id());
    std::process::Command::new("sh")
        .args(["-c", &interrupt])
        .status()
        .unwrap();
    assert!(server.child.wait().unwrap().success());
    book.edit(CHAPTER, "true", "false").build().evaluated(1);
}
