//! Draws what a block shows. Start at [`Block::html`], or at [`plain_text`] for a terminal.

use crate::document::Listing;
use crate::exhibit::Exhibit;
use crate::render::escape::Escaped;
use crate::render::messages::Messages;
use crate::render::tex::Typesetter;
use crate::run::CellState;

/// A calc block as it stands in a chapter.
pub(crate) struct Block<'a> {
    pub state: &'a CellState,
    /// The statements, without the option lines.
    pub code: &'a str,
    pub listing: Listing,
    pub id: Option<&'a str>,
    pub caption: Option<Caption<'a>>,
}

pub(crate) struct Caption<'a> {
    /// The number and the author's words.
    pub html: &'a str,
    /// Whether the label makes the block a table (`true`) or a figure, if it says.
    pub is_table: Option<bool>,
}

impl Block<'_> {
    pub fn html(&self, _typesetter: &Typesetter) -> String {
        format!("<pre>{}</pre>", Escaped(self.code))
    }
}

/// An exhibit as text for a terminal, with no line end after it.
pub(crate) fn plain_text(exhibit: &Exhibit, _messages: &Messages) -> String {
    format!("{exhibit:?}")
}

/// All that a cell shows as text for a terminal, each line ended.
pub(crate) fn shown_text(shown: &crate::calc::Shown, _messages: &Messages) -> String {
    format!("{shown:?}\n")
}
