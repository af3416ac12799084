//! The tick of an agent that moves freely: the velocity that it wishes for, and the move that it then makes.
//!
//! An update is [begun](AgentContext::begin_steering), divided into short steps, and
//! [ended](AgentContext::end_steering). A manual agent takes the steps too, and is then put back.

use wendway_core::math;

use super::arrival::Ahead;
use super::state::Passage;
use super::{AgentContext, AgentStatus};
use crate::Point;
use crate::budget::Budget;
use crate::ground::{Spot, Stop};
use crate::vector::{Vector, rounding_error};

/// In a crowd, an agent takes a link from up to this many radii off its start, since the others keep it from the very point.
const CROWDED_LINK_MARGIN: f64 = 0.5;
/// The longest step of an agent with no avoidance, in seconds.
const LONGEST_STEP: f64 = 0.05;
/// The most steps that such an agent takes in one update.
const MOST_STEPS: f64 = 256.0;
/// A jostled agent has reached a place once it is within this part of its radius.
const NEAR_ENOUGH: f64 = 0.25;
/// On waypoints, an agent may step this many radii off its edge.
pub(super) const WIDEST_SIDESTEP: f64 = 3.0;

/// How an agent would move if it were alone.
#[derive(Clone, Copy, Default)]
pub(super) struct Wish {
    pub velocity: Vector,
    /// How far the agent can go before it must stop.
    pub room: f64,
}

