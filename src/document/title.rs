//! The name of a chapter or section, where it stands outside its page. Start at [`Title`].

use std::sync::Arc;

/// A line of text, which may hold code and formulas.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Title(Arc<[TitlePart]>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TitlePart {
    Text(String),
    Code(String),
    Formula(String),
}

impl Title {
    pub fn parts(&self) -> &[TitlePart] {
        &self.0
    }
}
