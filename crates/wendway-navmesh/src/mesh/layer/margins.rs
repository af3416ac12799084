//! The cutters that a layer has before any obstacle: a margin along each wall for a body that is wider than the
//! mesh was built for, and the ground under low ceilings for one that is taller.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::cutters::{Cutter, ROUNDNESS, least_cosine, widened};
use crate::MeshError;
use crate::geometry::convex::{Linear, Ring, Vertex, clip, hull, round_corner, trim};
use crate::geometry::plan::{Loose, Plan, REACH, distance, mix, nearest_share};
use crate::memory::try_extend;
use crate::mesh::{Body, NONE, NavMesh};

/// How far, on the lattice, a margin reaches behind its wall and beyond its ends, so that margins overlap.
const OVERLAP: f64 = 32.0;

/// A wall that a polygon has in sight.
#[derive(Clone, Copy, Debug)]
struct Sighting {
    polygon: u32,
    wall: u32,
    /// The shares of the wall between which lie its nearest points to the polygon's.
    stretch: [f32; 2],
}

/// Cutters take much memory and little time to make, so only what they are made from is kept.
#[derive(Clone, Debug)]
pub(super) struct Margins {
    body: Body,
    /// The width of the margin, on the lattice.
    width: f64,
    /// In order of polygon, and then of wall.
    sightings: Vec<Sighting>,
    /// Each polygon with each ceiling that is too low over it, in order.
    low_ceilings: Vec<(u32, u32)>,
}

impl Margins {
    pub fn new(base: &NavMesh, body: Body) -> Result<Self, MeshError> {
        let width = (body.clearance() - f64::from(base.agent_radius())).max(0.0) / base.frame.unit;
        let width = if width > 0.0 { width.clamp(OVERLAP, 4.0 * f64::from(REACH)) } else { 0.0 };
        let mut margins = Self { body, width, sightings: Vec::new(), low_ceilings: Vec::new() };
        let walls = (0..base.edges.len() as u32).filter(|&edge| base.edge(edge).twin == NONE);
        for wall in walls.filter(|_| width > 0.0) {
            let seen = flood(base, wall, (1.0 + ROUNDNESS) * width).into_iter();
            try_extend(
                &mut margins.sightings,
                seen.map(|(polygon, stretch)| Sighting { polygon, wall, stretch }),
            )?;
        }
        margins.sightings.sort_unstable_by_key(|it| (it.polygon, it.wall));
        if body.height > base.agent_height() {
            margins.low_ceilings = base.low_ceilings(body)?;
        }
        Ok(margins)
    }

    /// The polygons that have cutters, some more than once.
    pub fn polygons(&self) -> impl Iterator<Item = u32> {
        self.sightings.iter().map(|it| it.polygon).chain(self.low_ceilings.iter().map(|it| it.0))
    }

    pub fn cutters(&self, base: &NavMesh, polygon: u32) -> Vec<Cutter> {
        let sightings =
            &self.sightings[self.sightings.partition_point(|it| it.polygon < polygon)..];
        let sightings = sightings.iter().take_while(|it| it.polygon == polygon);
        let mut cutters: Vec<_> =
            sightings.map(|it| Cutter::blocking(self.margin(base, it))).collect();
        let ceilings = &self.low_ceilings[self.low_ceilings.partition_point(|it| it.0 < polygon)..];
        for &(_, ceiling) in ceilings.iter().take_while(|it| it.0 == polygon) {
            let room = (self.body.clearance() / base.frame.unit).max(OVERLAP);
            let low_part = base.low_part(&base.ceilings[ceiling as usize], polygon, self.body);
            cutters.push(Cutter::blocking(widened(&low_part, room, ROUNDNESS)));
        }
        cutters
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.sightings) + size_of_val(&*self.low_ceilings)
    }

    /// The strip along a wall, and the rounding at each end that is a corner. Two walls round their common corner
    /// with the very same points.
    fn margin(&self, base: &NavMesh, &Sighting { wall, stretch, .. }: &Sighting) -> Ring {
        let (from, to) = base.ends(wall);
        let (along, inwards) = (unit(to - from), left_of(to - from));
        let mut points: Vec<Vertex> = Vec::new();
        for (edge, outwards) in [(wall, -OVERLAP), (base.edge(wall).next, OVERLAP)] {
            let at = base.edge(edge).at;
            let beside = |depth: f64| {
                let [x, y] = [0, 1]
                    .map(|axis| at.loose()[axis] + outwards * along[axis] + depth * inwards[axis]);
                [x, y, 0.0]
            };
            points.push(beside(-OVERLAP));
            match base.corners.get(base.edge(edge).corner as usize).map(|corner| corner.walls) {
                None => points.push(beside(self.width)),
                Some([Plan::ZERO, _]) => {
                    points.push(beside(self.width));
                    points.extend(widened(&[at.vertex()], self.width, ROUNDNESS));
                }
                Some([leaving, arriving]) => round_corner(
                    at.loose(),
                    [left_of(leaving), left_of(-arriving)],
                    self.width,
                    least_cosine(ROUNDNESS),
                    &mut |[x, y]| points.push([x, y, 0.0]),
                ),
            }
        }
        // The rest of the wall may be on another floor.
        let (mut ring, run) = (hull(&mut points), Linear::through(along, from.vertex()));
        let [first, last] = stretch.map(|share| f64::from(share) * (to - from).length());
        let spare = 2.0 * self.width;
        trim(&mut ring, |corner| first - spare - run.at(corner));
        trim(&mut ring, |corner| run.at(corner) - last - spare);
        ring
    }
}

