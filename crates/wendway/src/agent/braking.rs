//! Keeping an agent that steers within its acceleration: slowing for bends and for its destination, and always
//! leaving room to stop short of a wall.

use wendway_core::math;

use super::AgentContext;
use super::arrival::Ahead;
use crate::MapKind;
use crate::ground::Spot;
use crate::vector::{Vector, rounding_error};

/// An agent plans to stop at its destination with this part of its acceleration, and keeps the rest to correct
/// errors.
const BRAKING: f64 = 0.97;
/// The same for slowing as it nears a wall, when it must also turn.
const BRAKING_FOR_WALLS: f64 = 0.6;
/// An agent keeps its centre this many spans from walls if it can.
pub(super) const WALL_MARGIN: f64 = 0.01;
/// One that is nearer drifts back out in about this time.
const DRIFT_SECONDS: f64 = 0.25;
/// For how many seconds walls may hold an agent still.
const LONGEST_WEDGE: f32 = 0.4;
/// The most bends that an agent slows for at once.
const MOST_BENDS: usize = 8;
/// The most walls that limit one step.
const MOST_WALLS: usize = 8;

impl AgentContext<'_> {
    /// The greatest speed from which the agent can stop within `room`, and take the bend at the end of `way`.
    pub(super) fn speed_for(&self, way: Vector, ahead: Ahead, room: f64, seconds: f64) -> f64 {
        let (acceleration, gap) = (BRAKING * f64::from(self.options.acceleration), way.length());
        if acceleration.is_infinite() {
            return if self.is_on_waypoints() { f64::INFINITY } else { gap / seconds };
        }
        let half_step = acceleration * seconds / 2.0;
        let to_stop = math::sqrt(2.0 * acceleration * room + half_step * half_step) - half_step;
        let stopping =
            to_stop + if matches!(ahead, Ahead::End(_)) { self.target_speed() } else { 0.0 };
        let route = &self.state.course.route;
        let mut onwards =
            self.shared.routes.iter(route).skip(1).take_while(|it| !it.by_link).peekable();
        // The agent may go only as fast as it can curve onto the stop.
        let heading = Vector::from(self.state.pursuit.velocity).direction();
        let to_curve =
            math::sqrt(acceleration * gap / (2.0 * heading.cross(way.direction()).length() + 1e-6));
        let Some((stop, _)) = route.first().zip(onwards.peek()) else {
            return stopping.min(to_curve + self.target_speed());
        };
        // At the bend's own speed, the agent drifts wide by about as much as there is room for.
        let drift =
            if self.is_on_waypoints() { self.span() } else { self.state.pursuit.run_off.into() };
        let (mut from, mut distance, mut room) = (stop.spot.position, gap, f64::INFINITY);
        // Bends that come close together, as round a mesh's rounded corner, add up to one sharp turn.
        for next in onwards.take(MOST_BENDS) {
            let leg = self.horizontal_offset(from, next.spot.position);
            let turn = (leg.direction() - way.direction()).length();
            room = room.min(distance + drift / (turn * turn + 1e-6));
            (from, distance) = (next.spot.position, distance + leg.length() / 2.0);
            if distance >= room {
                break;
            }
        }
        let speed = stopping.min(math::sqrt(2.0 * acceleration * room));
        if gap > self.span() { speed.min(to_curve) } else { speed }
    }

    /// The velocity for the next step of an agent with no avoidance, which wishes for `wanted`.
    pub(super) fn velocity_alone(&mut self, wanted: Vector, seconds: f64) -> Vector {
        let velocity = self.accelerated(self.along_walls(wanted, seconds), seconds);
        let crawl =
            (wanted.length() / 20.0).min(3.0 * f64::from(self.options.acceleration) * seconds);
        let (span, pursuit) = (self.span(), &mut self.state.pursuit);
        pursuit.wedged =
            if velocity.length() < crawl { pursuit.wedged + seconds as f32 } else { 0.0 };
        // The map may allow a way that is too narrow for the body, which must then go by its centre.
        if pursuit.wedged > LONGEST_WEDGE {
            pursuit.squeeze = (span / 4.0) as f32;
        }
        velocity
    }

    /// The radius that the agent keeps clear of walls.
    fn clearance(&self) -> f32 {
        if self.state.pursuit.squeeze > 0.0 { 0.0 } else { self.options.radius }
    }

    /// `wanted`, turned or slowed so that the agent's body slides along the walls near it.
    fn along_walls(&self, mut wanted: Vector, seconds: f64) -> Vector {
        let (here, reach) = (self.state.body.spot, self.span() / 2.0 + wanted.length() * seconds);
        let Some(target) = self.target().filter(|_| {
            reach > self.state.pursuit.open.into()
                && !self.state.is_at_link()
                && self.state.pursuit.squeeze <= 0.0
        }) else {
            return wanted;
        };
        let acceleration = BRAKING_FOR_WALLS * f64::from(self.options.acceleration);
        // The end of a route, or the start of a link, may be at a wall, and is braked for already.
        let is_last = self.state.course.route.len() == 1 || self.next_link().is_some();
        let way = self.horizontal_offset(here.position, target.position);
        let (mut limits, mut count) = ([(Vector::default(), 0.0, false); MOST_WALLS], 0);
        let (near, is_grazing) = (
            WALL_MARGIN * self.span(),
            !self.is_clear(target, 0.98 * self.options.radius, 2.0 * reach),
        );
        let margin = if self.options.radius > 0.0 && self.map.map.is_grid() { 0.0 } else { near };
        self.ground.visit_walls(here, target, self.options.radius, reach, &mut |towards, gap| {
            let is_beyond_end = is_last && way.dot(towards) <= gap + self.tolerance();
            let gap = gap - if is_beyond_end { 0.0 } else { margin };
            // A wall that the agent will pass clear of matters only if the agent is about to touch it.
            let is_touching = gap
                < near + Vector::from(self.state.pursuit.velocity).dot(towards).max(0.0) * seconds;
            if count < MOST_WALLS && (is_touching || is_grazing && !is_beyond_end) {
                let braking = if is_beyond_end {
                    f64::INFINITY
                } else {
                    math::sqrt(2.0 * acceleration * gap.max(f64::MIN_POSITIVE))
                };
                let braking =
                    if gap > 0.0 { braking.min(gap / seconds) } else { gap / DRIFT_SECONDS };
                (limits[count], count) = ((towards, braking, is_touching), count + 1);
            }
        });
        // Sliding along one wall may lead into another, so the walls that the body touches are applied again last.
        let touching = limits[..count].iter().filter(|limit| limit.2);
        for &(towards, most, _) in limits[..count].iter().chain(touching.clone()).chain(touching) {
            wanted = wanted - towards * (wanted.dot(towards) - most).max(0.0);
        }
        wanted
    }

    /// The velocity that the agent can reach in one step on the way to `wanted`. It always keeps room to brake
    /// in a straight line, and so never has to be stopped by a wall.
    pub(super) fn accelerated(&self, wanted: Vector, seconds: f64) -> Vector {
        let (most, old) = (
            f64::from(self.options.acceleration) * seconds,
            Vector::from(self.state.pursuit.velocity),
        );
        if most.is_infinite() {
            return wanted;
        }
        let towards = |velocity: Vector| old + (velocity - old).limited(most);
        let Some(target) =
            self.target().filter(|_| !self.state.is_at_link() && !self.is_on_waypoints())
        else {
            return towards(wanted);
        };
        // Failing a turn, the agent may at least be able to go straight on.
        let straight_on = old.direction() * wanted.dot(old.direction()).max(0.0);
        let mut choices =
            [wanted, wanted * 0.5, wanted * 0.2, straight_on].into_iter().map(towards);
        choices.find(|&velocity| self.can_brake_from(velocity, target, seconds)).unwrap_or_else(
            || {
                // Rounding can make even the first step seem unsafe, and must not keep the agent still for good.
                towards(if old == Vector::default() { wanted } else { Vector::default() })
            },
        )
    }

    fn can_brake_from(&self, velocity: Vector, target: Spot, seconds: f64) -> bool {
        let (here, speed, acceleration) =
            (self.state.body.spot, velocity.length(), f64::from(self.options.acceleration));
        // This step, and then whole steps of braking.
        let steps = math::floor(speed / (acceleration * seconds));
        let distance = seconds * (steps + 1.0) * (speed - steps * acceleration * seconds / 2.0);
        if speed == 0.0 || distance < self.state.pursuit.open.into() {
            return true;
        }
        let (way, run) =
            (self.horizontal_offset(here.position, target.position), velocity * (distance / speed));
        let will_jump =
            self.next_link().is_some() && !self.waits_at_links() && !self.options.avoidance;
        let is_guided = || {
            run.direction().dot(way.direction()) > 0.7
                && self.ground.is_at_tight_corner(here, target)
        };
        if will_jump && way.nearest_on(run).1 <= speed * seconds / 4.0 || is_guided() {
            return true;
        }
        let end = self.ground.shift(here, run, target);
        let slack =
            (0.01 * acceleration * seconds * seconds).max(rounding_error(here.position) / 8.0);
        let free = self.ground.free_run(here, run.direction(), distance, 0.0);
        if free < distance {
            // A route may run along a wall, which rounding then makes the agent graze.
            let is_reached = |run: Vector| {
                (self.horizontal_offset(
                    here.position,
                    self.ground.shift(here, run, target).position,
                ) - run)
                    .length()
                    <= slack
            };
            return is_reached(run) && is_reached(run.limited(free + speed * seconds / 8.0));
        }
        let radius = 0.984 * self.clearance();
        let depth_in_wall = |spot: Spot| {
            let mut depth = 0.0_f64;
            self.ground
                .visit_walls(spot, target, radius, 0.0, &mut |_, gap| depth = depth.max(-gap));
            depth
        };
        // A body may be wider than the gap between two hexes, or have been put too near to a wall.
        let (depth, is_hex) = (depth_in_wall(here), self.map.map.map_kind() == MapKind::Hex);
        self.options.avoidance
            || depth_in_wall(end) <= depth
                && (is_hex || self.ground.has_room(here, end, radius - 2.0 * depth as f32))
    }
}
