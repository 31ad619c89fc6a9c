//! Holds every kind of ring against the axioms, and the fast methods against plain ones.

use dashu_int::UBig;

use super::*;
use crate::budget::Budget;
use crate::maths::nimbers::Tower;

fn budget() -> Budget {
    Budget::default()
}

fn prime_power(size: u64) -> PrimePower {
    PrimePower::of(size, &mut budget()).unwrap().unwrap()
}

fn galois(size: u64) -> Ring {
    Ring::galois(&prime_power(size), "z", &mut budget()).unwrap()
}

fn residues(modulus: u64) -> Ring {
    Ring::residues(&modulus.into(), &mut budget()).unwrap()
}

fn nimbers(prime: u8, size: u64) -> Ring {
    let tower = Tower::new(&prime.into(), &mut budget()).unwrap();
    Ring::nimber_field(&tower, &(size - 1).into(), &mut budget()).unwrap()
}

fn polynomial(ring: &Ring, coefficients: &[usize]) -> Polynomial {
    Polynomial::new(ring, coefficients.iter().map(|&c| c.into()).collect())
}

fn quotient(ring: &Ring, modulus: &[usize]) -> Ring {
    Ring::quotient(&polynomial(ring, modulus), "w", &mut budget()).unwrap()
}

/// A polynomial of at most this degree that depends on the seed alone.
fn random(ring: &Ring, degree: usize, seed: u8) -> Polynomial {
    let mut bytes = vec![0; 8 * (degree + 1)];
    blake3::Hasher::new()
        .update(&[seed])
        .finalize_xof()
        .fill(&mut bytes);
    let coefficient = |bytes| Element::Index(UBig::from_le_bytes(bytes) % ring.size().unwrap());
    Polynomial::new(ring, bytes.chunks(8).map(coefficient).collect())
}

fn small_rings() -> Vec<Ring> {
    let mut rings = vec![
        nimbers(2, 16),
        nimbers(3, 9),
        nimbers(3, 81),
        nimbers(5, 25),
    ];
    rings.extend([2, 7, 8, 9, 16, 27].map(galois));
    rings.extend([1, 4, 12, 45].map(residues));
    rings.extend([
        quotient(&galois(2), &[1, 0, 0, 0, 1]),
        quotient(&galois(3), &[0, 0, 1, 1]),
        quotient(&galois(4), &[2, 1, 1]),
        quotient(&galois(4), &[1, 0, 1]),
        quotient(&residues(4), &[1, 1, 1]),
    ]);
    rings
}

#[test]
fn every_ring_obeys_the_axioms() {
    for ring in small_rings() {
        let add = |a: &_, b: &_| ring.add(a, b, &mut budget()).unwrap();
        let times = |a: &_, b: &_| ring.multiply(a, b, &mut budget()).unwrap();
        let elements: Vec<Element> = ring.elements().collect();
        let sample = || elements.iter().rev().step_by(1 + elements.len() / 9);
        for a in &elements {
            assert_eq!(add(a, &ring.negate(a, &mut budget()).unwrap()), ring.zero());
            assert_eq!(times(a, &ring.one()), *a);
            for (b, c) in sample().flat_map(|b| sample().map(move |c| (b, c))) {
                assert_eq!(times(a, b), times(b, a));
                assert_eq!(add(&add(a, b), c), add(a, &add(b, c)));
                assert_eq!(times(&times(a, b), c), times(a, &times(b, c)));
                assert_eq!(times(a, &add(b, c)), add(&times(a, b), &times(a, c)));
            }
        }
    }
}

