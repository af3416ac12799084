//! Keeping two agents from wedging each other between the walls of a passage, and freeing them if they have.

use super::claims::Rival;
use super::scene::Scene;
use crate::agent::AgentContext;
use crate::agent::state::{Restraint, Turn};
use crate::vector::Vector;

/// An agent that cannot overtake another keeps this many times the sum of their radii from it.
const HEADWAY: f64 = 1.45;
/// The patiences between the times at which wedged agents back off.
const PERIOD: f32 = 3.0;
/// The ground may not guide a body nearer to another than this part of the sum of their radii.
const NEAREST_GUIDED: f64 = 0.96;

impl AgentContext<'_> {
    /// What the agent, whose body is at `index`, should do about the one at `blocker` in the next step.
    pub(super) fn restraint(&self, scene: &Scene, index: usize, blocker: usize) -> Restraint {
        let going = |index| scene.rival_at(index).filter(|it| it.is_going());
        let (Some(own), Some(other)) =
            (going(index), scene.crowd.bodies().get(blocker).filter(|it| !it.is_fixed))
        else {
            return Restraint::None;
        };
        let (body, vector) =
            (&scene.crowd.bodies()[index], |parts: [f32; 3]| Vector(parts.map(f64::from)));
        let (offset, ways) = (
            vector(other.position) - vector(body.position),
            [body, other].map(|it| vector(it.preferred_velocity)),
        );
        let (is_making_way, jam) =
            (|it: &Rival| !it.turn.may_go(), self.state.avoidance.progress.jam);
        // Backing off is no help to an agent that is only queueing.
        let is_locked = jam > 2.0 * PERIOD && ways[0].direction().dot(ways[1].direction()) < 0.7;
        if is_locked || is_making_way(own) || going(blocker).is_some_and(is_making_way) {
            return backing(jam, index < blocker);
        }
        // A smaller agent would come alongside the other, and pin it to the outer wall of the next bend.
        let is_too_close = offset.length() < HEADWAY * f64::from(body.radius + other.radius)
            && ways.iter().any(|way| way.dot(offset) > 0.0)
            && ways[0].direction().dot(ways[1].direction()) > -0.3
            && going(blocker).is_some_and(|it| it.stall < 1.0);
        let cannot_pass =
            own.turn == (Turn::Going { is_inside: true }) && own.claim.room < other.radius;
        if is_too_close && cannot_pass && body.radius < other.radius {
            Restraint::Halt
        } else {
            Restraint::None
        }
    }

    /// Whether the walls of a tight corner would turn the move of the agent, whose body is at `index`, into
    /// another body. The others have made room only for the move as it was planned, or for none.
    #[cold]
    pub(super) fn is_guided_into_another(&self, scene: &mut Scene, index: usize) -> bool {
        let (own, seconds) = (scene.crowd.bodies()[index], scene.seconds);
        let (here, vector) = (self.state.body.spot, |parts: [f32; 3]| Vector(parts.map(f64::from)));
        let planned = vector(own.velocity) * seconds;
        let end = self.ground.shift(here, planned, self.next_goal().unwrap_or(here));
        let moved = self.horizontal_offset(here.position, end.position);
        let mut collides = false;
        scene.crowd.visit_near(own.position, 3.0 * own.radius, |other_index, other| {
            let offset =
                vector(other.position) + vector(other.velocity) * seconds - vector(own.position);
            let nearest = NEAREST_GUIDED * f64::from(own.radius + other.radius);
            let is_level = other.elevation < own.elevation + own.height
                && own.elevation < other.elevation + other.height;
            collides |= other_index != index
                && is_level
                && other.layers & own.mask != 0
                && (offset - moved).length()
                    < nearest.min(offset.length()).min((offset - planned).length())
                        - self.tolerance();
        });
        collides
    }
}

/// Every few patiences of a `jam`, one of two agents backs off. They take turns, for varying times and to either
/// side. This is for the one that `is_first`, or the other.
fn backing(jam: f32, is_first: bool) -> Restraint {
    let round = (jam / PERIOD) as u32;
    let is_own_round = round > 0 && round.is_multiple_of(2) == is_first;
    match is_own_round && jam % PERIOD < (1 + round % 3) as f32 * 0.75 {
        false => Restraint::None,
        true if round % 4 < 2 => Restraint::BackLeft,
        true => Restraint::BackRight,
    }
}
