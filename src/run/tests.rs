//! What a new plan does to the cells that are running.

use std::sync::Arc;

use super::scheduler::{Assignment, Scheduler};
use super::{Archive, Lifetime};
use crate::cells::{AttachedFiles, BookValues, Surroundings};
use crate::cells::{BuildId, ChapterPlan};
use crate::document::Cell;
use crate::memo::List;
use crate::source::{Excerpt, LegacyEncoding, MemoryFiles, Source, SourcePath};

fn chapter_plan(build: u8, codes: &[&str]) -> Arc<ChapterPlan> {
    let cell = |code: &&str| {
        let source = Source::new(SourcePath::new("page.md"), *code);
        Cell::block(&Excerpt::whole(&source), &mut Vec::new()).0
    };
    let cells: Vec<_> = codes.iter().map(cell).collect();
    let around = Surroundings {
        build: BuildId([build; 32]),
        files: &MemoryFiles::default(),
        encoding: LegacyEncoding::default(),
        attached_files: &AttachedFiles::default(),
        values: &BookValues::default(),
    };
    Arc::new(ChapterPlan::new(&cells, around))
}

fn plan(scheduler: &mut Scheduler, codes: &[&str]) {
    let plans = List::from_iter([chapter_plan(0, codes)]);
    scheduler.replan(&plans, &Archive::default());
}

fn finish(scheduler: &mut Scheduler, cell: Assignment) {
    scheduler.finish(cell.task.key, cell.task.run(cell.inputs, cell.control));
}

/// Runs all that can run, and says how many cells that was.
fn drain(scheduler: &mut Scheduler) -> usize {
    let mut count = 0;
    while let Some(cell) = scheduler.start() {
        finish(scheduler, cell);
        count += 1;
    }
    count
}

fn session() -> Scheduler {
    let mut scheduler = Scheduler::default();
    scheduler.lifetime = Lifetime::Session;
    scheduler
}

#[test]
fn a_running_cell_outlasts_every_plan_that_holds_its_key() {
    let mut scheduler = session();
    plan(&mut scheduler, &["search = 1"]);
    let search = scheduler.start().unwrap();
    plan(&mut scheduler, &["typo = (", "search = 1"]);
    plan(
        &mut scheduler,
        &["other = 2", "search = 1", "search + other"],
    );
    assert_eq!(drain(&mut scheduler), 1);
    assert!(
        search.control.check().is_ok() && scheduler.has_caught_up() && !scheduler.is_finished()
    );
    finish(&mut scheduler, search);
    assert_eq!(drain(&mut scheduler), 1);
    assert!(scheduler.is_finished());
}

#[test]
fn a_running_cell_is_cancelled_when_what_it_reads_changes() {
    let mut scheduler = session();
    plan(&mut scheduler, &["size = 1", "size + 1"]);
    let supplier = scheduler.start().unwrap();
    finish(&mut scheduler, supplier);
    let search = scheduler.start().unwrap();
    plan(&mut scheduler, &["size = 2", "size + 1"]);
    assert!(search.control.check().is_err());
    assert_eq!(drain(&mut scheduler), 2);
}

#[test]
fn only_a_session_keeps_values_for_the_next_plan() {
    for (mut scheduler, reruns) in [(session(), 1), (Scheduler::default(), 3)] {
        plan(&mut scheduler, &["a = 1", "b = a", "c = 1", "b + 1"]);
        assert_eq!(drain(&mut scheduler), 4);
        plan(&mut scheduler, &["a = 1", "b = a", "c = 1", "b + 2"]);
        assert_eq!(drain(&mut scheduler), reruns);
    }
}

#[test]
fn another_executable_gives_other_keys() {
    let key = |build| chapter_plan(build, &["1"]).keys().next();
    assert_eq!(key(0), key(0));
    assert_ne!(key(0), key(1));
}

#[test]
fn a_cell_that_two_chapters_share_counts_once_and_outlasts_either() {
    let mut scheduler = session();
    let [both, one] = [&["check 1 < 2", "check 2 < 3"][..], &["check 1 < 2"]];
    let [both, one] = [both, one].map(|codes| chapter_plan(0, codes));
    let held = chapter_plan(0, &["typo = (", "check 1 < 2"]);
    let mut tally = |plans: &[&Arc<ChapterPlan>]| {
        let plans = List::from_iter(plans.iter().copied().cloned());
        scheduler.replan(&plans, &Archive::default());
        drain(&mut scheduler);
        assert_eq!(scheduler.states().len(), plans.len());
        let tally = scheduler.ledger.take_tally();
        (tally.evaluated, tally.reused, tally.claims)
    };
    assert_eq!(tally(&[&both, &one]), (2, 0, 2));
    assert_eq!(tally(&[&one]), (0, 1, 1));
    assert_eq!(tally(&[&held]), (0, 0, 0));
    assert_eq!(tally(&[&held, &both]), (1, 1, 2));
}
