//! Correcting the bodies' moves so that they end with no overlap.

use crate::body::{Body, Wall};
use crate::neighbours::{Member, Neighbours, SLOP, Sorted, apart, passed_on};
use crate::steering::Choice;
use crate::vector::Vector;

/// A push moves a body at up to this multiple of its top speed.
const FASTEST_PUSH: f32 = 1.4;
const MOST_PASSES: u8 = 12;
/// The most contacts that a body keeps. Each pair is kept by its smaller body only.
const MOST_CONTACTS: usize = 10;
/// The part of a correction that falls on the body of higher rank.
const WINNERS_SHARE: f32 = 0.05;

// Overlaps, as parts of the sum of the two radii.
/// No move may deepen an overlap beyond this.
const LIMIT: f32 = 0.03;
/// A body that is deeper in a wall than this is not merely touching the wall.
const IN_WALL: f32 = 0.002;
/// Bodies that overlap by more were put there by the game, and may do anything to get free.
const TANGLED: f32 = 0.08;

/// A body's move in this step, as it is being worked out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Move {
    pub offset: Vector,
    /// The rank with which the body pushes: its own, or that of a body which is pushing it.
    rank: u64,
    /// The places of the bodies that this one may touch by the end of the step.
    contacts: [u32; MOST_CONTACTS],
    count: u8,
    /// The last pass in which the move's contacts need to be looked at.
    due: u8,
    is_tangled: bool,
    /// Whether the move has been turned aside from another body already, so that the next overlap stops it.
    is_deflected: bool,
    pub may_stop_short: bool,
    pub choice: Choice,
}

impl Move {
    #[inline]
    pub fn new(
        choice: Choice,
        place: usize,
        crowd: Sorted<'_>,
        neighbours: &Neighbours,
        seconds: f32,
    ) -> Self {
        let (me, radius) = (&crowd.members[place], crowd.discs[place].radius);
        let mut new =
            Self { offset: choice.velocity * seconds, rank: me.team, choice, ..Self::default() };
        for neighbour in neighbours.list() {
            let other = neighbour.place as usize;
            if neighbour.gap >= FASTEST_PUSH * (me.speed + crowd.members[other].speed) * seconds {
                continue;
            }
            // Getting clear of a fixed body is no reason to press into others.
            let is_either_fixed = me.mask == 0 || crowd.members[other].mask == 0;
            new.is_tangled |= neighbour.gap < -TANGLED * neighbour.contact && !is_either_fixed;
            if (radius, place) < (crowd.discs[other].radius, other)
                && new.contacts().len() < MOST_CONTACTS
            {
                (new.contacts[usize::from(new.count)], new.count) =
                    (neighbour.place, new.count + 1);
            }
        }
        new
    }

    /// Holds the move of `body` to its greatest speed, and out of its walls.
    #[inline(always)]
    pub fn confine(&mut self, body: &Body, seconds: f32) {
        if body.is_fixed || body.speed == 0.0 || self.is_at_rest() {
            return;
        }
        let furthest = FASTEST_PUSH * body.speed * seconds;
        let wanted = self.offset.limited(furthest);
        if body.walls().is_empty() {
            return self.offset = wanted;
        }
        let along = |offset: Vector, wall: &Wall| {
            offset.limited_along(wall.direction, wall.gap.max(-furthest / 2.0))
        };
        // Walls that meet at a sharp angle may still be crossed, so a move ends at the first.
        let cut_short = |offset: Vector| {
            let crossed = body
                .walls()
                .iter()
                .filter(|wall| offset.dot(wall.direction) > wall.gap.max(0.0) + 1e-3 * furthest);
            offset
                * crossed
                    .map(|wall| wall.gap.max(0.0) / offset.dot(wall.direction))
                    .fold(1.0, f32::min)
        };
        let between = body.walls().iter().chain(body.walls()).fold(wanted, along);
        let mut offset = cut_short(between);
        // In the mouth of a tight door, a slide along one jamb may get further.
        if offset != between && body.walls().iter().all(|wall| wall.gap >= 0.0) {
            for slide in body.walls().iter().map(|wall| cut_short(along(wanted, wall))) {
                offset = if slide.dot(wanted) > offset.dot(wanted) { slide } else { offset };
            }
        }
        self.offset = offset.limited(furthest);
    }

    /// Keeps the body from moving in a `direction`. One that has been held still, or that a wall is pushing that way, may
    /// still slide across it, since it could otherwise never move again.
    #[cold]
    fn stop(&mut self, body: &Body, direction: Vector) {
        let across = self.offset.limited_along(direction, -1e-3 * self.offset.length());
        let is_held = body.preferred_velocity != [0.0; 3] && body.velocity == [0.0; 3];
        // A wall that the body overlaps already may be grazed.
        let room = |wall: &Wall| if wall.gap < 0.0 { 0.05 * across.length() } else { wall.gap };
        let may_slide = !core::mem::replace(&mut self.is_deflected, true)
            && (is_held || body.walls().iter().any(|wall| wall.gap < 0.0))
            && body.walls().iter().all(|wall| across.dot(wall.direction) <= room(wall));
        self.offset = if may_slide { across } else { Vector::ZERO };
    }

    /// Whether the body stays as it is unless another pushes it.
    #[inline(always)]
    fn is_at_rest(&self) -> bool {
        self.choice.is_resigned && self.offset == Vector::ZERO
    }

    #[inline(always)]
    fn contacts(&self) -> &[u32] {
        &self.contacts[..self.count.into()]
    }
}

pub(crate) struct Solver<'a> {
    pub bodies: &'a [Body],
    pub crowd: Sorted<'a>,
    pub moves: &'a mut [Move],
    /// Room for a place for each body, in which to list those that have contacts.
    pub touching: &'a mut [u32],
    pub up: Vector,
    pub seconds: f32,
}

