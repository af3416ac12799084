//! The ways to search, named once for every kind of map.

use core::fmt;

/// A search algorithm. Asking for one that does not suit the map or the other options is an error.
/// The exceptions are the two that use the index, which fall back on another algorithm when an edit
/// or an option rules the index out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Algorithm {
    /// Whichever should be fastest. The choice may change between releases.
    #[default]
    Auto,
    /// A*, on grids and waypoints.
    AStar,
    /// Jump point search, which skips the cells where a path has no reason to turn. It needs a square
    /// grid of walls alone, one exact goal, and no weights, size, overrides or cost limit.
    JumpPoints,
    /// The shortest path seen from above, at any angle, on meshes whose passable kinds weigh the same.
    Shortest,
    /// On meshes: A* over points on the edges between polygons, then straightened. It honours weights,
    /// and is approximate: it may pick a dearer way round an obstacle.
    Corridor,
    /// The fastest method that the map's index offers, as the default picks too. Asking for this on
    /// a map with no index is an error. When a search reports it, hub labels gave the path with no
    /// search.
    Indexed,
    /// A* guided by the index's landmarks. Asking for this is an error if the index has no
    /// landmarks.
    Landmarks,
    /// On meshes: a path at any angle that bends where the weight changes. It costs about as little as can be.
    Weighted,
}

impl fmt::Display for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Auto => "auto",
            Self::AStar => "astar",
            Self::JumpPoints => "jps",
            Self::Shortest => "shortest",
            Self::Corridor => "corridor",
            Self::Indexed => "indexed",
            Self::Landmarks => "landmarks",
            Self::Weighted => "weighted",
        })
    }
}
