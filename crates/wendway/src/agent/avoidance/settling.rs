//! Coming to rest beside others when the destination is taken, and going back after being pushed away.

use wendway_core::math;

use super::scene::{Rest, Scene};
use crate::agent::state::Turn;
use crate::agent::{AgentContext, AgentStatus, State};
use crate::vector::Vector;

/// Two bodies touch when their centres are within this multiple of the sum of their radii.
const TOUCHING: f64 = 1.12;
/// A body is clear of others when none comes within this part of its radius of its centre.
const CLEAR: f32 = 0.96;
/// A chasing agent stops at this multiple of the sum of its radius and its target's.
const BERTH: f32 = 1.06;
/// The part of the ground that a cluster's bodies cover.
const PACKING: f64 = 0.72;
/// An agent settles behind others once it has got no nearer for this many patiences, or twice as many
/// if they have the same destination.
const LONGEST_PUSH: f32 = 0.7;
/// An agent that has arrived goes back once it has been pushed this part of its radius away.
const DISPLACEMENT: f64 = 0.45;
/// It first stands still for this many patiences, in case more are coming.
const PAUSE: f32 = 0.2;
/// An agent stays where it has been pushed, once it has gone back through others this many times with no rest,
/// unless its place is near and vacant.
const MOST_SHOVES: u8 = 12;
/// The patiences in its own place that count as a rest.
const REST: f32 = 8.0;

