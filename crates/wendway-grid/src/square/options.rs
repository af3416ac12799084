//! What a query may ask for, and the choice of algorithm.

use core::fmt;

use wendway_core::Cell;

use crate::SquareGrid;

/// A way to search a grid. All give paths of the same, optimal cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Whichever should be faster for this map and query. The choice may change between releases.
    #[default]
    Auto,
    /// A*, over one of each set of equal paths.
    AStar,
    /// Jump point search, which skips the cells where a path has no reason to turn.
    JumpPoints,
}

impl fmt::Display for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Auto => "auto",
            Self::AStar => "astar",
            Self::JumpPoints => "jps",
        })
    }
}

/// How to run a query.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// If the goal cannot be reached, search on for the reachable cell nearest to it in a straight
    /// line; ties go to the cheaper path. That visits the start's whole region.
    pub partial: bool,
}

impl Options {
    /// These options with another algorithm.
    #[must_use]
    pub const fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// These options with [`partial`](Self::partial) on or off.
    #[must_use]
    pub const fn with_partial(self, partial: bool) -> Self {
        Self { partial, ..self }
    }
}

/// Within this many cells, A* is done before jumps have finished looking into the distance.
const NEAR: u32 = 16;
/// With fewer open cells than this for each place to turn, jumps are too short to pay. The
/// bar is low because jumps lose a quarter on scattered noise, but win tenfold among long walls.
const CELLS_PER_TURN: usize = 2;

/// The faster algorithm for a query. It depends on the grid's contents, never on its history.
pub(super) fn choose(grid: &SquareGrid, from: Cell, to: Cell) -> Algorithm {
    let near = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) <= NEAR;
    let cluttered = grid.stops.turn_count() > grid.open_count() / CELLS_PER_TURN;
    if near || cluttered { Algorithm::AStar } else { Algorithm::JumpPoints }
}
