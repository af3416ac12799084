//! The velocity that one body chooses, from what its neighbours did in the last step.

mod detour;
mod resting;
mod right_of_way;
mod side_step;

use crate::body::{Body, Memory};
use crate::neighbours::{Member, Neighbour, Neighbours, Sorted};
use crate::vector::Vector;

/// A body glances beyond its close neighbours about this often, in reaction times.
const GLANCE_INTERVAL: f32 = 0.7;
/// An idle body comes to rest when it is slower than this part of its top speed.
const RESTING: f32 = 0.03;

/// What a body has chosen.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Choice {
    pub velocity: Vector,
    pub memory: Memory,
    pub blocker: Option<u32>,
    pub is_crowded: bool,
    /// Whether the body has given up trying to get free of the others and the walls that it overlaps.
    pub is_resigned: bool,
}

/// One body, and all that it sees.
pub(crate) struct Steering<'a> {
    pub body: &'a Body,
    pub me: &'a Member,
    pub crowd: Sorted<'a>,
    pub neighbours: &'a Neighbours,
    pub up: Vector,
    pub seconds: f32,
    /// The time in which the body responds to others.
    pub reaction: f32,
}

/// The time in which a body responds to others: about as long as it takes to walk its radius.
#[inline(always)]
pub(crate) fn reaction(body: &Body) -> f32 {
    (body.radius / body.speed).min(0.25)
}

impl Steering<'_> {
    #[inline]
    pub fn choose(&self) -> Choice {
        let Self { body, me, seconds, .. } = *self;
        let mut memory = body.memory;
        if body.glances() {
            // Bodies differ a little in this, so that they do not all glance in the same steps.
            memory.until_glance =
                GLANCE_INTERVAL * self.reaction * (0.8 + (me.index % 5) as f32 / 10.0);
            memory.crowding = self.neighbours.crowding_after(memory.crowding);
        }
        memory.until_glance -= seconds;
        if body.is_fixed || body.speed == 0.0 {
            let memory = Memory {
                crowding: memory.crowding,
                until_glance: memory.until_glance,
                ..Memory::NEW
            };
            return Choice {
                velocity: me.velocity,
                memory,
                is_resigned: true,
                ..Choice::default()
            };
        }
        let mut preferred = Vector(body.preferred_velocity);
        if body.glances() {
            preferred = self.heading_round_fixed(&mut memory) * me.pace;
            memory.side_step = self.side_step(preferred).0;
        }
        let dodge = self.smoothed(Vector(memory.dodge), Vector(memory.side_step), 0.8);
        let least = RESTING / 2.0 * body.speed;
        let is_negligible =
            dodge.dot(dodge).max(Vector(memory.side_step).dot(Vector(memory.side_step)))
                < least * least;
        memory.dodge = if is_negligible { [0.0; 3] } else { dodge.0 };
        let top_speed = if me.is_walking() { me.pace } else { body.speed };
        let wanted = (preferred + Vector(memory.dodge)).limited(top_speed);

        let mut choice = self.give_way(wanted, memory);
        if self.is_resigned(&mut choice.memory) {
            return Choice { velocity: Vector::ZERO, is_resigned: true, ..choice };
        }
        let mut velocity = choice.velocity;
        if choice.is_crowded {
            // Pushes carry over a little, so that a body does not spring back into whoever pushed it.
            velocity = self.smoothed(me.velocity, velocity, 0.5).limited(body.speed);
        }
        if velocity.dot(me.velocity) < 0.0 && me.velocity.length() > RESTING * body.speed {
            // A body comes to a stop before it turns back.
            velocity = Vector::ZERO;
        }
        if me.is_walking() {
            velocity = velocity.limited(body.distance_to_stop / seconds);
        } else if velocity.length() < RESTING * body.speed && memory.dodge == [0.0; 3] {
            velocity = Vector::ZERO;
        }
        if body.acceleration.is_finite() {
            let momentum = Vector(memory.momentum);
            velocity = momentum + (velocity - momentum).limited(body.acceleration * seconds);
        }
        choice.velocity = velocity;
        choice
    }

    /// Each neighbour that the body avoids.
    #[inline(always)]
    fn avoided(&self) -> impl Iterator<Item = (&Neighbour, &Member)> {
        let with_members =
            self.neighbours.list().iter().map(|it| (it, &self.crowd.members[it.place as usize]));
        with_members.filter(|(_, other)| self.me.avoids(other))
    }

    /// One step of a low-pass filter from `old` towards `new`, which lags by this many `reactions`.
    #[inline(always)]
    fn smoothed(&self, old: Vector, new: Vector, reactions: f32) -> Vector {
        old + (new - old) * (self.seconds / (reactions * self.reaction + self.seconds))
    }
}
