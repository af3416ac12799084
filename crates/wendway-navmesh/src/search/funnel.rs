//! The funnel algorithm: the shortest path through a given sequence of edges.

use alloc::vec::Vec;

use wendway_core::internal::Meter;

use super::prices;
use super::query::{Bend, Site};
use crate::NavMesh;
use crate::geometry::plan::Plan;

/// What can be seen from a path's last bend through all the edges since. When one side of the funnel
/// passes the other, the path turns at the vertex that held the other.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Funnel {
    /// The right side and the left: the direction of each, and the number of the edge that set it.
    sides: Option<[(Plan, usize); 2]>,
    /// The number of the next edge.
    at: usize,
}

impl Funnel {
    /// Adds the bends from the last of `bends`, if there is one, across each of `crossed`, to `end`.
    /// Returns false if the credit runs out first. The same call then goes on from there.
    pub fn pull_taut(
        &mut self,
        mesh: &NavMesh,
        (crossed, end): (&[u32], Site),
        bends: &mut Vec<Bend>,
        meter: &mut Meter,
    ) -> bool {
        while let Some(apex) = bends.last().filter(|_| self.at <= crossed.len()) {
            if !meter.has_credit() {
                return false;
            }
            meter.spend(prices::FUNNELLED_EDGE);
            let ends = crossed.get(self.at).map_or((end.1, end.1), |&edge| mesh.ends(edge));
            if let Some((side, at)) = self.narrow(apex.site.1, ends, self.at == crossed.len()) {
                let (edge, (right, left)) = (mesh.edge(crossed[at]), mesh.ends(crossed[at]));
                bends.push(Bend::new((mesh.edge(edge.twin).polygon, [right, left][side])));
                *self = Self { sides: None, at };
            }
            self.at += 1;
        }
        bends.push(Bend::new(end));
        *self = Self::default();
        true
    }

    /// Narrows the funnel to the next edge. If the path must turn, returns the side on which it does, and
    /// the number of the edge at which.
    fn narrow(
        &mut self,
        apex: Plan,
        (right, left): (Plan, Plan),
        is_end: bool,
    ) -> Option<(usize, usize)> {
        if self.sides.is_none() && apex.is_between(right, left) {
            return None;
        }
        let (ways, at) = ([right - apex, left - apex], self.at);
        let sides = self.sides.get_or_insert(ways.map(|way| (way, at)));
        for (side, inwards) in [(0, 1), (1, -1)] {
            let (way, (own, _), (other, set_at)) = (ways[side], sides[side], sides[1 - side]);
            if inwards * own.cross(way) > 0 || own.is_along(way) {
                if inwards * other.cross(way) > 0 {
                    return Some((1 - side, set_at));
                }
                sides[side] = (way, at);
            }
        }
        // A funnel of no width could not tell going on from doubling back to another floor, so the path is
        // pinned at the first of its two vertices.
        let first = (0..2).min_by_key(|&side| (sides[side].1, sides[side].0.dot(sides[side].0)))?;
        (!is_end && sides[0].0.is_along(sides[1].0)).then_some((first, sides[first].1))
    }
}
