//! Finding the cells nearest to a query's targets, with no flood.

use wendway_core::FixedCapacity;

use super::destination::Aim;
use crate::memory::push;
use crate::profile::Profile;
use crate::{Grid, GridError, Shape};

/// Looking at this many cells takes about as long as an expansion.
const CELLS_PER_UNIT: usize = 4;
/// How many cells are read at a time, when the whole grid is.
const RUN: usize = 64;

/// What a survey is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    /// To lower the remoteness to one that no reachable cell is below, by the region labels. Where they
    /// are exact and the agent can go everywhere, some reachable cell has it.
    Bound,
    /// To list, as the aim's ends, the cells of just that remoteness. It leaves the labels out, so that
    /// the list depends only on the grid's contents.
    Gather,
}

/// Looks round each target in turn, in ever wider shells. If they come to much of the grid, it reads
/// the whole grid once instead.
#[derive(Clone, Copy, Debug)]
pub(super) struct Survey {
    pub task: Task,
    pub remoteness: u64,
    target: u32,
    radius: u32,
    /// The cells visited in shells, and those read in order.
    visited: u32,
    read: u32,
}

impl Survey {
    pub fn new(task: Task, remoteness: u64) -> Self {
        Self { task, remoteness, target: 0, radius: 0, visited: 0, read: 0 }
    }

    /// Returns whether it is done.
    pub fn step<S: Shape>(
        &mut self,
        grid: &Grid<S>,
        aim: &mut Aim<S::Cell>,
        profile: &Profile,
        from: S::Cell,
        budget: &mut u32,
    ) -> Result<bool, GridError> {
        let (task, mut pushed) = (self.task, Ok(()));
        while let Some(&target) =
            aim.targets.get(self.target as usize).filter(|_| (self.read as usize) < grid.capacity())
        {
            if *budget == 0 {
                return Ok(false);
            }
            let mut consider =
                |least: &mut u64, aim: &mut Aim<S::Cell>, cell, remoteness: u64| match task {
                    Task::Bound
                        if remoteness < *least
                            && grid.may_connect(from, cell)
                            && profile.can_stop(grid, cell) =>
                    {
                        *least = remoteness
                    }
                    Task::Gather if remoteness == *least && profile.can_stop(grid, cell) => {
                        pushed = pushed.and(push(&mut aim.ends, cell))
                    }
                    _ => {}
                };
            let count = if self.visited as usize > grid.capacity() {
                for cell in (self.read as usize..grid.capacity())
                    .take(RUN)
                    .map(|index| grid.node(index))
                    .filter(|&cell| grid.is_open(cell))
                {
                    let remoteness = aim.remoteness(grid, cell, self.remoteness + 1);
                    consider(&mut self.remoteness, aim, cell, remoteness);
                }
                self.read += RUN as u32;
                RUN * CELLS_PER_UNIT
            } else {
                let count = grid.lattice.visit_shell(target, self.radius as i32, |cell| {
                    consider(&mut self.remoteness, aim, cell, grid.shape.separation(cell, target))
                });
                (self.visited, self.radius) = (self.visited + count as u32, self.radius + 1);
                // No shape has a cell of the next shell nearer than this.
                if count == 0 || u64::from(self.radius - 1).pow(2) * 3 / 4 > self.remoteness {
                    (self.target, self.radius) = (self.target + 1, 0);
                }
                count
            };
            *budget = budget.saturating_sub((1 + count / CELLS_PER_UNIT) as u32);
            pushed?;
        }
        Ok(true)
    }
}
