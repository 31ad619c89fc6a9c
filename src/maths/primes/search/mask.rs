//! One bit for each word of a tile. Start at [`Mask`].

use std::array;
use std::ops::{BitAnd, BitOr, Not};

/// A mask fills one cache line.
pub(super) const WIDTH: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct Mask([u64; WIDTH / 64]);

impl Mask {
    pub const EMPTY: Self = Self([0; WIDTH / 64]);

    /// The first `count` bits.
    pub fn first(count: usize) -> Self {
        Self(array::from_fn(|limb| {
            let bits = count.saturating_sub(64 * limb).min(64);
            ((1u128 << bits) - 1) as u64
        }))
    }

    pub fn has(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub fn clear(&mut self, bit: usize) {
        self.0[bit / 64] &= !(1 << (bit % 64));
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, limb| any | limb) == 0
    }

    /// Clears the lowest bit that is set, and says which it was.
    pub fn pop(&mut self) -> Option<usize> {
        let limb = self.0.iter().position(|&limb| limb != 0)?;
        let bit = 64 * limb + self.0[limb].trailing_zeros() as usize;
        self.clear(bit);
        Some(bit)
    }
}

impl BitAnd for Mask {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|limb| self.0[limb] & other.0[limb]))
    }
}

impl BitOr for Mask {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|limb| self.0[limb] | other.0[limb]))
    }
}

impl Not for Mask {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|limb| !limb))
    }
}
