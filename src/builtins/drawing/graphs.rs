//! Graphs from their edges. Start at [`graph`].

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::options::{KEY_USES, PartKind, Parts, Presentation, pair};
use super::picture;
use crate::budget::limits::{EDGES, VERTICES};
use crate::calc::{
    Arguments, Entries, Error, FromValue, Key, Machine, Outcome, Parameter, Topic, Value,
};
use crate::diagnostic::fault;
use crate::drawing::{Direction, Edge, Frame, Graph, Layout};
use crate::exhibit::Notation;
use crate::maths::graphs::ranks;
use crate::maths::plane::Point;

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("graph(edges, vertices=, directed=false, layout=\"spring\", colour=, edge_labels=, edge_colour=, label=, direction=, size=1, alt=)", graph)
        .about("A graph from pairs, or from a dict of each vertex's neighbours. `layout` is `\"spring\"`, `\"circle\"`, `\"layers\"` (which run in a `direction`) or a dict of points. `vertices` gives their order and adds any that have no edge. `colour` and `label` are for vertices; [Pictures](pictures.md#graphs) has the forms that they and the edges' options take.")
        .picture("graph([(i, (i + 1) % 5) for i in 0..4], layout=\"circle\", colour={0, 2})")
        .picture("graph([(n, n^2 % 7) for n in 0..6], directed=true)");
}

/// The ends of each edge, and the vertices that a dict names besides.
struct EdgeList {
    ends: Vec<[Value; 2]>,
    named: Vec<Value>,
}

impl FromValue for EdgeList {
    fn kind() -> String {
        "a collection of pairs, or a dict of each vertex's neighbours".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        let (mut ends, mut named) = (Vec::new(), Vec::new());
        if let Value::Dict(dict) = &value {
            VERTICES.check(dict.len())?;
            for (vertex, neighbours) in Entries::<Value>::from_value(value.clone(), machine)?.0 {
                if neighbours.as_str().is_some() || neighbours.is_number() {
                    let fault = fault!(
                        "expected a list of neighbours, but found {}",
                        neighbours.described()
                    )
                    .hint("for a dict of weights, write `graph(keys(d), edge_labels=d)`");
                    return Err(fault.into());
                }
                machine.for_each(&neighbours, |_, neighbour| {
                    ends.push([vertex.clone(), neighbour]);
                    Ok(EDGES.check(ends.len()).map(|()| true)?)
                })?;
                named.push(vertex);
            }
        } else {
            machine.for_each(&value, |machine, edge| {
                let fault = || {
                    fault!(
                        "an edge is a pair of vertices, but this is {}",
                        edge.described()
                    )
                };
                ends.push(pair(&edge, machine)?.ok_or_else(fault)?);
                Ok(EDGES.check(ends.len()).map(|()| true)?)
            })?;
        }
        Ok(Self { ends, named })
    }
}

/// `colour=, edge_labels=, edge_colour=, label=`.
struct Decoration([Option<Value>; 4]);

impl Parameter for Decoration {
    fn kinds(kinds: &mut Vec<String>) {
        let colours = "a colour, a function, a dict, a list or a set";
        let labels = "a function, a dict or a list";
        kinds.extend([colours, labels, colours, labels].map(str::to_owned));
    }

    fn read(arguments: &mut Arguments<'_>, machine: &mut Machine) -> Outcome<Self> {
        let mut options = [const { None }; 4];
        for option in &mut options {
            *option = arguments.read(machine)?;
        }
        Ok(Self(options))
    }
}

/// `layout="spring"`, as it was written.
struct LayoutChoice(Value);

impl FromValue for LayoutChoice {
    fn kind() -> String {
        r#""spring", "circle", "layers" or a dict of points"#.to_owned()
    }

    fn from_value(value: Value, _: &mut Machine) -> Outcome<Self> {
        match value.as_str() {
            Some("spring" | "circle" | "layers") | None => Ok(Self(value)),
            Some(_) => Err(Self::mismatch(&value)),
        }
    }
}

