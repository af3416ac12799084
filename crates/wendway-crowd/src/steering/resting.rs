//! Coming to rest where there is not room for every body.

use super::Steering;
use crate::body::Memory;
use crate::neighbours::{CLOSE, SLOP};
use crate::vector::Vector;

/// An idle body puts up with overlaps that have got no less for this many reaction times.
const LONGEST_STRAIN: f32 = 24.0;
/// Overlaps have got less if their total depth is below this part of what it was.
const EASING: f32 = 0.9;

impl Steering<'_> {
    /// Updates the strain in `memory`, and returns whether the body has given up trying to get free.
    #[inline]
    pub(super) fn is_resigned(&self, memory: &mut Memory) -> bool {
        let mut close = self.avoided().filter(|(it, _)| it.gap < CLOSE * it.contact);
        if self.me.is_walking() || close.any(|(_, other)| other.is_walking()) {
            (memory.least_overlap, memory.strain) = (0.0, 0.0);
            return false;
        }
        let gaps = self
            .avoided()
            .map(|(it, _)| it.gap + 1.1 * SLOP * it.contact)
            .chain(self.body.walls().iter().map(|wall| wall.gap));
        let overlap = gaps.fold(0.0, |sum, gap| sum - gap.min(0.0));
        let (time, was_resigned) = (self.seconds / self.reaction, memory.strain > LONGEST_STRAIN);
        // The overlaps of a body at rest grow only if something new has come, such as a wall.
        let is_newly_pressed = was_resigned
            && self.me.velocity == Vector::ZERO
            && EASING * overlap > memory.least_overlap;
        if overlap == 0.0 {
            // A body that is thrown from one wall to another is free only for moments.
            memory.strain = (memory.strain - time / 4.0).max(0.0);
        } else if overlap < EASING * memory.least_overlap
            || memory.strain == 0.0
            || is_newly_pressed
        {
            (memory.least_overlap, memory.strain) = (overlap, time);
        } else {
            memory.strain = (memory.strain + time).min(1.1 * LONGEST_STRAIN);
        }
        let is_resigned = memory.strain > LONGEST_STRAIN && overlap > 0.0;
        if is_resigned && (!was_resigned || self.me.velocity != Vector::ZERO) {
            memory.least_overlap = overlap;
        }
        is_resigned
    }
}
