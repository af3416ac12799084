//! Finding where a partial path should end, by scanning the cells around the targets instead of
//! flooding the grid.
//!
//! A cell's *remoteness* is its squared straight distance from the nearest target.

use wendway_core::FixedCapacity;

use super::destination::Destination;
use crate::memory::push;
use crate::profile::Profile;
use crate::{Grid, GridError, Shape};

/// Looking at this many cells takes about as long as an expansion.
const CELLS_PER_UNIT: usize = 4;
/// How many cells are read at a time, when the whole grid is.
const CELLS_PER_BATCH: usize = 64;

/// What a scan is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    /// To find the least remoteness of any cell that the region labels say may be reachable. The result
    /// is a lower bound. If the labels are exact and the agent can go everywhere, some reachable cell
    /// attains the bound.
    LowerBound,
    /// To list the cells of exactly the scan's remoteness, as the destination's ends. This task ignores
    /// the region labels, so that the list depends only on the grid's contents.
    ListEnds,
}

/// Scans around each target in turn, in ever wider shells. If the shells add up to more cells than the
/// grid has, the scan reads the whole grid once instead.
#[derive(Clone, Copy, Debug)]
pub(super) struct NearestScan {
    pub task: Task,
    pub remoteness: u64,
    /// The number of the target whose shells are being scanned.
    target: u32,
    radius: u32,
    /// How many cells have been visited in shells.
    visited: u32,
    /// How many cells have been read in the pass over the whole grid.
    read: u32,
}

impl NearestScan {
    pub fn new(task: Task, remoteness: u64) -> Self {
        Self { task, remoteness, target: 0, radius: 0, visited: 0, read: 0 }
    }

    /// Scans until `budget` is spent, and returns whether the scan is complete.
    pub fn step<S: Shape>(
        &mut self,
        grid: &Grid<S>,
        destination: &mut Destination<S::Cell>,
        profile: &Profile,
        from: S::Cell,
        budget: &mut u32,
    ) -> Result<bool, GridError> {
        let (task, mut pushed) = (self.task, Ok(()));
        while let Some(&target) = destination
            .targets
            .get(self.target as usize)
            .filter(|_| (self.read as usize) < grid.capacity())
        {
            if *budget == 0 {
                return Ok(false);
            }
            let mut consider = |least: &mut u64,
                                destination: &mut Destination<S::Cell>,
                                cell,
                                remoteness: u64| match task {
                Task::LowerBound
                    if remoteness < *least
                        && grid.may_connect(from, cell)
                        && profile.can_stop(grid, cell) =>
                {
                    *least = remoteness
                }
                Task::ListEnds if remoteness == *least && profile.can_stop(grid, cell) => {
                    pushed = pushed.and(push(&mut destination.ends, cell))
                }
                _ => {}
            };
            let count = if self.visited as usize > grid.capacity() {
                for cell in (self.read as usize..grid.capacity())
                    .take(CELLS_PER_BATCH)
                    .map(|index| grid.node(index))
                    .filter(|&cell| grid.is_open(cell))
                {
                    let remoteness = destination.remoteness(grid, cell, self.remoteness + 1);
                    consider(&mut self.remoteness, destination, cell, remoteness);
                }
                self.read += CELLS_PER_BATCH as u32;
                CELLS_PER_BATCH * CELLS_PER_UNIT
            } else {
                let count = grid.lattice.visit_shell(target, self.radius as i32, |cell| {
                    consider(
                        &mut self.remoteness,
                        destination,
                        cell,
                        grid.shape.separation(cell, target),
                    )
                });
                (self.visited, self.radius) = (self.visited + count as u32, self.radius + 1);
                // On every shape, the cells of the next shell are at least this remote. Hex rows are
                // the closest, at √3 / 2.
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
