//! One search for many agents that are sent to one place.
//!
//! The first such agent searches, and leaves its path as a *trail*. Those near it wait for that, and then
//! only have to find their way onto it. An agent that keeps exactly to its path uses a trail just to set
//! off, and still gets the best path from a search of its own.

use serde::{Deserialize, Serialize};
use wendway_core::math;

use super::{AgentContext, AgentStatus, Review};
use crate::budget::Budget;
use crate::digest::Digest;
use crate::ground::{Spot, Stop};
use crate::routes::{LONG_STOPS, Route, Routes};
use crate::vector::Vector;
use crate::{AgentId, Map, MapId, Point};

const MOST_TRAILS: usize = 16;
/// A trail is forgotten this many updates after it was found, since edits may open better ways.
const LIFETIME: u8 = 30;
/// An agent shares a search whose start is nearer to it than this part of the way to the destination.
const NEAR: f64 = 0.25;
/// That start must also be within this many spans.
const NEAR_SPANS: f64 = 48.0;
/// An agent that waits for a shared search walks at most this many spans towards its destination meanwhile.
const HEAD_START: f64 = 8.0;
/// On a grid, a search over fewer cells than this is too quick for exact agents to wait for.
const FAR_CELLS: f64 = 64.0;
/// The same for a mesh of fewer polygons than this.
const MANY_POLYGONS: usize = 1024;
/// Exact agents set off along a trail only if its search took more units of work than this.
const LONG_SEARCH: u64 = 4096;
/// How many legs of a trail are searched for the one nearest to an agent.
const LEG_WINDOW: usize = 16;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Trails {
    list: [Option<Trail>; MOST_TRAILS],
    /// The place in `list` at which to look first for room.
    next: u8,
    /// Whether a search that agents are waiting for has ended since the last review.
    pub has_news: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Trail {
    map: MapId,
    /// The destination, or a group's rally point.
    goal: Point,
    /// A hash of the path options.
    profile: u64,
    /// The path has room for a body of this radius.
    radius: f32,
    start: Point,
    /// The low and high corners of a box round the agents that have waited for the search.
    column: [Point; 2],
    /// The sum of the squares of those agents' radii.
    area: f32,
    /// The same, for the agents that have waited in the current review.
    tally: f32,
    has_followers: bool,
    stage: Stage,
    #[serde(skip)]
    route: Route,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Stage {
    Searching {
        leader: AgentId,
        destination: Point,
    },
    /// The search read this `version` of the map. If it failed, the route is empty.
    Ended {
        version: u64,
        was_long: bool,
        age: u8,
    },
}

impl Trails {
    /// Ages the trails by an update, and forgets those that are old or whose leader is no longer `searching`
    /// for the destination.
    pub fn age(&mut self, routes: &mut Routes, is_searching: impl Fn(AgentId, Point) -> bool) {
        self.retain(routes, |trail| match &mut trail.stage {
            Stage::Searching { leader, destination } => is_searching(*leader, *destination),
            Stage::Ended { age, .. } => {
                *age = age.saturating_add(1);
                *age < LIFETIME
            }
        });
    }

    /// Begins a review, in which each waiting agent is counted once.
    pub fn begin_review(&mut self) {
        self.has_news = false;
        self.list.iter_mut().flatten().for_each(|trail| trail.tally = 0.0);
    }

    /// The agents whose searches others are waiting for.
    pub fn leaders(&self) -> [Option<AgentId>; MOST_TRAILS] {
        self.list.each_ref().map(|trail| match trail {
            Some(Trail { stage: Stage::Searching { leader, .. }, has_followers: true, .. }) => {
                Some(*leader)
            }
            _ => None,
        })
    }

    pub fn forget_map(&mut self, map: MapId, routes: &mut Routes) {
        self.retain(routes, |trail| trail.map != map);
    }

    /// Forgets the trails on a map that were found before it came to this `version`.
    pub fn forget_outdated(&mut self, map: MapId, version: u64, routes: &mut Routes) {
        self.retain(routes, |trail| {
            trail.map != map
                || !matches!(trail.stage, Stage::Ended { version: old, .. } if old != version)
        });
    }

    pub fn routes(&self) -> impl Iterator<Item = &Route> {
        self.list.iter().flatten().map(|trail| &trail.route)
    }

    pub fn routes_mut(&mut self) -> impl Iterator<Item = &mut Route> {
        self.list.iter_mut().flatten().map(|trail| &mut trail.route)
    }

    /// Checks trails from a saved game. `map_of` gives each map that exists.
    pub fn is_sound<'a>(&self, routes: &Routes, map_of: impl Fn(MapId) -> Option<&'a Map>) -> bool {
        self.list.iter().flatten().all(|trail| {
            let spots = &mut routes.iter(&trail.route).map(|stop| stop.spot);
            [trail.start, trail.column[0], trail.column[1]].into_iter().all(Point::is_finite)
                && trail.area >= 0.0
                && trail.route.len() <= LONG_STOPS
                && map_of(trail.map).is_some_and(|map| map.has_spots(spots))
        })
    }

    fn retain(&mut self, routes: &mut Routes, mut keeps: impl FnMut(&mut Trail) -> bool) {
        for place in &mut self.list {
            if let Some(mut old) = place.take_if(|trail| !keeps(trail)) {
                routes.clear(&mut old.route);
            }
        }
    }

    /// Adds a trail in place of the oldest that nobody is waiting for, if there is one.
    fn add(&mut self, trail: Trail, routes: &mut Routes) {
        let mut places = (0..MOST_TRAILS).map(|step| (usize::from(self.next) + step) % MOST_TRAILS);
        if let Some(place) =
            places.find(|&place| !self.list[place].as_ref().is_some_and(|it| it.has_followers))
        {
            self.list[place]
                .replace(trail)
                .into_iter()
                .for_each(|mut old| routes.clear(&mut old.route));
            self.next = place as u8 + 1;
        }
    }
}

impl AgentContext<'_> {
    /// Makes the agent wait for a trail or follow one. Returns `None` if the agent must search for itself, and
    /// then lets others wait for that search.
    pub(super) fn follow_trail(&mut self, budget: &mut Budget, has_budget: bool) -> Option<Review> {
        let (here, order, map) = (self.state.body.spot.position, self.state.order, &self.map.map);
        let goal = order.group.map_or(order.destination, |group| group.rally);
        let distance = self.horizontal_distance(here, goal);
        let is_far = if map.is_grid() {
            distance > FAR_CELLS * map.cell_width
        } else {
            map.content.node_count() > MANY_POLYGONS
        };
        let is_limited = self.options.path.cost_limit.is_finite();
        if self.state.plan.is_solo
            || order.is_chase
            || order.is_returning
            || is_limited
            || !(is_far || self.takes_short_cuts())
        {
            return None;
        }
        let (profile, radius) = (Digest::of(&self.options.path), self.options.radius);
        let near = (NEAR * distance)
            .min(NEAR_SPANS * self.span())
            .min(self.state.plan.shares_within.map_or(f64::INFINITY, f64::from));
        let suits = |trail: &Trail| {
            (trail.goal, trail.profile, trail.map) == (goal, profile, self.map_id)
                && (self.options.avoidance || radius <= trail.radius)
                && trail.start.distance(here) < near
        };
        let Some(place) =
            self.shared.trails.list.iter().position(|trail| trail.as_ref().is_some_and(suits))
        else {
            let stage = Stage::Searching { leader: self.id, destination: order.destination };
            let (map, start, column, route) = (self.map_id, here, [here; 2], Route::default());
            let trail = Trail {
                map,
                goal,
                profile,
                radius,
                start,
                column,
                area: 0.0,
                tally: 0.0,
                has_followers: false,
                stage,
                route,
            };
            self.shared.trails.add(trail, &mut self.shared.routes);
            return None;
        };
        let is_exact = !self.takes_short_cuts();
        let trail = self.shared.trails.list[place].as_mut()?;
        match trail.stage {
            Stage::Searching { leader, .. } if leader == self.id => None,
            Stage::Searching { .. } => {
                trail.column = Vector::box_round(trail.column, here);
                trail.tally += radius * radius;
                (trail.area, trail.has_followers) = (trail.area.max(trail.tally), true);
                if has_budget && is_far {
                    self.take_head_start(budget);
                }
                Some(Review::Defer)
            }
            Stage::Ended { was_long, .. } if trail.route.len() < 2 || is_exact && !was_long => None,
            Stage::Ended { .. } if !has_budget => Some(Review::Defer),
            Stage::Ended { version, .. } => {
                let trail = trail.clone();
                self.join_trail(&trail, version, budget)
            }
        }
    }

    /// Sets the agent off towards its destination, if it has no route and has not tried this yet. A long search
    /// takes several updates, and an army that stands still meanwhile looks as if it had not heard.
    pub fn take_head_start(&mut self, budget: &mut Budget) {
        let is_due = self.state.course.route.is_empty()
            && self.state.order.status == AgentStatus::Moving
            && self.can_move();
        if !is_due || core::mem::replace(&mut self.state.order.has_set_off, true) {
            return;
        }
        let (here, up) = (self.state.body.spot, self.map.map.up());
        let way = self.horizontal_offset(here.position, self.state.order.destination).direction();
        let ends = [0.0, 1.0, -1.0, 1e3, -1e3].into_iter().filter_map(|turn| {
            budget.spend(2 * HEAD_START as u32);
            let way = (way + way.left(up) * turn).direction();
            let run =
                self.ground.free_run(here, way, HEAD_START * self.span(), self.options.radius);
            let end = self.ground.shift(here, way * (0.9 * run), here);
            (run > self.span() / 4.0 && self.fits_along(here, end)).then_some(end)
        });
        if let Some(end) = { ends }.next() {
            self.shared.draft.clear();
            self.shared.draft.push(end.into());
            (self.state.course.leg_start, self.state.course.is_complete) = (here.position, false);
            self.take_draft(Route::default());
        }
    }

    /// Leaves the path that the agent's search has found for those that are waiting, and takes a lane among them.
    pub(super) fn share_path(&mut self, is_found: bool, work: u64, version: u64, stops: &[Stop]) {
        (self.state.pursuit.lane, self.state.pursuit.spread) = (0.0, 0.0);
        let own = Stage::Searching { leader: self.id, destination: self.state.course.destination };
        let trails = &mut self.shared.trails;
        let Some(trail) = trails.list.iter_mut().flatten().find(|trail| trail.stage == own) else {
            return;
        };
        trail.stage = Stage::Ended { version, was_long: work > LONG_SEARCH, age: 0 };
        trails.has_news |= trail.has_followers;
        if is_found && self.state.plan.incoming.is_empty() && self.state.plan.blocked.is_empty() {
            // If memory is short the route stays empty, and each agent searches for itself.
            _ = self.shared.routes.replace(&mut trail.route, stops);
            let trail = trail.clone();
            self.take_lane(&trail);
        }
    }

    /// Leads the agent onto a trail that was found on this `version` of the map.
    fn join_trail(&mut self, trail: &Trail, version: u64, budget: &mut Budget) -> Option<Review> {
        let (entry, next) = self.entry_to(trail, budget)?;
        let own_end = self.destination_spot().filter(|_| {
            self.state.order.destination != trail.goal || self.state.order.group.is_some()
        });
        let (routes, draft) = (&mut self.shared.routes, &mut self.shared.draft);
        draft.clear();
        draft.extend([entry.into()].into_iter().chain(routes.iter_from(&trail.route, next)));
        if let Some(end) = own_end {
            // A member of a group steers, and so finds its own way round anything on this last leg.
            draft.pop_if(|last| !last.by_link);
            draft.push(end.into());
        }
        let mut rest = Route::default();
        routes.replace(&mut rest, draft).ok()?;
        budget.spend(rest.len() as u32);
        (self.state.course.is_exact, self.state.course.is_given) = (false, false);
        self.state.plan.is_solo = !self.takes_short_cuts();
        self.state.avoidance.progress.best = None;
        self.state.plan.shares_within =
            Some(trail.start.distance(self.state.body.spot.position) as f32 / 2.0);
        self.plan_via(entry.position, rest, version);
        self.take_lane(trail);
        let here = self.state.body.spot;
        budget.spend(
            self.map.map.sight_cost(self.distance_to(entry)).saturating_mul(self.options.path.size),
        );
        let is_in_line = if self.options.avoidance {
            self.reaches(here, entry)
        } else {
            self.fits_along(here, entry)
        };
        if self.has_uneven_costs() || !is_in_line {
            return None;
        }
        self.deliver(entry, budget);
        Some(Review::Nothing)
    }

    /// The spot at which the agent should merge with a trail, and the number of the trail's next stop.
    fn entry_to(&self, trail: &Trail, budget: &mut Budget) -> Option<(Spot, usize)> {
        let stop = |number| self.shared.routes.get(&trail.route, number);
        let later = self.shared.routes.iter_from(&trail.route, 1).take(LEG_WINDOW);
        let Some(nearest) = self.nearest_leg(stop(0)?.spot.position, later) else {
            return Some((stop(0)?.spot, 1));
        };
        let (from, to) =
            (self.ground.settle(stop(nearest.leg)?.spot)?, stop(nearest.leg + 1)?.spot);
        let length = self.horizontal_distance(from.position, to.position);
        let fraction = nearest.fraction + (nearest.gap + self.span()) / length;
        if fraction >= 1.0 || fraction.is_nan() {
            return Some((to, nearest.leg + 2));
        }
        budget.spend(self.map.map.sight_cost(fraction * length));
        Some((self.ground.advance(from, to, fraction)?, nearest.leg + 1))
    }

    /// Places the agent across the column that follows a trail, as it now stands among the others.
    fn take_lane(&mut self, trail: &Trail) {
        let [low, high] = trail.column.map(Vector::from);
        let (centre, size) = ((low + high) * 0.5, high - low);
        let mut points =
            self.shared.routes.iter(&trail.route).map(|stop| stop.spot.position).take(LEG_WINDOW);
        let ahead =
            points.find(|point| point.distance(trail.start) > size.length()).unwrap_or(trail.goal);
        let left = self.horizontal_offset(centre.point(), ahead).left(self.map.map.up());
        let half_width = size.dot(Vector(left.0.map(f64::abs))) / 2.0;
        let keeps_formation = self.state.order.group.is_some_and(|group| group.keeps_formation);
        let spread = if keeps_formation {
            half_width
        } else {
            half_width.min(1.3 * math::sqrt(trail.area.into()))
        };
        if self.takes_short_cuts() && !self.has_uneven_costs() && spread > self.tolerance() {
            let lane = (Vector::from(self.state.body.spot.position) - centre).dot(left)
                / half_width
                * spread;
            (self.state.pursuit.lane, self.state.pursuit.spread) =
                (lane as f32, spread.min(1e30) as f32);
        }
    }
}
