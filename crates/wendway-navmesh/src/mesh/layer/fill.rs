//! Filling a cell with convex polygons that keep to its outline.
//!
//! The cell is triangulated with its border and its outline as constraints, and each triangle is judged by its
//! middle. So whatever rounding does to the outline, the pieces are sound and fit the border exactly.

use alloc::vec::Vec;

use super::cells::Side;
use super::outline::SNAP;
use crate::geometry::delaunay::Delaunay;
use crate::geometry::merge::merge;
use crate::geometry::plan::{Loose, Plan, distance, is_convex, mix, nearest_share, pairs};
use crate::geometry::tree::Bounds;
use crate::mesh::NONE;

/// A segment is led through every vertex that is this near, which is as far as snapping can have moved the two.
const DETOUR: f64 = 3.0 * SNAP;

/// A convex polygon. Its twins are numbered through the pieces of its cell.
pub(super) struct Piece {
    pub corners: Vec<(Plan, u32)>,
    pub kind: u8,
}

/// `kind_at` gives the kind of the ground at a point, or `None` where that is blocked.
pub(super) fn fill(
    border: &[Side],
    segments: &[[Plan; 2]],
    kind_at: impl Fn(Loose) -> Option<u8>,
) -> Vec<Piece> {
    let ring: Vec<Plan> = border.iter().map(|side| side.from).collect();
    if segments.is_empty() && is_convex(&ring) {
        let corners = ring.iter().map(|&at| (at, NONE)).collect();
        return kind_at(middle_of(&ring)).map(|kind| Piece { corners, kind }).into_iter().collect();
    }
    let plane = triangulate(&ring, segments);

    let (mut corners, mut kinds, mut edges) = (Vec::new(), Vec::new(), Vec::new());
    let mut numbers = alloc::vec![NONE; 3 * plane.triangles().len()];
    for (face, triangle) in plane.triangles().enumerate().filter(|it| encloses(&ring, it.1)) {
        if let Some(kind) = kind_at(middle_of(&triangle)) {
            for (edge, number) in numbers.iter_mut().enumerate().skip(3 * face).take(3) {
                *number = edges.len() as u32;
                edges.push(edge);
            }
            corners.extend(triangle);
            kinds.push(kind);
        }
    }
    let twins: Vec<u32> =
        edges.iter().map(|&edge| plane.twin(edge).map_or(NONE, |twin| numbers[twin])).collect();
    let faces: Vec<_> = (0..kinds.len()).map(|face| 3 * face..3 * face + 3).collect();
    let merged =
        merge(&corners, &faces, &twins, |edge| kinds[edge / 3] == kinds[twins[edge] as usize / 3]);
    let pieces = merged.into_iter();
    pieces.map(|it| Piece { kind: kinds[it.faces[0] as usize], corners: it.corners }).collect()
}

fn middle_of(ring: &[Plan]) -> Loose {
    [0, 1].map(|axis| {
        ring.iter().map(|at| f64::from(at.along(axis))).sum::<f64>() / ring.len() as f64
    })
}

fn triangulate(ring: &[Plan], segments: &[[Plan; 2]]) -> Delaunay {
    let mut points = ring.to_vec();
    let mut number_of = |at: Plan| {
        let is_near = |other: &Plan| (*other - at).dot(*other - at) < (SNAP * SNAP) as i64;
        let same = ring.iter().position(|&other| other == at);
        same.or_else(|| points.iter().position(is_near)).unwrap_or_else(|| {
            points.push(at);
            points.len() - 1
        })
    };
    let mut segments: Vec<_> = segments.iter().map(|ends| ends.map(&mut number_of)).collect();
    segments.iter_mut().for_each(|ends| ends.sort_unstable());
    segments.sort_unstable();
    segments.dedup();

    // A constraint that would cross an earlier one is left out. Only one as short as a detour can.
    let mut constraints: Vec<[Plan; 2]> = pairs(ring).map(Into::into).collect();
    let mut stops = Vec::new();
    for [from, to] in segments {
        let (a, b) = (points[from].loose(), points[to].loose());
        let bounds = Bounds::around([points[from], points[to]]);
        for (number, point) in
            points.iter().enumerate().filter(|it| bounds.holds(*it.1, DETOUR as i32))
        {
            let share = nearest_share(a, b, point.loose());
            if 0.0 < share && share < 1.0 && distance(mix(a, b, share), point.loose()) < DETOUR {
                stops.push((share, number));
            }
        }
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        stops.drain(..).map(|stop| stop.1).chain([to]).fold(from, |last, next| {
            constraints.push([points[last], points[next]]);
            next
        });
    }
    Delaunay::new(&points, &constraints)
}

/// Whether the middle of a triangle is inside a ring, by the exact count of the ring's crossings of a ray.
fn encloses(ring: &[Plan], triangle: [Plan; 3]) -> bool {
    // Three times the way from the middle to a corner is a whole number.
    let from_middle = |corner: Plan| {
        [0, 1].map(|axis| {
            triangle.iter().map(|at| i64::from((corner - *at).along(axis))).sum::<i64>()
        })
    };
    let crosses = |&(a, b): &(Plan, Plan)| {
        let ([ax, ay], [bx, by]) = (from_middle(a), from_middle(b));
        (ay > 0) != (by > 0) && (ax * by > ay * bx) == (by > 0)
    };
    pairs(ring).filter(crosses).count() % 2 == 1
}
