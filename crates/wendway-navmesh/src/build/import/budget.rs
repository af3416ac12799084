//! A limit on the work of comparing faces, so that import takes time in proportion to their number.

use crate::MeshError;
use crate::error::require;

/// The comparisons that any mesh may take, and those added for each edge or face.
const LEAST_COMPARISONS: usize = 1 << 24;
const COMPARISONS_PER_ITEM: usize = 1024;

/// Measuring a gap at one place, or against one face, counts as this many comparisons.
pub(super) const MEASURING_COST: usize = 32;

/// The comparisons that may still be made. Only heaps of faces in one place use them up.
pub(super) struct Budget(usize);

impl Budget {
    pub fn for_items(count: usize) -> Self {
        Self(COMPARISONS_PER_ITEM.saturating_mul(count).saturating_add(LEAST_COMPARISONS))
    }

    pub fn spend(&mut self, comparisons: usize) -> Result<(), MeshError> {
        self.0 = self.0.saturating_sub(comparisons);
        require(
            self.0 > 0,
            "too many faces overlap for risers and obstacles to be found; remove the overlapping faces, or bake it",
        )
    }
}
