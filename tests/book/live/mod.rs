//! Live books: what a build publishes, and what the engine makes of a reader's changes. The engine
//! here is the native one; `tests/browser` runs the WebAssembly module.

mod answers;
mod changes;
mod values;

use std::collections::BTreeMap;

use mexbook::Engine;
use serde_json::{Value as Json, json};

use crate::harness::{Book, PAGE, Run, mexbook};

const LIVE: &str = "[output.html]\nlive = true\n";

fn live_book(text: &str) -> Book {
    let mut book = Book::chapter(&format!("# T\n\n{text}"));
    book.write("book.toml", LIVE);
    book
}

fn blocks(codes: &[&str]) -> String {
    let fences = codes.iter().map(|code| format!("```calc\n{code}\n```\n\n"));
    fences.collect()
}

/// A reader of a book's one page.
struct Reader {
    engine: Engine,
    /// The latest update of each changed part.
    parts: BTreeMap<u64, Json>,
    /// How many cells the last change ran.
    steps: usize,
}

impl Reader {
    fn of(book: &mut Book) -> Self {
        let script = book.build().read("book/_mexbook/live/page.html.js");
        let literal = script
            .split_once(" = ")
            .unwrap()
            .1
            .trim_end_matches([';', '\n']);
        let chapter: String = serde_json::from_str(literal).unwrap();
        let mut engine = Engine::default();
        assert_eq!(engine.answer(&format!(r#"{{"open":{chapter}}}"#)), "{}");
        Self {
            engine,
            parts: BTreeMap::new(),
            steps: 0,
        }
    }

    fn change(&mut self, changes: Json) -> &mut Self {
        let mut request = json!({ "change": changes });
        for steps in 0.. {
            let reply: Json =
                serde_json::from_str(&self.engine.answer(&request.to_string())).unwrap();
            let changed = reply["changed"].as_array().unwrap();
            self.parts.retain(|part, _| changed.contains(&json!(part)));
            for update in reply["updates"].as_array().unwrap() {
                self.parts
                    .insert(update["part"].as_u64().unwrap(), update.clone());
            }
            self.steps = steps;
            if reply["next"].is_null() {
                assert_eq!(reply["waiting"], json!([]));
                break;
            }
            request = json!("step");
        }
        self
    }

    fn changed(&self) -> Vec<u64> {
        self.parts.keys().copied().collect()
    }

    #[track_caller]
    fn html(&self, part: u64) -> &str {
        let update = &self.parts[&part];
        update["html"]
            .as_str()
            .unwrap_or_else(|| panic!("{update}"))
    }

    #[track_caller]
    fn shows(&mut self, part: u64, markup: &str) -> &mut Self {
        assert!(self.html(part).contains(markup), "{}", self.html(part));
        self
    }
}

#[test]
fn with_live_off_nothing_more_is_published() {
    let code = blocks(&[
        "#| code: hide\nuse \"../secret.calc\"\nhidden_word = 7",
        "n = slider(1, 9)\nn + k",
    ]);
    let mut book = Book::chapter(&format!("# T\n\n{code}"));
    book.write("secret.calc", "k = 2 # outside_word").build();
    for (path, bytes) in book.files("book") {
        let text = String::from_utf8_lossy(&bytes);
        assert!(
            !path.contains("live/")
                && !text.contains("hidden_word")
                && !text.contains("outside_word"),
            "{path}"
        );
    }
    book.page(PAGE).lacks("data-part").lacks("mexbook:live");

    book.write("book.toml", LIVE)
        .build()
        .page(PAGE)
        .has("mexbook:live");
    assert!(
        book.read("book/_mexbook/live/page.html.js")
            .contains("hidden_word")
    );
    book.remove("book.toml").build();
    assert!(!book.path("book/_mexbook/live/engine.js").exists());
}

#[test]
fn a_control_cannot_stand_in_prose() {
    live_book("It is `{calc} slider(1, 9)`.").build_fails(&["a control cannot stand", "page.md:3"]);
}

#[test]
fn a_picker_takes_the_authors_words() {
    let mut book = live_book(&blocks(&[
        "#| vary: q in [2, 3]\n#| label: Size <b>\n#| cases: small、large\nq",
    ]));
    book.build()
        .page(PAGE)
        .has("Size &lt;b&gt; </span>large</label>")
        .lacks("Size <b>");
    book.edit("content/page.md", "、large", "");
    book.run(&["check"])
        .failed()
        .says(&["`vary` and `cases` differ in length: 2 and 1"]);
    book.edit("content/page.md", "#| vary: q in [2, 3]\n", "");
    book.build_fails(&["words the picker of a `vary`", "{#tbl-sums}"]);
}

#[test]
fn eval_counts_the_names_of_cases_too() {
    for format in [&["eval"][..], &["eval", "--json"], &["eval", "--csv"]] {
        let run = |names: &str| {
            let code = format!("#| vary: q in [2, 3]\n#| cases: {names}\ntable([[q]])");
            Run::of(mexbook(format).arg(code))
        };
        run("small").says(&["`vary` and `cases` differ in length: 2 and 1"]);
        assert_eq!(run("small, large").succeeded().stderr, "");
    }
}
