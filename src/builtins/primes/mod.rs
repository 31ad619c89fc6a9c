//! Primes, and the cards and families of Prime Daifugo.

mod arguments;
mod cards;
mod families;
mod integers;
mod pictures;
mod working;

pub(super) use integers::prime_powers;
pub(super) use pictures::product;

use dashu_int::UBig;

use crate::calc::{Machine, Topic};
use crate::maths::primes::Primality;

pub(super) fn declare(topic: &mut Topic) {
    integers::declare(topic);
    cards::declare(topic);
    families::declare(topic);
}

/// Whether the verdict is "prime". If that is only probable, the block will say so.
fn accept(machine: &mut Machine, verdict: Primality) -> bool {
    if verdict == Primality::Probable {
        machine.note_probable_prime();
    }
    verdict.is_prime()
}

/// Has the block say so if a prime in its results is only probable.
pub(super) fn rely_on(machine: &mut Machine, prime: &UBig) {
    accept(machine, Primality::of_prime(prime));
}
