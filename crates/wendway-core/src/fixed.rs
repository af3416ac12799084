//! Maps of a fixed size, which need no allocator.

mod bit_grid;
mod graph;
mod level;
mod shape;

use core::fmt;

pub(crate) use bit_grid::BitGridView;
pub use bit_grid::{BitGrid, bit_grid_bytes};
pub use graph::FixedGraph;
pub(crate) use shape::Shape;

/// Why a [`BitGrid`] or a [`FixedGraph`] could not be built or changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapError {
    /// A side is zero, or there are more than 65,536 cells.
    BadDimensions,
    /// The map's memory has no room for this.
    Full,
    /// A row of text is not as long as the first.
    RaggedRow {
        /// The row, counted from 0.
        row: usize,
    },
    /// A row of text holds something other than `.` and `#`.
    UnknownLetter {
        /// The row, counted from 0.
        row: usize,
    },
    /// The map has no such cell, node or edge.
    OffMap,
}

impl MapError {
    /// The error's message without the row's number, for `level!`: a panic at compile time cannot
    /// format numbers.
    #[doc(hidden)]
    pub const fn cause(self) -> &'static str {
        match self {
            Self::BadDimensions => "a bit grid must have from 1 to 65,536 cells",
            Self::Full => "the map's memory is too small; give it more",
            Self::RaggedRow { .. } => "a row is not as long as the first",
            Self::UnknownLetter { .. } => "write '.' for an open cell and '#' for a wall",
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