impl AgentContext<'_> {
    /// Whether the agent has gone as far as it will.
    #[inline]
    pub(super) fn is_settled(&self) -> bool {
        self.state.course.route.is_empty()
            && matches!(self.state.order.status, AgentStatus::Arrived | AgentStatus::NoPath)
    }

    /// Where this agent has settled, and how much ground round its route's end is known to be full. The distance at
    /// which it rests tells that only if other bodies stopped it there; it may also have stopped early by choice.
    #[inline]
    pub(super) fn rest_as_others_see_it(&self) -> Rest {
        let State { course, order, avoidance, .. } = &*self.state;
        let most = if avoidance.is_crowded_out { f32::INFINITY } else { self.options.radius };
        let has_arrived = order.status == AgentStatus::Arrived;
        Rest { end: course.end, taken: avoidance.rest_distance.min(most), has_arrived }
    }

    /// Lets an agent that was displaced hold its ground again, once no other body overlaps it.
    pub(super) fn take_stand_if_clear(&mut self, scene: &mut Scene, index: usize) {
        let (position, mut is_clear) = (scene.crowd.bodies()[index].position, true);
        scene.crowd.visit_near(position, CLEAR * self.options.radius, |other, _| {
            is_clear &= other == index
        });
        self.state.avoidance.is_displaced = !is_clear;
    }

    #[inline]
    pub(super) fn settle_or_return(&mut self, scene: &mut Scene, blocker: Option<usize>) {
        if self.state.order.is_chase {
            self.keep_off_target(scene, blocker);
        }
        if matches!(self.state.avoidance.turn, Turn::Yielding { .. } | Turn::Leaving) {
            return;
        }
        if self.state.course.route.is_empty() {
            self.return_if_displaced(scene);
        } else if blocker.is_some_and(|blocker| self.is_crowded_out(scene, blocker)) {
            self.come_to_rest();
            self.state.avoidance.is_crowded_out = true;
        } else if self.state.order.is_returning
            && blocker.and_then(|it| scene.presences.get(it)).is_some_and(|it| it.jam.is_none())
        {
            let avoidance = &mut self.state.avoidance;
            avoidance.shoves = avoidance
                .shoves
                .saturating_add((!core::mem::replace(&mut avoidance.has_shoved, true)).into());
        }
    }

    /// Makes a chasing agent stop where it touches its target's body, so that it does not shove the target along.
    fn keep_off_target(&mut self, scene: &Scene, blocker: Option<usize>) {
        let target = Vector::from(self.state.order.destination).across(self.map.map.rise);
        let body = blocker.map(|blocker| &scene.crowd.bodies()[blocker]);
        let body = body.filter(|body| {
            (Vector(body.position.map(f64::from)) - target).length() < body.radius.into()
        });
        let avoidance = &mut self.state.avoidance;
        match body {
            Some(body) => avoidance.berth = BERTH * (self.options.radius + body.radius),
            None if !avoidance.is_crowded => avoidance.berth = 0.0,
            None => {}
        }
    }

    /// Whether the body at `blocker` keeps the agent from the end of its route for good.
    #[inline]
    fn is_crowded_out(&self, scene: &mut Scene, blocker: usize) -> bool {
        let (other, order, end) =
            (&scene.crowd.bodies()[blocker], &self.state.order, self.state.course.end);
        let presence = scene.presences.get(blocker).copied();
        let rest = presence.and_then(|presence| presence.rest);
        let is_immovable =
            other.is_fixed && other.preferred_velocity == [0.0; 3] && !scene.is_on_link(blocker);
        if rest.is_none() && !is_immovable {
            return false;
        }
        let (rise, here) = (self.map.map.rise, self.state.position());
        let there = (Vector(other.position.map(f64::from)) + rise * other.elevation.into()).point();
        let (contact, distance) =
            (f64::from(self.options.radius + other.radius), here.distance(end));
        if self.horizontal_distance(here, there) > TOUCHING * contact
            || there.distance(end) >= distance
        {
            return false;
        }
        if is_immovable && there.distance(end) < contact {
            return true;
        }
        let Some(rest) = rest else { return false };
        // A crowd that has no path may be held up anywhere, so it cannot make another agent arrive.
        let taken =
            if rest.has_arrived || !self.state.course.is_complete { rest.taken } else { 0.0 };
        let is_contested = rest.end.distance(end) < contact + f64::from(taken);
        let is_shared =
            presence.is_some_and(|presence| presence.destination == self.state.course.destination);
        let stall = self.state.avoidance.progress.stall;
        let range = f64::from(self.options.stopping_distance.max(self.options.stopping_radius));
        let has_tried = match is_shared {
            // One that is to stop at a distance may need to walk round the others, to a gap in their ring.
            true if range > contact => stall > 8.0 * LONGEST_PUSH,
            true => order.is_chase || stall > 2.0 * LONGEST_PUSH,
            false => order.is_returning || stall > LONGEST_PUSH,
        };
        let rim = contact * if order.is_returning { 1.0 } else { 0.5 };
        let mut is_in_cluster = || {
            let radius = self.cluster_radius(scene);
            radius > range && distance < radius + rim
        };
        // The two may touch through a thin wall.
        let is_beside = || {
            self.straight_from(
                self.state.body.spot,
                self.horizontal_offset(here, there),
                self.state.body.spot,
            )
            .is_some()
        };
        is_contested
            && (has_tried || is_shared && is_in_cluster())
            && (self.options.path.size > 1 || is_beside())
    }

    /// The radius of the cluster that the agents which have settled round this one's destination should fill.
    fn cluster_radius(&self, scene: &mut Scene) -> f64 {
        math::sqrt(f64::from(scene.settled_area(self.state.course.destination)) / PACKING)
    }

    /// Whether no other body is in the agent's own place.
    fn is_end_vacant(&self, scene: &mut Scene) -> bool {
        let (own, mut is_vacant) = (scene.index_of(self.id), true);
        let end = Vector::from(self.state.course.end).across(self.map.map.rise).point();
        scene.crowd.visit_near(end.into(), self.options.radius, |index, _| {
            is_vacant &= Some(index) == own
        });
        is_vacant
    }

    #[inline]
    fn return_if_displaced(&mut self, scene: &mut Scene) {
        if self.state.order.status != AgentStatus::Arrived {
            return;
        }
        let distance = self.horizontal_distance(self.state.position(), self.state.course.end);
        let range = self.options.stopping_distance.max(self.options.stopping_radius);
        let allowed = f64::from(self.state.avoidance.rest_distance.max(range))
            + DISPLACEMENT * f64::from(self.options.radius);
        let is_still = f64::from(self.state.body.speed) < 0.1 * self.top_speed();
        let (time, avoidance) =
            ((scene.seconds / self.patience()) as f32, &mut self.state.avoidance);
        avoidance.calm = if is_still { (avoidance.calm + time).min(2.0 * REST) } else { 0.0 };
        if distance <= allowed && avoidance.calm > REST {
            avoidance.shoves = 0;
        }
        let (calm, is_crowded_out) = (avoidance.calm, avoidance.is_crowded_out);
        let is_rested = calm > 4.0 * PAUSE;
        let is_alone = is_crowded_out && !avoidance.is_crowded && is_rested;
        // Looking for bodies is too slow for every step.
        let is_vacant = is_rested
            && calm < 2.0 * REST
            && calm % 1.0 < time
            && (distance > allowed || is_crowded_out)
            && range == 0.0
            && self.is_end_vacant(scene);
        let has_room_now = is_alone || is_crowded_out && is_vacant;
        let is_near = distance < 4.0 * f64::from(self.options.radius);
        let is_due = (distance > allowed || has_room_now)
            && calm > PAUSE
            && (self.state.avoidance.shoves < MOST_SHOVES || is_vacant && is_near);
        let radius = f64::from(self.options.radius);
        // Any place in a cluster is as good as another.
        let mut is_in_cluster = || {
            let is_shared = f64::from(scene.settled_area(self.state.course.destination))
                > 1.01 * radius * radius;
            is_shared && !has_room_now && distance < self.cluster_radius(scene) + 2.5 * radius
        };
        if is_due && !is_in_cluster() {
            (self.state.avoidance.calm, self.state.avoidance.has_shoved) = (0.0, false);
            (self.state.order.status, self.state.order.is_returning) = (AgentStatus::Moving, true);
            self.state.avoidance.progress = Default::default();
            // Going back counts as the newest order, so that whoever has pushed the agent away gets by first.
            self.state.order.number = self.shared.next_order_number();
            self.state.need_new_path();
        }
    }
}
