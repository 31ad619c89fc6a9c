//! The working that `explain` shows for polynomials and their quotients.

pub(super) mod factoring;
pub(super) mod fractions;
pub(super) mod products;
