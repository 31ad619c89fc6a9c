//! Reads the reference, and leaves holes for large values in each builtin's examples. Start at [`templates`].

use std::collections::BTreeSet;

/// Stands for a large value.
pub const HOLE: char = '§';

const REFERENCE: &str = include_str!("../../docs/functions.md");

#[rustfmt::skip]
const OPERATORS: [&str; 15] = ["+", "-", "*", "/", "//", "%", "^", "<<", "&", "|", "⊕", "⊗", "==", "<", "in"];

/// Code with one or more holes.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Template {
    /// The builtin or the operator that it tries.
    pub subject: String,
    /// The lines of the example before the call, each with its line end.
    pub opening: String,
    pub call: String,
}

impl Template {
    /// Whether `explain` may have a working for it.
    pub fn is_explained(&self) -> bool {
        let list = REFERENCE
            .lines()
            .find(|it| it.starts_with("`explain` works on"));
        OPERATORS.contains(&&*self.subject)
            || list.unwrap().contains(&format!("`{}`", self.subject))
    }
}

/// Each example of each builtin, with a hole for each parameter in turn, and for each two that it passes.
pub fn templates() -> BTreeSet<Template> {
    let mut templates = BTreeSet::new();
    let mut add = |subject: &str, opening: &str, call: String| {
        templates.insert(Template {
            subject: subject.to_owned(),
            opening: opening.to_owned(),
            call,
        });
    };
    let reference = REFERENCE.replace("\r\n", "\n");
    for entry in reference.split("\n### ").skip(1) {
        let name = entry.lines().next().unwrap();
        // A constant has no parameters, and the path of a file cannot be computed.
        let Some(parameters) = arguments_of(name, entry.lines().nth(2).unwrap()) else {
            continue;
        };
        if entry.contains("a string literal") {
            continue;
        }
        let (_, examples) = entry.split_once("```calc\n").unwrap();
        let (examples, _) = examples.split_once("```").unwrap();
        let calls = Vec::from_iter(examples.split("\n\n").filter_map(|it| call_in(name, it)));
        assert!(!calls.is_empty(), "no example of `{name}` calls it");
        for (index, (opening, arguments)) in calls.iter().enumerate() {
            let mut lists = with_holes(arguments);
            if index == 0 {
                lists.extend(with_options(arguments, &parameters));
            }
            for list in lists {
                add(name, opening, format!("{name}({})", list.join(", ")));
            }
        }
    }
    for operator in OPERATORS {
        for (left, right) in [("§", "§"), ("§", "3"), ("3", "§")] {
            add(operator, "", format!("{left} {operator} {right}"));
        }
    }
    for call in ["§(§)", "§(3)", "§[§]", "§[1:]", "-§", "{§}", "f\"{§:.9f}\""] {
        add("other", "", call.to_owned());
    }
    templates
}

fn with_holes(arguments: &[String]) -> Vec<Vec<String>> {
    let mut lists = Vec::new();
    for second in 0..arguments.len() {
        for first in 0..=second {
            let mut list = arguments.to_vec();
            for index in [first, second] {
                list[index] = match keyword(&arguments[index]) {
                    Some(name) => format!("{name}={HOLE}"),
                    None => HOLE.to_string(),
                };
            }
            lists.push(list);
        }
    }
    lists
}

/// The arguments with one more, for each parameter that they leave out.
fn with_options(arguments: &[String], parameters: &[String]) -> Vec<Vec<String>> {
    let by_place = arguments.iter().filter(|it| keyword(it).is_none()).count();
    let first_skipped = match parameters.iter().any(|it| it.starts_with('*')) {
        true => 0,
        false => by_place,
    };
    let names = parameters[first_skipped..]
        .iter()
        .filter_map(|it| keyword(it));
    let left_out = names.filter(|name| !arguments.iter().any(|it| keyword(it) == Some(name)));
    left_out
        .map(|name| [arguments, &[format!("{name}={HOLE}")]].concat())
        .collect()
}

fn keyword(argument: &str) -> Option<&str> {
    let (name, _) = argument.split_once('=')?;
    name.chars().all(is_in_name).then_some(name)
}

pub fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The code before an example's first call of `name`, and that call's arguments.
fn call_in(name: &str, example: &str) -> Option<(String, Vec<String>)> {
    let mut opening = String::new();
    for line in example.lines() {
        let Some(arguments) = arguments_of(name, line) else {
            opening += &format!("{line}\n");
            continue;
        };
        // Outside its loop, the variable of a comprehension needs a value.
        if let Some(comprehension) = line.trim_end_matches(')').strip_suffix(']')
            && let Some((_, clause)) = comprehension.rsplit_once(" for ")
            && let Some((variable, values)) = clause.split_once(" in ")
            && arguments.iter().any(|it| it.contains(variable))
            && !arguments.iter().any(|it| it.contains(" for "))
        {
            opening += &format!("{variable} = list({values})[-1]\n");
        }
        return Some((opening, arguments));
    }
    None
}

/// The arguments of the first call of `name` in a line.
fn arguments_of(name: &str, line: &str) -> Option<Vec<String>> {
    let opening = format!("{name}(");
    let mut starts = line.match_indices(&opening).map(|(start, _)| start);
    let start = starts.find(|start| !line[..*start].ends_with(is_in_name))?;
    let (mut arguments, mut argument) = (Vec::new(), String::new());
    let (mut depth, mut is_quoted) = (0, false);
    for character in line[start + opening.len()..].chars() {
        let is_in_lambda_head = argument.contains("lambda ") && !argument.contains(':');
        match character {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            ',' | ')' if depth == 0 && !is_in_lambda_head => {
                arguments.push(std::mem::take(&mut argument).trim().to_owned());
                if character == ')' {
                    return Some(arguments);
                }
                continue;
            }
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
        argument.push(character);
    }
    None
}
