//! `mexbook lsp`, as an editor sees it.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::{Book, CHAPTER};

struct Editor {
    server: Child,
    replies: Receiver<Value>,
    uri: String,
    text: String,
}

impl Editor {
    /// Opens [`CHAPTER`] with text that is not saved.
    fn open(book: &Book, text: &str) -> Self {
        let mut command = book.command(&["lsp"]);
        let mut server = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, replies) = mpsc::channel();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        thread::spawn(move || while read(&mut output).is_some_and(|it| sender.send(it).is_ok()) {});
        let mut editor = Self {
            replies,
            server,
            uri: uri(&book.path(CHAPTER)),
            text: text.to_owned(),
        };
        editor.ask("initialize", json!({ "capabilities": {} }));
        let document = json!({ "textDocument": { "uri": editor.uri, "text": text } });
        editor.send(&json!({ "method": "textDocument/didOpen", "params": document }).to_string());
        editor
    }

    fn send(&mut self, body: &str) {
        let input = self.server.stdin.as_mut().unwrap();
        write!(input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    fn next_where(&mut self, is_awaited: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.replies.recv_timeout(Duration::from_secs(60)).unwrap();
            if is_awaited(&message) {
                return message;
            }
        }
    }

    fn ask(&mut self, method: &str, parameters: Value) -> Value {
        self.send(&json!({ "id": 1, "method": method, "params": parameters }).to_string());
        self.next_where(|it| it["id"] == 1)
    }

    /// Asks about the place just after the last `words` in the text.
    fn ask_after(&mut self, method: &str, words: &str) -> Value {
        let before = &self.text[..self.text.rfind(words).unwrap() + words.len()];
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": column });
        let parameters = json!({ "textDocument": { "uri": self.uri }, "position": position });
        self.ask(&format!("textDocument/{method}"), parameters)["result"].take()
    }

    /// Asks again while the answer is empty, since cells run in the background.
    fn await_after(&mut self, method: &str, words: &str) -> Value {
        let mut answers = (0..100_000).map(|_| self.ask_after(method, words));
        answers
            .find(|it| !it.is_null() && *it != json!([]))
            .unwrap()
    }

    /// Waits until there are this many diagnostics, and gives the line and column of each.
    fn diagnostics(&mut self, count: usize) -> Vec<(u64, u64)> {
        let list = |message: &Value| message["params"]["diagnostics"].as_array().cloned();
        let message = self.next_where(|it| list(it).is_some_and(|it| it.len() >= count));
        let place = |it: &Value| {
            ["line", "character"]
                .map(|name| it["range"]["start"][name].as_u64().unwrap())
                .into()
        };
        list(&message).unwrap().iter().map(place).collect()
    }
}

/// Such as `file:///home/a.md` or `file:///C:/a.md`.
fn uri(path: &Path) -> String {
    let path = path.display().to_string().replace('\\', "/");
    format!("file:///{}", path.trim_start_matches('/'))
}

fn read(output: &mut impl BufRead) -> Option<Value> {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        output
            .read_line(&mut head)
            .ok()
            .filter(|length| *length > 0)?;
    }
    let mut body = vec![0; head.trim().rsplit(' ').next()?.parse().ok()?];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

#[test]
fn every_error_of_a_block_is_given_while_another_block_runs() {
    let endless = "```calc\n#| budget: 1000\nwhile true:\n    pass\n```\n";
    let unknown = "```calc\nthird + second\n```\n";
    let broken = "```calc\ndef f(x:\n    y = 2 +\n    return [y,\n        1]\nz = = 1\n```\n";
    let book = Book::chapter("# Saved\n");
    let text = format!("{endless}{unknown}{broken}😀 $\\nope$\n").replace('\n', "\r\n");
    let places = Editor::open(&book, &text).diagnostics(6);
    let lines = Vec::from_iter(places.iter().map(|place| place.0));
    assert_eq!(lines, [6, 6, 9, 10, 13, 15]);
    assert_eq!([places[1], places[5]], [(6, 8), (15, 4)]);
    assert_eq!(book.read(CHAPTER), "# Saved\n");
}

