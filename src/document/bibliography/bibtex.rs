//! Reads BibTeX files into entries of fields. Start at [`Database::read`].
//!
//! The `biblatex` crate stops at its first error, so it is given one entry at a time. Its later
//! stage is not used, since that follows a circular `@string` or `crossref` without end.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use biblatex::{Pair, ParseError, ParseErrorKind, RawBibliography, RawChunk, Token};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::work::{Work, field_name};
use crate::diagnostic::{Diagnostic, Fault, fault, warning};
use crate::document::contents::MOST_SUGGESTIONS;
use crate::document::lines::{first_line, split_letters};
use crate::source::{Source, Span};

/// Abbreviations that use each other can double in length, so a value is cut at this many bytes.
const LONGEST_VALUE: usize = 10_000;

/// The TeX of each field that mexbook uses.
pub(super) type Fields = BTreeMap<&'static str, String>;

#[derive(Default)]
pub(super) struct Database {
    entries: IndexMap<String, BibEntry>,
    /// What each `@string` stands for, by its name in lower case.
    abbreviations: FxHashMap<String, String>,
    pub broken: FxHashMap<String, Span>,
    pub diagnostics: Vec<Diagnostic>,
}

struct BibEntry {
    kind: String,
    fields: Fields,
    place: Span,
}

impl Database {
    /// Adds a file's entries. As in BibTeX, the text between them is a comment.
    pub fn read(&mut self, source: &Arc<Source>) {
        let text = &source.text;
        let mut offset = 0;
        while let Some(found) = text[offset..].find(['@', '%']) {
            let start = offset + found;
            let rest = &text[start..];
            let place = |range: Range<usize>| source.span(start + range.start..start + range.end);
            offset = start + 1;
            if rest.starts_with('%') {
                offset = start + first_line(rest).len();
            } else if let Some((kind, opening)) = head(rest) {
                let entry = entry_text(rest, opening);
                offset = start + entry.len();
                if !["comment", "preamble"].contains(&kind.to_lowercase().as_str()) {
                    self.entry(&entry, opening, &place);
                    if opens_field(&text[offset..]) {
                        let fault = fault!("this ends the entry, so the fields after it are lost")
                            .hint("remove a `}`, or add the `{` that it should close");
                        self.warn(fault, place(entry.len() - 1..entry.len()));
                    }
                }
            } else if text[..start].ends_with('\n') || start == 0 {
                let line = first_line(rest);
                if !line.to_lowercase().starts_with("@comment") {
                    let fault = fault!("this line opens no entry, so it is passed over")
                        .hint("an entry opens like `@book{key,`");
                    self.warn(fault, place(0..line.len()));
                }
            }
        }
    }

    fn entry(&mut self, text: &str, opening: usize, place: &dyn Fn(Range<usize>) -> Span) {
        let parsed = match RawBibliography::parse(text) {
            Ok(parsed) => parsed,
            Err(error) => {
                let key = text[opening + 1..].split([',', '}']).next();
                let key = key.and_then(|key| key.split_whitespace().next());
                (self.broken).extend(key.map(|key| (key.nfc().collect(), place(0..opening))));
                let (fault, range) = syntax_fault(&error, text, opening);
                return self.warn(fault, place(range));
            }
        };
        for pair in &parsed.abbreviations {
            let value = self.value(pair, place);
            self.abbreviations.insert(pair.key.v.to_lowercase(), value);
        }
        for raw in parsed.entries.into_iter().map(|entry| entry.v) {
            let mut fields = Fields::new();
            for pair in &raw.fields {
                if let Some(name) = field_name(&pair.key.v.to_lowercase()) {
                    let value = self.value(pair, place);
                    if !value.trim().is_empty() {
                        fields.entry(name).or_insert(value);
                    }
                }
            }
            let entry = BibEntry {
                kind: raw.kind.v.to_lowercase(),
                fields,
                place: place(raw.key.span),
            };
            self.add(raw.key.v.nfc().collect(), entry);
        }
    }

    fn add(&mut self, key: String, entry: BibEntry) {
        match self.entries.get(&key) {
            _ if key.is_empty() => {
                let fault = fault!("this entry has no key, so nothing can cite it");
                self.warn(fault.hint("it opens like `@book{key,`"), entry.place);
            }
            None => drop(self.entries.insert(key, entry)),
            // Each chapter's file may have its own copy of an entry.
            Some(first) if first.fields == entry.fields => {}
            Some(first) => {
                let mut warning = Diagnostic::warning(format!("the key `{key}` is used twice"))
                    .at(entry.place)
                    .hint("give one of the entries another key");
                let remark = "this entry is the one that is cited".to_owned();
                warning.trace.push((remark, first.place.clone()));
                self.diagnostics.push(warning);
            }
        }
    }

