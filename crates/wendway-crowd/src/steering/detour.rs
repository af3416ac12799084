//! Walking round bodies that stand still and will not move.
//!
//! The body turns to the tangent of each such body in its way, always to the same side until its own heading
//! is clear. That takes it along a row of them to the row's end, as in the "bug" algorithms of robotics.

use super::Steering;
use crate::body::Memory;
use crate::neighbours::Neighbour;
use crate::vector::{Vector, sqrt};

/// A body walks round another at this multiple of the distance at which they would touch.
const BERTH: f32 = 1.06;
/// After this many reaction times of getting nowhere, a body tries the other side.
const PATIENCE: f32 = 4.0;
/// The most tangents that a body turns to in one step.
const MOST_TURNS: usize = 6;

impl Steering<'_> {
    /// The direction in which the body should walk, to get round any fixed bodies in its way.
    #[inline]
    pub(super) fn heading_round_fixed(&self, memory: &mut Memory) -> Vector {
        let me = self.me;
        if !me.is_walking() || self.fixed_in_the_way(me.heading).is_none() {
            (memory.side, memory.hindered) = (0, 0.0);
            return me.heading;
        }
        if memory.side == 0 {
            let [left, right] = [1.0, -1.0].map(|side| self.promise(self.turned(side)));
            memory.side = if left > right { 1 } else { -1 };
        }
        let is_hindered = me.velocity.length() < 0.2 * me.pace;
        memory.hindered = if is_hindered { memory.hindered + self.seconds } else { 0.0 };
        if memory.hindered > PATIENCE * self.reaction + me.pace / self.body.acceleration {
            (memory.side, memory.hindered) = (-memory.side, 0.0);
        }
        self.turned(memory.side.into())
    }

    /// How good a direction looks: the less turning the better, and not into a wall.
    fn promise(&self, direction: Vector) -> f32 {
        let walls = self.body.walls().iter().filter(|wall| wall.gap < self.body.radius);
        walls.fold(direction.dot(self.me.heading), |sum, wall| {
            sum - direction.dot(wall.direction).max(0.0)
        })
    }

    /// The first clear direction, turning from the body's heading to the left if `side` is 1.
    fn turned(&self, side: f32) -> Vector {
        let mut direction = self.me.heading;
        for _ in 0..MOST_TURNS {
            let Some(other) = self.fixed_in_the_way(direction) else { break };
            let sine = (BERTH * other.contact / (other.contact + other.gap)).min(1.0);
            let across = other.direction.left(self.up) * (side * sine);
            direction = other.direction * sqrt(1.0 - sine * sine) + across;
        }
        direction
    }

    /// The nearest body that will not move and that a walk along `direction` would touch.
    #[inline]
    fn fixed_in_the_way(&self, direction: Vector) -> Option<&Neighbour> {
        let fixed =
            self.avoided().filter(|(_, other)| !other.avoids(self.me) && !other.is_walking());
        let in_the_way = fixed.map(|(neighbour, _)| neighbour).filter(|other| {
            let (distance, cosine) = (other.contact + other.gap, other.direction.dot(direction));
            let miss_squared = distance * distance * (1.0 - cosine * cosine);
            let berth = (1.0 + BERTH) / 2.0 * other.contact;
            // There is no getting round a body that stands where this one means to stop.
            let to_stop = self.me.heading * self.me.distance_to_stop.min(2.0 * distance + berth);
            let covers_stop = (other.direction * distance - to_stop).length() < other.contact;
            cosine > 0.05
                && miss_squared < berth * berth
                && other.gap < self.me.distance_to_stop
                && !covers_stop
        });
        in_the_way.min_by(|a, b| a.gap.total_cmp(&b.gap))
    }
}
