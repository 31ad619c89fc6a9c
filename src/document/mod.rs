//! Reads a book: its settings, its contents and its chapters. Start at [`Loader::load`].

mod article;
mod assembly;
mod assets;
mod back_matter;
mod bibliography;
mod book;
mod chapter;
mod chapter_file;
mod contents;
mod cross_references;
mod dialect;
mod interface;
mod kinds;
mod label;
mod leniency;
mod lettering;
mod lines;
mod link;
mod load;
mod markdown;
mod node;
mod option_lines;
mod reading_list;
mod reference;
mod settings;
mod tex_text;
mod title;
mod variant;

pub(crate) use crate::cells::{Cell, CellKind, Options, file_fault, read_text, text_of};
pub(crate) use article::Article;
pub(crate) use back_matter::{
    BackMatter, IndexLine, Initial, ListedWork, PlaceName, Use, citation_id, index_mark_id,
};
pub(crate) use bibliography::{CitationStyle, Name, Names, Work};
pub(crate) use book::{Asset, Book, Edition, Entry, EntryKind, Page};
pub(crate) use chapter::{Chapter, Item};
pub(crate) use chapter_file::ChapterFile;
pub(crate) use contents::is_markdown;
pub(crate) use cross_references::{Anchor, LinkTarget, ReferenceTarget};
pub(crate) use interface::Interface;
pub(crate) use kinds::{Kind, KindId, Kinds};
pub(crate) use label::{Form, Label, LabelKind, Naming, Number, is_appendix};
pub(crate) use lettering::{Lettering, letters};
pub(crate) use link::Link;
pub(crate) use load::{Loader, Manuscript};
pub(crate) use node::{
    Alignment, Block, Break, Diagram, Element, Environment, Fold, Footnote, Formula, ImageSize,
    Node, Sample, Shape, Slot,
};
pub(crate) use option_lines::NAMES as OPTION_NAMES;
pub(crate) use reference::{Reference, ReferenceGroup, ReferenceItem, Spelling, Voice};
pub(crate) use settings::{NamedFile, Settings};
pub(crate) use title::{Title, TitlePart};
pub(crate) use variant::{ArticleFile, Solutions, Variant};
