//! Searching a [`BitGrid`](crate::BitGrid) in little over a byte per cell.
//!
//! It is the same loop as every other search, over a store and an open list that lean on two facts
//! about a uniform grid with a consistent estimate: a closed cell never improves, and the F of all
//! open cells lie within two diagonal steps, 34, of each other.

mod queue;
mod search;
mod steps;
mod store;

pub use queue::CompactRecord;
pub use search::{CompactSearch, FixedCompactSearch};
pub use steps::Steps;