    /// A field's TeX, with its abbreviations written out.
    fn value(&mut self, pair: &Pair, place: &dyn Fn(Range<usize>) -> Span) -> String {
        let mut value = String::new();
        for chunk in &pair.value.v {
            match chunk.v {
                RawChunk::Normal(text) => value.push_str(text),
                RawChunk::Abbreviation(name) => {
                    let meaning = self.abbreviations.get(&name.to_lowercase());
                    value.push_str(meaning.map_or(name, String::as_str));
                    if meaning.is_none() {
                        let mut fault = fault!("no `@string` above this defines `{name}`");
                        if self.diagnostics.len() < MOST_SUGGESTIONS {
                            fault = fault.suggest(name, self.abbreviations.keys().map(|it| &**it));
                        }
                        let fault = fault.hint(format!("for the word itself, write `{{{name}}}`"));
                        self.warn(fault, place(chunk.span.clone()));
                    }
                }
            }
            value.truncate(value.floor_char_boundary(LONGEST_VALUE));
        }
        value
    }

    /// Every entry, with the fields that it lacks taken from the one that its `crossref` names.
    pub fn works(&mut self) -> FxHashMap<String, Arc<Work>> {
        let mut works = FxHashMap::default();
        for (key, entry) in &self.entries {
            let mut fields = entry.fields.clone();
            if let Some(name) = entry.fields.get("crossref") {
                let parent = self.entries.get(name.trim());
                for (field, value) in parent.iter().flat_map(|parent| &parent.fields) {
                    let field = if *field == "title" {
                        "booktitle"
                    } else {
                        *field
                    };
                    fields.entry(field).or_insert_with(|| value.clone());
                }
                if parent.is_none() {
                    let message = format!("the `crossref` of `{key}` names no entry: `{name}`");
                    let warning =
                        Diagnostic::warning(message).hint("add that entry, or mend the key");
                    self.diagnostics.push(warning.at(entry.place.clone()));
                }
            }
            works.insert(key.clone(), Arc::new(Work::new(key, &entry.kind, &fields)));
        }
        works
    }

    fn warn(&mut self, fault: Fault, place: Span) {
        self.diagnostics.push(warning(fault).at(place));
    }
}

/// For text that opens like `@book{`, the kind and the offset of the brace or parenthesis.
fn head(text: &str) -> Option<(&str, usize)> {
    let (kind, after) = split_letters(text.strip_prefix('@')?);
    let body = after.trim_start();
    (!kind.is_empty() && body.starts_with(['{', '('])).then_some((kind, text.len() - body.len()))
}

/// Whether some text opens like `, year =`.
fn opens_field(text: &str) -> bool {
    let (name, after) = split_letters(text.trim_start_matches([',', ' ', '\t', '\n']));
    !name.is_empty() && after.trim_start().starts_with('=')
}

/// The entry that opens some text, up to its closing brace or else to a line that opens the next.
/// Each byte keeps its offset, but comments are blank and braces stand round the whole.
fn entry_text(text: &str, opening: usize) -> String {
    let closing = if text[opening..].starts_with('(') {
        ')'
    } else {
        '}'
    };
    let mut entry = format!("{}{{", &text[..opening]);
    let (mut depth, mut is_quoted) = (0_usize, false);
    while let Some(letter) = text[entry.len()..].chars().next() {
        let rest = &text[entry.len()..];
        let is_between_values = depth == 0 && !is_quoted;
        match letter {
            '\n' if head(rest[1..].trim_start_matches([' ', '\t'])).is_some() => break,
            '%' if is_between_values => {
                entry.push_str(&" ".repeat(first_line(rest).len()));
                continue;
            }
            _ if letter == closing && is_between_values => return entry + "}",
            '\\' if rest[1..].starts_with(['{', '}', '"', '\\']) => {
                entry.push_str(&rest[..2]);
                continue;
            }
            '"' if depth == 0 => is_quoted = !is_quoted,
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        entry.push(letter);
    }
    entry
}

/// What is wrong with an entry, and where.
fn syntax_fault(error: &ParseError, entry: &str, opening: usize) -> (Fault, Range<usize>) {
    let fault = |reason: &str| fault!("this entry cannot be read: {reason}");
    let offset = error.span.start;
    if offset >= entry.trim_end().len() {
        let hint = "each `{` needs its `}` and each `\"` its partner, before the next entry";
        return (fault("it is never closed").hint(hint), 0..opening + 1);
    }
    let fault = match error.kind {
        ParseErrorKind::Expected(Token::Comma) => fault("a comma is missing before this").hint(
            "a comma follows the key and each field, and a value of several words needs braces",
        ),
        ParseErrorKind::UnexpectedEof => fault("a value is missing").hint("write `{}` for none"),
        _ => fault(&error.kind.to_string()).hint("a field is written `name = {value},`"),
    };
    (fault, offset..offset + 1)
}
