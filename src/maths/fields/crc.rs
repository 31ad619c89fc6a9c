//! Cyclic redundancy checks, by shift and XOR. Start at [`Register::new`].

use dashu_base::BitTest;
use dashu_int::UBig;

use super::{Polynomial, binary};
use crate::budget::Budget;
use crate::diagnostic::{Fault, fault};
use crate::maths::natural::linear_steps;

/// After a message m of n bits, it holds the remainder of m·x^d + start·xⁿ modulo a polynomial of
/// degree d over GF(2).
#[derive(Clone, Debug)]
pub(crate) struct Register {
    modulus: UBig,
    contents: UBig,
}

/// What one bit of the message did to a [`Register`].
pub(crate) struct Shift<'a> {
    pub bit_in: bool,
    pub bit_out: bool,
    pub contents: &'a UBig,
}

impl Register {
    pub fn new(modulus: &Polynomial, start: UBig, budget: &mut Budget) -> Result<Self, Fault> {
        let bits = binary::bits_of(modulus, budget)?;
        let Some(modulus) = bits.filter(|bits| *bits > UBig::ONE) else {
            return Err(
                fault!("a CRC needs a polynomial over GF(2) of degree 1 or more")
                    .hint("with `x = polygen(GF(2))`, try `x^16 + x^12 + x^5 + 1`"),
            );
        };
        let register = Self {
            modulus,
            contents: start,
        };
        let (start, width) = (&register.contents, register.width());
        if start.bit_len() > width {
            return Err(fault!(
                "the initial value {start} does not fit a register of {width} bits"
            )
            .hint(format!(
                "with a modulus of degree {width} it must be below 2^{width}"
            )));
        }
        Ok(register)
    }

    pub fn width(&self) -> usize {
        self.modulus.bit_len() - 1
    }

    /// The bits of the modulus below its leading term.
    pub fn taps(&self) -> UBig {
        &self.modulus ^ UBig::ONE << self.width()
    }

    /// Feeds in each byte from its most significant bit, telling `watch` each shift.
    pub fn checksum(
        mut self,
        message: &[u8],
        mut watch: impl FnMut(Shift<'_>),
        budget: &mut Budget,
    ) -> Result<UBig, Fault> {
        let (width, taps) = (self.width(), self.taps());
        for byte in message {
            budget.spend(16 * linear_steps(&self.modulus))?;
            for bit_in in (0..8).rev().map(|place| byte >> place & 1 == 1) {
                self.contents <<= 1;
                let bit_out = self.contents.bit(width);
                self.contents.clear_bit(width);
                if bit_in != bit_out {
                    self.contents ^= &taps;
                }
                watch(Shift {
                    bit_in,
                    bit_out,
                    contents: &self.contents,
                });
            }
        }
        Ok(self.contents)
    }
}
