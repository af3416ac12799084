//! What the game tells an agent between updates.

use super::planning::CHASE_INTERVAL;
use super::{Actor, AgentOptions, AgentStatus, Character, State};
use crate::error::require;
use crate::ground::{Ground, Spot, Stop};
use crate::vector::Vector;
use crate::{Error, ErrorKind, Map, MapId, MapKind, Point, Result};

/// A new destination is only a nudge of the old if it comes soon after, and implies at most this many
/// times the agent's speed. Anything else is a new errand, with events of its own.
const FASTEST_TARGET: f64 = 10.0;
const SHORTEST_FRAME: f64 = 1.0 / 240.0;

impl Character {
    pub fn new(id: MapId, map: &Map, position: Point, options: &AgentOptions) -> Result<Self> {
        let (least_size, options) = (options.path.size, options.clone().fitted(map)?);
        let spot =
            map.with_ground(&options.path, |ground| standing_place(ground, position, &options))?;
        let heading = level_heading(map, Point::default());
        let state =
            State { spot, told: spot.position, last: spot.position, heading, ..State::default() };
        Ok(Self { map: id, options, least_size, state })
    }

    /// The options as the game gave them.
    pub fn given_options(&self) -> AgentOptions {
        let mut options = self.options.clone();
        options.path.size = self.least_size;
        options
    }

    /// Takes options that have been [fitted](AgentOptions::fitted).
    pub fn set_options(&mut self, options: AgentOptions, least_size: u32) {
        let (state, old) = (&mut self.state, &self.options);
        let is_other_body = options.path != old.path || options.radius != old.radius;
        if is_other_body {
            state.is_doubtful = true;
            state.plan_afresh();
        }
        if state.status == AgentStatus::Arrived
            && (is_other_body || options.stopping_distance < old.stopping_distance)
        {
            state.status = AgentStatus::Idle;
        }
        (self.options, self.least_size) = (options, least_size);
    }
}

impl State {
    /// Asks for a new path, in place of any that is on its way.
    pub fn plan_afresh(&mut self) {
        (self.must_plan, self.is_chasing) = (true, false);
        self.orders = self.orders.wrapping_add(1);
    }
}

