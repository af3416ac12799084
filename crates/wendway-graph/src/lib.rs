//! Waypoint graphs, and search memory that grows, for endless worlds.
//!
//! ```
//! use wendway_graph::WaypointGraph;
//!
//! let mut graph = WaypointGraph::new();
//! let hall = graph.add_waypoint([0.0, 0.0, 0.0])?;
//! let stairs = graph.add_waypoint([3.0, 0.0, 4.0])?;
//! let attic = graph.add_waypoint([3.0, 5.0, 4.0])?;
//! graph.connect(hall, stairs)?;
//! graph.connect(stairs, attic)?;
//!
//! let path = graph.find_path(hall, attic)?.expect("the stairs lead there");
//! assert_eq!((path.nodes(), path.length()), (&[hall, stairs, attic][..], 10.0));
//! # Ok::<(), wendway_graph::GraphError>(())
//! ```
//!
//! A [`WaypointGraph`] is a map, and a [`WaypointSearch`] the memory to search it in. For a
//! [`Graph`](wendway_core::Graph) of your own that has no end, use [`growable_search`].
//!
//! Without the `std` feature the crate needs only an allocator. The features `waypoints` and
//! `growable`, which are also on by default, each enable one half of the crate.
//!
//! # Layers
//!
//! The modules, from the bottom up. Each uses only those that are named before it.
//!
//! 1. `growable`: a store and an open list that grow, for searching any graph.
//! 2. `index`: landmarks and hub labels for any finite graph, and building them in slices. Grids and meshes use them too.
//! 3. `id`, `error`: the number of a waypoint, and why a call can fail.
//! 4. `waypoints`: the waypoint graph, its edits and its index.
//! 5. `search`: finding paths on a waypoint graph.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

#[cfg(feature = "waypoints")]
mod error;
#[cfg(feature = "growable")]
mod growable;
#[cfg(feature = "waypoints")]
mod id;
mod index;
#[cfg(feature = "waypoints")]
mod search;
#[cfg(feature = "waypoints")]
mod waypoints;

#[cfg(feature = "waypoints")]
pub use error::GraphError;
#[cfg(feature = "growable")]
pub use growable::{GrowableHeap, GrowableSearch, GrowableStore, growable_search};
#[cfg(feature = "waypoints")]
pub use id::Waypoint;
pub use index::{IndexInfo, IndexOptions};
#[cfg(feature = "waypoints")]
pub use search::{WaypointPath, WaypointSearch};
#[cfg(feature = "waypoints")]
pub use waypoints::WaypointGraph;
pub use wendway_core::{
    Algorithm, Counters, FloatCost, Follower, NodeInfo, Point, SearchError, Status,
};

/// Plumbing between Wendway's own crates. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::index::*;
    #[cfg(feature = "waypoints")]
    pub use crate::waypoints::Index as WaypointIndex;
}
