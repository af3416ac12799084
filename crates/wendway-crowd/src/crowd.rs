//! A list of bodies, and the step that gives them their velocities.

use crate::bins::{Bins, Disc};
use crate::body::Body;
use crate::contacts::{Move, Solver};
use crate::error::CrowdError;
use crate::neighbours::{Member, Neighbours, Sorted};
use crate::steering::{Steering, reaction};
use crate::storage::{Fixed, Parts, Storage};
use crate::vector::Vector;

/// A crowd of up to `N` bodies, which needs no allocator.
pub type FixedCrowd<const N: usize> = Crowd<Fixed<N>>;

/// A crowd of any size. It allocates only when it has more bodies than ever before.
#[cfg(feature = "alloc")]
pub type GrowingCrowd = Crowd<crate::storage::Growing>;

/// Bodies that avoid each other. Each is named by its index, which is the order in which they were pushed.
#[derive(Clone, Debug, Default)]
pub struct Crowd<S: Storage> {
    storage: S,
    count: usize,
    /// How the last step sorted the bodies, unless one has been added or removed since.
    bins: Option<Bins>,
}

impl<S: Storage + Default> Crowd<S> {
    /// A crowd with no bodies.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<S: Storage> Crowd<S> {
    /// Makes room for this many bodies in all.
    #[inline]
    pub fn reserve(&mut self, count: usize) -> Result<(), CrowdError> {
        if self.storage.reserve(count) { Ok(()) } else { Err(CrowdError::Full) }
    }

    /// Adds a body, and returns its index.
    #[inline]
    pub fn push(&mut self, body: Body) -> Result<usize, CrowdError> {
        let index = self.count;
        self.reserve(index + 1)?;
        (self.count, self.bins) = (index + 1, None);
        self.bodies_mut()[index] = body;
        Ok(index)
    }

    /// Removes and returns the body at an index, if there is one. The last body takes that index.
    pub fn swap_remove(&mut self, index: usize) -> Option<Body> {
        let last = *self.bodies().last()?;
        let removed = core::mem::replace(self.bodies_mut().get_mut(index)?, last);
        (self.count, self.bins) = (self.count - 1, None);
        Some(removed)
    }

    /// Removes every body.
    pub fn clear(&mut self) {
        (self.count, self.bins) = (0, None);
    }

    /// The bodies.
    #[inline]
    pub fn bodies(&self) -> &[Body] {
        &self.storage.bodies()[..self.count]
    }

    /// The bodies, to move and to give their preferred velocities and walls.
    #[inline]
    pub fn bodies_mut(&mut self) -> &mut [Body] {
        self.storage.parts(self.count).bodies
    }

    /// Sets each body's velocity, such that moving them all for `seconds` leaves them apart and out of their
    /// walls. No body is moved. `up` is the unit vector by which bodies tell right from left.
    ///
    /// Keep `seconds` so short that no body walks more than half its radius, or bodies may pass through each
    /// other. Take several steps in a longer frame.
    pub fn step(&mut self, seconds: f32, up: [f32; 3]) -> Result<(), CrowdError> {
        self.bins = None;
        self.bins = Some(step(self.storage.parts(self.count), seconds, Vector(up))?);
        Ok(())
    }

    /// Visits the index of each body whose edge was within `distance` of `position` in the last step. If a body
    /// has been added or removed since, none is visited.
    pub fn visit_near(
        &mut self,
        position: [f32; 3],
        distance: f32,
        mut visit: impl FnMut(usize, &Body),
    ) {
        let (Some(bins), parts) = (self.bins, self.storage.parts(self.count)) else { return };
        let reach = |radius: f32| distance.max(0.0) + radius;
        bins.visit(parts.ends, Vector(position), reach, |run| {
            for (disc, member) in parts.discs[run.clone()].iter().zip(&parts.members[run]) {
                if (disc.position - Vector(position)).length() < reach(disc.radius) {
                    visit(member.index as usize, &parts.bodies[member.index as usize]);
                }
            }
        });
    }
}

fn step(parts: Parts<'_>, seconds: f32, up: Vector) -> Result<Bins, CrowdError> {
    let Parts { bodies, ends, discs, members, moves, touching } = parts;
    if !((1e-12..=1e3).contains(&seconds) && (0.99..1.01).contains(&up.length())) {
        return Err(CrowdError::BadStep);
    }
    for (index, (body, disc)) in bodies.iter().zip(&mut *discs).enumerate() {
        if !body.is_in_range() {
            return Err(CrowdError::BadBody(index));
        }
        *disc = Disc::of(body);
    }
    // `touching` is not needed until the contacts are solved.
    let bins = Bins::sort(discs, ends, touching);
    for (index, (body, &place)) in bodies.iter().zip(&*touching).enumerate() {
        (discs[place as usize], members[place as usize]) =
            (Disc::of(body), Member::new(index, body));
    }
    let crowd = Sorted { bins: &bins, ends, discs, members };
    in_chunks(moves, |first, chunk| {
        let neighbours = &mut Neighbours::new();
        for (place, slot) in (first..).zip(chunk) {
            let me = &crowd.members[place];
            let body = &bodies[me.index as usize];
            neighbours.find(crowd, place, body, up);
            let choice =
                Steering { body, me, crowd, neighbours, up, seconds, reaction: reaction(body) }
                    .choose();
            *slot = Move::new(choice, place, crowd, neighbours, seconds);
            slot.may_stop_short = body.may_stop_short;
            slot.confine(body, seconds);
        }
    });
    Solver { bodies, crowd, moves, touching, up, seconds }.solve();
    for (member, Move { offset, choice, .. }) in members.iter().zip(&*moves) {
        let (body, chosen) = (&mut bodies[member.index as usize], choice.velocity);
        let velocity = if *offset == chosen * seconds { chosen } else { *offset * (1.0 / seconds) };
        (body.velocity, body.memory) = (velocity.0, choice.memory);
        (body.blocker, body.is_crowded) = (choice.blocker, choice.is_crowded);
        // Being held up takes momentum away, but being pushed adds none.
        let kept = velocity.dot(chosen) / chosen.dot(chosen).max(f32::MIN_POSITIVE);
        body.memory.momentum = (chosen * kept.clamp(0.0, 1.0)).0;
    }
    Ok(bins)
}

/// Calls `work` on pieces of `moves`, each with its first place. The pieces do not affect each other, so
/// the result is the same on any number of threads.
fn in_chunks(moves: &mut [Move], work: impl Fn(usize, &mut [Move]) + Sync) {
    #[cfg(feature = "rayon")]
    {
        use rayon::prelude::*;

        const CHUNK: usize = 512;
        if moves.len() > 2 * CHUNK && rayon::current_num_threads() > 1 {
            let chunks = moves.par_chunks_mut(CHUNK).enumerate();
            return chunks.for_each(|(number, chunk)| work(number * CHUNK, chunk));
        }
    }
    work(0, moves);
}
