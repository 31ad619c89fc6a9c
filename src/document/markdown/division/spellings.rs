//! Reads the line that opens a division, in each tool's spelling. Start at [`opening_line`].

use std::ops::Range;

use super::super::attributes::{Attributes, UNNUMBERED, label_at, leading_name, value_at};
use super::super::environment::Head;
use crate::document::lines::trimmed;
use crate::document::{Fold, KindId, Kinds};

/// What an opening line says. Its ranges are in the chapter's text.
#[derive(Default)]
pub(super) struct OpeningLine {
    pub kind: Option<KindId>,
    /// The name of a kind that is not in the table.
    pub unknown: Option<String>,
    pub title: Range<usize>,
    pub label: Option<Range<usize>>,
    pub head: Head,
    pub takes_heading: bool,
    /// Whether lines such as `title: Words` may follow it.
    pub takes_options: bool,
    pub closing: Closing,
    /// Where it ends. LaTeX lets the text start on the same line.
    pub end: usize,
}

/// What closes a division.
#[derive(Clone, Default, PartialEq)]
pub(super) enum Closing {
    /// Three colons or more.
    #[default]
    Colons,
    /// This run of backticks or tildes, or a longer one.
    Fence(String),
    /// This `\end{…}`, at the end of a line.
    End(String),
}

impl Closing {
    /// How much of the end of a line, which is given without its margin, closes the division.
    pub fn length_in(&self, line: &str) -> Option<usize> {
        let is_run_of = |run: &str| line.starts_with(run) && run_at(line).len() == line.len();
        match self {
            Self::Colons | Self::Fence(_) => is_run_of(self.spelling()).then_some(line.len()),
            Self::End(end) => line.ends_with(end).then_some(end.len()),
        }
    }

    pub fn spelling(&self) -> &str {
        match self {
            Self::Colons => ":::",
            Self::Fence(spelling) | Self::End(spelling) => spelling,
        }
    }
}

/// The run of one ASCII sign that starts a text.
pub(super) fn run_at(text: &str) -> &str {
    let sign = text.chars().next().filter(char::is_ascii_punctuation);
    &text[..text.len() - text.trim_start_matches(|it| Some(it) == sign).len()]
}

/// Reads the line from `start` to the end of `text`, if it opens a division.
pub(super) fn opening_line(text: &str, start: usize, kinds: &Kinds) -> Option<OpeningLine> {
    let run = run_at(&text[start..]);
    let after = trimmed(text, start + run.len()..text.len()).start;
    match run.get(..3) {
        Some(":::") => colons(text, after, kinds),
        Some("```" | "~~~") => Some(OpeningLine {
            closing: Closing::Fence(run.to_owned()),
            ..admonish(text, after, kinds).or_else(|| admonition(text, after, kinds))?
        }),
        _ => latex(text, start, kinds),
    }
}

/// `::: kind Title {#label}`, or `::: {#thm-name .kind name="Title"}`.
fn colons(text: &str, start: usize, kinds: &Kinds) -> Option<OpeningLine> {
    let end = text.len();
    // Pandoc allows more colons at the end.
    let text = match text.ends_with(":::") {
        true => text.trim_end_matches(':').trim_end(),
        false => text,
    };
    let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
    let mut line = match Attributes::starting(text, start) {
        Some(attributes) => {
            let mut line = with_attributes(text, &attributes, kinds);
            if line.title.is_empty() {
                line.title = trimmed(text, attributes.range.end..text.len());
            }
            line.takes_heading = true;
            line
        }
        None if rest.starts_with(char::is_alphabetic) => named(text, start, kinds),
        None => return None,
    };
    line.end = end;
    Some(line)
}

/// The part of `::: kind Title {#label}` after the colons.
fn named(text: &str, start: usize, kinds: &Kinds) -> OpeningLine {
    let mut name = leading_name(&text[start..]);
    let after = start + name.len();
    let attributes = Attributes::ending(text, after..text.len());
    let before_attributes = attributes.as_ref().map_or(text.len(), |it| it.range.start);
    let mut title = trimmed(text, after..before_attributes);
    let mut line = with_attributes(text, &attributes.unwrap_or_default(), kinds);
    // Zenn's warning, and Docusaurus's `:::note[Title]`.
    if name == "message" && &text[title.clone()] == "alert" {
        (name, title) = ("warning", 0..0);
    } else if text[after..].starts_with('[') && text[title.clone()].ends_with(']') {
        title = title.start + 1..title.end - 1;
    }
    if !title.is_empty() {
        line.title = title;
    }
    line.set_kind(name, kinds);
    line
}

