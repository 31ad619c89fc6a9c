//! nimbers

use crate::calc::Topic;

pub(super) fn declare(_topic: &mut Topic) {}
