//! Reads a book: its settings, its contents and its chapters. Start at [`load`].

mod book;
mod cell;
mod chapter;
mod contents;
mod crossing;
mod header;
mod label;
mod lines;
mod link;
mod load;
mod markdown;
mod memo;
mod node;
mod reading;
mod settings;
mod title;

pub(crate) use book::{Asset, Book, Edition, Entry, EntryKind, Page};
pub(crate) use cell::{Cell, CellKind, Listing, Options};
pub(crate) use chapter::Chapter;
pub(crate) use crossing::{Anchor, Destination, Target};
pub(crate) use label::{Form, Kind, Label, Naming, Number, Reference};
pub(crate) use link::Link;
pub(crate) use load::load;
pub(crate) use memo::Memo;
pub(crate) use node::{
    Alignment, Block, Break, Element, Environment, Fold, Footnote, Formula, Node, Sample, Shape,
    Slot,
};
pub(crate) use reading::{file_fault, read_text, text_of};
pub(crate) use settings::Settings;
pub(crate) use title::{Title, TitlePart};
