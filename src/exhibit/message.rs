//! A sentence as an id and arguments, which `render` puts into the page's language. Start at [`Message::new`].

use serde::{Deserialize, Serialize};

use super::Notation;
use crate::budget::limits::grouped;

/// An id in `templates/messages/`, with a value for each `{name}` in its wording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Message {
    pub id: String,
    pub arguments: Vec<(String, Notation)>,
}

impl Message {
    pub fn new(id: &str) -> Self {
        Self {
            id: id.to_owned(),
            arguments: Vec::new(),
        }
    }

    /// A message about a number of things, whose wording may have a singular.
    pub fn counted(id: &str, count: impl ToString) -> Self {
        Self::new(id).with("count", Notation::Number(grouped(count)))
    }

    pub fn with(mut self, name: &str, value: impl Into<Notation>) -> Self {
        self.arguments.push((name.to_owned(), value.into()));
        self
    }
}
