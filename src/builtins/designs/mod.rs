//! Latin and magic squares, orthogonal arrays, experiments, planes and schedules. Start at [`declare`].

mod arguments;
mod effects;
mod experiments;
mod flaws;
mod latin;
mod magic;
mod mates;
mod pictures;
mod planes;
mod recipes;

use crate::calc::Topic;

pub(super) fn declare(topic: &mut Topic) {
    latin::declare(topic);
    mates::declare(topic);
    magic::declare(topic);
    experiments::declare(topic);
    planes::declare(topic);
}
