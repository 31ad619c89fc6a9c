//! Runs the `cases.toml` of a frozen release. Start at [`run_all`].

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::harness::{Book, Html, Run, Session};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cases {
    case: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    /// Folders of the release, which are copied one over another to make the book.
    #[serde(default)]
    folders: Vec<String>,
    step: Vec<Step>,
}

/// Strings to look for, by the path of a file. A path that ends in `/` means all that is under it.
type Strings = BTreeMap<String, Vec<String>>;

/// Changes to the book, a command, and what must then be true. Paths start from the book's root.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Step {
    write: BTreeMap<String, String>,
    remove: Vec<String>,

    /// The arguments of a command that ends.
    run: Vec<String>,
    /// The folder to run it in, if not the book's root.
    within: Option<String>,
    stdin: Option<String>,
    status: i32,
    /// Parts of its standard output.
    prints: Vec<String>,
    /// Parts of its standard error.
    says: Vec<String>,
    /// Its standard output, in which objects may have more keys than these.
    json: Option<String>,
    /// How many blocks it ran.
    evaluated: Option<usize>,

    /// The arguments of a command that goes on until the next is started, or the case ends.
    start: Vec<String>,
    /// Words that come to be served, by address.
    serves: BTreeMap<String, String>,
    /// Words that come to be written, by page.
    awaits: BTreeMap<String, String>,

    present: Vec<String>,
    absent: Vec<String>,
    /// What is, and is not, in the text of a page.
    shows: Strings,
    hides: Strings,
    /// What is, and is not, in a file as it was written.
    holds: Strings,
    lacks: Strings,
}

pub fn run_all(release: &Path) {
    let text = fs::read_to_string(release.join("cases.toml")).unwrap();
    let cases: Cases = toml::from_str(&text).unwrap();
    for case in cases.case {
        let mut book = Book::new(&[]);
        for folder in &case.folders {
            book.copy(&release.join(folder));
        }
        let mut session = None;
        for (index, step) in case.step.iter().enumerate() {
            // The last of these lines says where a failure happened.
            println!("{}: step {}", case.name, index + 1);
            step.change(&mut book);
            step.run_command(&book);
            step.follow_session(&book, &mut session);
            step.check_files(&book);
        }
    }
}

impl Step {
    fn change(&self, book: &mut Book) {
        for (path, text) in &self.write {
            book.write(path, text);
        }
        for path in &self.remove {
            book.remove(path);
        }
    }

    fn run_command(&self, book: &Book) {
        if self.run.is_empty() {
            return;
        }
        let mut command = book.command(&[]);
        if let Some(folder) = &self.within {
            command.current_dir(book.path(folder));
        }
        if let Some(input) = &self.stdin {
            let path = book.path("../stdin");
            fs::write(&path, input).unwrap();
            command.stdin(File::open(path).unwrap());
        }
        let run = Run::of(command.args(&self.run));
        run.exited(self.status);
        for words in &self.prints {
            assert!(run.stdout.contains(words), "no {words:?} in {}", run.stdout);
        }
        for words in &self.says {
            run.says(&[words]);
        }
        if let Some(expected) = &self.json {
            let parse = |json| serde_json::from_str(json).unwrap();
            let is_covered = covers(&parse(&run.stdout), &parse(expected));
            assert!(is_covered, "expected {expected}, got {}", run.stdout);
        }
        if let Some(count) = self.evaluated {
            assert_eq!(run.evaluated(), count);
        }
    }

    fn follow_session(&self, book: &Book, session: &mut Option<Session>) {
        if !self.start.is_empty() {
            drop(session.take());
            let mut command = book.command(&[]);
            command.args(&self.start);
            *session = Some(Session::start(command));
        }
        for (address, words) in &self.serves {
            session.as_ref().unwrap().shows(address, words);
        }
        for (path, words) in &self.awaits {
            let page = || Html(fs::read_to_string(book.path(path)).unwrap_or_default());
            while !page().text().contains(words) {
                // This waits for the end of the next build, and fails if none comes.
                session.as_ref().unwrap().evaluated();
            }
        }
    }

    fn check_files(&self, book: &Book) {
        let mut faults = Vec::new();
        for (paths, is_wanted) in [(&self.present, true), (&self.absent, false)] {
            let wrong = paths
                .iter()
                .filter(|it| book.path(it).exists() != is_wanted);
            faults.extend(wrong.map(|path| format!("{path} should exist: {is_wanted}")));
        }
        let text = |path: &str| Html(contents(book, path)).text();
        let written = |path: &str| contents(book, path);
        faults.extend(mismatches(&self.shows, true, text));
        faults.extend(mismatches(&self.hides, false, text));
        faults.extend(mismatches(&self.holds, true, written));
        faults.extend(mismatches(&self.lacks, false, written));
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}

fn mismatches(strings: &Strings, is_wanted: bool, read: impl Fn(&str) -> String) -> Vec<String> {
    let verb = if is_wanted { "lacks" } else { "has" };
    let mut faults = Vec::new();
    for (path, strings) in strings {
        let text = read(path);
        let wrong = strings.iter().filter(|it| text.contains(*it) != is_wanted);
        faults.extend(wrong.map(|string| format!("{path} {verb} {string:?}")));
    }
    faults
}

/// The text of a file, or of all the text files under a folder.
fn contents(book: &Book, path: &str) -> String {
    if !path.ends_with('/') {
        return book.read(path);
    }
    let files = book.files(path).into_values();
    files.flat_map(String::from_utf8).collect()
}

/// Whether two values are equal, but for keys that only `actual` has.
fn covers(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(_), Value::Object(fields)) => {
            let mut fields = fields.iter();
            fields.all(|(key, value)| covers(&actual[key], value))
        }
        (Value::Array(actual), Value::Array(expected)) => {
            let mut pairs = actual.iter().zip(expected);
            actual.len() == expected.len() && pairs.all(|(left, right)| covers(left, right))
        }
        _ => actual == expected,
    }
}
