//! What one body sees of the others.

use crate::bins::{Bins, Disc};
use crate::body::{Body, MAX_RANK};
use crate::vector::Vector;

/// Two bodies are *close* when the gap between them is under this part of the sum of their radii.
pub(crate) const CLOSE: f32 = 0.75;
/// An overlap of this part of that sum is left alone, so that bodies which touch can be still.
pub(crate) const SLOP: f32 = 0.01;
/// At a glance, a body sees others across a gap of this many times the sum of their radii.
const SIGHT: f32 = 2.5;
/// A body that is slow to brake sees further, up to this.
const LONGEST_SIGHT: f32 = 8.0;
/// Crowding shortens a body's sight in this many stages, down to a quarter.
const MOST_CROWDING: u8 = 6;
/// A body's sight shortens while it sees more neighbours than the second of these, and lengthens again while
/// it sees fewer than the first.
const COMFORTABLE: [usize; 2] = [5, 9];
/// The most neighbours that a body heeds, the nearest.
const MOST_NEIGHBOURS: usize = 20;
/// A body looks at no more than this many others in one row of bins, which bounds the time that a heap of
/// bodies in one place can take.
const LONGEST_RUN: usize = 512;
/// Of the bodies that are in range, a body looks at no more than this many.
const MOST_IN_RANGE: usize = 256;
/// A rank is passed on through at most this many bodies.
const MOST_HOPS: u64 = 31;

/// The parts of a body that its neighbours read, in the order of the bins.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Member {
    pub index: u32,
    pub velocity: Vector,
    /// The direction of the preferred velocity, or zero for an idle body.
    pub heading: Vector,
    /// The length of the preferred velocity.
    pub pace: f32,
    pub speed: f32,
    pub distance_to_stop: f32,
    pub elevation: f32,
    pub height: f32,
    pub layers: u32,
    /// The layers that the body avoids. A fixed body avoids none.
    pub mask: u32,
    /// The rank that the body has or shares. From the highest bit: whether it is walking, the rank itself, and
    /// eight bits that count down each time that the rank is passed on.
    pub team: u64,
}

impl Member {
    #[inline]
    pub fn new(index: usize, body: &Body) -> Self {
        let is_immobile = body.speed == 0.0 && !body.is_fixed;
        let preferred = if is_immobile { Vector::ZERO } else { Vector(body.preferred_velocity) };
        let pace = preferred.length();
        let is_fixed = body.is_fixed || body.speed == 0.0;
        let shared = if pace > 0.0 { body.memory.team } else { 0 };
        Self {
            index: index as u32,
            velocity: if is_fixed { preferred } else { Vector(body.velocity) },
            heading: preferred * (1.0 / pace.max(1e-18)),
            pace,
            speed: if is_fixed { pace } else { body.speed },
            distance_to_stop: body.distance_to_stop,
            elevation: body.elevation,
            height: body.height,
            layers: body.layers,
            mask: if is_fixed { 0 } else { body.mask },
            team: shared
                .max(u64::from(pace > 0.0) << 63 | body.rank.min(MAX_RANK) << 8 | MOST_HOPS),
        }
    }

    #[inline(always)]
    pub fn is_walking(&self) -> bool {
        self.pace > 0.0
    }

    #[inline(always)]
    pub fn avoids(&self, other: &Self) -> bool {
        self.mask & other.layers != 0
    }

    #[inline(always)]
    pub fn outranks(&self, other: &Self) -> bool {
        (self.team, other.index) > (other.team, self.index)
    }

    /// Whether neither body is wholly above the other.
    #[inline(always)]
    pub fn is_level_with(&self, other: &Self) -> bool {
        let rise = other.elevation - self.elevation;
        rise < self.height && -rise < other.height
    }
}

/// The rank that a body gets from another whose rank is `team`, or 0 if that has been passed on too often.
#[inline(always)]
pub(crate) fn passed_on(team: u64) -> u64 {
    if team & MOST_HOPS > 0 { team - 1 } else { 0 }
}

/// The bodies, sorted into bins.
#[derive(Clone, Copy)]
pub(crate) struct Sorted<'a> {
    pub bins: &'a Bins,
    pub ends: &'a [u32],
    pub discs: &'a [Disc],
    pub members: &'a [Member],
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Neighbour {
    /// The neighbour's place in the order of the bins.
    pub place: u32,
    /// The unit vector towards the neighbour.
    pub direction: Vector,
    /// The distance between the centres at which the two bodies touch.
    pub contact: f32,
    /// The distance between the two bodies' edges, which is negative if they overlap.
    pub gap: f32,
}

