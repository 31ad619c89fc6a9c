//! Spaces out the rows of a layered graph or a tree. Start at [`Placer::rows`].

use super::edges::{LOOP_RADIUS, PARALLEL_GAP};
use super::placement::{Direction, Placer, Routes, WIDEST};
use crate::budget::Budget;
use crate::diagnostic::Fault;
use crate::maths::graphs::{Link, heights, layers, tidy_tree};
use crate::maths::plane::{Point, Rectangle};

impl Placer<'_> {
    pub fn tree(
        &mut self,
        links: &[Link],
        direction: Option<Direction>,
        budget: &mut Budget,
    ) -> Result<Routes, Fault> {
        let depths = heights(self.bodies.len(), links);
        let mut width_when = |direction| {
            self.rows(&depths, links, direction, true, budget)?;
            let bounds = self.bodies.iter().map(|body| body.bounds());
            Ok::<_, Fault>(bounds.reduce(Rectangle::union).unwrap_or_default().size().x)
        };
        let direction = match direction {
            Some(direction) => direction,
            None if width_when(Direction::Down)?
                > width_when(Direction::Right)?.max(1.15 * WIDEST) =>
            {
                Direction::Right
            }
            None => Direction::Down,
        };
        self.rows(&depths, links, direction, true, budget)
    }

    pub fn rows(
        &mut self,
        ranks: &[usize],
        links: &[Link],
        direction: Direction,
        is_tree: bool,
        budget: &mut Budget,
    ) -> Result<Routes, Fault> {
        let [across, onwards] = direction.axes();
        let gap = if is_tree { 10.0 } else { 28.0 }
            * if self.has_labels() { 1.0 } else { 0.25 }
            * self.size;
        let breadths = self.breadths(across, gap);
        let (offsets, bends) = if is_tree {
            (tidy_tree(links, &breadths, budget)?, Vec::new())
        } else {
            let bend_breadth = gap + self.longest_label(across, |_| true);
            let layers = layers(ranks, links, &breadths, bend_breadth, budget)?;
            (layers.vertices, layers.bends)
        };
        let levels = self.levels(ranks, &offsets, onwards, budget)?;
        let point = |offset: f64, rank: usize| across * offset + onwards * levels[rank];
        let places = offsets.iter().zip(ranks);
        self.set_centres(places.map(|(&offset, &rank)| point(offset, rank)));
        let bend_points = |(&[from, to], offsets): (&Link, Vec<f64>)| {
            let (from, to) = (ranks[from], ranks[to]);
            let rank = |step| if from < to { from + step } else { from - step };
            (1..)
                .zip(offsets)
                .map(|(step, offset)| point(offset, rank(step)))
                .collect()
        };
        Ok(Routes {
            direction: Some(direction),
            bends: links.iter().zip(bends).map(bend_points).collect(),
        })
    }

    /// How much of its row each vertex needs, with its loops and the labels of its edges.
    fn breadths(&self, across: Point, gap: f64) -> Vec<f64> {
        let extent = |half: Point| 2.0 * half.dot(across).abs();
        let mut breadths = Vec::from_iter(self.bodies.iter().map(|it| extent(it.half) + gap));
        for (edge, label) in self.graph.edges.iter().zip(self.edge_labels) {
            let ([from, to], label) = (edge.ends, label.map_or(0.0, |half| extent(half) + 30.0));
            let own = extent(self.bodies[to].half) + gap;
            let needed = if from == to {
                own + 3.0 * LOOP_RADIUS + label
            } else {
                label
            };
            breadths[to] = breadths[to].max(needed);
        }
        for (link, edges) in self.bundles.iter().filter(|(_, edges)| edges.len() > 1) {
            for &end in link {
                breadths[end] = breadths[end].max(PARALLEL_GAP * (edges.len() + 1) as f64);
            }
        }
        breadths
    }

    /// How far on each row is. The gap between two rows grows with the labels and slants of its edges.
    fn levels(
        &self,
        ranks: &[usize],
        offsets: &[f64],
        onwards: Point,
        budget: &mut Budget,
    ) -> Result<Vec<f64>, Fault> {
        let mut halves = vec![0.0_f64; ranks.iter().max().map_or(0, |last| last + 1)];
        for (body, &rank) in self.bodies.iter().zip(ranks) {
            halves[rank] = halves[rank].max(body.half.dot(onwards).abs());
        }
        let mut levels = vec![0.0];
        for rank in 1..halves.len() {
            budget.spend_each(self.graph.edges.len(), 2)?;
            let passes = |[a, b]: Link| (ranks[a] < rank) != (ranks[b] < rank);
            let slant = |&[a, b]: &Link| {
                (offsets[a] - offsets[b]).abs() / ranks[a].abs_diff(ranks[b]) as f64
            };
            let slants = self.bundles.keys().filter(|link| passes(**link)).map(slant);
            let gap = (slants.fold(0.0, f64::max) / 3.0).clamp(32.0, 80.0) * self.size;
            let room = halves[rank - 1] + gap + self.longest_label(onwards, passes) + halves[rank];
            levels.push(levels[rank - 1] + room);
        }
        Ok(levels)
    }

    /// The greatest extent along an axis among the labels of some edges.
    fn longest_label(&self, axis: Point, is_wanted: impl Fn(Link) -> bool) -> f64 {
        let edges = self.graph.edges.iter().zip(self.edge_labels);
        let labels = edges.filter_map(|(edge, label)| label.filter(|_| is_wanted(edge.ends)));
        labels
            .map(|half| 2.0 * half.dot(axis).abs())
            .fold(0.0, f64::max)
    }
}