impl Solver<'_> {
    pub fn solve(mut self) {
        let mut count = 0;
        for place in 0..self.moves.len() {
            self.touching[count] = place as u32;
            count += usize::from(self.moves[place].count > 0);
        }
        let is_unsolved = (0..MOST_PASSES).all(|pass| {
            self.each_pair(count, |solver, a, b| {
                solver.moves[a].due.max(solver.moves[b].due) >= pass && solver.separate(a, b, pass)
            })
        });
        if !is_unsolved && !self.moves.iter().any(|it| it.may_stop_short) {
            return;
        }
        // Each pass that finds an overlap deflects a body or stops it for good, so the passes end.
        while self.each_pair(count, Self::cancel_overlap) {}
    }

    /// Calls `act` on the contacts of the first `count` listed bodies. Returns whether any call returned true.
    #[inline(always)]
    fn each_pair(&mut self, count: usize, act: impl Fn(&mut Self, usize, usize) -> bool) -> bool {
        let mut has_changed = false;
        for listed in 0..count {
            let place = self.touching[listed] as usize;
            for number in 0..self.moves[place].contacts().len() {
                has_changed |= act(self, place, self.moves[place].contacts[number] as usize);
            }
        }
        has_changed
    }

    /// The offset from one body to another before the step and after it, and the sum of their radii.
    #[inline(always)]
    fn offsets(&self, a: usize, b: usize) -> (Vector, Vector, f32) {
        let (first, second) = (self.crowd.discs[a], self.crowd.discs[b]);
        let before = second.position - first.position;
        (before, before + self.moves[b].offset - self.moves[a].offset, first.radius + second.radius)
    }

    /// Moves two bodies apart if they would overlap, and returns whether they would.
    #[inline(always)]
    fn separate(&mut self, a: usize, b: usize, pass: u8) -> bool {
        let (_, after, contact) = self.offsets(a, b);
        let allowed = (1.0 - SLOP) * contact;
        let (first, second) = (&self.crowd.members[a], &self.crowd.members[b]);
        let is_content =
            |it: &Move, avoids: bool| it.is_at_rest() || !avoids && it.offset == Vector::ZERO;
        let is_let_be = || {
            is_content(&self.moves[a], first.avoids(second))
                && is_content(&self.moves[b], second.avoids(first))
        };
        if after.dot(after) >= allowed * allowed || is_let_be() {
            return false;
        }
        let distance = after.length();
        let direction = match distance > 1e-5 * contact {
            true => after * (1.0 / distance),
            false => apart(first.index, second.index, self.up),
        };
        // A little more than is needed ends the passes sooner. In a short step, any more would be a jolt.
        let spare = (SLOP / 2.0 * contact)
            .min(0.02 * first.speed.min(second.speed) * self.seconds)
            .max(1e-4 * contact);
        let correction = direction * (allowed - distance + spare);
        let share = self.share_of_first([a, b], first, second);
        for (place, share) in [(a, -share), (b, 1.0 - share)] {
            if share != 0.0 {
                self.moves[place].offset += correction * share;
                self.moves[place].due = pass + 1;
                self.moves[place]
                    .confine(&self.bodies[self.crowd.members[place].index as usize], self.seconds);
            }
        }
        true
    }

    /// The part of a correction that falls on the first of two bodies. The loser takes on the winner's rank.
    #[inline(always)]
    fn share_of_first(&mut self, [a, b]: [usize; 2], first: &Member, second: &Member) -> f32 {
        let (rank, other_rank) = (self.moves[a].rank, self.moves[b].rank);
        if !first.avoids(second) || !second.avoids(first) {
            return f32::from(first.avoids(second));
        } else if rank == other_rank || first.team >> 8 == second.team >> 8 {
            return 0.5;
        }
        let loser = &mut self.moves[if rank < other_rank { a } else { b }];
        loser.rank = loser.rank.max(passed_on(rank.max(other_rank)));
        if rank < other_rank { 1.0 - WINNERS_SHARE } else { WINNERS_SHARE }
    }

    /// Stops whichever of two bodies is closing in, if they would end up overlapping more than they may.
    /// Returns whether a body was stopped.
    #[inline(always)]
    fn cancel_overlap(&mut self, a: usize, b: usize) -> bool {
        let (before, after, contact) = self.offsets(a, b);
        let least = ((1.0 - LIMIT) * (1.0 - LIMIT) * contact * contact).min(before.dot(before));
        let (first, second) = (&self.moves[a], &self.moves[b]);
        let overlaps = |offset: Vector| offset.dot(offset) < least;
        let may_overlap = overlaps(after)
            || first.may_stop_short && overlaps(before + second.offset)
            || second.may_stop_short && overlaps(before - first.offset);
        if !may_overlap || first.is_tangled || second.is_tangled {
            return false;
        }
        let (bodies, members) = (self.bodies, self.crowd.members);
        let body = |place: usize| &bodies[members[place].index as usize];
        let closing = [(a, b, 1.0), (b, a, -1.0)].map(|(place, other, towards)| {
            let is_closing = self.moves[place].offset.dot(before) * towards > 0.0;
            (is_closing && members[place].avoids(&members[other])).then_some((place, towards))
        });
        // A body that is on its way out of a wall is stopped only if stopping the other is not enough.
        let is_in_wall =
            |place| body(place).walls().iter().any(|wall| wall.gap < -IN_WALL * contact);
        let is_any_clear = closing.iter().flatten().any(|&(place, _)| !is_in_wall(place));
        for (place, towards) in closing.into_iter().flatten() {
            if !(is_any_clear && is_in_wall(place)) {
                self.moves[place].stop(body(place), before.unit() * towards);
            }
        }
        closing != [None; 2]
    }
}
