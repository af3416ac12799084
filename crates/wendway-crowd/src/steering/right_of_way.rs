//! Slowing down for the close neighbours that a body must not push.

use super::{Choice, Steering};
use crate::body::Memory;
use crate::neighbours::{CLOSE, Member, Neighbour, passed_on};
use crate::vector::{Vector, sqrt};

/// Two bodies are going the same way if the cosine between their headings is above this.
const SAME_WAY: f32 = 0.3;
/// A body that gives way leaves this gap, as a part of the sum of the radii.
const MARGIN: f32 = 0.03;
/// An outranked body backs away at this part of the speed at which the other comes at it, so that it is not
/// thrown back when they touch. A body that follows another never backs away.
const GIVING_GROUND: f32 = 0.75;

impl Steering<'_> {
    /// Limits the `wanted` velocity by walls and by neighbours with the right of way.
    #[inline]
    pub(super) fn give_way(&self, wanted: Vector, memory: Memory) -> Choice {
        let me = self.me;
        let mut choice =
            Choice { velocity: wanted, memory: Memory { team: 0, ..memory }, ..Choice::default() };
        let mut most_in_the_way = 0.0;
        for (neighbour, other) in self.avoided().filter(|(it, _)| it.gap < CLOSE * it.contact) {
            choice.is_crowded = true;
            if me.heading.dot(other.heading) > SAME_WAY && other.avoids(me) {
                choice.memory.team = choice.memory.team.max(passed_on(other.team));
            }
            // One that touches may be in the way even from the side, if a wall has turned the body towards it.
            let in_the_way =
                me.heading.dot(neighbour.direction) + 0.6 - 2.0 * neighbour.gap / neighbour.contact;
            if in_the_way > most_in_the_way && me.is_walking() {
                (most_in_the_way, choice.blocker) = (in_the_way, Some(other.index));
            }
        }
        // Meeting one limit can break another, so a second pass follows any change.
        let is_slow_to_brake = self.body.acceleration.is_finite();
        for _ in 0..2 {
            let before = choice.velocity;
            for (neighbour, other) in
                self.avoided().filter(|_| choice.is_crowded || is_slow_to_brake)
            {
                choice.velocity = choice
                    .velocity
                    .limited_along(neighbour.direction, self.fastest_towards(neighbour, other));
            }
            for wall in self.body.walls() {
                let gap = wall.gap.max(0.0);
                let most = (gap / self.seconds).min(self.braking_speed(gap));
                choice.velocity = choice.velocity.limited_along(wall.direction, most);
            }
            if choice.velocity == before {
                break;
            }
        }
        choice
    }

    /// The greatest speed at which the body may move towards a neighbour.
    #[inline(always)]
    fn fastest_towards(&self, neighbour: &Neighbour, other: &Member) -> f32 {
        let (me, direction) = (self.me, neighbour.direction);
        let gap = (neighbour.gap - MARGIN * neighbour.contact).max(0.0);
        let closing =
            (gap * self.body.speed / (CLOSE * neighbour.contact)).min(self.braking_speed(gap));
        let retreat = other.velocity.dot(direction);
        if !other.avoids(me) {
            return closing + retreat;
        }
        closing
            + match me.heading.dot(other.heading) > SAME_WAY {
                true if (me.heading + other.heading).dot(direction) > 0.0 => retreat.max(0.0),
                false if other.outranks(me) && other.distance_to_stop <= neighbour.gap => {
                    retreat.max(0.0)
                }
                false if other.outranks(me) => retreat.max(GIVING_GROUND * retreat),
                _ => other.speed,
            }
    }

    /// The greatest speed from which the body can stop within `gap`, with some braking to spare.
    #[inline(always)]
    fn braking_speed(&self, gap: f32) -> f32 {
        let acceleration = self.body.acceleration;
        if acceleration.is_finite() { sqrt(1.5 * acceleration * gap) } else { f32::INFINITY }
    }
}
