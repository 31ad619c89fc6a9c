//! The types of the settings that must meet a rule. Each checks it while serde reads the value.

use serde::{Deserialize, Deserializer, Serialize};

use crate::calc::is_name;
use crate::cells::BookValues;
use crate::document::kinds::NO_COUNTER;
use crate::document::markdown::Delimiters;
use crate::source::LegacyEncoding;

/// An error can pass through serde only as a string, so this separates its message from its hint.
pub(super) const BEFORE_HINT: &str = "\nhint: ";

/// Stands for the name of the setting in an error's message.
pub(super) const THIS_KEY: &str = "this setting";

fn refusal<T>(message: &str, hint: &str) -> Result<T, String> {
    Err(format!("{message}{BEFORE_HINT}{hint}"))
}

/// A path that starts from the folder of `book.toml`.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub(super) struct RelativePath(pub String);

impl TryFrom<String> for RelativePath {
    type Error = String;

    fn try_from(path: String) -> Result<Self, String> {
        if path.starts_with(['/', '\\']) || path.get(1..2) == Some(":") {
            let hint = "start from the folder of `book.toml`";
            return refusal(&format!("`{path}` is not a relative path"), hint);
        }
        Ok(Self(path))
    }
}

/// A tag such as `pt-BR`. It is safe to use as the name of a folder or a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub(in crate::document) struct LanguageTag(pub String);

impl TryFrom<String> for LanguageTag {
    type Error = String;

    fn try_from(tag: String) -> Result<Self, String> {
        let is_in_tag = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        let starts_with_letter = tag.starts_with(|first: char| first.is_ascii_alphabetic());
        if !starts_with_letter || !tag.chars().all(is_in_tag) {
            let hint = "write one such as `en`, `ja` or `pt-BR`";
            return refusal(&format!("`{tag}` is not a language tag"), hint);
        }
        Ok(Self(tag))
    }
}

/// Reads a language tag, and puts its first part in lower case.
pub(super) fn language<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    let LanguageTag(mut tag) = LanguageTag::deserialize(value)?;
    let primary = tag.find(['-', '_']).unwrap_or(tag.len());
    tag[..primary].make_ascii_lowercase();
    Ok(Some(tag))
}

/// A name that [`LegacyEncoding::named`] knows.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub(super) struct EncodingName(pub String);

impl TryFrom<String> for EncodingName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if LegacyEncoding::named(&name).is_none() {
            let hint = "write one such as `Shift_JIS`, `EUC-JP` or `windows-1252`";
            return refusal(&format!("`{name}` is not an encoding"), hint);
        }
        Ok(Self(name))
    }
}

/// The counter of a kind of environment. `false` stands for none.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(try_from = "toml::Value")]
pub(in crate::document) struct CounterName(pub String);

impl TryFrom<toml::Value> for CounterName {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        match value {
            toml::Value::String(name) if !name.is_empty() => Ok(Self(name)),
            toml::Value::String(_) | toml::Value::Boolean(false) => Ok(Self(NO_COUNTER.into())),
            _ => {
                let hint =
                    r#"write one such as "theorem" or "none", or leave it out for a new one"#;
                refusal(&format!("{THIS_KEY} must name a counter"), hint)
            }
        }
    }
}

/// A name that calc code can use.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub(super) struct ValueName(pub String);

impl TryFrom<String> for ValueName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if !is_name(&name) {
            let hint = "use letters, digits and `_`, and start with a letter";
            return refusal(&format!("`{name}` cannot be a name in calc"), hint);
        }
        Ok(Self(name))
    }
}

/// A value that calc code can have.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(try_from = "serde_json::Value")]
pub(super) struct PlainValue(pub serde_json::Value);

impl TryFrom<serde_json::Value> for PlainValue {
    type Error = String;

    fn try_from(value: serde_json::Value) -> Result<Self, String> {
        if !BookValues::is_allowed(&value) {
            let message = "must be a number, a string, a boolean or a list of them";
            let hint = "put a date in double quotes";
            return refusal(&format!("{THIS_KEY} {message}"), hint);
        }
        Ok(Self(value))
    }
}

impl TryFrom<toml::Value> for Delimiters {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let side = |name| {
            let text = value.get(name)?.as_str()?;
            let is_valid = !text.is_empty() && !text.contains(char::is_whitespace);
            is_valid.then(|| text.to_owned())
        };
        let (Some(left), Some(right)) = (side("left"), side("right")) else {
            let message = "needs a left and a right side, with no spaces in them";
            let hint = r"write { left = '\(', right = '\)' }";
            return refusal(&format!("{THIS_KEY} {message}"), hint);
        };
        Ok(Self { left, right })
    }
}
