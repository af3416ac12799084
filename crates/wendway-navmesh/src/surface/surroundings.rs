//! The walls near a place: the nearest, and half-planes that together leave only walkable ground.

use alloc::collections::{BTreeSet, BinaryHeap};
use core::cmp::Reverse;

use crate::Place;
use crate::geometry::plan::{Loose, distance, mix, nearest_share, side};
use crate::mesh::AgentView;

/// A flood visits at most this many polygons.
const MOST_POLYGONS: usize = 24;
/// Of the walls that a flood finds, this many are kept, the nearest.
const MOST_WALLS: usize = 12;
/// Nearer than this to a wall, on the lattice, rounding hides which way its nearest point lies.
const BLUR: f64 = 16.0;

/// An edge that cannot be crossed, as seen from a place.
#[derive(Clone, Copy, Default)]
struct Wall {
    /// The offsets of the edge's ends.
    ends: [Loose; 2],
    /// The unit vector towards the edge's nearest point.
    direction: Loose,
    gap: f64,
}

impl Wall {
    /// Whether all of `other` is behind the line through this wall's nearest point.
    fn hides(&self, other: &Self) -> bool {
        let depth =
            |end: &Loose| end[0] * self.direction[0] + end[1] * self.direction[1] - self.gap;
        other.ends.iter().all(|end| depth(end) > -2.0 * BLUR)
    }
}

impl AgentView<'_> {
    /// The nearest place of a wall on the same floor, if one is within `reach`, and the unit normal of that wall, which
    /// points away from it.
    pub(super) fn nearest_wall(self, place: Place, reach: f64) -> Option<(Place, Loose)> {
        let (mesh, at) = (self.mesh, place.at.loose());
        let nearest = |edge: u32| {
            let (a, b) = (mesh.ends(edge).0.loose(), mesh.ends(edge).1.loose());
            mix(a, b, nearest_share(a, b, at))
        };
        let (mut open, mut seen, mut polygon) = (BinaryHeap::new(), BTreeSet::new(), place.polygon);
        loop {
            if seen.insert(polygon) {
                // Ties go by the edges' ends, since the edges' numbers depend on the history of edits.
                let edges = mesh.record(polygon).edges.clone();
                let ranked = edges
                    .map(|edge| (distance(nearest(edge), at).to_bits(), mesh.ends(edge), edge));
                open.extend(ranked.filter(|edge| f64::from_bits(edge.0) <= reach).map(Reverse));
            }
            let Reverse((_, (start, end), edge)) = open.pop()?;
            let Some(twin) = self.across(edge) else {
                let (own, along) = (mesh.edge(edge).polygon, end - start);
                let normal =
                    [f64::from(-along.y), along.x.into()].map(|part| part / along.length());
                return Some((mesh.place(own, mesh.round_to_lattice(own, nearest(edge))), normal));
            };
            polygon = mesh.edge(twin).polygon;
        }
    }

    /// Visits the walls within `reach` of a place, on its own floor and nearest first: the unit vector towards
    /// each, and its distance on the lattice. Returns the distance within which no wall was missed.
    pub(super) fn visit_walls(
        self,
        place: Place,
        reach: f64,
        mut visit: impl FnMut(Loose, f64),
    ) -> f64 {
        let (mut walls, mut count) = ([Wall::default(); MOST_WALLS + 1], 0);
        let covered = self.flood_for_walls(place, reach, |wall| {
            let at = walls[..count].partition_point(|other| other.gap <= wall.gap);
            walls.copy_within(at..count, at + 1);
            (walls[at], count) = (wall, MOST_WALLS.min(count + 1));
        });
        // The end of the next wall along would otherwise stop an agent that slides beside this one.
        let mut kept = 0;
        for at in 0..count {
            let wall = walls[at];
            match walls[..kept].iter_mut().find(|nearer| nearer.hides(&wall)) {
                None => (walls[kept], kept) = (wall, kept + 1),
                // At the tip of a corner, the way on may lead round either side.
                Some(nearer) if wall.gap <= BLUR => {
                    let sum = mix(nearer.direction, wall.direction, 0.499);
                    nearer.direction = sum.map(|part| part / distance(sum, [0.0; 2]));
                }
                Some(_) => {}
            }
        }
        walls[..kept].iter().for_each(|wall| visit(wall.direction, wall.gap));
        covered
    }

    /// Floods over the polygons within `reach` of a place, and visits the walls that face it. Returns the distance
    /// within which no wall was missed.
    fn flood_for_walls(self, place: Place, reach: f64, mut visit: impl FnMut(Wall)) -> f64 {
        let (mesh, origin) = (self.mesh, [0.0; 2]);
        let (mut polygons, mut count, mut done, mut covered) =
            ([place.polygon; MOST_POLYGONS], 1, 0, reach);
        while done < count {
            for edge in mesh.record(polygons[done]).edges.clone() {
                let ends @ [from, to] =
                    <[_; 2]>::from(mesh.ends(edge)).map(|end| (end - place.at).loose());
                let (share, length) = (nearest_share(from, to, origin), distance(from, to));
                let nearest = mix(from, to, share);
                let gap = distance(nearest, origin);
                if gap >= reach || side(from, to, origin) < -BLUR * length {
                    continue;
                }
                match self.across(edge).map(|twin| mesh.edge(twin).polygon) {
                    Some(next) if polygons[..count].contains(&next) => {}
                    Some(next) if count < MOST_POLYGONS => {
                        (polygons[count], count) = (next, count + 1)
                    }
                    Some(_) => covered = covered.min(gap),
                    None if gap > BLUR && !(0.0 < share && share < 1.0) => {
                        visit(Wall { ends, direction: nearest.map(|part| part / gap), gap })
                    }
                    None => visit(Wall {
                        ends,
                        direction: [(to[1] - from[1]) / length, (from[0] - to[0]) / length],
                        gap,
                    }),
                }
            }
            done += 1;
        }
        covered
    }
}
