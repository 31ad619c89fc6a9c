//! Rings and fields. Start at [`declare`].

mod crc;
mod elements;
mod rings;
mod tables;
mod working;

use crate::calc::Topic;

pub(super) fn declare(topic: &mut Topic) {
    rings::declare(topic);
    elements::declare(topic);
    crc::declare(topic);
    tables::declare(topic);
    topic.operator_working("products and quotients in a ring", working::of_operator);
    topic.operator_working("division of polynomials", working::division::of_operator);
}
