//! Runs a call by itself under a small budget. Start at [`Trials::until_enough`].
//!
//! It uses the reader's engine, which runs one block at a time. The first block makes the large
//! values, so neither its steps nor its memory count for the call.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use mexbook::Engine;
use serde_json::{Value, json};

use crate::meter::{Cost, measure};

pub const LARGE_VALUES: &str = include_str!("large.calc");

/// The chapter has a block with each of these budgets.
const BUDGETS: [usize; 4] = [10_000, 100_000, 1_000_000, 10_000_000];

#[derive(Default)]
pub struct Trials {
    engine: Engine,
    runs: usize,
}

pub struct Trial {
    pub budget: usize,
    pub cost: Cost,
    /// The first line of its error.
    pub error: Option<String>,
}

impl Trial {
    fn ran_out(&self) -> bool {
        let is_about_steps = |error: &String| error.contains("budget of");
        self.error.as_ref().is_some_and(is_about_steps)
    }
}

impl Trials {
    pub fn new() -> Self {
        let mut trials = Self::default();
        trials.ask(json!({ "open": live_chapter() }));
        trials.ask(json!({ "change": { "edits": { "1": "hundred" } } }));
        trials.ask(json!("step"));
        let reply = trials.ask(json!("step"));
        assert!(reply["updates"][0]["html"].is_string(), "{reply}");
        trials
    }

    /// Runs code with each budget up to `most` in turn, until one is enough.
    pub fn until_enough(&mut self, code: &str, most: usize) -> Vec<Trial> {
        let mut trials: Vec<Trial> = Vec::new();
        for budget in BUDGETS.into_iter().filter(|budget| *budget <= most) {
            if trials.last().is_none_or(Trial::ran_out) {
                trials.push(self.run(code, budget));
            }
        }
        trials
    }

    fn run(&mut self, code: &str, budget: usize) -> Trial {
        let block = BUDGETS.iter().position(|it| *it == budget).unwrap() + 1;
        // The engine would not run the same code twice in a row.
        self.runs += 1;
        let edit = format!("{code}\n# {}", self.runs);
        let reply = self.ask(json!({ "change": { "edits": { block.to_string(): edit } } }));
        assert_eq!(reply["next"]["is_changed"], true, "{code}\n{reply}");
        let (reply, cost) = measure(code, || self.engine.answer(r#""step""#));
        let reply: Value = serde_json::from_str(&reply).unwrap();
        let update = &reply["updates"][0];
        let report = update["report"].as_str().unwrap();
        let error = report.lines().next().filter(|_| update["html"].is_null());
        Trial {
            budget,
            cost,
            error: error.map(str::to_owned),
        }
    }

    fn ask(&mut self, request: Value) -> Value {
        serde_json::from_str(&self.engine.answer(&request.to_string())).unwrap()
    }
}

/// What a build publishes for the engine. The values are left for the engine to make.
fn live_chapter() -> Value {
    let mut text = "```calc\npass\n```\n".to_owned();
    for budget in BUDGETS {
        let multiple = budget as f64 / 1e9;
        text += &format!("\n```calc\n#| budget: {multiple}\npass\n```\n");
    }
    let book = tempfile::tempdir().unwrap();
    let path = |name| book.path().join(name);
    fs::create_dir(path("content")).unwrap();
    fs::write(path("content/page.md"), text).unwrap();
    fs::write(path("book.toml"), "[output.html]\nlive = true\n").unwrap();
    let report = mexbook::build(book.path(), None);
    assert!(report.success, "{:?}", report.diagnostics);

    let script = fs::read_to_string(path("book/_mexbook/live/page.html.js")).unwrap();
    let (_, literal) = script.split_once(" = ").unwrap();
    let json: String = serde_json::from_str(literal.trim_end_matches([';', '\n'])).unwrap();
    let mut chapter: Value = serde_json::from_str(&json).unwrap();
    // A file is parsed once, and a block again after every change.
    chapter["cells"][0]["code"] = r#"use "large.calc""#.into();
    chapter["files"]["content/large.calc"] = BASE64_STANDARD.encode(LARGE_VALUES).into();
    chapter
}
