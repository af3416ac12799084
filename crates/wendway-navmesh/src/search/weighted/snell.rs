//! Where the cheapest way between two points crosses a border, by Snell's law.

use wendway_core::math;

use crate::geometry::plan::{Loose, distance};

/// A straight edge, from which points are measured.
#[derive(Clone, Copy, Debug)]
pub(super) struct Border {
    start: Loose,
    /// The unit vector along the edge.
    along: Loose,
    pub length: f64,
}

impl Border {
    #[inline]
    pub fn new(start: Loose, end: Loose) -> Self {
        let length = distance(start, end);
        Self { start, along: [0, 1].map(|axis| (end[axis] - start[axis]) / length), length }
    }

    /// How far along the edge a point is, and how far to its left.
    #[inline]
    pub fn measure(&self, point: Loose) -> Loose {
        let [x, y] = [point[0] - self.start[0], point[1] - self.start[1]];
        [x * self.along[0] + y * self.along[1], y * self.along[0] - x * self.along[1]]
    }

    /// The point that is this far along the edge.
    #[inline]
    pub fn point(&self, along: f64) -> Loose {
        [0, 1].map(|axis| self.start[axis] + self.along[axis] * along)
    }
}

/// How far along a border's whole line the cheapest way between two [measured](Border::measure) points meets it.
/// Each point has the weight of the ground between it and the border.
#[inline]
pub(super) fn crossing(first: (Loose, f64), second: (Loose, f64)) -> f64 {
    let (([cheap_along, cheap_depth], light), ([dear_along, dear_depth], heavy)) =
        if first.1 <= second.1 { (first, second) } else { (second, first) };
    let (cheap_depth, dear_depth) = (cheap_depth.abs().max(1e-6), dear_depth.abs());
    if light == heavy {
        return dear_along + (cheap_along - dear_along) * dear_depth / (cheap_depth + dear_depth);
    }
    let (run, ratio) = ((dear_along - cheap_along).abs(), light / heavy);
    // The tangents of the angles to the normal are `tangent` on the cheap side, and `bent` on the dear one.
    let bend = |tangent: f64| 1.0 / math::sqrt(1.0 + (1.0 - ratio * ratio) * tangent * tangent);
    // The run that the two tangents give is concave, so Newton's method climbs to the root from below.
    let most_bent = ratio / math::sqrt(1.0 - ratio * ratio);
    let mut tangent = (run / (cheap_depth + dear_depth * ratio))
        .max((run - dear_depth * most_bent) / cheap_depth);
    for _ in 0..2 {
        let factor = bend(tangent);
        let short = run - tangent * (cheap_depth + dear_depth * ratio * factor);
        tangent += short / (cheap_depth + dear_depth * ratio * factor * factor * factor);
    }
    let bent = ratio * tangent * bend(tangent);
    dear_along + libm::copysign(dear_depth * bent, cheap_along - dear_along)
}
