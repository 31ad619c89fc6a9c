//! What a build publishes of a live chapter. Start at [`LiveChapter`].

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::calc::ReaderInputs;
use crate::cells::{BookValues, Cell, CellKind, Options};
use crate::exhibit::Definition;
use crate::render::messages::Messages;
use crate::render::tex::{DefinitionLinks, MathStyle};
use crate::source::{Excerpt, Source, SourcePath};

#[derive(Serialize, Deserialize)]
pub(crate) struct LiveChapter {
    pub cells: Vec<LiveCell>,
    /// In reading order, since a macro holds from its definition on.
    pub parts: Vec<LivePart>,
    /// Each file that the cells name, in base 64.
    pub files: BTreeMap<String, String>,
    /// A [`LegacyEncoding::label`](crate::source::LegacyEncoding::label).
    pub encoding: String,
    pub values: BookValues,
    /// The text of the book's file of macros.
    pub macros: String,
    /// Where the links inside formulas lead, by their numbers.
    pub addresses: Vec<Option<String>>,
    pub messages: Messages,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct LiveCell {
    kind: CellKind,
    /// A block's statements, or a value's expression.
    code: String,
    vary: Option<String>,
    options: Options,
    folder: String,
}

/// A piece of the page that the engine can draw again. Its element's `data-part` is its index.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LivePart {
    Block {
        cell: usize,
        links: Vec<(Definition, String)>,
    },
    Value(usize),
    /// One that holds values, or that defines macros.
    Formula(LiveFormula),
}

/// A [`FormulaSource`](crate::render::tex::FormulaSource) with cells in place of its values.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct LiveFormula {
    pub tex: String,
    pub layout: MathStyle,
    pub pieces: Vec<(Range<usize>, LivePiece)>,
    pub number: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum LivePiece {
    Value(usize),
    Pending,
    Number(String),
    /// Its text and its address.
    Reference(String, String),
    Address(String),
}

impl LiveChapter {
    /// Whether all its indexes and ranges lie within what they point into, as a build's do.
    pub(super) fn is_sound(&self) -> bool {
        let has_sound_pieces = |part: &LivePart| match part {
            LivePart::Formula(formula) => formula.has_pieces_in_order(),
            _ => true,
        };
        let mut shown = self.parts.iter().flat_map(LivePart::cells);
        shown.all(|cell| cell < self.cells.len()) && self.parts.iter().all(has_sound_pieces)
    }
}

impl LiveFormula {
    fn has_pieces_in_order(&self) -> bool {
        let mut done = 0;
        self.pieces.iter().all(|(range, _)| {
            let is_next = std::mem::replace(&mut done, range.end) <= range.start;
            is_next && self.tex.get(range.clone()).is_some()
        })
    }
}

impl LiveCell {
    pub fn of(cell: &Cell) -> Self {
        let code = cell.code.text();
        Self {
            kind: cell.kind,
            code: code[cell.body_start()..].to_owned(),
            vary: cell
                .options
                .vary
                .clone()
                .map(|range| code[range].to_owned()),
            options: cell.options.clone(),
            folder: cell.folder.to_string(),
        }
    }

    /// The cell as it was written, or with a reader's code. That is run like any other block's.
    pub(super) fn to_cell(&self, edit: Option<&str>) -> Cell {
        let excerpt = |name, text: &str| Excerpt::whole(&Source::new(SourcePath::new(name), text));
        let mut options = self.options.clone();
        options.is_evaluated |= edit.is_some();
        options.must_fail &= edit.is_none();
        // Its range is that of the build's code, and is found again below.
        options.vary = None;
        let code = excerpt("<block>", edit.unwrap_or(&self.code));
        let vary = self.vary.as_deref().map(|vary| excerpt("<vary>", vary));
        Cell {
            inputs: ReaderInputs {
                shows_any_verdict: !options.must_fail,
                ..ReaderInputs::default()
            },
            kind: self.kind,
            folder: SourcePath::new(&self.folder),
            ..Cell::of_statements(&code, 0..code.text().len(), vary.as_ref(), options)
        }
    }
}

impl LivePart {
    pub fn block(cell: usize, links: DefinitionLinks) -> Self {
        let mut links = Vec::from_iter(links);
        // The same book gives the same bytes.
        links.sort_by(|(_, one), (_, other)| one.cmp(other));
        Self::Block { cell, links }
    }

    /// The cells that it shows.
    pub fn cells(&self) -> Vec<usize> {
        match self {
            Self::Block { cell, .. } | Self::Value(cell) => vec![*cell],
            Self::Formula(formula) => {
                let pieces = formula.pieces.iter();
                let cell = |(_, piece): &(_, LivePiece)| match piece {
                    LivePiece::Value(cell) => Some(*cell),
                    _ => None,
                };
                pieces.filter_map(cell).collect()
            }
        }
    }
}