const TEXT: &str = "# 題\n\n```calc\nheaps = [3, 4, 5]\n```\n\n```calc\n#| cap\nlen(heaps)\n```\n\n\
    和は `{calc} sum(heaps)`。By [@thm-far] and \\cite{bou}, $\\otim$.\n";

fn course() -> Book {
    Book::new(&[
        (CHAPTER, ""),
        (
            "content/z.md",
            "# Z\n\n> [!theorem] Far {#thm-far}\n> So.\n",
        ),
        ("book.toml", "book.bibliography = 'r.bib'"),
        ("r.bib", "@article{bouton, title = {Nim}}"),
    ])
}

#[test]
fn completion_offers_what_fits_the_place() {
    let book = course();
    let mut editor = Editor::open(&book, TEXT);
    for (typed, offered, withheld) in [
        ("len(hea", "heaps", "caption"),
        ("len(hea", "nim_sum", "thm-far"),
        ("#| cap", "caption", "heaps"),
        ("[@thm-f", "thm-far", "heaps"),
        ("\\cite{bou", "bouton", "thm-far"),
        ("$\\otim", "\\otimes", "heaps"),
    ] {
        let items = editor.ask_after("completion", typed);
        let has = |label| {
            items
                .as_array()
                .unwrap()
                .iter()
                .any(|it| it["label"] == label)
        };
        assert!(has(offered) && !has(withheld), "{typed}");
    }
    assert_eq!(editor.ask_after("completion", "By"), json!([]));
}

#[test]
fn names_have_values_entries_and_definitions() {
    let book = course();
    let mut editor = Editor::open(&book, TEXT);
    let value = editor.await_after("hover", "sum(he");
    assert_eq!(value["contents"]["value"], "heaps = [3, 4, 5]\na list");
    let entry = editor.ask_after("hover", "\nle");
    assert!(
        entry["contents"]["value"]
            .as_str()
            .unwrap()
            .starts_with("`len(")
    );

    let start = json!({ "line": 3, "character": 0 });
    assert_eq!(
        editor.ask_after("definition", "sum(he")["range"]["start"],
        start
    );
    let label = editor.ask_after("definition", "@thm");
    assert!(label["uri"].as_str().unwrap().ends_with("content/z.md"));
    assert_eq!(label["range"]["start"]["line"], 2);

    let hints = editor.await_after("inlayHint", "# ");
    assert_eq!(hints[0]["label"], "= 12");
    assert_eq!(hints[0]["position"], json!({ "line": 11, "character": 22 }));
}

#[test]
fn a_malformed_request_gets_an_error_and_the_server_goes_on() {
    let book = course();
    let mut editor = Editor::open(&book, TEXT);
    for (body, code) in [
        ("{\"id\": ", -32700),
        ("[1]", -32600),
        ("{\"id\": 7}", -32600),
    ] {
        editor.send(body);
        assert_eq!(
            editor.next_where(|it| it.get("error").is_some())["error"]["code"],
            code
        );
    }
    assert_eq!(editor.ask("nothing", json!({}))["error"]["code"], -32601);
    assert_eq!(
        editor.ask("textDocument/hover", json!(3))["error"]["code"],
        -32602
    );
    let far = json!({ "textDocument": { "uri": editor.uri }, "position": { "line": 999, "character": 999 } });
    assert_eq!(
        editor.ask("textDocument/hover", far).get("result"),
        Some(&Value::Null)
    );
    editor.ask("shutdown", Value::Null);
    editor.send("{\"method\": \"exit\"}");
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn short_messages_take_one_line_each() {
    let mut book = Book::chapter("# T\n\n`{calc} nope`\n");
    let run = book.run(&["check", "--message-format", "short"]).failed();
    let first = run.stderr.lines().next();
    assert_eq!(
        first,
        Some("content/page.md:3:9: error: unknown name `nope`")
    );
}