/// The bodies that one body sees.
pub(crate) struct Neighbours {
    /// The places of the bodies that are near enough, whether or not they matter.
    in_range: [u32; MOST_IN_RANGE],
    list: [Neighbour; MOST_NEIGHBOURS],
    count: usize,
    /// The widest gap that the body sees across, as a multiple of [`Neighbour::contact`].
    pub sight: f32,
}

impl Neighbours {
    pub fn new() -> Self {
        Self {
            in_range: [0; MOST_IN_RANGE],
            list: [Neighbour::default(); MOST_NEIGHBOURS],
            count: 0,
            sight: 0.0,
        }
    }

    /// Lists the neighbours of `body`, which is at `place`, in place of those that were listed.
    #[inline]
    pub fn find(&mut self, crowd: Sorted<'_>, place: usize, body: &Body, up: Vector) {
        let (own, me) = (crowd.discs[place], &crowd.members[place]);
        let braking = body.speed * body.speed / (2.0 * body.acceleration * own.radius);
        let crowding = f32::from(body.memory.crowding.min(MOST_CROWDING));
        let furthest = braking.clamp(SIGHT, LONGEST_SIGHT) * (1.0 - crowding / 8.0);
        self.sight = if body.glances() { furthest } else { braking.min(furthest) }.max(CLOSE);
        self.count = 0;
        let scale = 1.0 + self.sight;
        let reach = |radius: f32| scale * (own.radius + radius);
        // Those in range are first listed with no branch, since which they are cannot be predicted.
        let mut count = 0;
        crowd.bins.visit(crowd.ends, own.position, reach, |mut run| {
            if run.len() > LONGEST_RUN {
                run.start =
                    place.saturating_sub(LONGEST_RUN / 2).clamp(run.start, run.end - LONGEST_RUN);
                run.end = run.start + LONGEST_RUN;
            }
            for (other, disc) in (run.start..).zip(&crowd.discs[run]) {
                let (offset, reach) = (disc.position - own.position, reach(disc.radius));
                self.in_range[count % MOST_IN_RANGE] = other as u32;
                count += usize::from((offset.dot(offset) < reach * reach) & (other != place));
            }
        });
        for number in 0..count.min(MOST_IN_RANGE) {
            let other = self.in_range[number];
            let (disc, it) = (crowd.discs[other as usize], &crowd.members[other as usize]);
            if (me.avoids(it) | it.avoids(me)) & me.is_level_with(it) && other as usize != place {
                let (offset, contact) = (disc.position - own.position, own.radius + disc.radius);
                let distance = offset.length();
                let direction = match distance > 1e-5 * contact {
                    true => offset * (1.0 / distance),
                    false => apart(me.index, it.index, up),
                };
                self.add(Neighbour { place: other, direction, contact, gap: distance - contact });
            }
        }
    }

    #[inline(always)]
    pub fn list(&self) -> &[Neighbour] {
        &self.list[..self.count]
    }

    /// The [`Memory::crowding`](crate::Memory) that should follow `old`.
    #[inline]
    pub fn crowding_after(&self, old: u8) -> u8 {
        let change = i8::from(self.count > COMFORTABLE[1]) - i8::from(self.count < COMFORTABLE[0]);
        old.saturating_add_signed(change).min(MOST_CROWDING)
    }

    #[inline(always)]
    fn add(&mut self, neighbour: Neighbour) {
        if let Some(free) = self.list.get_mut(self.count) {
            (*free, self.count) = (neighbour, self.count + 1);
        } else if let Some(furthest) = self.list.iter_mut().max_by(|a, b| a.gap.total_cmp(&b.gap))
            && neighbour.gap < furthest.gap
        {
            *furthest = neighbour;
        }
    }
}

/// A level direction from one body to another that is in the very same place. It is the opposite for the
/// opposite pair, and varies from pair to pair so that a heap spreads out evenly.
#[cold]
pub(crate) fn apart(from: u32, to: u32, up: Vector) -> Vector {
    let scatter = |index: u32, step: u32| (index.wrapping_mul(step) >> 16) as f32;
    let along = |step| scatter(to, step) - scatter(from, step);
    let left = up.left(up);
    (left * along(0xC13F_A9A9) + up.cross(left) * along(0x91E1_0DA5)).unit()
}
