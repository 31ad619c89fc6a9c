//! Magic squares. Start at [`declare`].

use super::arguments::ValueSquare;
use super::flaws::{explain_is_magic, magic_flaw};
use super::pictures::summed;
use super::recipes::{explain_magic_from, explain_magic_square};
use crate::calc::{Machine, Outcome, Topic};
use crate::maths::designs::{MagicSquare, numbered};

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("magic_from(a, b)", magic_from)
        .about("The square `n·a + b + 1`, after each symbol is replaced by its rank from 0. It is shown with its line sums, and any that is not the magic sum is marked.")
        .example("rows(magic_from([\"bca\", \"abc\", \"cab\"], [\"cab\", \"abc\", \"bca\"]))", "[[6, 7, 2], [1, 5, 9], [8, 3, 4]]")
        .explained_by(explain_magic_from);
    topic
        .function("magic_square(n)", magic_square)
        .about("A verified magic square of any order but 2. It comes from `orthogonal_pair(n)`, with rows and columns swapped if the rising diagonal needs it. Order 6 has no pair, and uses Strachey's method.")
        .example("rows(magic_square(3))", "[[8, 1, 6], [3, 5, 7], [4, 9, 2]]")
        .picture("explain magic_square(10)")
        .explained_by(explain_magic_square);
    topic
        .function("is_magic(square, normal=true)", is_magic)
        .about("Whether a square of order n holds 1 to n², with the same sum on every row, every column and both diagonals. With `normal=false`, any different exact numbers will do. `explain` marks the cells at fault.")
        .example("is_magic([[2, 7, 6], [9, 5, 1], [4, 3, 8]])", "true")
        .example("is_magic([[1, 1], [1, 1]])", "false")
        .example("is_magic([[17, 89, 71], [113, 59, 5], [47, 29, 101]], normal=false)", "true")
        .explained_by(explain_is_magic);
}

fn magic_from(machine: &mut Machine, a: ValueSquare, b: ValueSquare) -> Outcome {
    let budget = &mut machine.budget;
    a.check_same_order(&b)?;
    let square = numbered(&a.symbols(budget)?, &b.symbols(budget)?, budget)?;
    Ok(ValueSquare::of(&square, budget)?.shown_by(summed))
}

fn magic_square(machine: &mut Machine, n: usize) -> Outcome {
    let budget = &mut machine.budget;
    let magic = MagicSquare::of_order(n, budget)?;
    Ok(ValueSquare::of(&magic.square, budget)?.shown_by(summed))
}

fn is_magic(machine: &mut Machine, square: ValueSquare, normal: bool) -> Outcome<bool> {
    Ok(magic_flaw(&square, normal, &mut machine.budget)?.is_none())
}
