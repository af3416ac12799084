//! One agent's steps, for the searches that the `wendway` crate runs over every kind of map.

use wendway_core::Point;

use super::mending::graph::AgentOnGrid;
use crate::geometry::cost::from_steps;
use crate::map::mover::{Mover, footprint};
use crate::map::topology::Way;
use crate::profile::Profile;
use crate::{Grid, GridError, Options, Shape};

/// An agent, which holds until its grid is edited.
#[derive(Clone, Debug, Default)]
pub struct Steps(Profile);

/// Where a query starts or ends, as it was given.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Given<C> {
    Cell(C),
    Position(Point),
}

impl Steps {
    /// Takes the agent of `options`. If it has a `start`, returns the cell that this snaps to.
    pub fn set<S: Shape>(
        &mut self,
        grid: &Grid<S>,
        options: &Options<'_, S::Cell>,
        start: Option<Given<S::Cell>>,
    ) -> Result<Option<S::Cell>, GridError> {
        self.0.set_agent(grid, options)?;
        match start {
            Some(start) => {
                self.0.set_start(grid, options, |it, snap| locate(it, grid, start, snap)).map(Some)
            }
            None => self.0.set_overrides(grid, options, None).map(|()| None),
        }
    }

    /// The cell that an end snaps to, whether or not the agent can be there.
    pub fn locate<S: Shape>(
        &self,
        grid: &Grid<S>,
        end: Given<S::Cell>,
        snap: f32,
    ) -> Result<S::Cell, GridError> {
        locate(&self.0, grid, end, snap)
    }

    /// Whether a path may pass through a cell.
    pub fn can_be<S: Shape>(&self, grid: &Grid<S>, cell: S::Cell) -> bool {
        self.0.can_be(grid, cell)
    }

    /// Whether a path may end at a cell.
    pub fn can_stop<S: Shape>(&self, grid: &Grid<S>, cell: S::Cell) -> bool {
        self.0.can_stop(grid, cell)
    }

    /// Visits the other end and the cost of each step and link of a cell where the agent can be. Returns about how
    /// many nanoseconds that took.
    pub fn visit<S: Shape>(
        &self,
        grid: &Grid<S>,
        cell: S::Cell,
        way: Way,
        visit: &mut dyn FnMut(u32, u32),
    ) -> u64 {
        let graph = AgentOnGrid::new(grid, &self.0);
        graph.visit_from(cell, way, |(other, cost)| visit(other, cost));
        8 * graph.ticks_per_cell()
    }

    /// Whether the agent at `cell` is within a [band](Options::band) of `target`.
    pub fn is_in_band<S: Shape>(
        &self,
        grid: &Grid<S>,
        [cell, target]: [S::Cell; 2],
        (least, most): (f32, f32),
    ) -> bool {
        let gap = grid.distance(footprint((&self.0).size(), cell).clamp(target), target);
        (from_steps(least)..=from_steps(most)).contains(&gap)
    }

    /// Whether there is a path between two cells where the agent can be, if the grid's regions settle that.
    pub fn connects<S: Shape>(
        &self,
        grid: &Grid<S>,
        [from, to]: [S::Cell; 2],
    ) -> Result<Option<bool>, GridError> {
        let seen = grid.seen_by((&self.0).size())?;
        if !seen.unwrap_or(grid).may_connect(from, to) {
            return Ok(Some(false));
        }
        let is_certain = |seen: &Grid<S>| {
            seen.regions_are_exact() && seen.shape.is_symmetric() && !self.0.is_barred_anywhere()
        };
        Ok(seen.is_some_and(is_certain).then_some(true))
    }
}

fn locate<S: Shape>(
    profile: &Profile,
    grid: &Grid<S>,
    end: Given<S::Cell>,
    snap: f32,
) -> Result<S::Cell, GridError> {
    match end {
        Given::Cell(cell) => profile.snap_cell(grid, cell, snap),
        Given::Position(position) => {
            profile.snap_position(grid, position, snap, &Default::default())
        }
    }
}
