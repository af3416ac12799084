//! Between the world and a mesh's lattice.

use wendway_core::{Point, Space, math};

use crate::geometry::plan::{Loose, REACH};

/// Where a lattice lies in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// Which way is up.
    pub space: Space,
    /// The level coordinates of the lattice's middle.
    pub middle: [f64; 2],
    /// The lattice's spacing. It is a power of two, so whole numbers and their halves stay exact.
    pub unit: f64,
}

/// A position's level coordinates and its height.
#[inline]
pub(crate) fn split(space: Space, Point { x, y, z }: Point) -> (Loose, f32) {
    if space == Space::YUp { ([x.into(), z.into()], y) } else { ([x.into(), y.into()], z) }
}

/// Undoes [`split`].
#[inline]
pub(crate) fn join(space: Space, [x, y]: Loose, height: f32) -> Point {
    if space == Space::YUp {
        Point::new(x as f32, height, y as f32)
    } else {
        Point::new(x as f32, y as f32, height)
    }
}

impl Frame {
    /// The finest lattice that holds `points`, and their greatest extent along a level axis.
    pub(crate) fn around(space: Space, points: impl Iterator<Item = Point>) -> (Self, f64) {
        let boxes = points.map(|point| split(space, point).0).map(|at| (at, at));
        let (low, high) = boxes
            .reduce(|(low, high), (at, _)| {
                (
                    [0, 1].map(|axis| low[axis].min(at[axis])),
                    [0, 1].map(|axis| high[axis].max(at[axis])),
                )
            })
            .unwrap_or_default();
        let extent = (high[0] - low[0]).max(high[1] - low[1]);
        let unit = libm::ldexp(1.0, libm::frexp(extent.max(1e-9) * 1.001 / f64::from(2 * REACH)).1);
        let middle = [0, 1].map(|axis| math::rint((low[axis] + high[axis]) / 2.0 / unit) * unit);
        (Self { space, middle, unit }, extent)
    }

    /// From the world's level coordinates to the lattice's.
    #[inline]
    pub(crate) fn local(self, level: Loose) -> Loose {
        [0, 1].map(|axis| (level[axis] - self.middle[axis]) / self.unit)
    }

    /// Undoes [`local`](Self::local).
    #[inline]
    pub(crate) fn global(self, at: Loose) -> Loose {
        [0, 1].map(|axis| at[axis] * self.unit + self.middle[axis])
    }

    #[inline]
    pub(crate) fn to_lattice(self, position: Point) -> (Loose, f32) {
        let (level, height) = split(self.space, position);
        (self.local(level), height)
    }

    #[inline]
    pub(crate) fn to_world(self, at: Loose, height: f32) -> Point {
        join(self.space, self.global(at), height)
    }

    /// How far, on the lattice, rounding may have moved a position near `at`.
    pub(crate) fn blur(self, at: Loose) -> f64 {
        let size = |axis: usize| (at[axis] + self.middle[axis] / self.unit).abs();
        4.0 + 2.0 * size(0).max(size(1)).max(REACH.into()) * f64::from(f32::EPSILON)
    }
}
