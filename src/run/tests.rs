//! What a new plan does to the cells that are running.

use std::sync::Arc;

use super::board::{Assignment, Board};
use super::texts::Texts;
use super::{BuildId, Lifetime, Script};
use crate::document::Cell;
use crate::source::{Excerpt, MemoryFiles, Source, SourcePath};

fn script(build: u8, codes: &[&str]) -> Arc<Script> {
    let cell = |code: &&str| {
        let source = Source::new(SourcePath::new("page.md"), *code);
        Cell::block(&Excerpt::whole(&source), &mut Vec::new()).0
    };
    let cells: Vec<_> = codes.iter().map(cell).collect();
    let (files, texts) = (MemoryFiles::default(), Texts::default());
    Arc::new(Script::new(&cells, BuildId([build; 32]), &files, &texts))
}

fn plan(board: &mut Board, codes: &[&str]) {
    let script = script(0, codes);
    board.replan(&[Arc::clone(&script)], &script.keys().collect());
}

fn finish(board: &mut Board, cell: Assignment) {
    board.finish(cell.task.key, cell.task.run(cell.inputs, cell.control));
}

/// Runs all that can run, and says how many cells that was.
fn drain(board: &mut Board) -> usize {
    let mut count = 0;
    while let Some(cell) = board.start() {
        finish(board, cell);
        count += 1;
    }
    count
}

fn session() -> Board {
    let mut board = Board::default();
    board.lifetime = Lifetime::Session;
    board
}

#[test]
fn a_running_cell_outlasts_every_plan_that_holds_its_key() {
    let mut board = session();
    plan(&mut board, &["search = 1"]);
    let search = board.start().unwrap();
    plan(&mut board, &["typo = (", "search = 1"]);
    plan(&mut board, &["other = 2", "search = 1", "search + other"]);
    assert_eq!(drain(&mut board), 1);
    assert!(search.control.check().is_ok() && board.has_caught_up() && !board.is_finished());
    finish(&mut board, search);
    assert_eq!(drain(&mut board), 1);
    assert!(board.is_finished());
}

#[test]
fn a_running_cell_is_cancelled_when_what_it_reads_changes() {
    let mut board = session();
    plan(&mut board, &["size = 1", "size + 1"]);
    let supplier = board.start().unwrap();
    finish(&mut board, supplier);
    let search = board.start().unwrap();
    plan(&mut board, &["size = 2", "size + 1"]);
    assert!(search.control.check().is_err());
    assert_eq!(drain(&mut board), 2);
}

#[test]
fn only_a_session_keeps_values_for_the_next_plan() {
    for (mut board, reruns) in [(session(), 1), (Board::default(), 3)] {
        plan(&mut board, &["a = 1", "b = a", "c = 1", "b + 1"]);
        assert_eq!(drain(&mut board), 4);
        plan(&mut board, &["a = 1", "b = a", "c = 1", "b + 2"]);
        assert_eq!(drain(&mut board), reruns);
    }
}

#[test]
fn another_executable_gives_other_keys() {
    let key = |build| script(build, &["1"]).keys().next();
    assert_eq!(key(0), key(0));
    assert_ne!(key(0), key(1));
}
