//! An agent as one body of a crowd.
//!
//! In each step every agent [enters](AgentContext::enter) a [`Scene`], the `wendway-crowd` crate gives all the
//! bodies their velocities, and each agent [acts](AgentContext::act_in) on its own. What that crate cannot know
//! is here: taking [`turns`] in narrow passages and [`yielding`] there, [`settling`] round a shared
//! destination, and noticing [`stalls`] and finding [`detours`].

mod claims;
mod crossing;
mod detours;
mod exits;
mod refuges;
mod scene;
mod settling;
mod stalls;
mod survey;
mod turns;
mod wedges;
mod yielding;

use wendway_crowd::Body;

use self::scene::Presence;
pub(crate) use self::scene::Scene;
use self::turns::WEDGED;
use super::AgentContext;
use super::state::{Passage, Turn};
use super::steering::{WIDEST_SIDESTEP, Wish};
use crate::budget::Budget;
use crate::ground::Spot;
use crate::vector::Vector;
use crate::{MapKind, Point};

/// Orders are ranked by this many bits of their numbers.
const ORDER_BITS: u32 = 44;
/// A slower body counts as one that cannot move.
const SLOWEST: f64 = 2e-6;

impl AgentContext<'_> {
    /// Adds the agent's body to the scene, with the velocity that it wishes for.
    #[inline]
    pub fn enter(&mut self, scene: &mut Scene) {
        let seconds = scene.seconds;
        if scene.is_first_step {
            self.begin_steering(scene.update_seconds);
        }
        let mut wish = self.wish(seconds);
        if self.state.avoidance.turn != Turn::Free {
            wish = self.wish_in_turn(wish, seconds);
        }
        if self.options.acceleration.is_finite() {
            wish.velocity = self.held_back_for_walls(wish.velocity, seconds);
        }
        let body = self.body(wish, seconds);
        let index = scene.add(body, self.presence(body.is_fixed));
        self.publish_claim(scene, index);
        self.reserve_exit(scene, index);
    }

    /// Moves the agent as its body, which is at `index` of the scene, has been told to, and then deals with
    /// the bodies in its way.
    #[inline]
    pub fn act_in(&mut self, scene: &mut Scene, index: usize, budget: &mut Budget) {
        let (body, seconds) = (&scene.crowd.bodies()[index], scene.seconds);
        let (blocker, is_fixed) = (body.blocker(), body.is_fixed);
        (self.state.avoidance.memory, self.state.avoidance.is_crowded) =
            (body.memory, body.is_crowded());
        let (velocity, may_stop_short) =
            (Vector(body.velocity.map(f64::from)), body.may_stop_short);
        let is_held = is_fixed || may_stop_short && self.is_guided_into_another(scene, index);
        let velocity = if is_held { Vector::default() } else { velocity };
        match self.state.course.passage {
            Passage::Crossing { .. } => self.cross_in_crowd(scene, index),
            _ => self.take_step(velocity, seconds),
        }
        if self.can_move() {
            self.state.avoidance.is_exit_clear = self.is_exit_clear(scene, index);
            if self.state.avoidance.is_exit_clear {
                self.take_link(seconds);
            }
            if self.state.avoidance.is_displaced {
                self.take_stand_if_clear(scene, index);
            }
            self.settle_or_return(scene, blocker);
            self.watch_progress(scene, blocker);
            if !is_fixed {
                self.take_turns(scene, index, blocker, budget);
            } else if self.state.avoidance.turn != Turn::Free {
                self.end_turn();
            }
        }
        self.publish_claim(scene, index);
        if scene.is_last_step {
            self.end_steering(scene.update_seconds);
        }
    }

    /// Whether others must go round the agent, because it will not move for them.
    #[inline]
    fn is_fixed(&mut self) -> bool {
        let is_idle = self.state.course.route.is_empty();
        // Only the game moves a manual agent that has no order. After an order has ended, the agent still makes room.
        let is_left_to_the_game = self.options.manual && !self.is_settled();
        let holds_ground = self.options.holds_ground && !self.state.avoidance.is_displaced;
        !self.can_move()
            || self.options.speed == 0.0
            || is_idle && (holds_ground || is_left_to_the_game)
    }

    /// A velocity to aim for that leaves the agent room to brake, in place of `wanted`.
    fn held_back_for_walls(&self, wanted: Vector, seconds: f64) -> Vector {
        let old = Vector::from(self.state.pursuit.velocity);
        let free = old + (wanted - old).limited(f64::from(self.options.acceleration) * seconds);
        let allowed = self.accelerated(wanted, seconds);
        if allowed == free || self.state.avoidance.turn != Turn::Free { wanted } else { allowed }
    }

    #[inline]
    fn body(&mut self, wish: Wish, seconds: f64) -> Body {
        let (is_fixed, options, map) = (self.is_fixed(), self.options, &self.map.map);
        // In an update too long for its steps, agents slow down rather than pass through each other.
        let speed = f64::from(options.speed)
            .min(1.2 * Scene::longest_stride(map, options.radius) / seconds);
        let speed = if speed < SLOWEST { 0.0 } else { speed };
        let mut body = Scene::body_at(map, self.state.position(), options.radius, options.height);
        if map.map_kind() == MapKind::Voxel && !is_fixed {
            self.reach_to_next_floor(&mut body);
        }
        let preferred = match self.state.course.passage {
            Passage::Walking if is_fixed && options.manual => {
                Vector::from(self.state.body.velocity).across(map.rise).limited(2.0 * speed)
            }
            _ if is_fixed => Vector::default(),
            _ => wish.velocity.limited(speed),
        };
        (body.velocity, body.preferred_velocity) =
            (self.state.pursuit.velocity.into(), preferred.point().into());
        if let Passage::Crossing { .. } = self.state.course.passage {
            self.sweep_link(&mut body, seconds);
        }
        (body.speed, body.acceleration, body.distance_to_stop) =
            (speed as f32, options.acceleration, wish.room as f32);
        (body.layers, body.mask, body.is_fixed) =
            (options.avoidance_layers, options.avoidance_mask, is_fixed);
        (body.rank, body.memory) = (self.rank(), self.state.avoidance.memory);
        let (sidestep, reach) = (
            Vector::from(self.state.body.sidestep),
            f64::from(options.radius) + 1.4 * speed * seconds,
        );
        let mut add_wall = |way: Vector, gap: f64| body.add_plane(way.point().into(), gap as f32);
        if self.state.body.sidestep != Point::default() {
            add_wall(sidestep, WIDEST_SIDESTEP * f64::from(options.radius) - sidestep.length());
        } else if !is_fixed && f64::from(self.state.pursuit.open) < reach {
            let here = self.state.body.spot;
            let goal = self.next_goal().unwrap_or(here);
            self.ground.visit_walls(
                here,
                goal,
                if self.is_caught_between_hexes() { options.radius / 2.0 } else { options.radius },
                reach,
                &mut add_wall,
            );
            // At a tight corner the ground guides the agent, and not quite as its body is told.
            body.may_stop_short =
                self.state.avoidance.is_crowded && self.ground.is_at_tight_corner(here, goal);
        }
        body
    }

    /// Paths lead through gaps between hexagons that are narrower than a cell, where a wide body must squeeze.
    fn is_caught_between_hexes(&self) -> bool {
        self.state.avoidance.progress.jam > 2.0 * WEDGED && self.map.map.map_kind() == MapKind::Hex
    }

    /// Stretches the body up or down to a floor that the agent is about to step onto, so that it does not land
    /// on another.
    fn reach_to_next_floor(&self, body: &mut Body) {
        let (here, up) = (self.state.body.spot, self.map.map.rise);
        let rise_to = |spot: Spot| Vector::between(here.position, spot.position).dot(up) as f32;
        if let Some(goal) = self.next_goal().filter(|&goal| rise_to(goal) != 0.0) {
            let way = self.horizontal_offset(here.position, goal.position).limited(self.span());
            let is_near = self.distance_to(goal) < 1.5 * self.span();
            let rise = rise_to(if is_near { goal } else { self.ground.shift(here, way, goal) });
            (body.elevation, body.height) =
                (body.elevation + rise.min(0.0), body.height + rise.abs());
        }
    }

    /// Those that are clearing a passage go first, then those in one, then those whose turn it is. Then the priority decides, and
    /// then the older order, so that every agent comes to outrank endless traffic.
    #[inline]
    fn rank(&self) -> u64 {
        let standing: u64 = match self.state.avoidance.turn {
            Turn::Yielding { .. } | Turn::Leaving => 4,
            Turn::Going { is_inside } => 2 + u64::from(is_inside),
            _ => (!self.state.order.is_returning).into(),
        };
        standing << (8 + ORDER_BITS) | self.seniority()
    }

    /// The agent's priority, and then the age of its order.
    #[inline]
    fn seniority(&self) -> u64 {
        let age = !self.state.order.number % (1 << ORDER_BITS);
        u64::from(self.options.avoidance_priority) << ORDER_BITS | age
    }

    #[inline]
    fn presence(&self, is_fixed: bool) -> Presence {
        let state = &*self.state;
        let is_busy = !state.course.route.is_empty() || state.avoidance.turn != Turn::Free;
        Presence {
            id: self.id,
            jam: (is_busy && (!is_fixed || state.is_at_link()))
                .then_some(state.avoidance.progress.jam),
            rest: self.is_settled().then(|| self.rest_as_others_see_it()),
            destination: state.course.destination,
            rival: None,
        }
    }
}
