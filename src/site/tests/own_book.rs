//! The book that ships with mexbook computes the same values in both of its editions.

use std::fs;
use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use crate::cells::BuildId;
use crate::exhibit::{CellState, Shown};
use crate::run::{Archive, Lifetime};
use crate::site::SiteBuilder;
use crate::source::MemoryFiles;

fn load(path: &str, files: &mut MemoryFiles) {
    let on_disk = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    let Ok(entries) = fs::read_dir(&on_disk) else {
        return files.insert(path, fs::read(on_disk).unwrap());
    };
    for entry in entries {
        load(
            &format!("{path}/{}", entry.unwrap().file_name().display()),
            files,
        );
    }
}

/// Every number in an exhibit, in order, and none of its words.
fn numbers(exhibit: &Value) -> Vec<String> {
    match exhibit {
        Value::Number(number) => vec![number.to_string()],
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        Value::Object(fields) => match fields.get("Number").or(fields.get("numerator")) {
            Some(Value::String(digits)) => vec![digits.clone()],
            // Where a name was defined is a place in the code, which a translation may move.
            _ if fields.contains_key("Defined") => numbers(&fields["Defined"][1]),
            _ => fields.values().flat_map(numbers).collect(),
        },
        _ => Vec::new(),
    }
}

/// The numbers of each block in order, and those of the values in the text, which a translation may reorder.
fn computed(states: &[CellState]) -> (Vec<Vec<String>>, Vec<Vec<String>>) {
    let (mut blocks, mut values) = (Vec::new(), Vec::new());
    for state in states {
        match state {
            CellState::Shown(shown) => {
                let is_inline = matches!(**shown, Shown::Inline { .. });
                let found = numbers(&serde_json::to_value(shown).unwrap());
                if is_inline { &mut values } else { &mut blocks }.push(found);
            }
            CellState::ExpectedFailure(_) | CellState::NotEvaluated => blocks.push(Vec::new()),
            other => panic!("{other:?}"),
        }
    }
    values.sort();
    (blocks, values)
}

#[test]
fn both_editions_compute_the_same_values() {
    let mut files = MemoryFiles::default();
    load("book.toml", &mut files);
    load("content", &mut files);
    let mut site = SiteBuilder::new(BuildId::default(), Lifetime::OneBuild).unwrap();
    let plan = site.plan(&files);
    site.execute(&plan, &Archive::default());
    while !site.runner.catch_up(Duration::from_secs(1)) {}

    let results = site.runner.results();
    let chapters: Vec<_> = plan
        .chapter_plans
        .iter()
        .map(|chapter_plan| computed(&chapter_plan.states(&results).cells))
        .collect();
    let (english, japanese) = chapters.split_at(plan.book().pages_of(1).start);
    assert_eq!(english.len(), japanese.len());
    assert!(plan.book().pages().all(|page| !page.is_untranslated));
    for ((english, japanese), page) in english.iter().zip(japanese).zip(plan.book().pages()) {
        let has_blocks = !english.0.is_empty();
        assert!(
            has_blocks || page.back_matter.is_some(),
            "{} has no blocks",
            page.path
        );
        assert_eq!(english.0.len(), japanese.0.len(), "blocks in {}", page.path);
        for (index, (english, japanese)) in english.0.iter().zip(&japanese.0).enumerate() {
            assert_eq!(english, japanese, "block {index} of {}", page.path);
        }
        assert_eq!(english.1, japanese.1, "values in {}", page.path);
    }
}
