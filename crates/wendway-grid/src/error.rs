use wendway_core::{Cell, Point, SearchError, WeightError};

use crate::{AnyCell, GridCell, MAX_CELLS, MAX_SIDE};

/// Why a grid could not be built, edited or searched.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// A side is zero, or the grid is beyond [`MAX_SIDE`] or [`MAX_CELLS`].
    #[error(
        "a grid cannot be {width} by {height}{}; each side must be 1 to {MAX_SIDE} cells, and the whole at most {MAX_CELLS}",
        if *depth == 1 { alloc::string::String::new() } else { alloc::format!(" by {depth}") }
    )]
    BadDimensions {
        /// The cells asked for along x.
        width: usize,
        /// The cells asked for along y.
        height: usize,
        /// The cells asked for along z, which is 1 for a flat grid.
        depth: usize,
    },
    /// A row of text is not as long as the first.
    #[error("row {row} has {cells} cells, but the first row has {width}")]
    RaggedRow {
        /// The row, counted from 0.
        row: usize,
        /// The row's length.
        cells: usize,
        /// The first row's length.
        width: usize,
    },
    /// A row of text holds something other than `.` and `#`.
    #[error("cell {cell} is {letter:?}; write '.' for an open cell and '#' for a wall")]
    UnknownLetter {
        /// The cell that the letter stands for.
        cell: Cell,
        /// The letter.
        letter: char,
    },
    /// A cell is not on the grid.
    #[error("{cell} is off the map, whose last cell is {last}")]
    OffGrid {
        /// The cell asked for.
        cell: AnyCell,
        /// The cell with the highest coordinates.
        last: AnyCell,
    },
    /// A position is not over any cell, or is not finite.
    #[error("the position {0} is off the map")]
    OffWorld(Point),
    /// A slice does not have one value for each cell of an area.
    #[error("the area has {cells} cells, but the slice has {values} values")]
    WrongLength {
        /// The area's cells.
        cells: usize,
        /// The slice's length.
        values: usize,
    },
    /// A value is out of its range. The text says what the value must be.
    #[error("{0}")]
    BadValue(&'static str),
    /// The algorithm, the grid's shape or the kind of query cannot honour an option.
    #[error("{0}")]
    Unsupported(&'static str),
    /// An allocation failed.
    #[error("there is not enough memory for a grid of this size")]
    OutOfMemory,
    /// The cheapest path, if there is one, costs over two million steps.
    #[error("the path is too long or too dear for its cost to be counted")]
    CostOverflow,
    /// A range or a flow field was read while its search was pending.
    #[error("the search has not ended; step it until it is no longer pending")]
    Unfinished,
    /// The search was misused, or has no path to give.
    #[error(transparent)]
    Search(#[from] SearchError),
}

impl GridError {
    /// The same error, for a caller whose cells and rows are numbered from `first`.
    #[doc(hidden)]
    #[must_use]
    pub fn counting_from(mut self, first: u8) -> Self {
        match &mut self {
            Self::RaggedRow { row, .. } => *row += usize::from(first),
            Self::UnknownLetter { cell, .. } => *cell = cell.shifted([first.into(); 3]),
            Self::OffGrid { cell, last } => {
                [cell, last].into_iter().for_each(|cell| cell.shift(first.into()))
            }
            _ => {}
        }
        self
    }
}

impl From<WeightError> for GridError {
    fn from(_: WeightError) -> Self {
        Self::BadValue(WeightError::RULE)
    }
}

/// `Ok` if `holds`, and otherwise a [`GridError::BadValue`] that states the broken `rule`.
pub(crate) fn require(holds: bool, rule: &'static str) -> Result<(), GridError> {
    if holds { Ok(()) } else { Err(GridError::BadValue(rule)) }
}

/// `Ok` if `able`, and otherwise a [`GridError::Unsupported`] that says why an option cannot be
/// honoured.
pub(crate) fn support(able: bool, why_not: &'static str) -> Result<(), GridError> {
    if able { Ok(()) } else { Err(GridError::Unsupported(why_not)) }
}
