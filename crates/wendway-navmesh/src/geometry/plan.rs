//! Geometry seen from above, in whole numbers.

use core::ops::{Neg, Sub};

use wendway_core::math;

/// How far from the lattice's middle a mesh may reach. Points off the mesh may be twice as far, and
/// even then no product of two differences can overflow.
pub(crate) const REACH: i32 = 1 << 28;

/// No edge, corner or link.
pub(crate) const NONE: u32 = u32::MAX;

/// A point of the lattice, or the way from one to another. Turning from x to y is anticlockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub struct Plan {
    pub x: i32,
    pub y: i32,
}

/// A point in lattice coordinates that need not be whole numbers.
pub(crate) type Loose = [f64; 2];

impl Plan {
    pub(crate) const ZERO: Self = Self { x: 0, y: 0 };

    pub(crate) fn nearest([x, y]: Loose) -> Self {
        let [x, y] = [x, y]
            .map(|at| math::rint(at).clamp(f64::from(-2 * REACH), f64::from(2 * REACH)) as i32);
        Self { x, y }
    }

    /// The coordinate along axis 0 or 1.
    #[inline]
    pub(crate) fn along(self, axis: usize) -> i32 {
        if axis == 0 { self.x } else { self.y }
    }

    /// This point, with another coordinate along one axis.
    pub(crate) fn with(self, axis: usize, value: i32) -> Self {
        if axis == 0 { Self { x: value, ..self } } else { Self { y: value, ..self } }
    }

    /// Whether neither coordinate is further than `reach` from zero.
    pub(crate) fn is_within(self, reach: i32) -> bool {
        (-reach..=reach).contains(&self.x) && (-reach..=reach).contains(&self.y)
    }

    /// Above zero if `other` points to the left of this.
    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.y) - i64::from(self.y) * i64::from(other.x)
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    /// Whether `other` points just the same way.
    #[inline(always)]
    pub(crate) fn is_along(self, other: Self) -> bool {
        self.cross(other) == 0 && self.dot(other) > 0
    }

    /// Whether this point is on the segment from `a` to `b`, ends included.
    #[inline]
    pub(crate) fn is_between(self, a: Self, b: Self) -> bool {
        (a - self).cross(b - self) == 0 && (a - self).dot(b - self) <= 0
    }

    #[inline(always)]
    pub(crate) fn length(self) -> f64 {
        math::sqrt(self.dot(self) as f64)
    }

    #[inline(always)]
    pub(crate) fn loose(self) -> Loose {
        [self.x.into(), self.y.into()]
    }

    #[inline(always)]
    pub(crate) fn rough(self) -> [f32; 2] {
        [self.x as f32, self.y as f32]
    }

    /// The point with a height of 0.
    #[inline(always)]
    pub(crate) fn vertex(self) -> [f64; 3] {
        [self.x.into(), self.y.into(), 0.0]
    }
}

impl Sub for Plan {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Neg for Plan {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

#[inline(always)]
pub(crate) fn distance(a: Loose, b: Loose) -> f64 {
    let (x, y) = (a[0] - b[0], a[1] - b[1]);
    math::sqrt(x * x + y * y)
}

#[inline(always)]
pub(crate) fn mix(a: Loose, b: Loose, share: f64) -> Loose {
    [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]
}

/// Twice the area of a triangle, which is above zero if `point` is to the left of the way from `a` to `b`.
#[inline]
pub(crate) fn side(a: Loose, b: Loose, point: Loose) -> f64 {
    (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
}

/// How far along the segment from `a` to `b` its nearest point to `point` is, from 0 to 1.
#[inline]
pub(crate) fn nearest_share(a: Loose, b: Loose, point: Loose) -> f64 {
    let (x, y) = (b[0] - a[0], b[1] - a[1]);
    (((point[0] - a[0]) * x + (point[1] - a[1]) * y) / (x * x + y * y).max(f64::MIN_POSITIVE))
        .clamp(0.0, 1.0)
}

/// Each member of a ring with the next.
pub(crate) fn pairs<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> + Clone {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Twice the area of a ring of points, which is above zero if it runs anticlockwise.
pub(crate) fn area(ring: &[Plan]) -> i128 {
    pairs(ring).map(|(a, b)| i128::from(a.cross(b))).sum()
}

/// Whether a ring turns left, or not at all, at every corner, and goes round just once.
pub(crate) fn is_convex(ring: &[Plan]) -> bool {
    let sides = pairs(ring).map(|(a, b)| b - a);
    let turns = sides.clone().zip(sides.cycle().skip(1));
    turns.clone().all(|(a, b)| a.cross(b) > 0 || a.is_along(b))
        && turns.filter(|&(a, b)| a < Plan::ZERO && b > Plan::ZERO).count() == 1
}

/// The greater of two numbers, or `b` if either is NaN. This is one instruction, where `f64::max` is several, or on
/// WebAssembly a call.
#[inline]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
