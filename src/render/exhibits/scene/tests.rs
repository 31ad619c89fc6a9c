//! Scenes as standalone files. `tests/book/exhibits` checks where charts' shapes fall.

use super::style::{HISTOGRAM_OPACITY, INK, MUTED_INK, PAPER, light_form};
use super::*;
use crate::exhibit::{Axis, Chart, DataPoint, Exhibit, Heatmap, Plot, Series, SeriesKind};
use crate::exhibit::{Drawing, Label, Outline, Pen, Stroke};
use crate::maths::plane::{Point, Rectangle};
use crate::render::exhibits::chart::{chart_scene, heatmap_scene};
use crate::render::exhibits::drawing::drawing_scene;
use crate::render::messages::Messages;

fn series(name: &str, mark: SeriesKind, values: &[f64]) -> Series {
    let point = |(x, &y): (u32, &f64)| DataPoint {
        x: x.into(),
        y,
        x_text: x.to_string(),
        y_text: y.to_string(),
    };
    Series {
        name: Some(Notation::text(name)),
        mark,
        runs: vec![(0..).zip(values).map(point).collect()],
    }
}

fn chart(plot: Plot, series: Vec<Series>) -> Chart {
    let (x, y) = (Axis::default(), Axis::default());
    Chart { plot, series, x, y }
}

fn file(exhibit: Exhibit) -> String {
    let scene = match &exhibit {
        Exhibit::Chart(chart) => chart_scene(chart, Messages::english()),
        Exhibit::Heatmap(heatmap) => heatmap_scene(heatmap),
        Exhibit::Drawing(drawing) => drawing_scene(drawing),
        _ => panic!("this is no picture"),
    };
    scene.svg_file(Messages::english())
}

/// Each element of a name, from its attributes up to the next tag.
fn elements<'a>(svg: &'a str, name: &str) -> Vec<&'a str> {
    let tags = svg.split('<');
    tags.filter_map(|tag| tag.strip_prefix(name)).collect()
}

fn number(element: &str, attribute: &str) -> i32 {
    let (_, rest) = element.split_once(&format!(" {attribute}=\"")).unwrap();
    rest.split_once('"').unwrap().0.parse().unwrap()
}

fn text_element<'a>(svg: &'a str, text: &str) -> &'a str {
    let mut elements = elements(svg, "text").into_iter();
    let found = elements.find(|element| element.ends_with(&format!(">{text}")));
    found.unwrap_or_else(|| panic!("no label {text} in {svg}"))
}

