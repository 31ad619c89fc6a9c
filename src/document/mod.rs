//! Reads a book: its settings, its contents and its chapters. Start at [`load`].

mod book;
mod cell;
mod chapter;
mod reading;
mod settings;
mod title;

pub(crate) use book::{Asset, Book, Edition, Entry, EntryKind, Page};
pub(crate) use cell::{Cell, CellKind, Listing, Options};
pub(crate) use chapter::Chapter;
pub(crate) use reading::{file_fault, read_text, text_of};
pub(crate) use settings::Settings;
pub(crate) use title::{Title, TitlePart};

use crate::source::Files;

/// What was parsed for the last load, kept for the next.
#[derive(Default)]
pub(crate) struct Memo;

/// Reads a book. What cannot be read is left out, and reported in [`Book::diagnostics`].
pub(crate) fn load(files: &dyn Files, _memo: &mut Memo) -> Book {
    let (settings, diagnostics) = Settings::load(files);
    Book {
        settings,
        editions: Vec::new(),
        assets: Vec::new(),
        macros: None,
        diagnostics,
    }
}
