//! Getting an agent a path with little or no searching: straight across open ground, back onto a route that
//! it has lost, or along one that the game has given.

use alloc::format;
use alloc::vec::Vec;

use super::state::{Check, Search, Via};
use super::{AgentContext, AgentStatus, State};
use crate::budget::Budget;
use crate::error::{no_memory, require};
use crate::ground::{Spot, Stop};
use crate::path::Summary;
use crate::routes::Route;
use crate::vector::Vector;
use crate::{Error, ErrorKind, MapKind, PathStatus, Point, Result};

/// The units of work that it takes to hand an agent a path that needed no search.
const DELIVERY_COST: u32 = 20;
/// A lost agent searches for the point of its leg that is this many spans ahead.
const REJOIN_SPANS: f64 = 4.0;
/// A way back to a route is of no use if it is this many spans longer than twice the straight line.
const LONGEST_DETOUR: f64 = 12.0;

/// What an update should do about an agent that is listed as perhaps wanting a search.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Review {
    Nothing,
    /// The agent wants a path, but must wait for a later review.
    Defer,
    /// The agent is marked as queued, and must be put in the queue.
    Search,
}

impl AgentContext<'_> {
    /// Sees whether the agent wants a path, and whether that needs a search. `waiting` jobs are in the queue.
    /// Short cuts are charged to `budget`, and wait once only `reserve` is left of that.
    pub fn review(&mut self, waiting: usize, budget: &mut Budget, reserve: u32) -> Review {
        self.state.plan.is_listed = false;
        if !self.wants_search(waiting) {
            if !(self.state.plan.has_strayed && self.state.may_want_search()) {
                return Review::Nothing;
            }
            self.plan_way_back();
        }
        let destination = self.state.order.destination;
        self.state.plan.via.take_if(|via| via.destination != destination);
        let is_ordinary = self.state.plan.via.is_none()
            && self.state.plan.blocked.is_empty()
            && !self.is_on_waypoints();
        if is_ordinary && self.can_move() {
            let has_budget = budget.left() > reserve;
            if self.takes_short_cuts() && !has_budget {
                return Review::Defer;
            } else if self.takes_short_cuts() && self.go_straight(budget) {
                return Review::Nothing;
            } else if let Some(review) = self.follow_trail(budget, has_budget) {
                return review;
            }
        }
        self.state.plan.search = Search::Queued;
        Review::Search
    }

    /// Whether the agent will not keep to its path anyway, so that a good path is as useful as the best.
    pub(super) fn takes_short_cuts(&self) -> bool {
        (self.options.avoidance || self.state.order.group.is_some())
            && self.options.path.cost_limit.is_infinite()
    }

    /// The spot at the agent's destination, if the agent can stand there.
    pub(super) fn destination_spot(&self) -> Option<Spot> {
        let path = &self.options.path;
        let spot = self
            .ground
            .locate(self.state.order.destination, path.snap, path.snap_height)
            .ok()??;
        Some(self.ground.keep_clear(spot, self.options.radius))
    }

    /// Gives the agent the straight line to its destination, if that is plainly the way to go.
    fn go_straight(&mut self, budget: &mut Budget) -> bool {
        let (here, Some(end)) = (self.state.body.spot, self.destination_spot()) else {
            return false;
        };
        let distance = self.distance_to(end);
        budget.spend(2 + self.map.map.sight_cost(distance) / 8);
        let is_few_steps = self.state.order.is_returning && distance < 6.0 * self.span();
        let is_straight = is_few_steps && self.is_in_sight(end)
            || !self.heeds_danger() && self.ground.is_open_between(here, end);
        if is_straight {
            self.deliver(end, budget);
        }
        is_straight
    }

    /// Acts as if a search had found the straight line to `end`.
    pub(super) fn deliver(&mut self, end: Spot, budget: &mut Budget) {
        self.state.plan.is_needed = true;
        if self.begin_search() {
            let mut stops = core::mem::take(&mut self.shared.shortcut);
            stops.clear();
            stops.extend([self.state.body.spot, end].map(Stop::from));
            let found = Summary { status: PathStatus::Found, ..Summary::default() };
            budget
                .spend(self.finish_search(Ok(found), self.map.version, &mut stops) + DELIVERY_COST);
            self.shared.shortcut = stops;
        }
    }

    /// Asks for a search that only has to lead back to the route.
    pub(super) fn plan_way_back(&mut self) {
        let State { course, plan, order, .. } = &mut *self.state;
        let is_worth_keeping = course.is_complete && course.destination == order.destination;
        (plan.has_strayed, plan.is_needed) = (false, true);
        if let Some(stop) = course.route.first().filter(|_| is_worth_keeping) {
            // Between two stops, a height is a guess that may be nearer to another floor, and a cell may be blocked.
            let is_level = self.map.map.can_smooth() && self.state.plan.blocked.is_empty();
            let goal = if is_level { self.on_leg(stop, REJOIN_SPANS) } else { stop.spot.position };
            let version = match self.state.course.check {
                Check::Passed => self.map.version,
                Check::Waiting { since } | Check::Legs { since, .. } => since,
                Check::Escaping { .. } => 0,
            };
            let mut rest = core::mem::take(&mut self.state.course.route);
            if goal == stop.spot.position
                && !self.state.course.is_given
                && self.shared.routes.get(&rest, 1).is_some_and(|next| !next.by_link)
            {
                self.shared.routes.pop(&mut rest);
            }
            self.drop_route();
            self.plan_via(goal, rest, version);
        }
    }

    /// Makes the agent's next search lead only to `goal`, from where it goes on along `rest`. That is known to be
    /// legal on this `version` of the map.
    pub(super) fn plan_via(&mut self, goal: Point, rest: Route, version: u64) {
        let straight = self.horizontal_distance(self.state.body.spot.position, goal);
        let longest = if self.state.course.is_exact {
            f64::INFINITY
        } else {
            2.0 * straight + LONGEST_DETOUR * self.span()
        };
        let (destination, stops) = (self.state.order.destination, rest.len() as u32);
        self.shared.routes.clear(&mut self.state.plan.incoming);
        let plan = &mut self.state.plan;
        (plan.incoming, plan.is_needed) = (rest, true);
        plan.via = Some(Via { goal, destination, stops, version, longest: longest as f32 });
    }

    /// Sends the agent along the game's own `points`.
    pub fn set_path(&mut self, points: &[Point]) -> Result<()> {
        require(!self.state.is_at_link(), "an agent that is on a link cannot be given a path")?;
        let mut stops = self.stops_through(points)?;
        if self.has_passed_start(&stops) {
            stops.remove(0);
        }
        let (Some(first), Some(&destination)) = (stops.first(), points.last()) else {
            return require(false, "a path needs at least one point");
        };
        let mut route = Route::default();
        self.shared.routes.replace(&mut route, &stops)?;
        let is_in_line = self.can_move() && self.fits_along(self.state.body.spot, first.spot);
        // A path is a new order even if it ends where the last did.
        self.state.order.status = AgentStatus::Idle;
        self.set_destination(destination, false)
            .inspect_err(|_| self.shared.routes.clear(&mut route))?;
        self.drop_route();
        let State { body, course, plan, .. } = self.state;
        plan.invalidate();
        plan.blocked.clear();
        (plan.is_needed, plan.via, plan.retry_age) = (false, None, None);
        (course.destination, course.leg_start, course.is_exact) =
            (destination, body.spot.position, true);
        course.is_given = true;
        (self.state.pursuit.lane, self.state.pursuit.spread) = (0.0, 0.0);
        if is_in_line {
            self.state.course.is_complete = true;
            self.shared.draft.clear();
            self.take_draft(route);
        } else {
            self.plan_via(first.spot.position, route, self.map.version);
        }
        Ok(())
    }

    /// Whether the agent is already on its way from the first of some stops to the second. A path that was found for the agent
    /// starts at its cell's centre or at its nearest waypoint, which may be behind it.
    fn has_passed_start(&mut self, stops: &[Stop]) -> bool {
        let (here, [first, second, ..]) = (self.state.body.spot, stops) else { return false };
        let left = |from: Spot| from.position.distance(second.spot.position);
        self.map.map.map_kind() != MapKind::Mesh
            && self.ground.node(here) == self.ground.node(first.spot)
            && !second.by_link
            && left(here) < left(first.spot)
            && self.can_move()
            && self.fits_along(here, second.spot)
    }

    /// A spot that is moved away from any wall that it touches, by a distance too small to matter.
    fn just_off_wall(&self, spot: Spot) -> Spot {
        let gap = self.tolerance();
        let wall = self.ground.nearest_wall(spot, gap);
        wall.map_or(spot, |[_, normal]| self.ground.shift(spot, Vector::from(normal) * gap, spot))
    }

    /// The stops at `points`, each of which must be a straight walk or a link from the one before.
    fn stops_through(&self, points: &[Point]) -> Result<Vec<Stop>> {
        let (mut stops, path) = (Vec::<Stop>::new(), &self.options.path);
        stops.try_reserve_exact(points.len()).map_err(no_memory)?;
        for &point in points {
            let spot =
                self.ground.locate(self.map.map.point(point)?, path.snap, path.snap_height)?;
            let spot = spot.ok_or_else(|| {
                Error::new(ErrorKind::OffMap, format!("the agent cannot stand at {point}"))
            })?;
            let mut spot = self.ground.keep_clear(spot, self.options.radius);
            let last = stops.last().map_or(spot, |last| last.spot);
            let by_link = last != spot && self.ground.can_jump(last, spot);
            if !by_link && !self.reaches(last, spot) {
                // A path that was found on a mesh touches its walls, and rounding its points may have taken a leg into one.
                let [from, to] = [last, spot].map(|end| self.just_off_wall(end));
                if self.map.map.is_grid() || !self.reaches(from, to) {
                    let cause = format!(
                        "the agent can neither walk straight nor take a link from {} to {point}",
                        last.position
                    );
                    return Err(Error::new(ErrorKind::BadValue, cause));
                }
                // A link's exit must stay where it is, so the step off the wall is then a stop of its own.
                if stops.last().is_some_and(|last| !last.by_link) {
                    stops.pop();
                }
                stops.push(from.into());
                spot = to;
            }
            stops.push(Stop { spot, by_link });
        }
        Ok(stops)
    }
}
