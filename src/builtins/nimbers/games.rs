//! `mex`, `winning_moves` and `grundy`.

use std::collections::BTreeSet;

use dashu_int::UBig;

use super::natural::Natural;
use super::working::ColumnSum;
use crate::budget::limits;
use crate::builtins::notation::number;
use crate::builtins::steps::{formula_step, headings, table_step};
use crate::calc::{FromValue, Machine, Outcome, Topic, Value, cost};
use crate::exhibit::{Bracket, Message, Notation, Step, Table, TableCell};
use crate::maths::nimbers::{self, Game, Tower};

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("mex(values)", |_: &mut Machine, values: Vec<Heap>| {
            Ok(mex(&values))
        })
        .about(
            "The least natural number that is not among `values`. A finite nimber counts as its \
             number.",
        )
        .example("mex([0, 1, 3])", "2")
        .example("mex([])", "0")
        .explained_by(explain_mex);
    topic
        .function(
            "winning_moves(heaps)",
            |machine: &mut Machine, heaps: Vec<Natural>| {
                Ok(nimbers::winning_moves(&heaps, &mut machine.budget)?)
            },
        )
        .about(
            "The moves that win at Nim, as pairs of a heap's index and its new size, in order of \
             index.",
        )
        .example("winning_moves([3, 4, 5])", "[(0, 1)]")
        .example("winning_moves([1, 2, 3])", "[]")
        .explained_by(explain_winning_moves);
    topic
        .function(
            "grundy(game, n)",
            |machine: &mut Machine, game: Game, n: usize| {
                Ok(game.grundy_values(n, &mut machine.budget)?)
            },
        )
        .about(
            "The Grundy values of heaps of 0 to `n` counters. `game` lists the amounts that a \
             move may take, or is an octal code, whose k-th digit after the point allows taking \
             k and leaving no heap (1), one heap (2) or two heaps (4).",
        )
        .example("grundy([1, 3, 4], 8)", "[0, 1, 0, 1, 2, 3, 2, 0, 1]")
        .example("grundy(\"0.77\", 7)", "[0, 1, 2, 3, 1, 4, 3, 2]");
}

/// A natural number, or the finite nimber that stands for one.
struct Heap(Natural);

impl FromValue for Heap {
    const ITEM_BYTES: usize = UBig::ITEM_BYTES;

    fn kind() -> String {
        UBig::kind()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        machine.budget.spend(3)?;
        match Natural::of_nimber(&value) {
            Some(number) => Ok(Self(number)),
            None => Natural::from_value(value, machine).map(Self),
        }
    }
}

impl FromValue for Game {
    fn kind() -> String {
        "a list of amounts to take, or an octal code in quotes such as \"0.77\"".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        match value.as_str() {
            Some(_) => Ok(Self::octal(&String::from_value(value, machine)?)?),
            None if value.is_number() => Err(Self::mismatch(&value)),
            None => Ok(Self::subtraction(&Vec::from_value(value, machine)?)?),
        }
    }
}

fn mex(values: &[Heap]) -> usize {
    let small: Vec<usize> = values
        .iter()
        .filter_map(|Heap(value)| value.get().try_into().ok())
        .collect();
    nimbers::mex(&small)
}

fn explain_mex(machine: &mut Machine, values: Vec<Heap>) -> Outcome<Vec<Step>> {
    limits::TABLE_CELLS.check(values.len())?;
    let gap = mex(&values);
    let mut distinct = BTreeSet::new();
    for Heap(value) in &values {
        // Telling long numbers apart reads them.
        machine.budget.spend(cost::words(value.get()) / 4)?;
        distinct.insert(value.get());
    }
    let members = distinct
        .into_iter()
        .map(|value| number(value, &mut machine.budget));
    let set = Notation::list(Bracket::Curly, members.collect::<Result<Vec<_>, _>>()?);

    let mut found = vec![Notation::text("✓"); gap];
    found.push(Notation::text("✗"));
    let mut count = Table::new((0..=gap).map(Notation::from).collect(), [found]);
    count.rows[0][gap].marked = true;
    Ok(vec![
        formula_step(Message::new("mex.sort"), set),
        table_step(Message::new("mex.count").with("gap", gap), count),
    ])
}

fn explain_winning_moves(machine: &mut Machine, heaps: Vec<Natural>) -> Outcome<Vec<Step>> {
    let budget = &mut machine.budget;
    let ColumnSum { table, sum } = ColumnSum::of(&Tower::BINARY, &heaps, budget)?;
    let shown_sum = number(&sum, budget)?;
    let add = Message::new("nim.position").with("sum", shown_sum.clone());
    let mut steps = vec![table_step(add, table)];
    if sum.is_zero() {
        steps.push(Step::saying(Message::new("nim.balanced")));
        return Ok(steps);
    }
    let moves = nimbers::winning_moves(&heaps, budget)?;
    let header = ["nim.index", "nim.heap", "nim.target", "nim.verdict"];
    let mut targets = Table::new(headings(&header), []);
    for (index, heap) in heaps.iter().map(Natural::get).enumerate() {
        let (size, target) = (number(heap, budget)?, heap ^ &sum);
        let wins = moves
            .binary_search_by_key(&index, |(index, _)| *index)
            .is_ok();
        let verdict = match wins {
            true => Message::new("nim.take").with("taken", number(&(heap - &target), budget)?),
            false => Message::new("nim.larger"),
        };
        let target =
            (size.clone().operator('⊕', shown_sum.clone())).relation('=', number(&target, budget)?);
        let mut row = [index.into(), size, target, verdict.into()].map(TableCell::from);
        row[3].marked = wins;
        targets.rows.push(row.into());
    }
    steps.push(table_step(
        Message::new("nim.targets").with("sum", shown_sum),
        targets,
    ));
    Ok(steps)
}
