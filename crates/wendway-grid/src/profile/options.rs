//! What a query may ask for.

use wendway_core::Cell;

use crate::error::{require, support};
use crate::geometry::cost::from_steps;
use crate::{Algorithm, GridError, Override, Weights};

/// How to run a query. A search copies what it needs, so the borrowed parts need only last until the
/// search has started.
///
/// ```
/// use wendway_grid::{Cell, Options, Override, Weights};
///
/// let tank = Weights::new().with(1, 3.0)?;
/// let enemies = [(Cell::new(4, 2), Override::Blocked)];
/// let options = Options::default().with_weights(&tank).with_size(2).with_overrides(&enemies);
/// # Ok::<(), wendway_grid::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options<'a, C = Cell> {
    /// The algorithm. Choosing one that cannot honour the other options is an error.
    pub algorithm: Algorithm,
    /// What each kind of cell costs this agent. With `None`, every kind weighs 1.
    pub weights: Option<&'a Weights>,
    /// On a square grid, the agent covers this many cells each way, up to 256. The agent's own cell is
    /// the lowest of those in x and y. Every covered cell must be passable, and the agent pays the
    /// greatest of their weights.
    pub size: u32,
    /// This query's own changes to cells. Changes to the cells under the agent at its start are
    /// ignored. A cell may have several changes, whose added costs are summed.
    pub overrides: &'a [(C, Override)],
    /// Entering a cell costs its [danger](crate::Grid::set_danger) times this. The default is 1, and 0 ignores
    /// danger. A large agent pays for the most dangerous cell that it covers.
    pub caution: f32,
    /// The path may end anywhere from the first to the second of these distances from a target.
    ///
    /// Distance is in steps as if nothing were in the way, from the nearest cell that the agent
    /// covers. The target itself may be a wall.
    pub band: Option<(f32, f32)>,
    /// A goal that would cost more than this is unreachable.
    pub cost_limit: f32,
    /// If no goal can be reached, go to the reachable cell nearest to a target in a straight line; ties
    /// go to the cheaper path. The status is still [`Unreachable`](crate::Status::Unreachable), but
    /// there is a path to read. While the search is pending, the path leads to the nearest cell so far.
    pub partial: bool,
    /// A start or a target where the agent cannot be moves to the nearest cell where the agent can be,
    /// within this distance. The distance is in cells for a query between cells, and in world units for
    /// a query between positions.
    pub snap: f32,
    /// Straightens the path into lines at any angle, on square and flying-voxel grids.
    pub smooth: bool,
    /// Straightened lines leave room for a body of this radius, in world units.
    #[doc(hidden)]
    pub radius: f32,
}

impl<C> Default for Options<'_, C> {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            weights: None,
            size: 1,
            overrides: &[],
            caution: 1.0,
            band: None,
            cost_limit: f32::INFINITY,
            partial: false,
            snap: 0.0,
            smooth: false,
            radius: 0.0,
        }
    }
}

impl<'a, C> Options<'a, C> {
    wendway_core::setters! {
        with_algorithm(algorithm: Algorithm),
        with_weights(weights: &'a Weights),
        with_size(size: u32),
        with_overrides(overrides: &'a [(C, Override)]),
        with_caution(caution: f32),
        with_cost_limit(cost_limit: f32),
        with_partial(partial: bool),
        with_snap(snap: f32),
        with_smooth(smooth: bool),
    }

    /// These options with [`band`](Self::band) set.
    #[must_use]
    pub fn with_band(self, least: f32, most: f32) -> Self {
        Self { band: Some((least, most)), ..self }
    }

    /// These options with the [`band`](Self::band) of the cells one step from the target.
    #[must_use]
    pub fn next_to(self) -> Self {
        self.with_band(1.0, 1.9)
    }

    /// Refuses the algorithms that are only for other kinds of map.
    #[doc(hidden)]
    #[inline]
    pub fn check_algorithm(&self) -> Result<(), GridError> {
        use Algorithm::{AStar, Auto, Indexed, JumpPoints, Landmarks};
        support(
            matches!(self.algorithm, Auto | AStar | JumpPoints | Indexed | Landmarks),
            "a grid's algorithms are auto, astar, jps, indexed and landmarks",
        )
    }

    /// The cost limit, in the whole numbers that searches use.
    #[inline]
    pub(crate) fn limit(&self) -> Result<u32, GridError> {
        require(self.cost_limit >= 0.0, "the cost limit must not be negative or NaN")?;
        Ok(from_steps(self.cost_limit))
    }
}
