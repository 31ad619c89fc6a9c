//! Lays shapes and graphs out as a [`Drawing`](crate::exhibit::Drawing). Start at [`figure`] or
//! [`Graph::draw`].
//!
//! Lengths are pixels, and y runs up. Everything is put on a `Sheet`, which remembers what is where
//! so that each label can find a free place.

mod axes;
mod body;
#[cfg(feature = "site")]
mod dot;
mod edges;
mod figure;
mod graph;
mod labels;
mod lattice;
mod paths;
mod placement;
mod rows;
mod sheet;
#[cfg(test)]
mod tests;

#[cfg(feature = "site")]
pub(crate) use dot::read_dot;
pub(crate) use figure::{Shape, ShapeKind, figure};
pub(crate) use graph::{Edge, Frame, Graph, Vertex};
pub(crate) use lattice::{LatticeLine, lattice};
pub(crate) use paths::arc;
pub(crate) use placement::{Direction, Layout};

use crate::exhibit::{Message, Notation};

/// A text alternative names no more things than this.
const MOST_LISTED: usize = 40;

/// A list for a text alternative, which is cut short if it is long.
fn listed(items: impl IntoIterator<Item = Notation>) -> Notation {
    let mut items: Vec<_> = items.into_iter().take(MOST_LISTED + 1).collect();
    if let Some(extra) = items.get_mut(MOST_LISTED) {
        *extra = Notation::Symbol('…');
    }
    Notation::joined(items, &Notation::Separator(','))
}

/// The author's own text alternative.
pub(crate) fn alternative(text: String) -> Message {
    Message::new("drawing.alternative").with("text", Notation::Text(text))
}
