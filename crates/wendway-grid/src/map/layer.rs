//! Storage with an entry for each cell: values that take no memory until one is set, and bit sets.

use alloc::boxed::Box;

use wendway_core::internal::Fingerprint;

use crate::GridError;
use crate::memory::{copied, filled};

/// A value for each cell, which is zero until it is set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layer<T> {
    values: Box<[T]>,
    /// How many of the values are not zero.
    set_count: u32,
    fingerprint: Fingerprint,
}

impl<T: Copy + Default + Eq + Into<u64>> Layer<T> {
    /// Whether any value is not zero. The answer depends only on the present values, not on earlier
    /// edits.
    #[inline]
    pub fn is_used(&self) -> bool {
        self.set_count > 0
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> T {
        self.values.get(index).copied().unwrap_or_default()
    }

    /// Every cell's value, or an empty slice if the layer has not been allocated.
    #[inline(always)]
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Allocates the values, which must be done before [`set`](Self::set). Allocating is a separate
    /// call so that an edit cannot fail halfway.
    pub fn prepare(&mut self, cells: usize) -> Result<(), GridError> {
        if self.values.is_empty() {
            self.values = filled(T::default(), cells)?;
        }
        Ok(())
    }

    /// Sets one cell's value, and returns the old value.
    pub fn set(&mut self, index: usize, value: T) -> T {
        let old = core::mem::replace(&mut self.values[index], value);
        for (value, change) in [(old, -1), (value, 1)] {
            if value != T::default() {
                self.set_count = self.set_count.wrapping_add_signed(change);
                self.fingerprint.toggle(&[index as u64, value.into()]);
            }
        }
        old
    }

    pub fn fingerprint(&self) -> u64 {
        self.fingerprint.0
    }

    pub fn try_clone(&self) -> Result<Self, GridError> {
        Ok(Self { values: copied(&self.values)?, ..*self })
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.values)
    }
}

/// A bit for each cell.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bits(Box<[u64]>);

impl Bits {
    pub fn new(cells: usize) -> Result<Self, GridError> {
        filled(0, cells.div_ceil(64)).map(Self)
    }

    pub fn try_clone(&self) -> Result<Self, GridError> {
        copied(&self.0).map(Self)
    }

    #[inline]
    pub fn capacity(&self) -> usize {
        self.0.len() * 64
    }

    /// The bit at `index`. Bits beyond the end read as clear.
    #[inline(always)]
    pub fn get(&self, index: usize) -> bool {
        self.0.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 != 0)
    }

    /// Whether the `count` bits that start at `index` are all set.
    #[inline]
    pub fn all(&self, mut index: usize, count: usize) -> bool {
        let end = index + count;
        while index < end {
            let run = (self.0[index / 64] >> (index % 64)).trailing_ones() as usize;
            if run == 0 {
                return false;
            }
            index += run;
        }
        true
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: bool) {
        let word = &mut self.0[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(value) << (index % 64);
    }

    #[inline]
    pub fn toggle(&mut self, index: usize) {
        self.0[index / 64] ^= 1 << (index % 64);
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}
