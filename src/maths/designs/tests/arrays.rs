//! Orthogonal arrays and their strength.

use crate::budget::Budget;
use crate::maths::designs::{Array, strength};

/// Taguchi's published tables, for the arrays that are computed here.
const PUBLISHED: [(&str, &str); 6] = [
    ("L4", "111 122 212 221"),
    (
        "L8",
        "1111111 1112222 1221122 1222211 2121212 2122121 2211221 2212112",
    ),
    ("L9", "1111 1222 1333 2123 2231 2312 3132 3213 3321"),
    (
        "L16",
        "111111111111111 111111122222222 111222211112222 111222222221111 122112211221122 \
             122112222112211 122221111222211 122221122111122 212121212121212 212121221212121 \
             212212112122121 212212121211212 221122112211221 221122121122112 221211212212112 \
             221211221121221",
    ),
    (
        "L25",
        "111111 122222 133333 144444 155555 212345 223451 234512 245123 251234 313524 \
             324135 335241 341352 352413 414253 425314 431425 442531 453142 515432 521543 \
             532154 543215 554321",
    ),
    (
        "L27",
        "1111111111111 1111222222222 1111333333333 1222111222333 1222222333111 \
             1222333111222 1333111333222 1333222111333 1333333222111 2123123123123 \
             2123231231231 2123312312312 2231123231312 2231231312123 2231312123231 \
             2312123312231 2312231123312 2312312231123 3132132132132 3132213213213 \
             3132321321321 3213132213321 3213213321132 3213321132213 3321132321213 \
             3321213132321 3321321213132",
    ),
];

fn columns(runs: &[Vec<usize>]) -> Vec<Vec<usize>> {
    (0..runs[0].len())
        .map(|column| runs.iter().map(|run| run[column]).collect())
        .collect()
}

fn strength_of(runs: &[Vec<usize>]) -> usize {
    strength(&columns(runs), &mut Budget::default()).unwrap()
}

#[test]
fn linear_forms_come_in_taguchis_order() {
    for (name, published) in PUBLISHED {
        let digits = |run: &Vec<usize>| run.iter().map(|level| (level + 1).to_string()).collect();
        let runs: Vec<String> = Array::named(name)
            .unwrap()
            .runs
            .iter()
            .map(digits)
            .collect();
        assert_eq!(runs.join(" "), published, "{name}");
    }
}

#[test]
fn any_two_columns_show_every_pair_equally_often() {
    for size in [4, 8, 9, 12, 16, 18, 25, 27] {
        let runs = Array::named(&format!("L{size}")).unwrap().runs;
        let columns = columns(&runs);
        let levels = |column: usize| columns[column].iter().max().unwrap() + 1;
        for i in 0..columns.len() {
            for j in 0..i {
                for run in &runs {
                    let is_alike = |other: &&Vec<usize>| other[i] == run[i] && other[j] == run[j];
                    let alike = runs.iter().filter(is_alike).count();
                    assert_eq!(alike * levels(i) * levels(j), size, "L{size}: {i}, {j}");
                }
            }
        }
        assert_eq!(strength_of(&runs), 2, "L{size}");
    }
}

#[test]
fn strength_counts_the_columns_that_are_free_together() {
    let bits = |word: usize| (0..5).map(|place| word >> place & 1).collect::<Vec<_>>();
    let all: Vec<_> = (0..32).map(bits).collect();
    let even = (0..32_usize).filter(|word| word.count_ones().is_multiple_of(2));
    assert_eq!(strength_of(&all), 5);
    assert_eq!(strength_of(&even.map(bits).collect::<Vec<_>>()), 4);
    assert_eq!(strength_of(&[vec![0, 0, 0], vec![1, 1, 0]]), 1);
    assert_eq!(strength_of(&all[1..]), 0);
    assert_eq!(strength_of(&[vec![0; 100_000]]), 100_000);
}

#[test]
fn an_experiment_takes_the_fewest_runs() {
    let runs = |levels: &[usize]| Array::fitting(levels).ok().map(|array| array.runs.len());
    assert_eq!(runs(&[2; 3]), Some(4));
    assert_eq!(runs(&[2; 4]), Some(8));
    assert_eq!(runs(&[2; 8]), Some(12));
    assert_eq!(runs(&[2; 12]), Some(16));
    assert_eq!(runs(&[3; 4]), Some(9));
    assert_eq!(runs(&[3; 5]), Some(18));
    assert_eq!(runs(&[3, 2, 3]), Some(18));
    assert_eq!(runs(&[3; 8]), Some(27));
    assert_eq!(runs(&[5; 6]), Some(25));
    assert_eq!(runs(&[2; 16]), None);
    assert_eq!(runs(&[2, 2, 3]), None);
}
