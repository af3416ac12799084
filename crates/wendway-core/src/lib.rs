//! Resumable A* over any graph, with no standard library and no allocator.
//!
//! ```
//! use wendway_core::{Edges, Graph, Search, Status, To};
//!
//! /// One-way roads: from, to, cost.
//! struct Roads(&'static [(char, char, u32)]);
//!
//! impl Graph for Roads {
//!     type Node = char;
//!     type Cost = u32;
//!     fn successors(&self, town: char, edges: &mut impl Edges<char, u32>) {
//!         for &(_, to, cost) in self.0.iter().filter(|road| road.0 == town) {
//!             edges.add(to, cost);
//!         }
//!     }
//! }
//!
//! let roads = Roads(&[('S', 'G', 9), ('S', 'A', 2), ('A', 'B', 2), ('B', 'G', 2)]);
//! let mut search = Search::hashed::<16>();
//! assert_eq!(search.run(&roads, 'S', To('G'))?, Status::Found);
//! assert_eq!(search.cost(), Some(6));
//! assert_eq!(search.write_path(&roads, &mut [' '; 8])?, ['S', 'A', 'B', 'G']);
//! # Ok::<(), wendway_core::SearchError>(())
//! ```
//!
//! # The parts of a search
//!
//! - A [`Graph`] lists each node's edges. A search only reads it and never keeps it, so many
//!   searches can share one map, and a search can outlive a frame.
//! - A [`Goal`] says whether a node ends the search, and gives a lower bound on the cost left.
//! - A *store* remembers the nodes reached: [`DenseStore`] has a record for every node of a
//!   [`FixedCapacity`] graph, and [`HashedStore`] is a small pool over a graph of any size.
//! - An *open list* picks the next node to expand: a [`Heap`], or for integer costs a
//!   [`BucketRing`].
//! - A [`Search`] owns a store and an open list, and runs the loop, whole or a slice at a time.
//!
//! G is the cost from the start to a node, H the goal's estimate of the rest, and F their sum.
//!
//! For small devices there are maps of fixed size, [`BitGrid`], [`TerrainGrid`] and [`FixedGraph`], and a
//! [`CompactSearch`] that needs little over half a byte per cell. A [`Follower`] or a [`CellFollower`]
//! walks an agent along the result.
//!
//! Stores and open lists work in memory that the caller provides: an array, a slice, a boxed slice
//! or a `Vec`. Nothing here allocates or panics; running out of room is [`Status::OutOfNodes`].
//!
//! # Layers
//!
//! The modules, from the bottom up. Each uses only those that are named before it.
//!
//! 1. `algorithm`, `cost`, `fingerprint`, `math`, `meter`, `outcome`, `point`, `setters`, `weights`: shared types.
//! 2. `graph`, `goal`: what a search asks about a map, and about where to end.
//! 3. `slot`, `open`, `store`: a search's memory, which is an open list and a store of nodes.
//! 4. `engine`, `path`: the A* loop, and reading a path out of a store.
//! 5. `search`: the loop, its memory and its goal in one value, for any graph.
//! 6. `square`: the cells, directions and movement rules that all square grids share.
//! 7. `fixed`, `compact`: maps of a fixed size, and the search that needs four bits for each cell.
//! 8. `follow`: moving an agent along a path.

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(not(test), warn(clippy::indexing_slicing, clippy::unwrap_used, clippy::expect_used))]

#[cfg(feature = "std")]
extern crate std;

mod algorithm;
mod compact;
mod cost;
mod engine;
mod fingerprint;
mod fixed;
mod follow;
mod goal;
mod graph;
#[doc(hidden)]
pub mod math;
mod meter;
mod open;
mod outcome;
mod path;
mod point;
mod search;
mod setters;
mod slot;
mod square;
mod store;
mod weights;

pub use algorithm::Algorithm;
pub use compact::{CompactRecord, CompactSearch, FixedCompactSearch, Steps, search_bytes};
pub use cost::{Cost, FloatCost, IntegerCost};
pub use fixed::{
    BitGrid, FixedGraph, FixedGrid, GridBytes, MapError, TerrainGrid, bit_grid_bytes,
    terrain_grid_bytes,
};
pub use follow::{CellFollower, FollowError, Follower};
pub use goal::{AnyOf, Everywhere, Goal, To};
pub use graph::{Edges, FixedCapacity, Graph};
pub use open::{BucketRecord, BucketRing, Heap, HeapRecord};
pub use outcome::{Counters, NodeInfo, SearchError, Status};
pub use point::{Point, Space};
pub use search::{DenseSearch, HashedSearch, Search};
pub use square::{Cell, Corners, Diagonal, Direction, Moves, Rules};
pub use store::{DenseRecord, DenseStore, HashedRecord, HashedStore};
pub use weights::{WeightError, Weights};

/// Plumbing between Wendway's own crates. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::engine::Engine;
    pub use crate::fingerprint::Fingerprint;
    pub use crate::fixed::{HEAVIEST, MOST_CELLS, Place, Shape, weight_of};
    pub use crate::meter::Meter;
    pub use crate::open::{Entry, Full, OpenList, Popped, RingRecords};
    pub use crate::path::{trace, write_reversed};
    pub use crate::slot::Slot;
    pub use crate::square::{MoveRules, StepCosts, directions};
    pub use crate::store::{Arrival, Offer, Readable, Settled, Store, Visit, compare};
}
