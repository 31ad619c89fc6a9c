//! Orthogonal arrays, and plans for experiments. Start at [`declare`].

use std::collections::BTreeSet;

use super::arguments::{ValueRows, counting};
use super::effects::main_effects;
use crate::budget::Budget;
use crate::builtins::tables::{TableHeadings, TableOptions};
use crate::calc::{Entries, Error, Key, Machine, Outcome, Topic, Value};
use crate::diagnostic::{Fault, fault};
use crate::maths::designs::{self, Array};

/// Steps to build every array of the catalogue, as the search for one that fits may do.
const STEPS_PER_ARRAY: u64 = 6_000;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("orthogonal_array(name, corner=, highlight=)", orthogonal_array)
        .about("Taguchi's `\"L4\"`, `\"L8\"`, `\"L9\"`, `\"L12\"`, `\"L16\"`, `\"L18\"`, `\"L25\"` or `\"L27\"`, in his order, with levels from 1.")
        .example("rows(orthogonal_array(\"L4\"))", "[[1, 1, 1], [1, 2, 2], [2, 1, 2], [2, 2, 1]]");
    topic
        .function("strength(array)", strength)
        .about("The largest t for which any t columns show each combination of their levels equally often.")
        .example("strength(orthogonal_array(\"L18\"))", "2")
        .example("strength(product(0..1, 0..1, 0..2))", "3");
    topic
        .function("experiment(factors, corner=, highlight=)", experiment)
        .about("A plan with a row for each run. `factors` maps each name to its levels. The smallest array that fits is used, and each factor takes the first free column with its number of levels.")
        .example("rows(experiment({\"oven\": [180, 200], \"tin\": [\"round\", \"long\"]}))[2]", "[200, \"round\"]");
    topic
        .function("main_effects(plan, results)", main_effects)
        .about("A row `[factor, level, mean, effect]` for each level of each factor, shown as a table and a chart. `results` has a number for each run. The mean is over the runs at that level, and the effect is that less the mean of all runs. Factors without names are numbered from 1.")
        .example("main_effects(orthogonal_array(\"L4\"), [10, 20, 30, 60])[1]", "[1, 2, 45, 15]");
}

fn orthogonal_array(machine: &mut Machine, name: String, options: TableOptions) -> Outcome {
    let array = Array::named(&name).map_err(|fault| Error::in_argument("name", fault))?;
    let header = counting(array.runs[0].len());
    plan(machine, &array, header, options, |_, level| {
        (level + 1).into()
    })
}

fn experiment(
    machine: &mut Machine,
    Entries(factors): Entries<Vec<Value>>,
    options: TableOptions,
) -> Outcome {
    let array = array_for(&factors, &mut machine.budget)
        .map_err(|fault| Error::in_argument("factors", fault))?;
    let (names, levels): (Vec<Value>, Vec<Vec<Value>>) = factors.into_iter().unzip();
    plan(machine, &array, names, options, |factor, level| {
        levels[factor][level].clone()
    })
}

fn array_for(factors: &[(Value, Vec<Value>)], budget: &mut Budget) -> Result<Array, Fault> {
    if factors.is_empty() {
        return Err(fault!("an experiment needs at least one factor")
            .hint("write, say, `{\"minutes\": [1, 2, 3]}`"));
    }
    for (name, levels) in factors {
        if levels.len() < 2 {
            let name = name.text(budget)?;
            return Err(fault!(
                "the factor `{name}` has fewer than two levels, so there is nothing to compare"
            )
            .hint("give it another level, or leave it out"));
        }
        let mut seen = BTreeSet::new();
        for level in levels {
            if !seen.insert(Key::new(level.clone(), 20, budget)?) {
                let (name, level) = (name.text(budget)?, level.text(budget)?);
                return Err(fault!("the factor `{name}` has the level `{level}` twice")
                    .hint("list each level once"));
            }
        }
    }
    let counts: Vec<usize> = factors.iter().map(|(_, levels)| levels.len()).collect();
    Array::fitting(&counts)
}

/// An array as a table of numbered runs, with `entry(column, level)` in each cell.
fn plan(
    machine: &mut Machine,
    array: &Array,
    header: Vec<Value>,
    options: TableOptions,
    entry: impl Fn(usize, usize) -> Value,
) -> Outcome {
    machine.budget.spend(STEPS_PER_ARRAY)?;
    let row = |run: &Vec<usize>| {
        run.iter()
            .enumerate()
            .map(|(column, &level)| entry(column, level))
            .collect()
    };
    let headings = TableHeadings {
        header,
        row_header: counting(array.runs.len()),
        ..TableHeadings::default()
    };
    headings.table(machine, array.runs.iter().map(row).collect(), options)
}

fn strength(machine: &mut Machine, array: ValueRows) -> Outcome<usize> {
    let budget = &mut machine.budget;
    let columns = (0..array.width()).map(|column| array.levels(column, budget));
    let columns: Vec<Vec<usize>> = columns.collect::<Result<_, _>>()?;
    Ok(designs::strength(&columns, budget)?)
}
