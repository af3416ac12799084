//! The funnel algorithm: the shortest path through a given sequence of edges.

use alloc::vec::Vec;

use super::query::{Bend, Site};
use crate::NavMesh;
use crate::geometry::plan::Plan;

/// Adds the bends from the last of `bends`, if there is one, across each of `crossed`, to `end`.
///
/// The funnel is what can be seen from the last bend through all the edges since. When one of its
/// sides passes the other, the path turns at the vertex that held the other.
pub(super) fn pull_taut(mesh: &NavMesh, crossed: &[u32], end: Site, bends: &mut Vec<Bend>) {
    let Some(mut apex) = bends.last().map(|bend| bend.site.1) else {
        return bends.push(Bend::new(end));
    };
    // The right side and the left: the direction of each, and the number of the edge that set it.
    let (mut funnel, mut at): (Option<[(Plan, usize); 2]>, _) = (None, 0);
    while at <= crossed.len() {
        let (right, left) = crossed.get(at).map_or((end.1, end.1), |&edge| mesh.ends(edge));
        let ways = [right - apex, left - apex];
        if funnel.is_none() && apex.is_between(right, left) {
            at += 1;
            continue;
        }
        let sides = funnel.get_or_insert(ways.map(|way| (way, at)));
        let mut passed = None;
        for (side, inwards) in [(0, 1), (1, -1)] {
            let (way, (own, _), (other, _)) = (ways[side], sides[side], sides[1 - side]);
            if passed.is_none() && (inwards * own.cross(way) > 0 || own.is_along(way)) {
                if inwards * other.cross(way) > 0 {
                    passed = Some(1 - side);
                } else {
                    sides[side] = (way, at);
                }
            }
        }
        // A funnel of no width could not tell going on from doubling back to another floor, so the path is
        // pinned at the first of its two vertices.
        if passed.is_none() && at < crossed.len() && sides[0].0.is_along(sides[1].0) {
            passed = (0..2).min_by_key(|&side| (sides[side].1, sides[side].0.dot(sides[side].0)));
        }
        if let Some(side) = passed {
            at = sides[side].1;
            let (edge, (right, left)) = (mesh.edge(crossed[at]), mesh.ends(crossed[at]));
            (apex, funnel) = ([right, left][side], None);
            bends.push(Bend::new((mesh.edge(edge.twin).polygon, apex)));
        }
        at += 1;
    }
    bends.push(Bend::new(end));
}
