//! The nodes of a resolved chapter. Start at [`ResolvedNode`].
//!
//! They hold no HTML but the author's own, and no relative addresses, so they suit every printer.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use super::{Address, CellOutput, ResolvedFormula};
use crate::document::{Alignment, Fold, ImageSize, Kind, Lettering};
use crate::exhibit::{Highlight, Notation, Reservation};
use crate::render::exhibits::Block;

pub(crate) enum ResolvedNode<'a> {
    Text(Cow<'a, str>),
    Code(&'a str),
    /// Raw HTML, perhaps only the part of a tag before or after an address.
    Html(&'a str),
    /// A link inside an attribute of raw HTML.
    HtmlAddress(Address),
    /// The text in a block of raw HTML, for the search alone.
    HtmlText(&'a str),
    HardBreak,
    Rule,
    /// A task's box, and whether it is ticked.
    Task(bool),
    Formula(Rc<ResolvedFormula<'a>>),
    /// A computed value in prose.
    Value {
        notation: &'a Notation,
        text: String,
        output: Rc<CellOutput<'a>>,
    },
    /// A value whose cell has not run.
    PendingValue,
    /// Says that the value or formula before it is less than certain.
    Reservation(Reservation),
    /// A button that gives new numbers to the cells in this range.
    Redraw(Range<usize>),
    /// What a diagnostic is about, shown where it stands.
    Mistake {
        source: String,
        message: String,
    },
    /// The footnote's index, and how often it has been mentioned before.
    FootnoteMark(usize, usize),
    Image {
        address: Address,
        title: &'a str,
        alternative: String,
        size: &'a ImageSize,
    },
    /// The first row is the head. Each row has a list of nodes for each cell.
    Table {
        alignments: &'a [Alignment],
        rows: Vec<Vec<Vec<ResolvedNode<'a>>>>,
    },
    Sample(ResolvedSample<'a>),
    Block(Box<ResolvedBlock<'a>>),
    Container(Container<'a>, Vec<ResolvedNode<'a>>),
}

/// What a list of nodes stands in.
pub(crate) enum Container<'a> {
    Paragraph,
    Heading(ResolvedHeading<'a>),
    Quotation,
    Environment(Box<ResolvedEnvironment<'a>>),
    /// A labelled image, table or sample.
    Figure(Box<Caption<'a>>),
    /// With its first number, if it is numbered.
    List(Option<u64>),
    /// With its first number, where `(a)` and `(i)` are 1.
    LetteredList(Lettering, u64),
    Item,
    DefinitionList,
    Term,
    Definition,
    Emphasis,
    Strong,
    Strikethrough,
    Link {
        address: Address,
        title: &'a str,
    },
    Reference {
        address: Address,
        is_numbered: bool,
    },
    /// A value or a formula that the engine can replace, by its number among the live parts.
    Live(usize),
    /// Gives an id to the display inside it.
    Equation {
        id: &'a str,
    },
    /// The mark that ends a proof. It holds the display that it stands beside, or else nothing.
    EndMark,
    /// Something that mexbook adds to the author's words, perhaps with an id.
    Role(Role, Option<String>),
}

/// What a piece of the book's apparatus is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    SectionNumber,
    Citation,
    /// The empty place of an `\index{…}`.
    IndexMark,
    /// The empty place of a hidden solution.
    Anchor,
    /// The list of references.
    Works,
    /// One work in that list.
    Entry,
    WorkLabel,
    /// The links from a work or a term back to the text.
    Uses,
    /// The letter of a further use in the same section.
    LaterUse,
    /// The links to the letters of the index.
    Initials,
    Index,
    /// The heading of one letter of the index.
    Initial,
    /// A line of the index.
    Term,
}

pub(crate) struct ResolvedHeading<'a> {
    pub level: u8,
    pub id: &'a str,
    pub classes: &'a [String],
    pub opens_chapter: bool,
    /// For a heading outside quotations and lists, its words without links, ids or raw HTML.
    pub outline_title: Option<Vec<ResolvedNode<'a>>>,
}

pub(crate) struct ResolvedEnvironment<'a> {
    pub kind: &'a Kind,
    pub id: Option<&'a str>,
    /// Such as "Theorem 1.2", or "Proof". It is empty if the title takes its place.
    pub name: String,
    pub title: Vec<ResolvedNode<'a>>,
    pub fold: Option<Fold>,
}

/// The label and the caption of a figure, a table or a block. Any part may be absent.
pub(crate) struct Caption<'a> {
    pub id: Option<&'a str>,
    /// Such as "Table 1.2".
    pub name: Option<String>,
    pub words: Vec<ResolvedNode<'a>>,
    /// True for a table's.
    pub is_above: bool,
}

/// A fence or an indented block that is not run.
pub(crate) struct ResolvedSample<'a> {
    /// The info string, which names the language.
    pub info: &'a str,
    pub file: Option<&'a str>,
    pub code: &'a str,
    /// The ranges to colour, if the language is calc.
    pub calc_tokens: Option<Vec<(Range<usize>, Highlight)>>,
}

pub(crate) struct ResolvedBlock<'a> {
    pub block: Block<'a>,
    /// For each of [`Block::definitions`].
    pub definition_ids: Vec<String>,
    pub caption: Caption<'a>,
    pub output: Rc<CellOutput<'a>>,
}

pub(crate) struct ResolvedFootnote<'a> {
    pub nodes: Vec<ResolvedNode<'a>>,
    pub mentions: usize,
}

impl<'a> ResolvedNode<'a> {
    /// If it is a heading of the chapter's outline, that and its title there.
    pub fn as_outline_heading(&self) -> Option<(&ResolvedHeading<'a>, &[Self])> {
        match self {
            Self::Container(Container::Heading(heading), _) => {
                Some((heading, heading.outline_title.as_ref()?))
            }
            _ => None,
        }
    }
}

impl Caption<'_> {
    /// Whether there is nothing to read.
    pub fn is_blank(&self) -> bool {
        self.name.is_none() && self.words.is_empty()
    }
}
