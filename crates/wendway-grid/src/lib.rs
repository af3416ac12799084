//! Fast, optimal pathfinding on game grids.
//!
//! ```
//! use wendway_grid::{Rules, SquareGrid};
//!
//! let grid = SquareGrid::from_rows(&[
//!     "..#..",
//!     "..#..",
//!     ".....",
//! ], Rules::EIGHT_WAY)?;
//! let path = grid.find_path((0, 0), (4, 0))?.expect("there is a way round");
//! assert_eq!(path.cells().len(), 7);
//! # Ok::<(), wendway_grid::GridError>(())
//! ```
//!
//! - A [`Grid`] is the map: a [`SquareGrid`], a [`HexGrid`] or a [`VoxelGrid`], with the same calls on
//!   each. A [`Placement`] puts it in the game's world.
//! - A [`GridSearch`] is the memory that a search works in: keep one and reuse it, and searching
//!   allocates nothing and can be spread over frames. A [`MovementRange`] and a [`FlowField`] are the
//!   same for searches that cost every cell.
//! - [`Options`] say who is moving and where they may stop. They never change the map.
//!
//! Without the `std` feature the crate needs only an allocator.
//!
//! # Layers
//!
//! The source, from the bottom up. A module uses only the modules that are named before it.
//!
//! 1. `vector`, `cell`, `error`, `memory`: coordinates, boxes of cells, errors, and allocation that can fail.
//! 2. `geometry`: costs, cell numbering, straight lines, what a shape measures, and placement in the world.
//! 3. `hierarchy`: a contraction hierarchy over any agent's moves, which knows nothing else of the grid.
//! 4. `map`: the grid of any shape, with its walls, kinds, danger, heights, links, regions and edits.
//! 5. `shapes`: square, hex and voxel cells, the steps that each allows, and a square grid's jump table.
//! 6. `profile`: who moves, which is a query's options, weights, size and overrides.
//! 7. `path`: the cells, turning points and costs of a path that has been found.
//! 8. `walk`: line of sight, fields of view, smoothing, and bodies that move freely over the cells.
//! 9. `engine`: the grid as a graph for the core's A* loop, and the memory that the loop runs in.
//! 10. `search`, `fields`: searches for one path, and for the cost of every cell.
//! 11. `index`: hub labels, hierarchies and landmarks for a grid. The layers below reach an index only through a trait object.
//! 12. `platformer`: the walks, climbs, jumps and falls of a level that is seen from the side.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod cell;
mod engine;
mod error;
mod fields;
mod geometry;
mod hierarchy;
mod index;
mod map;
mod memory;
mod path;
mod platformer;
mod profile;
mod search;
mod shapes;
mod vector;
mod walk;

pub use cell::{AnyCell, Area, Cell3, GridCell, MAX_CELLS, MAX_SIDE};
pub use error::GridError;
pub use fields::{FlowField, MovementRange};
pub use geometry::cost::STEP;
pub use geometry::placement::Placement;
pub use map::Grid;
pub use map::heights::Climb;
pub use map::topology::Shape;
pub use path::Path;
pub use platformer::{Movement, PlatformStep, Platformer};
pub use profile::MAX_AGENT_SIZE;
pub use profile::options::Options;
pub use profile::overrides::Override;
pub use search::GridSearch;
pub use shapes::hex::{Axial, Hex, HexGrid};
pub use shapes::square::{Passage, Square, SquareGrid};
pub use shapes::voxel::{Motion, Voxel, VoxelGrid, Walking};
pub use walk::sight::Sight;
pub use walk::view::View;
pub use wendway_core::{
    Algorithm, Cell, Corners, Counters, Diagonal, Direction, Follower, Moves, NodeInfo, Point,
    Rules, SearchError, Space, Status, WeightError, Weights,
};

pub use wendway_graph::{IndexInfo, IndexOptions};

/// Plumbing between Wendway's own crates. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::fields::{Given, MendingField, Steps};
    pub use crate::index::Index as GridIndex;
    pub use crate::map::regions::RegionHistory;
    pub use crate::memory::copied;
    pub use crate::platformer::{Platforms, find_platforms};
    pub use crate::search::Bookmark;
    pub use crate::walk::walker::{Stand, Walker};
}
