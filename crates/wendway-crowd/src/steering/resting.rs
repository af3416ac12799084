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
        if overlap < EASING * memory.least_overlap || memory.least_overlap == 0.0 {
            (memory.least_overlap, memory.strain) = (overlap, 0.0);
        }
        memory.strain = (memory.strain + self.seconds / self.reaction).min(2.0 * LONGEST_STRAIN);
        memory.strain > LONGEST_STRAIN && overlap > 0.0
    }
}
