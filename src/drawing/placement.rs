//! Gives each vertex a position at which it overlaps no other. Start at [`Placer::place`].

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::body::Body;
use super::figure::View;
use super::graph::{Bundles, Graph};
use crate::budget::Budget;
use crate::budget::limits::DRAWING_SIDE;
use crate::diagnostic::{Fault, fault};
use crate::maths::graphs::{Link, spring};
use crate::maths::plane::{Point, Rectangle};

/// A picture no wider than this can still be read on a phone.
pub(super) const WIDEST: f64 = 520.0;
/// The length of an edge of a small graph, where the layout leaves it open.
const EDGE_LENGTH: f64 = 76.0;
/// The least space between two vertices.
const CLEARANCE: f64 = 6.0;
/// How much of an edge must show between labelled vertices.
const SHORTEST_EDGE: f64 = 20.0;
const NUDGES: usize = 40;

pub(crate) enum Layout {
    /// Clockwise from the top.
    Circle,
    Spring,
    /// With a point for each vertex.
    Points(Vec<Point>),
    /// With a row for each vertex.
    Layers(Vec<usize>, Direction),
    /// Each edge leads to a later vertex. With no direction, it grows down unless it is too wide.
    Tree(Option<Direction>),
}

/// The way that rows follow one another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Down,
    Up,
    Right,
    Left,
}

impl Direction {
    /// Unit vectors along a row, and from one row to the next.
    pub(super) fn axes(self) -> [Point; 2] {
        let (right, down) = (Point::new(1.0, 0.0), Point::new(0.0, -1.0));
        match self {
            Self::Down => [right, down],
            Self::Up => [right, down * -1.0],
            Self::Right => [down, right],
            Self::Left => [down, right * -1.0],
        }
    }
}

pub(super) struct Placer<'a> {
    pub graph: &'a Graph,
    pub bundles: &'a Bundles,
    /// Half the size of each edge's label.
    pub edge_labels: &'a [Option<Point>],
    pub bodies: &'a mut [Body],
    pub size: f64,
}

/// What a layout in rows says about its edges.
#[derive(Default)]
pub(super) struct Routes {
    pub direction: Option<Direction>,
    /// For each bundle, the points that it should pass on its way. A tree has no list at all.
    pub bends: Vec<Vec<Point>>,
}

impl Placer<'_> {
    /// Sets the centre of each body.
    pub fn place(mut self, layout: &Layout, budget: &mut Budget) -> Result<Routes, Fault> {
        let links: Vec<Link> = self.bundles.keys().copied().collect();
        let count = self.bodies.len();
        let side = (84.0 * (count as f64).sqrt()).min(WIDEST - 60.0) * self.size;
        match layout {
            Layout::Layers(ranks, direction) => {
                return self.rows(ranks, &links, *direction, false, budget);
            }
            Layout::Tree(direction) => return self.tree(&links, *direction, budget),
            Layout::Circle => {
                // Two vertices stand side by side, and four make an upright square.
                let start = FRAC_PI_2
                    + if count <= 4 && count.is_multiple_of(2) {
                        PI / count as f64
                    } else {
                        0.0
                    };
                let point = |index| Point::at_angle(start - TAU * index as f64 / count as f64);
                self.set_centres((0..count).map(|index| point(index) * (0.45 * side)));
            }
            Layout::Points(points) => {
                let bounds = Rectangle::holding(points.iter().copied());
                let view = View::fitting(bounds, Point::new(side * 1.25, side));
                self.set_centres(points.iter().map(|&point| view.pixel(point)));
            }
            Layout::Spring => {
                let points = spring(count, &links, budget)?;
                let view = View::fitting(Rectangle::holding(points.clone()), Point::new(1.0, 1.0));
                let width =
                    2.0 * self.bodies.iter().map(|it| it.half.x).sum::<f64>() / count as f64;
                let length = (EDGE_LENGTH + (width - 26.0)).min(view.scale * (WIDEST - 60.0));
                let scale = length * self.size;
                self.set_centres(points.into_iter().map(|point| point * scale));
                self.nudge_apart(budget)?;
            }
        }
        self.spread(budget)?;
        Ok(Routes::default())
    }

    pub fn has_labels(&self) -> bool {
        self.graph.vertices.iter().any(|it| it.label.is_some())
    }

    pub fn set_centres(&mut self, centres: impl Iterator<Item = Point>) {
        for (body, centre) in self.bodies.iter_mut().zip(centres) {
            body.centre = centre;
        }
    }

    /// The factor by which the distance between two vertices must grow for them to be clear.
    fn crowding(&self, a: usize, b: usize) -> f64 {
        let (a, b) = (self.bodies[a], self.bodies[b]);
        let (apart, needed) = (a.centre - b.centre, a.grown(CLEARANCE).half + b.half);
        (needed.x / apart.x.abs()).min(needed.y / apart.y.abs())
    }

    /// Moves vertices that overlap a little apart, so that one close pair does not enlarge the whole.
    fn nudge_apart(&mut self, budget: &mut Budget) -> Result<(), Fault> {
        let count = self.bodies.len();
        for _ in 0..NUDGES {
            budget.spend_each(count * count, 1)?;
            for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
                if self.crowding(a, b) > 1.0 {
                    let step = (self.bodies[a].centre - self.bodies[b].centre).unit() * 1.5;
                    self.bodies[a].centre = self.bodies[a].centre + step;
                    self.bodies[b].centre = self.bodies[b].centre - step;
                }
            }
        }
        Ok(())
    }

    /// Enlarges the layout until no vertices overlap, and each edge has room for its head and label.
    fn spread(&mut self, budget: &mut Budget) -> Result<(), Fault> {
        let count = self.bodies.len();
        budget.spend_each(count * count, 1)?;
        let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
        let mut factor = pairs.map(|(a, b)| self.crowding(a, b)).fold(1.0, f64::max);
        let shortest = if self.has_labels() {
            SHORTEST_EDGE
        } else {
            0.0
        };
        for (&[a, b], edges) in self.bundles {
            let apart = self.bodies[b].centre - self.bodies[a].centre;
            let ends = self.bodies[a].reach(apart.unit()) + self.bodies[b].reach(apart.unit());
            for &edge in edges {
                let heads = self.graph.edges[edge].heads;
                let heads = heads.iter().filter(|has_head| **has_head).count();
                let label = self.edge_labels[edge].map_or(shortest, |half| 2.0 * half.x + 20.0);
                factor = factor.max((ends + 12.0 * heads as f64 + label) / apart.length());
            }
        }
        let size = Rectangle::holding(self.bodies.iter().map(|body| body.centre)).size();
        if factor.is_infinite() || size.length() * factor > DRAWING_SIDE.most as f64 {
            let fault = fault!("some vertices are too close together for their labels");
            return Err(fault.hint("give each a point of its own, or use shorter labels"));
        }
        for body in &mut *self.bodies {
            body.centre = body.centre * factor;
        }
        Ok(())
    }
}