#[test]
fn inverses_orders_and_roots_are_those_that_search_finds() {
    for ring in small_rings() {
        let times = |a: &_, b: &_| ring.multiply(a, b, &mut budget()).unwrap();
        let mut non_units = 0;
        for a in ring.elements() {
            let inverse = ring.elements().find(|b| times(&a, b) == ring.one());
            non_units += usize::from(inverse.is_none());
            assert_eq!(ring.inverse(&a, &mut budget()), Ok(inverse));

            let powers = std::iter::successors(Some(a.clone()), |power| Some(times(power, &a)));
            let order = powers.take(100).position(|power| power == ring.one());
            assert_eq!(
                ring.order(&a, &mut budget()),
                Ok(order.map(|n| UBig::from(n + 1)))
            );

            if let Some(root) = ring.elements().find(|b| times(b, b) == a) {
                assert_eq!(ring.square_root(&a, &mut budget()), Ok(Some(root)));
            }
        }
        assert_eq!(ring.is_field(), non_units == 1, "{ring:?}");
    }
}

#[test]
fn the_word_kernels_agree_with_long_division() {
    for ring in [galois(2), galois(3), residues(4_294_967_291), galois(9)] {
        for seed in 0..12 {
            let (a, b) = (random(&ring, 150, seed), random(&ring, 70, seed + 100));
            let (quotient, remainder) = a.divide(&b, &mut budget()).unwrap();
            let by_hand = a.divide_by_hand(&b, |_, _| Ok(()), &mut budget()).unwrap();
            assert_eq!((&quotient, &remainder), (&by_hand.0, &by_hand.1));
            assert!(remainder.degree() < b.degree());
            let product = quotient.multiply(&b, &mut budget()).unwrap();
            assert_eq!(product.add(&remainder, &mut budget()), Ok(a));
        }
    }
}

#[test]
fn factors_multiply_back_and_have_no_smaller_divisor() {
    for field in [galois(2), galois(3), galois(4), galois(9), nimbers(2, 4)] {
        for seed in 0..8 {
            let repeated = random(&field, 2, seed + 50).power(&seed.into(), &mut budget());
            let whole = random(&field, 6, seed)
                .multiply(&repeated.unwrap(), &mut budget())
                .unwrap();
            if whole.is_zero() {
                continue;
            }
            let factors = whole.factor(|_, _| Ok(()), &mut budget()).unwrap();
            assert!(factors.windows(2).all(|pair| pair[0].0 < pair[1].0));
            let mut product = Polynomial::one(&field);
            for (factor, exponent) in factors {
                assert!(!has_divisor(&factor), "{factor:?}");
                let power = factor.power(&exponent.into(), &mut budget()).unwrap();
                product = product.multiply(&power, &mut budget()).unwrap();
            }
            assert_eq!(product, whole);
        }
    }
}

/// By trial of every polynomial of up to half the degree.
fn has_divisor(candidate: &Polynomial) -> bool {
    let field = candidate.ring();
    let size = usize::try_from(field.size().unwrap()).unwrap();
    let half = candidate.degree().unwrap() as u32 / 2;
    (size..2 * size.pow(half)).any(|index| {
        let divisor = Polynomial::from_index(field, &index.into(), &mut budget()).unwrap();
        candidate
            .remainder(&divisor, &mut budget())
            .unwrap()
            .is_zero()
    })
}

#[test]
fn irreducibles_are_counted_by_the_oeis() {
    let counts = |size, degrees| -> Vec<usize> {
        let count = |degree| {
            irreducibles(&galois(size), degree, &mut budget())
                .unwrap()
                .len()
        };
        (1..=degrees).map(count).collect()
    };
    assert_eq!(counts(2, 10), [2, 1, 2, 3, 6, 9, 18, 30, 56, 99], "A001037");
    assert_eq!(counts(3, 6), [3, 3, 8, 18, 48, 116], "A027376");
    assert_eq!(counts(4, 4), [4, 6, 20, 60], "A027377");
}

