//! Expanding one node: finding the goal, links, corners and further edges that a root sees in a
//! polygon.

use core::iter::successors;

use super::estimate::through_interval;
use super::{FIRST_CORNER, GOAL, Interval, Root, START, Shortest, first_own_corner, first_way};
use crate::geometry::cone::Cone;
use crate::geometry::plan::{Plan, distance, mix, nearest_share};
use crate::mesh::{AgentView, Corner, NONE};
use crate::search::memory::Marks;
use crate::search::query::Query;

/// An edge is far from a root if the square of its distance is this many times that of its length. A far interval
/// always waits its turn, and is dropped if it is outrun. Otherwise every corner among regular rows of pillars would
/// look down the whole length of the aisles.
const FAR_EDGES: i64 = 16;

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
        let (start, end) = mesh.ends(entry);
        let is_far =
            (start - origin).dot(start - origin) / FAR_EDGES >= (end - start).dot(end - start);
        if is_far && self.is_outrun(entry, [right, left]) {
            return;
        }
        self.see_targets(mesh.edge(entry).polygon, |way| Cone { right, left }.contains(way));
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
            Some((edge, ends, sides)) if has_split || is_far => {
                self.push_interval(edge, ends, sides)
            }
            Some((edge, _, [right, left])) => {
                self.search.next =
                    Some(Interval { root: self.number, edge: mesh.edge(edge).twin, right, left })
            }
            None => {}
        }
    }

    /// Whether there is a shorter way to all of an interval, by a corner at one end of its edge.
    #[inline(always)]
    fn is_outrun(&self, entry: u32, [right, left]: [Plan; 2]) -> bool {
        let (mesh, start) = (self.view.mesh, self.view.mesh.edge(entry));
        let end = mesh.edge(start.next);
        let (way, edge) = (start.at - self.root.at, end.at - start.at);
        [(start, right), (end, left)].into_iter().any(|(corner, furthest)| {
            let Some(g) = (corner.corner != NONE)
                .then(|| self.search.distance_to(corner.corner as usize))
                .flatten()
            else {
                return false;
            };
            let times = way.cross(edge) as f64 / furthest.cross(edge) as f64;
            let along = distance(
                furthest.loose().map(|part| part * times),
                (corner.at - self.root.at).loose(),
            );
            (g + along) * (1.0 + 1e-9) < self.root.g + furthest.length() * times
        })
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
            return self.follow_wall(wall_edge, ahead, is_left);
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

    /// Goes straight on along a wall as far as the next corner, since a taut path never turns away from a wall. `edge`
    /// starts at the root, in the polygon beside the wall.
    fn follow_wall(&mut self, mut edge: u32, ahead: Plan, is_left: bool) {
        let (view, mesh) = (self.view, self.view.mesh);
        while ahead.is_along(mesh.wedge(edge)[usize::from(is_left)]) {
            self.search.edges_read += 4;
            self.see_targets(mesh.edge(edge).polygon, |way| ahead.cross(way) == 0);
            let next = if is_left { mesh.before(edge) } else { mesh.edge(edge).next };
            self.see_vertex(next, mesh.edge(next).at - self.root.at);
            let mut fan = view.fan(next);
            let Some(beyond) = (if is_left { fan.last() } else { fan.next() }) else { return };
            if view.corner(next).is_some() {
                return;
            }
            edge = beyond;
        }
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
        let least = if self.query.shortcuts.exist { self.with_shortcuts(ends, rest) } else { rest };
        self.search.push(interval, self.root.g + least, rest);
    }

    /// The least that the way to the goal can cost through an edge with these ends, if walking costs `rest`.
    #[inline(never)]
    fn with_shortcuts(&self, ends: [Plan; 2], rest: f64) -> f64 {
        let ([a, b], shortcuts) = (ends.map(Plan::loose), &self.query.shortcuts);
        let first = distance(mix(a, b, nearest_share(a, b, [0.0; 2])), [0.0; 2]);
        shortcuts.least(rest, first, shortcuts.by_near((self.root.at - self.query.to.1).rough()))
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
        if mesh.links.is_empty() {
            return;
        }
        for (number, way) in mesh.links.out_of(polygon) {
            // A link is as much work as several edges. Measuring landmarks does not count links.
            self.search.edges_read += if query.visits_every_corner { 0 } else { 8 };
            if is_in_sight(way.from.1 - at) && self.view.can_take(polygon, way) {
                let cost = (way.from.1 - at).length()
                    + f64::from(way.cost) / (query.lightest * mesh.frame.unit);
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
