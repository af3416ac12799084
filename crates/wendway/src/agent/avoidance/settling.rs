//! Coming to rest beside others when the destination is taken, and going back after being pushed away.

use super::scene::Scene;
use crate::agent::state::Turn;
use crate::agent::{AgentContext, AgentStatus};
use crate::vector::Vector;

/// Two bodies touch when their centres are within this multiple of the sum of their radii.
const TOUCHING: f64 = 1.12;
/// The part of the ground that a cluster's bodies cover.
const PACKING: f64 = 0.72;
/// An agent settles behind others once it has got no nearer for this many patiences, or twice as many
/// if they have the same destination.
const LONGEST_PUSH: f32 = 0.7;
/// An agent that has arrived goes back once it has been pushed this part of its radius away.
const DISPLACEMENT: f64 = 0.45;
/// It first stands still for this many patiences, in case more are coming.
const PAUSE: f32 = 0.2;
/// An agent stays where it has been pushed, once it has gone back through others this many times with no rest.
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

    #[inline]
    pub(super) fn settle_or_return(&mut self, scene: &mut Scene, blocker: Option<usize>) {
        if matches!(self.state.avoidance.turn, Turn::Yielding { .. } | Turn::Leaving) {
        } else if self.state.course.route.is_empty() {
            self.return_if_displaced(scene);
        } else if blocker.is_some_and(|blocker| self.is_crowded_out(scene, blocker)) {
            self.come_to_rest();
        } else if self.state.order.is_returning
            && blocker.and_then(|it| scene.presences.get(it)).is_some_and(|it| it.rest.is_some())
        {
            let avoidance = &mut self.state.avoidance;
            avoidance.shoves = avoidance
                .shoves
                .saturating_add((!core::mem::replace(&mut avoidance.has_shoved, true)).into());
        }
    }

    /// Whether the body at `blocker` keeps the agent from the end of its route for good.
    #[inline]
    fn is_crowded_out(&self, scene: &mut Scene, blocker: usize) -> bool {
        let (other, order, end) =
            (&scene.crowd.bodies()[blocker], &self.state.order, self.state.course.end);
        let presence = scene.presences.get(blocker).copied();
        let rest = presence.and_then(|presence| presence.rest);
        let is_immovable = other.is_fixed && other.preferred_velocity == [0.0; 3];
        if rest.is_none() && !is_immovable && !order.is_chase {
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
        // A chasing agent must not shove its target along.
        if (is_immovable || order.is_chase) && there.distance(end) < contact {
            return true;
        }
        let Some((their_end, their_distance)) = rest else { return false };
        let is_contested = their_end.distance(end) < contact + f64::from(their_distance);
        let is_shared =
            presence.is_some_and(|presence| presence.destination == self.state.course.destination);
        let stall = self.state.avoidance.progress.stall;
        let has_tried = if is_shared {
            stall > 2.0 * LONGEST_PUSH
        } else {
            order.is_returning || stall > LONGEST_PUSH
        };
        let rim = contact * if order.is_returning { 1.0 } else { 0.5 };
        let mut is_in_cluster = || distance < self.cluster_radius(scene) + rim;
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
        let hollow = f64::from(self.options.stopping_distance.max(self.options.stopping_radius));
        let area = f64::from(scene.settled_area(self.state.course.destination)) / PACKING;
        libm::sqrt(hollow * hollow + area)
    }

    #[inline]
    fn return_if_displaced(&mut self, scene: &mut Scene) {
        if self.state.order.status != AgentStatus::Arrived || self.options.manual {
            return;
        }
        let distance = self.horizontal_distance(self.state.position(), self.state.course.end);
        let allowed = f64::from(self.state.avoidance.rest_distance)
            + DISPLACEMENT * f64::from(self.options.radius);
        let is_still = f64::from(self.state.body.speed) < 0.1 * self.top_speed();
        let (time, avoidance) =
            ((scene.seconds / self.patience()) as f32, &mut self.state.avoidance);
        avoidance.calm = if is_still { (avoidance.calm + time).min(2.0 * REST) } else { 0.0 };
        if distance <= allowed && avoidance.calm > REST {
            avoidance.shoves = 0;
        }
        let is_due = distance > allowed && avoidance.calm > PAUSE && avoidance.shoves < MOST_SHOVES;
        let radius = f64::from(self.options.radius);
        // Any place in a cluster is as good as another.
        let mut is_in_cluster = || {
            let is_shared = f64::from(scene.settled_area(self.state.course.destination))
                > 1.01 * radius * radius;
            is_shared && distance < self.cluster_radius(scene) + 2.5 * radius
        };
        if is_due && !is_in_cluster() {
            (self.state.avoidance.calm, self.state.avoidance.has_shoved) = (0.0, false);
            (self.state.order.status, self.state.order.is_returning) = (AgentStatus::Moving, true);
            self.state.avoidance.progress = Default::default();
            self.state.need_new_path();
        }
    }
}