impl Actor<'_> {
    /// Only in a chase does an errand outlast its `Arrived` or `NoPath`: a game may be waiting for the next.
    pub fn set_destination(&mut self, destination: Point, is_chase: bool) -> Result<()> {
        let (state, path) = (&*self.state, &self.options.path);
        if state.status != AgentStatus::Idle && destination == state.destination {
            if is_chase {
                self.state.heard_at = self.shared.clock;
            }
            self.state.is_pursuit = is_chase;
            self.state.has_caught_up &= is_chase || self.state.status == AgentStatus::Arrived;
            return Ok(());
        }
        let may_be_anywhere = path.partial && self.map.map.map_kind() == MapKind::Mesh;
        let snap = if may_be_anywhere { Some(f32::INFINITY) } else { path.snap };
        self.ground.locate(destination, snap, path.snap_height)?;
        let (clock, interval) = (self.shared.clock, f64::from(CHASE_INTERVAL));
        let age = (clock - state.ordered_at).clamp(SHORTEST_FRAME, interval);
        let target_speed = state.destination.distance(destination) / age;
        let is_nudge = (state.status == AgentStatus::Moving
            || is_chase && state.status != AgentStatus::Idle)
            && clock - state.heard_at <= interval
            && target_speed <= FASTEST_TARGET * f64::from(self.options.speed);
        let is_chasing = state.is_chasing
            && state.has_errand()
            && self.is_small_change(state.destination, destination);
        let state = &mut *self.state;
        state.has_caught_up &= is_chase && is_nudge;
        (state.destination, state.ordered_at, state.heard_at) = (destination, clock, clock);
        state.is_pursuit = is_chase;
        state.target_speed = if is_nudge { target_speed as f32 } else { 0.0 };
        if !is_nudge {
            state.speed *= f32::from(state.has_errand());
            state.plan_afresh();
            state.is_chasing = is_chasing;
        }
        if !is_nudge || state.status == AgentStatus::Arrived {
            state.status = AgentStatus::Moving;
        }
        // Nudged away and back, it has the aim that it had on arriving, but no longer the route.
        state.must_plan |=
            state.status == AgentStatus::Moving && state.aim == destination && !state.reaches;
        Ok(())
    }

    pub fn replan(&mut self) {
        self.state.plan_afresh();
        if self.state.status == AgentStatus::Arrived {
            (self.state.status, self.state.has_caught_up) = (AgentStatus::Moving, false);
        }
    }

    pub fn stop(&mut self) {
        self.drop_route();
        self.rest();
        self.state.status = AgentStatus::Idle;
        self.state.orders = self.state.orders.wrapping_add(1);
    }

    pub fn teleport(&mut self, position: Point) -> Result<()> {
        let spot = standing_place(self.ground, position, self.options)?;
        self.relocate(spot);
        self.rest();
        Ok(())
    }

    /// Goes as near to `position` as it can walk. With `may_leap`, it takes any place that is nearer still.
    pub fn move_to(&mut self, position: Point, may_leap: bool) {
        if self.state.is_at_link {
            return;
        }
        let gap = |spot: Spot| spot.position.distance(position);
        // Where a step leads to two floors of voxels, its route says which: the game's height lags behind.
        let (rise, is_voxels) = (self.map.map.rise, self.map.map.map_kind() == MapKind::Voxel);
        let next = self.state.route.first().filter(|stop| is_voxels && !stop.by_link);
        let climb =
            next.map_or(0.0, |stop| Vector::between(position, stop.spot.position).dot(rise));
        let towards = (rise * climb + position.into()).point();
        let slid = self.ground.settle(self.state.spot).map(|start| {
            let slid = self.ground.slide(start, towards);
            let kept = self
                .along_edges(start, position)
                .filter(|&kept| gap(kept) <= gap(slid) + self.tolerance());
            if may_leap {
                kept.unwrap_or(slid)
            } else {
                self.ground.keep_clear(slid, self.options.radius)
            }
        });
        let to_beat = slid.map_or(f64::INFINITY, gap) - self.reach();
        // It leaps sideways only by what the walk fell short, or a body above a slope would be drawn uphill.
        let shortfall =
            slid.map_or(f64::INFINITY, |spot| self.gap(spot.position, position)) - self.reach();
        let find = || {
            self.ground.nearest(position, shortfall.max(0.0) as f32, self.options.path.snap_height)
        };
        let leap = (may_leap && to_beat > 0.0 && (next.is_none() || shortfall > 0.0))
            .then(find)
            .flatten()
            .filter(|&spot| gap(spot) < to_beat);
        if let Some(spot) = leap.or(slid) {
            let is_elsewhere = spot.node != self.state.spot.node
                && (leap.is_some() || self.state.route.is_empty());
            let has_left_the_end = self.options.path.partial
                && self.state.route.is_empty()
                && self.gap(self.state.origin, spot.position) > self.end_margin();
            if self.state.status == AgentStatus::NoPath && (is_elsewhere || has_left_the_end) {
                self.state.retry.get_or_insert(0);
            }
            let has_strayed = spot.position.distance(self.state.aim)
                > self.state.spot.position.distance(self.state.aim) + self.tolerance();
            if self.state.status == AgentStatus::Arrived && has_strayed {
                self.state.status = AgentStatus::Idle;
            }
            (self.state.spot, self.state.was_moved) = (spot, true);
            self.check_leash();
        }
        self.state.told = if may_leap { position } else { self.state.spot.position };
    }

    pub fn set_heading(&mut self, heading: Point) -> Result<()> {
        let heading = self.level(Point::default(), heading).unit();
        require(heading.is_some(), "a heading must not be zero, or straight up or down")?;
        self.state.heading = heading.unwrap_or_default().point();
        Ok(())
    }

    pub fn finish_link(&mut self) -> Result<()> {
        let end = self.state.route.first().filter(|_| self.state.is_at_link);
        let end = end
            .ok_or_else(|| Error::new(ErrorKind::BadValue, "the agent is not waiting at a link"))?;
        // If an edit has shut the link's end meanwhile, the next update displaces it.
        (self.state.is_at_link, self.state.is_doubtful) = (false, true);
        self.pass(end);
        self.put(end.spot);
        Ok(())
    }

    /// Its map or its size is new. It keeps its place and as much of its route as it can, by position.
    pub fn carry_over(&mut self) {
        let carry = |spot| self.ground.carry(spot, self.options.path.snap_height);
        let spot =
            carry(self.state.spot).unwrap_or(Spot { node: Spot::NOWHERE, ..self.state.spot });
        let stops = self
            .shared
            .routes
            .iter(&self.state.route)
            .map_while(|stop| Some(Stop { spot: carry(stop.spot)?, ..stop }));
        self.shared.draft.clear();
        self.shared.draft.extend(stops);
        let state = &mut *self.state;
        (state.spot, state.reaches, state.is_doubtful) = (spot, false, true);
        state.is_at_link &= !self.shared.draft.is_empty();
        state.heading = level_heading(&self.map.map, state.heading);
        state.plan_afresh();
        self.take_draft();
    }

    /// Moves it, and starts its errand again from there.
    pub(super) fn relocate(&mut self, spot: Spot) {
        self.drop_route();
        self.put(spot);
        self.state.plan_afresh();
        if self.state.status == AgentStatus::Arrived {
            self.state.status = AgentStatus::Idle;
        }
    }
}

/// A heading as near to `wanted` as is level on a map.
fn level_heading(map: &Map, wanted: Point) -> Point {
    let ways = [wanted.into(), Vector([1.0, 0.0, 0.0]), Vector([0.0, 1.0, 0.0])]
        .map(|way| way.across(map.rise));
    ways.into_iter()
        .find(|way| way.length() > 1e-3)
        .and_then(Vector::unit)
        .unwrap_or_default()
        .point()
}

fn standing_place(ground: &dyn Ground, position: Point, options: &AgentOptions) -> Result<Spot> {
    let spot = ground.locate(position, options.path.snap, options.path.snap_height)?;
    spot.map(|spot| ground.keep_clear(spot, options.radius)).ok_or_else(|| {
        let cause = alloc::format!("the agent cannot stand at {position}; a snapping distance would let it move to where it can");
        Error::new(ErrorKind::OffMap, cause)
    })
}
