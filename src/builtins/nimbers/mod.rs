//! Games, nimbers and ordinals. Start at [`declare`].

mod arithmetic;
mod games;

mod natural;
pub(super) mod working;

use crate::calc::Topic;

pub(super) fn declare(topic: &mut Topic) {
    games::declare(topic);
    arithmetic::declare(topic);
    topic.operator_working("nim sums and products", working::of_operator);
    topic.operator_working(
        "products of infinite nimbers",
        working::infinite::of_operator,
    );
}
