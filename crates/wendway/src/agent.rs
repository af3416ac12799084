//! Agents: the characters that walk their paths.
//!
//! An update takes each agent through three stages: [`repair`] after edits, [`planning`] within the
//! budget, and moving. Most agents are moved exactly along their routes, by [`walking`]. One that has
//! avoidance, a limited acceleration or a group instead moves freely, by [`steering`]. Between updates the
//! game gives [`orders`].

mod arrival;
mod avoidance;
mod braking;
mod carrying;
mod joining;
mod links;
mod options;
mod orders;
mod planning;
mod pursuit;
mod repair;
mod report;
mod sharing;
mod shortcuts;
mod soundness;
mod state;
mod steering;
mod walking;

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

pub(crate) use self::avoidance::Scene;
pub use self::options::AgentOptions;
pub(crate) use self::options::Requested;
pub use self::report::{Agent, AgentStatus};
pub(crate) use self::sharing::Trails;
pub(crate) use self::shortcuts::Review;
use self::state::{Check, Passage};
pub(crate) use self::state::{Group, State};
use crate::events::{Event, EventKind, Events};
use crate::ground::{Ground, Spot, Stop};
use crate::map::EditedMap;
use crate::routes::{Route, Routes};
use crate::tiles::TileIndex;
use crate::vector::{Vector, rounding_error};
use crate::{AgentId, ErrorKind, MapId, MapKind, Point, Space};

/// An agent as the navigator keeps it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct AgentRecord {
    pub map: MapId,
    /// The agent's options, [fitted](AgentOptions::fitted) to its map.
    pub options: AgentOptions,
    pub requested: Requested,
    pub state: State,
}

/// The storage and the clock that all agents share.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Shared {
    /// Routes are saved and hashed one by one, since their places in the pool do not matter.
    #[serde(skip)]
    pub routes: Routes,
    /// Events are saved apart and never hashed, since peers in lockstep need not all read them.
    #[serde(skip)]
    pub events: Events,
    pub tiles: TileIndex,
    /// The agents whose place or route waits to be checked against edits. This list and the next may also
    /// hold agents that have been removed.
    pub unchecked: VecDeque<AgentId>,
    /// The agents that may want a search, so that an update need not ask them all.
    pub listed: VecDeque<AgentId>,
    /// How many of those the last update kept waiting, for the budget or for a search that they will share.
    pub deferred: u32,
    pub trails: Trails,
    /// How many orders have been given.
    orders: u64,
    /// The seconds of all updates so far.
    pub clock: f64,
    /// A buffer in which a route is built before it replaces an agent's route.
    #[serde(skip)]
    pub draft: Vec<Stop>,
    /// A buffer for a path that needed no search.
    #[serde(skip)]
    pub shortcut: Vec<Stop>,
}

impl Shared {
    fn next_order_number(&mut self) -> u64 {
        let number = self.orders;
        self.orders = number.wrapping_add(1);
        number
    }
}

