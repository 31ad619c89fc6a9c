//! Complete schedules at tables of 3 and 4, from the roots of unity of a field. Start at
//! [`Cyclotomic::of`].
//!
//! The players are two or three copies of GF(q), perhaps with one more, who never moves. Adding an
//! element to every seat of the first round gives each other round. Two players then meet once
//! because each difference, within a copy or between two, occurs at just one of the first tables.

use super::Partition;
use crate::budget::Budget;
use crate::diagnostic::Fault;
use crate::maths::fields::{PrimePower, SmallField};

/// Steps to seat one player in one round, and to sort the table.
const STEPS_PER_SEAT: u64 = 12;

#[derive(Clone, Copy)]
enum Recipe {
    /// 2q + 1 players at tables of 3, for q = 6t + 1: Kirkman's schoolgirls when q is 7.
    TwoCopies,
    /// 3q players at tables of 3, for q = 6t + 1.
    ThreeCopies,
    /// 3q + 1 players at tables of 4, for q = 4t + 1.
    Fours,
}

pub(super) struct Cyclotomic {
    recipe: Recipe,
    order: PrimePower,
}

impl Cyclotomic {
    /// The construction for this party, if there is one.
    pub fn of(
        players: usize,
        per_table: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Fault> {
        let (recipe, q) = match per_table {
            3 if players % 12 == 3
                && let Some(order) = PrimePower::of(players / 2, budget)? =>
            {
                let recipe = Recipe::TwoCopies;
                return Ok(Some(Self { recipe, order }));
            }
            3 if players % 18 == 3 => (Recipe::ThreeCopies, players / 3),
            4 if players % 12 == 4 => (Recipe::Fours, players / 3),
            _ => return Ok(None),
        };
        Ok(PrimePower::of(q, budget)?.map(|order| Self { recipe, order }))
    }

    /// Element x of copy c is player c·q + x, and the one who never moves comes last.
    pub fn rounds(&self, budget: &mut Budget) -> Result<Vec<Partition>, Fault> {
        let field = &SmallField::new(&self.order, budget)?;
        let q = field.size();
        let (copies, first_round, lone_tables) = match self.recipe {
            Recipe::TwoCopies => (2, two_copies(field), Vec::new()),
            Recipe::ThreeCopies => {
                let (first_round, lone_tables) = three_copies(field);
                (3, first_round, lone_tables)
            }
            Recipe::Fours => (3, fours(field), Vec::new()),
        };
        budget.spend_each(copies * q * (q + lone_tables.len()), STEPS_PER_SEAT)?;
        let shifted = |table: &Vec<usize>, shift: usize| {
            let moved = |&player: &usize| match player / q {
                copy if copy < copies => copy * q + field.add(player % q, shift),
                _ => player,
            };
            let mut table: Vec<usize> = table.iter().map(moved).collect();
            table.sort_unstable();
            table
        };
        let mut rounds: Vec<Partition> = Vec::new();
        for shift in 0..q {
            rounds.push(first_round.iter().map(|it| shifted(it, shift)).collect());
        }
        // The shifts of a table with a player from each copy make a round by themselves.
        for table in &lone_tables {
            rounds.push((0..q).map(|shift| shifted(table, shift)).collect());
        }
        Ok(rounds)
    }
}

// Below, g(i) is the i-th power of a primitive element.

fn two_copies(field: &SmallField) -> Partition {
    let (q, g) = (field.size(), |i| field.primitive_power(i));
    let t = q / 6;
    let half = field.characteristic().div_ceil(2);
    let midpoint = |i| q + field.multiply(half, field.add(g(i), g(i + t)));
    let mut tables = vec![vec![0, q, 2 * q]];
    for i in 0..t {
        let thirds = [i, i + 2 * t, i + 4 * t];
        tables.extend(thirds.map(|j| vec![g(j), g(j + t), midpoint(j)]));
        tables.push(thirds.map(|j| midpoint(j + t)).into());
    }
    tables
}

/// The first round, and the tables that are in none of its shifts.
fn three_copies(field: &SmallField) -> (Partition, Vec<Vec<usize>>) {
    let (q, g) = (field.size(), |i| field.primitive_power(i));
    let t = q / 6;
    let across = |i| vec![g(i), q + g(i + 2 * t), 2 * q + g(i + 4 * t)];
    let (mut tables, mut lone_tables) = (vec![vec![0, q, 2 * q]], Vec::new());
    for i in 0..t {
        let thirds = [i, i + 2 * t, i + 4 * t];
        tables.extend([0, q, 2 * q].map(|copy| thirds.map(|j| copy + g(j)).into()));
        tables.extend(thirds.map(|j| across(j + t)));
        lone_tables.extend(thirds.map(across));
    }
    (tables, lone_tables)
}

fn fours(field: &SmallField) -> Partition {
    let (q, g) = (field.size(), |i| field.primitive_power(i));
    let t = q / 4;
    let mut tables = vec![vec![0, q, 2 * q, 3 * q]];
    for i in 0..t {
        for (copy, next) in [(0, q), (q, 2 * q), (2 * q, 0)] {
            let (own, others) = ([i, i + 2 * t], [i + t, i + 3 * t]);
            tables.push([own.map(|j| copy + g(j)), others.map(|j| next + g(j))].concat());
        }
    }
    tables
}
