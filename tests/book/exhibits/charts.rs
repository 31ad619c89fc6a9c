//! Charts: where their shapes fall, and what they say in words.

use super::{drawn, parts};
use crate::harness::{Html, eval};

/// The size of a plot in its own units, from the top left.
const WIDTH: i32 = 2100;
const HEIGHT: i32 = 1200;

/// The markup of the first series in the plot.
fn series(page: &Html) -> &str {
    let plot = parts(&page.0, r#"<div class="plot""#, "</svg>")[0];
    parts(plot, r#"<g class="series-1"#, "</g>")[0]
}

fn lines(page: &Html) -> Vec<Vec<(i32, i32)>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap();
        (x.parse().unwrap(), y.parse().unwrap())
    };
    let lists = parts(series(page), "points=\"", "\"").into_iter();
    lists
        .map(|list| list.split_whitespace().map(point).collect())
        .collect()
}

fn values(page: &Html, attribute: &str) -> Vec<i32> {
    let values = parts(series(page), &format!(" {attribute}=\""), "\"");
    values.iter().map(|value| value.parse().unwrap()).collect()
}

fn labels<'a>(page: &'a Html, edge: &str) -> Vec<&'a str> {
    let ticks = parts(&page.0, &format!("ticks {edge}"), "</div>")[0];
    parts(ticks, "%\">", "</span>")
}

#[test]
fn a_line_is_cut_where_it_leaves_the_range() {
    let page = drawn("line_chart([(0, 0), (1, 20), (2, 0)], y_range=(0, 10))");
    let rising = vec![(0, HEIGHT), (WIDTH / 4, 0)];
    let falling = vec![(3 * WIDTH / 4, 0), (WIDTH, HEIGHT)];
    assert_eq!(lines(&page), [rising, falling]);
    assert_eq!(
        series(&page).matches("<circle").count(),
        2,
        "the peak has no dot"
    );
}

#[test]
fn no_line_crosses_a_pole_even_between_samples() {
    let page = drawn("plot(lambda x: 1 / (x - 1/7), -1, 1, y_range=(-5, 5))");
    let branches = lines(&page);
    assert_eq!(branches.len(), 2);
    assert!(branches[0].iter().all(|&(_, y)| y > HEIGHT / 2));
    assert!(branches[1].iter().all(|&(_, y)| y < HEIGHT / 2));
}

#[test]
fn a_single_point_stands_in_the_middle() {
    let page = drawn("line_chart([(1, 5)])");
    assert_eq!(values(&page, "cx"), [WIDTH / 2]);
    assert_eq!(values(&page, "cy"), [HEIGHT / 2]);
    assert_eq!(labels(&page, "beside"), ["4", "5", "6"]);
}

#[test]
fn equal_ratios_are_equally_far_apart_on_a_log_axis() {
    let page = drawn("line_chart([(n, 10^n) for n in 0..3], log_y=true)");
    assert_eq!(values(&page, "cy"), [HEIGHT, 2 * HEIGHT / 3, HEIGHT / 3, 0]);
    assert_eq!(labels(&page, "beside"), ["1", "10", "100", "1000"]);
    page.shows("log scale");
}

#[test]
fn bars_rise_and_fall_from_zero() {
    let page = drawn(r#"bar_chart({"up": 3, "down": -1})"#);
    assert_eq!(values(&page, "y"), [0, 3 * HEIGHT / 4]);
    assert_eq!(values(&page, "height"), [3 * HEIGHT / 4, HEIGHT / 4]);
}

#[test]
fn bars_with_long_names_lie_sideways_and_keep_every_name() {
    let page = drawn(r#"bar_chart({f"四つ子素数 {n}": n for n in 1..30})"#);
    assert_eq!(labels(page.has("sideways"), "beside").len(), 30);
}

#[test]
fn series_of_one_name_share_a_look_and_a_legend_entry() {
    let page = drawn(
        r#"line_chart({"a": [(0, 0), (1, 1)], "b": [(0, 1), (1, 0)]}, points={"b": [(0, 2)]})"#,
    );
    assert_eq!(page.count("<li>"), 2);
    let plot = parts(&page.0, r#"<div class="plot""#, "</svg>")[0];
    assert_eq!(
        parts(plot, "series-", "\""),
        ["1 form-0", "2 form-1", "2 form-1"]
    );
}

#[test]
fn a_chart_has_a_summary_and_its_exact_data() {
    let code = r#"line_chart([(1, 1/3), (2, 5)], x_label="n")"#;
    let summary = "Line chart: n runs from 1 to 2, and y lies between 1/3 and 5.";
    drawn(code)
        .has(&format!(r#"role="img" aria-label="{summary}""#))
        .has(r#"<th scope="row">1</th><td>1/3</td>"#);
    assert!(eval(code).stdout.starts_with(summary));
}

#[test]
fn a_heat_map_lists_its_values_under_their_indexes() {
    drawn("heatmap([[0, 7], [-2, 1/4]])")
        .has(r#"<th scope="row">0</th><td>0</td><td>7</td>"#)
        .has(r#"<th scope="row">1</th><td>−2</td><td>0.25</td>"#)
        .has("between -2 and 7");
}

#[test]
fn extreme_data_still_gives_a_picture() {
    for points in [
        "[(0, -10^308), (1, 10^308)]",
        "[(0, 10^-300), (1, 2 * 10^-300)]",
        "[(10^15, 3), (10^15 + 1, 3)]",
    ] {
        let page = drawn(&format!("line_chart({points})"));
        page.lacks("NaN").lacks("inf%");
        assert_eq!(lines(&page).len(), 1, "{points}");
        assert!(labels(&page, "beside").len() >= 2, "{points}");
    }
}
