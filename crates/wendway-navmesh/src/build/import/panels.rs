//! Telling panels, which walls and boxes are made of, from slivers.
//!
//! Exported navmeshes have slivers of any steepness and, in centimetres, of any height. A sliver
//! tapers to a point, while a panel has a plumb side and keeps its height away from that side.

use super::boxes::{Area, Vector};
use super::columns::{Columns, MOST_FACES};
use super::steep::SteepFace;

/// If a face is all or part of a panel, the foot and top of a line up that panel, in the coordinates
/// of the face's axis.
pub(super) fn line_up(face: &SteepFace, columns: &Columns<'_>) -> Option<[Vector; 2]> {
    let side = face.plumb_sides(face.axis).max_by(|a, b| rise(*a).total_cmp(&rise(*b)))?;
    let middle = columns.through(face, 0.5)?;
    let keeps_height =
        |share| columns.through(face, share).is_some_and(|end| 2.0 * rise(end) > rise(middle));
    if keeps_height(0.1) && keeps_height(0.9) {
        return Some(middle);
    }
    // A narrow panel that leans or tapers has no vertical line from foot to top near its ends.
    let opposite = opposite_side(face, side, columns)?;
    let halfway = |end: usize| [0, 1, 2].map(|axis| (side[end][axis] + opposite[end][axis]) / 2.0);
    Some(columns.extend(face.axis, [halfway(0), halfway(1)]))
}

/// How far the second point is above the first.
pub(super) fn rise([foot, top]: [Vector; 2]) -> f64 {
    top[2] - foot[2]
}

/// A plumb side across from `side`, of the same face or of one that shares an edge with it.
fn opposite_side(
    face: &SteepFace,
    side: [Vector; 2],
    columns: &Columns<'_>,
) -> Option<[Vector; 2]> {
    let near = columns.limits.near;
    let is_near = |a: Vector, b: Vector| (0..3).all(|axis| (a[axis] - b[axis]).abs() <= near);
    let shares_edge = |other: &&SteepFace| {
        let is_shared = |corner: &&Vector| other.corners.iter().any(|&at| is_near(at, **corner));
        face.corners.iter().filter(is_shared).nth(1).is_some()
    };
    let is_opposite = |other: &[Vector; 2]| {
        let common_rise = side[1][2].min(other[1][2]) - side[0][2].max(other[0][2]);
        2.0 * common_rise > rise(side).max(rise(*other))
            && (0..2).all(|end| !is_near(side[end], other[end]))
    };
    let nearby =
        columns.along(face.axis, Area::around(&face.corners).grown(near, 0.0)).take(MOST_FACES);
    nearby.filter(shares_edge).flat_map(|other| other.plumb_sides(face.axis)).find(is_opposite)
}
