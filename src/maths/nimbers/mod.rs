//! Impartial games, and the arithmetic that they give the ordinals. Start at [`Tower`] for the
//! finite nimbers, and at [`Closure`] for the rest.

mod expansion;
mod games;
mod generators;
mod ordinal;
#[cfg(test)]
mod tests;
mod tower;
mod transfinite;
mod word;
mod worked;

pub(crate) use games::{Game, mex, nim_sum, winning_moves};
pub(crate) use generators::Closure;
pub(crate) use ordinal::Ordinal;
pub(crate) use tower::Tower;
pub(crate) use worked::{Term, WorkedProduct};
