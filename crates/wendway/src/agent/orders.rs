//! What the game tells an agent between updates.

use super::planning::CHASE_INTERVAL;
use super::state::{Body, Group, Passage, Search};
use super::steering::WIDEST_SIDESTEP;
use super::{AgentContext, AgentOptions, AgentRecord, AgentStatus, Requested, State};
use crate::error::require;
use crate::ground::{Ground, Spot};
use crate::vector::Vector;
use crate::{Error, Map, MapId, MapKind, Point, Result};

/// A new destination counts as the same target having moved if it comes soon after the old one, and
/// implies at most this many times the agent's speed. Any other destination is a new order, with
/// events of its own.
const FASTEST_TARGET: f64 = 10.0;
const SHORTEST_FRAME: f64 = 1.0 / 240.0;

impl AgentRecord {
    pub fn new(id: MapId, map: &Map, position: Point, options: &AgentOptions) -> Result<Self> {
        let (requested, options) = (Requested::of(&options.path), options.clone().fitted(map)?);
        let spot =
            map.with_ground(&options.path, |ground| standing_place(ground, position, &options))?;
        let heading = level_heading(map, Point::default());
        let body = Body {
            spot,
            reported_position: spot.position,
            previous_position: spot.position,
            heading,
            ..Body::default()
        };
        let state = State { body, ..State::default() };
        Ok(Self { map: id, options, requested, state })
    }

    /// The options as the game gave them.
    pub fn given_options(&self) -> AgentOptions {
        let mut options = self.options.clone();
        self.requested.restore(&mut options.path);
        options
    }

    /// Sets the agent's options, which must have been [fitted](AgentOptions::fitted). Returns whether the
    /// agent's place and route must be checked again.
    pub fn set_options(&mut self, options: AgentOptions, requested: Requested) -> bool {
        self.options.path.priority = options.path.priority;
        let (state, old) = (&mut self.state, &self.options);
        let is_other_body = options.path != old.path
            || options.radius != old.radius
            || options.avoidance != old.avoidance;
        let stops_nearer = options.stopping_distance < old.stopping_distance
            || options.stopping_radius < old.stopping_radius;
        if options.acceleration.is_finite() && old.acceleration.is_infinite() {
            (state.pursuit.velocity, state.pursuit.open) = (state.body.desired_velocity, 0.0);
        }
        if is_other_body {
            state.request_new_path();
        }
        if state.order.status == AgentStatus::Arrived && (is_other_body || stops_nearer) {
            state.order.status = AgentStatus::Idle;
        }
        (self.options, self.requested) = (options, requested);
        is_other_body
    }
}

impl State {
    /// Asks for a new path, after any search that is under way has ended.
    pub(super) fn need_new_path(&mut self) {
        (self.plan.is_needed, self.plan.via, self.order.is_same_target) = (true, None, false);
    }

    /// Asks for a new path, in place of any search that is under way.
    pub fn request_new_path(&mut self) {
        self.need_new_path();
        self.plan.invalidate();
    }
}

