//! A chapter's Markdown as a tree. Start at [`Node`].

use std::ops::Range;

pub(crate) use pulldown_cmark::Alignment;

use super::{KindId, Lettering, ReferenceGroup};
use crate::exhibit::CellState;
use crate::source::{Excerpt, Span};

/// It refers to cells, labels, references and links by their index in its chapter's tables.
#[derive(Debug)]
pub(crate) enum Node {
    Text(String),
    Code(String),
    /// Raw HTML, perhaps only the part of a tag before or after an address.
    Html(String),
    /// A link inside an attribute of raw HTML.
    HtmlAddress(usize),
    /// The text in a block of raw HTML, for the search alone.
    HtmlText(String),
    Break(Break),
    Rule,
    /// A task's box, and whether it is ticked.
    Task(bool),
    Formula(Box<Formula>),
    /// The cell of a value in prose.
    Value(usize),
    Reference(Box<ReferenceGroup>),
    /// The place of an `\index{…}`.
    IndexMark(usize),
    /// The footnote's index, and how often it has been mentioned before.
    FootnoteMark(usize, usize),
    /// A fence or an indented block, in any language but calc.
    Sample(Box<Sample>),
    /// A `dot` fence that could be drawn.
    Diagram(Box<Diagram>),
    Block(Box<Block>),
    Element(Box<Element>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Break {
    /// A line end that shows as a space.
    Soft,
    /// A line end in a script that puts no spaces between words.
    Unseen,
    Hard,
}

#[derive(Debug)]
pub(crate) struct Formula {
    pub tex: Excerpt,
    pub is_display: bool,
    /// The commands in the TeX that only the book can fill in, in order.
    pub slots: Vec<(Range<usize>, Slot)>,
    /// The `{#name}` that follows a display.
    pub label: Option<usize>,
    /// The label of the `subequations` group whose first display this is.
    pub group_label: Option<usize>,
    /// The formula with its delimiters, if it may have been meant as text. Bad TeX is then shown
    /// like this, with a warning.
    pub as_text: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Slot {
    Value(usize),
    Label(usize),
    Reference(usize),
    /// The address in an `\href`.
    Link(usize),
}

#[derive(Debug)]
pub(crate) struct Sample {
    /// The info string, which names the language.
    pub info: String,
    /// The name of the file that the code is from.
    pub file: Option<String>,
    pub code: String,
    pub place: Span,
}

#[derive(Debug)]
pub(crate) struct Diagram {
    /// Its drawing, as a block would show it.
    pub state: CellState,
    /// The line that opens the fence.
    pub place: Span,
}

#[derive(Debug)]
pub(crate) struct Block {
    pub cell: usize,
    pub label: Option<usize>,
    pub caption: Vec<Node>,
    /// What is wrong with its options.
    pub mistakes: Vec<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Footnote {
    pub nodes: Vec<Node>,
    pub mentions: usize,
}

#[derive(Debug)]
pub(crate) struct Element {
    pub shape: Shape,
    pub children: Vec<Node>,
    pub place: Span,
}

#[derive(Debug)]
pub(crate) enum Shape {
    Paragraph,
    Heading {
        level: u8,
        label: usize,
        classes: Vec<String>,
    },
    Quotation,
    Environment(Box<Environment>),
    /// A labelled image, table or sample.
    Figure {
        label: usize,
        caption: Vec<Node>,
    },
    /// With its first number, if it is numbered.
    List(Option<u64>),
    /// With its first number, where `(a)` and `(i)` are 1.
    LetteredList(Lettering, u64),
    Item,
    DefinitionList,
    Term,
    Definition,
    /// Its first row is its head.
    Table(Vec<Alignment>),
    Row,
    Cell,
    Emphasis,
    Strong,
    Strikethrough,
    Link {
        link: usize,
        title: String,
    },
    /// `[[page|words]]`, which stays as it is written if the book has no such page.
    WikiLink {
        link: usize,
        /// What stands before its words.
        opening: String,
    },
    /// Its children are its alternative text.
    Image {
        link: usize,
        title: String,
        size: ImageSize,
    },
    /// Its children stand where there can be no markup, as in inline SVG.
    PlainText,
}

/// Each length is a number and a unit of CSS.
#[derive(Debug, Default)]
pub(crate) struct ImageSize {
    pub width: Option<String>,
    pub height: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Environment {
    pub kind: KindId,
    /// Its place in its kind's counter.
    pub count: Option<usize>,
    pub label: Option<usize>,
    pub title: Vec<Node>,
    pub fold: Option<Fold>,
}

/// How an environment that can be folded starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    Open,
    Closed,
}

impl Node {
    pub(super) fn element(shape: Shape, mut children: Vec<Node>, place: Span) -> Self {
        children.shrink_to_fit();
        Self::Element(Box::new(Element {
            shape,
            children,
            place,
        }))
    }

    pub fn as_element(&self) -> Option<&Element> {
        match self {
            Self::Element(element) => Some(element),
            _ => None,
        }
    }
}
