//! Large allocations that fail with an error rather than abort.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::GridError;

/// A slice of `length` copies of `value`.
pub(crate) fn filled<T: Clone>(value: T, length: usize) -> Result<Box<[T]>, GridError> {
    let mut values = Vec::new();
    values.try_reserve_exact(length).map_err(|_| GridError::OutOfMemory)?;
    values.resize(length, value);
    Ok(values.into_boxed_slice())
}

/// A copy of `values`.
pub fn copied<T: Copy, Owned: From<Vec<T>>>(values: &[T]) -> Result<Owned, GridError> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(values.len()).map_err(|_| GridError::OutOfMemory)?;
    copy.extend_from_slice(values);
    Ok(copy.into())
}

/// Makes room for `more` values.
#[inline]
pub(crate) fn reserve<T>(values: &mut Vec<T>, more: usize) -> Result<(), GridError> {
    values.try_reserve(more).map_err(|_| GridError::OutOfMemory)
}

#[inline]
pub(crate) fn push<T>(values: &mut Vec<T>, value: T) -> Result<(), GridError> {
    reserve(values, 1).map(|()| values.push(value))
}

/// Like [`Iterator::collect`].
#[inline]
pub(crate) fn collected<T>(values: impl Iterator<Item = T>) -> Result<Vec<T>, GridError> {
    let mut all = Vec::new();
    reserve(&mut all, values.size_hint().0)?;
    for value in values {
        push(&mut all, value)?;
    }
    Ok(all)
}
