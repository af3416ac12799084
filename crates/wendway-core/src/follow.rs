//! Walking an agent along a path.
//!
//! A follower owns its path, or a reference to it, so that progress made on one path can never be
//! applied to another. A new path starts afresh, unless it goes on from where the agent is.

mod cells;
mod points;

use core::fmt;

pub use cells::CellFollower;
pub use points::Follower;

/// Why a path cannot be followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FollowError {
    /// The path has no points.
    EmptyPath,
    /// A point has an infinite or NaN coordinate.
    NotFinite {
        /// The index in the path.
        index: usize,
    },
    /// A cell is not one step from the cell before it.
    NotAdjacent {
        /// The index in the path.
        index: usize,
    },
    /// A new route does not go on from where the agent is.
    Detached,
    /// The distance to move is negative or NaN.
    BadDistance,
}

impl fmt::Display for FollowError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EmptyPath => {
                formatter.write_str("the path is empty; it needs at least its start")
            }
            Self::NotFinite { index } => {
                write!(formatter, "point {index} of the path is infinite or NaN")
            }
            Self::NotAdjacent { index } => {
                write!(
                    formatter,
                    "cell {index} of the path is not next to the one before; give every cell"
                )
            }
            Self::Detached => formatter.write_str(
                "the new path must begin with the character's cell and the step under way",
            ),
            Self::BadDistance => formatter.write_str("the distance to move is negative or NaN"),
        }
    }
}

impl core::error::Error for FollowError {}
