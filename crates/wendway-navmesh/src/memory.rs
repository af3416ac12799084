//! Finding that memory is short before an allocation aborts.
//!
//! Building a mesh makes many small lists. So each stage first checks for the most memory that it can
//! take, counting a list that grows at [`GROWING`] times its final size.

use alloc::vec::Vec;

use crate::error::MeshError;

/// While a list doubles, its old and new allocations together take up to this many times what it holds.
pub(crate) const GROWING: usize = 3;

/// Checks that there is memory for each count of things at so many bytes apiece, and for a few small
/// lists. The memory is not touched, and is freed at once, so another thread may still take it first.
pub(crate) fn check_room<const N: usize>(needs: [(usize, usize); N]) -> Result<(), MeshError> {
    const SMALL_LISTS: usize = 16_384;
    let bytes = needs.into_iter().map(|(count, each)| count.saturating_mul(each));
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(bytes.fold(SMALL_LISTS, usize::saturating_add))
        .map_err(|_| MeshError::OutOfMemory)?;
    // The compiler may leave out an allocation that nothing looks at.
    drop(core::hint::black_box(room));
    Ok(())
}

/// Appends to a list whose final length cannot be told beforehand.
pub(crate) fn try_extend<T>(
    list: &mut Vec<T>,
    values: impl IntoIterator<Item = T>,
) -> Result<(), MeshError> {
    values.into_iter().try_for_each(|value| {
        list.try_reserve(1).map(|()| list.push(value)).map_err(|_| MeshError::OutOfMemory)
    })
}
