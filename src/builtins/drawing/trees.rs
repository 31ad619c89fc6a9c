//! Trees and Hasse diagrams, whose edges come from a function. Start at [`tree`] and [`hasse`].

use super::options::{PartKind, Parts, Presentation};
use super::picture;
use crate::budget::limits::{TREE_VERTICES, VERTICES};
use crate::builtins::arguments::named_items;
use crate::calc::{Callable, Error, FromValue, Machine, Outcome, Topic, Value};
use crate::diagnostic::fault;
use crate::drawing::{Direction, Edge, Frame, Graph, Layout};
use crate::maths::graphs::{covers, heights};

pub(super) fn declare(topic: &mut Topic) {
    topic
        .function("tree(root, children, label=, depth=, colour=, direction=, size=1, alt=)", tree)
        .about("The tree that grows from `root`, to `depth` levels below it. `children` is a function or a dict, and gives a list, or a dict whose keys label the edges. A tree grows down, or to the right if it would be too wide for the page. `label` and `colour` are as in `graph`.")
        .picture("tree(3, lambda n: list(range(n)), colour=lambda n: n == 0)");
    topic
        .function("hasse(xs, is_below, label=, colour=, size=1, alt=)", hasse)
        .about("The Hasse diagram of the order that `is_below(a, b)` generates, strict or not: a line rises from each element to each that covers it. `label` and `colour` are as in `graph`.")
        .picture("hasse(divisors(60), divides)");
}

/// A function of a position, or a dict in which a leaf need not appear.
struct Children(Value);

impl FromValue for Children {
    fn kind() -> String {
        "a function or a dict".to_owned()
    }

    fn from_value(value: Value, machine: &mut Machine) -> Outcome<Self> {
        if matches!(value, Value::Dict(_)) || Callable::from_value(value.clone(), machine).is_ok() {
            return Ok(Self(value));
        }
        Err(Self::mismatch(&value))
    }
}

impl Children {
    /// Each child of a position with the label of its edge, unless a tree of `count` vertices has
    /// no room for them.
    fn of(
        &self,
        position: &Value,
        count: usize,
        machine: &mut Machine,
    ) -> Outcome<Vec<(Option<Value>, Value)>> {
        let children = match &self.0 {
            Value::Dict(dict) => match dict.get(position, &mut machine.budget)? {
                Some(children) => children.clone(),
                None => return Ok(Vec::new()),
            },
            function => machine.call(function, [position.clone()])?,
        };
        if let Value::Dict(dict) = &children {
            TREE_VERTICES.check(count + dict.len())?;
            return named_items(machine, children);
        }
        let mut found = Vec::new();
        machine.for_each(&children, |_, child| {
            found.push((None, child));
            Ok(TREE_VERTICES.check(count + found.len()).map(|()| true)?)
        })?;
        Ok(found)
    }
}

#[expect(clippy::too_many_arguments, reason = "the builtin takes these")]
fn tree(
    machine: &mut Machine,
    root: Value,
    children: Children,
    label: Option<Value>,
    depth: Option<usize>,
    colour: Option<Value>,
    direction: Option<Direction>,
    presentation: Presentation,
) -> Outcome {
    let (mut items, mut depths, mut graph) = (vec![root], vec![0], Graph::default());
    let mut parent = 0;
    while parent < items.len() && depth != Some(depths[parent]) {
        let found = children.of(&items[parent], items.len(), machine);
        for (label, child) in found.map_err(|error| error.or_in_argument("children"))? {
            graph.edges.push(Edge {
                ends: [parent, items.len()],
                label: label.map(|it| it.cell(&mut machine.budget)).transpose()?,
                ..Edge::default()
            });
            items.push(child);
            depths.push(depths[parent] + 1);
        }
        parent += 1;
    }
    let kind = PartKind::Position;
    graph.vertices = Parts { items, kind }.vertices(label, colour, Frame::Round, machine)?;
    let layout = Layout::Tree(direction);
    let (size, budget) = (presentation.size, &mut machine.budget);
    let drawing = graph.draw("drawing.tree", &layout, size, budget)?;
    picture(drawing, presentation.alt, machine)
}

fn hasse(
    machine: &mut Machine,
    items: Vec<Value>,
    Callable(is_below): Callable,
    label: Option<Value>,
    colour: Option<Value>,
    presentation: Presentation,
) -> Outcome {
    let count = items.len();
    VERTICES.check(count)?;
    let mut relation = Vec::new();
    for low in 0..count {
        for high in (0..count).filter(|&high| high != low) {
            let answer = machine.call(&is_below, [low, high].map(|it| items[it].clone()))?;
            if answer
                .as_condition()
                .map_err(|it| Error::in_argument("is_below", it))?
            {
                relation.push([low, high]);
            }
        }
    }
    let covers = covers(count, &relation, &mut machine.budget)?.map_err(|pair| {
        let [a, b] = pair.map(|it| items[it].quoted());
        let fault = fault!("this is not an order: {a} and {b} are each below the other");
        Error::in_argument(
            "is_below",
            fault.hint("list each element once, or draw the relation with `graph`"),
        )
    })?;
    let edge = |&ends| Edge {
        ends,
        ..Edge::default()
    };
    let kind = PartKind::Vertex;
    let graph = Graph {
        vertices: Parts { items, kind }.vertices(label, colour, Frame::Bare, machine)?,
        edges: covers.iter().map(edge).collect(),
        title: None,
    };
    let layout = Layout::Layers(heights(count, &covers), Direction::Up);
    let (size, budget) = (presentation.size, &mut machine.budget);
    let drawing = graph.draw("drawing.order", &layout, size, budget)?;
    picture(drawing, presentation.alt, machine)
}
