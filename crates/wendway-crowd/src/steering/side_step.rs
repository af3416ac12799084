//! Steering across the course of a body that would otherwise be met.

use super::Steering;
use crate::vector::Vector;

/// Bodies aim to pass at this multiple of the distance at which they would touch.
const BERTH: f32 = 1.12;
/// Bodies pass on their right unless they are already this far to the left, as a part of the distance at which
/// they would touch. Both then choose alike.
const RIGHT_HAND_BIAS: f32 = 0.25;

// How much of the needed side-step a body makes.
const ALONE: f32 = 1.6;
const OUTRANKED: f32 = 1.2;
const OUTRANKING: f32 = 0.7;
const QUEUEING: f32 = 0.25;

impl Steering<'_> {
    /// The change to the `preferred` velocity that would take the body past its neighbours.
    #[inline]
    pub(super) fn side_step(&self, preferred: Vector) -> Vector {
        let (me, reaction, mut dodge) = (self.me, self.reaction, Vector::ZERO);
        for (neighbour, other) in self.avoided() {
            let is_mutual = other.avoids(me);
            if !other.is_walking() && (!me.is_walking() || !is_mutual) {
                continue;
            }
            let intended = other.heading * other.pace;
            let theirs = if me.is_walking() { (other.velocity + intended) * 0.5 } else { intended };
            let (relative, contact) = (preferred - theirs, neighbour.contact);
            let offset = neighbour.direction * (contact + neighbour.gap);
            let closing = offset.dot(relative);
            if closing <= 0.0 {
                continue;
            }
            let time = closing / relative.dot(relative).max(f32::MIN_POSITIVE);
            let miss = offset - relative * time;
            let walker = if me.is_walking() { me } else { other };
            let stops_first = time * walker.pace > walker.distance_to_stop - contact / 2.0;
            if miss.dot(miss) >= BERTH * BERTH * contact * contact || stops_first {
                continue;
            }
            let side = (miss + relative.left(self.up) * (RIGHT_HAND_BIAS * contact)).unit();
            let is_held_up = other.velocity.dot(other.heading) < 0.7 * other.pace;
            let share = match is_mutual {
                false => ALONE,
                true if is_held_up && me.heading.dot(other.heading) > 0.5 => QUEUEING,
                true if other.outranks(me) => OUTRANKED,
                true => OUTRANKING,
            };
            // Far neighbours count for less, so that one coming into sight causes no jolt.
            let far = neighbour.gap.max(0.0) / (self.neighbours.sight * contact);
            let needed = (BERTH * contact - miss.dot(side)) / time.max(reaction);
            dodge -= side * (needed * share * (1.0 - far * far));
        }
        dodge.limited(self.body.speed)
    }
}
