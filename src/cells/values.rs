//! The names that every chapter starts with. Start at [`BookValues`].

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::calc::{Program, Value, parse_decimal};
use crate::diagnostic::{Fault, fault};

/// The value that changes when a reader asks for an exercise with new numbers.
const SEED: &str = "seed";

/// The `[values]` of `book.toml`: numbers, strings, booleans, and lists of them.
#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub(crate) struct BookValues(pub BTreeMap<String, Json>);

impl BookValues {
    /// A name's value for a cell whose reader has asked for new numbers so many times.
    pub(super) fn get(&self, name: &str, redraws: u32) -> Option<Json> {
        match self.seed().filter(|_| name == SEED) {
            Some(seed) => Some(seed.wrapping_add(redraws.into()).into()),
            None => self.0.get(name).cloned(),
        }
    }

    fn seed(&self) -> Option<i64> {
        self.0.get(SEED)?.as_i64()
    }

    /// Whether a cell mentions the seed, so that it may show other numbers for another.
    pub fn can_redraw(&self, cell: &super::Cell) -> bool {
        let reads_seed = |program: Program| program.reads().contains(&SEED.into());
        self.seed().is_some() && cell.parse().is_ok_and(reads_seed)
    }

    /// Whether calc has a value for it.
    pub fn is_allowed(value: &Json) -> bool {
        match value {
            Json::Array(items) => items.iter().all(Self::is_allowed),
            Json::Null | Json::Object(_) => false,
            Json::Bool(_) | Json::Number(_) | Json::String(_) => true,
        }
    }

    /// Replaces a value by another of its kind, as `--set` writes it.
    pub fn set(&mut self, name: &str, written: &str) -> Result<(), Fault> {
        let Some(old) = self.0.get(name) else {
            return Err(
                fault!("`--set` names `{name}`, which the book does not declare")
                    .suggest(name, self.0.keys().map(String::as_str))
                    .hint(format!(
                        "give `{name}` a value under `[values]` in `book.toml`"
                    )),
            );
        };
        let is_alike = |new: &Json| std::mem::discriminant(new) == std::mem::discriminant(old);
        let new = match old {
            Json::String(_) => Some(written.into()),
            _ => written
                .parse::<toml::Value>()
                .ok()
                .and_then(|it| it.try_into().ok()),
        };
        let Some(new) = new.filter(|new| is_alike(new) && Self::is_allowed(new)) else {
            return Err(
                fault!("`{written}` is not the kind of value that `{name}` has")
                    .hint(format!("write it as in `book.toml`, where it is `{old}`")),
            );
        };
        self.0.insert(name.to_owned(), new);
        Ok(())
    }
}

pub(super) fn to_calc(value: &Json) -> Value {
    match value {
        Json::Bool(truth) => (*truth).into(),
        Json::String(text) => text.clone().into(),
        Json::Array(items) => Value::list(items.iter().map(to_calc)),
        // A decimal is read as it was written, so 0.1 is exactly a tenth.
        number => parse_decimal(&number.to_string()).unwrap_or_else(|_| number.to_string().into()),
    }
}
