//! What a reader works on a live page: controls, games and answer boxes.
//!
//! Each asks the machine for the reader's input, of which a build has none. An input may come from
//! a link, so one that does not fit is brought into range or ignored.

mod answers;
mod controls;
mod games;
mod typed;

use crate::calc::Topic;

pub(super) fn declare(topic: &mut Topic) {
    controls::declare(topic);
    games::declare(topic);
    answers::declare(topic);
}
