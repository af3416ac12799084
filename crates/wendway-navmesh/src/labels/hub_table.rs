//! The best way from a query's start to each hub.

use alloc::vec::Vec;

// From its low bits up, a record holds the number of a sight, the bits of a cost, and the stamp of the query that wrote
// it. Stamps fall, so the least of two records is the one to keep, and old records need not be wiped.
const SIGHT_BITS: u32 = 25;
const COST_BITS: u32 = 31;
const STAMP_STEP: u64 = 1 << (SIGHT_BITS + COST_BITS);

#[derive(Clone, Debug, Default)]
pub(crate) struct HubTable {
    /// By the hub's rank. A new record must be [`UNUSED`](Self::UNUSED).
    pub records: Vec<u64>,
    stamp: u64,
}

impl HubTable {
    pub const UNUSED: u64 = u64::MAX;
    /// The most sights that one end may have.
    pub const MOST_SIGHTS: usize = 1 << SIGHT_BITS;

    #[inline]
    pub fn clear(&mut self) {
        self.stamp = self.stamp.checked_sub(STAMP_STEP).unwrap_or_else(|| {
            self.records.fill(Self::UNUSED);
            (2 * STAMP_STEP).wrapping_neg()
        });
    }

    /// Keeps a way to a hub if it is the best so far.
    #[inline(always)]
    pub fn offer(&mut self, hub: usize, cost: f32, sight: u64) {
        let record = &mut self.records[hub];
        *record = (*record).min(self.stamp | sight | u64::from(cost.to_bits()) << SIGHT_BITS);
    }

    /// The cost of the best way to a hub, which is infinite if there is none.
    #[inline(always)]
    pub fn cost(&self, hub: usize) -> f32 {
        let bits = (self.records[hub] - self.stamp) >> SIGHT_BITS;
        f32::from_bits(bits.min(f32::INFINITY.to_bits().into()) as u32)
    }

    /// The sight by which the best way to a hub begins.
    #[inline]
    pub fn sight(&self, hub: usize) -> usize {
        self.records[hub] as usize % Self::MOST_SIGHTS
    }
}
