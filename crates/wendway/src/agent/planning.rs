//! When an agent asks for a path, and what it does with the answer.

use alloc::vec::Vec;

use super::state::{Search, Via};
use super::{AgentContext, AgentRecord, AgentStatus, State};
use crate::events::EventKind;
use crate::finder::{End, Progress, Query};
use crate::ground::{Spot, Stop};
use crate::path::Summary;
use crate::routes::LONG_STOPS;
use crate::scratch::Scratch;
use crate::{Map, PathStatus, Point, Result};

/// The seconds between searches for a far destination that is moving.
pub(super) const CHASE_INTERVAL: f32 = 0.25;
/// A chasing agent turns back only if the new route is shorter than this fraction of its current
/// route.
const WORTH_TURNING: f64 = 0.75;
/// Agents with no path try again as soon as fewer jobs than this are waiting.
const SHORT_QUEUE: usize = 64;
/// Agents with no path try again after this many updates, however long the queue is.
const MAX_RETRY_AGE: u8 = 60;

impl State {
    /// Whether [`wants_search`](AgentContext::wants_search) has anything to decide.
    #[inline]
    pub fn may_want_search(&self) -> bool {
        let Self { order, course, plan, .. } = self;
        let has_cause = plan.is_needed
            || course.destination != order.destination
            || plan.retry_age.is_some()
            || plan.has_strayed;
        has_cause && order.is_pending() && !plan.is_queued() && !self.is_at_link()
    }
}

impl AgentRecord {
    /// Spends `units` of work on the search that the agent has begun.
    pub fn search(&self, map: &Map, scratch: &mut Scratch, is_new: bool, units: u32) -> Progress {
        match self.state.plan.search {
            Search::Begun { from, to, via, cost_limit } if from.node != Spot::NOWHERE => {
                let (options, radius) = (&self.options.path, self.options.radius);
                let (to, blocked) = (&[End::Position(via.unwrap_or(to))], &self.state.plan.blocked);
                let query = Query {
                    radius,
                    blocked,
                    cost_limit,
                    ..Query::new(End::Spot(from), to, options)
                };
                scratch.advance(map, &query, is_new, units)
            }
            _ => {
                scratch.stops.clear();
                Progress::Ended(Ok(Summary::default()))
            }
        }
    }
}

