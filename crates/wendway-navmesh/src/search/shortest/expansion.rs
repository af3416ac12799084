//! Expanding one node: finding the goal, links, corners and further edges that a root sees in a
//! polygon.

use core::iter::successors;

use super::estimate::through_interval;
use super::{FIRST_CORNER, GOAL, Interval, Root, START, Shortest, first_own_corner, first_way};
use crate::geometry::plan::Plan;
use crate::mesh::{AgentView, Corner, NONE};
use crate::search::memory::Marks;
use crate::search::query::Query;

pub(super) struct Expansion<'a> {
    pub search: &'a mut Shortest,
    pub view: AgentView<'a>,
    pub query: &'a Query,
    pub goal_polygons: &'a Marks,
    pub number: u32,
    pub root: Root,
}

impl Expansion<'_> {
    /// Projects an interval across the polygon that it enters.
    #[inline(always)]
    pub fn expand_interval(&mut self, Interval { edge: entry, right, left, .. }: Interval) {
        let (mesh, origin) = (self.view.mesh, self.root.at);
        self.see_targets(mesh.edge(entry).polygon, |way| {
            right.cross(way) >= 0 && way.cross(left) >= 0
        });
        let (mut edge, mut held, mut has_split) = (mesh.edge(entry).next, None, false);
        let mut a = mesh.edge(edge).at - origin;
        while edge != entry {
            self.search.edges_read += 1;
            let next = mesh.edge(edge).next;
            let b = mesh.edge(next).at - origin;
            let (past_right, short_of_left) = (right.cross(b), b.cross(left));
            if past_right > 0 && a.cross(left) > 0 && self.can_cross(edge) {
                let sides = [
                    if right.cross(a) > 0 { a } else { right },
                    if short_of_left > 0 { b } else { left },
                ];
                if let Some((edge, ends, sides)) = held.replace((edge, [a, b], sides)) {
                    self.push_interval(edge, ends, sides);
                    has_split = true;
                }
            }
            if short_of_left < 0 {
                break;
            }
            // The entry's own ends were seen in the polygon before.
            if past_right >= 0 && next != entry {
                self.see_vertex(next, b);
            }
            (edge, a) = (next, b);
        }
        match held {
            Some((edge, ends, sides)) if has_split => self.push_interval(edge, ends, sides),
            Some((edge, _, [right, left])) => {
                self.search.next =
                    Some(Interval { root: self.number, edge: mesh.edge(edge).twin, right, left })
            }
            None => {}
        }
    }

    /// Opens the first intervals that a root can see.
    #[inline(never)]
    pub fn expand_root(&mut self) {
        let (view, mesh, number) = (self.view, self.view.mesh, self.number);
        let corner = match number.checked_sub(first_own_corner(mesh)) {
            Some(edge) => view.corner(edge),
            None if number == START => None,
            None => mesh.corners.get((number - FIRST_CORNER) as usize).copied(),
        };
        let Some(Corner { first, last, walls }) = corner else {
            return view.touching(self.root.polygon, self.root.at, |polygon| {
                self.expand_from_inside(polygon, Plan::ZERO, Plan::ZERO)
            });
        };
        // A taut path goes straight on, or turns towards the walls.
        let ahead = self.root.at - self.search.roots[self.root.parent as usize].at;
        let lean = walls.map(|wall| ahead.cross(wall).signum());
        if lean[0] * lean[1] < 0 {
            return;
        }
        if lean == [0; 2] {
            return view.fan(first).for_each(|edge| {
                self.expand_from_inside(mesh.edge(edge).polygon, Plan::ZERO, Plan::ZERO)
            });
        }
        let is_left = lean[0] + lean[1] > 0;
        let (wall_edge, inwards) = if is_left { (last, ahead) } else { (first, -ahead) };
        if ahead.is_along(walls[usize::from(is_left)]) {
            return self.expand_from_inside(mesh.edge(wall_edge).polygon, Plan::ZERO, Plan::ZERO);
        }
        let onwards = |&edge: &u32| {
            let is_short = inwards.cross(mesh.wedge(edge)[usize::from(!is_left)]) > 0;
            is_short
                .then(|| if is_left { view.clockwise(edge) } else { view.anticlockwise(edge) })
                .flatten()
        };
        successors(Some(wall_edge), onwards)
            .for_each(|edge| self.expand_from_inside(mesh.edge(edge).polygon, inwards, ahead));
    }

    /// Opens what the root sees in a polygon that it is in. Unless `inwards` is zero, only what is
    /// to the left of that direction counts. `ahead` is the direction along that same line in which
    /// the path was travelling.
    #[inline(always)]
    fn expand_from_inside(&mut self, polygon: u32, inwards: Plan, ahead: Plan) {
        let (mesh, origin) = (self.view.mesh, self.root.at);
        self.see_targets(polygon, |_| true);
        self.search.edges_read += mesh.record(polygon).edges.len() as u32;
        for edge in mesh.record(polygon).edges.clone() {
            let (a, b) = (mesh.ends(edge).0 - origin, mesh.ends(edge).1 - origin);
            let (a_side, b_side) = (inwards.cross(a), inwards.cross(b));
            if a_side >= 0 && a != Plan::ZERO {
                self.see_vertex(edge, a);
            }
            if a.cross(b) > 0
                && (a_side > 0 || b_side > 0 || inwards == Plan::ZERO)
                && self.can_cross(edge)
            {
                self.push_interval(
                    edge,
                    [a, b],
                    [if a_side < 0 { ahead } else { a }, if b_side < 0 { ahead } else { b }],
                );
            }
        }
    }

    #[inline(always)]
    fn can_cross(&self, edge: u32) -> bool {
        self.view.across(edge).is_some() && self.query.is_worth_crossing(self.view.mesh.edge(edge))
    }

    #[inline(always)]
    fn push_interval(&mut self, edge: u32, ends: [Plan; 2], [right, left]: [Plan; 2]) {
        let rest = through_interval(ends, [right, left], self.query.to.1 - self.root.at);
        let interval =
            Interval { root: self.number, edge: self.view.mesh.edge(edge).twin, right, left };
        self.search.push(interval, self.root.g + rest.min(self.query.estimate_cap), rest);
    }

    /// Reaches the start of `edge`, which is `way` from the root, if a path could turn there.
    #[inline(always)]
    fn see_vertex(&mut self, edge: u32, way: Plan) {
        let (mesh, start) = (self.view.mesh, self.view.mesh.edge(edge));
        let (number, [first, last]) = if self.view.restricted && mesh.mixed[edge as usize] {
            let Some(corner) = self.view.corner(edge) else { return };
            (first_own_corner(mesh) + corner.first, corner.walls)
        } else if start.corner != NONE {
            (FIRST_CORNER + start.corner, mesh.corners[start.corner as usize].walls)
        } else {
            return;
        };
        if way.cross(first).signum() * way.cross(last).signum() >= 0
            || self.query.visits_every_corner
        {
            let least = || mesh.landmarks.estimate(start.corner, &self.query.goal_distances);
            self.search.reach(
                self.query,
                [number, self.number],
                self.root.g + way.length(),
                (start.polygon, start.at),
                least,
            );
        }
    }

    #[inline(always)]
    fn see_targets(&mut self, polygon: u32, is_in_sight: impl Fn(Plan) -> bool) {
        let (mesh, query, Root { g, at, .. }) = (self.view.mesh, self.query, self.root);
        if self.goal_polygons.contains(polygon) && is_in_sight(query.to.1 - at) {
            self.search.reach(
                query,
                [GOAL, self.number],
                g + (query.to.1 - at).length(),
                query.to,
                || 0.0,
            );
        }
        if mesh.links.ways.is_empty() {
            return;
        }
        for (number, way) in mesh.links.out_of(polygon) {
            // A link is as much work as several edges. Measuring landmarks does not count links.
            self.search.edges_read += if query.visits_every_corner { 0 } else { 8 };
            if is_in_sight(way.from.1 - at) && self.view.can_take(way) {
                let cost =
                    (way.from.1 - at).length() + way.cost() / (query.lightest * mesh.frame.unit);
                self.search.reach(
                    query,
                    [first_way(mesh) + number, self.number],
                    g + cost,
                    way.to,
                    || 0.0,
                );
            }
        }
    }
}
