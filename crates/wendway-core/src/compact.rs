//! Searching a [`BitGrid`](crate::BitGrid) in little over a byte per cell.
//!
//! The compact search is the same A* loop as every other search. Its store and open list rely on
//! two facts about a uniform grid with a consistent heuristic: a closed cell's cost never improves,
//! and the F values of all open cells differ by at most two diagonal steps, which cost 34.

mod queue;
mod search;
mod steps;
mod store;

pub use queue::CompactRecord;
pub use search::{CompactSearch, FixedCompactSearch};
pub use steps::Steps;
