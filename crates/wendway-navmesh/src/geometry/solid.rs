//! Vectors and faces in three dimensions.

use wendway_core::math;

use crate::geometry::convex::{Vertex, edges};

#[inline(always)]
pub(crate) fn minus(a: Vertex, b: Vertex) -> Vertex {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(always)]
pub(crate) fn dot(a: Vertex, b: Vertex) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
pub(crate) fn cross(a: Vertex, b: Vertex) -> Vertex {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

#[inline]
pub(crate) fn length(vector: Vertex) -> f64 {
    math::sqrt(dot(vector, vector))
}

/// A normal of a face, by Newell's method. Its length is twice the face's area.
#[inline]
pub(crate) fn normal(ring: &[Vertex]) -> Vertex {
    edges(ring).fold([0.0; 3], |[x, y, z], (a, b)| {
        let (a, b) = (minus(a, ring[0]), minus(b, ring[0]));
        [
            x + a[1] * b[2] - a[2] * b[1],
            y + a[2] * b[0] - a[0] * b[2],
            z + a[0] * b[1] - a[1] * b[0],
        ]
    })
}
