use wendway_core::{Cell, SearchError};

use crate::SquareGrid;

/// Why a grid could not be built, edited or searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// A side is zero, or the grid is beyond [`SquareGrid::MAX_SIDE`] or [`SquareGrid::MAX_CELLS`].
    #[error(
        "a grid cannot be {width} by {height}; each side must be 1 to {} cells, and the whole at most {}",
        SquareGrid::MAX_SIDE,
        SquareGrid::MAX_CELLS
    )]
    BadSize {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
    },
    /// A row of text is not as long as the first.
    #[error("row {row} has {cells} cells, but the first row has {width}")]
    RaggedRow {
        /// The row, counted from 0.
        row: usize,
        /// Its length.
        cells: usize,
        /// The first row's length.
        width: usize,
    },
    /// A row of text holds something other than `.` and `#`.
    #[error("cell {cell} is {letter:?}; write '.' for an open cell and '#' for a wall")]
    UnknownLetter {
        /// Where it is.
        cell: Cell,
        /// What it is.
        letter: char,
    },
    /// A cell is not on the grid.
    #[error("{cell} is off the map, whose cells run from (0, 0) to {last}")]
    OffGrid {
        /// The cell asked for.
        cell: Cell,
        /// The grid's highest x and y.
        last: Cell,
    },
    /// The algorithm that was asked for cannot honour the other options.
    #[error("jump point search cannot {0}; choose the algorithm auto or astar")]
    Unsupported(&'static str),
    /// The allocator refused.
    #[error("there is not enough memory for a grid of this size")]
    OutOfMemory,
    /// The cheapest path, if there is one, is over seven million steps long.
    #[error("the path is too long for its cost to be counted")]
    CostOverflow,
    /// The search was misused, or has no path to give.
    #[error(transparent)]
    Search(#[from] SearchError),
}
