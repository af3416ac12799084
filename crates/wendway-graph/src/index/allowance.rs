//! Allocating within a limit.

use alloc::vec::Vec;

use super::{bytes_of, portable_size};

/// Why a table was not built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The table would pass the memory limit, or be too large to be of use.
    TooLarge,
    /// The allocator refused.
    OutOfMemory,
}

impl Refusal {
    /// Turns [`TooLarge`](Self::TooLarge) into `Ok(None)`, since an index can do without any one
    /// table.
    pub fn tolerate<T>(table: Result<T, Self>) -> Result<Option<T>, Self> {
        table
            .map(Some)
            .or_else(|refusal| if refusal == Self::TooLarge { Ok(None) } else { Err(refusal) })
    }
}

/// The number of bytes that may still be allocated.
///
/// A function that takes an allowance by value frees everything that it allocates, except what it
/// returns. The caller then counts the result with [`spend`](Self::spend).
#[derive(Clone, Copy, Debug)]
pub struct Allowance(pub u64);

impl Allowance {
    /// Counts memory that was allocated elsewhere.
    pub fn spend(&mut self, bytes: usize) -> Result<(), Refusal> {
        self.0 = self.0.checked_sub(bytes as u64).ok_or(Refusal::TooLarge)?;
        Ok(())
    }

    /// An empty list with capacity for exactly `room` values.
    pub fn list<T>(&mut self, room: usize) -> Result<Vec<T>, Refusal> {
        let mut values = Vec::new();
        self.resize(&mut values, room).map(|()| values)
    }

    /// A list of `length` copies of `value`.
    pub fn filled<T: Clone>(&mut self, value: T, length: usize) -> Result<Vec<T>, Refusal> {
        let mut values = self.list(length)?;
        values.resize(length, value);
        Ok(values)
    }

    /// Appends to a list, which must have come from this allowance or started with no capacity.
    #[inline]
    pub fn push<T>(&mut self, values: &mut Vec<T>, value: T) -> Result<(), Refusal> {
        if values.len() == values.capacity() {
            self.resize(values, values.len() + values.len() / 2 + 8)?;
        }
        values.push(value);
        Ok(())
    }

    /// Shrinks a list's capacity to its length, and returns the bytes saved to the allowance.
    pub fn trim<T: Copy>(&mut self, values: &mut Vec<T>) -> Result<(), Refusal> {
        let mut exact = self.list(values.len())?;
        exact.extend_from_slice(values);
        self.free(core::mem::replace(values, exact));
        Ok(())
    }

    /// Drops a list, and returns its bytes to the allowance.
    pub fn free<T>(&mut self, values: Vec<T>) {
        self.0 += bytes_of(&values) as u64;
    }

    /// Grows a list's capacity to `room`. The old and new allocations both exist while the values
    /// move, so the whole of the new one must fit the allowance. Lists are indexed by `u32`, which
    /// also limits `room`.
    fn resize<T>(&mut self, values: &mut Vec<T>, room: usize) -> Result<(), Refusal> {
        let (old, new) =
            (bytes_of(values) as u64, (room as u64).saturating_mul(portable_size::<T>() as u64));
        if new > self.0 || room >= u32::MAX as usize {
            return Err(Refusal::TooLarge);
        }
        values.try_reserve_exact(room - values.len()).map_err(|_| Refusal::OutOfMemory)?;
        self.0 = self.0 - new + old;
        Ok(())
    }
}