impl AgentContext<'_> {
    /// Gives the agent a destination. Only a chase order lasts beyond its `Arrived` or `NoPath`
    /// event: after any other order, the game may be waiting for the next such event.
    pub fn set_destination(&mut self, destination: Point, is_chase: bool) -> Result<()> {
        let state = &*self.state;
        if state.order.status != AgentStatus::Idle && destination == state.order.destination {
            if is_chase {
                self.state.order.last_call_time = self.shared.clock;
            }
            (self.state.order.is_chase, self.state.order.group) = (is_chase, None);
            self.state.order.has_caught_up &=
                is_chase || self.state.order.status == AgentStatus::Arrived;
            return Ok(());
        }
        self.check_destination(destination)?;
        let (clock, interval) = (self.shared.clock, f64::from(CHASE_INTERVAL));
        let age = (clock - state.order.change_time).clamp(SHORTEST_FRAME, interval);
        let target_speed = state.order.destination.distance(destination) / age;
        let has_target_moved = (state.order.status == AgentStatus::Moving
            || is_chase && state.order.status != AgentStatus::Idle)
            && clock - state.order.last_call_time <= interval
            && target_speed <= FASTEST_TARGET * f64::from(self.options.speed);
        let is_same_target = state.order.is_same_target
            && state.order.is_pending()
            && self.is_small_change(state.order.destination, destination);
        let is_far_from_goal = matches!(state.plan.search, Search::Begun { to, .. } if !self.is_small_change(to, destination));
        if state.is_at_link() {
            self.request_check(0);
        }
        let state = &mut *self.state;
        state.order.has_caught_up &= is_chase && has_target_moved;
        (state.order.destination, state.order.change_time, state.order.last_call_time) =
            (destination, clock, clock);
        state.order.is_chase = is_chase;
        state.order.target_speed = if has_target_moved { target_speed as f32 } else { 0.0 };
        state.order.target_period = if has_target_moved { age as f32 } else { 0.0 };
        (state.order.group, state.order.is_returning, state.plan.is_solo) = (None, false, false);
        state.plan.shares_within = None;
        state.avoidance.progress.record = None;
        // However far the target has gone, following it is progress.
        state.avoidance.progress.best =
            state.avoidance.progress.best.map(|best| best + (target_speed * age) as f32);
        if !has_target_moved {
            (state.order.number, state.avoidance.progress) =
                (self.shared.next_order_number(), Default::default());
            (state.avoidance.shoves, state.avoidance.berth, state.order.has_set_off) =
                (0, 0.0, false);
            state.body.speed *= f32::from(state.order.is_pending());
            (state.plan.is_needed, state.order.is_same_target) = (true, is_same_target);
            if is_far_from_goal {
                state.plan.restart();
            }
        }
        if !has_target_moved || state.order.status == AgentStatus::Arrived {
            state.order.status = AgentStatus::Moving;
        }
        // The target moved away and came back. The agent used up its route when it arrived, so it
        // must plan again although the destination is the same.
        state.plan.is_needed |= state.order.status == AgentStatus::Moving
            && state.course.destination == destination
            && !state.course.is_complete;
        Ok(())
    }

    /// Refuses a destination that is off the map. Returns the spot there, if the agent can stand on it.
    pub fn check_destination(&self, destination: Point) -> Result<Option<Spot>> {
        let path = &self.options.path;
        let may_be_anywhere = path.partial && self.map.map.map_kind() == MapKind::Mesh;
        let snap = if may_be_anywhere { Some(f32::INFINITY) } else { path.snap };
        self.ground.locate(destination, snap, path.snap_height)
    }

    /// Sends the agent as one of a group, to the place that is `offset` from the group's own, or as near to
    /// that as walls allow.
    pub fn join_group(&mut self, group: Group, offset: Vector) -> Result<()> {
        let is_apart = offset != Vector::default() && !self.is_on_waypoints();
        let rally = self.check_destination(group.rally)?.filter(|_| is_apart);
        let slot = rally.map(|rally| {
            self.ground.keep_clear(self.ground.shift(rally, offset, rally), self.options.radius)
        });
        let was_steered = self.is_steered();
        self.set_destination(slot.map_or(group.rally, |slot| slot.position), false)?;
        self.state.order.group = Some(group);
        self.state.pursuit.open *= f32::from(was_steered);
        Ok(())
    }

    pub fn replan(&mut self) {
        // A path that was shared before the latest edit may be the very one that the game wants bettered.
        self.shared.trails.forget_outdated(self.map_id, self.map.version, &mut self.shared.routes);
        (self.state.order.is_returning, self.state.avoidance.progress.record) = (false, None);
        self.state.need_new_path();
        self.state.plan.restart();
        if self.state.order.status == AgentStatus::Arrived {
            (self.state.order.status, self.state.order.has_caught_up) =
                (AgentStatus::Moving, false);
        }
    }

    pub fn stop(&mut self) {
        if let Passage::Crossing { .. } = self.state.course.passage {
            // There is no ground to stop on before the link's exit.
            self.shared.routes.truncate(&mut self.state.course.route, 1);
            self.state.course.is_complete = false;
        } else {
            self.drop_route();
        }
        self.rest();
        self.end_turn();
        self.index_move();
        let State { order, plan, .. } = self.state;
        (order.status, order.is_returning, plan.via) = (AgentStatus::Idle, false, None);
        self.state.plan.invalidate();
    }

    pub fn teleport(&mut self, position: Point) -> Result<()> {
        let spot = standing_place(self.ground, position, self.options)?;
        self.relocate(spot);
        self.rest();
        Ok(())
    }

    /// Moves the agent as near to `position` as it can walk. With `may_teleport`, the agent jumps
    /// to any spot that is nearer still.
    pub fn move_to(&mut self, position: Point, may_teleport: bool) {
        if let Passage::AtLink { position: on_link } | Passage::Crossing { position: on_link } =
            &mut self.state.course.passage
        {
            // A shove must not take the agent through a wall, and a link has no ground to slide on.
            return *on_link = if may_teleport { position } else { *on_link };
        }
        let gap = |spot: Spot| spot.position.distance(position);
        // Where a step leads to two floors of voxels, the route says which floor is meant, because
        // the height that the game reports lags behind.
        let (rise, is_voxels) = (self.map.map.rise, self.map.map.map_kind() == MapKind::Voxel);
        let next = self.state.course.route.first().filter(|stop| is_voxels && !stop.by_link);
        let climb =
            next.map_or(0.0, |stop| Vector::between(position, stop.spot.position).dot(rise));
        let towards = (rise * climb + position.into()).point();
        let slid = self.ground.settle(self.state.body.spot).map(|start| {
            let slid = self.ground.slide(start, towards);
            let kept = self
                .along_edges(start, position)
                .filter(|&kept| gap(kept) <= gap(slid) + self.tolerance());
            if may_teleport {
                kept.unwrap_or(slid)
            } else {
                self.ground.keep_clear(slid, self.options.radius)
            }
        });
        let to_beat = slid.map_or(f64::INFINITY, gap) - self.reach();
        // Teleport sideways by no more than the walk fell short. Otherwise a body above a slope
        // would be drawn uphill.
        let shortfall = slid
            .map_or(f64::INFINITY, |spot| self.horizontal_distance(spot.position, position))
            - self.reach();
        let find = || {
            self.ground.nearest(position, shortfall.max(0.0) as f32, self.options.path.snap_height)
        };
        let teleport = (may_teleport && to_beat > 0.0 && (next.is_none() || shortfall > 0.0))
            .then(find)
            .flatten()
            .filter(|&spot| gap(spot) < to_beat);
        if let Some(spot) = teleport.or(slid) {
            let is_elsewhere = spot.node != self.state.body.spot.node
                && (teleport.is_some() || self.state.course.route.is_empty());
            let has_left_the_end = self.options.path.partial
                && self.state.course.route.is_empty()
                && self.horizontal_distance(self.state.course.leg_start, spot.position)
                    > self.end_margin();
            if self.state.order.status == AgentStatus::NoPath && (is_elsewhere || has_left_the_end)
            {
                self.state.plan.retry_age.get_or_insert(0);
            }
            let has_strayed = spot.position.distance(self.state.course.destination)
                > self.state.body.spot.position.distance(self.state.course.destination)
                    + self.tolerance();
            // A manual agent that has done as the last update told it has only come to a halt.
            let has_strayed = has_strayed && self.state.body.desired_velocity == Point::default();
            if self.state.order.status == AgentStatus::Arrived && has_strayed {
                self.state.order.status = AgentStatus::Idle;
            }
            self.note_travel(
                self.horizontal_distance(self.state.body.spot.position, spot.position),
            );
            (self.state.body.spot, self.state.body.was_moved) = (spot, true);
            if self.options.avoidance && may_teleport && self.is_on_waypoints() {
                let widest = WIDEST_SIDESTEP * f64::from(self.options.radius);
                self.state.body.sidestep =
                    Vector::between(spot.position, position).limited(widest).point();
            }
            self.check_caught_up();
            self.index_move();
        }
        self.state.body.reported_position =
            if may_teleport { position } else { self.state.body.spot.position };
    }

    pub fn set_heading(&mut self, heading: Point) -> Result<()> {
        let heading = self.horizontal_offset(Point::default(), heading).unit();
        require(heading.is_some(), "a heading must not be zero, or straight up or down")?;
        self.state.body.heading = heading.unwrap_or_default().point();
        Ok(())
    }

    /// Forgets what was worked out for the agent's old size, weights or avoidance.
    pub fn change_body(&mut self) {
        let state = &mut *self.state;
        (state.pursuit.open, state.pursuit.until_look, state.body.sidestep) =
            (0.0, 0.0, Point::default());
        let avoidance = &mut state.avoidance;
        (avoidance.progress, avoidance.berth, avoidance.landing, avoidance.is_crowded) =
            Default::default();
        self.end_turn();
        self.request_check(0);
    }

    /// Moves the agent to `spot`, and starts its current order again from there.
    pub(super) fn relocate(&mut self, spot: Spot) {
        self.drop_route();
        self.put(spot);
        self.end_turn();
        self.state.avoidance.progress.record = None;
        self.index_route();
        self.state.request_new_path();
        if self.state.order.status == AgentStatus::Arrived
            || core::mem::take(&mut self.state.order.is_returning)
        {
            self.state.order.status = AgentStatus::Idle;
        }
    }
}

/// The horizontal unit heading on `map` that is nearest to `wanted`.
pub(super) fn level_heading(map: &Map, wanted: Point) -> Point {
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
    spot.map(|spot| ground.keep_clear(spot, options.radius))
        .ok_or_else(|| Error::cannot_stand(position))
}
