//! Rings, fields and polynomials over them. Start at [`Ring`], which does the arithmetic of every
//! [`Element`]. [`Polynomial`] is here too, because a quotient ring is made of its remainders.
//!
//! `binary`, `words` and `small` do the same arithmetic faster in the commonest rings.

mod arithmetic;
mod binary;
mod conversion;
mod conway;
mod crc;
mod division;
mod element;
mod factoring;
mod orders;
mod polynomial;
mod prime_power;

mod ring;
mod roots;
mod small;
mod structure;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use conway::conway_polynomial;
pub(crate) use crc::{Register, Shift};
pub(crate) use division::{DivisionStep, EuclidStep};
pub(crate) use element::Element;
pub(crate) use factoring::{DegreeStep, irreducibles};
pub(crate) use polynomial::Polynomial;
pub(crate) use prime_power::PrimePower;
pub(crate) use ring::{Quotient, Ring, RingKind};
pub(crate) use small::SmallField;
