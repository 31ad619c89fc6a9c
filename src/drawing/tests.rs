//! Finished drawings against what is promised of them, on seeded random input.

use super::labels::UnplacedLabel;
use super::*;
use crate::budget::Budget;
use crate::exhibit::{Colour, Drawing, Outline, Stroke};
use crate::maths::graphs::{Random, ranks};
use crate::maths::plane::{Point, Rectangle};

fn below(count: usize, random: &mut Random) -> usize {
    (random.share() * count as f64) as usize
}

fn word(random: &mut Random) -> Notation {
    Notation::text("W".repeat(1 + below(5, random)))
}

fn graph(count: usize, edges: impl Iterator<Item = Edge>, random: &mut Random) -> Graph {
    let vertex = |index: usize| Vertex {
        name: index.into(),
        label: Some(word(random)),
        colour: None,
        frame: [Frame::Round, Frame::Box, Frame::Double, Frame::Bare][index % 4],
    };
    Graph {
        vertices: (0..count).map(vertex).collect(),
        edges: edges.collect(),
        title: None,
    }
}

fn drawn(graph: &Graph, layout: &Layout) -> Drawing {
    graph.draw("", layout, 1.0, &mut Budget::default()).unwrap()
}

fn edge(ends: [usize; 2]) -> Edge {
    Edge {
        ends,
        ..Edge::default()
    }
}

fn paths(drawing: &Drawing) -> Vec<&Vec<Point>> {
    let paths = drawing
        .marks
        .iter()
        .filter_map(|(_, outline)| match outline {
            Outline::Path(path) => Some(path),
            _ => None,
        });
    paths.collect()
}

#[track_caller]
fn assert_labels_are_apart(drawing: &Drawing, count: usize) {
    let labels = drawing.labels.iter();
    let boxes =
        labels.map(|it| UnplacedLabel::new(&it.content, it.kind, it.colour).bounds(it.centre));
    let boxes: Vec<Rectangle> = boxes.collect();
    assert_eq!(boxes.len(), count);
    for (index, bounds) in boxes.iter().enumerate() {
        assert_eq!(bounds.union(drawing.frame), drawing.frame);
        assert!(!boxes[..index].iter().any(|other| other.overlaps(*bounds)));
    }
}

#[test]
fn no_labels_of_a_graph_overlap_in_any_layout() {
    for seed in 0..12 {
        let (mut random, count) = (Random(seed), 1 + seed as usize);
        let labelled = |_| Edge {
            heads: [false, seed.is_multiple_of(2)],
            label: Some(word(&mut random)),
            ..edge([(); 2].map(|()| below(count, &mut random)))
        };
        let edges: Vec<_> = (0..2 * count).map(labelled).collect();
        let graph = graph(count, edges.into_iter(), &mut random);
        let points = (0..count).map(|it| Point::new((it % 3) as f64, (it / 3) as f64));
        let rows = |direction| Layout::Layers(ranks(count, &graph.links(), &[]), direction);
        for layout in [
            Layout::Circle,
            Layout::Spring,
            Layout::Points(points.collect()),
            rows(Direction::Down),
            rows(Direction::Left),
        ] {
            assert_labels_are_apart(&drawn(&graph, &layout), 3 * count);
        }
    }
}

#[test]
fn no_labels_of_a_crowded_figure_overlap() {
    let mut random = Random(1);
    let shape = |kind, at, label| Shape {
        kind,
        runs: vec![vec![at]],
        colour: Colour::Black,
        fill: None,
        is_dashed: false,
        label,
    };
    let mut shapes = vec![shape(ShapeKind::Circle(9.0), Point::default(), None)];
    for index in 0..60 {
        let at = Point::new(below(3, &mut random) as f64, 0.0);
        let kind = [ShapeKind::Point, ShapeKind::Label][index % 2];
        shapes.push(shape(kind, at, Some(word(&mut random))));
    }
    let drawing = figure(&Vec::from_iter(&shapes), false, 1.0, &mut Budget::default());
    assert_labels_are_apart(&drawing.unwrap(), 60);
}

#[test]
fn given_points_keep_their_proportions() {
    let points = vec![
        Point::new(0.0, 0.0),
        Point::new(4.0, 0.0),
        Point::new(0.0, 3.0),
    ];
    let drawing = drawn(
        &graph(3, [].into_iter(), &mut Random(1)),
        &Layout::Points(points),
    );
    let [a, b, c] = [0, 1, 2].map(|it| drawing.labels[it].centre);
    assert!(((b - a) * 3.0 + (c - a).normal() * 4.0).length() < 1e-6);
}

#[test]
fn an_edge_goes_round_a_vertex_in_its_way() {
    let row = (0..3).map(|x| Point::new(f64::from(x), 0.0));
    let graph = graph(3, [edge([0, 2])].into_iter(), &mut Random(1));
    let drawing = drawn(&graph, &Layout::Points(row.collect()));
    let middle = &drawing.labels[1];
    let bounds =
        UnplacedLabel::new(&middle.content, middle.kind, middle.colour).bounds(middle.centre);
    assert!(!paths::segments(paths(&drawing)[0]).any(|piece| bounds.meets(piece)));
}

#[test]
fn parallel_edges_and_loops_can_all_be_seen() {
    let edges = [[0, 1], [1, 0], [0, 1], [0, 0], [0, 0]].map(edge);
    let drawing = drawn(
        &graph(2, edges.into_iter(), &mut Random(1)),
        &Layout::Circle,
    );
    let middles = Vec::from_iter(paths(&drawing).iter().map(|it| paths::along(it, 0.5)));
    assert_eq!(middles.len(), 5);
    for (index, &middle) in middles.iter().enumerate() {
        assert!(
            middles[..index]
                .iter()
                .all(|&it| (it - middle).length() > 10.0)
        );
    }
}

#[cfg(feature = "site")]
#[test]
fn a_dot_arrow_points_at_its_head() {
    let (drawing, _) = read_dot("digraph { rankdir=LR; a -> b }").unwrap();
    let [a, b] = [0, 1].map(|it| drawing.labels[it].centre);
    let head = drawing
        .marks
        .iter()
        .find(|(pen, _)| pen.stroke == Stroke::Solid);
    let Some((_, Outline::Polygon(corners))) = head else {
        panic!("no arrowhead in {drawing:?}");
    };
    assert!(a.x.midpoint(b.x) < corners[0].x && corners[0].x < b.x);
}

#[cfg(feature = "site")]
#[test]
fn jumbled_dot_is_drawn_or_refused() {
    let pieces: Vec<_> = r#"a~b~c~a->b~b->a~c--c~b->c->a~;~;~{~}~{rank=same;a;b}~->~[~]~=~:~"~\~/*~//~é~-~node~subgraph~a[label=""]~b[shape=point]~c[style=invis]~a->c[dir=both,label="\n"]~layout=neato~layout=circo~a[color="é#12345é"]"#.split('~').collect();
    let mut random = Random(1);
    let mut is_drawn = || {
        let words = (0..below(6, &mut random)).map(|_| pieces[below(pieces.len(), &mut random)]);
        let text = format!("digraph {{ {} }}", Vec::from_iter(words).join(" "));
        read_dot(&text).is_ok_and(|(drawing, _)| {
            let mut points = paths(&drawing).into_iter().flatten();
            assert!(points.all(|point| point.length().is_finite()), "{text}");
            true
        })
    };
    assert!((100..2900).contains(&(0..3000).filter(|_| is_drawn()).count()));
    assert!(read_dot(&format!("graph {}", "{".repeat(100_000))).is_err());
}
