//! Finding where a partial path should end, by scanning the cells around the targets instead of
//! flooding the grid.
//!
//! A cell's *remoteness* is its squared straight distance from the nearest target.

use core::cell::Cell as Shared;

use wendway_core::FixedCapacity;
use wendway_core::internal::Meter;

use super::destination::Destination;
use super::prices;
use crate::map::mover::Mover;
use crate::memory::push;
use crate::profile::Profile;
use crate::{Grid, GridError, Shape};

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

    /// Scans until the step's budget is spent, and returns whether the scan is complete.
    pub fn step<S: Shape>(
        &mut self,
        grid: &Grid<S>,
        destination: &mut Destination<S::Cell>,
        profile: &Profile,
        from: S::Cell,
        meter: &mut Meter,
    ) -> Result<bool, GridError> {
        let (task, mut pushed) = (self.task, Ok(()));
        while let Some(&target) = destination
            .targets
            .get(self.target as usize)
            .filter(|_| (self.read as usize) < grid.capacity())
        {
            if !meter.has_credit() {
                return Ok(false);
            }
            let tests = Shared::new(0);
            let mut consider = |least: &mut u64,
                                destination: &mut Destination<S::Cell>,
                                cell,
                                remoteness: u64| match task {
                Task::LowerBound
                    if remoteness < *least
                        && grid.may_connect_at_size(profile.size(), from, cell)
                        && profile.test_stop(grid, cell, &tests) =>
                {
                    *least = remoteness
                }
                Task::ListEnds if remoteness == *least && profile.test_stop(grid, cell, &tests) => {
                    pushed = pushed.and(push(&mut destination.ends, cell))
                }
                _ => {}
            };
            let ticks = if self.visited as usize > grid.capacity() {
                let mut open = 0;
                for cell in (self.read as usize..grid.capacity())
                    .take(CELLS_PER_BATCH)
                    .map(|index| grid.node(index))
                    .filter(|&cell| grid.is_open(cell))
                {
                    let remoteness = destination.remoteness(grid, cell, self.remoteness + 1);
                    consider(&mut self.remoteness, destination, cell, remoteness);
                    open += 1;
                }
                self.read += CELLS_PER_BATCH as u32;
                CELLS_PER_BATCH as u64 * prices::SCANNED_CELL / 2
                    + open * prices::nearest_target(destination.targets.len())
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
                (8 + count as u64) * prices::SCANNED_CELL
            };
            meter.spend(ticks + tests.get() * prices::TESTED_CELL);
            pushed?;
        }
        Ok(true)
    }
}
