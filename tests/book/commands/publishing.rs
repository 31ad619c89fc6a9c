//! Output never destroys anything.

use std::fs::{self, File};
use std::path::MAIN_SEPARATOR_STR;
use std::time::SystemTime;

use super::blocks;
use crate::harness::{Book, CHAPTER, PAGE, Run};

const MANIFEST: &str = "book/_mexbook/manifest.json";

fn book() -> Book {
    Book::new(&[
        (CHAPTER, &blocks(&["6 * 7"])),
        ("content/part/two.md", "# Two\n"),
        ("content/photo.bin", "\0\u{1}"),
        ("content/.secret", "hidden"),
    ])
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let mut book = book();
    for number in 0..12 {
        let codes = [
            &*format!("n = {number}"),
            "operation_table(0..n, 0..n, nim_sum)",
        ];
        book.write(&format!("content/{number}.md"), blocks(&codes));
    }
    for threads in ["1", "7"] {
        let mut command = book.command(&["build", "--no-cache", "-d", threads]);
        Run::of(command.env("RAYON_NUM_THREADS", threads)).succeeded();
    }
    let site = book.files("1");
    assert!(site == book.files("7"));
    assert_eq!(site["photo.bin"], [0, 1]);
    let hidden = site.keys().filter(|path| path.starts_with('.'));
    assert_eq!(Vec::from_iter(hidden), [".nojekyll"]);
}

#[test]
fn an_error_leaves_the_last_site_untouched() {
    let mut book = book();
    let site = book.build().files("book");
    book.remove("content/part")
        .edit(CHAPTER, "7", "nope")
        .build_fails(&["Failed with 1 error"]);
    assert!(book.files("book") == site);
}

