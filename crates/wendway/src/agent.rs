//! Agents: the characters that walk their paths.
//!
//! An update takes each agent through three stages: [`repair`] after edits, [`planning`] within the
//! budget, and [`steering`]. Between updates the game gives [`orders`].

mod joining;
mod options;
mod orders;
mod planning;
mod repair;
mod report;
mod steering;

use alloc::collections::VecDeque;
use alloc::vec::Vec;

pub use self::options::AgentOptions;
pub use self::report::{Agent, AgentStatus, Event, EventKind};
use crate::digest::Digest;
use crate::ground::{Ground, Spot, Stop};
use crate::handle::Handle;
use crate::map::{EditedMap, Footprint};
use crate::routes::{Route, Routes};
use crate::vector::{Vector, rounding_error};
use crate::{AgentId, ErrorKind, MapId, Point};

/// An agent as the navigator keeps it.
#[derive(Clone, Debug)]
pub(crate) struct AgentRecord {
    pub map: MapId,
    /// The agent's options, with `path.size` raised if the radius needs more room.
    pub options: AgentOptions,
    /// The `path.size` that the game asked for, before it was raised to fit the radius.
    pub requested_size: u32,
    pub state: State,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    pub spot: Spot,
    /// The stops that the agent has yet to reach.
    pub route: Route,
    /// The area that the route covers after its first stop.
    footprint: Footprint,
    /// Counts the orders that make a running search useless. A change restarts the search.
    pub order_count: u32,
    pub is_queued: bool,
    /// Whether the agent is in [`Shared::listed`], for the next update to review.
    pub is_listed: bool,
    /// Never [`AtLink`](AgentStatus::AtLink): that status is reported from `is_at_link`.
    status: AgentStatus,
    destination: Point,
    /// The destination that the route was planned for.
    planned_destination: Point,
    /// Whether the route goes all the way to `planned_destination`.
    is_route_complete: bool,
    /// Where the current leg of the route began.
    leg_start: Point,
    /// Where the game says that the agent is, which may be off the map.
    reported_position: Point,
    /// Where the agent was at the last update.
    previous_position: Point,
    speed: f32,
    velocity: Point,
    desired_velocity: Point,
    heading: Point,
    /// The start and the goal of the agent's latest search.
    last_query: (Spot, Point),
    /// The seconds since the agent's last search ended.
    plan_age: f32,
    /// Whether the agent needs a search even if its destination has not changed.
    must_plan: bool,
    /// Whether the destination has moved only a little at a time since the last search ended.
    is_same_target: bool,
    /// Whether the last order was `chase`, for which a path to an earlier destination will do.
    is_chase_order: bool,
    /// Clock time at which the destination last changed.
    destination_change_time: f64,
    /// Clock time of the latest change of destination or `chase` call.
    last_order_time: f64,
    /// The target's speed when the destination last changed, or 0 if that change was a new order.
    target_speed: f32,
    /// Whether the agent has arrived, and has kept up with its destination since.
    has_caught_up: bool,
    /// For an agent with no path: the updates since an edit or a move that may have opened one.
    retry_age: Option<u8>,
    /// Whether the agent is waiting at a link. If so, the route's first stop is the link's exit.
    is_at_link: bool,
    /// Whether the game has moved the agent since the last update.
    was_moved: bool,
    /// Whether the agent's position and its whole route must be checked against the map.
    needs_validation: bool,
}

/// The storage and the clock that all agents share.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shared {
    pub routes: Routes,
    pub events: VecDeque<Event>,
    /// The agents that may need a repair or a search, so that an update need not check them all.
    pub listed: VecDeque<AgentId>,
    /// The seconds of all updates so far.
    pub clock: f64,
    /// A buffer in which a route is built before it replaces an agent's route.
    pub draft: Vec<Stop>,
}

/// An agent together with its map, its ground and the storage that agents share.
pub(crate) struct AgentContext<'a> {
    pub id: AgentId,
    pub options: &'a AgentOptions,
    pub state: &'a mut State,
    pub map: &'a EditedMap,
    pub ground: &'a dyn Ground,
    pub shared: &'a mut Shared,
}

