//! A level line to measure along, such as the foot of a wall.

use super::boxes::Vector;
use crate::geometry::plan::{Loose, distance};

#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    origin: Loose,
    /// Of length 1.
    direction: Loose,
}

impl Axis {
    /// The first of the world's two level axes.
    pub const FIRST: Self = Self { origin: [0.0; 2], direction: [1.0, 0.0] };

    /// The axis from `origin` in a direction, unless that is zero.
    pub fn new([x, y, _]: Vector, direction: Loose) -> Option<Self> {
        let length = distance(direction, [0.0; 2]);
        (length > 0.0).then(|| Self { origin: [x, y], direction: direction.map(|at| at / length) })
    }

    /// The axis from `a` towards `b`, unless one is straight above the other.
    pub fn through(a: Vector, b: Vector) -> Option<Self> {
        Self::new(a, [b[0] - a[0], b[1] - a[1]])
    }

    /// How far a point is along the axis, how far to its left, and how high.
    pub fn to_local(self, [x, y, height]: Vector) -> Vector {
        let ([x, y], [cos, sin]) = ([x - self.origin[0], y - self.origin[1]], self.direction);
        [x * cos + y * sin, y * cos - x * sin, height]
    }

    /// Undoes [`to_local`](Self::to_local).
    pub fn to_world(self, [along, left, height]: Vector) -> Vector {
        let ([x, y], [cos, sin]) = (self.origin, self.direction);
        [x + along * cos - left * sin, y + along * sin + left * cos, height]
    }

    /// The sine of the angle between two axes, without its sign.
    pub fn skew(self, other: Self) -> f64 {
        let ([a, b], [c, d]) = (self.direction, other.direction);
        (a * d - b * c).abs()
    }
}

/// The point of the line through `a` and `b` whose first coordinate is `along`. Theirs must differ.
pub(super) fn point_at([a, b]: [Vector; 2], along: f64) -> Vector {
    let share = (along - a[0]) / (b[0] - a[0]);
    [along, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share]
}
