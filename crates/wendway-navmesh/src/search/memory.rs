//! Scratch memory, which is sized before a search so that the search need not allocate.

use alloc::vec::Vec;

use crate::MeshError;

/// A set of polygons that is emptied in constant time.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    stamps: Vec<u32>,
    stamp: u32,
}

impl Marks {
    #[inline]
    pub fn fit(&mut self, polygons: usize) -> Result<(), MeshError> {
        lengthen(&mut self.stamps, polygons, 0)
    }

    pub fn clear(&mut self) {
        self.stamp = self.stamp.checked_add(1).unwrap_or_else(|| {
            self.stamps.fill(0);
            1
        });
    }

    /// Adds a polygon, and returns whether it was not in the set before.
    #[inline]
    pub fn insert(&mut self, polygon: u32) -> bool {
        core::mem::replace(&mut self.stamps[polygon as usize], self.stamp) != self.stamp
    }

    #[inline(always)]
    pub fn contains(&self, polygon: u32) -> bool {
        self.stamps[polygon as usize] == self.stamp
    }
}

/// Lets `values` come to `length` with no more allocation.
#[inline]
pub(super) fn make_room<T>(values: &mut Vec<T>, length: usize) -> Result<(), MeshError> {
    values.try_reserve(length.saturating_sub(values.len())).map_err(|_| MeshError::OutOfMemory)
}

#[inline]
pub(super) fn lengthen<T: Clone>(
    values: &mut Vec<T>,
    length: usize,
    value: T,
) -> Result<(), MeshError> {
    make_room(values, length).map(|()| values.resize(length.max(values.len()), value))
}