impl AgentContext<'_> {
    /// Advances an agent that steers but has no avoidance.
    pub(super) fn steer_alone(&mut self, seconds: f64) {
        self.begin_steering(seconds);
        let count = math::ceil(seconds / LONGEST_STEP - 1e-3).clamp(1.0, MOST_STEPS);
        for _ in 0..count as u32 {
            let step = seconds / count;
            let wish = self.wish(step);
            let velocity = self.velocity_alone(wish.velocity, step);
            self.take_step(velocity, step);
            self.take_link(step);
        }
        self.end_steering(seconds);
        // Edits find a still agent by its tiles, and this one may have left its route.
        if self.state.body.velocity == Point::default() && !self.state.order.is_pending() {
            self.index_move();
        }
    }

    #[inline]
    pub(super) fn begin_steering(&mut self, seconds: f64) {
        self.state.plan.age += seconds as f32;
        // Edits find agents by their routes, which this one does not keep to.
        if core::mem::replace(&mut self.state.pursuit.version, self.map.version) != self.map.version
        {
            (self.state.pursuit.open, self.state.pursuit.until_look) = (0.0, 0.0);
            if !self.state.is_at_link()
                && self.state.body.spot.node != Spot::NOWHERE
                && !self.settle()
            {
                self.state.note_edits(self.id, 0, self.shared);
                self.leave_new_wall(&mut Budget::default());
            }
        }
        if self.options.acceleration.is_finite() {
            // The velocity may be from before the agent steered, when it followed the slope of its route.
            let velocity = &mut self.state.pursuit.velocity;
            *velocity = Vector::from(*velocity).across(self.map.map.rise).point();
        }
        self.state.body.was_moved = false;
        if !self.options.manual {
            return self.state.body.previous_position = self.state.position();
        }
        let (position, body) = (self.state.position(), &mut self.state.body);
        let moved =
            Vector::between(core::mem::replace(&mut body.previous_position, position), position);
        body.velocity = (moved * (1.0 / seconds)).point();
        if self.can_move() {
            if self.is_on_waypoints() {
                self.pass_near_waypoint();
            }
            self.check_arrival(seconds);
            if !self.options.avoidance || self.state.avoidance.is_exit_clear {
                self.take_link(seconds);
            }
            self.state.pursuit.real_place = Some((self.state.body.spot, self.state.body.sidestep));
        }
    }

    #[inline]
    pub(super) fn end_steering(&mut self, seconds: f64) {
        let position = self.state.position();
        let (body, start) = (&mut self.state.body, self.state.pursuit.real_place.take());
        let velocity = Vector::between(body.previous_position, position) * (1.0 / seconds);
        if !self.options.manual {
            (body.velocity, body.previous_position, body.reported_position) =
                (velocity.point(), position, position);
            // A push too slight to move an idle agent is no wish of its own.
            if body.velocity == Point::default() && self.state.course.route.is_empty() {
                body.desired_velocity = Point::default();
            }
        } else if let Some((spot, sidestep)) = start {
            (body.spot, body.sidestep, body.desired_velocity) = (spot, sidestep, velocity.point());
            self.note_travel(velocity.length() * seconds);
        } else {
            body.desired_velocity = Point::default();
        }
    }

    /// Whether the agent is on the ground, and not in a wall.
    #[inline]
    pub(super) fn can_move(&mut self) -> bool {
        !self.state.is_at_link()
            && self.keep_footing()
            && self.state.body.spot.node != Spot::NOWHERE
    }

    /// How the agent would move along its route in a step of `seconds`.
    #[inline]
    pub(super) fn wish(&mut self, seconds: f64) -> Wish {
        if !self.can_move() {
            return Wish::default();
        }
        let mut speed = self.top_speed();
        // The game will move a manual agent in one straight line, so that turns only where it really is.
        let is_pretending =
            self.state.pursuit.real_place.is_some_and(|real| real.0 != self.state.body.spot);
        if !self.is_on_waypoints() && !is_pretending {
            self.pursue(speed * seconds);
        }
        let Some(target) = self.target() else { return Wish::default() };
        let mut way = self.horizontal_offset(self.state.position(), target.position);
        let (gap, horizon) = (way.length(), self.horizon(seconds));
        let is_plain_sailing = gap > horizon && self.options.stopping_radius == 0.0;
        let ahead = if is_plain_sailing { Ahead::Nothing } else { self.ahead(horizon) };
        let room = match ahead {
            Ahead::End(room) => room.max(0.0),
            Ahead::Link(room) if self.waits_at_links() || self.options.avoidance => room,
            _ if self.state.course.route.len() == 1 => gap,
            _ => f64::INFINITY,
        };
        if !is_plain_sailing {
            speed = speed.min(room / seconds).min(self.chasing_speed(ahead, seconds));
            speed = speed.min(self.speed_for(way, ahead, room, seconds));
        }
        if self.is_on_waypoints() {
            // Head for a point a little way along the edge, which leads back onto it.
            let on_edge = Vector::between(self.state.body.spot.position, target.position);
            way = on_edge.limited(2.0 * self.span()) - self.state.body.sidestep.into();
        }
        Wish { velocity: way.direction() * speed, room }
    }

    /// Moves the agent at a horizontal `velocity` for `seconds`, and sees whether it has arrived.
    #[inline]
    pub(super) fn take_step(&mut self, mut velocity: Vector, seconds: f64) {
        if let Passage::Crossing { .. } = self.state.course.passage {
            // Leaving the link must not hide the move from the velocity that the game is told.
            let start = self.state.body.previous_position;
            self.cross_link(seconds);
            return self.state.body.previous_position = start;
        } else if !self.can_move() {
            return self.rest();
        }
        let (here, offset) = (self.state.body.spot, velocity * seconds);
        let distance = offset.length();
        if self.is_on_waypoints() {
            self.move_beside_edge(offset);
        } else if distance > 0.0 {
            let is_near_walls = distance >= self.state.pursuit.open.into();
            self.state.body.spot =
                self.ground.shift(here, offset, self.next_goal().unwrap_or(here));
            self.note_travel(distance);
            // A push may have taken an agent with no path to where there is one.
            if self.state.order.status == AgentStatus::NoPath
                && self.state.course.route.is_empty()
                && self.state.body.spot.node != here.node
            {
                self.state.plan.retry_age.get_or_insert(0);
            }
            let moved = self.horizontal_offset(here.position, self.state.body.spot.position);
            if is_near_walls
                && (moved - offset).length() > self.tolerance() + 1e-3 * self.map.map.cell_width
            {
                velocity = moved.limited(distance) * (1.0 / seconds);
            }
        }
        (self.state.pursuit.velocity, self.state.body.speed) =
            (velocity.point(), (distance / seconds) as f32);
        // A jostled agent keeps facing the way that it was going, and one that is nearly still does not spin.
        let is_turning =
            distance > 0.2 * self.top_speed() * seconds && !self.state.course.route.is_empty();
        let way = if distance > 0.0 { offset * (1.0 / distance) } else { offset };
        self.steer(way, distance / seconds, if is_turning { seconds } else { 0.0 });
        if !self.options.manual && self.may_have_arrived() {
            self.check_arrival(seconds);
        }
    }

    /// On waypoints, walks the part of `offset` that leads along the route, and steps aside by the rest.
    fn move_beside_edge(&mut self, offset: Vector) {
        let mut aside = offset + self.state.body.sidestep.into();
        while let Some(stop) = self.state.course.route.first() {
            let here = self.state.body.spot;
            let leg = Vector::between(here.position, stop.spot.position);
            let is_at_stop = leg.length() <= self.tolerance();
            let fraction = if is_at_stop { 1.0 } else { aside.nearest_on(leg).0 };
            let Some(spot) = self.ground.advance(here, stop.spot, fraction) else {
                self.drop_route();
                self.state.plan.is_needed = true;
                break;
            };
            (self.state.body.spot, aside) = (spot, aside - leg * fraction);
            // A manual agent must really get there before it gives up a stop.
            if fraction < 1.0 || self.state.course.route.len() == 1 || self.options.manual {
                break;
            }
            self.pass(stop);
        }
        self.state.body.sidestep =
            aside.limited(WIDEST_SIDESTEP * f64::from(self.options.radius)).point();
    }

    /// Has a manual agent give up the waypoints that it has passed, or come near to.
    fn pass_near_waypoint(&mut self) {
        let (route, position) = (&self.state.course.route, self.state.position());
        let near = route.first().filter(|stop| {
            route.len() > 1 && stop.spot.position.distance(position) <= self.reach()
        });
        match near.and_then(|stop| Some((stop, self.ground.settle(stop.spot)?))) {
            Some((stop, spot)) => {
                (self.state.body.spot, self.state.body.sidestep) =
                    (spot, Vector::between(spot.position, position).point());
                self.pass(stop);
            }
            None => self.rejoin(),
        }
    }

    /// How near the agent must come to a place to have reached it.
    pub(super) fn margin_of_arrival(&self) -> f64 {
        let is_jostled =
            self.state.avoidance.is_crowded || self.state.avoidance.progress.stall > 0.5;
        self.tolerance()
            + if is_jostled { NEAR_ENOUGH * f64::from(self.options.radius) } else { 0.0 }
    }

    /// A quick test that spares most steps [`check_arrival`](Self::check_arrival).
    #[inline]
    fn may_have_arrived(&self) -> bool {
        let (course, options) = (&self.state.course, self.options);
        let Some(stop) = course.route.first() else { return course.is_complete };
        let way = self.horizontal_offset(self.state.body.spot.position, stop.spot.position);
        let near = self.stopping_distance() + f64::from(options.radius) + self.tolerance();
        way.dot(way) <= near * near || options.stopping_radius > 0.0
    }

    fn check_arrival(&mut self, seconds: f64) {
        let Some(stop) = self.state.course.route.first() else {
            // The route may have ended at a link's exit.
            return self.arrive();
        };

        let is_partial_end = self.options.manual && !self.state.course.is_complete;
        let margin = if is_partial_end { self.end_margin() } else { self.margin_of_arrival() };
        let horizon = margin + self.stopping_distance();
        if self.distance_to(stop.spot) > horizon && self.options.stopping_radius == 0.0 {
            return;
        }
        let Ahead::End(room) = self.ahead(horizon) else { return };
        let braking =
            2.0 * f64::from(self.options.acceleration) * seconds + 2.0 * self.target_speed();
        let is_exact =
            !self.stops_short() && !self.options.manual && !self.state.avoidance.is_crowded;
        // The last little way is made up at once, which must not show as a jolt.
        let can_snap = room
            <= (0.01 * f64::from(self.options.acceleration) * seconds * seconds)
                .max(rounding_error(stop.spot.position) / 4.0);
        let speed = f64::from(self.state.body.speed);
        let is_abrupt =
            speed > braking || !can_snap && margin <= self.tolerance() && speed > braking / 4.0;
        if room > margin || is_exact && is_abrupt {
            return;
        }
        let here = self.state.body.spot;
        if !self.stops_short()
            && here.position.distance(self.state.course.end) > margin + self.span()
            && self.state.course.is_complete
        {
            // The agent is above or below the end of its route.
            return self.state.plan.has_strayed = true;
        } else if is_exact && can_snap && room <= self.tolerance() {
            self.state.body.spot = self.ground.advance(here, stop.spot, 1.0).unwrap_or(here);
            self.state.body.sidestep = Point::default();
        }
        self.come_to_rest();
    }

    /// Ends the agent's route where the agent is.
    pub(super) fn come_to_rest(&mut self) {
        let distance = self.horizontal_distance(self.state.position(), self.state.course.end);
        self.state.avoidance.is_crowded_out = false;
        let is_short = self.options.avoidance && distance > self.margin_of_arrival();
        self.state.avoidance.rest_distance = if is_short { distance as f32 } else { 0.0 };
        if self.state.course.is_complete {
            self.arrive();
        } else {
            self.state.course.leg_start = self.state.body.spot.position;
            self.drop_route();
        }
    }

    /// The start and the exit of a link, if its start is the route's first stop.
    #[inline]
    pub(super) fn next_link(&self) -> Option<[Stop; 2]> {
        let route = &self.state.course.route;
        let exit = (route.len() > 1)
            .then(|| self.shared.routes.get(route, 1))?
            .filter(|stop| stop.by_link)?;
        Some([route.first()?, exit])
    }

    /// Starts across the next link, if the agent has reached its start.
    #[inline]
    pub(super) fn take_link(&mut self, seconds: f64) {
        let is_pretending = self.state.pursuit.real_place.is_some();
        let Some([start, exit]) =
            self.next_link().filter(|_| !is_pretending && !self.state.is_at_link())
        else {
            return;
        };
        let margin = match (self.options.manual, self.options.avoidance) {
            (true, _) => self.reach(),
            (false, true) if self.state.avoidance.is_crowded => {
                CROWDED_LINK_MARGIN * f64::from(self.options.radius)
            }
            (false, true) => self.tolerance() + 0.05 * f64::from(self.options.radius),
            (false, false) => self.tolerance() + f64::from(self.state.body.speed) * seconds / 2.0,
        };
        if self.distance_to(start.spot) <= margin && self.reaches(self.state.body.spot, start.spot)
        {
            let here = core::mem::replace(&mut self.state.body.spot, start.spot).position;
            self.pass(start);
            self.reach_link(exit);
            // Moving onto the link's very start would be a jolt, and would press the agent into its neighbours.
            if let Passage::AtLink { position } | Passage::Crossing { position } =
                &mut self.state.course.passage
                && self.state.avoidance.is_crowded
            {
                *position = here;
            }
        }
    }
}