impl AgentRecord {
    pub fn digest(&self, routes: &Routes, digest: &mut Digest) {
        let State {
            spot,
            ref route,
            footprint: _,
            order_count,
            is_queued,
            is_listed: _,
            status,
            destination,
            planned_destination,
            is_route_complete,
            leg_start,
            reported_position,
            previous_position,
            speed,
            velocity,
            desired_velocity,
            heading,
            last_query,
            plan_age,
            must_plan,
            is_same_target,
            is_chase_order,
            destination_change_time,
            last_order_time,
            target_speed,
            has_caught_up,
            retry_age,
            is_at_link,
            was_moved,
            needs_validation,
        } = self.state;
        digest.words([self.map.portable(), self.requested_size.into()]);
        digest.words([order_count, status as u32, retry_age.map_or(u32::MAX, u32::from)]);
        digest.words([
            is_queued,
            is_route_complete,
            must_plan,
            is_same_target,
            is_chase_order,
            is_at_link,
            was_moved,
            needs_validation,
        ]);
        digest.points([
            destination,
            planned_destination,
            leg_start,
            reported_position,
            previous_position,
            velocity,
            desired_velocity,
            heading,
            last_query.1,
        ]);
        digest.floats([speed, plan_age, target_speed]);
        digest.words([
            destination_change_time.to_bits(),
            last_order_time.to_bits(),
            has_caught_up.into(),
        ]);
        spot.digest(digest);
        last_query.0.digest(digest);
        routes.digest(route, digest);
        self.options.digest(digest);
    }
}

impl State {
    /// Whether the agent has a destination that it has yet to reach.
    #[inline]
    fn has_order(&self) -> bool {
        matches!(self.status, AgentStatus::Moving | AgentStatus::NoPath)
    }
}

impl AgentContext<'_> {
    #[inline]
    fn horizontal_offset(&self, from: Point, to: Point) -> Vector {
        self.map.map.horizontal_offset(from, to)
    }

    #[inline]
    fn horizontal_distance(&self, from: Point, to: Point) -> f64 {
        self.horizontal_offset(from, to).length()
    }

    /// A distance too small to matter, but greater than any rounding error.
    fn tolerance(&self) -> f64 {
        rounding_error(self.state.spot.position) + 1e-4 * f64::from(self.options.speed)
    }

    /// How near an agent that the game moves must come to a bend or a link to have reached it.
    fn reach(&self) -> f64 {
        self.tolerance().max(self.options.radius.into())
    }

    /// How near an agent that the game moves must come to the end of a partial path.
    fn end_margin(&self) -> f64 {
        self.tolerance() + f64::from(self.options.stopping_distance)
    }

    /// Lists the agent for the next update if it may need a repair or a search. Call this last,
    /// after any other work on the agent.
    #[inline]
    pub fn list_for_review(&mut self) {
        if !self.state.is_listed && (self.state.needs_validation || self.state.may_want_search()) {
            self.state.is_listed = true;
            self.shared.listed.push_back(self.id);
        }
    }

    fn waits_at_links(&self) -> bool {
        self.options.wait_at_links || self.options.manual
    }

    /// Whether the straight line between two spots is legal, and has room for the agent's body.
    fn fits_along(&self, from: Spot, to: Spot) -> bool {
        self.ground.sees(from, to) && self.ground.has_room(from, to, self.options.radius)
    }

    fn raise(&mut self, kind: EventKind) {
        self.shared.events.push_back(Event { agent: self.id, kind });
    }

    fn drop_route(&mut self) {
        self.shared.routes.clear(&mut self.state.route);
        (self.state.is_route_complete, self.state.is_at_link) = (false, false);
    }

    /// Replaces the agent's route with [`Shared::draft`].
    fn take_draft(&mut self) {
        let Shared { routes, draft, .. } = self.shared;
        let level = |stop: &Stop| Vector::from(stop.spot.position).across(self.map.map.rise);
        self.state.footprint = Footprint::new(draft.iter().map(level));
        if let Err(error) = routes.replace(&mut self.state.route, draft) {
            self.fail(error.kind());
        }
    }

    fn fail(&mut self, kind: ErrorKind) {
        self.stop();
        self.raise(EventKind::Failed(kind));
    }

    /// Removes the route's first stop, which the agent has reached, and starts the next leg there.
    #[inline]
    fn pass(&mut self, stop: Stop) {
        self.shared.routes.pop(&mut self.state.route);
        self.state.leg_start = stop.spot.position;
    }

    /// Puts the agent at a spot that it did not walk to.
    fn put(&mut self, spot: Spot) {
        let state = &mut *self.state;
        state.spot = spot;
        (state.reported_position, state.previous_position, state.leg_start) =
            (spot.position, spot.position, spot.position);
    }
}
