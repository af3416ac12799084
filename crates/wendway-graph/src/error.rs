//! The error type of waypoint graphs.

use wendway_core::{Point, SearchError};

use crate::id::Waypoint;

/// Why a waypoint graph could not be edited or searched.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GraphError {
    /// The graph has no such waypoint.
    #[error("the graph has no {0}")]
    NoSuchWaypoint(Waypoint),
    /// A coordinate is NaN, or further than 10¹⁸ from zero.
    #[error(
        "the position {0} is out of range; each coordinate must be a number from -1e18 to 1e18"
    )]
    BadPosition(Point),
    /// No open waypoint is near enough to a position.
    #[error("no open waypoint is within the snapping distance of {0}")]
    NoneNear(Point),
    /// A value is out of its range. The text says what it must be.
    #[error("{0}")]
    BadValue(&'static str),
    /// A waypoint graph, or its index, cannot do what was asked.
    #[error("{0}")]
    Unsupported(&'static str),
    /// The allocator refused, or the graph has four billion waypoints.
    #[error("there is not enough memory for a graph of this size")]
    OutOfMemory,
    /// The search was misused, or has no path to give.
    #[error(transparent)]
    Search(#[from] SearchError),
}
