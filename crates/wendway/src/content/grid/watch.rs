//! Whether the targets of a path that is to hide or to see have sight of the agent.
//!
//! A short search casts a line from each target to each cell that it reaches. Lines take too long over a large area, so
//! whenever they have crossed as many cells as the grid has, one more target's field of view is found and replaces its lines.

use alloc::vec::Vec;

use wendway_core::FixedCapacity;
use wendway_core::internal::Meter;
use wendway_grid::{Area, Grid, GridCell, Shape};

use super::size_of_agent;
use crate::content::node_flood::Target;
use crate::error::no_memory;
use crate::{PathOptions, Result, Sight, View};

/// The ticks of work that it takes sight to cross one cell.
const CELL_PRICE: u64 = 12;

#[derive(Default)]
pub(super) struct Watch {
    /// How many cells have been crossed by lines since the last field of view.
    crossed: u64,
    /// How many of the targets, from the first, have a field of view, and whether each cell is in any of those.
    viewers: usize,
    is_in_view: Vec<bool>,
}

impl Watch {
    pub fn forget(&mut self) {
        (self.crossed, self.viewers) = (0, 0);
    }

    /// Whether any of the targets that `is_in_band` accepts can see any cell of the agent at `cell`.
    pub fn sees<S: Shape>(
        &mut self,
        grid: &Grid<S>,
        options: &PathOptions,
        (targets, is_in_band): (&[Target], &dyn Fn(S::Cell) -> bool),
        cell: S::Cell,
        meter: &mut Meter,
    ) -> Result<bool> {
        let (walls, [x, y, z], more) =
            (Sight::new(), cell.xyz(), size_of_agent(grid, options) as i32 - 1);
        let sight = options.sight.as_deref().unwrap_or(&walls);
        let is_due =
            self.crossed > grid.capacity() as u64 && S::Cell::FLAT && options.band.is_none();
        if let Some(target) = targets.get(self.viewers).filter(|_| is_due) {
            self.add_view(grid, grid.node(target.0 as usize), sight, meter)?;
        }
        for covered in Area::new(cell, S::Cell::from_xyz([x + more, y + more, z])).cells() {
            // A field of view lists some cells that block, such as smoke, which no line reaches.
            let viewers = if sight.is_blocked_at(grid, covered) { 0 } else { self.viewers };
            if viewers > 0 && self.is_in_view[grid.index(covered)] {
                return Ok(true);
            }
            meter.spend(CELL_PRICE * (targets.len() - viewers) as u64);
            for from in targets[viewers..]
                .iter()
                .map(|target| grid.node(target.0 as usize))
                .filter(|&from| is_in_band(from))
            {
                let blocker = grid.first_blocker(from, covered, sight)?;
                let (start, end) = (from.xyz(), blocker.unwrap_or(covered).xyz());
                let length: u64 =
                    (0..3).map(|axis| 1 + u64::from(start[axis].abs_diff(end[axis]))).sum();
                self.crossed += length;
                meter.spend(CELL_PRICE * length);
                if blocker.is_none() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn add_view<S: Shape>(
        &mut self,
        grid: &Grid<S>,
        from: S::Cell,
        sight: &Sight,
        meter: &mut Meter,
    ) -> Result<()> {
        if self.viewers == 0 {
            self.is_in_view.clear();
            self.is_in_view.try_reserve_exact(grid.capacity()).map_err(no_memory)?;
            self.is_in_view.resize(grid.capacity(), false);
        }
        let seen = grid.field_of_view(from, &View::new(f32::INFINITY), sight)?;
        meter.spend(CELL_PRICE * seen.len() as u64);
        seen.into_iter().for_each(|cell| self.is_in_view[grid.index(cell)] = true);
        (self.crossed, self.viewers) = (0, self.viewers + 1);
        Ok(())
    }
}
