//! The functions that calc code can call.

use crate::calc::Library;
use crate::diagnostic::Fault;

pub(crate) fn library() -> &'static Library {
    &Library
}

/// The whole reference, as Markdown.
pub(crate) fn reference() -> String {
    String::new()
}

/// One function's entry in the reference.
pub(crate) fn describe(_name: &str) -> Result<String, Fault> {
    Ok(String::new())
}
