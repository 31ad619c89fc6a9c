//! Evenly spaced integers that are never stored. Start at [`Range::new`].

use dashu_base::{DivRem, Sign};
use dashu_int::IBig;

use super::{Shared, Value, Weighed, cost};

#[derive(Clone, Debug)]
pub(crate) struct Range {
    start: IBig,
    /// Never zero.
    step: IBig,
    /// Never negative.
    length: IBig,
}

impl Range {
    /// From `start` up to but not including `stop`, by a `step` other than zero.
    pub fn new(start: IBig, stop: &IBig, step: IBig) -> Self {
        let small = match [&start, stop, &step].map(i64::try_from) {
            [Ok(start), Ok(stop), Ok(step)] => Self::small_length([start, stop, step]),
            _ => None,
        };
        let long = || ((stop - &start + &step - step.signum()) / &step).max(IBig::ZERO);
        let length = small.map_or_else(long, IBig::from);
        Self {
            start,
            step,
            length,
        }
    }

    /// The length of a range, if its bounds are so small that nothing done with them overflows.
    #[inline]
    pub(in crate::calc) fn small_length(bounds @ [start, stop, step]: [i64; 3]) -> Option<i64> {
        let is_small = step != 0 && bounds.iter().all(|it| it.unsigned_abs() < 1 << 60);
        is_small.then(|| ((stop - start + step - step.signum()) / step).max(0))
    }

    pub fn length(&self) -> &IBig {
        &self.length
    }

    /// The item at an index, whether or not the range reaches that far.
    pub fn at(&self, index: &IBig) -> IBig {
        &self.start + &self.step * index
    }

    /// The items whose indexes another range gives.
    pub fn picked(&self, indexes: &Self) -> Self {
        Self {
            start: self.at(&indexes.start),
            step: &self.step * &indexes.step,
            length: indexes.length.clone(),
        }
    }

    pub fn reversed(&self) -> Self {
        self.picked(&Self::new(&self.length - 1, &IBig::NEG_ONE, IBig::NEG_ONE))
    }

    pub fn contains(&self, integer: &IBig) -> bool {
        let (index, remainder) = (integer - &self.start).div_rem(&self.step);
        remainder.is_zero() && index.sign() == Sign::Positive && index < self.length
    }

    /// The start, the step and the length, if all the items are machine integers.
    pub fn as_small(&self) -> Option<[i64; 3]> {
        let small = |integer: &IBig| i64::try_from(integer).ok();
        let [start, step, length] = [
            small(&self.start)?,
            small(&self.step)?,
            small(&self.length)?,
        ];
        step.checked_mul(length)?.checked_add(start)?;
        Some([start, step, length])
    }

    /// The items as machine integers, if they all are.
    pub fn small_items(&self) -> Option<impl Iterator<Item = i64> + use<>> {
        let [start, step, length] = self.as_small()?;
        Some((0..length).map(move |index| start + index * step))
    }

    pub fn items(&self) -> Box<dyn Iterator<Item = Value> + '_> {
        if let Some(small) = self.small_items() {
            return Box::new(small.map(Value::Integer));
        }
        let length = usize::try_from(&self.length).unwrap_or(usize::MAX);
        let all = std::iter::successors(Some(self.start.clone()), |item| Some(item + &self.step));
        Box::new(all.take(length).map(Value::from))
    }

    pub fn steps_per_item(&self) -> u64 {
        match self.small_items() {
            Some(_) => 1,
            None => cost::sum(self.words()),
        }
    }

    pub fn words(&self) -> u64 {
        cost::words(&self.start) + cost::words(&self.step) + cost::words(&self.length)
    }
}

impl Weighed for Range {
    fn bytes(&self) -> usize {
        self.start.bytes() + self.step.bytes() + self.length.bytes()
    }
}

impl From<Range> for Value {
    fn from(range: Range) -> Self {
        Self::Range(Shared::new(range))
    }
}
