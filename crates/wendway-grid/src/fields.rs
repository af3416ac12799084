//! Searches that find the cost of every cell in reach, rather than one path.

mod flow;
mod mending;
mod range;
mod steps;

use core::cell::Cell as Shared;

use wendway_core::{FixedCapacity, Goal, SearchError, Status};

pub use self::flow::FlowField;
pub use self::mending::MendingField;
pub use self::range::MovementRange;
pub use self::steps::{Given, Steps};
use crate::engine::scratch::Scratch;
use crate::engine::successors::{Backwards, Forwards, Pruned, SearchGraph, Successors};
use crate::error::support;
use crate::map::topology::Way;
use crate::profile::Profile;
use crate::shapes::call_compiled_here;
use crate::{Algorithm, Area, Grid, GridError, Options, Shape};

/// Dijkstra's algorithm, over steps that lead away from the sources (a range) or towards them (a flow
/// field).
#[derive(Clone, Debug)]
struct Field<S: Shape> {
    scratch: Scratch,
    profile: Profile,
    limit: u32,
    /// `None` until a search has been started.
    status: Option<Status>,
    /// The bounding box of the cells reached, so that listing those cells need not read the whole grid.
    bounds: Option<Area<S::Cell>>,
}

impl<S: Shape> Field<S> {
    fn new(grid: &Grid<S>) -> Result<Self, GridError> {
        Ok(Self {
            scratch: Scratch::new(grid.capacity())?,
            profile: Profile::default(),
            limit: 0,
            status: None,
            bounds: None,
        })
    }

    fn set_options(
        &mut self,
        grid: &Grid<S>,
        options: &Options<'_, S::Cell>,
    ) -> Result<(), GridError> {
        (self.status, self.bounds) = (None, None);
        check_options(options)?;
        self.limit = options.limit()?;
        self.profile.set_agent(grid, options)
    }

    fn begin(
        &mut self,
        grid: &Grid<S>,
        sources: impl Iterator<Item = S::Cell>,
    ) -> Result<(), GridError> {
        let Self { scratch, profile, .. } = self;
        let sources = sources.filter(|&cell| profile.can_stop(grid, cell));
        // With no heuristic, no cell's cost can improve within a bucket one step wide. Pruned searches
        // seldom improve a cost at all, and make better use of the cache with wider buckets.
        let width = profile.lightest * if profile.is_uniform(grid) && S::SQUARE { 4 } else { 1 };
        scratch.begin(grid, width, &NoGoal { limit: self.limit, bounds: None }, sources)?;
        self.status = Some(Status::Pending);
        Ok(())
    }

    /// Expands cells until `budget` is spent or every cell in reach has its cost.
    fn step(&mut self, grid: &Grid<S>, way: Way, budget: u32) -> Result<Status, GridError> {
        call_compiled_here!(Field<S>::expand(self, grid, way: Way, budget: u32))
    }

    /// The work of [`step`](Self::step).
    #[inline]
    fn expand(&mut self, grid: &Grid<S>, way: Way, budget: u32) -> Result<Status, GridError> {
        self.status.ok_or(SearchError::NotStarted)?;
        let Self { scratch, profile, .. } = self;
        let bounds = Shared::new(self.bounds);
        let goal = NoGoal { limit: self.limit, bounds: (way == Way::Out).then_some(&bounds) };
        let status = match (way, profile.simple(grid)) {
            _ if profile.is_uniform(grid) && grid.shape.is_symmetric() => {
                scratch.advance(grid, Pruned, goal, budget)
            }
            (Way::Out, Some(mover)) => scratch.advance(grid, Forwards(mover), goal, budget),
            (Way::Out, None) => scratch.advance(grid, Forwards(&*profile), goal, budget),
            (Way::In, Some(mover)) => scratch.advance(grid, Backwards(mover), goal, budget),
            (Way::In, None) => scratch.advance(grid, Backwards(&*profile), goal, budget),
        }?;
        self.bounds = bounds.get();
        Ok(*self.status.insert(match status {
            // Under a cost limit, a cost too great to count is simply beyond the limit.
            Status::CostOverflow if self.limit < u32::MAX => Status::Found,
            Status::Unreachable => Status::Found,
            status => status,
        }))
    }

    /// Checks that the search has ended, and that `grid` is the same as when the search started.
    #[inline]
    fn check(&self, grid: &Grid<S>) -> Result<(), GridError> {
        let status = self.status.ok_or(SearchError::NotStarted)?;
        self.scratch.engine.check(grid)?;
        if status.is_pending() { Err(GridError::Unfinished) } else { Ok(()) }
    }

    /// Checks the search and `cell`, and returns what `found` reads for the cell. After a cost
    /// overflow, finding nothing does not prove that the cell is unreachable, and so is an error.
    fn checked_read<T>(
        &self,
        grid: &Grid<S>,
        cell: S::Cell,
        found: impl FnOnce() -> Option<T>,
    ) -> Result<Option<T>, GridError> {
        self.check(grid)?;
        grid.lattice.checked_index(cell)?;
        match found() {
            None if self.status == Some(Status::CostOverflow)
                && self.profile.can_stop(grid, cell) =>
            {
                Err(GridError::CostOverflow)
            }
            found => Ok(found),
        }
    }
}

/// Refuses the options that mean nothing to a search for every cell.
fn check_options<C>(options: &Options<'_, C>) -> Result<(), GridError> {
    options.check_algorithm()?;
    support(
        options.algorithm != Algorithm::JumpPoints,
        "jump point search cannot cost every cell; use A*",
    )?;
    support(
        !matches!(options.algorithm, Algorithm::Indexed | Algorithm::Landmarks),
        "an index cannot cost every cell; use A*",
    )?;
    support(
        options.band.is_none() && !options.partial && !options.smooth,
        "a range or a flow field has no band, partial path or smoothing",
    )
}

/// A goal that is never reached, so that the search visits every cell within `limit`.
#[derive(Clone, Copy)]
struct NoGoal<'a, C> {
    limit: u32,
    /// If given, a bounding box that grows to hold every cell that is expanded.
    bounds: Option<&'a Shared<Option<Area<C>>>>,
}

impl<S: Shape, E: Successors<S>> Goal<SearchGraph<'_, S, E>> for NoGoal<'_, S::Cell> {
    #[inline(always)]
    fn reached(&self, _: &SearchGraph<'_, S, E>, cell: S::Cell) -> bool {
        if let Some(bounds) = self.bounds {
            bounds.update(|area| Some(area.map_or(Area::of(cell), |area| area.including(cell))));
        }
        false
    }

    #[inline(always)]
    fn allows(&self, g: u32, _: u32) -> bool {
        g <= self.limit
    }

    #[inline(always)]
    fn has_partial_path(&self) -> bool {
        false
    }
}