#[test]
fn unchanged_files_keep_their_time_stamps() {
    let mut book = book();
    let paths = ["book/photo.bin", "book/part/two.html", "book/page.html"].map(|it| book.path(it));
    book.build();
    for path in &paths {
        let file = File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    book.edit(CHAPTER, "7", "8").build();
    let is_old = |path| fs::metadata(path).unwrap().modified().unwrap() == SystemTime::UNIX_EPOCH;
    assert_eq!(paths.map(is_old), [true, true, false]);
}

#[test]
fn a_build_with_no_chapter_changed_overlooks_nothing() {
    let mut book = book();
    book.edit(CHAPTER, "Title", "[Title](nowhere.md)")
        .build()
        .build()
        .last()
        .says(&["nowhere.md"]);
    book.write("content/photo.bin", "new").build();
    assert_eq!(book.read("book/photo.bin"), "new");
    book.write("content/more.bin", "more").build();
    assert_eq!(book.read("book/more.bin"), "more");
    book.write("templates/css/mine.css", ".mine {}").build();
    assert!(book.read("book/_mexbook/book.css").contains(".mine"));
    book.remove("book/page.html").build().shows(PAGE, "42");
    book.write(".mexbook/receipt", "garbled").build();
    book.edit("book/page.html", "42", "43")
        .build_fails(&["by hand"]);
}

#[test]
fn stale_files_go_and_other_files_stay() {
    let mut book = book();
    book.write("book/CNAME", "example.org")
        .write("book/.git/HEAD", "ref")
        .build();
    book.write("book/photo.bin", "retouched")
        .remove("content/photo.bin");
    book.remove("content/part").build();
    assert!(!book.path("book/part").exists());

    book.write(".mexbook/notes.txt", "mine")
        .run(&["clean"])
        .succeeded();
    assert_eq!(
        Vec::from_iter(book.files("book").keys()),
        [".git/HEAD", "CNAME", "photo.bin"]
    );
    assert_eq!(Vec::from_iter(book.files(".mexbook").keys()), ["notes.txt"]);
}

#[test]
fn clean_undoes_a_build() {
    let mut book = book();
    book.build().run(&["clean"]).succeeded();
    assert!(!book.path("book").exists() && !book.path(".mexbook").exists());
    assert_eq!(book.files("").len(), 4);
    book.run(&["clean"]).succeeded().says(&["0 files"]);
}

#[test]
fn a_foreign_file_in_the_way_is_an_error_that_names_it() {
    for foreign in ["book/index.html", "book/part", "book/page.html/notes.txt"] {
        let mut book = book();
        let before = book.write(foreign, "mdBook wrote this").files("book");
        let named = foreign.trim_end_matches("/notes.txt");
        book.build_fails(&[&named.replace('/', MAIN_SEPARATOR_STR), "mdBook", "`-d`"]);
        assert!(book.files("book") == before);
    }
}

#[test]
fn a_file_edited_by_hand_is_an_error_that_names_it() {
    let mut book = book();
    let site = book
        .build()
        .edit("book/page.html", "Title", "By hand")
        .files("book");
    book.write("content/new.md", "# New\n")
        .build_fails(&["page.html", "by hand"]);
    assert!(book.files("book") == site);
    book.remove("book/page.html").build().shows(PAGE, "42");
}

#[test]
fn a_file_and_a_folder_may_take_each_others_place() {
    let mut book = book();
    book.write("content/data", "file").build();
    book.remove("content/data")
        .write("content/data/deep/inner", "inner")
        .build();
    assert_eq!(book.read("book/data/deep/inner"), "inner");
    book.remove("content/data")
        .write("content/data", "again")
        .build();
    assert_eq!(book.read("book/data"), "again");
}

#[test]
fn a_site_that_has_lost_its_manifest_is_recognised() {
    let mut book = book();
    let site = book.build().files("book");
    assert!(book.remove(MANIFEST).build().files("book") == site);
}

#[test]
fn a_tampered_manifest_removes_nothing() {
    let mut book = book();
    book.write("precious", "")
        .write("book/.git/precious", "")
        .build();
    let sound = book.read(MANIFEST);
    let absolute = book.path("precious").display().to_string();
    // `.nojekyll` is empty too, so its hash is the right one for these.
    let renamed = |path: &str| sound.replace("\".nojekyll\"", &format!("{path:?}"));
    let manifests = [
        "../precious",
        "part/../../precious",
        ".git/precious",
        &absolute,
    ]
    .map(renamed);
    let others = [
        sound.replace("\"version\": 1", "\"version\": 2"),
        sound[..99].to_owned(),
    ];
    for manifest in manifests.iter().chain(&others) {
        let before = book.write(MANIFEST, manifest).files("");
        book.build_fails(&["manifest.json"]);
        book.run(&["clean"]).failed();
        assert!(book.files("") == before);
    }
}

#[test]
fn a_site_whose_line_ends_git_has_converted_is_still_ours() {
    let mut book = Book::chapter("# First\n");
    let convert = |book: &mut Book| {
        for (path, bytes) in book.build().files("book") {
            if let Ok(text) = String::from_utf8(bytes) {
                book.write(
                    &format!("book/{path}"),
                    text.replace("\r\n", "\n").replace('\n', "\r\n"),
                );
            }
        }
    };
    convert(&mut book);
    book.write("content/page.md", "# Second\n")
        .build()
        .shows("page.html", "Second");
    convert(&mut book);
    book.run(&["clean"]).succeeded();
    assert!(!book.path("book").exists());
}

#[test]
#[cfg(unix)]
fn a_name_that_windows_reserves_fails_only_a_check() {
    let mut book = Book::new(&[
        ("content/aux/one.md", "# One\n"),
        ("content/aux/two.md", "# Two\n"),
        ("content/why?.txt", ""),
    ]);
    book.build().shows("aux/two.html", "Two");
    book.run(&["check"])
        .failed()
        .says(&["`aux`, which Windows reserves", "with 1 warning"]);
}

#[test]
fn init_says_when_the_site_is_not_ignored() {
    let mut book = Book::new(&[(".gitignore", "/target\n")]);
    book.run(&["init"])
        .succeeded()
        .says(&["add the line `/book`"]);
    Book::new(&[]).run(&["init"]).never_says("add the line");
}