#[test]
fn conway_polynomials_match_the_published_table() {
    // The coefficients, from the constant up.
    let table = [
        (2, "11"),
        (4, "111"),
        (8, "1101"),
        (16, "11001"),
        (32, "101001"),
        (64, "1101101"),
        (128, "11000001"),
        (256, "101110001"),
        (512, "1000100001"),
        (1024, "11110110001"),
        (2048, "101000000001"),
        (4096, "1101011100001"),
        (8192, "11011000000001"),
        (16384, "100101010000001"),
        (32768, "1010110000000001"),
        (65536, "10110100000000001"),
        (3, "11"),
        (9, "221"),
        (27, "1201"),
        (81, "20021"),
        (243, "120001"),
        (729, "2210201"),
        (2187, "10200001"),
        (6561, "222012001"),
        (19683, "1122000001"),
        (59049, "21002220001"),
        (5, "31"),
        (25, "241"),
        (125, "3301"),
        (625, "24401"),
        (3125, "340001"),
        (15625, "2014101"),
        (7, "41"),
        (49, "361"),
        (343, "4061"),
        (2401, "34501"),
        (16807, "410001"),
    ];
    for (size, expected) in table {
        let found = conway_polynomial(&prime_power(size), &mut budget()).unwrap();
        let digit = |coefficient: &Element| coefficient.index().unwrap().to_string();
        let digits: String = found.coefficients().iter().map(digit).collect();
        assert_eq!(digits, expected, "GF({size})");
    }
}

#[test]
fn a_minimal_polynomial_has_the_conjugates_as_its_roots() {
    for field in small_rings().into_iter().filter(Ring::is_field) {
        for a in field.elements() {
            let frobenius =
                |b: &Element| field.power(b, field.characteristic(), &mut budget()).ok();
            let mut conjugates: Vec<_> = std::iter::successors(Some(a.clone()), frobenius)
                .take(field.degree())
                .collect();
            conjugates.sort();
            conjugates.dedup();
            let minimal = field.minimal_polynomial(&a, &mut budget()).unwrap();
            assert_eq!(minimal.degree(), Some(conjugates.len()));
            let minimal = minimal.convert(&field, &mut budget()).unwrap().unwrap();
            assert_eq!(minimal.roots(&mut budget()), Ok(conjugates));
        }
    }
}

#[test]
fn an_isomorphism_carries_one_table_to_the_other() {
    let tower = quotient(&galois(4), &[2, 1, 1]);
    for (from, to) in [
        (galois(16), nimbers(2, 16)),
        (tower, galois(16)),
        (nimbers(3, 9), galois(9)),
    ] {
        let pairs = from.isomorphism(&to, &mut budget()).unwrap();
        let image = |a: Element| pairs[a.small_index().unwrap()].1.clone();
        for ((a, x), (b, y)) in pairs.iter().flat_map(|a| pairs.iter().map(move |b| (a, b))) {
            assert_eq!(a == b, x == y);
            for operation in [Ring::add, Ring::multiply] {
                let there = operation(&to, x, y, &mut budget());
                assert_eq!(operation(&from, a, b, &mut budget()).map(image), there);
            }
        }
    }
}

#[test]
fn a_small_field_has_the_tables_of_its_ring() {
    for size in [2, 5, 9, 16, 27] {
        let ring = galois(size);
        let small = SmallField::new(&prime_power(size), &mut budget()).unwrap();
        for (a, b) in (0..small.size()).flat_map(|a| (0..small.size()).map(move |b| (a, b))) {
            let (x, y) = (a.into(), b.into());
            assert_eq!(ring.add(&x, &y, &mut budget()), Ok(small.add(a, b).into()));
            assert_eq!(
                ring.multiply(&x, &y, &mut budget()),
                Ok(small.multiply(a, b).into())
            );
        }
    }
}

#[test]
fn prime_powers_are_found_without_factoring() {
    let exponent = |size: UBig| {
        PrimePower::of(size, &mut budget())
            .unwrap()
            .map(|q| q.exponent())
    };
    let below_30: Vec<u8> = (0u8..30)
        .filter(|&n| exponent(n.into()).is_some())
        .collect();
    assert_eq!(
        below_30,
        [2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 17, 19, 23, 25, 27, 29]
    );
    let mersenne = (UBig::ONE << 127) - 1u8;
    assert_eq!(exponent(mersenne.pow(6)), Some(6));
    assert_eq!(exponent(UBig::from(257u16).pow(9)), Some(9));
    assert_eq!(exponent((mersenne * 257u16).pow(2)), None);
}
