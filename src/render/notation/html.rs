//! Notation as plain HTML.
use crate::exhibit::Notation;
use crate::render::{escape::Escaped, messages::Messages};
pub(crate) fn html(notation: &Notation, messages: &Messages) -> String {
    Escaped(&super::text(notation, messages)).to_string()
}
