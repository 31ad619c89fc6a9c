//! Splits the YAML off the top of a chapter. Start at [`split`].

use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use crate::diagnostic::Diagnostic;
use crate::document::NamedFile;
use crate::document::lines::{first_line, lines};
use crate::document::settings::LanguageTag;
use crate::source::Source;

/// Other keys belong to other tools, and are passed over.
#[derive(Default, Deserialize)]
pub(super) struct FrontMatter {
    pub title: Option<String>,
    pub description: Option<String>,
    /// A path or a list of paths. Other tools give it other values, which are passed over.
    #[serde(default)]
    bibliography: Value,
    /// These too have many shapes in other tools, and none of those may stop a book.
    #[serde(default)]
    author: Value,
    #[serde(default)]
    authors: Value,
    #[serde(default)]
    date: Value,
    #[serde(default)]
    lang: Value,
}

/// What the front matter says of a file that is read as an article.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Byline {
    pub authors: Vec<String>,
    /// As it is written.
    pub date: Option<String>,
    pub language: Option<String>,
}

impl FrontMatter {
    /// An author is a name or, as in Quarto, a table with a `name`. There may be a list of either.
    pub fn byline(&self) -> Byline {
        let text = |value: &Value| match value.get("name").unwrap_or(value) {
            Value::String(text) => Some(text.clone()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        };
        let authors = [&self.author, &self.authors].into_iter();
        let authors = authors.flat_map(|it| it.as_array().into_iter().flatten().chain([it]));
        let tag = text(&self.lang).and_then(|tag| LanguageTag::try_from(tag).ok());
        Byline {
            authors: authors.filter_map(text).collect(),
            date: text(&self.date),
            language: tag.map(|tag| tag.0),
        }
    }

    /// The paths start from the chapter's folder.
    pub fn bibliographies(&self, source: &Arc<Source>) -> Vec<NamedFile> {
        let values = self.bibliography.as_array().into_iter().flatten();
        let paths = values
            .chain([&self.bibliography])
            .filter_map(|it| it.as_str());
        let file = |path: &str| {
            let start = source.text.find(path).unwrap_or(0);
            NamedFile {
                path: source.path.parent().join(path),
                place: source.span(start..start + path.len()),
            }
        };
        paths.map(file).collect()
    }
}

/// The front matter, and where the Markdown starts.
pub(super) fn split(
    source: &Arc<Source>,
    diagnostics: &mut Vec<Diagnostic>,
) -> (FrontMatter, usize) {
    let Some((yaml, end)) = find(&source.text) else {
        return (FrontMatter::default(), 0);
    };
    let read = serde_saphyr::from_str::<Option<FrontMatter>>(&source.text[yaml.clone()]);
    let matter = read.map_err(|error| diagnostics.push(unreadable(&error, source, yaml)));
    (matter.ok().flatten().unwrap_or_default(), end)
}

fn unreadable(error: &serde_saphyr::Error, source: &Arc<Source>, yaml: Range<usize>) -> Diagnostic {
    let number = error.location().map_or(1, |place| place.line() as usize);
    let (offset, line) = lines(&source.text[yaml.clone()])
        .take(number)
        .last()
        .unwrap_or_default();
    let start = yaml.start + offset;
    // The error's line number counts from the start of the YAML, so it is cut from the message.
    let report = error.without_snippet().to_string();
    let reason = first_line(&report)
        .split(" at line ")
        .next()
        .unwrap_or_default();
    Diagnostic::warning(format!("this front matter cannot be read: {reason}"))
        .at(source.span(start..start + line.len()))
        .hint(r#"quote a value that holds a colon, as in `title: "Nim: a game"`"#)
}

/// Finds the YAML and the end of its closing line. Text between two `---` lines at the top of a
/// file is front matter only if it starts with `key: value`.
fn find(text: &str) -> Option<(Range<usize>, usize)> {
    let mut lines = lines(text);
    let (_, opening) = lines.next().filter(|(_, line)| line.trim_end() == "---")?;
    let (close, closing) = lines.find(|(_, line)| matches!(line.trim_end(), "---" | "..."))?;
    let yaml = opening.len() + 1..close;
    let inside = &text[yaml.clone()];
    let mut entries = inside
        .lines()
        .filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    // After a rule and a blank line, `Note: …` is a sentence.
    let is_sentence = |line: &str| inside.starts_with('\n') && line.starts_with(char::is_uppercase);
    let is_matter = inside.is_empty()
        || entries
            .next()
            .is_some_and(|line| is_entry(line) && !is_sentence(line));
    is_matter.then(|| (yaml, text.len().min(close + closing.len() + 1)))
}

fn is_entry(line: &str) -> bool {
    let is_in_key = |letter: char| letter.is_alphanumeric() || "_-.\"'".contains(letter);
    line.split_once(':').is_some_and(|(key, value)| {
        let key = key.trim();
        !key.is_empty()
            && key.chars().all(is_in_key)
            && (value.is_empty() || value.starts_with([' ', '\t']))
    })
}