fn unit(way: Plan) -> Loose {
    way.loose().map(|part| part / way.length())
}

fn left_of(way: Plan) -> Loose {
    let [x, y] = unit(way);
    [-y, x]
}

/// The polygons with a point whose nearest wall may be this one, and be within `reach`. Each has the stretch of
/// the wall that matters to it.
///
/// The way from such a point to the wall is straight, and square to the wall unless it leads to an end. The flood
/// follows only such ways, and so never comes round to a floor above.
fn flood(base: &NavMesh, wall: u32, reach: f64) -> BTreeMap<u32, [f32; 2]> {
    let [start, end] = <[_; 2]>::from(base.ends(wall)).map(Plan::loose);
    let inwards =
        Linear::through(left_of(base.ends(wall).1 - base.ends(wall).0), [start[0], start[1], 0.0]);
    let gap = |[a, b]: [Loose; 2], at: Loose| distance(mix(a, b, nearest_share(a, b, at)), at);
    let is_on_wall =
        |edge| base.unrestricted().fan(edge).next().is_some_and(|it| base.edge(it).twin == NONE);
    let first = base.edge(wall).polygon;
    let (mut seen, mut waiting) = (BTreeMap::from([(first, [0.0_f32, 1.0])]), alloc::vec![first]);
    while let Some(polygon) = waiting.pop() {
        let known = seen[&polygon];
        for edge in base.record(polygon).edges.clone().filter(|&edge| base.edge(edge).twin != NONE)
        {
            let (a, b) = base.ends(edge);
            let ends = [a.loose(), b.loose()];
            let gaps = [
                gap(ends, start),
                gap(ends, end),
                gap([start, end], ends[0]),
                gap([start, end], ends[1]),
            ];
            let least = gaps.into_iter().fold(f64::INFINITY, f64::min);
            // No point of an edge between two walls is further from a wall than half the edge's length.
            let is_between_walls = || is_on_wall(edge) && is_on_wall(base.edge(edge).next);
            if least > reach || least > 0.51 * (b - a).length() && is_between_walls() {
                continue;
            }
            let near = clip(&[a.vertex(), b.vertex()], |corner| inwards.at(corner) - reach);
            let shares = near.iter().map(|&[x, y, _]| nearest_share(start, end, [x, y]) as f32);
            let stretch = [
                shares.clone().fold(f32::INFINITY, f32::min).max(known[0]),
                shares.fold(f32::NEG_INFINITY, f32::max).min(known[1]),
            ];
            if stretch[0] <= stretch[1] {
                let other = base.edge(base.edge(edge).twin).polygon;
                let old = seen.get(&other).copied();
                let new =
                    old.map_or(stretch, |old| [old[0].min(stretch[0]), old[1].max(stretch[1])]);
                if old != Some(new) {
                    seen.insert(other, new);
                    waiting.push(other);
                }
            }
        }
    }
    seen
}
