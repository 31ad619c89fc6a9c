//! A number modulo every sieving prime at once. Start at [`Residues::mul_add`].

use std::array;
use std::sync::LazyLock;

use crate::maths::primes::cards::Card;
use crate::maths::primes::small::inverse_modulo;

/// The sieving primes. Those below 7 are dealt with before the sieve, and these are small enough
/// for a product of two residues to fit 16 bits, so the compiler does eight at a time.
pub(super) const PRIMES: [u8; 48] = [
    7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 101,
    103, 107, 109, 113, 127, 131, 137, 139, 149, 151, 157, 163, 167, 173, 179, 181, 191, 193, 197,
    199, 211, 223, 227, 229, 233,
];

/// ⌊2¹⁶/p⌋, by which a product is divided without a division.
const RECIPROCALS: [u16; PRIMES.len()] = {
    let mut reciprocals = [0; PRIMES.len()];
    let mut lane = 0;
    while lane < PRIMES.len() {
        reciprocals[lane] = u16::MAX / PRIMES[lane] as u16;
        lane += 1;
    }
    reciprocals
};

/// 1/10 and 1/100.
static FRACTIONS: LazyLock<[Residues; 2]> = LazyLock::new(|| {
    [10, 100].map(|scale| Residues(PRIMES.map(|prime| inverse_modulo(scale, prime.into()) as u8)))
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Residues(pub [u8; PRIMES.len()]);

impl Residues {
    pub const ZERO: Self = Self::all(0);

    const fn all(number: u8) -> Self {
        Self([number; PRIMES.len()])
    }

    /// `self · factor + term`. Neither of those two need be reduced.
    #[inline]
    pub fn mul_add(&self, factor: &Self, term: &Self) -> Self {
        Self(array::from_fn(|lane| {
            let prime = u16::from(PRIMES[lane]);
            let whole =
                u16::from(self.0[lane]) * u16::from(factor.0[lane]) + u16::from(term.0[lane]);
            // Barrett's quotient is right or one too small.
            let quotient = (u32::from(whole) * u32::from(RECIPROCALS[lane])) >> 16;
            let rest = whole - quotient as u16 * prime;
            rest.min(rest.wrapping_sub(prime)) as u8
        }))
    }

    pub fn negated(&self) -> Self {
        self.mul_add(&Self(PRIMES.map(|prime| prime - 1)), &Self::ZERO)
    }

    pub fn power_of_ten(exponent: usize) -> Self {
        (0..exponent).fold(Self::all(1), |power, _| {
            power.mul_add(&Self::all(10), &Self::ZERO)
        })
    }

    /// The number with these cards laid to its right.
    pub fn followed_by(self, cards: &[Card]) -> Self {
        cards.iter().fold(self, |left, card| {
            left.mul_add(&Self::all(card.scale()), &Self::all(card.rank()))
        })
    }

    /// The cards read as the digits after a decimal point.
    pub fn decimal_fraction(cards: &[Card]) -> Self {
        cards.iter().rev().fold(Self::ZERO, |right, card| {
            let shift = &FRACTIONS[card.digits() - 1];
            right.mul_add(shift, &shift.mul_add(&Self::all(card.rank()), &Self::ZERO))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maths::primes::small::primes_below;

    #[test]
    fn the_sieving_primes_are_consecutive() {
        assert_eq!(PRIMES.map(u32::from), primes_below(234)[3..]);
    }

    #[test]
    fn products_are_reduced_exactly() {
        for a in 0..=255 {
            for b in [0, 1, 10, 100, 232, 255] {
                let found = Residues::all(a).mul_add(&Residues::all(b), &Residues::all(255));
                let whole = u32::from(a) * u32::from(b) + 255;
                assert_eq!(
                    found.0,
                    PRIMES.map(|prime| (whole % u32::from(prime)) as u8)
                );
            }
        }
    }
}