impl AgentContext<'_> {
    /// Whether the agent is due a new path, given the number of jobs that are `waiting`.
    pub(super) fn wants_search(&mut self, waiting: usize) -> bool {
        if !self.state.may_want_search() {
            return false;
        }
        let is_near_enough =
            self.is_small_change(self.state.course.destination, self.state.order.destination);
        let State { order, course, plan, .. } = self.state;
        plan.retry_age = plan.retry_age.map(|updates| updates.saturating_add(1));
        plan.is_needed
            || course.destination != order.destination
                && (plan.age >= CHASE_INTERVAL || !is_near_enough)
            || plan
                .retry_age
                .is_some_and(|updates| waiting < SHORT_QUEUE || updates >= MAX_RETRY_AGE)
    }

    /// Fixes the start and the goal of the agent's search. Returns false, and leaves the queue, if the
    /// agent cannot use a path now.
    pub fn begin_search(&mut self) -> bool {
        let State { order, course, plan, .. } = self.state;
        plan.via.take_if(|via| {
            via.destination != order.destination || via.stops as usize > plan.incoming.len()
        });
        // An earlier start of the search may have left pieces in front of the rest that is known.
        match plan.via {
            Some(via) => (via.stops as usize..plan.incoming.len())
                .for_each(|_| self.shared.routes.pop(&mut plan.incoming)),
            None => self.shared.routes.clear(&mut plan.incoming),
        }
        let is_same = course.destination == order.destination;
        if !is_same {
            plan.blocked.clear();
        }
        // The game may have given the agent a path since it joined the queue.
        let has_given_path = is_same && course.is_given && course.is_complete && !plan.is_needed;
        let is_ready = !has_given_path
            && order.is_pending()
            && !self.state.is_at_link()
            && self.keep_footing();
        let is_in_steps = self.map.map.is_grid() && !self.has_uneven_costs();
        let State { body, order, plan, .. } = self.state;
        let cost_limit = plan
            .via
            .filter(|_| is_in_steps)
            .map_or(f32::INFINITY, |via| 1.5 * via.longest / self.map.map.cell_width as f32);
        let via = plan.via.map(|via| via.goal);
        (plan.search, plan.is_needed, plan.retry_age) = match is_ready {
            true => (
                Search::Begun { from: body.spot, to: order.destination, via, cost_limit },
                false,
                None,
            ),
            false => (Search::None, !has_given_path, plan.retry_age),
        };
        is_ready
    }

    /// Takes a piece of a long path, which comes before the pieces that the agent has had.
    pub fn take_piece(&mut self, stops: &[Stop]) -> Result<()> {
        self.shared.routes.prepend(&mut self.state.plan.incoming, stops)
    }

    /// Ends a search whose answer is of no use, so that the agent searches again.
    pub fn discard_search(&mut self) {
        self.shared.routes.clear(&mut self.state.plan.incoming);
        self.state.plan.search = Search::None;
        self.state.need_new_path();
    }

    /// Takes the answer to the agent's search, which read this `version` of the map. `stops` are the start
    /// of the path, up to any pieces that the agent has had.
    ///
    /// Returns the units of work that it took to find a way onto the path.
    pub fn finish_search(
        &mut self,
        outcome: Result<Summary>,
        version: u64,
        stops: &mut Vec<Stop>,
    ) -> u32 {
        let start = stops.first().map(|stop| stop.spot).filter(|&start| self.has_left(start));
        self.take_answer(outcome, version, stops);
        self.shared.routes.clear(&mut self.state.plan.incoming);
        let Some(start) = start else { return 0 };
        // Joining tested lines about as long as those back to the path's start and on to the next stop.
        let here = self.state.body.spot.position;
        let cost = |end: Spot| self.walking_cost(self.horizontal_distance(here, end.position));
        cost(start)
            .saturating_add(self.state.course.route.first().map_or(0, |next| cost(next.spot)))
    }

    fn take_answer(&mut self, outcome: Result<Summary>, version: u64, stops: &mut Vec<Stop>) {
        let Search::Begun { to, via, .. } = core::mem::take(&mut self.state.plan.search) else {
            return;
        };
        let is_found = outcome.as_ref().is_ok_and(|summary| summary.status == PathStatus::Found);
        // A long path may prove to be over the cost limit after pieces of it have come.
        if outcome.as_ref().is_ok_and(|summary| summary.status == PathStatus::Unreachable)
            && via.is_none()
        {
            self.shared.routes.clear(&mut self.state.plan.incoming);
        }
        if via.is_some() {
            return self.take_way_to_via(is_found, version, stops);
        }
        let is_found = is_found || outcome.is_ok() && self.ends_in_range(stops, to);
        if !is_found && (self.state.order.is_returning || !self.state.plan.blocked.is_empty()) {
            return self.give_up_errand();
        }
        // A route that is still whole on the new map is better than one that was found on the old.
        let (course, destination) = (&self.state.course, self.state.order.destination);
        let has_way =
            course.is_complete && course.destination == destination && !course.route.is_empty();
        if has_way && self.map.is_replaced_since(version) && self.state.plan.blocked.is_empty() {
            return self.state.plan.is_needed = true;
        }
        let is_stale = version != self.map.version;
        // A search that failed on an old version of the map is run once more, since an edit may have opened
        // a way. A second failure is accepted, or constant edits would keep the agent searching for ever.
        let is_doubtful = is_stale && !is_found && self.state.order.status != AgentStatus::NoPath;
        let plan = &mut self.state.plan;
        plan.is_second_try = is_doubtful && !plan.is_second_try;
        if plan.is_second_try || !self.keep_footing() {
            return self.state.plan.is_needed = true;
        }
        let State { course, plan, .. } = self.state;
        let is_same_order = course.destination == to && !plan.is_solo;
        (course.destination, plan.age, plan.restarts) = (to, 0.0, 0);
        course.is_given = false;
        (course.is_exact, plan.is_solo, plan.shares_within) =
            (!plan.blocked.is_empty(), false, None);
        self.state
            .avoidance
            .progress
            .best
            .take_if(|_| !is_same_order && self.state.order.target_speed == 0.0);
        match outcome {
            Ok(summary) => {
                self.share_path(is_found, summary.work, version, stops);
                self.adopt(is_found, stops);
            }
            Err(error) => self.fail(error.kind()),
        }
        if is_stale {
            self.request_check(version);
        }
    }

    /// Takes the answer to a search for the plan's [`Via`]. If the answer is of no use, the agent searches
    /// for its destination instead.
    fn take_way_to_via(&mut self, is_found: bool, version: u64, stops: &mut Vec<Stop>) {
        let is_short =
            |via: &Via| is_found && self.length(stops.iter().copied()) <= via.longest.into();
        // With no way round the bodies that block a path from the game, the agent keeps trying that path.
        let has_no_detour =
            !is_found && self.state.course.is_given && !self.state.plan.blocked.is_empty();
        let via = self.state.plan.via.filter(|via| has_no_detour || is_short(via));
        if has_no_detour {
            stops.clear();
            stops.push(self.state.body.spot.into());
        }
        self.state.plan.via = None;
        let Some(via) = via.filter(|_| self.keep_footing()) else {
            self.state.plan.is_solo = self.state.plan.shares_within.is_none();
            return self.state.need_new_path();
        };
        let State { course, plan, .. } = self.state;
        (course.destination, plan.age, plan.restarts) = (via.destination, 0.0, 0);
        // A shared path was only to set off with, if the agent is to find its own as well.
        (plan.is_needed, plan.shares_within) = (plan.is_needed || plan.is_solo, None);
        self.adopt(true, stops);
        if version.min(via.version) != self.map.version {
            self.request_check(version.min(via.version));
        }
    }

    /// Whether the partial path of `stops` and any incoming pieces ends within the stopping radius of `to`.
    fn ends_in_range(&self, stops: &[Stop], to: Point) -> bool {
        let (incoming, radius) =
            (&self.state.plan.incoming, f64::from(self.options.stopping_radius));
        let end = self
            .shared
            .routes
            .get(incoming, incoming.len().saturating_sub(1))
            .or(stops.last().copied());
        radius > 0.0
            && end.is_some_and(|end| self.range_offset(end.spot.position, to).length() <= radius)
    }

    /// Handles a failed search that the game did not ask for, and so hears nothing of: for a way round bodies,
    /// or back to where the agent had arrived.
    fn give_up_errand(&mut self) {
        let State { order, course, plan, avoidance, .. } = self.state;
        if core::mem::take(&mut order.is_returning) {
            (order.status, avoidance.rest_distance, avoidance.is_crowded_out) =
                (AgentStatus::Arrived, f32::INFINITY, false);
            return self.drop_route();
        }
        plan.blocked.clear();
        plan.is_needed |= !course.is_complete;
    }

    /// Whether a destination has moved only a little, compared with its distance from the agent.
    pub(super) fn is_small_change(&self, old: Point, new: Point) -> bool {
        let left = self.horizontal_distance(self.state.body.spot.position, old)
            - f64::from(self.options.stopping_distance);
        old.distance(new) <= left / 2.0
    }

    fn adopt(&mut self, is_found: bool, stops: &mut Vec<Stop>) {
        // A failed search for an old destination says nothing about the one that has replaced it.
        let is_current = self.state.order.is_chase
            || self.state.course.destination == self.state.order.destination;
        if is_found && self.state.order.status == AgentStatus::NoPath {
            self.state.avoidance.progress.record = None;
        }
        if is_found {
            self.state.order.status = AgentStatus::Moving;
            self.end_path_exactly(stops);
        } else if is_current && self.state.order.status != AgentStatus::NoPath {
            (self.state.order.status, self.state.order.has_caught_up) =
                (AgentStatus::NoPath, false);
            self.raise(EventKind::NoPath);
        }
        let was_chasing = core::mem::replace(&mut self.state.order.is_same_target, true);
        if !self.join(stops) {
            // The agent has walked out of sight of the new path. Stop it, so that the next path
            // starts where it stands.
            self.state.plan.is_needed |= !stops.is_empty();
            self.drop_route();
            return self.index_route();
        }
        let turn = self.turn_into_draft();
        if !(is_found
            && was_chasing
            && self.state.course.is_complete
            && turn < 0.0
            && self.state.course.route.len().max(stops.len() + self.state.plan.incoming.len())
                <= LONG_STOPS
            && self.extend_old_route())
        {
            self.state.course.leg_start = self.state.body.spot.position;
            if self.options.acceleration.is_finite() && !self.is_steered() {
                self.state.body.speed *= turn.max(0.0) as f32;
            }
        }
        self.state.course.is_complete = is_found;
        let rest = core::mem::take(&mut self.state.plan.incoming);
        self.take_draft(rest);
        self.check_caught_up();
    }

    /// Clears `has_caught_up` once the agent is well behind its target, whichever of them moved, so
    /// that the next arrival raises an event. The distance is measured along the route, because a
    /// target may be just behind a wall, or where the agent cannot stand.
    pub(super) fn check_caught_up(&mut self) {
        if self.state.order.has_caught_up {
            let stopping = (self.options.stopping_distance + self.options.stopping_radius)
                .max(self.state.avoidance.rest_distance);
            let caught_up_distance = 2.0 * stopping + self.options.speed * CHASE_INTERVAL;
            let route = self.shared.routes.iter(&self.state.course.route).take(LONG_STOPS);
            self.state.order.has_caught_up = self.length(route) <= caught_up_distance.into();
        }
    }

    /// How far the agent would walk from its position along `stops`.
    pub(super) fn length(&self, stops: impl Iterator<Item = Stop>) -> f64 {
        let add = |(length, from), stop: Stop| {
            let to = stop.spot.position;
            (length + if stop.by_link { 0.0 } else { self.horizontal_distance(from, to) }, to)
        };
        stops.fold((0.0, self.state.body.spot.position), add).0
    }

    /// The cosine of the angle between the first directions of the current route and of the draft.
    fn turn_into_draft(&self) -> f64 {
        let here = self.state.body.spot.position;
        let way = |stops: &mut dyn Iterator<Item = Stop>| {
            stops
                .map(|stop| self.horizontal_offset(here, stop.spot.position))
                .find(|way| way.length() > self.tolerance())?
                .unit()
        };
        let old = way(&mut self.shared.routes.iter(&self.state.course.route));
        old.zip(way(&mut self.shared.draft.iter().copied())).map_or(1.0, |(old, new)| old.dot(new))
    }

    /// Replaces the draft with the current route, extended to the draft's end, if that is not much
    /// longer. Returns whether the draft was replaced.
    fn extend_old_route(&mut self) -> bool {
        let (routes, route) = (&self.shared.routes, &self.state.course.route);
        let Some(end) = self.shared.draft.last().map(|stop| Stop::from(stop.spot)) else {
            return false;
        };
        let (before, last) = routes
            .iter(route)
            .fold((self.state.body.spot, None::<Stop>), |(before, last), stop| {
                (last.map_or(before, |last| last.spot), Some(stop))
            });
        let kept = match last {
            Some(last) if !last.by_link && self.fits_along(before, end.spot) => route.len() - 1,
            Some(last) if self.fits_along(last.spot, end.spot) => route.len(),
            _ => return false,
        };
        let old = || routes.iter(route).take(kept).chain([end]);
        if self.length(self.shared.draft.iter().copied()) < WORTH_TURNING * self.length(old()) {
            return false;
        }
        self.shared.draft.clear();
        self.shared.draft.extend(old());
        true
    }
}
