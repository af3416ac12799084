//! Joining the holes in a region to its outline, which `rerecast` needs done before it can fill one.

use alloc::vec::Vec;

use glam::U16Vec3;
use rerecast::ContourSet;

use crate::geometry::plan::{Plan, area, pairs};

type Corner = (U16Vec3, u32);

/// Recast's outlines run clockwise in x and z, and so anticlockwise this way round.
fn flat(ring: &[Corner]) -> Vec<Plan> {
    ring.iter().map(|(at, _)| Plan { x: at.z.into(), y: at.x.into() }).collect()
}

/// Each hole becomes a part of its region's outline, by the shortest cut that crosses nothing. One that
/// has no such cut is left, for filling to refuse.
pub(super) fn join_holes(mut set: ContourSet) -> ContourSet {
    set.contours.sort_by_cached_key(|contour| {
        let ring = flat(&contour.vertices);
        (contour.region, area(&ring) < 0, ring.iter().copied().min())
    });
    for region in set.contours.chunk_by_mut(|a, b| a.region == b.region) {
        for hole in
            (1..region.len()).filter(|_| area(&flat(&region[0].vertices)) > 0).collect::<Vec<_>>()
        {
            let rings: Vec<Vec<Plan>> =
                region.iter().map(|contour| flat(&contour.vertices)).collect();
            if let Some((outer, inner)) =
                (area(&rings[hole]) < 0).then(|| shortest_cut(&rings, hole)).flatten()
            {
                let (corners, back) =
                    (core::mem::take(&mut region[hole].vertices), region[0].vertices[outer]);
                let round = corners.iter().copied().cycle().skip(inner).take(corners.len() + 1);
                region[0].vertices.splice(outer + 1..outer + 1, round.chain([back]));
            }
        }
    }
    set
}

/// The corners of the first ring and of the hole to cut between.
fn shortest_cut(rings: &[Vec<Plan>], hole: usize) -> Option<(usize, usize)> {
    let (outline, hole) = (&rings[0], &rings[hole]);
    let mut cuts: Vec<(usize, usize)> = (0..outline.len())
        .flat_map(|outer| (0..hole.len()).map(move |inner| (outer, inner)))
        .collect();
    cuts.sort_by_key(|&(outer, inner)| {
        (outline[outer] - hole[inner]).dot(outline[outer] - hole[inner])
    });
    cuts.into_iter().find(|&(outer, inner)| {
        let (a, b) = (outline[outer], hole[inner]);
        let is_in_the_way = |(c, d): (Plan, Plan)| {
            let parts = |from: Plan, to: Plan, one: Plan, other: Plan| {
                (to - from).cross(one - from).signum() * (to - from).cross(other - from).signum()
                    < 0
            };
            parts(a, b, c, d) && parts(c, d, a, b) || c != a && c != b && c.is_between(a, b)
        };
        a == b
            || leads_inside(outline, outer, b)
                && leads_inside(hole, inner, a)
                && !rings.iter().flat_map(|ring| pairs(ring)).any(is_in_the_way)
    })
}

/// Whether the way from a corner to `target` sets out on the left of the ring.
fn leads_inside(ring: &[Plan], corner: usize, target: Plan) -> bool {
    let [ahead, behind, way] =
        [ring[(corner + 1) % ring.len()], ring[(corner + ring.len() - 1) % ring.len()], target]
            .map(|point| point - ring[corner]);
    let (past_ahead, short_of_behind) = (ahead.cross(way) > 0, way.cross(behind) > 0);
    if ahead.cross(behind) > 0 {
        past_ahead && short_of_behind
    } else {
        past_ahead || short_of_behind
    }
}
