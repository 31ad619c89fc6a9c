//! What a terminal gets for exhibits that are built by hand.

use super::*;
use crate::exhibit::{Domain, Grid, GridCell, LineSum, LineSums, Panel, Step, Table, Verdict};

fn assert_lines(exhibit: Exhibit, expected: &[&str]) {
    let text = plain_text(&exhibit, Messages::english());
    assert_eq!(text, expected.join("\n"), "\n{text}");
}

fn texts(words: &str) -> Vec<Notation> {
    words.split(' ').map(Notation::text).collect()
}

fn grid(rows: &[&str]) -> Grid {
    let cells = |row: &&str| texts(row).into_iter().map(GridCell::from).collect();
    Grid {
        rows: rows.iter().map(cells).collect(),
        ..Grid::default()
    }
}

#[test]
fn columns_allow_for_wide_characters_and_line_up_their_points() {
    let rows = ["玉露 10.25", "tea 7", "ほうじ茶 0.5"].map(texts);
    assert_lines(
        Exhibit::Table(Table::new(texts("name 点"), rows)),
        &[
            "name         点",
            "───────────────",
            "玉露      10.25",
            "tea        7",
            "ほうじ茶   0.5",
        ],
    );
}

#[test]
fn an_operation_table_rules_off_both_headers() {
    let mut table = Table::new(texts("0 1"), ["0 1", "1 0"].map(texts));
    table.row_header = texts("0 1");
    table.corner = Some(Notation::Symbol('⊕'));
    table.operation = Some(Notation::Operator('⊕'));
    table.rows[1][1].marked = true;
    assert_lines(
        Exhibit::Table(table),
        &[
            "⊕  │  0    1",
            "───┼────────",
            "0  │  0    1",
            "1  │  1  [0]",
        ],
    );
}

#[test]
fn a_square_has_its_sums_in_the_margins() {
    let sum = |total: usize| LineSum {
        total: total.into(),
        is_wrong: total != 5,
    };
    let mut square = grid(&["1 2", "3 4"]);
    square.sums = Some(LineSums {
        rows: vec![sum(3), sum(7)],
        columns: vec![sum(4), sum(6)],
        diagonal: sum(5),
        antidiagonal: sum(5),
    });
    assert_lines(
        Exhibit::Grid(square),
        &[
            "        │   5",
            "────────┼────",
            " 1   2  │  ✗3",
            " 3   4  │  ✗7",
            "────────┼────",
            "✗4  ✗6  │   5",
        ],
    );
}

#[test]
fn panels_stand_side_by_side() {
    let mut triangle = grid(&["1", "1 1", "1 2 1"]);
    triangle.centred = true;
    let panel = |title, grid| Panel {
        title: Some(Notation::text(title)),
        content: Exhibit::Grid(grid),
    };
    let panels = Panels {
        panels: vec![panel("三角", triangle), panel("B", grid(&["a b"]))],
        between: Some(Notation::Symbol('→')),
    };
    assert_lines(
        Exhibit::Panels(panels),
        &["三角     →    B", "  1           a  b", " 1 1", "1 2 1"],
    );
}

#[test]
fn a_claim_reads_as_a_sentence() {
    let below = |name, bound: usize| Notation::name(name).relation('<', bound.into());
    let claim = Claim {
        statement: below("c", 9),
        lines: Vec::new(),
        setting: Default::default(),
        domain: vec![
            Domain::ForAll(below("a", 1)),
            Domain::ForAll(below("b", 2)),
            Domain::With(below("b", 5)),
            Domain::ForAll(below("c", 3)),
        ],
        verdict: Verdict::Checked { cases: 4096 },
        qualifiers: Vec::new(),
    };
    assert_lines(
        Exhibit::Claim(claim),
        &[
            "✓ c < 9 for all a < 1, b < 2 and c < 3 with b < 5",
            "  Checked in all 4,096 cases",
        ],
    );
}

#[test]
fn the_lines_of_a_step_hang_from_its_number() {
    let working = Working {
        question: Notation::name("x"),
        steps: vec![Step::showing(Exhibit::Grid(grid(&["1 2", "3 4"])))],
        conclusion: Some(Notation::name("x").relation('=', Notation::number(7))),
    };
    assert_lines(
        Exhibit::Working(working),
        &["Working: x", "1. 1  2", "   3  4", "x = 7"],
    );
}

#[test]
fn one_huge_entry_is_not_paid_for_in_every_row() {
    let mut rows = vec![texts("1 2"); 1000];
    rows[0][0] = Notation::text("9".repeat(100_000));
    let table = Exhibit::Table(Table::new(Vec::new(), rows));
    assert!(plain_text(&table, Messages::english()).len() < 300_000);
}
