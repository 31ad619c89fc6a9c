//! Latin squares, orthogonal pairs and magic squares.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::budget::Budget;
use crate::maths::designs::{
    BrokenRule, MagicSquare, OrthogonalPair, Recipe, Square, SquareLine, Violation, mols,
};

type Rows = Vec<Vec<usize>>;

fn rows(square: &Square) -> Rows {
    square.rows().map(<[usize]>::to_vec).collect()
}

fn square(rows: &[Vec<usize>]) -> Square {
    Square::from_fn(rows.len(), &mut Budget::default(), |i, j| rows[i][j]).unwrap()
}

/// Whether these are the numbers below `count`, once each.
fn are_all_below(count: usize, mut numbers: impl Iterator<Item = usize>) -> bool {
    let mut unseen = vec![true; count];
    let is_new = |number| unseen.get_mut(number).is_some_and(std::mem::take);
    numbers.all(is_new) && !unseen.contains(&true)
}

fn is_latin(rows: &Rows) -> bool {
    let n = rows.len();
    (0..n).all(|line| {
        are_all_below(n, rows[line].iter().copied())
            && are_all_below(n, rows.iter().map(|row| row[line]))
    })
}

fn are_orthogonal(a: &Rows, b: &Rows) -> bool {
    let n = a.len();
    let pairs = a.iter().flatten().zip(b.iter().flatten());
    are_all_below(n * n, pairs.map(|(x, y)| x + n * y))
}

fn is_magic(rows: &Rows) -> bool {
    let n = rows.len();
    let total: usize = rows[0].iter().sum();
    let has_total = |entry: &dyn Fn(usize) -> usize| (0..n).map(entry).sum::<usize>() == total;
    are_all_below(n * n, rows.iter().flatten().map(|number| number - 1))
        && (0..n).all(|i| has_total(&|j| rows[i][j]) && has_total(&|j| rows[j][i]))
        && has_total(&|i| rows[i][i])
        && has_total(&|i| rows[n - 1 - i][i])
}

#[test]
fn every_order_to_150_but_2_and_6_has_a_pair_that_makes_a_magic_square() {
    for n in (1..=150).filter(|n| ![2, 6].contains(n)) {
        let magic = MagicSquare::of_order(n, &mut Budget::default()).unwrap();
        let Recipe::Pair { pair, swaps } = &magic.recipe else {
            panic!("the repair of order {n} gave up");
        };
        let (a, b, magic) = (rows(&pair.a), rows(&pair.b), rows(&magic.square));
        assert_eq!([a.len(), b.len(), magic.len()], [n; 3]);
        assert!(is_latin(&a) && is_latin(&b), "order {n}");
        assert!(are_orthogonal(&a, &b), "order {n}");
        assert!(is_magic(&magic), "order {n}");
        assert!(swaps.is_empty() || n % 4 == 2, "order {n}");
    }
}

#[test]
fn strachey_serves_twice_any_odd_number() {
    let budget = &mut Budget::default();
    assert!(is_magic(&rows(
        &MagicSquare::of_order(6, budget).unwrap().square
    )));
    for n in (10..=50).step_by(4) {
        let magic = MagicSquare::strachey(n, budget).unwrap();
        assert!(is_magic(&rows(&magic.square)), "order {n}");
    }
}

#[test]
fn impossible_and_huge_orders_are_refused() {
    let budget = &mut Budget::default();
    for n in [0, 2, 6, 4000, usize::MAX - 1, usize::MAX] {
        assert!(OrthogonalPair::of_order(n, budget).is_err(), "order {n}");
        assert_eq!(MagicSquare::of_order(n, budget).is_ok(), n == 6);
    }
    for q in [0, 1, 6, 10, 1009, usize::MAX] {
        assert!(mols(q, budget).is_err(), "order {q}");
    }
}

#[test]
fn a_field_gives_a_complete_set() {
    for q in [2, 3, 4, 5, 7, 8, 9, 16, 25, 27] {
        let squares: Vec<Rows> = mols(q, &mut Budget::default())
            .unwrap()
            .iter()
            .map(rows)
            .collect();
        assert_eq!(squares.len(), q - 1);
        for (index, a) in squares.iter().enumerate() {
            assert!(is_latin(a), "order {q}");
            assert!(
                squares[..index].iter().all(|b| are_orthogonal(a, b)),
                "order {q}"
            );
        }
    }
}

#[test]
fn a_flaw_points_at_its_cells() {
    let budget = &mut Budget::default();
    let flaw = |rule, cells: &[_]| {
        Some(Violation {
            rule,
            cells: cells.to_vec(),
        })
    };
    let stripes = square(&[vec![0, 1], vec![0, 1]]);
    let stray = square(&[vec![1, 2], vec![0, 1]]);
    let counted = square(&[vec![1, 2], vec![3, 4]]);
    let everywhere = [(0, 0), (0, 1), (1, 0), (1, 1)];
    assert_eq!(
        Violation::in_latin(&stripes, budget),
        Ok(flaw(BrokenRule::RepeatInColumn, &everywhere))
    );
    assert_eq!(
        Violation::in_latin(&stray, budget),
        Ok(flaw(BrokenRule::Symbols(3), &[(0, 1)]))
    );
    assert_eq!(
        Violation::in_magic(&stray, budget),
        Ok(flaw(BrokenRule::OutOfRange, &[(1, 0)]))
    );
    assert_eq!(
        Violation::in_magic(&counted, budget),
        Ok(flaw(
            BrokenRule::WrongSum(SquareLine::Row(0)),
            &[(0, 0), (0, 1)]
        ))
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(36),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn flaws_agree_with_the_definitions(n in 3..6_usize, one in 0..25_usize, other in 0..25_usize) {
        let budget = &mut Budget::default();
        let (one, other) = ((one / 5 % n, one % n), (other / 5 % n, other % n));
        let OrthogonalPair { mut a, b, .. } = OrthogonalPair::of_order(n, budget).unwrap();
        let mut magic = MagicSquare::of_order(n, budget).unwrap().square;
        a.swap(one, other);
        magic.swap(one, other);
        prop_assert_eq!(Violation::in_latin(&a, budget).unwrap().is_none(), is_latin(&rows(&a)));
        prop_assert_eq!(
            Violation::in_pair(&a, &b, budget).unwrap().is_none(),
            are_orthogonal(&rows(&a), &rows(&b))
        );
        prop_assert_eq!(Violation::in_magic(&magic, budget).unwrap().is_none(), is_magic(&rows(&magic)));
    }
}
