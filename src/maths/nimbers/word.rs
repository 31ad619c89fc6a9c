//! The nim product of machine words. Start at [`product`].

use std::sync::LazyLock;

/// The nimbers below 256 form a field, whose 255 units are the powers of 18.
const PRIMITIVE_BYTE: u64 = 18;

struct Logarithms {
    of_byte: [u8; 256],
    /// Two periods, so that a sum of logarithms needs no reduction.
    powers: [u8; 510],
}

static LOGARITHMS: LazyLock<Logarithms> = LazyLock::new(|| {
    let mut table = Logarithms {
        of_byte: [0; 256],
        powers: [0; 510],
    };
    let mut power = 1;
    for exponent in 0..255 {
        table.of_byte[power as usize] = exponent as u8;
        table.powers[exponent] = power as u8;
        table.powers[exponent + 255] = power as u8;
        power = product_of_bits(power, PRIMITIVE_BYTE, 8);
    }
    table
});

pub(super) fn product(a: u64, b: u64) -> u64 {
    let table = &*LOGARITHMS;
    let of_8 = |a: u64, b: u64| {
        if a == 0 || b == 0 {
            return 0;
        }
        let logarithm = |byte: u64| usize::from(table.of_byte[byte as usize]);
        u64::from(table.powers[logarithm(a) + logarithm(b)])
    };
    let of_16 = |a, b| from_halves(a, b, 8, of_8);
    let of_32 = |a, b| from_halves(a, b, 16, of_16);
    from_halves(a, b, 32, of_32)
}

/// What [`product`] costs, given the larger factor.
pub(super) fn steps(larger: u64) -> u64 {
    match larger {
        0..0x100 => 6,
        0x100..0x1_0000 => 8,
        0x1_0000..0x1_0000_0000 => 14,
        _ => 36,
    }
}

fn product_of_bits(a: u64, b: u64, bits: u32) -> u64 {
    if bits == 1 {
        return a & b;
    }
    from_halves(a, b, bits / 2, |a, b| product_of_bits(a, b, bits / 2))
}

/// The rule of [`Tower::multiply`](super::Tower::multiply), for F = 2^`half` and factors below F².
#[inline]
fn from_halves(a: u64, b: u64, half: u32, product: impl Fn(u64, u64) -> u64) -> u64 {
    let mask = (1 << half) - 1;
    let lows = product(a & mask, b & mask);
    if a | b <= mask {
        return lows;
    }
    let highs = product(a >> half, b >> half);
    let sums = product((a >> half) ^ (a & mask), (b >> half) ^ (b & mask));
    (sums ^ lows) << half | (lows ^ product(highs, 1 << (half - 1)))
}
