//! Impartial games, and the arithmetic that they give the ordinals. Start at [`Tower`] for the
//! finite nimbers, and at [`transfinite`] for the rest.

mod expansion;
mod games;
mod ordinal;
#[cfg(test)]
mod tests;
mod tower;
pub(crate) mod transfinite;
mod word;

pub(crate) use games::{Game, mex, nim_sum, winning_moves};
pub(crate) use ordinal::Ordinal;
pub(crate) use tower::{Halves, Tower};
