//! Notes the parts of a live page that the reader's engine may draw again. Start at
//! [`Resolver::live_part`].

use super::prose::{Nodes, Resolver, Restriction};
use super::{Container, ResolvedNode};
use crate::engine::{LiveFormula, LivePart, LivePiece};
use crate::render::tex::{FormulaSource, Piece};

impl<'a> Resolver<'a> {
    /// Gives the part's number, if the page is live. A copy of a heading stays as it was built.
    pub fn live_part(&mut self, part: impl FnOnce(&Self) -> LivePart) -> Option<usize> {
        (self.context.live.is_some() && self.restriction != Restriction::WordsOnly).then(|| {
            let part = part(self);
            self.live_parts.push(part);
            self.live_parts.len() - 1
        })
    }

    /// Offers new numbers at the end of an exercise, if its parts from `first` on read the seed.
    pub fn redraw_button(&self, first: usize) -> Option<ResolvedNode<'a>> {
        let (values, cells) = (self.context.live?, &self.chapter.cells);
        let inside = || self.live_parts[first..].iter().flat_map(LivePart::cells);
        let range = inside().min()?..inside().max()? + 1;
        let is_seeded = inside().any(|cell| values.can_redraw(&cells[cell]));
        is_seeded.then_some(ResolvedNode::Redraw(range))
    }
}

/// Puts the nodes from `start` on in one that the engine can find, if they are a live part.
pub(super) fn wrap(part: Option<usize>, start: usize, out: &mut Nodes<'_>) {
    if let Some(part) = part {
        let nodes = out.split_off(start);
        out.push(ResolvedNode::Container(Container::Live(part), nodes));
    }
}

/// `cell_at` gives the cell of the value that starts at an offset, if one does.
pub(super) fn live_formula(
    source: &FormulaSource,
    cell_at: impl Fn(usize) -> Option<usize>,
) -> LivePart {
    let pieces = source.pieces.iter().map(|(range, piece)| {
        let piece = match (cell_at(range.start), *piece) {
            (Some(cell), _) => LivePiece::Value(cell),
            (None, Piece::Value(_) | Piece::Pending) => LivePiece::Pending,
            (None, Piece::Number(number)) => LivePiece::Number(number.to_owned()),
            (None, Piece::Address(href)) => LivePiece::Address(href.to_owned()),
            (None, Piece::Reference { text, href }) => {
                LivePiece::Reference(text.to_owned(), href.to_owned())
            }
        };
        (range.clone(), piece)
    });
    LivePart::Formula(LiveFormula {
        tex: source.tex.to_owned(),
        layout: source.layout,
        pieces: pieces.collect(),
        number: source.number.map(str::to_owned),
    })
}
