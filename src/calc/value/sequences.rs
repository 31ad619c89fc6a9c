//! Strings and lists. Start at [`List`].

use std::mem::take;
use std::sync::Arc;

use super::shared::dismantle;
use super::{Shared, Value, Weighed};
use crate::budget::Budget;
use crate::budget::limits::CHARACTERS;
use crate::diagnostic::Fault;
use crate::exhibit::Exhibit;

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

    pub fn push(&mut self, more: &str, budget: &mut Budget) -> Result<(), Fault> {
        budget.allocate(more.len() + 16)?;
        self.characters += more.chars().count();
        CHARACTERS.check(self.characters)?;
        self.text.push_str(more);
        Ok(())
    }
}

/// Draws a list's items when the list is shown.
type Look = Arc<dyn Fn(&[Value], &mut Budget) -> Result<Exhibit, Fault> + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct List {
    pub items: Vec<Value>,
    /// Lost as soon as the items change.
    pub(super) look: Option<Look>,
    /// The names of a table's columns, if it has them.
    pub header: Option<Value>,
}

impl List {
    /// The items, to be changed.
    pub fn items_mut(&mut self) -> &mut Vec<Value> {
        self.look = None;
        self.header = None;
        &mut self.items
    }
}

impl Value {
    pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Self {
        items
            .into_iter()
            .map(Into::into)
            .collect::<Vec<Value>>()
            .into()
    }

    pub fn tuple(items: Vec<Value>) -> Self {
        let (look, header) = (None, None);
        Self::Tuple(Shared::new(List {
            items,
            look,
            header,
        }))
    }

    /// A list that is shown as a table, a square, a product of factors or the like. The look is
    /// asked for only if the list is shown, so it is the place to check the size of a picture.
    pub fn with_look(
        items: Vec<Value>,
        look: impl Fn(&[Value], &mut Budget) -> Result<Exhibit, Fault> + Send + Sync + 'static,
    ) -> Self {
        Self::with_header(items, None, look)
    }

    /// Like [`Value::with_look`], for rows whose columns have names that other builtins can read.
    pub fn with_header(
        items: Vec<Value>,
        header: Option<Value>,
        look: impl Fn(&[Value], &mut Budget) -> Result<Exhibit, Fault> + Send + Sync + 'static,
    ) -> Self {
        let look: Option<Look> = Some(Arc::new(look));
        Self::List(Shared::new(List {
            items,
            look,
            header,
        }))
    }

    /// The items of a list without a look, if they can be changed where they are.
    #[inline]
    pub(in crate::calc) fn unshared_items(&mut self) -> Option<&mut [Value]> {
        match self {
            Self::List(list) if list.look.is_none() => Some(&mut list.unshared()?.items),
            _ => None,
        }
    }

    /// The names of a table's columns.
    pub fn header(&self) -> Option<&[Value]> {
        match self {
            Self::List(list) => list.header.as_ref()?.as_slice(),
            _ => None,
        }
    }
}

impl Drop for List {
    fn drop(&mut self) {
        dismantle((take(&mut self.items), self.look.take(), self.header.take()));
    }
}

impl Weighed for Text {
    fn bytes(&self) -> usize {
        self.text.capacity()
    }
}

impl Weighed for List {
    fn bytes(&self) -> usize {
        self.items.capacity() * size_of::<Value>()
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

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        let items = items.into_iter().map(Into::into).collect();
        let (look, header) = (None, None);
        Self::List(Shared::new(List {
            items,
            look,
            header,
        }))
    }
}

impl<A: Into<Value>, B: Into<Value>> From<(A, B)> for Value {
    fn from((first, second): (A, B)) -> Self {
        Self::tuple(vec![first.into(), second.into()])
    }
}
