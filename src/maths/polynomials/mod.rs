//! What is built on the polynomials of [`fields`](super::fields): factors over ℚ, real and complex
//! roots, quotients, series and several variables. Start at [`factor`] or [`complex_roots`].

mod calculus;
mod factoring;
mod fixed_point;
mod integers;
mod lifting;
mod multivariate;
mod rational_function;
mod roots;

pub(crate) use calculus::interpolate;
pub(crate) use factoring::{factor, is_irreducible, low_factors};
pub(crate) use multivariate::{Monomial, Multivariate};
pub(crate) use rational_function::{RationalFunction, common_factor};
pub(crate) use roots::{IsolatedRoot, complex_roots};
