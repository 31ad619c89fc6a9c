//! Runs the cells of a whole book whose results are not known. Start at [`Planner::plan`] and
//! [`Runner::submit`].

mod archive;
mod ledger;
mod planner;
mod runner;
mod scheduler;
#[cfg(test)]
mod tests;

pub(crate) use archive::Archive;
pub(crate) use ledger::Tally;
pub(crate) use planner::Planner;
pub(crate) use runner::Runner;
pub(crate) use scheduler::{Lifetime, Progress};
