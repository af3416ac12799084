//! The faces that are too steep to be floors: walls, risers, and the slivers that bakers leave.

use alloc::vec::Vec;

use super::axis::{Axis, point_at};
use super::boxes::{Aabb, Vector};
use super::limits::Limits;
use super::soup::Soup;
use crate::geometry::plan::{distance, pairs};

/// The most that a steep face or edge moves sideways for each unit that it rises: 15 degrees.
const MOST_LEAN: f64 = 0.268;

/// A steep face with more corners than this is simplified, since it may be measured once for each.
const MOST_CORNERS: usize = 64;

#[derive(Debug)]
pub(super) struct SteepFace {
    /// The number of the face in the input.
    pub source: u32,
    pub corners: Vec<Vector>,
    /// Runs along the face.
    pub axis: Axis,
    /// The face's bounds in the coordinates of `axis`.
    pub extent: Aabb,
    /// Whether the face is only a line, seen from above.
    pub is_upright: bool,
}

/// The steep faces of a soup, in order.
pub(super) fn find(soup: &Soup, limits: &Limits) -> Vec<SteepFace> {
    let mut corners = Vec::new();
    let steep = soup.faces.iter().filter_map(|face| {
        let ring = soup.corners[face.corners.clone()].iter();
        corners.clear();
        corners.extend(ring.map(|&vertex| limits.vector(soup.vertices[vertex as usize])));
        SteepFace::new(face.source, &corners, limits)
    });
    steep.collect()
}

/// A polygon's normal, whose length is twice its area.
pub(super) fn normal(corners: &[Vector]) -> Vector {
    let mut sum = [0.0; 3];
    let from_first =
        |at: Vector| -> Vector { core::array::from_fn(|axis| at[axis] - corners[0][axis]) };
    for &[a, b] in corners.array_windows().skip(1) {
        let (a, b) = (from_first(a), from_first(b));
        sum[0] += a[1] * b[2] - a[2] * b[1];
        sum[1] += a[2] * b[0] - a[0] * b[2];
        sum[2] += a[0] * b[1] - a[1] * b[0];
    }
    sum
}

/// Whether a face with this normal is steep. One with no area is not.
pub(super) fn is_steep([x, y, up]: Vector) -> bool {
    up * up < MOST_LEAN * MOST_LEAN * (x * x + y * y)
}

impl SteepFace {
    /// `None` unless the polygon is steep, and more than a line seen from the side.
    fn new(source: u32, corners: &[Vector], limits: &Limits) -> Option<Self> {
        let [x, y, _] = Some(normal(corners)).filter(|&normal| is_steep(normal))?;
        let measure = |axis: Axis| {
            let local: Vec<_> = corners.iter().map(|&corner| axis.to_local(corner)).collect();
            (axis, Aabb::around(&local))
        };
        // A face's level direction is its axis, except in a sliver that climbs along its length.
        let (level, longest) =
            (measure(Axis::new(corners[0], [-y, x])?), measure(longest_axis(corners)?));
        let width = |extent: Aabb| extent.high[1] - extent.low[1];
        let narrowest = if width(longest.1) < width(level.1) { longest } else { level };
        let is_upright = width(narrowest.1) <= most_upright_width(corners, narrowest.0, limits);
        let (axis, extent) = if is_upright { narrowest } else { level };
        let has_height =
            distance([x, y], [0.0; 2]) > limits.near * (extent.high[0] - extent.low[0]);
        has_height.then(|| {
            let corners = simplified(corners, axis);
            Self { source, corners, axis, extent, is_upright }
        })
    }

    /// The foot and top of each edge that is steep when seen from the side, in the coordinates of
    /// `axis`. Walls and risers have such edges, and slivers seldom do.
    pub fn plumb_sides(&self, axis: Axis) -> impl Iterator<Item = [Vector; 2]> {
        plumb_sides(&self.corners, axis)
    }

    pub fn has_plumb_side(&self) -> bool {
        self.plumb_sides(self.axis).next().is_some()
    }

    /// The lowest and highest points of the face at a distance along `axis`, in its coordinates.
    pub fn section(&self, axis: Axis, along: f64) -> Option<[Vector; 2]> {
        let edges = pairs(&self.corners).map(|(a, b)| [axis.to_local(a), axis.to_local(b)]);
        let crossing = edges.filter(|[a, b]| (a[0] <= along) != (b[0] <= along));
        crossing.map(|edge| [point_at(edge, along); 2]).reduce(|[low, high], [at, _]| {
            [if at[2] < low[2] { at } else { low }, if at[2] > high[2] { at } else { high }]
        })
    }
}

/// How wide a face may be, seen from above, and still be upright. A thin sliver with no plumb side is
/// part of a baked surface and joins its neighbours as it is, so it is allowed little but rounding.
fn most_upright_width(corners: &[Vector], axis: Axis, limits: &Limits) -> f64 {
    match plumb_sides(corners, axis).next() {
        Some(_) => limits.near,
        None => limits.blur.max(limits.near / 10.0),
    }
}

fn plumb_sides(corners: &[Vector], axis: Axis) -> impl Iterator<Item = [Vector; 2]> {
    let edges = pairs(corners).map(|(a, b)| if a[2] < b[2] { [a, b] } else { [b, a] });
    let edges = edges.map(move |edge| edge.map(|end| axis.to_local(end)));
    edges.filter(|[foot, top]| (top[0] - foot[0]).abs() < MOST_LEAN * (top[2] - foot[2]))
}

/// The axis through two corners that are about the furthest apart, seen from above.
fn longest_axis(corners: &[Vector]) -> Option<Axis> {
    let furthest =
        |from: Vector| greatest(corners, |at| distance([at[0], at[1]], [from[0], from[1]]));
    let end = furthest(corners[0]);
    Axis::through(end, furthest(end))
}

/// The corners, or if there are very many, those that reach furthest in eight directions.
fn simplified(corners: &[Vector], axis: Axis) -> Vec<Vector> {
    if corners.len() <= MOST_CORNERS {
        return corners.to_vec();
    }
    let directions = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    let furthest = |(along, up): (i8, i8)| {
        greatest(corners, |at| f64::from(along) * axis.to_local(at)[0] + f64::from(up) * at[2])
    };
    directions.map(furthest).to_vec()
}

fn greatest(corners: &[Vector], measure: impl Fn(Vector) -> f64) -> Vector {
    corners.iter().copied().max_by(|&a, &b| measure(a).total_cmp(&measure(b))).unwrap_or_default()
}
