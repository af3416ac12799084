//! Maps of a fixed size, which need no allocator.

/// The `?` operator, which a `const fn` cannot use.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

mod bit_grid;
mod bytes;
mod graph;
mod grid;
mod level;
mod list;
mod shape;
mod terrain_grid;

use core::fmt;

pub use bit_grid::{BitGrid, bit_grid_bytes};
pub use bytes::GridBytes;
pub use graph::FixedGraph;
pub(crate) use grid::take_move;
pub use grid::{FixedGrid, weight_of};
pub(crate) use shape::distance;
pub use shape::{MOST_CELLS, Place, Shape};
pub use terrain_grid::{HEAVIEST, TerrainGrid, terrain_grid_bytes};

/// Why a [`BitGrid`], a [`TerrainGrid`] or a [`FixedGraph`] could not be built or changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapError {
    /// A side is zero, or there are more than 65,536 cells, or 32,767 on a processor with 16-bit pointers.
    BadDimensions,
    /// The map's memory has no room for this.
    Full,
    /// A row of text is not as long as the first.
    RaggedRow {
        /// The row, counted from 0.
        row: usize,
    },
    /// A row of text holds something other than `.` and `#`, or than the letters of its legend.
    UnknownLetter {
        /// The row, counted from 0.
        row: usize,
    },
    /// The map has no such cell, node or edge.
    OffMap,
    /// There is not one weight from 0 to 8 for each of from 1 to 16 kinds.
    BadWeights,
    /// A cell is of a kind that has no weight.
    UnknownKind,
}

impl MapError {
    /// The error's message without the row's number, for `level!`: a panic at compile time cannot
    /// format numbers.
    #[doc(hidden)]
    pub const fn cause(self) -> &'static str {
        match self {
            Self::BadDimensions if usize::BITS == 16 => {
                "on this processor, a grid must have from 1 to 32,767 cells"
            }
            Self::BadDimensions => "a fixed grid must have from 1 to 65,536 cells",
            Self::BadWeights => "give one weight from 0 to 8 for each of the grid's 1 to 16 kinds",
            Self::UnknownKind => "a cell is of a kind that the grid has no weight for",
            Self::Full => "the map's memory is too small; give it more",
            Self::RaggedRow { .. } => "a row is not as long as the first",
            Self::UnknownLetter { .. } => {
                "write '.' for an open cell and '#' for a wall, or the letters of the terrain's legend"
            }
            Self::OffMap => "the map has no such cell, node or edge",
        }
    }
}

impl fmt::Display for MapError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::RaggedRow { row } | Self::UnknownLetter { row } = self {
            write!(formatter, "row {row}: ")?;
        }
        formatter.write_str(self.cause())
    }
}

impl core::error::Error for MapError {}
