//! Movement ranges: every cell that an agent can reach within a cost.

use wendway_core::internal::Slot;
use wendway_core::{SearchError, Status};

use super::Field;
use crate::geometry::cost::to_steps;
use crate::map::topology::Way;
use crate::{Area, Grid, GridError, Options, Path, Shape, Square};

/// The cells that an agent can get to within [a cost](Options::cost_limit), and the way to each.
///
/// When a range is reused, the work follows the size of the range, not of the grid. The exception is
/// listing the cells, which reads their bounding box, and a link can make that box large.
///
/// ```
/// use wendway_grid::{MovementRange, Options, Rules, SquareGrid};
///
/// let grid = SquareGrid::from_rows(&[".#.", ".#.", "..."], Rules::FOUR_WAY)?;
/// let mut range = MovementRange::new(&grid)?;
/// range.run(&grid, (0, 0), Options::default().with_cost_limit(4.0))?;
/// assert_eq!(range.cells(&grid)?.count(), 5);
/// assert_eq!(range.cost(&grid, (2, 2))?, Some(4.0));
/// assert_eq!(range.path(&grid, (1, 2))?.cells().len(), 4);
/// # Ok::<(), wendway_grid::GridError>(())
/// ```
///
/// A range can be read once its search has ended, and until the grid changes. If the search ends as
/// [`CostOverflow`](Status::CostOverflow), the cells whose costs are too great to count are left out,
/// and asking about such a cell by itself is an error.
#[derive(Clone, Debug)]
pub struct MovementRange<S: Shape = Square>(Field<S>);

impl<S: Shape> MovementRange<S> {
    /// Memory for ranges on `grid`. The memory grows to fit a larger grid.
    pub fn new(grid: &Grid<S>) -> Result<Self, GridError> {
        Field::new(grid).map(Self)
    }

    /// Finds the whole range, with no limit on the work.
    pub fn run(
        &mut self,
        grid: &Grid<S>,
        from: impl Into<S::Cell>,
        options: Options<'_, S::Cell>,
    ) -> Result<Status, GridError> {
        self.start(grid, from, options)?;
        while self.step(grid, u32::MAX)?.is_pending() {}
        self.step(grid, 0)
    }

    /// Forgets the last range and begins another. A range that starts in a wall is empty.
    pub fn start(
        &mut self,
        grid: &Grid<S>,
        from: impl Into<S::Cell>,
        options: Options<'_, S::Cell>,
    ) -> Result<(), GridError> {
        self.0.set_options(grid, &options)?;
        let from = from.into();
        let from = self
            .0
            .profile
            .set_start(grid, &options, |profile, snap| profile.snap_cell(grid, from, snap))?;
        self.0.begin(grid, [from].into_iter())
    }

    /// Continues until `budget` is spent, or the whole range is [`Found`](Status::Found).
    pub fn step(&mut self, grid: &Grid<S>, budget: u32) -> Result<Status, GridError> {
        self.0.step(grid, Way::Out, budget)
    }

    /// Each cell where the agent can stop, with the cost of getting there, row by row.
    pub fn cells<'a>(
        &'a self,
        grid: &'a Grid<S>,
    ) -> Result<impl Iterator<Item = (S::Cell, f64)> + 'a, GridError> {
        self.0.check(grid)?;
        Ok(self
            .0
            .bounds
            .into_iter()
            .flat_map(Area::cells)
            .filter_map(|cell| Some((cell, self.look_up(grid, cell)?))))
    }

    /// The cost of getting to `cell`, or `None` if the cell is out of range or the agent cannot stop
    /// there.
    pub fn cost(&self, grid: &Grid<S>, cell: impl Into<S::Cell>) -> Result<Option<f64>, GridError> {
        let cell = cell.into();
        self.0.checked_read(grid, cell, || self.look_up(grid, cell))
    }

    /// The cheapest path to one of the [`cells`](Self::cells). Any other cell gives
    /// [`NoPath`](SearchError::NoPath).
    pub fn path(&self, grid: &Grid<S>, to: impl Into<S::Cell>) -> Result<Path<S::Cell>, GridError> {
        let to = to.into();
        self.cost(grid, to)?.ok_or(SearchError::NoPath)?;
        Path::new(
            grid,
            &self.0.profile,
            self.0.scratch.trace(grid, grid.lattice.index(to) as Slot),
            None,
        )
    }

    fn look_up(&self, grid: &Grid<S>, cell: S::Cell) -> Option<f64> {
        let visit =
            self.0.scratch.visit(grid, cell).filter(|_| self.0.profile.may_stop(grid, cell))?;
        Some(to_steps(visit.arrival.g))
    }
}
