//! When an agent asks for a path, and what it does with the answer.

use super::{AgentContext, AgentStatus, EventKind, State};
use crate::finder::{End, Query};
use crate::ground::{Spot, Stop};
use crate::scratch::Scratch;
use crate::{PathStatus, Point};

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
        let has_cause = self.must_plan
            || self.planned_destination != self.destination
            || self.retry_age.is_some();
        has_cause && self.has_order() && !self.is_queued && !self.is_at_link
    }
}

impl AgentContext<'_> {
    /// Decides whether to queue a search for the agent, and marks it as queued if so. Call this
    /// once per update, with the number of jobs that are `waiting`.
    pub fn wants_search(&mut self, waiting: usize) -> bool {
        if !self.state.may_want_search() {
            return false;
        }
        let is_near_enough =
            self.is_small_change(self.state.planned_destination, self.state.destination);
        let state = &mut *self.state;
        state.retry_age = state.retry_age.map(|updates| updates.saturating_add(1));
        state.is_queued = state.must_plan
            || state.planned_destination != state.destination
                && (state.plan_age >= CHASE_INTERVAL || !is_near_enough)
            || state
                .retry_age
                .is_some_and(|updates| waiting < SHORT_QUEUE || updates >= MAX_RETRY_AGE);
        state.is_queued
    }

    /// Spends `units` of work on the agent's search, and returns whether the search has ended.
    pub fn work(&mut self, scratch: &mut Scratch, is_new: bool, units: u32) -> bool {
        let state = &mut *self.state;
        if !state.has_order() || state.is_at_link {
            (state.is_queued, state.must_plan) = (false, true);
            return true;
        }
        if is_new {
            (state.last_query, state.must_plan, state.retry_age) =
                ((state.spot, state.destination), false, None);
        }
        let (from, to) = state.last_query;
        let outcome = if from.node == Spot::NOWHERE {
            scratch.stops.clear();
            Ok(PathStatus::Unreachable)
        } else {
            let query = Query {
                from: End::Spot(from),
                to: &[End::Position(to)],
                options: &self.options.path,
                radius: self.options.radius,
            };
            let Some(outcome) = scratch.advance(&self.map.map, &query, is_new, units) else {
                return false;
            };
            outcome.map(|summary| summary.status)
        };
        (state.is_queued, state.planned_destination, state.plan_age) = (false, to, 0.0);
        match outcome {
            Ok(status) => self.adopt(status == PathStatus::Found, &mut scratch.stops),
            Err(error) => self.fail(error.kind()),
        }
        true
    }

    /// Whether a destination has moved only a little, compared with its distance from the agent.
    pub(super) fn is_small_change(&self, old: Point, new: Point) -> bool {
        let left = self.horizontal_distance(self.state.spot.position, old)
            - f64::from(self.options.stopping_distance);
        old.distance(new) <= left / 2.0
    }

    fn adopt(&mut self, is_found: bool, stops: &mut alloc::vec::Vec<Stop>) {
        // A failed search for an old destination says nothing about the one that has replaced it.
        let is_current =
            self.state.is_chase_order || self.state.planned_destination == self.state.destination;
        if is_found {
            self.state.status = AgentStatus::Moving;
            self.end_exactly(stops);
        } else if is_current && self.state.status != AgentStatus::NoPath {
            (self.state.status, self.state.has_caught_up) = (AgentStatus::NoPath, false);
            self.raise(EventKind::NoPath);
        }
        let was_chasing = core::mem::replace(&mut self.state.is_same_target, true);
        if !self.join(stops) {
            // The agent has walked out of sight of the new path. Stop it, so that the next path
            // starts where it stands.
            self.state.must_plan |= !stops.is_empty();
            return self.drop_route();
        }
        let turn = self.turn_into_draft();
        if !(is_found
            && was_chasing
            && self.state.is_route_complete
            && turn < 0.0
            && self.extend_old_route())
        {
            self.state.leg_start = self.state.spot.position;
            if self.options.acceleration.is_finite() {
                self.state.speed *= turn.max(0.0) as f32;
            }
        }
        self.state.is_route_complete = is_found;
        self.take_draft();
        self.check_caught_up();
    }

    /// Clears `has_caught_up` once the agent is well behind its target, whichever of them moved, so
    /// that the next arrival raises an event. The distance is measured along the route, because a
    /// target may be just behind a wall, or where the agent cannot stand.
    pub(super) fn check_caught_up(&mut self) {
        if self.state.has_caught_up {
            let caught_up_distance =
                2.0 * self.options.stopping_distance + self.options.speed * CHASE_INTERVAL;
            let route = self.shared.routes.iter(&self.state.route);
            self.state.has_caught_up = self.length(route) <= caught_up_distance.into();
        }
    }

    /// How far the agent would walk from its position along `stops`.
    fn length(&self, stops: impl Iterator<Item = Stop>) -> f64 {
        let add = |(length, from), stop: Stop| {
            let to = stop.spot.position;
            (length + if stop.by_link { 0.0 } else { self.horizontal_distance(from, to) }, to)
        };
        stops.fold((0.0, self.state.spot.position), add).0
    }

    /// The cosine of the angle between the first directions of the current route and of the draft.
    fn turn_into_draft(&self) -> f64 {
        let here = self.state.spot.position;
        let way = |stops: &mut dyn Iterator<Item = Stop>| {
            stops
                .map(|stop| self.horizontal_offset(here, stop.spot.position))
                .find(|way| way.length() > self.tolerance())?
                .unit()
        };
        let old = way(&mut self.shared.routes.iter(&self.state.route));
        old.zip(way(&mut self.shared.draft.iter().copied())).map_or(1.0, |(old, new)| old.dot(new))
    }

    /// Replaces the draft with the current route, extended to the draft's end, if that is not much
    /// longer. Returns whether the draft was replaced.
    fn extend_old_route(&mut self) -> bool {
        let (routes, route) = (&self.shared.routes, &self.state.route);
        let Some(end) = self.shared.draft.last().map(|stop| Stop::from(stop.spot)) else {
            return false;
        };
        let (before, last) =
            routes.iter(route).fold((self.state.spot, None::<Stop>), |(before, last), stop| {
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
