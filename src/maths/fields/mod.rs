//! Rings, finite fields and polynomials. Start at [`SmallField`].

mod prime_power;
mod small;

pub(crate) use prime_power::PrimePower;
pub(crate) use small::SmallField;
