//! Flow fields: the way to the nearest goal from every cell.

use alloc::vec::Vec;

use wendway_core::{Edges, Status};

use super::Field;
use crate::cell::offset;
use crate::engine::successors::{Forwards, Successors};
use crate::geometry::cost::to_steps;
use crate::map::topology::Way;
use crate::memory::{push, reserve};
use crate::{Area, Grid, GridCell, GridError, Options, Shape, Square};

/// For every cell, the cost of getting to the cheapest of some goals, and the next step there. One
/// field steers any number of agents of one type.
///
/// ```
/// use wendway_grid::{Cell, FlowField, Options, Rules, SquareGrid};
///
/// let grid = SquareGrid::from_rows(&[".#.", "..."], Rules::FOUR_WAY)?;
/// let mut field = FlowField::new(&grid)?;
/// field.run(&grid, [(2, 0)], Options::default())?;
/// assert_eq!(field.next_cell(&grid, (0, 0))?, Some(Cell::new(0, 1)));
/// assert_eq!(field.cost(&grid, (0, 0))?, Some(4.0));
/// # Ok::<(), wendway_grid::GridError>(())
/// ```
///
/// A field can be read once its search has ended, and until the grid changes. If the search ends as
/// [`CostOverflow`](Status::CostOverflow), the cells whose costs are too great to count are left out,
/// and asking about such a cell by itself is an error. An agent of one cell that stands in a cell that
/// an override has [blocked](crate::Override::Blocked) is still led out.
#[derive(Clone, Debug)]
pub struct FlowField<S: Shape = Square> {
    field: Field<S>,
    goals: Vec<S::Cell>,
}

impl<S: Shape> FlowField<S> {
    /// Memory for fields on `grid`. The memory grows to fit a larger grid.
    pub fn new(grid: &Grid<S>) -> Result<Self, GridError> {
        let mut goals = Vec::new();
        reserve(&mut goals, 1)?;
        Ok(Self { field: Field::new(grid)?, goals })
    }

    /// Finds the whole field, with no limit on the work.
    pub fn run(
        &mut self,
        grid: &Grid<S>,
        goals: impl IntoIterator<Item: Into<S::Cell>>,
        options: Options<'_, S::Cell>,
    ) -> Result<Status, GridError> {
        self.start(grid, goals, options)?;
        while self.step(grid, u32::MAX)?.is_pending() {}
        self.step(grid, 0)
    }

    /// Forgets the last field and begins another. Goals where the agent cannot stop lead nowhere, and
    /// the field ends at the [cost limit](Options::cost_limit).
    pub fn start(
        &mut self,
        grid: &Grid<S>,
        goals: impl IntoIterator<Item: Into<S::Cell>>,
        options: Options<'_, S::Cell>,
    ) -> Result<(), GridError> {
        self.field.set_options(grid, &options)?;
        self.field.profile.set_overrides(grid, &options, None)?;
        self.goals.clear();
        for goal in goals {
            push(&mut self.goals, self.field.profile.snap_cell(grid, goal.into(), options.snap)?)?;
        }
        self.field.begin(grid, self.goals.iter().copied())
    }

    /// Continues until `budget` is spent, or the whole field is [`Found`](Status::Found).
    pub fn step(&mut self, grid: &Grid<S>, budget: u32) -> Result<Status, GridError> {
        self.field.step(grid, Way::In, budget)
    }

    /// The cost from `cell` to a goal, or `None` if there is no way.
    pub fn cost(&self, grid: &Grid<S>, cell: impl Into<S::Cell>) -> Result<Option<f64>, GridError> {
        Ok(self.read(grid, cell.into())?.map(|(cost, _)| to_steps(cost)))
    }

    /// The cell to go to from `cell`, by a step or a link. The result is `None` at a goal, and where no
    /// goal can be reached.
    pub fn next_cell(
        &self,
        grid: &Grid<S>,
        cell: impl Into<S::Cell>,
    ) -> Result<Option<S::Cell>, GridError> {
        let cell = cell.into();
        Ok(self.read(grid, cell)?.map(|(_, next)| next).filter(|&next| next != cell))
    }

    /// Copies out the [`cost`](Self::cost) of each cell of `area`, in the order of [`Area::cells`].
    /// Where no goal can be reached, the cost is infinite.
    pub fn copy_costs(
        &self,
        grid: &Grid<S>,
        area: Area<S::Cell>,
        costs: &mut [f32],
    ) -> Result<(), GridError> {
        self.field.check(grid)?;
        grid.copy_out(area, costs, |cell| {
            self.look_up(grid, cell).map_or(f32::INFINITY, |(cost, _)| to_steps(cost) as f32)
        })
    }

    /// Copies out what must be added to each cell of `area` to give its [`next_cell`](Self::next_cell),
    /// in the order of [`Area::cells`]. Where there is no next cell, the offset is zero.
    pub fn copy_directions(
        &self,
        grid: &Grid<S>,
        area: Area<S::Cell>,
        directions: &mut [S::Cell],
    ) -> Result<(), GridError> {
        self.field.check(grid)?;
        let next = |cell| self.look_up(grid, cell).map_or(cell, |(_, next)| next);
        grid.copy_out(area, directions, |cell| S::Cell::from_xyz(offset(cell, next(cell))))
    }

    /// The cost that the search gave `cell`, in the whole numbers that searches use.
    #[inline]
    pub(super) fn searched_cost(&self, grid: &Grid<S>, cell: S::Cell) -> Option<u32> {
        self.field.scratch.visit(grid, cell).map(|visit| visit.arrival.g)
    }

    fn read(&self, grid: &Grid<S>, cell: S::Cell) -> Result<Option<(u32, S::Cell)>, GridError> {
        self.field.checked_read(grid, cell, || self.look_up(grid, cell))
    }

    /// The cost from `cell` to a goal, and the next cell. At a goal, the next cell is `cell` itself.
    #[inline]
    fn look_up(&self, grid: &Grid<S>, cell: S::Cell) -> Option<(u32, S::Cell)> {
        match self.field.scratch.visit(grid, cell) {
            Some(visit) => {
                Some((visit.arrival.g, grid.lattice.cell(visit.arrival.parent as usize)))
            }
            None if self.field.profile.is_only_overridden(grid, cell) => self.way_out(grid, cell),
            None => None,
        }
    }

    /// The cost and the next cell for an agent in a cell that an override blocks, which the search
    /// never entered.
    #[cold]
    fn way_out(&self, grid: &Grid<S>, cell: S::Cell) -> Option<(u32, S::Cell)> {
        let mut exits = CheapestExit { field: &self.field, grid, best: None };
        Forwards(&self.field.profile).list(grid, cell, &mut exits);
        exits.best.filter(|&(cost, _)| cost <= self.field.limit)
    }
}

/// Receives a cell's edges, and keeps the one that begins the cheapest path to a goal.
struct CheapestExit<'a, S: Shape> {
    field: &'a Field<S>,
    grid: &'a Grid<S>,
    best: Option<(u32, S::Cell)>,
}

impl<S: Shape> Edges<S::Cell, u32> for CheapestExit<'_, S> {
    fn add_labelled(&mut self, to: S::Cell, cost: u32, _: u8) {
        let total = self
            .field
            .scratch
            .visit(self.grid, to)
            .and_then(|visit| visit.arrival.g.checked_add(cost));
        self.best = self.best.into_iter().chain(total.map(|total| (total, to))).min();
    }

    fn via(&self) -> u8 {
        0
    }

    fn charge(&mut self, _: u32) {}
}
