//! What edits do to an agent's place and route.
//!
//! An edit finds the agents that it may affect by their tiles. They are then checked as the budget
//! allows. Until then an agent walks on, since no move can take it into a wall.

use super::state::{Check, Passage};
use super::{AgentContext, AgentStatus, Shared, State};
use crate::budget::Budget;
use crate::events::EventKind;
use crate::ground::{Spot, Stop};
use crate::handle::Handle;
use crate::routes::LONG_STOPS;
use crate::tiles::TileSet;
use crate::vector::Vector;
use crate::{AgentId, MapKind, Point};

/// The units of work that it costs to take up an agent's check.
const CHECK_COST: u32 = 8;
/// The units of work that it takes to test the way out of an obstacle for the walls of a grid.
const WALL_TEST_COST: u32 = 16;
/// Comparing a leg with this many zones costs a unit.
const ZONES_PER_UNIT: u32 = 8;
/// An agent that is walled in looks through this many rings at once, which is enough for a thin wall.
const NEAR_RINGS: u32 = 3;

impl State {
    /// Has the agent checked against the edits after version `since` of its map. With 0, all of its place
    /// and route is checked.
    pub fn request_check(&mut self, id: AgentId, since: u64, shared: &mut Shared) {
        let since = match self.course.check {
            Check::Passed => {
                shared.unchecked.push_back(id);
                since
            }
            Check::Waiting { since: older } | Check::Legs { since: older, .. } => since.min(older),
            Check::Escaping { .. } => 0,
        };
        self.course.check = Check::Waiting { since };
    }

    /// As [`request_check`](Self::request_check), for fresh edits. A check under way is left to finish, or
    /// constant edits could keep it from ever doing so. It then starts again by itself.
    pub fn note_edits(&mut self, id: AgentId, since: u64, shared: &mut Shared) {
        if matches!(self.course.check, Check::Passed | Check::Waiting { .. }) {
            self.request_check(id, since, shared);
        }
    }
}

