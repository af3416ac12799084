//! Learning from the region labels how near to its targets a path could get, with no flood.

use wendway_core::FixedCapacity;

use super::aim::{Aim, least_separation};
use crate::profile::Profile;
use crate::{Grid, Shape};

/// Looking at this many labels takes about as long as an expansion.
const CELLS_PER_UNIT: usize = 4;

/// Looks round each target in turn, in ever wider shells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Survey {
    target: usize,
    radius: u32,
    visited: usize,
    least: u64,
}

impl Survey {
    /// `remoteness` is that of a cell known to be reachable.
    pub fn new(remoteness: u64) -> Self {
        Self { target: 0, radius: 0, visited: 0, least: remoteness }
    }

    /// Once it is done, gives a remoteness that no reachable cell is below. Where the labels are
    /// exact and the agent can go everywhere, some reachable cell has it.
    pub fn step<S: Shape>(
        &mut self,
        grid: &Grid<S>,
        aim: &Aim<S::Cell>,
        profile: &Profile,
        from: S::Cell,
        budget: &mut u32,
    ) -> Option<u64> {
        while let Some(&target) = aim.targets.get(self.target) {
            if self.visited > grid.capacity() {
                // With so many targets, so far out of reach, a flood is the lesser work.
                return Some(0);
            }
            if *budget == 0 {
                return None;
            }
            let count = grid.lattice.visit_shell(target, self.radius as i32, |cell| {
                let remoteness = grid.shape.separation(cell, target);
                if remoteness < self.least
                    && grid.may_connect(from, cell)
                    && profile.can_stop(grid, cell)
                {
                    self.least = remoteness;
                }
            });
            *budget = budget.saturating_sub((1 + count / CELLS_PER_UNIT) as u32);
            (self.visited, self.radius) = (self.visited + count, self.radius + 1);
            if count == 0 || least_separation(self.radius) >= self.least {
                (self.target, self.radius) = (self.target + 1, 0);
            }
        }
        Some(self.least)
    }
}
