//! Coming to rest where there is not room for every body.

use super::{CLOSE, Steering};
use crate::body::Memory;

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
            .map(|(it, _)| it.gap)
            .chain(self.body.walls().iter().map(|wall| wall.gap));
        let overlap = gaps.fold(0.0, |sum, gap| sum - gap.min(0.0));
        let time = self.seconds / self.reaction;
        if overlap == 0.0 {
            // A body that is thrown from one wall to another is free only for moments.
            memory.strain = (memory.strain - time / 4.0).max(0.0);
        } else if overlap < EASING * memory.least_overlap || memory.strain == 0.0 {
            (memory.least_overlap, memory.strain) = (overlap, time);
        } else {
            memory.strain = (memory.strain + time).min(1.1 * LONGEST_STRAIN);
        }
        memory.strain > LONGEST_STRAIN && overlap > 0.0
    }
}
