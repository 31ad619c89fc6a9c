//! Reads an experiment's results, level by level. Start at [`main_effects`].

use std::collections::BTreeMap;

use super::arguments::{ValueRows, counting};
use crate::budget::Budget;
use crate::budget::limits::ITEMS;
use crate::builtins::tables::{TableHeadings, TableOptions};
use crate::calc::{Error, Machine, Operator, Outcome, Value};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{
    Axis, Chart, DataPoint, Exhibit, Message, Notation, Plot, Series, SeriesKind, Table,
};

/// Steps to put one result in its level's group and add it up.
const STEPS_PER_RESULT: u64 = 20;

/// The columns of the table of effects.
const COLUMNS: [&str; 4] = ["factor", "level", "mean", "effect"];

pub(super) fn main_effects(machine: &mut Machine, plan: ValueRows, results: Vec<Value>) -> Outcome {
    let budget = &mut machine.budget;
    check_results(&results, plan.rows.len())
        .map_err(|fault| Error::in_argument("results", fault))?;
    let overall = mean(results.iter(), budget)?;
    let names = plan
        .header
        .clone()
        .unwrap_or_else(|| counting(plan.width()));
    let (mut rows, mut level_counts) = (Vec::new(), Vec::new());
    for (column, name) in names.iter().enumerate() {
        let groups = runs_by_level(&plan, column, budget)
            .map_err(|fault| Error::in_argument("plan", fault))?;
        ITEMS.check(COLUMNS.len() * (rows.len() + groups.len()))?;
        level_counts.push(groups.len());
        for runs in groups {
            let mean = mean(runs.iter().map(|&run| &results[run]), budget)?;
            let effect = Operator::Subtract.apply(mean.clone(), &overall, budget)?;
            let level = plan.rows[runs[0]][column].clone();
            rows.push(vec![name.clone(), level, mean, effect]);
        }
    }
    let headings = TableHeadings {
        header: COLUMNS.map(Value::from).to_vec(),
        ..TableHeadings::default()
    };
    let finish = move |mut table: Table, rows: &[Value], budget: &mut Budget| {
        table.header = COLUMNS.map(word).to_vec();
        let chart = Exhibit::Chart(chart(rows, &level_counts, budget)?);
        Ok(Exhibit::Stack(vec![Exhibit::Table(table), chart]))
    };
    headings.decorated(machine, rows, TableOptions::default(), finish)
}

fn check_results(results: &[Value], runs: usize) -> Result<(), Fault> {
    if results.len() != runs {
        return Err(fault!(
            "the plan has {runs} runs, but the number of results is {}",
            results.len()
        )
        .hint("give one result for each run, in the plan's order"));
    }
    match results.iter().find(|result| !result.is_number()) {
        Some(other) => Err(fault!(
            "a result must be a number, but this is {}",
            other.described()
        )
        .hint("give one number for each run; average any repeats first")),
        None => Ok(()),
    }
}

/// The runs at each level of a factor, with the levels in the order that the plan first uses them.
fn runs_by_level(
    plan: &ValueRows,
    column: usize,
    budget: &mut Budget,
) -> Result<Vec<Vec<usize>>, Fault> {
    budget.spend_each(plan.rows.len(), STEPS_PER_RESULT)?;
    let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (run, level) in plan.levels(column, budget)?.into_iter().enumerate() {
        groups.entry(level).or_default().push(run);
    }
    let mut groups: Vec<Vec<usize>> = groups.into_values().collect();
    groups.sort_unstable();
    Ok(groups)
}

fn mean<'a>(
    mut results: impl ExactSizeIterator<Item = &'a Value>,
    budget: &mut Budget,
) -> Result<Value, Fault> {
    let count = Value::from(results.len());
    let sum = results.try_fold(Value::Integer(0), |sum, result| {
        Operator::Add.apply(sum, result, budget)
    })?;
    Operator::Divide.apply(sum, &count, budget)
}

/// A line for each factor, through the means of its levels.
fn chart(rows: &[Value], level_counts: &[usize], budget: &mut Budget) -> Result<Chart, Fault> {
    let mut rows = rows.iter().filter_map(Value::as_slice);
    let (mut categories, mut series) = (Vec::new(), Vec::new());
    for &count in level_counts {
        let (mut name, mut points) = (None, Vec::new());
        for row in rows.by_ref().take(count) {
            let (factor, level, mean) = (&row[0], &row[1], &row[2]);
            let height = Some(mean.to_f64(budget)?).filter(|height| height.is_finite());
            points.push(DataPoint {
                x: categories.len() as f64,
                y: height.ok_or_else(|| {
                    fault!("a mean is too large to draw").hint("scale the results down")
                })?,
                x_text: level.text(budget)?,
                y_text: mean.text(budget)?,
            });
            categories.push(level.cell(budget)?);
            name = Some(factor.cell(budget)?);
        }
        series.push(Series::unbroken(name, SeriesKind::Line, points));
    }
    let axis = |column| Axis {
        label: Some(word(column)),
        ..Axis::default()
    };
    Ok(Chart {
        plot: Plot::Categories(categories),
        series,
        x: axis("level"),
        y: axis("mean"),
    })
}

fn word(column: &str) -> Notation {
    Message::new(&format!("designs.{column}")).into()
}
