//! Vertices and edges, as graphs, trees and orders all have. Start at [`Graph::draw`].

use indexmap::IndexMap;

use super::body::{Body, RING};
use super::edges::edge_paths;
use super::labels::{UnplacedLabel, anchors_along};
use super::listed;
use super::placement::{Layout, Placer};
use super::sheet::Sheet;
use crate::budget::Budget;
use crate::budget::limits::{EDGES, VERTICES};
use crate::diagnostic::{Fault, fault};
use crate::exhibit::{Colour, Drawing, LabelKind, Message, Notation, Pen, Stroke};
use crate::maths::graphs::Link;
use crate::maths::plane::Point;

/// The edges of a graph with more than this are drawn thin.
const MOST_FULL_EDGES: usize = 100;

#[derive(Default)]
pub(crate) struct Graph {
    pub vertices: Vec<Vertex>,
    pub edges: Vec<Edge>,
    /// Stands under the graph.
    pub title: Option<Notation>,
}

#[derive(Clone)]
pub(crate) struct Vertex {
    /// What the text alternative calls it.
    pub name: Notation,
    /// Without one it is a dot.
    pub label: Option<Notation>,
    pub colour: Option<Colour>,
    pub frame: Frame,
}

/// What is drawn round the label of a vertex.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Frame {
    Round,
    Double,
    Box,
    /// Nothing, unless the vertex has a colour.
    Bare,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Edge {
    pub ends: [usize; 2],
    /// Whether each end has an arrowhead.
    pub heads: [bool; 2],
    pub label: Option<Notation>,
    pub colour: Option<Colour>,
    pub is_dashed: bool,
    /// It shapes the layout, but is not drawn.
    pub is_hidden: bool,
}

/// The edges between each two vertices that are joined. A link runs the way that its first edge does.
pub(super) type Bundles = IndexMap<Link, Vec<usize>>;

impl Graph {
    /// The links between different vertices, each once.
    pub fn links(&self) -> Vec<Link> {
        self.bundles().into_keys().collect()
    }

    fn bundles(&self) -> Bundles {
        let mut bundles = Bundles::new();
        for (index, edge) in self.edges.iter().enumerate() {
            let [from, to] = edge.ends;
            if let Some(bundle) = bundles.get_mut(&[to, from]) {
                bundle.push(index);
            } else if from != to {
                bundles.entry(edge.ends).or_default().push(index);
            }
        }
        bundles
    }

    /// `kind` is the id of the message that describes it. `size` multiplies the lengths of edges.
    pub fn draw(
        &self,
        kind: &str,
        layout: &Layout,
        size: f64,
        budget: &mut Budget,
    ) -> Result<Drawing, Fault> {
        if self.vertices.is_empty() {
            return Err(fault!("this graph has no vertices").hint("give it at least one"));
        }
        VERTICES.check(self.vertices.len())?;
        EDGES.check(self.edges.len())?;
        budget.spend_each(self.vertices.len() + self.edges.len(), 1000)?;
        let inside = |label| UnplacedLabel::new(label, LabelKind::Inside, Colour::Black);
        let names = Vec::from_iter(self.vertices.iter().map(|it| it.label.as_ref().map(inside)));
        let edge_labels: Vec<_> = self.edges.iter().map(Edge::unplaced_label).collect();
        let halves = |all: &[Option<UnplacedLabel>]| {
            Vec::from_iter(all.iter().map(|it| Some(it.as_ref()?.half)))
        };
        let (bundles, mut bodies) = (self.bundles(), Body::of(&self.vertices, &halves(&names)));
        let placer = Placer {
            graph: self,
            bundles: &bundles,
            edge_labels: &halves(&edge_labels),
            bodies: &mut bodies,
            size,
        };
        let routes = placer.place(layout, budget)?;

        let mut sheet = Sheet::default();
        for ((vertex, &body), name) in self.vertices.iter().zip(&bodies).zip(names) {
            vertex.draw(body, &mut sheet)?;
            if let Some(name) = name {
                sheet.write(name, body.centre);
            }
        }
        let middle = sheet.frame().centre();
        let paths = edge_paths(self, &bundles, &routes, &bodies, budget)?;
        for (edge, path) in self.edges.iter().zip(&paths).filter(|it| !it.0.is_hidden) {
            sheet.line(self.pen(edge), path.clone(), edge.heads)?;
        }
        for ((edge, path), label) in self.edges.iter().zip(&paths).zip(edge_labels) {
            let Some(label) = label else { continue };
            let (anchors, [from, to]) =
                (anchors_along(path), edge.ends.map(|it| bodies[it].centre));
            // The label of a curved edge goes on the outside of the curve.
            let is_curved = anchors[0].distance_to_segment([from, to]) > 1.0;
            let inside = if is_curved {
                from.towards(to, 0.5)
            } else {
                middle
            };
            sheet.place(label, &anchors, inside, budget)?;
        }
        if let Some(title) = &self.title {
            let title = UnplacedLabel::new(title, LabelKind::Beside, Colour::Black);
            let frame = sheet.frame();
            let centre = Point::new(frame.centre().x, frame.low.y - 12.0 - title.half.y);
            sheet.write(title, centre);
        }
        sheet.finish(self.description(kind))
    }

