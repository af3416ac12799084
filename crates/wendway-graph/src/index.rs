//! Tables that are worked out in advance to speed up queries: landmarks and hub labels. They serve
//! any finite graph whose nodes are numbered from 0.

mod allowance;
mod dijkstra;
mod labels;
mod landmarks;
mod network;
mod options;
mod order;
mod pace;
mod sharing;

pub use self::allowance::{Allowance, Refusal};
pub use self::labels::{Labels, Lane, Meeting, Table};
pub use self::landmarks::{Bearings, Bounds, Landmarks, ListEdges, Walkable};
pub use self::network::{AdjacencyLists, Network, Way};
pub use self::options::{IndexInfo, IndexOptions, Origin, Recipe, SavedIndex, Subject};
pub use self::order::{Labeller, add_hubs};
pub use self::pace::{Gauge, Pace, SLICE_UNITS, run_slice, run_whole};
pub use self::sharing::{Arc, Shareable};

/// Stands for no node, or for no index into a list.
const NONE: u32 = u32::MAX;

/// The size of a `T` on a 64-bit processor, so that a build takes the same steps and fits the same limits on every
/// platform. A `T` must be plain numbers with no `usize`, or else own memory and be all pointers and lengths.
const fn portable_size<T>() -> usize {
    size_of::<T>() * if core::mem::needs_drop::<T>() { 8 / size_of::<usize>() } else { 1 }
}

/// The bytes that a `Vec` has allocated, whether or not it uses them, as on a 64-bit processor.
pub fn bytes_of<T>(values: &alloc::vec::Vec<T>) -> usize {
    values.capacity() * portable_size::<T>()
}

/// Checks that `bytes` can be allocated, ahead of work whose own allocations abort if they fail. The
/// memory is freed at once, so another thread may still take it first.
pub fn check_room(bytes: usize) -> Result<(), alloc::collections::TryReserveError> {
    let mut room = alloc::vec::Vec::<u8>::new();
    room.try_reserve_exact(bytes)?;
    // The compiler may leave out an allocation that nothing looks at.
    drop(core::hint::black_box(room));
    Ok(())
}
