//! Searches that cost every cell in reach, rather than find one path.

mod flow;
mod range;

use core::cell::Cell as Shared;

use wendway_core::{FixedCapacity, Goal, SearchError, Status};

pub use self::flow::FlowField;
pub use self::range::MovementRange;
use crate::engine::scratch::Scratch;
use crate::engine::successors::{Backwards, Forwards, Pruned, Rewired, Successors};
use crate::error::support;
use crate::map::topology::Way;
use crate::profile::Profile;
use crate::shapes::call_compiled_here;
use crate::{Algorithm, Area, Grid, GridError, Options, Shape};

/// Dijkstra's algorithm, away from its sources or towards them.
#[derive(Clone, Debug)]
struct Field<S: Shape> {
    scratch: Scratch,
    profile: Profile,
    limit: u32,
    /// `None` until a search has been started.
    status: Option<Status>,
    /// A box round the cells reached, so that listing them need not read the whole grid.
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

    fn take_options(
        &mut self,
        grid: &Grid<S>,
        options: &Options<'_, S::Cell>,
    ) -> Result<(), GridError> {
        (self.status, self.bounds) = (None, None);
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
        )?;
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
        // With no estimate, nothing improves within a bucket one step wide. Pruned searches seldom improve at
        // all, and gain more from the cache with wider ones.
        let width = profile.lightest * if profile.is_uniform(grid) && S::SQUARE { 4 } else { 1 };
        scratch.begin(grid, width, &Spread { limit: self.limit, bounds: None }, sources)?;
        self.status = Some(Status::Pending);
        Ok(())
    }

    /// Expands cells until `budget` is spent or every cell in reach has its cost.
    fn step(&mut self, grid: &Grid<S>, way: Way, budget: u32) -> Result<Status, GridError> {
        call_compiled_here!(Field<S>::spend(self, grid, way: Way, budget: u32))
    }

    /// The work of [`step`](Self::step).
    #[inline]
    fn spend(&mut self, grid: &Grid<S>, way: Way, budget: u32) -> Result<Status, GridError> {
        self.status.ok_or(SearchError::NotStarted)?;
        let Self { scratch, profile, .. } = self;
        let bounds = Shared::new(self.bounds);
        let spread = Spread { limit: self.limit, bounds: (way == Way::Out).then_some(&bounds) };
        let status = match (way, profile.simple(grid)) {
            _ if profile.is_uniform(grid) && grid.shape.is_symmetric() => {
                scratch.advance(grid, Pruned, spread, budget)
            }
            (Way::Out, Some(mover)) => scratch.advance(grid, Forwards(mover), spread, budget),
            (Way::Out, None) => scratch.advance(grid, Forwards(&*profile), spread, budget),
            (Way::In, Some(mover)) => scratch.advance(grid, Backwards(mover), spread, budget),
            (Way::In, None) => scratch.advance(grid, Backwards(&*profile), spread, budget),
        }?;
        self.bounds = bounds.get();
        Ok(*self.status.insert(match status {
            // Under a limit, a cost too great to count is simply beyond it.
            Status::CostOverflow if self.limit < u32::MAX => Status::Found,
            Status::Unreachable => Status::Found,
            status => status,
        }))
    }

    /// Checks that the search has ended, and on this grid as it now is.
    #[inline]
    fn check(&self, grid: &Grid<S>) -> Result<(), GridError> {
        let status = self.status.ok_or(SearchError::NotStarted)?;
        self.scratch.engine.check(grid)?;
        if status.is_pending() { Err(GridError::Unfinished) } else { Ok(()) }
    }

    /// Passes on what was found for a cell. After an overflow, finding nothing proves nothing.
    fn vouch<T>(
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

/// A goal that is never reached.
#[derive(Clone, Copy)]
struct Spread<'a, C> {
    limit: u32,
    bounds: Option<&'a Shared<Option<Area<C>>>>,
}

impl<S: Shape, E: Successors<S>> Goal<Rewired<'_, S, E>> for Spread<'_, S::Cell> {
    #[inline(always)]
    fn reached(&self, _: &Rewired<'_, S, E>, cell: S::Cell) -> bool {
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
