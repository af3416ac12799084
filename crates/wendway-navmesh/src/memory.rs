//! Finding that memory is short before an allocation aborts.

use alloc::vec::Vec;

use crate::error::MeshError;

/// Checks that there is memory for each count of things at so many bytes apiece, and for a few small
/// lists. The memory is not touched, and is freed at once, so another thread may still take it first.
pub(crate) fn check_room<const N: usize>(needs: [(usize, usize); N]) -> Result<(), MeshError> {
    const SMALL_LISTS: usize = 8192;
    let bytes = needs.into_iter().map(|(count, each)| count.saturating_mul(each));
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(bytes.fold(SMALL_LISTS, usize::saturating_add))
        .map_err(|_| MeshError::OutOfMemory)?;
    // The compiler may leave out an allocation that nothing looks at.
    drop(core::hint::black_box(room));
    Ok(())
}
