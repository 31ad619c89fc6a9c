//! The theme's own words in one language. Start at [`Messages::new`].
//!
//! A message file is TOML, and the id of an entry is its dotted key. In a wording, `{name}` marks
//! an argument. An entry may be a table of `one` and `other`, chosen by the argument `count`.
//! The table `refusals` is keyed by calc's English sentences: see [`Messages::refusal`].

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Diagnostic, closest};
use crate::exhibit::{Message, Notation, NotationWriter};
use crate::source::{Source, SourcePath};

const ENGLISH_FILE: &str = include_str!("../../templates/messages/en.toml");

/// Every message id with its wording.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Messages {
    wordings: BTreeMap<String, PluralForms>,
}

/// The wording of one message.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct PluralForms {
    /// For a `count` of 1, in a language that has a singular.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    one: Option<String>,
    other: String,
}

/// A piece of a [`Message`] in one language: fixed words, or one of its arguments.
#[derive(Debug, PartialEq)]
pub(crate) enum Phrase<'a> {
    Words(&'a str),
    Argument(&'a Notation),
}

impl Messages {
    /// The built-in English, which needs no book.
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Messages> = LazyLock::new(|| Messages::built_in_english().0);
        &ENGLISH
    }

    fn built_in_english() -> (Self, Vec<Diagnostic>) {
        let source = Source::new(SourcePath::new("en.toml"), ENGLISH_FILE);
        Self::default().with_overrides(&[source], &Self::default())
    }

    /// English, overridden by message files, of which the later win. A faulty entry is left out.
    pub fn new(sources: &[Arc<Source>]) -> (Self, Vec<Diagnostic>) {
        Self::english()
            .clone()
            .with_overrides(sources, Self::english())
    }

    fn with_overrides(mut self, sources: &[Arc<Source>], known: &Self) -> (Self, Vec<Diagnostic>) {
        let mut diagnostics = Vec::new();
        for source in sources {
            match DeTable::parse(&source.text) {
                Ok(table) => self.read("", table.get_ref(), source, known, &mut diagnostics),
                Err(error) => {
                    let place = source.span(error.span().unwrap_or_default());
                    let message = format!("this is not valid TOML: {}", error.message());
                    diagnostics.push(Diagnostic::error(message).at(place));
                }
            }
        }
        (self, diagnostics)
    }

    fn read(
        &mut self,
        prefix: &str,
        table: &DeTable,
        source: &Arc<Source>,
        known: &Self,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        for (key, value) in table {
            let id = format!("{prefix}{}", key.get_ref());
            if let Some(wording) = PluralForms::read(value) {
                diagnostics.extend(
                    known
                        .misspelling(&id)
                        .map(|it| it.at(source.span(key.span()))),
                );
                self.wordings.insert(id, wording);
            } else if let DeValue::Table(group) = value.get_ref()
                && !self.has(&id)
            {
                self.read(&format!("{id}."), group, source, known, diagnostics);
            } else {
                let error = Diagnostic::error(format!("the message `{id}` is not a wording"))
                    .hint(r#"write a string, or { one = "…", other = "…" }"#);
                diagnostics.push(error.at(source.span(value.span())));
            }
        }
    }

    /// Warns of an unknown id that is close to a built-in one. Other ids may be the theme's own.
    fn misspelling(&self, id: &str) -> Option<Diagnostic> {
        if self.has(id) {
            return None;
        }
        let (group, name) = id.rsplit_once('.').unwrap_or(("", id));
        let ids = || self.wordings.keys().filter_map(|id| id.rsplit_once('.'));
        let names = ids().filter(|id| id.0 == group).map(|id| id.1);
        let groups = || ids().filter(|id| id.1 == name).map(|id| id.0);
        let meant = match closest(name, names) {
            Some(name) => format!("{group}.{name}"),
            None if group.is_empty() => format!("{}.{name}", groups().next()?),
            None => format!("{}.{name}", closest(group, groups())?),
        };
        let warning = Diagnostic::warning(format!("mexbook has no message `{id}`"));
        Some(warning.hint(format!(
            "did you mean `{meant}`? If it is your own, name it otherwise"
        )))
    }

    pub fn has(&self, id: &str) -> bool {
        self.wordings.contains_key(id)
    }

    /// A wording as it stands in its file, or the id itself if there is none.
    pub fn word<'a>(&'a self, id: &'a str) -> &'a str {
        self.wordings.get(id).map_or(id, |wording| &wording.other)
    }

    /// Every id with its [`word`](Self::word), in order of id.
    pub fn words(&self) -> impl Iterator<Item = (&str, &str)> {
        let wordings = self.wordings.iter();
        wordings.map(|(id, wording)| (id.as_str(), wording.other.as_str()))
    }

    /// A sentence of an error in this language, if the table `refusals` has it. There, each
    /// `{name}` in the English stands for whatever the sentence has in that place.
    pub fn refusal(&self, sentence: &str) -> Option<Message> {
        let fitting = self.words().filter_map(|(id, _)| {
            let mut pieces = id.strip_prefix("refusals.")?.split('{');
            let mut rest = sentence.strip_prefix(pieces.next()?)?;
            let mut message = Message::new(id);
            for piece in pieces {
                let (name, after) = piece.split_once('}')?;
                let value;
                (value, rest) = match after {
                    "" => (rest, ""),
                    _ => rest.split_once(after)?,
                };
                message = message.with(name, Notation::text(value));
            }
            rest.is_empty().then_some(message)
        });
        // The longest leaves least in English.
        fitting.max_by_key(|message| message.id.len())
    }

    /// Prints a message's words and its arguments on one line.
    pub fn print(&self, message: &Message, line: &mut impl NotationWriter) {
        for phrase in self.phrases(message) {
            match phrase {
                Phrase::Words(words) => line.write(words),
                Phrase::Argument(value) => value.print_on(line),
            }
        }
    }

    /// A message's wording, cut at its arguments. Braces that name no argument stay as they are.
    pub fn phrases<'a>(&'a self, message: &'a Message) -> Vec<Phrase<'a>> {
        let argument = |name: &str| {
            let mut arguments = message.arguments.iter();
            arguments.find_map(|(key, value)| (key == name).then_some(value))
        };
        let is_single = matches!(argument("count"), Some(Notation::Number(count)) if count == "1");
        let wording = match self.wordings.get(&message.id) {
            Some(PluralForms { one: Some(one), .. }) if is_single => one,
            _ => self.word(&message.id),
        };
        let mut phrases = Vec::new();
        let mut done = 0;
        for (open, _) in wording.match_indices('{') {
            if let Some((name, _)) = wording[open + 1..].split_once('}')
                && let Some(value) = argument(name)
            {
                phrases.push(Phrase::Words(&wording[done..open]));
                phrases.push(Phrase::Argument(value));
                done = open + "{}".len() + name.len();
            }
        }
        phrases.push(Phrase::Words(&wording[done..]));
        phrases.retain(|phrase| *phrase != Phrase::Words(""));
        phrases
    }
}

impl PluralForms {
    /// Reads a string, or a table that holds `other`, perhaps `one`, and nothing else.
    fn read(value: &Spanned<DeValue>) -> Option<Self> {
        let text = |value: &Spanned<DeValue>| value.get_ref().as_str().map(str::to_owned);
        let Some(forms) = value.get_ref().as_table() else {
            return text(value).map(|other| Self { one: None, other });
        };
        let one = forms.get("one").and_then(text);
        let other = forms.get("other").and_then(text)?;
        (forms.len() == 1 + usize::from(one.is_some())).then_some(Self { one, other })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::notation::sentence_text;

    fn with_files(texts: &[&str]) -> (Messages, Vec<Diagnostic>) {
        let source = |text: &&str| Source::new(SourcePath::new("xx.toml"), *text);
        Messages::new(&texts.iter().map(source).collect::<Vec<_>>())
    }

    #[test]
    fn the_built_in_english_has_no_fault() {
        assert!(Messages::built_in_english().1.is_empty());
    }

    #[test]
    fn later_files_win_and_english_fills_the_gaps() {
        let (messages, _) = with_files(&["[x]\na = 'first'\nb = 'kept'", "x.a = 'second'"]);
        assert_eq!(
            [messages.word("x.a"), messages.word("x.b")],
            ["second", "kept"]
        );
        let (id, english) = Messages::english().words().next().unwrap();
        assert_eq!(messages.word(id), english);
    }

    #[test]
    fn fills_in_arguments_and_chooses_by_count() {
        let (messages, _) =
            with_files(&["x = { one = 'a case', other = '{count} cases in {{set}} {unknown}' }"]);
        let say = |count: usize| {
            let message = Message::new("x").with("count", count);
            sentence_text(&message.with("set", Notation::text("{count}")), &messages)
        };
        assert_eq!(say(1), "a case");
        assert_eq!(say(21), "21 cases in {{count}} {unknown}");
    }

    #[test]
    fn a_misspelt_id_is_warned_of_and_a_new_one_is_not() {
        for text in [
            "prose.chaptre = 'x'",
            "porse.chapter = 'x'",
            "chapter = 'x'",
        ] {
            let (_, faults) = with_files(&[text]);
            assert!(faults[0].hints[0].contains("`prose.chapter`"), "{text}");
        }
        let (_, faults) = with_files(&["prose.motto = 'x'\nmine.chapter = 'y'"]);
        assert!(faults.is_empty());
    }

    #[test]
    fn faults_have_their_place_and_spare_the_other_entries() {
        let (messages, faults) = with_files(&["a = 'fine'\nb = 3", "\n\nc = "]);
        let places = faults
            .iter()
            .map(|fault| fault.place.as_ref().unwrap().to_string());
        assert_eq!(places.collect::<Vec<_>>(), ["xx.toml:2:5", "xx.toml:3:5"]);
        assert_eq!(messages.word("a"), "fine");
    }
}
