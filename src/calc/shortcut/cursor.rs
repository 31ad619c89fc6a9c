//! A loop's place in a collection whose items are at hand. Start at [`SimpleCursor::next`].

use crate::calc::value::{List, Shared};
use crate::calc::{Range, Value};

pub(in crate::calc) enum SimpleCursor {
    /// A range of machine integers. It is over when `next` has reached `end` exactly.
    Count { next: i64, step: i64, end: i64 },
    /// A list or a tuple, and the position of its next item.
    Sequence(Shared<List>, usize),
}

impl SimpleCursor {
    /// For a range whose end, one step past its last item, is a machine integer too.
    pub fn count([next, step, length]: [i64; 3]) -> Self {
        let end = next + step * length;
        Self::Count { next, step, end }
    }

    /// For `range(start, stop, step)`, unless that is an error or has huge bounds.
    #[inline(always)]
    pub fn between(bounds @ [start, _, step]: [i64; 3]) -> Option<Self> {
        Some(Self::count([start, step, Range::small_length(bounds)?]))
    }

    /// The next item if it is a machine integer. The caller pays one step for it.
    #[inline(always)]
    pub(super) fn next_integer(&mut self) -> Option<i64> {
        match self {
            Self::Count { next, end, .. } if next == end => None,
            Self::Count { next, step, .. } => Some(std::mem::replace(next, *next + *step)),
            Self::Sequence(sequence, position) => {
                let Value::Integer(item) = sequence.values().get(*position)? else {
                    return None;
                };
                *position += 1;
                Some(*item)
            }
        }
    }

    #[inline]
    pub fn next(&mut self) -> Option<Value> {
        let Self::Sequence(sequence, position) = self else {
            return self.next_integer().map(Value::Integer);
        };
        *position += 1;
        sequence.get(*position - 1)
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        match self {
            Self::Count { next, end, .. } => next == end,
            Self::Sequence(sequence, position) => *position >= sequence.len(),
        }
    }
}
