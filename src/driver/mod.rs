//! Takes a book on disk through a build, from reading it to publishing it. Start at [`build`].

mod project;
mod setup;

pub(crate) use project::{LoadedBook, Project, build};
pub(crate) use setup::{Event, Goal, Setup, Summary};
