//! Strings. Start at [`Text`].

use std::cmp::Ordering;

use super::list::growth;
use super::{Shared, Value, Weighed};
use crate::budget::Budget;
use crate::budget::limits::CHARACTERS;
use crate::diagnostic::Fault;

/// A string that knows its length in characters.
#[derive(Clone, Debug, Default)]
pub(crate) struct Text {
    text: String,
    characters: usize,
}

impl Text {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn len(&self) -> usize {
        self.characters
    }

    /// The order of their characters.
    #[inline]
    pub fn order(&self, other: &Self) -> Ordering {
        // An empty string points at no memory, and on some processors `memcmp` is then a hundred
        // times slower than it is for a short one.
        if self.text.is_empty() || other.text.is_empty() {
            return self.characters.cmp(&other.characters);
        }
        self.text.cmp(&other.text)
    }

    pub fn push(&mut self, more: &str, budget: &mut Budget) -> Result<(), Fault> {
        budget.allocate(more.len() + 16)?;
        self.characters += more.chars().count();
        CHARACTERS.check(self.characters)?;
        let (length, capacity) = (self.text.len(), self.text.capacity());
        if capacity - length < more.len() {
            self.text.reserve_exact(more.len().max(growth(length)));
        }
        self.text.push_str(more);
        Ok(())
    }
}

impl Weighed for Text {
    fn bytes(&self) -> usize {
        32 + self.text.len()
    }
}

impl From<Text> for Value {
    fn from(text: Text) -> Self {
        Self::String(Shared::new(text))
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        let characters = text.chars().count();
        Text { text, characters }.into()
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
