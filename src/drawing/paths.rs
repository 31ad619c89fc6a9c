//! Curves, as lists of points to be joined by straight lines.

use crate::maths::plane::Point;

/// The number of straight pieces in one bow, or between two points of a smooth path.
const PIECES: u32 = 16;

/// Part of a circle, from one angle to another.
pub(crate) fn arc(centre: Point, radius: f64, [start, end]: [f64; 2], pieces: u32) -> Vec<Point> {
    let angle = |piece| start + (end - start) * f64::from(piece) / f64::from(pieces);
    let point = |piece| centre + Point::at_angle(angle(piece)) * radius;
    (0..=pieces).map(point).collect()
}

/// The Catmull–Rom spline through three points or more. Its first and last spans are parabolas.
pub(super) fn smooth(points: &[Point]) -> Vec<Point> {
    let last = points.len() - 1;
    let inner = |at: usize| (points[at + 1] - points[at - 1]) * (1.0 / 6.0);
    let tangent = |at: usize| match at {
        0 => (points[1] - points[0]) * (2.0 / 3.0) - inner(1),
        _ if at == last => (points[at] - points[at - 1]) * (2.0 / 3.0) - inner(at - 1),
        _ => inner(at),
    };
    let mut path = vec![points[0]];
    for at in 0..last {
        let (from, to) = (points[at], points[at + 1]);
        let (near, far) = (from + tangent(at), to - tangent(at + 1));
        for piece in 1..=PIECES / 2 {
            let t = f64::from(2 * piece) / f64::from(PIECES);
            let (a, b, c) = (
                from.towards(near, t),
                near.towards(far, t),
                far.towards(to, t),
            );
            path.push(a.towards(b, t).towards(b.towards(c, t), t));
        }
    }
    path
}

/// A path with the same ends, whose middle is moved to its left.
pub(super) fn bowed(path: &[Point], bow: f64) -> Vec<Point> {
    let (from, to) = (path[0], path[path.len() - 1]);
    if bow == 0.0 {
        return path.to_vec();
    }
    if path.len() == 2 {
        let point = |piece| from.towards(to, f64::from(piece) / f64::from(PIECES));
        return bowed(&Vec::from_iter((0..=PIECES).map(point)), bow);
    }
    let left = (to - from).unit().normal() * bow;
    let moved = |(index, &point): (usize, &Point)| {
        let t = index as f64 / (path.len() - 1) as f64;
        point + left * (4.0 * t * (1.0 - t))
    };
    path.iter().enumerate().map(moved).collect()
}

pub(super) fn segments(path: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    path.array_windows().copied()
}

/// The point a share of the way along a path, by length.
pub(super) fn along(path: &[Point], share: f64) -> Point {
    let length = |[from, to]: [Point; 2]| (to - from).length();
    let mut left = share * segments(path).map(length).sum::<f64>();
    for segment @ [from, to] in segments(path) {
        if left < length(segment) {
            return from.towards(to, left / length(segment));
        }
        left -= length(segment);
    }
    path[path.len() - 1]
}

/// Cuts off the end of a path that lies inside a region, unless all of it does.
pub(super) fn trim_end(path: &mut Vec<Point>, is_inside: impl Fn(Point) -> bool) {
    let Some(last) = path.iter().rposition(|&point| !is_inside(point)) else {
        return;
    };
    let Some(mut inside) = path.get(last + 1).copied() else {
        return;
    };
    let mut outside = path[last];
    for _ in 0..20 {
        let middle = outside.towards(inside, 0.5);
        match is_inside(middle) {
            true => inside = middle,
            false => outside = middle,
        }
    }
    path.truncate(last + 1);
    path.push(outside);
}