#[test]
fn a_file_has_its_own_text_colours_and_dashes() {
    let lines = vec![
        series("up", SeriesKind::Line, &[1e-8, 1e-6]),
        series("down", SeriesKind::Line, &[1e-5, 1e-8]),
    ];
    let mut chart = chart(Plot::Numbers, lines);
    chart.y.is_logarithmic = true;
    let svg = file(Exhibit::Chart(chart));
    assert!(svg.starts_with(r#"<svg xmlns="http://www.w3.org/2000/svg""#));
    assert!(svg.contains("<title>Line chart: x runs from 0 to 1"));
    assert!(!svg.contains("class=") && !svg.contains("<style"));
    for label in ["up", "down", "log scale", "10⁻⁸", "10⁻⁵"] {
        text_element(&svg, label);
    }
    for line in elements(&svg, "polyline") {
        assert!(line.contains(r##" stroke="#"##), "{line}");
        assert_eq!(line.contains("stroke-dasharray"), line.contains("#d55e00"));
    }
    let first_marker = elements(&svg, "circle")[0];
    let lowest_tick = text_element(&svg, "10⁻⁸");
    assert_eq!(number(first_marker, "cy"), number(lowest_tick, "y"));
}

#[test]
fn each_name_of_a_sideways_chart_is_level_with_its_bar() {
    let names = ["a", "b", "c"].map(|letter| letter.repeat(40));
    let plot = Plot::Categories(names.iter().map(Notation::text).collect());
    let bars = vec![series("bars", SeriesKind::Bars, &[1.0, 2.0, 3.0])];
    let svg = file(Exhibit::Chart(chart(plot, bars)));
    // The first rectangle is the paper.
    for (name, bar) in names.iter().zip(&elements(&svg, "rect")[1..]) {
        let (label, top) = (text_element(&svg, name), number(bar, "y"));
        assert!((top..top + number(bar, "height")).contains(&number(label, "y")));
        assert!(number(label, "x") < number(bar, "x"));
    }
}

#[test]
fn a_heat_map_file_holds_its_image_and_counts_rows_from_the_top() {
    let svg = file(Exhibit::Heatmap(Heatmap {
        rows: vec![vec![-7.0], vec![5.0], vec![9.0]],
        x_label: None,
        y_label: None,
    }));
    assert_eq!(
        svg.matches(r#"href="data:image/png;base64,iVBOR"#).count(),
        2
    );
    let place = |label, attribute| number(text_element(&svg, label), attribute);
    assert!(place("1", "y") < place("2", "y"));
    assert!(place("−7", "x") < place("9", "x"));
}

#[test]
fn a_drawing_file_has_its_own_paint_and_reads_its_formulas() {
    let (centre, half) = (Point::new(5.0, 7.0), Point::new(50.0, 30.0));
    let ring = Pen::new(Stroke::Line, Colour::Blue).dashed(true);
    let svg = file(Exhibit::Drawing(Drawing {
        description: Message::new("drawing.alternative").with("text", Notation::text("<ring>")),
        frame: Rectangle::around(centre, half),
        marks: vec![(ring, Outline::Circle(centre, 20.0))],
        labels: vec![Label {
            content: Notation::Tex(r"\alpha^2".to_owned()),
            centre,
            colour: Colour::Black,
            kind: LabelKind::Inside,
        }],
    }));
    assert!(svg.contains("<title>&lt;ring&gt;</title>") && !svg.contains("class="));
    let (circle, label) = (elements(&svg, "circle")[0], text_element(&svg, "α²"));
    for paint in [
        r##"stroke="#0072b2""##,
        "stroke-dasharray",
        r#"fill="none""#,
    ] {
        assert!(circle.contains(paint), "{circle}");
    }
    assert_eq!(number(circle, "r"), 20 * UNITS_PER_PIXEL as i32);
    assert_eq!(
        [number(circle, "cx"), number(circle, "cy")],
        [number(label, "x"), number(label, "y")]
    );
}

#[test]
fn computed_strings_stay_text_in_a_file() {
    let markup = "</text><script>&\"\u{1}\u{ffff}";
    let plot = Plot::Categories(vec![Notation::text(markup)]);
    let mut chart = chart(plot, vec![series(markup, SeriesKind::Bars, &[1.0])]);
    chart.x.label = Some(Notation::text(markup));
    chart.y.label = Some(Notation::Tex(markup.to_owned()));
    let svg = file(Exhibit::Chart(chart));
    assert!(!svg.contains("<script") && !svg.contains(['\u{1}', '\u{ffff}']));
    // The category, the series and the two titles.
    let escaped = ">&lt;/text&gt;&lt;script&gt;&amp;&quot;  </text>";
    assert_eq!(svg.matches(escaped).count(), 4);
}

#[test]
fn a_file_is_painted_as_the_light_theme_is() {
    let variables = include_str!("../../../../templates/css/00-variables.css");
    let rules = include_str!("../../../../templates/css/exhibit-charts.css");
    let mut colours = vec![
        ("paper".to_owned(), PAPER),
        ("ink".to_owned(), INK),
        ("ink-muted".to_owned(), MUTED_INK),
        ("rule".to_owned(), LayerStyle::GridLine.colour()),
        ("rule-strong".to_owned(), LayerStyle::Baseline.colour()),
    ];
    colours.extend([Colour::Red, Colour::Purple].map(|it| (it.name().to_owned(), light_form(it))));
    for index in 0..8 {
        let series = SeriesStyle::nth(index);
        let style = LayerStyle::Series(series);
        colours.push((format!("series-{}", index + 1), style.colour()));
        let dashes: Vec<_> = style.pattern().dashes.iter().map(u32::to_string).collect();
        let dashes = if dashes.is_empty() {
            "none".to_owned()
        } else {
            dashes.join(" ")
        };
        let (form, opacity) = (series.pattern, style.pattern().opacity);
        let rule = format!(".form-{form} {{ --dashes: {dashes}; --strength: {opacity}; }}");
        assert!(rules.contains(&rule), "{rule}");
    }
    assert!(rules.contains(&format!("--strength: {HISTOGRAM_OPACITY};")));
    for (name, plotters::style::RGBColor(red, green, blue)) in colours {
        let variable = format!("--{name}: light-dark(#{red:02x}{green:02x}{blue:02x},");
        assert!(variables.contains(&variable), "{variable}");
    }
}
