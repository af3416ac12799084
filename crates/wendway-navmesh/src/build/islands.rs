//! Setting aside the islands that are too small, or inside a solid.

use alloc::vec::Vec;

use super::seams::slack;
use crate::geometry::plan::{Plan, area, pairs};
use crate::mesh::{Evidence, NONE, Parts, PolygonParts, SEAM};

/// An island is inside a solid if this share of its outline says so.
const MAJORITY: f32 = 0.7;

/// What is known of a polygon, or of an island.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    /// `None` unless it was baked.
    pub evidence: Option<Evidence>,
    pub was_in_use: bool,
}

struct Island {
    polygons: Vec<usize>,
    /// Its area, and the length of its open edges, on the lattice.
    area: f64,
    open_length: f64,
    standing: Standing,
}

/// Moves the polygons of useless islands to the dormant ones, and lists the open edges and the evidence of the rest.
/// Unless the mesh `has_new_ground`, each island stays as it was.
pub(super) fn sort_islands(parts: &mut Parts, standings: &[Standing], has_new_ground: bool) {
    let corners =
        parts.polygons.iter().enumerate().flat_map(|(at, it)| it.corners.iter().map(move |_| at));
    let owners: Vec<usize> = corners.collect();
    let islands = find_islands(&parts.polygons, &owners, standings);
    let largest = islands.iter().map(|island| island.area).fold(0.0, f64::max);
    let least = f64::from(parts.tiling.least_island) / (parts.frame.unit * parts.frame.unit);
    let (mut is_kept, mut is_settled) =
        (alloc::vec![true; standings.len()], alloc::vec![true; standings.len()]);
    for island in &islands {
        let Standing { evidence: Some(Evidence { solid, room }), was_in_use } = island.standing
        else {
            continue;
        };
        // The rooms of a level whose faces are inside out look like a solid, but are large and of no plain shape.
        let may_be_rooms = || island.area >= largest / 4.0 && !is_nearly_convex(parts, island);
        let looks_solid = solid > MAJORITY * (solid + room);
        let is_useful = || island.area >= least && (!looks_solid || may_be_rooms());
        // An island that goes on into a tile that is not there can be judged only for the time being.
        let is_whole = island.open_length <= 2.0 * slack(parts);
        // In a tile, the largest island of the level may be missing.
        let is_final = is_whole && !(looks_solid && parts.tiling.is_edited);
        let keeps =
            if has_new_ground { was_in_use && !is_whole || is_useful() } else { was_in_use };
        island
            .polygons
            .iter()
            .for_each(|&polygon| (is_kept[polygon], is_settled[polygon]) = (keeps, is_final));
    }
    let mut counts = [0, 0];
    let mut number = |&owner: &usize| {
        counts[usize::from(is_kept[owner])] += 1;
        counts[usize::from(is_kept[owner])] - 1
    };
    let numbers: Vec<u32> = owners.iter().map(&mut number).collect();
    let mut edges = numbers.iter();
    for (at, mut polygon) in core::mem::take(&mut parts.polygons).into_iter().enumerate() {
        for ((_, twin), &edge) in polygon.corners.iter_mut().zip(&mut edges) {
            *twin = numbers.get(*twin as usize).copied().unwrap_or(*twin);
            if is_kept[at] && *twin == SEAM {
                parts.tiling.open_edges.push(edge);
                *twin = NONE;
            }
        }
        if is_kept[at] {
            parts.polygons.push(polygon);
            parts.tiling.evidence.push(
                standings[at]
                    .evidence
                    .map(|seen| if is_settled[at] { Evidence::ROOM } else { seen }),
            );
        } else {
            parts.tiling.dormant.push((polygon, standings[at].evidence.unwrap_or_default()));
        }
    }
}

/// `owners` has the polygon of each edge.
fn find_islands(
    polygons: &[PolygonParts],
    owners: &[usize],
    standings: &[Standing],
) -> Vec<Island> {
    let (mut islands, mut is_seen, mut ring) =
        (Vec::new(), alloc::vec![false; polygons.len()], Vec::new());
    for first in 0..polygons.len() {
        if core::mem::replace(&mut is_seen[first], true) {
            continue;
        }
        let standing = Standing { evidence: Some(Evidence::default()), was_in_use: false };
        let (mut island, mut done) =
            (Island { polygons: alloc::vec![first], area: 0.0, open_length: 0.0, standing }, 0);
        while let Some(&polygon) = island.polygons.get(done) {
            let corners = &polygons[polygon].corners;
            let neighbours = corners.iter().filter_map(|corner| owners.get(corner.1 as usize));
            island
                .polygons
                .extend(neighbours.filter(|&&next| !core::mem::replace(&mut is_seen[next], true)));
            ring.clear();
            ring.extend(corners.iter().map(|corner| corner.0));
            island.area += area(&ring) as f64 / 2.0;
            let open_edges = pairs(corners).filter(|(from, _)| from.1 == SEAM);
            island.open_length +=
                open_edges.map(|(from, to)| (to.0 - from.0).length()).sum::<f64>();
            let Standing { evidence, was_in_use } = &mut island.standing;
            let both = evidence.zip(standings[polygon].evidence);
            *evidence =
                both.map(|(a, b)| Evidence { solid: a.solid + b.solid, room: a.room + b.room });
            *was_in_use |= standings[polygon].was_in_use;
            done += 1;
        }
        islands.push(island);
    }
    islands
}

/// Whether an island is convex, or nearly so.
fn is_nearly_convex(parts: &Parts, island: &Island) -> bool {
    let slack = slack(parts);
    let edges =
        || island.polygons.iter().flat_map(|&polygon| pairs(&parts.polygons[polygon].corners));
    let walls =
        edges().filter(|(from, to)| from.1 == NONE && (to.0 - from.0).length() > 4.0 * slack);
    walls.into_iter().all(|((from, _), (to, _))| {
        let is_behind = |point: Plan| {
            ((to - from).cross(point - from) as f64)
                < -(slack + 0.05 * (point - from).length()) * (to - from).length()
        };
        !edges().any(|(corner, _)| is_behind(corner.0))
    })
}
