//! One value in `book.toml`, read as the type that its key needs. Start at [`Value`].

use std::sync::Arc;

use toml::Spanned;
use toml::de::DeValue;

use super::NamedFile;
use crate::diagnostic::{Fault, fault};
use crate::document::markdown::Delimiters;
use crate::source::{Source, SourcePath, Span};

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    /// The dotted name of its key.
    pub key: &'a str,
    pub toml: &'a Spanned<DeValue<'a>>,
    pub source: &'a Arc<Source>,
}

impl Value<'_> {
    pub fn place(self) -> Span {
        self.source.span(self.toml.span())
    }

    pub fn mismatch(self, wanted: &str) -> Fault {
        let found = self.toml.get_ref().type_str();
        fault!(
            "`{}` must be {wanted}, but this is of the type {found}",
            self.key
        )
    }

    pub fn text(self) -> Result<String, Fault> {
        let text = self.toml.get_ref().as_str().map(str::to_owned);
        text.ok_or_else(|| self.mismatch("a string").hint("put it in double quotes"))
    }

    pub fn switch(self) -> Result<bool, Fault> {
        let switch = self.toml.get_ref().as_bool();
        switch.ok_or_else(|| self.mismatch("`true` or `false`"))
    }

    /// The items of an array. A single item needs no brackets.
    pub fn each<T>(self, read: fn(Self) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
        match self.toml.get_ref().as_array() {
            Some(items) => items
                .iter()
                .map(|toml| read(Self { toml, ..self }))
                .collect(),
            None => Ok(vec![read(self)?]),
        }
    }

    pub fn file(self) -> Result<NamedFile, Fault> {
        let name = self.text()?;
        if name.starts_with(['/', '\\']) || name.get(1..2) == Some(":") {
            return Err(fault!("`{name}` is not a relative path")
                .hint("start from the folder of `book.toml`"));
        }
        Ok(NamedFile {
            path: SourcePath::new(&name),
            place: self.place(),
        })
    }

    pub fn delimiters(self) -> Result<Delimiters, Fault> {
        let side = |name| {
            let text = self.toml.get_ref().get(name)?.get_ref().as_str()?;
            let is_sound = !text.is_empty() && !text.contains(char::is_whitespace);
            is_sound.then(|| text.to_owned())
        };
        match (side("left"), side("right")) {
            (Some(left), Some(right)) => Ok(Delimiters { left, right }),
            _ => Err(fault!(
                "`{}` needs a left and a right side, with no spaces in them",
                self.key
            )
            .hint(r#"write { left = '\(', right = '\)' }"#)),
        }
    }
}

/// A language tag names a folder of the site and a file of messages.
pub(super) fn language(tag: &str) -> Result<String, Fault> {
    let is_in_tag = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    if !tag.starts_with(|first: char| first.is_ascii_alphabetic()) || !tag.chars().all(is_in_tag) {
        return Err(
            fault!("`{tag}` is not a language tag").hint("write one such as `en`, `ja` or `pt-BR`")
        );
    }
    Ok(tag.to_owned())
}
