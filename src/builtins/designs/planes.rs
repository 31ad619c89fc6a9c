//! Affine planes and schedules, and their pictures. Start at [`declare`].

use super::pictures::side_by_side;
use crate::budget::Budget;
use crate::budget::limits::TABLE_CELLS;
use crate::builtins::arguments::as_usize;
use crate::calc::{Machine, Outcome, Topic, Value, cost};
use crate::diagnostic::Fault;
use crate::exhibit::{Exhibit, Grid, GridCell, Message, Notation, Tightness};
use crate::maths::designs::{self, Partition};
use crate::maths::fields::Ring;

/// In a larger plane the drawn lines would cross too often, so only colours are used.
const LARGEST_THREADED_PLANE: usize = 5;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("affine_plane(q)", affine_plane)
        .about("The q + 1 parallel classes of the plane over `GF(q)`, each a list of lines and shown as a coloured grid. Point `qY + X` is in row Y and column X. The classes are `Y = aX + b` for each slope in element order, then the vertical; lines come in the order of `b`.")
        .example("rows(affine_plane(3)[1])", "[[0, 4, 8], [2, 3, 7], [1, 5, 6]]")
        .picture("affine_plane(4)");
    topic
        .function("schedule(players, per_table, rounds=)", schedule)
        .about("Rounds of tables of players from 0, in which every two players meet once. It seats any power of a prime power `per_table`, by the lines of `affine_plane` or of a larger space, and any even number in pairs. For a prime power q = 6t + 1 it seats 2q + 1 and 3q players at tables of 3 (15, 21, 39, 51, …), and for a prime power q = 4t + 1 it seats 3q + 1 at tables of 4 (28, 40, 52, 76, …).\n\nWith `rounds`, there are that many, and no two players meet twice. Any multiple of 4 from 16 can play at least 5 rounds at tables of 4. The search is not exhaustive, so a refusal says whether more rounds are impossible or only not found.")
        .example("schedule(16, 4)[2][0]", "[0, 7, 9, 14]")
        .example("len(schedule(10, 2))", "9")
        .example("[len(schedule(15, 3)), len(schedule(24, 4, rounds=5))]", "[7, 5]");
}

fn affine_plane(machine: &mut Machine, q: usize) -> Outcome {
    let budget = &mut machine.budget;
    let order = designs::plane_order(q, budget)?;
    let classes = designs::affine_plane(&order, budget)?;
    let equations = equations(&Ring::galois(&order, "z", budget)?, budget)?;
    Ok(figure(classes, equations, parallel_class, budget)?)
}

/// Y = aX + b for each slope, and then X = b.
fn equations(field: &Ring, budget: &mut Budget) -> Result<Vec<Notation>, Fault> {
    let [x, y, b] = ["X", "Y", "b"].map(Notation::name);
    let mut right_sides = vec![b.clone(), x.clone().operator('+', b.clone())];
    for slope in field.elements().skip(right_sides.len()) {
        let slope = Value::element(field, slope).cell(budget)?;
        let term = Notation::Row(vec![slope.at_least(Tightness::Product), x.clone()]);
        right_sides.push(term.operator('+', b.clone()));
    }
    let sloping = right_sides
        .into_iter()
        .map(|side| y.clone().relation('=', side));
    Ok(sloping.chain([x.relation('=', b)]).collect())
}

fn schedule(
    machine: &mut Machine,
    players: usize,
    per_table: usize,
    rounds: Option<usize>,
) -> Outcome {
    let budget = &mut machine.budget;
    let rounds = match rounds {
        Some(rounds) => designs::partial_schedule(players, per_table, rounds, budget)?,
        None => designs::schedule(players, per_table, budget)?,
    };
    let title = |number: usize| Message::new("designs.round").with("number", number).into();
    let titles = (1..=rounds.len()).map(title).collect();
    Ok(figure(rounds, titles, seating, budget)?)
}

/// A list of partitions that is shown as a panel for each, and of which each can be shown alone.
fn figure(
    partitions: Vec<Partition>,
    titles: Vec<Notation>,
    draw: fn(&Partition) -> Grid,
    budget: &mut Budget,
) -> Result<Value, Fault> {
    let points = partitions[0].len() * partitions[0][0].len();
    let mut items = Vec::new();
    for partition in partitions {
        budget.spend_each(partition.len(), 2 * cost::ALLOCATION)?;
        budget.allocate(points * Value::BYTES)?;
        let parts = partition.into_iter().map(Value::from).collect();
        items.push(Value::drawn_list(parts, move |parts, budget| {
            TABLE_CELLS.check(points)?;
            budget.spend_each(points, 4 * cost::ALLOCATION)?;
            Ok(Exhibit::Grid(draw(&parts.iter().map(members).collect())))
        }));
    }
    Ok(Value::drawn_list(items, move |items, budget| {
        TABLE_CELLS.check(items.len() * points)?;
        let mut panels = Vec::new();
        for (item, title) in items.iter().zip(&titles) {
            panels.push((Some(title.clone()), item.exhibit(budget)?));
        }
        Ok(side_by_side(panels))
    }))
}

/// The points of a line, or the players at a table.
fn members(part: &Value) -> Vec<usize> {
    let members = part.as_slice().unwrap_or_default();
    members.iter().filter_map(as_usize).collect()
}

/// The points in their places, each in the colour of its line.
fn parallel_class(lines: &Partition) -> Grid {
    let q = lines.len();
    let mut grid = Grid {
        rows: vec![vec![Notation::blank().into(); q]; q],
        ..Grid::default()
    };
    for (colour, line) in (0..).zip(lines) {
        for &point in line {
            grid.rows[point / q][point % q] = member(point, colour);
        }
        if q <= LARGEST_THREADED_PLANE {
            let mut thread: Vec<_> = line.iter().map(|point| (point / q, point % q)).collect();
            thread.sort_by_key(|&(_, x)| x);
            grid.lines.push(thread);
        }
    }
    grid
}

/// A row for each table.
fn seating(tables: &Partition) -> Grid {
    let row = |(colour, table): (u32, &Vec<usize>)| {
        table.iter().map(|&player| member(player, colour)).collect()
    };
    Grid {
        rows: (0..).zip(tables).map(row).collect(),
        ..Grid::default()
    }
}

fn member(number: usize, colour: u32) -> GridCell {
    GridCell {
        colour: Some(colour),
        ..Notation::from(number).into()
    }
}