impl AgentContext<'_> {
    pub(super) fn request_check(&mut self, since: u64) {
        self.state.request_check(self.id, since, self.shared);
    }

    /// Whether the agent may move. That is false only while it waits to be moved out of a wall.
    #[inline]
    pub(super) fn keep_footing(&mut self) -> bool {
        let is_known = matches!(self.state.course.check, Check::Passed) || self.state.is_at_link();
        is_known || self.settle()
    }

    /// Moves the agent out of a new wall ahead of its turn to be checked, if there is room close by.
    pub fn leave_new_wall(&mut self, budget: &mut Budget) {
        budget.spend(1);
        if matches!(self.state.course.check, Check::Escaping { .. }) || self.keep_footing() {
            return;
        }
        // With nothing to spend, the search stops after the nearest rings.
        let left = budget.advance(0, |near| self.escape(self.map.version, 0, None, near));
        if matches!(left, Check::Escaping { .. }) {
            self.state.course.check = left;
        }
    }

    /// Goes on with the agent's check, which the caller has taken from [`Shared::unchecked`]. If the budget
    /// is spent first, the agent joins that list again.
    pub fn check(&mut self, budget: &mut Budget) {
        let (check, version) = (core::mem::take(&mut self.state.course.check), self.map.version);
        budget.spend(CHECK_COST);
        if self.state.is_at_link() {
            return self.check_link();
        }
        if self.state.order.status == AgentStatus::NoPath {
            self.state.plan.retry_age.get_or_insert(0);
        }
        let left = match (check, self.settle()) {
            (Check::Escaping { began, ring, nearest }, false) => {
                self.escape(began, ring, nearest, budget)
            }
            (_, false) => self.escape(version, 0, None, budget),
            (Check::Legs { since, began, stops_left }, true) => {
                self.check_legs(since, began, stops_left, budget)
            }
            (Check::Waiting { since }, true) => self.check_legs(since, version, u32::MAX, budget),
            (_, true) => self.check_legs(0, version, u32::MAX, budget),
        };
        if left != Check::Passed && self.state.course.check == Check::Passed {
            self.state.course.check = left;
            self.shared.unchecked.push_back(self.id);
        }
    }

    /// Enters the agent's place and route in the index of tiles, in place of what was there.
    pub fn index_route(&mut self) {
        self.index_legs(TileSet::EMPTY, usize::MAX);
    }

    /// Adds the agent's place and current leg to the index of tiles, after the game has moved it.
    pub(super) fn index_move(&mut self) {
        self.index_legs(self.shared.tiles.get(self.id.index()), 1);
    }

    fn index_legs(&mut self, mut tiles: TileSet, legs: usize) {
        let (mut from, margin) = (self.state.body.spot, self.margin());
        let mut cover = |[from, to]: [Point; 2]| {
            self.map.tiling.cover([self.flat(from), self.flat(to)], margin, &mut tiles);
        };
        cover(if from.node == Spot::NOWHERE {
            [from.position; 2]
        } else {
            self.ground.supports(from)
        });
        // A long route counts as being everywhere.
        let is_long = self.state.course.route.len() > LONG_STOPS;
        let legs = if is_long { 0 } else { legs };
        for stop in self.shared.routes.iter(&self.state.course.route).take(legs) {
            let start = core::mem::replace(&mut from, stop.spot).position;
            cover([if stop.by_link { from.position } else { start }, from.position]);
        }
        tiles.has_anywhere |= is_long
            || self.state.order.status == AgentStatus::NoPath
            || self.state.body.spot.node == Spot::NOWHERE;
        self.shared.tiles.set(self.id.index(), &tiles);
    }

    fn margin(&self) -> f64 {
        self.map.map.edit_margin(&self.options.path, self.state.body.spot.position)
    }

    /// A position without the part that the ground decides.
    fn flat(&self, position: Point) -> Vector {
        Vector::from(position).across(self.map.map.rise)
    }

    /// Brings the agent's spot up to date with edits, and returns whether the agent can still be there.
    pub(super) fn settle(&mut self) -> bool {
        let spot = &mut self.state.body.spot;
        self.ground.settle(*spot).map(|settled| *spot = settled).is_some()
    }

    /// The game may be in the middle of taking the agent across its link. So the wait is given up only if
    /// the link is gone, and the game has also sent the agent elsewhere. An agent that crosses by itself always finishes.
    pub(super) fn check_link(&mut self) {
        let State { body, order, course, .. } = &*self.state;
        let is_gone =
            course.route.first().is_none_or(|exit| !self.ground.can_jump(body.spot, exit.spot));
        let is_waiting = matches!(course.passage, Passage::AtLink { .. });
        if is_waiting && is_gone && order.destination != course.destination {
            self.drop_route();
            self.state.request_new_path();
        }
    }

    /// Checks the last `stops_left` legs of the route against the edits after version `since`, and cuts
    /// the route at the first that is blocked. Returns what is left to do.
    fn check_legs(
        &mut self,
        since: u64,
        began: u64,
        stops_left: u32,
        budget: &mut Budget,
    ) -> Check {
        let (route, changes, margin) = (&self.state.course.route, &self.map.changes, self.margin());
        let (is_local, zones) = (changes.reaches_back_to(since), changes.zones_after(since));
        let leg_cost = 1 + zones.clone().count() as u32 / ZONES_PER_UNIT;
        let first = route.len().saturating_sub(stops_left as usize);
        let mut stops = self.shared.routes.iter_from(route, first.saturating_sub(1));
        let mut from =
            if first > 0 { stops.next().unwrap_or_default().spot } else { self.state.body.spot };
        let mut cut = None;
        for (leg, stop) in (first..).zip(stops) {
            if budget.left() == 0 && leg > first {
                return Check::Legs { since, began, stops_left: (route.len() - leg) as u32 };
            }
            budget.spend(leg_cost);
            let from = core::mem::replace(&mut from, stop.spot);
            let way = self.horizontal_offset(from.position, stop.spot.position);
            let touches =
                zones.clone().filter_map(|zone| zone.touch(self.flat(from.position), way, margin));
            // An agent between two waypoints depends on the one behind it too.
            let is_between = leg == 0 && self.ground.supports(from)[0] != from.position;
            let fraction =
                if is_local && !is_between { touches.reduce(f64::min) } else { Some(0.0) };
            if fraction.is_some() && !self.can_take(from, stop, way.length(), budget) {
                cut = fraction.map(|fraction| (leg, fraction));
                break;
            }
        }
        if let Some((leg, fraction)) = cut {
            budget.spend(leg.min(LONG_STOPS) as u32);
            self.shorten(leg, fraction);
        } else if !is_local {
            // The map may have been divided into other tiles.
            self.index_route();
        }
        if began == self.map.version { Check::Passed } else { Check::Waiting { since: began } }
    }

    /// Whether the agent can still take the leg from `from` to `stop`, which is this `length`.
    fn can_take(&self, from: Spot, stop: Stop, length: f64, budget: &mut Budget) -> bool {
        if stop.by_link {
            return self.ground.can_jump(from, stop.spot);
        }
        budget.spend(self.walking_cost(length));
        self.fits_along(from, stop.spot)
    }

    /// The units of work that it takes to test a straight line of this length.
    pub(super) fn walking_cost(&self, length: f64) -> u32 {
        let size = self.options.path.size + u32::from(self.options.radius > 0.0);
        self.map.map.sight_cost(length).saturating_mul(size)
    }

    /// Looks ring by ring for the nearest place where a walled-in agent can stand, and moves the agent
    /// there. Returns what is left to do.
    fn escape(
        &mut self,
        began: u64,
        mut ring: u32,
        nearest: Option<Spot>,
        budget: &mut Budget,
    ) -> Check {
        let from = self.state.body.spot.position;
        // Ties go to the lowest node.
        let rank = |spot: Spot| match self.map.map.map_kind() {
            MapKind::Voxel => (from.distance(spot.position), spot.node),
            _ => (self.horizontal_distance(from, spot.position), spot.node),
        };
        let mut nearest = nearest.and_then(|spot| self.ground.settle(spot));
        // An obstacle must not push an agent through a wall of the level. On a mesh `visit_ring` sees to that, but on
        // a grid each candidate needs a test.
        let map = &self.map.map;
        let keeps_to_side =
            map.is_under_shape(from, self.options.path.size) && map.is_on_own_ground(from);
        let mut lines_tested = 0;
        while let Some(visited) = self.ground.visit_ring(from, ring, &mut |spot| {
            if nearest.is_some_and(|best| rank(best) <= rank(spot)) {
                return;
            }
            lines_tested += u32::from(keeps_to_side);
            if !(keeps_to_side && map.has_own_wall_between(from, spot.position)) {
                nearest = Some(spot);
            }
        }) {
            budget.spend(visited.work + WALL_TEST_COST * core::mem::take(&mut lines_tested));
            ring += 1;
            if nearest.is_some_and(|spot| rank(spot).0 <= visited.least_beyond) {
                break;
            } else if budget.left() == 0 && ring > NEAR_RINGS {
                return Check::Escaping { began, ring, nearest };
            }
        }
        let status = self.state.order.status;
        self.relocate(nearest.unwrap_or(Spot { node: Spot::NOWHERE, ..self.state.body.spot }));
        // On a mesh, the nearest place may be the roof of what has been built there.
        let moved = |spot: Spot| match self.map.map.map_kind() {
            MapKind::Mesh => from.distance(spot.position),
            _ => self.horizontal_distance(from, spot.position),
        };
        match nearest {
            Some(spot) if moved(spot) > self.tolerance() => {
                self.state.avoidance.is_displaced =
                    self.options.avoidance && self.options.holds_ground;
                self.raise(EventKind::Displaced { from });
            }
            Some(_) => self.state.order.status = status,
            None => {
                self.state.order.status = status;
                self.rest();
            }
        }
        // A place may have opened in a ring that had already been looked at.
        if began == self.map.version { Check::Passed } else { Check::Waiting { since: began } }
    }

    /// Cuts the route at a `fraction` of the leg numbered `cut`. The agent walks the part that is
    /// kept while it waits for a new path.
    fn shorten(&mut self, cut: usize, fraction: f64) {
        let (State { body, course, plan, order, avoidance, .. }, routes) =
            (&mut *self.state, &mut self.shared.routes);
        let mut stops = routes.iter_from(&course.route, cut.saturating_sub(1));
        let start = if cut > 0 { stops.next().unwrap_or_default().spot } else { body.spot };
        let end = { stops }.next().filter(|end| !end.by_link && fraction > 0.0);
        let end = end.and_then(|end| self.ground.advance(start, end.spot, fraction));
        (course.is_complete, plan.is_needed, order.is_same_target) = (false, true, false);
        (plan.via, avoidance.progress.record) = (None, None);
        routes.truncate(&mut course.route, cut);
        if let Err(error) = routes.append(&mut course.route, end.map(Stop::from).as_slice()) {
            self.fail(error.kind());
        }
        self.note_new_route();
        self.index_route();
    }
}
