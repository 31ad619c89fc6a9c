//! Primes, and the families of them that Prime Daifugo players learn. Start at [`primality`].

mod factoring;
mod primality;
mod probable;
mod small;

pub(crate) use factoring::{Factorisation, factor, factor_u64};
pub(crate) use primality::{Primality, is_prime_u64, next_prime, primality};
