//! Joining a vertex to the middle of another face's edge, where the two faces run side by side.

use alloc::vec::Vec;

use super::Tolerance;
use super::soup::{CORNER_BYTES, FACE_BYTES, Soup};
use crate::MeshError;
use crate::geometry::plan::{distance, mix, nearest_share, side};
use crate::geometry::tree::{Bounds, Tree};
use crate::memory::{check_room, try_extend};
use crate::mesh::{NONE, Spot};

/// The most bytes that the lists and the tree of ends take for each edge that has no twin.
const LONE_EDGE_BYTES: usize = 256;

/// Adds corners to the edges that have no twin, and returns how many.
pub(super) fn join(soup: &mut Soup, tolerance: Tolerance) -> Result<usize, MeshError> {
    let spot = |vertex: u32| soup.vertices[vertex as usize];
    let ((twins, _), is_wall) = (soup.twins(), soup.wall_test());
    check_room([(twins.iter().filter(|&&twin| twin == NONE).count(), LONE_EDGE_BYTES)])?;
    let lone: Vec<(usize, (u32, u32))> = soup
        .edges()
        .enumerate()
        .filter(|&(number, edge)| twins[number] == NONE && !is_wall(edge))
        .collect();
    // The ends of those edges, twice the edge's place and 0 or 1, grouped by where they are from above.
    let vertex_at =
        |end: usize| if end.is_multiple_of(2) { lone[end / 2].1.0 } else { lone[end / 2].1.1 };
    let mut ends: Vec<_> = (0..2 * lone.len()).map(|end| (spot(vertex_at(end)).at, end)).collect();
    ends.sort_unstable();
    let groups: Vec<_> = ends.chunk_by(|a, b| a.0 == b.0).collect();
    let tree = Tree::new(groups.iter().map(|group| Bounds::of(group[0].0)));
    // An edge, how far along it a vertex belongs, and the vertex.
    let mut added: Vec<(usize, f64, u32)> = Vec::new();
    for &(edge, (from, to)) in &lone {
        let (a, b) = (spot(from), spot(to));
        let share = |end: usize| {
            let (own, other) = (spot(vertex_at(end)), spot(vertex_at(end ^ 1)));
            let (c, d, beyond) =
                if end.is_multiple_of(2) { (own, other, a) } else { (other, own, b) };
            let runs_beside = || {
                (b.at - a.at).dot(d.at - c.at) < 0
                    && share_along(a, b, other, tolerance)
                        .or_else(|| share_along(c, d, beyond, tolerance))
                        .is_some()
            };
            share_along(a, b, own, tolerance)
                .filter(|&share| 0.0 < share && share < 1.0 && runs_beside())
        };
        let mut outcome = Ok(());
        tree.search(
            tolerance.level,
            |bounds| gap(bounds, a, b),
            |group| {
                let between =
                    groups[group as usize].iter().take_while(|end| end.0 != a.at && end.0 != b.at);
                let found =
                    between.filter_map(|&(_, end)| Some((edge, share(end)?, vertex_at(end))));
                if let Err(error) = try_extend(&mut added, found) {
                    outcome = Err(error);
                }
                tolerance.level
            },
        );
        outcome?;
    }
    added.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
    added.dedup();
    soup.check_room([0, CORNER_BYTES, FACE_BYTES], added.len().saturating_mul(2 * CORNER_BYTES))?;

    let (mut added, mut ring, mut count) = (added.into_iter().peekable(), Vec::new(), 0);
    soup.rebuild(|soup, face, corners| {
        ring.clear();
        for (edge, &vertex) in face.corners.clone().zip(corners) {
            ring.push(vertex);
            while let Some((.., vertex)) = added.next_if(|added| added.0 == edge) {
                ring.extend((!corners.contains(&vertex)).then_some(vertex));
            }
        }
        count += ring.len() - corners.len();
        soup.add(face, &ring);
    });
    Ok(count)
}

/// How far along the edge from `a` to `b` a spot lies, if it is on it within the tolerance.
fn share_along(a: Spot, b: Spot, spot: Spot, tolerance: Tolerance) -> Option<f64> {
    let share = nearest_share(a.at.loose(), b.at.loose(), spot.at.loose());
    let height = a.height + (b.height - a.height) * share as f32;
    let is_near =
        distance(mix(a.at.loose(), b.at.loose(), share), spot.at.loose()) <= tolerance.level;
    (is_near && (height - spot.height).abs() <= tolerance.height).then_some(share)
}

/// A distance that nothing in a box can be nearer than to the edge from `a` to `b`.
fn gap(bounds: &Bounds, a: Spot, b: Spot) -> f64 {
    let (edge, line) = (Bounds::of(a.at).union(Bounds::of(b.at)), b.at - a.at);
    let (below, above) = (edge.low - bounds.high, bounds.low - edge.high);
    let (middle, size) =
        (mix(bounds.low.loose(), bounds.high.loose(), 0.5), (bounds.high - bounds.low).loose());
    let spread = (size[0] * f64::from(line.y.abs()) + size[1] * f64::from(line.x.abs())) / 2.0;
    let aside = (side(a.at.loose(), b.at.loose(), middle).abs() - spread) / line.length() - 1.0;
    aside.max(below.x.max(below.y).max(above.x).max(above.y).into())
}
