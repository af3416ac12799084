//! Fast, optimal pathfinding on game grids.
//!
//! ```
//! use wendway_grid::{Rules, SquareGrid};
//!
//! let grid = SquareGrid::from_rows(Rules::EIGHT_WAY, &[
//!     "..#..",
//!     "..#..",
//!     ".....",
//! ])?;
//! let path = grid.find_path((0, 0), (4, 0))?.expect("there is a way round");
//! assert_eq!(path.cells().len(), 7);
//! # Ok::<(), wendway_grid::GridError>(())
//! ```
//!
//! A [`SquareGrid`] is the map. A [`GridSearch`] is the memory that a search works in: keep one and
//! reuse it, and searching allocates nothing and can be spread over frames.
//!
//! Without the `std` feature the crate needs only an allocator.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod error;
mod memory;
mod regions;
mod square;

pub use error::GridError;
pub use square::{Algorithm, GridSearch, Options, Path, SquareGrid};
pub use wendway_core::{
    Cell, Corners, Counters, Diagonal, Direction, Moves, NodeInfo, Rules, SearchError, Status,
};
