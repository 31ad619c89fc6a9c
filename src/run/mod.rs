//! Runs a book's cells. Start at [`CellState`].

mod state;

pub(crate) use state::CellState;