#[expect(clippy::too_many_arguments, reason = "the builtin takes these")]
fn graph(
    machine: &mut Machine,
    edges: EdgeList,
    vertices: Option<Vec<Value>>,
    is_directed: bool,
    LayoutChoice(layout): LayoutChoice,
    Decoration([colour, edge_labels, edge_colour, label]): Decoration,
    direction: Option<Direction>,
    presentation: Presentation,
) -> Outcome {
    if direction.is_some() && layout.as_str() != Some("layers") {
        let fault = fault!("only layers have a direction").hint("add `layout=\"layers\"`");
        return Err(Error::in_argument("direction", fault));
    }
    let placed = match &layout {
        Value::Dict(_) => machine.collect(&layout)?,
        _ => Vec::new(),
    };
    let ends = edges.ends.iter().flatten();
    let others = ends.chain(&edges.named).chain(&placed);
    let keys = vertex_keys(vertices.unwrap_or_default(), others, machine)?;
    let vertices = Parts {
        items: keys.iter().map(|key| key.value().clone()).collect(),
        kind: PartKind::Vertex,
    };
    let pairs = Parts {
        items: edges.ends.iter().cloned().map(Value::list).collect(),
        kind: if is_directed {
            PartKind::DirectedEdge
        } else {
            PartKind::Edge
        },
    };
    let labels = pairs.labels(edge_labels, "edge_labels", machine)?;
    let colours = pairs.colours(edge_colour, "edge_colour", machine)?;
    let mut graph = Graph {
        vertices: vertices.vertices(label, colour, Frame::Round, machine)?,
        ..Graph::default()
    };
    for (([from, to], label), colour) in edges.ends.into_iter().zip(labels).zip(colours) {
        let mut index = |end| {
            let key = Key::new(end, 2, &mut machine.budget);
            key.map(|key| keys.get_index_of(&key).unwrap_or_default())
        };
        graph.edges.push(Edge {
            ends: [index(from)?, index(to)?],
            heads: [false, is_directed],
            label: label.filter(|label| *label != Notation::blank()),
            colour,
            ..Edge::default()
        });
    }
    if !is_directed && is_symmetric(&graph.edges) {
        graph.edges.retain(|edge| edge.ends[0] <= edge.ends[1]);
    }
    let layout = match layout.as_str() {
        Some("spring") => Layout::Spring,
        Some("circle") => Layout::Circle,
        Some(_) => Layout::Layers(
            ranks(keys.len(), &graph.links(), &[]),
            direction.unwrap_or(Direction::Down),
        ),
        None => Layout::Points(
            points(&vertices, layout, machine).map_err(|it| it.or_in_argument("layout"))?,
        ),
    };
    let kind = if is_directed {
        "drawing.directed-graph"
    } else {
        "drawing.graph"
    };
    let drawing = graph.draw(kind, &layout, presentation.size, &mut machine.budget)?;
    picture(drawing, presentation.alt, machine)
}

/// The listed vertices in their own order, and then the others in sorted order.
fn vertex_keys<'a>(
    listed: Vec<Value>,
    others: impl Iterator<Item = &'a Value>,
    machine: &mut Machine,
) -> Outcome<IndexSet<Key>> {
    VERTICES.check(listed.len())?;
    let mut key = |vertex| Key::new(vertex, KEY_USES, &mut machine.budget);
    let mut keys: IndexSet<Key> = listed.into_iter().map(&mut key).collect::<Result<_, _>>()?;
    let sorted: BTreeSet<Key> = others.cloned().map(key).collect::<Result<_, _>>()?;
    keys.extend(sorted);
    VERTICES.check(keys.len())?;
    Ok(keys)
}

/// Whether every edge is listed alike in both directions, as those of a relation are.
fn is_symmetric(edges: &[Edge]) -> bool {
    let turned = |edge: &Edge| Edge {
        ends: [edge.ends[1], edge.ends[0]],
        ..edge.clone()
    };
    let (mut edges, mut turned) = (edges.to_vec(), Vec::from_iter(edges.iter().map(turned)));
    edges.sort_by_key(|edge| edge.ends);
    turned.sort_by_key(|edge| edge.ends);
    edges == turned
}

fn points(vertices: &Parts, layout: Value, machine: &mut Machine) -> Outcome<Vec<Point>> {
    let values = vertices.values(Some(layout), machine)?;
    let point = |(value, vertex): (Option<Value>, &Value)| match value {
        Some(value) => Point::from_value(value, machine),
        None => Err(fault!("the vertex {} has no point", vertex.quoted())
            .hint("give one for each vertex")
            .into()),
    };
    values.into_iter().zip(&vertices.items).map(point).collect()
}
