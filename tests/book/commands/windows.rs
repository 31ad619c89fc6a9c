//! What only Windows does: files that another program holds, and paths that start with a drive.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::thread;
use std::time::Duration;

use crate::harness::{Book, CHAPTER, PAGE, Run, Session};

/// What a program that has a file open still lets others do.
const SHARE_NOTHING: u32 = 0;
const SHARE_READING: u32 = 1;

fn hold(book: &Book, path: &str, sharing: u32) -> File {
    let mut options = File::options();
    options.read(true).share_mode(sharing);
    options.open(book.path(path)).unwrap()
}

/// Runs a command while a file is held. It is let go a second after `is_near` says that the command
/// is about to need it.
fn run_while_held(book: &Book, arguments: &[&str], held: File, is_near: impl Fn() -> bool) -> Run {
    thread::scope(|scope| {
        let command = scope.spawn(|| Run::of(&mut book.command(arguments)));
        while !is_near() && !command.is_finished() {
            thread::sleep(Duration::from_millis(5));
        }
        thread::sleep(Duration::from_secs(1));
        drop(held);
        command.join().unwrap()
    })
}

#[test]
fn a_build_waits_for_a_page_that_is_held() {
    let mut book = Book::chapter("# First\n");
    book.build().write(CHAPTER, "# Second\n");
    let manifest = || std::fs::read(book.path("book/_mexbook/manifest.json")).ok();
    let (held, before) = (hold(&book, "book/page.html", SHARE_READING), manifest());
    run_while_held(&book, &["build"], held, || manifest() != before).succeeded();
    book.shows(PAGE, "Second");
}

#[test]
fn clean_waits_for_a_file_that_is_held() {
    let mut book = Book::chapter("# First\n");
    for sharing in [SHARE_READING, SHARE_NOTHING] {
        let held = hold(book.build(), "book/404.html", sharing);
        let is_near = || book.path("book/.mexbook-lock").exists();
        run_while_held(&book, &["clean"], held, is_near).succeeded();
        assert!(!book.path("book").exists());
    }
}

#[test]
fn an_export_waits_for_the_file_that_it_replaces() {
    let book = Book::new(&[(CHAPTER, "# New\n"), ("out/page.md", "# Old\n")]);
    let held = hold(&book, "out/page.md", SHARE_READING);
    let is_staged = || book.path("out").read_dir().unwrap().count() > 1;
    let export = ["export", CHAPTER, "-o", "out/page.md"];
    run_while_held(&book, &export, held, is_staged).succeeded();
    assert!(book.read("out/page.md").contains("New"));
    assert_eq!(book.files("out").len(), 1);
}

#[test]
fn a_page_that_stays_held_is_named_and_the_next_build_finishes() {
    let mut book = Book::chapter("# First\n");
    let held = hold(book.build(), "book/page.html", SHARE_READING);
    book.write(CHAPTER, "# Second\n")
        .build_fails(&[r"cannot write `book\page.html`", "another program"])
        .shows(PAGE, "First");
    drop(held);
    book.build().shows(PAGE, "Second");
}

#[test]
fn a_save_is_read_once_the_editor_lets_go() {
    let book = Book::chapter("# First\n");
    let server = Session::serve(&book);
    server.shows("/page.html", "First");
    let mut options = File::options();
    options.write(true).share_mode(SHARE_NOTHING);
    let mut file = options.open(book.path(CHAPTER)).unwrap();
    std::io::Write::write_all(&mut file, b"# Second\n").unwrap();
    thread::sleep(Duration::from_millis(500));
    drop(file);
    server.shows("/page.html", "Second");
}

#[test]
fn a_reserved_name_is_refused_for_the_site_and_for_an_export() {
    let mut book = Book::chapter("# Title\n");
    for arguments in [
        &["build", "-d", "aux"][..],
        &["export", CHAPTER, "-o", "nul.html"],
        &["export", CHAPTER, "-o", "part:one.md"],
    ] {
        book.run(arguments).failed().says(&["Windows reserves"]);
    }
}

#[test]
fn the_drive_that_holds_the_book_is_no_destination() {
    let mut book = Book::chapter("# Title\n");
    let root = book.root();
    let drive = root.ancestors().last().unwrap().to_str().unwrap();
    // Unlike `build`, this writes no site there if the refusal is missing.
    let refusal = format!("`{drive}`, which is or holds the book's own folder");
    book.run(&["clean", "-d", drive]).failed().says(&[&refusal]);
}