fn with_attributes(text: &str, attributes: &Attributes, kinds: &Kinds) -> OpeningLine {
    let value = |keys: [&str; 2]| keys.into_iter().find_map(|key| attributes.value(key));
    let is_true = |key| Some(&text[attributes.value(key)?] == "true");
    let fold = match (is_true("collapse"), is_true("collapsible")) {
        (Some(true), _) | (_, Some(true)) => Some(Fold::Closed),
        (Some(false), _) => Some(Fold::Open),
        _ => None,
    };
    let mut line = OpeningLine {
        title: value(["name", "title"]).unwrap_or_default(),
        label: attributes.name.clone().or(attributes.value("id")),
        head: Head {
            fold,
            is_unnumbered: attributes.has_class(UNNUMBERED),
        },
        ..OpeningLine::default()
    };
    let label = line.label.clone().map(|name| &text[name]);
    let prefix = label.and_then(|name| Some(name.split_once(['-', ':'])?.0));
    let classes = attributes.classes.iter().map(String::as_str);
    let mut classes = classes.filter(|class| *class != UNNUMBERED);
    let mut names = classes.clone().chain(prefix);
    let known = names.find(|name| kinds.find(plain_name(name)).is_some());
    if let Some(name) = known.or(classes.next()) {
        line.set_kind(name, kinds);
    }
    line
}

/// `admonish kind "Title"` or `admonish kind title="Title" collapsible=true`, after a fence.
fn admonish(text: &str, start: usize, kinds: &Kinds) -> Option<OpeningLine> {
    if leading_name(&text[start..]) != "admonish" {
        return None;
    }
    let mut offset = trimmed(text, start + "admonish".len()..text.len()).start;
    let mut name = "note";
    let word = leading_name(&text[offset..]);
    if word.starts_with(char::is_alphabetic) && !word.contains('=') {
        // Classes of the author's own may follow a dot.
        name = word.split('.').next().unwrap_or(word);
        offset += word.len();
    }
    let start = trimmed(text, offset..text.len()).start;
    let quoted = value_at(text, start).filter(|_| text[start..].starts_with(['"', '\'']));
    let mut attributes = Attributes::default();
    offset = attributes.read(text, quoted.as_ref().map_or(offset, |(_, end)| *end));
    while text[offset..].starts_with(',') {
        offset = attributes.read(text, offset + 1);
    }
    let mut line = with_attributes(text, &attributes, kinds);
    if line.title.is_empty() {
        line.title = match quoted {
            Some((title, _)) if offset == text.len() => title,
            Some(_) => start..text.len(),
            None => offset..text.len(),
        };
    }
    line.set_kind(attributes.value("type").map_or(name, |it| &text[it]), kinds);
    line.kind = line.kind.or(kinds.find("note"));
    line.end = text.len();
    Some(line)
}

/// `ad-kind` after a fence, as Obsidian's Admonition plug-in has it.
fn admonition(text: &str, start: usize, kinds: &Kinds) -> Option<OpeningLine> {
    let name = text[start..].strip_prefix("ad-")?;
    let mut line = OpeningLine {
        takes_options: true,
        end: text.len(),
        ..OpeningLine::default()
    };
    line.set_kind(name, kinds);
    line.kind = line.kind.or(kinds.find("note"));
    Some(line)
}

/// `\begin{kind}[Title]\label{name}`. Any other `\begin` is for the reader of formulas.
fn latex(text: &str, start: usize, kinds: &Kinds) -> Option<OpeningLine> {
    let name = leading_name(text[start..].strip_prefix(r"\begin{")?);
    let brace = start + r"\begin{".len() + name.len();
    text[brace..].strip_prefix('}')?;
    let mut line = OpeningLine {
        closing: Closing::End(format!(r"\end{{{name}}}")),
        end: brace + 1,
        ..OpeningLine::default()
    };
    line.set_kind(name, kinds);
    line.kind?;
    let next = |offset| trimmed(text, offset..text.len()).start;
    if let Some(title) = bracketed(text, next(line.end)) {
        line.end = title.end + 1;
        line.title = title;
    }
    if let Some((name, end)) = label_at(text, next(line.end)) {
        (line.label, line.end) = (Some(name), end);
    }
    Some(line)
}

/// The inside of the square brackets that open at an offset.
fn bracketed(text: &str, start: usize) -> Option<Range<usize>> {
    let inside = text[start..].strip_prefix('[')?;
    let (mut depth, mut is_in_formula) = (1, false);
    let length = inside.bytes().position(|byte| {
        match byte {
            b'$' => is_in_formula = !is_in_formula,
            b'[' | b'{' if !is_in_formula => depth += 1,
            b']' | b'}' if !is_in_formula => depth -= 1,
            _ => {}
        }
        depth == 0
    })?;
    Some(start + 1..start + 1 + length)
}

impl OpeningLine {
    fn set_kind(&mut self, name: &str, kinds: &Kinds) {
        self.kind = kinds.find(plain_name(name));
        self.unknown = self.kind.is_none().then(|| name.to_owned());
        self.head.is_unnumbered |= name.ends_with('*');
    }
}

/// Without Quarto's prefix, and without the star that turns the number off.
fn plain_name(name: &str) -> &str {
    match name {
        "callout" => "note",
        _ => name.trim_start_matches("callout-").trim_end_matches('*'),
    }
}
