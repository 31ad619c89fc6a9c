//! Files as editors save them.

use encoding_rs::{EUC_JP, SHIFT_JIS};

use crate::harness::{Book, CHAPTER, PAGE};

const TEXT: &str = "# 魔方陣\n\n表を\n見てください。\n\n$$\na \\oplus b\n$$\n";

#[test]
fn every_encoding_gives_the_same_page_and_a_guess_is_noted() {
    let clean = Book::chapter(TEXT).build().page(PAGE);
    let windows = TEXT.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let savings = [
        (marked.into_bytes(), None),
        (utf16, None),
        (SHIFT_JIS.encode(&windows).0.into_owned(), Some("Shift_JIS")),
        (EUC_JP.encode(TEXT).0.into_owned(), Some("EUC-JP")),
    ];
    for (bytes, guess) in savings {
        let mut book = Book::new(&[]);
        assert_eq!(book.write(CHAPTER, bytes).build().page(PAGE), clean);
        let run = book.run(&["check"]).succeeded();
        match guess {
            Some(encoding) => run.says(&["note", encoding, "page.md:1:3"]),
            None => run.never_says("note"),
        };
    }
}

#[test]
fn damaged_text_is_an_error_at_its_place() {
    let bytes = [TEXT.as_bytes(), b"a\xff"].concat();
    Book::new(&[])
        .write(CHAPTER, bytes)
        .build_fails(&["page.md:9:2", "not UTF-8 text"]);
}

#[test]
fn names_match_in_either_unicode_form() {
    let (composed, decomposed) = ("ゲーム", "ケ\u{3099}ーム");
    for (on_disk, written) in [(composed, decomposed), (decomposed, composed)] {
        let mut book = Book::new(&[
            ("content/SUMMARY.md", &format!("- [G]({written}.md)\n")),
            (
                &format!("content/{on_disk}.md"),
                &format!("# {on_disk}\n\n[Top]({written}.md#{written})\n"),
            ),
        ]);
        book.build()
            .shows("ゲーム.html", "Top")
            .last()
            .never_says("warning");
    }
}

#[test]
fn a_chapter_past_the_limit_on_size_is_refused() {
    Book::chapter(&"a".repeat((32 << 20) + 1)).build_fails(&["page.md", "32 MiB"]);
}
