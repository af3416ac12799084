//! What decides how a grid behaves but is not in its revision, for exact snapshots.

use wendway_core::internal::Fingerprint;

use crate::map::regions::RegionHistory;
use crate::{Climb, Grid, GridError, Placement, Shape};

impl<S: Shape> Grid<S> {
    /// The region labels, as the grid's edits have left them.
    #[doc(hidden)]
    pub fn region_history(&self) -> Result<RegionHistory, GridError> {
        self.regions.history()
    }

    /// Checks `history` against the cells, and gives the grid its labels. The grid must be newly made,
    /// and not itself restored.
    #[doc(hidden)]
    pub fn restore_regions(&mut self, history: RegionHistory) -> Result<(), GridError> {
        self.with_regions(|regions, grid| regions.restore(grid, history))
    }

    /// A hash of the region labels' history, the placement, the limits on climbing, and the index.
    #[doc(hidden)]
    pub fn history_hash(&self) -> u64 {
        let mut all = Fingerprint::default();
        all.toggle(&[
            self.regions.edits_hash(),
            placement_hash(self.placement(), self.heights.climb()),
            self.indices
                .iter()
                .fold(0, |all: u64, index| all.rotate_left(1) ^ index.history_hash()),
        ]);
        all.0
    }
}

/// A hash of every bit of a placement and of the limits on climbing.
pub(crate) fn placement_hash(placement: Placement, climb: Climb) -> u64 {
    let bits = |number: f32| u64::from(number.to_bits());
    let mut all = Fingerprint::default();
    all.toggle(&[
        placement.space() as u64,
        placement.cell_size().map_or(0, bits),
        bits(climb.max_step),
        bits(climb.max_slope),
    ]);
    // The first number keeps these facts apart from the one above.
    for (number, &point) in
        (u64::from(u32::MAX)..).zip([placement.origin()].iter().chain(placement.steps()))
    {
        all.toggle(&[number, bits(point.x), bits(point.y), bits(point.z)]);
    }
    all.0
}