    fn pen(&self, edge: &Edge) -> Pen {
        let pen = match edge.colour {
            Some(Colour::Grey) => Pen::new(Stroke::Line, Colour::Grey),
            Some(colour) => Pen::new(Stroke::Bold, colour),
            None if self.edges.len() > MOST_FULL_EDGES => Pen::new(Stroke::Thin, Colour::Grey),
            None => Pen::new(Stroke::Thin, Colour::Black),
        };
        pen.dashed(edge.is_dashed)
    }

    /// Its size and its edges, or its vertices if it has no edges.
    fn description(&self, kind: &str) -> Message {
        let shown = || self.edges.iter().filter(|edge| !edge.is_hidden);
        let edge = |edge: &Edge| {
            let [from, to] = edge.ends.map(|end| self.vertices[end].name.clone());
            let sign = match edge.heads {
                [false, false] => '–',
                [false, true] => '→',
                [true, false] => '←',
                [true, true] => '↔',
            };
            let label = edge
                .label
                .clone()
                .map(|label| Notation::Row(vec![Notation::text(" ("), label, Notation::text(")")]));
            Notation::Row([from.relation(sign, to)].into_iter().chain(label).collect())
        };
        let list = match shown().next() {
            Some(_) => listed(shown().map(edge)),
            None => listed(self.vertices.iter().map(|vertex| vertex.name.clone())),
        };
        let vertices = Message::counted("drawing.vertices", self.vertices.len());
        Message::new(kind)
            .with("vertices", vertices)
            .with("edges", Message::counted("drawing.edges", shown().count()))
            .with("list", list)
    }
}

impl Edge {
    fn unplaced_label(&self) -> Option<UnplacedLabel> {
        let label = self.label.as_ref().filter(|_| !self.is_hidden)?;
        let colour = self.colour.unwrap_or(Colour::Black);
        Some(UnplacedLabel::new(label, LabelKind::Small, colour))
    }
}

impl Vertex {
    fn draw(&self, body: Body, sheet: &mut Sheet) -> Result<(), Fault> {
        let colour = self.colour.unwrap_or(Colour::Black);
        match (&self.label, self.frame) {
            (None, _) => sheet.mark(Pen::new(Stroke::Solid, colour), body.grown(-0.5).outline()),
            (_, Frame::Bare) if self.colour.is_none() => Ok(()),
            (_, frame) => {
                let pen = Pen::new(Stroke::Vertex, colour);
                sheet.mark(pen, body.outline())?;
                match frame {
                    Frame::Double => sheet.mark(pen, body.grown(-RING).outline()),
                    _ => Ok(()),
                }
            }
        }
    }
}
