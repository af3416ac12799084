//! The polygons round a vertex, and the corners that a shortest path can turn at.
//!
//! A vertex is known by the edges that start there. So where two walls meet in a point, each side is a
//! vertex of its own, and no path passes between them.

use core::iter::successors;

use super::{AgentView, NONE, NavMesh};
use crate::geometry::plan::{Plan, distance};

/// A vertex with more than half a turn of open ground round it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Corner {
    /// The edges that start here in the first and the last polygon, anticlockwise.
    pub first: u32,
    pub last: u32,
    /// The directions of the walls beside those polygons. Both are zero where the ground winds more
    /// than a whole turn, as on a spiral stair, so that a path may turn any way.
    pub walls: [Plan; 2],
}

impl Corner {
    /// The least that [`gap`](Self::gap) gives, in radii. It covers a corner that was rounded or cut off.
    pub const LEAST_GAP: f64 = 1.6;
    /// The most that [`gap`](Self::gap) gives, in radii, which is the mitre of a corner of 7°.
    pub const GREATEST_GAP: f64 = 16.0;

    /// How far this corner may be from the real one, in a mesh whose edges are `radius` from the real walls.
    pub fn gap(self, radius: f64) -> f64 {
        let [a, b] = self.walls.map(|wall| wall.loose().map(|part| part / wall.length()));
        // The chord between two unit vectors is twice the sine of half their angle. A corner with no walls gives NaN, and
        // so the least gap.
        let mitre = 2.0 / distance(a, b);
        radius
            * if mitre > Self::LEAST_GAP { mitre.min(Self::GREATEST_GAP) } else { Self::LEAST_GAP }
    }
}

impl NavMesh {
    /// The edge that ends where this one starts.
    #[inline]
    pub(crate) fn before(&self, edge: u32) -> u32 {
        let edges = &self.record(self.edge(edge).polygon).edges;
        let before = (if edge == edges.start { edges.end } else { edge }) - 1;
        debug_assert!(self.edge(before).next == edge, "a polygon's edges must be stored in order");
        before
    }

    /// The directions in which a polygon's two edges leave the start of `edge`, clockwise one first.
    #[inline]
    pub(crate) fn wedge(&self, edge: u32) -> [Plan; 2] {
        let (at, ahead) = self.ends(edge);
        [ahead - at, self.edge(self.before(edge)).at - at]
    }

    pub(super) fn find_corners(&mut self) {
        let (mut is_done, mut fan) = (alloc::vec![false; self.edges.len()], alloc::vec::Vec::new());
        for edge in 0..self.edges.len() as u32 {
            if !is_done[edge as usize] {
                let corner = self.unrestricted().corner(edge);
                fan.clear();
                fan.extend(self.unrestricted().fan(edge));
                for &edge in &fan {
                    (is_done[edge as usize], self.edges[edge as usize].corner) =
                        (true, corner.map_or(NONE, |_| self.corners.len() as u32));
                }
                self.corners.extend(corner);
                self.mark_mixed(edge);
            }
        }
    }

    /// Updates `mixed` for every half-edge that starts at the same vertex as `edge`.
    pub(super) fn mark_mixed(&mut self, edge: u32) {
        let mut mixed = core::mem::take(&mut self.mixed);
        let (fan, record) =
            (self.unrestricted().fan(edge), |edge| self.record(self.edge(edge).polygon));
        let differ =
            fan.clone().any(|other| !record(other).open || record(other).kind != record(edge).kind);
        fan.for_each(|edge| mixed[edge as usize] = differ);
        self.mixed = mixed;
    }
}

impl AgentView<'_> {
    /// The edge that starts at the same vertex in the next passable polygon clockwise.
    #[inline]
    pub fn clockwise(self, edge: u32) -> Option<u32> {
        let next = self.across(edge).map(|twin| self.mesh.edge(twin).next);
        debug_assert!(
            next.is_none_or(|next| self.mesh.edge(next).at == self.mesh.edge(edge).at),
            "a twin must end where its edge starts"
        );
        next
    }

    /// The edge that starts at the same vertex in the next passable polygon anticlockwise.
    #[inline]
    pub fn anticlockwise(self, edge: u32) -> Option<u32> {
        let next = self.across(self.mesh.before(edge));
        debug_assert!(
            next.is_none_or(|next| self.mesh.edge(next).at == self.mesh.edge(edge).at),
            "a twin must start where its edge ends"
        );
        next
    }

    /// The edges that start at the same vertex, from wall to wall, anticlockwise.
    pub fn fan(self, edge: u32) -> impl Iterator<Item = u32> + Clone {
        let first = successors(Some(edge), |&at| self.clockwise(at).filter(|&next| next != edge))
            .last()
            .unwrap_or(edge);
        successors(Some(first), move |&at| self.anticlockwise(at).filter(|&next| next != first))
    }

    /// The corner at the start of `edge`, if there is one for this agent.
    pub fn corner(self, edge: u32) -> Option<Corner> {
        let mut fan = self.fan(edge);
        let first = fan.next()?;
        let (last, begins) = (fan.clone().last().unwrap_or(first), self.mesh.wedge(first)[0]);
        let passes_start = |edge| {
            let [from, to] = self.mesh.wedge(edge);
            from.is_along(begins) || from.cross(begins) > 0 && begins.cross(to) > 0
        };
        let is_walled = self.clockwise(first).is_none();
        if fan.any(passes_start) {
            let first = if is_walled { first } else { self.fan(first).min()? };
            return Some(Corner { first, last, walls: [Plan::ZERO; 2] });
        }
        let ends = self.mesh.wedge(last)[1];
        (is_walled && (begins.cross(ends) < 0 || begins.is_along(ends))).then_some(Corner {
            first,
            last,
            walls: [begins, ends],
        })
    }

    /// Visits `polygon`, and each passable polygon that also touches `at`, which is a point of
    /// `polygon`.
    #[inline]
    pub fn touching(self, polygon: u32, at: Plan, mut visit: impl FnMut(u32)) {
        let mesh = self.mesh;
        let edge = mesh.record(polygon).edges.clone().find(|&edge| {
            let (from, to) = mesh.ends(edge);
            at.is_between(from, to) && at != to
        });
        match edge {
            Some(edge) if mesh.edge(edge).at == at => {
                self.fan(edge).for_each(|edge| visit(mesh.edge(edge).polygon))
            }
            _ => [polygon]
                .into_iter()
                .chain(edge.and_then(|edge| self.across(edge)).map(|twin| mesh.edge(twin).polygon))
                .for_each(visit),
        }
    }
}
