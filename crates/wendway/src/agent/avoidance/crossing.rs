//! Crossing a link over time, where other bodies are on its line.
//!
//! The agent cannot leave the line, so its body is fixed and pushes others aside. It slows or stops for those that
//! have no room, and backs off now and then in case it has pinned them against a wall.

use core::ops::Range;

use wendway_crowd::Body;

use super::exits::OVERLAP;
use super::scene::{Notice, Scene};
use crate::agent::AgentContext;
use crate::agent::state::Passage;
use crate::vector::Vector;

// Times for which the agent has been held up, in patiences.
/// The agent backs off once in this time.
const PERIOD: f32 = 2.0;
/// The part of each period in which it does.
const BACKING: Range<f32> = 0.5..1.5;
/// After this long the others have no way off the line, and the agent passes over them.
const LONGEST_WAIT: f32 = 16.0;

impl AgentContext<'_> {
    /// Gives the body of an agent on a link its velocity for a step of `seconds`. The agent may yet stop short, so
    /// the body grows to cover where it is as well as where it is going.
    pub(super) fn sweep_link(&self, body: &mut Body, seconds: f64) {
        let step = self.step_on_link(seconds).across(self.map.map.rise);
        let growth = (step * 0.5).limited(f64::from(body.radius) / 2.0);
        body.radius += growth.length() as f32;
        body.preferred_velocity = ((step - growth) * (1.0 / seconds)).limited(1e12).point().into();
    }

    /// Takes as much of a step along the link as there is room for. The agent's body is at `index`.
    pub(super) fn cross_in_crowd(&mut self, scene: &mut Scene, index: usize) {
        let (seconds, is_backing) = (scene.seconds, self.is_backing());
        let step = self.step_on_link(seconds);
        let (part, loiterer) = self.room_for_step(scene, index, step.across(self.map.map.rise));
        if part == 0.0 || is_backing {
            self.state.avoidance.held += (seconds / self.patience()) as f32;
            self.state.avoidance.progress.jam = self.state.avoidance.held;
            if let Some(loiterer) = loiterer.and_then(|it| scene.presences.get(it)) {
                scene.notify(loiterer.id, Notice::YieldTo(self.id));
            }
        }
        if is_backing {
            let position = (step * part + self.state.position().into()).point();
            self.state.course.passage = Passage::Crossing { position };
        } else if part == 1.0 || self.state.avoidance.held > LONGEST_WAIT {
            self.take_step(Vector::default(), seconds);
        } else if part > 0.0 {
            let time = part * step.length() / f64::from(self.options.link_speed);
            self.take_step(Vector::default(), time);
        }
    }

    fn is_backing(&self) -> bool {
        let held = self.state.avoidance.held;
        held < LONGEST_WAIT && BACKING.contains(&(held % PERIOD))
    }

    /// The move that the agent would like to make in `seconds`.
    fn step_on_link(&self, seconds: f64) -> Vector {
        let (here, options) = (self.state.position(), self.options);
        let (goal, speed) = match self.state.course.route.first() {
            Some(exit) if !self.is_backing() => (self.landing_at(exit).spot, options.link_speed),
            _ => (self.state.body.spot, options.link_speed.min(options.speed) / 2.0),
        };
        Vector::between(here, goal.position).limited(f64::from(speed) * seconds)
    }

    /// The part of a horizontal `step` that ends in the least overlap, and a body that the whole step would touch.
    fn room_for_step(&self, scene: &mut Scene, index: usize, step: Vector) -> (f64, Option<usize>) {
        let (own, radius, seconds) =
            (scene.crowd.bodies()[index], self.options.radius, scene.seconds);
        let vector = |parts: [f32; 3]| Vector(parts.map(f64::from));
        // Each part of the step that might be taken, with the deepest overlap that it would end in.
        let mut parts = [1.0, 0.75, 0.5, 0.25, 0.0].map(|part| (part, f64::from(OVERLAP)));
        let mut loiterer = None;
        let reach = 2.0 * radius + step.length() as f32;
        scene.crowd.visit_near(own.position, reach, |index, other| {
            let rise = other.elevation - own.elevation;
            let is_level = rise < own.height && -rise < other.height;
            let offset =
                vector(other.position) + vector(other.velocity) * seconds - vector(own.position);
            let contact = f64::from(radius + other.radius);
            if is_level && !other.is_fixed && other.mask & own.layers != 0 {
                loiterer = Some(index).filter(|_| (offset - step).length() < contact).or(loiterer);
                for (part, overlap) in &mut parts {
                    *overlap = overlap.max(1.0 - (offset - step * *part).length() / contact);
                }
            }
        });
        let (part, _) =
            parts.into_iter().fold(parts[0], |best, it| if it.1 < best.1 { it } else { best });
        (part, loiterer)
    }
}
