//! Bad input to `export` gets an error with a way out, and nothing is written.

use crate::harness::{Book, CHAPTER};

#[track_caller]
fn refuses(book: &mut Book, arguments: &str, words: &[&str]) {
    let before = book.files("");
    let arguments: Vec<_> = ["export"].into_iter().chain(arguments.split(' ')).collect();
    book.run(&arguments).failed().says(words);
    assert_eq!(book.files(""), before);
}

#[test]
fn wrong_options() {
    let mut book = Book::new(&[("post.md", "# Post"), ("cover.txt", "")]);
    let cases: [(&str, &[&str]); 8] = [
        ("post.md -o post.docx", &["`.pdf`, `.html` or `.md`"]),
        (". -o all.html", &["only as a PDF", "mexbook build"]),
        (
            "post.md -o a.html --set student=1",
            &["student", "[values]"],
        ),
        (
            "post.md -o a.html --language ja",
            &["is in `en`", "lang: ja"],
        ),
        ("post.md -o a.html --paper a4", &["only for a PDF"]),
        (
            "post.md -o a.pdf --browser no/such",
            &["no browser `no/such`", "--browser"],
        ),
        ("post.md -o a.pdf --cover cover.txt", &["not a picture"]),
        ("post.md -o a.pdf --cover gone.png", &["no file `gone.png`"]),
    ];
    for (arguments, words) in cases {
        refuses(&mut book, arguments, words);
    }
}

#[test]
fn an_output_that_is_a_source() {
    let mut book = Book::new(&[
        ("book.toml", "[translations.ja]"),
        (CHAPTER, "{{#include ../part.md}} [demo](demo.html)"),
        ("content/page.ja.md", "訳"),
        ("content/demo.html", "Mine"),
        ("part.md", "Part"),
    ]);
    for output in [
        CHAPTER,
        "content/../part.md",
        "content/page.ja.md",
        "content/demo.html",
    ] {
        refuses(
            &mut book,
            &format!("{CHAPTER} -o {output}"),
            &["one of the sources", "-o"],
        );
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(CHAPTER, book.path("link.md")).unwrap();
        refuses(
            &mut book,
            &format!("{CHAPTER} -o link.md"),
            &["one of the sources"],
        );
    }
}

#[test]
fn a_file_with_errors_leaves_the_last_export() {
    let text = "```calc\nline_chart([(1, 1)])\n```\n\n`{calc} 1 / 0`";
    let mut book = Book::new(&[("post.md", text), ("out.md", "Last")]);
    refuses(
        &mut book,
        "post.md -o out.md",
        &["post.md:5:", "nothing was exported"],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn no_browser_or_one_that_fails() {
    let mut book = Book::new(&[("post.md", "# Post")]);
    let mut command = book.command(&["export", "post.md", "-o", "a.pdf"]);
    let run = crate::harness::Run::of(command.env("PATH", book.path("nowhere")));
    run.failed()
        .says(&["none was found", "install Chromium", "--browser"]);
    refuses(
        &mut book,
        "post.md -o a.pdf --browser false",
        &["printed nothing", "--browser"],
    );
}
