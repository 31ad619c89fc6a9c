//! Permutations and groups as calc values.

mod group;
mod permutation;

pub(super) use group::NamedGroup;
pub(super) use permutation::{act, cycles_notation};
