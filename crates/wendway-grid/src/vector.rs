//! Arithmetic on arrays of three coordinates.

use wendway_core::math;

pub(crate) type Vector = [f64; 3];

/// Applies `combine` to two triples, axis by axis.
#[inline(always)]
pub(crate) fn zip<A: Copy, B: Copy, T>(
    a: [A; 3],
    b: [B; 3],
    combine: impl Fn(A, B) -> T,
) -> [T; 3] {
    [combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2])]
}

/// Like `array::from_fn`, but sure to be inlined.
#[inline(always)]
pub(crate) fn each_axis<T>(value: impl Fn(usize) -> T) -> [T; 3] {
    [value(0), value(1), value(2)]
}

#[inline(always)]
pub(crate) fn scaled(way: Vector, factor: f64) -> Vector {
    each_axis(|axis| way[axis] * factor)
}

#[inline]
pub(crate) fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline]
pub(crate) fn length(vector: Vector) -> f64 {
    math::sqrt(dot(vector, vector))
}

#[inline]
pub(crate) fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
