//! The tick of an agent that is moved exactly along its route, or that tells the game how to do so.

use wendway_core::math;

use super::arrival::Ahead;
use super::state::Passage;
use super::{AgentContext, AgentRecord};
use crate::Point;
use crate::ground::Stop;
use crate::vector::Vector;

impl AgentRecord {
    /// Whether a tick would change nothing.
    #[inline]
    pub fn is_still(&self) -> bool {
        let state = &self.state;
        !state.order.is_pending()
            && !matches!(state.course.passage, Passage::Crossing { .. })
            && !state.body.was_moved
            && state.body.velocity == Point::default()
            && state.body.desired_velocity == Point::default()
    }
}

impl AgentContext<'_> {
    /// Advances an agent that has no avoidance by `seconds`, which must be above 0.
    #[inline]
    pub fn tick(&mut self, seconds: f64) {
        if self.is_steered() {
            return self.steer_alone(seconds);
        }
        self.state.plan.age += seconds as f32;
        if !self.keep_footing() {
            return self.rest();
        } else if matches!(self.state.course.passage, Passage::Crossing { .. }) {
            return self.state.body.velocity = (self.cross_link(seconds) * (1.0 / seconds)).point();
        }
        if (core::mem::take(&mut self.state.body.was_moved) || self.options.manual)
            && !self.state.is_at_link()
        {
            self.rejoin();
        }
        if !self.options.manual {
            self.state.body.previous_position = self.state.body.spot.position;
        }
        let is_going = !self.state.is_at_link() && self.follow_route(seconds);
        let start = core::mem::replace(
            &mut self.state.body.previous_position,
            self.state.body.spot.position,
        );
        if !is_going && !matches!(self.state.course.passage, Passage::Crossing { .. }) {
            // An agent that has caught up with a moving target keeps pace with the target.
            self.state.body.speed = self.state.body.speed.min(self.target_speed() as f32);
            self.state.body.desired_velocity = Point::default();
        }
        self.state.body.velocity =
            (Vector::between(start, self.state.body.previous_position) * (1.0 / seconds)).point();
        if !self.options.manual {
            self.state.body.reported_position = self.state.body.previous_position;
        }
    }

    pub(super) fn rest(&mut self) {
        let state = &mut *self.state;
        (state.body.speed, state.body.velocity, state.body.desired_velocity) =
            (0.0, Point::default(), Point::default());
        (state.pursuit.velocity, state.avoidance.memory) = Default::default();
    }

    /// Follows the route for one tick, and returns whether the agent is still under way.
    #[inline]
    fn follow_route(&mut self, seconds: f64) -> bool {
        let horizon = self.horizon(seconds);
        if let Some(goes_on) = self.cruise(seconds, horizon) {
            return goes_on;
        }
        let ahead = self.ahead(horizon);

        let room = match ahead {
            Ahead::End(room) => room.max(0.0),
            Ahead::Link(room) if self.waits_at_links() => room,
            _ => f64::INFINITY,
        };
        let distance =
            self.update_speed(seconds, room, self.chasing_speed(ahead, seconds)) * seconds;
        if !self.options.manual {
            self.set_desired_velocity(self.state.body.spot.position, f64::INFINITY, seconds);
            let is_last = matches!(ahead, Ahead::End(_)) && distance >= room;
            // With no stopping distance, the agent passes every remaining stop, however the lengths
            // have been rounded.
            let distance = if !is_last {
                distance
            } else if self.stops_short() {
                room
            } else {
                f64::INFINITY
            };
            let goes_on = self.walk(distance);
            if goes_on && is_last {
                self.arrive();
            }
            return goes_on && !is_last;
        }
        match ahead {
            _ if self.is_at_partial_end() => {
                if let Some(end) = self.shared.routes.iter(&self.state.course.route).last() {
                    self.state.course.leg_start = end.spot.position;
                }
                self.drop_route();
                false
            }
            Ahead::End(room) if room <= self.tolerance() => {
                if !self.state.course.is_complete {
                    self.drop_route();
                }
                self.arrive();
                false
            }
            Ahead::Link(room) if room <= self.reach() => self.walk(f64::INFINITY),
            _ => {
                self.set_desired_velocity(self.steering_origin(), room, seconds);
                true
            }
        }
    }

    /// The fast path of a tick, for when the next stop is too far off to matter. Returns whether
    /// the agent is still under way, or `None` if the fast path does not apply.
    #[inline]
    fn cruise(&mut self, seconds: f64, horizon: f64) -> Option<bool> {
        let stop =
            self.state.course.route.first().filter(|stop| !stop.by_link && !self.options.manual)?;
        let way = Vector::between(self.state.body.spot.position, stop.spot.position);
        let gap = Some(way.across(self.map.map.rise).length()).filter(|&gap| gap > horizon)?;
        let radius = f64::from(self.options.stopping_radius);
        if radius > 0.0
            && self
                .range_offset(self.state.body.spot.position, self.state.course.destination)
                .length()
                < radius + 2.0 * horizon
        {
            return None;
        }
        let speed = self.update_speed(seconds, f64::INFINITY, f64::INFINITY);
        self.steer(way * (1.0 / gap), speed, seconds);
        Some(self.advance(stop, speed * seconds / gap))
    }

    /// Sets and returns the agent's speed, such that it is at most `limit` and the agent can stop within the
    /// distance `room`.
    #[inline]
    fn update_speed(&mut self, seconds: f64, room: f64, limit: f64) -> f64 {
        let (acceleration, old) =
            (f64::from(self.options.acceleration), f64::from(self.state.body.speed));
        let mut speed = self
            .top_speed()
            .min(limit)
            .clamp(old - acceleration * seconds, old + acceleration * seconds);
        if room.is_finite() && acceleration.is_finite() {
            speed = speed.min(math::sqrt(2.0 * acceleration * room) + self.target_speed());
        }
        self.state.body.speed = speed as f32;
        speed
    }

    /// The point that a manual agent steers from. Steering from the reported position draws a stray
    /// body back to the map. But a game may instead move from the position that is held to the map,
    /// so the reported position may bend the direction only so far.
    fn steering_origin(&self) -> Point {
        let here = self.state.body.spot.position;
        let next = self.state.course.route.first().map_or(here, |stop| stop.spot.position);
        let deviation = self.horizontal_offset(here, self.state.body.reported_position);
        let fraction = (self.horizontal_distance(here, next)
            / 2.0
            / deviation.length().max(f64::MIN_POSITIVE))
        .min(1.0);
        (deviation * fraction + here.into()).point()
    }

    /// Sets the agent's desired velocity and heading. A manual agent's next move ends at its next
    /// stop or within `room`, so that a game that follows the velocity cuts no corner.
    #[inline]
    fn set_desired_velocity(&mut self, from: Point, room: f64, seconds: f64) {
        let mut stops =
            self.shared.routes.iter(&self.state.course.route).take_while(|stop| !stop.by_link);
        let next = stops.find_map(|stop| {
            Some((stop.spot.position, self.horizontal_distance(from, stop.spot.position)))
                .filter(|found| found.1 > 0.0)
        });
        drop(stops);
        let Some((to, gap)) = next else {
            return self.state.body.desired_velocity = Point::default();
        };
        let limit = if self.options.manual { gap.min(room) / seconds } else { f64::INFINITY };
        // Do not turn for a distance so short that rounding may have skewed its direction.
        let turning = if gap > self.tolerance() { seconds } else { 0.0 };
        self.steer(
            Vector::between(from, to) * (1.0 / gap),
            f64::from(self.state.body.speed).min(limit),
            turning,
        );
    }

    /// Sets the desired velocity to `speed` along `way`, and turns the heading that way for
    /// `seconds`. The horizontal part of `way` must have length 1.
    #[inline]
    pub(super) fn steer(&mut self, way: Vector, speed: f64, seconds: f64) {
        let (rise, angle) =
            (self.map.map.rise, f64::from(self.options.turn_rate).to_radians() * seconds);
        self.state.body.desired_velocity = (way * speed).point();
        if angle > 0.0 {
            self.state.body.heading =
                Vector::from(self.state.body.heading).turned(way.across(rise), angle, rise).point();
        }
    }

    /// Moves the agent a `fraction` of the way to `stop`. If the way is blocked, drops the route
    /// and returns false.
    #[inline]
    fn advance(&mut self, stop: Stop, fraction: f64) -> bool {
        let Some(spot) = self.ground.advance(self.state.body.spot, stop.spot, fraction) else {
            self.drop_route();
            self.state.plan.is_needed = true;
            return false;
        };
        self.state.body.spot = spot;
        true
    }

    /// Moves the agent `distance` along its route, carrying what is left at each stop into the next
    /// leg. Returns whether the agent can go on.
    #[inline]
    fn walk(&mut self, mut distance: f64) -> bool {
        while let Some(stop) = self.state.course.route.first() {
            if stop.by_link {
                return self.reach_link(stop);
            }
            let gap = self.horizontal_distance(self.state.body.spot.position, stop.spot.position);
            if !self.advance(stop, if distance < gap { distance / gap } else { 1.0 }) {
                return false;
            }
            if distance < gap {
                break;
            }
            distance -= gap;
            self.pass(stop);
        }
        true
    }
}
