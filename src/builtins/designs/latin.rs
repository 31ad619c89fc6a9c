//! Latin squares and orthogonal pairs. Start at [`declare`].

use super::arguments::ValueSquare;
use super::flaws::{explain_are_orthogonal, explain_is_latin, latin_flaw, pair_flaw};
use super::pictures::{coloured, line_sums, overlaid};
use crate::budget::Budget;
use crate::builtins::pictures::{GridOptions, ranks};
use crate::calc::{Machine, Outcome, Topic, Value, cost};
use crate::exhibit::{Exhibit, Grid};
use crate::maths::designs::{self, OrthogonalPair, Square};

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("square(rows, header=, row_header=, colour=, align=\"left\", sums=false)", square)
        .about("A square of symbols, with the options of `grid`. Unless `colour` says otherwise, each symbol has a colour of its own. With `sums`, a square of numbers has its line sums in the margins instead, and any that differs from the rest is marked.")
        .picture("square([\"ABC\", \"BCA\", \"CAB\"])")
        .picture("square([[17, 89, 71], [113, 59, 5], [47, 29, 101]], sums=true)");
    topic
        .function("is_latin(square)", is_latin)
        .about("Whether a square of order n has n symbols, each once in every row and column. `explain` marks the cells at fault.")
        .example("is_latin([[0, 1], [1, 0]])", "true")
        .example("is_latin([[0, 1], [0, 1]])", "false")
        .explained_by(explain_is_latin);
    topic
        .function("are_orthogonal(a, b)", are_orthogonal)
        .about("Whether two squares of order n, on n symbols each, show every pair of symbols once when overlaid. They need not be Latin. `explain` marks the cells at fault.")
        .example("are_orthogonal([[0, 0], [1, 1]], [[0, 1], [0, 1]])", "true")
        .example("are_orthogonal([[0, 1], [1, 0]], [[1, 0], [0, 1]])", "false")
        .explained_by(explain_are_orthogonal);
    topic
        .function("overlay(a, b)", overlay)
        .about("The square of pairs, drawn as a Graeco-Latin square: `a` colours the outside of each cell, and `b` the inside.")
        .example("overlay([[0, 1], [1, 0]], [\"xy\", \"xy\"])[1]", "[(1, \"x\"), (0, \"y\")]")
        .picture("a, b = orthogonal_pair(10)\noverlay(a, b)");
    topic
        .function("latin_squares(n)", latin_squares)
        .about("The reduced Latin squares of order `n`, up to 6, in dictionary order. Their symbols are `0..n-1`, and their first row and first column are in order.")
        .example("[len(latin_squares(n)) for n in 1..5]", "[1, 1, 1, 4, 56]")
        .example("rows(latin_squares(3)[0])", "[[0, 1, 2], [1, 2, 0], [2, 0, 1]]");
    topic
        .function("mols(q)", mols)
        .about("For a prime power `q`, a list of q − 1 mutually orthogonal Latin squares on `0..q-1`. For each `a` other than 0 in `GF(q)`, in element order, row `i` and column `j` hold `a·j + i`.")
        .example("rows(mols(3)[1])", "[[0, 2, 1], [1, 0, 2], [2, 1, 0]]");
    topic
        .function("orthogonal_pair(n)", orthogonal_pair)
        .about("Two orthogonal Latin squares on `0..n-1`, for any order but 2 and 6. Unless `n` is twice an odd number, `magic_from` makes a magic square of them.")
        .example("a, b = orthogonal_pair(22)\nare_orthogonal(a, b)", "true");
}

fn square(
    machine: &mut Machine,
    square: ValueSquare,
    mut options: GridOptions,
    sums: bool,
) -> Outcome {
    if sums {
        square.check_exact("a square with `sums`")?;
        return options.picture(square.rows, |grid, rows, budget| {
            let sums = Some(line_sums(&ValueSquare::of_lists(rows), budget)?);
            Ok(Exhibit::Grid(Grid { sums, ..grid }))
        });
    }
    if options.colours.is_none() {
        options.colours = Some(ranks(square.rows.clone(), &mut machine.budget)?);
    }
    options.picture(square.rows, |grid, _, _| Ok(Exhibit::Grid(grid)))
}

fn is_latin(machine: &mut Machine, square: ValueSquare) -> Outcome<bool> {
    Ok(latin_flaw(&square, &mut machine.budget)?.is_none())
}

fn are_orthogonal(machine: &mut Machine, a: ValueSquare, b: ValueSquare) -> Outcome<bool> {
    Ok(pair_flaw(&a, &b, &mut machine.budget)?.is_none())
}

fn overlay(machine: &mut Machine, a: ValueSquare, b: ValueSquare) -> Outcome {
    a.check_same_order(&b)?;
    let cells = a.order().pow(2);
    machine.budget.spend_each(cells, 2 * cost::ALLOCATION)?;
    machine.budget.allocate(cells * 8 * Value::BYTES)?;
    let pairs = |(a, b): (Vec<Value>, Vec<Value>)| a.into_iter().zip(b).map(Value::from).collect();
    let rows = a.rows.into_iter().zip(b.rows).map(pairs).collect();
    Ok(ValueSquare { rows }
        .shown_by(|pairs, budget| overlaid(&layer(pairs, 0), &layer(pairs, 1), budget)))
}

/// One of the two squares that were overlaid.
fn layer(pairs: &ValueSquare, which: usize) -> ValueSquare {
    let symbols = |row: &Vec<Value>| {
        row.iter()
            .filter_map(Value::as_slice)
            .map(|pair| pair[which].clone())
            .collect()
    };
    ValueSquare {
        rows: pairs.rows.iter().map(symbols).collect(),
    }
}

fn latin_squares(machine: &mut Machine, n: usize) -> Outcome<Vec<Value>> {
    let budget = &mut machine.budget;
    let mut values = Vec::new();
    for square in designs::reduced_squares(n, budget)? {
        budget.spend_each(n + 2, cost::ALLOCATION)?;
        values.push(latin_value(&square, budget)?);
    }
    Ok(values)
}

fn mols(machine: &mut Machine, q: usize) -> Outcome<Vec<Value>> {
    let budget = &mut machine.budget;
    let squares = designs::mols(q, budget)?;
    squares
        .iter()
        .map(|square| latin_value(square, budget))
        .collect()
}

fn orthogonal_pair(machine: &mut Machine, n: usize) -> Outcome<(Value, Value)> {
    let budget = &mut machine.budget;
    let OrthogonalPair { a, b, .. } = OrthogonalPair::of_order(n, budget)?;
    Ok((latin_value(&a, budget)?, latin_value(&b, budget)?))
}

pub(super) fn latin_value(square: &Square, budget: &mut Budget) -> Outcome {
    Ok(ValueSquare::of(square, budget)?.shown_by(coloured))
}
