//! Primes, and the families of them that Prime Daifugo players learn. Start at [`primality`] or [`families`].
//!
//! `primality`, `probable`, `factoring`, `tuples` and `small` are about numbers alone. The rest is
//! about cards: a row of them is a *play*, and a *family* is the plays that a pattern gives as each
//! of some *fills* goes into its *slot*.

mod cards;
mod composites;
mod estimate;
mod factoring;
mod family;
mod fills;
mod hand;
mod parallel;
mod pattern;
mod plays;
mod primality;
mod probable;
mod reading;
mod search;
mod small;
mod takoashi;
mod tuples;

pub(crate) use cards::{Card, Spelling, digit_count, rank_sum, value};
pub(crate) use composites::{PaidFactor, composite_plays};
pub(crate) use estimate::Progressions;
pub(crate) use factoring::{Method, Split, factor};
pub(crate) use family::Family;
pub(crate) use fills::Fills;
pub(crate) use hand::{Hand, spellings};
pub(crate) use pattern::{Pattern, Ranks};
pub(crate) use plays::{Wanted, plays};
pub(crate) use primality::{
    Evidence, PROVEN_BELOW, Primality, TRIAL_END, examine, next_prime, primality,
};
pub(crate) use probable::{Observation, odd_part};
pub(crate) use reading::{CardFault, read_cards, read_faces};
pub(crate) use search::{Matches, Query, card_primes, families, first_families};
pub(crate) use takoashi::{inserted, takoashi};
pub(crate) use tuples::{prime_tuples, primes_between};
