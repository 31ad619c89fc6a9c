//! Draws a book: TeX, exhibits, a chapter's prose, and the pages around it.

pub(crate) mod code;
pub(crate) mod escape;
pub(crate) mod exhibits;
pub(crate) mod messages;
pub(crate) mod notation;
pub(crate) mod pages;
pub(crate) mod prose;
pub(crate) mod tex;
