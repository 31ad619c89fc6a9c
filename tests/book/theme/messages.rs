//! The built-in message files agree with each other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use toml::{Table, Value};

/// For each message id, the names of its arguments.
type Arguments = BTreeMap<String, BTreeSet<String>>;

fn arguments_in(language: &str) -> Arguments {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("templates/messages");
    let mut arguments = Arguments::new();
    let text = fs::read_to_string(folder.join(format!("{language}.toml"))).unwrap();
    collect("", &text.parse().unwrap(), &mut arguments);
    arguments
}

fn collect(prefix: &str, table: &Table, arguments: &mut Arguments) {
    let is_form = |key: &String| key == "one" || key == "other";
    for (key, value) in table {
        let id = format!("{prefix}{key}");
        let wording = match value {
            Value::Table(forms) if forms.keys().all(is_form) => &forms["other"],
            Value::Table(group) => {
                collect(&format!("{id}."), group, arguments);
                continue;
            }
            _ => value,
        };
        let names = wording.as_str().unwrap().split('{').skip(1);
        let names = names.filter_map(|rest| Some(rest.split_once('}')?.0.to_owned()));
        let earlier = arguments.insert(id.clone(), names.collect());
        assert_eq!(earlier, None, "`{id}` is worded twice");
    }
}

#[test]
fn english_and_japanese_have_the_same_ids_and_arguments() {
    let (english, japanese) = (arguments_in("en"), arguments_in("ja"));
    assert_eq!(english["prose.chapter"], BTreeSet::from(["number".into()]));
    for id in english.keys().chain(japanese.keys()) {
        assert_eq!(english.get(id), japanese.get(id), "`{id}`");
    }
}