/// An agent together with its map, its ground and the storage that agents share.
pub(crate) struct AgentContext<'a> {
    pub id: AgentId,
    pub map_id: MapId,
    pub options: &'a AgentOptions,
    pub state: &'a mut State,
    pub map: &'a EditedMap,
    pub ground: &'a dyn Ground,
    pub shared: &'a mut Shared,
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

    /// The offset that a stopping radius measures. Height counts in it, but in a 2D world z is no height.
    fn range_offset(&self, from: Point, to: Point) -> Vector {
        match self.map.map.space() {
            Some(Space::Flat) => self.horizontal_offset(from, to),
            _ => Vector::between(from, to),
        }
    }

    /// A distance too small to matter, but greater than any rounding error.
    fn tolerance(&self) -> f64 {
        rounding_error(self.state.body.spot.position) + 1e-4 * f64::from(self.options.speed)
    }

    /// How near an agent that the game moves must come to a bend or a link to have reached it.
    fn reach(&self) -> f64 {
        self.tolerance().max(self.options.radius.into())
    }

    /// How near an agent that the game moves must come to the end of a partial path.
    fn end_margin(&self) -> f64 {
        self.tolerance() + f64::from(self.options.stopping_distance)
    }

    /// Lists the agent for the next update if it may want a search. Call this last, after any other work
    /// on the agent.
    #[inline]
    pub fn list_for_review(&mut self) {
        if !self.state.plan.is_listed && self.state.may_want_search() {
            self.state.plan.is_listed = true;
            self.shared.listed.push_back(self.id);
        }
    }

    fn waits_at_links(&self) -> bool {
        self.options.wait_at_links || self.options.manual
    }

    /// Whether the agent moves freely near its route, rather than exactly along it.
    #[inline]
    fn is_steered(&self) -> bool {
        let can_curve = self.options.acceleration.is_finite() || self.state.order.group.is_some();
        self.options.avoidance || can_curve && !self.is_on_waypoints()
    }

    #[inline]
    fn is_on_waypoints(&self) -> bool {
        self.map.map.map_kind() == MapKind::Waypoints
    }

    /// Whether weights or danger may make a straight line dearer than another way.
    fn has_uneven_costs(&self) -> bool {
        self.options.path.weights_or(self.map.map.weights()).is_some() || self.heeds_danger()
    }

    fn heeds_danger(&self) -> bool {
        self.options.path.caution > 0.0
            && self.map.map.content.cells().is_some_and(|cells| cells.has_danger())
    }

    /// The speed at which the agent goes when nothing holds it back.
    #[inline]
    fn top_speed(&self) -> f64 {
        self.state
            .order
            .group
            .map_or(self.options.speed, |group| group.pace.min(self.options.speed))
            .into()
    }

    /// Whether the straight line between two spots is legal, and has room for the agent's body.
    fn fits_along(&self, from: Spot, to: Spot) -> bool {
        self.ground.sees(from, to) && self.ground.has_room(from, to, self.options.radius)
    }

    fn raise(&mut self, kind: EventKind) {
        self.shared.events.raise(Event { agent: self.id, kind }, &mut self.state.unread);
    }

    fn drop_route(&mut self) {
        self.shared.routes.clear(&mut self.state.course.route);
        self.state.course.is_complete = false;
        self.note_new_route();
        // Edits are not looked at while an agent waits at a link.
        if core::mem::take(&mut self.state.course.passage) != Passage::Walking {
            self.request_check(0);
        }
    }

    /// Replaces the agent's route with [`Shared::draft`], followed by `rest`.
    fn take_draft(&mut self, rest: Route) {
        let (Shared { routes, draft, .. }, route) =
            (&mut *self.shared, &mut self.state.course.route);
        routes.clear(route);
        *route = rest;
        if let Err(error) = routes.prepend(route, draft) {
            self.fail(error.kind());
        }
        if let Check::Legs { since, .. } = self.state.course.check {
            self.state.course.check = Check::Waiting { since };
        }
        let route = &self.state.course.route;
        if let Some(end) = self.shared.routes.get(route, route.len().saturating_sub(1)) {
            self.state.course.end = end.spot.position;
        }
        self.note_new_route();
        self.index_route();
    }

    /// Has the agent look at its route afresh.
    fn note_new_route(&mut self) {
        let State { pursuit, avoidance, plan, .. } = self.state;
        (pursuit.aim, pursuit.is_aimed, pursuit.until_look) = (None, false, 0.0);
        (avoidance.is_route_new, plan.has_strayed) = (true, false);
    }

    fn fail(&mut self, kind: ErrorKind) {
        self.stop();
        self.raise(EventKind::Failed(kind));
    }

    /// Removes the route's first stop, which the agent has reached, and starts the next leg there.
    #[inline]
    fn pass(&mut self, stop: Stop) {
        self.shared.routes.pop(&mut self.state.course.route);
        self.state.course.leg_start = stop.spot.position;
        (self.state.pursuit.aim, self.state.pursuit.is_aimed) = (None, false);
    }

    /// Puts the agent at a spot that it did not walk to.
    fn put(&mut self, spot: Spot) {
        let state = &mut *self.state;
        (state.body.spot, state.body.sidestep, state.avoidance.landing) =
            (spot, Point::default(), Point::default());
        (state.pursuit.open, state.pursuit.until_look, state.pursuit.real_place) = (0.0, 0.0, None);
        (state.body.reported_position, state.body.previous_position, state.course.leg_start) =
            (spot.position, spot.position, spot.position);
    }
}
