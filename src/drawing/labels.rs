//! Measures labels, and finds each a place where it covers no other. Start at [`Sheet::place`].

use std::f64::consts::TAU;

use super::paths::along;
use super::sheet::Sheet;
use crate::budget::Budget;
use crate::diagnostic::Fault;
use crate::exhibit::{Colour, Label, LabelKind, Notation, Outline, Pen, Stroke};
use crate::maths::plane::{Point, Rectangle};
use crate::render::exhibits::label_extent;

const DIRECTIONS: u32 = 16;
const LEAST_GAP: f64 = 5.5;
/// A label that is further than this from what it names gets a line to it.
const GAP_WITH_LEADER: f64 = 16.0;

/// What counts against a place: each pixel of gap, each later choice of anchor, and facing inwards.
const GAP_COST: f64 = 0.25;
const ANCHOR_COST: f64 = 0.3;
const INWARD_COST: f64 = 0.4;
/// The cost of each line that comes within so many pixels of the label.
const LINE_COSTS: [(f64, f64); 3] = [(0.0, 6.0), (4.0, 0.6), (9.0, 0.4)];

/// A label that has been measured, but has no position yet.
pub(super) struct UnplacedLabel {
    /// Each line, with its height.
    lines: Vec<(Notation, f64)>,
    /// Half its width and half its height.
    pub half: Point,
    colour: Colour,
    kind: LabelKind,
}

impl UnplacedLabel {
    pub fn new(content: &Notation, kind: LabelKind, colour: Colour) -> Self {
        let contents = match content {
            Notation::Text(text) => text.lines().map(Notation::text).collect(),
            _ => vec![content.clone()],
        };
        let (mut lines, mut size) = (Vec::new(), Point::default());
        for line in contents {
            let extent = label_extent(&line) * kind.font_size();
            size = Point::new(size.x.max(extent.x), size.y + extent.y);
            lines.push((line, extent.y));
        }
        Self {
            lines,
            half: size * 0.5,
            colour,
            kind,
        }
    }

    pub fn bounds(&self, centre: Point) -> Rectangle {
        Rectangle::around(centre, self.half)
    }

    /// Its centre when its nearest side or corner is a gap away from a point.
    fn beside(&self, anchor: Point, direction: Point, gap: f64) -> Point {
        let side = |part: f64| (1.5 * part).clamp(-1.0, 1.0);
        let shift = Point::new(
            self.half.x * side(direction.x),
            self.half.y * side(direction.y),
        );
        anchor + direction * gap + shift
    }
}

/// Places for the label of a path, from its middle outwards.
pub(super) fn anchors_along(path: &[Point]) -> [Point; 5] {
    [0.5, 0.4, 0.6, 0.3, 0.7].map(|share| along(path, share))
}

impl Sheet {
    /// Puts a label exactly here.
    pub fn write(&mut self, label: UnplacedLabel, centre: Point) {
        let bounds = label.bounds(centre);
        self.taken.push(bounds.grown(2.0));
        self.include(bounds);
        let mut top = bounds.high.y;
        for (content, height) in label.lines {
            self.labels.push(Label {
                content,
                centre: Point::new(centre.x, top - height / 2.0),
                colour: label.colour,
                kind: label.kind,
            });
            top -= height;
        }
    }

    /// Whether a label could stand here and cover nothing.
    pub fn is_clear(&self, bounds: Rectangle, budget: &mut Budget) -> Result<bool, Fault> {
        budget.spend_each(self.taken.len() + self.lines.len(), 1)?;
        Ok(!self.taken.iter().any(|taken| taken.overlaps(bounds))
            && !self.lines.iter().any(|(_, line)| bounds.meets(*line)))
    }

    /// Puts a label beside one of the anchors, preferably the first, and away from `inside`.
    /// The search widens until there is room, so no label ever covers another.
    pub fn place(
        &mut self,
        label: UnplacedLabel,
        anchors: &[Point],
        inside: Point,
        budget: &mut Budget,
    ) -> Result<(), Fault> {
        let outwards = (anchors[0] - inside).unit();
        let mut best = (f64::INFINITY, anchors[0], outwards, LEAST_GAP);
        let mut gap = LEAST_GAP;
        while gap * GAP_COST < best.0 {
            let reach = gap + 2.0 * label.half.x.max(label.half.y) + 10.0;
            let area = Rectangle::holding(anchors.iter().copied()).grown(reach);
            let taken = Vec::from_iter(self.taken.iter().filter(|it| it.overlaps(area)));
            let lines = Vec::from_iter(self.lines.iter().filter(|it| area.meets(it.1)));
            budget.spend_each(self.taken.len() + self.lines.len(), 1)?;
            for (choice, &anchor) in (0..).zip(anchors) {
                budget.spend_each(10 + taken.len() + 2 * lines.len(), DIRECTIONS.into())?;
                for turn in 0..DIRECTIONS {
                    let direction = Point::at_angle(TAU * f64::from(turn) / f64::from(DIRECTIONS));
                    let bounds = label.bounds(label.beside(anchor, direction, gap));
                    let cost = gap * GAP_COST
                        + f64::from(choice) * ANCHOR_COST
                        + (1.0 - direction.dot(outwards)) * INWARD_COST;
                    if cost >= best.0 || taken.iter().any(|it| it.overlaps(bounds)) {
                        continue;
                    }
                    let cost = cost + cost_of_lines(bounds, &lines);
                    if cost < best.0 {
                        best = (cost, anchor, direction, gap);
                    }
                }
            }
            gap = gap * 1.25 + 3.0;
        }
        let (_, anchor, direction, gap) = best;
        if gap > GAP_WITH_LEADER {
            let leader = vec![anchor, anchor + direction * (gap - 1.0)];
            self.mark(Pen::new(Stroke::Thin, Colour::Grey), Outline::Path(leader))?;
        }
        let centre = label.beside(anchor, direction, gap);
        self.write(label, centre);
        Ok(())
    }
}

fn cost_of_lines(bounds: Rectangle, lines: &[&(usize, [Point; 2])]) -> f64 {
    let cost = |(margin, cost): (f64, f64)| {
        let area = bounds.grown(margin);
        let mut met = lines.iter().filter(|it| area.meets(it.1)).map(|it| it.0);
        // In a thicket every place is bad, so a third line adds nothing.
        match met.next() {
            None => 0.0,
            Some(first) if met.all(|number| number == first) => cost,
            Some(_) => 2.0 * cost,
        }
    };
    LINE_COSTS.into_iter().map(cost).sum()
}
